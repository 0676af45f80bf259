// The layouts in which a game takes many rows: one for each frame, or one for each ball. The rows of different
// players may be interleaved.

import { FRAMES } from "../../../domain/bowling/frame.ts";
import { type Line, nextBall } from "../../../domain/bowling/line.ts";
import { unreadable } from "../../../domain/bowling/notation.ts";
import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import { type Report, shortened } from "../messages.ts";
import { nameKey } from "../names.ts";
import { type Row, valueIn } from "../rows.ts";
import { FILLER, readFrame, withCell } from "./balls.ts";
import { bodyOf } from "./body.ts";
import {
  COMMON_FIELDS,
  columnsOf,
  type Entry,
  type EntryDetails,
  type Layout,
  meaningsOf,
  readDetails,
  valuesIn,
} from "./entry.ts";
import type { Field, Header } from "./header.ts";

const FIELDS: readonly Field[] = [...COMMON_FIELDS, "gameId", "frame"];
const ONE_BALL = /^(10|S?\d|\dS|\(\d\)|[XFG/\-–—])$/i;
// A date with a time in it may differ from ball to ball, so it cannot be used to tell which game a row belongs
// to.
const TIMESTAMP = /:|\d{10}/;

/** What one row adds to a game. */
export interface Step extends EntryDetails {
  /** True if the row's frame and ball numbers show that it is a game's first. */
  readonly starts?: boolean;
  readonly extend: (line: Line) => Ruling<Line>;
}

/** Which columns hold a row's balls, and how they are added to a game. */
interface Style {
  readonly summary: string;
  readonly columns: readonly number[];
  readonly meaningOf: (index: number) => string;
  readonly wanted: readonly Field[];
  readonly stepOf: (details: EntryDetails, cells: readonly string[]) => Step;
}

/**
 * Returns the layout with a row per frame or with a row per ball, or undefined if the header and the sample
 * rows fit neither.
 */
export function tallLayout(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const style = header.frames || header.balls.length > 3 ? undefined : styleOf(header, sample);
  return (
    style && {
      summary: style.summary,
      meanings: new Map([
        ...meaningsOf(header, style.wanted),
        ...style.columns.map((column, index) => [column, style.meaningOf(index)] as const),
      ]),
      read: (rows, report) =>
        gamesOfSteps(stepsIn(bodyOf(rows, header, report), header, style, scoring, report), report),
    }
  );
}

/**
 * True if there are enough values to make a game, and at least nine in ten are single balls. The others are
 * reported later as mistakes.
 */
export function areBalls(values: readonly string[]): boolean {
  return values.length > FRAMES && values.filter((value) => ONE_BALL.test(value)).length >= 0.9 * values.length;
}

export function ballStep(details: EntryDetails, [cell = ""]: readonly string[]): Step {
  const { lineNumber, scoring, written } = details;
  const frame = valueIn(written.frame);
  const ball = valueIn(written.ball);
  const extend = (line: Line): Ruling<Line> => {
    const next = nextBall(line, SCORINGS[scoring]);
    const isDue =
      (!frame || Number(frame) === next?.frame) &&
      (!ball || Number(ball) === next?.ball || Number(ball) === line.flat().length + 1);
    if (cell && isDue) return withCell(line, cell, SCORINGS[scoring]);
    if (!cell || FILLER.test(cell)) return allow(line);
    return unreadable(`Ball ${next?.ball} of frame ${next?.frame} is due, and this row is for another.`);
  };
  return { lineNumber, scoring, written, starts: frame === "1" && ball === "1", extend };
}

/** Yields each game as it finishes, and at the end the games that are unfinished. */
export function* gamesOfSteps(steps: Iterable<Step>, report: Report): Generator<Entry> {
  const open = new Map<string, Entry>();
  // The games that have had a fault. Their later rows are skipped, because each would otherwise be reported as
  // another fault.
  const failed = new Set<string>();
  let lastFinish = 0;
  for (const step of steps) {
    const gameKey = gameKeyOf(step);
    if (!step.starts && failed.has(gameKey)) continue;
    const earlier = open.get(gameKey);
    if (earlier && step.starts) yield earlier;
    open.delete(gameKey);
    const entry = applyStep(step.starts ? undefined : earlier, step);
    failed[entry.ok ? "delete" : "add"](gameKey);
    if (!entry.ok) report.faults.add(step.lineNumber, entry.detail);
    else if (!nextBall(entry.value.bowled.line, SCORINGS[step.scoring])) {
      lastFinish = step.lineNumber;
      yield entry.value;
    } else if (entry.value.bowled.line.length > 0) open.set(gameKey, entry.value);
  }
  yield* withoutStrays(open.values(), lastFinish, report);
}

function gameKeyOf({ written: { name = "", gameId, game = gameId, date = "" } }: Step): string {
  return `${nameKey(name)}\n${valueIn(game)}\n${TIMESTAMP.test(date) ? "" : date}`;
}

function applyStep(entry: Entry | undefined, step: Step): Ruling<Entry> {
  const line = step.extend(entry?.bowled.line ?? []);
  const { lineNumber, scoring, written } = entry ?? step;
  return line.ok ? allow({ lineNumber, scoring, written, bowled: { line: line.value } }) : line;
}

// Yields the unfinished games, except for strays, which it reports as faults. A stray has no frame numbers and
// at most two balls, and began before some other game finished. Suppose that one of Jo's rows says "Joe": that
// row becomes a stray, and without the fault the rest of Jo's game would shift by a ball unnoticed.
function* withoutStrays(unfinished: Iterable<Entry>, lastFinish: number, report: Report): Generator<Entry> {
  for (const entry of unfinished) {
    const { lineNumber, written, bowled } = entry;
    if (written.frame || lineNumber > lastFinish || bowled.line.flat().length > 2) yield entry;
    else
      report.faults.add(
        lineNumber,
        `${shortened(written.name ?? "It")} bowls no further. Is the name mistyped?`,
      );
  }
}

function styleOf(header: Header, sample: readonly Row[]): Style | undefined {
  const perFrame = { summary: "Each row is one frame.", wanted: FIELDS, stepOf: frameStep };
  const hasFrames = valuesIn(sample, header.fields.frame).includes("1");
  if (hasFrames && header.balls.length >= 2)
    return { ...perFrame, columns: header.balls, meaningOf: (index) => `ball ${index + 1}` };
  const scores = columnsOf(header, ["pins", "marks", "total"]);
  // If there is a column of pins, a column headed Ball holds the ball's number. Otherwise Ball holds the pins.
  const candidates = scores.length > 0 ? scores : columnsOf(header, ["ball"]);
  const pins = candidates.find((column) => areBalls(valuesIn(sample, column)));
  const wanted: readonly Field[] = scores.length > 0 ? [...FIELDS, "ball"] : FIELDS;
  if (pins !== undefined)
    return {
      summary: "Each row is one ball.",
      columns: [pins],
      meaningOf: () => "pins",
      wanted,
      stepOf: ballStep,
    };
  const marks = scores.find((column) => /[x/]/i.test(valuesIn(sample, column).join()));
  return hasFrames && marks !== undefined
    ? { ...perFrame, columns: [marks], meaningOf: () => "marks" }
    : undefined;
}

function* stepsIn(
  rows: Iterable<Row>,
  header: Header,
  style: Style,
  scoring: ScoringName,
  report: Report,
): Generator<Step> {
  // People write these fields only on the first of the rows that share them, so an empty cell takes the value
  // above it.
  const shared = [...header.names, ...columnsOf(header, ["date", "game", "gameId", "frame"])];
  let above: readonly string[] = [];
  for (const row of rows) {
    above = row.cells.map((cell, column) => cell || (shared.includes(column) && above[column]) || "");
    const details = readDetails({ line: row.line, cells: above }, header, style.wanted, scoring);
    const cells = style.columns.map((column) => valueIn(row.cells[column]));
    if (details.ok) yield style.stepOf(details.value, cells);
    else report.faults.add(row.line, details.detail);
  }
}

function frameStep({ lineNumber, scoring, written }: EntryDetails, cells: readonly string[]): Step {
  const number = Number(valueIn(written.frame));
  const extend = (line: Line): Ruling<Line> =>
    number === line.length + 1 || !cells.some(Boolean)
      ? readFrame(line, number, cells, SCORINGS[scoring])
      : unreadable(
          `Frame ${line.length + 1} is due, and this row has frame ${shortened(written.frame ?? "")}.`,
        );
  return { lineNumber, scoring, written, starts: number === 1, extend };
}
