// The lanes that a league holds on its nights. A hold is stored in the terms of the clock on the wall, and becomes moments
// only when it is read. So it follows the alley's time zone, and stays at 18:30 when the clocks change.

import { MINUTE_MS } from "../bowling/party.ts";
import { addDays, type Calendar, calendarIn, DAY_MS } from "../calendar.ts";
import { utf8Length } from "../names.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { type BookedAlley, firstClash, newClashes, overlaps, type Reservation, type Span } from "./bookings.ts";

const MAX_HOLDS_BYTES = 100 * 1024;

/** A night ends within this many days of its date's start in UTC, in any time zone and however late and long it is. */
const LATEST_END_DAYS = 3;

export interface LeagueHold {
  readonly id: string;
  readonly name: string;
  /** Such as 18:30. */
  readonly time: string;
  readonly minutes: number;
  /** Most weeks have the same lanes, so each set of lanes is given once, with its dates in order. */
  readonly nights: readonly { readonly lanes: readonly number[]; readonly dates: readonly string[] }[];
}

/** One night of a hold. Its `id` and `name` are the league's. */
export interface HeldNight extends Reservation {
  readonly isLeague: true;
  readonly date: string;
}

/** Returns the earliest date whose night may still be going on at `moment`. */
export function firstDateAround(moment: number): string {
  return addDays("1970-01-01", Math.floor(moment / DAY_MS) - LATEST_END_DAYS);
}

/** Returns the time that a league takes on one of its dates. */
export function spanOfNight(
  calendar: Calendar,
  date: string,
  { time, minutes }: Pick<LeagueHold, "time" | "minutes">,
): Span {
  const from = calendar.momentOf(date, time);
  return { from, until: from + minutes * MINUTE_MS };
}

/** Returns the nights that overlap the span, on those of their lanes that the alley has. `until` may be Infinity. */
export function nightsDuring(holds: readonly LeagueHold[], span: Span, alley: BookedAlley): HeldNight[] {
  const first = firstDateAround(span.from);
  const last =
    span.until === Infinity ? "9999-12-31" : addDays(firstDateAround(span.until), LATEST_END_DAYS + 1);
  const near = (dates: readonly string[]) => dates.filter((date) => first <= date && date <= last);
  return nightsOn(holds, near, alley).filter((night) => overlaps(night, span));
}

/** Returns a few nights of each league, among which are the present or next one on each lane. */
export function nextNights(holds: readonly LeagueHold[], now: number, alley: BookedAlley): HeldNight[] {
  const first = firstDateAround(now);
  const soonest = (dates: readonly string[]) =>
    dates.filter((date) => first <= date).slice(0, LATEST_END_DAYS + 3);
  return nightsOn(holds, soonest, alley).filter(({ until }) => until > now);
}

/** Returns whether `wanted` has a lane, a date or a time that `before` does not have. */
export function holdsMore(wanted: LeagueHold, before?: LeagueHold): boolean {
  if (wanted.time !== before?.time || wanted.minutes > before.minutes) return true;
  const wasHeld = (date: string, lanes: readonly number[]): boolean =>
    before.nights.some((old) => old.dates.includes(date) && lanes.every((lane) => old.lanes.includes(lane)));
  return wanted.nights.some(({ lanes, dates }) => dates.some((date) => !wasHeld(date, lanes)));
}

/**
 * Returns `wanted`, or a refusal if one of its nights takes a lane from one of the `others`, which are bookings and other
 * leagues' nights. A clash that the league had `before`, or that is over, does not count.
 */
export function judgeHold(
  { wanted, before }: { readonly wanted: LeagueHold; readonly before?: LeagueHold },
  others: readonly Reservation[],
  alley: BookedAlley,
  now: number,
): Ruling<LeagueHold> {
  const ahead = { from: now, until: Infinity };
  const held = nightsDuring(before ? [before] : [], ahead, alley);
  for (const night of nightsDuring([wanted], ahead, alley).sort((one, other) => one.from - other.from)) {
    const clash = firstClash(newClashes(night, held, others, now), night.lanes, alley.timeZone);
    if (clash) return refuse("lane-busy", `${clash.words} ${wayOut(night, clash.other)}`);
  }
  return allow(wanted);
}

/** Needs all the holds that are stored together. Returns them, or a refusal if they are too large. */
export function judgeRoomForHolds(holds: readonly LeagueHold[]): Ruling<readonly LeagueHold[]> {
  if (utf8Length(JSON.stringify(holds)) <= MAX_HOLDS_BYTES) return allow(holds);
  return refuse(
    "too-many-changes",
    "The alley's leagues hold too many nights. End the hold of one of them first.",
  );
}

// A snow day is refused because of the night that it adds at the season's end, which the secretary may not have thought of.
function wayOut({ date }: HeldNight, { isLeague }: Reservation): string {
  const first = isLeague ? "Choose another time or other lanes" : "Ask the desk to move that booking";
  return `The league would bowl there on ${date}. ${first}, or add that date to the nights off.`;
}

function nightsOn(
  holds: readonly LeagueHold[],
  pick: (dates: readonly string[]) => readonly string[],
  { timeZone, laneCount }: BookedAlley,
): HeldNight[] {
  const picked = holds.flatMap((hold) =>
    hold.nights.flatMap(({ lanes, dates }) => pick(dates).map((date) => ({ hold, lanes, date }))),
  );
  // Making a calendar is slow, and most starts have no league night near them.
  if (picked.length === 0) return [];
  const calendar = calendarIn(timeZone);
  return picked.map(({ hold, lanes, date }) => {
    const existing = lanes.filter((lane) => lane <= laneCount);
    return {
      id: hold.id,
      name: hold.name,
      isLeague: true,
      date,
      lanes: existing,
      ...spanOfNight(calendar, date, hold),
    };
  });
}
