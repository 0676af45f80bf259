// What statistics need to know of some games, in a form that adds up. It counts by rack and not by frame, so the
// tenth can give three chances at a strike.

import { clearsRack, PINS, type Shot, shotsOf } from "./frame.ts";
import { TRADITIONAL } from "./scoring.ts";
import type { Result } from "./statistics.ts";
import { scoreOf } from "./total-only.ts";

const SUMS = [
  "games",
  "pinfall",
  "cleanGames",
  "strikeChances",
  "strikes",
  "firstBallPins",
  "spareChances",
  "spares",
  "singlePinChances",
  "singlePinSpares",
  "splits",
  "splitChances",
  "splitsConverted",
] as const;

const HIGHS = ["highGame", "longestStrikeRun"] as const;

export const COUNTS = [...SUMS, ...HIGHS] as const;

export type Counts = Readonly<Record<(typeof COUNTS)[number], number>>;

export interface StatisticsTally {
  readonly counts: Counts;
  readonly leaves: readonly Leave[];
  readonly series: SeriesTally;
}

export interface LinkedResult extends Result {
  /** Its game has a next one. Without this, a series is found only among results that are tallied at once. */
  readonly followed?: boolean;
}

/** A rack's first ball, and its second if one was bowled. */
interface Attempt {
  readonly first: Shot;
  readonly second?: Shot;
}

/** Takes any results, and uses only those that count; a total alone is in no figure about balls. */
export function tallyOf(results: readonly LinkedResult[]): StatisticsTally {
  return addTallies(results.filter(({ counted }) => counted).map(tallyOfGame));
}

/** Needs tallies of different results. Guarantees the figures of all those results, however they were grouped. */
export function addTallies(tallies: readonly StatisticsTally[]): StatisticsTally {
  const counts = [
    ...SUMS.map((name) => [name, tallies.reduce((sum, { counts }) => sum + counts[name], 0)]),
    ...HIGHS.map((name) => [name, tallies.reduce((high, { counts }) => Math.max(high, counts[name]), 0)]),
  ];
  return {
    counts: Object.fromEntries(counts),
    leaves: tallyLeaves(tallies.flatMap(({ leaves }) => leaves)),
    series: addSeries(tallies.map(({ series }) => series)),
  };
}

/** Guarantees a small tally with the same statistics, to which no other may be added. */
export function closeTally({ counts, leaves, series }: StatisticsTally): StatisticsTally {
  const shown = new Set([...commonest(leaves), ...mostMissed(leaves)]);
  return { counts, leaves: leaves.filter((leave) => shown.has(leave)), series: { ...series, looseEnds: [] } };
}

function tallyOfGame(result: LinkedResult): StatisticsTally {
  const { line, total, series, followed = false } = result;
  const score = scoreOf(result, result.scoring);
  const frames = total === undefined ? line.map((frame) => attemptsIn(shotsOf(frame, TRADITIONAL))) : [];
  const isClean = total === undefined && frames.every(([rack]) => rack && (isStrike(rack) || isSpare(rack)));
  const racks = frames.flat();
  return {
    counts: { games: 1, pinfall: score, highGame: score, cleanGames: Number(isClean), ...countRacks(racks) },
    leaves: racks.flatMap(leaveTried),
    series: {
      looseEnds: series ? [{ ...series, score, lacksPrevious: series.number > 1, lacksNext: followed }] : [],
    },
  };
}

function attemptsIn(shots: readonly Shot[]): Attempt[] {
  return shots.flatMap((first, index) =>
    first.rack.fresh ? [{ first, second: clearsRack(first) ? undefined : shots[index + 1] }] : [],
  );
}

function countRacks(racks: readonly Attempt[]): Omit<Counts, "games" | "pinfall" | "highGame" | "cleanGames"> {
  // A last fill ball leaves pins that nobody gets to bowl at, so it is no chance at a spare.
  const chances = racks.filter(({ second }) => second);
  const singlePins = chances.filter(({ first }) => first.ball.pins === PINS - 1);
  return {
    strikeChances: racks.length,
    strikes: racks.filter(isStrike).length,
    longestStrikeRun: strikeRun(racks),
    firstBallPins: racks.reduce((sum, { first }) => sum + first.ball.pins, 0),
    spareChances: chances.length,
    spares: chances.filter(isSpare).length,
    singlePinChances: singlePins.length,
    singlePinSpares: singlePins.filter(isSpare).length,
    splits: racks.filter(isSplit).length,
    splitChances: chances.filter(isSplit).length,
    splitsConverted: chances.filter(isSplit).filter(isSpare).length,
  };
}

function leaveTried(rack: Attempt): Leave[] {
  const { standing } = rack.first.ball;
  return standing && rack.second ? [{ standing, times: 1, converted: Number(isSpare(rack)) }] : [];
}

function strikeRun(racks: readonly Attempt[]): number {
  let run = 0;
  return racks.reduce((longest, rack) => {
    run = isStrike(rack) ? run + 1 : 0;
    return Math.max(longest, run);
  }, 0);
}

function isStrike({ first }: Attempt): boolean {
  return clearsRack(first);
}

function isSpare({ second }: Attempt): boolean {
  return second !== undefined && clearsRack(second);
}

function isSplit({ first }: Attempt): boolean {
  return first.ball.split === true;
}

// The leaves that a bowler faces most, and misses most.

const MOST_LEAVES = 10;

export interface Leave {
  readonly standing: readonly number[];
  /** How often a second ball was bowled at it. */
  readonly times: number;
  readonly converted: number;
}

/** Takes tries at leaves, or tallies of them. Guarantees one for each distinct leave, the commonest first. */
export function tallyLeaves(tries: readonly Leave[]): Leave[] {
  const tally = new Map<string, Leave>();
  for (const { standing, times, converted } of tries) {
    const before = tally.get(String(standing)) ?? { times: 0, converted: 0 };
    tally.set(String(standing), {
      standing,
      times: before.times + times,
      converted: before.converted + converted,
    });
  }
  return [...tally.values()].sort(
    (one, other) => other.times - one.times || (String(one.standing) < String(other.standing) ? -1 : 1),
  );
}

/** Needs a tally. Guarantees at most ten. */
export function commonest(tally: readonly Leave[]): Leave[] {
  return tally.slice(0, MOST_LEAVES);
}

/** Needs a tally. Guarantees at most ten, each missed at least once, the most often missed first. */
export function mostMissed(tally: readonly Leave[]): Leave[] {
  const misses = ({ times, converted }: Leave): number => times - converted;
  return commonest(tally.filter(misses).sort((one, other) => misses(other) - misses(one)));
}

// A bowler's high series: their best three games in a row, which may lie in different tallies.

/** A game that counts, in its place in a series. */
export interface SeriesGame {
  readonly key: string;
  readonly number: number;
  readonly score: number;
  /** Its series has a game before it, which has not been met. */
  readonly lacksPrevious: boolean;
  /** Its series has a game after it, which has not been met. */
  readonly lacksNext: boolean;
}

export interface SeriesTally {
  readonly high?: number;
  /** The games that may yet make three in a row with games of another tally. */
  readonly looseEnds: readonly SeriesGame[];
}

/**
 * Needs tallies of different games. Guarantees the best sum of three consecutive games of one series, if there are
 * any, and keeps only the two games on each side of a gap.
 */
export function addSeries(tallies: readonly SeriesTally[]): SeriesTally {
  const games = joined(tallies.flatMap(({ looseEnds }) => looseEnds));
  const beside = neighboursAmong(games);
  const sums = games.flatMap((game) => {
    const [previous, next] = [beside(game, -1), beside(game, 1)];
    return previous && next ? previous.score + game.score + next.score : [];
  });
  const highs = [...sums, ...tallies.flatMap(({ high }) => high ?? [])];
  return {
    high: highs.length > 0 ? highs.reduce((high, sum) => Math.max(high, sum)) : undefined,
    looseEnds: games.filter(
      (game) =>
        game.lacksPrevious || game.lacksNext || beside(game, -1)?.lacksPrevious || beside(game, 1)?.lacksNext,
    ),
  };
}

function joined(games: readonly SeriesGame[]): SeriesGame[] {
  const beside = neighboursAmong(games);
  return games.map((game) => ({
    ...game,
    lacksPrevious: game.lacksPrevious && !beside(game, -1),
    lacksNext: game.lacksNext && !beside(game, 1),
  }));
}

function neighboursAmong(
  games: readonly SeriesGame[],
): (game: SeriesGame, step: 1 | -1) => SeriesGame | undefined {
  const byPlace = new Map(games.map((game) => [`${game.key} ${game.number}`, game]));
  return ({ key, number }, step) => byPlace.get(`${key} ${number + step}`);
}
