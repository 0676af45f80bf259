// The typed client of the whole API.

import { AlleysClient } from "./alleys.ts";
import { BookingsClient, WaitingClient } from "./bookings.ts";
import { CslamClient } from "./cslam.ts";
import { GamesClient } from "./games.ts";
import { HeldBallsClient } from "./held-balls.ts";
import { ImportsClient } from "./imports.ts";
import { LeaguesClient } from "./leagues.ts";
import { MeClient } from "./me.ts";
import { StaffClient } from "./staff.ts";
import type { ClientOptions } from "./transport.ts";
import { Watch } from "./watch.ts";
import { GameTopic, type WatchOptions } from "./watch-game.ts";

export class PinfallClient extends GamesClient {
  readonly alleys: AlleysClient;
  readonly bookings: BookingsClient;
  readonly cslam: CslamClient;
  readonly heldBalls: HeldBallsClient;
  readonly imports: ImportsClient;
  readonly leagues: LeaguesClient;
  override readonly me: MeClient;
  readonly staff: StaffClient;
  readonly waiting: WaitingClient;
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    // The options are copied, because `me.replaceToken` writes the new token into them.
    const client = { ...options };
    super(client);
    this.#client = client;
    this.me = new MeClient(client);
    this.alleys = new AlleysClient(client);
    this.staff = new StaffClient(client);
    this.bookings = new BookingsClient(client);
    this.waiting = new WaitingClient(client);
    this.heldBalls = new HeldBallsClient(client);
    this.leagues = new LeaguesClient(client);
    this.imports = new ImportsClient(client);
    this.cslam = new CslamClient(client);
  }

  /** Follows a game as it changes. Returns a function that stops the watch. */
  watch(id: string, options: WatchOptions): () => void {
    return new Watch(this.#client, new GameTopic(id, options), options).stop;
  }
}
