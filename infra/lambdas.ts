// The Lambda functions, and what each may do to the table. A test plays through their bundles to check the
// permissions.
//
// `read`, `change`, `watch` and `push` are separate so that each can have fewer permissions, and `stateless`
// and `page` have none. `create`, `desk` and `results` may all do the same to the table, and are separate for
// other reasons:
//
// - `create` serves the routes that have the tighter throttle, and only it is given the operator's secret's hash and
//   the retention period.
// - `desk` serves the other routes that write, where `change` lacks the permissions or need not load the code. So they
//   keep the ordinary throttle, and the function that takes every ball stays small.
// - `results` is invoked by the table's stream and not by a request. It may read the stream, and has a longer timeout.

import type { LambdaName } from "../functions/http/route.ts";

export type FunctionName = LambdaName | "page" | "watch" | keyof typeof STREAM_FLAGS;

export const TIMEOUT_SECONDS = 10;

/** A function on the stream spends it only in waiting for the table to come back. */
export const STREAM_TIMEOUT_SECONDS = 150;

/** CPU comes with memory, and at 128 MB the first call to DynamoDB is very slow. */
export const MEMORY_MB = 512;

export const TABLE_ACTIONS: Readonly<Record<FunctionName, readonly string[]>> = {
  create: ["PutItem", "GetItem", "UpdateItem", "Query", "DeleteItem"],
  read: ["GetItem", "Query"],
  desk: ["PutItem", "GetItem", "UpdateItem", "Query", "DeleteItem"],
  change: ["GetItem", "UpdateItem"],
  stateless: [],
  page: [],
  watch: ["GetItem", "PutItem", "UpdateItem", "DeleteItem"],
  push: ["GetItem", "Query", "UpdateItem", "DeleteItem"],
  results: ["PutItem", "GetItem", "UpdateItem", "Query", "DeleteItem"],
};

export const FUNCTION_NAMES = Object.keys(TABLE_ACTIONS) as readonly FunctionName[];

/** The functions that may be sent an account's JWT. */
export const SIGNING_IN = ["create", "read", "change", "desk"] as const;

/** A function on the stream gets each item that has any of its flags, as a string. Lambda allows it five. */
export const STREAM_FLAGS = {
  push: ["watched", "results", "totals"],
  results: ["results", "totals", "pending"],
} as const;

/** Lambda would otherwise retry a poison record for a day, and hold up every game behind it. */
export const STREAM = { batchSize: 50, retryAttempts: 5 } as const;
