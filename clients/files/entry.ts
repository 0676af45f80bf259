// One player's game as a file gives it, and the layout that finds them in its rows.

import type { ScoringName } from "../../domain/bowling/scoring.ts";
import type { Side } from "../../domain/bowling/sides.ts";
import { type Bowled, judgeTotal } from "../../domain/bowling/total-only.ts";
import { type Ruling, refuse } from "../../domain/ruling.ts";
import type { Field } from "./headings.ts";
import { type Report, shortened } from "./report.ts";
import type { Row } from "./rows.ts";

/** All but the score. */
export interface Particulars {
  /** The line of the file on which it starts. */
  readonly at: number;
  readonly scoring: ScoringName;
  readonly startsOn?: Side;
  /** The rest of its row, as written. */
  readonly written: Partial<Record<Field, string>>;
}

export interface Entry extends Particulars {
  readonly bowled: Bowled;
  /** It is the next game of the entry before. */
  readonly follows?: boolean;
}

export interface Layout {
  /** Such as `a column per frame`. */
  readonly name: string;
  /** The columns that it reads, if there is a header. */
  readonly columns?: readonly number[];
  /** Needs the rows below any header. Reports each that does not keep to the layout. */
  readonly read: (rows: Iterable<Row>, report: Report) => Iterable<Entry>;
}

/** Guarantees a total that a game can come to. */
export function readTotal(cell: string, scoring: ScoringName): Ruling<number> {
  const total = judgeTotal(/^\d+$/.test(cell) ? Number(cell) : Number.NaN, scoring);
  return total.ok ? total : refuse(total.code, `${shortened(cell)} is no game's total. ${total.detail}`);
}

/** True for what sheets have in place of the total of a game that was not bowled. */
export function isNoTotal(cell: string): boolean {
  return /^(0|[-–—]*)$/.test(cell);
}
