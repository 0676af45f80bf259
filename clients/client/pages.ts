// Reads a paged list of the API to its end.

import type { Page } from "./types.ts";

/**
 * Yields every item of a paged list. `list` must return the page at a cursor, or the first page when it gets
 * none.
 */
export async function* everyItem<Item>(list: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await list(cursor);
    yield* page.items;
    cursor = page.next;
  } while (cursor);
}

/** Reads a paged list to its end, and returns all its items. */
export async function allItems<Item>(list: (cursor?: string) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of everyItem(list)) items.push(item);
  return items;
}
