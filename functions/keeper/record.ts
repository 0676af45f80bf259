// A game as one DynamoDB item: its layout, which docs/contributor/storage.md describes, and the conditional writes that
// save it.

import { hash } from "node:crypto";
import type { Services, Store } from "../services.ts";
import {
  bytesIn,
  damaged,
  type Format,
  formatted,
  numberIn,
  numeric,
  requireKnownFormat,
  timeIn,
  unlessDamaged,
} from "../table/attributes.ts";
import { getItem, type Item, putItem, type Update, updateItem, updateOf } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { daysFromNow, hasExpired, nowInSeconds, TOMBSTONE_DAYS } from "../time.ts";
import { CREATION, type Entry, type PackedEvent, packEntry, readJournal, type Stamp } from "./journal.ts";

const SEAL_BYTES = 4;

const MAX_STORED_BYTES = 64 * 1024;

/** What deleting a game removes from its item. */
const PLAY = ["setup", "journal", "scorer", "unshown"];

export interface GameAddress {
  /** Which game is played. It is the item's sort key. */
  readonly kind: string;
  readonly id: string;
}

/** The part of a game's item that deleting it leaves in place. */
export interface GameHeading extends GameAddress {
  readonly ownerHash: Buffer;
  /** Epoch milliseconds. */
  readonly playedAt: number;
  /** Epoch seconds. */
  readonly expires?: number;
  /** It was written for a start that may still be refused, and nobody may find it by its id. */
  readonly hidden?: boolean;
  /** The item as it was read, for features that keep attributes of their own on it. */
  readonly attributes: Item;
}

export interface GameRecord extends GameHeading {
  readonly deleted?: undefined;
  readonly scorerHash: Buffer;
  /** JSON. */
  readonly setup: string;
  readonly journal: Buffer;
  /** The journal, unpacked. An entry's index is the version that it made. */
  readonly entries: readonly Entry[];
}

/** What a deleted game leaves. */
export interface Tombstone extends GameHeading {
  /** The digest of the key that it was deleted with. */
  readonly deleted: number;
}

export function gameKey({ kind, id }: GameAddress): ItemKey {
  return itemKey(id, kind);
}

export function versionOf(record: GameRecord): number {
  return record.entries.length - 1;
}

/** False until everything that must follow the game's creation has been done. */
export function isSettled({ hidden, attributes }: GameRecord): boolean {
  return !hidden && !attributes.pending;
}

/** If it is never shown, the table drops it after a day. `unshown` keeps the expiry that it will have if it is. */
export function hiding(services: Services, record: GameRecord): GameRecord {
  const marks = {
    ...formatted(2),
    unshown: numeric(record.expires ?? 0),
    expires: numeric(daysFromNow(services, 1)),
  };
  return { ...record, hidden: true, attributes: { ...record.attributes, ...marks } };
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

export function withEntry(record: GameRecord, entry: Entry): GameRecord {
  const journal = Buffer.concat([record.journal, packEntry(entry, record.entries.at(-1))]);
  return { ...record, journal, entries: [...record.entries, entry] };
}

/** Each of `events` takes the stamp and time of the entry that it replaces, and one that is new takes `newest`. */
export function withPast(
  record: GameRecord,
  setup: string,
  events: readonly PackedEvent[],
  newest: Omit<Entry, keyof PackedEvent>,
): GameRecord {
  const entries = [CREATION, ...events].map((event, version) => ({
    ...(record.entries[version] ?? newest),
    ...event,
  }));
  const journal = Buffer.concat(entries.map((entry, version) => packEntry(entry, entries[version - 1])));
  return { ...record, setup, journal, entries };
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
    journal: { B: sealedJournal(record) },
    ...record.attributes,
  };
}

/** The journal, followed by a checksum of it and the set-up. Damage to either is refused, never scored. */
export function sealedJournal({ setup, journal }: Pick<GameRecord, "setup" | "journal">): Buffer {
  const seal = hash("sha256", Buffer.concat([Buffer.from(setup), journal]), "buffer");
  return Buffer.concat([journal, seal.subarray(0, SEAL_BYTES)]);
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
  return Object.assign(heading, { scorerHash: bytesIn(item, "scorer") }, playIn(item));
}

function playIn(item: Item): Pick<GameRecord, "setup" | "journal" | "entries"> {
  const sealed = bytesIn(item, "journal");
  const play = { setup: item.setup?.S ?? "", journal: sealed.subarray(0, -SEAL_BYTES) };
  if (!sealedJournal(play).equals(sealed)) throw damaged("its checksum is wrong");
  const entries = unlessDamaged(() => readJournal(play.journal));
  if (entries.length - 1 !== numberIn(item, "version")) throw damaged("its version and its journal disagree");
  return { ...play, entries };
}

export async function loadGame(
  services: Store,
  address: GameAddress,
): Promise<GameRecord | Tombstone | undefined> {
  return currentGame(services, await getItem(services, gameKey(address)));
}

/** What `item` holds, unless it has expired. */
export function currentGame(services: Store, item?: Item): GameRecord | Tombstone | undefined {
  const stored = item && readGameItem(item);
  return hasExpired(services, stored?.expires) ? undefined : stored;
}

export function saveNewGame(services: Store, record: GameRecord): Promise<boolean> {
  return putItem(services, gameItem(record), {
    ConditionExpression: "attribute_not_exists(pk) OR expires <= :now",
    ExpressionAttributeValues: { ":now": numeric(nowInSeconds(services)) },
  });
}

/** Saves `record`, which is one entry longer than what was loaded, and `attributes`. It leaves all others alone. */
export function saveLongerGame(services: Store, record: GameRecord, attributes: Item = {}): Promise<boolean> {
  const set = { journal: { B: sealedJournal(record) }, ...attributes };
  return updateItem(services, gameKey(record), nextVersion(versionOf(record) - 1, set));
}

/** Shows a hidden game, in the `format` that it needs for itself, or lowers the flag of one that was never hidden. */
export async function saveSettled(services: Store, record: GameRecord, format: Format): Promise<void> {
  const { expires } = record;
  const showing = updateOf({
    set: { ...formatted(format), ...(expires && { expires: numeric(expires) }) },
    remove: expires ? ["unshown"] : ["unshown", "expires"],
    when: "attribute_exists(unshown)",
  });
  // A game that has been deleted since keeps its flag, which is then about the deletion.
  const lowering = {
    UpdateExpression: "REMOVE pending",
    ConditionExpression: "attribute_exists(pending) AND attribute_exists(journal)",
  };
  await updateItem(services, gameKey(record), record.hidden ? showing : lowering);
}

export function saveTombstone(
  services: Store,
  record: GameRecord,
  keyDigest: number,
  attributes?: Item,
): Promise<boolean> {
  const set = { ...tombstoneAttributes(services, keyDigest), ...attributes };
  return updateItem(services, gameKey(record), nextVersion(versionOf(record), set, PLAY));
}

/** Deletes a game without reading it, so whatever its version is, and even if it is unreadable. */
export async function saveTombstoneRegardless(services: Store, address: GameAddress): Promise<void> {
  const update = updateOf({
    set: tombstoneAttributes(services, 0),
    remove: PLAY,
    when: "attribute_exists(journal)",
    values: { ":one": numeric(1) },
  });
  await updateItem(services, gameKey(address), {
    ...update,
    UpdateExpression: `${update.UpdateExpression} ADD version :one`,
  });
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
