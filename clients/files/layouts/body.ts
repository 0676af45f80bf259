// Picks out the rows of a sheet that may hold games. Each row that it leaves out gets a warning, except for titles
// and copies of the header.

import { normalizeHeading } from "../headings.ts";
import { type Report, shortened } from "../messages.ts";
import type { Row } from "../rows.ts";
import { isBlindName, isBlindNote, isBlindWord } from "./absences.ts";
import { lookLikeScores, nameIn } from "./entry.ts";
import { type Header, isKnownHeading } from "./header.ts";

const SUM =
  "(sub|grand)?totals?|sums?|averages?|avg|mean|summe|gesamt|(durch)?schnitt|moyenne|promedio|summa|totaal|合計|平均";
const HANDICAP = "handicaps?|hdcp|hcp|hcap";
const FIGURE = `${SUM}|${HANDICAP}|scratch|series|pins|pinfall|points|pts|median|high(est)?|low(est)?|best|worst|maximum|minimum`;
// These are also people's names, so they make a label only beside another word, as in "Games won".
const EXTREME = "max|min|won|lost|thr(u|ough)";
const FILLER =
  "grand|sub|team|season|league|games?|bowlers?|overall|scores?|with|w|incl|including|plus|per|of|for|the|all|to|date|" +
  "so|far|this|week(ly)?|night|year|running|final|match|our|my|\\d+";

const wholeWord = (words: string): RegExp => new RegExp(`(?<![\\p{L}\\d])(${words})(?![\\p{L}\\d])`, "iu");
const HAS_SUM = wholeWord(SUM);
const HAS_FIGURE = wholeWord(FIGURE);
const HAS_EXTREME = wholeWord(EXTREME);
const HAS_HANDICAP = wholeWord(HANDICAP);
// Much quicker than the tests for whole words, and it rules out nearly every name in a long file.
const MAY_BE_LABEL = new RegExp(`${FIGURE}|${EXTREME}`, "i");
const LABEL_WORD = new RegExp(`^(${FIGURE}|${EXTREME}|${FILLER}|(team|game|series)(${SUM}))$`);
// "Pin Pals total" and "Total: Pin Pals", but not the teams Total Chaos and Average Joes.
const NAMED_SUM = /\s(sub)?totals?\W*$|^(totals?|averages?|avg)\s?([:(–-]|for\b)|^(team|game|series)total/i;
const DASHES = /^(:?[-–—_=]+:?)?$/;
const NOTES = /note|comment|remark/;
const OTHER_SIDE = /team|opp|vs|against/;
const YES = /^(y|yes|x|true|1)$/i;

/** Yields the rows below the header, except for footers, a team's figures, blinds and rows of dashes. */
export function* bodyOf(rows: Iterable<Row>, header: Header | undefined, report: Report): Generator<Row> {
  for (const row of rows) {
    if (header && row.line <= header.line) {
      if (row.line < header.line && row.cells.filter((cell) => lookLikeScores([cell], header)).length > 1)
        report.warnings.add(row.line, "skipped, as it is above the headings.");
    } else if (header && (isCopy(row, header) || hasHeadings(row))) {
      if (!repeatsHeader(row, header) && row.line > header.line + 1)
        report.faults.add(
          row.line,
          `Its headings differ from line ${header.line}'s. Give each table its own file.`,
        );
    } else {
      const reason = reasonToSkip(row, header);
      if (reason) report.warnings.add(row.line, reason);
      else yield row;
    }
  }
}

/** True if the row is a copy of the header, as in a file that has a table for each bowler or each week. */
export function repeatsHeader({ cells }: Row, header: Header): boolean {
  return header.cells.every(
    (cell, column) =>
      cell === cells[column] || normalizeHeading(cell) === normalizeHeading(cells[column] ?? ""),
  );
}

/** True for a name that labels a row of figures, such as "Team total", "With handicap" or "High game". */
export function isLabel(name: string): boolean {
  if (!MAY_BE_LABEL.test(name)) return false;
  if (NAMED_SUM.test(name)) return true;
  if (!HAS_FIGURE.test(name) && !HAS_EXTREME.test(name)) return false;
  const words = normalizeHeading(name).split(" ");
  return words.every((word) => LABEL_WORD.test(word)) && (words.length > 1 || HAS_FIGURE.test(name));
}

/** True for a label such as "Hdcp" or "Team handicap", whose row holds a handicap and no pins. */
export function isHandicapLabel(name: string): boolean {
  return HAS_HANDICAP.test(name) && !/total|with|w\/|inc|plus|\+|series|pins|score/i.test(name);
}

function isCopy({ cells }: Row, header: Header): boolean {
  return cells.length === header.cells.length && cells.every((cell, column) => cell === header.cells[column]);
}

// True if the row has two known headings, and nothing that could be a score or a ball.
function hasHeadings({ cells }: Row): boolean {
  if (cells.some((cell) => /^[\dx-]/i.test(cell) && !/^\d\p{L}/u.test(cell))) return false;
  return (
    new Set(cells.map(normalizeHeading).filter((cell) => /\p{L}/u.test(cell) && isKnownHeading(cell))).size > 1
  );
}

function reasonToSkip(row: Row, header?: Header): string | undefined {
  // In Pinfall's own CSV every numbered row is a player, whatever the player is called.
  if (header && /^\d+$/.test(row.cells[header.fields.number ?? -1] ?? "")) return undefined;
  const name = header ? (nameIn(row.cells, header) ?? "") : openingWords(row);
  const label = header ? labelOfFigures(row, header) : isLabel(name) && name;
  if (label) return `skipped, as "${shortened(label)}" marks a row of totals or averages.`;
  if (isBlindName(name) || (header && isMarkedBlind(row, header)))
    return "skipped, as it is a blind or a vacancy, which nobody bowled.";
  return isDashes(row, header) ? "skipped, as it has only dashes and no name." : undefined;
}

/** Returns the label, such as "Total", that marks the row as a footer or as a team's figures. */
export function labelOfFigures(row: Row, header: Header): string | undefined {
  const name = nameIn(row.cells, header) ?? "";
  return isLabel(name) ? name : labelBeside(name, row, header);
}

// Returns the words before the row's first figure, after any date. In `2026-09-15,absent,150,160` the word stands
// for one of the three games, and not for a bowler.
function openingWords({ cells }: Row): string {
  const isDated = /^\d+([-/.])\d+\1\d+$/.test(cells[0] ?? "");
  const first = (isDated ? cells[1] : cells.find(Boolean)) ?? "";
  return isDated && cells.length === 4 && /^(absent|blind)$/i.test(first)
    ? ""
    : (first.split(/[\s:]\d/, 1)[0] ?? "");
}

// Returns a footer's label that is not in the column of names. In place of a date, a game's number or a week's, one
// word such as "average" is enough. Elsewhere it counts only in a row with no name, and never among the notes. Beside
// a date it must speak of sums, because "Scratch" may name the kind of league.
function labelBeside(name: string, { cells }: Row, { fields, written }: Header): string | undefined {
  const week = /^(week|wk|no|nr|#)$/.test(written[0] ?? "") ? 0 : -1;
  const keys = [fields.date, fields.game, week].map((column) => cells[column ?? -1] ?? "");
  const misplaced = keys.find(
    (cell) => /\p{L}/u.test(cell) && (HAS_FIGURE.test(cell) || HAS_EXTREME.test(cell)),
  );
  if (misplaced || (name && !/^[\d.,]+$/.test(name))) return misplaced;
  return cells.find(
    (cell, column) =>
      isLabel(cell) && !NOTES.test(written[column] ?? "") && (HAS_SUM.test(cell) || (column === 0 && !keys[0])),
  );
}

// True if a column of its own says that the row is a blind: "Blind" under Notes or Series, or "Y" under Blind.
function isMarkedBlind({ cells }: Row, { written, headings, games }: Header): boolean {
  return cells.some((cell, column) => {
    const heading = written[column] ?? "";
    if (YES.test(cell)) return isBlindWord(heading);
    return (
      isBlindNote(cell) &&
      !games.includes(column) &&
      !/^\d+$/.test(headings[column] ?? "") &&
      !OTHER_SIDE.test(heading)
    );
  });
}

function isDashes({ cells }: Row, header?: Header): boolean {
  const isKey = (column: number): boolean => column === header?.fields.date || column === header?.fields.game;
  return (
    cells.every((cell, column) => isKey(column) || DASHES.test(cell)) &&
    cells.some((cell, column) => cell && !isKey(column))
  );
}
