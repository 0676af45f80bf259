// The header of a file of games: the headings that are understood, the aliases that a user gives for others,
// and the columns of frames, balls and games.

import { FRAMES } from "../../../domain/bowling/frame.ts";
import { boxesIn } from "../../../domain/bowling/scoresheet.ts";
import { type ColumnChoice, readColumnChoice } from "../columns.ts";
import { fieldNamedBy, GAME, normalizeHeading, readHeadings } from "../headings.ts";
import type { Row } from "../rows.ts";

const FEWEST_BALL_COLUMNS = 12;

// For each field, the headings that may name it, the preferred one first. Scratch and Score come before Total,
// because a total beside them may include a handicap.
const FIELDS = {
  number: ["player number"],
  name: ["name", "bowler", "player", "bowler name", "player name", "team"],
  total: ["scratch", "scratch score", "game score", "score", "total", "total score", "final score", "final"],
  date: ["date", "played at", "playedat", "played", "game date"],
  marks: ["marks", "notation", "frames", "rolls", "balls", "throws"],
  handicap: ["handicap", "hdcp", "hcp"],
  scoring: ["scoring"],
  order: ["order"],
  startsOn: ["starts on"],
  lineup: ["lineup"],
  withdrawn: ["withdrawn"],
  game: ["game", "game number", "game no", "game num", "game id", "gm"],
  frame: ["frame", "frame number", "frame no", "frame num"],
  ball: ["ball", "ball number", "ball no", "roll", "throw", "shot"],
  pins: ["pins", "pinfall", "pins down", "pins knocked down", "knocked down", "mark", "result"],
  series: ["series", "scratch series", "series total"],
  gameCount: ["games", "games played", "games bowled", "gms", "gp"],
  ignored: ["ignore"],
};

// FRAME_AND_BALL matches "f1_t2", "Frame 1 ball 2", "1.2" and "1b". FRAME matches "Frame 1", "1F" and "1". BALL
// matches "Ball 14" and "14". Each takes the normalized heading, and captures the first number.
const FRAME_AND_BALL = /^(?:f|fr|frame)? ?(\d\d?)f?(?: ?(?:t|b|r|ball|roll|throw|shot) ?[123]| [123]| ?[abc])$/;
const FRAME = /^(?:f|fr|frame)? ?(\d\d?)(?:f|st|nd|rd|th)?(?: frame)?$/;
const BALL = /^(?:b|r|t|ball|roll|throw|shot)? ?(\d\d?)(?:(?:st|nd|rd|th) (?:ball|roll|throw))?$/;

export type Field = keyof typeof FIELDS;

export interface Header extends Row {
  /** The cells, normalized and with aliases applied. */
  readonly headings: readonly string[];
  readonly fields: Partial<Record<Field, number>>;
  /**
   * Each frame's columns, if the header has all ten frames. A frame has one column of marks, or a column for
   * each ball.
   */
  readonly frames?: readonly (readonly number[])[];
  /** The columns headed Ball 1, Ball 2 and so on, in that order. */
  readonly balls: readonly number[];
  /** The columns headed Game 1, Game 2 and so on, in that order. */
  readonly games: readonly number[];
}

export function readHeader({ line, cells }: Row, aliases: ColumnChoice): Header {
  const { headings, columns } = readHeadings(
    cells.map((cell, column) => applyAliases(normalizeHeading(cell), column, aliases)),
    FIELDS,
    String,
  );
  const balls = numberedColumns(headings, BALL).flat();
  const games = headings.flatMap((heading, column) => (GAME.test(heading) ? [column] : []));
  const numberOf = (column: number): number => Number(GAME.exec(headings[column] ?? "")?.[1]);
  return {
    line,
    cells,
    headings,
    fields: columns,
    frames: framesIn(headings, balls),
    balls,
    games: games.sort((one, other) => numberOf(one) - numberOf(other)),
  };
}

/** True if the header has at least twelve columns of balls, which is the number of balls in a perfect game. */
export function hasBallColumns({ balls }: Pick<Header, "balls">): boolean {
  return balls.length >= FEWEST_BALL_COLUMNS;
}

/** Returns the first frame that has no column, if only one or two frames have none. */
export function missingFrame({ headings }: Header): number | undefined {
  const numbers = headings.map((heading) => Number((FRAME_AND_BALL.exec(heading) ?? FRAME.exec(heading))?.[1]));
  const missing = Array.from({ length: FRAMES }, (_, index) => index + 1).filter((n) => !numbers.includes(n));
  return missing.length <= 2 ? missing[0] : undefined;
}

function framesIn(headings: readonly string[], balls: readonly number[]): Header["frames"] {
  const boxes = numberedColumns(headings, FRAME_AND_BALL);
  if (boxes.length === FRAMES) return boxes;
  const frames = numberedColumns(headings, FRAME);
  return frames.length === FRAMES && !hasBallColumns({ balls }) ? withMergedCells(frames, headings) : undefined;
}

// Returns the columns whose heading has the number 1, then those with 2, and so on. Each group is in the order
// of its balls.
function numberedColumns(headings: readonly string[], pattern: RegExp): number[][] {
  const numbers = headings.map((heading) => Number(pattern.exec(heading)?.[1]));
  const byBall = (one: number, other: number): number =>
    headings[one]?.localeCompare(headings[other] ?? "") ?? 0;
  const groups: number[][] = [];
  while (numbers.includes(groups.length + 1)) {
    groups.push(
      numbers.flatMap((number, column) => (number === groups.length + 1 ? [column] : [])).sort(byBall),
    );
  }
  // A game's pin counts may also include every number from 1 to 10. Unlike a header, such a row has some
  // numbers more often than others, or has a zero.
  const even = groups.slice(0, -1).every(({ length }) => length === groups[0]?.length);
  return even && !headings.includes("0") ? groups : [];
}

// Returns each frame's columns, allowing for merged headings. A spreadsheet saves a heading that is merged over
// a frame's balls as that heading followed by empty cells. So if no frame's heading has another heading right
// after it, the empty columns are taken as the frame's other balls.
function withMergedCells(frames: readonly number[][], headings: readonly string[]): readonly number[][] {
  if (frames.some(([column = 0]) => /[\p{L}\d]/u.test(headings[column + 1] ?? ""))) return frames;
  return frames.map(([column = 0], index) =>
    Array.from({ length: boxesIn(index + 1) }, (_, box) => column + box),
  );
}

/** Parses the user's `columns` choice for a file of games. */
export function readAliases(columns?: string): ColumnChoice {
  const examples = "name, date, total, handicap, marks, pins, game, frame, game 1, frame 1, ball 1 or ignore";
  return readColumnChoice(columns, isKnownHeading, examples);
}

// Returns the meaning that the user gave the column, or else its own `heading`. A meaning that the user gives
// is also taken away from other columns: with `Netto=total`, the heading Score becomes "ignore".
function applyAliases(heading: string, column: number, { byPosition, byHeading }: ColumnChoice): string {
  const field = fieldNamedBy(heading, FIELDS);
  const given = [...byPosition.values(), ...byHeading.values()];
  const isTaken = field && given.some((meaning) => fieldNamedBy(meaning, FIELDS) === field);
  return byPosition.get(column) ?? byHeading.get(heading) ?? (isTaken ? "ignore" : heading);
}

/** True if a normalized heading names a field, a frame, a ball or a game. */
export function isKnownHeading(heading: string): boolean {
  return (
    fieldNamedBy(heading, FIELDS) !== undefined ||
    [FRAME_AND_BALL, FRAME, BALL, GAME].some((kind) => kind.test(heading))
  );
}
