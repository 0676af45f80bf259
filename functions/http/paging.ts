// Reads one page of a list from a range of the table's items, newest first.

import { derive } from "../ids.ts";
import { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { type KeyRange, queryFirst } from "../table/query.ts";
import type { Page } from "./answers.ts";
import { MAX_PAGE, type PageQuery } from "./fields.ts";

// Lambda limits a response to 6 MB, measured after the body's quotes have been escaped. This leaves room for
// that.
const MAX_ANSWER_BYTES = 4 * 1024 * 1024;
// A decoded cursor has two parts: the last item's sort key without its prefix (a time and an id), and a hash
// that identifies the list, so that another list's cursor is refused.
const CURSOR = /^(\d{4}-[\d:.TZ-]{19}#[\da-f]{24}) (\w+)$/;

/**
 * `show` turns an item into an element of the list. It returns undefined if the thing that the item refers to
 * has gone, so a page can be short and still have a `next`.
 */
export async function readPage<Shown>(
  services: Services,
  range: KeyRange,
  { limit = MAX_PAGE, cursor }: PageQuery,
  show: (item: Item) => Promise<Shown | undefined>,
): Promise<Page<Shown>> {
  const found = await queryFirst(services, { ...range, after: cursor && readCursor(cursor, range) }, limit + 1);
  const shown = await inParallel(found.slice(0, limit), show);
  const count = howManyFit(shown);
  const last = found.length > count ? found[count - 1]?.sk?.S?.slice(range.prefix.length) : undefined;
  return {
    items: shown.slice(0, count).filter((each) => each !== undefined),
    next: last && Buffer.from(`${last} ${hashOfList(range)}`).toString("base64url"),
  };
}

export function howManyFit(values: readonly unknown[], room = MAX_ANSWER_BYTES): number {
  let bytes = 0;
  return values.filter((value) => {
    bytes += Buffer.byteLength(JSON.stringify(value ?? null));
    return bytes <= room;
  }).length;
}

export function badCursor(): Problem {
  return new Problem("invalid-request", "?cursor: Must be the `next` of this list's page before.");
}

function readCursor(cursor: string, range: KeyRange): string {
  const [, after, tag] = CURSOR.exec(Buffer.from(cursor, "base64url").toString()) ?? [];
  if (after === undefined || tag !== hashOfList(range)) throw badCursor();
  return after;
}

function hashOfList({ partition, prefix }: KeyRange): string {
  return derive(partition, ["cursor", prefix], 4).toString("hex");
}
