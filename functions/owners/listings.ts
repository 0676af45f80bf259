// Listings: the small items that put a game, a bowler, a league or an import on an alley's or an account's list. A ball
// never writes one.

import type { Store } from "../services.ts";
import { deleteItem, getItem, type Item, putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import type { KeyRange } from "../table/query.ts";

export interface Listing {
  /** The id of the alley or the account whose list it is. */
  readonly owner: string;
  readonly list: "game" | "bowler" | "league" | "import";
  /** The time that the list is sorted by, in epoch milliseconds. */
  readonly at: number;
  readonly id: string;
}

export async function saveListing(services: Store, listing: Listing, expires?: number): Promise<void> {
  await putItem(services, { ...keyOf(listing), ...(expires && { expires: { N: String(expires) } }) }, {});
}

export async function isListed(services: Store, listing: Listing): Promise<boolean> {
  return (await getItem(services, keyOf(listing))) !== undefined;
}

export function removeListing(services: Store, listing: Listing): Promise<void> {
  return deleteItem(services, keyOf(listing));
}

export function listingsOf(owner: string, list: Listing["list"]): KeyRange {
  return { partition: owner, prefix: `${list}#` };
}

export function listingIn({ pk, sk }: Item): Listing {
  const [list, at = "", id = ""] = sk?.S?.split("#") ?? [];
  return { owner: pk?.S ?? "", list: list as Listing["list"], at: Date.parse(at), id };
}

function keyOf({ owner, list, at, id }: Listing): ItemKey {
  return itemKey(owner, `${list}#${new Date(at).toISOString()}#${id}`);
}
