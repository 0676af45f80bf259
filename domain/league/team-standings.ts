// The teams' standings: their places, their high games and series, and the position rounds that follow from
// them.

import { times } from "../times.ts";
import { type League, onPairsFrom, type Pairing, type Team, type TeamRecord } from "./league.ts";
import type { MatchSide } from "./match.ts";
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
}

/**
 * Returns every team's standing, ordered by points won, then by the league's tie-break, then by team number.
 * With `from`, it counts only that week and later ones. Without, it counts every week and what the teams
 * carried in.
 */
export function teamStandingsOf(league: League, weeks: readonly ReckonedWeek[], from?: number): TeamStanding[] {
  const nights = league.teams.map((): MatchSide[] => []);
  for (const { matches } of weeks.filter(({ number }) => number >= (from ?? 1)))
    for (const side of matches.flatMap(({ teams }) => teams)) nights[side.team - 1]?.push(side);
  const pins = league.rules.tieBreak === "scratch-pins" ? "scratchPins" : "handicapPins";
  return league.teams
    .map((team, index) =>
      teamStandingOf(league, team, nights[index] ?? [], from === undefined ? team.carriedIn : {}),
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
  const order = teamStandingsOf(league, earlier, split > 0 ? split + 1 : undefined).map(({ team }) => team);
  const matches = times(Math.ceil(order.length / 2), (match) => order.slice(2 * match, 2 * match + 2));
  return onPairsFrom(league.firstLane ?? lowestLane(league), matches);
}

/**
 * Needs the games that count, grouped by night. Returns the highs. Only a night with all its games is a series.
 */
export function highsOf(nights: readonly (readonly Pins[])[], gamesANight: number): Highs {
  const series = nights.filter(({ length }) => length === gamesANight).map(pinsTogether);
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

function teamStandingOf(
  { rules }: League,
  { number, name }: Team,
  nights: readonly MatchSide[],
  { won = 0, lost = 0, scratchPins = 0, handicapPins = 0 }: Partial<TeamRecord> = {},
): Omit<TeamStanding, "place"> {
  const bowled = nights.map(({ games }) => games.filter(({ forfeit, unfinished }) => !forfeit && !unfinished));
  const { scratch, withHandicap } = pinsTogether(bowled.map(pinsTogether));
  return {
    team: number,
    name,
    won: sumOfPoints([won, ...nights.map((night) => night.points)]),
    lost: sumOfPoints([lost, ...nights.map((night) => night.lost)]),
    scratchPins: scratchPins + scratch,
    handicapPins: handicapPins + withHandicap,
    ...highsOf(bowled, rules.games),
  };
}

function lowestLane({ schedule }: League): number {
  const lanes = schedule.flatMap(({ matches }) => matches.flatMap((match) => match.lanes));
  return lanes.length > 0 ? Math.min(...lanes) : 1;
}

function highest(lists: readonly (readonly Pins[])[], kind: keyof Pins): number | undefined {
  let high: number | undefined;
  for (const list of lists) for (const pins of list) high = Math.max(high ?? pins[kind], pins[kind]);
  return high;
}
