// Loads the records in test/fixtures/<version>/ of what each release stored and answered. A record is never
// regenerated.

import { readFileSync } from "node:fs";
import { BatchWriteItemCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { signInFrom } from "../../functions/access/sign-in.ts";
import { startEmbeddedDynamo, TABLE_NAME, UNSIGNED } from "../../infra/local/database.ts";
import { startService } from "../../infra/local/service.ts";

export const RELEASES = ["0.1.0", "0.2.0"];

/**
 * The first release had no series, accounts, leagues, feed or exports, so some of its records are simpler or
 * missing.
 */
export const [FIRST, ...LATER] = RELEASES;

const RECORDED_HOST = "pinfall.invalid";
const ITEMS_IN_A_BATCH = 25;

/**
 * Returns one of a release's records. If `url` is given, the links in the record are rewritten to point at it.
 */
export function recordOf(release, name, url = `http://${RECORDED_HOST}`) {
  const text = readFileSync(`test/fixtures/${release}/${name}.json`, "utf8");
  return JSON.parse(text.replaceAll(RECORDED_HOST, new URL(url).host), (field, value) =>
    field === "B" ? Uint8Array.from(Buffer.from(value, "base64")) : value,
  );
}

export async function putItems(dynamo, items) {
  for (let start = 0; start < items.length; start += ITEMS_IN_A_BATCH) {
    const puts = items.slice(start, start + ITEMS_IN_A_BATCH).map((Item) => ({ PutRequest: { Item } }));
    await dynamo.send(new BatchWriteItemCommand({ RequestItems: { [TABLE_NAME]: puts } }));
  }
}

/**
 * Starts the present service on a table that a release filled. As after a deploy, its stream has seen none of
 * the items.
 */
export async function upgradeFrom({ items, storedAt, issuer }, overrides = {}) {
  const database = await startEmbeddedDynamo();
  const now = storedAt ? () => Date.parse(storedAt) : Date.now;
  const services = { now, log: () => {}, signIn: signInFrom(issuer?.url, issuer?.audience), ...overrides };
  const service = await startService({ dynamoEndpoint: database.url, services });
  const dynamo = new DynamoDBClient({ endpoint: database.url, ...UNSIGNED });
  await putItems(dynamo, items).finally(() => dynamo.destroy());
  return { ...service, databaseUrl: database.url, stop: () => service.stop().then(database.stop) };
}

/** Returns each player's marks, with a space between frames. */
export function marksIn({ players }) {
  return players.map(({ frames }) =>
    frames
      .map(({ balls }) => balls.map(({ mark }) => mark).join(""))
      .join(" ")
      .trim(),
  );
}
