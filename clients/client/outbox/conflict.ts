// Conflicts, which only the user can resolve: frames that two people entered differently, and actions that were
// refused. This file describes a conflict for the app, and applies the user's answer to the queue.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import { type Correction, decideCorrection, hasOneForm } from "../../../domain/bowling/correction.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import { evolve, type GameState } from "../../../domain/bowling/game.ts";
import type { MarkedBall } from "../../../domain/bowling/notation.ts";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import { isMembersSeat } from "../../../domain/bowling/series.ts";
import { whoseTurn } from "../../../domain/bowling/turn.ts";
import { type ErrorCode, PinfallError, valueOrThrow } from "../errors.ts";
import type { Game } from "../types.ts";
import { playerAddition } from "./actions.ts";
import { bowlOf, derivedCorrection, frameAt, markFrame, sameFrame } from "./frames.ts";
import {
  actionsOf,
  asApiGame,
  type Disagreement,
  numberOf,
  personAt,
  plansOf,
  playerIn,
  rebase,
  type SendPlan,
} from "./merge.ts";
import {
  type Action,
  changeGame,
  countInFlight,
  editsSameFrame,
  type FrameEdit,
  gameNumbered,
  isFrameEdit,
  NO_SERIAL,
  type Queue,
  reseat,
  storedGame,
  type UndoEntry,
  withdrawal,
} from "./queue.ts";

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

function disagreementsIn({ refusal }: Queue, { blocked }: SendPlan): Disagreement[] {
  return refusal ? [] : blocked.flatMap(({ disagreement }) => disagreement ?? []);
}

function disputeOf(plan: SendPlan, { edits, mine, theirs, mineFits, absent }: Disagreement): Dispute {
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

/** Resolves a dispute. It changes nothing if the dispute has changed or been resolved since the user saw it. */
export function withChoice(saved: Queue, dispute: Dispute, choice: Choice): Queue {
  if (choice !== "mine" && choice !== "theirs" && !(choice && hasOneForm(choice)))
    throw new PinfallError("invalid-request", 'Choose "mine", "theirs", { notation } or { bowls }.');
  const found = findDispute(saved, dispute);
  if (!found) return saved;
  const { queue, plan, disagreement } = found;
  const { edits, theirs, absent } = disagreement;
  const balls = chosenBalls(plan, disagreement, choice);
  const kept = sameFrame(balls, theirs) ? [] : [derivedCorrection(edits[0], theirs, balls)];
  const actions = actionsOf(plan, kept).filter((action) => !edits.some((edit) => edit === action));
  const isGivenUp = ({ game, action }: UndoEntry): boolean =>
    choice !== "mine" && game === dispute.game && editsSameFrame(action, edits[0]);
  const deeds = queue.deeds.filter((entry) => !isGivenUp(entry));
  const chosen = changeGame({ ...queue, deeds }, dispute.game, { actions });
  return absent && kept.length > 0 ? withPlayerBack(chosen, plan, edits[0]) : chosen;
}

/**
 * Gives `player` all the disputed player's waiting frame edits in that game. Suppose that this phone entered
 * balls for Ann, but the league's lineup has a substitute in her place: the balls were really the substitute's.
 * It changes nothing if the dispute has changed since the user saw it, or if `player` is not in the dispute's
 * `standIns`.
 */
export function withStandIn(saved: Queue, dispute: Dispute, player: number): Queue {
  const found = findDispute(saved, dispute);
  if (!found || !dispute.standIns?.some(({ number }) => number === player)) return saved;
  const { queue, plan, disagreement } = found;
  const { seat } = disagreement.edits[0];
  const standIn = personAt(plan.end, player);
  // A change of name or handicap was meant for the absent person, so the stand-in does not get it.
  const actions = plan.queued.actions.map((action) =>
    isFrameEdit(action) && action.seat === seat ? { ...action, ...standIn } : action,
  );
  return changeGame({ ...queue, deeds: [] }, dispute.game, { actions });
}

/**
 * Finds the present disagreement that matches `dispute` exactly, and returns it with the rebased queue and its
 * game's plan. Returns undefined if the dispute has changed or been resolved.
 */
function findDispute(
  saved: Queue,
  dispute: Dispute,
): { queue: Queue; plan: SendPlan; disagreement: Disagreement } | undefined {
  const queue = rebaseAll(saved);
  const plan = planInConflict(queue);
  const disagreement =
    plan &&
    disagreementsIn(queue, plan).find(
      (each) => JSON.stringify(disputeOf(plan, each)) === JSON.stringify(dispute),
    );
  return disagreement && { queue, plan, disagreement };
}

function chosenBalls(
  { end }: SendPlan,
  { edits, mine, theirs, mineFits }: Disagreement,
  choice: Choice,
): Frame {
  const [{ name, frame }] = edits;
  if (choice === "theirs") return theirs;
  if (choice === "mine") {
    if (mineFits) return mine;
    throw new PinfallError(
      "impossible-bowl",
      `${name}'s frame ${frame} can no longer be put that way. Take the other version, or enter the whole frame.`,
    );
  }
  // The rules refuse to correct a frame that has not begun, and on the server this one may not have. In that
  // case the correction is judged on a made-up line of strikes that reaches the frame.
  const stored = end.game.players[numberOf(end, edits[0]) - 1]?.line ?? [];
  const line =
    stored.length >= frame
      ? stored
      : Array.from({ length: frame }, () => [{ pins: scoringOf(end.game).fullRack }]);
  const game: GameState = { ...end.game, players: [{ name, line }] };
  const place = { player: 1, frame };
  return frameAt(evolve(game, valueOrThrow(decideCorrection(game, place, choice))), place);
}

/**
 * Queues an action that brings an absent player back, by adding the player again or by ending the withdrawal.
 */
function withPlayerBack(queue: Queue, plan: SendPlan, edit: FrameEdit): Queue {
  const { number } = plan.queued;
  const isMissing = numberOf(plan.end, edit) === 0;
  // A match's member whom the lineup left out can bowl only as a guest, who has another seat.
  const wasInSeries = !isMembersSeat(edit.seat) && plan.end.earlier.some((each) => numberOf(each, edit) > 0);
  const person = { name: edit.name, seat: wasInSeries ? edit.seat : undefined };
  const comeback = isMissing ? playerAddition(queue, plan, person) : withdrawal(edit, false);
  const actions: Action[] = [...(gameNumbered(queue, number)?.actions ?? [])];
  actions.splice(placeOfComeback(queue, plan, edit), 0, comeback);
  const changed = changeGame({ ...queue, serial: queue.serial + 1 }, number, {
    actions: [...actions, ...endAgain(plan)],
  });
  return reseat(changed, number, edit.seat, comeback.seat);
}

// A comeback goes just ahead of the blocked actions, but in two cases ahead of the ready ones too. Those may finish the
// game, which nobody can then join. Or they may be the balls of the first player to be brought back after an early end,
// who would bowl on alone and take the second player's turns.
function placeOfComeback(queue: Queue, { queued, start, end, ready }: SendPlan, edit: FrameEdit): number {
  const player = playerIn(end, edit);
  const goesFirst = player ? player.ended && playerIn(start, edit)?.ended : !whoseTurn(end.game);
  return goesFirst ? countInFlight(queue, queued) : ready.length;
}

// Bringing a player back reopens a finished game. If the party has gone on to the next game, nobody would finish this
// one, so it is ended again after the player's balls.
function endAgain({ queued, start }: SendPlan): Action[] {
  const isLeftBehind = storedGame(queued)?.series.next && !whoseTurn(start.game);
  return isLeftBehind ? [{ type: "end", serial: NO_SERIAL, withdraws: [] }] : [];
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
