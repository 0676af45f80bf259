// A queue as an app sees it.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import { type Series, seriesOf } from "../../../domain/bowling/series.ts";
import { turnOf, whoseTurn } from "../../../domain/bowling/turn.ts";
import { counted } from "../../words.ts";
import type { Game } from "../types.ts";
import { bowlsAmong, type Conflict, conflictIn } from "./conflict.ts";
import { boardOf, currentOf, type Forecast, forecastsOf } from "./forecast.ts";
import { type Queue, storedGame, waitingIn } from "./queue.ts";
import { type Undoable, undoableIn } from "./undo.ts";

export interface OutboxSummary {
  /** The local id, which reopens the outbox. */
  readonly id: string;
  /** The account that `Outbox.create` was given. */
  readonly bowlerId?: string;
  /** The game being played, with what waits in it. Its `version` is the last that the server confirmed. */
  readonly game: Game;
  /** Every game of the series that is known, in order, each with what waits in it. */
  readonly games: readonly Game[];
  /** `game` is on the server. Until then its id is a stand-in, and its links are empty. */
  readonly stored: boolean;
  readonly series: Series;
  /** Everything that the server has not acknowledged: each ball, change and game. */
  readonly waiting: number;
  /** How many of those are balls. */
  readonly waitingBalls: number;
  readonly held?: HeldBack;
  /** The server has said that `game` is gone. */
  readonly deleted: boolean;
  /** The ids of all the series' games that are known to be deleted, such as a successor. `series` leaves them out. */
  readonly gone: readonly string[];
  readonly conflict?: Conflict;
  /** What `undo` would cancel. */
  readonly undoable?: Undoable;
}

/** The part of what waits that must follow a ball which nobody has entered. It is not in `game` until then. */
export interface HeldBack {
  readonly count: number;
  readonly bowls: readonly Bowl[];
  /** A sentence that says which ball. */
  readonly detail: string;
}

export function summaryOf(queue: Queue): OutboxSummary {
  const forecasts = forecastsOf(queue);
  const current = currentOf(forecasts);
  const game = boardOf(queue, current, current.draft);
  const games = forecasts.map((each) => (each === current ? game : boardOf(queue, each, each.draft)));
  const conflict = conflictIn(queue);
  return {
    id: queue.id,
    bowlerId: queue.creation?.owner?.bowlerId,
    game,
    games,
    stored: Boolean(storedGame(current.queued)),
    series: seriesOf(games.filter(({ id }) => !queue.gone.includes(id))),
    waiting: waitingIn(queue.games),
    waitingBalls: queue.games.flatMap(({ actions }) => actions).filter(({ type }) => type === "ball").length,
    held: conflict ? undefined : heldBack(current, waitingIn(queue.games.slice(forecasts.length))),
    deleted: queue.gone.includes(game.id),
    gone: queue.gone,
    conflict,
    undoable: undoableIn(queue, current),
  };
}

function heldBack(current: Forecast, inLaterGames: number): HeldBack | undefined {
  const { game } = current.draft;
  const blocked = current.blocks.map((block) => block.blocked);
  const count = blocked.length + inLaterGames;
  const bowls = bowlsAmong(blocked, current);
  const turn = (game.order !== "rotation" && turnOf(game, bowls[0]?.player ?? 0)) || whoseTurn(game);
  if (count === 0 || !turn) return undefined;
  const what =
    blocked.length > 0 ? counted(bowls.length || count, bowls.length ? "ball" : "change") : "The next game";
  const detail = `${what} will go in once ball ${turn.ball} of ${turn.name}'s frame ${turn.frame} is entered.`;
  return { count, bowls, detail };
}
