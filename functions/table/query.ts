// Reads a range of the items in one partition. No Lambda ever scans the table.

import { QueryCommand, type QueryInput } from "@aws-sdk/client-dynamodb";
import type { Store } from "../services.ts";
import { abortOptions, type Item, rethrow } from "./dynamo.ts";
import { itemKey } from "./keys.ts";

// Sorts after every character that is used in a sort key.
const END = "~";

export interface KeyRange {
  readonly partition: string;
  /** What the sort keys start with. */
  readonly prefix: string;
  /** Inclusive bounds on what follows the prefix. A key that starts with `to` is in the range. */
  readonly from?: string;
  readonly to?: string;
  /** Resumes after the item whose sort key is the prefix followed by this. */
  readonly after?: string;
  readonly limit?: number;
  readonly ascending?: boolean;
}

/** Yields the range's items in key order, descending by default, reading as many of DynamoDB's 1 MB pages as it takes. */
async function* query(services: Store, range: KeyRange): AsyncGenerator<Item> {
  const { partition, prefix, from = "", to = "", after, ascending } = range;
  // DynamoDB refuses bounds that are the wrong way round, and a start that is outside them. A caller's query can have either.
  const [isBelow, isAbove] = [after && after < from, after && after > to + END];
  if (from > to + END || (ascending ? isAbove : isBelow)) return;
  const asked = { ...inputFor(range), TableName: services.tableName };
  let start: Item | undefined = after && !isBelow && !isAbove ? itemKey(partition, prefix + after) : undefined;
  do {
    const command: QueryCommand = new QueryCommand({ ...asked, ExclusiveStartKey: start });
    const page = await services.dynamo.send(command, abortOptions(services)).catch(rethrow);
    yield* page.Items ?? [];
    start = page.LastEvaluatedKey;
  } while (start);
}

export async function queryAll(services: Store, range: KeyRange): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of query(services, range)) items.push(item);
  return items;
}

/** Returns the range's first `count` items, and asks DynamoDB for no more than that at a time. */
export async function queryFirst(services: Store, range: KeyRange, count: number): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of query(services, { ...range, limit: count })) if (items.push(item) === count) break;
  return items;
}

function inputFor({
  partition,
  prefix,
  from = "",
  to = "",
  limit,
  ascending = false,
}: KeyRange): Omit<QueryInput, "TableName"> {
  return {
    KeyConditionExpression: "pk = :pk AND sk BETWEEN :from AND :to",
    ExpressionAttributeValues: {
      ":pk": { S: partition },
      ":from": { S: prefix + from },
      ":to": { S: prefix + to + END },
    },
    ConsistentRead: true,
    ScanIndexForward: ascending,
    Limit: limit,
  };
}
