// The form that changes one week: its date, who meets whom on which lanes, or whether it is a position round.

import { useState } from "preact/hooks";
import { MAX_LANES } from "../../../../domain/alley/floor.ts";
import type { League, PinfallError, WeekPlan } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import type { ScheduledWeek } from "../../shared/weeks.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { LaneWarning } from "./lane-warning.tsx";
import { useOpenedLeague, useReread } from "./opened-league.ts";

const NOBODY = 0;

/**
 * One side of a match. In a list of these, the first meets the second, the third meets the fourth, and so on.
 */
interface TeamOnLane {
  readonly team: number;
  readonly lane: string;
}

export function WeekForm({ week, onDone }: { week: ScheduledWeek; onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const reread = useReread();
  const [sides, setSides] = useState(() => teamsOnLanesIn(league, week));
  const [positionRound, setPositionRound] = useState(Boolean(week.positionRound));
  const [hasScores, setHasScores] = useState(false);
  const checkForConflict = useConflictCheck(week.number);
  const save = async (fields: FormData, { keyed }: Submission) => {
    const plan = {
      date: textIn(fields, "date"),
      ...(positionRound ? { positionRound } : { matches: matchesIn(sides) }),
    };
    await checkForConflict(plan);
    await client.leagues.setWeek(ticket, week.number, plan, keyed(plan)).catch((failure: PinfallError) => {
      setHasScores(failure.code === "has-scores");
      throw failure;
    });
    await reread();
    onDone();
  };
  return (
    <Form action="Save week" onSubmit={save}>
      <Field label="Date" name="date" type="date" defaultValue={week.date} required />
      <Field
        label="Position round: first meets second, by the standings"
        type="checkbox"
        checked={positionRound}
        onChange={(event) => setPositionRound(event.currentTarget.checked)}
      />
      {!positionRound && <Matches sides={sides} onChange={setSides} />}
      {hasScores && (
        <p class="banner">
          Nothing was changed. A match with scores keeps its teams, but its date and lanes can change.{" "}
          <a href={LEAGUE_ADDRESSES.enterScores(league.id, week.number)}>See week {week.number}'s scores</a>
        </p>
      )}
    </Form>
  );
}

function Matches({
  sides,
  onChange,
}: {
  sides: readonly TeamOnLane[];
  onChange: (sides: readonly TeamOnLane[]) => void;
}) {
  const { teams } = useOpenedLeague().league;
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
function teamsOnLanesIn({ teams, firstLane = 1 }: League, { matches }: ScheduledWeek): readonly TeamOnLane[] {
  if (matches.length > 0)
    return matches.flatMap((match) =>
      [0, 1].map((side) => ({ team: match.teams[side] ?? NOBODY, lane: String(match.lanes[side] ?? "") })),
    );
  return Array.from({ length: 2 * Math.ceil(teams.length / 2) }, (_, at) => ({
    team: teams[at]?.number ?? NOBODY,
    lane: String(firstLane + at),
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

/**
 * Keeps a form that was left open from silently replacing somebody else's change to the week. Returns a
 * function to call before each save, which throws once for each change that this form did not make. Saving
 * again then replaces that change.
 */
function useConflictCheck(number: number): (plan: WeekPlan) => Promise<void> {
  const { league } = useOpenedLeague();
  const reread = useReread();
  const [known] = useState(() => new Set([comparableText(weekIn(league, number))]));
  return async (plan) => {
    const present = comparableText(weekIn(await reread(), number));
    const isSomebodyElses = !known.has(present);
    // The form's own plan counts as known too, because the server may store it and the reply be lost.
    known.add(present).add(comparableText(plan));
    if (isSomebodyElses)
      throw new Error(
        `Somebody else has changed week ${number}. Close this to see how, or save again to replace it.`,
      );
  };
}

function weekIn({ schedule }: League, number: number): WeekPlan | undefined {
  return schedule.find((week) => week.number === number);
}

// Returns text by which two plans for a week can be compared. A position round's matches are left out: the
// server fills them in from the standings when the week gets its first score, which is not a change to the
// plan.
function comparableText(plan?: WeekPlan): string {
  const matches = plan?.positionRound ? "position" : plan?.matches?.map(({ teams, lanes }) => [teams, lanes]);
  return JSON.stringify([plan?.date, matches]);
}
