// The queue that a feed saves: the balls that wait to be sent, those that are aside for the desk, the latest that were
// recorded, and the latest snapshot of the lane. To "place" a ball is to decide which game and turn it belongs to.

import type { BallPlace } from "../../domain/bowling/game.ts";
import type { Side } from "../../domain/bowling/sides.ts";
import type { Game, Lane, LaneBowl, OutboxStorage } from "../client/index.ts";
import type { Verdict } from "./placing.ts";
import { hasNewcomer, type LaneSnapshot, laterSnapshot, samePlace, snapshotOf } from "./snapshot.ts";

const FORMAT = 1;

// This is over a game's worth, even for ten bowlers on a pair.
const RECORDED_KEPT = 150;

const BEHIND = "It came after a ball that is held.";

export interface FedBall {
  /** The idempotency key with which the ball is sent. */
  readonly key: string;
  /** The ball as the pinsetter wrote it, such as `left 7 10`. */
  readonly text: string;
  /** When the feed read the ball, by its own clock. */
  readonly readAt: string;
}

export interface WaitingBall extends FedBall {
  /** The lane when the ball was read. It is updated as the balls ahead of this one are placed and recorded. */
  readonly seen?: LaneSnapshot;
  /** The request's body. It is saved before it is first sent, so that every retry is the same request. */
  readonly bowl?: LaneBowl;
  /** How many times the turn or the game has changed between placing the ball and its request arriving. */
  readonly misses?: number;
}

/** A ball that is not sent unless the desk says so. While its party has the lane it is "held": see `isHeld`. */
export interface AsideBall extends FedBall {
  readonly reason: string;
  readonly gameId?: string;
  readonly side?: Side;
  /** The numbers of those who were in that game when the ball was read. */
  readonly players?: readonly number[];
  /** A second game whose balls are held behind this one, such as a game that had just been cleared off the lane. */
  readonly after?: string;
  /** Where the ball had been recorded, if the service has lost it. */
  readonly place?: BallPlace;
  /** Set if the ball is held only because earlier ones were lost. It is sent once the lane matches this again. */
  readonly seen?: LaneSnapshot;
}

export interface RecordedBall extends FedBall {
  readonly laneVersion: number;
  readonly gameId: string;
  readonly gameVersion: number;
  readonly place: BallPlace;
}

/** The service has gone back to an earlier state of the lane, as when it is restored from a backup. */
interface Setback {
  /** The lane as the feed last knew it. */
  readonly known: LaneSnapshot;
  /** The game that the service had on the lane instead. */
  readonly foundGameId?: string;
}

/** Each list has its oldest ball first. */
export interface FeedQueue {
  readonly seen?: LaneSnapshot;
  /** The last game that was seen on the lane, even if the lane is empty now. */
  readonly lastGameId?: string;
  /**
   * The latest game whose players have been out of step, or were joined by somebody. They may be out of step again while
   * the scoresheet looks right, because the other lane's feed is behind. So the doubt lasts for the whole game.
   */
  readonly unsteadyGameId?: string;
  /** While this is set no ball is placed, as it would go to whoever was up at the time of the backup. */
  readonly setback?: Setback;
  readonly waiting: readonly WaitingBall[];
  readonly aside: readonly AsideBall[];
  /** These are kept so that they can be put back if the service loses them. */
  readonly recorded: readonly RecordedBall[];
  /** The keys of the balls that the desk may have been shown. Such a ball is not sent, as the desk may place it. */
  readonly shown: readonly string[];
  /** The version of the service's list of held balls that the feed has last taken in. */
  readonly heldVersion?: number;
}

export async function loadFeedQueue(storage: OutboxStorage, laneId: string): Promise<FeedQueue> {
  const saved = await storage.getItem(keyOf(laneId));
  if (saved === undefined || saved === null) return { waiting: [], aside: [], recorded: [], shown: [] };
  try {
    const { format, ...queue } = JSON.parse(saved) as FeedQueue & { readonly format: number };
    const { waiting, aside, recorded = [], shown = [] } = queue;
    if (format !== FORMAT) throw new Error(`Its format is ${format}.`);
    return { ...queue, waiting: [...waiting], aside: [...aside], recorded: [...recorded], shown: [...shown] };
  } catch (cause) {
    const detail = `The saved balls in ${keyOf(laneId)} are damaged, or a newer Pinfall's. They are left as they are.`;
    throw new Error(detail, { cause });
  }
}

export async function saveFeedQueue(storage: OutboxStorage, laneId: string, queue: FeedQueue): Promise<void> {
  await storage.setItem(keyOf(laneId), JSON.stringify({ format: FORMAT, ...queue }));
}

/** True if the ball's party has the lane. Every later ball is then held too, so that none takes this one's place. */
export function isHeld({ seen }: FeedQueue, { gameId, after }: AsideBall): boolean {
  return [gameId, after].some((id) => id !== undefined && [seen?.gameId, seen?.previous].includes(id));
}

function holdsBalls(queue: FeedQueue): boolean {
  return queue.aside.some((ball) => isHeld(queue, ball));
}

/** Returns `aside` and `returned` in the order read. Those are lost balls, or ones that only the service's list had. */
export function inOrderRead(aside: readonly AsideBall[], returned: readonly AsideBall[]): readonly AsideBall[] {
  if (returned.length === 0) return aside;
  return [...returned, ...aside].sort((one, other) => Date.parse(one.readAt) - Date.parse(other.readAt));
}

export function withBall(queue: FeedQueue, ball: FedBall): FeedQueue {
  return { ...queue, waiting: [...queue.waiting, readOn(queue.setback?.known ?? queue.seen, ball)] };
}

/** Returns the ball as one that was bowled on the lane as it is in `seen`. */
export function readOn(seen: LaneSnapshot | undefined, { key, text, readAt }: FedBall): WaitingBall {
  return { key, text, readAt, seen };
}

export function withSnapshot(queue: FeedQueue, received: LaneSnapshot): FeedQueue {
  const seen = laterSnapshot(queue.seen, received);
  if (seen === queue.seen) return queue;
  // A single change that leaves the game on the lane, such as closing it, cannot have let another party bowl.
  const waiting = queue.waiting.map((ball) =>
    ball.seen?.version === seen.version - 1 && ball.seen.gameId === seen.gameId
      ? { ...ball, seen: { ...ball.seen, version: seen.version } }
      : ball,
  );
  const unsteadyGameId = seen.outOfStep || hasNewcomer(queue.seen, seen) ? seen.gameId : queue.unsteadyGameId;
  return { ...queue, seen, waiting, lastGameId: seen.gameId ?? queue.lastGameId, unsteadyGameId };
}

/** Gives the snapshot `now` to the balls with these `keys`, which have only just come from the pinsetter. */
export function withJustRead(queue: FeedQueue, keys: readonly string[], now: LaneSnapshot): FeedQueue {
  if (queue.setback || keys.length === 0) return queue;
  return {
    ...queue,
    waiting: queue.waiting.map((ball) => (keys.includes(ball.key) ? readOn(now, ball) : ball)),
  };
}

/** Decides about a ball by one read of the lane. It has no verdict on a ball that came after that read. */
export type Judge = (ball: WaitingBall) => Verdict | undefined;

/** Moves waiting balls aside, until the first is one that can be placed on `lane` or must wait. */
export function withDoubtsAside(queue: FeedQueue, lane: Lane, judge: Judge): FeedQueue {
  let sorted = queue;
  for (const ball of queue.waiting) {
    const verdict = judge(ball);
    if (!verdict || (verdict.is !== "aside" && !holdsBalls(sorted))) break;
    const gameId = verdict.is === "aside" ? verdict.gameId : lane.gameId;
    const reason =
      verdict.is === "aside" && !(verdict.isByTurn && holdsBalls(sorted)) ? verdict.reason : BEHIND;
    sorted = withAside(sorted, { reason, gameId, after: gameId || lane.game ? undefined : queue.lastGameId });
  }
  return sorted;
}

/** Moves the first waiting ball aside. */
export function withAside(queue: FeedQueue, why: Omit<AsideBall, keyof FedBall>): FeedQueue {
  const [first, ...waiting] = queue.waiting;
  if (!first) return queue;
  const { key, text, readAt, seen } = first;
  const players = seen?.gameId === why.gameId ? seen?.players : undefined;
  const ball = { key, text, readAt, side: seen?.side, players, ...why };
  return { ...queue, waiting, aside: [...queue.aside, ball] };
}

/**
 * Saves `bowl` as the request for the first waiting ball. `now` is the snapshot of the lane on which that ball
 * was placed.
 */
export function withPlaced(queue: FeedQueue, bowl: LaneBowl, now: LaneSnapshot): FeedQueue {
  const [first, ...rest] = advanceSnapshots(queue.waiting, now);
  return first ? { ...queue, waiting: [{ ...first, bowl }, ...rest] } : queue;
}

/** Records that the server refused the first ball's place, so that the ball is placed again. */
export function withMiss(queue: FeedQueue): FeedQueue {
  const [first, ...rest] = queue.waiting;
  if (!first) return queue;
  return { ...queue, waiting: [{ ...first, bowl: undefined, misses: (first.misses ?? 0) + 1 }, ...rest] };
}

/**
 * Removes the first ball, which the server has recorded. `game` must be the game just after that ball, which is
 * also what a retry's response holds.
 */
export function withScored(queue: FeedQueue, game: Game): FeedQueue {
  const [first] = queue.waiting;
  if (!first) return queue;
  const { version = 0, side } = first.seen ?? {};
  const { player = 0, frame = 0, ball = 0 } = first.bowl ?? {};
  const after = snapshotOf({ version, side, game });
  const where = {
    laneVersion: version,
    gameId: game.id,
    gameVersion: game.version,
    place: { player, frame, ball },
  };
  const waiting = followsOn(first.seen, after) ? advanceSnapshots(queue.waiting, after) : queue.waiting;
  return withSnapshot(withRecorded({ ...queue, waiting: waiting.slice(1) }, first, where), after);
}

export function withRecorded(
  queue: FeedQueue,
  { key, text, readAt }: FedBall,
  where: Omit<RecordedBall, keyof FedBall>,
): FeedQueue {
  return { ...queue, recorded: [...queue.recorded, { key, text, readAt, ...where }].slice(-RECORDED_KEPT) };
}

// True if the one recorded ball is all that has changed. Suppose that a ball's request is lost, a latecomer joins, and
// the retry is accepted. The balls behind it must keep their old snapshot, so that they are held for the change of
// players.
function followsOn(before: LaneSnapshot | undefined, after: LaneSnapshot): boolean {
  return before?.balls === undefined || (after.seats === before.seats && after.balls === before.balls + 1);
}

// Gives the snapshot `seen` to the first ball, and to every ball that had the same snapshot as the first. Such
// balls were bowled straight after the first. If they kept the old snapshot, recording the first ball would
// look like somebody else's change to the game, and they would be held.
function advanceSnapshots(waiting: readonly WaitingBall[], seen: LaneSnapshot): WaitingBall[] {
  return waiting.map((ball) => (samePlace(ball.seen, waiting[0]?.seen) ? { ...ball, seen } : ball));
}

function keyOf(laneId: string): string {
  return `pinfall.feed.${laneId}`;
}
