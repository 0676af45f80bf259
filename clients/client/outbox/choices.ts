// The ways out of a conflict.

import { type Correction, decideCorrection, hasOneForm } from "../../../domain/bowling/correction.ts";
import { type Frame, PINS } from "../../../domain/bowling/frame.ts";
import { evolve, type GameState } from "../../../domain/bowling/game.ts";
import { PinfallError, refusesToken, upheld } from "../errors.ts";
import { type Action, editsFrame, type FrameEdit, isFrameEdit, withdrawal } from "./actions.ts";
import { type Dispute, disputeOf, type Trouble, troubleIn } from "./conflict.ts";
import { type Disagreement, frameAt, numberOf, personAt } from "./draft.ts";
import { forecastFor, joining } from "./entering.ts";
import { type Forecast, forecastsOf } from "./forecast.ts";
import { correctionOf } from "./frame-moves.ts";
import { sameFrame } from "./merge.ts";
import { actionsOf } from "./plan.ts";
import { changeGame, type Deed, gameNumbered, type Queue, reseat, storedGame } from "./queue.ts";

/** This phone's version of a frame, the server's, or a third. */
export type Choice = "mine" | "theirs" | Correction;

/** Changes nothing unless `dispute` is still just as the user saw it. */
export function withChoice(saved: Queue, dispute: Dispute, choice: Choice): Queue {
  if (choice !== "mine" && choice !== "theirs" && !(choice && hasOneForm(choice)))
    throw new PinfallError("invalid-request", 'Choose "mine", "theirs", { notation } or { bowls }.');
  const seen = stillDisputed(saved, dispute);
  if (!seen) return saved;
  const { queue, forecast, disagreement } = seen;
  const { edits, theirs, absent } = disagreement;
  const balls = chosenBalls(forecast, disagreement, choice);
  const kept = sameFrame(balls, theirs) ? [] : [correctionOf(edits[0], theirs, balls)];
  const actions = actionsOf(forecast, kept).filter((action) => !edits.some((edit) => edit === action));
  const isGivenUp = ({ game, action }: Deed): boolean =>
    choice !== "mine" && game === dispute.game && editsFrame(action, edits[0]);
  const deeds = queue.deeds.filter((deed) => !isGivenUp(deed));
  const chosen = changeGame({ ...queue, deeds }, dispute.game, { actions });
  return absent && kept.length > 0 ? withReturnOf(chosen, forecast, edits[0]) : chosen;
}

/**
 * Gives all that waits for somebody who is not in the server's game to its `player`, as when a substitute bowled on
 * their line. Changes nothing unless `dispute` is still just as the user saw it, with that player among its `standIns`.
 */
export function withStandIn(saved: Queue, dispute: Dispute, player: number): Queue {
  const seen = stillDisputed(saved, dispute);
  if (!seen || !dispute.standIns?.some(({ number }) => number === player)) return saved;
  const { queue, forecast, disagreement } = seen;
  const { seat } = disagreement.edits[0];
  const standIn = personAt(forecast.draft, player);
  // A change of name or handicap was meant for the other person, and stays behind.
  const actions = forecast.queued.actions.map((action) =>
    isFrameEdit(action) && action.seat === seat ? { ...action, ...standIn } : action,
  );
  return changeGame({ ...queue, deeds: [] }, dispute.game, { actions });
}

/** Drops what was refused, or else what is blocked. Whatever can still be sent is kept. */
export function withoutUnsendable(saved: Queue): Queue {
  const { refusal, flight } = saved;
  if (!refusal) return withoutBlocked(troubleIn(saved)?.queue ?? saved);
  const queue = { ...saved, refusal: undefined, flight: undefined, deeds: [] };
  if (flight?.request.type === "next" && !refusesToken(refusal)) return withoutGamesAfter(queue, refusal.game);
  const actions = gameNumbered(queue, refusal.game)?.actions ?? [];
  const hopeless = !flight || refusal.code === "not-found" || refusesToken(refusal);
  if (!hopeless) return changeGame(queue, refusal.game, { actions: actions.slice(flight.size) });
  return withoutGamesAfter(changeGame(queue, refusal.game, { actions: [] }), refusal.game);
}

function stillDisputed(saved: Queue, dispute: Dispute): (Trouble & { disagreement: Disagreement }) | undefined {
  const trouble = troubleIn(saved);
  const disagreement = trouble?.forecast.blocks
    .flatMap((block) => block.disagreement ?? [])
    .find((each) => JSON.stringify(disputeOf(trouble.forecast, each)) === JSON.stringify(dispute));
  return saved.refusal || !trouble || !disagreement ? undefined : { ...trouble, disagreement };
}

function chosenBalls(
  { draft }: Forecast,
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
  // The frame may not have begun on the server, so it is judged on a line that has just reached it.
  const stored = draft.game.players[numberOf(draft, edits[0]) - 1]?.line ?? [];
  const line = stored.length >= frame ? stored : Array.from({ length: frame }, () => [{ pins: PINS }]);
  const game: GameState = { ...draft.game, players: [{ name, line }] };
  const place = { player: 1, frame };
  return frameAt(evolve(game, upheld(decideCorrection(game, place, choice))), place);
}

// Puts the player's return just before the first of the actions that were blocked.
function withReturnOf(queue: Queue, forecast: Forecast, edit: FrameEdit): Queue {
  const { number } = forecast.queued;
  const isGone = numberOf(forecast.draft, edit) === 0;
  const comeback = isGone ? joining(queue, forecast, { name: edit.name }) : withdrawal(edit, false);
  const actions: Action[] = [...(gameNumbered(queue, number)?.actions ?? [])];
  actions.splice(forecast.steps.length, 0, comeback);
  const returned = changeGame({ ...queue, serial: queue.serial + 1 }, number, { actions });
  return reseat(returned, number, edit.seat, comeback.seat);
}

function withoutBlocked(queue: Queue): Queue {
  const { queued, steps, blocks } = forecastFor(queue);
  const opened = forecastsOf(queue).length;
  if (blocks.length === 0 && opened === queue.games.length) return queue;
  if (blocks.length === 0) return { ...queue, games: queue.games.slice(0, opened), deeds: [] };
  return changeGame({ ...queue, deeds: [] }, queued.number, { actions: steps.map(({ action }) => action) });
}

// Only games that began on this phone go.
function withoutGamesAfter(queue: Queue, number: number): Queue {
  return { ...queue, games: queue.games.filter((queued) => queued.number <= number || storedGame(queued)) };
}
