// A bowler's own item. A bowler is somebody who has results: an alley's regular, or an account.

import { isId } from "../ids.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { formatted, getKnownItem, numberIn, numeric } from "../table/attributes.ts";
import { IF_NEW, putItem, updateItem } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";
import { daysFromNow, TOMBSTONE_DAYS } from "../time.ts";

export const BOWLER = "bowler";

export interface BowlerRecord {
  readonly id: string;
  /** The alley of a regular. An account has none. */
  readonly alley?: string;
  /** Absent once the bowler is deleted. */
  readonly name?: string;
  /** When the bowler was created, in epoch milliseconds. */
  readonly created: number;
  /** The digest of the request that created the bowler, by which a retry is recognised. */
  readonly request: number;
}

export type NamedBowler = BowlerRecord & { readonly name: string };

export async function loadBowler(services: Store, id: string): Promise<BowlerRecord | undefined> {
  const item = isId(id) ? await getKnownItem(services, itemKey(id, BOWLER)) : undefined;
  if (!item) return undefined;
  return {
    id,
    alley: item.alley?.S,
    name: item.title?.S,
    created: numberIn(item, "created"),
    request: numberIn(item, "request"),
  };
}

export async function findBowler(services: Store, id: string): Promise<NamedBowler> {
  const { name, ...bowler } = await findBowlerEvenDeleted(services, id);
  if (name === undefined) throw noSuchBowler();
  return { ...bowler, name };
}

export async function findBowlerEvenDeleted(services: Store, id: string): Promise<BowlerRecord> {
  const bowler = await loadBowler(services, id);
  if (!bowler) throw noSuchBowler();
  return bowler;
}

export function noSuchBowler(): Problem {
  return new Problem("not-found", "No bowler here has this id. They may have been deleted.");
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

/** Returns false if the bowler has been deleted. */
export function saveBowlerName(services: Store, id: string, name: string): Promise<boolean> {
  return updateItem(services, itemKey(id, BOWLER), {
    UpdateExpression: "SET title = :name",
    ConditionExpression: "attribute_exists(title)",
    ExpressionAttributeValues: { ":name": { S: name } },
  });
}

export function saveBowlerTombstone(services: Store, id: string): Promise<boolean> {
  return updateItem(services, itemKey(id, BOWLER), {
    UpdateExpression: "SET expires = :expires REMOVE title",
    ConditionExpression: "attribute_exists(title)",
    ExpressionAttributeValues: { ":expires": numeric(daysFromNow(services, TOMBSTONE_DAYS)) },
  });
}
