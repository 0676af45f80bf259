// The Lineage screen's ranges, and the bars into which it divides them.

import { expect, test } from "vitest";
import { barsOver, rangesUpTo } from "../../clients/web/desk/lineage-periods.ts";
import { judgeRange } from "../../domain/alley/lineage.ts";
import { addDays } from "../../domain/calendar.ts";

test("the ranges reach back across a new year", () =>
  expect(Object.values(rangesUpTo("2028-01-01")).map(({ from, to }) => `${from} ${to}`)).toEqual([
    "2028-01-01 2028-01-01",
    "2027-12-27 2028-01-01",
    "2028-01-01 2028-01-01",
    "2027-12-01 2027-12-31",
    "2027-02-01 2028-01-01",
  ]));

test("on every day around a leap day, 12 months are twelve, and the service accepts them", () => {
  for (let today = "2027-06-01"; today < "2029-06-01"; today = addDays(today, 1)) {
    const range = rangesUpTo(today)["12 months"];
    const months = (day) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));
    expect([months(today) - months(range.from), judgeRange(range, today).ok]).toEqual([11, true]);
  }
});

test("a long range has a bar for each week from Monday, even an idle one", () => {
  const days = ["2026-03-01", "2026-03-02", "2026-03-08", "2026-04-07"].map((date) => ({ date, frames: 1 }));
  const bars = barsOver({ from: "2026-03-01", to: "2026-04-07" }, days);
  expect(bars.map(({ games }) => games)).toEqual([0.1, 0.2, 0, 0, 0, 0, 0.1]);
});
