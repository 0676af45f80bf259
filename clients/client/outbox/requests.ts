// Turns a queue's first waiting actions into a request, and makes the client's call for it.

import { type Bowl, MAX_BATCH } from "../../../domain/bowling/bowl.ts";
import type { Latecomer } from "../../../domain/bowling/series.ts";
import type { ChangeOptions, Ticket } from "../calls.ts";
import type { PinfallClient } from "../client.ts";
import { isAuthorizerRefusal, isPinfallsRefusal, notPinfallError, PinfallError } from "../errors.ts";
import type { Game, Tokens } from "../types.ts";
import { plansInConflict, rebaseAll } from "./conflict.ts";
import { bowlOf, outcomesOf } from "./frames.ts";
import {
  canSendAsUndo,
  changesToSend,
  type ExpectedGame,
  framePlaceOf,
  latecomerOf,
  numberOf,
  planFor,
  plansOf,
  type SendPlan,
  seatOfNamesake,
  sitOutNumbers,
} from "./merge.ts";
import {
  type Action,
  type Creation,
  gameNumbered,
  type InFlight,
  isFrameEdit,
  type Queue,
  type QueuedGame,
  storedGame,
} from "./queue.ts";

/**
 * Puts the next request in flight, unless one is in flight already or the server has refused one. Earlier games go
 * first. While a game is in conflict, only the other games' frames are sent, because who is in a later game, and whether
 * it can start, may depend on the user's answer.
 */
export function withNextRequest(queue: Queue, makeKey: () => string): Queue {
  if (queue.flight && queue.refusal?.code === "invalid-request") return withMendedRequest(queue, makeKey);
  if (mayPassSeriesOver(queue))
    return withNextRequest({ ...queue, flight: undefined, refusal: undefined }, makeKey);
  if (queue.flight || queue.refusal) return queue;
  const stopped = plansInConflict(rebaseAll(queue)).map(({ queued }) => queued.number);
  for (const plan of plansOf(queue)) {
    const { number, confirmed, newer } = plan.queued;
    const [first] = plan.ready;
    const mustWait = stopped.length > 0 && (stopped.includes(number) || newer || !first || !isFrameEdit(first));
    const next = mustWait ? undefined : nextRequestOf(queue, plan);
    if (confirmed && next)
      return {
        ...queue,
        flight: { ...next, key: makeKey(), game: number, id: confirmed.id, version: confirmed.version },
      };
  }
  return queue;
}

// A next game that was refused as `series-over` is asked for again once the game before it changes, which it does when a
// desk sells more or starts that game itself. Nor must the refusal hold up a correction of a game that is stored.
function mayPassSeriesOver(queue: Queue): boolean {
  const { flight, refusal } = queue;
  if (refusal?.code !== "series-over" || !flight) return false;
  const hasChanged = storedGame(gameNumbered(queue, flight.game))?.version !== flight.version;
  return hasChanged || plansOf(queue).some(({ queued, ready }) => queued.confirmed && ready[0]);
}

// An invalid request was never stored, so it can be replaced if what the queue has learnt since makes it different.
// For example, it brought somebody back by their seat, and the only game that they were in has been deleted.
function withMendedRequest(queue: Queue, makeKey: () => string): Queue {
  const mended = withNextRequest({ ...queue, flight: undefined, refusal: undefined }, makeKey);
  const isSame = JSON.stringify(mended.flight?.request) === JSON.stringify(queue.flight?.request);
  return isSame || !mended.flight ? queue : mended;
}

// Returns the game's next request and how many actions it carries, or undefined if there is nothing to send.
// Consecutive balls are sent as one batch, and any other action is sent alone. Once the game is over and has
// nothing more to send, the request starts the next game, if the user has begun one that the server does not
// have.
function nextRequestOf(
  queue: Queue,
  { queued, start, ready }: SendPlan,
): Pick<InFlight, "request" | "size"> | undefined {
  if (queued.undoesNext) return { request: { type: "undo-next" }, size: 0 };
  const bowls: Bowl[] = [];
  for (const action of ready.slice(0, MAX_BATCH)) {
    if (action.type !== "ball" || action.alone) break;
    bowls.push(bowlOf(start.game, action, numberOf(start, action)));
  }
  if (bowls.length > 0) return { request: { type: "bowls", bowls }, size: bowls.length };
  if (ready[0]) return { request: requestFor(start, ready[0]), size: 1 };
  const successor = gameNumbered(queue, queued.number + 1);
  const { status, series } = queued.confirmed ?? {};
  const isDue = successor && !storedGame(successor) && (status === "finished" || series?.next);
  return isDue && successor.restart !== "awaited"
    ? { request: nextRequest(queue, start, successor), size: 0 }
    : undefined;
}

function nextRequest(queue: Queue, before: ExpectedGame, successor: QueuedGame): InFlight["request"] {
  const { playedAt, playedOn, players } = successor;
  const plan = planFor(queue, successor.number);
  const latecomers = plan ? latecomersAtStart(plan) : [];
  const sitOut = sitOutNumbers(before, successor);
  return {
    type: "next",
    playedAt,
    playedOn,
    players,
    ...(sitOut.length > 0 && { sitOut }),
    ...(latecomers.length > 0 && { latecomers }),
  };
}

// Returns the latecomers who were named at the game's start or, if nobody else would be in it, all of them. They stay
// among its actions, and are merged when the game arrives with them in it. One whom another phone has meanwhile added to
// the game before is left out, because they carry on from there.
function latecomersAtStart({ start, ready }: SendPlan): Latecomer[] {
  return ready.flatMap((action) => {
    if (action.type !== "player-added" || !(action.opening || start.seats.length === 0)) return [];
    return seatOfNamesake(start, action) === undefined ? latecomerOf(start, action) : [];
  });
}

/**
 * Returns the request that sends `action`. The action must be the first ready one of the plan that begins at
 * `start`.
 */
function requestFor(start: ExpectedGame, action: Action): InFlight["request"] {
  const { type } = action;
  if (type === "end" || type === "undo") return { type };
  if (type === "player-added") return { type, player: latecomerOf(start, action) };
  const player = numberOf(start, action);
  if (type === "player-changed") return { type, player, changes: changesToSend(start, action) };
  if (type === "ball") return { type: "bowls", bowls: [bowlOf(start.game, action, player)] };
  if (canSendAsUndo(start, action)) return { type: "undo" };
  if (type === "take-back") return { type, player };
  return { type, place: framePlaceOf(start, action), bowls: outcomesOf(start.game, action.now) };
}

export function sendCreation(client: PinfallClient, { game, key, owner }: Creation): Promise<Game & Tokens> {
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

export function sendRequest(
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
    case "next": {
      const { type: _, ...details } = request;
      return client.next(ticket, details, options);
    }
    case "undo-next":
      return sendUndoNext(client, ticket, options);
    default:
      return client[request.type](ticket, options);
  }
}

/** Returns the game that is now the latest. If somebody else has removed the next game already, that is as good. */
async function sendUndoNext(client: PinfallClient, ticket: Ticket, options: ChangeOptions): Promise<Game> {
  await client.undoNext(ticket, options).catch((error: unknown) => {
    if (!isPinfallsRefusal(error) || error.code !== "not-found") throw error;
  });
  return client.getGame(ticket.id);
}

/**
 * Returns the game, or Pinfall's own refusal. It throws, so that the request is retried, if nothing responded
 * or if something else did, such as a Wi-Fi filter. It also throws for an expired JWT, because the app will
 * have a fresh one as soon as it can reach the issuer.
 */
export async function gameOrRefusal<Result extends Game>(
  call: Promise<Result>,
): Promise<Result | PinfallError> {
  try {
    const game = await call;
    if (!Array.isArray(game?.players)) throw notPinfallError();
    return game;
  } catch (error) {
    if (isPinfallsRefusal(error) && error.code !== "expired-token") return error;
    throw error;
  }
}
