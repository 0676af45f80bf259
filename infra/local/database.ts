// The local service's database: the embedded one, or a DynamoDB server that the user named. Opening it creates
// any missing tables.

import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import {
  CreateTableCommand,
  type CreateTableCommandInput,
  DescribeTableCommand,
  type DynamoDBClient,
} from "@aws-sdk/client-dynamodb";
import dynalite from "dynalite";
import { Level } from "level";
import { connect } from "../../functions/table/dynamo.ts";
import { TABLE } from "../../functions/table/keys.ts";
import { listen, type Running } from "./listen.ts";
import { NOTES_TABLE } from "./notes.ts";

export const TABLE_NAME = "pinfall";

// Local servers require a signed request but do not check the signature. Dummy credentials also stop the SDK
// from looking for real ones.
export const UNSIGNED = {
  region: "us-east-1",
  credentials: { accessKeyId: "local", secretAccessKey: "local" },
};

export interface DatabaseOptions {
  /** The folder for the embedded database's data. Without it, the data is kept in memory. */
  readonly dataFolder?: string;
  /** A DynamoDB server to use instead of the embedded one. */
  readonly dynamoEndpoint?: string;
}

export interface Database extends Running {
  readonly dynamo: DynamoDBClient;
  /**
   * A second client, for the local stream's own calls. Its access key is `stream`, which tells them from the
   * handlers'.
   */
  readonly streamDynamo: DynamoDBClient;
}

export async function openDatabase({ dataFolder, dynamoEndpoint }: DatabaseOptions): Promise<Database> {
  const embedded = dynamoEndpoint ? undefined : await startEmbeddedDynamo(dataFolder);
  const url = embedded?.url ?? dynamoEndpoint ?? "";
  const dynamo = connectLocally(url);
  const streamDynamo = connectLocally(url, "stream");
  const stop = async (): Promise<void> => {
    dynamo.destroy();
    streamDynamo.destroy();
    await embedded?.stop();
  };
  const tables = [TABLE_NAME, NOTES_TABLE].map((name) => ensureTable(dynamo, tableDefinition(name)));
  await Promise.all(tables).catch(async (error: Error) => {
    await stop();
    throw new Error(`Cannot use the DynamoDB server at ${url}: ${error.message || error.name}.`);
  });
  return { url, dynamo, streamDynamo, stop };
}

export function connectLocally(
  endpoint: string,
  accessKeyId = UNSIGNED.credentials.accessKeyId,
): DynamoDBClient {
  // The SDK warns that its later releases will need Node 22. Pinfall pins the SDK's release, so the warning
  // does not apply.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  return connect({ endpoint, ...UNSIGNED, credentials: { ...UNSIGNED.credentials, accessKeyId } });
}

const POLL_MS = 20;
const MAX_POLLS = 1500;

export function tableDefinition(tableName: string): CreateTableCommandInput {
  const keys = [TABLE.partitionKey, TABLE.sortKey];
  return {
    TableName: tableName,
    BillingMode: "PAY_PER_REQUEST",
    AttributeDefinitions: keys.map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
    KeySchema: keys.map((AttributeName, index) => ({ AttributeName, KeyType: index === 0 ? "HASH" : "RANGE" })),
  };
}

export async function ensureTable(dynamo: DynamoDBClient, definition: CreateTableCommandInput): Promise<void> {
  await dynamo.send(new CreateTableCommand(definition)).catch((error: Error) => {
    if (error.name !== "ResourceInUseException") throw error;
  });
  // The SDK's own waiter polls in whole seconds, which would slow down every start.
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    const { Table } = await dynamo.send(new DescribeTableCommand({ TableName: definition.TableName }));
    if (Table?.TableStatus === "ACTIVE") return;
    await pause(POLL_MS);
  }
  throw new Error(`The table ${definition.TableName} did not become active`);
}

const LOCKED = "LEVEL_LOCKED";

export function isFolderInUse(error: unknown): boolean {
  return error instanceof Error && error.cause === LOCKED;
}

/**
 * Starts dynalite inside this process, on the loopback address. Without a folder, the data is lost when it
 * stops.
 */
export async function startEmbeddedDynamo(folder?: string): Promise<Running> {
  const lock = folder === undefined ? undefined : await lockFolder(folder);
  const server = dynalite({ path: folder && join(folder, "table"), createTableMs: 0 });
  server.keepAliveTimeout = 0;
  // dynalite's own error listener throws, which would end the process whenever a caller disconnects during a
  // request.
  server.on("request", (request: IncomingMessage) => request.removeAllListeners("error"));
  const { url, stop } = await listen(server, 0, "127.0.0.1");
  const explain = (error: Error): void => exitIfDiskFailed(error, folder);
  process.on("uncaughtExceptionMonitor", explain);
  return {
    url,
    stop: async () => {
      await stop();
      await lock?.close();
      process.off("uncaughtExceptionMonitor", explain);
    },
  };
}

// When a write to the disk fails, dynalite throws where nothing can catch it, so this explains the error and
// exits. Continuing would be unsafe anyway: after a half-written record, LevelDB may be unable to read back
// later writes.
function exitIfDiskFailed({ code, message }: NodeJS.ErrnoException, folder?: string): void {
  if (code !== "LEVEL_IO_ERROR") return;
  console.error(
    `The data folder ${folder} has stopped taking writes (${message}). What was stored is kept: mend that, and start Pinfall again.`,
  );
  process.exit(1);
}

// Locks a data folder, or throws an error that says why it cannot. dynalite does not report a folder that it
// fails to open, so this opens a second, empty LevelDB there. The operating system releases that lock however
// the process ends.
export async function lockFolder(folder: string): Promise<Level> {
  const lock = new Level(join(folder, "lock"));
  await lock.open().catch((error: Error) => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    const reason =
      code === LOCKED
        ? "is in use by another Pinfall. Stop that one"
        : `cannot be opened (${message}). Mend it`;
    throw new Error(`The data folder ${folder} ${reason}, or set PINFALL_DATA to another.`, { cause: code });
  });
  return lock;
}
