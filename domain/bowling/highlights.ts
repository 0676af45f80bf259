// What is worth saying about a finished game: its strikes and spares, its honours, and who leads the series.

import { isClean } from "./line.ts";
import { gameFromScoreboard } from "./preview.ts";
import type { PlayerCard, Scoreboard } from "./scoreboard.ts";
import { scoringOf } from "./scoring.ts";
import type { Series, SeriesPlayer } from "./series.ts";
import { type Result, resultOf } from "./statistics.ts";
import type { StatisticsTally } from "./tally.ts";

export interface Highlights {
  /** Counted by rack, as in statistics, so a perfect game has 12. */
  readonly strikes: number;
  readonly spares: number;
  /** Only a game that counts in statistics has one, so not a game with bumpers or a simulated ball. */
  readonly honour?: "perfect" | "clean";
}

/** Needs a game and one of its players. Returns their highlights, which have no honour until the game is over. */
export function highlightsOf(board: Scoreboard, player: PlayerCard): Highlights {
  const marks = player.frames.flatMap(({ balls }) => balls.map(({ mark }) => mark));
  const count = (wanted: string): number => marks.filter((mark) => mark === wanted).length;
  const result = countedResultOf(board, player);
  const clean = result && isClean(result.line, scoringOf(board)) ? "clean" : undefined;
  const isPerfect = result && player.total === scoringOf(board).perfectGame;
  return { strikes: count("X"), spares: count("/"), honour: isPerfect ? "perfect" : clean };
}

/** Returns the player's score without handicap, or undefined unless the game is over and counts in their statistics. */
export function countedScoreOf(board: Scoreboard, player: PlayerCard): number | undefined {
  return countedResultOf(board, player) && player.total;
}

/**
 * Needs a counted score, and the bowler's earlier counted scores or just the best of them. Returns the best that it
 * beats, or undefined if it is no personal best. A tie is none, and nor is a first game.
 */
export function bestBeatenBy(score: number, earlier: readonly number[]): number | undefined {
  const best = Math.max(...earlier);
  return earlier.length > 0 && score > best ? best : undefined;
}

/**
 * Needs the tally of a bowler's other results of the same scoring. Returns an event's `personalBest`: whether `score` beats them all. Unlike
 * `bestBeatenBy`, that is true of a first result, which has none to beat.
 */
export function isPersonalBest(score: number, { counts }: StatisticsTally): boolean {
  return counts.games === 0 || bestBeatenBy(score, [counts.highGame]) !== undefined;
}

export interface Lead {
  /** More than one if they are level. */
  readonly leaders: readonly SeriesPlayer[];
  /** With handicap. */
  readonly total: number;
  /** The pins to the next best total. Absent if nobody is behind. */
  readonly margin?: number;
}

/** Returns who has the most pins with handicap, or undefined for a series of fewer than two games. */
export function leadOf({ games, players }: Series): Lead | undefined {
  const totals = players.map(({ totalWithHandicap }) => totalWithHandicap);
  const [total, second] = [...new Set(totals)].sort((one, other) => other - one);
  if (games.length < 2 || total === undefined) return undefined;
  const leaders = players.filter(({ totalWithHandicap }) => totalWithHandicap === total);
  return { leaders, total, margin: second === undefined ? undefined : total - second };
}

function countedResultOf(board: Scoreboard, { number }: PlayerCard): Result | undefined {
  const result = resultOf(gameFromScoreboard(board), number);
  return result?.counted ? result : undefined;
}
