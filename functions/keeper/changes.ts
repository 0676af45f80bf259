// What makes a change happen once: its stamp, by which a repeat is known, and trying again after a lost race.

import { hash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { busy, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { KEY_DIGEST_BYTES, REQUEST_DIGEST_BYTES, type Stamp } from "./journal.ts";

const USUAL_WRITES = 8;

const FIRST_PAUSE_MS = 10;

const LONGEST_PAUSE_MS = 250;

export const LOST_RACE = Symbol("lost race");

/** A request to change something, as far as the keeper needs to know it. */
export interface Change {
  readonly key: string;
  /** The key is the caller's own, and not one that was made for them. */
  readonly keyed: boolean;
  readonly stamp: Stamp;
  /** Whether the caller will have their change made on top of this version. */
  readonly isMeantFor: (version: number) => boolean;
}

/** What a change gave, and whether an earlier request with the same key had made it. */
export interface Done<Value> {
  readonly value: Value;
  readonly replayed: boolean;
}

export function stampOf(key: string, content: unknown): Stamp {
  return {
    key: digest(key, KEY_DIGEST_BYTES),
    request: digest(JSON.stringify(content, withSortedFields), REQUEST_DIGEST_BYTES),
  };
}

/** A step that the service takes by itself, about `id`. Whoever takes it, a request or the stream, it counts once. */
export function ownChange(step: string, id: string): Change {
  // No header can hold a line break, so no caller's key is one of these.
  const key = `${step}\n${id}`;
  return { key, keyed: false, stamp: stampOf(key, step), isMeantFor: () => true };
}

/** The same change, under a key that cannot clash with one from another `scope`. */
export function scoped(change: Change, scope: string): Change {
  return { ...change, stamp: { ...change.stamp, key: stampOf(`${change.key}\n${scope}`, "").key } };
}

/** Returns the index of this request's own stamp, if it is a repeat. Throws if another request used its key. */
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

/** Makes a conditional write, unless the request has used up its writes. */
export type TryWrite = (write: () => Promise<boolean>) => Promise<boolean>;

export type Attempt<Result> = (tryWrite: TryWrite, isFirst: boolean) => Promise<Result | typeof LOST_RACE>;

/**
 * Repeats `attempt`, with jitter, for as long as it loses. The attempt after the last write still loads the
 * game, as that write may have succeeded unseen, and gives up only when it comes to write again.
 */
export async function untilWon<Result>(
  { random, deadline }: Store,
  attempt: Attempt<Result>,
  maxWrites = USUAL_WRITES,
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

/** The steps for one thing, whose id derives from the key. */
export interface Making<Made> {
  readonly load: () => Promise<Made | "deleted" | undefined>;
  /** Asks the rules. It is not called for a repeat, which they might by now refuse. */
  readonly make: () => Made | Promise<Made>;
  /** False if one is there already. That may be this very write, when its reply was lost. */
  readonly save: (made: Made) => Promise<boolean>;
  /** The digest of the request that made it. */
  readonly requestOf: (made: Made) => number | undefined;
}

export async function createOnce<Made>({ keyed, stamp }: Change, making: Making<Made>): Promise<Done<Made>> {
  const earlier = keyed ? await making.load() : undefined;
  if (!earlier) {
    const fresh = await making.make();
    if (await making.save(fresh)) return { value: fresh, replayed: false };
  }
  const stored = earlier ?? (await making.load());
  if (!stored) throw busy("It expired while it was being created.");
  if (stored === "deleted") throw sinceDeleted();
  if (making.requestOf(stored) !== stamp.request) throw keyReused();
  return { value: stored, replayed: keyed };
}

export function sinceDeleted(): Problem {
  return new Problem("key-reused", "What this Idempotency-Key made has since been deleted. Make a new key.");
}

function digest(text: string, bytes: number): number {
  return hash("sha256", text, "buffer").readUIntBE(0, bytes);
}

// Digests are stored, so they must not depend on the order in which a schema lists its fields.
function withSortedFields(_name: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}
