// A feed's queue together with its storage. Changes are applied one at a time, and the queue in memory is updated only
// after the change has been saved.

import type { OutboxStorage } from "../client/index.ts";
import { type AsideBall, type FeedQueue, isHeld, loadFeedQueue, saveFeedQueue } from "./queue.ts";

type OnAside = (ball: AsideBall, isHeld: boolean) => void;

export class SavedQueue {
  #queue: FeedQueue;
  readonly #save: (queue: FeedQueue) => Promise<void>;
  readonly #onAside?: OnAside;
  #saving: Promise<unknown> = Promise.resolve();

  /** `onAside` is called for each ball that a change puts aside. */
  static async open(storage: OutboxStorage, laneId: string, onAside?: OnAside): Promise<SavedQueue> {
    const queue = await loadFeedQueue(storage, laneId);
    return new SavedQueue(queue, (changed) => saveFeedQueue(storage, laneId, changed), onAside);
  }

  private constructor(queue: FeedQueue, save: (queue: FeedQueue) => Promise<void>, onAside?: OnAside) {
    this.#queue = queue;
    this.#save = save;
    this.#onAside = onAside;
  }

  get queue(): FeedQueue {
    return this.#queue;
  }

  change(step: (queue: FeedQueue) => FeedQueue): Promise<undefined> {
    const saved = this.#saving.then(async () => {
      const [before, after] = [this.#queue, step(this.#queue)];
      if (after !== before) await this.#save(after);
      this.#queue = after;
      const known = new Set(before.aside.map(({ key }) => key));
      for (const ball of after.aside) if (!known.has(ball.key)) this.#onAside?.(ball, isHeld(after, ball));
      return undefined;
    });
    this.#saving = saved.catch(() => {});
    return saved;
  }

  /** Resolves once every change so far has been saved or has failed. */
  written(): Promise<unknown> {
    return this.#saving;
  }
}
