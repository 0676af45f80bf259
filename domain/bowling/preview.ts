// What a scoreboard will show once a change is accepted, for an app that will not wait for the server.

import { allow, type Ruling } from "../ruling.ts";
import { type Bowl, decideBowls } from "./bowl.ts";
import { type BowlingEvent, evolve, type GameState, type Player, startGame } from "./game.ts";
import { profileOf } from "./profile.ts";
import { type PlayerCard, type Scoreboard, scoreboardOf } from "./scoreboard.ts";
import { judgeNext, type NextScore, type SeriesBoard } from "./series.ts";
import type { FixtureBoard } from "./teams.ts";
import { bowledBehind } from "./total-only.ts";
import { lastBowled, lastByTurns } from "./turn.ts";

/** A board names no first game, and no ruling depends on an id. */
const UNKNOWN_ID = "";

type NumberedBoard = Omit<SeriesBoard, "id"> & FixtureBoard;

/** Guarantees the scoreboard, or the refusal, that the server would give. Only the server can simulate a ball. */
export function previewBowls<Board extends Scoreboard>(board: Board, bowls: readonly Bowl[]): Ruling<Board> {
  return previewChange(board, (game) => decideBowls(game, bowls));
}

/**
 * Needs a `decide` that is not an undo. Guarantees the scoreboard, or the refusal, that the server would give, but
 * for `last`: a board knows one ball only, so when that goes, the one before it is found by the order of turns.
 */
export function previewChange<Board extends Scoreboard>(
  board: Board,
  decide: (game: GameState) => Ruling<BowlingEvent>,
): Ruling<Board> {
  const game = gameBehind(board);
  const event = decide(game);
  if (!event.ok) return event;
  const after = evolve(game, event.value);
  const trail = board.last && !lastBowled(after) ? lastByTurns(after) : after.trail;
  return allow({ ...board, ...scoreboardOf({ ...after, trail }) });
}

/**
 * Guarantees the next game's scoreboard, or the refusal, that the server would give, unless a league's desk has given
 * other lineups.
 */
export function previewNext(board: NumberedBoard, scores?: readonly NextScore[]): Ruling<Scoreboard> {
  const setup = judgeNext(gameBehind(board), { id: UNKNOWN_ID }, scores);
  return setup.ok ? allow(scoreboardOf(startGame(setup.value))) : setup;
}

/** Guarantees a game on which changes are decided as on the one that `board` shows. It has no past, and no ids. */
export function gameBehind({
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
    players: players.map(playerBehind),
    trail: last && { player: last.player, frame: last.frame, ball: last.ball },
  };
}

function playerBehind(card: PlayerCard): Player {
  return {
    ...profileOf(card),
    seat: card.seat,
    withdrawn: card.withdrawn,
    ended: card.ended,
    ...bowledBehind(card),
  };
}
