// Makes a list of a given length.

/**
 * Returns `[make(0), ..., make(count - 1)]`. `Array.from({ length })` does the same but takes ten times as
 * long, which matters because scoring a season makes thousands of short lists.
 */
export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}
