// A frame: which rack each of its balls meets, and when it is over.

import type { Ball } from "./ball.ts";
import type { Scoring } from "./scoring.ts";

// A rack: one set of ten pins, which gets at most two balls.

export const PINS = 10;

export interface Rack {
  /** No ball has been bowled at it. After a miss or a foul a rack is full, but no longer fresh. */
  readonly fresh: boolean;
  readonly pinsUp: number;
  /** Which pins are up, when the first ball named them. */
  readonly standing?: readonly number[];
}

export const FRESH_RACK: Rack = { fresh: true, pinsUp: PINS };

export const FRAMES = 10;

export type Frame = readonly Ball[];

/** A ball, with the rack that it met and what it counts for. */
export interface Shot {
  readonly ball: Ball;
  readonly rack: Rack;
  readonly worth: number;
}

/** Needs a legal frame. Guarantees one shot for each ball, in order. */
export function shotsOf(frame: Frame, scoring: Scoring): Shot[] {
  let rack = FRESH_RACK;
  return frame.map((ball) => {
    const shot = { ball, rack, worth: scoring.worth(ball.pins, rack) };
    rack = rackAfter(shot);
    return shot;
  });
}

/** True for a strike or a spare. */
export function clearsRack({ worth, rack }: Shot): boolean {
  return worth === rack.pinsUp;
}

/** Needs a legal frame and its number. Gives the rack for its next ball, or nothing if the frame is over. */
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
