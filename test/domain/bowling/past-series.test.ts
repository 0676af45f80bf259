// When a game bowled today may no longer join a series.

import { expect, test } from "vitest";
import { isPastSeries } from "../../../domain/bowling/past-series.ts";

const BOWLED = { players: [{}, { totalOnly: true }] };

test.each([
  ["a game that began six hours ago", false, {}, 360],
  ["a game that began longer ago", true, {}, 361],
  ["a game with a date alone", true, { playedOn: "2026-12-01" }, 10],
  ["a game with only totals", true, { players: [{ totalOnly: true }] }, 10],
  ["a league's match of last week", false, { league: {} }, 7 * 24 * 60],
])("after %s, the series is past: %s", (_, isPast, game, minutes) =>
  expect(isPastSeries({ ...BOWLED, ...game }, minutes * 60_000)).toBe(isPast),
);
