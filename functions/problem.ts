// Problems: the failures that a caller is told about, each with a stable code. Any other error becomes a plain
// 500.

import type { Ruling } from "../domain/ruling.ts";

export const PROBLEMS = {
  "invalid-request": { status: 400, title: "Invalid request" },
  "missing-token": { status: 401, title: "Missing token" },
  "expired-token": { status: 401, title: "Expired token" },
  "wrong-token": { status: 403, title: "Wrong token" },
  "not-found": { status: 404, title: "Not found" },
  "game-over": { status: 409, title: "Game over" },
  "game-not-over": { status: 409, title: "Game not over" },
  "series-over": { status: 409, title: "Series over" },
  "lane-busy": { status: 409, title: "Lane busy" },
  "already-claimed": { status: 409, title: "Already claimed" },
  "already-started": { status: 409, title: "Already started" },
  "has-scores": { status: 409, title: "Has scores" },
  "import-undone": { status: 409, title: "Import undone" },
  "no-game": { status: 409, title: "No game" },
  "wrong-turn": { status: 409, title: "Wrong turn" },
  "nothing-to-undo": { status: 409, title: "Nothing to undo" },
  "too-many-changes": { status: 409, title: "Too many changes" },
  "unreadable-game": { status: 409, title: "Unreadable game" },
  "cursor-expired": { status: 410, title: "Cursor expired" },
  "stale-version": { status: 412, title: "Stale version" },
  "too-large": { status: 413, title: "Too large" },
  "impossible-bowl": { status: 422, title: "Impossible bowl" },
  "impossible-roll": { status: 422, title: "Impossible roll" },
  "impossible-scores": { status: 422, title: "Impossible scores" },
  "unreadable-notation": { status: 422, title: "Unreadable notation" },
  "key-reused": { status: 422, title: "Key reused" },
  internal: { status: 500, title: "Internal error" },
  busy: { status: 503, title: "Busy" },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

export interface FieldError {
  /** A JSON Pointer into the request's body. */
  readonly pointer: string;
  readonly detail: string;
}

/** An RFC 9457 problem. */
export interface ProblemBody<State = unknown> {
  readonly status: number;
  readonly title: string;
  readonly code: ProblemCode;
  readonly detail: string;
  readonly errors?: readonly FieldError[];
  /** With `stale-version`: the game as it is now. */
  readonly game?: State;
}

interface ProblemFields {
  readonly errors?: readonly FieldError[];
  readonly game?: { readonly version: number };
  readonly lane?: object;
  readonly alley?: object;
  readonly booking?: object;
  readonly bowler?: object;
  readonly league?: object;
  readonly account?: object;
  readonly night?: object;
  readonly held?: object;
  /** A team's scores have a version but no view of their own, so a stale write is shown their whole week. */
  readonly week?: object;
  readonly version?: number;
}

export class Problem extends Error {
  readonly code: ProblemCode;
  readonly fields: ProblemFields;

  /** A `cause` is logged, and never sent to the caller. */
  constructor(code: ProblemCode, detail: string, { cause, ...fields }: ProblemFields & ErrorOptions = {}) {
    super(detail, { cause });
    this.code = code;
    this.fields = fields;
  }
}

/** Returns the value of a ruling that allows, and throws a refusal as a problem. */
export function allowed<T>(ruling: Ruling<T>): T {
  if (ruling.ok) return ruling.value;
  const errors = ruling.code === "invalid-request" ? [{ pointer: "", detail: ruling.detail }] : undefined;
  throw new Problem(ruling.code, ruling.detail, { errors });
}

export function busy(cause: unknown): Problem {
  return new Problem("busy", "The service is busy. Repeat the request with the same Idempotency-Key.", {
    cause,
  });
}

export function isBusy(error: unknown): boolean {
  return error instanceof Problem && error.code === "busy";
}

/** Returns the stack trace to log for an error. For a problem with a cause, it is the cause's. */
export function traceOf(error: unknown): string {
  const fault = error instanceof Problem ? (error.cause ?? error) : error;
  return String(fault instanceof Error ? fault.stack : fault);
}
