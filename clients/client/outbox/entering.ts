// Turns what a user does into actions. Each is judged by the rules, on the game as this phone shows it.

import { type Bowl, decideBowls } from "../../../domain/bowling/bowl.ts";
import { type Correction, decideCorrection } from "../../../domain/bowling/correction.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import { type BallPlace, evolve, type FramePlace, type PlayerChanges } from "../../../domain/bowling/game.ts";
import {
  decideEnd,
  decideLatecomer,
  decidePlayerChange,
  playerNumbered,
} from "../../../domain/bowling/roster.ts";
import { judgeNext } from "../../../domain/bowling/series.ts";
import { judgeSetup, type NewPlayer } from "../../../domain/bowling/setup.ts";
import { lastBowled, turnsOf, whoseTurn } from "../../../domain/bowling/turn.ts";
import { PinfallError, upheld } from "../errors.ts";
import type { Ending, FrameEdit, Joining, PlayerEdit } from "./actions.ts";
import { type Draft, frameAt, personAt } from "./draft.ts";
import { currentOf, type Forecast, forecastsOf } from "./forecast.ts";
import { actionsOf } from "./plan.ts";
import { addGame, type Creation, changeGame, type Deed, newQueue, type Queue } from "./queue.ts";
import { valuesBefore } from "./roster-moves.ts";

const MAX_DEEDS = 200;

export interface SeriesFramePlace extends FramePlace {
  /** The game's number in its series. @default the game that is shown */
  readonly game?: number;
}

export function created(id: string, creation: Creation): Queue {
  upheld(judgeSetup(creation.game));
  return { ...newQueue(id, { number: 1, playedAt: creation.game.playedAt }), creation };
}

export function withBowls(queue: Queue, bowls: readonly Bowl[]): Queue {
  const forecast = forecastFor(queue);
  let { draft } = forecast;
  const edits = bowls.flatMap((bowl, index) => {
    draft = { ...draft, game: evolve(draft.game, upheld(decideBowls(draft.game, [bowl]))) };
    const place = lastBowled(draft.game);
    return place ? [ballAt(draft, place, queue.serial + 1 + index)] : [];
  });
  return entered(queue, forecast, edits);
}

/** Needs, as `was`, the frame that the user had before them. */
export function withCorrection(
  queue: Queue,
  place: SeriesFramePlace,
  correction: Correction,
  was?: Frame,
): Queue {
  const forecast = forecastFor(queue, place.game);
  const { draft } = forecast;
  const edit: FrameEdit = {
    type: "correction",
    serial: queue.serial + 1,
    ...personAt(draft, place.player),
    frame: place.frame,
    was: was ?? frameAt(draft.game, place),
    now: frameAt(evolve(draft.game, upheld(decideCorrection(draft.game, place, correction))), place),
  };
  return entered(queue, forecast, [edit]);
}

export function withLatecomer(queue: Queue, player: NewPlayer): Queue {
  const forecast = forecastFor(queue);
  upheld(decideLatecomer(forecast.draft.game, player));
  return entered(queue, forecast, [joining(queue, forecast, player)]);
}

export function withPlayerChange(queue: Queue, number: number, changes: PlayerChanges, inGame?: number): Queue {
  const forecast = forecastFor(queue, inGame);
  const { game } = forecast.draft;
  const event = upheld(decidePlayerChange(game, number, changes));
  const now = "changes" in event ? (event.changes as PlayerChanges) : {};
  const edit: PlayerEdit = {
    type: "player-changed",
    serial: queue.serial + 1,
    ...personAt(forecast.draft, number),
    was: valuesBefore(upheld(playerNumbered(game, number)), now),
    now,
  };
  return JSON.stringify(edit.was) === JSON.stringify(now) ? queue : entered(queue, forecast, [edit]);
}

export function withEnd(queue: Queue): Queue {
  const forecast = forecastFor(queue);
  const { draft } = forecast;
  upheld(decideEnd(draft.game));
  const withdraws = turnsOf(draft.game).flatMap((turn) => (turn ? [personAt(draft, turn.player)] : []));
  const ending: Ending = { type: "end", serial: queue.serial + 1, withdraws };
  return entered(queue, forecast, [ending]);
}

export function withNext(queue: Queue, playedAt: string): Queue {
  const { queued, draft } = forecastFor(queue);
  const { game } = draft;
  // Someone else's next game may arrive just before the tap that asks for one.
  const justBegun = queued.number > 1 && whoseTurn(game) && game.players.every(({ line }) => line.length === 0);
  if (justBegun) return queue;
  upheld(judgeNext(game, { id: queue.id }));
  const number = queued.number + 1;
  return queue.games.some((later) => later.number === number)
    ? queue
    : addGame({ ...queue, serial: queue.serial + 1 }, { number, playedAt });
}

/** Lets an undo know a ball that the user had the server simulate. Needs the game with that ball in it. */
export function withStoredBall(queue: Queue, number: number, place: BallPlace): Queue {
  const serial = queue.serial + 1;
  const deed = { game: number, action: ballAt(forecastFor(queue, number).start, place, serial) };
  return { ...queue, serial, deeds: [...queue.deeds, deed] };
}

/** The edit that put a ball of `draft` in its place. */
export function ballAt(draft: Draft, place: BallPlace, serial: number): FrameEdit {
  const now = frameAt(draft.game, place).slice(0, place.ball);
  return {
    type: "ball",
    serial,
    ...personAt(draft, place.player),
    frame: place.frame,
    was: now.slice(0, -1),
    now,
  };
}

/** The queue's next action, as the adding of a latecomer. */
export function joining(queue: Queue, { start, draft }: Forecast, player: NewPlayer): Joining {
  const serial = queue.serial + 1;
  const taken = [...new Set([...start.seats, ...draft.seats])];
  return { type: "player-added", serial, seat: -serial, name: player.name.trim(), player, taken };
}

/** That of the game with this number, or else of the game that is shown. */
export function forecastFor(queue: Queue, number?: number): Forecast {
  const forecasts = forecastsOf(queue);
  const found =
    number === undefined ? currentOf(forecasts) : forecasts.find(({ queued }) => queued.number === number);
  if (!found) throw new PinfallError("not-found", `This device has no game ${number} of the series.`);
  return found;
}

function entered(queue: Queue, forecast: Forecast, actions: readonly Deed["action"][]): Queue {
  const game = forecast.queued.number;
  return {
    ...changeGame(queue, game, { actions: actionsOf(forecast, actions) }),
    serial: queue.serial + actions.length,
    deeds: [...queue.deeds, ...actions.map((action) => ({ game, action }))].slice(-MAX_DEEDS),
  };
}
