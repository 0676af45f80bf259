// The queue that an outbox saves: a series' games as the server last sent them, and the actions that wait to be
// sent. Devices store these types as JSON, so renaming a field changes the saved format.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import type { FramePlace, PlayerChanges } from "../../../domain/bowling/game.ts";
import type { GameDate } from "../../../domain/bowling/game-date.ts";
import type { Latecomer, Turnover } from "../../../domain/bowling/series.ts";
import type { ErrorCode } from "../errors.ts";
import type { Game, NewGame, NextGame, Tokens } from "../types.ts";

export interface Queue {
  /** The outbox's local id, which identifies it on this device. */
  readonly id: string;
  /** Set if the series was started on this device. */
  readonly creation?: Creation;
  /** The series' games in the order of their numbers. Only a deleted game can be missing between them. */
  readonly games: readonly QueuedGame[];
  readonly flight?: InFlight;
  /**
   * Set if the server refused the request in flight, or refused to create the game. Sending stops until the app
   * calls `retry` or `discard`, or a series that was over is sold more.
   */
  readonly refusal?: ServerRefusal;
  /** The undo history: the user's own actions, sent or not, newest last. Devices have saved it under this name. */
  readonly deeds: readonly UndoEntry[];
  /** The highest serial number that has been given to an action. */
  readonly serial: number;
  /** The ids of the series' games that have been deleted. */
  readonly gone: readonly string[];
  /** The frames that someone else has overwritten, until the user dismisses the notice of it. */
  readonly overwritten?: readonly OverwrittenFrame[];
  /** The number of a game that could not be undone because it had begun, until the user dismisses the notice of it. */
  readonly kept?: number;
  /** A sentence on the balls that a restored service had lost, until the user dismisses it. */
  readonly lost?: string;
}

/** A frame that was entered on this device, and has since been changed from another. */
export interface OverwrittenFrame extends Pick<FrameEdit, "seat" | "frame" | "was" | "now"> {
  /** The game's number in its series. */
  readonly game: number;
}

/** The request that creates the series' first game. */
export interface Creation {
  readonly game: NewGame;
  /** The account that the game belongs to, and the number of that account's player. */
  readonly owner?: { readonly bowlerId: string; readonly player?: number };
  /**
   * The idempotency key. Repeating the request with it returns the game's tokens. Absent without secure
   * randomness, and once the server has removed a name that was in `game`.
   */
  readonly key?: string;
  /**
   * The game's tokens. Saved only if there is no `key`, because there is then no way to get the tokens again.
   */
  readonly tokens?: Tokens;
}

/** What `next` may say about a game: its date, and any scores that are known already. */
export type NextDetails = GameDate & Pick<NextGame, "players">;

/** A game has `NextDetails` only if it began on this device. */
export interface QueuedGame extends NextDetails {
  /** The game's number in its series. */
  readonly number: number;
  /**
   * The server's version of the game, to which `actions` apply. For a game that began on this device, it is
   * absent until the server has stored the game and that version has been merged in.
   */
  readonly confirmed?: Game;
  /**
   * A later version that is not merged yet, because it may include the request in flight or it conflicts with
   * `actions`.
   */
  readonly newer?: Game;
  /**
   * The actions that the server has not acknowledged. Those that can be sent come first, in the order to send
   * them.
   */
  readonly actions: readonly Action[];
  /**
   * The serial numbers of the actions that calls to the API's `undo` would cancel in `confirmed`, with the
   * first to be cancelled at the end.
   */
  readonly undoStack: readonly number[];
  /** For a game that began on this device, the seats of those in the game before who are left out of it. */
  readonly sitOut?: readonly number[];
  /** Set if the user has undone its start. It is hidden, and stays in the queue only until its actions are sent. */
  readonly undone?: true;
  /** Set while the request that removes the game after this one is still to be acknowledged. */
  readonly undoesNext?: true;
  /**
   * Set if somebody else undid its start while actions were waiting for it here. It is `due` to be started again, or
   * `awaited` if this device's token may not start a game.
   */
  readonly restart?: "due" | "awaited";
}

/** What the user did, in a form that means the same even after someone else has changed the game. */
export type Action = FrameEdit | PlayerAddition | PlayerEdit | GameEnd | RosterUndo;

/**
 * The serial of an action that the user did not enter, but the outbox derived from others. No undo refers to
 * it.
 */
export const NO_SERIAL = 0;

interface BaseAction {
  /** Identifies the action within its queue. */
  readonly serial: number;
  /** The serial of the action that this one undoes. */
  readonly cancels?: number;
  /** Set if it puts back something lost that another device may have entered, and that this one may not be allowed to. */
  readonly relayed?: true;
}

/**
 * How an action names a player. It uses the seat, which identifies one person throughout a series, because the
 * player's number can change before the action is sent.
 */
export interface Person {
  /** A latecomer has a negative, temporary seat until the server has given them a real one. */
  readonly seat: number;
  readonly name: string;
}

export interface FrameEdit extends BaseAction, Person {
  readonly type: "ball" | "take-back" | "correction";
  readonly frame: number;
  /** The frame before the edit. If the server's frame differs from this, someone else has changed it. */
  readonly was: Frame;
  /** The frame after the edit. */
  readonly now: Frame;
  /** Set if the user entered it without waiting for the player's turn. It shows on the sheet while it waits. */
  readonly ahead?: true;
  /** Set for a ball that is sent in a request of its own, so that the API's `undo` can cancel just that ball. */
  readonly alone?: true;
}

export interface PlayerAddition extends BaseAction, Person {
  readonly type: "player-added";
  /** The latecomer as they were given, without a `seat`. */
  readonly player: Latecomer;
  /** Set for somebody who comes back to the seat that they had in an earlier game. */
  readonly returns?: true;
  /** Set if they were named at the start of the game. The request that starts it then carries them. */
  readonly opening?: true;
  /**
   * The seats that were taken when this device added the latecomer. If a player of the same name turns up in
   * any other seat, someone else has added the same latecomer.
   */
  readonly taken: readonly number[];
}

export interface PlayerEdit extends BaseAction, Person {
  readonly type: "player-changed";
  readonly was: PlayerChanges;
  readonly now: PlayerChanges;
  /** Set if it brings back a player whom an early end cut off. */
  readonly reopens?: true;
}

export interface GameEnd extends BaseAction {
  readonly type: "end";
  /** The players who had not finished. An undo brings them back. */
  readonly withdraws: readonly Person[];
}

/**
 * Cancels adding a player, changing a player or ending the game. It is sent as the API's `undo` if that would
 * cancel the right action. Otherwise the edits in `inverse` are sent.
 */
export interface RosterUndo extends BaseAction {
  readonly type: "undo";
  readonly inverse: readonly PlayerEdit[];
  /**
   * True if it cancels adding a latecomer. The API's `undo` removes that player, whereas `inverse` only
   * withdraws them.
   */
  readonly removes: boolean;
}

export interface UndoEntry {
  /** The number of the action's game in the series. */
  readonly game: number;
  readonly action: Exclude<Action, RosterUndo>;
  /**
   * How many players an early end had cut off when the action was entered. If there are more now, the game was ended
   * after the action.
   */
  readonly cutOff?: number;
  /** The number of the game that began after the action. Undo does not reach back past the start of a game. */
  readonly before?: number;
}

/**
 * A request that may have reached the server. Every retry must have the same idempotency key and the same body.
 */
export interface InFlight {
  readonly key: string;
  /** The game's number in the series. */
  readonly game: number;
  /** The game's id. */
  readonly id: string;
  /** The game's version, which is sent as `If-Match`. */
  readonly version: number;
  readonly request:
    | { readonly type: "bowls"; readonly bowls: readonly Bowl[] }
    | { readonly type: "take-back"; readonly player: number }
    | { readonly type: "correction"; readonly place: FramePlace; readonly bowls: readonly Bowl[] }
    | { readonly type: "player-added"; readonly player: Latecomer }
    | { readonly type: "player-changed"; readonly player: number; readonly changes: PlayerChanges }
    | { readonly type: "end" | "undo" | "undo-next" }
    | ({ readonly type: "next" } & NextDetails & Turnover);
  /** How many actions the request carries, counted from the front of the game's `actions`. */
  readonly size: number;
}

interface ServerRefusal {
  /** The game's number in the series. */
  readonly game: number;
  readonly code: ErrorCode;
  readonly detail: string;
  /** Set if the refused request was the creation. */
  readonly creating?: true;
}

export function isFrameEdit(action: Action): action is FrameEdit {
  return "frame" in action;
}

export function isAhead(action: Action): boolean {
  return isFrameEdit(action) && action.ahead === true;
}

export function isOpening(action: Action): action is PlayerAddition {
  return action.type === "player-added" && action.opening === true;
}

export function editsSameFrame(
  action: Action,
  { seat, frame }: Pick<FrameEdit, "seat" | "frame">,
): action is FrameEdit {
  return isFrameEdit(action) && action.seat === seat && action.frame === frame;
}

export function lastEditOfEachFrame(actions: readonly Action[]): FrameEdit[] {
  const edits = actions.filter(isFrameEdit);
  return edits.filter((edit, index) => !edits.slice(index + 1).some((later) => editsSameFrame(later, edit)));
}

/**
 * Returns an action with no serial that withdraws a player or, if `withdrawn` is false, ends the withdrawal.
 */
export function withdrawal({ seat, name }: Person, withdrawn: boolean): PlayerEdit {
  return {
    type: "player-changed",
    serial: NO_SERIAL,
    seat,
    name,
    was: { withdrawn: !withdrawn },
    now: { withdrawn },
  };
}

export function newQueue(id: string, first: Omit<QueuedGame, "actions" | "undoStack">): Queue {
  return { id, games: [{ ...first, actions: [], undoStack: [] }], deeds: [], serial: 0, gone: [] };
}

export function gameNumbered({ games }: Queue, number: number): QueuedGame | undefined {
  return games.find((queued) => queued.number === number);
}

/** Returns the newest version that the server is known to have, or undefined if the game is not stored yet. */
export function storedGame(queued: QueuedGame | undefined): Game | undefined {
  return queued?.newer ?? queued?.confirmed;
}

export function storedGames({ games }: Queue): Game[] {
  return games.flatMap((queued) => storedGame(queued) ?? []);
}

export function storedIds(queue: Queue): string[] {
  return storedGames(queue).map(({ id }) => id);
}

export function isDeleted({ gone }: Queue, queued: QueuedGame | undefined): boolean {
  return gone.includes(storedGame(queued)?.id ?? "");
}

/** Returns how many actions, from the front of the game's `actions`, may have reached the server. */
export function countInFlight({ flight }: Queue, { number }: QueuedGame): number {
  return flight?.game === number ? flight.size : 0;
}

/** Counts the games' actions, plus one for each game that the server has still to start or to remove. */
export function countWaiting(games: readonly QueuedGame[]): number {
  const inGame = (queued: QueuedGame): number =>
    queued.actions.length + [!storedGame(queued), queued.undoesNext].filter(Boolean).length;
  return games.reduce((sum, queued) => sum + inGame(queued), 0);
}

export function changeGame(queue: Queue, number: number, changes: Partial<QueuedGame>): Queue {
  const games = queue.games.map((queued) => (queued.number === number ? { ...queued, ...changes } : queued));
  return { ...queue, games };
}

/** Adds a game whose number the queue lacks. Adding one at the end puts the undo history out of reach. */
export function addGame(queue: Queue, game: Omit<QueuedGame, "actions" | "undoStack">): Queue {
  const added = { ...game, actions: [], undoStack: [] };
  const games = [...queue.games, added].sort((one, other) => one.number - other.number);
  const deeds = queue.deeds.map((entry) => ({ ...entry, before: entry.before ?? game.number }));
  return { ...queue, games, deeds: games[games.length - 1] === added ? deeds : queue.deeds };
}

/**
 * Replaces seat `from` with seat `to` in every action and undo entry of game `first` and of the games after it.
 */
export function reseat(queue: Queue, first: number, from: number, to: number): Queue {
  const move = <Kind extends Action>(game: number, action: Kind): Kind =>
    game < first ? action : reseatAction(action, from, to);
  return {
    ...queue,
    games: queue.games.map((queued) => ({
      ...queued,
      actions: queued.actions.map((action) => move(queued.number, action)),
      sitOut: queued.sitOut?.map((seat) => (seat === from && queued.number > first ? to : seat)),
    })),
    deeds: queue.deeds.map((entry) => ({ ...entry, action: move(entry.game, entry.action) })),
  };
}

function reseatAction<Kind extends Action>(action: Kind, from: number, to: number): Kind {
  const moved = (seat: number): number => (seat === from ? to : seat);
  const move = <Who extends Person>(person: Who): Who => ({ ...person, seat: moved(person.seat) });
  if (action.type === "end") return { ...action, withdraws: action.withdraws.map(move) };
  if (action.type === "undo") return { ...action, inverse: action.inverse.map(move) };
  if (action.type === "player-added")
    return { ...action, seat: moved(action.seat), taken: action.taken.map(moved) };
  return { ...action, seat: moved(action.seat) };
}

/** True if the queue has a later version of the game, or other players or balls under the same version. */
export function isBehind(game: Game, queue: Queue): boolean {
  const known = storedGame(gameNumbered(queue, game.series.number));
  // A game that an earlier release saved lacks some of today's fields, so only these are compared.
  const sheetOf = ({ players }: Game): string =>
    JSON.stringify(players, ["name", "withdrawn", "frames", "balls", "pins"]);
  return (
    known?.id === game.id &&
    (game.version < known.version || (game.version === known.version && sheetOf(game) !== sheetOf(known)))
  );
}

/**
 * Records a version of a game, from a response or a push. A game that is not part of this series changes
 * nothing.
 */
export function withSeriesGame(queue: Queue, game: Game): Queue {
  const number = game.series.number;
  const idOf = (other: number): string | undefined => storedGame(gameNumbered(queue, other))?.id;
  const { previous = "", next = "" } = game.series;
  const belongs = idOf(number) === game.id || idOf(number - 1) === previous || idOf(number + 1) === next;
  return belongs ? withVersion(queue, game) : queue;
}

/**
 * Records a version of a game that is known to be part of this series, unless the queue has that version or a
 * later one. It ignores a game that is about to be removed.
 */
export function withVersion(queue: Queue, received: Game): Queue {
  const game = withoutTokens(received);
  const number = game.series.number;
  const queued = gameNumbered(queue, number);
  if (queue.games.some((earlier) => earlier.undoesNext && earlier.number < number)) return queue;
  if (!queued) return addGame(queue, { number, confirmed: game });
  return game.version > (storedGame(queued)?.version ?? -1)
    ? changeGame(queue, number, { newer: game })
    : queue;
}

/**
 * Returns the game without its tokens. Every game that goes into a queue passes through this, because the app
 * decides where tokens are kept.
 */
export function withoutTokens({
  token: _token,
  scorerToken: _scorerToken,
  ...game
}: Game & Partial<Tokens>): Game {
  return game;
}
