// Which lanes a party is on: choosing a lane or a pair, moving a party, and putting one back on the floor.

import { useRef, useState } from "preact/hooks";
import type { Span } from "../../../domain/alley/bookings.ts";
import { expectedFinish, holdsLane } from "../../../domain/alley/party.ts";
import { bestLanes, type Outlook } from "../../../domain/alley/seating.ts";
import type { BoardLane, Game } from "../../client/index.ts";
import { Field, Form, type Submission } from "../shared/controls/form.tsx";
import { lanesInWords } from "../shared/words.ts";
import { useAlleyTime } from "./alley-time.ts";
import { useBookingsAhead, useBookingsToday } from "./bookings.ts";
import { type Desk, lanesOfGame, useDesk } from "./desk.ts";
import { HeldBallsFirst } from "./held-balls.tsx";
import type { LaneGroup } from "./lane-groups.ts";
import { LaneOrPair, type LaneOrPairProps, removedInWords } from "./lane-or-pair.tsx";
import { LatestGame } from "./latest-game.tsx";
import { isNightOfMatch, useNightsToday } from "./league-nights.ts";
import { bookingOfParty, type DeskOutlook, inTheWayOf, outlookOf, without } from "./outlook.ts";
import { type PartySummary, partyName, summaryOf } from "./party.tsx";
import { afterDoing, requireGameOnLane } from "./party-edits.ts";
import { clashInWords, laneInBrief } from "./start-lanes.tsx";

interface LanesFieldProps extends Omit<LaneOrPairProps, "inBrief"> {
  /** The ids of the party's own games. A lane that has one of them is not taken. */
  readonly own: readonly string[];
  readonly outlook: DeskOutlook;
}

/** Picks a lane or a pair, and warns if a chosen lane is closed, taken or removed. */
export function LanesField({ own, outlook, ...choice }: LanesFieldProps) {
  const desk = useDesk();
  const time = useAlleyTime();
  const inBrief = (lane: BoardLane): string => {
    const standing = standingOf(lane, own);
    const booked = laneInBrief(lane.number, outlook, Date.now(), time);
    return ["free", "finished"].includes(standing) && booked !== "free" ? booked : standing;
  };
  return (
    <>
      <LaneOrPair {...choice} inBrief={inBrief} />
      <output class="banner">{warningsFor(desk, choice.lanes, own)}</output>
    </>
  );
}

function standingOf(lane: BoardLane, own: readonly string[]): string {
  if (lane.closed) return "closed";
  if (own.includes(lane.gameId ?? "")) return "theirs";
  if (holdsLane(lane, Date.now())) return "in use";
  return lane.gameId ? "finished" : "free";
}

/** Says why a party cannot have these lanes. Returns "" if it can. */
export function warningsFor(desk: Desk, numbers: readonly number[], own: readonly string[]): string {
  const warnings = desk.lanes.flatMap((lane) => {
    const use = numbers.includes(lane.number) && standingOf(lane, own);
    if (use === "closed") return `Lane ${lane.number} is closed.`;
    return use === "in use" ? `Lane ${lane.number} is in use by ${partyName(lane)}.` : [];
  });
  return removedInWords(desk, numbers) ?? warnings.join(" ");
}

/** Returns until when a party would be on its lanes. One that has finished is given a moment, so that it needs a free lane. */
function stayOf(party: PartySummary, laneCount: number): Span {
  const now = Date.now();
  return { from: now, until: Math.max(expectedFinish(party, laneCount, now), now + 1) };
}

/** Prefers lanes that are not booked during the stay, and one lane to none. Empty if every lane is taken. */
function suggestLanes(outlook: Outlook, laneCount: number, stay: Span): number[] {
  const best = (count: number) =>
    bestLanes(outlook, count, stay) ?? bestLanes(outlook, count, { ...stay, until: stay.from + 1 });
  return best(laneCount) ?? best(1) ?? [];
}

/** Keeps the first suggestion made after the bookings load, because the clerk may already have told the party those lanes. */
function useFirstSuggestion(suggested: readonly number[]): readonly number[] {
  const first = useRef<readonly number[]>(undefined);
  if (useBookingsAhead().answer) first.current ??= suggested;
  return first.current ?? suggested;
}

/** Returns the alley's outlook without the party's own booking or league. A booking is found by `lanes`, or else by name. */
export function useOutlookFor(
  lanes: readonly number[],
  { party: name, teams }: Pick<PartySummary, "party" | "teams">,
): DeskOutlook {
  const nights = useNightsToday().filter((night) => !isNightOfMatch(night, teams));
  const [bookings, now] = [useBookingsToday(), Date.now()];
  return without(
    outlookOf(useDesk().lanes, bookings, nights, now),
    bookingOfParty(bookings, { lanes, name }, now),
  );
}

function BookingsInTheWay({
  outlook,
  lanes,
  stay,
}: {
  outlook: DeskOutlook;
  lanes: readonly number[];
  stay: Span;
}) {
  const time = useAlleyTime();
  const booked = inTheWayOf(outlook, { ...stay, lanes }).find(({ state }) => state !== "bowling");
  return <output class="banner">{booked && clashInWords(booked, lanes, stay.from, time)}</output>;
}

interface MovePartyProps {
  readonly gameId: string;
  /** Where the party was when the dialog opened. */
  readonly from: LaneGroup;
  /** The lane to close. @default none, until one is ticked */
  readonly broken?: number;
  readonly onDone: () => void;
}

export function MoveParty({ gameId, from, broken, onDone }: MovePartyProps) {
  const desk = useDesk();
  const { alleys } = desk.client;
  const outlook = useOutlookFor(from.numbers, from.lane);
  const stay = stayOf(from.lane, from.numbers.length);
  const [picked, setLanes] = useState<readonly number[]>();
  const others = { ...outlook, open: outlook.open.filter((number) => !from.numbers.includes(number)) };
  const suggested = useFirstSuggestion(suggestLanes(others, from.numbers.length, stay));
  const lanes = picked ?? suggested;
  // If closing fails, the next try must look for the party on the lanes that it was moved to.
  const [at, setAt] = useState<number | undefined>(from.lane.number);
  const move = async (fields: FormData, { keyed }: Submission) => {
    const closing = fields.getAll("broken").map(Number);
    if (closing.some((number) => lanes.includes(number))) throw new Error("Choose a lane that is not broken.");
    // A second try must go to these lanes, and not to the next best, even if the bookings have not loaded.
    setLanes(lanes);
    const placement = { lanes: [...lanes], replace: false };
    if (at) await requireGameOnLane(desk, gameId, at);
    await alleys.setLanes(desk.ticket, gameId, placement, keyed(placement));
    setAt(lanes[0]);
    for (const number of closing)
      await alleys
        .changeLane(desk.ticket, number, { closed: true })
        .catch(afterDoing(`They were moved, but lane ${number} is still open.`));
    desk.choice.choose(lanes[0]);
  };
  return (
    <Form action="Move party" onSubmit={(...submitted) => desk.withRefresh(move(...submitted)).then(onDone)}>
      <p class="quiet">Their scores and what they were sold go with them, and their links go on working.</p>
      <LanesField label="To lane" lanes={lanes} own={[gameId]} outlook={outlook} mayWait onChange={setLanes} />
      <BookingsInTheWay outlook={outlook} lanes={lanes} stay={stay} />
      {from.lanes
        .filter(({ closed }) => !closed)
        .map(({ number }) => (
          <Field
            key={number}
            label={`Lane ${number} is broken: close it`}
            name="broken"
            type="checkbox"
            value={number}
            defaultChecked={number === broken}
          />
        ))}
    </Form>
  );
}

interface PutOnLaneProps {
  /** Any game of the party's series. It is the latest that goes on the lane. */
  readonly game: Pick<Game, "id">;
  /** The lanes that are chosen at first. @default the first free ones */
  readonly first?: readonly number[];
  readonly onDone: () => void;
}

export function PutOnLane({ game: { id }, first, onDone }: PutOnLaneProps) {
  return (
    <LatestGame gameId={id}>
      {({ game, lanes }) => (
        <HeldBallsFirst lanes={lanes}>
          <PutOnLaneForm game={game} askedId={id} first={first} onDone={onDone} />
        </HeldBallsFirst>
      )}
    </LatestGame>
  );
}

function PutOnLaneForm({ game, askedId, first, onDone }: PutOnLaneProps & { game: Game; askedId: string }) {
  const desk = useDesk();
  const [seenOn] = useState(() => lanesOfGame(desk, game.id));
  const outlook = useOutlookFor(seenOn, summaryOf(game));
  const laneCount = game.order === "pair" || seenOn.length > 1 ? 2 : 1;
  const stay = stayOf(summaryOf(game), laneCount);
  const [picked, setLanes] = useState(first);
  const suggested = useFirstSuggestion(suggestLanes(outlook, laneCount, stay));
  const lanes = picked ?? (suggested.length > 0 ? suggested : [1]);
  const put = async (fields: FormData) => {
    setLanes(lanes);
    const now = await desk.client.alleys.getGame(desk.ticket, game.id);
    const isElsewhere =
      now.lanes.length > 0 &&
      ![seenOn.join(), lanes.toSorted((a, b) => a - b).join()].includes(now.lanes.join());
    if (isElsewhere) throw new Error(`They have just been given ${lanesInWords(now.lanes)}.`);
    if (now.game.series.next !== game.series.next)
      throw new Error("They have started another game. Open this again.");
    await putBack(desk, now.game, lanes, fields.has("resume"));
    desk.choice.choose(lanes[0]);
  };
  return (
    <Form
      action={seenOn.length > 0 ? "Move party" : "Put on the lane"}
      onSubmit={(fields) => desk.withRefresh(put(fields)).then(onDone)}
    >
      {seenOn.length > 0 && <p class="banner">{`They are on ${lanesInWords(seenOn)}, so this moves them.`}</p>}
      {game.id !== askedId && (
        <p class="banner">{`They have gone on to game ${game.series.number}, so that one goes on the lane.`}</p>
      )}
      <p class="quiet">
        They carry on where they were, with what they were sold.
        {game.endsAt && " Their time has kept running. To give some back, use Games and time sold."}
      </p>
      <LanesField
        label="To lane"
        lanes={lanes}
        own={[game.id, askedId]}
        outlook={outlook}
        onChange={setLanes}
      />
      <BookingsInTheWay outlook={outlook} lanes={lanes} stay={stay} />
      {game.players.some(({ ended }) => ended) && (
        <Field
          label="The game was ended early: carry on with it"
          name="resume"
          type="checkbox"
          defaultChecked={game.partyLeft}
        />
      )}
    </Form>
  );
}

/** Puts a game on lanes that nobody holds. With `resume`, those whom its ending cut off bowl on. */
export async function putBack(
  desk: Desk,
  game: Game,
  lanes: readonly number[],
  resume: boolean,
): Promise<void> {
  const { client, ticket } = desk;
  await client.alleys.setLanes(ticket, game.id, { lanes: [...lanes], replace: false });
  for (const { number } of game.players.filter(({ ended }) => resume && ended))
    await client
      .changePlayer({ id: game.id, token: ticket.token }, number, { withdrawn: false })
      .catch(afterDoing(`They are on ${lanesInWords(lanes)}, but not everybody is back in the game.`));
}
