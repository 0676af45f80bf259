// The layouts with a game's balls along its row: a column per frame, a column per ball, or a column of marks.

import { FRAMES, type Frame } from "../../../domain/bowling/frame.ts";
import type { Line } from "../../../domain/bowling/line.ts";
import { scoreLine, totalOf } from "../../../domain/bowling/scorecard.ts";
import { SCORINGS, type Scoring, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import { isSlashed, isWholeGame, readBalls, readFrames, readLoose } from "../balls.ts";
import { COMMON_FIELDS, columnsOf, particularsOf, valuesIn } from "../body.ts";
import { type Entry, isNoTotal, type Layout, readTotal } from "../entry.ts";
import { type Header, hasBallColumns } from "../header.ts";
import type { Field } from "../headings.ts";
import type { Report } from "../report.ts";
import { type Row, valueIn } from "../rows.ts";

const FIELDS: readonly Field[] = [
  ...COMMON_FIELDS,
  "total",
  "number",
  "order",
  "startsOn",
  "lineup",
  "withdrawn",
];

/** Where a row's balls are, and how they are written. */
interface Style {
  readonly name: string;
  readonly columns: readonly number[];
  readonly lineIn: (cells: readonly string[], scoring: Scoring) => Ruling<Line>;
}

export function wideLayout(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const style = header.frames ? frameStyle(header, sample, SCORINGS[scoring]) : otherStyle(header, sample);
  return (
    style && {
      name: style.name,
      columns: [...style.columns, ...columnsOf(header, FIELDS)],
      read: (rows, report) => entriesIn(rows, header, style, scoring, report),
    }
  );
}

function otherStyle(header: Header, sample: readonly Row[]): Style | undefined {
  const { balls, fields, headings } = header;
  if (hasBallColumns(header)) {
    const lineIn: Style["lineIn"] = (cells, scoring) =>
      readBalls(
        balls.map((at) => valueIn(cells[at])),
        scoring,
      );
    return { name: "a column per ball", columns: balls, lineIn };
  }
  const { marks } = fields;
  if (marks === undefined) return undefined;
  // A summary counts its frames or balls under these same headings.
  const counts = valuesIn(sample, marks).filter((value) => /^\d{1,5}(\.\d+)?$/.test(value));
  const mayCount = !/^(marks|notation)$/.test(headings[marks] ?? "");
  if (mayCount && 2 * counts.length > valuesIn(sample, marks).length) return undefined;
  const lineIn: Style["lineIn"] = (cells, scoring) => readLoose(valueIn(cells[marks]).split(/[,;|]/), scoring);
  return { name: "a column of marks", columns: [marks], lineIn };
}

// Among marks, 10 is a pin and a miss. It is a strike where frames are counts, or where the totals prove it one.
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

// A file has few distinct frames, so each is judged once, in the first whole game that has it.
function frameReader(
  frames: readonly (readonly number[])[],
  boxesOf: (cell: string) => string[],
): Style["lineIn"] {
  const known = new Map<Scoring, Map<string, Frame>[]>();
  return (cells, scoring) => {
    const seen = known.get(scoring) ?? frames.map(() => new Map<string, Frame>());
    known.set(scoring, seen);
    const written = frames.map((columns) => columns.reduce((text, at) => `${text}\0${cells[at]}`, ""));
    const recalled = written.map((text, index) => seen[index]?.get(text));
    if (recalled.every((frame) => frame !== undefined)) return allow(recalled);
    const line = readFrames(
      frames.map((columns) => columns.flatMap((at) => boxesOf(valueIn(cells[at])))),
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

// Each frame may hold only its pins, its score or the running score, from which the balls cannot be known.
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
  const particulars = particularsOf(row, header, FIELDS, fallback);
  if (!particulars.ok) return particulars;
  const { at, scoring, startsOn, written } = particulars.value;
  const line = style.lineIn(row.cells, SCORINGS[scoring]);
  if (!line.ok) return line;
  const recorded = valueIn(written.total);
  // Sheets fill the boxes of a game whose balls were not kept with blanks, noughts or dashes. Ours has a true 0.
  const unkept = line.value.every((frame) => frame.every(({ pins }) => pins === 0));
  const isTrueNought = recorded === "0" && written.number && line.value.length === 0;
  if (!unkept || (isNoTotal(recorded) && !isTrueNought) || !/^\d/.test(recorded))
    return allow({ at, scoring, startsOn, written, bowled: { line: line.value } });
  const total = readTotal(recorded, scoring);
  return total.ok ? allow({ at, scoring, startsOn, written, bowled: { line: [], total: total.value } }) : total;
}

// On a paper sheet, and on our own text one, the running scores stand under each player's marks.
function isScoresRow({ cells }: Row, { frames = [] }: Header, above: Entry): boolean {
  const values = frames.map((columns) => columns.map((column) => cells[column]).join(""));
  if (!values[0] || !isRunningScore(values)) return false;
  const scored = scoreLine(above.bowled.line, SCORINGS[above.scoring]).frames;
  return values.every((value, index) => value === String(scored[index]?.score ?? ""));
}
