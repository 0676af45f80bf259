// A member's league average for a week, and the handicaps that bowlers and teams get from their averages.

import { handicapFor } from "../bowling/average.ts";
import type { LeagueRules, NewMember, Tally } from "./league.ts";
import type { GameScore } from "./scores.ts";

export const NO_GAMES: Tally = { pins: 0, games: 0 };

/**
 * True if the game counts in its bowler's average: it was really bowled, and the secretary has not excluded it.
 */
export function isCounted<Game extends GameScore>(
  game: Game,
): game is Game & { total: number; member: number } {
  return game.total !== undefined && game.member !== undefined && !game.blind && game.counted !== false;
}

/** Returns the tally with one more game, of `total` pins. */
export function withTotal(total: number, { pins, games }: Tally = NO_GAMES): Tally {
  return { pins: pins + total, games: games + 1 };
}

/**
 * Needs the member's `record`: the pins and games before this week, including any that were carried in from
 * before the schedule's first week. Returns the member's entering average until the record has
 * `enteringAverageGames` games. After that, or if there is no entering average, returns the record's average.
 * Returns undefined if the member has neither an entering average nor any games.
 */
export function establishedAverage(rules: LeagueRules, member: NewMember, record: Tally): number | undefined {
  const isShort = record.games < Math.max(1, rules.enteringAverageGames);
  return (isShort ? member.enteringAverage : undefined) ?? meanOf(record);
}

/**
 * Returns the average that the member uses in a week: their established average, or else the average of their
 * counted games `tonight`, or else the league's `unknownAverage`.
 */
export function averageForWeek(
  rules: LeagueRules,
  member: NewMember,
  record: Tally,
  tonight: Tally = NO_GAMES,
): number {
  return establishedAverage(rules, member, record) ?? meanOf(tonight) ?? rules.unknownAverage;
}

/**
 * True if each bowler gets a handicap. False in a scratch league, and in one that gives handicaps only to
 * teams.
 */
export function givesBowlersHandicap({ handicap }: LeagueRules): boolean {
  return handicap?.basis !== undefined;
}

/**
 * Returns the bowler's handicap, a whole number from 0 to the league's `max`. `ownBasis` overrides the league's
 * basis. Returns 0 in a scratch league, and in one that gives handicaps only to teams.
 */
export function bowlerHandicap({ handicap }: LeagueRules, average: number, ownBasis?: number): number {
  if (handicap?.basis === undefined) return 0;
  const { basis, percent, max = Infinity } = handicap;
  return Math.min(max, handicapFor(average, { basis: ownBasis ?? basis, percent }));
}

/**
 * Needs the sum of a team's `averages` for one game, and the same sum for its opponent. Returns the team's
 * handicap. That is 0 unless the team has the lower sum, and the league gives handicaps by the difference
 * between the teams.
 */
export function teamHandicap({ handicap }: LeagueRules, averages: number, oppositeAverages: number): number {
  if (handicap?.by !== "difference") return 0;
  const { percent, max = Infinity } = handicap;
  return Math.min(max, handicapFor(averages, { basis: oppositeAverages, percent }));
}

function meanOf({ pins, games }: Tally): number | undefined {
  return games > 0 ? Math.floor(pins / games) : undefined;
}
