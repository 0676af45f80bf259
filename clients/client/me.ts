// `client.me`: the API's calls for the account whose credential is the client's `account` option.

import { type ChangeOptions, call, change, create, type Held, type VersionOptions } from "./calls.ts";
import { ME, MyScoringClient } from "./my-scoring.ts";
import type * as api from "./types.ts";

export type { MyGameOptions } from "./my-scoring.ts";

export class MeClient extends MyScoringClient {
  /** Creates an account with a token. Save the token, and pass it to a client as `account`. */
  create(account: { name: string }, options?: ChangeOptions): Promise<api.CreatedAccount> {
    return create(this.client, "POST /v1/accounts", { body: account }, options);
  }

  /** Renames the account. If the credential is a JWT whose holder has no account yet, this creates one. */
  put(account: { name: string }, { version, ...options }: VersionOptions = {}): Promise<api.Account> {
    return change(this.client, { ...ME, version }, "PUT /v1/me", { body: account }, options);
  }

  /** Changes only the fields that are given. */
  change(changes: api.AccountChanges, { version, ...options }: VersionOptions = {}): Promise<api.Account> {
    return change(this.client, { ...ME, version }, "PATCH /v1/me", { body: changes }, options);
  }

  /**
   * Save the new token, a random secret of 22 characters or more, before you call this, and retry the call
   * until it gets a response. If this client was given the old token as a string, it uses the new one from then
   * on.
   */
  async replaceToken(token: string, { version, ...options }: VersionOptions = {}): Promise<api.Account> {
    const account = await change(
      this.client,
      { ...ME, version },
      "PUT /v1/me/token",
      { body: { token } },
      options,
    );
    if (typeof this.client.account === "string") this.client.account = token;
    return account;
  }

  /** The credential stops working at once. The account's results and games are deleted in the background. */
  delete({ version, ...options }: VersionOptions = {}): Promise<void> {
    return change(this.client, { ...ME, version }, "DELETE /v1/me", {}, options);
  }

  /** Each game has `AS_ME` as its token, so it can be passed straight to the calls that change a game. */
  async listGames(page: api.PageQuery = {}): Promise<api.Page<Held<api.MyGame>>> {
    const { items, next } = await call(this.client, "GET /v1/me/games", { query: page }, ME);
    return { items: items.map((game) => ({ ...game, ...ME })), next };
  }

  /** Tags this game and the later ones of its series, or counts the series' disputed results again. */
  changeGame(id: string, changes: api.MyGameChanges, options?: ChangeOptions): Promise<api.MyEntry> {
    return change(this.client, ME, "PATCH /v1/me/games/{id}", { params: { id }, body: changes }, options);
  }

  /** Joins a game by an invitation code. The account claims the player whom the code names, or whom it picks. */
  join(code: string | api.Join, options?: ChangeOptions): Promise<api.JoinedGame> {
    const body = typeof code === "string" ? { code } : code;
    return change(this.client, ME, "POST /v1/joins", { body }, options);
  }

  /** Claims a player in the game's whole series, in place of any other that the account had in it. */
  setPlayer(id: string, player: number, { version, ...options }: VersionOptions = {}): Promise<api.MyGame> {
    const parts = { params: { id }, body: { player } };
    return change(this.client, { ...ME, version }, "PUT /v1/me/games/{id}/player", parts, options);
  }

  /** Gives up the account's player in the game's whole series, and removes those results and their tags. */
  leave(id: string, options?: ChangeOptions): Promise<void> {
    return change(this.client, ME, "DELETE /v1/me/games/{id}", { params: { id } }, options);
  }

  /** Becomes the league's member whom the code names. Their games reach the account a moment later. */
  joinLeague(code: string, options?: ChangeOptions): Promise<api.MyLeague> {
    return change(this.client, ME, "POST /v1/me/leagues", { body: { code } }, options);
  }

  listLeagues(page: api.PageQuery = {}): Promise<api.Page<api.MyLeague>> {
    return call(this.client, "GET /v1/me/leagues", { query: page }, ME);
  }

  /** Gives up the account's member, and removes the results that the league gave it, even after the league was deleted. */
  leaveLeague(id: string, options?: ChangeOptions): Promise<void> {
    return change(this.client, ME, "DELETE /v1/me/leagues/{id}", { params: { id } }, options);
  }

  getStats(query: api.StatsQuery = {}): Promise<api.MyStats> {
    return call(this.client, "GET /v1/me/stats", { query }, ME);
  }

  listResults(query: api.ResultsQuery = {}): Promise<api.Page<api.MyResult>> {
    return call(this.client, "GET /v1/me/results", { query }, ME);
  }

  listOpponents(page: api.PageQuery = {}): Promise<api.Page<api.Opponent>> {
    return call(this.client, "GET /v1/me/opponents", { query: page }, ME);
  }

  /** Returns the games that have changed since `cursor`. Without one, it returns only the cursor for now. */
  listChanges(cursor?: string | null): Promise<api.Changes> {
    return call(this.client, "GET /v1/me/changes", { query: { cursor: cursor ?? undefined } }, ME);
  }

  /** Returns the account's games, results and tags as the text of a JSON file, which an import can read. */
  async export(): Promise<string> {
    // Imported on demand, so that a page that never exports does not load the code.
    const { exportAccountAsText } = await import("./export-account.ts");
    return exportAccountAsText(this);
  }
}
