// What a place in the lineup scores when nobody bowls in it: a blind for an absent member, or a vacancy.

import type { LeagueRules } from "./league.ts";
import type { GameScore } from "./scores.ts";

/** Guarantees the average less the league's penalty, and never below 0. */
export function blindScore({ blindPenalty }: LeagueRules, average: number): number {
  return Math.max(0, average - blindPenalty);
}

/** Needs a vacancy's `average` to be the league's `vacancy`. Gives the pins that the team gets, or nothing for a gap. */
export function pinsFor(rules: LeagueRules, game: GameScore, average: number): number | undefined {
  if (game.vacant) return average;
  return game.blind ? blindScore(rules, average) : game.total;
}

// When a team forfeits a game, and what it takes to earn points with nobody to beat.

/** Needs a game from each line, with no gap. True if too few of them were really bowled. */
export function isForfeit(
  { legalLineup }: Pick<LeagueRules, "legalLineup">,
  column: readonly GameScore[],
): boolean {
  return column.filter(({ blind, vacant }) => !blind && !vacant).length < legalLineup;
}

/** True if these games take the points against a forfeit or a bye. Without `earnWithin`, any do. */
export function earnsPoints(
  { earnWithin }: LeagueRules,
  games: readonly { readonly total?: number; readonly average: number }[],
): boolean {
  if (earnWithin === undefined) return true;
  return games.reduce((spare, { total = 0, average }) => spare + total - (average - earnWithin), 0) >= 0;
}
