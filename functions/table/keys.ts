// The attributes that the stack knows about: the table's keys, and the flags that the stream's filters look
// for.

export const TABLE = {
  partitionKey: "pk",
  sortKey: "sk",
  /** Epoch seconds. DynamoDB takes days to remove an expired item, so readers check it too. */
  timeToLive: "expires",
} as const;

/** Somebody may be waiting for a push about the item. An item with none of these four flags invokes nothing. */
export const WATCHED = { watched: { S: "1" } };

/** The game has, or has had, results. */
export const HAS_RESULTS = { results: { S: "1" } };

/** A player in the game has, or has had, a total for its league. */
export const HAS_TOTALS = { totals: { S: "1" } };

/** A write has decided something, and what must follow from it may not have been done yet. */
export const PENDING = { pending: { S: "1" } };

export type ItemKey = { readonly pk: { readonly S: string }; readonly sk: { readonly S: string } };

export function itemKey(partition: string, sort: string): ItemKey {
  return { pk: { S: partition }, sk: { S: sort } };
}

export function keyOfItem({
  pk,
  sk,
}: {
  readonly pk?: { readonly S?: string };
  readonly sk?: { readonly S?: string };
}): ItemKey {
  return itemKey(pk?.S ?? "", sk?.S ?? "");
}
