// Puts a watched service's table back as it was, which is far quicker than making its contents again through the API.

import { isDeepStrictEqual } from "node:util";
import { DeleteItemCommand, DynamoDBClient, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { TABLE_NAME as TableName, UNSIGNED } from "../../infra/local/database.ts";
import { everyItem } from "./every-item.ts";

/** Gives `restore`, which brings back the table as it is now, and `close`. */
export async function takeSnapshot({ service, database }) {
  // A client of its own, so that the service's stream does not take a restored item for a change.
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
