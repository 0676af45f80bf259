// Records in a queue what the server answered to one of its requests.

import type { ErrorCode, PinfallError } from "../errors.ts";
import type { Game, Tokens } from "../types.ts";
import { planFor, replay, seatsIn } from "./merge.ts";
import { withRemoved } from "./next-game.ts";
import {
  changeGame,
  gameNumbered,
  type InFlight,
  type Queue,
  reseat,
  storedGame,
  withoutTokens,
  withSeriesGame,
  withVersion,
} from "./queue.ts";

// Records the created game in the queue. Without an idempotency key, two tabs may each have created a game, and
// the outbox then keeps whichever game was saved first.
export function afterCreation(queue: Queue, game: Game & Tokens): Queue {
  const { creation } = queue;
  if (!creation || storedGame(queue.games[0])) return queue;
  const tokens = creation.key ? undefined : { token: game.token, scorerToken: game.scorerToken };
  return withVersion({ ...queue, creation: { ...creation, tokens } }, game);
}

export function afterSuccess(queue: Queue, flight: InFlight, game: Game): Queue {
  // Another tab may have sent the same request, and recorded the response already.
  if (queue.flight?.key !== flight.key) return queue;
  const cleared = { ...queue, flight: undefined, refusal: undefined };
  const plan = planFor(queue, flight.game);
  if (flight.request.type === "undo-next")
    return withVersion(changeGame(cleared, flight.game, { undoesNext: undefined }), game);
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
export function afterRefusal(queue: Queue, flight: InFlight, { code, message, game }: PinfallError): Queue {
  if (queue.flight?.key !== flight.key) return queue;
  if (game && game.version > flight.version)
    return withSeriesGame({ ...queue, flight: undefined }, game as Game);
  return (
    afterHarmlessRefusal({ ...queue, flight: undefined }, flight, code) ?? {
      ...queue,
      refusal: { game: flight.game, code, detail: message },
    }
  );
}

// Returns the queue after a refusal that needs no answer from the user, or else undefined.
function afterHarmlessRefusal(queue: Queue, { game, request }: InFlight, code: ErrorCode): Queue | undefined {
  if (request.type === "undo-next" && code === "has-scores")
    return changeGame({ ...queue, kept: game + 1 }, game, { undoesNext: undefined });
  if (request.type !== "next") return code === "wrong-token" ? withinToken(queue, game, request) : undefined;
  // An earlier attempt did start the game, and somebody has undone it since.
  if (code === "key-reused") return withRemoved(queue, game + 1);
  const successor = gameNumbered(queue, game + 1);
  // A party whose time is up goes back to its last game, unless something has been entered in the next.
  if (code === "series-over" && storedGame(gameNumbered(queue, game))?.endsAt && !successor?.players) {
    const without = withRemoved(queue, game + 1);
    if (!gameNumbered(without, game + 1)) return without;
  }
  const isRestart = code === "wrong-token" && successor?.restart;
  return isRestart ? changeGame(queue, game + 1, { restart: "awaited" }) : undefined;
}

// A token may be allowed to score and not to use the API's `undo`, or to score only one player. An undo is then sent as
// a correction, and what this device only relays is left to the devices that may send it.
function withinToken(queue: Queue, number: number, { type }: InFlight["request"]): Queue | undefined {
  const actions = gameNumbered(queue, number)?.actions ?? [];
  if (type === "undo" && actions[0]?.type !== "undo") return changeGame(queue, number, { undoStack: [] });
  const allowed = actions.filter((action, index) => !action.relayed || (type !== "bowls" && index > 0));
  return allowed.length < actions.length ? changeGame(queue, number, { actions: allowed }) : undefined;
}
