// A bowler's results, and the statistics that come from them: averages, rates and records.

import { groupBy } from "../group-by.ts";
import { averageOver, rate } from "./average.ts";
import type { GameState, Player } from "./game.ts";
import { nextBall } from "./line.ts";
import { gameFromScoreboard } from "./preview.ts";
import type { Scorecard } from "./scorecard.ts";
import { SCORING_NAMES, SCORINGS, type ScoringName } from "./scoring.ts";
import type { SeriesBoard } from "./series.ts";
import { commonestLeaves, type Leave, mostMissedLeaves, type Tallies, talliesOf, tallyIn } from "./tally.ts";
import { type ThreeBallFigures, threeBallFiguresOf } from "./three-ball-figures.ts";
import { type LineOrTotal, lineOrTotalOf } from "./total-only.ts";
import { whoseTurn } from "./turn.ts";

/** One finished game in a bowler's history. */
export interface Result extends LineOrTotal {
  readonly scoring: ScoringName;
  readonly handicap?: number;
  /**
   * Whether the game counts in the statistics of its scoring. False for a no-tap, World Bowling, Baker, withdrawn or simulated
   * game, and for one with bumpers.
   */
  readonly counted: boolean;
  /** The game's number in its series, and a `key` that all results of that series share. */
  readonly series?: { readonly key: string; readonly number: number };
}

/** A rate is a fraction from 0 to 1. Rates, averages and `highGame` are absent if there were no attempts. */
export interface Statistics extends ThreeBallFigures {
  /** The other scorings in which there is a counted result, with the most games first. Absent if there are none. */
  readonly otherScorings?: readonly ScoringName[];
  readonly games: number;
  readonly pinfall: number;
  readonly average?: number;
  readonly highGame?: number;
  /** The highest total of three consecutive games in one series. */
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

/** One result in a bowler's history, as the API shows it. */
export interface ResultCard extends Scorecard, Pick<Result, "scoring" | "counted" | "series"> {
  readonly totalOnly?: true;
}

/** A game as the API shows it, with the id of the previous game in its series. */
export interface LinkedBoard extends SeriesBoard {
  readonly series?: { readonly number: number; readonly previous?: string };
}

/**
 * Returns the result of player `number`, or undefined unless both the game and that player's line are finished.
 * The result's `series.key` is the id of the series' first game. A game's state lacks its own id, so the result
 * of a first game has no `series`.
 */
export function resultOf(game: GameState, number: number): Result | undefined {
  const player = game.players[number - 1];
  return player && !whoseTurn(game) ? resultOfLine(game, player) : undefined;
}

/** Like `resultOf`, but needs only the player's own line to be finished, and not the whole game. */
export function resultOfLine(game: GameState, player: Player): Result | undefined {
  const { line, total, handicap, lineup, bumpers, withdrawn } = player;
  if (total === undefined && nextBall(line, SCORINGS[game.scoring])) return undefined;
  const simulated = line.some((frame) => frame.some((ball) => ball.simulated));
  return {
    line,
    total,
    scoring: game.scoring,
    handicap,
    counted: SCORINGS[game.scoring].counted && !lineup && !bumpers && !withdrawn && !simulated,
    series: game.series && { key: game.series.first, number: game.series.number },
  };
}

/**
 * Needs results in any order. Returns the statistics of those that are `counted` and have that `scoring`. A
 * result that has only a total is left out of every figure about balls.
 */
export function statisticsOf(results: readonly Result[], scoring?: ScoringName): Statistics {
  return statisticsFrom(talliesOf(results), scoring);
}

/**
 * Returns the statistics of each group of results, in the order of the groups' keys. A result that is not counted, that
 * has another `scoring`, or for which `keyOf` returns undefined, is in no group.
 */
export function statisticsByGroup<Grouped extends Result>(
  results: readonly Grouped[],
  keyOf: (result: Grouped) => string | undefined,
  scoring: ScoringName = "traditional",
): (Statistics & { readonly key: string })[] {
  const counted = results.filter((result) => result.counted && result.scoring === scoring);
  return [...groupBy(counted, keyOf)]
    .flatMap(([key, group]) => (key === undefined ? [] : { key, ...statisticsOf(group, scoring) }))
    .sort((one, other) => (one.key < other.key ? -1 : 1));
}

/** Needs the tallies of some results. Returns the same statistics as `statisticsOf` does for those results. */
export function statisticsFrom(tallies: Tallies, scoring: ScoringName = "traditional"): Statistics {
  const { counts, leaves, series, threeBall } = tallyIn(tallies, scoring);
  const others = scoringsByGames(tallies).filter((other) => other !== scoring);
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
    leaves: commonestLeaves(leaves),
    missedLeaves: mostMissedLeaves(leaves),
    ...(threeBall && threeBallFiguresOf(threeBall, SCORINGS[scoring])),
    ...(others.length > 0 && { otherScorings: others }),
  };
}

function scoringsByGames(tallies: Tallies): ScoringName[] {
  const gamesOf = (scoring: ScoringName): number => tallies[scoring]?.counts.games ?? 0;
  return SCORING_NAMES.filter(gamesOf).sort((one, other) => gamesOf(other) - gamesOf(one));
}

/**
 * Needs any selection of a bowler's results from the API, such as those bowled with a certain bowling ball or
 * on a certain lane. Returns the statistics that the server would give for just those results.
 */
export function statisticsOfResults(cards: readonly ResultCard[], scoring?: ScoringName): Statistics {
  return statisticsOf(
    cards.map((card) => ({ ...card, total: undefined, ...lineOrTotalOf(card) })),
    scoring,
  );
}

/**
 * Needs any selection of games from the API, and `playerIn`, which returns the bowler's player number in a
 * game, or undefined if they did not play. Returns the statistics that the server would give for just those
 * games.
 */
export function statisticsOfGames<Board extends LinkedBoard>(
  boards: readonly Board[],
  playerIn: (board: Board) => number | undefined,
  scoring?: ScoringName,
): Statistics {
  const numberOf = ({ series }: Board): number => series?.number ?? 1;
  // A game names only the previous game, not the first. So each series is keyed by its earliest game in
  // `boards`.
  const earliest = new Map<string | undefined, string>();
  const results: Result[] = [];
  for (const board of [...boards].sort((one, other) => numberOf(one) - numberOf(other))) {
    const key = earliest.get(board.series?.previous) ?? board.id;
    earliest.set(board.id, key);
    const result = resultOf(gameFromScoreboard(board), playerIn(board) ?? 0);
    if (result) results.push({ ...result, series: { key, number: numberOf(board) } });
  }
  return statisticsOf(results, scoring);
}
