// Reads one row of a roster, once it is known what each column holds: the name, the team and the average.

import { nameInCell } from "../../../domain/csv.ts";
import type { Meanings } from "../league-columns.ts";
import { filledCells } from "../league-rows.ts";
import { type Row, valueIn } from "../rows.ts";
import { withoutRemarks } from "./remarks.ts";

/** Matches a line that is marked as a team's name. */
export const TEAM_TITLE = /:$|^team\b/i;

const QUOTED_LENGTH = 60;
// League programs mark last season's average, the book average, as bk152 or 152*.
const AVERAGE = /^(?:bk|b|e)? ?(\d+)(?:[.,]\d+)?\*?$/i;
const NO_AVERAGE = /^([-–—?]*|none|new|tbd)$/i;
const SUBSTITUTES = /^\(?(subs?|substitutes?|reserves?)( list)?\)?:?$/i;
const SUBSTITUTE_AFTER_NAME = / \((sub|substitute)\)$/i;
const YES = /^(y|yes|x|true|1|✓)$/i;
const NO = /^(n|no|false|0|-|)$/i;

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
  /** Set if the line's place, in or above a row of headings, shows that `name` is a team's. */
  readonly isTitle?: boolean;
}

export function readRosterLine(row: Row, meanings: Meanings): RosterLine {
  const cell = (meaning: string): string =>
    nameInCell(row.cells[meanings.indexOf(meaning)] ?? "").replace(/\s+/g, " ");
  const whole = cell("name") || `${cell("first name")} ${cell("last name")}`.trim();
  const written = TEAM_TITLE.test(whole) ? whole : withoutRemarks(whole);
  const team = cell("team") || cell("team number");
  const teamNumber = /^(?:team ?#?)?(\d+)$/i.exec(valueIn(cell("team number") || team))?.[1];
  const average = averageOn(row, cell("average"));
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
    substitute: isOnSubstitutesTeam || isMarked || isTicked(row, cell("substitute")),
  };
}

/** Returns a line that has just `text`, which may be a team's name, a bowler's, or a word for the substitutes. */
export function lineOfText({ line }: Row, text: string): RosterLine {
  return readRosterLine({ line, cells: [text] }, ["name"]);
}

export function meansSubstitutes(cell: string): boolean {
  return SUBSTITUTES.test(cell);
}

/** In "Lee, B 150" the B is an initial, and not the mark of a book average. */
export function isNumber(cell: string): boolean {
  return AVERAGE.test(valueIn(cell)) && !/^[be] /i.test(cell);
}

/** Returns the whole number in a cell such as "bk152", or NaN. */
export function numberIn(cell = ""): number {
  return Number(AVERAGE.exec(valueIn(cell))?.[1]);
}

export function isBlank(cell: string): boolean {
  return NO_AVERAGE.test(valueIn(cell));
}

/** True for a cell that may be a bowler's or a team's name. */
export function isWords(cell: string): boolean {
  return /\p{L}/u.test(cell) && !isNumber(cell) && !isBlank(cell) && !meansSubstitutes(cell);
}

export function quoted(row: Row): string {
  const text = filledCells(row).join(", ");
  return `“${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text}”`;
}

export function faultAt(row: Row, fault: string): Error {
  return new Error(`Line ${row.line}, ${quoted(row)}: ${fault}`);
}

// Returns the average in `cell`, or undefined if there is none. The fraction is dropped, as it is from every
// bowling average. A 0 counts as none, because league programs write 0 for a bowler who has no average.
function averageOn(row: Row, cell: string): number | undefined {
  if (isBlank(cell) || meansSubstitutes(cell)) return undefined;
  const average = numberIn(cell);
  if (average >= 0 && !/^\d[.,]\d{3}$/.test(cell)) return average || undefined;
  const advice = /^\p{L}+ \d+$/u.test(cell)
    ? 'Put a name with a comma in "quotes".'
    : "Leave it empty for a new bowler.";
  throw faultAt(row, `An average is a number, such as 150. ${advice}`);
}

function isTicked(row: Row, cell: string): boolean {
  if (YES.test(cell) || NO.test(valueIn(cell))) return YES.test(cell);
  throw faultAt(row, "Write yes or no under the heading for substitutes.");
}
