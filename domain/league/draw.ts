// Draws more rounds for a season that has begun, so that teams who have already met meet again as seldom as possible.
//
// Inside this file, teams are numbered from 0 by their place in the list of teams. An odd number of teams gets one
// more, and meeting that one is a bye.

import { sumOf } from "../sum.ts";
import { times } from "../times.ts";
import { type Match, type Round, roundRobin, spreadOverLanes } from "./round-robin.ts";

// How many swaps one search may try. A draw for 100 teams then takes well under a second.
const MAX_SWAPS = 30_000;

// One in this many swaps is made although it adds a repeat, which gets the search out of a dead end.
const UPHILL_ODDS = 200;

/** How often each two teams meet, indexed by one and then by the other. */
type Meetings = number[][];

/** A round as each team's opponent. */
type Opponents = number[];

/** Returns a whole number from 0 to `count` - 1. */
type Choose = (count: number) => number;

/**
 * Needs the numbers of at least two `teams`, and the rounds that the season has already, which may have other teams.
 * Returns `count` more rounds. A season that has been a round robin of these teams so far carries on as one. The same
 * input always gives the same draw.
 */
export function drawRounds(teams: readonly number[], count: number, earlier: readonly Round[]): Round[] {
  const named = (round: Round): Round => round.map((match) => match.flatMap((index) => teams[index] ?? []));
  const usual = roundRobin(teams.length, earlier.length + count).map((round) =>
    named(round.map((match) => match.map((team) => team - 1))),
  );
  if (earlier.every((round, index) => textOf(round) === textOf(usual[index] ?? [])))
    return usual.slice(earlier.length);
  const rounds = withFewestRepeats(meetingsIn(teams, earlier), count).map(matchesOf);
  const isBye = (match: Match): boolean => match.includes(teams.length);
  const placed = spreadOverLanes(rounds.map((matches) => matches.filter((match) => !isBye(match))));
  return placed.map((matches, index) => named([...matches, ...(rounds[index] ?? []).filter(isBye)]));
}

// Draws a batch of rounds at a time, each small enough that it might have no repeat, and puts a batch's rounds with
// repeats last. So repeats come late in the season. A last search over all the rounds then removes any repeats that
// the division into batches forced.
function withFewestRepeats(met: Meetings, count: number): Opponents[] {
  const choose = chooser();
  const rounds: Opponents[] = [];
  while (rounds.length < count) {
    const batch = times(Math.min(batchSize(met), count - rounds.length), (round) =>
      circleRound(met.length, round),
    );
    for (const round of batch) countRound(met, round, 1);
    const drawn = improved(met, batch, choose);
    rounds.push(...drawn.sort((one, other) => meetingsOf(met, one) - meetingsOf(met, other)));
  }
  return improved(met, rounds, choose);
}

// Finds the fewest times that any two teams have met, and counts each team's opponents at that number. The smallest
// count is how many rounds could pass with no repeat. If it is 0, the largest is how many the others need to catch up.
function batchSize(met: Meetings): number {
  const others = met.map((row, team) => row.filter((_, other) => other !== team));
  const fewest = Math.min(...others.flat());
  const waiting = others.map((row) => row.filter((count) => count === fewest).length);
  return Math.min(...waiting) || Math.max(...waiting);
}

/**
 * A local search. Needs `met` to include `rounds`. Returns the best rounds that it finds, and leaves `met` including
 * those. Its cost is the sum of the squares of how often each two teams meet, which is lowest when meetings are even.
 */
function improved(met: Meetings, rounds: Opponents[], choose: Choose): Opponents[] {
  let best = rounds.map((round) => [...round]);
  let costAboveBest = 0;
  for (let swaps = 0; swaps < MAX_SWAPS; swaps++) {
    costAboveBest += trySwap(met, rounds, choose);
    if (costAboveBest >= 0) continue;
    best = rounds.map((round) => [...round]);
    costAboveBest = 0;
  }
  for (const round of rounds) countRound(met, round, -1);
  for (const round of best) countRound(met, round, 1);
  return best;
}

// Takes a team that meets some opponent at least twice more than it meets another. In one round, it gives the team that
// other opponent, and the two teams that are left over meet each other. Returns the change in the cost.
function trySwap(met: Meetings, rounds: readonly Opponents[], choose: Choose): number {
  const team = choose(met.length);
  const row = met[team] ?? [];
  const fewest = row.reduce(
    (least, count, other) => (other === team ? least : Math.min(least, count)),
    Infinity,
  );
  const repeats = rounds.filter((round) => (row[round[team] ?? 0] ?? 0) > fewest + 1);
  if (repeats.length === 0) return 0;
  const round = repeats[choose(repeats.length)] ?? [];
  const fresh = [...row.keys()].filter((other) => other !== team && row[other] === fewest);
  const before = round[team] ?? 0;
  const change = pair(met, round, team, fresh[choose(fresh.length)] ?? 0);
  return change <= 0 || choose(UPHILL_ODDS) === 0 ? change : change + pair(met, round, team, before);
}

/** Makes two teams meet in the round, and their old opponents too. Returns the change in the cost. */
function pair(met: Meetings, round: Opponents, one: number, other: number): number {
  const onesOld = round[one] ?? 0;
  const othersOld = round[other] ?? 0;
  Object.assign(round, { [one]: other, [other]: one, [onesOld]: othersOld, [othersOld]: onesOld });
  const parted = countMeeting(met, one, onesOld, -1) + countMeeting(met, other, othersOld, -1);
  return parted + countMeeting(met, one, other, 1) + countMeeting(met, onesOld, othersOld, 1);
}

/** Adds `step` to how often two teams meet. Returns the change in the cost. */
function countMeeting(met: Meetings, one: number, other: number, step: number): number {
  const before = met[one]?.[other] ?? 0;
  (met[one] ?? [])[other] = before + step;
  (met[other] ?? [])[one] = before + step;
  return (before + step) ** 2 - before ** 2;
}

function meetingsOf(met: Meetings, round: Opponents): number {
  return sumOf(round.map((other, team) => met[team]?.[other] ?? 0));
}

function countRound(met: Meetings, round: Opponents, step: number): void {
  for (const [one, other] of matchesOf(round)) countMeeting(met, one, other, step);
}

function meetingsIn(teams: readonly number[], rounds: readonly Round[]): Meetings {
  const size = teams.length + (teams.length % 2);
  const met = times(size, () => times(size, () => 0));
  for (const match of rounds.flat()) {
    const [one = -1, other = teams.length] = match.map((team) => teams.indexOf(team));
    if (one >= 0 && other >= 0 && other < size) countMeeting(met, one, other, 1);
  }
  return met;
}

// The search's starting point: one round of a round robin, by the circle method.
function circleRound(size: number, number: number): Opponents {
  const around = size - 1;
  const facingLast = number % around;
  const opponents = times(around, (team) =>
    team === facingLast ? around : (2 * facingLast + around - team) % around,
  );
  return [...opponents, facingLast];
}

function matchesOf(round: Opponents): Match[] {
  return round.flatMap((other, team): Match[] => (team < other ? [[team, other]] : []));
}

function textOf(round: Round): string {
  return round
    .map((match) => [...match].sort().join())
    .sort()
    .join(" ");
}

// A fixed sequence of well-mixed numbers (Lehmer's), so that the search is the same each time.
function chooser(): Choose {
  let state = 1;
  return (count) => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return state % count;
  };
}
