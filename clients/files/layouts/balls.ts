// Reads a player's line from cells that each hold one frame or one ball.

import { FRAMES } from "../../../domain/bowling/frame.ts";
import { extendLine, type Line, nextBall } from "../../../domain/bowling/line.ts";
import { readBall, readNotation, unreadable } from "../../../domain/bowling/notation.ts";
import type { Scoring } from "../../../domain/bowling/scoring.ts";
import { allow, foldRulings, type Ruling } from "../../../domain/ruling.ts";

/**
 * A zero or a dash, which people put in the box of a ball that was not needed, such as the second box of a
 * strike.
 */
export const FILLER = /^[0\-–—]$/;

const ONE_BALL = /^(10|S?.|\dS|\(\d\))?$/iu;

/**
 * Returns the line that the frames' cells describe, or a refusal. Each item of `frames` is one frame's cells:
 * either a single cell with its marks, or a cell for each ball.
 */
export function readFrames(frames: readonly (readonly string[])[], scoring: Scoring): Ruling<Line> {
  return foldRulings<readonly string[], Line>(frames, [], (line, cells, index) =>
    readFrame(line, index + 1, cells, scoring),
  );
}

/**
 * Returns `line` extended by the cells of frame `number`. If the cells are all empty, the line is unchanged.
 */
export function readFrame(
  line: Line,
  number: number,
  cells: readonly string[],
  scoring: Scoring,
): Ruling<Line> {
  if (!cells.some(Boolean)) return allow(line);
  const next = nextBall(line, scoring);
  if (next && next.frame < number)
    return unreadable(`Frame ${next.frame} is incomplete, though frame ${number} has balls.`);
  const longer =
    cells.length === 1 ? readNotation(cells.join(""), scoring, line) : readBoxes(line, cells, scoring);
  return longer.ok && longer.value.length > number ? unreadable(`Frame ${number} has too many balls.`) : longer;
}

/**
 * Reads text that has been split at its delimiters. If every word is a single ball, "10" is ten pins. Otherwise
 * the words are read as marks, where "10" is one pin and then a miss.
 */
export function readBallsOrMarks(pieces: readonly string[], scoring: Scoring): Ruling<Line> {
  const words = pieces.flatMap((piece) => piece.trim().split(/\s+/));
  const odd = words.filter((word) => !ONE_BALL.test(word) || word === "—");
  if (odd.length === 0) return readBalls(words, scoring);
  const marks = readNotation(pieces.filter((piece) => piece.trim()).join(), scoring);
  if (marks.ok || 4 * odd.length > words.filter(Boolean).length) return marks;
  // The words are not valid marks, and at least three quarters of them are single balls. Suppose that they are
  // `6 4 10 8 0 91`. The error should point at 91, not at the first count that fails to be a whole frame.
  const counts = readBalls(words, scoring);
  return counts.ok ? marks : counts;
}

/** True for a frame written as pin counts with a slash between them, such as `7 / 3`. */
export function isSlashed(cell: string): boolean {
  return /^(\d\d?|[F-]) ?\/ ?(\d\d?|[F-])$/i.test(cell);
}

/**
 * Reads cells that each hold one ball, in order. Some sheets go straight on to the next ball after a strike,
 * and others keep two boxes for every frame. This tries the first reading and then the second, and returns
 * whichever gives a whole game. If neither does, it returns the first reading.
 */
export function readBalls(cells: readonly string[], scoring: Scoring): Ruling<Line> {
  const consecutive = foldRulings<string, Line>(cells.filter(Boolean), [], (line, cell) =>
    withCell(line, cell, scoring),
  );
  if (isWholeGame(consecutive, scoring)) return consecutive;
  const boxes = Array.from({ length: FRAMES }, (_, index) =>
    cells.slice(2 * index, index + 1 < FRAMES ? 2 * index + 2 : undefined),
  );
  const boxed = readFrames(
    boxes.map((frame) => [...frame, ""]),
    scoring,
  );
  return isWholeGame(boxed, scoring) ? boxed : consecutive;
}

export function isWholeGame(line: Ruling<Line>, scoring: Scoring): boolean {
  return line.ok && !nextBall(line.value, scoring);
}

function readBoxes(before: Line, cells: readonly string[], scoring: Scoring): Ruling<Line> {
  const frame = before.length + 1;
  const skipped = cells.findIndex((cell, index) => !cell && cells.slice(index).some(Boolean));
  // A strike may be written in a frame's second box, as it is on paper. Any other ball after an empty box means
  // that a ball is missing.
  if (skipped >= 0 && (frame === FRAMES || !/^(x|10)$/i.test(cells.join("")))) {
    return unreadable(`Frame ${frame} has nothing for ball ${skipped + 1}. Write a miss as 0.`);
  }
  return foldRulings(cells.filter(Boolean), before, (line, cell) => {
    const over = nextBall(line, scoring)?.frame !== frame;
    return over && FILLER.test(cell) ? allow(line) : withCell(line, cell, scoring);
  });
}

/** Returns `line` extended by the one ball in `cell`. */
export function withCell(line: Line, cell: string, scoring: Scoring): Ruling<Line> {
  const next = nextBall(line, scoring);
  if (!next) return unreadable(`Frame ${FRAMES} has too many balls.`);
  const outcome = readBall(cell, next);
  return outcome.ok ? extendLine(line, outcome.value, scoring) : outcome;
}
