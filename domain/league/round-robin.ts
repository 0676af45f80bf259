// A season's round robin: who meets whom in each round, on which pair of lanes, and who starts on the left.
//
// It is built in three steps: find a cycle (rounds in which every team meets every other once), spread each
// team over the pairs of lanes, and share out the starts on the left. Teams, rounds and pairs are numbered from
// 0. Only the final result numbers the teams from 1.

import { times } from "../times.ts";
import { MAX_WEEKS } from "./league.ts";

/**
 * The teams on each pair of lanes, in lane order. The first of two teams starts on the left. A lone team has a
 * bye.
 */
export type Round = readonly (readonly number[])[];

/** The two teams that meet. */
export type Match = readonly [number, number];

/** One round's matches, indexed by pair of lanes. A bye is not included. */
type Matches = readonly Match[];

/**
 * Needs at least two teams and at most 60 rounds. Returns the rounds, with teams numbered from 1, and
 * guarantees:
 * - The first round is 1–2, 3–4 and so on, and no two teams meet twice before all have met.
 * - Until all have met, no team is on one pair more than twice. With 4 teams that is impossible, and with 62 or
 * more it holds only for the first 36 rounds.
 * - With an odd number of teams, each has a bye in turn, on the last pair.
 * - Asking for more rounds does not change the earlier ones.
 */
export function roundRobin(teams: number, rounds: number): Round[] {
  const balanced = inCheapestOrder(balancedCycle(teams));
  const cycle = balanced.length > 0 ? balanced : circle(teams);
  // Starts on the left are shared out over two rounds at a time, so an odd number of rounds is rounded up.
  const season = upTo(rounds + (rounds % 2)).map((round) => cycle[round % cycle.length] ?? []);
  const placed = withLeftStartsShared(withPairsBalanced(season, balanced.length));
  return withByesAndNumbers(teams, placed.slice(0, rounds));
}

/**
 * Needs rounds that have the same number of matches, each of two teams. Returns the same rounds, with each team
 * spread over the pairs of lanes and its starts on the left shared out.
 */
export function spreadOverLanes(rounds: readonly Matches[]): Matches[] {
  const even = rounds.length % 2 === 0 ? rounds : [...rounds, []];
  return withLeftStartsShared(withPairsBalanced(even, 0)).slice(0, rounds.length);
}

// Returns a balanced cycle: one that puts no team on a pair more than twice. Returns no rounds for four teams,
// for which no such cycle exists, or for a league too large to finish a cycle in a season. For those leagues,
// `withPairsBalanced` chooses the pairs round by round.
function balancedCycle(teams: number): Matches[] {
  if (teams === 4 || teams > MAX_WEEKS + 1) return [];
  return cycleByFormula(teams) ?? cycleBySearch(teams);
}

/**
 * Returns a balanced cycle by formula, or undefined for 4, 10, 16, 22 teams and so on, where the formula fails.
 */
function cycleByFormula(teams: number): Matches[] | undefined {
  // In round r of `circle`, a team's pair is set by its distance from team r. Over the cycle it is at each
  // distance twice, once on each side, and so it is on every pair twice.
  if (teams % 2 === 1) return circle(teams);
  // With an even number of teams, the one in the middle would always be on the first pair. So in round r its
  // match swaps pairs with the match at distance 2r from team r. That match is between teams r + 2r and r − 2r,
  // counted around the circle. Over the cycle, each of those two positions falls on every team once, so each
  // team visits the first pair twice. That fails if the size of the circle is a multiple of 3.
  const around = teams - 1;
  if (around % 3 === 0) return undefined;
  return circle(teams).map((matches, round) => {
    const distance = (2 * round) % around;
    return swapped(matches, 0, Math.min(distance, around - distance));
  });
}

/**
 * Returns a cycle by the circle method. The teams stand in a circle, and in round r each team meets the one
 * that is equally far from team r on its other side, the nearest two first. With an odd number of teams, team r
 * has the bye. With an even number, the last team stands in the middle and meets team r.
 */
function circle(teams: number): Matches[] {
  const around = teams % 2 === 1 ? teams : teams - 1;
  return upTo(around).map((round) => {
    const across = upTo((around - 1) / 2).map(
      (step): Match => [(round + step + 1) % around, (round + around - step - 1) % around],
    );
    return around === teams ? across : [[around, round], ...across];
  });
}

/**
 * How often one team is on one pair (`visits`), and the penalty that `cycleBySearch` pays for each visit beyond
 * two (`weight`). That search divides the teams into equal groups, called rings. By symmetry, it needs to keep
 * these loads only for the first team of each ring.
 */
interface PairLoad {
  visits: number;
  weight: number;
}

/** One match that stands for all of its rotations, with the pair that it is on. See `cycleBySearch`. */
interface Pattern {
  readonly match: Match;
  /** Indexed by pair: the two loads, one for each team, that the pattern adds to if it is put on that pair. */
  readonly loadsOn: readonly (readonly PairLoad[])[];
  pair: number;
}

/**
 * Patterns that are bowled in the same round. Each occupies `span` pairs: one pair, or a whole ring of pairs.
 */
interface Group {
  readonly patterns: readonly Pattern[];
  readonly span: number;
}

/**
 * Needs 10, 16, 22 and so on up to 58 teams; a test shows that the search ends for each. Returns a balanced
 * cycle.
 *
 * The teams are divided into rings of one odd size, and so are the pairs of lanes. Rotating every ring by one
 * step turns a match into another match on another pair. So the search needs to find a pair for only one match
 * of each such family, which is called its pattern.
 */
function cycleBySearch(teams: number): Matches[] {
  let ringSize = teams;
  while (ringSize % 2 === 0) ringSize /= 2;
  const loads = upTo(teams / ringSize).map(() =>
    upTo(teams / 2).map((): PairLoad => ({ visits: 0, weight: 1 })),
  );
  const [neighbours = [], ...meetings] = circle(teams / ringSize).flatMap((rings) =>
    upTo(ringSize).map((shift) =>
      rings.map(([one, other]): Match => [one * ringSize, other * ringSize + shift]),
    ),
  );
  // The circle method within a ring gives the ring's first team a bye. In that round, the first teams of
  // neighbouring rings meet each other.
  const within = groupOf(ringSize, loads, [...neighbours, ...withinRings(teams, ringSize)], 1);
  const between = meetings.map((matches) => groupOf(ringSize, loads, matches, ringSize));
  balanceLoads([within, ...between], loads.flat());
  return [
    ...upTo(ringSize).map((turn) => roundOf(ringSize, within, [turn])),
    ...between.map((group) => roundOf(ringSize, group, upTo(ringSize))),
  ];
}

function withinRings(teams: number, ringSize: number): Matches {
  const [own = []] = circle(ringSize);
  return upTo(teams / ringSize).flatMap((at) =>
    own.map(([one, other]): Match => [at * ringSize + one, at * ringSize + other]),
  );
}

function groupOf(
  ringSize: number,
  loads: readonly (readonly PairLoad[])[],
  matches: Matches,
  span: number,
): Group {
  // Loads are kept only for each ring's first team. So `team` is rotated back to the first place in its ring,
  // and `pair` is rotated by the same amount.
  const loadOf = (team: number, pair: number): PairLoad[] | PairLoad =>
    loads[Math.floor(team / ringSize)]?.[rotated(ringSize, pair, ringSize - (team % ringSize))] ?? [];
  const patterns = matches.map((match, index): Pattern => {
    const loadsOn = upTo(matches.length * span).map((pair) => match.flatMap((team) => loadOf(team, pair)));
    for (const load of loadsOn[index * span] ?? []) load.visits++;
    return { match, loadsOn, pair: index * span };
  });
  return { patterns, span };
}

// A local search that moves patterns until no team is on a pair more than twice. The weight of a load that
// stays too high keeps growing, until it pays to lower that load even by raising another. This gets it out of
// dead ends.
function balanceLoads(groups: readonly Group[], loads: readonly PairLoad[]): void {
  while (loads.some(isOverloaded)) {
    for (const group of groups)
      for (const pattern of group.patterns)
        if (pattern.loadsOn[pattern.pair]?.some(isOverloaded))
          for (const pair of pattern.loadsOn.keys()) moveIfBetter(group, pattern, pair);
    for (const load of loads.filter(isOverloaded)) load.weight += Math.ceil(load.weight / 8);
  }
}

// Moves `pattern` to `pair`, and moves the pattern that was there to the pair that `pattern` left. Both moves
// are reverted unless they lower the total penalty.
function moveIfBetter({ patterns, span }: Group, pattern: Pattern, pair: number): void {
  const inTheWay =
    patterns.find((other) => Math.floor(other.pair / span) === Math.floor(pair / span)) ?? pattern;
  const from = pattern.pair;
  const theirs = inTheWay.pair;
  if (move(inTheWay, from) + move(pattern, pair) < 0) return;
  move(inTheWay, theirs);
  move(pattern, from);
}

/**
 * Moves the pattern to `pair`. Returns the change in the total penalty, which is negative for an improvement.
 */
function move(pattern: Pattern, pair: number): number {
  let added = 0;
  for (const load of pattern.loadsOn[pattern.pair] ?? []) {
    if (isOverloaded(load)) added -= load.weight;
    load.visits--;
  }
  pattern.pair = pair;
  for (const load of pattern.loadsOn[pair] ?? []) {
    load.visits++;
    if (isOverloaded(load)) added += load.weight;
  }
  return added;
}

function isOverloaded({ visits }: PairLoad): boolean {
  return visits > 2;
}

function roundOf(ringSize: number, { patterns }: Group, turns: readonly number[]): Matches {
  const round: Match[] = [];
  for (const turn of turns)
    for (const { match, pair } of patterns)
      round[rotated(ringSize, pair, turn)] = [
        rotated(ringSize, match[0], turn),
        rotated(ringSize, match[1], turn),
      ];
  return round;
}

function rotated(ringSize: number, place: number, turn: number): number {
  return place - (place % ringSize) + ((place + turn) % ringSize);
}

// Putting a team on a pair costs n², if the team has been on that pair n times more than on its least used
// pair. SAME_PAIR_COST is added if the team was on that same pair in the previous round.
const SAME_PAIR_COST = 0.5;

/** Returns the cost of putting a match on a pair. It is 0 if that is the best pair for both teams. */
type PairCost = (match: Match, pair: number) => number;

/**
 * Returns the cycle's rounds reordered, so that each is the cheapest to follow those before it. A season may
 * end before its cycle does, and the rounds that it does have should be spread over the lanes too.
 */
function inCheapestOrder(cycle: readonly Matches[]): Matches[] {
  const ordered: Matches[] = [];
  const left = [...cycle];
  while (left.length > 0) {
    const costOf = pairCostAfter(ordered);
    const costs = left.map((matches) => matches.reduce((sum, match, pair) => sum + costOf(match, pair), 0));
    ordered.push(...left.splice(costs.indexOf(Math.min(...costs)), 1));
  }
  return ordered;
}

/**
 * Returns the season with its first `settled` rounds unchanged. In each later round, the matches are moved to
 * the pairs that cost least after the rounds before it.
 */
function withPairsBalanced(season: readonly Matches[], settled: number): Matches[] {
  const placed = season.slice(0, settled);
  for (const matches of season.slice(settled)) placed.push(withBestSwaps(matches, pairCostAfter(placed)));
  return placed;
}

// Swaps the pairs of two matches whenever that lowers the cost, until no swap does.
function withBestSwaps(matches: Matches, costOf: PairCost): Matches {
  let round = matches;
  let before: Matches;
  do {
    before = round;
    for (const here of matches.keys())
      for (const there of matches.keys())
        if (isBetterSwapped(round, here, there, costOf)) round = swapped(round, here, there);
  } while (round !== before);
  return round;
}

function isBetterSwapped(round: Matches, here: number, there: number, costOf: PairCost): boolean {
  const one = round[here];
  const other = round[there];
  if (!one || !other) return false;
  return costOf(one, there) + costOf(other, here) < costOf(one, here) + costOf(other, there);
}

function pairCostAfter(rounds: readonly Matches[]): PairCost {
  const costs = visitsIn(rounds).map((visits) => {
    const fewest = Math.min(...visits);
    return visits.map((count) => (count - fewest) ** 2);
  });
  const last = rounds.at(-1);
  const teamCost = (team: number, pair: number): number =>
    (costs[team]?.[pair] ?? 0) + (last?.[pair]?.includes(team) ? SAME_PAIR_COST : 0);
  return ([one, other], pair) => teamCost(one, pair) + teamCost(other, pair);
}

// Returns how often each team has been on each pair, indexed by team and then by pair.
function visitsIn(rounds: readonly Matches[]): number[][] {
  const visits: number[][] = [];
  for (const matches of rounds)
    for (const [pair, match] of matches.entries())
      for (const team of match) {
        visits[team] ??= matches.map(() => 0);
        visits[team][pair] = (visits[team][pair] ?? 0) + 1;
      }
  return visits;
}

/**
 * Needs an even number of rounds. Returns the same matches on the same pairs, with the team that starts on the
 * left listed first. The rounds are taken two at a time, and a team that bowls in both starts on the left in
 * exactly one.
 */
function withLeftStartsShared(season: readonly Matches[]): Matches[] {
  return upTo(season.length / 2).flatMap((at) => alternateLeft(season.slice(2 * at, 2 * at + 2)));
}

// Orders each match of two rounds so that no team is listed first in both, or second in both. Suppose that team
// A is listed second in round 1. Then A must be first in round 2, which makes its opponent B second in round 2.
// So B must be first in round 1, and so on along a chain.
function alternateLeft(twoRounds: readonly Matches[]): Matches[] {
  const firsts = twoRounds.map(() => new Set<number>());
  const follow = (team: number, round: number): void => {
    const match = twoRounds[round]?.find((each) => each.includes(team));
    if (!match || match.some((each) => firsts[round]?.has(each))) return;
    firsts[round]?.add(team);
    follow(opponentOf(team, match), 1 - round);
  };
  for (const team of byesFirst(twoRounds)) for (const round of twoRounds.keys()) follow(team, round);
  return twoRounds.map((matches, round) =>
    matches.map(([one, other]) => (firsts[round]?.has(one) ? [one, other] : [other, one])),
  );
}

// Returns the teams, starting with any that have a bye in one of the two rounds. Those teams are the ends of a
// chain (see `alternateLeft`), and a chain that has ends must be followed from an end.
function byesFirst(twoRounds: readonly Matches[]): number[] {
  const teams = twoRounds.flat(2);
  return [...teams.filter((team) => teams.indexOf(team) === teams.lastIndexOf(team)), ...teams];
}

function opponentOf(team: number, [one, other]: Match): number {
  return team === one ? other : one;
}

// Adds the byes, and renumbers the teams from 1 in the order in which they appear in the first round.
function withByesAndNumbers(teams: number, season: readonly Matches[]): Round[] {
  const withByes = season.map((matches) => {
    const bowling = new Set(matches.flat());
    const resting = upTo(teams).filter((team) => !bowling.has(team));
    return [...matches, ...resting.map((team) => [team])];
  });
  const order = withByes[0]?.flat() ?? [];
  return withByes.map((round) => round.map((match) => match.map((team) => order.indexOf(team) + 1)));
}

/** Returns a copy of `items` with the items at the indexes `one` and `other` exchanged. */
function swapped<Item>(items: readonly Item[], one: number, other: number): Item[] {
  return items.map((item, at) => (at === one || at === other ? (items[one + other - at] ?? item) : item));
}

/** Returns the numbers from 0 to `count` − 1. */
function upTo(count: number): number[] {
  return times(count, (index) => index);
}
