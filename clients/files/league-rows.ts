// What rosters and league scores share about rows: how large they may be, and which of them are nobody's.

import type { Row, Rows } from "./rows.ts";
import { openSpreadsheet, requireSpreadsheetSize, type Spreadsheet } from "./spreadsheet.ts";

// The page reads these files on its own thread, so they may be no larger than a league needs.
const MAX_TEXT_BYTES = 1024 * 1024;
const WORKBOOK_LIMITS = { megabytes: 3, millionCells: 1 };
// Titles, or a table of the teams' standings, may come before the headings.
const MAX_ROWS_ABOVE_HEADINGS = 150;
const MAX_COLUMNS = 100;
// No name is this long. Unicode normalization takes quadratic time on a long run of accents, so cells are cut here.
const MAX_CELL_LENGTH = 1501;
const RULE = /^[-–—_=+ ]*$/;
const FOOTNOTE = /^((printed|generated|exported|(last )?updated)\b|page \d|\* ?=|notes?:)/i;

export async function openLeagueFile(file: Blob): Promise<Spreadsheet> {
  requireSpreadsheetSize(file.size);
  const opened = openSpreadsheet(new Uint8Array(await file.arrayBuffer()), WORKBOOK_LIMITS);
  // A workbook may be larger because of a logo, which is never unpacked.
  if (opened.text !== undefined && file.size > MAX_TEXT_BYTES)
    throw new Error("The file is larger than 1 MB. Save just the part that you need.");
  return opened;
}

/** Yields the rows with long cells cut short. Throws at a row that is wider than any league's table. */
export function* boundedRows(rows: Rows): Generator<Row> {
  for (const { line, cells } of rows()) {
    if (cells.findLastIndex(Boolean) >= MAX_COLUMNS)
      throw new Error(`Line ${line} has more than ${MAX_COLUMNS} columns. Delete those that are not needed.`);
    yield { line, cells: cells.slice(0, MAX_COLUMNS).map((cell) => cell.slice(0, MAX_CELL_LENGTH)) };
  }
}

/** Returns the rows among which the first headings must be. */
export function topRows(rows: Rows): Row[] {
  const top: Row[] = [];
  for (const row of boundedRows(rows)) if (top.push(row) > MAX_ROWS_ABOVE_HEADINGS) break;
  return top;
}

export function filledCells({ cells }: Row): string[] {
  return cells.filter(Boolean);
}

/** True for a line such as "Printed 3 Feb 2032" or "* = book average", and for a rule of dashes. */
export function isFootnote({ cells }: Row): boolean {
  return FOOTNOTE.test(cells.find(Boolean) ?? "") || cells.every((cell) => RULE.test(cell));
}
