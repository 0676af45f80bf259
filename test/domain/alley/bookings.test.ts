// The rules of bookings and of the waiting list.

import { expect, test } from "vitest";
import {
  judgeLanes,
  judgeNotBookedNow,
  judgeNote,
  judgeRoomForBookings,
  judgeSpan,
  seatedOn,
} from "../../../domain/alley/bookings.ts";
import { decideWaiting, judgeArrival, stillWaiting } from "../../../domain/alley/waiting-list.ts";

const HOUR = 3_600_000;
const at = (hour) => Date.UTC(2027, 0, 8) + hour * HOUR;
const booking = (name, lanes, from, until) => ({
  id: name,
  version: 0,
  name,
  lanes,
  from: at(from),
  until: at(until),
});
const BOOKED = [booking("Maya", [3, 4], 19, 21)];
const ALLEY = { laneCount: 8, timeZone: "UTC" };

test.each([
  [[4], 18, 19, undefined],
  [[4], 21, 22, undefined],
  [[2, 5], 19, 21, undefined],
  [[4, 5], 18, 19.01, "lane-busy"],
  [[3], 20.99, 22, "lane-busy"],
  [[3], 19.5, 20, "lane-busy"],
  [[3], 18, 22, "lane-busy"],
  [[9], 1, 2, "not-found"],
  [[1, 1], 1, 2, "invalid-request"],
])("with lanes 3 and 4 booked from 19 to 21, lanes %j from %d to %d give %s", (lanes, from, until, code) => {
  expect(judgeLanes(booking("Bo", lanes, from, until), BOOKED, ALLEY).code).toBe(code);
});

test("a clash names the lane, the booking and its time at the alley", () => {
  expect(
    judgeLanes(booking("Bo", [4, 5], 20, 22), BOOKED, { ...ALLEY, timeZone: "America/Chicago" }).detail,
  ).toMatch(/^Lane 4 is booked for Maya \(Jan 8, 2027, 1:00 – 3:00 PM\)/);
});

test.each([
  [18.99, true],
  [19, false],
  [20, false],
  [21, true],
])("at %d, a party may have a lane that is booked from 19 to 21: %s", (hour, ok) => {
  expect(judgeNotBookedNow([4], BOOKED, { now: at(hour), timeZone: "UTC" }).ok).toBe(ok);
});

test.each([
  [5, 5, false],
  [5, 4, false],
  [-48, -47, true],
  [0, 7 * 24, true],
  [0, 7 * 24 + 1, false],
  [9 * 366 * 24, 9 * 366 * 24 + 1, true],
  [11 * 366 * 24, 11 * 366 * 24 + 1, false],
])("a booking from hour %d to hour %d is allowed: %s", (from, until, ok) => {
  expect(judgeSpan({ from: at(from), until: at(until) }, at(0)).ok).toBe(ok);
});

test.each([
  ["Cake\r\n\t555-0142", true],
  ["🎳".repeat(500), true],
  ["x".repeat(501), false],
  ["\u001b[2J", false],
  ["\ud800", false],
])("note %# is allowed: %s", (note, ok) => expect(judgeNote(note).ok).toBe(ok));

test("bookings are limited in number and in size", () => {
  const many = (count, note) => Array(count).fill({ ...BOOKED[0], note });
  expect(judgeRoomForBookings(many(1000, "x".repeat(150))).ok).toBe(true);
  expect(judgeRoomForBookings(many(1001)).detail).toMatch(/1,000 bookings/);
  expect(judgeRoomForBookings(many(500, "x".repeat(500))).detail).toMatch(/200 KB/);
});

test("seating a booking again on the same lanes changes nothing", () => {
  const seated = seatedOn(seatedOn(BOOKED[0], [4]), [3]);
  expect(seated).toMatchObject({ version: 2, seatedLanes: [3, 4] });
  expect(seatedOn(seated, [4])).toBe(seated);
});

const entry = (name, hour) => ({ id: name, name, players: 2, since: at(hour) });

test("a party that comes in the same millisecond as another waits behind it", () => {
  expect(judgeArrival([entry("A", 19)], at(19)).value).toBe(at(19) + 1);
});

test("an entry lapses after six hours", () => {
  expect(stillWaiting([entry("A", 17), entry("B", 17.01)], at(23))).toMatchObject([{ name: "B" }]);
});

test("the waiting list is limited in number and in size", () => {
  expect(decideWaiting(Array(99).fill(entry("A", 1)), entry("B", 2)).ok).toBe(true);
  expect(decideWaiting(Array(100).fill(entry("A", 1)), entry("B", 2)).code).toBe("too-many-changes");
  expect(decideWaiting(Array(6).fill(entry("A".repeat(1400), 1)), entry("B", 2)).detail).toMatch(/8 KB/);
});
