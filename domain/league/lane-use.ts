// A league's nights as its alley sees them: which lanes it takes on which dates.

import type { LeagueHold } from "../alley/league-holds.ts";
import { groupBy } from "../group-by.ts";
import { firstLaneOf, isOpen, type League, onPairsFrom, type Pairing, type ScheduledWeek } from "./league.ts";
import { teamsIn } from "./past.ts";

/**
 * Returns the week's matches that have lanes. A team with a bye keeps its pair, as it may bowl there. A position round
 * whose pairings are open has its pairs already, with no teams on them.
 */
export function matchesOnLanes(league: League, week: ScheduledWeek): readonly Pairing[] {
  if (!isOpen(week)) return week.matches.filter(({ lanes }) => lanes.length > 0);
  const pairs = Array.from({ length: Math.ceil(teamsIn(league, week.number).length / 2) }, () => []);
  return onPairsFrom(firstLaneOf(league), pairs);
}

/** Returns the lanes of the matches, lowest first. */
export function lanesTakenBy(matches: readonly Pick<Pairing, "lanes">[]): number[] {
  return matches.flatMap(({ lanes }) => lanes).sort((one, other) => one - other);
}

/** Returns what the league holds on `firstDate` and after, or undefined if it has no time. */
export function holdOf(id: string, league: League, firstDate: string): LeagueHold | undefined {
  const { name, time, minutes, schedule } = league;
  if (!time || !minutes) return undefined;
  const weeks = schedule
    .filter(({ date }) => date >= firstDate)
    .map((week) => ({ date: week.date, lanes: lanesTakenBy(matchesOnLanes(league, week)) }))
    .filter(({ lanes }) => lanes.length > 0);
  const nights = [...groupBy(weeks, ({ lanes }) => lanes.join()).values()].map((alike) => ({
    lanes: alike[0]?.lanes ?? [],
    dates: [...new Set(alike.map(({ date }) => date))].sort(),
  }));
  return { id, name, time, minutes, nights };
}
