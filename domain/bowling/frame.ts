// A frame and its racks: which pins each ball faces, and when the frame is over.

import type { Ball } from "./ball.ts";
import type { Scoring } from "./scoring.ts";
import { hasPinValues, pinNumbersOf, valueOfPins } from "./variant.ts";

export const FRAMES = 10;

/** One full set of pins, as one of its two or three balls finds it. The tenth frame has up to three racks. */
export interface Rack {
  readonly scoring: Scoring;
  /** True if no ball has been bowled at the rack. After a miss all its pins are up, but it is not fresh. */
  readonly fresh: boolean;
  /** What the standing pins are worth. */
  readonly pinsUp: number;
  /** The numbers of the standing pins. Set only if the ball before listed them. */
  readonly standing?: readonly number[];
  /** This rack as it stood before the previous ball. Absent if it is fresh. */
  readonly before?: Rack;
}

export type Frame = readonly Ball[];

/** A ball, the rack that it was bowled at, and the pins that it counts for (10 for a nine in no-tap). */
export interface Shot {
  readonly ball: Ball;
  readonly rack: Rack;
  readonly worth: number;
}

/** Returns how many balls a scoresheet has boxes for in frame `number`. */
export function boxesIn(number: number, { ballsPerRack }: Scoring): number {
  return number === FRAMES ? 3 : ballsPerRack;
}

/** Returns a full rack at which no ball has been bowled. */
export function freshRack(scoring: Scoring): Rack {
  return { scoring, fresh: true, pinsUp: scoring.fullRack, standing: undefined, before: undefined };
}

/** Needs a legal frame. Returns one shot for each ball, in order. */
export function shotsOf(frame: Frame, scoring: Scoring): Shot[] {
  let last: Shot | undefined;
  return frame.map((ball) => {
    const rack = last ? rackAfter(last) : freshRack(scoring);
    last = { ball, rack, worth: scoring.worth(ball.pins, rack) };
    return last;
  });
}

/** True if the shot leaves no pin standing. */
export function clearsRack({ worth, rack }: Shot): boolean {
  return worth === rack.pinsUp;
}

/** Returns which of its balls the rack is waiting for, from 1. */
export function ballAt({ before }: Rack): number {
  return before ? ballAt(before) + 1 : 1;
}

/**
 * Needs a legal frame and its number. Returns the rack for the frame's next ball, or undefined if the frame is
 * over.
 */
export function nextRack(frame: Frame, number: number, scoring: Scoring): Rack | undefined {
  const shots = shotsOf(frame, scoring);
  const latest = shots[shots.length - 1];
  if (!latest) return freshRack(scoring);
  const rack = rackAfter(latest);
  const earnedFill = number === FRAMES && scoring.fillBalls && shots.some(clearsRack);
  const over = earnedFill ? shots.length === 3 : rack.fresh;
  return over ? undefined : rack;
}

/** Returns the rack that the next ball would face: what the shot left, or a fresh one if the shot ended its rack. */
export function rackAfter(shot: Shot): Rack {
  const { rack, ball } = shot;
  const { scoring } = rack;
  if (clearsRack(shot) || ballAt(rack) === scoring.ballsPerRack) return freshRack(scoring);
  return { scoring, fresh: false, pinsUp: rack.pinsUp - ball.pins, standing: ball.standing, before: rack };
}

/**
 * Returns each set of pins that may be standing. In five-pin a first ball of 12 gives two, as it leaves one
 * of the two pins that are worth 3. Returns undefined if all the pins are worth the same and no ball has named them.
 */
export function possibleLeaves({ scoring, standing, before, pinsUp }: Rack): (readonly number[])[] | undefined {
  if (standing) return [standing];
  if (!before) return hasPinValues(scoring) ? [pinNumbersOf(scoring)] : undefined;
  const leaves = possibleLeaves(before)?.flatMap(subsetsOf);
  return leaves?.filter((leave) => valueOfPins(leave, scoring) === pinsUp);
}

/** Returns the numbers of the standing pins, or undefined if the balls so far do not say which they are. */
export function knownLeave(rack: Rack): readonly number[] | undefined {
  if (rack.pinsUp === rack.scoring.fullRack) return pinNumbersOf(rack.scoring);
  const [first, ...others] = possibleLeaves(rack) ?? [];
  return others.every((other) => String(other) === String(first)) ? first : undefined;
}

/** Returns every score that the next ball can have, from 0 up. */
export function possibleFalls(rack: Rack): number[] {
  const counts = Array.from({ length: rack.pinsUp + 1 }, (_, pins) => pins);
  if (!hasPinValues(rack.scoring)) return counts;
  const falls = possibleLeaves(rack)?.flatMap(subsetsOf) ?? [];
  return counts.filter((pins) => falls.some((fall) => valueOfPins(fall, rack.scoring) === pins));
}

function subsetsOf(pins: readonly number[]): number[][] {
  return pins.reduce<number[][]>((sets, pin) => sets.concat(sets.map((set) => [...set, pin])), [[]]);
}
