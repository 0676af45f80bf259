// What an account has of one game or series, found by a game's id even after the game has gone, and the changes that the
// account itself makes to it.

import type { GameChange } from "../bowlers/change-log.ts";
import { editResult, logChange, recordResults } from "../bowlers/history.ts";
import { describer } from "../bowlers/league-results.ts";
import {
  asMarker,
  type DatedResult,
  hashOf,
  isOfGame,
  loadResultItems,
  paperWeekOf,
  resultIn,
  resultKey,
  resultsIn,
} from "../bowlers/results.ts";
import { datesOf } from "../games/dates.ts";
import { changeGuests, type Guests, loadGuests, withRelease } from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { isGameListed } from "../games/lists.ts";
import { gamesAndTombstonesOf, positionInSeries } from "../games/series.ts";
import { type Change, scoped } from "../keeper/changes.ts";
import { type GameRecord, isLive, type Tombstone } from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import { getItem, type Item, inParallel } from "../table/dynamo.ts";
import { keyOfItem } from "../table/keys.ts";
import { owningAccountOf } from "./account.ts";
import { applyClaims } from "./claims.ts";
import { dropFromAccount } from "./games.ts";
import { removeTags, type SeriesPlace } from "./tags.ts";

type StoredGame = GameRecord | Tombstone;

/** One game in an account's history. It has the game, its result, or both. */
export interface Entry {
  readonly gameId: string;
  readonly place: SeriesPlace;
  readonly record?: GameRecord;
  readonly result?: DatedResult;
}

/** A series as one account knows it. */
export interface KnownSeries {
  readonly account: string;
  /** The id of its first game. */
  readonly first: string;
  /** The key that its results and its tags have. */
  readonly key: string;
}

/** Throws `not-found` unless the account lists the game or has a result from it. */
export async function findEntry(services: Store, account: string, gameId: string): Promise<Entry> {
  const stored = await loadGame(services, gameId);
  const [result] = resultsIn(await resultItemsOf(services, account, gameId, stored));
  const record = isLive(stored) && (await isGameListed(services, account, stored)) ? stored : undefined;
  const place = record ? placeOf(record) : result?.series;
  if (!place) throw notMyGame();
  return { gameId, place, record, result };
}

export function placeOf(record: GameRecord): SeriesPlace {
  const { first, number } = positionInSeries(record);
  return { key: hashOf(first), number };
}

export function seriesFor(account: string, record: GameRecord): KnownSeries {
  const { first } = positionInSeries(record);
  return { account, first, key: hashOf(first) };
}

export function seriesOfEntry(account: string, { gameId, place, record, result }: Entry): KnownSeries {
  return record ? seriesFor(account, record) : { account, first: result?.first ?? gameId, key: place.key };
}

/**
 * Gives up the account's player in the series of the game `gameId`, and removes all that the account has of the
 * series. Suppose that the request dies after its write to the `guests` item. The stream then removes the
 * results of the games that still have the account as a player. Tags, disputed results and those of deleted
 * games stay until the caller retries.
 */
export async function leaveSeries(
  services: GameServices,
  account: string,
  gameId: string,
  change: Change,
): Promise<{ readonly replayed: boolean }> {
  const { series, hadResult } = await seriesOfGame(services, account, gameId);
  const stored = await storedGamesOf(services, series.first);
  const isListed = await inParallel(stored, (game) => isGameListed(services, account, game));
  const listed = stored.filter((_, index) => isListed[index]);
  const { value: guests, replayed } = await release(
    services,
    series,
    stored,
    change,
    hadResult || listed.length > 0,
  );
  // A late retry must not remove what the account has claimed or joined since.
  if (guests.claims.some((claim) => claim.account === account) || guests.joined?.includes(account))
    return { replayed };
  await applyClaims(services, series.first);
  await editResults(services, series, asMarker);
  await removeTags(services, account, series.key);
  for (const game of listed)
    if (owningAccountOf(game) !== account) await dropFromAccount(services, account, game);
  return { replayed };
}

/**
 * Brings the account's results in a series up to date, and then replaces each with what `edit` returns, if anything.
 * Without the first step, a result that the stream had not yet stored would arrive after the edit.
 */
export async function editResults(
  services: Store,
  { account, first, key }: KnownSeries,
  edit: (stored: Item) => Item | undefined,
): Promise<void> {
  const stored = await storedGamesOf(services, first);
  for (const game of stored) await recordResults(services, game.attributes, account);
  for (const item of await loadResultItems(services, account)) {
    const result = resultIn(item);
    if (result?.series.key !== key) continue;
    const game = stored.find(({ id }) => isOfGame(item, id));
    const describe = async (edited: Item): Promise<GameChange> => ({
      gameId: game?.id ?? result.gameId ?? result.key,
      deleted: !resultIn(edited) && !(isLive(game) && (await isGameListed(services, account, game))),
    });
    await editResult(services, keyOfItem(item), edit, result.leagueWeek ? describer(services) : describe);
  }
}

/** Logs a change of tags for the game, and for the later games of its series, which may inherit them. */
export async function logRetagging(
  services: Store,
  account: string,
  entry: Entry,
  { key }: Change,
): Promise<void> {
  const cause = `tags ${hashOf(key)}`;
  const week = entry.result && paperWeekOf(entry.result);
  if (week) return logChange(services, account, { ...week, deleted: false }, cause);
  const later = (await storedGamesOf(services, entry.gameId)).filter(({ id }) => id !== entry.gameId);
  const isMine = await inParallel(later, async (stored) =>
    isLive(stored)
      ? isGameListed(services, account, stored)
      : resultsIn(await resultItemsOf(services, account, stored.id, stored)).length > 0,
  );
  for (const gameId of [entry.gameId, ...later.filter((_, index) => isMine[index]).map(({ id }) => id)])
    await logChange(services, account, { gameId, deleted: false }, cause);
}

/**
 * Records that the account gave its player up. If all the series' games are deleted it writes nothing, as that
 * could create a `guests` item which nothing would ever remove.
 */
async function release(
  services: Store,
  { account, first }: KnownSeries,
  stored: readonly StoredGame[],
  change: Change,
  isMine: boolean,
): Promise<{ readonly value: Guests; readonly replayed: boolean }> {
  const decide = (guests: Guests): Guests => {
    if (!isMine) throw notMyGame();
    return withRelease(guests, { account });
  };
  if (stored.some(isLive)) return changeGuests(services, first, scoped(change, account), decide);
  return { value: decide(await loadGuests(services, first)), replayed: false };
}

/** `hadResult` is also true for a result that has been removed, so that a retry of its removal succeeds. */
async function seriesOfGame(
  services: Store,
  account: string,
  gameId: string,
): Promise<{ readonly series: KnownSeries; readonly hadResult: boolean }> {
  const stored = await loadGame(services, gameId);
  const items = await resultItemsOf(services, account, gameId, stored);
  const [result] = resultsIn(items);
  const first = isLive(stored)
    ? positionInSeries(stored).first
    : (stored?.attributes.first?.S ?? result?.first ?? gameId);
  return { series: { account, first, key: result?.series.key ?? hashOf(first) }, hadResult: items.length > 0 };
}

/** A result's key has its game's time, so once the game's item has expired, all the results are searched. */
export async function resultItemsOf(
  services: Store,
  bowler: string,
  gameId: string,
  stored?: StoredGame,
): Promise<Item[]> {
  if (!stored) return (await loadResultItems(services, bowler)).filter((item) => isOfGame(item, gameId));
  const items = await inParallel(datesOf(stored), (playedAt) =>
    getItem(services, resultKey({ bowler, gameId, playedAt })),
  );
  return items.filter((item) => item !== undefined);
}

/** Returns the games and tombstones of a series, from the game `first` on. */
function storedGamesOf(services: Store, first: string): Promise<StoredGame[]> {
  return gamesAndTombstonesOf(first, (id) => loadGame(services, id));
}

// A damaged game must not stop an account from reading or removing its own result.
function loadGame(services: Store, id: string): Promise<StoredGame | undefined> {
  return unlessUnreadable(services, id, () => games.load(services, id));
}

function notMyGame(): Problem {
  return new Problem("not-found", "This account has no game with this id.");
}
