// Days and times of day in a time zone, on the days when the clocks change too.

import { expect, test } from "vitest";
import { addDays, calendarIn, daysBetween, isDay, mondayOf } from "../../domain/calendar.ts";

test.each([
  ["America/Chicago", "2026-12-25", "19:30", "2026-12-26T01:30Z"],
  ["Asia/Kathmandu", "2026-12-25", "00:00", "2026-12-24T18:15Z"],
  ["Pacific/Kiritimati", "2027-01-01", "00:00", "2026-12-31T10:00Z"],
  ["America/Chicago", "2026-11-01", "01:30", "2026-11-01T06:30Z"],
  ["Europe/Berlin", "2026-10-25", "02:30", "2026-10-25T00:30Z"],
])("in %s, %s at %s is first shown at %s", (zone, day, time, moment) => {
  const { momentOf, dayOf, timeOf } = calendarIn(zone);
  const at = Date.parse(moment);
  expect([momentOf(day, time), dayOf(at), timeOf(at)]).toEqual([at, day, time]);
});

test.each([
  ["America/Chicago", "2026-03-08", "02:30", "03:30"],
  ["America/Havana", "2026-03-08", "00:00", "01:00"],
])("in %s, the clocks skip %s at %s, which becomes %s", (zone, day, time, shown) => {
  const { momentOf, timeOf } = calendarIn(zone);
  expect(timeOf(momentOf(day, time))).toBe(shown);
});

test.each([
  ["America/Chicago", "2026-03-08", 23],
  ["America/Chicago", "2026-11-01", 25],
  ["America/Havana", "2026-11-01", 25],
  ["America/Santiago", "2026-04-04", 25],
  ["Australia/Lord_Howe", "2026-10-04", 23.5],
])("in %s, %s has %d hours", (zone, day, hours) => {
  const { momentOf } = calendarIn(zone);
  expect((momentOf(addDays(day, 1)) - momentOf(day)) / 3_600_000).toBe(hours);
});

test("days are counted across months and leap years", () => {
  expect(addDays("2028-03-01", -1)).toBe("2028-02-29");
  expect(daysBetween("2028-01-01", "2029-01-01")).toBe(366);
  expect(["2027-01-03", "2027-01-04"].map(mondayOf)).toEqual(["2026-12-28", "2027-01-04"]);
  expect(["2028-02-29", "2027-02-29", "2027-13-01", "2027-1-1"].filter(isDay)).toEqual(["2028-02-29"]);
});
