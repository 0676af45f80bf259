// An account's list of games, and the attributes by which a game knows the accounts that list it.

import { whoseTurn } from "../../domain/bowling/turn.ts";
import { logChange } from "../bowlers/history.ts";
import { MAX_JOINED } from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { isGameListed, listingOf, unlistGame } from "../games/lists.ts";
import { type GameHeading, type GameRecord, gameKey } from "../keeper/record.ts";
import { saveListing } from "../owners/listings.ts";
import { addChild } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { numeric } from "../table/attributes.ts";
import { inParallel, updateItem } from "../table/dynamo.ts";
import { HAS_RESULTS } from "../table/keys.ts";
import { loadAccount, owningAccountOf } from "./account.ts";
import { removeAccountFromGame } from "./sweep.ts";

export async function addToAccount(services: GameServices, account: string, record: GameRecord): Promise<void> {
  await listGame(services, account, record);
  await logChange(services, account, { gameId: record.id, deleted: false }, "added");
}

export async function listGame(services: GameServices, account: string, record: GameRecord): Promise<void> {
  const listing = listingOf(account, record);
  await addChild({
    write: () => saveListing(services, listing, record.expires),
    loadOwner: async () => (await loadAccount(services, account))?.state.name,
    undo: () => removeAccountFromGame(services, listing),
  });
}

/** Lists a game for an account that has joined it and is no player, and has the game remember that account. */
export async function addAsOnlooker(
  services: GameServices,
  account: string,
  record: GameRecord,
): Promise<void> {
  const isOver = !whoseTurn(games.stateOf(record));
  if (!knownAccountsOf(record).includes(account))
    await updateItem(services, gameKey(record), {
      UpdateExpression: `ADD onlookers :account${isOver ? " SET results = :flag" : ""}`,
      ConditionExpression:
        "attribute_exists(journal) AND (attribute_not_exists(onlookers) OR size(onlookers) < :most)",
      ExpressionAttributeValues: {
        ":account": { SS: [account] },
        ":most": numeric(MAX_JOINED),
        ...(isOver && { ":flag": HAS_RESULTS.results }),
      },
    });
  await addToAccount(services, account, record);
}

export async function dropFromAccount(services: Store, account: string, game: GameHeading): Promise<void> {
  await unlistGame(services, account, game);
  await logChange(services, account, { gameId: game.id, deleted: true }, "dropped");
}

/** Returns those of `candidates` that have the game on their lists. */
export async function listersAmong(
  services: Store,
  game: GameHeading,
  candidates: readonly string[],
): Promise<string[]> {
  const isListed = await inParallel(candidates, (account) => isGameListed(services, account, game));
  return candidates.filter((_, index) => isListed[index]);
}

/**
 * Returns every account that may list the game: its maker, its onlookers, and all who were ever its players. Some of the
 * last may be an alley's regulars, who have no lists. It works for a deleted game too.
 */
export function knownAccountsOf(game: GameHeading): string[] {
  const { linked, onlookers } = game.attributes;
  return [...new Set([owningAccountOf(game) ?? [], linked?.S?.split(",") ?? [], onlookers?.SS ?? []].flat())];
}
