// Days, and the step from one league night to the next.

import { expect, test } from "vitest";
import { isDay, weekAfter } from "../../../domain/league/schedule.ts";

const DAY_MS = 86_400_000;
const written = (time) => new Date(time).toISOString().slice(0, 10);

test.each([1900, 2000, 2026, 2028, 2100, 9997])(
  "each day of %i is followed by the one that Date gives",
  (year) => {
    const days = Array.from({ length: 365 }, (_, day) => Date.UTC(year, 0, day + 1));
    expect(days.map(written).filter((day) => !isDay(day))).toEqual([]);
    expect(days.map((day) => weekAfter(written(day)))).toEqual(days.map((day) => written(day + 7 * DAY_MS)));
  },
);

test.each([
  ...["2026-02-29", "2100-02-29", "2026-04-31", "2026-01-32", "2026-01-00", "2026-00-10", "2026-13-01"],
  ...["1899-12-31", "9998-01-01", "2026-9-8", "12026-09-08", "2026-09-08T19:00", "09/08/2026", ""],
])("%j is not a day", (text) => expect(isDay(text)).toBe(false));
