// The work that follows a write to a game. A new game is settled once its hosts have accepted it and it is
// linked into its series. The request settles it if it can, and the stream does if the request dies, so each
// step is safe to repeat.

import { decideGameChanges } from "../../domain/bowling/setup.ts";
import { allow } from "../../domain/ruling.ts";
import { internalChange } from "../keeper/changes.ts";
import { type GameRecord, isSettled, readGameItem } from "../keeper/record.ts";
import type { Item } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { hasMendedDate } from "./dates.ts";
import type { GameServices, HostServices } from "./hosts.ts";
import { games, isGameItem } from "./keeper.ts";

export const GAME_FOLLOW_UP: Consumer<HostServices> = { handles: isGameItem, consume: followGame };

/** Needs a game whose creation is decided: a hidden game must already have been given its lanes. */
export async function settleGame(services: HostServices, record: GameRecord): Promise<void> {
  if (isSettled(record)) return;
  for (const { accept } of services.hostSteps) if (accept && !(await accept(services, record))) return;
  const { series } = games.stateOf(record);
  if (series) await linkSuccessor(services, series.previous, record);
  // In reverse, so that the first host has the last word. A league's new lineup may replace a player, and the account
  // that had claimed that player must have caught up before then.
  for (const host of services.hostSteps.toReversed()) await host.catchUp?.(services, record);
  await games.settle(services, record);
}

/**
 * For the stream. The request has usually settled the game since the record was written, so the game is read
 * again.
 */
export async function settleIfNeeded(services: HostServices, id: string): Promise<void> {
  const record = await games.load(services, id);
  if (record && record.deleted === undefined) await settleGame(services, record);
}

/** Has the hosts move a game in their lists, if its date has ever been mended. */
export async function followDateChange(services: HostServices, record: GameRecord): Promise<void> {
  if (!hasMendedDate(record)) return;
  for (const host of services.hostSteps) await host.afterDateChange?.(services, record);
}

async function followGame(item: Item, services: HostServices): Promise<void> {
  const stored = readGameItem(item);
  if (stored.deleted !== undefined) {
    for (const host of services.hostSteps) await host.afterDeletion?.(services, stored);
  } else if (isSettled(stored)) {
    await followDateChange(services, stored);
    for (const host of services.hostSteps) await host.afterChange?.(services, stored);
  } else if (!stored.hidden) {
    // The hosts are not told of this write. Settling writes the game again, and they are told of that write
    // instead.
    await settleIfNeeded(services, stored.id);
  }
}

// Recording the link raises the previous game's version, so its watchers get a push and can follow to the new
// game.
async function linkSuccessor(services: GameServices, previous: string, successor: GameRecord): Promise<void> {
  const record = await games.load(services, previous);
  if (!record || record.deleted !== undefined) return;
  const { id } = successor;
  const linked = await games.change(services, record, internalChange("link", id), () =>
    allow({ type: "next", id }),
  );
  await carryLimit(services, successor, linked.value.maxGames);
}

// Suppose that `maxGames` was changed on the previous game after its successor was set up, but before the two
// were linked. That change found no successor to pass itself on to, so it is copied here.
async function carryLimit(services: GameServices, successor: GameRecord, limit?: number): Promise<void> {
  const initial = games.stateOf(successor, 0).maxGames;
  if (limit === undefined || limit === initial) return;
  await games.change(services, successor, internalChange("limit", successor.id), (game) =>
    decideGameChanges(game, { maxGames: game.maxGames === initial ? limit : game.maxGames }),
  );
}
