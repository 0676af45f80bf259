// A game as one DynamoDB item, and the conditional writes that save it. docs/contributor/storage.md has the
// layout.

import { hash } from "node:crypto";
import type { Services, Store } from "../services.ts";
import {
  bytesIn,
  damaged,
  type Format,
  formatted,
  numberIn,
  numeric,
  raisedTo,
  requireKnownFormat,
  timeIn,
  unlessDamaged,
} from "../table/attributes.ts";
import { getItem, type Item, ifStill, putItem, type Update, updateItem, updateOf } from "../table/dynamo.ts";
import { type ItemKey, itemKey, PENDING } from "../table/keys.ts";
import { daysFromNow, hasExpired, nowInSeconds, TOMBSTONE_DAYS } from "../time.ts";
import {
  CREATION,
  type JournalEntry,
  type PackedEvent,
  packEntry,
  packJournal,
  readJournal,
  type Stamp,
} from "./journal.ts";

const CHECKSUM_BYTES = 4;

const MAX_STORED_BYTES = 64 * 1024;

/** The attributes that deleting a game removes from its item. */
const REMOVED_ON_DELETION = ["setup", "journal", "scorer", "unshown"];

const IF_HIDDEN = "attribute_exists(unshown)";

export interface GameAddress {
  /** The kind of game, such as bowling or CSlam. It is the item's sort key. */
  readonly kind: string;
  readonly id: string;
}

/** The part of a game's item that remains after the game is deleted. */
export interface GameHeading extends GameAddress {
  readonly ownerHash: Buffer;
  /** The time that the game was created with, in epoch milliseconds. */
  readonly playedAt: number;
  /** When the table may drop the item, in epoch seconds. */
  readonly expires?: number;
  /**
   * True if the game's start may still be refused, such as for a busy lane. A hidden game cannot be found by
   * its id.
   */
  readonly hidden?: boolean;
  /** The whole item as it was read, for features that store attributes of their own on it. */
  readonly attributes: Item;
}

export interface GameRecord extends GameHeading {
  readonly deleted?: undefined;
  readonly scorerHash: Buffer;
  /** The set-up as JSON. */
  readonly setup: string;
  readonly journal: Buffer;
  /** The journal, unpacked. An entry's index is the version of the game that it produced. */
  readonly entries: readonly JournalEntry[];
  /** Set if the game came from the cache and not from the table, and so may be out of date. It has its replayed state. */
  readonly cached?: { readonly state: unknown };
}

/** What remains of a deleted game. */
export interface Tombstone extends GameHeading {
  /** The digest of the idempotency key of the request that deleted the game. */
  readonly deleted: number;
}

export function gameKey({ kind, id }: GameAddress): ItemKey {
  return itemKey(id, kind);
}

/** Whether there is a game, and not a tombstone or nothing. */
export function isLive(stored?: GameRecord | Tombstone): stored is GameRecord {
  return stored !== undefined && stored.deleted === undefined;
}

export function versionOf(record: GameRecord): number {
  return record.entries.length - 1;
}

/** Returns the version at which the game was created. It is 0 unless the game took the place of one that was undone. */
export function firstVersionOf({ attributes }: GameHeading): number {
  return Number(attributes.firstVersion?.N ?? 0);
}

/** Whether all the work that follows the game's creation has been done. */
export function isSettled({ hidden, attributes }: GameRecord): boolean {
  return !hidden && !attributes.pending;
}

/**
 * Marks a new game as hidden. `unshown` holds the expiry that the game has once it is visible, where 0 means never,
 * because `abandon` shortens the item's own.
 */
export function asHidden(record: GameRecord): GameRecord {
  const marks = { ...raisedTo(2, record.attributes), unshown: numeric(record.expires ?? 0) };
  return { ...record, hidden: true, attributes: { ...record.attributes, ...marks } };
}

/** Has a hidden game expire in a day. The caller must know that it was given no lane. */
export async function abandon(services: Store, record: GameRecord): Promise<void> {
  if (isAbandoned(record)) return;
  const update = updateOf({ set: { expires: numeric(daysFromNow(services, 1)) }, when: IF_HIDDEN });
  await updateItem(services, gameKey(record), update);
}

/** Reverses `abandon`, for a hidden game whose start is tried again. */
export async function revive(services: Store, record: GameRecord): Promise<void> {
  const marks = { unshown: numeric(record.expires ?? 0) };
  if (isAbandoned(record)) await updateItem(services, gameKey(record), withOwnExpiry(record, marks));
}

function isAbandoned({ expires, attributes }: GameRecord): boolean {
  return attributes.expires !== undefined && numberIn(attributes, "expires") !== expires;
}

function withOwnExpiry({ expires }: GameRecord, set: Item, remove: readonly string[] = []): Update {
  return updateOf({
    set: { ...set, ...(expires && { expires: numeric(expires) }) },
    remove: expires ? remove : [...remove, "expires"],
    when: IF_HIDDEN,
  });
}

export function isFull({ setup, journal }: GameRecord): boolean {
  return Buffer.byteLength(setup) + journal.length > MAX_STORED_BYTES;
}

export function newRecord(
  services: Services,
  stamp: Stamp,
  game: Omit<GameRecord, "expires" | "journal" | "entries">,
): GameRecord {
  const creation = { ...CREATION, ...stamp, at: nowInSeconds(services) };
  const expires = services.retentionDays ? daysFromNow(services, services.retentionDays) : undefined;
  return { ...game, expires, journal: packEntry(creation), entries: [creation] };
}

export function withEntry(record: GameRecord, entry: JournalEntry): GameRecord {
  const journal = Buffer.concat([record.journal, packEntry(entry, record.entries.at(-1))]);
  // A small Buffer is usually a slice of a shared 8 KB block, and a cached game would keep one such block alive for each ball.
  const payload = Buffer.alloc(entry.payload.length, entry.payload);
  // Like `packEntry`, it does not let a clock that is behind make time run backwards.
  const at = Math.max(entry.at, record.entries.at(-1)?.at ?? 0);
  return { ...record, journal, entries: [...record.entries, { ...entry, at, payload }], cached: undefined };
}

/**
 * Returns the record with another set-up and other events. Each event keeps the stamp and time of the entry
 * that it replaces, and an added event takes those of `newest`.
 */
export function withSetupAndEvents(
  record: GameRecord,
  setup: string,
  events: readonly PackedEvent[],
  newest: Omit<JournalEntry, keyof PackedEvent>,
): GameRecord {
  const entries = [CREATION, ...events].map((event, version) => ({
    ...(record.entries[version] ?? newest),
    ...event,
  }));
  return { ...record, setup, journal: packJournal(entries), entries };
}

export function gameItem(record: GameRecord): Item {
  return {
    ...gameKey(record),
    ...formatted(1),
    version: numeric(versionOf(record)),
    owner: { B: record.ownerHash },
    scorer: { B: record.scorerHash },
    played: numeric(record.playedAt),
    ...(record.expires !== undefined && { expires: numeric(record.expires) }),
    setup: { S: record.setup },
    journal: { B: journalWithChecksum(record) },
    ...record.attributes,
  };
}

/**
 * Returns the journal followed by a checksum of it and the set-up, so that a damaged game is refused and never
 * scored.
 */
export function journalWithChecksum({ setup, journal }: Pick<GameRecord, "setup" | "journal">): Buffer {
  const checksum = hash("sha256", Buffer.concat([Buffer.from(setup), journal]), "buffer");
  return Buffer.concat([journal, checksum.subarray(0, CHECKSUM_BYTES)]);
}

export function readGameItem(item: Item): GameRecord | Tombstone {
  requireKnownFormat(item);
  const heading: GameHeading = {
    kind: item.sk?.S ?? "",
    id: item.pk?.S ?? "",
    ownerHash: bytesIn(item, "owner"),
    playedAt: timeIn(item, "played"),
    expires: item.unshown
      ? numberIn(item, "unshown") || undefined
      : item.expires && timeIn(item, "expires", 1000),
    hidden: item.unshown !== undefined,
    attributes: item,
  };
  if (item.deleted) return Object.assign(heading, { deleted: numberIn(item, "deleted") });
  return Object.assign(heading, { scorerHash: bytesIn(item, "scorer") }, contentIn(item));
}

function contentIn(item: Item): Pick<GameRecord, "setup" | "journal" | "entries"> {
  const stored = bytesIn(item, "journal");
  const content = { setup: item.setup?.S ?? "", journal: stored.subarray(0, -CHECKSUM_BYTES) };
  if (!journalWithChecksum(content).equals(stored)) throw damaged("its checksum is wrong");
  const entries = unlessDamaged(() => readJournal(content.journal));
  if (entries.length - 1 !== numberIn(item, "version")) throw damaged("its version and its journal disagree");
  return { ...content, entries };
}

export async function loadGame(
  services: Store,
  address: GameAddress,
): Promise<GameRecord | Tombstone | undefined> {
  return currentGame(services, await getItem(services, gameKey(address)));
}

/** Returns the game or tombstone in `item`, or undefined if there is no item or it has expired. */
export function currentGame(services: Store, item?: Item): GameRecord | Tombstone | undefined {
  const stored = item && readGameItem(item);
  return hasExpired(services, stored?.expires) ? undefined : stored;
}

export function saveNewGame(services: Store, record: GameRecord): Promise<boolean> {
  return putUnlessPresent(services, gameItem(record));
}

/** Stores a tombstone where there is no game, so that none can be written there. Returns false if there is an item. */
export function saveTombstoneInAdvance(services: Store, address: GameAddress): Promise<boolean> {
  const heading = { version: numeric(0), owner: { B: Buffer.alloc(16) }, played: numeric(services.now()) };
  return putUnlessPresent(services, {
    ...gameKey(address),
    ...formatted(1),
    ...heading,
    ...tombstoneAttributes(services, 0),
  });
}

function putUnlessPresent(services: Store, item: Item): Promise<boolean> {
  return putItem(services, item, {
    ConditionExpression: "attribute_not_exists(pk) OR expires <= :now",
    ExpressionAttributeValues: { ":now": numeric(nowInSeconds(services)) },
  });
}

/**
 * Needs a record that has one more entry than the stored one, and the attributes to write with it. Returns the record as
 * it is then stored, or undefined if the write's condition fails, which it does if the game has changed.
 *
 * For a change that was decided on a cached game, pass `unversioned`: the names of any attributes that the change depends on
 * and that can be written without a new version. The condition is then that those attributes, the journal and the owner's
 * hash are all as they were cached. Comparing versions would not be enough.
 * Revoking a game's tokens changes `owner` and leaves the version alone. And after a restore from a backup, a game can
 * reach the cached version again with other balls.
 */
export async function saveNextVersion(
  services: Store,
  record: GameRecord,
  attributes: Item,
  unversioned?: readonly string[],
): Promise<GameRecord | undefined> {
  const set = {
    version: numeric(versionOf(record)),
    journal: { B: journalWithChecksum(record) },
    ...attributes,
  };
  const update = unversioned
    ? ifStill(record.attributes, ["journal", "owner", ...unversioned], updateOf({ set }))
    : nextVersion(versionOf(record) - 1, set);
  const saved = await updateItem(services, gameKey(record), update);
  return saved ? { ...record, attributes: { ...record.attributes, ...set } } : undefined;
}

/**
 * Makes a hidden game visible, and puts it back to `format`, since being hidden needed format 2. For a game
 * that was never hidden, it removes the `pending` flag.
 */
export async function saveSettled(services: Store, record: GameRecord, format: Format): Promise<void> {
  const { attributes } = record;
  // Hiding raises the format only to 2, so a higher one has another cause.
  const unhide = withOwnExpiry(record, attributes.format?.N === "3" ? formatted(3) : formatted(format), [
    "unshown",
  ]);
  // If the game has been deleted meanwhile, its `pending` flag stays, because it then asks for the work after
  // the deletion. So does a flag with another value, which a later write has set for its own work.
  const removePending = {
    UpdateExpression: "REMOVE pending",
    ConditionExpression: "pending = :seen AND attribute_exists(journal)",
    ExpressionAttributeValues: { ":seen": attributes.pending ?? PENDING.pending },
  };
  await updateItem(services, gameKey(record), record.hidden ? unhide : removePending);
}

/** Returns a `pending` flag that stays until the game is settled as this request left it, or as it was later. */
export function pendingAfter({ key }: Stamp): Item {
  return { pending: { S: String(key) } };
}

export function saveTombstone(
  services: Store,
  record: GameRecord,
  keyDigest: number,
  attributes?: Item,
): Promise<boolean> {
  const set = { ...tombstoneAttributes(services, keyDigest), ...attributes };
  return updateItem(services, gameKey(record), nextVersion(versionOf(record), set, REMOVED_ON_DELETION));
}

/** Deletes a game without reading it. This works at any version, and even if the game is unreadable. */
export async function saveTombstoneRegardless(services: Store, address: GameAddress): Promise<void> {
  const update = updateOf({
    set: tombstoneAttributes(services, 0),
    remove: REMOVED_ON_DELETION,
    when: "attribute_exists(journal)",
    values: { ":one": numeric(1) },
  });
  await updateItem(services, gameKey(address), {
    ...update,
    UpdateExpression: `${update.UpdateExpression} ADD version :one`,
  });
}

/** Replaces the hashes of both the game's tokens with one that no token has. */
export async function revokeTokens(services: Store, record: GameRecord): Promise<void> {
  const none = { B: Buffer.alloc(record.ownerHash.length) };
  const update = updateOf({ set: { owner: none, scorer: none }, when: "attribute_exists(journal)" });
  await updateItem(services, gameKey(record), update);
}

export function hasRevokedTokens({ ownerHash }: GameHeading): boolean {
  return ownerHash.every((byte) => byte === 0);
}

function tombstoneAttributes(services: Store, keyDigest: number): Item {
  return { deleted: numeric(keyDigest), expires: numeric(daysFromNow(services, TOMBSTONE_DAYS)) };
}

function nextVersion(seen: number, set: Item, remove?: readonly string[]): Update {
  return updateOf({
    set: { version: numeric(seen + 1), ...set },
    remove,
    when: "version = :seen",
    values: { ":seen": numeric(seen) },
  });
}
