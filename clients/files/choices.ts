// What a user may say about a file, and the error that asks them to.

import type { ScoringName } from "../../domain/bowling/scoring.ts";
import type { DateOrder } from "./dates.ts";
import { listed } from "./report.ts";

export interface Choices {
  /** For games that the file gives no name. */
  readonly name?: string;
  /** For games that the file gives no scoring system. */
  readonly scoring?: ScoringName;
  readonly dates?: DateOrder;
  /** What headings mean, such as `Spieler=name,Datum=date`. */
  readonly columns?: string;
  /** A workbook's sheet, by its name or number. */
  readonly sheet?: string;
  /** Only this player's games are wanted, so a bad name or date in another's stops nothing. */
  readonly player?: string;
}

const FLAGS = {
  dates: () => "Say which with --dates dmy or --dates mdy.",
  columns: () => `Say what they hold with --columns "HEADING=name,HEADING=date,HEADING=total", or give --name.`,
  sheet: (sheets: readonly string[]) => `Choose with --sheet from: ${listed(sheets)}.`,
  player: (names: readonly string[]) =>
    `Say whose games to take with --player. The file has: ${listed(names)}.`,
};

/** The file could mean several things. The message names the terminal's flag, and a page asks in its own way. */
export class ChoiceNeeded extends Error {
  readonly problem: string;
  readonly choice: keyof typeof FLAGS;
  readonly options: readonly string[];

  constructor(problem: string, choice: keyof typeof FLAGS, options: readonly string[]) {
    super(`${problem} ${FLAGS[choice](options)}`);
    this.problem = problem;
    this.choice = choice;
    this.options = options;
  }
}
