// When a game counts as having finished, for the event that says so.

import { expect, test } from "vitest";
import { finishesOf } from "../../../domain/bowling/finishes.ts";

const frames = (count) => Array.from({ length: count }, () => [{ pins: 4 }, { pins: 4 }]);
const ball = (pins) => ({ type: "bowls", deliveries: [{ player: 1, frame: 10, ball: { pins } }] });
const first = (...pins) => ({
  type: "correction",
  player: 1,
  frame: 1,
  balls: pins.map((each) => ({ pins: each })),
});
const UNDO = { type: "undo" };
const HANDICAP = { type: "player-changed", player: 1, changes: { handicap: 20 } };
const oneBallLeft = { players: [{ name: "Ann", line: [...frames(9), [{ pins: 4 }]] }] };
const over = { players: [{ name: "Ann", line: frames(10) }] };
const shown = (finishes) => finishes.map(({ version, totals }) => `${version}: ${totals}`);

test.each([
  ["a game in play has not finished", [first(1, 1)], []],
  ["the last ball finishes it", [ball(4)], ["1: 80"]],
  [
    "it finishes again after being reopened, even with the same total",
    [ball(4), UNDO, ball(4)],
    ["1: 80", "3: 80"],
  ],
  ["a correction that changes the total is a finish", [ball(4), first(4, 5)], ["1: 80", "2: 81"]],
  ["and so is undoing that correction", [ball(4), first(4, 5), UNDO], ["1: 80", "2: 81", "3: 80"]],
  ["a correction that keeps the total is not", [ball(4), first(5, 3)], ["1: 80"]],
  ["nor is a new handicap, or the next game", [ball(4), HANDICAP, { type: "next", id: "a" }], ["1: 80"]],
  ["ending it early finishes it with the pins so far", [{ type: "end", players: [1] }], ["1: 76"]],
])("%s", (_, events, expected) =>
  expect(shown(finishesOf({ setup: oneBallLeft, events }, 0))).toEqual(expected),
);

test("a game that is created whole finishes at its first version", () => {
  expect(shown(finishesOf({ setup: over, events: [] }, 0))).toEqual(["0: 80"]);
  const placeholders = Array(3).fill({ type: "placeholder" });
  expect(shown(finishesOf({ setup: over, events: placeholders }, 0, 3))).toEqual(["3: 80"]);
});

test("a finish before `from` is left out, and still compared with", () => {
  expect(shown(finishesOf({ setup: over, events: [HANDICAP, first(4, 5)] }, 1))).toEqual(["2: 81"]);
});

test("a finish has the metadata of its own version", () => {
  const events = [{ type: "game-changed", changes: { metadata: { ball: "red" } } }, first(4, 5)];
  expect(finishesOf({ setup: over, events }, 0).map(({ metadata }) => metadata)).toEqual([{}, { ball: "red" }]);
});
