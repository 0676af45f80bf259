// The hashes by which an import recognises a game, or a file's rows without dates, when it meets them again. They are
// stored, so what goes into them must never change.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

const DIGEST_LENGTH = 32;

/** A file's games that have no date: how many there are, and their digest. */
export interface UndatedRows {
  readonly count: number;
  readonly digest: string;
}

export function digestOf(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, DIGEST_LENGTH);
}

/** Returns an idempotency key that only the holder of `secret` can make. */
export function keyFrom(secret: string, text: string): string {
  return bytesToHex(hmac(sha256, utf8ToBytes(secret), utf8ToBytes(text)));
}

export function summaryOfRows(rows: readonly string[]): UndatedRows {
  return { count: rows.length, digest: digestOf(rows.join("\n")) };
}

/** Returns those of the `earlier` files' rows that are exactly `rows`, or that `rows` begin with, the shortest first. */
export function beginningsOf(rows: readonly string[], earlier: readonly UndatedRows[]): UndatedRows[] {
  const hash = sha256.create();
  let hashed = 0;
  const shortestFirst = earlier
    .filter(({ count }) => count <= rows.length)
    .sort((one, other) => one.count - other.count);
  return shortestFirst.filter(({ count, digest }) => {
    for (; hashed < count; hashed++) hash.update(utf8ToBytes((hashed > 0 ? "\n" : "") + rows[hashed]));
    return bytesToHex(hash.clone().digest()).startsWith(digest);
  });
}
