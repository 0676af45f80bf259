// Reads a line from cells that each hold a frame, or a ball.

import { FRAMES } from "../../domain/bowling/frame.ts";
import { extendLine, type Line, nextBall } from "../../domain/bowling/line.ts";
import { readBall, readNotation, unreadable } from "../../domain/bowling/notation.ts";
import type { Scoring } from "../../domain/bowling/scoring.ts";
import { allow, foldRulings, type Ruling } from "../../domain/ruling.ts";

/** What people put in the box of a ball that was not needed. */
export const FILLER = /^[0\-–—]$/;

const ONE_BALL = /^(10|S?.)?$/iu;

/** Needs each frame's cells: one with its marks, or one for each ball. */
export function readFrames(frames: readonly (readonly string[])[], scoring: Scoring): Ruling<Line> {
  return foldRulings<readonly string[], Line>(frames, [], (line, cells, index) =>
    readFrame(line, index + 1, cells, scoring),
  );
}

/** Continues `line` with the cells of frame `number`. */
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

/** Needs the pieces that separators left. Where each is one ball, 10 is ten; otherwise they are marks. */
export function readLoose(pieces: readonly string[], scoring: Scoring): Ruling<Line> {
  const words = pieces.flatMap((piece) => piece.trim().split(/\s+/));
  const odd = words.filter((word) => !ONE_BALL.test(word) || word === "—");
  if (odd.length === 0) return readBalls(words, scoring);
  const marks = readNotation(pieces.filter((piece) => piece.trim()).join(), scoring);
  if (marks.ok || 4 * odd.length > words.filter(Boolean).length) return marks;
  // Among counts, a cell such as 91 is the mistake, and not the first count that fails to be a frame.
  const counts = readBalls(words, scoring);
  return counts.ok ? marks : counts;
}

/** True for a frame that is written as its counts with a slash between them, as in `7 / 3`. */
export function isSlashed(cell: string): boolean {
  return /^(\d\d?|[F-]) ?\/ ?(\d\d?|[F-])$/i.test(cell);
}

/** Needs balls in order. Some sheets keep two boxes for every frame, and some go straight on after a strike. */
export function readBalls(cells: readonly string[], scoring: Scoring): Ruling<Line> {
  const straightOn = foldRulings<string, Line>(cells.filter(Boolean), [], (line, cell) =>
    withCell(line, cell, scoring),
  );
  if (isWholeGame(straightOn, scoring)) return straightOn;
  const boxes = Array.from({ length: FRAMES }, (_, index) =>
    cells.slice(2 * index, index + 1 < FRAMES ? 2 * index + 2 : undefined),
  );
  const boxed = readFrames(
    boxes.map((frame) => [...frame, ""]),
    scoring,
  );
  return isWholeGame(boxed, scoring) ? boxed : straightOn;
}

export function isWholeGame(line: Ruling<Line>, scoring: Scoring): boolean {
  return line.ok && !nextBall(line.value, scoring);
}

function readBoxes(before: Line, cells: readonly string[], scoring: Scoring): Ruling<Line> {
  const frame = before.length + 1;
  const skipped = cells.findIndex((cell, index) => !cell && cells.slice(index).some(Boolean));
  // A strike may stand in a frame's second box, as it does on paper. Any other ball after a blank is a gap.
  if (skipped >= 0 && (frame === FRAMES || !/^(x|10)$/i.test(cells.join("")))) {
    return unreadable(`Frame ${frame} has nothing for ball ${skipped + 1}. Write a miss as 0.`);
  }
  return foldRulings(cells.filter(Boolean), before, (line, cell) => {
    const over = nextBall(line, scoring)?.frame !== frame;
    return over && FILLER.test(cell) ? allow(line) : withCell(line, cell, scoring);
  });
}

/** Continues `line` with one ball. */
export function withCell(line: Line, cell: string, scoring: Scoring): Ruling<Line> {
  const next = nextBall(line, scoring);
  if (!next) return unreadable(`Frame ${FRAMES} has too many balls.`);
  const outcome = readBall(cell, next);
  return outcome.ok ? extendLine(line, outcome.value, scoring) : outcome;
}
