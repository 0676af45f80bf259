// `client.cslam`: the API's calls for CSlam, the game of five dice.

import type { Roll } from "../../domain/cslam/game.ts";
import type { Hand } from "../../domain/cslam/hand.ts";
import { type ChangeOptions, call, change, create, type Held, held, type Ticket } from "./calls.ts";
import type { ClientOptions } from "./transport.ts";
import type { CslamGame, NewCslamGame, Tokens } from "./types.ts";

export class CslamClient {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  /** Names the hand that `dice` make or, without them, rolls a hand. Nothing is stored. */
  hand(dice?: readonly number[]): Promise<Hand> {
    return call(this.#client, "POST /v1/cslam/hands", { body: dice ? { dice } : { simulate: true } });
  }

  createGame(game: NewCslamGame, options?: ChangeOptions): Promise<CslamGame & Tokens> {
    return create(this.#client, "POST /v1/cslam/games", { body: game }, options);
  }

  getGame(id: string): Promise<CslamGame> {
    return call(this.#client, "GET /v1/cslam/games/{id}", { params: { id } });
  }

  roll(game: Ticket, roll: Roll = {}, options?: ChangeOptions): Promise<Held<CslamGame>> {
    const parts = { params: game, body: roll };
    return held(game, change(this.#client, game, "POST /v1/cslam/games/{id}/rolls", parts, options));
  }

  stand(game: Ticket, options?: ChangeOptions): Promise<Held<CslamGame>> {
    const parts = { params: game, body: {} };
    return held(game, change(this.#client, game, "POST /v1/cslam/games/{id}/stand", parts, options));
  }

  deleteGame(game: Ticket, options?: ChangeOptions): Promise<void> {
    return change(this.#client, game, "DELETE /v1/cslam/games/{id}", { params: game }, options);
  }
}
