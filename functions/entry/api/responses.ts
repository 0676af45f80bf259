// The headers that each kind of route takes and returns, and everything that it may answer, errors included.

import type { Effect, Route } from "../../http/route.ts";
import { PROBLEMS, type ProblemCode } from "../../problem.ts";
import { EXAMPLES, type Json, reference } from "./schemas.ts";

const TEXT = { type: "string" };

export const REQUEST_HEADERS = {
  IdempotencyKey: header(
    "Idempotency-Key",
    "Makes a repeat harmless. Make one for each change, and reuse it to retry.",
  ),
  CreationKey: header(
    "Idempotency-Key",
    "The id and tokens derive from it, so it is a secret of 20 characters or more.",
  ),
  IfMatch: header("If-Match", 'The version that the change is meant for, such as "3".'),
  IfNoneMatch: header("If-None-Match", "A version that the caller already has."),
};

export const RESPONSE_HEADERS = {
  ETag: { description: "The version, in quotes.", schema: TEXT },
  Location: { description: "The path of what was created.", schema: TEXT },
  "Idempotent-Replayed": {
    description: "`true` when an earlier request with this key made the change.",
    schema: TEXT,
  },
  "Retry-After": { description: "How many seconds to wait.", schema: { type: "integer" } },
};

export type ResponseHeader = keyof typeof RESPONSE_HEADERS;

interface EffectSpec {
  readonly takes: readonly (keyof typeof REQUEST_HEADERS)[];
  /** The response headers of a success that has a body. */
  readonly gives: readonly ResponseHeader[];
  /** Each success status, with its description. Without one, the route's summary is used. */
  readonly successes: Readonly<Record<number, string | undefined>>;
  readonly problems: readonly ProblemCode[];
}

const FROM_TABLE = ["unreadable-game", "busy"] as const;
const FROM_KEY = [...FROM_TABLE, "key-reused", "invalid-request"] as const;

export const EFFECTS: Readonly<Record<Effect, EffectSpec>> = {
  computes: { takes: [], gives: [], successes: { 200: undefined }, problems: [] },
  reads: { takes: [], gives: [], successes: { 200: undefined }, problems: FROM_TABLE },
  "reads-version": {
    takes: ["IfNoneMatch"],
    gives: ["ETag"],
    successes: { 200: undefined },
    problems: FROM_TABLE,
  },
  "reads-editable": { takes: [], gives: ["ETag"], successes: { 200: undefined }, problems: FROM_TABLE },
  creates: {
    takes: ["CreationKey"],
    gives: ["Location", "ETag", "Idempotent-Replayed"],
    successes: { 201: "Created." },
    problems: FROM_KEY,
  },
  changes: {
    takes: ["IdempotencyKey", "IfMatch"],
    gives: ["ETag", "Idempotent-Replayed"],
    successes: { 200: "The new state." },
    problems: [...FROM_KEY, "stale-version"],
  },
  continues: {
    takes: ["IdempotencyKey", "IfMatch"],
    gives: ["Location", "ETag", "Idempotent-Replayed"],
    successes: { 201: "Created.", 200: "Another request had made it." },
    problems: [...FROM_KEY, "stale-version"],
  },
  issues: {
    takes: ["IdempotencyKey"],
    gives: ["Idempotent-Replayed"],
    successes: { 201: "Created." },
    problems: FROM_KEY,
  },
  "sets-once": {
    takes: ["IdempotencyKey"],
    gives: ["Idempotent-Replayed"],
    successes: { 200: undefined },
    problems: FROM_KEY,
  },
  "sets-version": {
    takes: ["IfMatch"],
    gives: ["ETag"],
    successes: { 200: undefined },
    problems: [...FROM_TABLE, "stale-version"],
  },
  sets: { takes: [], gives: [], successes: { 200: undefined }, problems: FROM_TABLE },
};

// API Gateway can answer with these statuses too, as for a bad JWT or a function that fails. Its bodies are not
// problems.
const ALSO_FROM_GATEWAY = [401, 403, 404, 413, 500, 503];

const PROBLEM_HEADERS: Partial<Record<ProblemCode, ResponseHeader>> = {
  busy: "Retry-After",
  "stale-version": "ETag",
};

export function responsesOf(route: Route): Json {
  const codes = problemsOf(route);
  const statuses = new Set(codes.map((code) => PROBLEMS[code].status));
  const failures = [...statuses].map((status) => {
    const ofStatus = codes.filter((code) => PROBLEMS[code].status === status);
    return [status, problemResponse(route, status, ofStatus)];
  });
  return {
    ...successesOf(route),
    ...(route.effect === "reads-version" && {
      304: { description: "The caller has this version.", headers: headers(["ETag"]) },
    }),
    ...Object.fromEntries(failures),
    429: {
      description: "Throttled. Repeat the request with the same key.",
      content: jsonContent("GatewayError"),
    },
    default: { description: "Another error from API Gateway.", content: jsonContent("GatewayError") },
  };
}

export function jsonContent(name: string): Json {
  return { "application/json": { schema: reference("schemas", name), example: EXAMPLES[name] } };
}

function successesOf({ answer, alsoAs = [], effect, summary }: Route): Json {
  if (!answer) return { 204: { description: "Deleted.", headers: headers(["Idempotent-Replayed"]) } };
  const { successes, gives } = EFFECTS[effect];
  const content =
    typeof answer === "string" ? { ...jsonContent(answer), ...textContent(alsoAs) } : textContent(answer);
  return Object.fromEntries(
    Object.entries(successes).map(([status, description = `${summary}.`]) => [
      status,
      { description, headers: gives.length > 0 ? headers(gives) : undefined, content },
    ]),
  );
}

function problemsOf({ access, params, body, effect, refusals = [] }: Route): ProblemCode[] {
  const ofAccess: ProblemCode[] = access === "anyone" ? [] : ["missing-token", "expired-token", "wrong-token"];
  const ofBody: ProblemCode[] = body ? ["invalid-request", "too-large"] : [];
  // Every route refuses a query parameter that it does not know.
  const ofQuery: ProblemCode[] = ["invalid-request"];
  const ofPath: ProblemCode[] = params ? ["not-found"] : [];
  const all = [ofAccess, ofBody, ofQuery, ofPath, refusals, EFFECTS[effect].problems].flat();
  return [...new Set(all), "internal"];
}

function problemResponse({ stale = "StaleGame" }: Route, status: number, codes: readonly ProblemCode[]): Json {
  const problem = reference("schemas", codes.includes("stale-version") ? stale : "Problem");
  return {
    description: codes.map((code) => `\`${code}\``).join(", "),
    "x-codes": codes,
    headers: headers(codes.flatMap((code) => PROBLEM_HEADERS[code] ?? [])),
    content: ALSO_FROM_GATEWAY.includes(status)
      ? eitherFailure()
      : { "application/problem+json": { schema: problem } },
  };
}

// Generated clients decode each status with one schema, so `Failure` accepts both bodies. `x-exactly` names the
// schema that each media type really has.
function eitherFailure(): Json {
  const schema = reference("schemas", "Failure");
  return {
    "application/problem+json": { schema, "x-exactly": reference("schemas", "Problem") },
    "application/json": { schema, "x-exactly": reference("schemas", "GatewayError") },
  };
}

function textContent(types: readonly string[]): Json {
  return Object.fromEntries(types.map((type) => [type, { schema: { type: "string" } }]));
}

function headers(names: readonly ResponseHeader[]): Json {
  return Object.fromEntries(names.map((name) => [name, reference("headers", name)]));
}

function header(name: string, description: string): Json {
  return { name, in: "header", description, schema: TEXT };
}
