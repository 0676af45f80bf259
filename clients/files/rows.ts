// Rows of cells, the form in which every reader sees a file, and the parsing of delimited text into such rows.

import { type Options, parse } from "csv-parse/browser/esm/sync";

/** In characters. It leaves room for the longest cell that a spreadsheet allows, which has 32,767. */
export const MAX_LINE_LENGTH = 50_000;

const DELIMITERS = [",", ";", "\t", "|"];
// Longer than any line, so that every chunk has at least one whole line.
const CHUNK_LENGTH = MAX_LINE_LENGTH + 1000;
const CSV: Options = {
  record_delimiter: "\n",
  relax_column_count: true,
  // People type `"Ace" Lee` as a name, and put a space before a quoted cell.
  relax_quotes: true,
  ltrim: true,
  // With the options above, the only possible error is a quote that is still open at the end of a chunk. That
  // record is skipped here, and the next chunk starts with it.
  skip_records_with_error: true,
};

const NO_VALUE = /^(n\/?a|nan|null)$/i;
const DIGITS_AND_MARKS = /^[\dX/-]*$/;
const COMMENT = /^(#\s|##|```)/;
// Other programs write the whole number 12 as 12.0 or 1.2E+01. With an exponent above 4, digits may have been lost.
const WHOLE_NUMBER = /^\d+[.,]0+$|^\d\.\d+e\+?0*[0-4]$/i;
const FULL_WIDTH_DIGITS = /[０-９]+/g;

export interface Row {
  /** The line of the file on which the row starts, from 1. */
  readonly line: number;
  readonly cells: readonly string[];
}

/** Each call starts again from the first row. */
export type Rows = () => Iterable<Row>;

/** One sheet of a workbook, or the whole of a text file. */
export interface Sheet {
  /** Empty for text. */
  readonly name: string;
  /** A note for the user on where the rows came from, such as "Sheet Games". */
  readonly origin?: string;
  /**
   * The rows as split by each possible delimiter, with the most frequent delimiter first. A reader uses the
   * version in which it finds a header.
   */
  readonly tables: readonly Rows[];
  /** The rows as split by all the delimiters at once, for a file that has no header. */
  readonly loose: Rows;
}

/**
 * Returns delimited text as a sheet. Throws at once if any line is too long. The rows are parsed only as they
 * are iterated.
 */
export function sheetOfText(written: string): Sheet {
  const text = `${written.replace(/\r\n?/g, "\n")}\n`;
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf("\n", start);
    if (end - start > MAX_LINE_LENGTH) throw lineTooLong(line);
    start = end + 1;
  }
  const unquoted = text.slice(0, 100_000).replace(/"[^"]*"/g, "");
  const byFrequency = DELIMITERS.toSorted(
    (one, other) => unquoted.split(other).length - unquoted.split(one).length,
  );
  const tables = byFrequency.map((delimiter) => () => parseRows(text, [delimiter]));
  return { name: "", tables, loose: () => parseRows(text, DELIMITERS) };
}

// Parses a chunk of whole lines at a time, so that the cells of a long file are never all in memory.
function* parseRows(text: string, delimiter: string[]): Generator<Row> {
  let line = 1;
  for (let start = 0; start < text.length; ) {
    const chunk = text.slice(start, text.lastIndexOf("\n", start + CHUNK_LENGTH - 1) + 1);
    const records = recordsIn(chunk, delimiter);
    if (records.length === 0) throw new Error(`Line ${line} has a quote that is never closed.`);
    for (const cells of records) {
      const row = rowOf(line, cells);
      if (row) yield row;
      // A record takes one line, and one more for each line break in its quoted cells.
      const breaks = cells.filter((cell) => cell.includes("\n")).join("");
      for (let lines = breaks.split("\n").length; lines > 0; lines--, line++)
        start = text.indexOf("\n", start) + 1;
    }
  }
}

// Only quotes need a parser. csv-parse builds an Error for each row whose length differs from the first row's,
// which makes it many times slower than splitting on a file with a title or with rows of uneven length.
function recordsIn(chunk: string, delimiter: string[]): string[][] {
  if (chunk.includes('"')) return parse(chunk, { ...CSV, delimiter });
  const anyDelimiter = new RegExp(`[${delimiter.join("")}]`);
  const lines = chunk.slice(0, -1).split("\n");
  return lines.map((line) => line.split(anyDelimiter));
}

/** Trims the cells and writes whole numbers plainly. Returns undefined for an empty row or a comment. */
export function rowOf(line: number, written: readonly string[]): Row | undefined {
  const cells = written.map((cell) => (cell.length > 1 ? asWholeNumber(cell.trim()) : cell.trim()));
  return cells.some(Boolean) && !COMMENT.test(cells[0] ?? "") ? { line, cells } : undefined;
}

function asWholeNumber(cell: string): string {
  if (!WHOLE_NUMBER.test(cell)) return cell;
  return /e/i.test(cell) ? String(Number(cell)) : cell.replace(/[.,]0+$/, "");
}

/**
 * Cleans a cell that should hold a ball, a number or a date. "N/A", "NaN" and "null" become empty, a
 * spreadsheet's leading apostrophe is dropped, and full-width digits become ASCII. Do not use this on a
 * person's name, because it would erase the name Nan.
 */
export function valueIn(cell = ""): string {
  if (DIGITS_AND_MARKS.test(cell)) return cell;
  if (NO_VALUE.test(cell)) return "";
  return cell.replace(/^'/, "").replace(FULL_WIDTH_DIGITS, (digits) => digits.normalize("NFKC"));
}

export function lineTooLong(line: number): Error {
  return new Error(`Line ${line} is over ${MAX_LINE_LENGTH.toLocaleString("en")} characters long.`);
}
