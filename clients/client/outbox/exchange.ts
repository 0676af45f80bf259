// What a queue asks of the server next, and what each answer makes of the queue.

import { type Bowl, MAX_BATCH } from "../../../domain/bowling/bowl.ts";
import type { PinfallError } from "../errors.ts";
import type { Game, Tokens } from "../types.ts";
import { troubleIn } from "./conflict.ts";
import type { Step } from "./draft.ts";
import { type Forecast, forecastsOf, seatsIn } from "./forecast.ts";
import { planOf } from "./plan.ts";
import { addGame, changeGame, type Flight, gameNumbered, type Queue, reseat, storedGame } from "./queue.ts";

type Cargo = Pick<Flight, "request" | "size">;

/** Guarantees a flight, if anything can be sent. Earlier games go first. */
export function withFlight(queue: Queue, makeKey: () => string): Queue {
  if (queue.flight || troubleIn(queue)) return queue;
  for (const forecast of forecastsOf(queue)) {
    const { number, confirmed } = forecast.queued;
    const cargo = cargoOf(forecast.steps) ?? nextAfter(queue, forecast);
    if (confirmed && cargo)
      return {
        ...queue,
        flight: { ...cargo, key: makeKey(), game: number, id: confirmed.id, version: confirmed.version },
      };
  }
  return queue;
}

/** The id of a game that the queue must read: one of the series that it lacks, or has only from before its end. */
export function toRead(queue: Queue): string | undefined {
  const wanted = queue.games.flatMap((queued) => {
    const { previous, next } = storedGame(queued)?.series ?? {};
    const lacksPrevious = !storedGame(gameNumbered(queue, queued.number - 1))?.series.next;
    const lacksNext = !storedGame(gameNumbered(queue, queued.number + 1));
    return [lacksNext && next, lacksPrevious && previous];
  });
  return wanted.find((id) => id && !queue.gone.includes(id)) || undefined;
}

/** Notes a version of one of the series' games, however it came. Any other game changes nothing. */
export function heardOf(queue: Queue, game: Game): Queue {
  const number = game.series.number;
  const idOf = (other: number): string | undefined => storedGame(gameNumbered(queue, other))?.id;
  const { previous = "", next = "" } = game.series;
  const belongs = idOf(number) === game.id || idOf(number - 1) === previous || idOf(number + 1) === next;
  return belongs ? withVersion(queue, game) : queue;
}

export function withGone(queue: Queue, id: string): Queue {
  return queue.gone.includes(id) ? queue : { ...queue, gone: [...queue.gone, id] };
}

/** Without a key, two tabs may each have made a game. The first to be saved is the one. */
export function afterCreation(queue: Queue, game: Game & Tokens): Queue {
  const { creation } = queue;
  if (!creation || storedGame(queue.games[0])) return queue;
  const tokens = creation.key ? undefined : { token: game.token, scorerToken: game.scorerToken };
  return withVersion({ ...queue, creation: { ...creation, tokens } }, game);
}

export function afterAnswer(queue: Queue, flight: Flight, game: Game): Queue {
  if (queue.flight?.key !== flight.key) return queue;
  const landed = { ...queue, flight: undefined, refusal: undefined };
  const forecast = forecastsOf(queue).find(({ queued }) => queued.number === flight.game);
  if (!forecast || flight.request.type === "next") return withVersion(landed, game);
  const { actions, newer } = forecast.queued;
  const [first] = actions;
  const stored = changeGame(landed, flight.game, {
    confirmed: withoutTokens(game),
    newer: newer && newer.version > game.version ? newer : undefined,
    actions: actions.slice(flight.size),
    undoStack: planOf(forecast.start, actions.slice(0, flight.size)).draft.undoStack,
  });
  return first?.type === "player-added"
    ? reseat(stored, flight.game, first.seat, seatsIn(game).pop() ?? 0)
    : stored;
}

/**
 * The server looks for a request's key before it looks at the version, so a stale flight was never stored. After any
 * other refusal the flight is kept: a token is checked first of all, and an earlier try may have been stored.
 */
export function afterRefusal(queue: Queue, flight: Flight, { code, message, game }: PinfallError): Queue {
  if (queue.flight?.key !== flight.key) return queue;
  if (game && game.version > flight.version) return heardOf({ ...queue, flight: undefined }, game as Game);
  const refused = { ...queue, refusal: { game: flight.game, code, detail: message } };
  return code === "not-found" && flight.request.type !== "next" ? withGone(refused, flight.id) : refused;
}

/** The app decides where tokens are kept, so none goes into a queue with a game. */
export function withoutTokens({
  token: _token,
  scorerToken: _scorerToken,
  ...game
}: Game & Partial<Tokens>): Game {
  return game;
}

function withVersion(queue: Queue, answer: Game): Queue {
  const game = withoutTokens(answer);
  const number = game.series.number;
  const queued = gameNumbered(queue, number);
  if (!queued) return addGame(queue, { number, confirmed: game });
  return game.version > (storedGame(queued)?.version ?? -1)
    ? changeGame(queue, number, { newer: game })
    : queue;
}

// Balls that wait together go as one batch, and anything else alone.
function cargoOf(steps: readonly Step[]): Cargo | undefined {
  const bowls: Bowl[] = [];
  for (const { request } of steps.slice(0, MAX_BATCH)) {
    if (request.type !== "bowls") break;
    bowls.push(...request.bowls);
  }
  if (bowls.length > 0) return { request: { type: "bowls", bowls }, size: bowls.length };
  return steps[0] && { request: steps[0].request, size: 1 };
}

function nextAfter(queue: Queue, { queued }: Forecast): Cargo | undefined {
  const successor = gameNumbered(queue, queued.number + 1);
  const { status, series } = queued.confirmed ?? {};
  const isDue = successor && !storedGame(successor) && (status === "finished" || series?.next);
  return isDue ? { request: { type: "next", playedAt: successor.playedAt }, size: 0 } : undefined;
}
