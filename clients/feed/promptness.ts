// Tracks which of a feed's balls are prompt: they have only just come from the pinsetter, and nothing has delayed them
// or a ball ahead of them. The feed can trust the lane that it reads to say whose a prompt ball is. For a delayed ball,
// the lane may have changed since it was bowled.

import type { FedBall } from "./queue.ts";

const FRESH_READ_MS = 5000;

export class Promptness {
  readonly #prompt = new Set<string>();
  /** When each prompt ball was queued, by its key. A ball is removed at the next read of the lane. */
  readonly #unread = new Map<string, number>();

  has({ key }: FedBall): boolean {
    return this.#prompt.has(key);
  }

  add({ key }: FedBall, ahead: readonly FedBall[]): void {
    if (ahead.length === 0) this.#prompt.clear();
    if (!ahead.every((ball) => this.has(ball))) return;
    this.#prompt.add(key);
    this.#unread.set(key, performance.now());
  }

  /**
   * Call it when the lane has been read. Returns the keys of the prompt balls that were queued since the last read. If
   * any is older than FRESH_READ_MS, it returns none, and no ball is prompt any more.
   */
  noteRead(): string[] {
    if ([...this.#unread.values()].some((at) => performance.now() - at > FRESH_READ_MS)) this.noteDelay();
    const keys = [...this.#unread.keys()];
    this.#unread.clear();
    return keys;
  }

  noteDelay(): void {
    this.#prompt.clear();
    this.#unread.clear();
  }
}
