// The building blocks of response schemas, and the schemas of error responses. Responses are never validated at
// run time, so only the OpenAPI document loads this file's values.

import * as v from "valibot";
import { PROBLEMS } from "../problem.ts";

/** The read-only type of a schema's output. All of the API's types are derived from schemas in this way. */
export type Infer<Schema extends v.GenericSchema> = Frozen<v.InferOutput<Schema>>;

type Frozen<Value> = Value extends object ? { readonly [Field in keyof Value]: Frozen<Value[Field]> } : Value;

export interface Page<Item> {
  readonly items: readonly Item[];
  /** The cursor for the next page, if there is one. */
  readonly next?: string;
}

export const INTEGER = v.pipe(v.number(), v.integer());
export const MOMENT = v.pipe(v.string(), v.metadata({ format: "date-time" }));
export const DAY = v.pipe(v.string(), v.metadata({ format: "date" }));
export const TRUE = v.pipe(
  v.custom<true>((value) => value === true),
  v.metadata({ type: "boolean" }),
);

/**
 * An object schema whose description warns that later releases may add fields. The warning is in prose because
 * `additionalProperties: true` would make Kotlin's OpenAPI generator emit a map instead of a class.
 */
export function shape<const Entries extends v.ObjectEntries>(
  description: string,
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<Entries, undefined>>> & { readonly entries: Entries } {
  return v.pipe(v.object(entries), v.description(`${description} Later releases may add fields.`));
}

/**
 * A string schema that lists its known values without being an enum. A client generated from an enum would fail
 * to decode a value that a later release adds.
 */
export function openEnum<const Value extends string>(
  values: readonly Value[],
): v.GenericSchema<unknown, Value> {
  const description = `One of ${values.join(", ")}. Later releases may add values.`;
  return v.pipe(
    v.custom<Value>(() => true),
    v.metadata({ type: "string", "x-extensible-enum": values, description }),
  );
}

export function about<Value>(
  description: string,
  schema: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Value> {
  return v.pipe(schema, v.description(description));
}

export function pageOf<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Page<Item>> {
  return shape("A page of a list.", { items: v.array(item), next: NEXT_PAGE });
}

export const NEXT_PAGE = v.optional(about("The cursor for the next page.", v.string()));

export const VERSION = about("0 at creation, and higher after each change. Send it in If-Match.", INTEGER);

export const STORED = {
  id: about("Anyone who knows it may read the game.", v.string()),
  version: about("0 at creation, and 1 more with each accepted request.", INTEGER),
  playedAt: MOMENT,
  expiresAt: v.optional(MOMENT),
  status: openEnum(["playing", "finished"]),
  winners: about("The winners' numbers. Empty until the game is finished.", v.array(INTEGER)),
};

/** The fields that every stored game has, whether it is bowling or CSlam. */
export type Stored = Infer<v.ObjectSchema<Omit<typeof STORED, "winners">, undefined>>;

export const TOKENS = {
  token: about("The owner's token. It is given only here.", v.string()),
  scorerToken: about(
    "A token that may score, but not delete the game or change its date or its limit.",
    v.string(),
  ),
};

export type Tokens = Infer<v.ObjectSchema<typeof TOKENS, undefined>>;

export const EXAMPLE_STORED = { id: "5f0c2a9e7b1d4c3e8a6f0b21", playedAt: "2026-12-25T19:00:00.000Z" };
export const EXAMPLE_TOKENS: Tokens = { token: "0123456789".repeat(4), scorerToken: "9876543210".repeat(4) };

const FieldError = shape("What is wrong with one field.", {
  pointer: about("A JSON Pointer into the request's body.", v.string()),
  detail: v.string(),
});

export const PROBLEM = {
  status: INTEGER,
  title: v.string(),
  code: openEnum(Object.keys(PROBLEMS)),
  detail: about("What went wrong, and what to do.", v.string()),
  errors: v.optional(v.array(FieldError)),
};

/** The schemas of the errors that any route can return, by their names in the OpenAPI document. */
export const FAILURES = {
  Failure: shape("A problem, or else API Gateway's own answer, which has only a message.", {
    ...v.partial(v.object(PROBLEM)).entries,
    message: v.optional(v.string()),
  }),
  FieldError,
  GatewayError: shape("An answer from API Gateway itself.", { message: v.string() }),
  Problem: shape("An RFC 9457 problem.", PROBLEM),
};

export const FAILURE_EXAMPLES = { GatewayError: { message: "Too Many Requests" } };
