// Ending a game withdraws everyone who has not finished, in one step.

import { expect, test } from "vitest";
import { decideUndo } from "../../../domain/bowling/correction.ts";
import { previewNext } from "../../../domain/bowling/preview.ts";
import { decideEnd, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { resultOf } from "../../../domain/bowling/statistics.ts";
import { after, gameOf, sheetOf } from "../../harness/rulings.ts";

const PERFECT = "X X X X X X X X X XXX";
const GAME = gameOf([{ name: "Ann", notation: PERFECT }, { name: "Bob", notation: "X 7" }, "Cy"]);

test("whoever finished wins and has a result, and the others keep their frames", () => {
  const game = after(GAME, decideEnd);
  const board = scoreboardOf(game);
  expect(board).toMatchObject({ status: "finished", winners: [1] });
  expect(board.players.map(({ withdrawn }) => withdrawn)).toEqual([undefined, true, true]);
  expect(sheetOf(game)).toEqual([PERFECT, "X 7", ""]);
  expect([1, 2].map((player) => resultOf(game, player)?.counted)).toEqual([true, undefined]);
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
