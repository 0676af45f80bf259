// The desk's days and times, which are the alley's whatever the device's time zone is.

import { expect, test } from "vitest";
import { minutesInWords, timeIn } from "../../clients/web/desk/alley-time.ts";

test.each([
  ["America/Chicago", "2026-12-25", "19:30", "2026-12-26T01:30:00.000Z"],
  ["Asia/Kathmandu", "2026-12-25", "00:00", "2026-12-24T18:15:00.000Z"],
  ["America/Chicago", "2026-03-08", "19:00", "2026-03-09T00:00:00.000Z"],
  ["America/Chicago", "2026-11-01", "01:30", "2026-11-01T06:30:00.000Z"],
  ["America/Chicago", "2026-11-01", "02:30", "2026-11-01T08:30:00.000Z"],
])("in %s, %s at %s is %s", (zone, day, clock, moment) => {
  const { momentAt, dayOf, clockOf } = timeIn(zone);
  expect([momentAt(day, clock), dayOf(moment), clockOf(moment)]).toEqual([moment, day, clock]);
});

test("a day whose midnight the clocks skip starts at one o'clock", () => {
  const { momentAt, dayOf, clockOf } = timeIn("America/Santiago");
  const start = momentAt("2026-09-06");
  expect([dayOf(start), clockOf(start)]).toEqual(["2026-09-06", "01:00"]);
});

test("minutes are said in hours and minutes", () =>
  expect([0, 45, 60, 90].map(minutesInWords)).toEqual(["0 min", "45 min", "1 h", "1 h 30 min"]));
