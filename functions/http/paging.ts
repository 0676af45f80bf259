// Reads one page of a list, newest first: from a range of the table's items, or from a list that is in memory.

import { groupBy } from "../../domain/group-by.ts";
import { derive } from "../ids.ts";
import { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";
import { type KeyRange, queryFirst } from "../table/query.ts";
import type { Page } from "./answers.ts";
import { MAX_PAGE, type PageQuery } from "./fields.ts";

// Lambda limits a response to 6 MB, measured after the body's quotes have been escaped. This leaves room for
// that.
const MAX_ANSWER_BYTES = 4 * 1024 * 1024;
// A suffix on a cursor's position. It means that the page ended among items that `breakTie` sorted.
const SORTED = "*";
// The part of a sort key that follows its prefix: a time and an id.
const POSITION = /^\d{4}-[\d:.TZ-]{19}#[\da-f]{24}\*?$/;
// Items that share a time must all be read in order to sort them. If more than this many share one, none of
// them is sorted, and they come in the order of their keys.
const MAX_TIED = 1000;

export interface StoredList extends KeyRange {
  /** Sorts items that have the same time, newest first. Without it, they are in the order of their keys. */
  readonly breakTie?: (tied: readonly Item[]) => Item[];
}

interface Placed {
  readonly item: Item;
  readonly position: string;
}

/**
 * `show` turns an item into an element of the list. It returns undefined if the thing that the item refers to
 * has gone, so a page can be short and still have a `next`.
 */
export async function readPage<Shown>(
  services: Services,
  list: StoredList,
  { limit = MAX_PAGE, cursor }: PageQuery,
  show: (item: Item) => Promise<Shown | undefined>,
): Promise<Page<Shown>> {
  const found = await itemsAfter(services, list, cursor && readCursor(cursor, list, POSITION), limit + 1);
  const shown = await inParallel(found.slice(0, limit), ({ item }) => show(item));
  const count = howManyFit(shown);
  const last = found.length > count ? found[count - 1] : undefined;
  return {
    items: shown.slice(0, count).filter((each) => each !== undefined),
    next: last && cursorAt(last.position, list),
  };
}

/** Returns a page of `all`, from the highest rank down. A rank is unique and has no space. `list` names the list. */
export function slicePage<Element>(
  all: readonly Element[],
  rankOf: (element: Element) => string,
  list: KeyRange,
  { limit = MAX_PAGE, cursor }: PageQuery,
): Page<Element> {
  const after = cursor && readCursor(cursor, list, /^\S+$/);
  const ranked = all
    .map((element) => ({ element, rank: rankOf(element) }))
    .filter(({ rank }) => !after || rank < after)
    .sort((one, other) => (one.rank < other.rank ? 1 : -1));
  const last = ranked.length > limit ? ranked[limit - 1] : undefined;
  return {
    items: ranked.slice(0, limit).map(({ element }) => element),
    next: last && cursorAt(last.rank, list),
  };
}

/** Returns the `count` items that follow the position `after`, or more, with ties broken. */
async function itemsAfter(
  services: Services,
  list: StoredList,
  after: string | undefined,
  count: number,
): Promise<Placed[]> {
  const isInSortedTie = after?.endsWith(SORTED);
  const begun = after && isInSortedTie ? await restOfTie(services, list, after) : [];
  // A time alone sorts before every key that has that time, so this query skips the whole of the tie that was begun.
  const found = await queryFirst(services, { ...list, after: isInSortedTie ? timeOf(after) : after }, count);
  const ties = [...groupBy(found, (item) => timeOf(keyIn(item, list)))];
  const placed = await inParallel(ties, async ([time, tied], index) => {
    const inKeyOrder = tied.map((item) => ({ item, position: keyIn(item, list) }));
    if (!list.breakTie || tied.length === 1 || time === timeOf(after)) return inKeyOrder;
    const mayBeCut = found.length === count && index === ties.length - 1;
    const whole = mayBeCut ? await loadTie(services, list, time) : tied;
    return whole.length <= MAX_TIED ? sorted(whole, list) : inKeyOrder;
  });
  return [...begun, ...placed.flat()];
}

/** Returns the items that have the same time as the position `after`, and follow it. */
async function restOfTie(services: Services, list: StoredList, after: string): Promise<Placed[]> {
  const key = after.slice(0, -SORTED.length);
  const tied = await loadTie(services, list, timeOf(after));
  // The item that the cursor names may have been removed since, so its key stands in for it.
  const mark = tied.some((item) => keyIn(item, list) === key)
    ? []
    : [itemKey(list.partition, list.prefix + key)];
  const placed = sorted([...tied, ...mark], list);
  return placed.slice(placed.findIndex(({ position }) => position === after) + 1);
}

function sorted(tied: readonly Item[], list: StoredList): Placed[] {
  return (list.breakTie?.(tied) ?? tied).map((item) => ({ item, position: keyIn(item, list) + SORTED }));
}

/**
 * Loads the items that have this time. It reads past `MAX_TIED`, because items may have been added since the
 * page before.
 */
function loadTie(services: Services, list: KeyRange, time: string): Promise<Item[]> {
  return queryFirst(services, { ...list, from: time, to: time }, 2 * MAX_TIED);
}

function keyIn({ sk }: Item, { prefix }: KeyRange): string {
  return sk?.S?.slice(prefix.length) ?? "";
}

function timeOf(position = ""): string {
  return position.split("#")[0] ?? "";
}

export function howManyFit(values: readonly unknown[], room = MAX_ANSWER_BYTES): number {
  let bytes = 0;
  return values.filter((value) => {
    bytes += Buffer.byteLength(JSON.stringify(value ?? null));
    return bytes <= room;
  }).length;
}

export function badCursor(): Problem {
  return new Problem(
    "invalid-request",
    "?cursor: Must be the cursor that this list gave last, such as its `next`.",
  );
}

/** A cursor holds a position, and a hash that identifies the list, so that another list's cursor is refused. */
export function cursorAt(position: string, list: KeyRange): string {
  return Buffer.from(`${position} ${hashOfList(list)}`).toString("base64url");
}

/** Returns the cursor's position. Throws unless the cursor is this list's, and its position has the given `form`. */
export function readCursor(cursor: string, list: KeyRange, form: RegExp): string {
  const [position = "", tag] = Buffer.from(cursor, "base64url").toString().split(" ");
  if (!form.test(position) || tag !== hashOfList(list)) throw badCursor();
  return position;
}

function hashOfList({ partition, prefix }: KeyRange): string {
  return derive(partition, ["cursor", prefix], 4).toString("hex");
}
