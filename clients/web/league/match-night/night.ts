// What the parts of the Lanes tab share: the league, the week's matches, and the lineup changes that have not
// been saved.

import type { Lineup } from "../../../../domain/league/fixture.ts";
import { lineupsBefore } from "../../../../domain/league/lineups.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import type { League, LeagueTicket, Match, Week } from "../../../client/index.ts";
import type { QueryResult } from "../../shared/cache.tsx";
import type { UnsavedLineups } from "./unsaved-lineups.ts";

export interface LeagueNight {
  readonly league: League;
  readonly ticket: LeagueTicket;
  readonly week: number;
  /** The polled query of the week. */
  readonly read: QueryResult<Week>;
  readonly unsaved: UnsavedLineups;
  /** How many lanes the league's alley has. Only its desk can read that. */
  readonly laneCount?: number;
}

/**
 * Identifies a match by its teams. Its number will not do, because that changes when the schedule is edited.
 */
export function matchKey({ teams }: Match): string {
  return teams.map(({ team }) => team).join();
}

/**
 * Returns `wanted` as `week` has it, with its number in that week. Throws if the week no longer has the match.
 */
export function findMatch({ matches }: Week, wanted: Match): Match & { readonly number: number } {
  const index = matches.findIndex((match) => matchKey(match) === matchKey(wanted));
  const found = matches[index];
  if (!found) throw new Error("The schedule has changed, and no longer has this match.");
  return { ...found, number: index + 1 };
}

/**
 * Returns the lineups that a match would start with, apart from unsaved changes. A team that already has a
 * score for every game has bowled ahead of the night, so its lineup is empty unless the desk has set a lineup
 * for it.
 */
export function lineupsAtStart(night: LeagueNight, match: Match): Lineup[] {
  const teams = match.teams.map(({ team }) => team);
  return lineupsBefore(night.league, night.week, teams, [
    ...(match.lineups ?? []),
    ...lineupsOfTeamsAhead(night, match),
  ]);
}

/** Returns an empty lineup for each team that has bowled ahead, and that the desk has given no lineup. */
export function lineupsOfTeamsAhead(night: LeagueNight, match: Match): Lineup[] {
  return teamsThatBowledAhead(night, match)
    .filter((team) => !match.lineups?.some((lineup) => lineup.team === team))
    .map((team) => ({ team, lines: [], revision: 0 }));
}

export function teamsThatBowledAhead({ league, week }: LeagueNight, { teams }: Match): number[] {
  return teams.flatMap(({ team, games }) =>
    games.filter(({ unfinished }) => !unfinished).length >= rulesIn(league, week).games ? team : [],
  );
}
