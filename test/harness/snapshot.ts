// Saves and restores the table of a `useWatchedService`, which is far quicker than making its contents again
// through the API.

import { isDeepStrictEqual } from "node:util";
import { DeleteItemCommand, DynamoDBClient, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { TABLE_NAME as TableName, UNSIGNED } from "../../infra/local/database.ts";
import { everyItem } from "./every-item.ts";

/** Returns `restore`, which puts the table back as it is at this call, and `close`. */
export async function takeSnapshot({ service, database }) {
  // Use a separate client, so that the service's stream does not see restoring an item as a change.
  const client = new DynamoDBClient({ endpoint: database.url, ...UNSIGNED });
  const kept = await itemsOf(service, client);
  async function restore() {
    const present = await itemsOf(service, client);
    for (const [key, { pk, sk }] of present)
      if (!kept.has(key)) await client.send(new DeleteItemCommand({ TableName, Key: { pk, sk } }));
    for (const [key, Item] of kept)
      if (!isDeepStrictEqual(Item, present.get(key)))
        await client.send(new PutItemCommand({ TableName, Item }));
  }
  return { restore, close: () => client.destroy() };
}

async function itemsOf(service, client) {
  await service.settled();
  return new Map((await everyItem(client)).map((item) => [`${item.pk.S} ${item.sk.S}`, item]));
}
