// The Lambda functions, and what each may do to the table. A test runs their bundles to check the permissions.
//
// `read`, `change`, `watch` and `push` are separate so that each can have fewer permissions, and `stateless`
// and `page` have none. `create`, `desk` and `results` may all do the same to the table, and are separate for
// other reasons:
//
// `create` serves the routes that `createRateLimit` throttles, and only it is given the hash of the operator's
// secret and the retention period.
//
// `desk` serves the other routes that write, where `change` lacks the permissions or need not load the code.
// So the function that takes every ball stays small.
//
// `results` is invoked by the table's stream and not by a request. It may read the stream, and has a longer
// timeout.
//
// `deliver` is deployed only with a webhook or an event bus. It is separate so that a slow receiver holds up nothing else.

import type { LambdaName } from "../functions/http/route.ts";

export type FunctionName = LambdaName | "page" | "watch" | keyof typeof STREAM_FLAGS;

export const TIMEOUT_SECONDS = 10;

/** A Lambda on the stream needs this long only when it is waiting out an outage of the table. */
export const STREAM_TIMEOUT_SECONDS = 150;

/** Lambda allots CPU in proportion to memory. At 128 MB, the first call to DynamoDB is very slow. */
export const MEMORY_MB = 512;

export const TABLE_ACTIONS: Readonly<Record<FunctionName, readonly string[]>> = {
  create: ["PutItem", "GetItem", "UpdateItem", "Query", "DeleteItem"],
  read: ["GetItem", "Query"],
  desk: ["PutItem", "GetItem", "UpdateItem", "Query", "DeleteItem"],
  change: ["GetItem", "UpdateItem"],
  stateless: [],
  page: [],
  watch: ["GetItem", "Query", "PutItem", "UpdateItem", "DeleteItem"],
  push: ["GetItem", "Query", "UpdateItem", "DeleteItem"],
  results: ["PutItem", "GetItem", "UpdateItem", "Query", "DeleteItem"],
};

export const FUNCTION_NAMES = Object.keys(TABLE_ACTIONS) as readonly FunctionName[];

/** The functions that may be sent an account's JWT. */
export const JWT_FUNCTIONS = ["create", "read", "change", "desk"] as const;

/**
 * Each Lambda on the stream is invoked for the items that have any of its flags as a string attribute. A flag
 * takes one filter, and Lambda allows a function five.
 */
export const STREAM_FLAGS = {
  push: ["watched", "results", "totals"],
  results: ["results", "totals", "pending"],
} as const;

/** The function on the queue of events. It cannot reach the table, so it is not among `FUNCTION_NAMES`. */
export const DELIVER = "deliver";

/**
 * The busiest functions, for which Lambda logs no report of each invocation. Storing a report costs as much as the
 * invocation itself.
 */
export const UNREPORTED: readonly string[] = ["change", "push", "results", DELIVER];

/** By default Lambda would retry a failing record for a day, and hold up every record behind it. */
export const STREAM = { batchSize: 50, retryAttempts: 5 } as const;
