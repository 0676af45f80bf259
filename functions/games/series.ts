// A series of games. Each game's id derives from the id of the game before, so two phones that start the next
// game at once create the same one.

import type { GameState } from "../../domain/bowling/game.ts";
import type { Sale } from "../../domain/bowling/party.ts";
import { MAX_GAMES } from "../../domain/bowling/series.ts";
import { deriveId } from "../ids.ts";
import type { Change } from "../keeper/changes.ts";
import { type GameRecord, isLive, type Tombstone } from "../keeper/record.ts";
import type { Store } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import type { GameServices } from "./hosts.ts";
import { games } from "./keeper.ts";
import { decideSale } from "./party.ts";

// Most series have three games, and the fourth read shows that there is no other.
const GAMES_AT_ONCE = 4;

export function successorOf(id: string): string {
  return deriveId(id, ["next"]);
}

/** Returns the ids of a series' first `count` games, whether or not those games exist. */
export function idsInSeries(first: string, count: number): string[] {
  const ids: string[] = [];
  for (let id = first; ids.length < count; id = successorOf(id)) ids.push(id);
  return ids;
}

/** Returns the game's number in its series, and the id of the first game, which also identifies the series. */
export function positionInSeries(record: GameRecord): { readonly first: string; readonly number: number } {
  return games.fromEvents(record, ({ series }) => series ?? { first: record.id, number: 1 }, 0);
}

export function gamesBefore(services: Store, record: GameRecord): Promise<GameRecord[]> {
  const { first, number } = positionInSeries(record);
  return firstGamesOf(services, first, number - 1);
}

export async function statesBefore(services: Store, record: GameRecord): Promise<GameState[]> {
  return (await gamesBefore(services, record)).map((earlier) => games.stateOf(earlier));
}

export async function everyGameOf(services: Store, first: string): Promise<GameRecord[]> {
  return (await gamesAndTombstonesOf(first, (id) => games.load(services, id))).filter(isLive);
}

/**
 * Returns all that `load` finds of a series, in order, even if its first games have expired. It stops at a game that
 * neither links to a next one nor has one, and otherwise tries every id that the series could have.
 */
export async function gamesAndTombstonesOf(
  first: string,
  load: (id: string) => Promise<GameRecord | Tombstone | undefined>,
): Promise<(GameRecord | Tombstone)[]> {
  const ids = idsInSeries(first, MAX_GAMES);
  const found: (GameRecord | Tombstone | undefined)[] = [];
  const isLast = (stored: (typeof found)[number], index: number): boolean =>
    isLive(stored) && index + 1 < found.length && !found[index + 1] && !games.stateOf(stored).next;
  while (ids.length > 0 && !found.some(isLast))
    found.push(...(await inParallel(ids.splice(0, GAMES_AT_ONCE), load)));
  return found.filter((stored) => stored !== undefined);
}

/**
 * Returns the later games of the series. It continues past a deleted game, even once the tombstone has expired.
 */
export async function gamesAfter(services: Store, record: GameRecord | Tombstone): Promise<GameRecord[]> {
  const chain: (GameRecord | Tombstone | undefined)[] = [record];
  for (let id = successorOf(record.id); chain.length < MAX_GAMES; id = successorOf(id)) {
    const before = chain.at(-1);
    const stored = await games.load(services, id);
    if (!stored && !(isLive(before) && games.stateOf(before).next)) break;
    chain.push(stored);
  }
  return chain.slice(1).filter(isLive);
}

export async function firstGamesOf(services: Store, first: string, count: number): Promise<GameRecord[]> {
  return (await inParallel(idsInSeries(first, count), (id) => games.load(services, id))).filter(isLive);
}

/** Passes a change of the sale on to the later games. The sale is the series', but each game stores it. */
export async function passSaleOn(
  services: GameServices,
  record: GameRecord,
  change: Change,
  sale: Sale,
): Promise<void> {
  const atAnyVersion = { ...change, keyed: false, isMeantFor: () => true };
  for (const later of await gamesAfter(services, record)) {
    const { value } = await games.change(services, later, atAnyVersion, (game) =>
      decideSale(game, later, sale),
    );
    // On a retry, `value` is the game as the first attempt left it. If it had no successor then, stop: a game
    // that was started since may have been given a newer limit, which the retry must not overwrite.
    if (!value.series.next) return;
  }
}
