// Merges the waiting actions with the server's version of each game. The actions are replayed on that version
// by the domain's rules, and the result is a plan: which actions can be sent, which cannot, and what the game
// will then be.

import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideCorrection, decideTakeBack } from "../../../domain/bowling/correction.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import {
  type BowlingEvent,
  evolve,
  type FramePlace,
  type GameState,
  type Player,
  type PlayerChanges,
  startGame,
} from "../../../domain/bowling/game.ts";
import { noonOf } from "../../../domain/bowling/game-date.ts";
import { readNotation } from "../../../domain/bowling/notation.ts";
import { gameFromScoreboard } from "../../../domain/bowling/preview.ts";
import {
  decideEnd,
  decideJoining,
  decideLatecomer,
  decidePlayerChange,
} from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import {
  hasLeft,
  isMembersSeat,
  judgeNext,
  type Latecomer,
  playerInSeat,
  seatOf,
  whoPlaysOn,
} from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { lastBowled, lastByTurns, turnsOf, whoseTurn } from "../../../domain/bowling/turn.ts";
import { withSameTeams } from "../../../domain/league/fixture.ts";
import { type Refusal, type Ruling, refuse } from "../../../domain/ruling.ts";
import type { Game } from "../types.ts";
import {
  ballByBall,
  bowlOf,
  canBecome,
  derivedCorrection,
  frameAt,
  isSimulated,
  mergeFrame,
  outcomesOf,
  sameFrame,
  startsWith,
} from "./frames.ts";
import {
  type Action,
  changeGame,
  countInFlight,
  countWaiting,
  editsSameFrame,
  type FrameEdit,
  gameNumbered,
  isAhead,
  isDeleted,
  isFrameEdit,
  NO_SERIAL,
  type Person,
  type PlayerAddition,
  type PlayerEdit,
  type Queue,
  type QueuedGame,
  type RosterUndo,
  reseat,
  storedGame,
  storedGames,
  withdrawal,
} from "./queue.ts";

/** A game as this device expects the server to have it at some point while the actions are being sent. */
export interface ExpectedGame {
  readonly game: GameState;
  /**
   * Each player's seat, in the order of the players' numbers. A seat identifies one person throughout a series.
   */
  readonly seats: readonly number[];
  /**
   * The serial numbers of the actions that calls to the API's `undo` would cancel, with the first to be
   * cancelled at the end.
   */
  readonly undoStack: readonly number[];
  /** The earlier games of the series, from which somebody may come back. */
  readonly earlier: readonly ExpectedGame[];
}

/** A game with its players' seats. */
type SeatedGame = Pick<ExpectedGame, "game" | "seats">;

/** The result of replaying one game's actions. */
export interface SendPlan {
  readonly queued: QueuedGame;
  /** The game before any of the actions. */
  readonly start: ExpectedGame;
  /** The game after the `ready` actions. The user sees this, with any balls that were entered ahead. */
  readonly end: ExpectedGame;
  /** The actions that the server will accept, in the order to send them. */
  readonly ready: readonly Action[];
  readonly blocked: readonly BlockedAction[];
  /** The actions that are still to be replayed. Empty once the plan is complete. */
  readonly rest: readonly Action[];
}

/**
 * An action that cannot be sent. If it has no refusal and no disagreement, it only waits for another blocked
 * action.
 */
interface BlockedAction {
  readonly action: Action;
  readonly refusal?: Refusal;
  readonly disagreement?: Disagreement;
}

/** A frame that this device has edited, and that the server has differently. */
export interface Disagreement {
  /** This device's edits of the frame, in order. */
  readonly edits: readonly [FrameEdit, ...FrameEdit[]];
  /** The frame before those edits. */
  readonly base: Frame;
  /** The frame after those edits. */
  readonly mine: Frame;
  /** The frame as the server has it. */
  readonly theirs: Frame;
  /** False if the server's frame cannot be changed to `mine`. */
  readonly mineFits: boolean;
  /** True if the player is not in the server's game, or is withdrawn there and would have to bowl. */
  readonly absent: boolean;
}

/**
 * Returns the queue merged with the server's versions, and runs after every change to a queue. It drops unsent
 * actions that were undone, moves the other actions onto each game's newer version, and sorts them into the
 * order in which to send them. A game with a disagreement stays on its old version, so that the user still sees
 * the balls entered here until the disagreement is resolved.
 */
export function mergeQueue(queue: Queue): Queue {
  let merged = queue.games.reduce(withoutUndone, queue);
  for (const { number, newer } of queue.games) {
    const rebased = newer && rebase(merged, number);
    if (rebased && !planFor(rebased, number)?.blocked.some(({ disagreement }) => disagreement))
      merged = rebased;
  }
  for (const plan of plansOf(merged))
    merged = changeGame(merged, plan.queued.number, { actions: actionsOf(plan) });
  const isRefusalObsolete = !queue.refusal?.creating && countWaiting(merged.games) === 0;
  return isRefusalObsolete ? { ...merged, refusal: undefined } : merged;
}

// If an action and its undo are both unsent, neither needs to be sent.
function withoutUndone(queue: Queue, queued: QueuedGame): Queue {
  const unsent = queued.actions.slice(countInFlight(queue, queued));
  const undone = unsent.flatMap(({ cancels }) =>
    unsent.some(({ serial }) => serial === cancels) ? [cancels] : [],
  );
  const actions = queued.actions.filter(
    ({ serial, cancels }) => !(undone.includes(serial) || undone.includes(cancels)),
  );
  return changeGame(queue, queued.number, { actions });
}

/**
 * Makes a game's `newer` version the one that its actions apply to. It does nothing while some of those actions
 * are in flight, because the newer version may or may not include them.
 */
export function rebase(queue: Queue, number: number): Queue {
  const queued = gameNumbered(queue, number);
  const game = queued?.newer;
  if (!game || countInFlight(queue, queued) > 0) return queue;
  // Whoever started a game again after undoing it has had the last word on who is in it.
  const comingBack = queued.actions.flatMap((action) => (action.type === "player-added" ? action.seat : []));
  const sitOut = queued.restart ? [] : queued.sitOut?.filter((seat) => !comingBack.includes(seat));
  const moved = changeGame(queue, number, {
    confirmed: game,
    newer: undefined,
    undoStack: isOnlyMovedOrSold(queued.confirmed, game) ? queued.undoStack : [],
    actions: [...sittingOut(seated(game), sitOut), ...queued.actions],
    sitOut: undefined,
    restart: undefined,
  });
  const additions = queued.actions.filter(({ type }) => type === "player-added");
  return additions.reduce((merged, { serial }) => mergeLatecomer(merged, number, serial, game), moved);
}

// True if the one change between the versions was to the party's lanes, name or sale, which the API's `undo` passes over.
function isOnlyMovedOrSold(before: Game | undefined, after: Game): boolean {
  const termsOf = (game: Game): string =>
    JSON.stringify(game, ["lanes", "party", "partyLeft", "maxGames", "minutes"]);
  return before?.version === after.version - 1 && termsOf(before) !== termsOf(after);
}

// Suppose that two phones both added Mei, and the other phone's request arrived first. Adding her again would
// make two players, so whatever was entered for her on this device goes to the player whom the server already
// has.
function mergeLatecomer(queue: Queue, number: number, serial: number, game: Game): Queue {
  const actions = gameNumbered(queue, number)?.actions ?? [];
  const addition = actions.find((action) => action.serial === serial);
  if (addition?.type !== "player-added" || seatsIn(game).includes(addition.seat)) return queue;
  const seat = seatOfNamesake(seated(game), addition);
  if (seat === undefined) return queue;
  const merged = actions.flatMap((action) =>
    action === addition ? additionAsEdits(addition, game) : [action],
  );
  return reseat(changeGame(queue, number, { actions: merged }), number, addition.seat, seat);
}

/** Returns the seat of a player who has the latecomer's name, and whom this device had not seen when it added them. */
export function seatOfNamesake(
  { game, seats }: SeatedGame,
  { name, taken }: PlayerAddition,
): number | undefined {
  return seats.find((seat, index) => !taken.includes(seat) && isSameName(game.players[index]?.name, name));
}

function seated(game: Game): SeatedGame {
  return { game: gameFromScoreboard(game), seats: seatsIn(game) };
}

export function isSameName(one = "", other = ""): boolean {
  const fold = (name: string): string => name.trim().normalize().toLowerCase();
  return fold(one) === fold(other);
}

/** Returns edits that give an existing player the options and the frames that a latecomer was added with. */
function additionAsEdits(
  { seat, name, player }: PlayerAddition,
  { scoring }: Pick<GameState, "scoring">,
): Action[] {
  const { handicap, bumpers, notation = "" } = player;
  const person = { serial: NO_SERIAL, seat, name };
  const line = readNotation(notation, SCORINGS[scoring]);
  const frames = (line.ok ? line.value : []).map(
    (now, index): Action => ({ ...person, type: "correction", frame: index + 1, was: [], now }),
  );
  const now = { ...(handicap && { handicap }), ...(bumpers && { bumpers }) };
  return handicap || bumpers ? [{ ...person, type: "player-changed", was: {}, now }, ...frames] : frames;
}

/**
 * Returns a plan for each game of the series, in order. Suppose that game 2 was begun on this device and is not
 * stored yet, and someone else takes back the last ball of game 1. Game 1 is then no longer over, so game 2 and
 * any later games get no plan.
 */
export function plansOf(queue: Queue): SendPlan[] {
  const plans: SendPlan[] = [];
  for (const queued of queue.games) {
    const start = startOf(queue, queued, plans);
    if (!start) break;
    plans.push(replay(queued, start, queued.actions));
  }
  return plans;
}

export function planFor(queue: Queue, number: number): SendPlan | undefined {
  return plansOf(queue).find(({ queued }) => queued.number === number);
}

/**
 * Returns the plan of the game to show and to bowl in: the first that has blocked actions, or else the latest. A
 * deleted game is passed over, unless actions are waiting for it or every game is deleted. So is an undone game.
 */
export function currentPlan(queue: Queue, plans: readonly SendPlan[] = plansOf(queue)): SendPlan {
  const left = plans.filter(
    ({ queued }) => !queued.undone && (queued.actions.length > 0 || !isDeleted(queue, queued)),
  );
  // If a disputed game is over on the server, the balls that its blocked actions wait for will never come.
  const awaitsBall = ({ queued, blocked }: SendPlan): boolean =>
    blocked.length > 0 && queued.newer?.status !== "finished";
  return (left.length > 0 ? left : plans).reduce((current, later) => (awaitsBall(current) ? current : later));
}

/**
 * Returns a plan's actions in the order to save them: the ready ones, then `added`, then the blocked ones. Edits that
 * were entered ahead build on the blocked ones, so they go last.
 */
export function actionsOf({ ready, blocked }: SendPlan, added: readonly Action[] = []): Action[] {
  const waiting = blocked.map(({ action }) => action);
  return added.some(isAhead) ? [...ready, ...waiting, ...added] : [...ready, ...added, ...waiting];
}

function startOf(queue: Queue, queued: QueuedGame, before: readonly SendPlan[]): ExpectedGame | undefined {
  const { confirmed, undoStack } = queued;
  const earlier = before.flatMap((plan) => (isDeleted(queue, plan.queued) ? [] : plan.end));
  const previous = before[before.length - 1];
  if (confirmed) return { ...seated(confirmed), undoStack, earlier };
  if (previous) return startOfNextGame(previous.end, queued, earlier);
  const setup = queue.creation && judgeSetup(queue.creation.game);
  if (!setup?.ok) return undefined;
  const seats = setup.value.players.map((_, index) => seatOf(1, { number: index + 1 }));
  return { game: startGame(setup.value), seats, undoStack, earlier };
}

// Returns the expected start of the game after `end`, or undefined if it cannot start. Until the server has stored a
// latecomer, this device gives the latecomer a temporary seat, which must stay the same in the next game. `judgeNext`
// returns only permanent seats, so each is mapped back to the seat that this device uses.
function startOfNextGame(
  end: ExpectedGame,
  queued: QueuedGame,
  earlier: readonly ExpectedGame[],
): ExpectedGame | undefined {
  // The latecomers are actions of the game, and are added as those are replayed. Their place here is only kept, so
  // that the rules allow a game in which everybody else sits out.
  const turnover = { sitOut: sitOutNumbers(end, queued), latecomers: [{}] };
  const setup = judgeNext(end.game, { id: "" }, queued.players, turnover);
  if (!setup.ok || queued.restart === "awaited") return undefined;
  const next = withSameTeams(end.game, setup.value);
  const seats = next.players.flatMap(
    ({ seat = 0 }) => end.seats[(playerInSeat(end.game, seat) ?? 0) - 1] ?? [],
  );
  return { game: startGame(next), seats, undoStack: [], earlier };
}

/**
 * Returns the numbers, in the game before it, of those who sit a game out. A match's lineups say that of its members.
 * Nobody sits out if the game would have no player, as when another phone has withdrawn those who were to stay.
 */
export function sitOutNumbers(before: ExpectedGame, { sitOut = [], actions }: QueuedGame): number[] {
  const { players } = before.game;
  const numbers = sitOut.flatMap((seat) => (!isMembersSeat(seat) && numberOf(before, { seat })) || []);
  const someoneStays = whoPlaysOn(players).some((player) => !numbers.includes(players.indexOf(player) + 1));
  return someoneStays || actions.some(({ type }) => type === "player-added") ? numbers : [];
}

/**
 * Returns edits that withdraw those who were meant to sit out, from a game that somebody else started with them in it.
 * Whoever has bowled in it stays. So does everybody, if the game would otherwise be over.
 */
export function sittingOut(expected: SeatedGame, sitOut: readonly number[] = []): PlayerEdit[] {
  const up = turnsOf(expected.game).flatMap((turn) => (turn ? personAt(expected, turn.player) : []));
  const leaving = up.filter(
    (person) => sitOut.includes(person.seat) && playerIn(expected, person)?.line.length === 0,
  );
  return leaving.length < up.length ? leaving.map((person) => withdrawal(person, true)) : [];
}

/**
 * Replays `actions` on `start`. They keep their order, except that later actions may pass a blocked one. Each
 * action has one of three results: `accept`, `block` or `replace`.
 */
export function replay(queued: QueuedGame, start: ExpectedGame, actions: readonly Action[]): SendPlan {
  let plan: SendPlan = { queued, start, end: start, ready: [], blocked: [], rest: actions };
  for (let action = actions[0]; action; action = plan.rest[0])
    plan = replayAction({ ...plan, rest: plan.rest.slice(1) }, action);
  return plan;
}

// Marks `action` as ready to send. It may be the ball that the blocked actions were waiting for, so those are
// replayed again.
function accept(plan: SendPlan, action: Action, end: ExpectedGame): SendPlan {
  const rest = [...plan.blocked.map((each) => each.action), ...plan.rest];
  return { ...plan, end, ready: [...plan.ready, action], blocked: [], rest };
}

function block(plan: SendPlan, blocked: BlockedAction): SendPlan {
  return { ...plan, blocked: [...plan.blocked, blocked] };
}

/**
 * Drops the action being replayed, and any of `dropped` that are still to come. `replacements` are replayed
 * next.
 */
function replace(plan: SendPlan, dropped: readonly Action[], replacements: readonly Action[]): SendPlan {
  return { ...plan, rest: [...replacements, ...plan.rest.filter((action) => !dropped.includes(action))] };
}

/** Accepts or blocks `action`, according to the domain's ruling on it. */
function applyRuling(plan: SendPlan, action: Action, ruling: Ruling<BowlingEvent>): SendPlan {
  if (!ruling.ok) return block(plan, { action, refusal: ruling });
  const { game, seats, undoStack } = plan.end;
  return accept(plan, action, {
    ...plan.end,
    game: evolve(game, ruling.value),
    seats: action.type === "player-added" ? [...seats, action.seat] : seats,
    // The API's `undo` would cancel a whole batch. So a batched ball or a take-back empties the stack: neither it
    // nor anything before it is ever cancelled with the API's `undo`.
    undoStack:
      (action.type === "ball" && !action.alone) || action.type === "take-back"
        ? []
        : [...undoStack, action.serial],
  });
}

/** True if the API's `undo` would cancel exactly the action that `action` cancels. */
export function canSendAsUndo({ undoStack }: ExpectedGame, { cancels }: Action): boolean {
  return cancels !== undefined && cancels === undoStack[undoStack.length - 1];
}

/**
 * Accepts an action for which `canSendAsUndo` is true. `game` is the game as the API's `undo` will leave it.
 */
function acceptAsUndo(plan: SendPlan, action: Action, game: GameState): SendPlan {
  const { seats, undoStack } = plan.end;
  return accept(plan, action, {
    ...plan.end,
    game,
    seats: seats.slice(0, game.players.length),
    undoStack: undoStack.slice(0, -1),
  });
}

function replayAction(plan: SendPlan, action: Action): SendPlan {
  const { game } = plan.end;
  if (plan.blocked.some((earlier) => mustWaitFor(action, earlier.action))) return block(plan, { action });
  if (isFrameEdit(action)) return replayFrameEdit(plan, action);
  if (action.type === "player-changed") return replayPlayerEdit(plan, action);
  if (action.type === "undo") return replayRosterUndo(plan, action);
  if (action.type === "player-added") return replayAddition(plan, action);
  const ruling = decideEnd(game);
  // If the game is over already, there is nothing left to end.
  return ruling.ok ? applyRuling(plan, action, ruling) : replace(plan, [action], []);
}

// True if `action` must wait for the blocked action `earlier`. An action that ends the game always waits. Any
// other waits only if both actions are about the same player, and one of these holds: `earlier` adds or changes
// that player, both edit the same frame, or `action` withdraws the player.
function mustWaitFor(action: Action, earlier: Action): boolean {
  if (action.type === "end") return true;
  if (!("seat" in action && "seat" in earlier) || action.seat !== earlier.seat) return false;
  if (!isFrameEdit(earlier)) return true;
  return editsSameFrame(action, earlier) || (action.type === "player-changed" && action.now.withdrawn === true);
}

function replayAddition(plan: SendPlan, addition: PlayerAddition): SendPlan {
  const { game, earlier } = plan.end;
  const present = playerIn(plan.end, addition);
  if (present) {
    const comeback = hasLeft(present) ? [withdrawal(addition, false)] : [];
    return replace(plan, [addition], [...comeback, ...additionAsEdits(addition, game)]);
  }
  const decide =
    (addition.opening && !plan.queued.confirmed) || game.players.length === 0 ? decideJoining : decideLatecomer;
  const games = earlier.map((each) => each.game);
  return applyRuling(plan, addition, decide(game, latecomerOf(plan.end, addition), games));
}

/**
 * Returns the latecomer as the API takes them. For somebody who comes back, that is with the server's seat. If their
 * earlier game has been deleted, or their joining it was discarded, they are a newcomer instead.
 */
export function latecomerOf({ earlier }: ExpectedGame, addition: PlayerAddition): Latecomer {
  if (!addition.returns) return addition.player;
  const [seat] = earlier.flatMap((each) => {
    const player = playerIn(each, addition);
    return player ? seatOf(each.game.series?.number ?? 1, { ...player, number: numberOf(each, addition) }) : [];
  });
  return seat ? { ...addition.player, seat } : { name: addition.name, ...addition.player };
}

function replayPlayerEdit(plan: SendPlan, edit: PlayerEdit): SendPlan {
  const changes = changesToSend(plan.end, edit);
  if (Object.keys(changes).length === 0) return replace(plan, [edit], []);
  return applyRuling(plan, edit, decidePlayerChange(plan.end.game, numberOf(plan.end, edit), changes));
}

/**
 * Returns the fields of `edit` that the player does not have yet. If two people change the same field, the
 * later request wins, except that an undo leaves alone a field that someone else has set since.
 */
export function changesToSend(expected: ExpectedGame, edit: PlayerEdit): PlayerChanges {
  const { was, now, cancels } = edit;
  const player = playerIn(expected, edit);
  // Someone else may have reopened the game already, and then withdrawn a player who went home.
  if (!player || (edit.reopens && !player.ended)) return {};
  const stored = valuesBefore(player, now);
  const fields = (Object.keys(now) as (keyof PlayerChanges)[]).filter(
    (field) => stored[field] !== now[field] && (cancels === undefined || stored[field] === was[field]),
  );
  return Object.fromEntries(fields.map((field) => [field, now[field]]));
}

/** Returns the player's present value of each field that `changes` sets. */
export function valuesBefore(
  { name, handicap = 0, bumpers = false, withdrawn = false, total }: Player,
  changes: PlayerChanges,
): PlayerChanges {
  return Object.fromEntries(
    Object.entries({ name, handicap, bumpers, withdrawn, total }).filter(([field]) => field in changes),
  );
}

function replayRosterUndo(plan: SendPlan, undo: RosterUndo): SendPlan {
  const { end } = plan;
  if (!canSendAsUndo(end, undo)) return replace(plan, [undo], undo.inverse);
  if (undo.removes) return acceptAsUndo(plan, undo, { ...end.game, players: end.game.players.slice(0, -1) });
  const revert = (game: GameState, edit: PlayerEdit): GameState =>
    evolve(game, { type: "player-changed", player: numberOf(end, edit), changes: edit.now });
  return acceptAsUndo(plan, undo, undo.inverse.reduce(revert, end.game));
}

function replayFrameEdit(plan: SendPlan, edit: FrameEdit): SendPlan {
  const { game } = plan.end;
  const place = framePlaceOf(plan.end, edit);
  const isUntouched = sameFrame(frameAt(game, place), edit.was);
  const isCorrection = edit.type === "correction";
  if (isUntouched && canSendAsUndo(plan.end, edit))
    return acceptAsUndo(plan, edit, evolve(game, { type: "correction", ...place, balls: edit.now }));
  if (!isUntouched || !canBecome(game, place, edit.now) || isAbsent(game, place, edit.type === "ball"))
    return mergeEdits(plan, compareFrame(plan, edit, place));
  // These two kinds of correction are sent as take-backs and balls. The API cannot correct a frame that has not
  // begun, and a correction would turn a simulated ball into a real one.
  if (isCorrection && (edit.was.length === 0 || edit.now.some(isSimulated)))
    return replace(plan, [edit], ballByBall(edit));
  const ruling = decideFrameEdit(game, edit, place);
  // Suppose that this phone entered a plain 8 and then a ball that left the 7, while another phone entered an 8
  // that left the 4 and 6. The first balls agree, but our second is impossible after theirs, so the user has to
  // choose.
  return !ruling.ok && ruling.code === "impossible-bowl"
    ? block(plan, { action: edit, disagreement: compareFrame(plan, edit, place) })
    : applyRuling(plan, edit, ruling);
}

function decideFrameEdit(game: GameState, edit: FrameEdit, place: FramePlace): Ruling<BowlingEvent> {
  if (edit.type === "take-back") return decideTakeBack(game, place.player);
  if (edit.type === "ball") return decideBowls(game, [bowlOf(game, edit, place.player)]);
  return decideCorrection(game, place, { bowls: outcomesOf(game, edit.now) });
}

// Compares this device's version of a frame with the server's. This device's version is the result of `first`
// and of the later edits that follow on from it, which must be kept or dropped together. Suppose that this
// phone entered `3 /`, and another phone entered a 2. Dropping only our 3 and sending our 7 would store `2 7`,
// which is no spare.
function compareFrame({ end: { game }, rest }: SendPlan, first: FrameEdit, place: FramePlace): Disagreement {
  const edits: [FrameEdit, ...FrameEdit[]] = [first];
  let mine = first.now;
  for (const edit of rest.filter((action) => editsSameFrame(action, first))) {
    if (!sameFrame(edit.was, mine)) break;
    edits.push(edit);
    mine = edit.now;
  }
  const theirs = frameAt(game, place);
  const absent = isAbsent(game, place, startsWith(mine, theirs));
  return { edits, base: first.was, mine, theirs, mineFits: canBecome(game, place, mine), absent };
}

/**
 * Drops the frame's edits, rewrites them to start from the server's frame, or blocks them for the user to
 * choose.
 */
function mergeEdits(plan: SendPlan, disagreement: Disagreement): SendPlan {
  const { edits, mine, theirs, mineFits, absent } = disagreement;
  const winner = mergeFrame(disagreement);
  if (winner === "theirs") return replace(plan, edits, []);
  const refusal = refusalToJoin(plan, edits[0]);
  if (refusal) return block(plan, { action: edits[0], refusal });
  if (!winner || !mineFits || absent) return block(plan, { action: edits[0], disagreement });
  const correction = derivedCorrection(edits[0], theirs, mine);
  return replace(plan, edits, startsWith(mine, theirs) ? ballByBall(correction) : [correction]);
}

// Nobody can join a game that the server has as finished, so there is no choice to offer about a player who is not in
// it. A match is the exception, because the balls can be given to a stand-in.
function refusalToJoin({ queued, start, end }: SendPlan, edit: FrameEdit): Refusal | undefined {
  if (playerIn(end, edit) || end.game.league || whoseTurn(start.game) || whoseTurn(end.game)) return undefined;
  const detail = `Game ${queued.number} was finished without ${edit.name}, so their balls cannot be added to it.`;
  return refuse("game-over", detail);
}

// True if the player is not in the game, or is withdrawn and the edit adds balls. A withdrawn player's existing
// frames can still be corrected.
function isAbsent({ players }: GameState, { player }: FramePlace, addsBalls: boolean): boolean {
  const found = players[player - 1];
  return !found || (found.withdrawn === true && addsBalls);
}

/** Returns the person's player number, or 0 if they are not in the game. */
export function numberOf({ seats }: SeatedGame, { seat }: Pick<Person, "seat">): number {
  return seats.indexOf(seat) + 1;
}

export function playerIn(expected: SeatedGame, person: Pick<Person, "seat">): Player | undefined {
  return expected.game.players[numberOf(expected, person) - 1];
}

/** Returns the players whom an early end cut off. */
export function cutOffIn(expected: ExpectedGame): Person[] {
  return expected.game.players.flatMap(({ ended }, index) => (ended ? personAt(expected, index + 1) : []));
}

export function framePlaceOf(expected: ExpectedGame, edit: FrameEdit): FramePlace {
  return { player: numberOf(expected, edit), frame: edit.frame };
}

/** Returns the seat and the name of player number `player`, who must be in the game. */
export function personAt({ game, seats }: SeatedGame, player: number): Person {
  return { seat: seats[player - 1] ?? 0, name: game.players[player - 1]?.name ?? "" };
}

export function seatsIn(game: Game): number[] {
  return game.players.map((card) => seatOf(game.series.number, card));
}

/**
 * Returns a plan's `start` or `end` in the API's shape. A game that is not stored has a temporary id and empty
 * links, and the party of the last game that is.
 */
export function asApiGame(queue: Queue, { queued, start }: SendPlan, expected: ExpectedGame): Game {
  const { number, confirmed, playedOn, playedAt = playedOn ? noonOf(playedOn) : "" } = queued;
  const unlinked = confirmed && queued.undoesNext && { series: { ...confirmed.series, next: undefined } };
  if (confirmed && expected === start) return unlinked ? { ...confirmed, ...unlinked } : confirmed;
  const { party, startedAt, minutes, endsAt, lanes } = storedGames(queue).pop() ?? {};
  const placeholder = {
    ...(startedAt && { party, startedAt, minutes, endsAt, lanes }),
    id: `${queue.id}-${number}`,
    version: 0,
    playedAt,
    ...(playedOn && { playedOn }),
    links: { live: "", page: "" },
    series: { number },
  };
  const { game } = expected;
  // The server's game names only its last ball. Once that is taken back, the ball before it is found from the
  // turn order.
  const trail = confirmed?.last && !lastBowled(game) ? lastByTurns(game) : game.trail;
  // A league's teams refer to players by number, and a newer version may number them differently. So the teams
  // are taken from the same game as the players.
  const scoreboard = { ...scoreboardOf({ ...game, trail }), ...(game.league && { league: game.league }) };
  return { ...(confirmed ?? storedGame(queued) ?? placeholder), ...scoreboard, ...unlinked };
}
