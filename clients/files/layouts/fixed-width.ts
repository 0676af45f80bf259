// Splits a printed report into cells. Its columns are lined up with spaces.

import type { Row } from "../rows.ts";

// Words with one space between them are one cell, except for scores that fill their columns, as in "a150 a150".
const CELL = /\S+(?:(?!(?<=\d{3}) [a-z]?\d{2,3}\b) \S+)*/gi;
const FEWEST_HEADINGS = 3;

/** Takes rows that were split at commas, as the name "Lee, Ann" is, and splits them at their gaps instead. */
export function* fixedWidthRows(rows: Iterable<Row>): Generator<Row> {
  let middles: number[] = [];
  for (const { line, cells } of rows) {
    const found = [...cells.join(", ").matchAll(CELL)];
    const texts = found.map(([text]) => text);
    const isHeadings = texts.length >= FEWEST_HEADINGS && !texts.some((text) => /\d\d/.test(text));
    if (isHeadings) middles = found.map(middleOf);
    yield { line, cells: texts.length < middles.length ? underHeadings(found, middles) : texts };
  }
}

// A bowler with no handicap leaves a gap, and the games after it must not move into that column.
function underHeadings(found: readonly RegExpExecArray[], middles: readonly number[]): string[] {
  const cells = middles.map(() => "");
  let column = 0;
  for (const cell of found) {
    const distanceTo = (index: number): number => Math.abs((middles[index] ?? Number.NaN) - middleOf(cell));
    while (cell.index > 0 && distanceTo(column + 1) < distanceTo(column)) column++;
    cells[column] = `${cells[column]} ${cell[0]}`.trim();
  }
  return cells;
}

function middleOf(cell: RegExpExecArray): number {
  return cell.index + cell[0].length / 2;
}
