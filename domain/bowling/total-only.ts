// A game of which only the score is known: which totals there can be, and what stands in for its frames.

import { allow, type Ruling, refuse } from "../ruling.ts";
import type { Ball, PastBowl } from "./ball.ts";
import { FRAMES, shotsOf } from "./frame.ts";
import { type Line, readBowls } from "./line.ts";
import { exactMark, markBall, readNotation, writeFrame } from "./notation.ts";
import { type Scorecard, scoreLine, totalOf } from "./scorecard.ts";
import { SCORINGS, type ScoringName } from "./scoring.ts";

export const PERFECT_GAME = 300;

// A World frame is worth 30 or at most 19. In no-tap, the nine that would make these totals is a strike.
const IMPOSSIBLE: Readonly<Record<ScoringName, readonly number[]>> = {
  traditional: [],
  world: [290, 291, 292, 293, 294, 295, 296, 297, 298, 299],
  "no-tap": [289, 299],
};

const NO_FRAMES: Scorecard["frames"] = Array.from({ length: FRAMES }, () => ({ balls: [], score: null }));

/** What is known of one player's game: its balls, or else its total. */
export interface Bowled {
  readonly line: Line;
  /** Only where no ball is known. The line is then empty, and yet finished. */
  readonly total?: number;
}

/** What somebody says that a player has bowled already. */
export interface PastScore {
  /** Balls already bowled, as marks. */
  readonly notation?: string;
  /** Balls already bowled, with what marks cannot say. */
  readonly bowls?: readonly PastBowl[];
  /** The score of a finished game whose balls are not known. */
  readonly total?: number;
}

/** Guarantees a total that some game comes to under `scoring`. */
export function judgeTotal(total: number, scoring: ScoringName = "traditional"): Ruling<number> {
  if (!Number.isInteger(total) || total < 0 || total > PERFECT_GAME)
    return refuse("invalid-request", `A total is a whole number from 0 to ${PERFECT_GAME}.`);
  if (IMPOSSIBLE[scoring].includes(total))
    return refuse("invalid-request", `No game comes to ${total} in ${scoring} scoring.`);
  return allow(total);
}

/** Guarantees a legal line or a possible total, never both. A refusal names the player. */
export function judgePastScore(name: string, asked: PastScore, scoring: ScoringName): Ruling<Bowled> {
  if (asked.bowls && (asked.notation || asked.total !== undefined))
    return refuse("invalid-request", `${name}: Give bowls without notation or a total.`);
  const system = SCORINGS[scoring];
  const line = asked.bowls ? readBowls(asked.bowls, system) : readNotation(asked.notation ?? "", system);
  if (!line.ok) return refuse(line.code, `${name}: ${line.detail}`);
  if (asked.total === undefined) return allow({ line: line.value });
  if (line.value.length > 0) return refuse("invalid-request", `${name}: Give either a total or notation.`);
  const total = judgeTotal(asked.total, scoring);
  return total.ok ? allow({ line: [], total: total.value }) : refuse(total.code, `${name}: ${total.detail}`);
}

/** Guarantees what `judgePastScore` reads back as the same, in marks where they can say it all. */
export function pastScoreOf({ line, total }: Bowled, scoring: ScoringName): PastScore {
  if (total !== undefined) return { total };
  if (line.some((frame) => frame.some(({ standing, simulated }) => standing || simulated)))
    return { bowls: line.flat().map(pastBowlOf) };
  const frames = line.map((frame) => shotsOf(frame, SCORINGS[scoring]).map(markBall));
  const exact = frames.map((balls) => balls.map((ball) => ({ ...ball, mark: exactMark(ball) })));
  return { notation: exact.map(writeFrame).join("|") };
}

/** Guarantees the score so far, from the balls or as it was given. */
export function scoreOf({ line, total }: Bowled, scoring: ScoringName): number {
  return total ?? totalOf(line, SCORINGS[scoring]);
}

/** Guarantees the line's scorecard or, for a total, a finished one with ten empty frames. */
export function scorecardOf({ line, total }: Bowled, scoring: ScoringName): Scorecard & { totalOnly?: true } {
  if (total === undefined) return scoreLine(line, SCORINGS[scoring]);
  return { total, maxPossible: total, finished: true, frames: NO_FRAMES, totalOnly: true };
}

/** Guarantees what `scorecardOf` was given. */
export function bowledBehind(card: Pick<Scorecard, "frames" | "total"> & { totalOnly?: true }): Bowled {
  const line = card.frames.map(({ balls }) => balls).filter((balls) => balls.length > 0);
  return card.totalOnly ? { line, total: card.total } : { line };
}

function pastBowlOf({ pins, standing, foul, split, simulated }: Ball): PastBowl {
  if (standing) return { standing };
  return foul ? { foul } : { pins, split, simulated };
}
