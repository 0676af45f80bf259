// A bowler's statistics: the averages, rates and records that a tally of their games gives.

import { averageOver } from "./average.ts";
import type { GameState } from "./game.ts";
import { nextBall } from "./line.ts";
import { gameBehind } from "./preview.ts";
import type { Scorecard } from "./scorecard.ts";
import { SCORINGS, type ScoringName } from "./scoring.ts";
import type { SeriesBoard } from "./series.ts";
import { commonest, type Leave, mostMissed, type StatisticsTally, tallyOf } from "./tally.ts";
import { type Bowled, bowledBehind } from "./total-only.ts";
import { whoseTurn } from "./turn.ts";

// What a finished game leaves in a bowler's history, and whether it counts towards their average.

export interface Result extends Bowled {
  readonly scoring: ScoringName;
  readonly handicap?: number;
  /** False for a no-tap, World Bowling, Baker, withdrawn or simulated game. */
  readonly counted: boolean;
  /** Its place in a series, all of whose results have one `key`. */
  readonly series?: { readonly key: string; readonly number: number };
}

/**
 * Gives player `number`'s result, or nothing unless both the game and their line are finished. The key of
 * its series is the first game's id, so a first game, which does not know its own, gives none.
 */
export function resultOf(game: GameState, number: number): Result | undefined {
  const player = game.players[number - 1];
  if (!player || whoseTurn(game)) return undefined;
  const { line, total, handicap, lineup, withdrawn } = player;
  if (total === undefined && nextBall(line, SCORINGS[game.scoring])) return undefined;
  const simulated = line.some((frame) => frame.some((ball) => ball.simulated));
  return {
    line,
    total,
    scoring: game.scoring,
    handicap,
    counted: game.scoring === "traditional" && !lineup && !withdrawn && !simulated,
    series: game.series && { key: game.series.first, number: game.series.number },
  };
}

/** A rate is a fraction from 0 to 1. It is absent, as are averages and `highGame`, where there were no attempts. */
export interface Statistics {
  readonly games: number;
  readonly pinfall: number;
  readonly average?: number;
  readonly highGame?: number;
  /** The best three consecutive games of one series. */
  readonly highSeries?: number;
  readonly cleanGames: number;
  readonly longestStrikeRun: number;
  readonly strikeChances: number;
  readonly strikes: number;
  readonly strikeRate?: number;
  readonly firstBallAverage?: number;
  readonly spareChances: number;
  readonly spares: number;
  readonly spareRate?: number;
  readonly opens: number;
  readonly openRate?: number;
  readonly singlePinChances: number;
  readonly singlePinSpares: number;
  readonly singlePinRate?: number;
  readonly splits: number;
  readonly splitChances: number;
  readonly splitsConverted: number;
  readonly splitRate?: number;
  readonly leaves: readonly Leave[];
  readonly missedLeaves: readonly Leave[];
}

/**
 * Takes any results, and uses only those that count; a total alone is in no figure about balls. Guarantees the same
 * figures in whatever order they come.
 */
export function statisticsOf(results: readonly Result[]): Statistics {
  return statisticsFrom(tallyOf(results));
}

/** Guarantees what `statisticsOf` gives for the results that were tallied. */
export function statisticsFrom({ counts, leaves, series }: StatisticsTally): Statistics {
  const { firstBallPins, highGame, ...shown } = counts;
  const opens = counts.spareChances - counts.spares;
  return {
    ...shown,
    average: averageOver(counts),
    highGame: counts.games > 0 ? highGame : undefined,
    highSeries: series.high,
    strikeRate: rate(counts.strikes, counts.strikeChances),
    firstBallAverage: rate(firstBallPins, counts.strikeChances),
    spareRate: rate(counts.spares, counts.spareChances),
    opens,
    openRate: rate(opens, counts.spareChances + counts.strikes),
    singlePinRate: rate(counts.singlePinSpares, counts.singlePinChances),
    splitRate: rate(counts.splitsConverted, counts.splitChances),
    leaves: commonest(leaves),
    missedLeaves: mostMissed(leaves),
  };
}

function rate(count: number, attempts: number): number | undefined {
  return attempts > 0 ? Math.round((count / attempts) * 10_000) / 10_000 : undefined;
}

// A bowler's statistics from what the API shows, for an app that picks the games itself: by ball, lane or league.

/** An item of a bowler's history. */
export interface ResultCard extends Scorecard, Pick<Result, "scoring" | "counted" | "series"> {
  readonly totalOnly?: true;
}

/** A game as the API shows it. */
export interface LinkedBoard extends SeriesBoard {
  readonly series?: { readonly number: number; readonly previous?: string };
}

/** Takes any of a bowler's results. Guarantees the figures that the server would give for just those. */
export function statisticsOfResults(cards: readonly ResultCard[]): Statistics {
  return statisticsOf(cards.map((card) => ({ ...card, total: undefined, ...bowledBehind(card) })));
}

/**
 * Takes any games, and the bowler's player number in each, or nothing where they did not play. Guarantees the figures
 * that the server would give for just those.
 */
export function statisticsOfGames<Board extends LinkedBoard>(
  boards: readonly Board[],
  playerIn: (board: Board) => number | undefined,
): Statistics {
  const numberOf = ({ series }: Board): number => series?.number ?? 1;
  // A game names only the one before it, so a series is known by the earliest of its games that is here.
  const earliest = new Map<string | undefined, string>();
  const results: Result[] = [];
  for (const board of [...boards].sort((one, other) => numberOf(one) - numberOf(other))) {
    const key = earliest.get(board.series?.previous) ?? board.id;
    earliest.set(board.id, key);
    const result = resultOf(gameBehind(board), playerIn(board) ?? 0);
    if (result) results.push({ ...result, series: { key, number: numberOf(board) } });
  }
  return statisticsOf(results);
}
