// The baseline for a bowl: one consistent GetItem and one conditional PutItem, on a client configured like
// Pinfall's.

import { GetItemCommand, PutItemCommand } from "@aws-sdk/client-dynamodb";
import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { RUNTIME, required } from "../../functions/services.ts";
import { connect, DEPLOYED_CLIENT_CONFIG, prime } from "../../functions/table/dynamo.ts";

/**
 * Whether to read the table once while loading, to open the connection. The build defines it, and makes a
 * bundle for each value.
 */
declare const PRIMES: boolean;

const dynamo = connect(DEPLOYED_CLIENT_CONFIG);
const TableName = required(process.env, "TABLE_NAME");
const BYTES_A_BALL = 13;

if (PRIMES) await prime({ ...RUNTIME, dynamo, tableName: TableName });

export async function handler(event: APIGatewayProxyEventV2): Promise<{ statusCode: number; body: string }> {
  const Key = { pk: { S: event.pathParameters?.id ?? "" }, sk: { S: "game" } };
  const { Item = {} } = await dynamo.send(new GetItemCommand({ TableName, Key, ConsistentRead: true }));
  const seen = { N: Item.version?.N ?? "0" };
  const journal = { B: Buffer.concat([Item.journal?.B ?? Buffer.alloc(0), Buffer.alloc(BYTES_A_BALL)]) };
  const longer = { ...Item, journal, version: { N: String(Number(seen.N) + 1) } };
  const condition = { ConditionExpression: "version = :seen", ExpressionAttributeValues: { ":seen": seen } };
  await dynamo.send(new PutItemCommand({ TableName, Item: longer, ...condition }));
  return { statusCode: 200, body: "{}" };
}
