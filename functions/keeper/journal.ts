// A game's journal: one packed entry for each accepted request. docs/contributor/storage.md has the layout.

import { type ByteReader, byteReader, fixed, readVarint, varint } from "../table/bytes.ts";

export const KEY_DIGEST_BYTES = 6;
export const REQUEST_DIGEST_BYTES = 3;
const TAG_KINDS = 8;
/** In an entry's tag, this says that the kind is in the byte before the payload. */
const WIDE = TAG_KINDS - 1;

/** Enough of a request's key and content to know it when it comes again. */
export interface Stamp {
  readonly key: number;
  readonly request: number;
}

export interface PackedEvent {
  /** 0 to 255. Each game says what its kinds mean, except that 0 is the creation. */
  readonly kind: number;
  readonly payload: Buffer;
}

export interface Entry extends Stamp, PackedEvent {
  /** Epoch seconds. */
  readonly at: number;
}

export const CREATION: PackedEvent = { kind: 0, payload: Buffer.alloc(0) };

/** Time is kept as the wait since the `previous` entry. It never runs back, though clocks may differ. */
export function packEntry({ kind, payload, at, key, request }: Entry, previous?: Entry): Buffer {
  const wait = Math.max(0, at - (previous?.at ?? 0));
  const body = kind < WIDE ? payload : Buffer.concat([fixed(kind, 1), payload]);
  const head = Buffer.from([...varint(body.length * TAG_KINDS + Math.min(kind, WIDE)), ...varint(wait)]);
  return Buffer.concat([head, fixed(key, KEY_DIGEST_BYTES), fixed(request, REQUEST_DIGEST_BYTES), body]);
}

/** An entry's index is the version that it made. */
export function readJournal(journal: Buffer): Entry[] {
  const reader = byteReader(journal);
  const entries: Entry[] = [];
  while (!reader.done()) entries.push(readEntry(reader, entries.at(-1)?.at ?? 0));
  return entries;
}

function readEntry(reader: ByteReader, since: number): Entry {
  const tag = readVarint(reader);
  const at = since + readVarint(reader);
  const key = reader.fixed(KEY_DIGEST_BYTES);
  const request = reader.fixed(REQUEST_DIGEST_BYTES);
  const body = reader.take(Math.floor(tag / TAG_KINDS));
  const kind = tag % TAG_KINDS;
  if (kind < WIDE) return { kind, at, key, request, payload: body };
  return { kind: body.readUInt8(0), at, key, request, payload: body.subarray(1) };
}
