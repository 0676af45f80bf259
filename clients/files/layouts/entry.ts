// What all layouts share. A layout is one way of arranging games in rows and columns, and it yields entries,
// each of which is one player's game as the file has it. This file also picks out a sheet's rows of games, and
// reads their common fields.

import { SCORING_NAMES, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { judgeSide, type Side } from "../../../domain/bowling/sides.ts";
import { judgeTotal, type LineOrTotal } from "../../../domain/bowling/total-only.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import { type Report, shortened } from "../messages.ts";
import { type Row, valueIn } from "../rows.ts";
import type { Field, Header } from "./header.ts";

const SUM = "totals?|sums?|averages?|avg|mean|summe|gesamt|(durch)?schnitt|moyenne|promedio|合計|平均";
const FOOTER = new RegExp(
  `^((grand|sub|team|series|season|league|game|overall) ?)?(${SUM})( pins| score)?\\W*$`,
  "i",
);
const DASHES = /^(:?[-–—_=]+:?)?$/;

/** The fields that every layout with a header reads. */
export const COMMON_FIELDS: readonly Field[] = ["name", "date", "handicap", "scoring"];

/** Everything about an entry except its balls or total. */
export interface EntryDetails {
  /** The line of the file on which the entry starts. */
  readonly lineNumber: number;
  readonly scoring: ScoringName;
  readonly startsOn?: Side;
  /** The text of the row's other cells, by field. */
  readonly written: Partial<Record<Field, string>>;
}

export interface Entry extends EntryDetails {
  readonly bowled: LineOrTotal;
  /** True if this is the next game in a series after the previous entry. */
  readonly follows?: boolean;
}

/** One way of arranging games in rows and columns, with its reader. */
export interface Layout {
  /** A description for the user, such as "a column per frame". */
  readonly name: string;
  /** The columns that the layout reads. Undefined for a layout with no header. */
  readonly columns?: readonly number[];
  /**
   * Takes the rows below any header, and yields their entries. A row that does not fit the layout goes to the
   * report.
   */
  readonly read: (rows: Iterable<Row>, report: Report) => Iterable<Entry>;
}

/** Returns the cell's number, or a refusal if no game can have that total. */
export function readTotal(cell: string, scoring: ScoringName): Ruling<number> {
  const total = judgeTotal(/^\d+$/.test(cell) ? Number(cell) : Number.NaN, scoring);
  return total.ok ? total : refuse(total.code, `${shortened(cell)} is no game's total. ${total.detail}`);
}

/**
 * True for an empty cell, a zero or dashes, which sheets have in place of the total of a game that was not
 * bowled.
 */
export function isNoTotal(cell: string): boolean {
  return /^(0|[-–—]*)$/.test(cell);
}

/** Yields the rows that may hold games. It skips the header, the rows above it, footers and rows of dashes. */
export function* bodyOf(rows: Iterable<Row>, header: Header | undefined, report: Report): Generator<Row> {
  for (const row of rows) {
    if (header && (row.line <= header.line || repeats(row, header))) continue;
    if (isFooter(row, header)) report.warnings.add(row.line, "skipped as a row of totals or averages.");
    else if (isDashes(row, header))
      report.warnings.add(row.line, "skipped, as it has only dashes and no name.");
    else yield row;
  }
}

export function columnsOf({ fields }: Header, wanted: readonly Field[]): number[] {
  return wanted.flatMap((field) => fields[field] ?? []);
}

/** Returns the values in a column, without the empty ones. */
export function valuesIn(rows: readonly Row[], column = -1): string[] {
  return rows.map(({ cells }) => valueIn(cells[column])).filter(Boolean);
}

/** Reads the `wanted` fields of a row. `fallback` is the scoring system for a row that names none. */
export function readDetails(
  { line, cells }: Row,
  { fields }: Header,
  wanted: readonly Field[],
  fallback: ScoringName,
): Ruling<EntryDetails> {
  const written: EntryDetails["written"] = {};
  for (const field of wanted) if (field in fields) written[field] = cells[fields[field] ?? -1] ?? "";
  const scoring = SCORING_NAMES.find((name) => name === (written.scoring?.toLowerCase() || fallback));
  if (!scoring) return refuse("invalid-request", `Scoring must be one of ${SCORING_NAMES.join(", ")}.`);
  // "Starts on" means a side of the pair only in pair order. In other files a column with that heading may hold
  // a lane's number or a weekday, so it is ignored.
  const onPair = written.order?.toLowerCase() === "pair";
  const side = judgeSide((onPair && valueIn(written.startsOn).toLowerCase()) || undefined);
  return side.ok ? allow({ lineNumber: line, scoring, startsOn: side.value, written }) : side;
}

// True for a row of sums, which has a label such as "Total" or "Average". If the row has text in the name
// column, only that cell is checked for the label. Otherwise the label may be in any cell if the sheet has a
// header, and must start the row if it has none.
function isFooter({ cells }: Row, header?: Header): boolean {
  const name = cells[header?.fields.name ?? -1];
  if (name && !/^[\d.,]+$/.test(name)) return FOOTER.test(name);
  if (header) return cells.some((cell) => FOOTER.test(cell));
  return FOOTER.test(cells.find(Boolean)?.split(/[\s:]\d/, 1)[0] ?? "");
}

// True if the row is a copy of the header, as happens in a file that was made by joining several files.
function repeats({ cells }: Row, header: Header): boolean {
  return cells.length === header.cells.length && cells.every((cell, column) => cell === header.cells[column]);
}

function isDashes({ cells }: Row, header?: Header): boolean {
  const isLabel = (column: number): boolean => column === header?.fields.date || column === header?.fields.game;
  return (
    cells.every((cell, column) => isLabel(column) || DASHES.test(cell)) &&
    cells.some((cell, column) => cell && !isLabel(column))
  );
}
