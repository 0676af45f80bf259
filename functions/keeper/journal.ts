// A game's journal: one packed entry for each accepted request. docs/contributor/storage.md has the layout.

import { type ByteReader, byteReader, fixed, readVarint, varint } from "../table/bytes.ts";

export const KEY_DIGEST_BYTES = 6;
export const REQUEST_DIGEST_BYTES = 3;
const TAG_KINDS = 8;
/**
 * An entry's tag has room for only eight kinds. This last one means that the real kind is in the body's first
 * byte.
 */
const KIND_IN_BODY = TAG_KINDS - 1;

/** The digests of a request's idempotency key and of its content, by which a retry is recognised. */
export interface Stamp {
  readonly key: number;
  readonly request: number;
}

export interface PackedEvent {
  /** 0 to 255. Kind 0 is the game's creation, and bowling and CSlam each define their own others. */
  readonly kind: number;
  readonly payload: Buffer;
}

export interface JournalEntry extends Stamp, PackedEvent {
  /** When the request was accepted, in epoch seconds. */
  readonly at: number;
}

export const CREATION: PackedEvent = { kind: 0, payload: Buffer.alloc(0) };

/**
 * The time is stored as the seconds since the `previous` entry. That is never negative, even if two servers'
 * clocks disagree.
 */
export function packEntry({ kind, payload, at, key, request }: JournalEntry, previous?: JournalEntry): Buffer {
  const wait = Math.max(0, at - (previous?.at ?? 0));
  const body = kind < KIND_IN_BODY ? payload : Buffer.concat([fixed(kind, 1), payload]);
  const head = Buffer.from([
    ...varint(body.length * TAG_KINDS + Math.min(kind, KIND_IN_BODY)),
    ...varint(wait),
  ]);
  return Buffer.concat([head, fixed(key, KEY_DIGEST_BYTES), fixed(request, REQUEST_DIGEST_BYTES), body]);
}

export function packJournal(entries: readonly JournalEntry[]): Buffer {
  return Buffer.concat(entries.map((entry, version) => packEntry(entry, entries[version - 1])));
}

/** Unpacks a journal. An entry's index is the version of the game that it produced. */
export function readJournal(journal: Buffer): JournalEntry[] {
  const reader = byteReader(journal);
  const entries: JournalEntry[] = [];
  while (!reader.done()) entries.push(readEntry(reader, entries.at(-1)?.at ?? 0));
  return entries;
}

function readEntry(reader: ByteReader, since: number): JournalEntry {
  const tag = readVarint(reader);
  const at = since + readVarint(reader);
  const key = reader.fixed(KEY_DIGEST_BYTES);
  const request = reader.fixed(REQUEST_DIGEST_BYTES);
  const body = reader.take(Math.floor(tag / TAG_KINDS));
  const kind = tag % TAG_KINDS;
  if (kind < KIND_IN_BODY) return { kind, at, key, request, payload: body };
  return { kind: body.readUInt8(0), at, key, request, payload: body.subarray(1) };
}
