// What the code that reads a file says to the user: faults and warnings by line, and the questions that the
// user must answer when a file is ambiguous.

import type { ScoringName } from "../../domain/bowling/scoring.ts";
import type { DateOrder } from "./dates.ts";

// These limits keep the messages short however long the file is. Faults, warnings and listed items past their
// limit are only counted.
const MAX_FAULTS = 10;
const MAX_WARNINGS = 100;
const MAX_LISTED = 12;
const MAX_QUOTED_LENGTH = 40;

/** The user's options for reading a file of games, some of which answer a ChoiceNeeded. */
export interface Choices {
  /** The player's name for games that have none in the file. */
  readonly name?: string;
  /** The scoring system for games that have none in the file. */
  readonly scoring?: ScoringName;
  readonly dates?: DateOrder;
  /** The year of the first date, for dates such as 15-Sep that have none. */
  readonly year?: string;
  /** What columns hold, by heading (`Spieler=name,Datum=date`) or by position (`column 1=name,column 2=date`). */
  readonly columns?: string;
  /** The workbook's sheet to read, by its name or its number from 1. */
  readonly sheet?: string;
  /** Read only this player's games. A bad name or date in another player's row is then not a fault. */
  readonly player?: string;
}

const FLAGS = {
  dates: () => "Say which with --dates dmy or --dates mdy.",
  year: () => "Say which with --year, as in --year 2026.",
  columns: (_: readonly string[], table?: ColumnsInDoubt) => howToAnswer(table),
  sheet: (sheets: readonly string[]) => `Choose with --sheet from: ${shortList(sheets)}.`,
  player: (names: readonly string[]) =>
    `Say whose games to take with --player. The file has: ${shortList(names)}.`,
};

/** The top of a table whose columns are in doubt, so that the user can say what each holds. */
export interface ColumnsInDoubt {
  /** Each column's heading as written, or "" if it has none. */
  readonly headings: readonly string[];
  /** The first few rows below the headings. */
  readonly rows: readonly (readonly string[])[];
  /** What each column is taken to hold, as one of `offered`. It is undefined where the user must choose. */
  readonly meanings: readonly (string | undefined)[];
  /** Each meaning that the `columns` choice accepts for this kind of file, with its label for the user. */
  readonly offered: readonly (readonly [meaning: string, label: string])[];
}

/**
 * Thrown when a file is ambiguous. `message` tells a terminal's user which flag to pass. The page builds its
 * own question from `problem`, `choice` and `options`.
 */
export class ChoiceNeeded extends Error {
  readonly problem: string;
  readonly choice: keyof typeof FLAGS;
  readonly options: readonly string[];
  /** Set if the choice is `columns`. */
  readonly table?: ColumnsInDoubt;

  constructor(problem: string, choice: keyof typeof FLAGS, options: readonly string[], table?: ColumnsInDoubt) {
    super(`${problem} ${FLAGS[choice](options, table)}`);
    this.problem = problem;
    this.choice = choice;
    this.options = options;
    this.table = table;
  }
}

/** Spells out the terminal's flag for all of a table's columns or, if it is wide, for those in doubt. */
export function howToAnswer({
  headings = [],
  meanings = [],
  offered = [],
}: Partial<ColumnsInDoubt> = {}): string {
  const all = meanings.map((_, column) => column);
  const doubtful = all.filter((column) => meanings[column] === undefined);
  const isWide = all.length > MAX_LISTED && doubtful.length > 0;
  const columns = (isWide ? doubtful : all).slice(0, 2 * MAX_LISTED);
  const flag = columns.map((column) => `column ${column + 1}=${meanings[column] ?? "?"}`).join(",");
  const key = doubtful
    .slice(0, MAX_LISTED)
    .flatMap((column) => (headings[column] ? `${column + 1} is ${headings[column]}` : []));
  // Of a numbered run such as game 1 to game 6, the first two show the pattern.
  const choices = offered.map(([meaning]) => meaning).filter((meaning) => !/ ([3-9]|\d\d)\b/.test(meaning));
  const where = key.length > 0 ? ` (column ${key.join(", ")})` : "";
  const change = doubtful.length > 0 ? "For each ?, put" : "Each meaning is";
  return `Say what they hold with --columns "${flag}"${where}. ${change} one of: ${choices.join(", ")}.`;
}

export class Report {
  /** Rows that cannot be read. If there are any, nothing is stored. */
  readonly faults: MessageList;
  /** Rows that were skipped, or that may not say what their writer meant. */
  readonly warnings: MessageList;
  /** Set if a row's games do not come to its series or total. Having that column ignored gets past the fault. */
  table?: ColumnsInDoubt;

  /** `unit` starts each message: "Line", or "Game" for an export. */
  constructor(unit = "Line") {
    this.faults = new MessageList(unit, MAX_FAULTS);
    this.warnings = new MessageList(unit, MAX_WARNINGS);
  }
}

class MessageList {
  readonly #kept: { readonly line: number; readonly text: string }[] = [];
  readonly #unit: string;
  readonly #limit: number;
  #count = 0;

  constructor(unit: string, limit: number) {
    this.#unit = unit;
    this.#limit = limit;
  }

  add(line: number, text: string): void {
    const message = `${this.#unit} ${line}: ${text}`;
    // A footer under bowlers side by side is skipped once for each of them.
    if (this.#kept.some((kept) => kept.line === line && kept.text === message)) return;
    if (++this.#count <= this.#limit) this.#kept.push({ line, text: message });
  }

  /** Returns the messages in the order of their lines. */
  list(): string[] {
    const texts = this.#kept.toSorted((one, other) => one.line - other.line).map(({ text }) => text);
    return this.#count > this.#limit ? [...texts, `And ${this.#count - this.#limit} more.`] : texts;
  }
}

/** Joins the first few texts with commas, or with semicolons if one is like "Lee, Ann", and counts the rest. */
export function shortList(texts: readonly string[]): string {
  const first = texts.slice(0, MAX_LISTED).map(shortened);
  const shown = first.join(first.some((text) => text.includes(",")) ? "; " : ", ");
  return texts.length > MAX_LISTED ? `${shown} and ${texts.length - MAX_LISTED} more` : shown;
}

/** Returns a cell's text on one line, cut short enough to quote in a message. */
export function shortened(cell: string): string {
  return (cell.length > MAX_QUOTED_LENGTH ? `${cell.slice(0, MAX_QUOTED_LENGTH)}…` : cell).replace(/\s+/g, " ");
}
