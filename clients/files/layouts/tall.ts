// The layouts in which a game takes many rows: one for each frame, or one for each ball. Players may take turns.

import { FRAMES } from "../../../domain/bowling/frame.ts";
import { type Line, nextBall } from "../../../domain/bowling/line.ts";
import { unreadable } from "../../../domain/bowling/notation.ts";
import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import { FILLER, readFrame, withCell } from "../balls.ts";
import { COMMON_FIELDS, columnsOf, particularsOf, valuesIn } from "../body.ts";
import type { Entry, Layout, Particulars } from "../entry.ts";
import type { Header } from "../header.ts";
import type { Field } from "../headings.ts";
import { personNamed } from "../person.ts";
import { type Report, shortened } from "../report.ts";
import { type Row, valueIn } from "../rows.ts";

const FIELDS: readonly Field[] = [...COMMON_FIELDS, "game", "frame"];
const ONE_BALL = /^(10|S?\d|[XFG/\-–—])$/i;
// A date that is a moment may differ from ball to ball.
const MOMENT = /:|\d{10}/;

/** One row's part of a game. */
export interface Step extends Particulars {
  /** It says that it is a game's first. */
  readonly starts?: boolean;
  readonly extend: (line: Line) => Ruling<Line>;
}

/** Where a row's balls are, and how it continues a game. */
interface Style {
  readonly name: string;
  readonly columns: readonly number[];
  readonly wanted: readonly Field[];
  readonly stepOf: (particulars: Particulars, cells: readonly string[]) => Step;
}

export function tallLayout(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const style = header.frames || header.balls.length > 3 ? undefined : styleOf(header, sample);
  return (
    style && {
      name: style.name,
      columns: [...style.columns, ...columnsOf(header, style.wanted)],
      read: (rows, report) => gamesOfSteps(stepsIn(rows, header, style, scoring, report), report),
    }
  );
}

/** True for enough values to make a game, nearly all of them single balls. The others are mistakes to be named. */
export function areBalls(values: readonly string[]): boolean {
  return values.length > FRAMES && values.filter((value) => ONE_BALL.test(value)).length >= 0.9 * values.length;
}

export function ballStep(particulars: Particulars, [cell = ""]: readonly string[]): Step {
  const { at, scoring, written } = particulars;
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
  return { at, scoring, written, starts: frame === "1" && ball === "1", extend };
}

/** Gives each game as it finishes, and then those that never did. */
export function* gamesOfSteps(steps: Iterable<Step>, report: Report): Generator<Entry> {
  const open = new Map<string, Entry>();
  // After a mistake, the game's other rows would each seem to be one.
  const spoilt = new Set<string>();
  let lastFinish = 0;
  for (const step of steps) {
    const whose = gameOf(step);
    if (!step.starts && spoilt.has(whose)) continue;
    const earlier = open.get(whose);
    if (earlier && step.starts) yield earlier;
    open.delete(whose);
    const entry = advanced(step.starts ? undefined : earlier, step);
    spoilt[entry.ok ? "delete" : "add"](whose);
    if (!entry.ok) report.faults.add(step.at, entry.detail);
    else if (!nextBall(entry.value.bowled.line, SCORINGS[step.scoring])) {
      lastFinish = step.at;
      yield entry.value;
    } else if (entry.value.bowled.line.length > 0) open.set(whose, entry.value);
  }
  yield* withoutStrays(open.values(), lastFinish, report);
}

function gameOf({ written: { name = "", game, date = "" } }: Step): string {
  return `${personNamed(name)}\n${valueIn(game)}\n${MOMENT.test(date) ? "" : date}`;
}

function advanced(entry: Entry | undefined, step: Step): Ruling<Entry> {
  const line = step.extend(entry?.bowled.line ?? []);
  const { at, scoring, written } = entry ?? step;
  return line.ok ? allow({ at, scoring, written, bowled: { line: line.value } }) : line;
}

// A mistyped name takes a ball from somebody's game, and without frame numbers the rest of it shifts unnoticed.
function* withoutStrays(unfinished: Iterable<Entry>, lastFinish: number, report: Report): Generator<Entry> {
  for (const entry of unfinished) {
    const { at, written, bowled } = entry;
    if (written.frame || at > lastFinish || bowled.line.flat().length > 2) yield entry;
    else report.faults.add(at, `${shortened(written.name ?? "It")} bowls no further. Is the name mistyped?`);
  }
}

function styleOf(header: Header, sample: readonly Row[]): Style | undefined {
  const perFrame = { name: "a row per frame", wanted: FIELDS, stepOf: frameStep };
  const hasFrames = valuesIn(sample, header.fields.frame).includes("1");
  if (hasFrames && header.balls.length >= 2) return { ...perFrame, columns: header.balls };
  const scores = columnsOf(header, ["pins", "marks", "total"]);
  // Beside a column of pins, Ball says which ball it was. Alone, it holds the pins.
  const candidates = scores.length > 0 ? scores : columnsOf(header, ["ball"]);
  const pins = candidates.find((column) => areBalls(valuesIn(sample, column)));
  const wanted: readonly Field[] = scores.length > 0 ? [...FIELDS, "ball"] : FIELDS;
  if (pins !== undefined) return { name: "a row per ball", columns: [pins], wanted, stepOf: ballStep };
  const marks = scores.find((column) => /[x/]/i.test(valuesIn(sample, column).join()));
  return hasFrames && marks !== undefined ? { ...perFrame, columns: [marks] } : undefined;
}

function* stepsIn(
  rows: Iterable<Row>,
  header: Header,
  style: Style,
  scoring: ScoringName,
  report: Report,
): Generator<Step> {
  // People write these once, beside the first of the rows that share them.
  const shared = columnsOf(header, ["name", "date", "game", "frame"]);
  let above: readonly string[] = [];
  for (const row of rows) {
    above = row.cells.map((cell, column) => cell || (shared.includes(column) && above[column]) || "");
    const particulars = particularsOf({ line: row.line, cells: above }, header, style.wanted, scoring);
    const cells = style.columns.map((column) => valueIn(row.cells[column]));
    if (particulars.ok) yield style.stepOf(particulars.value, cells);
    else report.faults.add(row.line, particulars.detail);
  }
}

function frameStep({ at, scoring, written }: Particulars, cells: readonly string[]): Step {
  const number = Number(valueIn(written.frame));
  const extend = (line: Line): Ruling<Line> =>
    number === line.length + 1 || !cells.some(Boolean)
      ? readFrame(line, number, cells, SCORINGS[scoring])
      : unreadable(
          `Frame ${line.length + 1} is due, and this row has frame ${shortened(written.frame ?? "")}.`,
        );
  return { at, scoring, written, starts: number === 1, extend };
}
