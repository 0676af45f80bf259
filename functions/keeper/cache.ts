// The cache of the games that this process changed last, with which the next bowl skips reading and replaying its game.
//
// A cached game may be out of date, as other processes change games too. So it is used only to attempt a conditional
// write. Every refusal, and every answer to a retry, comes from a game that was read from the table.

import type { GameAddress, GameRecord } from "./record.ts";

/** The limit on the total bytes of the cached games' set-ups and journals. That is about 150 games of five players. */
export const MAX_CACHED_BYTES = 128 * 1024;

/** Thrown if a request on a cached game is a retry, or its write's condition fails. It then starts again, with a read. */
export class NeedsRead extends Error {}

export class GameCache {
  /** A Map keeps its keys in the order in which they were added, so the first is the game that was changed longest ago. */
  readonly #games = new Map<string, GameRecord>();
  #bytes = 0;

  /** Needs a game as it has just been written. To make room, it drops the games that were changed longest ago. */
  add(record: GameRecord): void {
    this.#remove(nameOf(record));
    this.#games.set(nameOf(record), record);
    this.#bytes += sizeOf(record);
    for (const name of this.#games.keys()) {
      if (this.#bytes <= MAX_CACHED_BYTES) break;
      this.#remove(name);
    }
  }

  /**
   * Returns the game, if it is cached and `isWanted` accepts it. It then leaves the cache until a change to it succeeds,
   * so an outdated copy costs at most one failed write.
   */
  take(address: GameAddress, isWanted: (record: GameRecord) => boolean): GameRecord | undefined {
    const record = this.#games.get(nameOf(address));
    if (!record || !isWanted(record)) return undefined;
    this.#remove(nameOf(address));
    return record;
  }

  #remove(name: string): void {
    const record = this.#games.get(name);
    if (record) this.#bytes -= sizeOf(record);
    this.#games.delete(name);
  }
}

function nameOf({ kind, id }: GameAddress): string {
  return `${kind} ${id}`;
}

function sizeOf({ setup, journal }: GameRecord): number {
  return setup.length + journal.length;
}
