// Reading games from a workbook.

import { randomBytes } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readGamesFile } from "../../clients/files/games/import.ts";
import { openLeagueFile } from "../../clients/files/league-rows.ts";
import { workbookOf } from "../harness/workbook.ts";

const NOTES = [["Ask the desk about lane 7"], ["Dues", "paid"]];
const sheetOf = (name) => [["Winter league"], ["Date", "Name", "Score"], [[45328.8], name, 173]];

test("the one sheet with games is read, with its dates as days", async () => {
  expect(await readGamesFile(workbookOf({ Notes: NOTES, Games: sheetOf("Zoë") }))).toMatchObject({
    layout: expect.stringMatching(/^Sheet Games. Each row is one game/),
    games: [{ line: 3, playedAt: "2024-02-06T12:00:00.000Z", players: [{ name: "Zoë", total: 173 }] }],
  });
});

test("between two sheets of games, the user chooses", async () => {
  const workbook = workbookOf({ Notes: NOTES, Spring: sheetOf("Jo"), Fall: sheetOf("Al") });
  await expect(readGamesFile(workbook)).rejects.toMatchObject({ choice: "sheet", options: ["Spring", "Fall"] });
  expect((await readGamesFile(workbook, { sheet: "fall" })).names).toEqual(["Al"]);
  expect((await readGamesFile(workbook, { sheet: "2" })).names).toEqual(["Jo"]);
  await expect(readGamesFile(workbook, { sheet: "Summer" })).rejects.toThrow(
    /no sheet Summer.*Notes, Spring, Fall/,
  );
});

test.each([
  ["unpacks to too much", () => workbookOf({ Games: " ".repeat(31 * 1024 * 1024) }), /30 MB/],
  [
    "has a cell far away",
    () => workbookOf({ Games: '<row r="60000"><c r="CV60000"><v>1</v></c></row>' }),
    /5 million/,
  ],
  ["has a huge cell", () => workbookOf({ Games: [["n".repeat(50_001)]] }), /Line 1 is over/],
  ["is cut short", () => workbookOf({ Games: sheetOf("Jo") }).slice(0, -30), /damaged workbook/],
])("a workbook that %s is refused", (_, make, message) =>
  expect(readGamesFile(make())).rejects.toThrow(message),
);

test("a workbook whose zip understates a sheet's size is refused, not read in part", async () => {
  const zip = Buffer.from(workbookOf({ Games: [["Score"], ...Array(100).fill([150])] }));
  // The sheet is the last entry in the zip's directory, and its unzipped size is 24 bytes into that entry.
  const offset = zip.lastIndexOf("PK\u0001\u0002") + 24;
  zip.writeUInt32LE(zip.readUInt32LE(offset) >> 1, offset);
  await expect(readGamesFile(zip)).rejects.toThrow(/damaged workbook/);
});

test("a league's text file may take 1 MB, and its workbook more if that is a logo", async () => {
  const logo = randomBytes(1_100_000);
  const workbook = zipSync({ ...unzipSync(workbookOf({ Roster: [["Ann"]] })), "xl/media/logo.png": logo });
  expect(await (await openLeagueFile(new Blob([workbook]))).readSheets()).toMatchObject([{ name: "Roster" }]);
  await expect(openLeagueFile(new Blob(["Ann\n".repeat(300_000)]))).rejects.toThrow(/larger than 1 MB/);
});
