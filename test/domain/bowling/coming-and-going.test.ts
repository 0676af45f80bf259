// People who sit out a game of a series, and come back to a later one.

import { expect, test } from "vitest";
import { whoIsAway } from "../../../domain/bowling/coming-back.ts";
import { startGame } from "../../../domain/bowling/game.ts";
import { previewNext } from "../../../domain/bowling/preview.ts";
import {
  decideEnd,
  decideLatecomer,
  decidePlayerChange,
  decideRegular,
} from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { judgeNext, seriesOf } from "../../../domain/bowling/series.ts";
import { resultOf } from "../../../domain/bowling/statistics.ts";
import { after, gameOf, given } from "../../harness/rulings.ts";

const ANN = { name: "Ann", handicap: 30, bumpers: true };
const FIRST = after(
  gameOf([
    { ...ANN, total: 150 },
    { name: "Bob", handicap: 10, total: 120 },
  ]),
  decideRegular,
  1,
  "regular-a",
);
const nextOf = (game, turnover) => startGame(given(judgeNext(game, { id: "id" }, [], turnover)));
const SECOND = nextOf(FIRST, { sitOut: [1] });
const boardOf = (game) => ({ ...scoreboardOf(game), id: "id", series: game.series });

test("whoever sits out is left out, and the others keep their seats", () =>
  expect(SECOND.players).toMatchObject([{ name: "Bob", seat: 2 }]));

test.each([
  ["a player who is not there", [], { sitOut: [3] }, /no player 3/],
  ["everybody", [], { sitOut: [1, 2] }, /Everybody is sitting out/],
  ["a player who is given a score", [{ player: 1, total: 99 }], { sitOut: [1] }, /sits out/],
])("%s cannot sit out", (_, scores, turnover, detail) =>
  expect(previewNext(boardOf(FIRST), scores, turnover)).toMatchObject({
    code: "invalid-request",
    detail: expect.stringMatching(detail),
  }),
);

test("everybody may sit out if somebody else comes", () => {
  const { players } = given(previewNext(boardOf(FIRST), [], { sitOut: [1, 2], latecomers: [{ name: "Cy" }] }));
  expect(players.map(({ name }) => name)).toEqual(["Cy"]);
});

test("somebody comes back as they were, and a newcomer after them gets a seat of their own", () => {
  const game = after(after(SECOND, decideLatecomer, { seat: 1 }, [FIRST]), decideLatecomer, { name: "Cy" });
  expect(game.players[1]).toMatchObject({ ...ANN, seat: 1, regular: "regular-a", line: [] });
  expect(game.players[1].total).toBeUndefined();
  expect(seriesOf([FIRST, game].map(boardOf)).players.map(({ name }) => name)).toEqual(["Ann", "Bob", "Cy"]);
});

test("those who are away are as in their latest game, in whatever order the games are given", () => {
  const second = after(after(SECOND, decidePlayerChange, 1, { name: "Rob" }), decideEnd);
  const third = { series: { number: 3 }, players: [{ name: "Cy" }] };
  expect(whoIsAway(third, [second, third, FIRST])).toMatchObject([
    { ...ANN, seat: 1 },
    { name: "Rob", seat: 2 },
  ]);
  const preview = previewNext(boardOf(second), [], { latecomers: [{ seat: 1, handicap: 5 }] }, [
    boardOf(FIRST),
  ]);
  expect(preview.value.players).toMatchObject([{ name: "Rob" }, { ...ANN, handicap: 5, seat: 1 }]);
});

test.each([
  [2, /Bob is in this game already/],
  [3, /Nobody had seat 3/],
])("seat %i cannot come back", (seat, detail) =>
  expect(decideLatecomer(SECOND, { seat }, [FIRST]).detail).toMatch(detail),
);

test("a regular who has become another player meanwhile stays that player", () => {
  const game = after(after(SECOND, decideRegular, 1, "regular-a"), decideLatecomer, { seat: 1 }, [FIRST]);
  expect(game.players.map(({ regular }) => regular)).toEqual(["regular-a", undefined]);
});

test.each([
  [{}, 180],
  [{ notation: "-" }, 210],
  [{ total: 0 }, 210],
])("a handicap counts in the series only once they have bowled: %j", (score, total) => {
  const game = after(SECOND, decideLatecomer, { seat: 1, ...score }, [FIRST]);
  expect(seriesOf([FIRST, game].map(boardOf)).players[0].totalWithHandicap).toBe(total);
});

test("a result with bumpers is not counted, and they stay up for the next game until they are taken down", () => {
  const without = after(FIRST, decidePlayerChange, 1, { bumpers: false });
  expect([FIRST, without].map((game) => resultOf(game, 1).counted)).toEqual([false, true]);
  expect([FIRST, without].map((game) => nextOf(game).players[0].bumpers)).toEqual([true, undefined]);
});
