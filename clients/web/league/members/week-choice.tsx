// Moves a screen from one week of the schedule to another.

import type { League } from "../../../client/index.ts";
import { Choice } from "../../shared/controls/form.tsx";
import { weekInWords } from "./season.ts";

interface WeekChoiceProps {
  readonly league: League;
  readonly week: number;
  readonly addressOf: (id: string, week: number) => string;
}

export function WeekChoice({ league: { id, schedule }, week, addressOf }: WeekChoiceProps) {
  return (
    <Choice
      label="Week"
      name="week"
      value={week}
      options={schedule.map((each) => [each.number, weekInWords(each)])}
      onChoose={(chosen) => location.assign(addressOf(id, Number(chosen)))}
    />
  );
}

export function NoSuchWeek({ league }: { league: League }) {
  return <p>{league.schedule.length > 0 ? "The schedule has no such week." : "There is no schedule yet."}</p>;
}
