// Makes a whole season's schedule, and says what it will be before it is made.

import { MAX_LANES } from "../../../../domain/alley/floor.ts";
import { MAX_WEEKS } from "../../../../domain/league/league.ts";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field, Form, type Submission } from "../../shared/controls/form.tsx";
import { nightInWords, weekInWords } from "../../shared/weeks.ts";
import { useDraft } from "./draft.ts";
import { LaneWarning } from "./lane-warning.tsx";
import { useOffice } from "./office.ts";
import { nightsOf, planOf, typedPlanOf } from "./season-plan.ts";

export function SeasonForm({ onDone }: { onDone?: () => void }) {
  const { client, league, ticket, onLeague } = useOffice();
  const { values: typed, change, discard } = useDraft(`season.${league.id}`, typedPlanOf(league));
  const plan = planOf(typed);
  const nights = nightsOf(typed);
  const dates = nights.filter((night) => !plan.skipDates.includes(night));
  const weeks = dates.map((date, at) => [at + 1, weekInWords({ number: at + 1, date })] as const);
  const lanes = Array.from({ length: 2 * Math.ceil(league.teams.length / 2) }, (_, at) => plan.firstLane + at);
  const make = async (_: FormData, { keyed }: Submission) => {
    onLeague(await client.leagues.setSchedule(ticket, plan, keyed(plan)));
    discard();
    onDone?.();
  };
  const typedInto = (field: "firstDate" | "weeks" | "firstLane") => ({
    required: true,
    value: typed[field],
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      change({ [field]: currentTarget.value }),
  });
  return (
    <Form action="Make schedule" onSubmit={make}>
      {league.schedule.length > 0 && (
        <p class="banner">
          This replaces every week, with any that you changed by hand. No score is ever lost.
        </p>
      )}
      <div class="fields season">
        <Field label="First night" type="date" {...typedInto("firstDate")} />
        <Field label="Weeks" type="number" min={1} max={MAX_WEEKS} {...typedInto("weeks")} />
        <Field label="First lane" type="number" min={1} max={MAX_LANES} {...typedInto("firstLane")} />
      </div>
      <Picks
        label="Nights off, such as holidays"
        options={nights.map((night) => [night, nightInWords(night)])}
        picked={plan.skipDates}
        onPicked={(skipDates) => change({ skipDates })}
      />
      <Picks
        label="Position rounds, where first meets second"
        options={weeks}
        picked={plan.positionRounds}
        onPicked={(positionRounds) => change({ positionRounds })}
      />
      <Picks
        label="Split the season after"
        options={weeks.slice(0, -1)}
        picked={plan.splitAfter}
        onPicked={(splitAfter) => change({ splitAfter })}
      />
      {dates.length > 0 && (
        <p class="understood">
          {counted(dates.length, "week")}, ending {nightInWords(dates.at(-1) ?? "")}, on lanes {lanes[0]} to{" "}
          {lanes.at(-1)}.{league.teams.length % 2 === 1 && " One team has a bye each week."}
        </p>
      )}
      <LaneWarning lanes={lanes} />
    </Form>
  );
}

interface PicksProps<Value> {
  readonly label: string;
  readonly options: readonly (readonly [Value, string])[];
  readonly picked: readonly Value[];
  readonly onPicked: (picked: readonly Value[]) => void;
}

function Picks<Value extends string | number>({ label, options, picked, onPicked }: PicksProps<Value>) {
  const left = options.filter(([value]) => !picked.includes(value));
  const pick = (chosen: string) =>
    onPicked([...picked, ...left.map(([value]) => value).filter((value) => String(value) === chosen)]);
  return (
    <div class="stack">
      <Choice
        label={label}
        name={label}
        value=""
        options={[["", picked.length > 0 ? "Add another…" : "None"], ...left]}
        onChoose={pick}
      />
      <div class="buttons">
        {options
          .filter(([value]) => picked.includes(value))
          .map(([value, text]) => (
            <Button
              key={value}
              label={`Remove ${text}`}
              onPress={() => onPicked(picked.filter((each) => each !== value))}
            >
              {text} ✕
            </Button>
          ))}
      </div>
    </div>
  );
}
