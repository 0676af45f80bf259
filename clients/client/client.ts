// The typed client of the whole API.

import { AlleysClient } from "./alleys.ts";
import { CslamClient } from "./cslam.ts";
import { GamesClient } from "./games.ts";
import { ImportsClient } from "./imports.ts";
import { LeaguesClient } from "./leagues.ts";
import type { ClientOptions } from "./transport.ts";

export class PinfallClient extends GamesClient {
  readonly alleys: AlleysClient;
  readonly cslam: CslamClient;
  readonly imports: ImportsClient;
  readonly leagues: LeaguesClient;

  constructor(options: ClientOptions) {
    // The options are copied, because `me.replaceToken` writes the new token into them.
    const client = { ...options };
    super(client);
    this.alleys = new AlleysClient(client);
    this.leagues = new LeaguesClient(client);
    this.imports = new ImportsClient(client);
    this.cslam = new CslamClient(client);
  }
}
