// Predicts the scoreboard after a change, so that an app can show it without waiting for the server.

import { allow, type Ruling } from "../ruling.ts";
import { type Bowl, decideBowls } from "./bowl.ts";
import type { Attendance } from "./coming-back.ts";
import { type BowlingEvent, evolve, type GameState, type Player, startGame } from "./game.ts";
import { profileOf } from "./profile.ts";
import { judgeLatecomers } from "./roster.ts";
import { type PlayerCard, type Scoreboard, scoreboardOf } from "./scoreboard.ts";
import { judgeNext, type NextScore, type SeriesBoard, type Turnover } from "./series.ts";
import type { FixtureBoard } from "./teams.ts";
import { lineOrTotalOf } from "./total-only.ts";
import { lastBowled, lastByTurns } from "./turn.ts";

/**
 * Stands in for every game id. A scoreboard lacks the id of its series' first game, and no rule depends on an
 * id, so any value will do.
 */
const UNKNOWN_ID = "";

type NumberedBoard = Omit<SeriesBoard, "id"> & FixtureBoard;

/**
 * Returns the scoreboard, or the refusal, that the server would give for `bowls`. A simulated ball is refused,
 * because only the server can choose its count.
 */
export function previewBowls<Board extends Scoreboard>(board: Board, bowls: readonly Bowl[]): Ruling<Board> {
  return previewChange(board, (game) => decideBowls(game, bowls));
}

/**
 * Needs any `decide` function except `decideUndo`. Returns the scoreboard, or the refusal, that the server
 * would give. Only the field `last` may differ from the server's: a scoreboard records only its last ball, so
 * if the change removes that ball, the ball before it is inferred from the order of turns.
 */
export function previewChange<Board extends Scoreboard>(
  board: Board,
  decide: (game: GameState) => Ruling<BowlingEvent>,
): Ruling<Board> {
  const game = gameFromScoreboard(board);
  const event = decide(game);
  if (!event.ok) return event;
  const after = evolve(game, event.value);
  const trail = board.last && !lastBowled(after) ? lastByTurns(after) : after.trail;
  return allow({ ...board, ...scoreboardOf({ ...after, trail }) });
}

/**
 * Returns the next game's scoreboard, or the refusal, that the server would give. In a league's match the
 * server's may differ, if the desk has changed the lineups. For somebody who comes back from a game before `board`,
 * it needs the `earlier` games of the series.
 */
export function previewNext(
  board: NumberedBoard,
  scores?: readonly NextScore[],
  turnover: Turnover = {},
  earlier: readonly Attendance[] = [],
): Ruling<Scoreboard> {
  const next = judgeNext(gameFromScoreboard(board), { id: UNKNOWN_ID }, scores, turnover);
  const setup = next.ok ? judgeLatecomers(next.value, turnover.latecomers, [...earlier, board]) : next;
  return setup.ok ? allow(scoreboardOf(startGame(setup.value))) : setup;
}

/**
 * Rebuilds a game's state from its scoreboard, well enough to decide changes on it as the server would. The
 * state has nothing to undo, and no real ids.
 */
export function gameFromScoreboard({
  scoring,
  order,
  maxGames,
  series,
  league,
  players,
  last,
}: NumberedBoard): GameState {
  const number = series?.number ?? 1;
  return {
    scoring,
    order,
    maxGames,
    series: number > 1 ? { number, first: UNKNOWN_ID, previous: UNKNOWN_ID } : undefined,
    league,
    players: players.map(playerFromCard),
    trail: last && { player: last.player, frame: last.frame, ball: last.ball },
  };
}

function playerFromCard(card: PlayerCard): Player {
  return {
    ...profileOf(card),
    seat: card.seat,
    withdrawn: card.withdrawn,
    ended: card.ended,
    ...lineOrTotalOf(card),
  };
}
