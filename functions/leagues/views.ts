// A league and its weeks as callers see them.

import { MAX_GAMES_A_NIGHT } from "../../domain/league/league.ts";
import type { LineGame as ReckonedGame, MatchSide as ReckonedSide } from "../../domain/league/match.ts";
import { idsInSeries } from "../series/chain.ts";
import type { Store } from "../services.ts";
import type { League, LineGame, MatchSide, Week } from "./answers.ts";
import type { LiveLeague } from "./items.ts";
import { loadMatches, type StoredMatch } from "./match-items.ts";
import { Season } from "./season.ts";

export function leagueView({ id, alley, league }: Pick<LiveLeague, "id" | "alley" | "league">): League {
  const members = league.members.map(({ bowlerId, ...member }) => ({
    ...member,
    regular: bowlerId !== undefined || undefined,
  }));
  return { id, ...league, atAlley: alley !== undefined || undefined, members };
}

export async function showWeek(services: Store, record: LiveLeague, number: number): Promise<Week> {
  const [season, matches] = await loadWeek(services, record, number);
  return weekView(season, matches, number);
}

export function loadWeek(
  services: Store,
  record: LiveLeague,
  number: number,
): Promise<[Season, StoredMatch[]]> {
  return Promise.all([Season.load(services, record, number), loadMatches(services, record.id, number)]);
}

export function weekView(season: Season, stored: readonly StoredMatch[], number: number): Week {
  const week = season.week(number);
  const matches = week.matches.map(({ lanes, teams }) => {
    const { gameId, lineups } =
      stored.find((each) => each.teams.join() === teams.map(({ team }) => team).join()) ?? {};
    const gameIds = gameIdsFrom(gameId);
    return { lanes, teams: teams.map((side) => sideView(season, number, side, gameIds)), gameId, lineups };
  });
  return { ...week, matches };
}

/** The ids that a match's games have, or will have. */
export function gameIdsFrom(first?: string): string[] {
  return first ? idsInSeries(first, MAX_GAMES_A_NIGHT) : [];
}

export function gameView({ onLanes, ...game }: ReckonedGame, gameId?: string): LineGame {
  return { ...game, gameId: onLanes && !game.blind && !game.vacant ? gameId : undefined };
}

function sideView(season: Season, week: number, side: ReckonedSide, gameIds: readonly string[]): MatchSide {
  const { version = 0, scores } = season.stored(week, side.team) ?? {};
  const lines = side.lines.map(({ points, games }) => ({
    points,
    games: games.map((game, index) => gameView(game, gameIds[index])),
  }));
  return { ...side, version, lines, ...scores };
}
