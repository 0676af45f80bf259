// Reads and writes an item's attributes. Reading throws `unreadable-game` if the item is damaged or has a newer
// format.

import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import { Problem, traceOf } from "../problem.ts";
import type { Store } from "../services.ts";
import { getItem, type Item } from "./dynamo.ts";
import type { ItemKey } from "./keys.ts";

const NEWEST_FORMAT = 3;

/**
 * An item is stored in the oldest format that can hold its content, so that an older release refuses only the
 * items that it would misread.
 */
export type Format = 1 | 2 | 3;

export function formatted(format: Format): Item {
  return { format: numeric(format) };
}

/** Returns the attribute that raises `item` to `format`, or nothing if its format is that new already. */
export function raisedTo(format: Format, item: Item): Item {
  return Number(item.format?.N ?? 1) < format ? formatted(format) : {};
}

export function numeric(value: number): AttributeValue {
  return { N: String(value) };
}

export async function getKnownItem(services: Store, key: ItemKey): Promise<Item | undefined> {
  const item = await getItem(services, key);
  if (item) requireKnownFormat(item);
  return item;
}

export function requireKnownFormat(item: Item): void {
  if (numberIn(item, "format") <= NEWEST_FORMAT) return;
  throw unreadable("was stored by a newer release of Pinfall. Upgrade this deployment", "its format is newer");
}

export function numberIn(item: Item, name: string): number {
  const value = Number(item[name]?.N);
  if (!Number.isSafeInteger(value)) throw damaged(`its ${name} is not a whole number`);
  return value;
}

/** Reads a time, counted in units of `unitMs` since the epoch. Throws if it is outside the range of `Date`. */
export function timeIn(item: Item, name: string, unitMs = 1): number {
  const time = numberIn(item, name);
  if (Number.isNaN(new Date(time * unitMs).getTime())) throw damaged(`its ${name} is not a time`);
  return time;
}

/** Runs `read`, and reports any unexpected error as a damaged item. `read` must only decode stored content. */
export function unlessDamaged<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Problem ? error : damaged(traceOf(error));
  }
}

/**
 * Runs `read`. If the item is unreadable, it logs why and returns undefined, so that one bad item does not fail
 * a request that reads many.
 */
export async function unlessUnreadable<Value>(
  { log }: Store,
  id: string,
  read: () => Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Problem && error.code === "unreadable-game")) throw error;
    log({ level: "ERROR", id, error: traceOf(error) });
    return undefined;
  }
}

export function textIn(item: Item, name: string): string {
  const text = item[name]?.S;
  if (text === undefined) throw damaged(`its ${name} is not text`);
  return text;
}

export function bytesIn(item: Item, name: string): Buffer {
  const bytes = item[name]?.B;
  if (!bytes) throw damaged(`its ${name} is not binary`);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function damaged(reason: string): Problem {
  return unreadable("is damaged in storage. Ask the operator to restore it from a backup", reason);
}

function unreadable(advice: string, reason: string): Problem {
  const cause = new Error(`A stored item cannot be read: ${reason}.`);
  return new Problem("unreadable-game", `This record ${advice}. Nothing was changed.`, { cause });
}
