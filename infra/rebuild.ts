// Rebuilds games' links to accounts from the claims, bowlers' results and leagues' totals from the games, and tallies from the results. It scans the
// table, which no Lambda may do, so an operator runs it from the command line.

import { type DynamoDBClient, paginateScan } from "@aws-sdk/client-dynamodb";
import { applyClaims } from "../functions/accounts/claims.ts";
import { BOWLER } from "../functions/bowlers/bowler.ts";
import { rebuildTally, recordResults } from "../functions/bowlers/history.ts";
import { HOST_RULES } from "../functions/entry/features.ts";
import { GUESTS, loadGuests } from "../functions/games/guests.ts";
import type { GameServices } from "../functions/games/hosts.ts";
import { BOWLING } from "../functions/games/keeper.ts";
import { everyGameOf } from "../functions/games/series.ts";
import { readGameItem } from "../functions/keeper/record.ts";
import { recordTotals } from "../functions/leagues/totals.ts";
import { RUNTIME, type Store } from "../functions/services.ts";
import { textIn } from "../functions/table/attributes.ts";
import type { Item } from "../functions/table/dynamo.ts";
import { inParallel } from "../functions/table/dynamo.ts";

export interface Rebuilt {
  readonly games: number;
  /** A message for each game, series or bowler that could not be rebuilt. */
  readonly failures: readonly string[];
}

const KINDS = {
  [BOWLING]: { name: "Game", rebuild: rebuildGame },
  [BOWLER]: {
    name: "Bowler",
    rebuild: (services: Store, item: Item) => rebuildTally(services, textIn(item, "pk")),
  },
  [GUESTS]: { name: "Series", rebuild: rebuildClaims },
};

/** It is safe to run while the service is running, because a result is never replaced by an older one. */
export async function rebuildResults(dynamo: DynamoDBClient, tableName: string): Promise<Rebuilt> {
  // No game is shown to anybody, so the service's addresses are not needed.
  const services = { ...RUNTIME, dynamo, tableName, publicUrl: "", liveUrl: "", hostRules: HOST_RULES };
  const scan = {
    TableName: tableName,
    ConsistentRead: true,
    FilterExpression: "attribute_exists(results) OR attribute_exists(totals) OR sk IN (:bowler, :guests)",
    ExpressionAttributeValues: { ":bowler": { S: BOWLER }, ":guests": { S: GUESTS } },
  };
  const failures: string[] = [];
  let games = 0;
  for await (const { Items = [] } of paginateScan({ client: dynamo }, scan)) {
    await inParallel(Items, async (item) => {
      const kind = KINDS[item.sk?.S as keyof typeof KINDS];
      try {
        await kind.rebuild(services, item);
        if (kind === KINDS.game) games++;
      } catch (error) {
        failures.push(`${kind.name} ${item.pk?.S}: ${(error as Error).message}`);
      }
    });
  }
  return { games, failures };
}

async function rebuildGame(services: Store, item: Item): Promise<void> {
  if (item.results) await recordResults(services, item);
  if (item.totals) await recordTotals(services, readGameItem(item));
}

// The results are recorded here, because a stopped local service has no stream to follow these writes.
async function rebuildClaims(services: GameServices, item: Item): Promise<void> {
  const series = textIn(item, "pk");
  const { claims, released = [] } = await loadGuests(services, series);
  if (claims.length + released.length === 0) return;
  await applyClaims(services, series);
  for (const game of await everyGameOf(services, series)) await recordResults(services, game.attributes);
}
