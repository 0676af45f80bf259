// `client.alleys`: the API's calls for alleys, their lanes and their bowlers.

import { type ChangeOptions, call, change, create, pathOf, type VersionOptions } from "./calls.ts";
import type { KeepOptions } from "./staff.ts";
import { type ClientOptions, send } from "./transport.ts";
import type * as api from "./types.ts";
import { Watch } from "./watch.ts";
import { BoardTopic, type BoardWatchOptions, LaneTopic, type LaneWatchOptions } from "./watch-floor.ts";

/** An alley's id, with its token or a member of staff's. The token also works for the alley's games. */
export interface AlleyTicket {
  readonly id: string;
  readonly token: string;
}

/** A lane's id, and its pinsetter's token. */
export interface LaneTicket {
  readonly laneId: string;
  readonly token: string;
}

export type LaneOptions = VersionOptions;

export class AlleysClient {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  create(alley: api.NewAlley, options?: ChangeOptions): Promise<api.Alley & AlleyTicket> {
    return create(this.#client, "POST /v1/alleys", { body: alley }, options);
  }

  get({ id, token }: AlleyTicket): Promise<api.Alley> {
    return call(this.#client, "GET /v1/alleys/{id}", { params: { id } }, { token });
  }

  /** Changes only the settings that are given. A lane that has a game cannot be removed. */
  update(
    { id, token }: AlleyTicket,
    changes: api.AlleyChanges,
    { version }: Pick<VersionOptions, "version"> = {},
  ): Promise<api.Alley> {
    return call(
      this.#client,
      "PATCH /v1/alleys/{id}",
      { params: { id }, body: changes },
      { token, ifMatch: version },
    );
  }

  /** Lists who did what in the last 90 days, newest first. */
  listLog({ id, token }: AlleyTicket, page: api.PageQuery = {}): Promise<api.Page<api.LogEntry>> {
    return call(this.#client, "GET /v1/alleys/{id}/log", { params: { id }, query: page }, { token });
  }

  /** Counts the games that were bowled, by day and lane. The default is the 30 days up to today. */
  getLineage({ id, token }: AlleyTicket, days: api.LineageDays = {}): Promise<api.Lineage> {
    return call(this.#client, "GET /v1/alleys/{id}/lineage", { params: { id }, query: days }, { token });
  }

  getLineageCsv({ id, token }: AlleyTicket, days: api.LineageDays = {}): Promise<string> {
    const path = pathOf("GET /v1/alleys/{id}/lineage", { params: { id }, query: { ...days, format: "csv" } });
    return send(this.#client, { method: "GET", path, token, text: true });
  }

  /** Lists the tokens that would end with the alley's, or with the member of staff `staffId`. */
  getDependents({ id, token }: AlleyTicket, staffId?: string): Promise<api.Dependents> {
    return call(
      this.#client,
      "GET /v1/alleys/{id}/dependents",
      { params: { id }, query: { staffId } },
      { token },
    );
  }

  /**
   * Save the new token before you call this. It must be a random secret of 22 characters or more. The staff,
   * pinsetter and league tokens that were made with the old one end too, unless they are kept.
   */
  async replaceToken(
    alley: AlleyTicket,
    token: string,
    { version, keep }: Pick<VersionOptions, "version"> & KeepOptions = {},
  ): Promise<api.Alley & AlleyTicket> {
    const parts = { params: alley, body: { token, keep } };
    return {
      ...(await call(this.#client, "PUT /v1/alleys/{id}/token", parts, {
        token: alley.token,
        ifMatch: version,
      })),
      token,
    };
  }

  /** The token stops working at once. The alley's lanes, games and bowlers are deleted in the background. */
  delete({ id, token }: AlleyTicket, { version, ...options }: VersionOptions = {}): Promise<void> {
    return change(this.#client, { token, version }, "DELETE /v1/alleys/{id}", { params: { id } }, options);
  }

  createGame(
    alley: AlleyTicket,
    game: api.NewAlleyGame,
    options?: ChangeOptions,
  ): Promise<api.Game & api.Tokens> {
    return create(
      this.#creatingAt(alley),
      "POST /v1/alleys/{id}/games",
      { params: alley, body: game },
      options,
    );
  }

  /** Lists the games, newest first. Days in `from` and `to` are in the alley's time zone. */
  listGames({ id, token }: AlleyTicket, page: api.GamesQuery = {}): Promise<api.GamePage> {
    return call(this.#client, "GET /v1/alleys/{id}/games", { params: { id }, query: page }, { token });
  }

  getGame({ id, token }: AlleyTicket, gameId: string): Promise<api.AlleyGame> {
    return call(this.#client, "GET /v1/alleys/{id}/games/{gameId}", { params: { id, gameId } }, { token });
  }

  /** Puts a game on exactly these lanes, in one step. With no lanes, the game leaves the floor. */
  setLanes(
    { id, token }: AlleyTicket,
    gameId: string,
    placement: api.Placement,
    options?: ChangeOptions,
  ): Promise<api.AlleyGame> {
    const parts = { params: { id, gameId }, body: placement };
    return change(this.#client, { token }, "PUT /v1/alleys/{id}/games/{gameId}/lanes", parts, options);
  }

  /** Lists the latest game of each party that has more to bowl and no lane. It follows a change by a moment. */
  listLaneless({ id, token }: AlleyTicket): Promise<api.Page<api.Game>> {
    return call(this.#client, "GET /v1/alleys/{id}/laneless", { params: { id } }, { token });
  }

  /** Says that a party with no lane has gone home. It keeps what it was sold, and can be put on a lane again. */
  dismissParty({ id, token }: AlleyTicket, gameId: string, options?: ChangeOptions): Promise<void> {
    const parts = { params: { id, gameId } };
    return change(this.#client, { token }, "DELETE /v1/alleys/{id}/laneless/{gameId}", parts, options);
  }

  /**
   * Links a player to one of the alley's regulars. Without a `bowlerId`, the player becomes a guest. With `series`, the
   * same person changes in every game of the series.
   */
  setRegular(
    { id, token }: AlleyTicket,
    gameId: string,
    player: number,
    bowlerId: string | undefined,
    { series, version, ...options }: { series?: boolean } & VersionOptions = {},
  ): Promise<api.AlleyGame> {
    const parts = { params: { id, gameId, number: player }, body: { bowlerId, series } };
    return change(
      this.#client,
      { token, version },
      "PUT /v1/alleys/{id}/games/{gameId}/players/{number}",
      parts,
      options,
    );
  }

  /**
   * Moves a game to this lane from its other lanes or, with `spread`, adds this lane to them. Without a game,
   * it clears the lane.
   */
  setLane(
    { id, token }: AlleyTicket,
    number: number,
    gameId?: string,
    { spread, version, ...options }: { spread?: boolean } & LaneOptions = {},
  ): Promise<api.Lane> {
    const parts = { params: { id, number }, body: { gameId, spread } };
    return change(this.#client, { token, version }, "PUT /v1/alleys/{id}/lanes/{number}", parts, options);
  }

  changeLane(
    { id, token }: AlleyTicket,
    number: number,
    changes: { closed: boolean },
    { version, ...options }: LaneOptions = {},
  ): Promise<api.Lane> {
    const parts = { params: { id, number }, body: changes };
    return change(this.#client, { token, version }, "PATCH /v1/alleys/{id}/lanes/{number}", parts, options);
  }

  /** Creates a token for the lane's pinsetter. The lane's earlier token stops working. */
  createLaneToken(
    { id, token }: AlleyTicket,
    number: number,
    options?: ChangeOptions,
  ): Promise<{ readonly token: string }> {
    return change(
      this.#client,
      { token },
      "POST /v1/alleys/{id}/lanes/{number}/token",
      { params: { id, number } },
      options,
    );
  }

  /** Bowls for whoever is up on the lane. */
  bowlOnLane({ laneId, token }: LaneTicket, bowl: api.LaneBowl, options?: ChangeOptions): Promise<api.Game> {
    return change(
      this.#client,
      { token },
      "POST /v1/lanes/{laneId}/bowls",
      { params: { laneId }, body: bowl },
      options,
    );
  }

  getBoard(boardId: string): Promise<api.Board> {
    return call(this.#client, "GET /v1/boards/{boardId}", { params: { boardId } });
  }

  /** Follows a summary of every lane of an alley. Returns a function that stops the watch. */
  watchBoard(boardId: string, options: BoardWatchOptions): () => void {
    return new Watch(this.#client, new BoardTopic(boardId, options), options).stop;
  }

  getLane(laneId: string, options?: Pick<ChangeOptions, "attempts">): Promise<api.Lane> {
    return call(this.#client, "GET /v1/lanes/{laneId}", { params: { laneId } }, options);
  }

  /** Follows a lane, and whichever game is on it. Returns a function that stops the watch. */
  watchLane(laneId: string, options: LaneWatchOptions): () => void {
    return new Watch(this.#client, new LaneTopic(laneId, options), options).stop;
  }

  createBowler(alley: AlleyTicket, bowler: { name: string }, options?: ChangeOptions): Promise<api.Bowler> {
    return create(
      this.#creatingAt(alley),
      "POST /v1/alleys/{id}/bowlers",
      { params: alley, body: bowler },
      options,
    );
  }

  listBowlers({ id, token }: AlleyTicket, page: api.PageQuery = {}): Promise<api.Page<api.Bowler>> {
    return call(this.#client, "GET /v1/alleys/{id}/bowlers", { params: { id }, query: page }, { token });
  }

  getBowler(id: string): Promise<api.Bowler> {
    return call(this.#client, "GET /v1/bowlers/{id}", { params: { id } });
  }

  renameBowler(
    { token }: AlleyTicket,
    id: string,
    name: string,
    { version }: Pick<VersionOptions, "version"> = {},
  ): Promise<api.Bowler> {
    return call(
      this.#client,
      "PATCH /v1/bowlers/{id}",
      { params: { id }, body: { name } },
      { token, ifMatch: version },
    );
  }

  /** Sets a note that only the alley and its staff can read. An empty one removes it. */
  setBowlerNote(
    { token }: AlleyTicket,
    id: string,
    note: string,
    { version }: Pick<VersionOptions, "version"> = {},
  ): Promise<api.Bowler> {
    const parts = { params: { id }, body: { note } };
    return call(this.#client, "PUT /v1/bowlers/{id}/note", parts, { token, ifMatch: version });
  }

  deleteBowler(
    { token }: AlleyTicket,
    id: string,
    { version }: Pick<VersionOptions, "version"> = {},
  ): Promise<void> {
    return call(this.#client, "DELETE /v1/bowlers/{id}", { params: { id } }, { token, ifMatch: version });
  }

  listResults(bowlerId: string, page: api.PageQuery = {}): Promise<api.Page<api.BowlerResult>> {
    return call(this.#client, "GET /v1/bowlers/{id}/games", { params: { id: bowlerId }, query: page });
  }

  getStats(bowlerId: string, period: api.BowlerStatsQuery = {}): Promise<api.Stats> {
    return call(this.#client, "GET /v1/bowlers/{id}/stats", { params: { id: bowlerId }, query: period });
  }

  #creatingAt({ token }: AlleyTicket): ClientOptions {
    return { ...this.#client, creatorToken: token };
  }
}
