// The teams in order of merit over some weeks.

import { times } from "../times.ts";
import { type League, onPairsFrom, type Pairing, type Team, type TeamRecord } from "./league.ts";
import type { MatchSide } from "./match.ts";
import { sumOfPoints } from "./points.ts";
import type { ReckonedWeek } from "./season.ts";

export interface TeamStanding extends TeamRecord, Highs {
  readonly place: number;
  readonly team: number;
  readonly name: string;
}

/**
 * Guarantees every team, by points won, then by the league's tie-break, then by number. It counts the weeks from
 * `from`, or else all of them and what was carried in.
 */
export function placesOf(league: League, weeks: readonly ReckonedWeek[], from?: number): TeamStanding[] {
  const nights = league.teams.map((): MatchSide[] => []);
  for (const { matches } of weeks.filter(({ number }) => number >= (from ?? 1)))
    for (const side of matches.flatMap(({ teams }) => teams)) nights[side.team - 1]?.push(side);
  const pins = league.rules.tieBreak === "scratch-pins" ? "scratchPins" : "handicapPins";
  return league.teams
    .map((team, index) =>
      standingOf(league, team, nights[index] ?? [], from === undefined ? team.carriedIn : {}),
    )
    .sort((one, other) => other.won - one.won || other[pins] - one[pins] || one.team - other.team)
    .map((standing, index) => ({ place: index + 1, ...standing }));
}

function standingOf(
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

// The best game and the best series of a team or a member, scratch and with handicap.

/** Each is absent until there has been one. */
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

/** Needs the games that count, night by night. Guarantees that only a night of all `gamesANight` is a series. */
export function highsOf(nights: readonly (readonly Pins[])[], gamesANight: number): Highs {
  const series = nights.filter(({ length }) => length === gamesANight).map(pinsTogether);
  return {
    highGame: highest(nights, "scratch"),
    highSeries: highest([series], "scratch"),
    highGameWithHandicap: highest(nights, "withHandicap"),
    highSeriesWithHandicap: highest([series], "withHandicap"),
  };
}

/** Guarantees the sum of each kind of pins. */
export function pinsTogether(games: readonly Pins[]): Pins {
  return {
    scratch: games.reduce((pins, { scratch }) => pins + scratch, 0),
    withHandicap: games.reduce((pins, { withHandicap }) => pins + withHandicap, 0),
  };
}

function highest(lists: readonly (readonly Pins[])[], kind: keyof Pins): number | undefined {
  let high: number | undefined;
  for (const list of lists) for (const pins of list) high = Math.max(high ?? pins[kind], pins[kind]);
  return high;
}

// A week in which the standings say who meets whom.

/**
 * Needs the weeks before `number`. Guarantees first against second, third against fourth and so on, since the last
 * split, with a bye for an odd team at the bottom.
 */
export function positionRound(league: League, earlier: readonly ReckonedWeek[], number: number): Pairing[] {
  const split = Math.max(0, ...league.splitAfter.filter((week) => week < number));
  const order = placesOf(league, earlier, split > 0 ? split + 1 : undefined).map(({ team }) => team);
  const matches = times(Math.ceil(order.length / 2), (match) => order.slice(2 * match, 2 * match + 2));
  return onPairsFrom(league.firstLane ?? lowestLane(league), matches);
}

function lowestLane({ schedule }: League): number {
  const lanes = schedule.flatMap(({ matches }) => matches.flatMap((match) => match.lanes));
  return lanes.length > 0 ? Math.min(...lanes) : 1;
}
