// The calls for games of bowling, and for the account that plays them. It is all that a page needs to enter a ball.

import type { Bowl } from "../../domain/bowling/bowl.ts";
import type { Correction } from "../../domain/bowling/correction.ts";
import type { FramePlace, PlayerChanges } from "../../domain/bowling/game.ts";
import type { Scorecard } from "../../domain/bowling/scorecard.ts";
import type { Latecomer } from "../../domain/bowling/series.ts";
import {
  type Answer,
  type ChangeOptions,
  call,
  change,
  create,
  type Held,
  held,
  type Parts,
  type RouteKey,
  secretKeyFor,
  type Ticket,
  uniqueKeyFor,
  type VersionOptions,
} from "./calls.ts";
import { MyScoringClient } from "./my-scoring.ts";
import type { ClientOptions } from "./transport.ts";
import type {
  BallsToScore,
  Game,
  GameChanges,
  GameEvent,
  Invitation,
  Join,
  JoinedGame,
  NewGame,
  NewInvitation,
  NextGame,
  Page,
  PageQuery,
  Series,
  Tokens,
} from "./types.ts";

export class GamesClient {
  readonly me: MyScoringClient;
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
    this.me = new MyScoringClient(this.#client);
  }

  /**
   * Returns an idempotency key for one change. Save it before you send the change, so that you can retry after
   * a restart.
   */
  makeKey(): string {
    return uniqueKeyFor(this.#client);
  }

  /**
   * Returns an idempotency key for a request that creates something. The key must be unguessable, because the
   * server derives the new tokens from it. Returns undefined on a platform without secure randomness.
   */
  secretKey(): string | undefined {
    return secretKeyFor(this.#client);
  }

  createGame(game: NewGame, options?: ChangeOptions): Promise<Game & Tokens> {
    return create(this.#client, "POST /v1/games", { body: game }, options);
  }

  getGame(id: string): Promise<Game> {
    return call(this.#client, "GET /v1/games/{id}", { params: { id } });
  }

  bowl(game: Ticket, bowl: Bowl, options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "POST /v1/games/{id}/bowls", { params: game, body: bowl }, options);
  }

  /** Records all of the bowls or none of them, as one new version of the game. */
  bowlBatch(game: Ticket, bowls: readonly Bowl[], options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "POST /v1/games/{id}/bowls/batch", { params: game, body: { bowls } }, options);
  }

  correctFrame(
    game: Ticket,
    place: FramePlace,
    correction: Correction,
    options?: ChangeOptions,
  ): Promise<Held<Game>> {
    const parts = { params: { id: game.id, number: place.player, frame: place.frame }, body: correction };
    return this.#change(game, "PUT /v1/games/{id}/players/{number}/frames/{frame}", parts, options);
  }

  /** Removes the game's last ball, or one player's last ball, however that ball was entered. */
  takeBack(game: Ticket, whose: { player?: number } = {}, options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "POST /v1/games/{id}/take-back", { params: game, body: whose }, options);
  }

  undo(game: Ticket, options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "POST /v1/games/{id}/undo", { params: game, body: {} }, options);
  }

  /** Adds a newcomer or, with `seat`, brings back somebody from an earlier game of the series. */
  addPlayer(game: Ticket, player: Latecomer, options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "POST /v1/games/{id}/players", { params: game, body: player }, options);
  }

  changePlayer(
    game: Ticket,
    number: number,
    changes: PlayerChanges,
    options?: ChangeOptions,
  ): Promise<Held<Game>> {
    const parts = { params: { id: game.id, number }, body: changes };
    return this.#change(game, "PATCH /v1/games/{id}/players/{number}", parts, options);
  }

  /** Withdraws everyone who has not finished. */
  end(game: Ticket, options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "POST /v1/games/{id}/end", { params: game, body: {} }, options);
  }

  /**
   * Returns the next game for the same players, for which the same tokens work. Everyone who asks gets the same
   * game.
   */
  next(game: Ticket, details: NextGame = {}, options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "POST /v1/games/{id}/next", { params: game, body: details }, options);
  }

  /**
   * Removes the game after this one, if it has no ball, so that `next` works again. The game's own `version` is not
   * sent, because `next` has raised it.
   */
  undoNext({ id, token }: Ticket, options: VersionOptions = {}): Promise<void> {
    const { version } = options;
    return change(this.#client, { token, version }, "DELETE /v1/games/{id}/next", { params: { id } }, options);
  }

  changeGame(game: Ticket, changes: GameChanges, options?: ChangeOptions): Promise<Held<Game>> {
    return this.#change(game, "PATCH /v1/games/{id}", { params: game, body: changes }, options);
  }

  getSeries(id: string): Promise<Series> {
    return call(this.#client, "GET /v1/games/{id}/series", { params: { id } });
  }

  /**
   * Creates a code that lets somebody score the rest of the series or, with `player`, only that player's balls. With
   * `pick`, each person who has the code picks their own player.
   */
  invite({ id, token }: Ticket, whom: NewInvitation = {}, options?: ChangeOptions): Promise<Invitation> {
    return change(
      this.#client,
      { token },
      "POST /v1/games/{id}/invites",
      { params: { id }, body: whom },
      options,
    );
  }

  /** Takes a code, or a code and the player whom the caller picks. */
  join(code: string | Join, options?: ChangeOptions): Promise<JoinedGame> {
    return call(this.#client, "POST /v1/joins", { body: typeof code === "string" ? { code } : code }, options);
  }

  /** Frees a player whom the wrong account claimed. That account keeps its results, as disputed and not counted. */
  freeClaim(game: Ticket, player: number, options?: ChangeOptions): Promise<void> {
    const parts = { params: { id: game.id, number: player } };
    return change(this.#client, game, "DELETE /v1/games/{id}/players/{number}/claim", parts, options);
  }

  /** Revokes the series' invitation codes, and every right to score that came from them. Accounts keep their results. */
  endInvites({ id, token }: Ticket, options?: ChangeOptions): Promise<void> {
    return change(this.#client, { token }, "DELETE /v1/games/{id}/invites", { params: { id } }, options);
  }

  listEvents(id: string, page: PageQuery = {}): Promise<Page<GameEvent>> {
    return call(this.#client, "GET /v1/games/{id}/events", { params: { id }, query: page });
  }

  getScoresheet(id: string, format?: "text" | "csv" | "svg"): Promise<string> {
    const parts = { params: { id }, query: { format } };
    return call(this.#client, "GET /v1/games/{id}/scoresheet", parts, { text: true });
  }

  deleteGame(game: Ticket, options?: ChangeOptions): Promise<void> {
    return change(this.#client, game, "DELETE /v1/games/{id}", { params: game }, options);
  }

  /** Scores rolls or marks. Nothing is stored. */
  score(balls: BallsToScore): Promise<Scorecard> {
    return call(this.#client, "POST /v1/scorecards", { body: balls });
  }

  #change<Key extends RouteKey>(
    game: Ticket,
    route: Key,
    parts: Parts<Key>,
    options?: ChangeOptions,
  ): Promise<Held<Answer<Key>>> {
    return held(game, change(this.#client, game, route, parts, options));
  }
}
