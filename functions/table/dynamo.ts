// The DynamoDB client and its calls on single items. A transient failure becomes a `busy` error for the caller.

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

interface UpdateParts {
  readonly set: Item;
  readonly remove?: readonly string[];
  /**
   * The condition expression. It may use the placeholders in `values`, and `:name` for the value of `name` in
   * `set`.
   */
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
 * By default the SDK waits for ever. Three attempts of two seconds fit within a Lambda's timeout of ten.
 * `requestTimeout` applies only until the headers arrive, so `socketTimeout` is needed for a body that stalls
 * after them.
 */
export const CLIENT_TIMEOUTS = {
  maxAttempts: 3,
  requestHandler: { requestTimeout: 2000, throwOnRequestTimeout: true, socketTimeout: 2000 },
} as const;

/**
 * A deployed Lambda never adds middleware to its client, so the SDK can cache its middleware stack between
 * calls.
 */
export const DEPLOYED_CLIENT_CONFIG: DynamoDBClientConfig = { cacheMiddleware: true };

// The longest that a call can take: three attempts, the pauses between them, and the time reserved for
// responding.
const LONGEST_CALL_MS = 8000;

const PRIMING_TIMEOUT_MS = 1000;

// Half of the SDK's pool of 50 sockets.
const CALLS_AT_ONCE = 25;

export function connect(config: DynamoDBClientConfig = {}): DynamoDBClient {
  return new DynamoDBClient({ ...CLIENT_TIMEOUTS, ...config });
}

/**
 * Opens a connection to the table while Lambda initialises a function, so that the first request does not have
 * to. It does so by reading an item that never exists. It never throws, and waits a second at most.
 */
export async function prime(store: Store): Promise<void> {
  const signal = AbortSignal.timeout(PRIMING_TIMEOUT_MS);
  const read = getItem({ ...store, deadline: { signal } }, itemKey("priming", "priming"));
  // The SDK ignores the abort signal while it pauses between attempts, so the read is raced against the signal.
  // An error is dropped here, because the first request will meet the same error and log it.
  await Promise.race([read.catch(() => undefined), once(signal, "abort")]);
}

/**
 * Builds an update expression. The names in `set` use placeholders, because some, such as `format`, are
 * reserved words.
 */
export function updateOf({ set, remove = [], when, values }: UpdateParts): Update {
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

/** Returns `update` on condition that each named attribute is still as `seen` has it, which may be absent. */
export function ifStill(seen: Item, compared: readonly string[], update: Update): Update {
  const names = { ...update.ExpressionAttributeNames };
  const values = { ...update.ExpressionAttributeValues };
  const clauses = compared.map((name) => {
    const value = seen[name];
    names[`#${name}`] = name;
    if (value) values[`:${name}Seen`] = value;
    return value ? `#${name} = :${name}Seen` : `attribute_not_exists(#${name})`;
  });
  return {
    ...update,
    ConditionExpression: clauses.join(" AND "),
    ExpressionAttributeNames: names,
    ExpressionAttributeValues: values,
  };
}

/** Reads an item with a strongly consistent read. */
export async function getItem(services: Store, key: ItemKey): Promise<Item | undefined> {
  const command = new GetItemCommand({ TableName: services.tableName, Key: key, ConsistentRead: true });
  return (await services.dynamo.send(command, abortOptions(services)).catch(rethrow)).Item;
}

/**
 * Returns false if the condition failed. That can happen although the write succeeded: if DynamoDB's reply is
 * lost, the SDK retries, and the condition then fails against the first attempt's own write.
 */
export function putItem(services: Store, item: Item, when: Expressions): Promise<boolean> {
  const command = new PutItemCommand({ TableName: services.tableName, Item: item, ...when });
  return services.dynamo.send(command, abortOptions(services)).catch(unlessConditionFailed).then(Boolean);
}

/** Returns false if the condition failed, with the same caveat as `putItem`. */
export function updateItem(services: Store, key: ItemKey, update: Update): Promise<boolean> {
  const command = new UpdateItemCommand({ TableName: services.tableName, Key: key, ...update });
  return services.dynamo.send(command, abortOptions(services)).catch(unlessConditionFailed).then(Boolean);
}

/** Returns the updated item, or undefined if the condition failed. */
export async function updateAndRead(services: Store, key: ItemKey, update: Update): Promise<Item | undefined> {
  const command = new UpdateItemCommand({
    TableName: services.tableName,
    Key: key,
    ...update,
    ReturnValues: "ALL_NEW",
  });
  return (await services.dynamo.send(command, abortOptions(services)).catch(unlessConditionFailed))?.Attributes;
}

/** Does nothing if the condition fails. */
export async function deleteItem(services: Store, key: ItemKey, when: Expressions = {}): Promise<void> {
  const command = new DeleteItemCommand({ TableName: services.tableName, Key: key, ...when });
  await services.dynamo.send(command, abortOptions(services)).catch(unlessConditionFailed);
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

/**
 * Returns the SDK options that abort a call at the deadline. The SDK rebuilds its middleware for any call that
 * has options, so this returns undefined when the call is sure to end in time.
 */
export function abortOptions({ deadline }: Store): { abortSignal?: AbortSignal } | undefined {
  if (!deadline || (deadline.msLeft?.() ?? 0) >= LONGEST_CALL_MS) return undefined;
  // Every call adds a listener to the signal, and Node would warn when a request makes many calls at once.
  setMaxListeners(0, deadline.signal);
  return { abortSignal: deadline.signal };
}

/**
 * Throws a transient error as `busy`, which tells the caller to retry. Any other error is a bug or a broken
 * deployment, and is thrown as it is.
 */
export function rethrow(error: SdkError): never {
  throw isTransient(error) ? busy(error) : error;
}

/** Whether an error from the SDK may pass by itself, as a throttle, a timeout or a 5xx does. */
export function isTransient(error: SdkError): boolean {
  return TRANSIENT.test(`${error.name} ${error.code}`) || (error.$metadata?.httpStatusCode ?? 0) >= 500;
}

function unlessConditionFailed(error: SdkError): undefined {
  return error.name === "ConditionalCheckFailedException" ? undefined : rethrow(error);
}
