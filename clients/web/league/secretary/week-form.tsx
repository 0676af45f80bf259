// Changes one week: its date, who meets whom and where, or whether it is a position round.

import { useState } from "preact/hooks";
import { MAX_LANES } from "../../../../domain/alley/floor.ts";
import type { League, PinfallError, WeekPlan } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import type { ScheduledWeek } from "../../shared/weeks.ts";
import { LaneWarning } from "./lane-warning.tsx";
import { useOffice } from "./office.ts";
import { useWeekGuard } from "./week-guard.ts";

const NOBODY = 0;

/** One side of a match. Each two in a row meet. */
interface Slot {
  readonly team: number;
  readonly lane: string;
}

export function WeekForm({ week, onDone }: { week: ScheduledWeek; onDone: () => void }) {
  const { client, league, ticket, reread } = useOffice();
  const [slots, setSlots] = useState(() => slotsOf(league, week));
  const [positionRound, setPositionRound] = useState(Boolean(week.positionRound));
  const [hasScores, setHasScores] = useState(false);
  const guard = useWeekGuard(week.number);
  const save = async (fields: FormData, { keyed }: Submission) => {
    const plan = {
      date: textIn(fields, "date"),
      ...(positionRound ? { positionRound } : { matches: matchesIn(slots) }),
    };
    await guard(plan);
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
      {!positionRound && <Matches slots={slots} onChange={setSlots} />}
      {hasScores && (
        <p class="banner">
          Nothing was changed. A match with scores keeps its teams, but its date and lanes can change.{" "}
          <a href={ADDRESSES.enterScores(league.id, week.number)}>See week {week.number}'s scores</a>
        </p>
      )}
    </Form>
  );
}

function Matches({ slots, onChange }: { slots: readonly Slot[]; onChange: (slots: readonly Slot[]) => void }) {
  const { teams } = useOffice().league;
  const options = [[NOBODY, "Nobody"] as const, ...teams.map(({ number, name }) => [number, name] as const)];
  const idle = teams.filter(({ number }) => !slots.some(({ team }) => team === number));
  const seat = (slot: Slot, team: number) =>
    slots.map((each) => {
      if (each === slot) return { ...each, team };
      return team !== NOBODY && each.team === team ? { ...each, team: slot.team } : each;
    });
  return (
    <>
      <p class="quiet">
        Pick a team, and it swaps places with the one that was there. Against nobody, it has a bye.
      </p>
      <div class="slots">
        {slots.map((slot, at) => (
          <div key={at}>
            <Choice
              label={at % 2 === 0 ? `Match ${at / 2 + 1}` : "against"}
              name={`team${at}`}
              options={options}
              value={slot.team}
              onChoose={(team) => onChange(seat(slot, Number(team)))}
            />
            <Field
              label="Lane"
              type="number"
              min={1}
              max={MAX_LANES}
              value={slot.lane}
              onInput={(event) => onChange(slots.with(at, { ...slot, lane: event.currentTarget.value }))}
            />
          </div>
        ))}
      </div>
      {idle.length > 0 && (
        <>
          <p class="quiet">Not bowling this week: {idle.map(({ name }) => name).join(", ")}.</p>
          <Button
            onPress={() =>
              onChange([...slots, ...pairFrom(Math.max(0, ...slots.map(({ lane }) => Number(lane))) + 1)])
            }
          >
            Add a match
          </Button>
        </>
      )}
      <LaneWarning lanes={matchesIn(slots).flatMap(({ lanes = [] }) => lanes)} />
    </>
  );
}

// A position round that is not fixed has no matches to start from.
function slotsOf({ teams, firstLane = 1 }: League, { matches }: ScheduledWeek): readonly Slot[] {
  if (matches.length > 0)
    return matches.flatMap((match) =>
      [0, 1].map((side) => ({ team: match.teams[side] ?? NOBODY, lane: String(match.lanes[side] ?? "") })),
    );
  return Array.from({ length: 2 * Math.ceil(teams.length / 2) }, (_, at) => ({
    team: teams[at]?.number ?? NOBODY,
    lane: String(firstLane + at),
  }));
}

function pairFrom(lane: number): Slot[] {
  return [lane, lane + 1].map((each) => ({ team: NOBODY, lane: String(each) }));
}

function matchesIn(slots: readonly Slot[]): NonNullable<WeekPlan["matches"]> {
  return Array.from({ length: slots.length / 2 }, (_, match) => slots.slice(2 * match, 2 * match + 2))
    .map((pair) => ({
      teams: pair.map(({ team }) => team).filter((team) => team !== NOBODY),
      lanes: pair.filter(({ lane }) => lane !== "").map(({ lane }) => Number(lane)),
    }))
    .filter(({ teams }) => teams.length > 0);
}
