// Works out a season week by week. Each week's averages, and a position round's pairings, come from the weeks
// before.

import { averageForWeek, isCounted, NO_GAMES, withTotal } from "./averages.ts";
import { isOpen, type League, type Pairing, type ScheduledWeek, type Tally } from "./league.ts";
import { type AverageOf, type MatchSide, reckonMatch, type TeamWithScores } from "./match.ts";
import { standingScores, type TeamScores } from "./scores.ts";
import { positionRound } from "./team-standings.ts";

/** Returns a team's scores in a week, or undefined if it has none. */
export type ScoresOf = (week: number, team: number) => TeamScores | undefined;

/**
 * Each member's pins and games that count towards an average so far, including the member's `carriedIn`. Member
 * 1 is at index 0.
 */
export type Records = readonly Tally[];

interface TeamsOnLanes {
  readonly lanes: readonly number[];
  readonly teams: readonly Pick<MatchSide, "team">[];
}

export interface ReckonedMatch extends TeamsOnLanes {
  readonly teams: readonly MatchSide[];
}

export interface ReckonedWeek extends Omit<ScheduledWeek, "matches"> {
  readonly matches: readonly ReckonedMatch[];
}

/**
 * Returns the results of every scheduled week up to week `to`. The time taken is linear in the number of
 * scores.
 */
export function reckonSeason(league: League, scoresOf: ScoresOf, to = Infinity): ReckonedWeek[] {
  const weeks: ReckonedWeek[] = [];
  let records = recordsAfter(league, []);
  for (const scheduled of league.schedule.filter(({ number }) => number <= to)) {
    const matches = isOpen(scheduled) ? positionRound(league, weeks, scheduled.number) : scheduled.matches;
    const week = reckonWeek(
      league,
      { ...scheduled, matches },
      (team) => scoresOf(scheduled.number, team),
      records,
    );
    records = recordsAfter(league, [week], records);
    weeks.push(week);
  }
  return weeks;
}

/**
 * Needs the week with its pairings, and the members' `records` before it. Returns the week with each match's
 * results.
 */
export function reckonWeek(
  league: League,
  week: ScheduledWeek,
  scoresOf: (team: number) => TeamScores | undefined,
  records: Records,
): ReckonedWeek {
  const entrants = week.matches.map(({ teams }) =>
    teams.map((team): TeamWithScores => ({ team, scores: standingScores(scoresOf(team)) })),
  );
  const tonight = talliedWith(
    [],
    entrants.flat().map(({ scores }) => scores),
  );
  const averageOf = averagesFrom(league, records, tonight);
  const matches = week.matches.map(({ lanes }, match) => ({
    lanes,
    teams: reckonMatch(league, entrants[match] ?? [], averageOf),
  }));
  return { ...week, matches };
}

/**
 * Returns `records` with the counted games of `weeks` added. By default it starts from what the members carried
 * in.
 */
export function recordsAfter(
  league: League,
  weeks: readonly ReckonedWeek[],
  records: Records = league.members.map(({ carriedIn }) => carriedIn ?? NO_GAMES),
): Records {
  return talliedWith(records, sidesIn(weeks));
}

/**
 * Returns a function that gives each member's average for the week after `records`. A member who has no average
 * yet gets that of their games `tonight`.
 */
export function averagesFrom({ rules, members }: League, records: Records, tonight: Records = []): AverageOf {
  return (number) =>
    averageForWeek(
      rules,
      members[number - 1] ?? { name: "" },
      records[number - 1] ?? NO_GAMES,
      tonight[number - 1],
    );
}

/** Returns each team's side of every match in `weeks`, in the order of the weeks. */
export function sidesIn(weeks: readonly ReckonedWeek[]): MatchSide[] {
  return weeks.flatMap(({ matches }) => matches.flatMap(({ teams }) => teams));
}

/** Needs a week's results. Returns only its pairings: which teams met on which lanes. */
export function pairingsOf({ matches }: { readonly matches: readonly TeamsOnLanes[] }): Pairing[] {
  return matches.map(({ lanes, teams }) => ({ lanes, teams: teams.map(({ team }) => team) }));
}

function talliedWith(records: Records, nights: readonly Pick<TeamWithScores["scores"], "lines">[]): Records {
  const tallies = [...records];
  for (const { lines } of nights)
    for (const { games } of lines)
      for (const game of games)
        if (isCounted(game)) tallies[game.member - 1] = withTotal(game.total, tallies[game.member - 1]);
  return tallies;
}
