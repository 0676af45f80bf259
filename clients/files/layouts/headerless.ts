// The layouts that have no header and a whole game on each row. A row may start with a date and a name, called its
// labels.

import type { Line } from "../../../domain/bowling/line.ts";
import { unreadable } from "../../../domain/bowling/notation.ts";
import { SCORINGS, type Scoring, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import type { Report } from "../messages.ts";
import { type Row, valueIn } from "../rows.ts";
import { isSlashed, isWholeGame, readBallsOrMarks, readFrames } from "./balls.ts";
import { bodyOf } from "./body.ts";
import type { Entry, Layout } from "./entry.ts";

const LAST_NUMBER = /(?<=^|[\s=])\d{1,3}$/;
export const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
// Only a four-digit year makes a date, because 7/9/9 is also valid marks.
const DATE = new RegExp(
  String.raw`(?:^|\s)(\d{4}([-/.])\d\d?\2\d\d?(?:T\S+)?|\d\d?([-/.])\d\d?\3\d{4}|` +
    String.raw`(?:\d\d?[ -]${MONTH}|${MONTH} \d\d?(?:st|nd|rd|th)?)(?:,?\s|-)\d{4})(?=[\s:]|$):?`,
  "i",
);
// Matches the name at the start of a row, which is one of three things: all the text up to a colon; the opening
// words that each have a letter other than the marks X, F, G and S; or a lone S, unless a split's frame such as
// 81 follows it.
const NAME = /^(?:[^:\n]+:|(?:(?=\p{L})\S*[^\P{L}xfgs]\S*(?:\s+|$))+|S(?:\s+(?!\d\S)|$))/iu;
// Names that `valueIn` would take for a program's NaN or NA.
const SHORT_NAME = /^(Nan|NAN|Na)$/;
const INITIAL = /^([XFG])\s+/i;

const MAX_ROW_LENGTH = 500;

export interface LabelledRow {
  readonly date?: string;
  /** Empty if the row has no name. */
  readonly name: string;
  /** The text after the date and the name, with a line break between cells. */
  readonly rest: string;
}

interface LineOptions {
  readonly scoring: ScoringName;
  /**
   * True if the file's rows start with names. A lone X, F or G at the start of a row may then be somebody's
   * initial.
   */
  readonly named?: boolean;
  /** True if each name is on a row of its own, above that player's games. */
  readonly namesAbove?: boolean;
}

/**
 * The layout with a game on each row, whose name is on that row or on a row above. Returns undefined if no
 * sample row has balls.
 */
export function gamePerLineLayout(sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const labels = sample.flatMap((row) => labelsOf(row) ?? []);
  const initials = new Set(labels.map((each) => withInitial(each)?.name));
  const named =
    labels.some(({ name, rest }) => name && rest.length > 10) ||
    (labels.length > 1 && initials.size === 1 && !initials.has(undefined));
  const entries = sample.map((row) => entryIn(row, { scoring, named }));
  const hasBalls = entries.map((entry) => entry.ok && entry.value.bowled.line.length > 0);
  // Names count as being above their games only if there are at least two such rows, because a single one at
  // the top is just as likely to be a title.
  const namesAbove = !named && sample.filter((row, index) => nameAlone(row) && hasBalls[index + 1]).length > 1;
  if (!hasBalls.includes(true)) return undefined;
  return {
    summary: namesAbove ? "Each line is one game, under its bowler's name." : "Each line is one game.",
    read: (rows, report) => entriesIn(bodyOf(rows, undefined, report), { scoring, named, namesAbove }, report),
  };
}

/** True if at least half of the rows can be read as finished games without a header. */
export function areWholeGames(rows: readonly Row[], scoring: ScoringName): boolean {
  const whole = rows.filter((row) => isWhole(entryIn(row, { scoring })));
  return whole.length > 0 && 2 * whole.length >= rows.length;
}

/** Returns the error in the first row that is not a title, if that row has one. */
export function firstMistake(rows: readonly Row[], scoring: ScoringName): string | undefined {
  const row = rows.find((each) => !isTitle(each, scoring));
  const entry = row && entryIn(row, { scoring });
  return entry && !entry.ok ? `Line ${row.line}: ${entry.detail}` : undefined;
}

/**
 * True for a title: a row of words that is not meant as a game. A game with a typing mistake is also
 * unreadable, but is not taken for a title, because it still has a strike or a spare, or consists mostly of
 * marks.
 */
export function isTitle(row: Row, scoring: ScoringName): boolean {
  const words = row.cells.join(" ").split(/\s+/);
  const marks = words.filter((word) => /^[x\d/\-–—fs]{1,3}$/i.test(word) || /^[x\d/-]{11,}/i.test(word));
  if (!words.some((word) => /\p{L}{3}/u.test(word.replace(/x/gi, "")))) return false;
  // `Pin Pals,Marta Quill,150` is mostly words too.
  if (row.cells.filter(Boolean).length > 2 && row.cells.some((cell) => /^[12]\d\d$/.test(cell))) return false;
  const entry = entryIn(row, { scoring });
  if (!entry.ok)
    return marks.length <= words.filter(Boolean).length / 2 && !marks.some((word) => /[x/]/i.test(word));
  const { length } = entry.value.bowled.line;
  return marks.length === 0 && (length === 0 || (length <= 2 && words.some((word) => /\d{4}/.test(word))));
}

function* entriesIn(rows: Iterable<Row>, options: LineOptions, report: Report): Generator<Entry> {
  let above: LabelledRow | undefined;
  let begun = false;
  for (const row of rows) {
    const heading = options.namesAbove && nameAlone(row);
    const entry = entryIn(row, options, above);
    if (heading) above = heading;
    else if (!begun && isTitle(row, options.scoring)) report.warnings.add(row.line, "skipped as a title.");
    else if (!entry.ok) report.faults.add(row.line, entry.detail);
    else {
      begun ||= entry.value.bowled.line.length > 0;
      yield entry.value;
    }
  }
}

function nameAlone(row: Row): LabelledRow | undefined {
  const labels = labelsOf(row);
  // In "Marta G", NAME stops before the G because it could be a mark. It is put back here as an initial.
  const name = `${labels?.name} ${labels?.rest}`.trim();
  return labels?.name && /^([xfgs]\.?)?$/i.test(labels.rest)
    ? { date: labels.date, name, rest: "" }
    : undefined;
}

function entryIn(row: Row, { scoring, named }: LineOptions, above?: LabelledRow): Ruling<Entry> {
  const labels = labelsOf(row);
  if (!labels) return unreadable(`It is over ${MAX_ROW_LENGTH} characters long.`);
  const read = ({ date = above?.date, name, rest }: LabelledRow): Ruling<Entry> => {
    const { balls, total } = splitOffTotal(rest, SCORINGS[scoring]);
    const written = { date, name: name || (named ? "" : above?.name), total };
    return balls.ok ? allow({ lineNumber: row.line, scoring, written, bowled: { line: balls.value } }) : balls;
  };
  const entry = read(labels);
  const initialled = named && withInitial(labels);
  // The row starts with a lone X, F or G, which may be a mark or a name. Many games with no name start with a
  // strike, so X stays a mark if that gives a whole game. If X were really a name, reading it as a mark would
  // leave one ball too many: the row would fail, or its last ball would become a "total" of 10 or less.
  const isSound = entry.ok && isWhole(entry) && !(Number(entry.value.written.total) <= 10);
  if (!initialled || (isSound && /x/i.test(initialled.name))) return entry;
  const other = read(initialled);
  return isWhole(other) ? other : entry;
}

function isWhole(entry: Ruling<Entry>): boolean {
  return entry.ok && isWholeGame(allow(entry.value.bowled.line), SCORINGS[entry.value.scoring]);
}

// Splits a row's text into its balls and any recorded total. The number at the end of the text is a total if
// nothing comes before it, if the game is whole without it, or if it has three digits and cannot be read as
// balls.
function splitOffTotal(text: string, scoring: Scoring): { balls: Ruling<Line>; total?: string } {
  const [total] = LAST_NUMBER.exec(text) ?? [];
  const whole = readCells(text, scoring);
  if (total === undefined || isWholeGame(whole, scoring)) return { balls: whole };
  const marks = text.slice(0, -total.length).replace(/[\s=]+$/, "");
  const shorter = readCells(marks, scoring);
  const isTotal = marks === "" || isWholeGame(shorter, scoring) || (total.length === 3 && !whole.ok);
  return isTotal ? { balls: shorter, total } : { balls: whole };
}

// Reads the balls in a row's cells. As marks, `7/3` is valid only in the tenth frame. So if two or more cells
// look like that, every frame is read as pin counts with slashes between them.
function readCells(text: string, scoring: Scoring): Ruling<Line> {
  const cells = text.split("\n");
  if (cells.filter(isSlashed).length < 2) return readBallsOrMarks(cells, scoring);
  return readFrames(
    cells.filter(Boolean).map((cell) => [...cell.split(/ ?\/ ?/), ""]),
    scoring,
  );
}

/**
 * Splits the date and the name from the rest of a row. Returns undefined if the row is too long to be a game.
 */
export function labelsOf({ cells }: Row): LabelledRow | undefined {
  const row = cells
    .map((cell, index) => (index === 0 || SHORT_NAME.test(cell) ? cell : valueIn(cell)))
    .join("\n");
  if (row.trimEnd().length > MAX_ROW_LENGTH) return undefined;
  const undated = row.trimEnd().replace(DATE, " ").trim();
  const [first = ""] = undated.split("\n", 1);
  const named = NAME.exec(first)?.[0] ?? "";
  // In a row of several cells, the whole first cell is the name, unless it has a colon or ends in marks.
  const label = named && cells.filter(Boolean).length > 1 && !/:|\s\S*[x/-]\S*$/i.test(first) ? first : named;
  return {
    date: DATE.exec(row)?.[1],
    name: label.replace(/:$/, "").trim(),
    rest: undated.slice(label.length).trim(),
  };
}

/**
 * Returns the row with its opening X, F or G read as a name. Returns undefined if the row has a name already,
 * or starts with anything else.
 */
export function withInitial({ date, name, rest }: LabelledRow): LabelledRow | undefined {
  const [label, initial] = (!name && INITIAL.exec(rest)) || [];
  return label && initial ? { date, name: initial, rest: rest.slice(label.length) } : undefined;
}
