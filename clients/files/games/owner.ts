// The account or alley that games are exported from or imported to, and the lists of games and regulars that it
// has.

import { allItems } from "../../client/client.ts";
import type { AlleyTicket, Game, PinfallClient } from "../../client/index.ts";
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

export function listRegulars(client: PinfallClient, alley: AlleyTicket): Promise<Regular[]> {
  return allItems((cursor) => client.alleys.listBowlers(alley, { cursor }));
}
