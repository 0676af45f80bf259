// The league with which the next season begins.

import type { League, Member, NewMember } from "./league.ts";
import { membersIn, rosterOf, rulesIn, teamsIn } from "./past.ts";
import type { NewLeague } from "./roster.ts";
import type { ReckonedWeek } from "./season.ts";
import { standingsOf } from "./standings.ts";

/**
 * Needs all the season's weeks. Returns a new league with the latest rules, and the last week's teams and members in their
 * bowling order. A member's closing average becomes their entering average, and nothing is carried in.
 */
export function nextSeasonOf(league: League, weeks: readonly ReckonedWeek[], name: string): NewLeague {
  const closing = new Map(standingsOf(league, weeks).members.map((row) => [row.member, row]));
  const teams = teamsIn(league, league.schedule.at(-1)?.number);
  const members = returningMembers(league).map(
    ({ number, name, team, basis, bowlerId }): NewMember => ({
      name,
      team: teams.findIndex((each) => each.number === team) + 1 || undefined,
      enteringAverage: closing.get(number)?.unrated ? undefined : closing.get(number)?.average,
      basis,
      bowlerId,
    }),
  );
  return { name, rules: rulesIn(league), teams: teams.map((team) => ({ name: team.name })), members };
}

/** Returns the members who go on to the next season, in the order of the numbers that they get there. */
export function returningMembers(league: League): Member[] {
  const week = league.schedule.at(-1)?.number;
  const substitutes = membersIn(league, week).filter(({ team }) => team === undefined);
  return [...teamsIn(league, week).flatMap(({ number }) => rosterOf(league, number, week)), ...substitutes];
}
