// The scoring systems: traditional, no-tap and World Bowling. Everything else about a game is the same in all
// three.

import { PINS, type Rack } from "./frame.ts";

const WORLD_STRIKE = 30;

export interface FrameValue {
  /** What the frame has earned so far. */
  readonly points: number;
  /** True if no later ball can add to `points`. */
  readonly settled: boolean;
}

export interface Scoring {
  /** Returns how many pins a ball counts for, given how many fell. */
  readonly worth: (pins: number, rack: Rack) => number;
  /** True if a strike or a spare in the tenth frame earns extra balls. */
  readonly fillBalls: boolean;
  /**
   * Returns a frame's value, from the worth of its first ball and of the line's next two balls, if those are
   * bowled.
   */
  readonly frameValue: (first: number, second?: number, third?: number) => FrameValue;
}

/** Traditional scoring: a strike earns the next two balls as a bonus, and a spare the next one. */
export const TRADITIONAL: Scoring = {
  worth: (pins) => pins,
  fillBalls: true,
  // A strike with its two bonus balls and a spare with its one are both three balls in a row, in the tenth too.
  frameValue: (first, second, third) => {
    const firstTwo = first + (second ?? 0);
    if (firstTwo < PINS) return { points: firstTwo, settled: second !== undefined };
    return { points: firstTwo + (third ?? 0), settled: third !== undefined };
  },
};

/** No-tap scoring: like traditional, except that nine pins with a rack's first ball count as a strike. */
const NO_TAP: Scoring = {
  ...TRADITIONAL,
  worth: (pins, rack) => (rack.fresh && pins === PINS - 1 ? PINS : pins),
};

/** World Bowling's current-frame scoring: a strike is 30, and a spare is 10 plus its first ball. */
const WORLD: Scoring = {
  worth: (pins) => pins,
  fillBalls: false,
  frameValue: (first, second) => {
    if (first === PINS) return { points: WORLD_STRIKE, settled: true };
    if (second === undefined) return { points: first, settled: false };
    return { points: first + second === PINS ? PINS + first : first + second, settled: true };
  },
};

export const SCORING_NAMES = ["traditional", "world", "no-tap"] as const;

export type ScoringName = (typeof SCORING_NAMES)[number];

/** The scoring systems, by the name that a game stores. */
export const SCORINGS: Readonly<Record<ScoringName, Scoring>> = {
  traditional: TRADITIONAL,
  world: WORLD,
  "no-tap": NO_TAP,
};
