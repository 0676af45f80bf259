// How large a stored game gets. DynamoDB bills a write by the item's size.

import { randomUUID } from "node:crypto";
import { UpdateItemCommand } from "@aws-sdk/client-dynamodb";
import { expect, test } from "vitest";
import { gameKey } from "../../functions/keeper/record.ts";
import { connectLocally, TABLE_NAME as TableName } from "../../infra/local/database.ts";
import { expectProblem } from "../harness/caller.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService({ retentionDays: 90 });
const { api } = watched;

// Returns the write units that the database reports for an update that changes nothing.
async function writeUnits(dynamo, { id }) {
  const update = { UpdateExpression: "SET version = version", ReturnConsumedCapacity: "TOTAL" };
  const { ConsumedCapacity } = await dynamo.send(
    new UpdateItemCommand({ TableName, Key: gameKey({ kind: "game", id }), ...update }),
  );
  return ConsumedCapacity.CapacityUnits;
}

test("the longest five-player game, with a key and named pins on every ball, averages at most 1.5 write units", async () => {
  const dynamo = connectLocally(watched.database.url);
  const game = await api.start(["Jennifer", "Austin", "Mei", "Omar", "Zoë"]);
  const units = [];
  for (let now = game; now.turn; watched.skewMs += 30_000) {
    now = (await api.bowl(game, { standing: now.turn.pinsUp === 10 ? [7, 10] : [] }, { key: randomUUID() }))
      .body;
    units.push(await writeUnits(dynamo, game));
  }
  expect(units).toHaveLength(105);
  expect(units.reduce((sum, each) => sum + each) / units.length).toBeLessThanOrEqual(1.5);
  expect(watched.proxy.calls).toHaveLength(1 + 2 * 105);
});

test("past 64 KB a game takes only bowls, so it can still finish", async () => {
  const game = await api.start(["Jo"]);
  const rename = (key) =>
    api.change(game, "PATCH", "/players/1", { name: `A${"\u0301".repeat(740)}` }, { key });
  for (let count = 1; count <= 44; count++) expect((await rename(`k${count}`)).status).toBe(200);
  expectProblem(await rename("k45"), 409, "too-many-changes");
  expectProblem(await api.change(game, "POST", "/undo"), 409, "too-many-changes");
  expect((await rename("k44")).status).toBe(200);
  expect((await api.bowlAll(game, Array(12).fill(10))).status).toBe("finished");
});
