// Finds the way about a league's season: its parts, and the weeks that people ask for.

import type { League, Weeks } from "../../../client/index.ts";
import { type ScheduledWeek, today } from "../../shared/weeks.ts";
import { dayInWords } from "../../shared/words.ts";
import type { LeagueReader } from "./reader.ts";

type Dated = Pick<ScheduledWeek, "number" | "date">;

/** None unless the season is split. The first has no `from`, so it keeps what was carried in. */
export function partsOf({ splitAfter, schedule }: League): Weeks[] {
  const last = schedule.at(-1)?.number ?? 0;
  const splits = [...new Set(splitAfter)].filter((week) => week < last).sort((one, other) => one - other);
  if (splits.length === 0) return [];
  return [{ to: splits[0] }, ...splits.map((split, index) => ({ from: split + 1, to: splits[index + 1] }))];
}

/** The week that an address names, or else the latest. Nothing if the schedule lacks it. */
export async function weekAsked(
  reader: LeagueReader,
  league: League,
  asked: string,
): Promise<Dated | undefined> {
  const { schedule } = league;
  if (asked) return schedule.find(({ number }) => number === Number(asked));
  const { week = 0 } = await reader.standings();
  const scored = schedule.filter(({ number }) => number <= week);
  // A team may bowl ahead, which gives a score to a week that has not come.
  return scored.findLast(({ date }) => date <= today()) ?? scored.at(-1) ?? schedule[0];
}

/** Tonight's, or else the next to come. */
export function comingWeek({ schedule }: League): ScheduledWeek | undefined {
  return schedule.find(({ date }) => date >= today());
}

// A day with no time is read as UTC, which is the day before in America.
export function dateInWords(date: string): string {
  return dayInWords(`${date}T12:00`);
}

/** Never "tonight", as a sheet hangs for a week. */
export function weekInWords({ number, date }: Dated): string {
  return `Week ${number} · ${dateInWords(date)}`;
}

/** A position round has no matches until it has a score. */
export function isOpen({ positionRound, matches }: ScheduledWeek): boolean {
  return Boolean(positionRound) && matches.length === 0;
}
