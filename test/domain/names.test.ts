// The limits on players' names and on the number of players.

import { expect, test } from "vitest";
import { judgeSetup } from "../../domain/bowling/setup.ts";
import { judgeCslamSetup } from "../../domain/cslam/game.ts";
import { judgeName } from "../../domain/names.ts";

const judgeRoster = (names, judge = judgeSetup) => judge({ players: names.map((name) => ({ name })) });
const FAMILY = "👨‍👩‍👧‍👦";

test.each([
  "A",
  "n".repeat(40),
  "山".repeat(40),
  "e\u0301".repeat(40),
  FAMILY.repeat(40),
  `é${"\u0301".repeat(749)}`,
  "نور",
  "<b>",
  "=1+1",
])("%s is a name", (name) => expect(judgeName(` ${name}\n`)).toEqual({ ok: true, value: name }));

test.each([
  ["", /at least one/],
  [" \u200b ", /at least one/],
  ["n".repeat(41), /at most 40/],
  ["🎳".repeat(41), /at most 40/],
  [`é${"\u0301".repeat(749)}a`, /1,500 bytes, and this one takes 1501/],
  ["A\nB", /control/],
  ["\u001b[31mA", /control/],
  ["A\u009bB", /control/],
  ["A\u202eB", /control/],
  ["A\ud800", /control/],
])("%j is not", (name, detail) => expect(judgeName(name).detail).toMatch(detail));

test.each([
  [[], /1 to 100 players/],
  [Array(101).fill("A"), /1 to 100 players/],
  [["A", ""], /at least one/],
  [[`a${"\u0301".repeat(750)}`], /1,500 bytes/],
  [Array(17).fill(FAMILY.repeat(40)), /16 KB/],
])("roster %# is refused", (names, detail) => {
  for (const judge of [judgeSetup, judgeCslamSetup]) expect(judgeRoster(names, judge).detail).toMatch(detail);
});

test("a hundred of the longest plain names fit", () => {
  expect(judgeRoster(Array(100).fill("🎳".repeat(40))).ok).toBe(true);
});
