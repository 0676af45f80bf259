// Makes a page of a list from a range of items, newest first.

import { derive } from "../ids.ts";
import { Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { queryFirst, type Range } from "../table/query.ts";
import type { Page } from "./answers.ts";
import { MAX_PAGE, type PageQuery } from "./fields.ts";

// Lambda's answer may take 6 MB, with its quotes escaped.
const MAX_ANSWER_BYTES = 4 * 1024 * 1024;
// What follows an item's prefix, and a tag of its list.
const CURSOR = /^(\d{4}-[\d:.TZ-]{19}#[\da-f]{24}) (\w+)$/;

/** `show` gives nothing for an item that is no longer there, so a page can be short and still have a `next`. */
export async function readPage<Shown>(
  services: Services,
  range: Range,
  { limit = MAX_PAGE, cursor }: PageQuery,
  show: (item: Item) => Promise<Shown | undefined>,
): Promise<Page<Shown>> {
  const found = await queryFirst(services, { ...range, after: cursor && readCursor(cursor, range) }, limit + 1);
  const shown = await inParallel(found.slice(0, limit), show);
  const count = howManyFit(shown);
  const last = found.length > count ? found[count - 1]?.sk?.S?.slice(range.prefix.length) : undefined;
  return {
    items: shown.slice(0, count).filter((each) => each !== undefined),
    next: last && Buffer.from(`${last} ${tagOf(range)}`).toString("base64url"),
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

function readCursor(cursor: string, range: Range): string {
  const [, after, tag] = CURSOR.exec(Buffer.from(cursor, "base64url").toString()) ?? [];
  if (after === undefined || tag !== tagOf(range)) throw badCursor();
  return after;
}

function tagOf({ partition, prefix }: Range): string {
  return derive(partition, ["cursor", prefix], 4).toString("hex");
}
