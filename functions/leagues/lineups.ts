// Brings a match's games into line with the lineups that its item holds.

import type { Setup } from "../../domain/bowling/game.ts";
import { type League, MAX_GAMES_A_NIGHT } from "../../domain/league/league.ts";
import {
  decideLineups,
  hasBegun,
  judgeNextInMatch,
  type Lineup,
  lineupsAfter,
  lineupsBefore,
  type MatchNight,
} from "../../domain/league/lineups.ts";
import { applyClaims } from "../accounts/claims.ts";
import { games } from "../games/keeper.ts";
import { type MatchAddress, matchOf } from "../games/venue.ts";
import { loadGuests } from "../invites/guests.ts";
import type { GameRecord } from "../keeper/record.ts";
import { ownChange } from "../keeper/stamp.ts";
import { allowed, Problem } from "../problem.ts";
import { firstGamesOf, placeInSeries } from "../series/chain.ts";
import type { Services, Store } from "../services.ts";
import { isLive, loadLeague } from "./items.ts";
import { keepingMatch, type MatchState } from "./match-items.ts";
import { Season } from "./season.ts";

/** The set-up that follows `old`, lined up for its match. Past the league's last game it is an ordinary one. */
export async function inMatch(services: Store, old: GameRecord, next: Setup): Promise<Setup> {
  const match = matchOf(old);
  const night = match && (await nightOf(services, match));
  if (!night || match.game >= night.league.rules.games) return next;
  const { state } = await keepingMatch(services, match).load();
  return allowed(judgeNextInMatch(night, lineupsAfter(games.stateOf(old), state.lineups), next));
}

/** The lineups that the match's next game would have as things stand. Throws if it has no game to come. */
export async function lineupsToCome(
  services: Store,
  league: League,
  { teams }: MatchAddress,
  { gameId, lineups }: MatchState,
): Promise<Lineup[]> {
  const latest = await latestGame(services, gameId);
  if (!latest) return lineupsBefore(league, teams, lineups);
  const game = games.stateOf(latest);
  if (hasBegun(game) && (game.series?.number ?? 1) >= league.rules.games)
    throw new Problem("series-over", "The match's last game has begun. Enter any change with its scores.");
  return lineupsAfter(game, lineups);
}

/** Changes the game that is waiting for its first ball, if there is one and it lacks a lineup that was given. */
export async function applyLineups(services: Services, match?: MatchAddress): Promise<void> {
  if (!match) return;
  const { version, state } = await keepingMatch(services, match).load();
  const latest = state.lineups && (await latestGame(services, state.gameId));
  const night = latest && isBehind(latest, state) && (await nightOf(services, match));
  if (!night) return;
  try {
    await games.change(services, latest, ownChange("lineups", String(version)), (game) =>
      decideLineups(night, lineupsAfter(game, state.lineups), game),
    );
  } catch (error) {
    // The first ball got there first, so the lineups wait for the next game.
    if (!(error instanceof Problem && error.code === "has-scores")) throw error;
  }
  // Somebody who is back after a game as a blind may have claimed their player in an earlier one.
  const { first } = placeInSeries(latest);
  if ((await loadGuests(services, first)).claims.length > 0) await applyClaims(services, first);
}

/** The last of a match's games that is still there. */
export async function latestGame(services: Store, first?: string): Promise<GameRecord | undefined> {
  const series = first ? await firstGamesOf(services, first, MAX_GAMES_A_NIGHT) : [];
  return series.filter(matchOf).at(-1);
}

function isBehind(record: GameRecord, { lineups }: MatchState): boolean {
  const game = games.stateOf(record);
  return !hasBegun(game) && lineupsAfter(game, lineups).some((lineup) => lineups?.includes(lineup));
}

async function nightOf(services: Store, { league, week }: MatchAddress): Promise<MatchNight | undefined> {
  const record = await loadLeague(services, league);
  return isLive(record) ? (await Season.load(services, record, week)).night(week) : undefined;
}
