// Reads a roster as a table: finds which column holds what, from the headings or else from the values, and
// reads each line's name, team and average.

import { type Headings, normalizeHeading, readHeadings } from "../headings.ts";
import { nameKey } from "../names.ts";
import { type Row, type Sheet, valueIn } from "../rows.ts";

const FIELDS = {
  name: [/^((full|bowler|bowler s|player|member) ?)?names?$|^(bowler|player|member)s?$/],
  firstName: [/^(first|given|fore)( ?name)?$/],
  lastName: [/^(last|family|sur)( ?name)?$/],
  team: [/^teams?( ?name)?$/],
  teamNumber: [/^(team|tm) ?(no|num|number|id)$/],
  average: [/^((entering|ent|book|starting|current|last season s?) ?)?(average|avg|ave)$/],
  substitute: [/^(is )?sub(stitute)?s?$/],
};

const ASK_FOR_HEADINGS = "Put headings on a line above, such as: Team, Name, Average.";
/**
 * In a roster with no headings, a smaller number is taken for a team's number or a position in a list, not an
 * average.
 */
const LEAST_AVERAGE = 40;
const TYPED_AVERAGE = /^(?!team\b)(.*\p{L}.*?)[\s:(–—-]+(\d{2,3}(?:\.\d+)?)\)?(?: (\(?sub\)?))?$/iu;
const BULLET = /^(\d{1,3}[.)]|[-*•])\s+/;
const TOTAL = /^(team )?totals?:?$/i;
const MAX_AVERAGE = 300;
const QUOTED_LENGTH = 60;
// League programs mark last season's average, the book average, as bk152 or 152*.
const AVERAGE = /^(?:bk|b|e)? ?(\d+)(?:[.,]\d+)?\*?$/i;
const NO_AVERAGE = /^([-–—?]*|none|new|tbd)$/i;
const SUBSTITUTES = /^\(?(subs?|substitutes?|reserves?)( list)?\)?:?$/i;
const SUBSTITUTE_AFTER_NAME = / \((sub|substitute)\)$/i;
const YES = /^(y|yes|x|true|1|✓)$/i;
const NO = /^(n|no|false|0|-|)$/i;

type Field = keyof typeof FIELDS;

/** Each field's column, from 0. */
type Columns = Partial<Record<Field, number>>;

export interface RosterLine {
  readonly row: Row;
  /** Empty on a line that only names a team. */
  readonly name: string;
  /** Empty if the line names no team. */
  readonly team: string;
  readonly teamNumber?: number;
  readonly average?: number;
  /** True if the team's cell says "Subs" or the like, or has the number 0. */
  readonly isOnSubstitutesTeam: boolean;
  readonly substitute: boolean;
}

export interface RosterTable {
  readonly columns: Columns;
  readonly rows: readonly Row[];
  readonly notes: readonly string[];
}

export function tableOf(sheet: Sheet): RosterTable {
  const tables = sheet.tables.map((rows) =>
    [...rows()].filter(({ cells }) => !cells.some((cell) => TOTAL.test(cell))),
  );
  for (const rows of tables) {
    const header = rows.find(isHeader);
    if (header) return headedTable(rows, header);
  }
  // With no header, the best delimiter is the one that leaves the most averages in cells of their own. A
  // delimiter that leaves a tab inside a cell is wrong: a name may contain a comma, but never a tab.
  const cellsIn = (rows: readonly Row[]) => rows.flatMap(({ cells }) => cells);
  const fitOf = (rows: readonly Row[]) =>
    cellsIn(rows).some((cell) => cell.includes("\t")) ? -1 : cellsIn(rows).filter(isNumber).length;
  const [rows = []] = tables.toSorted((one, other) => fitOf(other) - fitOf(one));
  return headerlessTable(fitOf(rows) > 0 ? rows : rows.map(splitOffAverage));
}

// "Team #" is read as "team no", and "Average (2025)" as "average".
function headingsIn({ cells }: Row): Headings<Field> {
  return readHeadings(cells, FIELDS, (cell) =>
    normalizeHeading(cell.replace("#", " no").replace(/\(.*\)/, "")),
  );
}

// True if the row has a heading for the bowlers' names. A team may be called "Players", which is also such a
// heading. So a row with a number in it is not a header, and neither is a row with a single cell, unless it is
// the first row.
function isHeader(row: Row, index: number): boolean {
  const filled = row.cells.filter(Boolean);
  if (filled.some(isNumber) || (filled.length === 1 && index > 0)) return false;
  const { fields } = headingsIn(row);
  return fields.includes("name") || (fields.includes("firstName") && fields.includes("lastName"));
}

function headedTable(all: readonly Row[], header: Row): RosterTable {
  const { fields, columns } = headingsIn(header);
  const twice = fields.findIndex((field, column) => field && fields.indexOf(field) < column);
  if (twice >= 0)
    throw faultAt(header, `“${header.cells[twice]}” says the same as an earlier heading. Rename one of them.`);
  const isRepeat = (row: Row) =>
    headingsIn(row).fields.filter(Boolean).join() === fields.filter(Boolean).join();
  // If the header is repeated for each team and there is no team column, the line above the first header is the
  // first team's name. It must not be dropped as a title.
  const isRepeated = all.filter(isRepeat).length > 1 && (columns.team ?? columns.teamNumber) === undefined;
  const start = Math.max(all.indexOf(header) - (isRepeated ? 1 : 0), 0);
  const rows = all.slice(start).filter((row) => !isRepeat(row));
  const wide = rows.find(({ cells }) =>
    cells.slice(header.cells.length).some((cell) => cell && !meansSubstitutes(cell)),
  );
  if (wide)
    throw faultAt(wide, 'This has more columns than there are headings. Put a name with a comma in "quotes".');
  const unread = header.cells.filter((cell, column) => cell && !fields[column]);
  const notes = [
    ...all.slice(0, start).map((row) => `${quoted(row)} is above the headings, and is left out.`),
    ...(unread.length > 0 ? [`These columns are left out: ${unread.join(", ")}.`] : []),
  ];
  return { columns, rows, notes };
}

// Splits a typed line such as "1. Ann Lee 152" into a name and an average, and drops its bullet.
function splitOffAverage(row: Row): Row {
  const cells = row.cells.map((cell) => cell.replace(BULLET, ""));
  const [, name = "", average = "", mark = ""] = TYPED_AVERAGE.exec(cells.at(-1) ?? "") ?? [];
  return {
    ...row,
    cells: Number(average) >= LEAST_AVERAGE ? [...cells.slice(0, -1), name, average, mark] : cells,
  };
}

function headerlessTable(rows: readonly Row[]): RosterTable {
  const nameless = rows.find((row) =>
    headingsIn(row).fields.some((field) => field === "average" || field === "team"),
  );
  if (nameless) throw faultAt(nameless, "No heading says where the bowlers are. Head their column Name.");
  const filled = filledColumns(rows);
  const numbers = filled.filter(({ values }) => 2 * values.filter(isNumber).length > values.length);
  const averages = numbers.filter(({ values }) =>
    values.some((cell) => Number(/\d+/.exec(cell)) >= LEAST_AVERAGE),
  );
  const [name, team, ...others] = filled
    .filter((each) => !averages.includes(each))
    .map((each) => ({
      ...each,
      distinct: new Set(each.values.map(nameKey)).size,
      isText: !numbers.includes(each),
    }))
    .sort((one, other) => Number(other.isText) - Number(one.isText) || other.distinct - one.distinct);
  if (!name) return { columns: { name: 0 }, rows, notes: [] };
  // The column with the most distinct values has the bowlers' names. A second column is taken for the teams'
  // names only if it has at most two thirds as many distinct values.
  if (
    averages.length > 1 ||
    others.length > 0 ||
    !name.isText ||
    (team && 3 * team.distinct > 2 * name.distinct)
  )
    throw new Error(`It is not clear which column holds what. ${ASK_FOR_HEADINGS}`);
  return { columns: { name: name.column, team: team?.column, average: averages[0]?.column }, rows, notes: [] };
}

// Returns each of the first 50 columns that has anything in it besides blanks and words for substitutes.
function filledColumns(rows: readonly Row[]): { column: number; values: string[] }[] {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  return Array.from({ length: Math.min(width, 50) }, (_, column) => ({
    column,
    values: rows
      .map(({ cells }) => cells[column] ?? "")
      .filter((cell) => !isBlank(cell) && !meansSubstitutes(cell)),
  })).filter(({ values }) => values.length > 0);
}

export function readRosterLine(row: Row, columns: Columns): RosterLine {
  const cell = (column = -1): string => (row.cells[column] ?? "").replace(/\s+/g, " ");
  const written = cell(columns.name) || `${cell(columns.firstName)} ${cell(columns.lastName)}`.trim();
  const team = cell(columns.team) || cell(columns.teamNumber);
  const teamNumber = /^(?:team ?#?)?(\d+)$/i.exec(valueIn(cell(columns.teamNumber) || team))?.[1];
  const average = averageOn(row, cell(columns.average));
  if (!written && average) throw faultAt(row, "There is an average, but no name.");
  // League programs put their substitutes on team 0.
  const isOnSubstitutesTeam = meansSubstitutes(team) || Number(teamNumber) === 0;
  const isMarked = SUBSTITUTE_AFTER_NAME.test(written) || row.cells.some(meansSubstitutes);
  return {
    row,
    name: meansSubstitutes(written) ? "" : written.replace(SUBSTITUTE_AFTER_NAME, ""),
    team: isOnSubstitutesTeam ? "" : valueIn(team).replace(/^\d+$/, (number) => `Team ${Number(number)}`),
    teamNumber: Number(teamNumber) || undefined,
    average,
    isOnSubstitutesTeam,
    substitute: isOnSubstitutesTeam || isMarked || isTicked(row, cell(columns.substitute)),
  };
}

function meansSubstitutes(cell: string): boolean {
  return SUBSTITUTES.test(cell);
}

function isNumber(cell: string): boolean {
  return AVERAGE.test(valueIn(cell));
}

function isBlank(cell: string): boolean {
  return NO_AVERAGE.test(valueIn(cell));
}

export function quoted({ cells }: Row): string {
  const text = cells.filter(Boolean).join(", ");
  return `“${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text}”`;
}

export function faultAt(row: Row, fault: string): Error {
  return new Error(`Line ${row.line}, ${quoted(row)}: ${fault}`);
}

// Returns the average in `cell`, or undefined if there is none. The fraction is dropped, as it is from every
// bowling average. A 0 counts as none, because league programs write 0 for a bowler who has no average.
function averageOn(row: Row, cell: string): number | undefined {
  if (isBlank(cell) || meansSubstitutes(cell)) return undefined;
  const average = Number(AVERAGE.exec(valueIn(cell))?.[1]);
  if (average <= MAX_AVERAGE && !/^\d[.,]\d{3}$/.test(cell)) return average || undefined;
  throw faultAt(row, `An average is a number up to ${MAX_AVERAGE}. Leave it empty for a new bowler.`);
}

function isTicked(row: Row, cell: string): boolean {
  if (YES.test(cell) || NO.test(valueIn(cell))) return YES.test(cell);
  throw faultAt(row, "Write yes or no under the heading for substitutes.");
}
