// Who meets whom in each round of a season, on which pair of lanes, and who starts on the left.

import { times } from "../times.ts";
import { MAX_WEEKS } from "./league.ts";

/** The teams on each pair of lanes, from the first pair. The first of two starts on the left. One alone has a bye. */
export type Round = readonly (readonly number[])[];

/**
 * Needs two teams or more, and at most 60 rounds. Guarantees 1–2, 3–4 and so on first, and no pairing twice before all
 * have met. Until then nobody is on a pair more than twice, except with four teams, or after 36 weeks with 62 or more.
 * If they are odd, each has a bye in turn, on the last pair. More `rounds` leave the earlier ones as they were.
 */
export function roundRobin(teams: number, rounds: number): Round[] {
  const balanced = inEvenestOrder(firstCycle(teams));
  const cycle = balanced.length > 0 ? balanced : circle(teams);
  // Starting lanes are shared out over two rounds at a time, so an odd last round needs the one after it.
  const season = upTo(rounds + (rounds % 2)).map((round) => cycle[round % cycle.length] ?? []);
  const placed = takingTurnsOnTheLeft(evenedOut(season, balanced.length));
  return numbered(teams, placed.slice(0, rounds));
}

// Four teams have no balanced cycle, and the largest leagues never finish one. Theirs are evened out round by round.
function firstCycle(teams: number): Matches[] {
  if (teams === 4 || teams > MAX_WEEKS + 1) return [];
  return balancedCycle(teams) ?? searchedCycle(teams);
}

// Teams take their numbers from where they stand in the first round.
function numbered(teams: number, season: readonly Matches[]): Round[] {
  const withByes = season.map((matches) => {
    const bowling = new Set(matches.flat());
    const resting = upTo(teams).filter((team) => !bowling.has(team));
    return [...matches, ...resting.map((team) => [team])];
  });
  const order = withByes[0]?.flat() ?? [];
  return withByes.map((round) => round.map((match) => match.map((team) => order.indexOf(team) + 1)));
}

// A cycle of rounds, in which every team meets every other once. Teams, rounds and pairs of lanes count from 0 here.

export type Match = readonly [number, number];

/** A round's matches by pair of lanes, without its bye. */
export type Matches = readonly Match[];

/**
 * Guarantees a cycle. The teams stand in a circle, and in round r those on either side of team r meet across it, the
 * nearest first. Team r has the bye or, if the teams are even, meets the last of them, who stands in the middle.
 */
export function circle(teams: number): Matches[] {
  const around = teams % 2 === 1 ? teams : teams - 1;
  return upTo(around).map((round) => {
    const across = upTo((around - 1) / 2).map(
      (step): Match => [(round + step + 1) % around, (round + around - step - 1) % around],
    );
    return around === teams ? across : [[around, round], ...across];
  });
}

/** Gives a cycle that puts no team on a pair more than twice, except for 4, 10, 16, 22 teams and so on. */
export function balancedCycle(teams: number): Matches[] | undefined {
  // Each team of a circle is twice at every distance from team r, and so twice on every pair.
  if (teams % 2 === 1) return circle(teams);
  // The team in the middle would never leave the first pair, so its match changes places with the one 2r from team r.
  // That sends teams 3r and −r to the first pair: each team twice in all, unless 3 divides the circle.
  const around = teams - 1;
  if (around % 3 === 0) return undefined;
  return circle(teams).map((matches, round) => {
    const distance = (2 * round) % around;
    return swapped(matches, 0, Math.min(distance, around - distance));
  });
}

/** Needs two places in the list. Guarantees it with what is in them exchanged. */
export function swapped<Item>(items: readonly Item[], one: number, other: number): Item[] {
  return items.map((item, at) => (at === one || at === other ? (items[one + other - at] ?? item) : item));
}

/** Guarantees 0, 1, 2 and so on, `count` in all. */
export function upTo(count: number): number[] {
  return times(count, (index) => index);
}

// Searches for a cycle that puts no team on a pair more than twice, for the sizes where no simple rule gives one.
//
// The teams stand in rings of one odd size, and so do the pairs of lanes. Turning every ring by one place takes a match
// to another match on another pair, so only one match of each such family, its pattern, needs a pair found for it.

/** How often the first team of a ring is on a pair, and how much it matters if that is more than twice. */
interface Spot {
  visits: number;
  weight: number;
}

interface Pattern {
  readonly match: Match;
  /** For each pair, the two spots that the pattern fills if it is there. */
  readonly spotsOn: readonly (readonly Spot[])[];
  pair: number;
}

/** Patterns that bowl at once. Each takes up a `span` of one pair, or of a whole ring of pairs. */
interface Group {
  readonly patterns: readonly Pattern[];
  readonly span: number;
}

/** Needs 10, 16, 22 and so on to 58 teams, for each of which a test shows that the search ends. Guarantees a cycle. */
export function searchedCycle(teams: number): Matches[] {
  let ring = teams;
  while (ring % 2 === 0) ring /= 2;
  const spots = upTo(teams / ring).map(() => upTo(teams / 2).map((): Spot => ({ visits: 0, weight: 1 })));
  const [neighbours = [], ...meetings] = circle(teams / ring).flatMap((rings) =>
    upTo(ring).map((shift) => rings.map(([one, other]): Match => [one * ring, other * ring + shift])),
  );
  // A ring's own circle gives its first team a bye, so the first teams of neighbouring rings meet in that round.
  const within = groupOf(ring, spots, [...neighbours, ...withinRings(teams, ring)], 1);
  const between = meetings.map((matches) => groupOf(ring, spots, matches, ring));
  relieve([within, ...between], spots.flat());
  return [
    ...upTo(ring).map((turn) => roundOf(ring, within, [turn])),
    ...between.map((group) => roundOf(ring, group, upTo(ring))),
  ];
}

function withinRings(teams: number, ring: number): Matches {
  const [own = []] = circle(ring);
  return upTo(teams / ring).flatMap((at) =>
    own.map(([one, other]): Match => [at * ring + one, at * ring + other]),
  );
}

function groupOf(ring: number, spots: readonly (readonly Spot[])[], matches: Matches, span: number): Group {
  // Turning the rings back until a team is the first of its own tells which pair that first team is on.
  const spotOf = (team: number, pair: number): Spot[] | Spot =>
    spots[Math.floor(team / ring)]?.[turned(ring, pair, ring - (team % ring))] ?? [];
  const patterns = matches.map((match, index): Pattern => {
    const spotsOn = upTo(matches.length * span).map((pair) => match.flatMap((team) => spotOf(team, pair)));
    for (const spot of spotsOn[index * span] ?? []) spot.visits++;
    return { match, spotsOn, pair: index * span };
  });
  return { patterns, span };
}

// A spot that stays crowded weighs more and more, until relieving it is worth crowding another.
function relieve(groups: readonly Group[], spots: readonly Spot[]): void {
  while (spots.some(isCrowded)) {
    for (const group of groups)
      for (const pattern of group.patterns)
        if (pattern.spotsOn[pattern.pair]?.some(isCrowded))
          for (const pair of pattern.spotsOn.keys()) moveIfBetter(group, pattern, pair);
    for (const spot of spots.filter(isCrowded)) spot.weight += Math.ceil(spot.weight / 8);
  }
}

// The pattern that is in the way takes the pair that this one leaves.
function moveIfBetter({ patterns, span }: Group, pattern: Pattern, pair: number): void {
  const inTheWay =
    patterns.find((other) => Math.floor(other.pair / span) === Math.floor(pair / span)) ?? pattern;
  const from = pattern.pair;
  const theirs = inTheWay.pair;
  if (move(inTheWay, from) + move(pattern, pair) < 0) return;
  move(inTheWay, theirs);
  move(pattern, from);
}

/** Gives the weight that this adds to the crowding. */
function move(pattern: Pattern, pair: number): number {
  let added = 0;
  for (const spot of pattern.spotsOn[pattern.pair] ?? []) {
    if (isCrowded(spot)) added -= spot.weight;
    spot.visits--;
  }
  pattern.pair = pair;
  for (const spot of pattern.spotsOn[pair] ?? []) {
    spot.visits++;
    if (isCrowded(spot)) added += spot.weight;
  }
  return added;
}

function isCrowded({ visits }: Spot): boolean {
  return visits > 2;
}

function roundOf(ring: number, { patterns }: Group, turns: readonly number[]): Matches {
  const round: Match[] = [];
  for (const turn of turns)
    for (const { match, pair } of patterns)
      round[turned(ring, pair, turn)] = [turned(ring, match[0], turn), turned(ring, match[1], turn)];
  return round;
}

function turned(ring: number, place: number, turn: number): number {
  return place - (place % ring) + ((place + turn) % ring);
}

// Moves teams across the lanes by where they have been: to pairs that they have seen least, and off last week's.

// A pair that a team has had n times more than its rarest weighs n². Staying on last week's pair adds this.
const STAYING = 0.5;

/** What it weighs to put a match on a pair. It is 0 where that is the best pair for both teams. */
type Sameness = (match: Match, pair: number) => number;

/** A season may end before its cycle does. Guarantees the same rounds, each the least samey after those before it. */
export function inEvenestOrder(cycle: readonly Matches[]): Matches[] {
  const ordered: Matches[] = [];
  const left = [...cycle];
  while (left.length > 0) {
    const sameness = samenessAfter(ordered);
    const weights = left.map((matches) => matches.reduce((sum, match, pair) => sum + sameness(match, pair), 0));
    ordered.push(...left.splice(weights.indexOf(Math.min(...weights)), 1));
  }
  return ordered;
}

/** Guarantees the `settled` first rounds as they are, and each later one on the pairs that suit those before it. */
export function evenedOut(season: readonly Matches[], settled: number): Matches[] {
  const placed = season.slice(0, settled);
  for (const matches of season.slice(settled)) placed.push(withBestSwaps(matches, samenessAfter(placed)));
  return placed;
}

// Swaps two matches wherever that is better, until nowhere is.
function withBestSwaps(matches: Matches, sameness: Sameness): Matches {
  let round = matches;
  let before: Matches;
  do {
    before = round;
    for (const here of matches.keys())
      for (const there of matches.keys())
        if (isBetterSwapped(round, here, there, sameness)) round = swapped(round, here, there);
  } while (round !== before);
  return round;
}

function isBetterSwapped(round: Matches, here: number, there: number, sameness: Sameness): boolean {
  const one = round[here];
  const other = round[there];
  if (!one || !other) return false;
  return sameness(one, there) + sameness(other, here) < sameness(one, here) + sameness(other, there);
}

function samenessAfter(rounds: readonly Matches[]): Sameness {
  const weights = visitsIn(rounds).map((visits) => {
    const fewest = Math.min(...visits);
    return visits.map((count) => (count - fewest) ** 2);
  });
  const last = rounds.at(-1);
  const weightOf = (team: number, pair: number): number =>
    (weights[team]?.[pair] ?? 0) + (last?.[pair]?.includes(team) ? STAYING : 0);
  return ([one, other], pair) => weightOf(one, pair) + weightOf(other, pair);
}

// By team, then by pair.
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

// Shares out the start on the left lane, which goes to the team that is listed first.

/**
 * Needs an even number of rounds. Guarantees the same matches on the same pairs, and that a team which bowls in both
 * rounds of a fortnight is first in one of them.
 */
export function takingTurnsOnTheLeft(season: readonly Matches[]): Matches[] {
  return upTo(season.length / 2).flatMap((at) => inTurns(season.slice(2 * at, 2 * at + 2)));
}

// Whoever is second in one round is first in the other, which settles their opponent there, and so on along a chain.
function inTurns(fortnight: readonly Matches[]): Matches[] {
  const firsts = fortnight.map(() => new Set<number>());
  const follow = (team: number, round: number): void => {
    const match = fortnight[round]?.find((each) => each.includes(team));
    if (!match || match.some((each) => firsts[round]?.has(each))) return;
    firsts[round]?.add(team);
    follow(opponentOf(team, match), 1 - round);
  };
  for (const team of byesFirst(fortnight)) for (const round of fortnight.keys()) follow(team, round);
  return fortnight.map((matches, round) =>
    matches.map(([one, other]) => (firsts[round]?.has(one) ? [one, other] : [other, one])),
  );
}

// The two teams with a bye are the ends of one chain, which must be followed from an end.
function byesFirst(fortnight: readonly Matches[]): number[] {
  const teams = fortnight.flat(2);
  return [...teams.filter((team) => teams.indexOf(team) === teams.lastIndexOf(team)), ...teams];
}

function opponentOf(team: number, [one, other]: Match): number {
  return team === one ? other : one;
}
