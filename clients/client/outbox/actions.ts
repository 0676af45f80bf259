// Turns what the user enters into actions, and adds those to the queue. The domain's rules judge each entry
// against the game that this device shows, and an entry that they refuse throws a PinfallError.

import { type Bowl, decideBowls } from "../../../domain/bowling/bowl.ts";
import { type Correction, decideCorrection } from "../../../domain/bowling/correction.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import { type BallPlace, evolve, type FramePlace, type PlayerChanges } from "../../../domain/bowling/game.ts";
import { type GameDate, judgeDate } from "../../../domain/bowling/game-date.ts";
import {
  decideEnd,
  decideJoining,
  decideLatecomer,
  decidePlayerChange,
  playerNumbered,
} from "../../../domain/bowling/roster.ts";
import { type Latecomer, playerInSeat } from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { lastBowled, turnsOf } from "../../../domain/bowling/turn.ts";
import { PinfallError, valueOrThrow } from "../errors.ts";
import type { Account, NewGame, NewMyGame } from "../types.ts";
import { inAnyOrder, replacedBy, shownIn } from "./ahead.ts";
import { frameAt } from "./frames.ts";
import {
  actionsOf,
  currentPlan,
  cutOffIn,
  type ExpectedGame,
  personAt,
  planFor,
  type SendPlan,
  valuesBefore,
} from "./merge.ts";
import {
  changeGame,
  type FrameEdit,
  isFrameEdit,
  newQueue,
  type PlayerAddition,
  type PlayerEdit,
  type Queue,
  type UndoEntry,
} from "./queue.ts";

const MAX_UNDO_ENTRIES = 200;
const LONE_BALLS = 6;

export interface SeriesFramePlace extends FramePlace {
  /** The game's number in its series. @default the game that is shown */
  readonly game?: number;
}

/**
 * Returns the queue of a series that starts on this device. The account's name is copied into the request here,
 * so that a retry has the same body even if the account has been renamed in the meantime.
 */
export function queueForNewGame(
  id: string,
  newGame: NewGame | NewMyGame,
  account?: Account,
  key?: string,
): Queue {
  const given: NewMyGame["players"] = newGame.players;
  const mine = given.flatMap(({ me }, index) => (me ? index + 1 : []));
  if (mine.length > 0 && !account)
    throw new PinfallError("missing-token", "A player can be `me` only if Outbox.create is given the account.");
  if (mine.length > 1) throw new PinfallError("invalid-request", "Only one player can be me.");
  const players = given.map(({ me, ...player }) => ({
    ...player,
    name: player.name ?? (me && account ? account.name : ""),
  }));
  const date = dateOf(newGame);
  const game = { ...newGame, players, ...date };
  const owner = account && { bowlerId: account.bowlerId, player: mine[0] };
  valueOrThrow(judgeSetup(game));
  return { ...newQueue(id, { number: 1, ...date }), creation: { game, key, owner } };
}

/** Returns the date that was given, or else the present time, so that a game that is sent late keeps its date. */
export function dateOf({ playedAt, playedOn }: GameDate): GameDate {
  valueOrThrow(judgeDate({ playedAt, playedOn }));
  return playedOn === undefined ? { playedAt: playedAt ?? new Date().toISOString() } : { playedOn };
}

/** With `outOfTurn`, a bowl may be for a player who is not up. It then waits for the balls that come before it. */
export function withBowls(queue: Queue, bowls: readonly Bowl[], outOfTurn = false): Queue {
  const plan = requirePlan(queue);
  const { shown } = shownIn(plan);
  const ahead = outOfTurn || shown !== plan.end || undefined;
  const alone = followsLatecomer(queue) || undefined;
  let end = outOfTurn ? inAnyOrder(shown) : shown;
  const edits = bowls.flatMap((bowl, index) => {
    end = { ...end, game: evolve(end.game, valueOrThrow(decideBowls(end.game, [bowl]))) };
    const place = lastBowled(end.game);
    return place ? [{ ...ballEdit(end, place, queue.serial + 1 + index), ahead, alone }] : [];
  });
  return enqueue(queue, plan, edits);
}

// Only the API's `undo` removes a latecomer, and it must first cancel each later request. So the first few balls after
// a latecomer are sent one by one, in case the user undoes them and then the latecomer.
function followsLatecomer({ deeds }: Queue): boolean {
  return deeds.slice(-LONE_BALLS).some(({ action, before }) => action.type === "player-added" && !before);
}

/**
 * Returns the queue with a correction of one frame added. `was` is the frame as the user saw it when they began
 * the correction. It defaults to the frame that this device shows now.
 */
export function withCorrection(
  queue: Queue,
  place: SeriesFramePlace,
  correction: Correction,
  was?: Frame,
): Queue {
  const plan = requirePlan(queue, place.game);
  const { shown } = shownIn(plan);
  const { game } = shown;
  const edit: FrameEdit = {
    type: "correction",
    serial: queue.serial + 1,
    ...personAt(plan.end, place.player),
    frame: place.frame,
    was: was ?? frameAt(game, place),
    now: frameAt(evolve(game, valueOrThrow(decideCorrection(game, place, correction))), place),
    ahead: shown !== plan.end || undefined,
  };
  return enqueue(queue, plan, [edit]);
}

export function withLatecomer(queue: Queue, latecomer: Latecomer): Queue {
  const plan = requirePlan(queue);
  return enqueue(queue, plan, [judgedAddition(queue, plan, latecomer)]);
}

/**
 * Returns the action that adds a latecomer, or throws if the rules refuse them. A `seat` is one that the app was shown.
 * `opening` is for a latecomer who is named at the start of the game.
 */
export function judgedAddition(
  queue: Queue,
  plan: SendPlan,
  latecomer: Latecomer,
  opening?: true,
): PlayerAddition {
  const { game, earlier } = plan.end;
  const decide = opening ? decideJoining : decideLatecomer;
  const joined = evolve(
    game,
    valueOrThrow(
      decide(
        game,
        latecomer,
        earlier.map((each) => each.game),
      ),
    ),
  );
  const { seat, ...player } = latecomer;
  const name = joined.players[game.players.length]?.name ?? "";
  const [known] = earlier.flatMap((each) => each.seats[(playerInSeat(each.game, seat ?? 0) ?? 0) - 1] ?? []);
  return { ...playerAddition(queue, plan, { name, seat: known }, player), opening };
}

export function withPlayerChange(queue: Queue, number: number, changes: PlayerChanges, inGame?: number): Queue {
  const plan = requirePlan(queue, inGame);
  const { game } = plan.end;
  const event = valueOrThrow(decidePlayerChange(game, number, changes));
  const now = "changes" in event ? (event.changes as PlayerChanges) : {};
  const edit: PlayerEdit = {
    type: "player-changed",
    serial: queue.serial + 1,
    ...personAt(plan.end, number),
    was: valuesBefore(valueOrThrow(playerNumbered(game, number)), now),
    now,
  };
  return JSON.stringify(edit.was) === JSON.stringify(now) ? queue : enqueue(queue, plan, [edit]);
}

export function withEnd(queue: Queue): Queue {
  const plan = requirePlan(queue);
  const { end } = plan;
  valueOrThrow(decideEnd(end.game));
  const withdraws = turnsOf(end.game).flatMap((turn) => (turn ? [personAt(end, turn.player)] : []));
  return enqueue(queue, plan, [{ type: "end", serial: queue.serial + 1, withdraws }]);
}

/**
 * Adds a ball that the server simulated to the undo history. The queue must already hold the server's version
 * of game `number` with that ball in it.
 */
export function withSimulatedBall(queue: Queue, number: number, place: BallPlace): Queue {
  const serial = queue.serial + 1;
  const entry = { game: number, action: ballEdit(requirePlan(queue, number).start, place, serial) };
  return { ...queue, serial, deeds: [...queue.deeds, entry] };
}

/** Returns the edit that adds the ball at `place`. The game must have that ball already. */
export function ballEdit(expected: ExpectedGame, place: BallPlace, serial: number): FrameEdit {
  const now = frameAt(expected.game, place).slice(0, place.ball);
  return {
    type: "ball",
    serial,
    ...personAt(expected, place.player),
    frame: place.frame,
    was: now.slice(0, -1),
    now,
  };
}

/**
 * Returns the action that adds a latecomer, with the queue's next serial number. Only somebody who comes back has a
 * `seat`. Until the server gives a newcomer one, the negative of that serial stands in for it.
 */
export function playerAddition(
  queue: Queue,
  { start, end }: SendPlan,
  { name, seat }: { readonly name: string; readonly seat?: number },
  player: Latecomer = seat ? {} : { name },
): PlayerAddition {
  const serial = queue.serial + 1;
  const taken = [...new Set([...start.seats, ...end.seats])];
  return {
    type: "player-added",
    serial,
    seat: seat ?? -serial,
    name,
    player,
    taken,
    returns: seat ? true : undefined,
  };
}

/**
 * Returns the result of replaying the waiting actions of game `number` or, without a number, of the game that
 * is shown. Throws if the queue has no plan for that game.
 */
export function requirePlan(queue: Queue, number?: number): SendPlan {
  const plan = number === undefined ? currentPlan(queue) : planFor(queue, number);
  if (!plan) throw new PinfallError("not-found", `This device has no game ${number} of the series.`);
  return plan;
}

function enqueue(queue: Queue, plan: SendPlan, added: readonly UndoEntry["action"][]): Queue {
  const game = plan.queued.number;
  const cutOff = cutOffIn(plan.end).length || undefined;
  const replaced = added.filter(isFrameEdit).flatMap((edit) => (edit.ahead ? replacedBy(edit, plan) : []));
  const actions = actionsOf(plan, added).filter((action) => !replaced.includes(action));
  const deeds = queue.deeds.filter(({ action }) => !replaced.some(({ serial }) => serial === action.serial));
  return {
    ...changeGame(queue, game, { actions }),
    serial: queue.serial + added.length,
    deeds: [...deeds, ...added.map((action) => ({ game, action, cutOff }))].slice(-MAX_UNDO_ENTRIES),
  };
}
