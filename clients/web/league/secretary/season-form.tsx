// The form that makes a whole season's schedule. For a league that has a schedule, it starts from the plan that
// the schedule seems to have been made from.

import { MAX_LANES } from "../../../../domain/alley/floor.ts";
import { MAX_WEEKS } from "../../../../domain/league/league.ts";
import { isDay, weekAfter } from "../../../../domain/league/schedule.ts";
import type { League, SchedulePlan } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { useCache } from "../../shared/cache.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field, Form, type Submission } from "../../shared/controls/form.tsx";
import { leagueQuery } from "../../shared/queries.ts";
import { nightInWords, today, weekInWords } from "../../shared/weeks.ts";
import { useSavedForm } from "./form-values.ts";
import { LaneWarning } from "./lane-warning.tsx";
import { useOpenedLeague } from "./opened-league.ts";

const USUAL_WEEKS = 32;
const HALF_A_WEEK_MS = 3.5 * 24 * 60 * 60 * 1000;

interface TypedPlan {
  readonly firstDate: string;
  readonly weeks: string;
  readonly firstLane: string;
  readonly skipDates: readonly string[];
  readonly positionRounds: readonly number[];
  readonly splitAfter: readonly number[];
}

export function SeasonForm({ onDone }: { onDone?: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const cache = useCache();
  const { values: typed, change, discard } = useSavedForm(`season.${league.id}`, typedPlanOf(league));
  const plan = planOf(typed);
  const nights = nightsOf(typed);
  const dates = nights.filter((night) => !plan.skipDates.includes(night));
  const weeks = dates.map((date, at) => [at + 1, weekInWords({ number: at + 1, date })] as const);
  const lanes = Array.from({ length: 2 * Math.ceil(league.teams.length / 2) }, (_, at) => plan.firstLane + at);
  const make = async (_: FormData, { keyed }: Submission) => {
    cache.put(leagueQuery(league.id), await client.leagues.setSchedule(ticket, plan, keyed(plan)));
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
      <MultiChoice
        label="Nights off, such as holidays"
        options={nights.map((night) => [night, nightInWords(night)])}
        picked={plan.skipDates}
        onPicked={(skipDates) => change({ skipDates })}
      />
      <MultiChoice
        label="Position rounds, where first meets second"
        options={weeks}
        picked={plan.positionRounds}
        onPicked={(positionRounds) => change({ positionRounds })}
      />
      <MultiChoice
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

interface MultiChoiceProps<Value> {
  readonly label: string;
  readonly options: readonly (readonly [Value, string])[];
  readonly picked: readonly Value[];
  readonly onPicked: (picked: readonly Value[]) => void;
}

function MultiChoice<Value extends string | number>({
  label,
  options,
  picked,
  onPicked,
}: MultiChoiceProps<Value>) {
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

function typedPlanOf({ schedule, firstLane = 1, splitAfter }: League): TypedPlan {
  const firstDate = schedule[0]?.date ?? today();
  const lastDate = schedule.at(-1)?.date ?? firstDate;
  // A night counts as bowled if the schedule has a date within half a week of it, because a league night that
  // was moved by a day or two has not been skipped.
  const isBowled = (night: string) =>
    schedule.some(({ date }) => Math.abs(Date.parse(date) - Date.parse(night)) < HALF_A_WEEK_MS);
  return {
    firstDate,
    weeks: String(schedule.length || USUAL_WEEKS),
    firstLane: String(firstLane),
    skipDates: nightsFrom(firstDate, 2 * MAX_WEEKS).filter((night) => night < lastDate && !isBowled(night)),
    positionRounds: schedule.filter(({ positionRound }) => positionRound).map(({ number }) => number),
    splitAfter,
  };
}

/**
 * Returns the date of every league night of the season, whether bowled or skipped. Returns none while the date
 * or the number of weeks is half typed.
 */
function nightsOf({ firstDate, weeks, skipDates }: TypedPlan): string[] {
  if (!isDay(firstDate) || Number(weeks) > MAX_WEEKS) return [];
  const nights = nightsFrom(firstDate, 2 * MAX_WEEKS);
  const last = nights.filter((night) => !skipDates.includes(night))[Number(weeks) - 1] ?? "";
  return nights.filter((night) => night <= last);
}

/**
 * Returns the plan to send. Suppose that the user picked some nights or weeks, and then moved the first night
 * or shortened the season. Picks that the form no longer shows are left out.
 */
function planOf(typed: TypedPlan): Required<SchedulePlan> {
  const weeks = Number(typed.weeks);
  return {
    firstDate: typed.firstDate,
    weeks,
    firstLane: Number(typed.firstLane),
    skipDates: nightsOf(typed).filter((night) => typed.skipDates.includes(night)),
    positionRounds: typed.positionRounds.filter((week) => week <= weeks),
    splitAfter: typed.splitAfter.filter((week) => week < weeks),
  };
}

function nightsFrom(first: string, count: number): string[] {
  const nights = [first];
  while (nights.length < count) nights.push(weekAfter(nights.at(-1) ?? first));
  return nights;
}
