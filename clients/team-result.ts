// The result of a league's game in words, for the page and the terminal. It is apart from words.ts, which is in the
// page's first load.

import type { RecordedBoard } from "../domain/league/verdict.ts";
import type { Game } from "./client/types.ts";

/**
 * Needs a league's game that is over. It names a winner only once the league has given its verdict. It says which game
 * they won, so that the last one is not taken for the match.
 */
export function teamResultInWords({ verdict, series }: RecordedBoard & Pick<Game, "series">): string {
  const [winner, level] = verdict?.winners ?? [];
  if (!winner) return "Game over";
  const { name, withHandicap } = winner;
  if (verdict?.isProvisional)
    return level ? `Provisionally level on ${withHandicap}` : `${name} lead provisionally with ${withHandicap}`;
  return level
    ? `${name} and ${level.name} tie game ${series.number} on ${withHandicap}`
    : `${name} win game ${series.number} with ${withHandicap}`;
}
