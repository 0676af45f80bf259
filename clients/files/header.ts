// Works out from a row what each column would hold, if that row were the header.

import { FRAMES } from "../../domain/bowling/frame.ts";
import { boxesIn } from "../../domain/bowling/scoresheet.ts";
import {
  BALL,
  type Fields,
  FRAME,
  FRAME_AND_BALL,
  fieldsIn,
  GAME,
  headingsOf,
  type Meanings,
} from "./headings.ts";
import type { Row } from "./rows.ts";

const FEWEST_BALL_COLUMNS = 12;

export interface Header extends Row {
  /** Its cells, made plain. */
  readonly headings: readonly string[];
  readonly fields: Fields;
  /** The columns of each frame, if it has all ten. One column holds the frame's marks, and several a ball each. */
  readonly frames?: readonly (readonly number[])[];
  /** The columns that are numbered as balls, in order. */
  readonly balls: readonly number[];
  /** The columns that are numbered as games, in order. */
  readonly games: readonly number[];
}

export function readHeader({ line, cells }: Row, meanings: Meanings): Header {
  const headings = headingsOf(cells, meanings);
  const balls = numbered(headings, BALL).flat();
  const games = headings.flatMap((heading, column) => (GAME.test(heading) ? [column] : []));
  const numberOf = (column: number): number => Number(GAME.exec(headings[column] ?? "")?.[1]);
  return {
    line,
    cells,
    headings,
    fields: fieldsIn(headings),
    frames: framesIn(headings, balls),
    balls,
    games: games.sort((one, other) => numberOf(one) - numberOf(other)),
  };
}

/** True if it has a column for every ball that a game may need, at the least. */
export function hasBallColumns({ balls }: Pick<Header, "balls">): boolean {
  return balls.length >= FEWEST_BALL_COLUMNS;
}

/** The first frame without a column, in a header that has columns for most. */
export function missingFrame({ headings }: Header): number | undefined {
  const numbers = headings.map((heading) => Number((FRAME_AND_BALL.exec(heading) ?? FRAME.exec(heading))?.[1]));
  const missing = Array.from({ length: FRAMES }, (_, index) => index + 1).filter((n) => !numbers.includes(n));
  return missing.length <= 2 ? missing[0] : undefined;
}

function framesIn(headings: readonly string[], balls: readonly number[]): Header["frames"] {
  const boxes = numbered(headings, FRAME_AND_BALL);
  if (boxes.length === FRAMES) return boxes;
  const frames = numbered(headings, FRAME);
  return frames.length === FRAMES && !hasBallColumns({ balls }) ? withMergedCells(frames, headings) : undefined;
}

// The columns numbered 1, then those numbered 2, and so on, each group in the order of its balls.
function numbered(headings: readonly string[], pattern: RegExp): number[][] {
  const numbers = headings.map((heading) => Number(pattern.exec(heading)?.[1]));
  const byBall = (one: number, other: number): number =>
    headings[one]?.localeCompare(headings[other] ?? "") ?? 0;
  const groups: number[][] = [];
  while (numbers.includes(groups.length + 1)) {
    groups.push(
      numbers.flatMap((number, column) => (number === groups.length + 1 ? [column] : [])).sort(byBall),
    );
  }
  // A row of pin counts can have every number too, but unevenly, or with noughts among them.
  const even = groups.slice(0, -1).every(({ length }) => length === groups[0]?.length);
  return even && !headings.includes("0") ? groups : [];
}

// A heading merged over a frame's balls is saved as that heading and then blank ones.
function withMergedCells(frames: readonly number[][], headings: readonly string[]): readonly number[][] {
  if (frames.some(([column = 0]) => /[\p{L}\d]/u.test(headings[column + 1] ?? ""))) return frames;
  return frames.map(([column = 0], index) =>
    Array.from({ length: boxesIn(index + 1) }, (_, box) => column + box),
  );
}
