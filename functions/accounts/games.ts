// An account's list of games: putting a game on it, and taking one off.

import { whoseTurn } from "../../domain/bowling/turn.ts";
import { logChange } from "../bowlers/history.ts";
import { MAX_JOINED } from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { listingOf, unlistGame } from "../games/lists.ts";
import { type GameHeading, type GameRecord, gameKey } from "../keeper/record.ts";
import { saveListing } from "../owners/listings.ts";
import { addChild } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { numeric } from "../table/attributes.ts";
import { updateItem } from "../table/dynamo.ts";
import { HAS_RESULTS } from "../table/keys.ts";
import { loadAccount } from "./account.ts";
import { knownAccountsOf } from "./listers.ts";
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
