// Bookings: lanes that are reserved for a party for a stretch of time. No two bookings have one lane at once.

import { DAY_MS } from "../calendar.ts";
import { utf8Length } from "../names.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";

export const MAX_BOOKING_DAYS = 7;
export const MAX_YEARS_AHEAD = 10;
export const MAX_BOOKINGS = 1000;
export const MAX_BOOKED_PLAYERS = 1000;
export const MAX_NOTE_LENGTH = 500;
/** An empty lane is shown as booked from this long before its booking, as it is then too late to sell it. */
export const BOOKING_NOTICE_MS = 60 * 60_000;
const MAX_BOOKINGS_BYTES = 200 * 1024;

// Control characters other than tabs and line breaks, lone surrogates, and overrides of the writing direction.
const NOT_IN_A_NOTE = /[^\P{Cc}\t\r\n]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/u;

/** In epoch milliseconds. It includes `from` and not `until`, so 7 to 8 does not overlap 8 to 9. */
export interface Span {
  readonly from: number;
  readonly until: number;
}

/** Lanes that are kept for somebody for a time: a booking, or a league's night. */
export interface Reservation extends Span {
  readonly id: string;
  readonly name: string;
  readonly lanes: readonly number[];
  readonly isLeague?: true;
}

export interface BookingDetails extends Span {
  readonly name: string;
  readonly lanes: readonly number[];
  readonly players?: number;
  readonly note?: string;
}

export interface Booking extends BookingDetails {
  readonly id: string;
  readonly version: number;
  /** Once a game has been started from the booking: the lanes that its games were given, booked or not. */
  readonly seatedLanes?: readonly number[];
}

export interface BookingEdit extends Partial<BookingDetails> {
  readonly seated?: boolean;
}

/** What the rules need to know about the alley. */
export interface BookedAlley {
  readonly laneCount: number;
  readonly timeZone: string;
}

/** Returns whether the two spans share a moment. */
export function overlaps(one: Span, other: Span): boolean {
  return one.from < other.until && other.from < one.until;
}

/** Returns the note trimmed, or a refusal. A refusal never quotes the note, which may hold a phone number. */
export function judgeNote(typed: string): Ruling<string> {
  const note = typed.trim();
  if (NOT_IN_A_NOTE.test(note)) return refuse("invalid-request", "A note cannot contain control characters.");
  if ([...note].length <= MAX_NOTE_LENGTH) return allow(note);
  return refuse("invalid-request", `A note has at most ${MAX_NOTE_LENGTH} characters.`);
}

/**
 * Returns the span, or a refusal if it is empty, too long or too far ahead. It may be in the past, so that an alley can
 * copy in its earlier bookings.
 */
export function judgeSpan({ from, until }: Span, now: number): Ruling<Span> {
  if (until <= from)
    return refuse("invalid-request", 'A booking must end after it starts: "until" is not later than "from".');
  if (until - from > MAX_BOOKING_DAYS * DAY_MS)
    return refuse("invalid-request", `A booking lasts at most ${MAX_BOOKING_DAYS} days. Check its end.`);
  if (from > now + MAX_YEARS_AHEAD * 365.25 * DAY_MS)
    return refuse("invalid-request", `A booking starts within ${MAX_YEARS_AHEAD} years. Check its year.`);
  return allow({ from, until });
}

/**
 * Needs every reservation whose time overlaps that of `wanted`, and may be given others. Returns `wanted`, or a refusal
 * if it names a lane twice, the alley lacks one of its lanes, or another reservation has one at that time.
 */
export function judgeLanes<Wanted extends Booking>(
  wanted: Wanted,
  reservations: readonly Reservation[],
  { laneCount, timeZone }: BookedAlley,
): Ruling<Wanted> {
  const twice = wanted.lanes.find((lane, index) => wanted.lanes.indexOf(lane) < index);
  if (twice) return refuse("invalid-request", `Lane ${twice} is given twice. Give each lane once.`);
  if (wanted.lanes.some((lane) => lane > laneCount))
    return refuse("not-found", `This alley's lanes are numbered 1 to ${laneCount}.`);
  const others = reservations.filter((other) => other.id !== wanted.id && overlaps(other, wanted));
  const clash = firstClash(others, wanted.lanes, timeZone);
  return clash ? refuse("lane-busy", `${clash.words} Choose another lane or time.`) : allow(wanted);
}

/**
 * Returns those of `others` whose time `wanted` shares after `now`, each without the lanes on which it clashed with one
 * of `before` already. A clash can come about unasked, as when the alley's time zone is changed, and it must not keep
 * either side from being edited.
 */
export function newClashes(
  wanted: Span,
  before: readonly Reservation[],
  others: readonly Reservation[],
  now: number,
): Reservation[] {
  const coming = others.filter((other) => overlaps(other, wanted) && Math.min(other.until, wanted.until) > now);
  return coming.map((other) => {
    const shared = before.filter((old) => overlaps(old, other)).flatMap(({ lanes }) => lanes);
    return { ...other, lanes: other.lanes.filter((lane) => !shared.includes(lane)) };
  });
}

/**
 * Returns the booking with the changes made and its version raised. An empty note or 0 players removes that field, and
 * `seated: false` forgets that it was seated.
 */
export function changedBooking<Changed extends Booking>(
  booking: Changed,
  { seated, ...changes }: BookingEdit,
): Changed {
  const unseated = seated === false && { seatedLanes: undefined };
  return tidied({ ...booking, ...changes, ...unseated, version: booking.version + 1 });
}

/** Returns the booking with its lanes in order, and without an empty note or a size of 0. */
export function tidied<Details extends BookingDetails>(booking: Details): Details {
  const { lanes, note, players } = booking;
  return { ...booking, lanes: inOrder(lanes), note: note || undefined, players: players || undefined };
}

/** Returns the booking with `lanes` added to its `seatedLanes`, or the same object if it has them all already. */
export function seatedOn<Seated extends Booking>(booking: Seated, lanes: readonly number[]): Seated {
  const seatedLanes = inOrder([...new Set([...(booking.seatedLanes ?? []), ...lanes])]);
  if (seatedLanes.length === booking.seatedLanes?.length) return booking;
  return { ...booking, seatedLanes, version: booking.version + 1 };
}

/**
 * Returns the booking after one of its games has moved from the lanes `from` to the lanes `to`. Returns undefined if it
 * does not follow: it is over, it has none of the old lanes, or it has all the new ones already.
 */
export function movedWithGame<Moved extends Booking>(
  booking: Moved,
  { from, to }: { readonly from: readonly number[]; readonly to: readonly number[] },
  now: number,
): Moved | undefined {
  const isBooked = (lane: number): boolean => booking.lanes.includes(lane);
  if (booking.until <= now || !from.some(isBooked) || to.every(isBooked)) return undefined;
  const swap = (lanes: readonly number[]): number[] =>
    inOrder([...new Set([...lanes.filter((lane) => !from.includes(lane)), ...to])]);
  const { lanes, seatedLanes = [], version } = booking;
  return { ...booking, lanes: swap(lanes), seatedLanes: swap(seatedLanes), version: version + 1 };
}

/** Returns the present or next reservation's span for each lane that has one, lowest lane first. */
export function nextSpans(
  reservations: readonly Reservation[],
  now: number,
): (Span & { readonly lane: number })[] {
  const latestFirst = reservations
    .filter(({ until }) => until > now)
    .sort((one, other) => other.from - one.from);
  const byLane = new Map(
    latestFirst.flatMap(({ lanes, from, until }) =>
      lanes.map((lane) => [lane, { lane, from, until }] as const),
    ),
  );
  return [...byLane.values()].sort((one, other) => one.lane - other.lane);
}

/** Returns `lanes`, or a refusal if one of them is reserved at `now`. */
export function judgeNotBookedNow(
  lanes: readonly number[],
  reservations: readonly Reservation[],
  { now, timeZone }: { readonly now: number; readonly timeZone: string },
): Ruling<readonly number[]> {
  const present = reservations.filter(({ from, until }) => from <= now && now < until);
  const clash = firstClash(present, lanes, timeZone);
  if (!clash) return allow(lanes);
  const wayOut = clash.other.isLeague ? "Choose another lane." : "Choose another lane, or change the booking.";
  return refuse("lane-busy", `${clash.words} ${wayOut}`);
}

/** Returns the highest lane that a present or future reservation has, or 0. */
export function lastBookedLane(reservations: readonly Reservation[], now: number): number {
  return Math.max(0, ...reservations.flatMap(({ lanes, until }) => (until > now ? Math.max(...lanes) : [])));
}

/** Returns the alley's new number of lanes, or a refusal if a lane above it has a present or future reservation. */
export function judgeLanesStayBooked(
  reservations: readonly Reservation[],
  { laneCount, timeZone }: BookedAlley,
  now: number,
): Ruling<number> {
  const coming = reservations.filter(({ until }) => until > now);
  const going = coming.flatMap(({ lanes }) => lanes).filter((lane) => lane > laneCount);
  const clash = firstClash(coming, [...new Set(going)], timeZone);
  if (!clash) return allow(laneCount);
  const wayOut = clash.other.isLeague ? "Give that league other lanes" : "Move or cancel that booking";
  return refuse("lane-busy", `${clash.words} ${wayOut} first.`);
}

/** Needs all the bookings that are stored together. Returns them, or a refusal if they are too many or too large. */
export function judgeRoomForBookings(bookings: readonly Booking[]): Ruling<readonly Booking[]> {
  if (bookings.length > MAX_BOOKINGS)
    return refuse("too-many-changes", "An alley can have 1,000 bookings ahead. Cancel one first.");
  const typed = JSON.stringify(bookings.map(({ name, lanes, note }) => [name, lanes, note]));
  if (utf8Length(typed) <= MAX_BOOKINGS_BYTES) return allow(bookings);
  return refuse(
    "too-many-changes",
    "The bookings ahead may come to 200 KB. Shorten some notes, or cancel some.",
  );
}

/** Returns the earliest reservation that has one of `lanes`, if any has, with a sentence about it that omits its note. */
export function firstClash(
  reservations: readonly Reservation[],
  lanes: readonly number[],
  timeZone: string,
): { readonly other: Reservation; readonly words: string } | undefined {
  const isWanted = (lane: number): boolean => lanes.includes(lane);
  const [other] = reservations.filter((each) => each.lanes.some(isWanted)).sort((a, b) => a.from - b.from);
  if (!other) return undefined;
  const clock = new Intl.DateTimeFormat("en-US", { timeZone, dateStyle: "medium", timeStyle: "short" });
  const time = clock.formatRange(other.from, other.until).replace(/\s/g, " ");
  const kept = other.isLeague ? "held" : "booked";
  return { other, words: `Lane ${other.lanes.find(isWanted)} is ${kept} for ${other.name} (${time}).` };
}

function inOrder(lanes: readonly number[]): number[] {
  return [...lanes].sort((one, other) => one - other);
}
