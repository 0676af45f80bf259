// Averages, handicaps and statistics.

import { expect, test } from "vitest";
import { averageOf, handicapFor } from "../../../domain/bowling/average.ts";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { evolve } from "../../../domain/bowling/game.ts";
import { resultOf, statisticsOf } from "../../../domain/bowling/statistics.ts";
import { commonestLeaves, tallyLeaves } from "../../../domain/bowling/tally.ts";
import { gameOf, given, misses } from "../../harness/rulings.ts";

const result = (notation, player = {}, format = {}) =>
  resultOf(gameOf([{ name: "Jo", notation, ...player }], [], format), 1);
const statsOf = (...games) => statisticsOf(games.map((notation) => result(notation)));
const NINE = "-- ".repeat(9);

test("every figure of two games", () => {
  expect(statsOf("X X X 72 S8/ F9 X 7/ 9- XX8", "9/ X S7/ X X 8/ 9/ X 6/ 9/S7")).toEqual({
    ...{ games: 2, pinfall: 383, average: 191, highGame: 203, cleanGames: 1, longestStrikeRun: 3 },
    ...{ strikeChances: 23, strikes: 10, strikeRate: 0.4348, firstBallAverage: 8.4348 },
    ...{ spareChances: 11, spares: 8, spareRate: 0.7273, opens: 3, openRate: 0.1429 },
    ...{ singlePinChances: 4, singlePinSpares: 3, singlePinRate: 0.75 },
    ...{ splits: 3, splitChances: 2, splitsConverted: 2, splitRate: 1, leaves: [], missedLeaves: [] },
  });
});

test.each([
  [
    "X".repeat(12),
    { strikes: 12, strikeChances: 12, strikeRate: 1, longestStrikeRun: 12, spareRate: undefined, openRate: 0 },
  ],
  [`${NINE}9/9`, { spareChances: 10, spares: 1, singlePinChances: 1, singlePinRate: 1, splitRate: undefined }],
  [`${"X".repeat(10)}72`, { cleanGames: 1, opens: 1 }],
  [`${"X".repeat(9)}72`, { cleanGames: 0 }],
  [`${NINE}-/X`, { strikes: 1, spares: 1 }],
])("the tenth counts by rack in %s", (notation, figures) => expect(statsOf(notation)).toMatchObject(figures));

test("a run of strikes ends with its game", () => {
  expect(statsOf(`${NINE}XXX`, `X X ${"-- ".repeat(8)}`, `${NINE}XXX`).longestStrikeRun).toBe(3);
});

test("with no games there is no average and no rate", () => {
  expect(
    Object.keys(JSON.parse(JSON.stringify(statsOf()))).filter((name) => /rate|average|high/i.test(name)),
  ).toEqual([]);
});

test("leaves are ranked by how often they were faced, and by how often missed", () => {
  const [tenPin, split, fourPin] = [[10], [7, 10], [4]];
  const racks = [
    [tenPin, 1],
    [tenPin, 1],
    [tenPin, 0],
    [split, 1],
    [split, 0],
    [fourPin, 1],
  ];
  const bowls = [
    ...racks.flatMap(([standing, pins]) => [{ standing }, pins]),
    ...misses(3),
    10,
    10,
    { standing: split },
  ];
  const { leaves, missedLeaves } = statisticsOf([resultOf(gameOf(["Jo"], bowls), 1)]);
  expect(leaves).toEqual([
    { standing: tenPin, times: 3, converted: 2 },
    { standing: split, times: 2, converted: 0 },
    { standing: fourPin, times: 1, converted: 1 },
  ]);
  expect(missedLeaves.map(({ standing }) => standing)).toEqual([split, tenPin]);
});

test("no-tap, World Bowling, Baker, withdrawn and simulated games stay out", () => {
  const last = gameOf([{ name: "Jo", notation: "X".repeat(11) }]);
  const simulated = evolve(last, given(decideBowls(last, [{ simulate: true }], () => 10)));
  const withdrawn = evolve(gameOf(["Jo"], misses(10)), {
    type: "player-changed",
    player: 1,
    changes: { withdrawn: true },
  });
  const others = [
    result("X".repeat(12), {}, { scoring: "no-tap" }),
    result("X".repeat(10), {}, { scoring: "world" }),
    result("X".repeat(12), { lineup: ["A"] }),
  ];
  const results = [
    ...others,
    resultOf(simulated, 1),
    resultOf(withdrawn, 1),
    result("9-".repeat(10), { handicap: 50 }),
  ];
  expect(results.map(({ counted }) => counted)).toEqual([false, false, false, false, false, true]);
  expect(statisticsOf(results)).toMatchObject({ games: 1, average: 90 });
});

test("there is no result until the game is over, nor for a line that was left unfinished", () => {
  const game = gameOf([{ name: "A", notation: "X".repeat(12) }, "B"]);
  const over = evolve(game, { type: "player-changed", player: 2, changes: { withdrawn: true } });
  expect([resultOf(game, 1), resultOf(over, 1)?.counted, resultOf(over, 2), resultOf(over, 3)]).toEqual([
    undefined,
    true,
    undefined,
    undefined,
  ]);
});

test("an average drops its fraction", () =>
  expect([averageOf([150, 171]), averageOf([])]).toEqual([160, undefined]));

test.each([
  [180, 220, 90, 36],
  [110, 200, 70, 63],
  [161, 220, 90, 53],
  [230, 220, 90, 0],
])("an average of %i, on %i at %i percent, gets %i", (average, basis, percent, handicap) => {
  expect(handicapFor(average, { basis, percent })).toBe(handicap);
});

test("the ten commonest leaves come in one order, whatever order they were bowled in", () => {
  const tries = [[9], [8], [7], [6], [5], [4], [3], [2], [1], [2, 8], [3, 9], [8], [8], [3, 9]].map(
    (standing) => ({ standing, times: 1, converted: 0 }),
  );
  for (const order of [tries, tries.toReversed()]) {
    expect(
      commonestLeaves(tallyLeaves(order))
        .map(({ standing }) => standing.join("-"))
        .join(" "),
    ).toBe("8 3-9 1 2 2-8 3 4 5 6 7");
  }
});
