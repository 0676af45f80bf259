// Reckons a season week by week, so that each takes its averages, and a position round its pairings, from those before.

import { averageForWeek, isCounted, NO_GAMES, withTotal } from "./averages.ts";
import { isOpen, type League, type Pairing, type ScheduledWeek, type Tally } from "./league.ts";
import { type AverageOf, type Entrant, type MatchSide, reckonMatch } from "./match.ts";
import { positionRound } from "./places.ts";
import { standingScores, type TeamScores } from "./scores.ts";

/** Gives a team's scores in a week, if it has any. */
export type ScoresOf = (week: number, team: number) => TeamScores | undefined;

/** Each member's counted games so far, with what they carried in. Member 1 comes first. */
export type Records = readonly Tally[];

interface Meeting {
  readonly lanes: readonly number[];
  readonly teams: readonly Pick<MatchSide, "team">[];
}

export interface ReckonedMatch extends Meeting {
  readonly teams: readonly MatchSide[];
}

export interface ReckonedWeek extends Omit<ScheduledWeek, "matches"> {
  readonly matches: readonly ReckonedMatch[];
}

/** Guarantees every week of the schedule up to `to`, in a time that grows as the scores do. */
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

/** Needs the week's pairings, and the members' `records` before it. Guarantees each of its matches. */
export function reckonWeek(
  league: League,
  week: ScheduledWeek,
  scoresOf: (team: number) => TeamScores | undefined,
  records: Records,
): ReckonedWeek {
  const entrants = week.matches.map(({ teams }) =>
    teams.map((team): Entrant => ({ team, scores: standingScores(scoresOf(team)) })),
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

/** Guarantees `records`, by default what the members carried in, with the counted games of `weeks`. */
export function recordsAfter(
  league: League,
  weeks: readonly ReckonedWeek[],
  records: Records = league.members.map(({ carriedIn }) => carriedIn ?? NO_GAMES),
): Records {
  return talliedWith(records, sidesIn(weeks));
}

/** Guarantees the averages of the week after `records`. Those who have none yet take theirs from `tonight`. */
export function averagesFrom({ rules, members }: League, records: Records, tonight: Records = []): AverageOf {
  return (number) =>
    averageForWeek(
      rules,
      members[number - 1] ?? { name: "" },
      records[number - 1] ?? NO_GAMES,
      tonight[number - 1],
    );
}

/** Guarantees each team's night, in the order of the weeks. */
export function sidesIn(weeks: readonly ReckonedWeek[]): MatchSide[] {
  return weeks.flatMap(({ matches }) => matches.flatMap(({ teams }) => teams));
}

/** Guarantees who met whom, and where. */
export function pairingsOf({ matches }: { readonly matches: readonly Meeting[] }): Pairing[] {
  return matches.map(({ lanes, teams }) => ({ lanes, teams: teams.map(({ team }) => team) }));
}

function talliedWith(records: Records, nights: readonly Pick<Entrant["scores"], "lines">[]): Records {
  const tallies = [...records];
  for (const { lines } of nights)
    for (const { games } of lines)
      for (const game of games)
        if (isCounted(game)) tallies[game.member - 1] = withTotal(game.total, tallies[game.member - 1]);
  return tallies;
}
