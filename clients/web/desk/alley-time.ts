// Shows and reads times and days in the alley's time zone, which the desk's device may not be set to.

import { useEffect, useMemo, useState } from "preact/hooks";
import { type Calendar, calendarIn } from "../../../domain/calendar.ts";
import { useDesk } from "./desk.ts";

/** An ISO time, or milliseconds since 1970. */
export type Moment = string | number;

/** A `day` is written 2026-12-25 and a `clock` 19:30, as date and time fields write them. */
export interface AlleyTime {
  readonly calendar: Calendar;
  readonly dayOf: (moment: Moment) => string;
  readonly clockOf: (moment: Moment) => string;
  /**
   * Returns the ISO time at which the alley's clocks show `clock` on `day`. A time that they show twice is taken as
   * the first, and one that they skip as that much after the change. @default the start of the day
   */
  readonly momentAt: (day: string, clock?: string) => string;
  /** Such as "7:30 PM". */
  readonly timeInWords: (moment: Moment) => string;
  /** Such as "7:30", where there is no room for "PM". */
  readonly shortTime: (moment: Moment) => string;
}

export function useAlleyTime(): AlleyTime {
  const { timeZone } = useDesk().alley;
  return useMemo(() => timeIn(timeZone), [timeZone]);
}

export function timeIn(timeZone: string): AlleyTime {
  const calendar = calendarIn(timeZone);
  const time = new Intl.DateTimeFormat(undefined, { timeZone, timeStyle: "short" });
  return {
    calendar,
    dayOf: (moment) => calendar.dayOf(new Date(moment).getTime()),
    clockOf: (moment) => calendar.timeOf(new Date(moment).getTime()),
    momentAt: (day, clock) => new Date(calendar.momentOf(day, clock)).toISOString(),
    timeInWords: (moment) => time.format(new Date(moment)),
    shortTime: (moment) =>
      time
        .formatToParts(new Date(moment))
        .flatMap(({ type, value }) => (type === "dayPeriod" ? [] : value))
        .join("")
        .trim(),
  };
}

/** Such as "Friday, December 25". A day in another year than `today` has its year too. */
export function dayTitle(day: string, today: string): string {
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  const style = { timeZone: "UTC", weekday: "long", month: "long", day: "numeric", year } as const;
  return new Date(day).toLocaleDateString(undefined, style);
}

/** Such as "45 min", "2 h" or "1 h 30 min". */
export function minutesInWords(minutes: number): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours > 0 && `${hours} h`, (rest > 0 || hours === 0) && `${rest} min`].filter(Boolean).join(" ");
}

/** Returns the time in milliseconds, and renders again every ten seconds. */
export function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 10_000);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
