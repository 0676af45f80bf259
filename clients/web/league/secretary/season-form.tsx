// The forms for the shape of a season: its length, nights off, position rounds and splits. One makes the first schedule,
// and the other changes it without a new draw.

import { MAX_LANES } from "../../../../domain/alley/floor.ts";
import { MAX_WEEKS } from "../../../../domain/league/league.ts";
import { datesAfter, decideNightsOff } from "../../../../domain/league/nights.ts";
import { teamsIn } from "../../../../domain/league/past.ts";
import { isDay, weekAfter } from "../../../../domain/league/schedule.ts";
import type { League, ScheduleChanges, SchedulePlan } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field, Form, type Submission } from "../../shared/controls/form.tsx";
import {
  clockInWords,
  dateInWords,
  nightInWords,
  type ScheduledWeek,
  today,
  weekInWords,
} from "../../shared/weeks.ts";
import { changedElsewhere, inputsOf, useEdit, useSave } from "./editing.ts";
import { useSavedForm } from "./form-values.ts";
import { useNextWeek, weeksInWords } from "./from-week.tsx";
import { LaneWarning, lanesFor } from "./lane-warning.tsx";
import { useOpenedLeague } from "./opened-league.ts";

const USUAL_WEEKS = 32;
const USUAL_MINUTES = 150;

type DatedWeek = Pick<ScheduledWeek, "number" | "date">;

interface Picks {
  readonly skipDates: readonly string[];
  readonly positionRounds: readonly number[];
  readonly splitAfter: readonly number[];
}

interface TypedPlan extends Picks {
  readonly firstDate: string;
  readonly weeks: string;
  readonly firstLane: string;
}

interface TypedSeason extends Picks {
  readonly weeks: string;
  readonly time: string;
  readonly minutes: string;
}

export function FirstScheduleForm({ onSending, onDone }: { onSending: () => void; onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const save = useSave();
  const { values: typed, change, discard } = useSavedForm(`season.${league.id}`, blankPlanOf(league));
  const input = inputsOf(typed, change);
  const plan = planOf(typed);
  const nights = nightsOf(typed);
  const weeks = nights
    .filter((night) => !plan.skipDates.includes(night))
    .map((date, at) => ({ number: at + 1, date }));
  const teams = teamsIn(league).length;
  const lanes = lanesFor(teams, plan.firstLane);
  const finish = () => {
    discard();
    onDone();
  };
  const make = async (_: FormData, { keyed }: Submission) => {
    onSending();
    await save(async ({ schedule: [first, ...later] }, options) => {
      if (first && league.schedule.length === 0)
        throw changedElsewhere([
          `There is a schedule of ${counted(later.length + 1, "week")} from ${dateInWords(first.date)}`,
        ]);
      return client.leagues.setSchedule(ticket, plan, { ...options, ...keyed(plan) });
    });
    finish();
  };
  return (
    <Form action="Make schedule" onSubmit={make}>
      <div class="fields season">
        <Field label="First night" type="date" required {...input("firstDate")} />
        <Field label="Weeks" type="number" min={1} max={MAX_WEEKS} required {...input("weeks")} />
        <Field label="First lane" type="number" min={1} max={MAX_LANES} required {...input("firstLane")} />
      </div>
      <SeasonPicks nights={nights} weeks={weeks} picks={plan} onChange={change} />
      {weeks.length > 0 && (
        <p class="understood">
          {endInWords(weeks)}, on lanes {lanes[0]} to {lanes.at(-1)}.
          {teams % 2 === 1 && " One team has a bye each week."}
        </p>
      )}
      <LaneWarning lanes={lanes} />
      {league.schedule.length > 0 && <Button onPress={finish}>Keep the schedule that is there</Button>}
    </Form>
  );
}

function blankPlanOf({ firstLane = 1 }: League): TypedPlan {
  const picks = { skipDates: [], positionRounds: [], splitAfter: [] };
  return { firstDate: today(), weeks: String(USUAL_WEEKS), firstLane: String(firstLane), ...picks };
}

export function SeasonForm({ onDone }: { onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const next = useNextWeek();
  const edit = useEdit<TypedSeason>({
    valuesIn: typedSeasonOf,
    inWords: (field, { weeks }, league) => (field === "weeks" ? `Weeks: ${weeks}` : startInWords(league)),
    sets: ["skipDates", "positionRounds", "splitAfter"],
  });
  const { values } = edit;
  const weeks = weeksUnder(league, values, next);
  const unbowled = weeks.filter(({ number, date }) => number >= next || date > today()).map(({ date }) => date);
  const [kept, last] = [weeks.at(-1)?.number ?? Infinity, league.schedule.at(-1)?.number ?? 0];
  const save = () =>
    edit.save(({ values, changes, options }) =>
      client.leagues.changeSchedule(ticket, requestFor(values, changes), options),
    );
  return (
    <Form action="Save season" onSubmit={() => save().then(onDone)}>
      <Field label="Weeks" type="number" min={1} max={MAX_WEEKS} required {...edit.input("weeks")} />
      <SeasonPicks
        nights={[...new Set([...unbowled, ...values.skipDates])].sort()}
        weeks={weeks}
        picks={values}
        onChange={edit.change}
      />
      <div class="fields">
        <Field label="Starts at" type="time" {...edit.input("time")} />
        {values.time && (
          <Field label="Minutes" type="number" min={1} max={24 * 60} required {...edit.input("minutes")} />
        )}
      </div>
      {league.atAlley && (
        <p class="quiet">With a time, the league's nights hold their lanes at the alley, as bookings do.</p>
      )}
      {kept < last && <p class="banner">This takes away {weeksInWords(kept + 1, last)}, with the matches.</p>}
      {weeks.length > 0 && <p class="understood">{endInWords(weeks)}. Nothing is drawn again.</p>}
    </Form>
  );
}

function typedSeasonOf({
  schedule,
  skipDates,
  splitAfter,
  time = "",
  minutes = USUAL_MINUTES,
}: League): TypedSeason {
  return {
    weeks: String(schedule.at(-1)?.number ?? 0),
    skipDates,
    positionRounds: schedule.filter(({ positionRound }) => positionRound).map(({ number }) => number),
    splitAfter,
    time,
    minutes: String(minutes),
  };
}

/** Returns the weeks with the dates that they would have. Returns none while the number of weeks is half typed. */
function weeksUnder(league: League, typed: TypedSeason, nextWeek: number): DatedWeek[] {
  const length = Number(typed.weeks);
  if (!Number.isInteger(length) || length < 1 || length > MAX_WEEKS) return [];
  const bowled = league.schedule
    .filter(({ number, date }) => number < nextWeek && date <= today())
    .map(({ number }) => number);
  const moved = decideNightsOff(league, typed.skipDates, bowled);
  const dated = moved.ok ? moved.value : league;
  const last = dated.schedule.at(-1)?.number ?? 0;
  const added = datesAfter(dated, Math.max(0, length - last)).map((date, at) => ({
    number: last + at + 1,
    date,
  }));
  return [...dated.schedule.filter(({ number }) => number <= length), ...added];
}

function requestFor(values: TypedSeason, changes: Partial<TypedSeason>): ScheduleChanges {
  const weeks = Number(values.weeks);
  const hold = values.time ? { time: values.time, minutes: Number(values.minutes) } : { minutes: 0 };
  return {
    weeks: changes.weeks ? weeks : undefined,
    skipDates: changes.skipDates,
    positionRounds: changes.positionRounds?.filter((week) => week <= weeks),
    splitAfter: changes.splitAfter?.filter((week) => week < weeks),
    ...(("time" in changes || "minutes" in changes) && hold),
  };
}

/** Such as "Lanes are held from 6:30 PM for 150 minutes". */
export function startInWords({ time, minutes = 0, atAlley }: League): string {
  if (!time) return atAlley ? "No time is set, so the lanes are not held" : "No time is set";
  return `${atAlley ? "Lanes are held" : "Bowls"} from ${clockInWords(time)} for ${counted(minutes, "minute")}`;
}

function endInWords(weeks: readonly DatedWeek[]): string {
  const end = weeks
    .map(({ date }) => date)
    .sort()
    .at(-1);
  return `${counted(weeks.length, "week")}, ending ${nightInWords(end ?? "")}`;
}

interface SeasonPicksProps {
  /** The nights that are off, and those that could be. */
  readonly nights: readonly string[];
  readonly weeks: readonly DatedWeek[];
  readonly picks: Picks;
  readonly onChange: (picks: Partial<Picks>) => void;
}

function SeasonPicks({ nights, weeks, picks, onChange }: SeasonPicksProps) {
  const options = weeks.map((week) => [week.number, weekInWords(week)] as const);
  return (
    <>
      <MultiChoice
        label="Nights off, such as holidays"
        options={nights.map((night) => [night, nightInWords(night)])}
        picked={picks.skipDates}
        onPicked={(skipDates) => onChange({ skipDates })}
      />
      <MultiChoice
        label="Position rounds, where first meets second"
        options={options}
        picked={picks.positionRounds}
        onPicked={(positionRounds) => onChange({ positionRounds })}
      />
      <MultiChoice
        label="Split the season after"
        options={options.slice(0, -1)}
        picked={picks.splitAfter}
        onPicked={(splitAfter) => onChange({ splitAfter })}
      />
    </>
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
function planOf(typed: TypedPlan): Required<Omit<SchedulePlan, "fromWeek">> {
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
