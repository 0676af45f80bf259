// Rebuilds bowlers' results and leagues' totals from the games, and tallies from the results. It scans the
// table, which no Lambda may do, so an operator runs it from the command line.

import { type DynamoDBClient, paginateScan } from "@aws-sdk/client-dynamodb";
import { BOWLER } from "../functions/bowlers/bowler.ts";
import { rebuildTally, recordResults } from "../functions/bowlers/history.ts";
import { readGameItem } from "../functions/keeper/record.ts";
import { recordTotals } from "../functions/leagues/totals.ts";
import { RUNTIME, type Store } from "../functions/services.ts";
import type { Item } from "../functions/table/dynamo.ts";
import { inParallel } from "../functions/table/dynamo.ts";

export interface Rebuilt {
  readonly games: number;
  /** A message for each game or bowler that could not be rebuilt. */
  readonly failures: readonly string[];
}

/** It is safe to run while the service is running, because a result is never replaced by an older one. */
export async function rebuildResults(dynamo: DynamoDBClient, tableName: string): Promise<Rebuilt> {
  const services = { ...RUNTIME, dynamo, tableName };
  const scan = {
    TableName: tableName,
    ConsistentRead: true,
    FilterExpression: "attribute_exists(results) OR attribute_exists(totals) OR sk = :bowler",
    ExpressionAttributeValues: { ":bowler": { S: BOWLER } },
  };
  const failures: string[] = [];
  let games = 0;
  for await (const { Items = [] } of paginateScan({ client: dynamo }, scan)) {
    await inParallel(Items, async (item) => {
      const id = item.pk?.S ?? "";
      const isGame = item.sk?.S !== BOWLER;
      try {
        await (isGame ? rebuildGame(services, item) : rebuildTally(services, id));
        if (isGame) games++;
      } catch (error) {
        failures.push(`${isGame ? "Game" : "Bowler"} ${id}: ${(error as Error).message}`);
      }
    });
  }
  return { games, failures };
}

async function rebuildGame(services: Store, item: Item): Promise<void> {
  if (item.results) await recordResults(services, item);
  if (item.totals) await recordTotals(services, readGameItem(item));
}
