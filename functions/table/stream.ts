// Makes a Lambda handler for the table's stream. Records may come twice and out of order, and one may be
// poison.

import { setTimeout as pause } from "node:timers/promises";
import type { DynamoDBBatchResponse, DynamoDBRecord, DynamoDBStreamEvent } from "aws-lambda";
import { Problem, traceOf } from "../problem.ts";
import { deadlineOf, type LambdaClock, type Store } from "../services.ts";
import { type Item, inParallel } from "./dynamo.ts";
import { keyOfItem } from "./keys.ts";

// Enough to report which records are left, so that Lambda sends those again and not the whole batch.
const RESERVE_MS = 500;

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 8000;
/** About two minutes' worth. */
const PAUSES = 26;

export type StreamHandler = (event: DynamoDBStreamEvent, clock?: LambdaClock) => Promise<DynamoDBBatchResponse>;

/** A feature's work on the stream, with the items that it is for. */
export interface Consumer<Needs> {
  /** Picks items by their key and flags. It must not throw, even for an item that is damaged. */
  readonly handles: (item: Item) => boolean;
  /** By default only an item's newest write in a batch is consumed. Set this if each write says what it changed. */
  readonly needsEveryVersion?: boolean;
  /** Must be safe to repeat. */
  readonly consume: (item: Item, services: Needs) => Promise<void>;
}

interface Write {
  readonly item: Item;
  readonly sequence: string;
}

/**
 * Each item goes to every consumer that handles it, in their order, and an item that none handles is skipped.
 * Different items are consumed in parallel, and a failure with one stops no other.
 */
export function streamLambda<Needs extends Store>(
  consumers: readonly Consumer<Needs>[],
  services: Needs,
): StreamHandler {
  return async ({ Records }, clock) => {
    const timed = { ...services, deadline: deadlineOf(clock, RESERVE_MS) };
    const handled = Records.map(writeIn).filter(({ item }) => consumers.some(({ handles }) => handles(item)));
    const failed = await inParallel(byItem(handled), (writes) => consumeWrites(consumers, writes, timed));
    return { batchItemFailures: failed.flat() };
  };
}

/** Needs one item's writes, oldest first. It stops at the first that fails, and returns that for Lambda to retry. */
async function consumeWrites<Needs extends Store>(
  consumers: readonly Consumer<Needs>[],
  writes: readonly Write[],
  services: Needs,
): Promise<DynamoDBBatchResponse["batchItemFailures"]> {
  for (const { item, sequence } of writes) {
    const isNewest = item === writes.at(-1)?.item;
    try {
      for (const { handles, needsEveryVersion, consume } of consumers)
        if (handles(item) && (isNewest || needsEveryVersion))
          await throughOutage(services, () => consume(item, services));
    } catch (error) {
      services.log({ level: "ERROR", id: item.pk?.S, sequence, error: traceOf(error) });
      return [{ itemIdentifier: sequence }];
    }
  }
  return [];
}

/**
 * Waits for a table that is throttling or out of reach, as Lambda's own retries can all be spent in a few
 * seconds. Needs `work` that is safe to repeat. A fault that will not pass is thrown at once, so poison holds
 * nothing up.
 */
async function throughOutage({ random, deadline, stopping }: Store, work: () => Promise<void>): Promise<void> {
  for (let pauses = 0; ; pauses++) {
    try {
      return await work();
    } catch (error) {
      if (!mayPass(error) || pauses === PAUSES) throw error;
      const half = Math.min(FIRST_PAUSE_MS * 2 ** pauses, LONGEST_PAUSE_MS) / 2;
      // The log should have the table's fault, and not the end of the wait.
      await pause(half + random(half), undefined, { signal: deadline?.signal ?? stopping }).catch(() =>
        Promise.reject(error),
      );
    }
  }
}

function mayPass(error: unknown): boolean {
  return error instanceof Problem && error.code === "busy";
}

// The stream is JSON, so its binary attributes are in base64.
function writeIn({ dynamodb }: DynamoDBRecord): Write {
  const attributes = Object.entries(dynamodb?.NewImage ?? {});
  const item = Object.fromEntries(
    attributes.map(([name, value]) => [name, value.B ? { B: Buffer.from(value.B, "base64") } : value]),
  );
  return { item: item as Item, sequence: dynamodb?.SequenceNumber ?? "" };
}

/** Each item's writes, oldest first. */
function byItem(writes: readonly Write[]): Write[][] {
  const groups = new Map<string, Write[]>();
  for (const write of writes.toSorted(oldestFirst)) {
    const key = JSON.stringify(keyOfItem(write.item));
    groups.set(key, [...(groups.get(key) ?? []), write]);
  }
  return [...groups.values()];
}

// Settling a game leaves its version as it is. A sequence number has too many digits for a Number.
function oldestFirst(one: Write, other: Write): number {
  return (
    Number(one.item.version?.N) - Number(other.item.version?.N) ||
    one.sequence.localeCompare(other.sequence, "en", { numeric: true })
  );
}
