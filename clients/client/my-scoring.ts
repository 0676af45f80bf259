// The calls of `client.me` that keeping score needs. They are apart from the rest so that the page's first load has only these.

import { type ChangeOptions, call, type Held, secretKeyFor } from "./calls.ts";
import { PinfallError } from "./errors.ts";
import { AS_ME, asAccount, type ClientOptions } from "./transport.ts";
import type * as api from "./types.ts";

export const ME = { token: AS_ME };

export interface MyGameOptions extends ChangeOptions {
  /**
   * The account that the game must belong to. If the client has another account's credential by now, the call
   * fails with `wrong-token` and creates nothing.
   */
  readonly bowlerId?: string;
}

export class MyScoringClient {
  protected readonly client: Omit<ClientOptions, "account"> & { account?: ClientOptions["account"] };

  constructor(options: ClientOptions) {
    this.client = options;
  }

  get(): Promise<api.Account> {
    return call(this.client, "GET /v1/me", {}, ME);
  }

  createGame(
    game: api.NewMyGame,
    { bowlerId, ...options }: MyGameOptions = {},
  ): Promise<api.Game & api.Tokens> {
    const key = options.key ?? secretKeyFor(this.client);
    // Both requests use one credential. If each fetched its own, someone else could sign in between the check
    // and the creation, and the game would go to their account.
    return asAccount(this.client, async (token) => {
      const holder =
        bowlerId && (await call(this.client, "GET /v1/me", {}, { token, attempts: options.attempts }));
      if (holder && holder.bowlerId !== bowlerId)
        throw new PinfallError(
          "wrong-token",
          "This game is another account's. Sign in to that one to send it.",
        );
      return call(this.client, "POST /v1/me/games", { body: game }, { ...options, token, key });
    });
  }

  /** Returns the game, the account's result and its tags. The game has `AS_ME` as its token, and is absent once deleted. */
  async getGame(id: string): Promise<api.MyEntry & { readonly game?: Held<api.MyGame> }> {
    const { game, ...entry } = await call(this.client, "GET /v1/me/games/{id}", { params: { id } }, ME);
    return { ...entry, game: game && { ...game, ...ME } };
  }

  listSeries(query: api.SeriesQuery = {}): Promise<api.Page<api.Evening>> {
    return call(this.client, "GET /v1/me/series", { query }, ME);
  }
}
