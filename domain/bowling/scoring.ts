// The scoring systems. Each variant has its traditional one, and ten-pin also has no-tap and World Bowling.

import type { Rack } from "./frame.ts";
import { pinNumbersOf, type Variant, valueOfPins } from "./variant.ts";
import { CANDLEPIN } from "./variants/candlepin.ts";
import { DUCKPIN } from "./variants/duckpin.ts";
import { FIVE_PIN } from "./variants/five-pin.ts";
import { PINS, TEN_PIN } from "./variants/ten-pin.ts";

// A strike is worth three full racks if two more strikes follow it, and a game has ten frames.
const RACKS_IN_A_PERFECT_GAME = 30;

const WORLD_STRIKE = 30;

export interface FrameValue {
  /** What the frame has earned so far. */
  readonly points: number;
  /** True if no later ball can add to `points`. */
  readonly settled: boolean;
}

/** A variant, and a way to score it. */
export interface Scoring extends Variant {
  /** The variant that this scores. Its fields are repeated here, some of them changed. */
  readonly variant: Variant;
  /** What all the pins are worth together. */
  readonly fullRack: number;
  /** The highest score. No total, average or handicap may be above it. */
  readonly perfectGame: number;
  /** True if its games count towards statistics, which are kept apart for each scoring. */
  readonly counted: boolean;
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

/** Returns the variant's traditional scoring: a strike earns the next two balls as a bonus, and a spare the next one. */
function traditional(variant: Variant): Scoring {
  const fullRack = valueOfPins(pinNumbersOf(variant), variant);
  return {
    ...variant,
    variant,
    fullRack,
    perfectGame: RACKS_IN_A_PERFECT_GAME * fullRack,
    counted: true,
    worth: (pins) => pins,
    fillBalls: true,
    // A strike, a spare and a frame of three balls each score the sum of three balls in a row, starting with the
    // frame's first. So does the tenth.
    frameValue: (first, second, third) => {
      const firstTwo = first + (second ?? 0);
      if (firstTwo < fullRack && variant.ballsPerRack === 2)
        return { points: firstTwo, settled: second !== undefined };
      return { points: firstTwo + (third ?? 0), settled: third !== undefined };
    },
  };
}

export const TRADITIONAL: Scoring = traditional(TEN_PIN);

/** No-tap scoring: like traditional, except that nine pins with a rack's first ball count as a strike. */
const NO_TAP: Scoring = {
  ...TRADITIONAL,
  title: "Nine-pin no-tap",
  counted: false,
  // These would need a nine on a fresh rack, and that counts as a strike.
  impossibleTotals: [289, 299],
  worth: (pins, rack) => (rack.fresh && pins === PINS - 1 ? PINS : pins),
};

/** World Bowling's current-frame scoring: a strike is 30, and a spare is 10 plus its first ball. */
const WORLD: Scoring = {
  ...TRADITIONAL,
  title: "World Bowling",
  counted: false,
  // A frame is worth either 30 or at most 19.
  impossibleTotals: [290, 291, 292, 293, 294, 295, 296, 297, 298, 299],
  fillBalls: false,
  frameValue: (first, second) => {
    if (first === PINS) return { points: WORLD_STRIKE, settled: true };
    if (second === undefined) return { points: first, settled: false };
    return { points: first + second === PINS ? PINS + first : first + second, settled: true };
  },
};

/** The scoring systems, by the name that a game stores. */
export const SCORINGS = {
  traditional: TRADITIONAL,
  world: WORLD,
  "no-tap": NO_TAP,
  "five-pin": traditional(FIVE_PIN),
  candlepin: traditional(CANDLEPIN),
  duckpin: traditional(DUCKPIN),
} as const;

export type ScoringName = keyof typeof SCORINGS;

export const SCORING_NAMES = Object.keys(SCORINGS) as [ScoringName, ...ScoringName[]];

/** The score of a perfect game in the scoring where that is highest. */
export const HIGHEST_SCORE = /* @__PURE__ */ highestOf("perfectGame");

/** Returns the highest that any scoring has for that figure. */
export function highestOf(figure: "fullRack" | "perfectGame"): number {
  return Math.max(...SCORING_NAMES.map((name) => SCORINGS[name][figure]));
}

/** Needs a game, a result, an alley or a league's rules. Returns its scoring, which is traditional ten-pin if it names none. */
export function scoringOf({ scoring = "traditional" }: { readonly scoring?: ScoringName }): Scoring {
  return SCORINGS[scoring];
}

/** Returns the scoring whose average gives a handicap in this one. No-tap has no statistics, so it takes traditional's. */
export function averagedAs(scoring: ScoringName = "traditional"): ScoringName {
  return SCORING_NAMES.find((name) => SCORINGS[name].counted && isSameVariant(name, scoring)) ?? scoring;
}

/** True if the two are ways to score the same game of pins, as traditional and no-tap are. */
export function isSameVariant(one: ScoringName, other: ScoringName): boolean {
  return SCORINGS[one].variant === SCORINGS[other].variant;
}

/** Returns the field that names a scoring, for a place where traditional goes without saying. */
export function unlessTraditional(scoring: ScoringName): { readonly scoring?: ScoringName } {
  return scoring === "traditional" ? {} : { scoring };
}
