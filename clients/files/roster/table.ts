// A roster's table as lines of bowlers and titles, without the rows that are nobody's, such as a team's totals.

import { MAX_TEAM_SIZE } from "../../../domain/league/league.ts";
import { isLabel } from "../layouts/body.ts";
import { MAX_SCORE, type Meanings } from "../league-columns.ts";
import { filledCells } from "../league-rows.ts";
import type { Row } from "../rows.ts";
import {
  isNumber,
  isWords,
  lineOfText,
  meansSubstitutes,
  numberIn,
  quoted,
  type RosterLine,
  readRosterLine,
} from "./lines.ts";
import { labelledTitle } from "./typed.ts";

const TOTAL = /^(team )?totals?:?$/i;
const ROSTER_SUM = /total|sum|av(era)?g|handicap|hd?cp|scratch/i;
const MAX_QUOTED_ROWS = 3;

export interface RosterTable {
  /** The lines of each of the tables that stand side by side. Most rosters have one. */
  readonly panels: readonly (readonly RosterLine[])[];
  /** True if a column names the teams. */
  readonly hasTeams: boolean;
  readonly notes: readonly string[];
}

export function hasTeamColumn(meanings: Meanings): boolean {
  return meanings.includes("team") || meanings.includes("team number");
}

/** Returns a line for each row that names a bowler, a team or the substitutes. */
export function bowlerLines(all: readonly Row[], meanings: Meanings): RosterLine[] {
  const names = ["name", "first name", "last name"].map((part) => meanings.indexOf(part));
  const nameOn = ({ cells }: Row): string => names.map((column) => cells[column] ?? "").join("");
  const rows = all.filter(
    (row) => !isLabelledSum(row) && !(row.cells.some(isNumber) && isSumLabel(nameOn(row))),
  );
  const averages = rows.map(({ cells }) => numberIn(cells[meanings.indexOf("average")]) || 0);
  return rows.flatMap((row, index) => {
    const mayBeSum = !nameOn(row) || (averages[index] ?? 0) > MAX_SCORE;
    if (mayBeSum && isSumOfThoseAbove(averages, index)) return [];
    const text = hasTeamColumn(meanings) ? undefined : textAlone(row, Math.max(...names));
    const line = text ? lineOfText(row, text) : readRosterLine(row, meanings);
    return line.name || line.team || line.substitute ? line : [];
  });
}

/** True for a row such as "Team average, 160". A team called "Team Average" has a bowler's name beside it. */
export function isLabelledSum(row: Row): boolean {
  // With teams side by side, a longer team has a bowler beside the shorter one's total.
  if (TOTAL.test(row.cells.findLast(isWords) ?? "")) return true;
  const words = row.cells.filter(isWords);
  return row.cells.some(isNumber) && words.length > 0 && words.every(isSumLabel);
}

// Max Best is a bowler, though both words could label a figure.
function isSumLabel(cell: string): boolean {
  return ROSTER_SUM.test(cell) && isLabel(cell);
}

/** True for a row such as "Pin Pals, 320" under that team's bowlers. A team may also be named after its captain. */
export function isTeamsOwnRow(
  { name, team }: RosterLine,
  lines: readonly RosterLine[],
  index: number,
): boolean {
  if (name !== team && !/^team$/i.test(name)) return false;
  const averages = lines
    .slice(Math.max(0, index - 2 * MAX_TEAM_SIZE), index + 1)
    .filter((line) => line.team === team)
    .map(({ average }) => average ?? 0);
  return isSumOfThoseAbove(averages, averages.length - 1);
}

// True if the figure is the sum or the mean of two or more averages that are just above it.
function isSumOfThoseAbove(averages: readonly number[], index: number): boolean {
  const above = averages.slice(Math.max(0, index - 2 * MAX_TEAM_SIZE), index).filter(Boolean);
  const figure = averages[index] ?? 0;
  return above.slice(1).some((_, start) => {
    const sum = above.slice(start).reduce((total, average) => total + average);
    return sum === figure || Math.abs(sum / (above.length - start) - figure) < 1;
  });
}

// A team's name may stand to the left of its bowlers' names, as it does when the bowlers are numbered.
function textAlone(row: Row, names: number): string | undefined {
  const [text = "", ...more] = filledCells(row);
  if (more.length === 1) return labelledTitle(row);
  const isText = isWords(text) || meansSubstitutes(text);
  return more.length === 0 && isText && row.cells.indexOf(text) <= names ? text : undefined;
}

/** Returns notes that say that the rows are left out. `where` is their place, such as "above the headings". */
export function leftOut(rows: readonly Row[], where: string): string[] {
  if (rows.length > MAX_QUOTED_ROWS) return [`${rows.length} lines are ${where}, and are left out.`];
  return rows.map((row) => `${quoted(row)} is ${where}, and is left out.`);
}
