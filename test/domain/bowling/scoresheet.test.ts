// The scoresheet as CSV, as SVG and as plain text.

import { expect, test } from "vitest";
import { evolve } from "../../../domain/bowling/game.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { csvScoresheet, svgScoresheet, textScoresheet } from "../../../domain/bowling/scoresheet.ts";
import { nameInCell } from "../../../domain/csv.ts";
import { gameOf } from "../../harness/rulings.ts";

const PLAYERS = [
  { name: "Jennifer", notation: "X 9 X 72 S8/ F9 X 7/ 8- XXS8" },
  { name: 'The "Alley Cats"; <& friends>', notation: "81 ".repeat(10), handicap: 36, lineup: ["=A", "B"] },
  { name: "Omar", notation: "7" },
];
const withdrawal = { type: "player-changed", player: 3, changes: { withdrawn: true } };
const GAME = {
  playedAt: "2026-12-25T19:00:00.000Z",
  ...scoreboardOf(evolve(gameOf(PLAYERS, [], { scoring: "no-tap" }), withdrawal)),
};

test("the CSV has a column for each ball, and no cell that a spreadsheet would run", () => {
  const [header, ...rows] = csvScoresheet(GAME).split("\r\n");
  expect(header).toMatch(
    /^\ufeffPlayer number,Name,Frame 1 ball 1,.*,Frame 10 ball 3,Total,Handicap,Total with handicap,After frame 1,.*,Date,Scoring,Order,Lineup,Withdrawn$/,
  );
  const about = "2026-12-25T19:00:00.000Z,no-tap,rotation";
  expect(rows).toEqual([
    `1,Jennifer,X,,9,,X,,7,2,S8,/,F,9,X,,7,/,8,0,X,X,S8,178,,178,30,57,76,85,95,104,124,142,150,178,${about},,`,
    `2,"The ""Alley Cats""; <& friends>",${"8,1,".repeat(10)},90,36,126,9,18,27,36,45,54,63,72,81,90,${about},"'=A\nB",`,
    `3,Omar,7,${",".repeat(20)}7,,7,${",".repeat(10)}${about},,yes`,
    "",
  ]);
});

test.each([
  ["=1+1", "'=1+1"],
  ["+1", "'+1"],
  ["-x", "'-x"],
  ["@a", "'@a"],
  ["'=x", "''=x"],
  ["'Tis", "'Tis"],
  ["a=b", "a=b"],
])("the name %s is written as %s, and reads back", (name, cell) => {
  expect(csvScoresheet({ playedAt: "", ...scoreboardOf(gameOf([name])) })).toContain(`\r\n1,${cell},`);
  expect(nameInCell(cell)).toBe(name);
});

test("a formula that somebody else wrote keeps its first character", () => expect(nameInCell("=1")).toBe("=1"));

test("the SVG is the picture in the docs", async () => {
  await expect(svgScoresheet(GAME)).toMatchFileSnapshot("../../../docs/images/scoresheet.svg");
});

test("the text sheet widens for splits, and shows handicaps and withdrawals", () => {
  expect(
    textScoresheet(GAME.players)
      .split("\n")
      .map((line) => line.replace(/ +\|/, "|"))
      .slice(0, 7),
  ).toEqual([
    "Name| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10  |Total| Hdcp|Final",
    "Jennifer| X | X | X | 72|S8/| F9| X | 7/| 8-| XXS8|  178|     |  178",
    "| 30| 57| 76| 85| 95|104|124|142|150| 178 |     |     |     ",
    'The "Alley Cats"; <& friends>| 81| 81| 81| 81| 81| 81| 81| 81| 81| 81  |   90|   36|  126',
    "|  9| 18| 27| 36| 45| 54| 63| 72| 81|  90 |     |     |     ",
    "Omar| 7 |   |   |   |   |   |   |   |   |     |    7|     |    7",
    "(withdrawn)|   |   |   |   |   |   |   |   |   |     |     |     |     ",
  ]);
});

test("without handicaps the SVG has one total, and what XML cannot hold is replaced", () => {
  const svg = svgScoresheet({ playedAt: "", ...scoreboardOf(gameOf(["Jo\uffff"], [10, 1])) });
  expect([svg.match(/bold">12</g).length, svg.includes(">Jo\ufffd<")]).toEqual([1, true]);
});

const linesOf = (game) => textScoresheet(scoreboardOf(game).players).split("\n");

test("what cannot be known is blank, as is the total of a player who has not bowled", () => {
  expect(linesOf(gameOf(["Jennifer", "Austin", "Jo"], [0, 7, 10]))).toEqual([
    "Name     | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |Total",
    "Jennifer | -7|   |   |   |   |   |   |   |   |    |    7",
    "         |  7|   |   |   |   |   |   |   |   |    |     ",
    "Austin   | X |   |   |   |   |   |   |   |   |    |   10",
    "         |   |   |   |   |   |   |   |   |   |    |     ",
    "Jo       |   |   |   |   |   |   |   |   |   |    |     ",
    "         |   |   |   |   |   |   |   |   |   |    |     ",
    "",
    "X strike   / spare   - miss   F foul   S split",
    "",
  ]);
});

test("a perfect game fits the columns", () => {
  expect(linesOf(gameOf(["Jo"], Array(12).fill(10))).slice(0, 3)).toEqual([
    "Name | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |Total",
    "Jo   | X | X | X | X | X | X | X | X | X | XXX|  300",
    "     | 30| 60| 90|120|150|180|210|240|270| 300|     ",
  ]);
});

test.each([
  ["Zoë", 3],
  ["Zoe\u0308", 3],
  ["山田太郎", 8],
  ["김민준", 6],
  ["🎳 Al", 5],
  ["👨‍👩‍👧‍👦", 2],
  ["🇳🇴", 2],
])("%s takes %i columns beside the longest name", (name, columns) => {
  const lines = linesOf(gameOf([name, "n".repeat(40)]));
  expect(lines[1].split("|")[0]).toBe(name + " ".repeat(41 - columns));
  expect(lines[0].indexOf("|")).toBe(41);
});

test("a game with a date alone shows that day, and no time", () => {
  const game = { ...GAME, playedAt: "2026-12-01T12:00:00.000Z", playedOn: "2026-12-01" };
  expect(csvScoresheet(game)).toContain(",2026-12-01,no-tap,");
  expect(svgScoresheet(game)).toContain(">2026-12-01 · no-tap scoring<");
});
