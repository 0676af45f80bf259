// What an outbox saves: a series' games as the server last gave them, and everything that waits to be sent.

import type { ErrorCode } from "../errors.ts";
import type { Game, NewGame, Tokens } from "../types.ts";
import {
  type Action,
  type Ending,
  type FrameEdit,
  type Joining,
  type PlayerEdit,
  reseated,
} from "./actions.ts";
import type { Request } from "./draft.ts";

export interface Queue {
  /** The outbox's local id. */
  readonly id: string;
  readonly creation?: Creation;
  /** In the order of their numbers, with none missing between them. */
  readonly games: readonly QueuedGame[];
  readonly flight?: Flight;
  /** The server refused the flight or the creation. Nothing is sent until the app has chosen. */
  readonly refusal?: Refused;
  /** What the user can undo, the newest last. */
  readonly deeds: readonly Deed[];
  /** The highest serial that an action has had. */
  readonly serial: number;
  /** The ids of the series' games that have been deleted. */
  readonly gone: readonly string[];
}

export interface Creation {
  readonly game: NewGame;
  /** The account whose game it is, and the number of its player. */
  readonly owner?: { readonly bowlerId: string; readonly player?: number };
  /** It yields the tokens. There is none where there is no secure randomness. */
  readonly key?: string;
  /** Saved only if there is no key, as nothing else could then give them again. */
  readonly tokens?: Tokens;
}

export interface QueuedGame {
  readonly number: number;
  /** The version that the actions follow on from. Absent for a game that began on this phone, until it is merged. */
  readonly confirmed?: Game;
  /** A later version, which is not merged yet: it may hold the flight, or disagree with the actions. */
  readonly newer?: Game;
  /** When it began on this phone. */
  readonly playedAt?: string;
  /** Those that can be sent come first, in the order to send them. */
  readonly actions: readonly Action[];
  /** As a draft has it, for `confirmed`. */
  readonly undoStack: readonly number[];
}

/** A request that may have reached the server, and so can only be sent again as it was. */
export interface Flight {
  readonly key: string;
  readonly game: number;
  readonly id: string;
  readonly version: number;
  readonly request: Request;
  /** How many of the game's first actions it carries. */
  readonly size: number;
}

export interface Refused {
  readonly game: number;
  readonly code: ErrorCode;
  readonly detail: string;
  readonly creating?: true;
}

export interface Deed {
  readonly game: number;
  readonly action: FrameEdit | Joining | PlayerEdit | Ending;
}

export function newQueue(id: string, first: Omit<QueuedGame, "actions" | "undoStack">): Queue {
  return { id, games: [{ ...first, actions: [], undoStack: [] }], deeds: [], serial: 0, gone: [] };
}

export function gameNumbered({ games }: Queue, number: number): QueuedGame | undefined {
  return games.find((queued) => queued.number === number);
}

/** The newest version that the server is known to have. Gives nothing for a game that is not stored yet. */
export function storedGame(queued: QueuedGame | undefined): Game | undefined {
  return queued?.newer ?? queued?.confirmed;
}

export function storedIds({ games }: Queue): string[] {
  return games.flatMap((queued) => storedGame(queued)?.id ?? []);
}

/** How many of a game's first actions may have reached the server. */
export function inFlight({ flight }: Queue, { number }: QueuedGame): number {
  return flight?.game === number ? flight.size : 0;
}

/** A game that is not stored counts as one more. */
export function waitingIn(games: readonly QueuedGame[]): number {
  return games.reduce((sum, queued) => sum + queued.actions.length + (storedGame(queued) ? 0 : 1), 0);
}

export function changeGame(queue: Queue, number: number, changes: Partial<QueuedGame>): Queue {
  const games = queue.games.map((queued) => (queued.number === number ? { ...queued, ...changes } : queued));
  return { ...queue, games };
}

/** Needs the number before the first game's or after the last's. Undo does not reach back into an earlier game. */
export function addGame(queue: Queue, game: Omit<QueuedGame, "actions" | "undoStack">): Queue {
  const added = { ...game, actions: [], undoStack: [] };
  return queue.games.some(({ number }) => number > game.number)
    ? { ...queue, games: [added, ...queue.games] }
    : { ...queue, games: [...queue.games, added], deeds: [] };
}

/** Guarantees that whatever was meant for the person in seat `from` follows them, in game `first` and after it. */
export function reseat(queue: Queue, first: number, from: number, to: number): Queue {
  const move = <Kind extends Action>(game: number, action: Kind): Kind =>
    game < first ? action : reseated(action, from, to);
  return {
    ...queue,
    games: queue.games.map((queued) => ({
      ...queued,
      actions: queued.actions.map((action) => move(queued.number, action)),
    })),
    deeds: queue.deeds.map(({ game, action }) => ({ game, action: move(game, action) })),
  };
}
