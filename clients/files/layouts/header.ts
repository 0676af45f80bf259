// The header of a file of games: the headings that are understood, the aliases that a user gives for others,
// and the columns of frames, balls and games.

import { boxesIn, FRAMES } from "../../../domain/bowling/frame.ts";
import { HIGHEST_SCORE, type Scoring, TRADITIONAL } from "../../../domain/bowling/scoring.ts";
import { type ColumnChoice, readColumnChoice } from "../columns.ts";
import { fieldNamedBy, GAME, normalizeHeading, readHeadings } from "../headings.ts";
import type { Row } from "../rows.ts";

export const FEWEST_BALL_COLUMNS = 12;
/** A wider row is not taken for a header, which bounds the work of comparing columns with each other. */
export const MAX_COLUMNS = 500;
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];
const CARDINALS = ["one", "two", "three", "four", "five", "six"];
const HANDICAP = "(handicap|hdcp|hcp|hcap|hdc|hdp|hc|h cap)";
const SUM = "(total|series|score|pins|pinfall|tot|ser)";

// For each field, the headings that may name it, the preferred one first. Scratch and Score come before Total,
// because a total beside them may include a handicap.
const FIELDS = {
  number: ["player number"],
  name: [
    "name",
    "bowler",
    "player",
    /^(bowler|player|member|full)( ?s)? ?name$/,
    "names",
    "last first",
    "team",
  ],
  firstName: [/^(first|given|christian|fore|f) ?names?$/, "first"],
  lastName: [/^(last|family|sur|l) ?name$/, "last"],
  total: [
    "scratch",
    "scratch score",
    "scr",
    "game score",
    "score",
    "total",
    "total score",
    "final score",
    "final",
  ],
  date: ["date", "played at", "playedat", "played", "game date", "date bowled", "date played", "when"],
  marks: ["marks", "notation", "frames", "rolls", "balls", "throws"],
  handicap: [new RegExp(`^(game )?${HANDICAP}( per game| game)?$`)],
  seriesHandicap: ["series handicap", new RegExp(`^(series ${HANDICAP}|${HANDICAP} (per|for) series)$`)],
  includedHandicap: ["included handicap"],
  withHandicap: [
    "total with handicap",
    new RegExp(`^((${SUM} )?(with|w|incl?|including|plus)|${SUM}) ${HANDICAP}$|^${HANDICAP} ${SUM}$`),
    /^(hs|gross|grand total)$/,
  ],
  scoring: ["scoring"],
  order: ["order"],
  startsOn: ["starts on"],
  lineup: ["lineup"],
  bumpers: ["bumpers"],
  withdrawn: ["withdrawn"],
  game: ["game", "game number", "game no", "game num", "gm"],
  gameId: ["game id"],
  frame: ["frame", "frame number", "frame no", "frame num"],
  ball: ["ball", "ball number", "ball no", "roll", "throw", "shot"],
  pins: ["pins", "pinfall", "pins down", "pins knocked down", "knocked down", "mark", "result"],
  series: [
    "series",
    new RegExp(`^((scratch|scr|series|total) ${SUM}|${SUM} (scratch|scr)|ss|ser|tot|sum|totals)$`),
  ],
  gameCount: ["games", "games played", "games bowled", "gms", "gp"],
  ignored: ["ignore"],
};

// Words in the headings of columns that bowlers keep beside their scores, and that hold no games and no bowlers.
const ASIDE = new RegExp(
  "(^| )(averages?|avg|ave|mean|base|basis|high|hi|low|best|max|min|diff|difference|over|under|to date|ytd|" +
    "cumulative|running|lanes?|pair|week|wk|day|weekday|month|year|time|season|session|round|squad|league|" +
    "division|tournament|event|teams?|club|school|opponents?|opp|vs|against|alley|house|cent(er|re)|location|" +
    "venue|place|city|ball|balls used|pattern|oil|notes?|comments?|remarks?|status|type|category|kind|format|id|no|nr|" +
    "number|rank|pos|position|points|pts|won|lost|wins|losses|strikes?|spares?|splits?|opens?|fouls?|gutters?|" +
    "percent|pct|speed|age|sex|gender|hand|middle|email|phone|paid|dues|fees?|cost|blind|absent|sub)( |$)|^[#%]$",
);

// FRAME_AND_BALL matches "f1_t2", "Frame 1 ball 2", "1.2" and "1b". FRAME matches "Frame 1", "1F" and "1". BALL
// matches "Ball 14" and "14". Each takes the normalized heading, and captures the first number.
const FRAME_AND_BALL = /^(?:f|fr|frame)? ?(\d\d?)f?(?: ?(?:t|b|r|ball|roll|throw|shot) ?[123]| [123]| ?[abc])$/;
const FRAME = /^(?:f|fr|frame)? ?(\d\d?)(?:f|st|nd|rd|th)?(?: frame)?$/;
const BALL = /^(?:b|r|t|ball|roll|throw|shot)? ?(\d\d?)(?:(?:st|nd|rd|th) (?:ball|roll|throw))?$/;
const ORDINAL = /^(\d\d?)(?:st|nd|rd|th)$/;

export type Field = keyof typeof FIELDS;

export interface Header extends Row {
  /** The cells, normalized. */
  readonly written: readonly string[];
  /** The cells, normalized and with the user's meanings applied. */
  readonly headings: readonly string[];
  /** How the user picked out each column, if they gave it a meaning. */
  readonly given: readonly ("by position" | "by heading" | undefined)[];
  /** The field that each column names, if any. */
  readonly kinds: readonly (Field | undefined)[];
  readonly fields: Partial<Record<Field, number>>;
  /** The columns of a bowler's name, in the order in which it is spoken. `fields.name` is the first of them. */
  readonly names: readonly number[];
  /**
   * Each frame's columns, if the header has all ten frames. A frame has one column of marks, or a column for
   * each ball.
   */
  readonly frames?: readonly (readonly number[])[];
  /** The columns headed Ball 1, Ball 2 and so on, in that order. */
  readonly balls: readonly number[];
  /** The columns headed Game 1, Game 2 and so on, in that order. Of two with one number, it has the first. */
  readonly games: readonly number[];
  /** The highest figure below it that can be one game's total. */
  readonly perfectGame: number;
}

/** What the user has said about a file of games: what its columns mean, and which game it is of. */
export interface FileChoice extends ColumnChoice {
  readonly perfectGame: number;
}

export function readHeader({ line, cells }: Row, choice?: FileChoice): Header {
  const last = Math.max(cells.findLastIndex(Boolean), ...(choice?.byPosition.keys() ?? []));
  const length = Math.min(last + 1, MAX_COLUMNS);
  const written = Array.from({ length }, (_, column) => headingIn(cells[column] ?? ""));
  const meant = choice ? applyChoice(written, choice) : written;
  const { headings, columns, fields: kinds } = readHeadings(meant, FIELDS, String);
  const given = written.map((heading, column) => {
    if (choice?.byPosition.has(column)) return "by position";
    return choice?.byHeading.has(heading) ? "by heading" : undefined;
  });
  const names = nameColumns(columns, headings);
  const fields = names.length > 0 ? { ...columns, name: names[0] } : columns;
  const balls = numberedColumns(headings, BALL).flat();
  const frames = framesIn(headings, balls);
  const games = gamesIn(headings);
  // With a Scoring column, a row may be of any game.
  const perfectGame = fields.scoring === undefined ? (choice ?? TRADITIONAL).perfectGame : HIGHEST_SCORE;
  return { perfectGame, line, cells, written, headings, given, kinds, fields, names, frames, balls, games };
}

/** True if the column's heading is one such as Average or Lane, which explains why the column is not used. */
export function isAside({ headings }: Header, column: number): boolean {
  const heading = headings[column] ?? "";
  // "Week 2" heads that week's scores.
  return ASIDE.test(heading) && !/^(week|wk|round|session|day) ?\d+$/.test(heading);
}

/** True for a header with a column for each night, such as `Name,2026-01-06,2026-01-13` or `Name,1/6,1/13`. */
export function hasNights({ cells, fields }: Header): boolean {
  const date = fields.name === undefined ? /^\d{4}-\d\d-\d\d$/ : /^\d+([-/.]\d+){1,2}$/;
  return (
    !date.test(cells[0] ?? "") &&
    cells.filter((cell) => date.test(cell)).length > 1 &&
    !cells.some((cell) => /^\d+$/.test(cell))
  );
}

/** Returns how many of the header's cells are known headings. */
export function countKnown({ headings }: Header): number {
  return headings.filter((heading) => /\p{L}/u.test(heading) && isKnownHeading(heading)).length;
}

/**
 * Returns what a column holds, in a form that is equal for "Game 1" and "G1". It is undefined for a column that
 * is unknown or ignored.
 */
export function meaningOf({ headings }: Header, column: number): string | undefined {
  const heading = headings[column] ?? "";
  if (GAME.test(heading)) return `game ${Number(GAME.exec(heading)?.[1])}`;
  return isKnownHeading(heading) && heading !== "ignore" ? heading : undefined;
}

// Normalizes a heading, and writes "First game" and "Game one" as "game 1".
function headingIn(cell: string): string {
  const heading = normalizeHeading(cell);
  const [, ordinal = "", cardinal = ""] = /^(?:(\w+) game|game (\w+))$/.exec(heading) ?? [];
  const number = Math.max(ORDINALS.indexOf(ordinal), CARDINALS.indexOf(cardinal)) + 1;
  return number > 0 ? `game ${number}` : heading;
}

// Beside a surname, "Name" is the first name, and beside a first name it is the surname. "First" and "Last" with
// no partner are not names: they may head the first and last games.
function nameColumns({ name, firstName, lastName }: Header["fields"], headings: readonly string[]): number[] {
  const whole = headings[name ?? -1] === "team" ? undefined : name;
  const parts = [firstName ?? whole, lastName ?? whole].filter((column) => column !== undefined);
  const distinct = [...new Set(parts)];
  const isBare = (column: number): boolean => /^(first|last)$/.test(headings[column] ?? "");
  if (distinct.length > 0 && (!distinct.some(isBare) || (firstName !== undefined && lastName !== undefined)))
    return distinct;
  return name === undefined ? [] : [name];
}

function gamesIn(headings: readonly string[]): number[] {
  const columns = new Map<number, number>();
  for (const [column, heading] of headings.entries()) {
    const number = Number(GAME.exec(heading)?.[1] ?? Number.NaN);
    if (number >= 0 && !columns.has(number)) columns.set(number, column);
  }
  return [...columns].sort(([one], [other]) => one - other).map(([, column]) => column);
}

/** Returns the columns headed 1st, 2nd and so on, which may be frames or games. */
export function ordinalColumns({ headings }: Header): number[] {
  return numberedColumns(headings, ORDINAL).flat();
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
    Array.from({ length: boxesIn(index + 1, TRADITIONAL) }, (_, box) => column + box),
  );
}

/** Parses the user's `columns` choice for a file of games. */
export function readChoice(columns?: string, { perfectGame }: Scoring = TRADITIONAL): FileChoice {
  const examples =
    "name, date, total, series, handicap, marks, pins, game, frame, game 1, frame 1, ball 1 or ignore";
  const { byPosition, byHeading } = readColumnChoice(columns, isKnownHeading, examples);
  return {
    perfectGame,
    byPosition,
    byHeading: new Map([...byHeading].map(([key, meaning]) => [headingIn(key), meaning])),
  };
}

// Returns the meaning that the user gave each column, or else its own heading. A field that the user gives is
// taken away from columns with other headings: with `Netto=total`, Score becomes "ignore". A column with the same
// heading keeps it, so that `column 5=total` for a second Score leaves the first as it was.
function applyChoice(written: readonly string[], { byPosition, byHeading }: ColumnChoice): string[] {
  const taken = new Set(
    [...byPosition.values(), ...byHeading.values()].map((each) => fieldNamedBy(each, FIELDS)),
  );
  const twins = new Map([...byPosition].map(([column, meaning]) => [written[column], meaning]));
  return written.map((heading, column) => {
    const given = byPosition.get(column) ?? byHeading.get(heading);
    const field = fieldNamedBy(heading, FIELDS);
    if (given || !field || !taken.has(field)) return given ?? heading;
    const twin = twins.get(heading) ?? "";
    return fieldNamedBy(twin, FIELDS) === field ? twin : "ignore";
  });
}

/** True if a normalized heading names a field, a frame, a ball or a game. */
export function isKnownHeading(heading: string): boolean {
  return (
    fieldNamedBy(heading, FIELDS) !== undefined ||
    [FRAME_AND_BALL, FRAME, BALL, GAME].some((kind) => kind.test(heading))
  );
}
