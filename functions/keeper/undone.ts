// A game whose creation was undone. Unlike a deleted game, it can be created again under its id. Its tombstone keeps the
// stamp of every request, and the new game's journal begins with those. So the id's version never goes back, and a late
// retry of a request to the undone game is still recognised.

import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { bytesIn, formatted, numeric, unlessDamaged } from "../table/attributes.ts";
import { type Item, putItem } from "../table/dynamo.ts";
import { WATCHED } from "../table/keys.ts";
import { nowInSeconds } from "../time.ts";
import { CREATION, type JournalEntry, packJournal, readJournal, type Stamp } from "./journal.ts";
import { type GameRecord, gameItem, isLive, saveNewGame, saveTombstone, type Tombstone } from "./record.ts";

/** At 11 bytes each, this many leave the new game more than half of its room. */
const MAX_STAMPS = 2500;

type UndoneGame = Tombstone & { readonly attributes: { readonly stamps: Item[string] } };

export function isUndone(stored?: GameRecord | Tombstone): stored is UndoneGame {
  return stored?.attributes.stamps !== undefined;
}

/** Returns an entry for each version that the id has had, or none for a game that was deleted. */
export function entriesOf(stored?: GameRecord | Tombstone): readonly JournalEntry[] {
  if (!isUndone(stored)) return isLive(stored) ? stored.entries : [];
  return unlessDamaged(() => readJournal(bytesIn(stored.attributes, "stamps")));
}

/** Returns false if the game has changed since `record` was read. */
export function saveUndone(
  services: Store,
  record: GameRecord,
  stamp: Stamp,
  attributes: Item,
): Promise<boolean> {
  if (record.entries.length >= MAX_STAMPS)
    throw new Problem(
      "too-many-changes",
      "The next game has been changed too often to be undone. Delete it instead.",
    );
  const entries = [...record.entries, { ...stamp, at: nowInSeconds(services) }];
  const stamps = { B: packJournal(entries.map((entry) => ({ ...entry, ...CREATION }))) };
  return saveTombstone(services, record, stamp.key, { ...formatted(3), stamps, ...attributes });
}

/** Returns entries without stamps for the versions up to `version`, for an undone game whose tombstone has expired. */
export function blankEntries(services: Store, version: number): JournalEntry[] {
  return Array.from({ length: version + 1 }, () => ({
    ...CREATION,
    key: 0,
    request: 0,
    at: nowInSeconds(services),
  }));
}

/** Needs a new game. Returns it with its versions following on from `earlier`. */
export function continuing(earlier: readonly JournalEntry[], fresh: GameRecord): GameRecord {
  if (earlier.length === 0) return fresh;
  const entries = [...earlier, ...fresh.entries];
  const attributes = { ...fresh.attributes, ...formatted(3), firstVersion: numeric(earlier.length) };
  return { ...fresh, entries, journal: packJournal(entries), attributes };
}

/** Saves a new game where there is none, or in place of `undone`. Returns false if the item has changed. */
export function saveInPlaceOf(services: Store, record: GameRecord, undone?: Tombstone): Promise<boolean> {
  if (!undone) return saveNewGame(services, record);
  // Somebody may still be watching the id. If nobody is, the first push removes the flag.
  return putItem(
    services,
    { ...gameItem(record), ...WATCHED },
    {
      ConditionExpression: "version = :seen",
      ExpressionAttributeValues: { ":seen": numeric(entriesOf(undone).length - 1) },
    },
  );
}
