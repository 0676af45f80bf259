// A frame and its racks: which pins each ball faces, and when the frame is over.

import type { Ball } from "./ball.ts";
import type { Scoring } from "./scoring.ts";

export const PINS = 10;
export const FRAMES = 10;

/** One set of ten pins, which gets at most two balls. The tenth frame has up to three racks. */
export interface Rack {
  /**
   * True if no ball has been bowled at the rack. After a miss or a foul all ten pins are up, but it is not
   * fresh.
   */
  readonly fresh: boolean;
  readonly pinsUp: number;
  /** The numbers of the standing pins. Set only if the first ball listed them. */
  readonly standing?: readonly number[];
}

export const FRESH_RACK: Rack = { fresh: true, pinsUp: PINS };

export type Frame = readonly Ball[];

/** A ball, the rack that it was bowled at, and the pins that it counts for (10 for a nine in no-tap). */
export interface Shot {
  readonly ball: Ball;
  readonly rack: Rack;
  readonly worth: number;
}

/** Needs a legal frame. Returns one shot for each ball, in order. */
export function shotsOf(frame: Frame, scoring: Scoring): Shot[] {
  let rack = FRESH_RACK;
  return frame.map((ball) => {
    const shot = { ball, rack, worth: scoring.worth(ball.pins, rack) };
    rack = rackAfter(shot);
    return shot;
  });
}

/** True if the shot is a strike or a spare. */
export function clearsRack({ worth, rack }: Shot): boolean {
  return worth === rack.pinsUp;
}

/**
 * Needs a legal frame and its number. Returns the rack for the frame's next ball, or undefined if the frame is
 * over.
 */
export function nextRack(frame: Frame, number: number, scoring: Scoring): Rack | undefined {
  const shots = shotsOf(frame, scoring);
  const latest = shots[shots.length - 1];
  if (!latest) return FRESH_RACK;
  const rack = rackAfter(latest);
  const earnedFill = number === FRAMES && scoring.fillBalls && shots.some(clearsRack);
  const over = earnedFill ? shots.length === 3 : rack.fresh;
  return over ? undefined : rack;
}

function rackAfter(shot: Shot): Rack {
  if (!shot.rack.fresh || clearsRack(shot)) return FRESH_RACK;
  return { fresh: false, pinsUp: PINS - shot.ball.pins, standing: shot.ball.standing };
}
