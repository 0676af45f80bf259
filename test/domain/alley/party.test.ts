// What a party has left of its sale, and when it will finish.

import { expect, test } from "vitest";
import { expectedFinish, expectedMinutes, holdsLane, minutesAfterAdding } from "../../../domain/alley/party.ts";

const at = (time) => `2026-03-06T${time}:00.000Z`;
const NOW = Date.parse(at("20:00"));
const FOUR = ["A", "B", "C", "D"];

test.each([
  [{}, false],
  [{ status: "playing", gamesLeft: 0, endsAt: at("19:00") }, true],
  [{ status: "finished" }, false],
  [{ status: "finished", gamesLeft: 1 }, true],
  [{ status: "finished", gamesLeft: 0 }, false],
  [{ status: "finished", endsAt: at("20:01") }, true],
  [{ status: "finished", endsAt: at("20:00") }, false],
])("at 20:00, whether %j holds its lane is %s", (lane, holds) => {
  expect(holdsLane(lane, NOW)).toBe(holds);
});

test.each([
  [{ players: 4, games: 2 }, 80],
  [{ players: 4, games: 2, lanes: 2 }, 40],
  [{ players: 1, games: 3, lanes: 2 }, 30],
])("%j takes %i minutes", (party, minutes) => {
  expect(expectedMinutes(party)).toBe(minutes);
});

test.each([
  ["has just begun two games", { startedAt: at("20:00"), framesLeft: 40, gamesLeft: 1 }, "21:20"],
  ["has no limit, and is half way", { startedAt: at("19:40"), framesLeft: 20 }, "20:20"],
  ["is slow", { startedAt: at("19:20"), framesLeft: 20 }, "20:30"],
  ["stopped for cake", { startedAt: at("16:00"), framesLeft: 20 }, "20:40"],
  ["has time left", { startedAt: at("19:40"), framesLeft: 20, endsAt: at("20:10") }, "20:10"],
  [
    "has more time than games",
    { startedAt: at("19:40"), framesLeft: 20, gamesLeft: 0, endsAt: at("22:00") },
    "20:20",
  ],
  ["is out of time", { startedAt: at("19:40"), framesLeft: 20, gamesLeft: 2, endsAt: at("19:59") }, "20:20"],
  ["has finished", { startedAt: at("19:00"), framesLeft: 0, gamesLeft: 0 }, "20:00"],
])("at 20:00, a party of four that %s, %j, finishes at %s", (_, party, time) => {
  expect(expectedFinish({ ...party, players: FOUR }, 1, NOW)).toBe(Date.parse(at(time)));
});

test.each([
  [at("20:30"), 120],
  [at("19:45"), 90],
  [undefined, 90],
])("at 20:00, half an hour more for a party from 19:00 until %s makes %i minutes", (endsAt, minutes) => {
  expect(minutesAfterAdding({ startedAt: at("19:00"), endsAt }, 30, NOW)).toBe(minutes);
});
