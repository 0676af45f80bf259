// Sends a queue's actions, one request at a time, and records each response in the queue. It retries with
// backoff for as long as Pinfall does not respond.

import { type Bowl, MAX_BATCH } from "../../../domain/bowling/bowl.ts";
import type { PinfallClient } from "../client.ts";
import { isAuthorizerRefusal, isPinfallsRefusal, notPinfallError, PinfallError } from "../errors.ts";
import { backoff } from "../transport.ts";
import type { Game, Tokens } from "../types.ts";
import { conflictIn } from "./conflict.ts";
import {
  bowlOf,
  canSendAsUndo,
  changesToSend,
  type ExpectedGame,
  framePlaceOf,
  numberOf,
  outcomeOf,
  planFor,
  plansOf,
  replay,
  type SendPlan,
  seatsIn,
} from "./merge.ts";
import {
  type Action,
  type Creation,
  changeGame,
  gameNumbered,
  type InFlight,
  isDeleted,
  type NextDetails,
  type Queue,
  reseat,
  storedGame,
  withoutTokens,
  withSeriesGame,
  withVersion,
} from "./queue.ts";

/** Applies a change to the queue, saves the result, and returns it. */
type Save = (change: (queue: Queue) => Queue) => Promise<Queue>;

export class Sender {
  /** The token that the app passed to `open` or `retry`. It is never saved. */
  token?: string;
  readonly #client: PinfallClient;
  readonly #save: Save;
  readonly #onChange: () => void;
  #createdTokens?: Tokens;
  #sending: Promise<unknown> = Promise.resolve();
  #failures = 0;
  #failing = false;
  #retry?: ReturnType<typeof setTimeout>;
  #closed = false;

  constructor(client: PinfallClient, save: Save, onChange: () => void) {
    this.#client = client;
    this.#save = save;
    this.#onChange = onChange;
  }

  /** True if the last attempt failed, and nothing has shown since that the network is back. */
  get failing(): boolean {
    return this.#failing;
  }

  /** Returns the tokens that came from creating the game, if this outbox created it. */
  tokensFor({ creation }: Queue): Tokens | undefined {
    return creation?.tokens ?? this.#createdTokens;
  }

  tokenFor(queue: Queue): string {
    return this.token || (this.tokensFor(queue)?.token ?? "");
  }

  /** Resolves when everything that can be sent has been sent, or the network has failed. */
  flush(): Promise<void> {
    const done = this.#sending.then(async () => {
      clearTimeout(this.#retry);
      while (!this.#closed && (await this.#sendOne())) this.#setFailures(0);
      this.#setFailures(0);
    });
    this.#sending = done.catch((error: unknown) => this.#retryLater(error));
    return done.catch(ignoreRequestFailure);
  }

  /**
   * Flushes in the background. A storage failure is not thrown from here: it shows as `offline`, and is
   * retried.
   */
  flushSoon(): void {
    this.flush().catch(() => undefined);
  }

  /** If the last attempt failed, tries again now. The backoff goes on growing if that fails too. */
  wake(): void {
    if (!this.#failing) return;
    this.#failing = false;
    this.#onChange();
    this.flushSoon();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#retry);
    await this.#sending;
  }

  /** Reads a game into the queue, or records that it is deleted. Throws after any other response, or none. */
  async read(id: string): Promise<void> {
    const response = await gameOrRefusal(this.#client.getGame(id));
    if (!(response instanceof PinfallError)) await this.#save((queue) => withSeriesGame(queue, response));
    else if (response.code === "not-found") await this.#save((queue) => withDeleted(queue, id));
    else throw response;
  }

  /**
   * A game links only to its neighbours, so the games beyond a deleted one cannot be found by following links. If a game
   * has been deleted, this lists the series and reads the games that the queue lacks. It ignores a failed request.
   */
  async readPastDeleted(): Promise<void> {
    const queue = await this.#save((saved) => saved);
    const left = storedGame(queue.games.find((queued) => !isDeleted(queue, queued)));
    if (queue.gone.length === 0 || !left) return;
    try {
      const { games = [] } = await this.#client.getSeries(left.id);
      for (const { id } of games.filter(({ number }) => !storedGame(gameNumbered(queue, number)))) {
        const game = await gameOrRefusal(this.#client.getGame(id));
        if (!(game instanceof PinfallError)) await this.#save((saved) => withVersion(saved, game));
      }
    } catch (error) {
      ignoreRequestFailure(error);
    }
  }

  // Makes one request, or returns false if there is none to make. A request is saved with its idempotency key
  // before it is sent, so that after a crash the very same request is retried.
  async #sendOne(): Promise<boolean> {
    const queue = await this.#save((saved) => withNextRequest(saved, () => this.#client.makeKey()));
    const { creation, flight, refusal } = queue;
    const unread = gameToRead(queue);
    if (refusal) return false;
    const lacksToken = creation?.key !== undefined && !this.tokenFor(queue);
    if (creation && (lacksToken || !storedGame(queue.games[0]))) await this.#create(creation);
    else if (flight) await this.#sendInFlight(flight, this.tokenFor(queue));
    else if (unread) await this.read(unread).then(() => this.readPastDeleted());
    else return false;
    return true;
  }

  // Sends the request that creates the series' first game. This also runs for a game that is stored already, if
  // the outbox was reopened without a token: with the same idempotency key, the request creates nothing and
  // returns the tokens again.
  async #create(creation: Creation): Promise<void> {
    const response = await gameOrRefusal(sendCreation(this.#client, creation));
    if (response instanceof PinfallError) {
      const code = response.code === "key-reused" ? "not-found" : response.code;
      await this.#save((queue) => ({
        ...queue,
        refusal: { game: 1, code, detail: response.message, creating: true },
      }));
      return;
    }
    this.#createdTokens = { token: response.token, scorerToken: response.scorerToken };
    await this.#save((queue) => afterCreation(queue, response));
  }

  async #sendInFlight(flight: InFlight, token: string): Promise<void> {
    const response = await gameOrRefusal(sendRequest(this.#client, flight, token));
    // If the app replaced the token during this request, the refusal is not recorded, and the new token is
    // tried next.
    if (response instanceof PinfallError && this.token && this.token !== token) return;
    await this.#save((queue) =>
      response instanceof PinfallError
        ? afterRefusal(queue, flight, response)
        : afterSuccess(queue, flight, response),
    );
  }

  #retryLater(error: unknown): void {
    const atLeastMs = (error instanceof PinfallError && error.retryAfterMs) || 0;
    this.#setFailures(this.#failures + 1);
    if (!this.#closed) this.#retry = setTimeout(() => this.flushSoon(), atLeastMs + backoff(this.#failures));
  }

  #setFailures(failures: number): void {
    this.#failures = failures;
    this.#failing = failures > 0;
    this.#onChange();
  }
}

/**
 * Swallows the error of a failed request, which is normal offline. Storage failures and bugs are thrown again.
 */
export function ignoreRequestFailure(error: unknown): void {
  if (!(error instanceof PinfallError) || error.code === "storage") throw error;
}

/**
 * Puts the next request in flight, unless one is in flight already or there is a conflict. Earlier games go
 * first.
 */
function withNextRequest(queue: Queue, makeKey: () => string): Queue {
  if (queue.flight || conflictIn(queue)) return queue;
  for (const plan of plansOf(queue)) {
    const { number, confirmed } = plan.queued;
    const next = nextRequestOf(queue, plan);
    if (confirmed && next)
      return {
        ...queue,
        flight: { ...next, key: makeKey(), game: number, id: confirmed.id, version: confirmed.version },
      };
  }
  return queue;
}

// Returns the game's next request and how many actions it carries, or undefined if there is nothing to send.
// Consecutive balls are sent as one batch, and any other action is sent alone. Once the game is over and has
// nothing more to send, the request starts the next game, if the user has begun one that the server does not
// have.
function nextRequestOf(
  queue: Queue,
  { queued, start, ready }: SendPlan,
): Pick<InFlight, "request" | "size"> | undefined {
  const bowls: Bowl[] = [];
  for (const action of ready.slice(0, MAX_BATCH)) {
    if (action.type !== "ball" || action.alone) break;
    bowls.push(bowlOf(action, numberOf(start, action)));
  }
  if (bowls.length > 0) return { request: { type: "bowls", bowls }, size: bowls.length };
  if (ready[0]) return { request: requestFor(start, ready[0]), size: 1 };
  const successor = gameNumbered(queue, queued.number + 1);
  const { status, series } = queued.confirmed ?? {};
  const isDue = successor && !storedGame(successor) && (status === "finished" || series?.next);
  return isDue ? { request: { type: "next", ...detailsOf(successor) }, size: 0 } : undefined;
}

function detailsOf({ playedAt, playedOn, players }: NextDetails): NextDetails {
  return { playedAt, playedOn, players };
}

/**
 * Returns the request that sends `action`. The action must be the first ready one of the plan that begins at
 * `start`.
 */
function requestFor(start: ExpectedGame, action: Action): InFlight["request"] {
  const { type } = action;
  if (type === "end" || type === "undo") return { type };
  if (type === "player-added") return { type, player: action.player };
  const player = numberOf(start, action);
  if (type === "player-changed") return { type, player, changes: changesToSend(start, action) };
  if (type === "ball") return { type: "bowls", bowls: [bowlOf(action, player)] };
  if (canSendAsUndo(start, action)) return { type: "undo" };
  if (type === "take-back") return { type, player };
  return { type, place: framePlaceOf(start, action), bowls: action.now.map(outcomeOf) };
}

/**
 * Returns the id of a game of the series that must be read from the server, if there is one. That is a game
 * which the queue lacks, or a game whose copy in the queue is too old to link to the next game.
 */
function gameToRead(queue: Queue): string | undefined {
  const wanted = queue.games.flatMap((queued) => {
    const { previous, next } = storedGame(queued)?.series ?? {};
    const lacksPrevious = !storedGame(gameNumbered(queue, queued.number - 1))?.series.next;
    const lacksNext = !storedGame(gameNumbered(queue, queued.number + 1));
    return [lacksNext && next, lacksPrevious && previous];
  });
  return wanted.find((id) => id && !queue.gone.includes(id)) || undefined;
}

function sendCreation(client: PinfallClient, { game, key, owner }: Creation): Promise<Game & Tokens> {
  if (!owner) return client.createGame(game, { key, attempts: 1 }).catch(asMissingToken);
  const players = game.players.map((player, index) =>
    index + 1 === owner.player ? { ...player, me: true } : player,
  );
  return client.me.createGame({ ...game, players }, { key, attempts: 1, bowlerId: owner.bowlerId });
}

// Rethrows API Gateway's 401 as a `missing-token` refusal. The 401 would otherwise count as no response from
// Pinfall, and be retried for ever without telling the user.
function asMissingToken(error: unknown): never {
  throw isAuthorizerRefusal(error)
    ? new PinfallError("missing-token", "Sign in to start a game here.", { status: 401 })
    : error;
}

function sendRequest(
  client: PinfallClient,
  { id, version, key, request }: InFlight,
  token: string,
): Promise<Game> {
  const ticket = { id, version, token };
  const options = { key, attempts: 1 };
  switch (request.type) {
    case "bowls":
      return client.bowlBatch(ticket, request.bowls, options);
    case "take-back":
      return client.takeBack(ticket, { player: request.player }, options);
    case "correction":
      return client.correctFrame(ticket, request.place, { bowls: request.bowls }, options);
    case "player-added":
      return client.addPlayer(ticket, request.player, options);
    case "player-changed":
      return client.changePlayer(ticket, request.player, request.changes, options);
    case "next":
      return client.next(ticket, detailsOf(request), options);
    default:
      return client[request.type](ticket, options);
  }
}

/**
 * Returns the game, or Pinfall's own refusal. It throws, so that the request is retried, if nothing responded
 * or if something else did, such as a Wi-Fi filter. It also throws for an expired JWT, because the app will
 * have a fresh one as soon as it can reach the issuer.
 */
async function gameOrRefusal<Result extends Game>(call: Promise<Result>): Promise<Result | PinfallError> {
  try {
    const game = await call;
    if (!Array.isArray(game?.players)) throw notPinfallError();
    return game;
  } catch (error) {
    if (isPinfallsRefusal(error) && error.code !== "expired-token") return error;
    throw error;
  }
}

// Records the created game in the queue. Without an idempotency key, two tabs may each have created a game, and
// the outbox then keeps whichever game was saved first.
function afterCreation(queue: Queue, game: Game & Tokens): Queue {
  const { creation } = queue;
  if (!creation || storedGame(queue.games[0])) return queue;
  const tokens = creation.key ? undefined : { token: game.token, scorerToken: game.scorerToken };
  return withVersion({ ...queue, creation: { ...creation, tokens } }, game);
}

function afterSuccess(queue: Queue, flight: InFlight, game: Game): Queue {
  // Another tab may have sent the same request, and recorded the response already.
  if (queue.flight?.key !== flight.key) return queue;
  const cleared = { ...queue, flight: undefined, refusal: undefined };
  const plan = planFor(queue, flight.game);
  if (!plan || flight.request.type === "next") return withVersion(cleared, game);
  const { actions, newer } = plan.queued;
  const [first] = actions;
  const stored = changeGame(cleared, flight.game, {
    confirmed: withoutTokens(game),
    newer: newer && newer.version > game.version ? newer : undefined,
    actions: actions.slice(flight.size),
    undoStack: replay(plan.queued, plan.start, actions.slice(0, flight.size)).end.undoStack,
  });
  return first?.type === "player-added"
    ? reseat(stored, flight.game, first.seat, seatsIn(game).pop() ?? 0)
    : stored;
}

/**
 * Records a refusal in the queue. The server looks up the idempotency key before it compares versions. So a
 * request that is refused as stale was never stored, and its actions can be merged and sent under a new key.
 * After any other refusal the request stays in flight, because an earlier attempt may have been stored: a wrong
 * token, for example, is refused before the key is looked up.
 */
function afterRefusal(queue: Queue, flight: InFlight, { code, message, game }: PinfallError): Queue {
  if (queue.flight?.key !== flight.key) return queue;
  if (game && game.version > flight.version)
    return withSeriesGame({ ...queue, flight: undefined }, game as Game);
  const refused = { ...queue, refusal: { game: flight.game, code, detail: message } };
  return code === "not-found" && flight.request.type !== "next" ? withDeleted(refused, flight.id) : refused;
}

function withDeleted(queue: Queue, id: string): Queue {
  return queue.gone.includes(id) ? queue : { ...queue, gone: [...queue.gone, id] };
}
