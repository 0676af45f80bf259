// Keeps each bowler's history up to date with their games, and removes it when the bowler is deleted.

import type { GameState } from "../../domain/bowling/game.ts";
import { resultOf } from "../../domain/bowling/statistics.ts";
import { everyBowlerOf, games, isGameItem } from "../games/keeper.ts";
import { idsInSeries, positionInSeries, successorOf } from "../games/series.ts";
import { type GameHeading, type GameRecord, isSettled, readGameItem } from "../keeper/record.ts";
import { addChild, removeSome } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { numberIn } from "../table/attributes.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { loadBowler } from "./bowler.ts";
import { type ResultAddress, resultItem, resultsOf } from "./results.ts";
import { type FindNeighbours, retally, saveAndTally, talliesOf } from "./tally.ts";

const ITEMS_AT_A_TIME = 500;

export const RESULTS_FOLLOW_UP: Consumer<Store> = {
  handles: (item) => isGameItem(item) && item.results !== undefined,
  consume: async (item, services) => {
    const stored = readGameItem(item);
    // An unsettled game is skipped. Settling writes it again, and its results are recorded from that write.
    if (stored.deleted !== undefined || isSettled(stored)) await recordResults(services, item);
  },
};

/** Stores or withdraws the result of every bowler who has ever been in a game. It is safe to repeat. */
export async function recordResults(services: Store, item: Item): Promise<void> {
  const stored = readGameItem(item);
  if (stored.hidden) return;
  const game = stored.deleted === undefined ? games.stateOf(stored) : undefined;
  const source = { created: numberIn(item, "created"), version: numberIn(item, "version") };
  await inParallel(everyBowlerOf(stored), (bowler) => {
    const addressOf = ({ id, playedAt }: GameHeading): ResultAddress => ({ bowler, gameId: id, playedAt });
    const result = resultItem(addressOf(stored), source, game && resultOf(game, playerNumberOf(bowler, game)));
    const findNeighbours: FindNeighbours = async () =>
      stored.deleted === undefined ? (await neighboursOf(services, stored))?.map(addressOf) : undefined;
    return writeHistory(services, bowler, () => saveAndTally(services, result, findNeighbours));
  });
}

/** Counts a bowler's tally again from their results. */
export function rebuildTally(services: Store, bowler: string): Promise<void> {
  return writeHistory(services, bowler, () => retally(services, bowler));
}

export async function removeHistory(services: Store, bowler: string): Promise<void> {
  while (!(await removeSomeHistory(services, bowler, ITEMS_AT_A_TIME)));
}

/**
 * Removes up to `count` results and, once none are left, as many tallies. Returns true if that left nothing.
 */
export async function removeSomeHistory(services: Store, bowler: string, count: number): Promise<boolean> {
  return (
    (await removeSome(services, resultsOf(bowler), count)) && removeSome(services, talliesOf(bowler), count)
  );
}

/**
 * Runs `write` unless the bowler is deleted. For a deleted bowler it removes the whole history, because their
 * sweep may already have read its last page, and so would miss whatever this or an earlier attempt wrote.
 */
async function writeHistory(services: Store, bowler: string, write: () => Promise<void>): Promise<void> {
  const loadOwner = async (): Promise<string | undefined> => (await loadBowler(services, bowler))?.name;
  const undo = (): Promise<void> => removeHistory(services, bowler);
  await ((await loadOwner()) ? addChild({ write, loadOwner, undo }) : undo());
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

function playerNumberOf(bowler: string, { players }: GameState): number {
  return players.findIndex(({ regular, account }) => regular === bowler || account === bowler) + 1;
}
