// Days, and the clock on the wall in a time zone. A day is text such as 2026-12-25, a time of day is text such as
// 19:30, and a moment is epoch milliseconds.
//
// biome-ignore-all lint/style/noRestrictedGlobals: `Date` only reads and writes the moments that it is given here, never the present one.

export const DAY_MS = 24 * 60 * 60 * 1000;

const OFFSET = /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/;

/** Converts between moments and one time zone's days and times. */
export interface Calendar {
  /** Returns how many milliseconds the zone's clocks are ahead of UTC. */
  readonly offsetAt: (moment: number) => number;
  readonly dayOf: (moment: number) => string;
  /** Returns the time on a 24-hour clock. */
  readonly timeOf: (moment: number) => string;
  /**
   * Returns when the clocks show that time on that day, or when the day begins if no time is given. A time that comes
   * twice, as the clocks go back, is the first. One that is skipped is later by the gap, so 02:30 becomes 03:30.
   */
  readonly momentOf: (day: string, time?: string) => number;
}

/** Needs the IANA name of a time zone, and throws a RangeError for any other text. Making one is slow, so keep it. */
export function calendarIn(timeZone: string): Calendar {
  const zone = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (moment: number): number => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(zone.format(moment)) ?? [];
    return (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  };
  const clockAt = (moment: number): string => new Date(moment + offsetAt(moment)).toISOString();
  return {
    offsetAt,
    dayOf: (moment) => clockAt(moment).slice(0, -14),
    timeOf: (moment) => clockAt(moment).slice(-13, -8),
    momentOf: (day, time = "00:00") => {
      const clock = Date.parse(`${day}T${time}Z`);
      // No offset is a whole day, so these are the offsets from before and after any change of the clocks near then.
      const [before, after] = [offsetAt(clock - DAY_MS), offsetAt(clock + DAY_MS)];
      return clock - ([before, after].find((offset) => offsetAt(clock - offset) === offset) ?? before);
    },
  };
}

/** Whether the text is a day that the calendar has, which 2026-02-30 is not. */
export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

/** Returns the day that is `count` days later, or earlier if `count` is negative. */
export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

/** Returns how many days `last` is after `first`, which is 0 for the same day. */
export function daysBetween(first: string, last: string): number {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS;
}

/** Returns the Monday on or before a day. */
export function mondayOf(day: string): string {
  return addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
}

/** Returns a day's month, such as 2026-12. */
export function monthOf(day: string): string {
  return day.slice(0, 7);
}

/**
 * Returns a day's ISO 8601 week, such as 2026-W49. A week starts on Monday, and belongs to the year that has
 * its Thursday.
 */
export function weekOf(day: string): string {
  const thursday = addDays(mondayOf(day), 3);
  const year = thursday.slice(0, 4);
  const week = Math.floor(daysBetween(`${year}-01-01`, thursday) / 7) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}
