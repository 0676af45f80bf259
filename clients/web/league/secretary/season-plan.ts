// The plan of a season as its form holds it, and the plan that a schedule seems to have been made from.

import { MAX_WEEKS } from "../../../../domain/league/league.ts";
import { isDay, weekAfter } from "../../../../domain/league/schedule.ts";
import type { League, SchedulePlan } from "../../../client/index.ts";
import { today } from "../../shared/weeks.ts";

const USUAL_WEEKS = 32;
const HALF_A_WEEK_MS = 3.5 * 24 * 60 * 60 * 1000;

export interface TypedPlan {
  readonly firstDate: string;
  readonly weeks: string;
  readonly firstLane: string;
  readonly skipDates: readonly string[];
  readonly positionRounds: readonly number[];
  readonly splitAfter: readonly number[];
}

export function typedPlanOf({ schedule, firstLane = 1, splitAfter }: League): TypedPlan {
  const firstDate = schedule[0]?.date ?? today();
  const lastDate = schedule.at(-1)?.date ?? firstDate;
  // A week that was moved by a day or two has not been skipped.
  const isBowled = (night: string) =>
    schedule.some(({ date }) => Math.abs(Date.parse(date) - Date.parse(night)) < HALF_A_WEEK_MS);
  return {
    firstDate,
    weeks: String(schedule.length || USUAL_WEEKS),
    firstLane: String(firstLane),
    skipDates: nightsFrom(firstDate, 2 * MAX_WEEKS).filter((night) => night < lastDate && !isBowled(night)),
    positionRounds: schedule.filter(({ positionRound }) => positionRound).map(({ number }) => number),
    splitAfter,
  };
}

/** Every league night of the season, bowled or skipped. There are none while the date or the weeks are half typed. */
export function nightsOf({ firstDate, weeks, skipDates }: TypedPlan): string[] {
  if (!isDay(firstDate) || Number(weeks) > MAX_WEEKS) return [];
  const nights = nightsFrom(firstDate, 2 * MAX_WEEKS);
  const last = nights.filter((night) => !skipDates.includes(night))[Number(weeks) - 1] ?? "";
  return nights.filter((night) => night <= last);
}

/** Leaves out what was picked for a season that began on another day, or was longer. The form no longer shows those. */
export function planOf(typed: TypedPlan): Required<SchedulePlan> {
  const weeks = Number(typed.weeks);
  return {
    firstDate: typed.firstDate,
    weeks,
    firstLane: Number(typed.firstLane),
    skipDates: nightsOf(typed).filter((night) => typed.skipDates.includes(night)),
    positionRounds: typed.positionRounds.filter((week) => week <= weeks),
    splitAfter: typed.splitAfter.filter((week) => week < weeks),
  };
}

function nightsFrom(first: string, count: number): string[] {
  const nights = [first];
  while (nights.length < count) nights.push(weekAfter(nights.at(-1) ?? first));
  return nights;
}
