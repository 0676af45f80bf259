// A series of games. Each game's id derives from the id of the game before, so two phones that start the next
// game at once create the same one.

import { dateOfNext, judgeDate } from "../../domain/bowling/game-date.ts";
import { judgeLatecomers } from "../../domain/bowling/roster.ts";
import { judgeNext, MAX_GAMES } from "../../domain/bowling/series.ts";
import { decideGameChanges } from "../../domain/bowling/setup.ts";
import { deriveId } from "../ids.ts";
import { type Change, indexOfRepeat } from "../keeper/changes.ts";
import { type GameRecord, isLive, saveNewGame, type Tombstone } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { PENDING } from "../table/keys.ts";
import type { GameServices, HostServices } from "./hosts.ts";
import { games } from "./keeper.ts";
import type { NextGame } from "./requests.ts";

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
export async function gamesAfter(services: Store, record: GameRecord): Promise<GameRecord[]> {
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

/**
 * Returns the game's successor, and whether this call created it. Writing the successor is the deciding write,
 * and `settleGame` does the rest. If-Match is checked against the old game only while that has no successor.
 */
export async function findOrStartSuccessor(
  services: HostServices,
  old: GameRecord,
  change: Change,
  asked: NextGame,
): Promise<{ readonly record: GameRecord; readonly isNew: boolean }> {
  const id = successorOf(old.id);
  // Throws if this idempotency key was already used for a change to the old game.
  indexOfRepeat(change.stamp, old.entries);
  let stored = await games.load(services, id);
  if (!stored && !games.stateOf(old).next) {
    games.requireVersion(services, old, change);
    const record = await buildSuccessor(services, old, change, asked);
    if (await saveNewGame(services, record)) return { record, isNew: true };
    stored = await games.load(services, id);
  }
  if (!stored || stored.deleted !== undefined)
    throw new Problem(
      "not-found",
      "The next game has been deleted, and a game has only one. Start a new game.",
    );
  return { record: stored, isNew: false };
}

/** The successor gets the old game's token hashes, so every token of the old game is valid for it too. */
async function buildSuccessor(
  services: HostServices,
  old: GameRecord,
  change: Change,
  asked: NextGame,
): Promise<GameRecord> {
  const game = games.stateOf(old);
  const date = dateOfNext(game, asked);
  const playedAt = allowed(judgeDate(date));
  let next = allowed(judgeNext(game, old, asked.players));
  for (const host of services.hostSteps) next = (await host.setUpNext?.(services, old, next)) ?? next;
  const setup = { ...allowed(judgeLatecomers(next, asked.latecomers)), playedOn: date.playedOn };
  const attributes: Item = { ...PENDING };
  for (const host of services.hostSteps)
    Object.assign(attributes, host.attributesOfNext?.(services, old, setup));
  const holders = { id: successorOf(old.id), ownerHash: old.ownerHash, scorerHash: old.scorerHash };
  return games.buildRecord(services, holders, change, { setup, playedAt, attributes });
}

/** Passes a change of `maxGames` on to the later games. The limit is the series', but each game stores it. */
export async function limitLaterGames(
  services: GameServices,
  record: GameRecord,
  change: Change,
  maxGames: number,
): Promise<void> {
  const atAnyVersion = { ...change, isMeantFor: () => true };
  for (const later of await gamesAfter(services, record)) {
    const { value } = await games.change(services, later, atAnyVersion, (game) =>
      decideGameChanges(game, { maxGames }),
    );
    // On a retry, `value` is the game as the first attempt left it. If it had no successor then, stop: a game
    // that was started since may have been given a newer limit, which the retry must not overwrite.
    if (!value.series.next) return;
  }
}
