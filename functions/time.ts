// Time as callers write it, and as the table stores it: in whole seconds since the epoch.

import type { Runtime } from "./services.ts";

/** How long the tombstone of something deleted is kept. */
export const TOMBSTONE_DAYS = 30;

export const SECONDS_A_DAY = 24 * 60 * 60;

const MOMENT =
  /^(\d{4}-\d\d-\d\d)[T ]((?:[01]\d|2[0-3]):\d\d)(?:(:\d\d)(?:\.(\d+))?)?(?:Z|([+-]\d\d):?(\d\d))$/i;

/**
 * Reads a date, time and zone that a caller wrote. Returns epoch milliseconds, or NaN if the text is malformed
 * or outside the years 1900 to 9999.
 */
export function parseMoment(text: string): number {
  const [, day, minute, second = ":00", fraction = "", hours = "+00", minutes = "00"] = MOMENT.exec(text) ?? [];
  if (!day) return Number.NaN;
  // The text is rebuilt in strict ISO form because `Date` guesses at any other: it reads "0001-02-03 10:00Z" as
  // a day in 2003.
  const moment = new Date(
    `${day}T${minute}${second}.${fraction.padEnd(3, "0").slice(0, 3)}${hours}:${minutes}`,
  );
  const year = moment.getUTCFullYear();
  // `Date` also accepts 30 February, as a day in March, so the day must come back unchanged.
  const isReal = year >= 1900 && year <= 9999 && new Date(day).toISOString().startsWith(day);
  return isReal ? moment.getTime() : Number.NaN;
}

export function nowInSeconds({ now }: Runtime): number {
  return Math.floor(now() / 1000);
}

export function daysFromNow(runtime: Runtime, days: number): number {
  return nowInSeconds(runtime) + days * SECONDS_A_DAY;
}

/** DynamoDB can take days to remove an expired item, so every reader checks the expiry itself. */
export function hasExpired(runtime: Runtime, expires?: number): boolean {
  return expires !== undefined && expires <= nowInSeconds(runtime);
}

export function isoTime(seconds: number): string {
  return new Date(seconds * 1000).toISOString();
}
