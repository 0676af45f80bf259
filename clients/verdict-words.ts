// Why a league's game that is over has no winner yet. It is apart from words.ts, which is in the page's first load.

import type { RecordedBoard } from "../domain/league/verdict.ts";

/** Needs a league's game that is over. Returns undefined if its result needs no explaining. */
export function verdictNoteOf({ verdict }: RecordedBoard): string | undefined {
  if (!verdict) return "The league gives the result once it has these scores.";
  if (verdict.isOverruled) return "The secretary has set this match's points.";
  return verdict.isProvisional
    ? "A bowler with no average gets that of tonight's games, so this can change until their last game."
    : undefined;
}
