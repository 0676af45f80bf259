// Works out what each of a roster's columns holds, from the headings or else from the values, and asks where
// that is not clear.

import { fieldNamedBy, normalizeHeading } from "../headings.ts";
import {
  type Ask,
  columnsInWords,
  IGNORE,
  isUnneeded,
  LEAST_SCORE,
  looksLikeNames,
  looksLikeScores,
  type Meanings,
  repeatedColumns,
  type Vocabulary,
  valuesByColumn,
  widthOf,
  withNameParts,
  withRepeatsOpen,
} from "../league-columns.ts";
import { filledCells } from "../league-rows.ts";
import { nameKey } from "../names.ts";
import type { Row } from "../rows.ts";
import { faultAt, isBlank, isNumber, meansSubstitutes, numberIn } from "./lines.ts";

// A sheet with a row for each team has headings such as "Bowler 1" and "Avg 1".
const FIELDS = {
  name: [
    /^(((full|bowler|bowler s|player|member) ?)?names?|(bowler|player|member)s?)( ?\d)?$/,
    /^(spieler|joueur|jugador|speler|naam|nom|nombre)$/,
  ],
  "first name": [/^(first|given|fore)( ?name)?$/, /^(vorname|pr[eé]nom|voornaam)$/],
  "last name": [/^(last|family|sur)( ?name)?$/, /^(nachname|apellidos?|achternaam)$/],
  team: [/^teams?( ?name)?$/, /^(mannschaft|[eé]quipe|equipo|ploeg)$/],
  "team number": [/^(team|tm) ?(no|num|number|id)$/],
  average: [
    /^((entering|ent|book|starting|current|last season s?) ?)?(average|avg|ave)( ?\d)?$/,
    "book",
    "entering",
    /^((durch)?schnitt|moyenne|promedio|gemiddelde)$/,
  ],
  substitute: [/^(is )?sub(stitute)?s?$/],
};
const MAX_HEADING_LENGTH = 60;
const NUMBERED_TEAM = /^team ?#?\d/i;

export const ROSTER_VOCABULARY: Vocabulary = {
  offered: [
    ["name", "Bowler"],
    ["first name", "First name"],
    ["last name", "Last name"],
    ["team", "Team"],
    ["team number", "Team no."],
    ["average", "Average"],
    ["substitute", "Sub: yes or no"],
    [IGNORE, "Leave out"],
  ],
  repeatable: [],
  lackIn: () => undefined,
};

/** "Team #" is read as "team no", and "Average (2025)" as "average". */
export function headingIn(cell: string): string {
  return normalizeHeading(cell.replace("#", " no").replace(/\([^()]*\)/, ""));
}

export function meaningOfHeading(cell: string): string | undefined {
  if (!cell || cell.length > MAX_HEADING_LENGTH) return undefined;
  const heading = headingIn(cell);
  return fieldNamedBy(heading, FIELDS) ?? (isUnneeded(heading) ? IGNORE : undefined);
}

export function hasNames(meanings: Meanings): boolean {
  return meanings.includes("name") || (meanings.includes("first name") && meanings.includes("last name"));
}

/** True if these cells, from the same place in several rows of headings, are teams' names and not a heading. */
export function areTeamNames(cells: readonly string[]): boolean {
  const distinct = [...new Set(cells.filter(Boolean))];
  const unknown = distinct.filter((cell) => !meaningOfHeading(cell));
  return unknown.some((cell) => distinct.length > 1 || NUMBERED_TEAM.test(cell));
}

/** Needs the rows of headings, which must agree with each other, and the rows under them. */
export function headedMeanings(header: Row, headers: readonly Row[], rows: readonly Row[], ask: Ask): Meanings {
  const headings = header.cells;
  const values = valuesByColumn(rows.filter((row) => filledCells(row).length > 1));
  const known = knownMeanings(header, headers, values);
  const unknown = known.flatMap((meaning, column) =>
    !meaning && (looksLikeNames(values[column]) || looksLikeScores(values[column])) ? column : [],
  );
  if (
    !hasNames(known) &&
    !known.includes("last name") &&
    !unknown.some((column) => looksLikeNames(values[column]))
  )
    throw withoutNames(header);
  const meanings = known.map((meaning, column) => meaning ?? (unknown.includes(column) ? undefined : IGNORE));
  const repeated = repeatedColumns(meanings, ROSTER_VOCABULARY);
  if (repeated.length + unknown.length === 0) return meanings;
  const problem =
    repeated.length > 0
      ? `More than one column seems to hold the same thing: ${columnsInWords(headings, repeated)}.`
      : `It is not clear what is in ${columnsInWords(headings, unknown)}.`;
  return ask({ problem, headings, rows, meanings: withRepeatsOpen(meanings, ROSTER_VOCABULARY) });
}

// In a roster of blocks, the names' column often has no heading, or has each team's name for one.
function knownMeanings(header: Row, headers: readonly Row[], values: readonly string[][]): Meanings {
  const written = Array.from({ length: Math.max(widthOf([header]), values.length) }, (_, column) =>
    areTeamNames(headers.map(({ cells }) => cells[column] ?? "")) ? "" : (header.cells[column] ?? ""),
  );
  const meanings = withNameParts(written.map(meaningOfHeading));
  if (hasNames(meanings)) return meanings;
  return meanings.map((meaning, column) =>
    !written[column] && looksLikeNames(values[column]) ? "name" : meaning,
  );
}

export function withoutNames(header: Row): Error {
  return faultAt(header, "No heading says where the bowlers are. Head their column Name.");
}

/** `hasTitles` says that the teams seem to be named above their bowlers, so that no column should name them. */
export function headerlessMeanings(rows: readonly Row[], hasTitles: boolean, ask: Ask): Meanings {
  // Lines of one cell at the top may be the league's name, which says nothing about its column.
  const start = rows.findIndex((row) => filledCells(row).length > 1);
  const columns = valuesByColumn(rows.slice(Math.max(0, start))).map(describeColumn);
  const averages = columns.filter(({ isAverages }) => isAverages);
  const [name, team, ...others] = columns
    .filter(({ distinct, isAverages }) => distinct > 0 && !isAverages)
    .sort((one, other) => Number(other.isText) - Number(one.isText) || other.distinct - one.distinct);
  if (!name) return ["name"];
  // The column with the most distinct values has the bowlers' names. A second column is taken for the teams'
  // names only if it has at most two thirds as many distinct values.
  const isTeam = team && 3 * team.distinct <= 2 * name.distinct && !(hasTitles && team.isBesideOthers(rows));
  const meanings = columns.map((column) => {
    if (column.distinct === 0) return IGNORE;
    if (column.isAverages) return averages.length === 1 ? "average" : undefined;
    if (!name.isText || others.length > 0 || (team && !isTeam)) return undefined;
    return column === name ? "name" : "team";
  });
  const problem = "It is not clear which column holds what.";
  return meanings.includes(undefined) ? ask({ problem, headings: [], rows, meanings }) : meanings;
}

function describeColumn(cells: readonly string[], column: number) {
  const values = cells.filter((cell) => !isBlank(cell) && !meansSubstitutes(cell));
  const isText = 2 * values.filter(isNumber).length <= values.length;
  return {
    isText,
    isAverages: !isText && values.some((cell) => numberIn(cell) >= LEAST_SCORE),
    distinct: new Set(values.map(nameKey)).size,
    // False for a column that holds only the titles, as when the bowlers are indented under them.
    isBesideOthers: (rows: readonly Row[]): boolean =>
      rows.some((row) => row.cells[column] && filledCells(row).length > 1),
  };
}
