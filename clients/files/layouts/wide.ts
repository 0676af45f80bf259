// The layouts that have a header and a whole game on each row: a column per frame, a column per ball, or one
// column of marks.

import { FRAMES, type Frame } from "../../../domain/bowling/frame.ts";
import type { Line } from "../../../domain/bowling/line.ts";
import { unreadable } from "../../../domain/bowling/notation.ts";
import { scoreLine, totalOf } from "../../../domain/bowling/scorecard.ts";
import {
  isSameVariant,
  SCORING_NAMES,
  SCORINGS,
  type Scoring,
  type ScoringName,
} from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import { type Report, shortened } from "../messages.ts";
import { type Row, valueIn } from "../rows.ts";
import { isAbsence } from "./absences.ts";
import { isSlashed, isWholeGame, readBalls, readBallsOrMarks, readFrames } from "./balls.ts";
import { bodyOf } from "./body.ts";
import {
  COMMON_FIELDS,
  type Entry,
  figureIn,
  isNoTotal,
  type Layout,
  meaningsOf,
  nameIn,
  readDetails,
  readTotal,
  recordedTotal,
  valuesIn,
  whyNoBalls,
} from "./entry.ts";
import { type Field, type Header, hasBallColumns } from "./header.ts";

const FIELDS: readonly Field[] = [
  ...COMMON_FIELDS,
  "total",
  "withHandicap",
  "number",
  "order",
  "startsOn",
  "lineup",
  "bumpers",
  "withdrawn",
];

const BY_BALL = "Each row is one game, ball by ball.";
const BY_FRAME = "Each row is one game, frame by frame.";
// What Pinfall's text scoresheet writes under a name, and under the sheet.
const REMARK = /^\((withdrawn|total only)\)$|^X strike +\/ spare/;

/** Which columns hold a row's balls, and how to read them. */
interface Style {
  readonly summary: string;
  readonly meanings: readonly (readonly [column: number, meaning: string])[];
  readonly lineIn: (cells: readonly string[], scoring: Scoring) => Ruling<Line>;
}

/** Returns whichever of these layouts fits the header and the sample rows, or undefined if none does. */
export function wideLayout(header: Header, sample: readonly Row[], given: ScoringName): Layout | undefined {
  const style = header.frames ? frameStyle(header, sample, SCORINGS[given]) : ballsOrMarksStyle(header, sample);
  if (!style) return undefined;
  const scoring = scoringShownBy(sample, header, style, given);
  const checked = withProvenTotal(header, sample, style, SCORINGS[scoring]);
  return {
    summary: style.summary,
    meanings: new Map([...meaningsOf(checked, FIELDS), ...style.meanings]),
    read: (rows, report) => entriesIn(bodyOf(rows, header, report), checked, style, scoring, report),
  };
}

// Pinfall's text scoresheet does not name its scoring system, but its rows of running scores show it. That
// tells no-tap from traditional. It never makes the sheet that of another game of pins.
function scoringShownBy(sample: readonly Row[], header: Header, style: Style, given: ScoringName): ScoringName {
  const fits = (scoring: ScoringName): boolean =>
    sample.every((row, index) => {
      const name = nameIn(row.cells, header);
      if (index === 0 || (name !== "" && !REMARK.test(name ?? "")) || !runningScoresIn(row, header))
        return true;
      const line = style.lineIn(sample[index - 1]?.cells ?? [], SCORINGS[scoring]);
      return line.ok && isScoresRow(row, header, line.value, scoring);
    });
  return [given, ...SCORING_NAMES.filter((name) => isSameVariant(name, given))].find(fits) ?? given;
}

// Returns the header with the columns that the balls show to be the scratch total and the total with handicap. It
// matters for a row that has no balls, whose total is all that is kept.
function withProvenTotal(header: Header, sample: readonly Row[], style: Style, scoring: Scoring): Header {
  const { total, withHandicap, ...others } = header.fields;
  const scored = sample.map(({ cells }) => ({ cells, pins: Number(totalIn(cells, style, scoring)) }));
  const bowled = scored.filter(({ pins }) => pins > 0);
  const totals = header.kinds.flatMap((kind, column) => (kind === "total" ? column : []));
  const comingOut = (handicap = -1): number | undefined =>
    [total ?? -1, ...totals].find((column) => {
      const right = bowled.filter(
        ({ cells, pins }) => figureIn(cells[column]) === pins + (figureIn(cells[handicap]) || 0),
      );
      return 2 * right.length > bowled.length;
    });
  const scratch = comingOut();
  const gross = comingOut(others.handicap);
  if (scratch !== undefined) return { ...header, fields: { ...header.fields, total: scratch } };
  return gross === undefined ? header : { ...header, fields: { ...others, withHandicap: gross } };
}

function ballsOrMarksStyle(header: Header, sample: readonly Row[]): Style | undefined {
  const { balls, fields, headings } = header;
  if (hasBallColumns(header)) {
    const lineIn: Style["lineIn"] = (cells, scoring) =>
      readBalls(
        balls.map((column) => valueIn(cells[column])),
        scoring,
      );
    return { summary: BY_BALL, meanings: balls.map((column, index) => [column, `ball ${index + 1}`]), lineIn };
  }
  const { marks } = fields;
  if (marks === undefined) return undefined;
  // In a season's summary, a column headed Frames or Balls holds a count of them, not marks.
  const counts = valuesIn(sample, marks).filter((value) => /^\d{1,5}(\.\d+)?$/.test(value));
  const mayCount = !/^(marks|notation)$/.test(headings[marks] ?? "");
  if (mayCount && 2 * counts.length > valuesIn(sample, marks).length) return undefined;
  const lineIn: Style["lineIn"] = (cells, scoring) =>
    readBallsOrMarks(valueIn(cells[marks]).split(/[,;|]/), scoring);
  return { summary: "Each row is one game, in marks.", meanings: [[marks, "marks"]], lineIn };
}

// Chooses how to read the frames' columns. Returns undefined if they hold only pins or scores, and not balls.
// In marks, "10" is one pin and then a miss. But "10" is read as a strike if the frames are written as pin
// counts, or if that reading makes more rows agree with their recorded totals.
function frameStyle(header: Header, sample: readonly Row[], scoring: Scoring): Style | undefined {
  const { frames = [], fields } = header;
  const styled = (summary: string, boxesOf: (cell: string) => string[]): Style => ({
    summary,
    meanings: frames.flatMap((columns, frame) =>
      columns.map(
        (column, ball) =>
          [column, `frame ${frame + 1}${columns.length > 1 ? ` ball ${ball + 1}` : ""}`] as const,
      ),
    ),
    lineIn: frameReader(frames, boxesOf),
  });
  if (frames[0]?.length !== 1) return styled(BY_BALL, (cell) => [cell]);
  if (frames.slice(0, FRAMES - 1).some(([column]) => valuesIn(sample, column).some(isSlashed)))
    return styled(BY_FRAME, (cell) => [...cell.split(/ ?\/ ?/), ""]);
  const marks = styled(BY_FRAME, (cell) => [cell]);
  const tens = styled("Each row is one game, frame by frame, with 10 for a strike.", (cell) => [
    cell === "10" ? "X" : cell,
  ]);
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

export function isRunningScore(values: readonly string[]): boolean {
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
  const columns = style.meanings.map(([column]) => column);
  const width = Math.max(header.cells.length, ...columns.map((column) => column + 1));
  let above: Entry | undefined;
  for (const row of rows) {
    if (above && header.frames && isUnderGame(row, header, above)) continue;
    if (skipsAbsence(row, columns, report)) continue;
    if (row.cells.slice(width).some(Boolean))
      report.warnings.add(row.line, "what it has beyond the last heading was ignored.");
    const entry = entryIn(row, header, style, scoring);
    above = entry.ok ? entry.value : undefined;
    if (!entry.ok) report.faults.add(row.line, entry.detail);
    else if (entry.value.bowled.total !== undefined && !entry.value.written.number)
      report.warnings.add(
        row.line,
        `${whyNoBalls(entry.value.scoring) ? "its marks are not read" : "it has no balls"}, so only its total (${entry.value.bowled.total}) is kept.`,
      );
    if (above) yield above;
  }
}

// Only a word is taken for an absence here, because X is a strike and another lone letter may be a mistyped mark.
function skipsAbsence({ line, cells }: Row, columns: readonly number[], report: Report): boolean {
  const word = cells[columns.find((column) => cells[column]) ?? -1] ?? "";
  const isAbsent =
    /[a-wyz]{2}/i.test(word) &&
    isAbsence(word) &&
    columns.every((column) => !cells[column] || cells[column] === word);
  if (isAbsent) report.warnings.add(line, `skipped, as "${shortened(word)}" is not a game that was bowled.`);
  return isAbsent;
}

function entryIn(row: Row, header: Header, style: Style, fallback: ScoringName): Ruling<Entry> {
  const details = readDetails(row, header, FIELDS, fallback);
  if (!details.ok) return details;
  const { lineNumber, scoring, startsOn, written } = details.value;
  const refusal = whyNoBalls(scoring, written);
  const recorded = recordedTotal(written);
  if (refusal && !recorded) return unreadable(refusal);
  const line = refusal ? allow<Line>([]) : style.lineIn(row.cells, SCORINGS[scoring]);
  if (!line.ok) return line;
  // When only a game's total was recorded, sheets fill its boxes with blanks, zeros or dashes. A total of 0
  // usually means that no game was bowled, but in Pinfall's own CSV it is a real score.
  const hasNoPins = line.value.every((frame) => frame.every(({ pins }) => pins === 0));
  const isRealZero = recorded === "0" && written.number && line.value.length === 0;
  if (!hasNoPins || (isNoTotal(recorded) && !isRealZero) || !/^\d/.test(recorded) || isAbsence(recorded))
    return allow({ lineNumber, scoring, startsOn, written, bowled: { line: line.value } });
  const total = readTotal(recorded, scoring);
  return total.ok
    ? allow({ lineNumber, scoring, startsOn, written, bowled: { line: [], total: total.value } })
    : total;
}

function isUnderGame(row: Row, header: Header, { bowled, scoring, written }: Entry): boolean {
  return (!written.number && REMARK.test(row.cells[0] ?? "")) || isScoresRow(row, header, bowled.line, scoring);
}

// True if the row holds the running scores of `line`, as on a paper scoresheet or Pinfall's text one.
function isScoresRow(row: Row, header: Header, line: Line, scoring: ScoringName): boolean {
  const values = runningScoresIn(row, header);
  const scored = values && scoreLine(line, SCORINGS[scoring]).frames;
  return !!scored && values.every((value, index) => value === String(scored[index]?.score ?? ""));
}

function runningScoresIn({ cells }: Row, { frames = [] }: Header): string[] | undefined {
  const values = frames.map((columns) => columns.map((column) => cells[column]).join(""));
  return values[0] && isRunningScore(values) ? values : undefined;
}
