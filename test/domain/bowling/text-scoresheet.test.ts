// The plain-text scoresheet.

import { expect, test } from "vitest";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { textScoresheet } from "../../../domain/bowling/scoresheet.ts";
import { gameOf } from "../../harness/rulings.ts";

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
