// What rosters and league scores share about columns: which are safe to leave out, the question about the
// others, and tables that stand side by side.

import { readColumnChoice, tableOf } from "./columns.ts";
import { ChoiceNeeded, type ColumnsInDoubt, shortList } from "./messages.ts";
import { type Row, valueIn } from "./rows.ts";

export const IGNORE = "ignore";

/** A smaller number is taken for a team's number, a lane or a place in a list, and not for a score or an average. */
export const LEAST_SCORE = 40;
/** Few scores or averages are higher, even in five-pin. So a column or a row of higher numbers is likelier to hold sums. */
export const MAX_SCORE = 300;

// A heading made only of these words is one that league programs print, and that Pinfall has no use for.
const UNNEEDED_WORDS = new Set(
  `# no num number id usbc card sanction pos position order lineup place rank lane lanes pair squad shift division div
  league season center centre house alley location time day start end gender sex m f age dob birth birthday born hand
  phone tel telephone cell mobile home work email e mail address street city town state zip postcode postal code
  country captain role status type active notes note comments comment remarks nickname middle initial mi suffix shirt
  size dues fee fees paid owed balance joined date week wk games gms pins pinfall total scratch high low best hi game
  series hg hs hgs hss hgh hsh with handicap hcp hdcp hcap hdc average avg ave book entering ent old new prev previous
  current true points pts won lost w l strikes spares splits opens fouls gutters frame frames ball speed opponent
  match vs sub substitute for bonus to raise drop over under`.split(/\s+/),
);
const NOT_A_NAME = /^([a-z]|yes|no|true|false|n\/a|none|new|tbd|subs?|substitute)$|[@\d]/i;
const SHARED = ["team", "team number", "week", "date", "game number"];
const SHOWN_ROWS = 4;

/** What each column holds: a meaning that the reader offers, `IGNORE`, or undefined if it is not known. */
export type Meanings = readonly (string | undefined)[];

/** One of the tables that stand side by side in a sheet, or else the only one. */
export interface Panel {
  /** The other panels' columns are ignored. */
  readonly meanings: Meanings;
  /** Returns the row with the other panels' cells emptied. */
  readonly cut: (row: Row) => Row;
}

export interface Doubt {
  readonly problem: string;
  /** Empty if the table has none. */
  readonly headings: readonly string[];
  readonly rows: readonly Row[];
  /** The reader's best reading, with undefined for each column that the user must choose. */
  readonly meanings: Meanings;
}

/** Returns the user's meanings for a table in doubt. Throws the question if it is not answered yet. */
export type Ask = (doubt: Doubt) => Meanings;

/** A reader's meanings. */
export interface Vocabulary {
  readonly offered: ColumnsInDoubt["offered"];
  /** The meanings that several columns of one panel may have. */
  readonly repeatable: readonly string[];
  /** Returns what is missing from a panel, as a sentence for the user, or undefined if nothing is. */
  readonly lackIn: (meanings: Meanings) => string | undefined;
}

/** True for a normalized heading such as "Phone" or "High game". A column of numbered frames is one too. */
export function isUnneeded(heading: string): boolean {
  const words = heading.split(" ");
  return words.every((word, index) => UNNEEDED_WORDS.has(word) || (index > 0 && /^\d+$/.test(word)));
}

export function widthOf(rows: readonly Row[]): number {
  return rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
}

/** Returns each column's filled cells. */
export function valuesByColumn(rows: readonly Row[]): string[][] {
  const columns = Array.from({ length: widthOf(rows) }, (): string[] => []);
  for (const { cells } of rows)
    for (const [column, cell] of cells.entries()) if (cell) columns[column]?.push(cell);
  return columns;
}

export function looksLikeScores(values: readonly string[] = []): boolean {
  return areMostly(values, (cell) => {
    const pins = Number.parseFloat(valueIn(cell));
    return /^[\d.,*]+$/.test(valueIn(cell)) && pins >= LEAST_SCORE && pins <= MAX_SCORE;
  });
}

/** A name has letters and no digits, and is not an e-mail address, an initial such as M or F, or a yes or no. */
export function looksLikeNames(values: readonly string[] = []): boolean {
  return areMostly(values, (cell) => /\p{L}/u.test(cell) && !NOT_A_NAME.test(cell));
}

/** True if at least half of the values pass, and there is one. */
export function areMostly(values: readonly string[], passes: (cell: string) => boolean): boolean {
  return values.length > 0 && 2 * values.filter(passes).length >= values.length;
}

/** Returns the start of a sentence about columns, such as `“Base”` or `column 4`. */
export function columnsInWords(headings: readonly string[], columns: readonly number[]): string {
  const named = columns.map((column) => (headings[column] ? `“${headings[column]}”` : `column ${column + 1}`));
  return shortList([...new Set(named)]);
}

/**
 * `answer` is the user's `columns` choice, if they have made one. It answers one question, so a file with two
 * different tables in doubt is refused.
 */
export function asker(answer: string | undefined, vocabulary: Vocabulary): Ask {
  const { offered } = vocabulary;
  const meanings = offered.map(([meaning]) => meaning);
  const { byPosition } = readColumnChoice(answer, (meaning) => meanings.includes(meaning), shortList(meanings));
  let isAnswered = false;
  return (doubt) => {
    if (isAnswered) throw new Error(`${doubt.problem} Give every table the same headings.`);
    const proposed = (column: number) => meanings.find((meaning) => meaning === doubt.meanings[column]);
    const table = tableOf(doubt.headings, rowsToShow(doubt.rows), proposed, offered);
    if (byPosition.size !== table.headings.length) throw new ChoiceNeeded(doubt.problem, "columns", [], table);
    const chosen = table.headings.map((_, column) => byPosition.get(column) ?? IGNORE);
    const fault = faultIn(chosen, vocabulary);
    if (fault) throw new ChoiceNeeded(fault, "columns", [], { ...table, meanings: chosen });
    isAnswered = true;
    return chosen;
  };
}

// Titles are left out, and the widest row is always shown, so that the user is asked about every column.
function rowsToShow(rows: readonly Row[]): Row[] {
  const width = widthOf(rows);
  const widest = rows.find((row) => widthOf([row]) === width);
  const top = rows.filter(({ cells }) => cells.filter(Boolean).length > 1).slice(0, SHOWN_ROWS);
  return !widest || top.includes(widest) ? top : [...top, widest];
}

function faultIn(meanings: Meanings, vocabulary: Vocabulary): string | undefined {
  const panels = panelCount(meanings);
  if (panels === 0) return "Choose the column that has the bowlers' names.";
  const uneven = repeatedColumns(meanings, vocabulary, panels)[0];
  if (uneven === undefined) return vocabulary.lackIn(meanings);
  const [, label] = vocabulary.offered.find(([meaning]) => meaning === meanings[uneven]) ?? [];
  return panels === 1
    ? `Only one column can be “${label}”.`
    : `With ${panels} columns of names side by side, ${panels} columns must be “${label}”.`;
}

/** Returns the columns whose meaning does not occur just once for each of the `panels`. */
export function repeatedColumns(meanings: Meanings, { repeatable }: Vocabulary, panels = 1): number[] {
  return meanings.flatMap((meaning, column) => {
    if (!meaning || meaning === IGNORE || repeatable.includes(meaning)) return [];
    const count = columnsWith(meanings, meaning).length;
    return count === panels || (count === 1 && SHARED.includes(meaning)) ? [] : column;
  });
}

/**
 * Returns the meanings to propose for headings of which some are repeated. Whole tables side by side are proposed
 * as they are, and otherwise the user must choose among the repeated columns.
 */
export function withRepeatsOpen(meanings: Meanings, vocabulary: Vocabulary): Meanings {
  const open = repeatedColumns(meanings, vocabulary, Math.max(1, panelCount(meanings)));
  return meanings.map((meaning, column) => (open.includes(column) ? undefined : meaning));
}

export function columnsWith(meanings: Meanings, meaning: string): number[] {
  return meanings.flatMap((each, column) => (each === meaning ? column : []));
}

/**
 * Returns a panel for each column of names. The first of each meaning is the first panel's, the second is the
 * second's, and so on. All panels share a team, week or date that has only one column.
 */
export function panelsOf(meanings: Meanings, { repeatable }: Vocabulary): Panel[] {
  const count = panelCount(meanings);
  if (count <= 1) return [{ meanings, cut: (row) => row }];
  const isShared = (meaning = ""): boolean =>
    SHARED.includes(meaning) && columnsWith(meanings, meaning).length === 1;
  const counted = meanings.map((meaning = IGNORE, column) =>
    meaning === IGNORE || repeatable.includes(meaning) || isShared(meaning)
      ? undefined
      : columnsWith(meanings, meaning).indexOf(column),
  );
  // Any other column belongs to the panel that it stands in. If the first panel opens with a column of row
  // numbers, say, then so does each of the others.
  const lead = counted.indexOf(0) - meanings.slice(0, counted.indexOf(0)).findLastIndex(isShared) - 1;
  const starts = Array.from({ length: count }, (_, panel) => counted.indexOf(panel) - lead);
  const owners = counted.map((panel, column) => panel ?? starts.findLastIndex((start) => start <= column));
  return starts.map((_, panel) => {
    const owned = meanings.map((meaning, column) => isShared(meaning) || owners[column] === panel);
    return {
      meanings: meanings.map((meaning, column) => (owned[column] ? meaning : IGNORE)),
      cut: ({ line, cells }) => ({ line, cells: cells.map((cell, column) => (owned[column] ? cell : "")) }),
    };
  });
}

function panelCount(meanings: Meanings): number {
  return Math.max(...["name", "first name", "last name"].map((name) => columnsWith(meanings, name).length));
}

/**
 * In "Name, Surname" the first column has only first names, and in "First name, Name" the second has only last
 * names. Returns the meanings with that made plain.
 */
export function withNameParts(meanings: Meanings): Meanings {
  const missing = ["first name", "last name"].filter((part) => !meanings.includes(part));
  return missing.length === 1
    ? meanings.map((meaning) => (meaning === "name" ? missing[0] : meaning))
    : meanings;
}
