// Finds a roster's headings when none of them is a word that Pinfall knows, as in another language.

import { areMostly, LEAST_SCORE, valuesByColumn } from "../league-columns.ts";
import { boundedRows, filledCells, isFootnote } from "../league-rows.ts";
import type { Row, Sheet } from "../rows.ts";
import { isBlank, isNumber, isWords, numberIn } from "./lines.ts";
import { meansCaptain, withoutRemarks } from "./remarks.ts";
import { COMMA_IN_NAME, labelledTitle, SUFFIX } from "./typed.ts";

export interface UnknownHeadings {
  readonly rows: readonly Row[];
  /** True for the first row of headings, and for any that has the same word over the averages. */
  readonly isHeadings: (row: Row) => boolean;
}

/** A row is taken for headings if it is just above the first average, and has a word over the averages. */
export function unknownHeadingsIn({ tables }: Sheet, text: string): UnknownHeadings | undefined {
  const lines = text.split(/\r\n?|\n/);
  for (const table of tables) {
    const rows = [...boundedRows(table)].filter((row) => !isFootnote(row));
    const first = rows.findIndex((row) => filledCells(row).length > 1 && row.cells.some(isAverage));
    const found = first > 0 ? headingsAbove(rows, first) : undefined;
    const header = found?.rows.find(found.isHeadings);
    // A typed "Lee, Ann" above "Bo Ray, 98" is a bowler with no average.
    const isName = header?.cells.length === 2 && COMMA_IN_NAME.test(lines[header.line - 1] ?? "");
    if (header && !isName) return found;
  }
  return undefined;
}

function headingsAbove(rows: readonly Row[], first: number): UnknownHeadings | undefined {
  const column = valuesByColumn(rows.slice(first)).findIndex((values) => areMostly(values, isAverage));
  const header = rows.slice(0, first).findLast(({ cells }) => !isBlank(cells[column] ?? ""));
  const heading = header?.cells[column] ?? "";
  if (!header || !mayBeHeadings(header, heading, rows[rows.indexOf(header) + 1])) return undefined;
  return { rows, isHeadings: ({ cells }) => cells[column] === heading };
}

// "Pals, Ann, unknown" above "Pals, Bo, 150" is a bowler's row, and so is "Ann, 15o". "Team 1, Pals" is a title.
function mayBeHeadings(header: Row, heading: string, below?: Row): boolean {
  const filled = filledCells(header);
  const isTitle = labelledTitle(header) && (filled.length === 2 || !/^team$/i.test(filled[0] ?? ""));
  if (filled.length < 2 || isTitle || filled.some(isNumber) || isRemark(heading)) return false;
  const isRepeatedBelow = header.cells.some((cell, column) => cell && cell === below?.cells[column]);
  return isWords(heading) && !/(?<!\d)\d{1,3}(?!\d)/.test(heading) && !isRepeatedBelow;
}

function isRemark(cell: string): boolean {
  return meansCaptain(cell) || SUFFIX.test(cell) || !withoutRemarks(cell);
}

function isAverage(cell: string): boolean {
  return isNumber(cell) && numberIn(cell) >= LEAST_SCORE;
}
