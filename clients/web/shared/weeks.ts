// The weeks of a league's schedule as seen from today: which one a user most likely wants, and what it is called.

import type { League } from "../../client/index.ts";
import { dayInWords, dayOnDevice } from "./words.ts";

export type ScheduledWeek = League["schedule"][number];

/** Returns tonight's week, or else the latest that is past, or else the season's first. */
export function weekToScore({ schedule }: League): ScheduledWeek | undefined {
  return schedule.findLast(({ date }) => date <= today()) ?? schedule[0];
}

/** Returns tonight's week, or else the next, or else the season's last. */
export function weekToBowl(league: League): ScheduledWeek | undefined {
  return comingWeek(league) ?? league.schedule.at(-1);
}

/** Returns tonight's week, or else the next. Returns undefined once the season is over. */
export function comingWeek({ schedule }: League): ScheduledWeek | undefined {
  return schedule.find(({ date }) => date >= today());
}

/** Today's date in the device's time zone, in the schedule's form: "2026-09-08". */
export function today(): string {
  return dayOnDevice(Date.now());
}

/** Such as "Sep 8, 2026". */
export function dateInWords(date: string): string {
  // A date with no time is parsed as midnight UTC, which is still the day before in America.
  return dayInWords(`${date}T12:00`);
}

/** "Tonight", or else the date. */
export function nightInWords(date: string): string {
  return date === today() ? "Tonight" : dateInWords(date);
}

/** Such as "Week 3 · Sep 22, 2026" or "Week 3 · Tonight". */
export function weekInWords({ number, date }: Pick<ScheduledWeek, "number" | "date">): string {
  return `Week ${number} · ${nightInWords(date)}`;
}

/** Takes a league's time, such as "18:30", and returns it as the device writes times: "6:30 PM". */
export function clockInWords(time: string): string {
  return new Date(`2000-01-01T${time}Z`).toLocaleTimeString(undefined, { timeStyle: "short", timeZone: "UTC" });
}
