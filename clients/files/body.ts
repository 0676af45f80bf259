// The rows below a header: which of them hold games, and what each says besides its score.

import { SCORING_NAMES, type ScoringName } from "../../domain/bowling/scoring.ts";
import { judgeSide } from "../../domain/bowling/sides.ts";
import { allow, type Ruling, refuse } from "../../domain/ruling.ts";
import type { Particulars } from "./entry.ts";
import type { Header } from "./header.ts";
import type { Field } from "./headings.ts";
import type { Report } from "./report.ts";
import { type Row, valueIn } from "./rows.ts";

const SUM = "totals?|sums?|averages?|avg|mean|summe|gesamt|(durch)?schnitt|moyenne|promedio|合計|平均";
const FOOTER = new RegExp(
  `^((grand|sub|team|series|season|league|game|overall) ?)?(${SUM})( pins| score)?\\W*$`,
  "i",
);
const DASHES = /^(:?[-–—_=]+:?)?$/;

/** The fields that any layout with a header reads. */
export const COMMON_FIELDS: readonly Field[] = ["name", "date", "handicap", "scoring"];

/** Leaves out the header, what is above it, and the rows that people add for the eye. */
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

/** The values in a column, without its blanks. */
export function valuesIn(rows: readonly Row[], column = -1): string[] {
  return rows.map(({ cells }) => valueIn(cells[column])).filter(Boolean);
}

/** Reads the `wanted` fields of a row. */
export function particularsOf(
  { line, cells }: Row,
  { fields }: Header,
  wanted: readonly Field[],
  fallback: ScoringName,
): Ruling<Particulars> {
  const written: Particulars["written"] = {};
  for (const field of wanted) if (field in fields) written[field] = cells[fields[field] ?? -1] ?? "";
  const scoring = SCORING_NAMES.find((name) => name === (written.scoring?.toLowerCase() || fallback));
  if (!scoring) return refuse("invalid-request", `Scoring must be one of ${SCORING_NAMES.join(", ")}.`);
  // Outside pair order, a column with this heading is somebody else's, and may hold a lane's number or a day.
  const onPair = written.order?.toLowerCase() === "pair";
  const side = judgeSide((onPair && valueIn(written.startsOn).toLowerCase()) || undefined);
  return side.ok ? allow({ at: line, scoring, startsOn: side.value, written }) : side;
}

// Its label is in the name's column or, where there is no name, before every figure.
function isFooter({ cells }: Row, header?: Header): boolean {
  const name = cells[header?.fields.name ?? -1];
  if (name && !/^[\d.,]+$/.test(name)) return FOOTER.test(name);
  if (header) return cells.some((cell) => FOOTER.test(cell));
  return FOOTER.test(cells.find(Boolean)?.split(/[\s:]\d/, 1)[0] ?? "");
}

// Files that were joined end to end repeat their header.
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
