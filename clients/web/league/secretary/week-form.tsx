// The form that changes one week: its date, who meets whom on which lanes, or whether it is a position round.

import { useState } from "preact/hooks";
import { MAX_LANES } from "../../../../domain/alley/floor.ts";
import { daysBetween } from "../../../../domain/calendar.ts";
import { firstLaneOf } from "../../../../domain/league/league.ts";
import { datesAfter } from "../../../../domain/league/nights.ts";
import { teamsIn } from "../../../../domain/league/past.ts";
import { isDay } from "../../../../domain/league/schedule.ts";
import type { League, PinfallError, WeekPlan } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field, Form } from "../../shared/controls/form.tsx";
import { dateInWords, type ScheduledWeek } from "../../shared/weeks.ts";
import { matchInWords } from "../../shared/words.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { teamName } from "../names.ts";
import { useEdit } from "./editing.ts";
import { LaneWarning, lanesFor } from "./lane-warning.tsx";
import { useOpenedLeague } from "./opened-league.ts";

/** A winter break is three or four weeks. A longer gap is more often a wrong month or year. */
const FAR_WEEKS = 5;
const NOBODY = 0;

/**
 * One side of a match. In a list of these, the first meets the second, the third meets the fourth, and so on.
 */
interface TeamOnLane {
  readonly team: number;
  readonly lane: string;
}

interface TypedWeek {
  readonly date: string;
  readonly positionRound: boolean;
  readonly sides: readonly TeamOnLane[];
}

/** If the schedule has no week of that `number`, the form adds it. */
export function WeekForm({ number, onDone }: { number: number; onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const [hasScores, setHasScores] = useState(false);
  const edit = useEdit<TypedWeek>({ valuesIn: (league) => typedWeekOf(league, number), inWords: fieldInWords });
  const { date, positionRound, sides } = edit.values;
  const doubt = "date" in edit.changes && doubtAbout(league, number, date);
  const save = () =>
    edit.save(async ({ values: { date, positionRound, sides }, options }) => {
      const plan = { date, ...(positionRound ? { positionRound } : { matches: matchesIn(sides) }) };
      await client.leagues.setWeek(ticket, number, plan, options).catch((failure: PinfallError) => {
        setHasScores(failure.code === "has-scores");
        throw failure;
      });
      return client.leagues.get(league.id);
    });
  return (
    <Form action="Save week" onSubmit={() => save().then(onDone)}>
      <Field label="Date" type="date" required {...edit.input("date")} />
      <output class="banner">{doubt}</output>
      <Field
        label="Position round: first meets second, by the standings"
        type="checkbox"
        checked={positionRound}
        onChange={(event) => edit.change({ positionRound: event.currentTarget.checked })}
      />
      {!positionRound && <Matches week={number} sides={sides} onChange={(sides) => edit.change({ sides })} />}
      {hasScores && (
        <p class="banner">
          Nothing was changed. A match with scores keeps its teams, but its date and lanes can change.{" "}
          <a href={LEAGUE_ADDRESSES.enterScores(league.id, number)}>See week {number}'s scores</a>
        </p>
      )}
    </Form>
  );
}

// A week that is being added starts as a copy of the last one, on the next league night.
function typedWeekOf(league: League, number: number): TypedWeek {
  const [date = ""] = datesAfter(league, 1);
  const matches = league.schedule.at(-1)?.matches ?? [];
  const week: ScheduledWeek = league.schedule.find((each) => each.number === number) ?? {
    number,
    date,
    matches,
  };
  return { date: week.date, positionRound: Boolean(week.positionRound), sides: teamsOnLanesIn(league, week) };
}

function fieldInWords(
  field: keyof TypedWeek,
  { date, positionRound, sides }: TypedWeek,
  league: League,
): string {
  if (field === "date") return `Date: ${dateInWords(date)}`;
  if (field === "positionRound") return `Position round: ${positionRound ? "yes" : "no"}`;
  const matches = matchesIn(sides).map(({ teams, lanes = [] }) =>
    `${matchInWords(teams.map((team) => teamName(league, team)))} ${lanes.join("–")}`.trim(),
  );
  return `Matches: ${matches.join(", ")}`;
}

/** Says what is odd about a week's new date. A postponed week is out of order on purpose, so it forbids nothing. */
function doubtAbout({ schedule }: League, number: number, date: string): string | undefined {
  const others = schedule.filter((week) => week.number !== number);
  if (!isDay(date) || others.length === 0) return undefined;
  const gap = Math.round(Math.min(...others.map((week) => Math.abs(daysBetween(week.date, date)))) / 7);
  if (gap >= FAR_WEEKS)
    return `That is ${counted(gap, "week")} from any other night of the season. Check the month and the year.`;
  const sameDay = others.find((week) => week.date === date);
  if (sameDay) return `Week ${sameDay.number} is on that day too.`;
  const overtaken = others.find((week) => week.number < number && week.date > date);
  const overtaking = others.findLast((week) => week.number > number && week.date < date);
  const place = overtaken ? `before week ${overtaken.number}` : overtaking && `after week ${overtaking.number}`;
  return place && `That puts week ${number} ${place}. Averages go by the order in which weeks are bowled.`;
}

interface MatchesProps {
  readonly week: number;
  readonly sides: readonly TeamOnLane[];
  readonly onChange: (sides: readonly TeamOnLane[]) => void;
}

function Matches({ week, sides, onChange }: MatchesProps) {
  const teams = teamsIn(useOpenedLeague().league, week);
  const options = [[NOBODY, "Nobody"] as const, ...teams.map(({ number, name }) => [number, name] as const)];
  const idle = teams.filter(({ number }) => !sides.some(({ team }) => team === number));
  const withTeamOn = (side: TeamOnLane, team: number) =>
    sides.map((each) => {
      if (each === side) return { ...each, team };
      return team !== NOBODY && each.team === team ? { ...each, team: side.team } : each;
    });
  return (
    <>
      <p class="quiet">
        Pick a team, and it swaps places with the one that was there. Against nobody, it has a bye.
      </p>
      <div class="slots">
        {sides.map((side, at) => (
          <div key={at}>
            <Choice
              label={at % 2 === 0 ? `Match ${at / 2 + 1}` : "against"}
              name={`team${at}`}
              options={options}
              value={side.team}
              onChoose={(team) => onChange(withTeamOn(side, Number(team)))}
            />
            <Field
              label="Lane"
              type="number"
              min={1}
              max={MAX_LANES}
              value={side.lane}
              onInput={(event) => onChange(sides.with(at, { ...side, lane: event.currentTarget.value }))}
            />
          </div>
        ))}
      </div>
      {idle.length > 0 && (
        <>
          <p class="quiet">Not bowling this week: {idle.map(({ name }) => name).join(", ")}.</p>
          <Button
            onPress={() =>
              onChange([...sides, ...pairFrom(Math.max(0, ...sides.map(({ lane }) => Number(lane))) + 1)])
            }
          >
            Add a match
          </Button>
        </>
      )}
      <LaneWarning lanes={matchesIn(sides).flatMap(({ lanes = [] }) => lanes)} />
    </>
  );
}

// A position round whose pairings are not fixed has no matches, so the form starts from the teams in order.
function teamsOnLanesIn(league: League, { number, matches }: ScheduledWeek): readonly TeamOnLane[] {
  const teams = teamsIn(league, number);
  if (matches.length > 0)
    return matches.flatMap((match) =>
      [0, 1].map((side) => ({ team: match.teams[side] ?? NOBODY, lane: String(match.lanes[side] ?? "") })),
    );
  return lanesFor(teams.length, firstLaneOf(league)).map((lane, at) => ({
    team: teams[at]?.number ?? NOBODY,
    lane: String(lane),
  }));
}

function pairFrom(lane: number): TeamOnLane[] {
  return [lane, lane + 1].map((each) => ({ team: NOBODY, lane: String(each) }));
}

function matchesIn(sides: readonly TeamOnLane[]): NonNullable<WeekPlan["matches"]> {
  return Array.from({ length: sides.length / 2 }, (_, match) => sides.slice(2 * match, 2 * match + 2))
    .map((pair) => ({
      teams: pair.map(({ team }) => team).filter((team) => team !== NOBODY),
      lanes: pair.filter(({ lane }) => lane !== "").map(({ lane }) => Number(lane)),
    }))
    .filter(({ teams }) => teams.length > 0);
}
