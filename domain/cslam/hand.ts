// A hand of five dice: rolling it, naming its combination and comparing it with another.

import type { Random } from "../chance.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { sumOf } from "../sum.ts";

export const DICE = 5;
export const FACES = 6;

export type Dice = readonly number[];

/** The combinations from best, which is the rarest, to worst. */
export const COMBINATIONS = [
  "cslam",
  "four-of-a-kind",
  "large-straight",
  "full-house",
  "small-straight",
  "three-of-a-kind",
  "two-pair",
  "nothing",
] as const;

export type Combination = (typeof COMBINATIONS)[number];

export interface Hand {
  readonly dice: Dice;
  readonly counts: readonly number[];
  readonly combination: Combination;
}

const COMBINATION_TESTS: Readonly<Record<Combination, (counts: readonly number[]) => boolean>> = {
  cslam: (counts) => counts.includes(DICE),
  "four-of-a-kind": (counts) => counts.includes(4),
  "large-straight": (counts) => hasRun(counts, 5),
  "full-house": (counts) => counts.includes(3) && counts.includes(2),
  "small-straight": (counts) => hasRun(counts, 4),
  "three-of-a-kind": (counts) => counts.includes(3),
  "two-pair": (counts) => counts.filter((count) => count === 2).length === 2,
  nothing: () => true,
};

/**
 * Returns five dice. Those at the positions in `keep`, counted from 1, are copied from `before`. The rest are
 * rolled.
 */
export function rollDice(random: Random, before: Dice = [], keep: readonly number[] = []): Dice {
  const kept = (index: number): number | undefined => (keep.includes(index + 1) ? before[index] : undefined);
  return Array.from({ length: DICE }, (_, index) => kept(index) ?? random(FACES) + 1);
}

/** Returns the dice if there are five and each shows 1 to 6, and otherwise a refusal. */
export function judgeDice(dice: readonly number[]): Ruling<Dice> {
  const legal =
    dice.length === DICE && dice.every((face) => Number.isInteger(face) && face >= 1 && face <= FACES);
  return legal ? allow(dice) : refuse("impossible-roll", `A hand is ${DICE} dice, each showing 1 to ${FACES}.`);
}

/** Returns six counts: how many dice show a one, how many a two, and so on. */
export function countFaces(dice: Dice): number[] {
  return Array.from({ length: FACES }, (_, index) => dice.filter((face) => face === index + 1).length);
}

/** Needs legal dice. Returns their hand, with the best combination that they show. */
export function handOf(dice: Dice): Hand {
  const counts = countFaces(dice);
  return {
    dice,
    counts,
    combination: COMBINATIONS.find((name) => COMBINATION_TESTS[name](counts)) ?? "nothing",
  };
}

/**
 * Returns a positive number if `one` is better, a negative one if `other` is, and 0 for a tie. The combination
 * decides first, and then the sum of the dice.
 */
export function compareHands(one: Hand, other: Hand): number {
  const byCombination = COMBINATIONS.indexOf(other.combination) - COMBINATIONS.indexOf(one.combination);
  return byCombination || sumOf(one.dice) - sumOf(other.dice);
}

function hasRun(counts: readonly number[], length: number): boolean {
  return counts.some((_, start) => counts.slice(start, start + length).filter(Boolean).length === length);
}
