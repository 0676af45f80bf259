// What a scoring system decides. Everything else about a game is the same under all of them.

import { PINS, type Rack } from "./frame.ts";

export interface FrameValue {
  /** What the frame has earned so far. */
  readonly points: number;
  /** No later ball can add to it. */
  readonly settled: boolean;
}

export interface Scoring {
  /** What a ball counts for. */
  readonly worth: (pins: number, rack: Rack) => number;
  /** Whether a strike or spare in the tenth earns more balls. */
  readonly fillBalls: boolean;
  /** A frame's value, from the worth of its first ball and of the two after it, as far as they are bowled. */
  readonly frameValue: (first: number, second?: number, third?: number) => FrameValue;
}

// Traditional scoring: a strike earns the next two balls, and a spare the next one.

export const TRADITIONAL: Scoring = {
  worth: (pins) => pins,
  fillBalls: true,
  // A strike and two balls, or a spare and one, is three balls either way. That holds in the tenth too.
  frameValue: (first, second, third) => {
    const firstTwo = first + (second ?? 0);
    if (firstTwo < PINS) return { points: firstTwo, settled: second !== undefined };
    return { points: firstTwo + (third ?? 0), settled: third !== undefined };
  },
};

// No-tap scoring: traditional, except that nine with a rack's first ball is a strike.

export const NO_TAP: Scoring = {
  ...TRADITIONAL,
  worth: (pins, rack) => (rack.fresh && pins === PINS - 1 ? PINS : pins),
};

// World Bowling's current-frame scoring: no frame waits for a later one.

const STRIKE = 30;

export const WORLD: Scoring = {
  worth: (pins) => pins,
  fillBalls: false,
  frameValue: (first, second) => {
    if (first === PINS) return { points: STRIKE, settled: true };
    if (second === undefined) return { points: first, settled: false };
    return { points: first + second === PINS ? PINS + first : first + second, settled: true };
  },
};

// The scoring systems, by the names that games know them by.

export const SCORING_NAMES = ["traditional", "world", "no-tap"] as const;

export type ScoringName = (typeof SCORING_NAMES)[number];

export const SCORINGS: Readonly<Record<ScoringName, Scoring>> = {
  traditional: TRADITIONAL,
  world: WORLD,
  "no-tap": NO_TAP,
};
