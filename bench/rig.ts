// The rig that every benchmark runs on: a local service, a client, and a record of the service's DynamoDB calls
// and their cost.

import {
  type AttributeValue,
  type DynamoDBClient,
  GetItemCommand,
  type GetItemOutput,
  type PutItemInput,
  type QueryOutput,
  type UpdateItemInput,
  type UpdateItemOutput,
} from "@aws-sdk/client-dynamodb";
import { type Game, type Held, PinfallClient } from "../clients/client/index.ts";
import { RUNTIME, type Store } from "../functions/services.ts";
import { keyOfItem } from "../functions/table/keys.ts";
import type { Webhook } from "../functions/webhooks/webhook.ts";
import { STREAM_FLAGS } from "../infra/lambdas.ts";
import { connectLocally, startEmbeddedDynamo, TABLE_NAME } from "../infra/local/database.ts";
import { type Service, startService } from "../infra/local/service.ts";
import { isFlagged } from "../infra/local/subscriptions.ts";

/** A benchmark's results: each label with the text to print beside it. */
export type Figures = Record<string, string>;

export interface Rig {
  readonly dynamoUrl: string;
  readonly service: Service;
  readonly client: PinfallClient;
  /** The service's DynamoDB calls so far. A benchmark empties this list before the work that it measures. */
  readonly calls: Call[];
  readonly log: { readonly route?: string; readonly status?: number }[];
  readonly stop: () => Promise<void>;
}

export interface Call {
  readonly command: string;
  readonly units: number;
  /** How many of the stream's functions are invoked because of this call. */
  readonly streamInvocations: number;
}

type Input = Partial<PutItemInput & UpdateItemInput>;
type Output = GetItemOutput & QueryOutput & UpdateItemOutput;

const READ_UNIT_BYTES = 4096;
const WRITE_UNIT_BYTES = 1024;

export const NAMES = ["Jennifer", "Austin", "Mei", "Omar", "Zoë"];

/** One player's game, frame by frame: 19 balls, with three strikes and three spares. */
const FRAMES = [[7, 2], [10], [8, 2], [9, 0], [6, 3], [10], [7, 3], [8, 1], [9, 0], [9, 1, 10]];

export async function startRig(webhook?: Webhook): Promise<Rig> {
  const database = await startEmbeddedDynamo();
  const log: object[] = [];
  const service = await startService({
    dynamoEndpoint: database.url,
    webhook,
    services: { log: (entry) => log.push(entry) },
  });
  const client = new PinfallClient({ url: service.url, attempts: 1 });
  return {
    dynamoUrl: database.url,
    service,
    client,
    calls: countCalls(service.dynamo, connectLocally(database.url)),
    log,
    stop: () => service.stop().then(database.stop),
  };
}

/** Returns a store for writing directly to the service's table, as its Lambda functions do. */
export function storeOf({ service }: Rig): Store {
  return { ...RUNTIME, dynamo: service.dynamo, tableName: TABLE_NAME };
}

export function newGame(client: PinfallClient, players: number): Promise<Held<Game>> {
  return client.createGame({
    players: Array.from({ length: players }, (_, index) => ({ name: NAMES[index] ?? `Player ${index + 1}` })),
  });
}

/** Returns the pin counts of a whole game for that many players, in the order bowled. */
export function rollsFor(players: number): number[] {
  return FRAMES.flatMap((frame) => Array.from({ length: players }, () => frame).flat());
}

export function percentile(values: readonly number[], share = 0.5): number {
  return values.toSorted((one, other) => one - other)[Math.floor(share * (values.length - 1))] ?? Number.NaN;
}

export function formatCount(amount: number): string {
  return Math.round(amount).toLocaleString("en-US");
}

export function unitsOf(calls: readonly Call[], commands: RegExp): number {
  return calls.filter(({ command }) => commands.test(command)).reduce((sum, { units }) => sum + units, 0);
}

/**
 * Returns a list to which each call on `dynamo` is added, with the units that AWS would bill. `uncounted` is a
 * second client, for the reads that the counting itself needs.
 */
function countCalls(dynamo: DynamoDBClient, uncounted: DynamoDBClient): Call[] {
  const calls: Call[] = [];
  dynamo.middlewareStack.add(
    (next, { commandName = "" }) =>
      async (call) => {
        const [command, input] = [commandName.replace("Command", ""), call.input as Input];
        const withCapacity = { ...call, input: { ...call.input, ReturnConsumedCapacity: "TOTAL" as const } };
        const result = await next(withCapacity).catch(async (error: Error) => {
          if (error.name === "ConditionalCheckFailedException")
            calls.push({ command, units: await unitsOfRefused(uncounted, input), streamInvocations: 0 });
          throw error;
        });
        calls.push({ command, ...billOf(input, result.output as Output) });
        return result;
      },
    { step: "initialize" },
  );
  return calls;
}

// The embedded database measures text in characters, where AWS measures bytes. So the units are also worked out
// from the item's size, and the greater figure is used.
function billOf(
  input: Input,
  { ConsumedCapacity, Item = {}, Items = [Item], Attributes }: Output,
): Omit<Call, "command"> {
  const written = input.Item ?? Attributes ?? {};
  const bySize = Math.max(unitsFor(Items, READ_UNIT_BYTES), unitsFor([written], WRITE_UNIT_BYTES));
  return {
    units: Math.max(ConsumedCapacity?.CapacityUnits ?? 0, bySize),
    streamInvocations: Object.values(STREAM_FLAGS).filter((flags) => isFlagged(written, flags)).length,
  };
}

// AWS bills a write whose condition fails by the size of the item. The error does not report those units, so
// this reads the item to work them out.
async function unitsOfRefused(uncounted: DynamoDBClient, { TableName, Item, Key }: Input): Promise<number> {
  const read = new GetItemCommand({ TableName, Key: keyOfItem(Item ?? Key ?? {}), ConsistentRead: true });
  const { Item: stored } = await uncounted.send(read);
  return Math.max(...[Item, stored].map((item = {}) => unitsFor([item], WRITE_UNIT_BYTES)));
}

function unitsFor(items: readonly Record<string, AttributeValue>[], unitBytes: number): number {
  const attributes = items.flatMap((item) => Object.entries(item));
  const bytes = attributes.reduce((sum, [name, value]) => sum + name.length + bytesOf(value), 0);
  return Math.max(1, Math.ceil(bytes / unitBytes));
}

function bytesOf({ S, B, N = "" }: AttributeValue): number {
  return B?.length ?? (S === undefined ? 1 + Math.ceil(N.length / 2) : Buffer.byteLength(S));
}
