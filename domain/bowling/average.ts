// A bowler's average, and the handicap that follows from it.

export interface HandicapRule {
  readonly basis: number;
  readonly percent: number;
  /** @default down */
  readonly rounding?: "down" | "nearest";
}

/** Needs the totals of finished games. Returns their mean, rounded down, or undefined if there are none. */
export function averageOf(totals: readonly number[]): number | undefined {
  return averageOver({ games: totals.length, pinfall: totals.reduce((sum, total) => sum + total, 0) });
}

/** Needs a count of games and the sum of their totals. Returns the same average as `averageOf`. */
export function averageOver({ games, pinfall }: { games: number; pinfall: number }): number | undefined {
  return games > 0 ? Math.floor(pinfall / games) : undefined;
}

/**
 * Needs a whole `average` and `basis`, and a percent with at most two decimals. Returns (basis − average) ×
 * percent / 100, in whole pins and never below 0.
 */
export function handicapFor(average: number, { basis, percent, rounding }: HandicapRule): number {
  // Multiply in whole numbers and divide last. In floating point 90 × 0.7 is just under 63, and would round
  // down to 62.
  const pins = ((basis - average) * Math.round(percent * 100)) / 10_000;
  return Math.max(0, rounding === "nearest" ? Math.round(pins) : Math.floor(pins));
}

/** Returns `count` divided by `attempts`, to four places, or undefined if there were no attempts. */
export function rate(count: number, attempts: number): number | undefined {
  return attempts > 0 ? Math.round((count / attempts) * 10_000) / 10_000 : undefined;
}
