// A variant: what tells one game of pins from another. Each is described in a file of variants/, and no other code asks
// which game it is. Ten-pin's no-tap and World Bowling are not variants, but other ways to score one: see scoring.ts.

/** One pin, and where it stands on the deck. */
export interface Pin {
  /** What it scores when it falls. */
  readonly value: number;
  /** 0 for the head pin, and 1 more for each row behind it. */
  readonly row: number;
  /** The distance to the right of the head pin, in halves of the distance between two pins in a row. */
  readonly across: number;
}

/** A result of a rack's first ball that has a letter on the scoresheet. */
export interface NamedLeave {
  readonly mark: string;
  readonly name: string;
  /** The pins left standing. There are two lists if the mirror image has the same name. */
  readonly standing: readonly (readonly number[])[];
}

export interface Variant {
  readonly title: string;
  /** Pin number n is `pins[n - 1]`. */
  readonly pins: readonly Pin[];
  readonly ballsPerRack: 2 | 3;
  /** How many frames a player bowls before the next player is up. */
  readonly framesPerTurn: number;
  /** If set, a foul's pins count and this comes off the total. Otherwise a foul is a ball of 0. */
  readonly foulPenalty?: number;
  /** Matches each ball's mark in a frame's notation. */
  readonly mark: RegExp;
  /** Recognises ten-pin's splits, which are written as `S8`. Five-pin has none of those: its split is a named leave. */
  readonly isSplit?: (standing: readonly number[]) => boolean;
  readonly namedLeaves?: readonly NamedLeave[];
  readonly words: Words;
  /** The totals, up to a perfect game's, that no game comes to. */
  readonly impossibleTotals: readonly number[];
  /** Starting points for a league: a handicap basis above most averages, and a modest score for a vacancy. */
  readonly league: { readonly basis: number; readonly vacancy: number };
}

/** What a game's bowlers call things. */
export interface Words {
  readonly frame: string;
  readonly game: string;
  /** The unit of a score: "pin", or "point" in five-pin. */
  readonly pin: string;
  /** A rack that is cleared by its third ball, if that has a name. */
  readonly tenBox?: string;
}

export const USUAL_WORDS: Words = { frame: "frame", game: "game", pin: "pin" };

//   7   8   9   10
//     4   5   6
//       2   3
//         1
export const TRIANGLE: readonly Pin[] = [0, 1, 2, 3].flatMap((row) =>
  Array.from({ length: row + 1 }, (_, place) => ({ value: 1, row, across: 2 * place - row })),
);

/** Returns the numbers of all the game's pins, in order. */
export function pinNumbersOf({ pins }: Variant): number[] {
  return pins.map((_, index) => index + 1);
}

/** Needs pins' numbers. Returns what those pins are worth together. */
export function valueOfPins(numbers: readonly number[], { pins }: Variant): number {
  return numbers.reduce((sum, number) => sum + (pins[number - 1]?.value ?? 0), 0);
}

/** True if the pins differ in value, so that a ball's score is not a count of pins. */
export function hasPinValues({ pins }: Variant): boolean {
  return pins.some(({ value }) => value > 1);
}

/** Needs a frame's number. Returns the number of the player's turn in which it is bowled, from 1. */
export function turnOfFrame(frame: number, { framesPerTurn }: Variant): number {
  return Math.ceil(frame / framesPerTurn);
}
