// `client.imports`: the API's calls for the imports of an account or an alley.

import type { AlleyTicket } from "./alleys.ts";
import { type ChangeOptions, call, change, secretKeyFor, type VersionOptions } from "./calls.ts";
import { AS_ME, type ClientOptions } from "./transport.ts";
import type * as api from "./types.ts";

/** Without `alley`, the imports are those of the client's account. */
export interface ImportOwner {
  readonly alley?: AlleyTicket;
}

type Query<Fields> = ImportOwner & Omit<Fields, "alley">;

export class ImportsClient {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  create(owner: ImportOwner, body: api.NewImport, options?: ChangeOptions): Promise<api.Import> {
    const manner = { key: secretKeyFor(this.#client), ...options, ...tokenOf(owner) };
    return call(this.#client, "POST /v1/imports", { query: { alley: owner.alley?.id }, body }, manner);
  }

  /** Newest first. */
  list(query: Query<api.PageQuery> = {}): Promise<api.Page<api.Import>> {
    return call(this.#client, "GET /v1/imports", partsOf(query), tokenOf(query));
  }

  get(owner: ImportOwner, id: string): Promise<api.Import> {
    return call(this.#client, "GET /v1/imports/{id}", { params: { id } }, tokenOf(owner));
  }

  /** Pass the night's `version`, which is 0 for a key that has none, so that another import's games are not replaced. */
  setNight(
    owner: ImportOwner,
    params: { readonly id: string; readonly key: string },
    body: api.NewNight,
    { version, ...options }: VersionOptions = {},
  ): Promise<api.Night> {
    return change(
      this.#client,
      { ...tokenOf(owner), version },
      "PUT /v1/imports/{id}/nights/{key}",
      { params, body },
      options,
    );
  }

  finish(owner: ImportOwner, id: string, body: { readonly games?: number } = {}): Promise<api.Import> {
    return change(this.#client, tokenOf(owner), "POST /v1/imports/{id}/finish", { params: { id }, body });
  }

  /** Begins to undo it. That is done once `get` gives the status `undone`. */
  undo(owner: ImportOwner, id: string): Promise<api.Import> {
    return change(this.#client, tokenOf(owner), "POST /v1/imports/{id}/undo", { params: { id }, body: {} });
  }

  listKnownNights(query: Query<api.KnownNightsQuery> = {}): Promise<api.Page<api.Night>> {
    return call(this.#client, "GET /v1/known/nights", partsOf(query), tokenOf(query));
  }

  listKnownGames(query: Query<api.KnownGamesQuery> = {}): Promise<api.Page<api.KnownGame>> {
    return call(this.#client, "GET /v1/known/games", partsOf(query), tokenOf(query));
  }

  listKnownResults(query: Query<api.KnownResultsQuery> = {}): Promise<api.Page<api.KnownGame>> {
    return call(this.#client, "GET /v1/known/results", partsOf(query), tokenOf(query));
  }
}

function tokenOf({ alley }: ImportOwner): { readonly token: string } {
  return { token: alley?.token ?? AS_ME };
}

function partsOf(query: ImportOwner): { readonly query: { readonly alley?: string } } {
  return { query: { ...query, alley: query.alley?.id } };
}
