// Undo: which action it cancels, how that is said, and the action that cancels it.

import { lastBowled, lastByTurns } from "../../../domain/bowling/turn.ts";
import { ballInWords } from "../../words.ts";
import { type Action, DERIVED, type PlayerEdit, withdrawal } from "./actions.ts";
import { marked, numberOf } from "./draft.ts";
import { ballAt } from "./entering.ts";
import { currentOf, type Forecast, forecastsOf } from "./forecast.ts";
import { actionsOf, planOf } from "./plan.ts";
import { changeGame, type Deed, gameNumbered, inFlight, type Queue } from "./queue.ts";

export interface Undoable {
  readonly type: "ball" | "correction" | "player-added" | "player-changed" | "end";
  /** Fits after "Undo", as in "Ann's strike in frame 1". */
  readonly words: string;
  /** The number of its game in the series. */
  readonly game: number;
  /** Whose ball or frame it is. */
  readonly player?: number;
}

export interface Undoing {
  readonly queue: Queue;
  readonly undone?: Undoable;
  /** Someone else has built on it or changed it, so it was left, and the user's earlier actions are out of reach. */
  readonly overtaken?: Undoable;
}

export function undoableIn(queue: Queue, current: Forecast): Undoable | undefined {
  const deed = lastDeed(queue, current);
  if (!deed) return undefined;
  const { game, action } = deed;
  if (action.type === "end") return { type: action.type, game, words: "ending the game" };
  if (action.type === "player-added") return { type: action.type, game, words: `adding ${action.name}` };
  if (action.type === "player-changed")
    return { type: action.type, game, words: `the change to ${action.name}` };
  const { type, name, frame, now } = action;
  const player = numberOf(current.draft, action);
  if (type === "correction") return { type, game, player, words: `the correction of ${name}'s frame ${frame}` };
  const ball = marked(current.draft.game, now).map(ballInWords).pop();
  return { type: "ball", game, player, words: `${name}'s ${ball} in frame ${frame}` };
}

export function undoing(queue: Queue): Undoing {
  const forecasts = forecastsOf(queue);
  const deed = lastDeed(queue, currentOf(forecasts));
  const undoable = undoableIn(queue, currentOf(forecasts));
  if (!deed) return { queue };
  const serial = queue.serial + 1;
  const inverse = inverseOf(deed.action, serial);
  const forecast = forecasts.find(({ queued }) => queued.number === deed.game);
  if (!isUnsent(queue, deed) && !(forecast && hasEffect(forecast, inverse)))
    return { queue: { ...queue, deeds: [] }, overtaken: undoable };
  const waiting = gameNumbered(queue, deed.game)?.actions ?? [];
  const actions = forecast ? actionsOf(forecast, [inverse]) : [...waiting, inverse];
  const deeds = queue.deeds.filter((other) => other !== deed);
  return { queue: changeGame({ ...queue, serial, deeds }, deed.game, { actions }), undone: undoable };
}

// With none of the user's own left, it is the game's last ball, whoever entered it.
function lastDeed({ deeds }: Queue, current: Forecast): Deed | undefined {
  const { queued, draft } = current;
  const newest = deeds[deeds.length - 1];
  if (newest) return deeds.filter((deed) => liesOn(deed, newest, current)).pop() ?? newest;
  const place = lastBowled(draft.game) ?? lastByTurns(draft.game);
  return place && { game: queued.number, action: ballAt(draft, place, DERIVED) };
}

// A ball that was held back went in after the one that it waited for, though it was entered first.
function liesOn(upper: Deed, lower: Deed, { queued, draft }: Forecast): boolean {
  const { action } = upper;
  if (action.type !== "ball" || lower.action.type !== "ball" || upper.game !== queued.number) return false;
  const frames = draft.game.players[numberOf(draft, action) - 1]?.line.length ?? 0;
  return action.seat === lower.action.seat && action.frame > lower.action.frame && action.frame <= frames;
}

function isUnsent(queue: Queue, { game, action }: Deed): boolean {
  const queued = gameNumbered(queue, game);
  const unsent = queued?.actions.slice(inFlight(queue, queued)) ?? [];
  return action.serial !== DERIVED && unsent.some(({ serial }) => serial === action.serial);
}

function inverseOf(action: Deed["action"], serial: number): Action {
  const cancels = action.serial === DERIVED ? undefined : action.serial;
  const undo = (edits: readonly PlayerEdit[], removes = false): Action => {
    const inverse = edits.map((edit) => ({ ...edit, serial: DERIVED, cancels }));
    return { type: "undo", serial, cancels, inverse, removes };
  };
  if (action.type === "end") return undo(action.withdraws.map((person) => withdrawal(person, false)));
  if (action.type === "player-added") return undo([withdrawal(action, true)], true);
  if (action.type === "player-changed") return undo([{ ...action, was: action.now, now: action.was }]);
  const type = action.type === "ball" ? "take-back" : "correction";
  return { ...action, type, serial, cancels, was: action.now, now: action.was };
}

function hasEffect({ draft }: Forecast, inverse: Action): boolean {
  const { steps, blocks } = planOf(draft, [inverse]);
  return steps.length + blocks.length > 0 && !blocks.some(({ disagreement }) => disagreement);
}
