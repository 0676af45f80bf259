// What each person has scored over a series.

import { expect, test } from "vitest";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { seriesOf, withGame } from "../../../domain/bowling/series.ts";
import { gameOf } from "../../harness/rulings.ts";

const NINETY = "9- ".repeat(10);

function boardOf(number, players) {
  const game = gameOf(players);
  const seated = game.players.map((player, index) => ({ ...player, seat: players[index].seat }));
  const series = number > 1 ? { number } : undefined;
  return { id: `game-${number}`, series, ...scoreboardOf({ ...game, players: seated }) };
}

const FIRST = boardOf(1, [
  { name: "Ann", notation: NINETY },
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
