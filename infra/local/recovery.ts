// Recovers the local stream after a crash.

import { type DynamoDBClient, paginateScan } from "@aws-sdk/client-dynamodb";
import { keyOfItem } from "../../functions/table/keys.ts";
import { isTableDelivered, loadNotes, markTableDelivered, noteOf, saveNote } from "./notes.ts";
import type { Tap } from "./tap.ts";

/**
 * Delivers the current state of each item that the consumers may have missed a write to. The local stream's
 * records are only in memory, so a crash loses them.
 */
export async function recover(dynamo: DynamoDBClient, tableName: string, stream: Tap): Promise<void> {
  for await (const note of loadNotes(dynamo)) stream.resume(note);
  if (!(await isTableDelivered(dynamo))) await deliverWholeTable(dynamo, tableName, stream);
  await stream.settled();
}

// Release 0.1.0 kept no notes, so the consumers may have missed any item in a table that it wrote.
async function deliverWholeTable(dynamo: DynamoDBClient, tableName: string, stream: Tap): Promise<void> {
  const pages = paginateScan({ client: dynamo }, { TableName: tableName, ConsistentRead: true });
  for await (const { Items = [] } of pages) {
    const handled = await Promise.all(Items.map((item) => stream.offer(item)));
    for (const item of Items.filter((_, index) => !handled[index]))
      await saveNote(dynamo, noteOf(keyOfItem(item)));
  }
  await markTableDelivered(dynamo);
}
