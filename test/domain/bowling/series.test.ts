// A series: who plays the next game, how many games there may be, and each person's totals.

import { expect, test } from "vitest";
import { decideUndo } from "../../../domain/bowling/correction.ts";
import { evolve, startGame } from "../../../domain/bowling/game.ts";
import { previewNext } from "../../../domain/bowling/preview.ts";
import {
  decideEnd,
  decideLatecomer,
  decidePlayerChange,
  decideRegular,
} from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { judgeNext, seriesOf, withGame } from "../../../domain/bowling/series.ts";
import { decideGameChanges, judgeSetup } from "../../../domain/bowling/setup.ts";
import { after, gameOf, given, sheetOf } from "../../harness/rulings.ts";

const NINETY = "81 ".repeat(10);
const change = (player, changes) => (game) => decidePlayerChange(game, player, changes);
const withdraw = (player) => change(player, { withdrawn: true });
const nextOf = (game, id = "id") => startGame(given(judgeNext(game, { id })));
const ended = (game) => after(game, decideEnd);

const decideMaxGames = (game, maxGames) => decideGameChanges(game, { maxGames });

test("the next game has the same people in the same format, and no balls", () => {
  const team = { name: "Cats", handicap: 20, lineup: ["Ann", "Bob"] };
  const format = { scoring: "no-tap", order: "free", maxGames: 3 };
  const game = after(gameOf([{ ...team, notation: NINETY }], [], format), decideRegular, 1, "bowler-a");
  expect(judgeNext(game, { id: "one" }).value).toEqual({
    ...format,
    players: [{ ...team, seat: 1, regular: "bowler-a", line: [] }],
    series: { number: 2, first: "one", previous: "one" },
  });
});

test.each([
  ["those who did not withdraw", NINETY, [withdraw(2), withdraw(3)], "Ann"],
  ["those whom the end cut off too", NINETY, [withdraw(2), decideEnd], "Ann Cy"],
  ["those alone, if nobody finished", "", [withdraw(2), decideEnd], "Ann Cy"],
  ["also if renamed since", "", [withdraw(2), decideEnd, change(1, { name: "Al" })], "Al Cy"],
  ["but not one withdrawn by hand since", "", [decideEnd, withdraw(1)], "Bob Cy"],
  ["else everybody", "", [withdraw(1), withdraw(2), withdraw(3)], "Ann Bob Cy"],
])("it is played by %s", (_, notation, requests, names) => {
  const game = requests.reduce(
    (now, decide) => after(now, decide),
    gameOf([{ name: "Ann", notation }, "Bob", "Cy"]),
  );
  const { players } = scoreboardOf(nextOf(game));
  expect(players.map(({ name }) => name).join(" ")).toBe(names);
  expect(players.filter(({ next }) => !next)).toEqual([]);
});

test("a seat follows its person when their number changes, and a latecomer's is nobody else's", () => {
  const second = nextOf(ended(after(gameOf(["Ann", "Bob"]), withdraw(1))), "one");
  const third = nextOf(ended(after(second, decideLatecomer, { name: "Cy" })), "two");
  expect(third.series).toEqual({ number: 3, first: "one", previous: "two" });
  expect(scoreboardOf(third).players).toMatchObject([
    { number: 1, name: "Bob", seat: 2 },
    { number: 2, name: "Cy", seat: 102 },
  ]);
});

test("a game that is being played has no next", () =>
  expect(judgeNext(gameOf(["Ann"], [10]), { id: "id" }).code).toBe("game-not-over"));

test.each([
  [1, 1],
  [3, 3],
  [undefined, 24],
])("with maxGames %s a series has %i games", (maxGames, games) => {
  let game = ended(gameOf(["Ann"], [], { maxGames }));
  for (let number = 1; number < games; number++) game = ended(nextOf(game));
  expect(judgeNext(game, { id: "id" }).code).toBe("series-over");
});

test("a limit can be raised, or lowered past the games already played", () => {
  const second = ended(nextOf(after(ended(gameOf(["Ann"], [], { maxGames: 1 })), decideMaxGames, 3)));
  expect(scoreboardOf(second).maxGames).toBe(3);
  expect(judgeNext(after(second, decideMaxGames, 1), { id: "id" }).code).toBe("series-over");
});

test.each([0, 25, 1.5, Number.NaN])("maxGames cannot be %d", (maxGames) => {
  const refusal = { ok: false, code: "invalid-request", detail: "maxGames is a whole number from 1 to 24." };
  expect(judgeSetup({ players: [{ name: "Ann" }], maxGames })).toEqual(refusal);
  expect(decideMaxGames(gameOf(["Ann"]), maxGames)).toEqual(refusal);
});

test("an undo passes over the next game and the limit, and keeps both", () => {
  const linked = evolve(after(gameOf(["Ann"], Array(12).fill(10)), decideMaxGames, 2), {
    type: "next",
    id: "two",
  });
  const game = after(after(linked, decideUndo), decideUndo);
  expect(sheetOf(game)).toEqual(["X X X X X X X X X X"]);
  expect(game).toMatchObject({ next: "two", maxGames: 2 });
});

test("a board alone previews the next game, and knows when there is none", () => {
  const second = nextOf(ended(gameOf(["Ann"], [], { maxGames: 3 })));
  const game = ended(after(second, decideLatecomer, { name: "Bob", notation: NINETY }));
  const board = { ...scoreboardOf(game), series: { number: 2 } };
  expect(previewNext(board).value).toEqual(scoreboardOf(nextOf(game)));
  expect(previewNext({ ...board, series: { number: 3 } }).code).toBe("series-over");
});

const NINE_A_FRAME = "9- ".repeat(10);

function boardOf(number, players) {
  const game = gameOf(players);
  const seated = game.players.map((player, index) => ({ ...player, seat: players[index].seat }));
  const series = number > 1 ? { number } : undefined;
  return { id: `game-${number}`, series, ...scoreboardOf({ ...game, players: seated }) };
}

const FIRST = boardOf(1, [
  { name: "Ann", notation: NINE_A_FRAME },
  { name: "Bob", notation: `${"81 ".repeat(9)}X81`, handicap: 10 },
]);
const SECOND = boardOf(2, [
  { name: "Robert", seat: 2, notation: "X 72", handicap: 15 },
  { name: "Ann", notation: "5" },
]);

test("somebody renamed is one player, and a latecomer with a known name is another", () =>
  expect(seriesOf([FIRST, SECOND])).toEqual({
    games: [
      { id: "game-1", number: 1, status: "finished" },
      { id: "game-2", number: 2, status: "playing" },
    ],
    players: [
      { name: "Ann", seat: 1, scores: [{ game: 1, total: 90 }], total: 90, totalWithHandicap: 90 },
      {
        name: "Robert",
        seat: 2,
        scores: [
          { game: 1, total: 100, handicap: 10 },
          { game: 2, total: 28, handicap: 15 },
        ],
        total: 128,
        totalWithHandicap: 153,
      },
      { name: "Ann", seat: 102, scores: [{ game: 2, total: 5 }], total: 5, totalWithHandicap: 5 },
    ],
  }));

test("the games may come in any order, and more than once", () =>
  expect(seriesOf([SECOND, FIRST, SECOND, FIRST])).toEqual(seriesOf([FIRST, SECOND])));

test("a game's newer board replaces its older, and a latecomer who was undone goes", () => {
  const newer = boardOf(2, [{ name: "Rob", seat: 2, notation: "X 72 X" }]);
  expect(withGame(seriesOf([FIRST, SECOND]), newer).players).toMatchObject([
    { name: "Ann", total: 90 },
    { name: "Rob", total: 138, totalWithHandicap: 148 },
  ]);
});
