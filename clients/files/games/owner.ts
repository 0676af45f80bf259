// The account or alley that games are exported from or imported to, and the lists of games and regulars that it
// has.

import type { AlleyTicket, Game, PinfallClient } from "../../client/index.ts";
import { allItems } from "../../client/pages.ts";
import type { Regular } from "./archive.ts";

/** Set `account` for the account whose token the client holds, or `alley` for an alley. */
export interface Owner {
  readonly account?: boolean;
  readonly alley?: AlleyTicket;
}

export function listGames(client: PinfallClient, { alley }: Owner): Promise<Game[]> {
  return allItems<Game>((cursor) =>
    alley ? client.alleys.listGames(alley, { cursor }) : client.me.listGames({ cursor }),
  );
}

/** Returns the ids of the owner's games, and of the games that an account has only a result of. */
export async function listGameIds(client: PinfallClient, owner: Owner): Promise<string[]> {
  const games = await listGames(client, owner);
  const results = owner.alley ? [] : await allItems((cursor) => client.me.listResults({ cursor }));
  return [...games.map(({ id }) => id), ...results.map(({ gameId }) => gameId)];
}

export function listRegulars(client: PinfallClient, alley: AlleyTicket): Promise<Regular[]> {
  return allItems((cursor) => client.alleys.listBowlers(alley, { cursor }));
}
