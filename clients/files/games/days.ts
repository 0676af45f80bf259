// Days of the calendar, as an import needs them: the importer's own day for a game, and ranges of days.

import { type GameDate, noonOf } from "../../../domain/bowling/game-date.ts";

const DAY_MS = 86_400_000;
const [FIRST_DAY, LAST_DAY] = ["1900-01-01", "9999-12-31"];

/** Both ends are included. Either both are given, or neither. */
export interface DayRange {
  readonly from?: string;
  readonly to?: string;
}

/** Gives a game's day in one time zone, or undefined if it has no date. */
export type DayOf = (date: GameDate) => string | undefined;

/** Without a zone, it is the device's. */
export function dayIn(timeZone?: string): DayOf {
  // The Swedish locale writes a day as ISO 8601 does.
  const calendar = new Intl.DateTimeFormat("sv-SE", { timeZone });
  return ({ playedAt, playedOn }) => playedOn ?? (playedAt && calendar.format(new Date(playedAt)));
}

/**
 * Returns the days that a stored game may be on. Earlier releases stored an imported day as its noon in UTC, which in
 * Auckland is the next day. Such a game cannot be told from one that really began at that moment, so it has both days.
 */
export function possibleDaysOf(date: GameDate, dayOf: DayOf): string[] {
  const inUtc = date.playedAt?.slice(0, 10) ?? "";
  return [...new Set([dayOf(date) ?? inUtc, ...(date.playedAt === noonOf(inUtc) ? [inUtc] : [])])];
}

export function rangeOf(days: readonly (string | undefined)[]): DayRange {
  const sorted = [...new Set(days)].filter((day) => day !== undefined).sort();
  return { from: sorted[0], to: sorted.at(-1) };
}

/** Adds a day at each end, so that the range has its days' games whatever the time zone. */
export function widened({ from, to }: DayRange): DayRange {
  const shifted = (day: string, by: number): string =>
    new Date(Date.parse(day) + by * DAY_MS).toISOString().slice(0, 10);
  return {
    from: from && (from > FIRST_DAY ? shifted(from, -1) : from),
    to: to && (to < LAST_DAY ? shifted(to, 1) : to),
  };
}
