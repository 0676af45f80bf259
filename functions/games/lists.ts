// An alley's or an account's list of games: its order, and where a game is in it.

import { MAX_GAMES } from "../../domain/bowling/series.ts";
import type { StoredList } from "../http/paging.ts";
import {
  firstVersionOf,
  type GameHeading,
  type GameRecord,
  type Tombstone,
  versionOf,
} from "../keeper/record.ts";
import { isUndone } from "../keeper/undone.ts";
import { isListed, type Listing, listingIn, listingsOf, removeListing } from "../owners/listings.ts";
import type { Store } from "../services.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { datesOf, playedAtOf } from "./dates.ts";
import { games } from "./keeper.ts";
import { successorOf } from "./series.ts";

export function gameListOf(owner: string): StoredList {
  return { ...listingsOf(owner, "game"), breakTie: inSeriesOrder };
}

export function listingOf(owner: string, game: GameHeading, at = playedAtOf(game)): Listing {
  return { owner, list: "game", at, id: game.id };
}

/**
 * Returns the game that a list's item names, unless it has gone. Suppose that a slow request lists a next game after that
 * has been undone. The game that takes its place has the same id, and must not be shown for that listing too.
 */
export async function loadListedGame(services: Store, item: Item): Promise<GameRecord | Tombstone | undefined> {
  const { id, at } = listingIn(item);
  const stored = await unlessUnreadable(services, id, () => games.load(services, id));
  const isOutdated =
    isUndone(stored) || (stored && firstVersionOf(stored) > 0 && !datesOf(stored).includes(at));
  return isOutdated ? undefined : stored;
}

/** Looks under each date that the game has had, because its listing may not have been moved yet. */
export async function isGameListed(services: Store, owner: string, game: GameHeading): Promise<boolean> {
  const found = await inParallel(datesOf(game), (at) => isListed(services, listingOf(owner, game, at)));
  return found.includes(true);
}

export async function unlistGame(
  services: Store,
  owner: string,
  game: GameHeading,
  dates = datesOf(game),
): Promise<void> {
  await inParallel(dates, (at) => removeListing(services, listingOf(owner, game, at)));
}

/**
 * Moves a listed game to its present date, using `list` to store the listing there. It starts again if the game has
 * changed meanwhile: the date may have been changed back, to one whose listing this has just removed.
 */
export async function relistGame(
  services: Store,
  owner: string,
  id: string,
  list: (game: GameRecord) => Promise<unknown>,
): Promise<void> {
  for (let seen = -1; ; ) {
    const game = await games.loadIfReadable(services, id);
    if (!game || versionOf(game) === seen) return;
    seen = versionOf(game);
    await list(game);
    await unlistGame(services, owner, game, datesOf(game).slice(0, -1));
  }
}

/**
 * Sorts listings of one time so that each series' games are together, with the last game first. No game is read,
 * because each game's id derives from the id of the game before it.
 */
function inSeriesOrder(tied: readonly Item[]): Item[] {
  const byId = new Map(tied.map((item) => [listingIn(item).id, item]));
  const nextOf = new Map([...byId.keys()].map((id) => [id, nextAmong(byId, id)]));
  const followers = new Set(nextOf.values());
  const lastFirst = (id?: string): Item[] =>
    id ? [...lastFirst(nextOf.get(id)), ...[byId.get(id) ?? []].flat()] : [];
  const firsts = [...byId.keys()].filter((id) => !followers.has(id));
  return firsts.sort().reverse().flatMap(lastFirst);
}

/** Returns the nearest later game of a series that is in `present`. Those between may have another date. */
function nextAmong(present: ReadonlyMap<string, Item>, from: string): string | undefined {
  let id = from;
  for (let ahead = 1; ahead < MAX_GAMES; ahead++) {
    id = successorOf(id);
    if (present.has(id)) return id;
  }
  return undefined;
}
