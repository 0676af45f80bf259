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
  type VersionOptions,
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

/**
 * An edit is checked against a version only if its options have one. The ticket's is never used, because the league that
 * `create` returned serves as the ticket for a whole season.
 */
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

  /** Returns a new league with this one's rules and roster, and with closing averages as entering ones. */
  nextSeason(
    league: LeagueTicket,
    season: api.NextSeason,
    options?: ChangeOptions,
  ): Promise<api.League & LeagueTicket> {
    const creating = { ...this.#client, creatorToken: league.token };
    return create(creating, "POST /v1/leagues/{id}/next-season", { params: league, body: season }, options);
  }

  /** Makes a code with which an account claims the member. It works for an hour. */
  inviteMember({ id, token }: LeagueTicket, number: number, options?: ChangeOptions): Promise<api.Invitation> {
    const route = "POST /v1/leagues/{id}/members/{number}/invites";
    return change(this.#client, { token }, route, { params: { id, number } }, options);
  }

  getClaims({ id, token }: LeagueTicket): Promise<api.LeagueClaims> {
    return call(this.#client, "GET /v1/leagues/{id}/claims", { params: { id } }, { token });
  }

  /** Frees a member whom the wrong account claimed. That account keeps its results, as disputed. */
  freeClaim({ id, token }: LeagueTicket, number: number, options?: ChangeOptions): Promise<void> {
    const route = "DELETE /v1/leagues/{id}/members/{number}/claim";
    return change(this.#client, { token }, route, { params: { id, number } }, options);
  }

  listAt({ id, token }: AlleyTicket, page: api.PageQuery = {}): Promise<api.Page<api.League>> {
    return call(this.#client, "GET /v1/alleys/{id}/leagues", { params: { id }, query: page }, { token });
  }

  get(id: string): Promise<api.League> {
    return call(this.#client, "GET /v1/leagues/{id}", { params: { id } });
  }

  /** If `changes` has `rules`, they replace all of the league's rules, from its `fromWeek` on. */
  change(league: LeagueTicket, changes: api.LeagueChanges, options?: VersionOptions): Promise<api.League> {
    return this.#change(league, "PATCH /v1/leagues/{id}", { params: league, body: changes }, options);
  }

  /**
   * Save the new token before you call this. It must be a random secret of 22 characters or more. It also becomes the
   * token of any next season that was made with the old one, unless `keep` has "leagues".
   */
  async replaceToken(
    league: LeagueTicket,
    token: string,
    { keep, ...options }: ChangeOptions & { readonly keep?: readonly "leagues"[] } = {},
  ): Promise<api.League & LeagueTicket> {
    const parts = { params: league, body: { token, keep } };
    return { ...(await this.#change(league, "PUT /v1/leagues/{id}/token", parts, options)), token };
  }

  /** The league's scores are deleted in the background. Games that were bowled ball by ball are kept. */
  delete(league: LeagueTicket, options?: ChangeOptions): Promise<void> {
    return this.#change(league, "DELETE /v1/leagues/{id}", { params: league }, options);
  }

  addTeam(league: LeagueTicket, team: api.JoiningTeam, options?: VersionOptions): Promise<api.League> {
    return this.#change(league, "POST /v1/leagues/{id}/teams", { params: league, body: team }, options);
  }

  changeTeam(
    league: LeagueTicket,
    number: number,
    changes: api.TeamChanges,
    options?: VersionOptions,
  ): Promise<api.League> {
    const parts = { params: { id: league.id, number }, body: changes };
    return this.#change(league, "PATCH /v1/leagues/{id}/teams/{number}", parts, options);
  }

  addMember(league: LeagueTicket, member: api.JoiningMember, options?: VersionOptions): Promise<api.League> {
    return this.#change(league, "POST /v1/leagues/{id}/members", { params: league, body: member }, options);
  }

  changeMember(
    league: LeagueTicket,
    number: number,
    changes: api.MemberChanges,
    options?: VersionOptions,
  ): Promise<api.League> {
    const parts = { params: { id: league.id, number }, body: changes };
    return this.#change(league, "PATCH /v1/leagues/{id}/members/{number}", parts, options);
  }

  /** Removes a member who was added by mistake. For one who has scores, use `changeMember` with `left`. */
  removeMember(league: LeagueTicket, number: number, options?: VersionOptions): Promise<void> {
    return this.#change(
      league,
      "DELETE /v1/leagues/{id}/members/{number}",
      { params: { id: league.id, number } },
      options,
    );
  }

  getMember(id: string, number: number): Promise<api.MemberRecord> {
    return call(this.#client, "GET /v1/leagues/{id}/members/{number}", { params: { id, number } });
  }

  /** Draws the whole schedule afresh, or only its weeks from the plan's `fromWeek` on. */
  setSchedule(league: LeagueTicket, plan: api.SchedulePlan, options?: VersionOptions): Promise<api.League> {
    return this.#change(league, "PUT /v1/leagues/{id}/schedule", { params: league, body: plan }, options);
  }

  /** Changes the nights off, the length or the time, and keeps the pairings. */
  changeSchedule(
    league: LeagueTicket,
    changes: api.ScheduleChanges,
    options?: VersionOptions,
  ): Promise<api.League> {
    return this.#change(league, "PATCH /v1/leagues/{id}/schedule", { params: league, body: changes }, options);
  }

  setWeek(
    league: LeagueTicket,
    number: number,
    plan: api.WeekPlan,
    options?: VersionOptions,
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

  listScores(id: string, page: api.PageQuery = {}): Promise<api.Page<api.TeamScores>> {
    return call(this.#client, "GET /v1/leagues/{id}/scores", { params: { id }, query: page });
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
   * one that it has. The `version` here is the match's `lineupsVersion`.
   */
  setLineups(
    league: LeagueTicket,
    { week, match }: MatchPlace,
    lineups: readonly api.NewLineup[],
    options?: VersionOptions,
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

  addPayment(league: LeagueTicket, payment: api.NewPayment, options?: ChangeOptions): Promise<api.Payment> {
    const creating = { ...this.#client, creatorToken: league.token };
    return create(creating, "POST /v1/leagues/{id}/payments", { params: league, body: payment }, options);
  }

  deletePayment(league: LeagueTicket, paymentId: string, options?: ChangeOptions): Promise<void> {
    const parts = { params: { id: league.id, paymentId } };
    return this.#change(league, "DELETE /v1/leagues/{id}/payments/{paymentId}", parts, options);
  }

  listPayments(
    { id, token }: LeagueTicket,
    member: number,
    page: api.PageQuery = {},
  ): Promise<api.Page<api.Payment>> {
    const parts = { params: { id, number: member }, query: page };
    return call(this.#client, "GET /v1/leagues/{id}/members/{number}/payments", parts, { token });
  }

  /** `tonight` is a week to charge as well, although it has no scores yet. */
  getTreasury({ id, token }: LeagueTicket, query: { readonly tonight?: number } = {}): Promise<api.Treasury> {
    return call(this.#client, "GET /v1/leagues/{id}/treasury", { params: { id }, query }, { token });
  }

  #change<Key extends RouteKey>(
    { token }: LeagueTicket,
    route: Key,
    parts: Parts<Key>,
    { version, ...options }: VersionOptions = {},
  ): Promise<Answer<Key>> {
    return change(this.#client, { token, version }, route, parts, options);
  }
}
