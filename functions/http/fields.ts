// The building blocks of request schemas. Each has an error message that says what the field accepts.

import * as v from "valibot";
import { judgeName, judgeStoredName, MAX_NAME_BYTES, MAX_NAME_LENGTH } from "../../domain/names.ts";
import type { Ruling } from "../../domain/ruling.ts";
import { parseMoment } from "../time.ts";
import type { Infer } from "./answers.ts";

/** An object schema that refuses an unknown field, with a message that lists the known ones. */
export function fields<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, ({ expected }) => {
    if (expected === "never")
      return `Unknown field. The fields here are: ${Object.keys(entries).join(", ") || "none"}.`;
    return expected === "Object" ? "Must be an object." : "This field is required.";
  });
}

export function wholeNumber(
  least: number,
  most: number,
  message = `Must be a whole number from ${least} to ${most}.`,
): v.GenericSchema<number> {
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

export function twoDecimals(least: number, most: number): v.GenericSchema<number> {
  const message = `Must be a number from ${least} to ${most}, with at most two decimals.`;
  return v.pipe(
    v.number(message),
    v.minValue(least, message),
    v.maxValue(most, message),
    v.check((value) => Number(value.toFixed(2)) === value, message),
  );
}

export function listOf<Item>(
  item: v.GenericSchema<unknown, Item>,
  least: number,
  most: number,
): v.GenericSchema<unknown, Item[]> {
  const message = `Must be a list of ${least === most ? most : `${least} to ${most}`} items.`;
  return v.pipe(v.array(item, message), v.minLength(least, message), v.maxLength(most, message));
}

/** Accepts one of `words` in any letter case, and outputs it as it is spelt in `words`. */
export function oneOf<const Word extends string>(words: readonly Word[]): v.GenericSchema<unknown, Word> {
  const message = `Must be one of ${words.join(", ")}.`;
  const spelt = (sent: string): string => words.find((word) => word.toLowerCase() === sent) ?? sent;
  return v.pipe(v.string(message), v.trim(), v.toLowerCase(), v.transform(spelt), v.picklist(words, message));
}

export function optional<Value>(
  schema: v.GenericSchema<unknown, Value>,
  description: string,
): v.OptionalSchema<v.GenericSchema<unknown, Value>, undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}

export const FLAG = v.boolean("Must be true or false.");

export const TEXT = v.string("Must be text.");

export const NAME = nameAllowedBy(judgeName);

/**
 * A name that is not checked against the limit on bytes, for routes on which an earlier release accepted larger
 * names. A retry of such a request must still get its original response, so the limit is checked later, by the
 * step that would store the name.
 */
export const NAME_WITHOUT_BYTE_LIMIT = nameAllowedBy(judgeStoredName);

/** Trims a text, and refuses it with the words of `judge`. */
export function textAllowedBy(judge: (typed: string) => Ruling<string>): v.GenericSchema<string> {
  return v.pipe(
    TEXT,
    v.trim(),
    v.rawCheck(({ dataset, addIssue }) => {
      const ruling = dataset.typed ? judge(dataset.value) : undefined;
      if (ruling && !ruling.ok) addIssue({ message: ruling.detail });
    }),
  );
}

function nameAllowedBy(judge: (typed: string) => Ruling<string>): v.GenericSchema<string> {
  return v.pipe(
    textAllowedBy(judge),
    v.description(
      `1 to ${MAX_NAME_LENGTH} characters in any script and ${MAX_NAME_BYTES} bytes, without control characters. It is trimmed.`,
    ),
  );
}

/** An id in a request's body. */
export const ID = v.pipe(TEXT, v.trim(), v.toLowerCase());

/**
 * An object whose values are all strings. Valibot's `record` would silently drop keys such as "constructor".
 */
export const TEXT_VALUES = v.pipe(
  v.custom<Readonly<Record<string, string>>>(
    (value) =>
      value instanceof Object &&
      !Array.isArray(value) &&
      Object.values(value).every((each) => typeof each === "string"),
    "Must be an object whose values are all text.",
  ),
  v.metadata({ type: "object", additionalProperties: { type: "string" } }),
);

export const OBJECT_WITH_NAME = fields({ name: NAME_WITHOUT_BYTE_LIMIT });

export const DATE_TIME = v.pipe(
  TEXT,
  v.check(
    (text) => !Number.isNaN(parseMoment(text)),
    "Must be a real date and time with its zone, such as 2026-12-25T19:00:00Z.",
  ),
  v.metadata({ format: "date-time" }),
);

export const PLAYED_AT = optional(DATE_TIME, "When the game was played, if not now.");

export const DAY_FIELD = v.pipe(
  TEXT,
  v.check((text) => !Number.isNaN(parseMoment(`${text}T00:00Z`)), "Must be a day, such as 2026-12-25."),
  v.metadata({ format: "date" }),
);

export const PLAYED_ON = optional(
  DAY_FIELD,
  "In place of playedAt: the day on which the game was played, if its time is not known.",
);

/**
 * Also accepts a string in place of a player, which is easier to type with curl: "Austin" means { "name":
 * "Austin" }.
 */
export function orBareName<Player>(player: v.GenericSchema<unknown, Player>): v.GenericSchema<unknown, Player> {
  const named = (sent: unknown): unknown => (typeof sent === "string" ? { name: sent } : sent);
  // `lazy` makes the OpenAPI document refer to the player's schema by name instead of inlining it.
  return v.pipe(
    v.unknown(),
    v.transform(named),
    v.lazy(() => player),
  );
}

/**
 * An id in a path. Its form is not validated: a malformed id matches nothing, so the response is `not-found`.
 */
export const PATH_ID = v.pipe(v.string(), v.toLowerCase());

/** A number in a path, counted from 1. Any other text becomes 0, which matches nothing. */
export const PATH_NUMBER = v.pipe(
  v.string(),
  v.transform((text) => (/^\d{1,4}$/.test(text) ? Number(text) : 0)),
  v.number(),
  v.metadata({ type: "integer", minimum: 1 }),
);

export const BY_ID = v.object({ id: PATH_ID });
export const BY_LANE_ID = v.object({ laneId: PATH_ID });
export const BY_ID_AND_NUMBER = v.object({ id: PATH_ID, number: PATH_NUMBER });

export const MAX_PAGE = 100;

export const PAGE_QUERY = v.object({
  limit: optional(
    v.pipe(TEXT, v.transform(Number), wholeNumber(1, MAX_PAGE)),
    `The most items to give. The default is ${MAX_PAGE}.`,
  ),
  cursor: optional(TEXT, "The `next` of the page before."),
});

export type PageQuery = Infer<typeof PAGE_QUERY>;

export const NEW_TOKEN = fields({
  token: v.pipe(
    TEXT,
    v.regex(
      /^[\w.~+/=-]{22,255}$/,
      "Must be a random secret of 22 to 255 letters, digits or ._~+/=-, such as a UUID.",
    ),
  ),
});
