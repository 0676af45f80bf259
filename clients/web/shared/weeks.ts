// Which week a secretary most likely wants, and how a week is named.

import type { League } from "../../client/index.ts";
import { dayInWords, dayOnDevice } from "./words.ts";

export type ScheduledWeek = League["schedule"][number];

/** Tonight's, or else the last that was bowled, or else the first. */
export function weekToScore({ schedule }: League): ScheduledWeek | undefined {
  return schedule.findLast(({ date }) => date <= today()) ?? schedule[0];
}

/** Tonight's, or else the next, or else the last. */
export function weekToBowl({ schedule }: League): ScheduledWeek | undefined {
  return schedule.find(({ date }) => date >= today()) ?? schedule.at(-1);
}

export function today(): string {
  return dayOnDevice(Date.now());
}

/** A day alone would be read as midnight in Greenwich, which is the day before in America. */
export function nightInWords(date: string): string {
  return date === today() ? "Tonight" : dayInWords(`${date}T12:00`);
}

export function weekInWords({ number, date }: Pick<ScheduledWeek, "number" | "date">): string {
  return `Week ${number} · ${nightInWords(date)}`;
}
