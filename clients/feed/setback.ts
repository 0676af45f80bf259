// What a feed does after a setback: the service has gone back to an earlier state, as when it is restored from a backup.
// The balls that it lost and all later ones are held, until somebody puts the lost ones back or the desk deals with them.

import type { BallPlace } from "../../domain/bowling/game.ts";
import type { GameEvent, Lane } from "../client/index.ts";
import {
  type AsideBall,
  type FeedQueue,
  inOrderRead,
  isHeld,
  type RecordedBall,
  readOn,
  withAside,
  withRecorded,
  withSnapshot,
} from "./queue.ts";
import { hasCaughtUp, hasGoneBack, type LaneSnapshot, samePlace, snapshotOf } from "./snapshot.ts";

const LOST = "The service lost it, after it had been scored.";
const AFTER_LOST = "The service had lost the balls before it.";

/** Returns the recorded balls that the lane's game no longer has. Each was either taken back or lost. */
export function missingBalls({ recorded }: FeedQueue, lane: Lane): RecordedBall[] {
  return recorded.filter(({ gameId, place }) => gameId === lane.gameId && !isOnSheet(lane, place));
}

/**
 * True if the watched lane hints at a setback. The feed then reads the lane, so that the desk hears of lost balls
 * before the next is bowled. One hint is that a ball which the feed scored is missing. The other is that the lane is
 * older than the feed last saw it, but only in the watch's first report. After that, an older lane may be just a late
 * push, and the watch calls `onRewind` for a real setback.
 */
export function suggestsSetback(queue: FeedQueue, lane: Lane, isFirstReport: boolean): boolean {
  if (isFirstReport && queue.seen && hasGoneBack(queue.seen, snapshotOf(lane))) return true;
  return missingBalls(queue, lane).some(({ gameVersion }) => gameVersion <= (lane.game?.version ?? 0));
}

/**
 * Returns the queue after a read of the lane, with any balls that the service has lost now held. `known` is the lane as
 * the feed knew it before it sent that read. `events` is the game's journal, which tells a lost ball from one that
 * somebody took back. Versions alone can hide a setback on a pair, as the other lane's balls raise them again.
 */
export function withReading(
  queue: FeedQueue,
  known: LaneSnapshot | undefined,
  lane: Lane,
  events: readonly GameEvent[],
): FeedQueue {
  const missing = missingBalls(queue, lane);
  const ofLostGames = queue.recorded.filter(
    (ball) => ball.gameId !== lane.gameId && ball.laneVersion > lane.version,
  );
  const gone = queue.recorded.filter((ball) => missing.includes(ball) || ofLostGames.includes(ball));
  const lost = gone.filter((ball) => !missing.includes(ball) || !wasTakenBack(ball, events));
  const rest =
    gone.length > 0 ? { ...queue, recorded: queue.recorded.filter((ball) => !gone.includes(ball)) } : queue;
  const now = snapshotOf(lane);
  const isSetback = known && (lost.length > 0 || hasGoneBack(known, now));
  return withoutMended(isSetback ? withSetback(rest, known, now, lost) : withSnapshot(rest, now), lane);
}

/** Holds every waiting ball, if there is a setback. */
export function withBallsAfterLost(queue: FeedQueue): FeedQueue {
  const { setback } = queue;
  if (!setback) return queue;
  const hold = (held: FeedQueue, { seen }: { readonly seen?: LaneSnapshot }): FeedQueue =>
    withAside(held, { reason: AFTER_LOST, gameId: seen?.gameId, after: setback.foundGameId, seen });
  return queue.waiting.reduce(hold, queue);
}

function withSetback(
  queue: FeedQueue,
  known: LaneSnapshot,
  now: LaneSnapshot,
  lost: readonly RecordedBall[],
): FeedQueue {
  const held = lost.map(({ key, text, readAt, gameId, place }): AsideBall => {
    return { key, text, readAt, gameId, place, reason: LOST, side: known.side, after: now.gameId };
  });
  // The lane may have gone back to the party's earlier game. Balls that were held in the later one are still held.
  const aside = queue.aside.map((ball) => (isHeld(queue, ball) ? { ...ball, after: now.gameId } : ball));
  const setback = { known: queue.setback?.known ?? known, foundGameId: now.gameId };
  return { ...queue, seen: now, aside: inOrderRead(aside, held), setback };
}

// A setback is over when the lost balls are back, or the desk has put another game on the lane. The balls that were
// held after them are sent only if the game is exactly where it was. Otherwise somebody may have entered those too, and
// they stay with the desk.
function withoutMended(queue: FeedQueue, lane: Lane): FeedQueue {
  if (!queue.setback) return queue;
  const { known, foundGameId } = queue.setback;
  const now = snapshotOf(lane);
  if (![undefined, known.gameId, foundGameId, known.previous].includes(now.gameId))
    return { ...queue, setback: undefined };
  const isBack = ({ gameId, place }: AsideBall): boolean =>
    gameId === now.gameId && !!place && isOnSheet(lane, place);
  const aside = queue.aside.filter((ball) => !isBack(ball));
  const rest = {
    ...queue.aside.filter(isBack).reduce((soFar, ball) => withPutBack(soFar, ball, lane), queue),
    aside,
  };
  const isMissing = ({ gameId, place }: AsideBall): boolean => gameId === now.gameId && place !== undefined;
  if (aside.some(isMissing) || !hasCaughtUp(known, now)) return rest;
  const follows = ({ seen }: { readonly seen?: LaneSnapshot }): boolean => samePlace(seen, now);
  const waiting = [...aside.filter(follows), ...queue.waiting].map((ball) =>
    follows(ball) ? { ...readOn(ball.seen, ball), seen: now } : ball,
  );
  return { ...rest, setback: undefined, waiting, aside: aside.filter((ball) => !follows(ball)) };
}

// The version at which the ball was put back is not known. Version 0 lets `wasTakenBack` match any ball in that place.
function withPutBack(queue: FeedQueue, { gameId = "", place, ...ball }: AsideBall, lane: Lane): FeedQueue {
  return place
    ? withRecorded(queue, ball, { laneVersion: lane.version, gameId, gameVersion: 0, place })
    : queue;
}

function isOnSheet({ game }: Lane, { player, frame, ball }: BallPlace): boolean {
  return game?.players[player - 1]?.frames[frame - 1]?.balls[ball - 1] !== undefined;
}

/** A ball that was taken back or corrected is still in the game's history, and a lost one is not. */
function wasTakenBack({ gameVersion, place }: RecordedBall, events: readonly GameEvent[]): boolean {
  const isIt = ({ player, frame, ball }: BallPlace): boolean =>
    player === place.player && frame === place.frame && ball === place.ball;
  return events.some(({ version, bowls }) => version >= gameVersion && bowls?.some(isIt));
}
