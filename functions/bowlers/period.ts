// The period that statistics are asked for: the query parameters, and which games fall in it.

import * as v from "valibot";
import { type GameDate, noonOf } from "../../domain/bowling/game-date.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { calendarIn, DAY_MS } from "../../domain/calendar.ts";
import type { Infer } from "../http/answers.ts";
import { oneOf, optional, TEXT } from "../http/fields.ts";
import { parseMoment } from "../time.ts";

const DAY = /^\d{4}-\d\d-\d\d$/;
const LAST_MOMENT = Date.parse("9999-12-31T23:59:59.999Z");

const DAY_OR_MOMENT = v.pipe(
  TEXT,
  v.check(
    (text) => !Number.isNaN(startOf(text)),
    "Must be a day, such as 2026-12-25, or a date and time with its zone, such as 2026-12-25T19:00:00Z. Write a + as %2B.",
  ),
);

export const TIME_ZONE = v.pipe(
  TEXT,
  v.trim(),
  v.check(isTimeZone, "Must be the IANA name of a time zone, such as America/Chicago."),
);

export const PERIOD_QUERY = v.object({
  from: optional(DAY_OR_MOMENT, "The first day, or the first moment."),
  to: optional(DAY_OR_MOMENT, "The last day, or the last moment."),
  timeZone: optional(
    TIME_ZONE,
    "The zone that those days are in, such as America/Chicago. The default is UTC.",
  ),
});

/** Each end is a day, such as 2026-12-25, or a date and time. Both ends are included. */
export type Period = Infer<typeof PERIOD_QUERY>;

export const BOWLER_STATS_QUERY = v.object({
  ...PERIOD_QUERY.entries,
  scoring: optional(oneOf(SCORING_NAMES), "The game whose statistics these are. The default is traditional."),
});

export type BowlerStatsQuery = Infer<typeof BOWLER_STATS_QUERY>;

type Dated = GameDate & { readonly playedAt: string };

/** ISO times in UTC. Both ends are included, and an end that is not given is open. */
export interface Bounds {
  readonly from?: string;
  readonly to?: string;
}

/**
 * Returns ISO times in UTC that enclose the period. They are wider than the period only if the zone's clocks
 * change within a day of one of its ends, or if the zone's day does not have noon UTC, at which a game that has only
 * a day is stored.
 */
export function boundsOf({ from, to, timeZone }: Period): Bounds {
  const inUtc = (end: string, clock: number): string[] =>
    (timeZone && DAY.test(end) ? offsetsAround(clock, timeZone) : [0])
      .map((offset) => new Date(Math.min(clock - offset, LAST_MOMENT)).toISOString())
      .concat(DAY.test(end) ? noonOf(end) : [])
      .sort();
  const starts = from ? inUtc(from, startOf(from)) : [];
  const ends = to ? inUtc(to, endOf(to)) : [];
  return { from: starts[0], to: ends.at(-1) };
}

/**
 * Keeps the games that were played in the period. Needs games that lie within `boundsOf(period)`. It compares
 * each game's local day, and does not look for the moment that a day starts: when clocks change, a day may have
 * two midnights or none.
 */
export function playedIn<Played extends Dated>(
  { from = "", to = "", timeZone }: Period,
  games: Played[],
): Played[] {
  const dayOf = dayIn(timeZone);
  return games.filter(
    (game) => (!DAY.test(from) || dayOf(game) >= from) && (!DAY.test(to) || dayOf(game) <= to),
  );
}

/** Returns a function that gives the day on which a game was played, in a time zone or else in UTC. */
export function dayIn(timeZone?: string): (game: Dated) => string {
  const calendar = timeZone ? calendarIn(timeZone) : undefined;
  return ({ playedAt, playedOn }) => playedOn ?? calendar?.dayOf(Date.parse(playedAt)) ?? playedAt.slice(0, 10);
}

function startOf(text: string): number {
  return parseMoment(DAY.test(text) ? `${text}T00:00Z` : text);
}

function endOf(text: string): number {
  return startOf(text) + (DAY.test(text) ? DAY_MS - 1 : 0);
}

// Returns the zone's offsets from UTC, in milliseconds, at `moment` and a day to each side. No offset is a
// whole day.
function offsetsAround(moment: number, timeZone: string): number[] {
  return [moment - DAY_MS, moment, moment + DAY_MS].map(calendarIn(timeZone).offsetAt);
}

function isTimeZone(name: string): boolean {
  try {
    calendarIn(name);
    return true;
  } catch {
    return false;
  }
}
