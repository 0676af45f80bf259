// Keeps each bowler's history up to date with their games, and removes it when the bowler is deleted.

import type { AccountOutcome } from "../../domain/bowling/account-result.ts";
import { resultOf } from "../../domain/bowling/statistics.ts";
import { datesOf, playedAtOf } from "../games/dates.ts";
import { everyBowlerOf, games, isGameItem, isImported } from "../games/keeper.ts";
import { isGameListed } from "../games/lists.ts";
import { idsInSeries, positionInSeries, successorOf } from "../games/series.ts";
import { type GameRecord, isSettled, readGameItem, type Tombstone } from "../keeper/record.ts";
import { addChild, removeSome } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { numberIn } from "../table/attributes.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { type ItemKey, keyOfItem } from "../table/keys.ts";
import type { Consumer } from "../table/stream.ts";
import { type BowlerRecord, loadBowler } from "./bowler.ts";
import { changeLogOf, type GameChange } from "./change-log.ts";
import { outcomesIn } from "./outcomes.ts";
import { resultItem, resultsOf, revised, type StoredResult, updated } from "./results.ts";
import { type ResultChange, retally, saveAndTally, saveChange, tallyItemsOf } from "./tally.ts";

/** What a game gives one bowler. Without a result, it withdraws any that they had. */
interface Recording {
  readonly bowler: string;
  readonly result?: StoredResult;
  /** The game's version and time that the result is from, if not the present ones. */
  readonly version?: number;
  readonly playedAt?: number;
  readonly describe?: ResultChange["describe"];
}

const ITEMS_AT_A_TIME = 500;

export const RESULTS_FOLLOW_UP: Consumer<Store> = {
  handles: (item) => isGameItem(item) && item.results !== undefined,
  consume: async (item, services) => {
    const stored = readGameItem(item);
    // An unsettled game is skipped. Settling writes it again, and its results are recorded from that write.
    if (stored.deleted !== undefined || isSettled(stored)) await recordResults(services, item);
  },
};

/**
 * Stores or withdraws the result of every bowler who has ever been in a game, or of `only` that one. It is safe to
 * repeat.
 */
export async function recordResults(services: Store, item: Item, only?: string): Promise<void> {
  const stored = readGameItem(item);
  if (stored.hidden) return;
  const outcomes = outcomesIn(stored);
  const bowlers = everyBowlerOf(stored).filter((bowler) => bowler === (only ?? bowler));
  await inParallel(bowlers, (bowler) =>
    writeHistory(services, bowler, async ({ alley }) => {
      const outcome = outcomes.find(({ account }) => account === bowler);
      const recording = alley ? forRegular(stored, bowler) : outcome && forAccount(services, stored, outcome);
      // A game without the flag has never had a result, so there is none to withdraw.
      if (recording && (recording.result || item.results)) await record(services, stored, recording);
    }),
  );
}

/** Makes an account's own change to one of its results. `edit` returns undefined to leave the item as it is. */
export function editResult(
  services: Store,
  key: ItemKey,
  edit: (stored: Item) => Item | undefined,
  describe: ResultChange["describe"],
): Promise<void> {
  const replace = (stored?: Item): Item | undefined => {
    const edited = stored && edit(stored);
    return edited && revised(edited, stored);
  };
  return writeHistory(services, key.pk.S, () => saveAndTally(services, { key, replace, describe }));
}

/** Tells an account's apps of a change that touches no result. A repeat with the same `cause` is usually left out. */
export function logChange(services: Store, account: string, change: GameChange, cause: string): Promise<void> {
  return writeHistory(services, account, () => saveChange(services, account, change, cause));
}

/** Counts a bowler's tally again from their results. */
export function rebuildTally(services: Store, bowler: string): Promise<void> {
  return writeHistory(services, bowler, () => retally(services, bowler));
}

export async function removeHistory(services: Store, bowler: string): Promise<void> {
  while (!(await removeSomeHistory(services, bowler, ITEMS_AT_A_TIME)));
}

/**
 * Removes up to `count` results and, once none are left, as many logged changes and then tallies. Returns true if that
 * left nothing.
 */
export async function removeSomeHistory(services: Store, bowler: string, count: number): Promise<boolean> {
  for (const range of [resultsOf(bowler), changeLogOf(bowler), tallyItemsOf(bowler)])
    if (!(await removeSome(services, range, count))) return false;
  return true;
}

function forRegular(stored: GameRecord | Tombstone, bowler: string): Recording {
  if (stored.deleted !== undefined) return { bowler };
  const game = games.stateOf(stored);
  const result = resultOf(game, game.players.findIndex(({ regular }) => regular === bowler) + 1);
  return { bowler, result: result && { ...result, playedOn: game.playedOn } };
}

function forAccount(services: Store, stored: GameRecord | Tombstone, outcome: AccountOutcome): Recording {
  const { account, leftAt, playedAt, playedOn, result } = outcome;
  const gameDeleted = stored.deleted !== undefined || undefined;
  const isGone = async (): Promise<boolean> => gameDeleted ?? !(await isGameListed(services, account, stored));
  return {
    bowler: account,
    result: result && { ...result, playedOn, gameId: stored.id, gameDeleted },
    version: leftAt,
    playedAt: leftAt && (playedAt ? Date.parse(playedAt) : stored.playedAt),
    describe: async () => ({ gameId: stored.id, deleted: !result && (await isGone()) }),
  };
}

/** If the game's date was mended, its result is first withdrawn from the other dates, so that it never counts twice. */
async function record(services: Store, stored: GameRecord | Tombstone, recording: Recording): Promise<void> {
  const { attributes, id: gameId } = stored;
  const {
    bowler,
    result,
    describe,
    playedAt = playedAtOf(stored),
    version = numberIn(attributes, "version"),
  } = recording;
  const source = { created: numberIn(attributes, "created"), version };
  // A result that goes with its deleted game cannot come back, so nothing need be noted about it.
  const announceAs = isImported(stored) || (stored.deleted !== undefined && !result) ? undefined : gameId;
  const save = (item: Item, extras?: Partial<ResultChange>): Promise<void> =>
    saveAndTally(services, {
      key: keyOfItem(item),
      replace: (old) => updated(item, old),
      announceAs,
      ...extras,
    });
  const findNeighbours: ResultChange["findNeighbours"] = async () =>
    (stored.deleted === undefined ? await neighboursOf(services, stored) : undefined)?.map((game) => ({
      bowler,
      gameId: game.id,
      playedAt: playedAtOf(game),
    }));
  for (const other of datesOf(stored).filter((date) => date !== playedAt))
    await save(resultItem({ bowler, gameId, playedAt: other }, source));
  await save(resultItem({ bowler, gameId, playedAt }, source, result), {
    findNeighbours,
    describe,
  });
}

/**
 * Runs `write` unless the bowler is deleted. For a deleted bowler it removes the whole history, because their
 * sweep may already have read its last page, and so would miss whatever this or an earlier attempt wrote.
 */
export async function writeHistory(
  services: Store,
  id: string,
  write: (bowler: BowlerRecord) => Promise<void>,
): Promise<void> {
  const loadOwner = (): Promise<BowlerRecord | undefined> =>
    loadBowler(services, id).then((bowler) => (bowler?.name ? bowler : undefined));
  const undo = (): Promise<void> => removeHistory(services, id);
  const bowler = await loadOwner();
  await (bowler ? addChild({ write: () => write(bowler), loadOwner, undo }) : undo());
}

/**
 * Returns the games that can make three in a row with this one: up to two on each side. Returns undefined if
 * one of them has gone, because an expired game's result remains, and its key cannot be known without the game.
 */
async function neighboursOf(services: Store, record: GameRecord): Promise<GameRecord[] | undefined> {
  const { first, number } = positionInSeries(record);
  const found = await inParallel(idsInSeries(first, number - 1).slice(-2), (id) =>
    games.loadIfReadable(services, id),
  );
  let last: GameRecord | undefined = record;
  for (let ahead = 0; last && ahead < 2; ahead++) {
    // The successor is loaded by its derived id and not by this game's link to it. The link is written after
    // the successor, and is lost if this game is deleted and created again.
    const next: GameRecord | undefined = await games.loadIfReadable(services, successorOf(last.id));
    if (next || games.stateOf(last).next) found.push(next);
    last = next;
  }
  return found.every((game) => game !== undefined) ? found : undefined;
}
