// What is said of a finished game: its strikes and spares, its honours, a personal best and the series' leader.

import { expect, test } from "vitest";
import { startGame } from "../../../domain/bowling/game.ts";
import { bestBeatenBy, countedScoreOf, highlightsOf, leadOf } from "../../../domain/bowling/highlights.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { seriesOf } from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";

const PERFECT = "X X X X X X X X X XXX";
const SIMULATED = [{ pins: 10, simulated: true }, ...Array(11).fill({ pins: 10 })];

function boardOf(players, scoring = "traditional") {
  const named = players.map((player, at) => ({ name: ["Ann", "Bob", "Cy"][at], ...player }));
  return scoreboardOf(startGame(judgeSetup({ players: named, scoring }).value));
}

test.each([
  [{ notation: PERFECT }, 12, 0, "perfect", 300],
  [{ notation: "X X X X X X X X X X81" }, 10, 0, "clean", 287],
  [{ notation: "5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ -/ F/5" }, 0, 10, "clean", 140],
  [{ notation: "X X X X X X X X X 9-", handicap: 33 }, 9, 0, undefined, 267],
  [{ total: 300 }, 0, 0, "perfect", 300],
  [{ total: 280 }, 0, 0, undefined, 280],
  [{ notation: PERFECT, bumpers: true }, 12, 0, undefined, undefined],
  [{ bowls: SIMULATED }, 12, 0, undefined, undefined],
  [{ notation: "X X 7/" }, 2, 1, undefined, undefined],
])("%j has %i strikes, %i spares and the honour %s", (player, strikes, spares, honour, counted) => {
  const board = boardOf([player]);
  expect(highlightsOf(board, board.players[0])).toEqual({ strikes, spares, honour });
  expect(countedScoreOf(board, board.players[0])).toBe(counted);
});

test("twelve nines in no-tap are twelve strikes, and no perfect game", () => {
  const board = boardOf([{ bowls: Array(12).fill({ pins: 9 }) }], "no-tap");
  expect(highlightsOf(board, board.players[0])).toEqual({ strikes: 12, spares: 0 });
});

test.each([
  [201, [150, 200], 200],
  [200, [150, 200], undefined],
  [1, [0], 0],
  [300, [], undefined],
])("%i after %j beats a best of %s", (score, earlier, beaten) => {
  expect(bestBeatenBy(score, earlier)).toBe(beaten);
});

test.each([
  [[[100, 90]], undefined],
  [
    [
      [100, 90],
      [100, 100],
    ],
    { names: ["Ann"], total: 200, margin: 10 },
  ],
  [
    [
      [100, 90, 50],
      [90, 100, 50],
    ],
    { names: ["Ann", "Bob"], total: 190, margin: 90 },
  ],
  [[[100], [120]], { names: ["Ann"], total: 220 }],
])("the lead after %j is %j", (games, expected) => {
  const boards = games.map((totals, at) => ({
    ...boardOf(totals.map((total) => ({ total }))),
    id: String(at),
    series: { number: at + 1 },
  }));
  const seated = boards.map((board) => ({
    ...board,
    players: board.players.map((card) => ({ ...card, seat: card.number })),
  }));
  const lead = leadOf(seriesOf(seated));
  expect(
    lead && { names: lead.leaders.map(({ name }) => name), total: lead.total, margin: lead.margin },
  ).toEqual(expected);
});
