// Conflicts, which only the user can resolve: frames that two people entered differently, and actions that were
// refused. This file describes a conflict for the app, and resolving.offline.ts applies the user's answer.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import type { Correction } from "../../../domain/bowling/correction.ts";
import type { MarkedBall } from "../../../domain/bowling/notation.ts";
import type { ErrorCode } from "../errors.ts";
import type { Game } from "../types.ts";
import { bowlOf, markFrame } from "./frames.ts";
import { asApiGame, type Disagreement, numberOf, plansOf, rebase, type SendPlan } from "./merge.ts";
import { type Action, isFrameEdit, type Queue, storedGame } from "./queue.ts";

export interface Conflict {
  /** `stale-version` if someone else has entered the game differently. Otherwise, the code of the refusal. */
  readonly code: ErrorCode;
  readonly detail: string;
  /** The game as the server has it. */
  readonly game: Game;
  /** Every ball of that game that was entered on this device and has not been recorded. */
  readonly bowls: readonly Bowl[];
  /** The frames for which the user must choose a version. Empty after a refusal. */
  readonly disputes: readonly Dispute[];
  /** True if the server refused to create the game. */
  readonly creating: boolean;
}

export interface Dispute {
  /** The game's number in its series. */
  readonly game: number;
  readonly player: number;
  readonly name: string;
  readonly frame: number;
  readonly mine: readonly MarkedBall[];
  readonly theirs: readonly MarkedBall[];
  /**
   * False if the rules would refuse `mine`. For example, `mine` is an unfinished frame, and on the server the
   * player has bowled later frames.
   */
  readonly mineFits: boolean;
  /**
   * True if, on the server, the player is not in the game, or has withdrawn and `mine` would add balls.
   * Choosing any version other than `theirs` then brings the player back into the game.
   */
  readonly absent: boolean;
  /** Set if the player is `absent` because somebody ended the game early. */
  readonly ended?: true;
  /**
   * Set only if a league's lineup left the disputed player out of the game. It lists the players who may have
   * bowled the disputed balls instead: those in the game who have not withdrawn, and have no balls waiting on
   * this device.
   */
  readonly standIns?: readonly { readonly number: number; readonly name: string }[];
}

/** How to resolve a dispute: with this device's version of the frame, with the server's, or with a third. */
export type Choice = "mine" | "theirs" | Correction;

export function conflictIn(saved: Queue): Conflict | undefined {
  const queue = rebaseAll(saved);
  const plan = planInConflict(queue);
  const cause = plan && causeOfConflict(queue, plan);
  if (!cause) return undefined;
  return {
    code: cause.code,
    detail: cause.detail,
    game: asApiGame(queue, plan, plan.start),
    bowls: bowlsAmong(plan.queued.actions, plan),
    disputes: disagreementsIn(queue, plan).map((disagreement) => disputeOf(plan, disagreement)),
    creating: queue.refusal?.creating ?? false,
  };
}

/**
 * Moves every game's actions onto the server's newest version. A dispute shows only after this, because
 * `mergeQueue` leaves a disputed game on its old version. If the server refused the request in flight, that
 * request is cleared first, because it would prevent its game's rebase.
 */
export function rebaseAll(saved: Queue): Queue {
  const start = saved.refusal ? { ...saved, flight: undefined } : saved;
  return saved.games.reduce((queue, { number }) => rebase(queue, number), start);
}

export function planInConflict(queue: Queue): SendPlan | undefined {
  return plansInConflict(queue)[0];
}

/** The queue must come from `rebaseAll`. */
export function plansInConflict(queue: Queue): SendPlan[] {
  return plansOf(queue).filter((plan) => causeOfConflict(queue, plan));
}

// Returns the code and detail of this game's conflict, or undefined if it has none. A ball that is out of turn
// is not a conflict: it is held back, and sent once the balls before it have been entered.
function causeOfConflict(
  { refusal }: Queue,
  { queued, blocked }: SendPlan,
): Pick<Conflict, "code" | "detail"> | undefined {
  if (refusal) return refusal.game === queued.number ? refusal : undefined;
  if (blocked.some(({ disagreement }) => disagreement))
    return { code: "stale-version", detail: "Someone else has entered this game differently." };
  return blocked.find((each) => each.refusal && each.refusal.code !== "wrong-turn")?.refusal;
}

export function disagreementsIn({ refusal }: Queue, { blocked }: SendPlan): Disagreement[] {
  return refusal ? [] : blocked.flatMap(({ disagreement }) => disagreement ?? []);
}

export function disputeOf(plan: SendPlan, { edits, mine, theirs, mineFits, absent }: Disagreement): Dispute {
  const { game } = plan.end;
  const player = numberOf(plan.end, edits[0]);
  return {
    game: plan.queued.number,
    player,
    name: game.players[player - 1]?.name ?? edits[0].name,
    frame: edits[0].frame,
    mine: markFrame(game, mine),
    theirs: markFrame(game, theirs),
    mineFits,
    absent,
    ...(absent && game.players[player - 1]?.ended && { ended: true }),
    ...(game.league && player === 0 && { standIns: standInsOf(plan) }),
  };
}

function standInsOf({ queued, end: { game, seats } }: SendPlan): Dispute["standIns"] {
  const editedSeats = queued.actions.filter(isFrameEdit).map(({ seat }) => seat);
  return game.players.flatMap(({ name, withdrawn }, index) =>
    withdrawn || editedSeats.includes(seats[index] ?? 0) ? [] : { number: index + 1, name },
  );
}

export function bowlsAmong(actions: readonly Action[], { end }: SendPlan): Bowl[] {
  return actions.flatMap((edit) => (edit.type === "ball" ? bowlOf(end.game, edit, numberOf(end, edit)) : []));
}

/**
 * Removes the account from a request to create the game that the server refused, and lets the request be sent
 * again. It changes nothing if no such request was refused, or if the game is stored.
 */
export function withoutOwner(queue: Queue): Queue {
  const { creation, refusal } = queue;
  if (!creation || !refusal?.creating || storedGame(queue.games[0])) return queue;
  return { ...queue, creation: { ...creation, owner: undefined }, refusal: undefined };
}
