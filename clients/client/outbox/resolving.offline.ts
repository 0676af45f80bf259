import { decideCorrection, hasOneForm } from "../../../domain/bowling/correction.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import { evolve, type GameState } from "../../../domain/bowling/game.ts";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import { isMembersSeat } from "../../../domain/bowling/series.ts";
import { whoseTurn } from "../../../domain/bowling/turn.ts";
import { PinfallError, valueOrThrow } from "../errors.ts";
import { playerAddition } from "./actions.ts";
import {
  type Choice,
  type Dispute,
  disagreementsIn,
  disputeOf,
  planInConflict,
  rebaseAll,
} from "./conflict.ts";
import { derivedCorrection, frameAt, sameFrame } from "./frames.ts";
import { actionsOf, type Disagreement, numberOf, personAt, playerIn, type SendPlan } from "./merge.ts";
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

export { withoutUnsendable } from "./discard.ts";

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
