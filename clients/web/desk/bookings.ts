// The alley's bookings as the desk reads them: which night they belong to, and how each one stands.

import { overlaps, type Span } from "../../../domain/alley/bookings.ts";
import { holdsLane } from "../../../domain/alley/party.ts";
import { unseatedShares } from "../../../domain/alley/seating.ts";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import { addDays } from "../../../domain/calendar.ts";
import type { AlleyTicket, BoardLane, Booking } from "../../client/index.ts";
import { allItems } from "../../client/pages.ts";
import { type Query, type QueryResult, useQuery } from "../shared/cache.tsx";
import { pushedKey } from "../shared/desk-access.tsx";
import { listed } from "../shared/words.ts";
import { type AlleyTime, useAlleyTime, useNow } from "./alley-time.ts";
import { useDesk } from "./desk.ts";

export const HOUR_MS = 60 * MINUTE_MS;

/** Until this time of the morning, the desk still counts the night as the day before. */
const NIGHT_ENDS = "05:00";
/** As the night ends, "today" reaches this far into the next day, so that an early booking is not a surprise. */
const LEAST_AHEAD_MS = 6 * HOUR_MS;
const DUE_BEFORE_MS = 15 * MINUTE_MS;
const LATE_AFTER_MS = 10 * MINUTE_MS;

/** A booking that is only partly seated is still `due` or `late`. One that ended with nobody seated is `missed`. */
export type BookingState = "coming" | "due" | "late" | "seated" | "missed";

/** Returns the day whose night `moment` belongs to, which is the day before for the small hours. */
export function nightOf(time: AlleyTime, moment: number): string {
  const day = time.dayOf(moment);
  return time.clockOf(moment) < NIGHT_ENDS ? addDays(day, -1) : day;
}

/** Returns the span from a day's start to the end of its night, early on the next day. */
export function spanOfDay(time: AlleyTime, day: string): Span {
  return {
    from: Date.parse(time.momentAt(day)),
    until: Date.parse(time.momentAt(addDays(day, 1), NIGHT_ENDS)),
  };
}

/** The bookings of `days` days in the alley's time zone, starting with `day`, earliest first. */
export function bookingsQuery(ticket: AlleyTicket, day: string, days = 2): Query<Booking[]> {
  const period = { from: day, to: addDays(day, days - 1) };
  return {
    key: [...pushedKey(ticket.id), "bookings", period],
    read: ({ bookings }) => allItems((cursor) => bookings.list(ticket, { ...period, cursor })),
  };
}

/** The bookings of tonight's day and of the day after. */
export function useBookingsAhead(): QueryResult<Booking[]> {
  const tonight = nightOf(useAlleyTime(), useNow());
  return useQuery(bookingsQuery(useDesk().ticket, tonight), { keepPrevious: true });
}

/** Returns the bookings from this morning to the end of the night, earliest first, or none until they are read. */
export function useBookingsToday(): readonly Booking[] {
  return amongToday(useBookingsAhead().answer ?? [], useAlleyTime(), Date.now());
}

export function amongToday(bookings: readonly Booking[], time: AlleyTime, now: number): Booking[] {
  const today = spanOfToday(time, now);
  return bookings.filter((booking) => overlaps(spanOf(booking), today));
}

/** Returns the span from this morning to the end of the night. */
export function spanOfToday(time: AlleyTime, now: number): Span {
  const { from, until } = spanOfOpenDay(time, nightOf(time, now));
  return { from, until: Math.max(until, now + LEAST_AHEAD_MS) };
}

/** Like `spanOfDay`, without the small hours, which belong to the night before. */
export function spanOfOpenDay(time: AlleyTime, day: string): Span {
  return { ...spanOfDay(time, day), from: Date.parse(time.momentAt(day, NIGHT_ENDS)) };
}

export function spanOf({ from, until }: Booking): Span {
  return { from: Date.parse(from), until: Date.parse(until) };
}

export function stateOf(booking: Booking, now: number): BookingState {
  const { from, until } = spanOf(booking);
  if (until <= now) return booking.seated ? "seated" : "missed";
  if (unseatedShares(booking).length === 0) return "seated";
  if (now < from - DUE_BEFORE_MS) return "coming";
  return now < from + LATE_AFTER_MS || booking.seated ? "due" : "late";
}

export function isDue(booking: Booking, now: number): boolean {
  return ["due", "late"].includes(stateOf(booking, now));
}

/** Returns the lanes on which the booking was seated and which it still books. A freed lane may have another party now. */
export function lanesKept({ lanes, seatedLanes }: Booking): number[] {
  return seatedLanes.filter((lane) => lanes.includes(lane));
}

/** Returns the booking's kept lanes on which a party has more to bowl. That party is taken to be the booking's. */
export function lanesInUse(booking: Booking, lanes: readonly BoardLane[], now: number): number[] {
  return lanesKept(booking).filter((seated) =>
    lanes.some((lane) => lane.number === seated && holdsLane(lane, now)),
  );
}

/** Such as "7:00 PM to 9:00 PM". */
export function spanInWords({ timeInWords }: AlleyTime, { from, until }: Span): string {
  return `${timeInWords(from)} to ${timeInWords(until)}`;
}

/** Such as "lane 7", "lanes 7 and 8" or "lanes 1 to 12 and 15". Needs the numbers in order. */
export function laneRunsInWords(lanes: readonly number[]): string {
  const firsts = lanes.filter((lane) => !lanes.includes(lane - 1));
  const lasts = lanes.filter((lane) => !lanes.includes(lane + 1));
  const runs = firsts.flatMap((first, index) => {
    const last = lasts[index] ?? first;
    return last - first > 1 ? `${first} to ${last}` : [...new Set([first, last])].map(String);
  });
  return `${lanes.length === 1 ? "lane" : "lanes"} ${listed(runs)}`;
}
