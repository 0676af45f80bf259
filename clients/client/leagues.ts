// `client.leagues`: the API's calls for leagues.

import type { AlleyTicket } from "./alleys.ts";
import {
  type Answer,
  type ChangeOptions,
  call,
  change,
  create,
  type Parts,
  pathOf,
  type RouteKey,
} from "./calls.ts";
import { type ClientOptions, urlOf } from "./transport.ts";
import type * as api from "./types.ts";

/**
 * A league's id, with the league's token or its alley's. Either token also works for the games of the league's
 * matches.
 */
export interface LeagueTicket {
  readonly id: string;
  readonly token: string;
}

/**
 * Identifies one team's scores in one week. With `version`, `setScores` is refused if those scores have changed
 * since that version.
 */
export interface TeamNight {
  readonly week: number;
  readonly team: number;
  readonly version?: number;
}

/** Identifies a match. A week's matches are numbered from 1, in the order in which its `Week` lists them. */
export interface MatchPlace {
  readonly week: number;
  readonly match: number;
}

export class LeaguesClient {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  create(league: api.NewLeague, options?: ChangeOptions): Promise<api.League & LeagueTicket> {
    return create(this.#client, "POST /v1/leagues", { body: league }, options);
  }

  createAt(
    alley: AlleyTicket,
    league: api.NewLeague,
    options?: ChangeOptions,
  ): Promise<api.League & LeagueTicket> {
    const parts = { params: alley, body: league };
    return create(
      { ...this.#client, creatorToken: alley.token },
      "POST /v1/alleys/{id}/leagues",
      parts,
      options,
    );
  }

  listAt({ id, token }: AlleyTicket, page: api.PageQuery = {}): Promise<api.Page<api.League>> {
    return call(this.#client, "GET /v1/alleys/{id}/leagues", { params: { id }, query: page }, { token });
  }

  get(id: string): Promise<api.League> {
    return call(this.#client, "GET /v1/leagues/{id}", { params: { id } });
  }

  /** If `changes` has `rules`, they replace all of the league's rules. */
  change(league: LeagueTicket, changes: api.LeagueChanges, options?: ChangeOptions): Promise<api.League> {
    return this.#change(league, "PATCH /v1/leagues/{id}", { params: league, body: changes }, options);
  }

  /** Save the new token before you call this. It must be a random secret of 22 characters or more. */
  async replaceToken(
    league: LeagueTicket,
    token: string,
    options?: ChangeOptions,
  ): Promise<api.League & LeagueTicket> {
    const parts = { params: league, body: { token } };
    return { ...(await this.#change(league, "PUT /v1/leagues/{id}/token", parts, options)), token };
  }

  /** The league's scores are deleted in the background. Games that were bowled ball by ball are kept. */
  delete(league: LeagueTicket, options?: ChangeOptions): Promise<void> {
    return this.#change(league, "DELETE /v1/leagues/{id}", { params: league }, options);
  }

  addTeam(league: LeagueTicket, team: api.NewTeam, options?: ChangeOptions): Promise<api.League> {
    return this.#change(league, "POST /v1/leagues/{id}/teams", { params: league, body: team }, options);
  }

  changeTeam(
    league: LeagueTicket,
    number: number,
    changes: Partial<api.NewTeam>,
    options?: ChangeOptions,
  ): Promise<api.League> {
    const parts = { params: { id: league.id, number }, body: changes };
    return this.#change(league, "PATCH /v1/leagues/{id}/teams/{number}", parts, options);
  }

  addMember(league: LeagueTicket, member: api.NewMember, options?: ChangeOptions): Promise<api.League> {
    return this.#change(league, "POST /v1/leagues/{id}/members", { params: league, body: member }, options);
  }

  changeMember(
    league: LeagueTicket,
    number: number,
    changes: api.MemberChanges,
    options?: ChangeOptions,
  ): Promise<api.League> {
    const parts = { params: { id: league.id, number }, body: changes };
    return this.#change(league, "PATCH /v1/leagues/{id}/members/{number}", parts, options);
  }

  getMember(id: string, number: number): Promise<api.MemberRecord> {
    return call(this.#client, "GET /v1/leagues/{id}/members/{number}", { params: { id, number } });
  }

  /** Replaces the whole schedule. */
  setSchedule(league: LeagueTicket, plan: api.SchedulePlan, options?: ChangeOptions): Promise<api.League> {
    return this.#change(league, "PUT /v1/leagues/{id}/schedule", { params: league, body: plan }, options);
  }

  setWeek(
    league: LeagueTicket,
    number: number,
    plan: api.WeekPlan,
    options?: ChangeOptions,
  ): Promise<api.Week> {
    const parts = { params: { id: league.id, number }, body: plan };
    return this.#change(league, "PUT /v1/leagues/{id}/weeks/{number}", parts, options);
  }

  getWeek(id: string, number: number): Promise<api.Week> {
    return call(this.#client, "GET /v1/leagues/{id}/weeks/{number}", { params: { id, number } });
  }

  /**
   * Replaces everything that was entered for the team in that week. A `stale-version` error has the present
   * `week`.
   */
  setScores(
    { id, token }: LeagueTicket,
    { week, team, version }: TeamNight,
    scores: api.NewScores,
    options?: ChangeOptions,
  ): Promise<api.Week> {
    const parts = { params: { id, number: week, team }, body: scores };
    return change(
      this.#client,
      { token, version },
      "PUT /v1/leagues/{id}/weeks/{number}/teams/{team}",
      parts,
      options,
    );
  }

  /**
   * Returns the first game of the match's series. A team that is given no lineup bowls with its roster. With the alley's
   * token, `displacing` takes the lanes from the games and bookings that have those ids, and from no others.
   */
  startMatch(
    { id, token }: LeagueTicket,
    { week, match }: MatchPlace,
    lineups?: readonly api.NewLineup[],
    { displacing, ...options }: ChangeOptions & { readonly displacing?: readonly string[] } = {},
  ): Promise<api.Game & api.Tokens> {
    const parts = { params: { id, number: week, match }, body: { lineups, displacing } };
    const creating = { ...this.#client, creatorToken: token };
    return create(creating, "POST /v1/leagues/{id}/weeks/{number}/matches/{match}/start", parts, options);
  }

  /**
   * Changes the lineups of the match's games that have no ball yet. A team that is given no lineup keeps the
   * one that it has.
   */
  setLineups(
    league: LeagueTicket,
    { week, match }: MatchPlace,
    lineups: readonly api.NewLineup[],
    options?: ChangeOptions,
  ): Promise<api.Week> {
    const parts = { params: { id: league.id, number: week, match }, body: { lineups } };
    return this.#change(league, "PUT /v1/leagues/{id}/weeks/{number}/matches/{match}/lineups", parts, options);
  }

  getStandings(id: string, weeks: api.Weeks = {}): Promise<api.Standings> {
    return call(this.#client, "GET /v1/leagues/{id}/standings", { params: { id }, query: weeks });
  }

  /** Returns the URL from which a spreadsheet or a browser can get the standings as CSV. */
  standingsUrl(id: string, weeks: api.Weeks = {}): string {
    const parts = { params: { id }, query: { ...weeks, format: "csv" } } as const;
    return urlOf(this.#client, pathOf("GET /v1/leagues/{id}/standings", parts));
  }

  #change<Key extends RouteKey>(
    { token }: LeagueTicket,
    route: Key,
    parts: Parts<Key>,
    options?: ChangeOptions,
  ): Promise<Answer<Key>> {
    return change(this.#client, { token }, route, parts, options);
  }
}
