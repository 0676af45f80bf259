// The account or alley that games are exported from or imported to, and an alley's regulars.

import type { AlleyTicket, PinfallClient } from "../../client/index.ts";
import { allItems } from "../../client/pages.ts";
import type { Regular } from "./archive.ts";

/** Set `account` for the account whose token the client holds, or `alley` for an alley. */
export interface Owner {
  readonly account?: boolean;
  readonly alley?: AlleyTicket;
}

export function listRegulars(client: PinfallClient, alley: AlleyTicket): Promise<Regular[]> {
  return allItems((cursor) => client.alleys.listBowlers(alley, { cursor }));
}
