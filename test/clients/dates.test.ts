// Reading the dates in a file.

import { expect, test } from "vitest";
import { orderShownBy, readDate } from "../../clients/files/dates.ts";
import { readGamesFile } from "../../clients/files/games/import.ts";

test.each([
  ["2024-02-06", undefined],
  ["20240206", undefined],
  ["2024/2/6 19:30", undefined],
  ["2024年2月6日", undefined],
  ["2-6-2024", "mdy"],
  ["2/6/24 7:30 PM", "mdy"],
  ["06.02.24", "dmy"],
  ["6 Feb 2024", undefined],
  ["6-Feb-24", undefined],
  ["6. Februar 2024", undefined],
  ["Tuesday, February 6th, 2024", undefined],
  ["45328", undefined],
  ["45328.8125", undefined],
])("%s is the day 6 February 2024", (text, order) => expect(readDate(text, order).value).toBe("2024-02-06"));

test.each(["1707220800000", "1707220800", "2024-02-06T13:00:00+01:00"])("%s is a moment", (text) =>
  expect(readDate(text).value).toBe("2024-02-06T12:00:00.000Z"),
);

test.each([
  "2024-02-30",
  "2026-02-30T10:00:00Z",
  "2024-12",
  "202412",
  "0001-02-03 10:00Z",
  "Feb 2024",
  "Tuesday",
])("%s is not a date", (text) => expect(readDate(text).detail).toMatch(/not a date/));

test("day and month are never guessed", async () => {
  expect([["2-6-2024", "1-24-2024"], ["24/1/2024"], ["2-6-2024"]].map(orderShownBy)).toEqual([
    "mdy",
    "dmy",
    undefined,
  ]);
  await expect(readGamesFile(Buffer.from("Date,Score\n2-6-2024,150\n"))).rejects.toMatchObject({
    message: expect.stringMatching(/2-6-2024.*--dates/),
    choice: "dates",
  });
});

const fileOf = (rows) => Buffer.from(`Name,Date,Score\n${rows.replaceAll(" ; ", ",150\n")},150\n`);

test.each([
  ["Jo,14-Sep ; Jo,21-Dec ; Jo,18-Jan ; Jo,Sep 6", "2023-09-14 2023-12-21 2024-01-18 2024-09-06"],
  ["Jo,12/21 ; Jo,2/29", "2023-12-21 2024-02-29"],
  ["Jo,1-Feb ; Jo,18-Jan ; Jo,21-Dec", "2023-02-01 2023-01-18 2022-12-21"],
  ["Jo,14-Sep ; Jo,4-Apr ; Al,7-Sep ; Al,4-Apr", "2023-09-14 2024-04-04 2023-09-07 2024-04-04"],
])("from 2023, the years of %s follow the rows", async (rows, days) => {
  const { games } = await readGamesFile(fileOf(rows), { year: "2023" });
  expect(games.map(({ playedOn }) => playedOn).join(" ")).toBe(days);
});

test.each([
  [undefined, "year", /no year.*15-Sep.*--year/],
  ["26", "year", /26 is not a year/],
  ["2026", "dates", /day first or month first/],
])("with the year %s, dates that have none get a question", (year, choice, message) =>
  expect(readGamesFile(fileOf("Jo,15-Sep ; Jo,10/6"), { year })).rejects.toMatchObject({
    choice,
    message: expect.stringMatching(message),
  }),
);
