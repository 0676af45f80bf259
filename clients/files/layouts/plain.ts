// The layouts with no header and a game's balls on one line: perhaps after a date and a name, or under the name.

import type { Line } from "../../../domain/bowling/line.ts";
import { unreadable } from "../../../domain/bowling/notation.ts";
import { SCORINGS, type Scoring, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import { isSlashed, isWholeGame, readFrames, readLoose } from "../balls.ts";
import type { Entry, Layout } from "../entry.ts";
import type { Report } from "../report.ts";
import type { Row } from "../rows.ts";
import { type Labelled, labelsOf, MAX_ROW_LENGTH, withInitial } from "./labels.ts";

const LAST_NUMBER = /(?<=^|[\s=])\d{1,3}$/;

interface Manner {
  readonly scoring: ScoringName;
  /** The lines start with names, so a mark there may be somebody's initial. */
  readonly named?: boolean;
  readonly namesAbove?: boolean;
}

/** Nothing unless some row has balls in it. */
export function plainLayout(sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const labels = sample.flatMap((row) => labelsOf(row) ?? []);
  const initials = new Set(labels.map((each) => withInitial(each)?.name));
  const named =
    labels.some(({ name, rest }) => name && rest.length > 10) ||
    (labels.length > 1 && initials.size === 1 && !initials.has(undefined));
  const entries = sample.map((row) => entryIn(row, { scoring, named }));
  const hasBalls = entries.map((entry) => entry.ok && entry.value.bowled.line.length > 0);
  // One name at the top is as likely to be a title.
  const namesAbove = !named && sample.filter((row, index) => nameAlone(row) && hasBalls[index + 1]).length > 1;
  if (!hasBalls.includes(true)) return undefined;
  return {
    name: namesAbove ? "each name above its balls" : "a game per line",
    read: (rows, report) => entriesIn(rows, { scoring, named, namesAbove }, report),
  };
}

/** True if at least half of the rows are finished games, with no header needed to say so. */
export function areWholeGames(rows: readonly Row[], scoring: ScoringName): boolean {
  const whole = rows.filter((row) => isWhole(entryIn(row, { scoring })));
  return whole.length > 0 && 2 * whole.length >= rows.length;
}

/** What is wrong with the first row that seems meant for a game. */
export function firstMistake(rows: readonly Row[], scoring: ScoringName): string | undefined {
  const row = rows.find((each) => !isTitle(each, scoring));
  const entry = row && entryIn(row, { scoring });
  return entry && !entry.ok ? `Line ${row.line}: ${entry.detail}` : undefined;
}

/** True for words with no run of marks in them. A game with a typing mistake still has its marks. */
export function isTitle(row: Row, scoring: ScoringName): boolean {
  const words = row.cells.join(" ").split(/\s+/);
  const marks = words.filter((word) => /^[x\d/\-–—fs]{1,3}$/i.test(word) || /^[x\d/-]{11,}/i.test(word));
  if (!words.some((word) => /\p{L}{3}/u.test(word.replace(/x/gi, "")))) return false;
  const entry = entryIn(row, { scoring });
  if (!entry.ok)
    return marks.length <= words.filter(Boolean).length / 2 && !marks.some((word) => /[x/]/i.test(word));
  const { length } = entry.value.bowled.line;
  return marks.length === 0 && (length === 0 || (length <= 2 && words.some((word) => /\d{4}/.test(word))));
}

function* entriesIn(rows: Iterable<Row>, manner: Manner, report: Report): Generator<Entry> {
  let above: Labelled | undefined;
  let begun = false;
  for (const row of rows) {
    const heading = manner.namesAbove && nameAlone(row);
    const entry = entryIn(row, manner, above);
    if (heading) above = heading;
    else if (!begun && isTitle(row, manner.scoring)) report.warnings.add(row.line, "skipped as a title.");
    else if (!entry.ok) report.faults.add(row.line, entry.detail);
    else {
      begun ||= entry.value.bowled.line.length > 0;
      yield entry.value;
    }
  }
}

function nameAlone(row: Row): Labelled | undefined {
  const labels = labelsOf(row);
  // What the name's pattern leaves over may be an initial, as in Marta G.
  const name = `${labels?.name} ${labels?.rest}`.trim();
  return labels?.name && /^([xfgs]\.?)?$/i.test(labels.rest)
    ? { date: labels.date, name, rest: "" }
    : undefined;
}

function entryIn(row: Row, { scoring, named }: Manner, above?: Labelled): Ruling<Entry> {
  const labels = labelsOf(row);
  if (!labels) return unreadable(`It is over ${MAX_ROW_LENGTH} characters long.`);
  const read = ({ date = above?.date, name, rest }: Labelled): Ruling<Entry> => {
    const { balls, total } = withoutTotal(rest, SCORINGS[scoring]);
    const written = { date, name: name || (named ? "" : above?.name), total };
    return balls.ok ? allow({ at: row.line, scoring, written, bowled: { line: balls.value } }) : balls;
  };
  const entry = read(labels);
  const initialled = named && withInitial(labels);
  // Many a nameless game starts with X. As a name it is a ball too many, so the row fails or ends in a false total.
  const isSound = entry.ok && isWhole(entry) && !(Number(entry.value.written.total) <= 10);
  if (!initialled || (isSound && /x/i.test(initialled.name))) return entry;
  const other = read(initialled);
  return isWhole(other) ? other : entry;
}

function isWhole(entry: Ruling<Entry>): boolean {
  return entry.ok && isWholeGame(allow(entry.value.bowled.line), SCORINGS[entry.value.scoring]);
}

// A last number is a total if it stands alone, if the game is over without it, or if it can be nothing else.
function withoutTotal(text: string, scoring: Scoring): { balls: Ruling<Line>; total?: string } {
  const [total] = LAST_NUMBER.exec(text) ?? [];
  const whole = readCells(text, scoring);
  if (total === undefined || isWholeGame(whole, scoring)) return { balls: whole };
  const marks = text.slice(0, -total.length).replace(/[\s=]+$/, "");
  const shorter = readCells(marks, scoring);
  const isTotal = marks === "" || isWholeGame(shorter, scoring) || (total.length === 3 && !whole.ok);
  return isTotal ? { balls: shorter, total } : { balls: whole };
}

// As marks, 7/3 can only be the tenth frame.
function readCells(text: string, scoring: Scoring): Ruling<Line> {
  const cells = text.split("\n");
  if (cells.filter(isSlashed).length < 2) return readLoose(cells, scoring);
  return readFrames(
    cells.filter(Boolean).map((cell) => [...cell.split(/ ?\/ ?/), ""]),
    scoring,
  );
}
