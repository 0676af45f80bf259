// Undo: finds the action to cancel, describes it for the user, and queues its inverse.

import { scoringOf } from "../../../domain/bowling/scoring.ts";
import { hasBegun } from "../../../domain/bowling/series.ts";
import { lastBowled, lastByTurns, whoseTurn } from "../../../domain/bowling/turn.ts";
import { ballInWords } from "../../words.ts";
import { ballEdit } from "./actions.ts";
import { inAnyOrder, shownIn } from "./ahead.ts";
import { markFrame } from "./frames.ts";
import {
  actionsOf,
  currentPlan,
  cutOffIn,
  type ExpectedGame,
  numberOf,
  planFor,
  plansOf,
  playerIn,
  replay,
  type SendPlan,
} from "./merge.ts";
import { nameIn } from "./names.ts";
import type { FrameEdit } from "./queue.ts";
import {
  type Action,
  changeGame,
  countInFlight,
  gameNumbered,
  isAhead,
  isDeleted,
  isFrameEdit,
  NO_SERIAL,
  type PlayerEdit,
  type Queue,
  type UndoEntry,
  withdrawal,
} from "./queue.ts";

export interface Undoable {
  readonly type: "ball" | "correction" | "player-added" | "player-changed" | "end" | "next";
  /** A description to put after the word "Undo", such as "Ann's strike in frame 1". */
  readonly words: string;
  /** The number of the action's game in the series. */
  readonly game: number;
  /** For a ball or a correction, the player's number. */
  readonly player?: number;
  /** Set if someone else has changed the action or bowled after it, so that `undo` would throw. */
  readonly overtaken?: true;
}

export interface Undone extends Undoable {
  /**
   * What the undo did, to show to the user. It is "Undid" and the `words`, except for a latecomer whom the server
   * could only withdraw.
   */
  readonly sentence: string;
}

/** An entry of the undo history, or the start of a game. */
type Step = UndoEntry | { readonly game: number; readonly action?: undefined };

export interface UndoResult {
  readonly queue: Queue;
  readonly undone?: Step;
  /**
   * An action that was not undone, because someone else has changed it or bowled after it. The undo history is
   * then cleared.
   */
  readonly overtaken?: Undoable;
}

/** Describes the action that `undoLast` would cancel. */
export function undoableIn(queue: Queue, current: SendPlan): Undoable | undefined {
  const entry = entryToUndo(queue, current);
  return entry && { ...describeEntry(entry, current), ...(isOvertaken(queue, entry) && { overtaken: true }) };
}

/** Describes what has been undone. Returns undefined if its game has been deleted since, or has had to be kept. */
export function describeUndone(queue: Queue, entry: Step): Undone | undefined {
  if (isDeleted(queue, gameNumbered(queue, entry.game))) return undefined;
  const current = currentPlan(queue);
  if (!entry.action && (current.queued.number >= entry.game || queue.kept)) return undefined;
  const undone = describeEntry(entry, current);
  const stays = entry.action?.type === "player-added" && playerIn(current.end, entry.action);
  const sentence = stays
    ? `${stays.name} is withdrawn but stays on the sheet, because the game has moved on.`
    : `Undid ${undone.words}.`;
  return { ...undone, sentence };
}

/** Describes an action, under the name that its player has now. */
function describeEntry({ game, action }: Step, current: SendPlan): Undoable {
  const scoring = scoringOf(current.end.game);
  if (!action) return { type: "next", game, words: `starting ${scoring.words.game} ${game}` };
  if (action.type === "end") return { type: action.type, game, words: changeInWords(action) };
  const name = nameIn(current.end, action) ?? action.name;
  if (!isFrameEdit(action)) return { type: action.type, game, words: changeInWords({ ...action, name }) };
  const { type, frame, now } = action;
  const player = numberOf(current.end, action);
  if (type === "correction")
    return { type, game, player, words: `the correction of ${name}'s ${scoring.words.frame} ${frame}` };
  const ball = markFrame(current.end.game, now)
    .map((each) => ballInWords(each, scoring))
    .pop();
  return { type: "ball", game, player, words: `${name}'s ${ball} in ${scoring.words.frame} ${frame}` };
}

/** Queues the inverse of the last action. If that action is still unsent, `mergeQueue` then drops both. */
export function undoLast(queue: Queue): UndoResult {
  const plans = plansOf(queue);
  const current = currentPlan(queue, plans);
  const entry = entryToUndo(queue, current);
  if (!entry) return { queue };
  const serial = queue.serial + 1;
  if (!entry.action)
    return { queue: changeGame({ ...queue, serial }, entry.game, { undone: true }), undone: entry };
  const inverse = inverseOf(entry.action, serial);
  const plan = plans.find(({ queued }) => queued.number === entry.game);
  if (isOvertaken(queue, entry))
    return { queue: { ...queue, deeds: [] }, overtaken: describeEntry(entry, current) };
  const waiting = gameNumbered(queue, entry.game)?.actions ?? [];
  const actions = plan ? actionsOf(plan, [inverse]) : [...waiting, inverse];
  const deeds = queue.deeds.filter((other) => other !== entry);
  return { queue: changeGame({ ...queue, serial, deeds }, entry.game, { actions }), undone: entry };
}

// Returns the entry that an undo would cancel, which is normally the newest in the undo history. If the game has been
// ended since, on any device, this returns an entry for that. If the history is empty, it returns an entry for the
// game's last ball, whoever entered that ball, or else the start of the game.
function entryToUndo(queue: Queue, current: SendPlan): Step | undefined {
  const game = current.queued.number;
  const { shown, ahead } = shownIn(current);
  const deeds = queue.deeds.filter(
    (entry) =>
      isWithinReach(queue, entry) &&
      (isUnsent(queue, entry) || !isDeleted(queue, gameNumbered(queue, entry.game))),
  );
  const newest = deeds[deeds.length - 1];
  if (wasEndedAfter(newest, current))
    return { game, action: { type: "end", serial: NO_SERIAL, withdraws: cutOffIn(shown) } };
  // A ball in the history of a game that has none was taken back by somebody else.
  if ((!newest || newest.action.type === "ball") && canUndoStart(queue, current)) return { game };
  if (newest) return deeds.filter((entry) => isLaterBallOfPlayer(entry, newest, game, shown)).pop() ?? newest;
  const place = lastBowled(shown.game) ?? lastByTurns(shown.game);
  return (
    place && { game, action: { ...ballEdit(shown, place, NO_SERIAL), ahead: ahead.length > 0 || undefined } }
  );
}

// While an undone game waits to be removed, the history is that of the game before it.
function isWithinReach(queue: Queue, { game, before }: UndoEntry): boolean {
  const isUndone = (number: number): boolean => gameNumbered(queue, number)?.undone === true;
  return !isUndone(game) && (!before || isUndone(before));
}

function canUndoStart(queue: Queue, { queued, end, blocked }: SendPlan): boolean {
  const previous = gameNumbered(queue, queued.number - 1);
  const isLatest = queue.games.every(({ number, undone }) => number <= queued.number || undone);
  const areBothLeft = previous !== undefined && !isDeleted(queue, previous) && !isDeleted(queue, queued);
  return isLatest && areBothLeft && blocked.length === 0 && !hasBegun(end.game);
}

function wasEndedAfter(entry: UndoEntry | undefined, { queued, end }: SendPlan): boolean {
  const cutOff = whoseTurn(end.game) ? 0 : cutOffIn(end).length;
  if (!entry) return cutOff > 0;
  if (entry.game !== queued.number) return false;
  const { action } = entry;
  return cutOff > (entry.cutOff ?? 0) + (action.type === "end" ? action.withdraws.length : 0);
}

// True if this entry is a ball by the same player as `newest`, in a later frame that is on the sheet. Suppose
// that Ann's ball in frame 3 was held back until the user entered her missing ball in frame 2. The ball in
// frame 2 is the newest entry, but the ball in frame 3 follows it on the sheet, and so has to be undone first.
function isLaterBallOfPlayer(
  { game, action }: UndoEntry,
  newest: UndoEntry,
  current: number,
  shown: ExpectedGame,
): boolean {
  if (action.type !== "ball" || newest.action.type !== "ball" || game !== current) return false;
  const frames = playerIn(shown, action)?.line.length ?? 0;
  return action.seat === newest.action.seat && action.frame > newest.action.frame && action.frame <= frames;
}

function isUnsent(queue: Queue, { game, action }: UndoEntry): boolean {
  const queued = gameNumbered(queue, game);
  const unsent = queued?.actions.slice(countInFlight(queue, queued)) ?? [];
  return action.serial !== NO_SERIAL && unsent.some(({ serial }) => serial === action.serial);
}

function inverseOf(action: UndoEntry["action"], serial: number): Action {
  const cancels = action.serial === NO_SERIAL ? undefined : action.serial;
  const undo = (edits: readonly PlayerEdit[], removes = false): Action => {
    const inverse = edits.map((edit) => ({ ...edit, serial: NO_SERIAL, cancels }));
    return { type: "undo", serial, cancels, inverse, removes };
  };
  if (action.type === "end")
    return undo(action.withdraws.map((person) => ({ ...withdrawal(person, false), reopens: true })));
  if (action.type === "player-added") return undo([withdrawal(action, true)], true);
  if (action.type === "player-changed") return undo([{ ...action, was: action.now, now: action.was }]);
  const type = action.type === "ball" ? "take-back" : "correction";
  return { ...action, type, serial, cancels, was: action.now, now: action.was };
}

function isOvertaken(queue: Queue, entry: Step): boolean {
  if (!entry.action || isUnsent(queue, entry)) return false;
  const plan = planFor(queue, entry.game);
  return !plan || !canStillApply(plan, inverseOf(entry.action, queue.serial + 1));
}

/** False if `inverse` would change nothing, or would disagree with what someone else has entered. */
function canStillApply(plan: SendPlan, inverse: Action): boolean {
  const start = isAhead(inverse) ? inAnyOrder(shownIn(plan).shown) : plan.end;
  const { ready, blocked } = replay(plan.queued, start, [inverse]);
  return ready.length + blocked.length > 0 && !blocked.some(({ disagreement }) => disagreement);
}

/** Describes an action that is not about a frame, in words that can follow "Undo". */
export function changeInWords(action: Exclude<Action, FrameEdit>): string {
  if (action.type === "end") return "ending the game";
  if (action.type === "undo") return `an undo for ${action.inverse.map(({ name }) => name).join(", ")}`;
  return action.type === "player-added" ? `adding ${action.name}` : `the change to ${action.name}`;
}
