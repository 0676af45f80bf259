// An alley's floor: which game is on each lane, and which lanes are closed.

import type { Side } from "../bowling/sides.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";

export const MAX_LANES = 200;
const EARLIER_GAMES = 3;

export interface FloorLane {
  /** Goes up by one whenever the lane gains or loses a game, changes its side of a pair, closes or opens. */
  readonly version: number;
  readonly gameId?: string;
  readonly closed?: boolean;
  /**
   * The ids of the last few games that were on this lane before, newest first. They are kept because a
   * pinsetter's late retry may repeat a ball that was recorded in one of those games.
   */
  readonly earlier?: readonly string[];
  /** The value by which the token of this lane's pinsetter is recognised. */
  readonly pinsetter?: string;
  /**
   * How many balls the lane's feed has not recorded, and the version of their list. They do not raise the lane's own
   * version, or a practice ball would make a desk's edit of the lane stale.
   */
  readonly held?: { readonly balls: number; readonly version: number };
  readonly promised?: LanePromise;
}

/**
 * Reserves a lane for a next game while that game is being written. It ends when that game takes its lanes, or a desk
 * puts another game on the lane. It stays if the lane's finished game is cleared, moved or followed by its own next
 * game.
 */
export interface LanePromise {
  readonly gameId: string;
  /** When it lapses, in epoch milliseconds. */
  readonly until: number;
}

/** An alley's lanes in order, with lane 1 at index 0. */
export type Floor = readonly FloorLane[];

/** Returns lane `number`, or a refusal that says which lane numbers the alley has. */
export function laneNumbered(floor: Floor, number: number): Ruling<FloorLane> {
  const lane = floor[number - 1];
  return lane ? allow(lane) : refuse("not-found", `This alley's lanes are numbered 1 to ${floor.length}.`);
}

/** Returns the numbers of the lanes that the game is on, lowest first. */
export function lanesOf(floor: Floor, gameId: string): number[] {
  return floor.flatMap((lane, index) => (lane.gameId === gameId ? [index + 1] : []));
}

/**
 * Returns which side of its game's pair the lane is: the lower number is the left. Returns undefined if the
 * lane is empty or its game is on one lane only.
 */
export function sideOf(floor: Floor, number: number): Side | undefined {
  const gameId = floor[number - 1]?.gameId;
  const lanes = gameId === undefined ? [] : lanesOf(floor, gameId);
  if (lanes.length < 2) return undefined;
  return lanes[0] === number ? "left" : "right";
}

/**
 * Returns the floor with the game on the lanes `numbers` and on no others. Any other game on those lanes is
 * taken off them. Refuses a lane that is closed, unless the game is on that lane already.
 */
export function decideLanes(floor: Floor, gameId: string, numbers: readonly number[]): Ruling<Floor> {
  const free = mapRulings(numbers, (number) => judgeOpen(floor, number, gameId));
  if (!free.ok) return free;
  return allow(
    changeLanes(floor, (lane, number) => {
      if (numbers.includes(number))
        return lane.gameId === gameId ? lane : { ...withLaneGame(lane, gameId), promised: undefined };
      return lane.gameId === gameId ? withLaneGame(lane, undefined) : lane;
    }),
  );
}

/**
 * Returns the floor with the promise on the lanes `numbers`, or refuses a closed lane. Other promises to that game
 * stay, because two desks may ask for it on different lanes, and either may be the one that writes it.
 */
export function decidePromise(floor: Floor, numbers: readonly number[], promise: LanePromise): Ruling<Floor> {
  const open = mapRulings(numbers, (number) => judgeOpen(floor, number));
  if (!open.ok) return open;
  return allow(
    changeLanes(floor, (lane, number) => (numbers.includes(number) ? { ...lane, promised: promise } : lane)),
  );
}

/** True for a promise that has not lapsed by `now`. */
export function isPromised(promise: LanePromise | undefined, now: number): promise is LanePromise {
  return promise !== undefined && now < promise.until;
}

/** Returns the floor with no game on lane `number`. A game that was on a pair stays on its other lane. */
export function decideClearing(floor: Floor, number: number): Ruling<Floor> {
  return decideLaneChange(floor, number, (lane) => withLaneGame(lane, undefined));
}

/** Returns the floor with the lane closed or opened. Closing a lane does not take its game off it. */
export function decideClosing(floor: Floor, number: number, closed: boolean): Ruling<Floor> {
  return decideLaneChange(floor, number, (lane) => ({ ...lane, closed: closed || undefined }));
}

/**
 * Returns the floor with `count` lanes, by adding or removing the last ones. Refuses to remove a lane that has a game.
 * A new lane starts at `firstVersion`, which must be above any that a removed lane of its number had.
 */
export function decideLaneCount(floor: Floor, count: number, firstVersion: number): Ruling<Floor> {
  const busy = floor.findIndex(({ gameId }, index) => index >= count && gameId !== undefined) + 1;
  if (busy > 0) return refuse("lane-busy", `Lane ${busy} has a game. Move it or clear the lane first.`);
  return allow(Array.from({ length: count }, (_, index) => floor[index] ?? { version: firstVersion }));
}

/** Returns the floor with `pinsetter` as the lane's pinsetter, in place of any that it had. */
export function decidePinsetter(floor: Floor, number: number, pinsetter: string): Ruling<Floor> {
  return decideLaneChange(floor, number, (lane) => ({ ...lane, pinsetter }));
}

/**
 * Returns the floor with `previous` off its lanes, `next` on its own, and the promises to `next` removed. If any lane
 * in `wanted` is promised to `next`, it takes each wanted lane that is promised to it or was `previous`'s. Otherwise it
 * takes the lanes of `previous`. It takes no closed lane.
 */
export function handOver(floor: Floor, previous: string, next: string, wanted: readonly number[] = []): Floor {
  const own = lanesOf(floor, previous);
  const isKept = (number: number): boolean => floor[number - 1]?.promised?.gameId === next;
  const taken = wanted.some(isKept) ? wanted.filter((number) => isKept(number) || own.includes(number)) : own;
  return changeLanes(floor, (before, number) => {
    const lane = isKept(number) ? { ...before, promised: undefined } : before;
    if (taken.includes(number) && !lane.closed) return withLaneGame(lane, next);
    return lane.gameId === previous ? withLaneGame(lane, undefined) : lane;
  });
}

/**
 * Returns the floor with the game `previous` on the lanes that hold its undone successor. If `previous` has been put on
 * other lanes meanwhile, it stays there, and the successor's lanes are cleared.
 */
export function handBack(floor: Floor, undone: string, previous: string): Floor {
  const heir = lanesOf(floor, previous).length > 0 ? undefined : previous;
  return changeLanes(floor, (lane) => (lane.gameId === undone ? withLaneGame(lane, heir) : lane));
}

/** Needs two versions of one floor. Returns the ids of the games that have gained or lost a lane. */
export function movedGames(before: Floor, after: Floor): string[] {
  const moved = after.flatMap(({ gameId }, index) => {
    const former = before[index]?.gameId;
    return gameId === former ? [] : [former ?? [], gameId ?? []].flat();
  });
  return [...new Set(moved)];
}

/**
 * Needs two versions of one floor. Returns the numbers of the lanes whose version or held balls' version differs, or
 * that only one floor has.
 */
export function changedLanes(before: Floor, after: Floor): number[] {
  const longer = after.length < before.length ? before : after;
  const versionsOf = (lane?: FloorLane): string => [lane?.version, lane?.held?.version].join();
  return longer.flatMap((_, index) =>
    versionsOf(after[index]) === versionsOf(before[index]) ? [] : [index + 1],
  );
}

/** Returns the floor with `held` as the count of the lane's held balls, unless it has a later count. */
export function withHeldBalls(floor: Floor, number: number, held: NonNullable<FloorLane["held"]>): Floor {
  return changeLanes(floor, (lane, at) =>
    at === number && held.version > (lane.held?.version ?? 0) ? { ...lane, held } : lane,
  );
}

/** The game `staying` may keep a lane that was closed under it. */
function judgeOpen(floor: Floor, number: number, staying?: string): Ruling<FloorLane> {
  const lane = laneNumbered(floor, number);
  if (!lane.ok || !lane.value.closed || (staying && lane.value.gameId === staying)) return lane;
  return refuse("lane-busy", `Lane ${number} is closed. Open it, or choose another.`);
}

function decideLaneChange(floor: Floor, number: number, change: (lane: FloorLane) => FloorLane): Ruling<Floor> {
  const lane = laneNumbered(floor, number);
  return lane.ok ? allow(changeLanes(floor, (each, at) => (at === number ? change(each) : each))) : lane;
}

function withLaneGame(lane: FloorLane, gameId: string | undefined): FloorLane {
  if (lane.gameId === gameId) return lane;
  const shown = [lane.gameId ?? [], lane.earlier ?? []].flat();
  const earlier = shown.filter((id) => id !== gameId).slice(0, EARLIER_GAMES);
  return { ...lane, gameId, earlier };
}

// Applies `change` to each lane, and raises the version of every lane whose game, closure or side has changed. Every
// change to a lane goes through this function, so that none can forget to raise a version.
function changeLanes(before: Floor, change: (lane: FloorLane, number: number) => FloorLane): Floor {
  const after = before.map((lane, index) => change(lane, index + 1));
  const displayOf = (floor: Floor, index: number): string =>
    [floor[index]?.gameId, floor[index]?.closed, sideOf(floor, index + 1)].join();
  return after.map((lane, index) =>
    displayOf(before, index) === displayOf(after, index) ? lane : { ...lane, version: lane.version + 1 },
  );
}
