// Builds a Lambda handler for the table's stream. A record may arrive twice or out of order, and one that
// always fails must not hold up the others.

import { setTimeout as pause } from "node:timers/promises";
import type { DynamoDBBatchResponse, DynamoDBRecord, DynamoDBStreamEvent } from "aws-lambda";
import { groupBy } from "../../domain/group-by.ts";
import { isBusy, traceOf } from "../problem.ts";
import { deadlineOf, type LambdaClock, type Store } from "../services.ts";
import { type Item, inParallel } from "./dynamo.ts";
import { keyOfItem } from "./keys.ts";

// Time kept back before Lambda's timeout, to report which records failed. Lambda then retries from those, and
// not the whole batch.
const RESERVE_MS = 500;

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 8000;
/** This many pauses add up to about two minutes. */
const MAX_PAUSES = 26;

export type StreamHandler = (event: DynamoDBStreamEvent, clock?: LambdaClock) => Promise<DynamoDBBatchResponse>;

/** A feature's work on the stream, and the test for which items it applies to. */
export interface Consumer<Needs> {
  /** Picks items by their key and flags. It must not throw, even for an item that is damaged. */
  readonly handles: (item: Item) => boolean;
  /**
   * Must be safe to repeat, at any later time. It may be given only an item's newest state, so that state must say all
   * that is still to be done.
   */
  readonly consume: (item: Item, services: Needs) => Promise<void>;
}

/** A consumer that only tells watchers. It may miss a write, because watchers read again after a gap. */
export interface PushConsumer<Needs> extends Consumer<Needs> {
  /** By default only an item's newest write in a batch is consumed. Set this if each write says what it changed. */
  readonly needsEveryVersion?: boolean;
}

interface StreamWrite {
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
    const handled = Records.map(writeIn).filter(
      ({ item }) => !item.restoring && consumers.some(({ handles }) => handles(item)),
    );
    const failed = await inParallel(byItem(handled), (writes) => consumeWrites(consumers, writes, timed));
    return { batchItemFailures: failed.flat() };
  };
}

/**
 * Needs one item's writes, oldest first. It stops at the first that fails, and returns that one for Lambda to
 * retry.
 */
async function consumeWrites<Needs extends Store>(
  consumers: readonly PushConsumer<Needs>[],
  writes: readonly StreamWrite[],
  services: Needs,
): Promise<DynamoDBBatchResponse["batchItemFailures"]> {
  for (const { item, sequence } of writes) {
    const isNewest = item === writes.at(-1)?.item;
    try {
      for (const { handles, needsEveryVersion, consume } of consumers)
        if (handles(item) && (isNewest || needsEveryVersion))
          await retryThroughOutage(services, () => consume(item, services));
    } catch (error) {
      services.log({ level: "ERROR", id: item.pk?.S, sequence, error: traceOf(error) });
      return [{ itemIdentifier: sequence }];
    }
  }
  return [];
}

/**
 * Retries `work`, with backoff, while the table is throttling or unreachable. Lambda's own retries could all be
 * used up in a few seconds. `work` must be safe to repeat. An error that is not transient is thrown at once, so
 * a record that always fails does not hold up the others.
 */
export async function retryThroughOutage<Result>(
  { random, deadline, stopping }: Store,
  work: () => Promise<Result>,
): Promise<Result> {
  for (let pauses = 0; ; pauses++) {
    try {
      return await work();
    } catch (error) {
      if (!isBusy(error) || pauses === MAX_PAUSES) throw error;
      const half = Math.min(FIRST_PAUSE_MS * 2 ** pauses, LONGEST_PAUSE_MS) / 2;
      // If the pause is aborted, throw the table's error, which says more in the log than the abort does.
      await pause(half + random(half), undefined, { signal: deadline?.signal ?? stopping }).catch(() =>
        Promise.reject(error),
      );
    }
  }
}

// A stream record is JSON, so its binary attributes arrive in base64.
function writeIn({ dynamodb }: DynamoDBRecord): StreamWrite {
  const attributes = Object.entries(dynamodb?.NewImage ?? {});
  const item = Object.fromEntries(
    attributes.map(([name, value]) => [name, value.B ? { B: Buffer.from(value.B, "base64") } : value]),
  );
  return { item: item as Item, sequence: dynamodb?.SequenceNumber ?? "" };
}

/** Groups the writes by item, each group oldest first. */
function byItem(writes: readonly StreamWrite[]): StreamWrite[][] {
  return [...groupBy(writes.toSorted(oldestFirst), ({ item }) => JSON.stringify(keyOfItem(item))).values()];
}

// Orders by version, and then by sequence number, because some writes, such as settling a game, leave the
// version unchanged. Sequence numbers have too many digits for a Number, so they are compared as text.
function oldestFirst(one: StreamWrite, other: StreamWrite): number {
  return (
    Number(one.item.version?.N) - Number(other.item.version?.N) ||
    one.sequence.localeCompare(other.sequence, "en", { numeric: true })
  );
}
