// Turns and winners at CSlam.

import { expect, test } from "vitest";
import {
  cslamScoreboardOf,
  decideRoll,
  decideStand,
  evolveCslam,
  judgeCslamSetup,
  replayCslam,
} from "../../../domain/cslam/game.ts";
import { given } from "../../harness/rulings.ts";

const loadedDice =
  ([...faces]) =>
  () =>
    Number(faces.shift()) - 1;
const decide = (game, move, asked = {}) =>
  move === "stand" ? decideStand(game, asked) : decideRoll(game, asked, loadedDice(move));
const after = (moves) =>
  moves.reduce(
    (game, move) => evolveCslam(game, given(decide(game, move))),
    replayCslam({ players: [{ name: "A" }, { name: "B" }] }, []),
  );

test.each([
  [[], { player: 1, roll: 1 }],
  [["11111", "22222"], { player: 1, roll: 3 }],
  [["11111", "22222", "33333"], { player: 2, roll: 1 }],
  [["11111", "stand", "22222"], { player: 2, roll: 2 }],
])("after %j the turn is %j", (moves, turn) =>
  expect(cslamScoreboardOf(after(moves))).toMatchObject({ status: "playing", turn, winners: [] }),
);

test.each([
  [["66666", "12356", "stand", "11223", "stand"], [2]],
  [["66554", "stand", "11223", "stand"], [1]],
  [
    ["11446", "stand", "33442", "stand"],
    [1, 2],
  ],
])("%j is won by %j: the last roll counts", (moves, winners) => {
  expect(cslamScoreboardOf(after(moves))).toMatchObject({
    status: "finished",
    turn: undefined,
    winners,
    last: { player: 2, roll: 1 },
  });
});

test.each([
  [[], "stand", {}, "impossible-roll"],
  [[], "1111", { keep: [1] }, "impossible-roll"],
  [["12345"], "111", { keep: [2, 2] }, "impossible-roll"],
  [["12345"], "111", { keep: [1, 6] }, "impossible-roll"],
  [["12345"], "111", { keep: [0] }, "impossible-roll"],
  [["12345"], "stand", { player: 2 }, "wrong-turn"],
  [["12345", "stand", "12345", "stand"], "11111", {}, "game-over"],
])("after %j, %s with %j is %s", (moves, move, asked, code) =>
  expect(decide(after(moves), move, asked).code).toBe(code),
);

test("a roll keeps the named dice of the latest roll, and a stand is its own event", () => {
  const game = after(["66666", "12345"]);
  expect(given(decide(game, "666", { keep: [5, 1] }))).toEqual({
    type: "roll",
    player: 1,
    dice: [1, 6, 6, 6, 5],
  });
  expect(given(decide(game, "stand"))).toEqual({ type: "stand", player: 1 });
});

test("a set-up keeps its players' names, trimmed", () => {
  expect(given(judgeCslamSetup({ players: [{ name: " Jo " }] }))).toEqual({ players: [{ name: "Jo" }] });
});
