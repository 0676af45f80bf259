// What all layouts share. A layout is one way of arranging games in rows and columns, and it yields entries,
// each of which is one player's game as the file has it. This file also reads the fields that they have in common.

import { SCORING_NAMES, SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { judgeSide, type Side } from "../../../domain/bowling/sides.ts";
import { judgeTotal, type LineOrTotal } from "../../../domain/bowling/total-only.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import { type Report, shortened } from "../messages.ts";
import { type Row, valueIn } from "../rows.ts";
import type { Field, Header } from "./header.ts";

const LOWEST_USUAL_SCORE = 40;
const NUMBERED_SCORES = /^(game \d|frame \d|ball \d)|^(marks|pins)$/;
const SPELLED_OUT: Partial<Record<Field, string>> = {
  number: "player number",
  gameId: "game id",
  startsOn: "starts on",
  withHandicap: "total with handicap",
};

/** The fields that every layout with a header reads. */
export const COMMON_FIELDS: readonly Field[] = ["name", "date", "handicap", "scoring", "game"];

/** A header or a scoring, for the highest total that a game in the file can have. */
export type Limit = Pick<Header, "perfectGame">;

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

/** Why the user must say what some columns hold. */
export interface Doubt {
  readonly columns: readonly number[];
  readonly problem: string;
}

/** One way of arranging games in rows and columns, with its reader. */
export interface Layout {
  /** A sentence for the user, such as "Each row is one game, frame by frame." */
  readonly summary: string;
  /** What each column that is read holds, as the `columns` choice would say it. Undefined if there is no header. */
  readonly meanings?: ReadonlyMap<number, string>;
  /** True if the games have only totals, so that no ball shows whether the right columns were read. */
  readonly totalsOnly?: boolean;
  /** True if the rows with no name hold teams' sums. */
  readonly hasNamelessTeams?: boolean;
  /** Unused columns that follow from the games, such as their average. */
  readonly explained?: readonly number[];
  readonly doubts?: readonly Doubt[];
  /**
   * Takes all the sheet's rows, and yields their entries. A row that does not fit the layout goes to the report.
   * `onWrongSum` is called with a column whose sum does not come out.
   */
  readonly read: (
    rows: Iterable<Row>,
    report: Report,
    onWrongSum?: (column: number) => void,
  ) => Iterable<Entry>;
}

/** Returns the cell's number, or a refusal if no game can have that total. */
export function readTotal(cell: string, scoring: ScoringName): Ruling<number> {
  const total = judgeTotal(wholeNumberIn(cell), scoring);
  return total.ok ? total : refuse(total.code, `${shortened(cell)} is no game's total. ${total.detail}`);
}

/**
 * True for an empty cell, a zero or dashes, which sheets have in place of the total of a game that was not
 * bowled.
 */
export function isNoTotal(cell: string): boolean {
  return /^(0|[-–—]*)$/.test(cell);
}

/** True for a number from 11 to `perfectGame`: too high for one ball, and not too high for a game. */
export function couldBeTotal(value: string, { perfectGame }: Limit): boolean {
  return wholeNumberIn(value) > 10 && wholeNumberIn(value) <= perfectGame;
}

// Bowlers put a star beside a high game, as in 279*.
function wholeNumberIn(value: string): number {
  return /^\d+\*{0,3}$/.test(value) ? Number.parseInt(value, 10) : Number.NaN;
}

/** True if most of a column's values could be games' totals, and they are not a count of the rows. */
export function lookLikeScores(values: readonly string[], limit: Limit): boolean {
  const figures = values.filter((value) => !isNoTotal(value) && /\d/.test(value));
  const scores = figures.filter(
    (value) => couldBeTotal(value, limit) && wholeNumberIn(value) >= LOWEST_USUAL_SCORE,
  );
  const steps = figures.slice(1).map((value, index) => Number(value) - Number(figures[index]));
  const isCount = steps.length > 1 && steps.includes(1) && steps.every((step) => step === 0 || step === 1);
  return 2 * scores.length > figures.length && !isCount;
}

/** Returns the whole number in a cell, which may be written as 1,012, or else NaN. */
export function figureIn(cell?: string): number {
  const value = valueIn(cell);
  if (/^[+-]?\d+$/.test(value)) return Number(value);
  return /^\d{1,3}[,. ]\d{3}$/.test(value) ? Number(value.replace(/\D/, "")) : wholeNumberIn(value);
}

/** Returns a column's heading for a message, or its position if it has none. */
export function titleOf({ cells }: Header, column: number): string {
  return shortened(cells[column] || `column ${column + 1}`);
}

/** Returns the meanings of the columns that hold the `wanted` fields. */
export function meaningsOf(header: Header, wanted: readonly Field[]): [number, string][] {
  const [first = -1, last] = header.names;
  return wanted.flatMap((field): [number, string][] => {
    if (field === "name" && last !== undefined)
      return [
        [first, "first name"],
        [last, "last name"],
      ];
    return columnsOf(header, [field]).map((column) => [column, SPELLED_OUT[field] ?? field]);
  });
}

/** Returns the columns that hold a layout's balls or, if it has none, its games. */
export function scoreColumnsOf({ meanings = new Map() }: Pick<Layout, "meanings">): number[] {
  const holding = (pattern: RegExp): number[] =>
    [...meanings].flatMap(([column, meaning]) => (pattern.test(meaning) ? column : []));
  const patterns = [NUMBERED_SCORES, /^total$/, /^total with/];
  return patterns.map(holding).find(({ length }) => length > 0) ?? [];
}

/** Returns the row's name, from one column or two. It is undefined if no column holds names. */
export function nameIn(cells: readonly string[], { names: [first, last] }: Header): string | undefined {
  if (first === undefined) return undefined;
  const name = cells[first] ?? "";
  const surname = cells[last ?? -1];
  // A Name beside a Surname may be the whole name already.
  return !surname || name.endsWith(` ${surname}`) ? name : `${name} ${surname}`.trim();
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
  header: Header,
  wanted: readonly Field[],
  fallback: ScoringName,
): Ruling<EntryDetails> {
  const written: EntryDetails["written"] = {};
  const { fields } = header;
  for (const field of wanted) if (field in fields) written[field] = cells[fields[field] ?? -1] ?? "";
  written.name = nameIn(cells, header);
  const scoring = SCORING_NAMES.find((name) => name === (written.scoring?.toLowerCase() || fallback));
  if (!scoring) return refuse("invalid-request", `Scoring must be one of ${SCORING_NAMES.join(", ")}.`);
  // "Starts on" means a side of the pair only in pair order. In other files a column with that heading may hold
  // a lane's number or a weekday, so it is ignored.
  const onPair = written.order?.toLowerCase() === "pair";
  const side = judgeSide((onPair && valueIn(written.startsOn).toLowerCase()) || undefined);
  return side.ok ? allow({ lineNumber: line, scoring, startsOn: side.value, written }) : side;
}

/**
 * Returns why a file's balls are not read in that scoring, or undefined if they are. Only Pinfall's own CSV, which numbers
 * its players, is known to write marks as Pinfall does. On candlepin's paper sheets, X is a ten-box and no strike.
 */
export function whyNoBalls(scoring: ScoringName, written: EntryDetails["written"] = {}): string | undefined {
  const { ballsPerRack, title } = SCORINGS[scoring];
  if (ballsPerRack === 2 || (written.number && written.scoring)) return undefined;
  return `${title} sheets differ in their marks, so balls are read only from Pinfall's own CSV or export. Import each game's total instead.`;
}

/** Returns the scratch total that a row of balls records, which may have to be worked out from its handicap. */
export function recordedTotal({ total, withHandicap, handicap }: EntryDetails["written"]): string {
  if (total !== undefined || handicap === undefined) return valueIn(total);
  const gross = figureIn(withHandicap);
  return gross > 0 ? String(gross - (figureIn(handicap) || 0)) : "";
}
