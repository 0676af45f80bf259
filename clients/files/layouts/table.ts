// Finds the table in a sheet: which of its top rows is the header, if any is.

import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import { Report, shortList } from "../messages.ts";
import type { Row, Rows, Sheet } from "../rows.ts";
import type { Table } from "./blocks.ts";
import { bodyOf } from "./body.ts";
import { splitIntoCells } from "./figures.ts";
import { fixedWidthRows } from "./fixed-width.ts";
import {
  countKnown,
  type FileChoice,
  type Header,
  hasNights,
  MAX_COLUMNS,
  missingFrame,
  readHeader,
} from "./header.ts";
import { areWholeGames, gamePerLineLayout, isTitle } from "./headerless.ts";
import { tallLayout } from "./tall.ts";
import { gameColumns } from "./totals.ts";
import { wideLayout } from "./wide.ts";

const MAX_TITLE_ROWS = 30;
const SAMPLE_ROWS = 200;
const SAMPLE_LENGTH = 100_000;

/** A row that may be the header, with a sample of the rows below it. */
interface Candidate extends Table {
  readonly sample: readonly Row[];
}

/**
 * Returns the first table that fits, trying in this order: a header with columns of balls; a header with columns of
 * totals; a header that fits no layout. Returns undefined if the sheet has no header, or needs none. Meanings that
 * are given by position play no part, so that the user's answer applies to the table that the question showed.
 */
export function findTable(sheet: Sheet, choice: FileChoice, scoring: ScoringName): Table | undefined {
  const candidates = candidatesIn(sheet, choice);
  const top = sampleOf(topRows(sheet.loose));
  const withBalls = candidates.find(
    ({ header, sample }) => tallLayout(header, sample, scoring) ?? wideLayout(header, sample, scoring),
  );
  if (withBalls) return withBalls;
  // Rows that are whole games can be read with no header. Suppose that the header is `Name,Line,Score`, with
  // marks under the unknown heading Line. Reading by the header would keep only the scores, and lose the balls.
  const mayNeedNone = choice.byHeading.size === 0 && !candidates.some(({ header }) => header.frames);
  if (
    mayNeedNone &&
    areWholeGames(
      top.filter((row) => !isTitle(row, scoring)),
      scoring,
    )
  )
    return undefined;
  requireEveryFrame(candidates);
  return withTotals(candidates) ?? unfitting(candidates, top, scoring);
}

/** Returns a sheet that has no header as a table with empty headings, which start below any title. */
export function bareTable(sheet: Sheet, scoring: ScoringName): Table {
  function* rows(): Generator<Row> {
    for (const row of sheet.loose()) yield splitIntoCells(row);
  }
  const first = topRows(sheet.loose).find((row) => !isTitle(row, scoring));
  return { header: readHeader({ line: (first?.line ?? 1) - 1, cells: [] }), top: topRows(rows), rows };
}

export function topRows(rows: Rows): Row[] {
  const top: Row[] = [];
  let length = 0;
  for (const row of rows()) {
    length += row.cells.join().length;
    if (top.push(row) === MAX_TITLE_ROWS + SAMPLE_ROWS || length > SAMPLE_LENGTH) break;
  }
  return top;
}

/** Returns the top rows that may hold games. */
export function sampleOf(top: readonly Row[], header?: Header): Row[] {
  return [...bodyOf(top, header, new Report())];
}

/**
 * True for a form that nobody has filled in. Its rows have only their own numbers, dates, words, and the zeros that
 * formulas make of empty cells.
 */
export function isBlankForm(sample: readonly Row[]): boolean {
  const first = Number(sample[0]?.cells.find(Boolean));
  const rows = sample.map(({ cells }, index) =>
    cells.filter(Boolean).filter((cell, column) => column > 0 || Number(cell) !== first + index || first > 1),
  );
  const isScore = (cell: string): boolean =>
    /^[\dxfs/ -]*$/i.test(cell) && /[1-9x]/i.test(cell) && !/\d{4}[-/]|[-/]\d{4}$/.test(cell);
  return (
    rows.length > 1 && rows.some((cells) => cells.includes("0")) && !rows.some((cells) => cells.some(isScore))
  );
}

function candidatesIn({ tables, loose }: Sheet, { byHeading, perfectGame }: FileChoice): Candidate[] {
  const printed: Rows = () => fixedWidthRows(loose());
  const isPrinted = topRows(loose).some(({ cells }) => cells.length === 1 && cells[0]?.includes("  "));
  const titles = [...tables, ...(isPrinted ? [printed] : [])].flatMap((rows) => {
    const top = topRows(rows);
    const narrow = top
      .slice(0, MAX_TITLE_ROWS)
      .filter(({ cells }) => cells.findLastIndex(Boolean) < MAX_COLUMNS);
    return narrow.map((row) => ({ rows, top, row }));
  });
  const written = new Set(byHeading.size > 0 ? titles.flatMap(({ row }) => readHeader(row).headings) : []);
  const absent = [...byHeading.keys()].filter((heading) => !written.has(heading));
  if (absent.length > 0)
    throw new Error(`The file has no heading ${shortList(absent)}, which --columns names.`);
  return titles.flatMap(({ rows, top, row }) => {
    const header = readHeader(row, { byHeading, perfectGame, byPosition: new Map() });
    if (!isHeaderLike(header)) return [];
    const sample = sampleOf(top, header);
    // Spaces also part the marks of a game, so they part columns only in a table of totals.
    const isTotals = (): boolean =>
      !header.frames &&
      header.fields.marks === undefined &&
      countKnown(header) > 1 &&
      gameColumns(header, sample).length > 0;
    return rows !== printed || isTotals() ? { header, top, sample, rows } : [];
  });
}

// True if the row could be a header. That is so if it numbers the frames or the balls, or has a heading for
// marks, or dates for headings. Any other row must have a word and no number above 10, so that a footer such as `Total,294` is not
// taken for a header.
function isHeaderLike(header: Header): boolean {
  const { headings, frames, balls, fields } = header;
  if (frames || balls.length > 3 || fields.marks !== undefined || hasNights(header)) return true;
  const figures = headings.filter((heading) => /^[\d ]+$/.test(heading));
  return headings.some((heading) => /\p{L}/u.test(heading)) && figures.every((figure) => Number(figure) <= 10);
}

function requireEveryFrame(candidates: readonly Candidate[]): void {
  for (const { header } of candidates) {
    const frame = Object.keys(header.fields).length > 0 && header.games.length === 0 && missingFrame(header);
    if (frame) throw new Error(`The headings on line ${header.line} have no column for frame ${frame}.`);
  }
}

// A row such as `,Scratch,,Handicap` may stand over the real headings, so the row below wins if it knows more.
function withTotals(candidates: readonly Candidate[]): Candidate | undefined {
  const fitting = candidates.filter(({ header, sample }) => gameColumns(header, sample).length > 0);
  const [first] = fitting;
  const below = fitting.find(
    ({ header, rows }) => rows === first?.rows && header.line === first.header.line + 1,
  );
  return first && below && countKnown(below.header) > countKnown(first.header) ? below : first;
}

// Returns a header that fits no layout. Under `name,strikes,spares,splits`, the row `Jo,6,3,2` is not a game, but
// the layouts with no header would read it as one.
function unfitting(
  candidates: readonly Candidate[],
  top: readonly Row[],
  scoring: ScoringName,
): Candidate | undefined {
  const first = top.find((row) => !isTitle(row, scoring));
  const found = candidates.findLast(({ header, sample }) => {
    const filled = header.cells.filter(Boolean).length;
    // A row of short headings, such as `Jo G1,Jo G2`, does not pass for a title.
    const isWords = header.line === first?.line && !header.cells.some((cell) => /^[\dxfs/-]+( |$)/i.test(cell));
    const isAbove = header.line < (first?.line ?? Number.POSITIVE_INFINITY) || isWords || header.frames;
    const hasYear = header.cells.some((cell) => /\d{4}/.test(cell));
    const isAsWide = ({ cells }: Row): boolean =>
      cells.filter(Boolean).length === filled || cells.findLastIndex(Boolean) === header.headings.length - 1;
    return (
      hasNights(header) ||
      (isAbove && !hasYear && filled > 1 && (sample.some(isAsWide) || countKnown(header) > 1))
    );
  });
  return found && !areMarks(found.sample, scoring) ? found : undefined;
}

// True if the rows can be read as games and have a strike or a spare in them, which a table of other numbers
// never has.
function areMarks(rows: readonly Row[], scoring: ScoringName): boolean {
  const marked = rows.some(({ cells }) => /(^|\s)(x|[\d-]\/)(\s|$)/i.test(cells.join(" ")));
  return marked && gamePerLineLayout(rows, scoring) !== undefined;
}
