// Reads a roster that has no headings, such as one typed as a list: finds its cells, and keeps a name such as
// "Lee, Ann" in one piece.

import { LEAST_SCORE } from "../league-columns.ts";
import { boundedRows, filledCells } from "../league-rows.ts";
import type { Row, Sheet } from "../rows.ts";
import { isNumber, isWords, TEAM_TITLE } from "./lines.ts";
import { meansCaptain, withoutRemarks } from "./remarks.ts";

const LAST_NUMBER = /(?<=[\s:(–—-])(\d{2,3}(?:\.\d+)?)\)?(?: (\(?sub\)?))?$/i;
// The lookbehind lets a match start only where a run starts. Without it, a long run takes quadratic time.
const LAST_SEPARATORS = /(?<![\s:(–—-])[\s:(–—-]+$/;
const BULLET = /^(\d{1,3}[.)]|[-*•])\s+/;
const TEAM_LABEL = /^team( name| ?#?\d+)?:?$/i;
export const COMMA_IN_NAME = /[\p{L}\p{M}.], +\p{L}/u;
export const SUFFIX = /^([js]r\.?|ii|iii|iv)$/i;
const NOT_A_WHOLE_NAME = /^(\p{L}\.?|[js]r\.?|ii|iii|iv|van|von|de[lnr]?|d[aiu]|l[ae]|st\.?|\(.*)$/iu;

export interface TypedRows {
  readonly rows: readonly Row[];
  /** True if the teams seem to be named above their bowlers. */
  readonly hasTitles: boolean;
}

/** `keeps` is false for a row that is nobody's, such as a total. */
export function typedRows(
  sheet: Sheet,
  text: string,
  teamSize: number,
  keeps: (row: Row) => boolean,
): TypedRows {
  const { rows: split, fit } = bestTable(sheet);
  const whole = withTitlesJoined(split).filter(keeps);
  const rows = fit > 0 ? whole : whole.map(splitOffAverage).filter(keeps);
  const lines = text.split(/\r\n?|\n/);
  const joined = rows.map((row) => (COMMA_IN_NAME.test(lines[row.line - 1] ?? "") ? withNameJoined(row) : row));
  const isJoined = areSurnamesFirst(rows, joined, teamSize);
  // A lone title above "Lee, Ann" and "Lee, Bo" may be their team, or may be the league of a team called Lee.
  const isOneFamily =
    !isJoined && joined.some((row, index) => row !== rows[index]) && firstCellsOf(rows).size === 1;
  const titles = titlesAmong(rows);
  return { rows: isJoined ? joined : rows, hasTitles: areTeams(titles) || (isOneFamily && titles.length > 0) };
}

// The best delimiter is the one that leaves the most averages in cells of their own. A delimiter that leaves a tab
// inside a cell is wrong: a name may contain a comma, but never a tab.
function bestTable({ tables }: Sheet): { rows: Row[]; fit: number } {
  const fitted = tables.map((table) => {
    const rows = [...boundedRows(table)].map(withoutRemarksOn).filter(({ cells }) => cells.length > 0);
    const cells = rows.flatMap(filledCells);
    return { rows, fit: cells.some((cell) => cell.includes("\t")) ? -1 : cells.filter(isNumber).length };
  });
  return fitted.reduce((best, other) => (other.fit > best.fit ? other : best));
}

/** Returns the title in a row such as "Team 3 | Pin Pals", or undefined if the row is not of that form. */
export function labelledTitle(row: Row): string | undefined {
  const [label = "", name = ""] = filledCells(row);
  return TEAM_LABEL.test(label) && isWords(name) ? `${label.replace(/( name)?:?$/i, "")}: ${name}` : undefined;
}

// "Team 3, Pin Pals" is a title, unless the first column names a team in most rows, as in "Team 3, Ann Lee".
function withTitlesJoined(rows: readonly Row[]): readonly Row[] {
  const isTitle = (row: Row, index: number): boolean =>
    filledCells(row).length === 2 && Boolean(rows[index + 1]?.cells[0] ?? "");
  const titles = rows.map((row, index) => (isTitle(row, index) ? labelledTitle(row) : undefined));
  if (titles.some((title, index) => title && labelledTitle(rows[index + 1] ?? { line: 0, cells: [] })))
    return rows;
  return rows.map((row, index) => (titles[index] ? { line: row.line, cells: [titles[index]] } : row));
}

// A phone number or "captain" may have a cell of its own. "Team (C)" is a team's name.
function withoutRemarksOn({ line, cells }: Row): Row {
  const last = cells.findLastIndex(Boolean);
  const bare = cells.map((cell, column) => {
    if (column > 0 && column === last && meansCaptain(cell)) return "";
    return TEAM_TITLE.test(cell) ? cell : withoutRemarks(cell);
  });
  const end = bare.findLastIndex(Boolean);
  return { line, cells: end < last ? bare.slice(0, end + 1) : bare };
}

/** Splits a typed line such as "1. Ann Lee 152" into a name and an average, and drops its bullet. */
export function splitOffAverage(row: Row): Row {
  const cells = row.cells.map((cell) => cell.replace(BULLET, ""));
  const last = cells.at(-1) ?? "";
  const [end = "", average = "", mark = ""] = LAST_NUMBER.exec(last) ?? [];
  const name = last.slice(0, last.length - end.length).replace(LAST_SEPARATORS, "");
  const isAverage = Number(average) >= LEAST_SCORE && /\p{L}/u.test(name) && !/^team\b/i.test(name);
  return { ...row, cells: isAverage ? [...cells.slice(0, -1), unquoted(name), average, mark] : cells };
}

function unquoted(name: string): string {
  return name.replace(/^"([^"]+)"$/, "$1");
}

// Puts "Lee | Ann | 150" back together as "Lee, Ann | 150". Two whole names, as in "Ann Lee, Bo Ray", stay apart.
function withNameJoined(written: Row): Row {
  const row = written.cells.some(isNumber) ? written : splitOffAverage(written);
  const end = row.cells.findIndex((cell) => !isWords(cell) || /\d/.test(cell.replace(BULLET, "")));
  const parts = end < 0 ? row.cells : row.cells.slice(0, end);
  const names = parts.filter((part) => !SUFFIX.test(part));
  const isWhole = (name: string): boolean =>
    name.split(" ").filter((word) => !NOT_A_WHOLE_NAME.test(word)).length > 1;
  if (parts.length < 2 || names.length > 2 || (names.length === 2 && names.every(isWhole))) return written;
  return { ...row, cells: [parts.join(", ").replace(BULLET, ""), ...row.cells.slice(parts.length)] };
}

/**
 * "Lee, Ann 150" has the same form as "Pals, Ann 150". It is a name if the teams are named above their bowlers, or
 * if no two lines start alike and so the first words cannot be teams.
 */
function areSurnamesFirst(rows: readonly Row[], joined: readonly Row[], teamSize: number): boolean {
  const changed = rows.filter((row, index) => row !== joined[index]);
  const titles = titlesAmong(rows);
  const hasAverages = joined.some(({ cells }) => cells.some(isNumber));
  // With one line under each title and no averages, "Ann, Bo" may well be two bowlers.
  if (teamSize > 1 && !hasAverages && rows.length <= 2 * titles.length) return false;
  if (areTeams(titles)) return true;
  return (teamSize === 1 || titles.length > 0) && firstCellsOf(changed).size === changed.length;
}

function firstCellsOf(rows: readonly Row[]): Set<string | undefined> {
  return new Set(rows.filter((row) => filledCells(row).length > 1).map(({ cells }) => cells[0]));
}

// Returns the text of each line that has one cell of words, and is just above a line that has more.
function titlesAmong(rows: readonly Row[]): string[] {
  const filled = rows.map(filledCells);
  return filled.flatMap(([text = "", more], index) =>
    !more && isWords(text) && filled[index + 1]?.[1] ? text : [],
  );
}

// One unmarked title may be the league's name.
function areTeams(titles: readonly string[]): boolean {
  return titles.length > 1 || titles.some((title) => TEAM_TITLE.test(title));
}
