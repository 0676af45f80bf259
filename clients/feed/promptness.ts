// Tracks which of a feed's balls are prompt: they have only just come from the pinsetter, and nothing has delayed them or
// a ball ahead of them. Such a ball was bowled on the lane as the feed's next read finds it.

import type { FedBall } from "./queue.ts";

const FRESH_READ_MS = 5000;

export class Promptness {
  readonly #prompt = new Set<string>();
  /** When each prompt ball was entered, by its key, until the lane is first read after it. */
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

  /** Call it when the lane has been read. Returns the keys of the balls for which that read is the first, and in time. */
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
