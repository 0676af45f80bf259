// Where and when a party can bowl: which lanes are free for long enough, and how long the waiting list must wait.

import { MINUTE_MS } from "../bowling/party.ts";
import { overlaps, type Span } from "./bookings.ts";

/** More bowlers than this are given a pair. */
const BOWLERS_ON_A_LANE = 6;

/** Lanes that are taken for a time: by a booking, by a league, or by a party until it is expected to finish. */
export interface Hold extends Span {
  readonly lanes: readonly number[];
}

/** Which lanes are open, and when each is taken in the hours to come. */
export interface Outlook {
  /** The lanes that are not closed, lowest first. */
  readonly open: readonly number[];
  /** The lanes that still show a finished game. They can be sold, but their bowlers may not have left yet. */
  readonly finished: readonly number[];
  /** The lanes that a league will want today, at a time that is not known. They can be sold, but others are better. */
  readonly wanted?: readonly number[];
  readonly holds: readonly Hold[];
}

/** How many lanes a party needs, and for how long. */
export interface Need {
  readonly lanes: number;
  readonly minutes: number;
}

/** Returns the holds that take any of the wanted lanes during any of the wanted time, earliest first. */
export function clashesWith<Kind extends Hold>(holds: readonly Kind[], wanted: Hold): Kind[] {
  return holds
    .filter((hold) => overlaps(hold, wanted))
    .filter(({ lanes }) => lanes.some((lane) => wanted.lanes.includes(lane)))
    .sort((one, other) => one.from - other.from);
}

/** Returns whether all the wanted lanes are open, and free for all of the wanted time. */
export function isFree({ open, holds }: Outlook, wanted: Hold): boolean {
  return wanted.lanes.every((lane) => open.includes(lane)) && clashesWith(holds, wanted).length === 0;
}

/**
 * Returns `count` lanes side by side that are free for the whole span, or undefined if there are none. Two or more
 * begin at a pair's left lane. It prefers lanes that no league wants, then those that are empty, then those that stay
 * free longest, as the party may buy more, and then those that leave a free pair whole.
 */
export function bestLanes(outlook: Outlook, count: number, span: Span): number[] | undefined {
  const free = (lanes: readonly number[]): boolean => isFree(outlook, { ...span, lanes });
  const among = (lanes: number[], list: readonly number[] = []): number =>
    lanes.filter((one) => list.includes(one)).length;
  const nextHold = (lanes: number[]): number =>
    clashesWith(outlook.holds, { lanes, from: span.from, until: Infinity })[0]?.from ?? Number.MAX_VALUE;
  const splitsPair = (lanes: number[]): number =>
    Number(lanes.map(mateOf).some((mate) => !lanes.includes(mate) && free([mate])));
  return outlook.open
    .filter((first) => count === 1 || first % 2 === 1)
    .map((first) => Array.from({ length: count }, (_, index) => first + index))
    .filter(free)
    .sort(
      (one, other) =>
        among(one, outlook.wanted) - among(other, outlook.wanted) ||
        among(one, outlook.finished) - among(other, outlook.finished) ||
        nextHold(other) - nextHold(one) ||
        splitsPair(one) - splitsPair(other),
    )[0];
}

/**
 * Needs the waiting parties in their order. Returns the minutes that each will wait if every party takes the first
 * lanes that come free for long enough. It is undefined for a party that the open lanes can never take.
 */
export function expectedWaits(outlook: Outlook, parties: readonly Need[], now: number): (number | undefined)[] {
  const holds = [...outlook.holds];
  return parties.map((need) => {
    const hold = firstOpening({ ...outlook, holds }, need, now);
    if (hold) holds.push(hold);
    return hold && Math.ceil((hold.from - now) / MINUTE_MS);
  });
}

/** Returns how many lanes a party of that size is given at an alley with `laneCount` lanes. */
export function lanesNeeded(players: number, laneCount: number): number {
  return players > BOWLERS_ON_A_LANE && laneCount > 1 ? 2 : 1;
}

/** Returns the other lane of the pair. A pair is an odd lane and the even one after it. */
export function mateOf(lane: number): number {
  return lane + (lane % 2 ? 1 : -1);
}

/** One game of a booked party. */
export interface Share {
  readonly lanes: readonly number[];
  readonly players: number;
  /** How many of the party are in the games before this one. */
  readonly playersBefore: number;
}

/**
 * Divides a booked party into a game for each whole pair of its lanes, and one for each other lane. The bowlers are
 * spread evenly over the lanes. Every game has at least one bowler, even if that makes more than `players`.
 */
export function shareOut(booked: readonly number[], players: number): Share[] {
  const lanes = [...booked].sort((one, other) => one - other);
  const onFirst = (count: number): number =>
    count * Math.floor(players / lanes.length) + Math.min(count, players % lanes.length);
  const shares: Share[] = [];
  for (const [index, lane] of lanes.entries()) {
    if (lanes[index - 1] === mateOf(lane)) continue;
    const own = lanes[index + 1] === mateOf(lane) ? [lane, lane + 1] : [lane];
    const playersBefore = shares.reduce((sum, share) => sum + share.players, 0);
    shares.push({
      lanes: own,
      players: Math.max(onFirst(index + own.length) - onFirst(index), 1),
      playersBefore,
    });
  }
  return shares;
}

/**
 * Returns the games that a booking has yet to start: those of `shareOut`, less the `seatedLanes`. Returns none once as
 * many lanes are seated as were booked, even if they are other lanes.
 */
export function unseatedShares(booking: {
  readonly lanes: readonly number[];
  readonly players?: number;
  readonly seatedLanes?: readonly number[];
}): Share[] {
  const { lanes: booked, players = booked.length, seatedLanes = [] } = booking;
  if (seatedLanes.length >= booked.length) return [];
  return shareOut(booked, players).flatMap((share) => {
    const lanes = share.lanes.filter((lane) => !seatedLanes.includes(lane));
    if (lanes.length === 0) return [];
    if (lanes.length === share.lanes.length) return share;
    // Half of the pair's bowlers have a game of their own on its other lane.
    const seated = Math.ceil(share.players / 2);
    return { lanes, players: Math.max(share.players - seated, 1), playersBefore: share.playersBefore + seated };
  });
}

// Lanes come free only as a hold ends, so no other moment needs to be tried.
function firstOpening(outlook: Outlook, need: Need, now: number): Hold | undefined {
  const ends = outlook.holds.map(({ until }) => until).filter((until) => until > now);
  for (const from of new Set([now, ...ends.sort((one, other) => one - other)])) {
    const span = { from, until: from + need.minutes * MINUTE_MS };
    const lanes = bestLanes(outlook, need.lanes, span);
    if (lanes) return { ...span, lanes };
  }
  return undefined;
}
