// `client.heldBalls`: the API's calls for the balls that a lane's feed has not recorded.

import type { AlleyTicket, LaneTicket } from "./alleys.ts";
import { call, change, type VersionOptions } from "./calls.ts";
import type { ClientOptions } from "./transport.ts";
import type * as api from "./types.ts";

export class HeldBallsClient {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  /** For the desk: the held balls of lane `number`, oldest first. */
  list({ id, token }: AlleyTicket, number: number): Promise<api.HeldBalls> {
    const params = { id, number };
    return call(this.#client, "GET /v1/alleys/{id}/lanes/{number}/held-balls", { params }, { token });
  }

  /** For the desk: places some balls and drops others. It does all of that or nothing, and returns those that are left. */
  settle(
    { id, token }: AlleyTicket,
    number: number,
    settlement: api.Settlement,
    { version, ...options }: VersionOptions = {},
  ): Promise<api.HeldBalls> {
    const parts = { params: { id, number }, body: settlement };
    return change(
      this.#client,
      { token, version },
      "POST /v1/alleys/{id}/lanes/{number}/held-balls",
      parts,
      options,
    );
  }

  /** For the feed: the balls that the service shows to the desk, and what the desk has done with earlier ones. */
  get({ laneId, token }: LaneTicket, options?: Pick<VersionOptions, "attempts">): Promise<api.FeedsBalls> {
    return call(
      this.#client,
      "GET /v1/lanes/{laneId}/held-balls",
      { params: { laneId } },
      { ...options, token },
    );
  }

  /** For the feed: replaces the balls that the service shows. Give the `version` that `get` returned. */
  report(
    { laneId, token }: LaneTicket,
    balls: api.HeldReport["balls"],
    { version, attempts }: Pick<VersionOptions, "version" | "attempts"> = {},
  ): Promise<api.FeedsBalls> {
    const parts = { params: { laneId }, body: { balls } };
    return call(this.#client, "PUT /v1/lanes/{laneId}/held-balls", parts, {
      token,
      attempts,
      ifMatch: version,
    });
  }
}
