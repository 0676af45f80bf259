// Reads the whole table, for tests that must see all that is stored.

import { paginateScan } from "@aws-sdk/client-dynamodb";
import { TABLE_NAME } from "../../infra/local/database.ts";

export async function everyItem(dynamo) {
  const items = [];
  for await (const { Items } of paginateScan({ client: dynamo }, { TableName: TABLE_NAME }))
    items.push(...Items);
  return items;
}
