// Discarding: what the user gives up to get past a refusal or a missing ball.

import { SCORE_ONLY } from "../../../domain/alley/ended-access.ts";
import { refusesToken } from "../errors.ts";
import { shownIn } from "./ahead.ts";
import { conflictIn, planInConflict, rebaseAll } from "./conflict.ts";
import { currentPlan, plansOf } from "./merge.ts";
import {
  type Action,
  changeGame,
  gameNumbered,
  isDeleted,
  type Queue,
  type QueuedGame,
  storedGame,
} from "./queue.ts";

interface Unsendable {
  /** The queue that the other fields refer to. */
  readonly queue: Queue;
  readonly actions: readonly Action[];
  /** The games that go whole. */
  readonly games: readonly QueuedGame[];
  /** The number of the game whose refused `DELETE /next` is dropped, so that its next game stays. */
  readonly keepsNext?: number;
}

/** Drops what the server refused or, if it refused nothing, what is blocked. Whatever can still be sent is kept. */
export function withoutUnsendable(saved: Queue): Queue {
  const { queue, actions, games, keepsNext = 0 } = unsendableIn(saved);
  if (!saved.refusal && actions.length + games.length === 0) return saved;
  const kept = queue.games
    .filter((queued) => !games.includes(queued))
    .map((queued) => ({ ...queued, actions: queued.actions.filter((action) => !actions.includes(action)) }));
  return changeGame({ ...queue, games: kept, deeds: [] }, keepsNext, { undoesNext: undefined });
}

export function unsendableIn(saved: Queue): Unsendable {
  const { refusal, flight } = saved;
  if (!refusal) return blockedIn(conflictIn(saved) ? rebaseAll(saved) : saved);
  const queue = { ...saved, refusal: undefined, flight: undefined };
  const actions = gameNumbered(queue, refusal.game)?.actions ?? [];
  const games = gamesThatNeed(saved, refusal.game);
  if (flight?.request.type === "next") return { queue, actions: [], games };
  if (flight?.request.type === "undo-next") return { queue, actions: [], games: [], keepsNext: refusal.game };
  // A token that may only score is refused a new name, but can still send the balls that wait behind it.
  const isTokenDead = refusesToken(refusal) && refusal.detail !== SCORE_ONLY;
  const refusesAll = !flight || refusal.code === "not-found" || isTokenDead;
  return refusesAll ? { queue, actions, games } : { queue, actions: actions.slice(0, flight.size), games: [] };
}

// Finds the blocked actions of the game in conflict, or else of the game that is shown. If there are none, it finds the
// later games that cannot start because an earlier game is no longer finished.
function blockedIn(queue: Queue): Unsendable {
  const plans = plansOf(queue);
  const current = planInConflict(queue) ?? currentPlan(queue, plans);
  const { queued, ready, blocked } = current;
  if (blocked.length > 0 && isDeleted(queue, queued))
    return { queue, actions: queued.actions, games: gamesThatNeed(queue, queued.number) };
  const { ahead, held } = shownIn(current);
  if (held.length === 0) return { queue, actions: [], games: queue.games.slice(plans.length) };
  // Replaying may have rewritten some actions, so the game takes its actions from the plan.
  const replayed = { ...queued, actions: [...ready, ...ahead, ...held] };
  const games = queue.games.map((each) => (each === queued ? replayed : each));
  return { queue: { ...queue, games }, actions: held, games: [] };
}

// Returns the games that only this device has, and that cannot start unless game `number` takes a request. Suppose that
// game 1 refuses a correction, game 2 is stored and game 3 is not. Game 3 starts from game 2, so it can still be sent.
function gamesThatNeed(queue: Queue, number: number): QueuedGame[] {
  const successor = gameNumbered(queue, number + 1);
  if (!successor || storedGame(successor)) return [];
  const started = storedGame(gameNumbered(queue, number))?.series.next;
  const isOnServer = started && !queue.gone.includes(started) && queue.flight?.request.type !== "next";
  return isOnServer ? [] : [successor, ...gamesThatNeed(queue, number + 1)];
}
