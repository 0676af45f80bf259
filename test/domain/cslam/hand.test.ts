// What dice are called, and which hand wins.

import { expect, test } from "vitest";
import { COMBINATIONS, compareHands, handOf, judgeDice, rollDice } from "../../../domain/cslam/hand.ts";

const hand = (faces) => handOf([...faces].map(Number));

test("the 7,776 rolls fall into the known counts, rarest first", () => {
  const rolls = Array.from({ length: 6 ** 5 }, (_, roll) =>
    [...roll.toString(6).padStart(5, "0")].map((digit) => Number(digit) + 1),
  );
  const named = rolls.map((dice) => handOf(dice).combination);
  expect(COMBINATIONS.map((name) => [name, named.filter((each) => each === name).length])).toEqual([
    ["cslam", 6],
    ["four-of-a-kind", 150],
    ["large-straight", 240],
    ["full-house", 300],
    ["small-straight", 960],
    ["three-of-a-kind", 1200],
    ["two-pair", 1800],
    ["nothing", 3120],
  ]);
});

test.each([
  ["13324", "small-straight", [1, 1, 2, 1, 0, 0]],
  ["65431", "small-straight", [1, 0, 1, 1, 1, 1]],
  ["62345", "large-straight", [0, 1, 1, 1, 1, 1]],
  ["12356", "nothing", [1, 1, 1, 0, 1, 1]],
  ["11256", "nothing", [2, 1, 0, 0, 1, 1]],
  ["25252", "full-house", [0, 3, 0, 0, 2, 0]],
])("%s is %s", (faces, combination, counts) => expect(hand(faces)).toMatchObject({ combination, counts }));

test.each([
  ["11112", "23456", 1],
  ["11222", "66655", -1],
  ["11446", "33442", 0],
])("%s against %s is %i", (one, other, sign) =>
  expect(Math.sign(compareHands(hand(one), hand(other)))).toBe(sign),
);

test("a roll throws every die that is not kept, over all six faces", () => {
  expect(rollDice(() => 0)).toEqual([1, 1, 1, 1, 1]);
  expect(rollDice((outcomes) => outcomes - 1, [1, 2, 3, 4, 5], [1, 4])).toEqual([1, 6, 6, 4, 6]);
});

test("only five faces from 1 to 6 are dice", () => {
  expect(judgeDice([1, 2, 3, 4, 6]).ok).toBe(true);
  for (const dice of [
    [1, 2, 3, 4],
    [1, 2, 3, 4, 7],
    [0, 2, 3, 4, 5],
    [1.5, 2, 3, 4, 5],
  ]) {
    expect(judgeDice(dice).code).toBe("impossible-roll");
  }
});
