// The local stream's notes, which have a table of their own. A note says that an item may have a write that the
// stream's consumers have not seen, so that the next start can deliver the item after a crash. That table also has
// the two facts that the service keeps about the database itself, and the queue of deliveries.ts.

import { randomBytes, randomUUID } from "node:crypto";
import {
  DeleteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  paginateScan,
} from "@aws-sdk/client-dynamodb";
import { type ItemKey, itemKey } from "../../functions/table/keys.ts";

export const NOTES_TABLE = "pinfall-stream";
const NOTE = "note";
const TABLE_DELIVERED = itemKey("table", "adopted");
const DATABASE_ID = itemKey("table", "id");
const ID_BYTES = 4;

export interface Note {
  /**
   * A random id. Several services may share one DynamoDB server, and must not remove each other's notes about
   * an item.
   */
  readonly id: string;
  readonly key: ItemKey;
  /** When the note was made, in epoch milliseconds. */
  readonly made: number;
}

export function noteOf(key: ItemKey): Note {
  return { id: randomUUID(), key, made: Date.now() };
}

export async function saveNote(dynamo: DynamoDBClient, { id, key, made }: Note): Promise<void> {
  const Item = { ...itemKey(NOTE, id), item: { M: key }, made: { N: String(made) } };
  await dynamo.send(new PutItemCommand({ TableName: NOTES_TABLE, Item }));
}

export async function removeNote(dynamo: DynamoDBClient, { id }: Note): Promise<void> {
  await dynamo.send(new DeleteItemCommand({ TableName: NOTES_TABLE, Key: itemKey(NOTE, id) }));
}

export async function* loadNotes(dynamo: DynamoDBClient): AsyncGenerator<Note> {
  const pages = paginateScan({ client: dynamo }, { TableName: NOTES_TABLE, ConsistentRead: true });
  for await (const { Items = [] } of pages) {
    for (const { pk, sk, item, made } of Items) {
      if (pk?.S === NOTE) yield { id: sk?.S ?? "", key: item?.M as ItemKey, made: Number(made?.N) };
    }
  }
}

/**
 * Returns how much of the table has been delivered once. After all of it has, every write that the consumers may have
 * missed has a note.
 */
export async function loadDelivery(dynamo: DynamoDBClient): Promise<"none" | "all but hidden games" | "all"> {
  const { Item } = await dynamo.send(
    new GetItemCommand({ TableName: NOTES_TABLE, Key: TABLE_DELIVERED, ConsistentRead: true }),
  );
  if (!Item) return "none";
  return Item.hiddenGames ? "all" : "all but hidden games";
}

/** Returns a random id that tells this database from others. A backup carries it, so a restored database has the same. */
export async function loadOrCreateDatabaseId(dynamo: DynamoDBClient): Promise<string> {
  const { Item } = await dynamo.send(
    new GetItemCommand({ TableName: NOTES_TABLE, Key: DATABASE_ID, ConsistentRead: true }),
  );
  if (Item?.id?.S) return Item.id.S;
  const id = randomBytes(ID_BYTES).toString("hex");
  await dynamo.send(new PutItemCommand({ TableName: NOTES_TABLE, Item: { ...DATABASE_ID, id: { S: id } } }));
  return id;
}

export async function markTableDelivered(dynamo: DynamoDBClient): Promise<void> {
  const Item = { ...TABLE_DELIVERED, hiddenGames: { BOOL: true } };
  await dynamo.send(new PutItemCommand({ TableName: NOTES_TABLE, Item }));
}
