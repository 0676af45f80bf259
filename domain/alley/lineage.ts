// Lineage: how many frames and games were bowled on each of an alley's lanes, by day in the alley's time zone.

import { FRAMES } from "../bowling/frame.ts";
import { addDays, type Calendar, daysBetween, isDay } from "../calendar.ts";
import { csvOf } from "../csv.ts";
import { groupBy } from "../group-by.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { sumOf } from "../sum.ts";
import type { BowledFrames } from "./bowled-frames.ts";

/** Every time zone's day begins on a quarter of an hour. So counts by the quarter can be added up for any zone. */
export const QUARTER_MS = 15 * 60 * 1000;

export const MAX_LINEAGE_DAYS = 366;

const USUAL_DAYS = 30;

/** The frames that were finished on one lane in one quarter of an hour. */
export interface LaneCount {
  /** Quarters of an hour since the epoch. */
  readonly quarter: number;
  readonly lane: number;
  readonly frames: number;
}

export interface Figures {
  /** A tenth of `frames`. */
  readonly games: number;
  readonly frames: number;
}

export interface LaneLineage extends Figures {
  readonly number: number;
}

export interface DayLineage extends Figures {
  readonly date: string;
  readonly lanes: readonly LaneLineage[];
}

/** Both days are included. */
export interface DayRange {
  readonly from: string;
  readonly to: string;
}

/**
 * Returns one game's counts. A lane and quarter that had a ball but has no finished frame gets a count of 0. That
 * replaces the stored count of a frame that has since been taken back.
 */
export function countsOf({ frames, balls }: BowledFrames): LaneCount[] {
  const counts = new Map<string, LaneCount>();
  for (const [index, { at, lane }] of [...frames, ...balls].entries()) {
    const quarter = quarterOf(at);
    const key = `${quarter} ${lane}`;
    counts.set(key, { quarter, lane, frames: (counts.get(key)?.frames ?? 0) + Number(index < frames.length) });
  }
  return [...counts.values()];
}

/** Needs epoch milliseconds. Returns the whole quarters of an hour since the epoch. */
export function quarterOf(moment: number): number {
  return Math.floor(moment / QUARTER_MS);
}

/** Whether the text is a day of the years 1900 to 2999. */
export function isLineageDay(text: string): boolean {
  return isDay(text) && text >= "1900" && text < "3000";
}

/** Needs days that pass `isLineageDay`. Returns the range, by default the 30 days up to today, or a refusal. */
export function judgeRange(asked: Partial<DayRange>, today: string): Ruling<DayRange> {
  const to = asked.to ?? (asked.from && asked.from > today ? asked.from : today);
  const from = asked.from ?? addDays(to, 1 - USUAL_DAYS);
  const days = daysBetween(from, to) + 1;
  if (days < 1) return refuse("invalid-request", `The first day, ${from}, is after the last, ${to}.`);
  if (days <= MAX_LINEAGE_DAYS) return allow({ from, to });
  return refuse(
    "invalid-request",
    `From ${from} to ${to} is ${days} days. Ask for at most ${MAX_LINEAGE_DAYS} at a time.`,
  );
}

/** Returns the days of the range on which a frame was finished, in order, each with the lanes that had one. */
export function lineageOf(
  counts: readonly LaneCount[],
  { from, to }: DayRange,
  { dayOf }: Calendar,
): DayLineage[] {
  // Finding a day is slow, so it is done once for each quarter.
  const quarters = groupBy(
    counts.filter(({ frames }) => frames > 0),
    ({ quarter }) => quarter,
  );
  return [...groupBy([...quarters], ([quarter]) => dayOf(quarter * QUARTER_MS))]
    .filter(([date]) => date >= from && date <= to)
    .map(([date, ofDay]) => {
      const lanes = byLane(
        ofDay.flatMap(([, ofQuarter]) => ofQuarter),
        ({ lane }) => lane,
      );
      return { date, ...totalOf(lanes), lanes };
    })
    .sort((one, other) => daysBetween(other.date, one.date));
}

/** Returns each lane's figures over all the days, lowest lane first. */
export function lanesOver(days: readonly DayLineage[]): LaneLineage[] {
  return byLane(
    days.flatMap(({ lanes }) => lanes),
    ({ number }) => number,
  );
}

/** Adds up frames and then divides, because adding tenths gives figures such as 0.30000000000000004. */
export function totalOf(parts: readonly Pick<Figures, "frames">[]): Figures {
  const frames = sumOf(parts.map((part) => part.frames));
  return { games: frames / FRAMES, frames };
}

/** Returns a row for each lane on each day. There are no rows of totals, so a spreadsheet can add up a column. */
export function csvLineage(days: readonly DayLineage[]): string {
  const rows = days.flatMap(({ date, lanes }) =>
    lanes.map(({ number, games, frames }) => [date, String(number), games.toFixed(1), String(frames)]),
  );
  return csvOf([["Date", "Lane", "Games", "Frames"], ...rows]);
}

export function lineageFileName({ from, to }: DayRange): string {
  return from === to ? `lineage-${from}.csv` : `lineage-${from}-to-${to}.csv`;
}

function byLane<Part extends Pick<Figures, "frames">>(
  parts: readonly Part[],
  laneOf: (part: Part) => number,
): LaneLineage[] {
  return [...groupBy(parts, laneOf)]
    .map(([number, ofLane]) => ({ number, ...totalOf(ofLane) }))
    .sort((one, other) => one.number - other.number);
}
