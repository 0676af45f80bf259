// A match's games: reserving the match for its first game, and keeping each game's players in step with the
// lineups.

import type { Setup } from "../../domain/bowling/game.ts";
import { hasBegun } from "../../domain/bowling/series.ts";
import { type Lineup, lineupsAfter } from "../../domain/league/fixture.ts";
import { type League, MAX_GAMES_A_NIGHT } from "../../domain/league/league.ts";
import {
  decideLineups,
  judgeNextInMatch,
  lineupsBefore,
  type MatchNight,
} from "../../domain/league/lineups.ts";
import { rulesIn } from "../../domain/league/past.ts";
import { pairingOf } from "../../domain/league/schedule.ts";
import { applyClaims } from "../accounts/claims.ts";
import { alleyOf } from "../alleys/alley.ts";
import { vacateLanes } from "../alleys/floor.ts";
import { loadGuests } from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { firstGamesOf, positionInSeries } from "../games/series.ts";
import { stepFor } from "../games/settling.ts";
import { internalChange } from "../keeper/changes.ts";
import { changeLedger } from "../keeper/ledger.ts";
import { type GameRecord, saveTombstoneRegardless } from "../keeper/record.ts";
import { addChild } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { deleteItem } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { alignPositionRound } from "./commitments.ts";
import { isActiveLeague, loadActiveLeague, raiseLeagueVersion } from "./league.ts";
import {
  isMatchItem,
  type MatchAddress,
  type MatchState,
  matchAddressIn,
  matchItem,
  matchOf,
} from "./matches.ts";
import { Season } from "./season.ts";

export const LINEUPS_FOLLOW_UP: Consumer<GameServices> = {
  handles: isMatchItem,
  consume: (item, services) => applyLineups(services, matchAddressIn(item)),
};

/**
 * Records a new game as its match's first. The match's item decides, so a match starts only once. If another
 * game already has the match, or the match has left the schedule, this deletes the game and returns false.
 */
export async function reserveMatch(services: Store, game: GameRecord): Promise<boolean> {
  const match = matchOf(game);
  if (!match) return true;
  const { value: state } = await changeLedger(
    services,
    matchItem(services, match),
    internalChange("start", game.id),
    (before) => ({ ...before, gameId: before.gameId ?? game.id }),
  );
  if (state.gameId === game.id && (await isScheduled(services, match))) return true;
  if (state.gameId === game.id) await releaseMatch(services, match, game.id);
  const alley = alleyOf(game)?.alley;
  if (alley) await vacateLanes(services, alley, game);
  await saveTombstoneRegardless(services, game);
  return false;
}

/** Lets the match be started again, if it still belongs to the series that starts with the game `first`. */
export async function releaseMatch(services: Store, match: MatchAddress, first: string): Promise<void> {
  const item = matchItem(services, match);
  const record = await addChild({
    write: () =>
      changeLedger(services, item, internalChange("release", first), (state) =>
        state.gameId === first ? {} : state,
      ),
    loadOwner: () =>
      raiseLeagueVersion(services, match.league).then((now) => (isActiveLeague(now) ? now : undefined)),
    undo: () => deleteItem(services, item.key),
  });
  if (record) await alignPositionRound(services, record, match.week);
}

async function isScheduled(services: Store, { league: id, week, teams }: MatchAddress): Promise<boolean> {
  const record = await raiseLeagueVersion(services, id);
  if (!isActiveLeague(record)) return false;
  const { league } = await alignPositionRound(services, record, week);
  return pairingOf(league, week, teams[0] ?? 0)?.teams.join() === teams.join();
}

/**
 * Returns the set-up of the game after `old`, with its match's lineups. After the league's last game of the
 * night, or outside a match, it returns `next` unchanged.
 */
export async function withMatchLineups(services: Store, old: GameRecord, next: Setup): Promise<Setup> {
  const match = matchOf(old);
  const night = match && (await nightOf(services, match));
  if (!night || match.game >= rulesIn(night.league, match.week).games) return next;
  const { state } = await matchItem(services, match).load();
  return allowed(judgeNextInMatch(night, lineupsAfter(games.stateOf(old), state.lineups), next));
}

/** Returns the lineups that the match's next game would have. Throws if its last game has already begun. */
export async function nextLineups(
  services: Store,
  league: League,
  { week, teams }: MatchAddress,
  { gameId, lineups }: MatchState,
): Promise<Lineup[]> {
  const latest = await latestGame(services, gameId);
  if (!latest) return lineupsBefore(league, week, teams, lineups);
  const game = games.stateOf(latest);
  if (hasBegun(game) && (game.series?.number ?? 1) >= rulesIn(league, week).games)
    throw new Problem("series-over", "The match's last game has begun. Enter any change with its scores.");
  return lineupsAfter(game, lineups);
}

/** Gives the stored lineups to the match's game that is waiting for its first ball, if that game lacks them. */
export async function applyLineups(services: GameServices, match?: MatchAddress): Promise<void> {
  if (!match) return;
  const { version, state } = await matchItem(services, match).load();
  const latest = state.lineups && (await latestGame(services, state.gameId));
  const night = latest && lacksLineups(latest, state) && (await nightOf(services, match));
  if (!night) return;
  try {
    await games.change(services, latest, stepFor("lineups", latest, String(version)), (game) =>
      decideLineups(night, lineupsAfter(game, state.lineups), game),
    );
  } catch (error) {
    // The first ball was bowled meanwhile, so the lineups wait for the next game.
    if (!(error instanceof Problem && error.code === "has-scores")) throw error;
  }
  // A member who returns after a game as a blind may have claimed their player in an earlier game.
  const { first } = positionInSeries(latest);
  if ((await loadGuests(services, first)).claims.length > 0) await applyClaims(services, first);
}

/** Returns the last of a match's games that still exists. */
export async function latestGame(services: Store, first?: string): Promise<GameRecord | undefined> {
  const series = first ? await firstGamesOf(services, first, MAX_GAMES_A_NIGHT) : [];
  return series.filter(matchOf).at(-1);
}

function lacksLineups(record: GameRecord, { lineups }: MatchState): boolean {
  const game = games.stateOf(record);
  return !hasBegun(game) && lineupsAfter(game, lineups).some((lineup) => lineups?.includes(lineup));
}

async function nightOf(services: Store, { league, week }: MatchAddress): Promise<MatchNight | undefined> {
  const record = await loadActiveLeague(services, league);
  return record && (await Season.load(services, record, week)).night(week);
}
