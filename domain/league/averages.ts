// The average that a member takes into a week.

import { handicapFor } from "../bowling/average.ts";
import type { LeagueRules, NewMember, Tally } from "./league.ts";
import type { GameScore } from "./scores.ts";

export const NO_GAMES: Tally = { pins: 0, games: 0 };

/** True for a game that goes into its bowler's average: a real one, unless the secretary has kept it out. */
export function isCounted<Game extends GameScore>(
  game: Game,
): game is Game & { total: number; member: number } {
  return game.total !== undefined && game.member !== undefined && !game.blind && game.counted !== false;
}

/** Guarantees the tally with one more game. */
export function withTotal(total: number, { pins, games }: Tally = NO_GAMES): Tally {
  return { pins: pins + total, games: games + 1 };
}

/**
 * Needs their `record` before the week, with what they carried in. Gives the entering average until the record is
 * long enough, then the record's own, and nothing for somebody who has neither.
 */
export function establishedAverage(rules: LeagueRules, member: NewMember, record: Tally): number | undefined {
  const isShort = record.games < Math.max(1, rules.enteringAverageGames);
  return (isShort ? member.enteringAverage : undefined) ?? meanOf(record);
}

/** Guarantees the established average, or else that of `tonight`'s counted games, or else the league's stand-in. */
export function averageForWeek(
  rules: LeagueRules,
  member: NewMember,
  record: Tally,
  tonight: Tally = NO_GAMES,
): number {
  return establishedAverage(rules, member, record) ?? meanOf(tonight) ?? rules.unknownAverage;
}

function meanOf({ pins, games }: Tally): number | undefined {
  return games > 0 ? Math.floor(pins / games) : undefined;
}

// The pins that a league gives to a bowler, or to the weaker team.

/** False in a scratch league, and where only teams get one. */
export function givesBowlersHandicap({ handicap }: LeagueRules): boolean {
  return handicap?.basis !== undefined;
}

/** Guarantees a whole number from 0 to the league's `max`. It is 0 in a scratch league, and where teams get it. */
export function bowlerHandicap({ handicap }: LeagueRules, average: number, ownBasis?: number): number {
  if (handicap?.basis === undefined) return 0;
  const { basis, percent, max = Infinity } = handicap;
  return Math.min(max, handicapFor(average, { basis: ownBasis ?? basis, percent }));
}

/** Needs each team's sum of averages for one game. Guarantees 0 unless the league goes by their difference. */
export function teamHandicap({ handicap }: LeagueRules, averages: number, oppositeAverages: number): number {
  if (handicap?.by !== "difference") return 0;
  const { percent, max = Infinity } = handicap;
  return Math.min(max, handicapFor(averages, { basis: oppositeAverages, percent }));
}
