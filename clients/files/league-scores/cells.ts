// Reads a cell that holds a game: a total, a blind, a vacancy or nothing.

import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { judgeTotal } from "../../../domain/bowling/total-only.ts";
import type { GameScore } from "../../../domain/league/scores.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import { normalizeHeading } from "../headings.ts";
import { shortened } from "../messages.ts";

const NOT_BOWLED = /^([-–—.]*|dnb|dnp)$/i;
const BLIND = /^(b|bl|bld|blind|a|ab|abs|absent|absentee)$/;
const VACANT = /^(v|vac|vacant|vacancy)$/;

/**
 * Returns a blind or a vacancy, if the text says so. A number in the text, as in "b140", is ignored, because
 * the league's rules decide what an absence scores.
 */
export function absenceIn(words: string): GameScore | undefined {
  const letters = words.replace(/\d/g, "");
  const word = letters && normalizeHeading(letters);
  if (BLIND.test(word)) return { blind: true };
  return VACANT.test(word) ? { vacant: true } : undefined;
}

/**
 * Reads a total, a blind or a vacancy. Returns an empty score, called a gap, for a game that was not bowled.
 */
export function readScore(cell: string, scoring: ScoringName = "traditional"): Ruling<GameScore> {
  const absence = absenceIn(cell);
  if (absence || NOT_BOWLED.test(cell)) return allow(absence ?? {});
  if (/^0+$/.test(cell))
    return refuse(
      "invalid-request",
      "0 may mean no game. Leave it empty or write B, and type a real 0 in the grid.",
    );
  const total = judgeTotal(/^\+?\d+$/.test(cell) ? Number(cell) : Number.NaN, scoring);
  if (total.ok) return allow({ total: total.value });
  const { perfectGame, impossibleTotals } = SCORINGS[scoring];
  if (impossibleTotals.includes(Number(cell))) return total;
  return refuse(
    "invalid-request",
    `${shortened(cell)} is not a total up to ${perfectGame}, B for blind or V for vacant.`,
  );
}

/** True for a cell that is meant as a game's score, even an impossible one such as 301. */
export function isScore(cell: string): boolean {
  return /^\d+$/.test(cell) || readScore(cell).ok;
}
