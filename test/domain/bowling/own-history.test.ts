// What a game gives to the accounts in it, and how tags pass through a series.

import { expect, test } from "vitest";
import { accountOutcomesOf } from "../../../domain/bowling/account-result.ts";
import { readNotation } from "../../../domain/bowling/notation.ts";
import { TRADITIONAL } from "../../../domain/bowling/scoring.ts";
import { decideTags, tagsOfGame } from "../../../domain/bowling/tags.ts";
import { scoreOf } from "../../../domain/bowling/total-only.ts";
import { weekOf } from "../../../domain/calendar.ts";
import { given } from "../../harness/rulings.ts";

const ELEVEN = given(readNotation("X".repeat(11), TRADITIONAL));
const SETUP = {
  order: "free",
  players: [
    { name: "Ann", line: ELEVEN, account: "ann" },
    { name: "Bob", line: ELEVEN },
  ],
};
const last = (player, pins) => ({ type: "bowls", deliveries: [{ player, frame: 10, ball: { pins } }] });
const EVENTS = {
  ann: last(1, 10),
  "ann's 9": last(1, 9),
  bob: last(2, 10),
  "take back": { type: "take-back", player: 1, frame: 10 },
  undo: { type: "undo" },
  end: { type: "end", players: [1] },
  withdraw: { type: "player-changed", player: 1, changes: { withdrawn: true } },
  lineups: { type: "lineups", players: [{ name: "Sub", line: [] }] },
  "give up": { type: "account-changed", player: 1 },
  free: { type: "account-changed", player: 1, disputed: true },
};

test.each([
  [["ann"], undefined, 300],
  [["ann", "bob"], 300, 300],
  [["ann", "bob", "undo"], 300, 300],
  [["ann", "bob", "take back"], 300, 300],
  [["ann", "bob", "take back", "ann's 9"], 299, 299],
  [["ann", "take back", "bob", "end"], undefined, undefined],
  [["ann", "bob", "lineups"], 300, 300],
  [["ann", "bob", "withdraw"], 300, 300],
  [["ann", "bob", "give up"], undefined, undefined],
  [["ann", "free", "take back", "ann's 9", "bob"], 300, 300],
  [["free", "ann", "bob"], undefined, undefined],
])("after %j, Ann's account has %s, and %s if the game is then deleted", (names, ...totals) => {
  const log = { setup: SETUP, events: names.map((name) => EVENTS[name]) };
  const results = [false, true].map((isBeingDeleted) => accountOutcomesOf(log, isBeingDeleted)[0].result);
  expect(results.map((result) => result?.counted && scoreOf(result, "traditional"))).toEqual(totals);
});

test("a tag on an earlier game is refused if a later game would then have too many", () => {
  const twenty = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`key ${index}`, "value"]));
  expect(decideTags(given(decideTags({}, 3, twenty)), 1, { ball: "Zen" }).detail).toMatch(/20 keys/);
});

test("removing a tag that a game never had stores nothing, and does not block that tag later", () => {
  const idle = given(decideTags({}, 2, { ball: "" }));
  expect([idle, tagsOfGame(given(decideTags(idle, 1, { ball: "Zen" })), 2)]).toEqual([
    { 2: {} },
    { ball: "Zen" },
  ]);
});

test.each([
  ["2026-12-31", "2026-W53"],
  ["2027-01-03", "2026-W53"],
  ["2027-01-04", "2027-W01"],
  ["2024-12-30", "2025-W01"],
])("%s is in the week %s", (day, week) => expect(weekOf(day)).toBe(week));
