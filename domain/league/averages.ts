// A member's league average for a week, and the handicaps that bowlers and teams get from their averages.

import { handicapFor } from "../bowling/average.ts";
import type { LeagueRules, NewMember, Tally } from "./league.ts";
import type { GameScore } from "./scores.ts";

export const NO_GAMES: Tally = { pins: 0, games: 0 };

/** A member's counted games so far, and on how many nights they have been a blind. */
export interface MemberRecord extends Tally {
  readonly blindNights?: number;
}

/** What a member brings to one night. */
export interface Form {
  readonly average: number;
  /** The member's own handicap basis, if they have one. */
  readonly basis?: number;
  /** Set if `average` is the member's entering average. */
  readonly entering?: true;
  /** Set if the member has no average yet. `average` is then that of tonight's games, and changes with each. */
  readonly provisional?: true;
  /** For how many more games the team gets the league's `newcomer` score. */
  readonly newcomerGames?: number;
  /** True if being a blind tonight has no penalty. */
  readonly isBlindFree?: boolean;
}

export type FormOf = (member: number) => Form;

/**
 * True if the game counts in its bowler's average: it was really bowled, and the secretary has not excluded it.
 */
export function isCounted<Game extends GameScore>(
  game: Game,
): game is Game & { total: number; member: number } {
  return game.total !== undefined && game.member !== undefined && !game.blind && game.counted !== false;
}

/** Returns the tally with one more game, of `total` pins. */
export function withTotal(total: number, { pins, games, blindNights }: MemberRecord = NO_GAMES): MemberRecord {
  return { pins: pins + total, games: games + 1, blindNights };
}

/**
 * Needs the member's `record`: the pins and games before this night, including any that were carried in from
 * before the schedule's first week. Returns the member's entering average until the record has
 * `enteringAverageGames` games. After that, or if there is no entering average, returns the record's average.
 * Returns undefined if the member has neither an entering average nor any games.
 */
export function establishedAverage(rules: LeagueRules, member: NewMember, record: Tally): number | undefined {
  return enteringAverageOf(rules, member, record) ?? meanOf(rules, record);
}

/** Needs the member as they were that week, their `record` before the night, and their counted games `tonight`. */
export function formOf(rules: LeagueRules, member: NewMember, record: MemberRecord, tonight?: Tally): Form {
  const newcomer = member.enteringAverage === undefined ? rules.newcomer : undefined;
  return {
    average: averageForWeek(rules, member, record, tonight),
    basis: member.basis,
    entering: enteringAverageOf(rules, member, record) !== undefined || undefined,
    provisional: establishedAverage(rules, member, record) === undefined || undefined,
    newcomerGames: newcomer && newcomer.games - record.games,
    isBlindFree: (record.blindNights ?? 0) < (rules.blindFreeNights ?? 0),
  };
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
  return establishedAverage(rules, member, record) ?? meanOf(rules, tonight) ?? rules.unknownAverage;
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
export function bowlerHandicap(
  { handicap, rounding }: LeagueRules,
  average: number,
  ownBasis?: number,
): number {
  if (handicap?.basis === undefined) return 0;
  const { basis, percent, max = Infinity } = handicap;
  return Math.min(max, handicapFor(average, { basis: ownBasis ?? basis, percent, rounding }));
}

/**
 * Needs the sum of a team's `averages` for one game, and the same sum for its opponent. Returns the team's
 * handicap. That is 0 unless the team has the lower sum, and the league gives handicaps by the difference
 * between the teams.
 */
export function teamHandicap(
  { handicap, rounding }: LeagueRules,
  averages: number,
  oppositeAverages: number,
): number {
  if (handicap?.by !== "difference") return 0;
  const { percent, max = Infinity } = handicap;
  return Math.min(max, handicapFor(averages, { basis: oppositeAverages, percent, rounding }));
}

/** Needs two whole numbers. Returns their quotient, rounded as the league rounds. */
export function inWholePins({ rounding }: LeagueRules, pins: number, divisor: number): number {
  return rounding === "nearest" ? Math.round(pins / divisor) : Math.floor(pins / divisor);
}

function enteringAverageOf(rules: LeagueRules, member: NewMember, { games }: Tally): number | undefined {
  return games < Math.max(1, rules.enteringAverageGames) ? member.enteringAverage : undefined;
}

function meanOf(rules: LeagueRules, { pins, games }: Tally): number | undefined {
  return games > 0 ? inWholePins(rules, pins, games) : undefined;
}
