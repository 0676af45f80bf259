// The account or alley that games are exported from or imported to, and the lists of games and regulars that it
// has.

import { type AlleyTicket, everyItem, type Game, type Page, type PinfallClient } from "../../client/index.ts";
import type { Regular } from "./archive.ts";

/** Set `account` for the account whose token the client holds, or `alley` for an alley. */
export interface Owner {
  readonly account?: boolean;
  readonly alley?: AlleyTicket;
}

export function listGames(client: PinfallClient, { alley }: Owner): Promise<Game[]> {
  return allOf<Game>((cursor) =>
    alley ? client.alleys.listGames(alley, { cursor }) : client.me.listGames({ cursor }),
  );
}

export function listRegulars(client: PinfallClient, alley: AlleyTicket): Promise<Regular[]> {
  return allOf((cursor) => client.alleys.listBowlers(alley, { cursor }));
}

async function allOf<Item>(list: (cursor?: string) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of everyItem(list)) items.push(item);
  return items;
}
