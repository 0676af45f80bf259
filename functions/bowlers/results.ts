// Turns a game into its bowlers' results, and those into tallies. Doing so twice, or for an older version, writes nothing.

import type { GameState } from "../../domain/bowling/game.ts";
import { resultOf } from "../../domain/bowling/statistics.ts";
import { BOWLING, games } from "../games/keeper.ts";
import { everyBowlerOf } from "../games/venue.ts";
import { inParallel } from "../in-parallel.ts";
import { gameKey, readGameItem } from "../keeper/record.ts";
import { successorOf } from "../series/chain.ts";
import type { Store } from "../services.ts";
import { numberIn } from "../table/attributes.ts";
import { getItem, type Item } from "../table/dynamo.ts";
import { loadBowler } from "./items.ts";
import { placeFor, removeResult, saveResult } from "./result-items.ts";
import { removeTallies } from "./sweep.ts";
import { retally, retallyAll } from "./tallying.ts";

export async function recordResults(services: Store, item: Item): Promise<void> {
  const stored = readGameItem(item);
  if (stored.hidden) return;
  const game = stored.deleted === undefined ? games.stateOf(stored) : undefined;
  const followed = game && (await isFollowed(services, stored.id, game));
  const source = { created: numberIn(item, "created"), version: numberIn(item, "version") };
  await inParallel(everyBowlerOf(stored), async (bowler) => {
    const address = { bowler, gameId: stored.id, playedAt: stored.playedAt };
    const result = game && resultOf(game, playerNumberOf(bowler, game));
    const isKept = await writeFor(services, bowler, async () => {
      await saveResult(services, address, source, result && { ...result, followed });
      await retally(services, bowler, placeFor(address));
    });
    if (!isKept) await removeResult(services, address);
  });
}

export async function mendTallies(services: Store, bowler: string): Promise<void> {
  await writeFor(services, bowler, () => retallyAll(services, bowler));
}

/** False if the bowler has been deleted. That marks them and then sweeps, so a look after the write lets nothing slip by. */
async function writeFor(services: Store, bowler: string, write: () => Promise<void>): Promise<boolean> {
  const isHere = async (): Promise<boolean> => (await loadBowler(services, bowler))?.name !== undefined;
  if (await isHere()) {
    await write();
    if (await isHere()) return true;
  }
  await removeTallies(services, bowler);
  return false;
}

// A game that was deleted and stored again has no link to the successor that it had.
async function isFollowed(services: Store, id: string, { next }: GameState): Promise<boolean> {
  return Boolean(next ?? (await getItem(services, gameKey({ kind: BOWLING, id: successorOf(id) }))));
}

function playerNumberOf(bowler: string, { players }: GameState): number {
  return players.findIndex(({ regular, account }) => regular === bowler || account === bowler) + 1;
}
