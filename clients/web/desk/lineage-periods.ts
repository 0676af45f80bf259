// The ranges of days that the Lineage screen offers, and the days, weeks or months into which it divides one.

import { type DayLineage, type DayRange, type Figures, totalOf } from "../../../domain/alley/lineage.ts";
import { addDays, daysBetween, mondayOf, monthOf } from "../../../domain/calendar.ts";
import { groupBy } from "../../../domain/group-by.ts";
import { times } from "../../../domain/times.ts";

export type Unit = "day" | "week" | "month";

/** One bar of a chart, and one row of its table. */
export interface Bar extends Figures {
  /** Such as "Fri, Dec 25". */
  readonly title: string;
  /** Short enough to stand under the bar, such as "Fri". */
  readonly label: string;
}

const GROUPS: Readonly<Record<Unit, (day: string) => string>> = {
  day: (day) => day,
  week: mondayOf,
  month: monthOf,
};

export function rangesUpTo(today: string) {
  const firstOfMonth = (day: string) => `${monthOf(day)}-01`;
  const endOfLastMonth = addDays(firstOfMonth(today), -1);
  return {
    Today: { from: today, to: today },
    "This week": { from: mondayOf(today), to: today },
    "This month": { from: firstOfMonth(today), to: today },
    "Last month": { from: firstOfMonth(endOfLastMonth), to: endOfLastMonth },
    // 320 days before the first of a month is always in the eleventh month before it.
    "12 months": { from: firstOfMonth(addDays(firstOfMonth(today), -320)), to: today },
  } satisfies Record<string, DayRange>;
}

export function unitOf({ from, to }: DayRange): Unit {
  const days = daysBetween(from, to) + 1;
  if (days <= 35) return "day";
  return days <= 182 ? "week" : "month";
}

/** Returns a bar for every day, week or month of the range, even one in which nothing was bowled. */
export function barsOver(range: DayRange, days: readonly DayLineage[]): Bar[] {
  const unit = unitOf(range);
  const dates = times(daysBetween(range.from, range.to) + 1, (index) => addDays(range.from, index));
  const bowled = groupBy(days, ({ date }) => GROUPS[unit](date));
  return [...groupBy(dates, GROUPS[unit])].map(([group, [from = "", ...rest]]) => ({
    ...namesOf({ from, to: rest.at(-1) ?? from }, unit, dates.length),
    ...totalOf(bowled.get(group) ?? []),
  }));
}

export function rangeInWords(range: DayRange): string {
  return inWords(range, { dateStyle: range.from === range.to ? "full" : "medium" });
}

function namesOf(days: DayRange, unit: Unit, daysInAll: number): Pick<Bar, "title" | "label"> {
  const first = { from: days.from, to: days.from };
  const date = { month: "short", day: "numeric" } as const;
  if (unit === "week") return { title: inWords(days, date), label: inWords(first, date) };
  if (unit === "day")
    return {
      title: inWords(days, { weekday: "short", ...date }),
      label: inWords(days, daysInAll <= 7 ? { weekday: "short" } : date),
    };
  // A part of a month is named by its days, so that nobody takes its figure for the whole month's.
  const isWhole = days.from.endsWith("-01") && addDays(days.to, 1).endsWith("-01");
  return {
    title: inWords(days, isWhole ? { month: "long", year: "numeric" } : { dateStyle: "medium" }),
    label: inWords(first, { month: "short" }),
  };
}

function inWords({ from, to }: DayRange, style: Intl.DateTimeFormatOptions): string {
  return new Intl.DateTimeFormat(undefined, { timeZone: "UTC", ...style }).formatRange(
    new Date(from),
    new Date(to),
  );
}
