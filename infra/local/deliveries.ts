// A local stand-in for the queue of events. Each event waits until the receiver has accepted it, and there is no last attempt.
// The queue is kept beside the local stream's notes, in their separate table, and so in the data folder and its backups.

import { setMaxListeners } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import type { Delivery, Enqueue } from "../../functions/events/raising.ts";
import { traceOf } from "../../functions/problem.ts";
import type { Store } from "../../functions/services.ts";
import { numberIn, numeric, textIn } from "../../functions/table/attributes.ts";
import { deleteItem, type Item, putItem } from "../../functions/table/dynamo.ts";
import { itemKey, keyOfItem } from "../../functions/table/keys.ts";
import { queryFirst } from "../../functions/table/query.ts";
import {
  ANSWER_WITHIN_MS,
  failureEntry,
  secondsUntilRetry,
  sendWebhook,
  type Webhook,
} from "../../functions/webhooks/webhook.ts";

/**
 * A sort key has the time at which the service that saved the item started, the time of the next attempt, and the event's id.
 * So the events from earlier starts come first, and then the others in the order in which they are due.
 */
const QUEUE = { partition: "delivery", prefix: "", ascending: true };
const TIME_DIGITS = 15;

const ATTEMPTS_AT_ONCE = 20;
const PAUSE_AFTER_A_FAULT_MS = 1000;
/** The queue is also read this often, in case the clock has been changed or another service shares the database. */
const LONGEST_PAUSE_MS = 60_000;

export class Deliveries {
  readonly #store: Store;
  readonly #startedAt: number;
  /** The attempts that are under way, by their items' sort keys. */
  readonly #sending = new Map<string, Promise<void>>();
  readonly #stopped = new AbortController();
  #wake = new AbortController();
  readonly #running?: Promise<void>;

  /** `store` is the table of the stream's notes. Without a webhook, events are only stored. */
  constructor(store: Store, webhook?: Webhook) {
    this.#store = store;
    this.#startedAt = store.now();
    setMaxListeners(0, this.#stopped.signal);
    this.#running = webhook && this.#run(webhook);
  }

  readonly enqueue: Enqueue = async (delivery) => {
    await this.#save(delivery, 0, this.#store.now());
    this.#wake.abort();
  };

  /** Cuts off the attempts that are under way. Their events are sent again after the next start. */
  async stop(): Promise<void> {
    this.#stopped.abort();
    this.#wake.abort();
    await this.#running;
  }

  async #run(webhook: Webhook): Promise<void> {
    while (!this.#stopped.signal.aborted) {
      this.#wake = new AbortController();
      const waitMs = await this.#sendThoseDue(webhook).catch((error) => this.#afterFault(error));
      await pause(Math.min(waitMs, LONGEST_PAUSE_MS), undefined, {
        signal: this.#wake.signal,
        ref: false,
      }).catch(() => {});
    }
    await Promise.all(this.#sending.values());
  }

  /** Starts an attempt for each event that is due, as far as there is room. Returns the milliseconds until the next is due. */
  async #sendThoseDue(webhook: Webhook): Promise<number> {
    // An attempt may end while the queue is being read. Its event is then still in what was read, and must not be sent again.
    const underWay = new Set(this.#sending.keys());
    for (const item of await queryFirst(this.#store, QUEUE, ATTEMPTS_AT_ONCE + 1)) {
      const key = textIn(item, "sk");
      if (underWay.has(key)) continue;
      if (this.#sending.size >= ATTEMPTS_AT_ONCE) break;
      if (this.#waitFor(item) > 0) return this.#waitFor(item);
      const done = (): void => {
        this.#sending.delete(key);
        this.#wake.abort();
      };
      const attempt = this.#attempt(webhook, item).catch((error) => pause(this.#afterFault(error)));
      this.#sending.set(key, attempt.then(done));
    }
    return Infinity;
  }

  #waitFor(item: Item): number {
    return this.#isFromEarlierStart(item) ? 0 : Number(textIn(item, "sk").split("#")[1]) - this.#store.now();
  }

  // Such an event is due at once, with its attempts counted afresh, as the operator may have restarted to mend the webhook's URL.
  #isFromEarlierStart(item: Item): boolean {
    return Number(textIn(item, "sk").split("#")[0]) < this.#startedAt;
  }

  async #attempt(webhook: Webhook, item: Item): Promise<void> {
    const delivery: Delivery = JSON.parse(textIn(item, "delivery"));
    const attempt = this.#isFromEarlierStart(item) ? 1 : numberIn(item, "attempts") + 1;
    try {
      await this.#send(webhook, delivery);
    } catch (error) {
      if (this.#stopped.signal.aborted) return;
      const seconds = secondsUntilRetry(this.#store, attempt, error);
      this.#store.log(failureEntry(delivery, attempt, seconds, error));
      // The next attempt is saved before this one is removed, so a kill between the two repeats the event and cannot lose it.
      await this.#save(delivery, attempt, this.#store.now() + seconds * 1000);
    }
    await deleteItem(this.#store, keyOfItem(item));
  }

  // Not `AbortSignal.any`, whose timeout Node 20 can lose to the garbage collector.
  async #send(webhook: Webhook, delivery: Delivery): Promise<void> {
    const cutOff = new AbortController();
    const timedOut = (): void => cutOff.abort(new DOMException("", "TimeoutError"));
    const timer = setTimeout(timedOut, this.#stopped.signal.aborted ? 0 : ANSWER_WITHIN_MS);
    this.#stopped.signal.addEventListener("abort", timedOut);
    await sendWebhook(this.#store, webhook, delivery, cutOff.signal).finally(() => {
      clearTimeout(timer);
      this.#stopped.signal.removeEventListener("abort", timedOut);
    });
  }

  async #save(delivery: Delivery, attempts: number, due: number): Promise<void> {
    const times = [this.#startedAt, due].map((time) => String(Math.round(time)).padStart(TIME_DIGITS, "0"));
    const key = itemKey(QUEUE.partition, [...times, delivery.id].join("#"));
    const state = { delivery: { S: JSON.stringify(delivery) }, attempts: numeric(attempts) };
    await putItem(this.#store, { ...key, ...state }, {});
  }

  /** Logs a failure of the database, and returns how long to wait before using it again. */
  #afterFault(error: unknown): number {
    this.#store.log({ level: "ERROR", error: traceOf(error) });
    return PAUSE_AFTER_A_FAULT_MS;
  }
}
