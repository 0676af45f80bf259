// The calls made to DynamoDB, and what their failures mean to a caller.

import { once, setMaxListeners } from "node:events";
import {
  type AttributeValue,
  DeleteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  GetItemCommand,
  PutItemCommand,
  UpdateItemCommand,
} from "@aws-sdk/client-dynamodb";
import pMap from "p-map";
import { busy } from "../problem.ts";
import type { Store } from "../services.ts";
import { type ItemKey, itemKey } from "./keys.ts";

export type Item = Record<string, AttributeValue>;

export interface Expressions {
  readonly ConditionExpression?: string;
  readonly ExpressionAttributeValues?: Item;
}

export interface Update extends Expressions {
  readonly UpdateExpression: string;
  readonly ExpressionAttributeNames?: Record<string, string>;
}

interface Edit {
  readonly set: Item;
  readonly remove?: readonly string[];
  /** The condition. It may use `values`, and `:name` for the value that `name` is set to. */
  readonly when?: string;
  readonly values?: Item;
}

export const IF_NEW: Expressions = { ConditionExpression: "attribute_not_exists(pk)" };

interface SdkError extends Error {
  readonly code?: string;
  readonly $metadata?: { readonly httpStatusCode?: number };
}

const TRANSIENT =
  /Throttl|ThroughputExceeded|LimitExceeded|Timeout|Abort|ECONN|EPIPE|ETIMEDOUT|EAI_AGAIN|ENOTFOUND/;

/**
 * The SDK would wait for ever by default. Three tries of two seconds fit inside a function's ten. The request's
 * timeout ends when the headers arrive, and the socket's catches a body that stalls after them.
 */
export const PATIENCE = {
  maxAttempts: 3,
  requestHandler: { requestTimeout: 2000, throwOnRequestTimeout: true, socketTimeout: 2000 },
} as const;

/** A deployed function adds no middleware once it has begun, so the SDK may keep what it has put together. */
export const DEPLOYED: DynamoDBClientConfig = { cacheMiddleware: true };

// Those tries, the pauses between them, and the time kept back for an answer.
const LONGEST_CALL_MS = 8000;

const PRIMING_TIMEOUT_MS = 1000;

// Half of the SDK's 50 sockets.
const CALLS_AT_ONCE = 25;

export function connect(config: DynamoDBClientConfig = {}): DynamoDBClient {
  return new DynamoDBClient({ ...PATIENCE, ...config });
}

/**
 * Connects to the table while Lambda initialises a function, so that its first request need not. It reads an
 * item that is never there. It never throws, and never waits long.
 */
export async function prime(store: Store): Promise<void> {
  const signal = AbortSignal.timeout(PRIMING_TIMEOUT_MS);
  const read = getItem({ ...store, deadline: { signal } }, itemKey("priming", "priming"));
  // The SDK does not hear the signal while it pauses between tries. What is wrong, the first request will find
  // and log.
  await Promise.race([read.catch(() => undefined), once(signal, "abort")]);
}

/** The names that it sets go through placeholders, as some of them, such as `format`, are reserved words. */
export function updateOf({ set, remove = [], when, values }: Edit): Update {
  const names = Object.keys(set);
  const setting = `SET ${names.map((name) => `#${name} = :${name}`).join(", ")}`;
  return {
    UpdateExpression: remove.length > 0 ? `${setting} REMOVE ${remove.join(", ")}` : setting,
    ConditionExpression: when,
    ExpressionAttributeNames: Object.fromEntries(names.map((name) => [`#${name}`, name])),
    ExpressionAttributeValues: {
      ...Object.fromEntries(Object.entries(set).map(([name, value]) => [`:${name}`, value])),
      ...values,
    },
  };
}

/** Reads an item as it is now, never as it lately was. */
export async function getItem(services: Store, key: ItemKey): Promise<Item | undefined> {
  const command = new GetItemCommand({ TableName: services.tableName, Key: key, ConsistentRead: true });
  return (await services.dynamo.send(command, cutOff(services)).catch(rethrow)).Item;
}

/** False if the condition failed. That includes failing against this very write, when its reply was lost. */
export function putItem(services: Store, item: Item, when: Expressions): Promise<boolean> {
  const command = new PutItemCommand({ TableName: services.tableName, Item: item, ...when });
  return services.dynamo.send(command, cutOff(services)).catch(unlessConditionFailed).then(Boolean);
}

/** False if the condition failed, as for `putItem`. */
export function updateItem(services: Store, key: ItemKey, update: Update): Promise<boolean> {
  const command = new UpdateItemCommand({ TableName: services.tableName, Key: key, ...update });
  return services.dynamo.send(command, cutOff(services)).catch(unlessConditionFailed).then(Boolean);
}

/** Gives the item as the update left it, or nothing if the condition failed. */
export async function updateAndRead(services: Store, key: ItemKey, update: Update): Promise<Item | undefined> {
  const command = new UpdateItemCommand({
    TableName: services.tableName,
    Key: key,
    ...update,
    ReturnValues: "ALL_NEW",
  });
  return (await services.dynamo.send(command, cutOff(services)).catch(unlessConditionFailed))?.Attributes;
}

export async function deleteItem(services: Store, key: ItemKey): Promise<void> {
  await services.dynamo
    .send(new DeleteItemCommand({ TableName: services.tableName, Key: key }), cutOff(services))
    .catch(rethrow);
}

/**
 * Runs `work` on a limited number of items at a time, and returns the results in order. A failure stops no
 * other item. Once all are done, the first failure is thrown as it is, so that a problem still reaches the
 * caller.
 */
export function inParallel<Input, Result>(
  inputs: readonly Input[],
  work: (input: Input, index: number) => Promise<Result>,
): Promise<Result[]> {
  return pMap(inputs, work, { concurrency: CALLS_AT_ONCE, stopOnError: false }).catch(
    ({ errors }: AggregateError) => Promise.reject(errors[0]),
  );
}

/** The SDK rebuilds its middleware for any call with options, so only one that could outlast the request gets them. */
export function cutOff({ deadline }: Store): { abortSignal?: AbortSignal } | undefined {
  if (!deadline || (deadline.msLeft?.() ?? 0) >= LONGEST_CALL_MS) return undefined;
  // Each call listens to it, and some requests make many at once.
  setMaxListeners(0, deadline.signal);
  return { abortSignal: deadline.signal };
}

/** A fault that may pass is worth repeating the request for. Any other is a bug or a broken deployment. */
export function rethrow(error: SdkError): never {
  const mayPass =
    TRANSIENT.test(`${error.name} ${error.code}`) || (error.$metadata?.httpStatusCode ?? 0) >= 500;
  throw mayPass ? busy(error) : error;
}

function unlessConditionFailed(error: SdkError): undefined {
  return error.name === "ConditionalCheckFailedException" ? undefined : rethrow(error);
}
