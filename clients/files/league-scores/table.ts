// Finds the table of league scores in a sheet, splits each row into its fields, and reads the cells that hold
// games.

import { judgeTotal } from "../../../domain/bowling/total-only.ts";
import { firstRepeated, type GameScore } from "../../../domain/league/scores.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import { GAME, normalizeHeading, readHeadings } from "../headings.ts";
import { shortened } from "../messages.ts";
import { type Row, type Sheet, valueIn } from "../rows.ts";

const FIELDS = {
  name: [/^(full )?name$|^(bowler|player|member)( s)?( name)?$/],
  first: [/^(first|given) ?name$/],
  last: [/^(last|family|sur) ?name$/],
  team: [/^team( name)?$/],
  teamNumber: [/^team (no|num|number|id)$/],
  week: [/^(week|wk)( no| num| number)?$/],
  date: [/^(game )?date( bowled)?$/],
};
const NUMBERED = /^(\d)(?:(?:st|nd|rd|th)(?: game)?)?$/;
const WEEK = /\b(?:week|wk) ?(?:no )?(\d\d?)\b/;
const NOT_BOWLED = /^([-–—.]*|dnb|dnp)$/i;
const BLIND = /^(b|bl|bld|blind|a|ab|abs|absent|absentee)$/;
const VACANT = /^(v|vac|vacant|vacancy)$/;

type Field = keyof typeof FIELDS;

interface Columns extends Partial<Record<Field, number>> {
  /** The column of game 1, game 2 and so on, with -1 for a game that has no column. */
  readonly games: readonly number[];
}

export interface ScoreRow extends Record<"name" | "team" | "week" | "date", string> {
  readonly line: number;
  readonly games: readonly string[];
  /** Set only for a row with no scores, which may be a title: the text of all its cells. */
  readonly title?: string;
}

export type ScoreTable = readonly ScoreRow[];

/**
 * Returns the sheet's rows of scores, or undefined if it has no table of them. A sheet with no header counts as
 * a table only if every row is a name followed by a cell for each of the night's `games`.
 */
export function tableIn({ tables }: Sheet, games: number): ScoreTable | undefined {
  let bare: Row[] | undefined;
  for (const table of tables) {
    const rows = [...table()];
    if (rows.some(columnsOf)) return filledDown(underHeadings(rows));
    if (rows.length > 0 && rows.every((row) => isNameAndScores(row, games))) bare ??= rows;
  }
  const columns = { name: 0, games: Array.from({ length: games }, (_, game) => game + 1) };
  return bare?.map((row) => toScoreRow(row, columns));
}

/** Returns the week's number from a title such as "Tuesday Trios, week 3". */
export function weekNamedIn(title = ""): number | undefined {
  return Number(WEEK.exec(normalizeHeading(title))?.[1]) || undefined;
}

// A header may be repeated, for example above each team, and with different columns. Each row is read by the
// nearest header above it.
function underHeadings(rows: readonly Row[]): ScoreRow[] {
  let columns: Columns = { games: [] };
  return rows.flatMap((row) => {
    const headings = columnsOf(row);
    columns = headings ?? columns;
    return headings ? [] : toScoreRow(row, columns);
  });
}

function columnsOf({ line, cells }: Row): Columns | undefined {
  // "Team #" is read as "team no", and "Game #1" as "game 1".
  const { headings, columns } = readHeadings(cells, FIELDS, (cell) =>
    normalizeHeading(cell.replace("#", " no ")).replace(/^(game|gm) no /, "game "),
  );
  const numbers = headings.map((heading) => Number((GAME.exec(heading) ?? NUMBERED.exec(heading))?.[1] ?? 0));
  if ((columns.name ?? columns.last) === undefined || !numbers.some(Boolean)) return undefined;
  const twice = firstRepeated(numbers.map((number) => number || undefined));
  if (twice)
    throw new Error(`Line ${line}: Two columns are headed as game ${twice}. Keep the one without handicap.`);
  const games = Array.from({ length: Math.max(...numbers) }, (_, game) => numbers.indexOf(game + 1));
  return { ...columns, games };
}

function toScoreRow({ line, cells }: Row, columns: Columns): ScoreRow {
  const cell = (field: Field): string => cells[columns[field] ?? -1] ?? "";
  const games = columns.games.map((column) => valueIn(cells[column]));
  return {
    line,
    name: cell("name") || `${cell("first")} ${cell("last")}`.trim(),
    team: valueIn(cell("team") || cell("teamNumber")),
    week: valueIn(cell("week")),
    date: valueIn(cell("date")),
    games,
    title: games.some(Boolean) ? undefined : cells.filter(Boolean).join(" "),
  };
}

// A spreadsheet saves a cell that is merged over several rows in the first row only, so an empty team, week or
// date takes the value above it. A column with values in two consecutive rows was not merged, and is left as it
// is.
function filledDown(table: ScoreTable): ScoreTable {
  return (["team", "week", "date"] as const).reduce((rows, field) => {
    if (rows.some((row, index) => row[field] && rows[index - 1]?.[field])) return rows;
    let above = "";
    return rows.map((row) => {
      above = row[field] || above;
      return { ...row, [field]: above };
    });
  }, table);
}

function isNameAndScores({ cells }: Row, games: number): boolean {
  const scores = cells.slice(1, cells.findLastIndex(Boolean) + 1).map(valueIn);
  return cells.length > games && scores.length <= games && scores.every(isScore);
}

/**
 * Returns a blind or a vacancy, if the text says so. A number in the text, as in "b140", is ignored, because
 * the league's rules decide what an absence scores.
 */
export function absenceIn(words: string): GameScore | undefined {
  const word = normalizeHeading(words.replace(/\d/g, ""));
  if (BLIND.test(word)) return { blind: true };
  return VACANT.test(word) ? { vacant: true } : undefined;
}

/**
 * Reads a total, a blind or a vacancy. Returns an empty score, called a gap, for a game that was not bowled.
 */
export function readScore(cell: string): Ruling<GameScore> {
  const absence = absenceIn(cell);
  if (absence || NOT_BOWLED.test(cell)) return allow(absence ?? {});
  if (/^0+$/.test(cell))
    return refuse(
      "invalid-request",
      "0 may mean no game. Leave it empty or write B, and type a real 0 in the grid.",
    );
  const total = judgeTotal(/^\+?\d+$/.test(cell) ? Number(cell) : Number.NaN);
  if (total.ok) return allow({ total: total.value });
  return refuse("invalid-request", `${shortened(cell)} is not a total up to 300, B for blind or V for vacant.`);
}

/** True for a cell that is meant as a game's score, even an impossible one such as 301. */
function isScore(cell: string): boolean {
  return /^\d+$/.test(cell) || readScore(cell).ok;
}
