// A local stand-in for Lambda's subscriptions to the table's stream: it filters, batches and retries the
// records.

import type { DynamoDBRecord } from "aws-lambda";
import type { Runtime } from "../../functions/services.ts";
import type { StreamHandler } from "../../functions/table/stream.ts";
import { STREAM } from "../lambdas.ts";

export interface Subscription {
  readonly flags: readonly string[];
  /**
   * Resolves to true once the record has been handled or filtered out, or to false if it failed after all its
   * retries.
   */
  readonly offer: (record: DynamoDBRecord) => Promise<boolean>;
  /** Resolves once no record is waiting, including any that are offered meanwhile. */
  readonly drained: () => Promise<void>;
}

interface Waiting {
  readonly record: DynamoDBRecord;
  readonly resolve: (handled: boolean) => void;
}

/** Passes `handler` the records whose item has one of `flags`, one batch at a time. */
export function subscribe(
  flags: readonly string[],
  handler: StreamHandler,
  { log }: Pick<Runtime, "log">,
): Subscription {
  const waiting: Waiting[] = [];
  let working: Promise<void> | undefined;
  const work = async (): Promise<void> => {
    while (waiting.length > 0) {
      const batch = waiting.splice(0, STREAM.batchSize);
      const givenUp = await deliver(
        batch.map(({ record }) => record),
        handler,
        log,
      );
      for (const { record, resolve } of batch) resolve(!givenUp.includes(record));
    }
    working = undefined;
  };
  const offer = (record: DynamoDBRecord): Promise<boolean> =>
    new Promise((resolve) => {
      if (!isFlagged(record.dynamodb?.NewImage ?? {}, flags)) return resolve(true);
      waiting.push({ record, resolve });
      working ??= Promise.resolve().then(work);
    });
  return { flags, offer, drained: async () => working };
}

/**
 * Combines subscriptions, so that each is offered every record. One may write an item that another must handle,
 * so they count as drained only when all are idle at once.
 */
export function combineSubscriptions(subscriptions: readonly Subscription[]): Subscription {
  const pending = new PendingWork();
  return {
    flags: subscriptions.flatMap(({ flags }) => flags),
    offer: (record) => pending.add(allTrue(subscriptions.map(({ offer }) => offer(record)))),
    drained: () => pending.cleared(),
  };
}

export function isFlagged(
  item: Readonly<Record<string, { readonly S?: string }>>,
  flags: readonly string[],
): boolean {
  return flags.some((flag) => item[flag]?.S !== undefined);
}

export async function allTrue(outcomes: readonly Promise<boolean>[]): Promise<boolean> {
  return (await Promise.all(outcomes)).every(Boolean);
}

// Returns the records that still failed after all the retries. A retry starts at the first record that failed,
// or repeats the same records if the handler threw.
async function deliver(
  batch: DynamoDBRecord[],
  handler: StreamHandler,
  log: Runtime["log"],
): Promise<DynamoDBRecord[]> {
  let left = batch;
  for (let retries = 0; left.length > 0 && retries <= STREAM.retryAttempts; retries++) {
    try {
      const { batchItemFailures } = await handler({ Records: left });
      const failed = left.findIndex(({ dynamodb }) =>
        batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === dynamodb?.SequenceNumber),
      );
      left = failed < 0 ? [] : left.slice(failed);
    } catch (error) {
      log({ level: "ERROR", error: String(error) });
    }
  }
  if (left.length > 0)
    log({ level: "ERROR", error: `Gave up on the stream's record ${left[0]?.dynamodb?.SequenceNumber}.` });
  return left;
}

/** Tracks promises that are still pending, so that a caller can wait until none are. */
export class PendingWork {
  readonly #work = new Set<Promise<unknown>>();

  add<Result>(work: Promise<Result>): Promise<Result> {
    const tracked = work.finally(() => this.#work.delete(tracked));
    this.#work.add(tracked);
    return tracked;
  }

  /** Resolves once all the work is done, including any that is added meanwhile. */
  async cleared(): Promise<void> {
    while (this.#work.size > 0) await Promise.allSettled(this.#work);
  }
}
