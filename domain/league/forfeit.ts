// When a team forfeits a game. It is apart from absences.ts, which would bring the averages into a phone's first load.

import type { LeagueRules } from "./league.ts";
import type { GameScore } from "./scores.ts";

/**
 * Needs one game's score from each of a team's lines, none missing. True if fewer than `legalLineup` of them
 * were bowled, as opposed to blind or vacant.
 */
export function isForfeit(
  { legalLineup }: Pick<LeagueRules, "legalLineup">,
  column: readonly GameScore[],
): boolean {
  return column.filter(({ blind, vacant }) => !blind && !vacant).length < legalLineup;
}
