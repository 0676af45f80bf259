// What happens when bowlers are absent: the score of a blind or a vacancy, and points against nobody.

import { inWholePins } from "./averages.ts";
import type { LeagueRules } from "./league.ts";
import type { GameScore } from "./scores.ts";

/**
 * Needs an absent member's average. Returns their blind score: the league's fixed one, or else the average less the
 * league's penalty, at least 0. There is no penalty on a night that `isFree`.
 */
export function blindScore(rules: LeagueRules, average: number, isFree = false): number {
  if (rules.blindScore !== undefined) return rules.blindScore;
  if (isFree) return average;
  if (rules.blindPercent === undefined) return Math.max(0, average - rules.blindPenalty);
  return inWholePins(rules, average * (10_000 - Math.round(rules.blindPercent * 100)), 10_000);
}

/**
 * Needs the member's `average` or, for a vacancy, the league's `vacancy` score. Returns the game's pins, or
 * undefined if it has no score yet.
 */
export function pinsFor(
  rules: LeagueRules,
  game: GameScore,
  average: number,
  isBlindFree?: boolean,
): number | undefined {
  if (game.vacant) return average;
  return game.blind ? blindScore(rules, average, isBlindFree) : game.total;
}

/**
 * Needs the games of a team or a line that has nobody to beat, because of a bye or the opponent's forfeit. True
 * if those games earn the points anyway. To do so, they must fall short of the bowlers' averages by no more
 * than `earnWithin` pins a game, taken over all the games. Always true in a league without `earnWithin`.
 */
export function earnsPoints(
  { earnWithin }: LeagueRules,
  games: readonly { readonly total?: number; readonly average: number }[],
): boolean {
  if (earnWithin === undefined) return true;
  return games.reduce((margin, { total = 0, average }) => margin + total - (average - earnWithin), 0) >= 0;
}
