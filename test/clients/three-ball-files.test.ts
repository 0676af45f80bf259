// Files of five-pin, candlepin and duckpin: totals from anywhere, and balls only from Pinfall's own CSV.

import { expect, test } from "vitest";
import { openGamesFile } from "../../clients/files/games/file.ts";
import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { csvScoresheet, textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { SCORINGS } from "../../domain/bowling/scoring.ts";
import { scoreOf } from "../../domain/bowling/total-only.ts";
import { gameOf } from "../harness/rulings.ts";

async function read(text, scoring) {
  const { games, report } = await openGamesFile(new TextEncoder().encode(text), { scoring });
  const all = [...games];
  const totals = all.flatMap((game) => game.players.map((player) => scoreOf(player, game.scoring)));
  return { games: all, totals, faults: report.faults.list(), warnings: report.warnings.list() };
}

const faultsIn = (text, scoring) =>
  read(text, scoring).then(
    ({ totals, faults }) => (totals.length > 0 ? [] : faults),
    (error) => [error.message],
  );

const FRAMES = Array.from({ length: 10 }, (_, index) => `Frame ${index + 1}`).join();
const PAPER = "X,9,/,7,X,8,9,X,7,X";

test.each([
  [
    "five-pin",
    "Date,Game 1,Game 2,Game 3,Series\n2026-09-08,310,355,402,1067\n2026-09-15,288,330,301,919",
    [310, 355, 402, 288, 330, 301],
  ],
  ["five-pin", "Name,Score\nJo,310\nAl,450", [310, 450]],
  ["five-pin", "Name,Score\nJo,150\nAl,160\nCy,310\nDi,222\nEd,201", [150, 160, 310, 222, 201]],
  ["five-pin", "Jo 310 288 305\nAl 198 320 251", [310, 288, 305, 198, 320, 251]],
  ["candlepin", "Jo 88 95 91\nAl 79 102 85", [88, 95, 91, 79, 102, 85]],
  [
    "candlepin",
    "Bowler,String 1,String 2,String 3,Total\nJo,88,95,101,284\nAl,79,102,85,266",
    [88, 95, 101, 79, 102, 85],
  ],
  [undefined, "Name,Score,Scoring\nJo,310,five-pin\nJo,98,candlepin\nJo,150,", [310, 98, 150]],
])("totals of %s are read from %j", async (scoring, text, totals) => {
  expect(await read(text, scoring)).toMatchObject({ totals, faults: [] });
});

test.each([
  ["five-pin", "X 10F/ H55 A-2 -F-- 13/ LF-- X R2 XFX11"],
  ["candlepin", "721 --10 F/ X 4F6 810 -/ X X X7/"],
  ["duckpin", "X 342 81"],
])("Pinfall's own CSV of %s comes back ball for ball, whatever game was chosen", async (scoring, notation) => {
  const game = gameOf(
    [
      { name: "Jo", notation },
      { name: "Al", total: 99 },
    ],
    [],
    { scoring },
  );
  const csv = csvScoresheet({ ...scoreboardOf(game), playedAt: "2026-12-01T19:00:00.000Z" });
  for (const chosen of [undefined, "five-pin", "candlepin"]) {
    const { games, faults, warnings } = await read(csv, chosen);
    expect([faults, warnings, games[0].scoring]).toEqual([[], [], scoring]);
    expect(games[0].players).toMatchObject([{ line: game.players[0].line }, { total: 99 }]);
  }
});

test("another sheet's candlepin marks are not read, and its totals are", async () => {
  const { games, totals, warnings } = await read(`Name,${FRAMES},Total\nJo,${PAPER},98`, "candlepin");
  expect([totals, games[0].players[0].line]).toEqual([[98], []]);
  expect(warnings).toEqual([expect.stringMatching(/only its total \(98\)/)]);
  for (const text of [
    `Name,${FRAMES}\nJo,${PAPER}`,
    "X X X X X X X X X XXX",
    `Name,Marks\nJo,${"721 ".repeat(10)}`,
  ])
    expect(await faultsIn(text, "candlepin")).toEqual([expect.stringMatching(/only from Pinfall's own CSV/)]);
});

test("marks that fit only a game with three balls are refused, and not taken for that game", async () => {
  const { players } = scoreboardOf(
    gameOf([{ name: "Jo", notation: "721 ".repeat(10) }], [], { scoring: "duckpin" }),
  );
  for (const text of [
    textScoresheet(players, SCORINGS.duckpin),
    "721 ".repeat(10),
    `Name,${FRAMES}\nJo${",721".repeat(10)}`,
  ])
    expect(await faultsIn(text)).not.toEqual([]);
});
