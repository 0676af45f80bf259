// Reads the items of one partition, a page at a time. No function ever scans the table.

import { QueryCommand, type QueryInput } from "@aws-sdk/client-dynamodb";
import type { Store } from "../services.ts";
import { cutOff, type Item, rethrow } from "./dynamo.ts";
import { itemKey } from "./keys.ts";

// Sorts after every character that a key has.
const END = "~";

export interface Range {
  readonly partition: string;
  /** What the sort keys start with. */
  readonly prefix: string;
  /** The least and the greatest start of what follows the prefix. */
  readonly from?: string;
  readonly to?: string;
  /** Go on after the item with this after its prefix. */
  readonly after?: string;
  readonly limit?: number;
}

/** Yields the range's items, the greatest key first, through as many of DynamoDB's 1 MB pages as it takes. */
async function* query(services: Store, range: Range): AsyncGenerator<Item> {
  const asked = { ...inputFor(range), TableName: services.tableName };
  let start: Item | undefined = range.after ? itemKey(range.partition, range.prefix + range.after) : undefined;
  do {
    const command: QueryCommand = new QueryCommand({ ...asked, ExclusiveStartKey: start });
    const page = await services.dynamo.send(command, cutOff(services)).catch(rethrow);
    yield* page.Items ?? [];
    start = page.LastEvaluatedKey;
  } while (start);
}

export async function queryAll(services: Store, range: Range): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of query(services, range)) items.push(item);
  return items;
}

/** At most `count` items, without reading any more. */
export async function queryFirst(services: Store, range: Range, count: number): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of query(services, { ...range, limit: count })) if (items.push(item) === count) break;
  return items;
}

function inputFor({ partition, prefix, from = "", to = "", limit }: Range): Omit<QueryInput, "TableName"> {
  return {
    KeyConditionExpression: "pk = :pk AND sk BETWEEN :from AND :to",
    ExpressionAttributeValues: {
      ":pk": { S: partition },
      ":from": { S: prefix + from },
      ":to": { S: prefix + to + END },
    },
    ConsistentRead: true,
    ScanIndexForward: false,
    Limit: limit,
  };
}
