// Tallies add up to the figures of all their games, however those were grouped.

import fc from "fast-check";
import { expect, test } from "vitest";
import { readBowls } from "../../../domain/bowling/line.ts";
import { TRADITIONAL } from "../../../domain/bowling/scoring.ts";
import { statisticsFrom, statisticsOf } from "../../../domain/bowling/statistics.ts";
import { addTallies, closeTally, tallyOf } from "../../../domain/bowling/tally.ts";

const leave = fc.subarray([2, 4, 6, 7, 10], { minLength: 1 });
const openOrSpare = fc.tuple(leave, fc.boolean()).map(([standing, made]) => [standing, made ? [] : standing]);
const line = fc
  .array(fc.oneof(openOrSpare, fc.constant([[]])), { minLength: 9, maxLength: 9 })
  .map((frames) => [...frames.flat(), [7], [7]].map((standing) => ({ standing })))
  .map((bowls) => readBowls(bowls, TRADITIONAL).value);
const game = fc.record({ line, counted: fc.nat(5).map(Boolean), year: fc.nat(1), month: fc.nat(2) });

function resultsOf(series) {
  return series.flatMap((games, key) =>
    games.map((played, index) => ({
      ...played,
      scoring: "traditional",
      series: { key: String(key), number: index + 1 },
      followed: index < games.length - 1,
    })),
  );
}

test("months add up to years, and years to all of time", () => {
  fc.assert(
    fc.property(fc.array(fc.array(game, { maxLength: 7 }), { maxLength: 4 }).map(resultsOf), (results) => {
      const monthOf = (year, month) => tallyOf(results.filter((at) => at.year === year && at.month === month));
      const years = [0, 1].map((year) => addTallies([0, 1, 2].map((month) => monthOf(year, month))));
      expect(statisticsFrom(closeTally(addTallies(years)))).toEqual(statisticsOf(results));
    }),
  );
});

test("a whole series leaves no loose ends, and a broken one only the two games on each side of its gap", () => {
  const results = resultsOf([Array(7).fill({ line: [], total: 100, counted: true })]);
  const looseIn = (some) => tallyOf(some).series.looseEnds.map(({ number }) => number);
  expect([looseIn(results), looseIn(results.toSpliced(3, 1))]).toEqual([[], [2, 3, 5, 6]]);
});
