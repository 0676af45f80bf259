// Fills in the dates and names that a table writes once, or merges, for several rows.

import type { Row } from "../rows.ts";
import type { Table } from "./blocks.ts";
import { labelOfFigures, repeatsHeader } from "./body.ts";
import { columnsOf, figureIn, type Layout, scoreColumnsOf } from "./entry.ts";
import type { Header } from "./header.ts";
import { isRunningScore } from "./wide.ts";

const DITTO = /^(["”“„〃]|''|-"-|ditto|same( as above)?)$/i;

/** A table in which rows have taken their dates or names from the rows above. */
export interface Filled extends Table {
  /** A sentence for the user. */
  readonly summary: string;
}

interface Columns {
  readonly header: Header;
  readonly scores: readonly number[];
  readonly totalsOnly?: boolean;
  /** The columns of the date, and those of the name. Each group is blank or written as a whole. */
  readonly groups: readonly (readonly number[])[];
}

/** The sums of each column of scores, over some rows. */
interface Tally {
  rows: number;
  readonly sums: number[];
}

/** Returns undefined if the table has no ditto marks, and no habit of leaving its dates or names blank. */
export function carryDown(table: Table, sample: readonly Row[], layout: Layout): Filled | undefined {
  const { header, top, rows } = table;
  // Pinfall's own CSV says everything on every row, and a table with a row for each frame fills itself in.
  if (header.fields.number !== undefined || header.fields.frame !== undefined) return undefined;
  const groups = [columnsOf(header, ["date"]), header.names].filter(({ length }) => length > 0);
  const columns = { header, scores: scoreColumnsOf(layout), totalsOnly: layout.totalsOnly, groups };
  const bowled = top.filter((row) => row.line > header.line && !labelOfFigures(row, header));
  const habits = groups.filter(
    (group) => !(group === header.names && layout.hasNamelessTeams) && isWrittenOnce(bowled, group, columns),
  );
  const hasDitto = (group: readonly number[]): boolean => sample.some((row) => DITTO.test(textIn(row, group)));
  const carried = groups.filter((group) => habits.includes(group) || hasDitto(group));
  if (carried.length === 0) return undefined;
  const what = carried.map((group) => (group === header.names ? "name" : "date")).join(" or ");
  return {
    header,
    top: [...filledRows(top, columns, habits)],
    rows: () => filledRows(rows(), columns, habits),
    summary: `A row with no ${what} of its own takes the one above it.`,
  };
}

// A blank or two among rows that each say who and when is an oversight, and the row above may be another night's.
function isWrittenOnce(rows: readonly Row[], group: readonly number[], columns: Columns): boolean {
  const isFooter = footerFinder(columns);
  const own = rows.filter((row, index) =>
    hasScores(row, columns) ? !isFooter(row, rows[index + 1]) : textIn(row, group),
  );
  const texts = own.map((row) => textIn(row, group));
  const first = texts.findIndex(Boolean);
  // With one game on each row, a bowler's second game may have neither the date nor the name.
  const isOneGame = !columns.totalsOnly || columns.scores.length === 1;
  const blanks = own.filter(
    (row, index) => index > first && !texts[index] && (isOneGame || isLabelled(row, columns, [group])),
  );
  const repeats = texts.filter((text, index) => text && text === texts[index - 1]);
  return first >= 0 && blanks.length > Math.max(1, repeats.length) && 4 * blanks.length >= own.length;
}

// True if the row has one of the table's other labels, or if the table has none that every game needs. A row that
// lacks the name which the other rows all have is a footer, or a team's sums.
function isLabelled(row: Row, columns: Columns, carried: Columns["groups"]): boolean {
  const others = labelsIn(columns).filter((group) => !carried.includes(group));
  return others.length === 0 || others.some((group) => textIn(row, group));
}

function labelsIn({ header, groups, scores }: Columns): Columns["groups"] {
  const numbers = columnsOf(header, ["game"]).filter((column) => !scores.includes(column));
  return numbers.length > 0 ? [...groups, numbers] : groups;
}

function* filledRows(rows: Iterable<Row>, columns: Columns, habits: Columns["groups"]): Generator<Row> {
  const { header, groups } = columns;
  const above = new Map<readonly number[], Row>();
  const isFooter = footerFinder(columns);
  for (const [row, next] of withNext(rows)) {
    const isHeadings = row.line <= header.line || (header.cells.length > 0 && repeatsHeader(row, header));
    if (isHeadings) above.clear();
    const isGame = !isHeadings && !labelOfFigures(row, header) && hasScores(row, columns);
    const takesBlanks = isGame && !isFooter(row, next) && isLabelled(row, columns, habits);
    const cells = [...row.cells];
    for (const group of isHeadings ? [] : groups) {
      const text = textIn(row, group);
      if (text ? DITTO.test(text) : takesBlanks && habits.includes(group))
        for (const column of group) cells[column] = above.get(group)?.cells[column] ?? "";
      else if (text) above.set(group, row);
    }
    yield { line: row.line, cells };
  }
}

// Returns a test that must be given each row of scores in turn. A row with no label at all is a footer if it stands
// below a gap or another footer, or if it has the sums or the averages of its night or of the whole table.
function footerFinder(columns: Columns): (row: Row, next?: Row) => boolean {
  const labels = labelsIn(columns).flat();
  const all: Tally = { rows: 0, sums: [] };
  let night: Tally = { rows: 0, sums: [] };
  let nextLine = 0;
  return (row, next) => {
    const figures = columns.scores.map(
      (column) => Number(row.cells[column]) || figureIn(row.cells[column]) || 0,
    );
    const isLast =
      !next || !!textIn(next, labels) || !hasScores(next, columns) || !!labelOfFigures(next, columns.header);
    if (textIn(row, labels)) night = { rows: 0, sums: [] };
    else if (columns.totalsOnly) {
      const isApart = night.rows > 0 && row.line > nextLine;
      if (
        isApart ||
        sumsUp(figures, night, isLast, columns.header) ||
        sumsUp(figures, all, !next, columns.header)
      )
        return true;
    }
    for (const tally of [all, night]) addTo(tally, figures);
    nextLine = row.line + row.cells.join().split("\n").length;
    return false;
  };
}

function addTo(tally: Tally, figures: readonly number[]): void {
  tally.rows++;
  for (const [index, figure] of figures.entries()) tally.sums[index] = (tally.sums[index] ?? 0) + figure;
}

// One game may be the sum or the average of the games before it by chance, so it counts only as the last of several.
function sumsUp(
  figures: readonly number[],
  { rows, sums }: Tally,
  isLast: boolean,
  { perfectGame }: Header,
): boolean {
  const isSum = figures.every((figure, index) => figure === sums[index]);
  const isAverage = figures.every((figure, index) => Math.abs(figure - (sums[index] ?? 0) / rows) < 1);
  const isNoGame = figures.some((figure) => figure > perfectGame || !Number.isInteger(figure));
  return rows > 1 && (isSum || isAverage) && (isNoGame || figures.length > 1 || (isLast && rows > 2));
}

// A scoresheet has a row of running scores under each game, with no name.
function hasScores({ cells }: Row, { scores, totalsOnly }: Columns): boolean {
  const values = scores.map((column) => cells[column] ?? "");
  return values.some(Boolean) && (totalsOnly || scores.length === 1 || !isRunningScore(values));
}

function textIn({ cells }: Row, columns: readonly number[]): string {
  return columns.map((column) => cells[column] ?? "").join("");
}

function* withNext(rows: Iterable<Row>): Generator<[row: Row, next?: Row]> {
  let previous: Row | undefined;
  for (const row of rows) {
    if (previous) yield [previous, row];
    previous = row;
  }
  if (previous) yield [previous];
}
