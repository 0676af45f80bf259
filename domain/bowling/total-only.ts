// A player's score as either a line of balls or just a total: checking it, scoring it and writing it back.

import { allow, type Ruling, refuse } from "../ruling.ts";
import { type Ball, outcomeOf, type PastBowl } from "./ball.ts";
import { FRAMES, shotsOf } from "./frame.ts";
import { type Line, readBowls } from "./line.ts";
import { exactMark, markBall, readNotation, writeFrame } from "./notation.ts";
import { type Scorecard, scoreLine, totalOf } from "./scorecard.ts";
import { HIGHEST_SCORE, SCORINGS, type Scoring, type ScoringName } from "./scoring.ts";

const NO_FRAMES: Scorecard["frames"] = Array.from({ length: FRAMES }, () => ({ balls: [], score: null }));

/** What is known of one player's game: its balls, or else only its total. */
export interface LineOrTotal {
  readonly line: Line;
  /** Set only if no ball is known. `line` is then empty, but the player counts as finished. */
  readonly total?: number;
}

/** A report of what a player has already bowled, not yet checked. */
export interface PastScore {
  /** Balls already bowled, as marks. */
  readonly notation?: string;
  /** Balls already bowled, with details that marks cannot express, such as which pins stood. */
  readonly bowls?: readonly PastBowl[];
  /** The score of a finished game whose balls are not known. */
  readonly total?: number;
}

/** Returns the total, or a refusal if no game can reach it under `scoring`. */
export function judgeTotal(total: number, scoring: ScoringName = "traditional"): Ruling<number> {
  const { perfectGame, impossibleTotals, variant } = SCORINGS[scoring];
  // Whoever enters 312 may have meant five-pin, and not know that ten-pin is chosen.
  const where = total > perfectGame && total <= HIGHEST_SCORE ? ` in ${variant.title.toLowerCase()}` : "";
  if (!Number.isInteger(total) || total < 0 || total > perfectGame)
    return refuse("invalid-request", `A total is a whole number from 0 to ${perfectGame}${where}.`);
  if (impossibleTotals.includes(total))
    return refuse("invalid-request", `No game comes to ${total} in ${scoring} scoring.`);
  return allow(total);
}

/** Returns either a legal line or a possible total, or a refusal that starts with the player's `name`. */
export function judgePastScore(name: string, asked: PastScore, scoring: ScoringName): Ruling<LineOrTotal> {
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

/**
 * The inverse of `judgePastScore`. Returns a total, or marks, or else bowls if marks would lose some detail.
 */
export function pastScoreOf({ line, total }: LineOrTotal, scoring: ScoringName): PastScore {
  if (total !== undefined) return { total };
  const system = SCORINGS[scoring];
  if (line.some((frame) => frame.some(({ standing, simulated }) => standing || simulated)))
    return { bowls: line.flat().map((ball) => pastBowlOf(ball, system)) };
  const frames = line.map((frame) => shotsOf(frame, system).map(markBall));
  const exact = frames.map((balls) => balls.map((ball) => ({ ...ball, mark: exactMark(ball, system) })));
  return { notation: exact.map(writeFrame).join("|") };
}

/** Returns the player's score so far: the given total, or else the score of their balls. */
export function scoreOf({ line, total }: LineOrTotal, scoring: ScoringName): number {
  return total ?? totalOf(line, SCORINGS[scoring]);
}

/**
 * Returns the line's scorecard. If only the total is known, that is a finished scorecard with ten empty frames.
 */
export function scorecardOf(
  { line, total }: LineOrTotal,
  scoring: ScoringName,
): Scorecard & { totalOnly?: true } {
  if (total === undefined) return scoreLine(line, SCORINGS[scoring]);
  return { total, maxPossible: total, finished: true, frames: NO_FRAMES, totalOnly: true };
}

/** The inverse of `scorecardOf`. Returns the line or the total that the scorecard was made from. */
export function lineOrTotalOf(card: Pick<Scorecard, "frames" | "total"> & { totalOnly?: true }): LineOrTotal {
  const line = card.frames.map(({ balls }) => balls).filter((balls) => balls.length > 0);
  return card.totalOnly ? { line, total: card.total } : { line };
}

function pastBowlOf(ball: Ball, scoring: Scoring): PastBowl {
  return { ...outcomeOf(ball, scoring), simulated: ball.simulated };
}
