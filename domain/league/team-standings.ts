// The teams' standings: their places, their high games and series, and the position rounds that follow from
// them.

import { times } from "../times.ts";
import { firstLaneOf, type League, onPairsFrom, type Pairing, type Team, type TeamRecord } from "./league.ts";
import { hasResult, type MatchSide } from "./match.ts";
import { isTeamIn, rulesIn, teamIn } from "./past.ts";
import { sumOfPoints } from "./points.ts";
import type { ReckonedWeek } from "./season.ts";

/**
 * The best game and series of a team or a member, scratch and with handicap. Each is absent until there is one.
 */
export interface Highs {
  readonly highGame?: number;
  readonly highSeries?: number;
  readonly highGameWithHandicap?: number;
  readonly highSeriesWithHandicap?: number;
}

export interface Pins {
  readonly scratch: number;
  readonly withHandicap: number;
}

export interface TeamStanding extends TeamRecord, Highs {
  readonly place: number;
  readonly team: number;
  readonly name: string;
  /** Set if the team had left the league by then. */
  readonly left?: true;
}

/** The games that count from one night. Only a night that `isWhole`, with all its games, is a series. */
export interface CountedNight {
  readonly games: readonly Pins[];
  readonly isWhole: boolean;
}

interface TeamNight {
  readonly side: MatchSide;
  readonly gamesANight: number;
}

/**
 * Returns the standing of each team that is in the league in week `asOf` or has a score, ordered by points won, then
 * by the league's tie-break, then by team number. With `from`, it counts only that week and later ones. Without, it
 * counts every week and what the teams carried in.
 */
export function teamStandingsOf(
  league: League,
  weeks: readonly ReckonedWeek[],
  from?: number,
  asOf = Infinity,
): TeamStanding[] {
  const nights = nightsByTeam(league, weeks, from);
  const pins = rulesIn(league, asOf).tieBreak === "scratch-pins" ? "scratchPins" : "handicapPins";
  return league.teams
    .filter((team) => isTeamIn(team, asOf) || nights[team.number - 1]?.some(({ side }) => hasResult(side)))
    .map((team) =>
      teamStandingOf(
        teamIn(team, asOf),
        nights[team.number - 1] ?? [],
        from === undefined ? team.carriedIn : {},
      ),
    )
    .sort((one, other) => other.won - one.won || other[pins] - one[pins] || one.team - other.team)
    .map((standing, index) => ({ place: index + 1, ...standing }));
}

/**
 * Needs the weeks before week `number`. Returns that week's pairings as a position round: first against second,
 * third against fourth and so on. If the season is split into parts, the places come only from the current
 * part. With an odd number of teams, the last has a bye.
 */
export function positionRound(league: League, earlier: readonly ReckonedWeek[], number: number): Pairing[] {
  const split = Math.max(0, ...league.splitAfter.filter((week) => week < number));
  const standings = teamStandingsOf(league, earlier, split > 0 ? split + 1 : undefined, number);
  const order = standings.filter(({ left }) => !left).map(({ team }) => team);
  const matches = times(Math.ceil(order.length / 2), (match) => order.slice(2 * match, 2 * match + 2));
  return onPairsFrom(firstLaneOf(league), matches);
}

/** Returns the high game and the high series of those nights. */
export function highsOf(counted: readonly CountedNight[]): Highs {
  const nights = counted.map(({ games }) => games);
  const series = counted.filter(({ isWhole }) => isWhole).map(({ games }) => pinsTogether(games));
  return {
    highGame: highest(nights, "scratch"),
    highSeries: highest([series], "scratch"),
    highGameWithHandicap: highest(nights, "withHandicap"),
    highSeriesWithHandicap: highest([series], "withHandicap"),
  };
}

/** Returns the sum of the games' pins, scratch and with handicap. */
export function pinsTogether(games: readonly Pins[]): Pins {
  return {
    scratch: games.reduce((pins, { scratch }) => pins + scratch, 0),
    withHandicap: games.reduce((pins, { withHandicap }) => pins + withHandicap, 0),
  };
}

function nightsByTeam(league: League, weeks: readonly ReckonedWeek[], from = 1): TeamNight[][] {
  const nights = league.teams.map((): TeamNight[] => []);
  for (const week of weeks.filter(({ number }) => number >= from)) {
    const gamesANight = rulesIn(league, week.number).games;
    for (const side of week.matches.flatMap(({ teams }) => teams))
      nights[side.team - 1]?.push({ side, gamesANight });
  }
  return nights;
}

function teamStandingOf(
  { number, name, left }: Team,
  nights: readonly TeamNight[],
  { won = 0, lost = 0, scratchPins = 0, handicapPins = 0 }: Partial<TeamRecord> = {},
): Omit<TeamStanding, "place"> {
  const bowled = nights.map(({ side, gamesANight }) => {
    const games = side.games.filter(({ forfeit, unfinished }) => !forfeit && !unfinished);
    return { games, isWhole: games.length === gamesANight };
  });
  const { scratch, withHandicap } = pinsTogether(bowled.flatMap(({ games }) => games));
  return {
    team: number,
    name,
    left,
    won: sumOfPoints([won, ...nights.map(({ side }) => side.points)]),
    lost: sumOfPoints([lost, ...nights.map(({ side }) => side.lost)]),
    scratchPins: scratchPins + scratch,
    handicapPins: handicapPins + withHandicap,
    ...highsOf(bowled),
  };
}

function highest(lists: readonly (readonly Pins[])[], kind: keyof Pins): number | undefined {
  let high: number | undefined;
  for (const list of lists) for (const pins of list) high = Math.max(high ?? pins[kind], pins[kind]);
  return high;
}
