// A bowler's own item. A bowler is somebody who has results: an alley's regular, or an account.

import { isId } from "../ids.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { formatted, getKnownItem, numberIn, numeric } from "../table/attributes.ts";
import { IF_NEW, putItem, updateItem, updateOf } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";
import { daysFromNow, TOMBSTONE_DAYS } from "../time.ts";
import type { Bowler } from "./answers.ts";

export const BOWLER = "bowler";

export interface BowlerRecord {
  readonly id: string;
  /** The alley of a regular. An account has none. */
  readonly alley?: string;
  /** Absent once the bowler is deleted. */
  readonly name?: string;
  /** What tells a regular apart from a namesake. Only their alley may see it. */
  readonly note?: string;
  /** When the bowler was created, in epoch milliseconds. */
  readonly created: number;
  /** The digest of the request that created the bowler, by which a retry is recognised. */
  readonly request: number;
  /** 0 at creation, and 1 more with each change. */
  readonly version: number;
  /** An account that has closed the open routes to its results. */
  readonly private?: boolean;
}

export type NamedBowler = BowlerRecord & { readonly name: string };

export async function loadBowler(services: Store, id: string): Promise<BowlerRecord | undefined> {
  const item = isId(id) ? await getKnownItem(services, itemKey(id, BOWLER)) : undefined;
  if (!item) return undefined;
  return {
    id,
    alley: item.alley?.S,
    name: item.title?.S,
    note: item.note?.S,
    created: numberIn(item, "created"),
    request: numberIn(item, "request"),
    // An account's item is a ledger, whose versions start at 1. A regular's has none until they are changed.
    version: item.version ? numberIn(item, "version") - 1 : 0,
    private: item.private?.BOOL,
  };
}

/** Throws `not-found` for a private account too, in the same words, so that nobody learns that it exists. */
export async function findBowler(services: Store, id: string): Promise<NamedBowler> {
  const { name, ...bowler } = await findBowlerEvenDeleted(services, id);
  if (name === undefined || bowler.private) throw noSuchBowler();
  return { ...bowler, name };
}

export async function findBowlerEvenDeleted(services: Store, id: string): Promise<BowlerRecord> {
  const bowler = await loadBowler(services, id);
  if (!bowler) throw noSuchBowler();
  return bowler;
}

export function noSuchBowler(): Problem {
  return new Problem(
    "not-found",
    "No bowler here has this id. They may have been deleted, or keep their games private.",
  );
}

export function saveNewBowler(
  services: Store,
  { id, alley = "", name = "", created, request }: BowlerRecord,
): Promise<boolean> {
  const item = {
    ...itemKey(id, BOWLER),
    ...formatted(1),
    alley: { S: alley },
    title: { S: name },
    created: numeric(created),
    request: numeric(request),
  };
  return putItem(services, item, IF_NEW);
}

/** Saves a regular's next version. Returns false if they have been changed or deleted since they were read. */
export function saveChangedBowler(services: Store, { id, version, name, note }: NamedBowler): Promise<boolean> {
  const update = updateOf({
    set: { title: { S: name }, version: numeric(version + 2), ...(note && { note: { S: note } }) },
    remove: note ? [] : ["note"],
    when: "attribute_exists(title) AND (attribute_not_exists(version) OR version < :version)",
  });
  return updateItem(services, itemKey(id, BOWLER), update);
}

/** Returns what anybody who has the bowler's id may see. */
export function shownBowler({ id, name = "", version }: BowlerRecord): Bowler {
  return { id, name, version };
}

export function saveBowlerTombstone(services: Store, id: string): Promise<boolean> {
  return updateItem(services, itemKey(id, BOWLER), {
    UpdateExpression: "SET expires = :expires REMOVE title, note",
    ConditionExpression: "attribute_exists(title)",
    ExpressionAttributeValues: { ":expires": numeric(daysFromNow(services, TOMBSTONE_DAYS)) },
  });
}
