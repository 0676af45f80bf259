// Who meets whom in each round of a season, on which pair of lanes, and who starts on the left.

import { balancedCycle, circle, type Matches, upTo } from "./cycle.ts";
import { searchedCycle } from "./cycle-search.ts";
import { evenedOut, inEvenestOrder } from "./lane-history.ts";
import { MAX_WEEKS } from "./league.ts";
import { takingTurnsOnTheLeft } from "./starting-lanes.ts";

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
