// What a feed tells the desk about the balls that it has not recorded, and how it takes in what the desk did with them.

import { MAX_HELD_BALLS } from "../../domain/alley/held-balls.ts";
import type { FeedsBalls, HeldBall, HeldReport, Lane } from "../client/index.ts";
import {
  type AsideBall,
  type FedBall,
  type FeedQueue,
  inOrderRead,
  isHeld,
  readOn,
  type WaitingBall,
  withRecorded,
} from "./queue.ts";
import { type LaneSnapshot, snapshotOf } from "./snapshot.ts";

export type Report = HeldReport["balls"];

/**
 * Returns the balls to show to the desk. The waiting ones are among them only if `whyWaiting` is given. If there are
 * too many, those of the party on the lane are preferred.
 */
export function reportOf(queue: FeedQueue, whyWaiting?: string): Report {
  const aside = queue.aside.map((ball): Report[number] => {
    const { key, text, readAt, reason, gameId, side, players, place } = ball;
    const state = isHeld(queue, ball) ? "held" : "set-aside";
    return { key, text, readAt, state, reason, gameId, side, players: players?.slice(), place };
  });
  const waiting = queue.waiting.flatMap(
    ({ key, text, readAt, seen }): Report =>
      whyWaiting
        ? [{ key, text, readAt, state: "waiting", reason: whyWaiting, gameId: seen?.gameId, side: seen?.side }]
        : [],
  );
  const urgent = [...aside.filter(({ state }) => state === "held"), ...waiting].slice(0, MAX_HELD_BALLS);
  const others = aside.filter(({ state }) => state === "set-aside").slice(0, MAX_HELD_BALLS - urgent.length);
  return [...others, ...urgent];
}

/** Returns a text that is the same for two lists if the desk would see no difference between them. */
export function gistOf(balls: readonly Pick<HeldBall, "key" | "state" | "reason" | "resumed">[]): string {
  return balls.map(({ key, state, reason, resumed }) => [key, state, reason, resumed].join()).join("\n");
}

/** Returns the queue's balls that the desk has placed or dropped, each with what became of it. */
export function settledIn(
  queue: FeedQueue,
  { settled }: FeedsBalls,
): (FedBall & FeedsBalls["settled"][number])[] {
  const balls = new Map([...queue.aside, ...queue.waiting].map((ball) => [ball.key, ball]));
  return settled.flatMap((outcome) => {
    const ball = balls.get(outcome.key);
    return ball ? [{ text: ball.text, readAt: ball.readAt, ...outcome }] : [];
  });
}

/** Takes in the service's list. Returns the same queue if the feed knew all that it says. */
export function withDesksWord(queue: FeedQueue, listed: FeedsBalls, lane: Lane): FeedQueue {
  const [settled, unknown] = [settledIn(queue, listed), unknownIn(queue, listed)];
  const isNews = listed.version !== (queue.heldVersion ?? 0);
  if (!isNews && settled.length + unknown.length === 0) return queue;
  const isOpen = ({ key }: FedBall): boolean => !settled.some((ball) => ball.key === key);
  const aside = inOrderRead(queue.aside.filter(isOpen), unknown);
  const rest: FeedQueue = {
    ...queue,
    aside,
    waiting: queue.waiting.filter(isOpen),
    heldVersion: listed.version,
  };
  if (!isNews) return rest;
  const remembered = settled.reduce((soFar, ball) => withPlacedByDesk(soFar, ball, lane), rest);
  if (!listed.game) return withoutSettledSetback(queue, remembered);
  const left = snapshotOf({ ...lane, game: listed.game });
  const following = followingOn(remembered, placedBefore(queue, settled, left), left);
  return withoutSettledSetback(queue, withResumed(following, listed, left));
}

/** Once the desk has acted on any ball of a setback, the feed stops waiting for the game to be as it was. */
function withoutSettledSetback(before: FeedQueue, after: FeedQueue): FeedQueue {
  const hasActed = before.aside.some((ball) => (ball.place || ball.seen) && !after.aside.includes(ball));
  return hasActed ? { ...after, setback: undefined } : after;
}

// The service may hold balls that the feed has never heard of, if the feed's folder was lost or restored.
function unknownIn({ shown, aside, waiting, recorded }: FeedQueue, { balls }: FeedsBalls): AsideBall[] {
  const known = new Set([...shown, ...[...aside, ...waiting, ...recorded].map(({ key }) => key)]);
  return balls.flatMap(({ state: _state, resumed: _resumed, ...ball }) => (known.has(ball.key) ? [] : [ball]));
}

function withPlacedByDesk(queue: FeedQueue, ball: ReturnType<typeof settledIn>[number], lane: Lane): FeedQueue {
  if (!ball.place) return queue;
  const { gameId, gameVersion, ...place } = ball.place;
  return withRecorded(queue, ball, { laneVersion: lane.version, gameId, gameVersion, place });
}

/** Counts the balls that the desk has added to the game. Lost ones do not count, as the feed had seen them there. */
function placedBefore({ aside }: FeedQueue, settled: FeedsBalls["settled"], left: LaneSnapshot): number {
  const wasLost = (key: string): boolean => aside.some((ball) => ball.key === key && ball.place);
  return settled.filter(({ key, place }) => place?.gameId === left.gameId && !wasLost(key)).length;
}

// Updates the snapshots of waiting balls, so that the balls that the desk has placed do not cause them to be held. The
// desk may not have seen a waiting ball, if the feed was offline. If anything else has changed, the desk may have
// entered that ball by hand, so it keeps its old snapshot.
function followingOn(queue: FeedQueue, placed: number, left: LaneSnapshot): FeedQueue {
  const follows = ({ seen }: WaitingBall): boolean =>
    seen?.balls !== undefined &&
    [seen.gameId, seen.side, seen.seats, seen.balls + placed].join() ===
      [left.gameId, left.side, left.seats, left.balls].join();
  const waiting = queue.waiting.map((ball) =>
    placed > 0 && ball.seen && follows(ball)
      ? { ...ball, seen: { ...left, version: Math.min(ball.seen.version, left.version) } }
      : ball,
  );
  return { ...queue, waiting };
}

function withResumed(queue: FeedQueue, { balls }: FeedsBalls, left: LaneSnapshot): FeedQueue {
  const isResumed = ({ key }: FedBall): boolean => balls.some((ball) => ball.key === key && ball.resumed);
  const freed = queue.aside.filter((ball) => isHeld(queue, ball));
  // Resume none unless the desk saw every held ball. A list that was restored from a backup may lack some.
  if (!freed.every(isResumed)) return queue;
  return {
    ...queue,
    aside: queue.aside.filter((ball) => !freed.includes(ball)),
    waiting: [...freed, ...queue.waiting].map((ball) => (isResumed(ball) ? readOn(left, ball) : ball)),
  };
}
