// A game as the server will have it, and what can become of an action that is tried on it.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import { type Frame, shotsOf } from "../../../domain/bowling/frame.ts";
import {
  type BowlingEvent,
  evolve,
  type FramePlace,
  type GameState,
  type PlayerChanges,
} from "../../../domain/bowling/game.ts";
import { type MarkedBall, markBall } from "../../../domain/bowling/notation.ts";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import type { NewPlayer } from "../../../domain/bowling/setup.ts";
import type { Refusal, Ruling } from "../../../domain/ruling.ts";
import type { Action, FrameEdit, Person } from "./actions.ts";
import type { Versions } from "./merge.ts";

export interface Draft {
  readonly game: GameState;
  /** Each player's seat, in the order of their numbers. */
  readonly seats: readonly number[];
  /** The serials of the actions that the server's undo would cancel, the first to go last. */
  readonly undoStack: readonly number[];
}

export type Request =
  | { readonly type: "bowls"; readonly bowls: readonly Bowl[] }
  | { readonly type: "take-back"; readonly player: number }
  | { readonly type: "correction"; readonly place: FramePlace; readonly bowls: readonly Bowl[] }
  | { readonly type: "player-added"; readonly player: NewPlayer }
  | { readonly type: "player-changed"; readonly player: number; readonly changes: PlayerChanges }
  | { readonly type: "end" | "undo" }
  | { readonly type: "next"; readonly playedAt?: string };

/** An action that can be sent, with the game that it leads to. */
export interface Step {
  readonly action: Action;
  readonly request: Request;
  readonly after: Draft;
}

/** Other actions, or none, that say the same on the game as it is now. */
export interface Rewrite {
  readonly replaces: readonly Action[];
  readonly by: readonly Action[];
}

export interface Disagreement extends Versions {
  /** This phone's edits of the frame, in order. */
  readonly edits: readonly [FrameEdit, ...FrameEdit[]];
  readonly mineFits: boolean;
  readonly absent: boolean;
}

/** An action that cannot be sent. With neither cause, it is only behind another that cannot. */
export interface Block {
  readonly blocked: Action;
  readonly refusal?: Refusal;
  readonly disagreement?: Disagreement;
}

export type Move = Step | Rewrite | Block;

/** Gives 0 for someone who is not in the game. */
export function numberOf({ seats }: Draft, { seat }: Pick<Person, "seat">): number {
  return seats.indexOf(seat) + 1;
}

/** Needs the number of a player in the game. */
export function personAt({ game, seats }: Draft, player: number): Person {
  return { seat: seats[player - 1] ?? 0, name: game.players[player - 1]?.name ?? "" };
}

export function frameAt({ players }: GameState, { player, frame }: FramePlace): Frame {
  return players[player - 1]?.line[frame - 1] ?? [];
}

export function marked({ scoring }: GameState, frame: Frame): MarkedBall[] {
  return shotsOf(frame, SCORINGS[scoring]).map(markBall);
}

/** Needs the rules' answer to `request`. */
export function ruled(draft: Draft, action: Action, request: Request, event: Ruling<BowlingEvent>): Move {
  if (!event.ok) return { blocked: action, refusal: event };
  const seats = action.type === "player-added" ? [...draft.seats, action.seat] : draft.seats;
  // Balls go in batches, which an undo would cancel whole, so nothing beneath one is left within its reach.
  const isBall = request.type === "bowls" || request.type === "take-back";
  const undoStack = isBall ? [] : [...draft.undoStack, action.serial];
  return { action, request, after: { game: evolve(draft.game, event.value), seats, undoStack } };
}

/** True if the server's undo would cancel exactly what `action` cancels. */
export function isOnTop({ undoStack }: Draft, { cancels }: Action): boolean {
  return cancels !== undefined && cancels === undoStack[undoStack.length - 1];
}

/** Needs an action that `isOnTop`, and the game as it was before what it cancels. */
export function undoneByServer({ seats, undoStack }: Draft, action: Action, game: GameState): Step {
  const after = { game, seats: seats.slice(0, game.players.length), undoStack: undoStack.slice(0, -1) };
  return { action, request: { type: "undo" }, after };
}
