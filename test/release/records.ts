// What each release left behind, as test/fixtures/<version>/ records it. A record is never made again.

import { readFileSync } from "node:fs";
import { BatchWriteItemCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { signInFrom } from "../../functions/access/sign-in.ts";
import { TABLE_NAME, UNSIGNED } from "../../infra/local/database.ts";
import { startEmbeddedDynamo } from "../../infra/local/embedded-dynamo.ts";
import { startService } from "../../infra/local/service.ts";

export const RELEASES = ["0.1.0", "0.2.0"];

/** The first had no series, accounts, leagues, feed or exports, so some of its records are simpler or missing. */
export const [FIRST, ...LATER] = RELEASES;

const RECORDED_HOST = "pinfall.invalid";
const ITEMS_IN_A_BATCH = 25;

/** Links in the record lead to the service at `url`, if one is given. */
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

/** Today's service on a table that a release filled. As after a deploy, its stream has seen none of the items. */
export async function upgradeFrom({ items, storedAt, issuer }) {
  const database = await startEmbeddedDynamo();
  const now = storedAt ? () => Date.parse(storedAt) : Date.now;
  const services = { now, log: () => {}, signIn: signInFrom(issuer?.url, issuer?.audience) };
  const service = await startService({ dynamoEndpoint: database.url, services });
  const dynamo = new DynamoDBClient({ endpoint: database.url, ...UNSIGNED });
  await putItems(dynamo, items).finally(() => dynamo.destroy());
  return { ...service, stop: () => service.stop().then(database.stop) };
}

/** Each player's marks, with a space between frames. */
export function marksIn({ players }) {
  return players.map(({ frames }) =>
    frames
      .map(({ balls }) => balls.map(({ mark }) => mark).join(""))
      .join(" ")
      .trim(),
  );
}
