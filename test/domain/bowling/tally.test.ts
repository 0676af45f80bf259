// A tally that grows one game at a time, in any order, has the figures of all its games.

import fc from "fast-check";
import { expect, test } from "vitest";
import { readBowls } from "../../../domain/bowling/line.ts";
import { TRADITIONAL } from "../../../domain/bowling/scoring.ts";
import { statisticsFrom, statisticsOf } from "../../../domain/bowling/statistics.ts";
import { addTallies, tallyOf } from "../../../domain/bowling/tally.ts";

const leave = fc.subarray([2, 4, 6, 7, 10], { minLength: 1 });
const openOrSpare = fc.tuple(leave, fc.boolean()).map(([standing, made]) => [standing, made ? [] : standing]);
const line = fc
  .array(fc.oneof(openOrSpare, fc.constant([[]])), { minLength: 9, maxLength: 9 })
  .map((frames) => [...frames.flat(), [7], [7]].map((standing) => ({ standing })))
  .map((bowls) => readBowls(bowls, TRADITIONAL).value);
const game = fc.record({ line, counted: fc.nat(5).map(Boolean) });

function resultsOf(series) {
  return series.flatMap((games, key) =>
    games.map((played, index) => ({
      ...played,
      scoring: "traditional",
      series: { key: String(key), number: index + 1 },
    })),
  );
}

const shuffledResults = fc
  .array(fc.array(game, { maxLength: 7 }), { maxLength: 4 })
  .map(resultsOf)
  .chain((results) => fc.shuffledSubarray(results, { minLength: results.length }));

test("a game is added with no more of the history than the two games on each side of it in its series", () => {
  fc.assert(
    fc.property(shuffledResults, (results) => {
      const grown = results.reduce((tally, result, index) => {
        const near = results
          .slice(0, index + 1)
          .filter(
            ({ series }) =>
              series.key === result.series.key && Math.abs(series.number - result.series.number) <= 2,
          );
        return addTallies([tally, { ...tallyOf([result]), series: tallyOf(near).series }]);
      }, tallyOf([]));
      expect(statisticsFrom({ traditional: grown })).toEqual(statisticsOf(results));
    }),
  );
});

test("a high series is three games in a row, and never spans a gap", () => {
  const totals = [0, 0, 0, 300, 200, 200, 100];
  const results = resultsOf([totals.map((total) => ({ line: [], total, counted: true }))]);
  const highWithout = (...numbers) =>
    tallyOf(results.filter(({ series }) => !numbers.includes(series.number))).series.high;
  expect([highWithout(), highWithout(4), highWithout(4, 6), highWithout(2, 5)]).toEqual([
    700,
    500,
    0,
    undefined,
  ]);
});
