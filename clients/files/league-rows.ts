// What rosters and league scores share about rows: how large they may be, and which of them are nobody's.

import { normalizeHeading } from "./headings.ts";
import type { Row, Rows } from "./rows.ts";

// Titles, or a table of the teams' standings, may come before the headings.
const MAX_ROWS_ABOVE_HEADINGS = 150;
const MAX_COLUMNS = 100;
// No name is this long. Unicode normalization takes quadratic time on a long run of accents, so cells are cut here.
const MAX_CELL_LENGTH = 1501;
const SUM =
  /^((sub)?totals?|sums?|scratch|handicap|hdcp|hcp|points|pts|won|pins|pinfall|averages?|avg|series)$/;
const BESIDE_SUM = /^(teams?|league|grand|sub|games?|night|week|bowlers?|with|incl|plus|per|of|for|the|s|\d+)$/;
const FOOTNOTE = /^((printed|generated|exported|(last )?updated)\b|page \d|\* ?=|notes?:)/i;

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

/** True for the label of a row of sums, such as "Handicap", "Average per game:" or "Pin Pals total". */
export function isSumLabel(cell: string): boolean {
  const words = normalizeHeading(cell).split(" ");
  if (/^totals?$/.test(words.at(-1) ?? "")) return true;
  return words.some((word) => SUM.test(word)) && words.every((word) => SUM.test(word) || BESIDE_SUM.test(word));
}

/** True for a line such as "Printed 3 Feb 2032" or "* = book average". */
export function isFootnote(row: Row): boolean {
  return FOOTNOTE.test(row.cells.find(Boolean) ?? "");
}
