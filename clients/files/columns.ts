// The question of what a table's columns hold, and the user's answer to it. Games, rosters and league scores
// share both.

import { normalizeHeading } from "./headings.ts";
import { type ColumnsInDoubt, shortened } from "./messages.ts";
import type { Row } from "./rows.ts";

const SHOWN_ROWS = 5;
const POSITION = /^column ([1-9]\d{0,3})$/;

/** The user's `columns` choice. Headings and meanings are normalized. */
export interface ColumnChoice {
  /** From `column 2=date`. The keys count from 0. */
  readonly byPosition: ReadonlyMap<number, string>;
  /** From `Datum=date`. */
  readonly byHeading: ReadonlyMap<string, string>;
}

/**
 * Parses `column 1=name,column 2=date` or `Spieler=name,Datum=date`. A heading may itself contain a comma. Throws
 * if `isMeaning` refuses a meaning, and the message then suggests the `examples`.
 */
export function readColumnChoice(
  columns: string | undefined,
  isMeaning: (meaning: string) => boolean,
  examples: string,
): ColumnChoice {
  const byPosition = new Map<number, string>();
  const byHeading = new Map<string, string>();
  for (const [pair, written = "", meant = ""] of (columns ?? "").matchAll(/([^=]*)(?:=([^,;]*)[,;]?|$)/g)) {
    if (!pair.trim()) continue;
    const heading = normalizeHeading(written);
    const meaning = normalizeHeading(meant);
    if (!heading || !isMeaning(meaning))
      throw new Error(
        `--columns cannot take ${shortened(pair)}. Write each as Heading=meaning or column 2=meaning, where the ` +
          `meaning is ${examples}.`,
      );
    const position = POSITION.exec(heading)?.[1];
    if (position) byPosition.set(Number(position) - 1, meaning);
    else byHeading.set(heading, meaning);
  }
  return { byPosition, byHeading };
}

/** Returns the top of a table for the user to look at, with the same number of cells in every row. */
export function tableOf(
  headings: readonly string[],
  rows: readonly Row[],
  meaningOf: (column: number) => string | undefined,
  offered: ColumnsInDoubt["offered"],
  leastWidth = 0,
): ColumnsInDoubt {
  const shown = rows.slice(0, SHOWN_ROWS).map(({ cells }) => cells);
  const width = Math.max(leastWidth, ...[headings, ...shown].map((cells) => cells.findLastIndex(Boolean) + 1));
  const padded = (cells: readonly string[]): string[] =>
    Array.from({ length: width }, (_, column) => shortened(cells[column] ?? ""));
  return {
    headings: padded(headings),
    rows: shown.map(padded),
    meanings: Array.from({ length: width }, (_, column) => meaningOf(column)),
    offered,
  };
}
