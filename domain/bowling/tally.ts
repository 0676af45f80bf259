// A tally: the counts over some games from which a bowler's statistics are calculated. It counts by rack and
// not by frame, so the tenth frame can give three chances at a strike.

import { groupBy } from "../group-by.ts";
import { clearsRack, possibleLeaves, rackAfter, type Shot, shotsOf } from "./frame.ts";
import { isClean } from "./line.ts";
import { type ScoringName, scoringOf } from "./scoring.ts";
import type { Result } from "./statistics.ts";
import { addSums, type Sums, threeBallSumsOf } from "./three-ball-figures.ts";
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

const MOST_LEAVES = 10;

export const COUNTS = [...SUMS, ...HIGHS] as const;

export type Counts = Readonly<Record<(typeof COUNTS)[number], number>>;

export interface StatisticsTally {
  readonly counts: Counts;
  readonly leaves: readonly Leave[];
  /** `high` is the best total of three consecutive games of one series, if there are any. */
  readonly series: { readonly high?: number };
  /** Only in a game with three balls to a rack, and only if some result has balls. */
  readonly threeBall?: Sums;
}

/** A bowler's tallies: one for each scoring in which they have a counted result. */
export type Tallies = Readonly<Partial<Record<ScoringName, StatisticsTally>>>;

export interface Leave {
  readonly standing: readonly number[];
  /** How often a second ball was bowled at it. */
  readonly times: number;
  readonly converted: number;
}

/** A rack's first ball, and its second if one was bowled. */
interface Attempt {
  readonly first: Shot;
  readonly second?: Shot;
}

/** Needs results of any games. Returns a tally for each scoring that has a counted result. */
export function talliesOf(results: readonly Result[]): Tallies {
  const byScoring = groupBy(
    results.filter(({ counted }) => counted),
    ({ scoring }) => scoring,
  );
  return Object.fromEntries([...byScoring].map(([scoring, own]) => [scoring, tallyOf(own)]));
}

/** Returns the tally of one scoring, which is empty if the bowler has no result in it. */
export function tallyIn(tallies: Tallies, scoring: ScoringName = "traditional"): StatisticsTally {
  return tallies[scoring] ?? tallyOf([]);
}

/**
 * Needs results of one scoring. Tallies those that count. A result that is only a total is left out of the figures about
 * balls.
 */
export function tallyOf(results: readonly Result[]): StatisticsTally {
  const counted = results.filter((result) => result.counted);
  return { ...addTallies(counted.map(tallyOfGame)), series: { high: highSeriesOf(counted) } };
}

/**
 * Needs tallies of different results, and returns the tally of them all. The high series is the highest of the
 * tallies' own, so three games in a row are found only if one tally has seen all three.
 */
export function addTallies(tallies: readonly StatisticsTally[]): StatisticsTally {
  const counts = [
    ...SUMS.map((name) => [name, tallies.reduce((sum, { counts }) => sum + counts[name], 0)]),
    ...HIGHS.map((name) => [name, tallies.reduce((high, { counts }) => Math.max(high, counts[name]), 0)]),
  ];
  const threeBall = tallies.map((tally) => tally.threeBall).filter((sums) => sums !== undefined);
  return {
    ...(threeBall.length > 0 && { threeBall: addSums(threeBall) }),
    counts: Object.fromEntries(counts),
    leaves: tallyLeaves(tallies.flatMap(({ leaves }) => leaves)),
    series: { high: highest(tallies.flatMap(({ series }) => series.high ?? [])) },
  };
}

function tallyOfGame(result: Result): StatisticsTally {
  const { line, total } = result;
  const score = scoreOf(result, result.scoring);
  const scoring = scoringOf(result);
  const shots = total === undefined ? line.map((frame) => shotsOf(frame, scoring)) : [];
  const racks = shots.flatMap(attemptsIn);
  return {
    counts: {
      games: 1,
      pinfall: score,
      highGame: score,
      cleanGames: Number(isClean(line, scoring)),
      ...countRacks(racks),
    },
    leaves: racks.flatMap(leaveTried),
    series: {},
    threeBall: scoring.ballsPerRack === 3 && total === undefined ? threeBallSumsOf(shots, scoring) : undefined,
  };
}

function attemptsIn(shots: readonly Shot[]): Attempt[] {
  return shots.flatMap((first, index) =>
    first.rack.fresh ? [{ first, second: clearsRack(first) ? undefined : shots[index + 1] }] : [],
  );
}

function countRacks(racks: readonly Attempt[]): Omit<Counts, "games" | "pinfall" | "highGame" | "cleanGames"> {
  // Pins left by the last fill ball of the tenth frame are never bowled at, so they are not a chance at a
  // spare.
  const chances = racks.filter(({ second }) => second);
  const singlePins = chances.filter(leftOnePin);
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

function leftOnePin({ first }: Attempt): boolean {
  const left = rackAfter(first);
  return possibleLeaves(left)?.every((leave) => leave.length === 1) ?? left.pinsUp === 1;
}

function isSplit({ first }: Attempt): boolean {
  return first.ball.split === true;
}

/** Adds up the entries for each distinct leave, and returns them with the commonest first. */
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

/** Needs leaves from `tallyLeaves`. Returns the ten commonest. */
export function commonestLeaves(tally: readonly Leave[]): Leave[] {
  return tally.slice(0, MOST_LEAVES);
}

/** Needs leaves from `tallyLeaves`. Returns up to ten that were missed, with the most often missed first. */
export function mostMissedLeaves(tally: readonly Leave[]): Leave[] {
  const misses = ({ times, converted }: Leave): number => times - converted;
  return commonestLeaves(tally.filter(misses).sort((one, other) => misses(other) - misses(one)));
}

function highSeriesOf(results: readonly Result[]): number | undefined {
  const games = results.flatMap((result) =>
    result.series ? { ...result.series, score: scoreOf(result, result.scoring) } : [],
  );
  const scores = new Map(games.map(({ key, number, score }) => [`${key} ${number}`, score]));
  const totals = games.flatMap(({ key, number, score }) => {
    const previous = scores.get(`${key} ${number - 1}`);
    const next = scores.get(`${key} ${number + 1}`);
    return previous === undefined || next === undefined ? [] : previous + score + next;
  });
  return highest(totals);
}

function highest(values: readonly number[]): number | undefined {
  return values.length > 0 ? values.reduce((high, value) => Math.max(high, value)) : undefined;
}
