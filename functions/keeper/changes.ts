// Makes a change or a creation happen exactly once. A request is stored with a stamp, which is the digests of
// its idempotency key and its content, so that a retry is recognised. A conditional write that loses a race is
// tried again.

import { hash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { busy, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { KEY_DIGEST_BYTES, REQUEST_DIGEST_BYTES, type Stamp } from "./journal.ts";

const DEFAULT_MAX_WRITES = 8;

const FIRST_PAUSE_MS = 10;

const LONGEST_PAUSE_MS = 250;

export const LOST_RACE = Symbol("lost race");

/** What the keeper needs to know about a request to change something. */
export interface Change {
  readonly key: string;
  /** True if the caller sent the idempotency key, and false if the service generated it. */
  readonly keyed: boolean;
  readonly stamp: Stamp;
  /** Whether the request's If-Match allows a change to this version. */
  readonly isMeantFor: (version: number) => boolean;
}

/**
 * The result of a change. `replayed` is true if an earlier request with the same idempotency key had already
 * made it.
 */
export interface ChangeResult<Value> {
  readonly value: Value;
  readonly replayed: boolean;
}

export function stampOf(key: string, content: unknown): Stamp {
  return {
    key: digest(key, KEY_DIGEST_BYTES),
    request: digest(JSON.stringify(content, withSortedFields), REQUEST_DIGEST_BYTES),
  };
}

/**
 * A change that the service makes by itself, with no caller's idempotency key. The key is built from `step` and
 * `id`, so the change is applied once even if both a request and the stream attempt it.
 */
export function internalChange(step: string, id: string): Change {
  // An HTTP header cannot hold a line break, so this key never equals a caller's.
  const key = `${step}\n${id}`;
  return { key, keyed: false, stamp: stampOf(key, step), isMeantFor: () => true };
}

/** Returns the same change with a stamp that cannot clash with that of the same key in another `scope`. */
export function scoped(change: Change, scope: string): Change {
  return { ...change, stamp: { ...change.stamp, key: stampOf(`${change.key}\n${scope}`, "").key } };
}

/**
 * Returns the index of `stamp` in `stamps` if the request is a retry. Throws `key-reused` if a request with
 * different content used the same idempotency key.
 */
export function indexOfRepeat(stamp: Stamp, stamps: readonly Stamp[]): number | undefined {
  const index = stamps.findIndex(({ key }) => key === stamp.key);
  if (index < 0) return undefined;
  if (stamps[index]?.request === stamp.request) return index;
  throw keyReused();
}

export function keyReused(): Problem {
  return new Problem(
    "key-reused",
    "This Idempotency-Key was used for another request. Make a new key for each.",
  );
}

/**
 * Runs a conditional write and returns whether it succeeded. Throws `busy` once the request has used all its
 * writes.
 */
export type TryWrite = (write: () => Promise<boolean>) => Promise<boolean>;

export type Attempt<Result> = (tryWrite: TryWrite, isFirst: boolean) => Promise<Result | typeof LOST_RACE>;

/**
 * Repeats `attempt`, with exponential backoff and jitter, for as long as it returns `LOST_RACE`. One more
 * attempt is made after the last allowed write, because that write may have succeeded with its reply lost. That
 * attempt loads the item and can find the write there, and fails only if it tries to write again.
 */
export async function retryLostRaces<Result>(
  { random, deadline }: Store,
  attempt: Attempt<Result>,
  maxWrites = DEFAULT_MAX_WRITES,
): Promise<Result> {
  for (let writes = 0; ; writes++) {
    const result = await attempt(writes < maxWrites ? (write) => write() : giveUp, writes === 0);
    if (result !== LOST_RACE) return result;
    await pause(random(Math.min(FIRST_PAUSE_MS * 2 ** writes, LONGEST_PAUSE_MS)), undefined, {
      signal: deadline?.signal,
    });
  }
}

function giveUp(): never {
  throw busy("Lost too many races in a row.");
}

/** How to create one thing whose id is derived from the idempotency key. */
export interface CreationSteps<Made> {
  readonly load: () => Promise<Made | "deleted" | undefined>;
  /**
   * Applies the rules and builds the thing. It is not called for a retry, which the rules might refuse by then.
   */
  readonly make: () => Made | Promise<Made>;
  /**
   * Returns false if the thing exists already. It may exist because of this very write, if DynamoDB's reply was
   * lost.
   */
  readonly save: (made: Made) => Promise<boolean>;
  /** Returns the digest of the request that created the thing. */
  readonly requestOf: (made: Made) => number | undefined;
}

export async function createOnce<Made>(
  { keyed, stamp }: Change,
  steps: CreationSteps<Made>,
): Promise<ChangeResult<Made>> {
  const earlier = keyed ? await steps.load() : undefined;
  if (!earlier) {
    const fresh = await steps.make();
    if (await steps.save(fresh)) return { value: fresh, replayed: false };
  }
  const stored = earlier ?? (await steps.load());
  if (!stored) throw busy("It expired while it was being created.");
  if (stored === "deleted") throw sinceDeleted();
  if (steps.requestOf(stored) !== stamp.request) throw keyReused();
  return { value: stored, replayed: keyed };
}

export function sinceDeleted(): Problem {
  return new Problem("key-reused", "What this Idempotency-Key made has since been deleted. Make a new key.");
}

function digest(text: string, bytes: number): number {
  return hash("sha256", text, "buffer").readUIntBE(0, bytes);
}

// Digests are stored, so they must not change when a release reorders the fields of a schema.
function withSortedFields(_name: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}
