// The layouts that have a header and a whole game on each row: a column per frame, a column per ball, or one
// column of marks.

import { FRAMES, type Frame } from "../../../domain/bowling/frame.ts";
import type { Line } from "../../../domain/bowling/line.ts";
import { scoreLine, totalOf } from "../../../domain/bowling/scorecard.ts";
import { SCORINGS, type Scoring, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import type { Report } from "../messages.ts";
import { type Row, valueIn } from "../rows.ts";
import { isSlashed, isWholeGame, readBalls, readBallsOrMarks, readFrames } from "./balls.ts";
import {
  COMMON_FIELDS,
  columnsOf,
  type Entry,
  isNoTotal,
  type Layout,
  readDetails,
  readTotal,
  valuesIn,
} from "./entry.ts";
import { type Field, type Header, hasBallColumns } from "./header.ts";

const FIELDS: readonly Field[] = [
  ...COMMON_FIELDS,
  "total",
  "number",
  "order",
  "startsOn",
  "lineup",
  "withdrawn",
];

/** Which columns hold a row's balls, and how to read them. */
interface Style {
  readonly name: string;
  readonly columns: readonly number[];
  readonly lineIn: (cells: readonly string[], scoring: Scoring) => Ruling<Line>;
}

/** Returns whichever of these layouts fits the header and the sample rows, or undefined if none does. */
export function wideLayout(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const style = header.frames
    ? frameStyle(header, sample, SCORINGS[scoring])
    : ballsOrMarksStyle(header, sample);
  return (
    style && {
      name: style.name,
      columns: [...style.columns, ...columnsOf(header, FIELDS)],
      read: (rows, report) => entriesIn(rows, header, style, scoring, report),
    }
  );
}

function ballsOrMarksStyle(header: Header, sample: readonly Row[]): Style | undefined {
  const { balls, fields, headings } = header;
  if (hasBallColumns(header)) {
    const lineIn: Style["lineIn"] = (cells, scoring) =>
      readBalls(
        balls.map((column) => valueIn(cells[column])),
        scoring,
      );
    return { name: "a column per ball", columns: balls, lineIn };
  }
  const { marks } = fields;
  if (marks === undefined) return undefined;
  // In a season's summary, a column headed Frames or Balls holds a count of them, not marks.
  const counts = valuesIn(sample, marks).filter((value) => /^\d{1,5}(\.\d+)?$/.test(value));
  const mayCount = !/^(marks|notation)$/.test(headings[marks] ?? "");
  if (mayCount && 2 * counts.length > valuesIn(sample, marks).length) return undefined;
  const lineIn: Style["lineIn"] = (cells, scoring) =>
    readBallsOrMarks(valueIn(cells[marks]).split(/[,;|]/), scoring);
  return { name: "a column of marks", columns: [marks], lineIn };
}

// Chooses how to read the frames' columns. Returns undefined if they hold only pins or scores, and not balls.
// In marks, "10" is one pin and then a miss. But "10" is read as a strike if the frames are written as pin
// counts, or if that reading makes more rows agree with their recorded totals.
function frameStyle(header: Header, sample: readonly Row[], scoring: Scoring): Style | undefined {
  const { frames = [], fields } = header;
  const styled = (name: string, boxesOf: (cell: string) => string[]): Style => ({
    name,
    columns: frames.flat(),
    lineIn: frameReader(frames, boxesOf),
  });
  if (frames[0]?.length !== 1) return styled("a column per ball", (cell) => [cell]);
  if (frames.slice(0, FRAMES - 1).some(([column]) => valuesIn(sample, column).some(isSlashed)))
    return styled("a column per frame, as counts with slashes", (cell) => [...cell.split(/ ?\/ ?/), ""]);
  const marks = styled("a column per frame", (cell) => [cell]);
  const tens = styled("a column per frame, with 10 for a strike", (cell) => [cell === "10" ? "X" : cell]);
  const agreeing = (style: Style): number =>
    sample.filter(({ cells }) => totalIn(cells, style, scoring) === cells[fields.total ?? -1]).length;
  const isProved = fields.total === undefined ? totalIn(sample[0]?.cells, marks, scoring) : agreeing(marks);
  if (!isProved && sample.length > 0 && sample.every((row) => hasOnlyFigures(row, header))) return undefined;
  return fields.total !== undefined && agreeing(tens) > agreeing(marks) ? tens : marks;
}

// Returns a reader with a cache, for speed: a long file has few distinct frames. A frame is cached by its
// number and its text once it has been read as part of a whole game.
function frameReader(
  frames: readonly (readonly number[])[],
  boxesOf: (cell: string) => string[],
): Style["lineIn"] {
  const known = new Map<Scoring, Map<string, Frame>[]>();
  return (cells, scoring) => {
    const seen = known.get(scoring) ?? frames.map(() => new Map<string, Frame>());
    known.set(scoring, seen);
    const written = frames.map((columns) => columns.reduce((text, column) => `${text}\0${cells[column]}`, ""));
    const cached = written.map((text, index) => seen[index]?.get(text));
    if (cached.every((frame) => frame !== undefined)) return allow(cached);
    const line = readFrames(
      frames.map((columns) => columns.flatMap((column) => boxesOf(valueIn(cells[column])))),
      scoring,
    );
    if (line.ok && isWholeGame(line, scoring))
      for (const [index, frame] of line.value.entries()) seen[index]?.set(written[index] ?? "", frame);
    return line;
  };
}

function totalIn(cells: readonly string[] | undefined, style: Style, scoring: Scoring): string | null {
  const line = style.lineIn(cells ?? [], scoring);
  return line.ok ? String(totalOf(line.value, scoring)) : null;
}

// True if each frame's cell may be just its pins, its score or the running score. The balls cannot be worked
// out from those.
function hasOnlyFigures({ cells }: Row, { frames = [] }: Header): boolean {
  const values = frames.map(([column = -1]) => valueIn(cells[column]));
  return isRunningScore(values) || values.every((value) => /^\d*$/.test(value) && Number(value) <= 30);
}

function isRunningScore(values: readonly string[]): boolean {
  const filled = values.filter(Boolean);
  return filled.every((value, index) => /^\d+$/.test(value) && Number(value) >= Number(filled[index - 1] ?? 0));
}

function* entriesIn(
  rows: Iterable<Row>,
  header: Header,
  style: Style,
  scoring: ScoringName,
  report: Report,
): Generator<Entry> {
  const width = Math.max(header.cells.length, ...style.columns.map((column) => column + 1));
  let above: Entry | undefined;
  for (const row of rows) {
    if (above && isScoresRow(row, header, above)) continue;
    if (row.cells.slice(width).some(Boolean))
      report.warnings.add(row.line, "it has cells beyond the header, which were ignored.");
    const entry = entryIn(row, header, style, scoring);
    above = entry.ok ? entry.value : undefined;
    if (!entry.ok) report.faults.add(row.line, entry.detail);
    else if (entry.value.bowled.total !== undefined && !entry.value.written.number)
      report.warnings.add(
        row.line,
        `it has no balls, so only its total (${entry.value.bowled.total}) is kept.`,
      );
    if (above) yield above;
  }
}

function entryIn(row: Row, header: Header, style: Style, fallback: ScoringName): Ruling<Entry> {
  const details = readDetails(row, header, FIELDS, fallback);
  if (!details.ok) return details;
  const { lineNumber, scoring, startsOn, written } = details.value;
  const line = style.lineIn(row.cells, SCORINGS[scoring]);
  if (!line.ok) return line;
  const recorded = valueIn(written.total);
  // When only a game's total was recorded, sheets fill its boxes with blanks, zeros or dashes. A total of 0
  // usually means that no game was bowled, but in Pinfall's own CSV it is a real score.
  const hasNoPins = line.value.every((frame) => frame.every(({ pins }) => pins === 0));
  const isRealZero = recorded === "0" && written.number && line.value.length === 0;
  if (!hasNoPins || (isNoTotal(recorded) && !isRealZero) || !/^\d/.test(recorded))
    return allow({ lineNumber, scoring, startsOn, written, bowled: { line: line.value } });
  const total = readTotal(recorded, scoring);
  return total.ok
    ? allow({ lineNumber, scoring, startsOn, written, bowled: { line: [], total: total.value } })
    : total;
}

// True if the row holds the running scores of the entry above it, as on a paper scoresheet or Pinfall's text
// one.
function isScoresRow({ cells }: Row, { frames = [] }: Header, above: Entry): boolean {
  const values = frames.map((columns) => columns.map((column) => cells[column]).join(""));
  if (!values[0] || !isRunningScore(values)) return false;
  const scored = scoreLine(above.bowled.line, SCORINGS[above.scoring]).frames;
  return values.every((value, index) => value === String(scored[index]?.score ?? ""));
}
