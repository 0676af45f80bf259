// Which player gets a ball that a lane's pinsetter reports.

import { expect, test } from "vitest";
import { decideLaneBowl } from "../../../domain/alley/pinsetter.ts";
import { after, gameOf, sheetOf } from "../../harness/rulings.ts";

const afterLaneBalls = (game, balls) =>
  balls.reduce((now, [side, pins]) => after(now, decideLaneBowl, side, { pins }), game);

test.each([
  [
    "in turn on one lane",
    {},
    [
      [undefined, 10],
      [undefined, 7],
    ],
    ["X", "7"],
  ],
  [
    "in turn across two lanes, whichever reports",
    {},
    [
      ["right", 10],
      ["right", 7],
    ],
    ["X", "7"],
  ],
  [
    "in free order",
    { order: "free" },
    [
      [undefined, 7],
      [undefined, 3],
      [undefined, 4],
    ],
    ["7/", "4"],
  ],
  [
    "on a pair",
    { order: "pair" },
    [
      ["right", 7],
      ["left", 10],
      ["right", 3],
      ["left", 4],
    ],
    ["X", "7/ 4"],
  ],
  [
    "in a pair's game on one lane",
    { order: "pair" },
    [
      [undefined, 10],
      [undefined, 7],
    ],
    ["X", "7"],
  ],
])("%s, the ball is for whoever is up", (_, options, balls, sheet) => {
  expect(sheetOf(afterLaneBalls(gameOf(["Ann", "Bob"], [], options), balls))).toEqual(sheet);
});

test("a lane of a pair that nobody is due on takes no ball", () => {
  expect(decideLaneBowl(gameOf(["Ann"], [], { order: "pair" }), "right", { pins: 1 }).code).toBe("wrong-turn");
});

test("a finished game is no game", () => {
  expect(decideLaneBowl(gameOf(["Ann"], Array(12).fill(10)), undefined, { pins: 1 }).code).toBe("no-game");
});
