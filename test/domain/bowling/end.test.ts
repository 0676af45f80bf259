// Ending a game withdraws everyone who has not finished, in one step.

import { expect, test } from "vitest";
import { decideUndo } from "../../../domain/bowling/correction.ts";
import { previewNext } from "../../../domain/bowling/preview.ts";
import { decideEnd, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf, wasEndedEarly } from "../../../domain/bowling/scoreboard.ts";
import { resultOf } from "../../../domain/bowling/statistics.ts";
import { after, gameOf, sheetOf } from "../../harness/rulings.ts";

const PERFECT = "X X X X X X X X X XXX";
const GAME = gameOf([{ name: "Ann", notation: PERFECT }, { name: "Bob", notation: "X 7" }, "Cy"]);

test("whoever finished has a result, and the others keep their frames", () => {
  const game = after(GAME, decideEnd);
  const board = scoreboardOf(game);
  expect(board).toMatchObject({ status: "finished" });
  expect(board.players.map(({ withdrawn }) => withdrawn)).toEqual([undefined, true, true]);
  expect(sheetOf(game)).toEqual([PERFECT, "X 7", ""]);
  expect([1, 2].map((player) => resultOf(game, player)?.counted)).toEqual([true, undefined]);
});

const NINETY = { name: "Ann", notation: "9-".repeat(10) };
// Sixty after nine frames, so three strikes would make it ninety.
const SIXTY = { name: "Bob", notation: `${"7-".repeat(8)}4-` };

test.each([
  ["others were far ahead", [NINETY, { name: "Bob", notation: "X".repeat(9) }], []],
  ["one could still have tied", [NINETY, SIXTY], []],
  ["nobody could have caught them", [{ ...NINETY, handicap: 1 }, SIXTY], [1]],
  [
    "a handicap could have caught them",
    [
      { ...NINETY, handicap: 5 },
      { ...SIXTY, handicap: 5 },
    ],
    [],
  ],
  ["nobody finished", [SIXTY, "Cy"], []],
])("the winners of a game that was ended when %s", (_, players, winners) => {
  const board = scoreboardOf(after(gameOf(players), decideEnd));
  expect([board.winners, wasEndedEarly(board)]).toEqual([winners, true]);
});

test("somebody who went home earlier does not stand in a winner's way", () => {
  const game = after(gameOf([{ ...NINETY, handicap: 1 }, SIXTY, "Cy"]), decidePlayerChange, 3, {
    withdrawn: true,
  });
  expect(scoreboardOf(after(game, decideEnd)).winners).toEqual([1]);
});

test("one undo brings back those whom it withdrew, and not one who had left", () => {
  const game = after(GAME, decidePlayerChange, 3, { withdrawn: true });
  expect(decideEnd(game).value).toEqual({ type: "end", players: [2] });
  expect(scoreboardOf(after(after(game, decideEnd), decideUndo))).toEqual(scoreboardOf(game));
});

test("a game that is over cannot be ended", () =>
  expect(decideEnd(after(GAME, decideEnd))).toMatchObject({ ok: false, code: "game-over" }));

test("a scoreboard says whom the end withdrew, so an app knows who plays on", () => {
  const game = after(after(gameOf(["Ann", "Bob"]), decidePlayerChange, 1, { withdrawn: true }), decideEnd);
  expect(previewNext(scoreboardOf(game)).value.players).toMatchObject([{ name: "Bob" }]);
});
