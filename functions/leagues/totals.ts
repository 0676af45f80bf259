// Copies the totals of a match's game into its teams' scores. It reads the game as it is now, so a stream
// record that comes late or twice does no harm.

import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import { scoresFromLanes } from "../../domain/league/lane-scores.ts";
import { type GameScore, type TeamScores, withGameScores } from "../../domain/league/scores.ts";
import { games } from "../games/keeper.ts";
import { idsInSeries } from "../games/series.ts";
import { type Ledger, type LedgerItem, saveLedger } from "../keeper/ledger.ts";
import type { GameHeading, GameRecord, Tombstone } from "../keeper/record.ts";
import { addChild } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { deleteItem, inParallel } from "../table/dynamo.ts";
import { alignPositionRound, restoreMembers } from "./commitments.ts";
import { loadActiveLeague } from "./league.ts";
import { announceMatches, withMatchEvents } from "./match-events.ts";
import { latestGame, releaseMatch } from "./match-games.ts";
import { type MatchAddress, matchItem, matchOf } from "./matches.ts";
import { postScores } from "./member-results.ts";
import { formatOfScores, SCORES_PACKING, scoresItem } from "./scores.ts";

type MatchGame = MatchAddress & { readonly game: number };

export async function recordTotals(services: Store, stored: GameRecord | Tombstone): Promise<void> {
  const match = matchOf(stored);
  if (!match) return;
  // After any write it checks again, because the game may have changed meanwhile or the write may have lost a
  // race.
  for (;;) {
    const unsaved = await unsavedTotals(services, match, stored);
    if (unsaved.length === 0) break;
    const league = await addChild({
      write: () =>
        withMatchEvents(services, match.league, () =>
          inParallel(unsaved, ({ item, ledger }) =>
            saveLedger(services, item, ledger, formatOfScores(ledger.state)),
          ),
        ),
      loadOwner: () => loadActiveLeague(services, match.league),
      undo: () =>
        inParallel(match.teams, (team) =>
          deleteItem(services, scoresItem(services, match.league, { ...match, team }).key),
        ),
    });
    if (!league) return;
    for (const { ledger } of unsaved) await restoreMembers(services, league, ledger.state);
  }
  if (stored.deleted !== undefined) await releaseIfEmpty(services, match);
  // A game that is over can change its results and leave its totals alone, as when its date is mended.
  const isOver = stored.deleted !== undefined || !whoseTurn(games.stateOf(stored));
  const nights = match.teams.map((team) => ({ week: match.week, team }));
  await postScores(services, match.league, nights, isOver);
  // An earlier attempt may have saved the last totals, and died before it announced the match.
  if (isOver) await announceMatches(services, match.league);
}

/**
 * Returns the teams' scores that lack the game's totals, with them added. The scores are read before the game
 * and saved on condition that they are unchanged, so totals from an older state of the game never overwrite
 * newer ones.
 */
async function unsavedTotals(
  services: Store,
  match: MatchGame,
  { id }: GameHeading,
): Promise<{ item: LedgerItem<TeamScores>; ledger: Ledger<TeamScores> }[]> {
  const sides = await inParallel(match.teams, async (team) => {
    const item = scoresItem(services, match.league, { ...match, team });
    return { item, ledger: await item.load() };
  });
  const { gameId: first } = (await matchItem(services, match).load()).state;
  const game =
    first && idsInSeries(first, match.game).at(-1) === id ? await games.load(services, id) : undefined;
  if (!game) return [];
  const columns = columnsOf(game);
  return sides.flatMap(({ item, ledger }, side) => {
    const state = {
      ...ledger.state,
      bowled: withGameScores(ledger.state.bowled, match.game, columns[side] ?? []),
    };
    return isSame(state, ledger.state) ? [] : [{ item, ledger: { ...ledger, state } }];
  });
}

function columnsOf(stored: GameRecord | Tombstone): GameScore[][] {
  if (stored.deleted !== undefined) return [];
  const game = games.stateOf(stored);
  const board = scoreboardOf(game);
  return game.league?.teams.map((team) => scoresFromLanes(team, board)) ?? [];
}

function isSame(one: TeamScores, other: TeamScores): boolean {
  return SCORES_PACKING.pack(one).equals(SCORES_PACKING.pack(other));
}

// Frees a match whose games have all been deleted. An expired game is gone too, but its totals remain, and so
// its match stays started.
async function releaseIfEmpty(services: Store, match: MatchAddress): Promise<void> {
  const { gameId } = (await matchItem(services, match).load()).state;
  if (!gameId) return finishRelease(services, match);
  if (await latestGame(services, gameId)) return;
  const sides = await inParallel(match.teams, (team) =>
    scoresItem(services, match.league, { ...match, team }).load(),
  );
  if (sides.every(({ state }) => !state.bowled)) await releaseMatch(services, match, gameId);
}

// An earlier attempt may have freed the match, and died before it cleared the pairings of its position round.
async function finishRelease(services: Store, { league, week }: MatchAddress): Promise<void> {
  const record = await loadActiveLeague(services, league);
  if (record) await alignPositionRound(services, record, week);
}
