// One week's scores or lanes, under the choice of week.

import type { ComponentType } from "preact";
import type { League, LeagueTicket } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Choice } from "../../shared/controls/form.tsx";
import { weekInWords } from "../../shared/weeks.ts";
import { NightOnLanes } from "../match/night-on-lanes.tsx";
import { NightScores } from "../scores/night-scores.tsx";

export interface NightProps {
  readonly league: League;
  readonly ticket: LeagueTicket;
  readonly week: number;
  readonly onLeague: (league: League) => void;
}

interface NightView {
  readonly address: (id: string, week: number) => string;
  readonly Content?: ComponentType<NightProps>;
}

const SCORES: NightView = {
  address: ADDRESSES.enterScores,
  Content: NightScores,
};

const LANES: NightView = {
  address: ADDRESSES.leagueLanes,
  Content: NightOnLanes,
};

export function Night({ view, ...night }: NightProps & { view: "scores" | "lanes" }) {
  const { address, Content } = view === "scores" ? SCORES : LANES;
  const { league, week } = night;
  return (
    <>
      <div class="week-choice">
        <Choice
          label="Week"
          name="week"
          value={week}
          options={league.schedule.map((each) => [each.number, weekInWords(each)])}
          onChoose={(chosen) => location.assign(address(league.id, Number(chosen)))}
        />
      </div>
      {Content && <Content key={week} {...night} />}
    </>
  );
}
