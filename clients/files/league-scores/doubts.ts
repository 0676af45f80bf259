// Settles what the columns of league scores hold, by their headings and by the file's own figures, and asks the
// user about a repeated heading or a column that nothing explains.

import { sumOf } from "../../../domain/sum.ts";
import {
  type Ask,
  areMostly,
  columnsInWords,
  columnsWith,
  IGNORE,
  looksLikeNames,
  looksLikeScores,
  type Meanings,
  panelsOf,
  repeatedColumns,
  type Vocabulary,
  valuesByColumn,
  withRepeatsOpen,
} from "../league-columns.ts";
import { filledCells } from "../league-rows.ts";
import type { Report } from "../messages.ts";
import type { Row } from "../rows.ts";
import type { Block } from "./blocks.ts";
import { absenceIn } from "./cells.ts";
import { isMemberName, type LeagueNames } from "./league-names.ts";
import { gameColumns, hasNumberedGames } from "./meanings.ts";
import { figureIn, isWithHandicap } from "./sums.ts";

// The columns are judged by this many bowlers' rows. Every row is checked against them later.
const SAMPLE_ROWS = 200;
const FIGURE = /^(scratch|score|series|total)$/;

export interface Reading {
  readonly names: LeagueNames;
  readonly vocabulary: Vocabulary;
  readonly ask: Ask;
  readonly report: Report;
}

/** A row whose games are all plain scores. */
interface Bowled {
  readonly cells: readonly string[];
  readonly games: readonly number[];
  readonly handicaps: readonly number[];
}

export function settledMeanings({ header, known, rows }: Block, reading: Reading): Meanings {
  const headings = header?.cells ?? [];
  const sample = sampleOf(rows, reading.names);
  const values = valuesByColumn(rows.filter((row) => filledCells(row).length > 1));
  const named = withScoreColumn(withNameColumn(known, valuesByColumn(sample), reading.names), values);
  const repeated = repeatedColumns(named, reading.vocabulary);
  const meanings = meaningsByFigures(named, sample, values, reading.vocabulary);
  const open = meanings.flatMap((meaning, column) => (meaning ? [] : column));
  const lack = lackIn(meanings, reading.vocabulary);
  if (repeated.length + open.length === 0 && !lack) return noted(meanings, header, reading.report);
  const problem = problemWith(headings, repeated, open) ?? lack ?? "";
  return reading.ask({ problem, headings, rows, meanings: withRepeatsOpen(meanings, reading.vocabulary) });
}

// A team's sums are no guide to its bowlers' columns, so the sample is of members' rows if there are any.
function sampleOf(rows: readonly Row[], names: LeagueNames): readonly Row[] {
  const top = rows.slice(0, SAMPLE_ROWS).filter((row) => filledCells(row).length > 1);
  const members = top.filter(({ cells }) => cells.some((cell) => isMemberName(names, cell)));
  return members.length > 0 ? members : top;
}

// With tables side by side, each column is judged by the games of its own table.
function meaningsByFigures(
  named: Meanings,
  sample: readonly Row[],
  values: string[][],
  vocabulary: Vocabulary,
): Meanings {
  const all = Array.from({ length: Math.max(named.length, values.length) }, (_, column) => named[column]);
  const isClear = withRepeatsOpen(all, vocabulary).every((meaning, column) => meaning === all[column]);
  const panels = (isClear ? panelsOf(all, vocabulary) : []).map(({ meanings }) => ({
    meanings,
    bowled: bowledRows(sample, meanings),
  }));
  return all.map((meaning, column) => {
    const panel = panels.find(({ meanings }) => meanings[column] === meaning);
    return settledMeaning(all, column, values[column] ?? [], panel?.bowled);
  });
}

function lackIn(meanings: Meanings, vocabulary: Vocabulary): string | undefined {
  const hasNames = meanings.some((meaning) => meaning?.endsWith("name"));
  return hasNames ? vocabulary.lackIn(meanings) : "No heading says where the bowlers' names are.";
}

function problemWith(headings: readonly string[], repeated: number[], open: number[]): string | undefined {
  if (repeated.length > 0)
    return `More than one column seems to hold the same thing: ${columnsInWords(headings, repeated)}.`;
  return open.length > 0 ? `It is not clear what is in ${columnsInWords(headings, open)}.` : undefined;
}

function noted(meanings: Meanings, header: Row | undefined, report: Report): Meanings {
  const totals = meanings.includes("handicap") ? [] : columnsWith(meanings, "total");
  if (header && totals.length > 0)
    report.warnings.add(header.line, `${columnsInWords(header.cells, totals)} is taken to include a handicap.`);
  return meanings;
}

// The names' column may have no heading, or have the team's name for one.
function withNameColumn(known: Meanings, values: readonly string[][], names: LeagueNames): Meanings {
  if (known.some((meaning) => meaning?.endsWith("name"))) return known;
  return Array.from({ length: Math.max(known.length, values.length) }, (_, column) =>
    known[column] !== "team" && areMostly(values[column] ?? [], (cell) => isMemberName(names, cell))
      ? "name"
      : known[column],
  );
}

/**
 * Leaves "score" on only the column of games, in a table that has a row for each. "Scratch" is preferred to "Score",
 * which may have the handicap in it, and a column headed "Game" may hold the score or the game's number.
 */
function withScoreColumn(known: Meanings, values: readonly string[][]): Meanings {
  if (hasNumberedGames(known))
    return known.map((meaning) =>
      meaning === "game number" ? undefined : meaning === "score" ? "total" : meaning,
    );
  const meanings = known.map((meaning, column) =>
    meaning === "game number" && looksLikeScores(values[column]) ? "score" : meaning,
  );

  const best = ["scratch", "score"].find((each) => meanings.includes(each));
  return meanings.map((meaning) => {
    if (best && meaning === best) return "score";
    return meaning === "score" ? "total" : meaning;
  });
}

function bowledRows(sample: readonly Row[], meanings: Meanings): Bowled[] {
  const columns = gameColumns(meanings);
  const handicapColumns = columnsWith(meanings, "handicap");
  return sample.flatMap(({ cells }) => {
    const games = columns.filter((column) => cells[column]).map((column) => figureIn(cells[column]));
    const handicaps = handicapColumns.map((column) => figureIn(cells[column])).filter(Number.isFinite);
    return games.length > 0 && games.every((pins) => pins > 0) ? { cells, games, handicaps } : [];
  });
}

// `bowled` is undefined if it is not known yet which columns are the games.
function settledMeaning(
  named: Meanings,
  column: number,
  values: string[],
  bowled?: Bowled[],
): string | undefined {
  const meaning = named[column];
  const isByGame = !hasNumberedGames(named);
  if (meaning && (!FIGURE.test(meaning) || meaning === "score" || (isByGame && meaning === "series")))
    return meaning;
  if (!meaning && areMostly(values, (cell) => cell.length > 2 && Boolean(absenceIn(cell)))) return "absence";
  if (!meaning && !looksLikeScores(values)) return looksLikeNames(values) ? undefined : IGNORE;
  if (!bowled || (isByGame && !named.includes("score"))) return undefined;
  const figure = figureMeaning(meaning, column, bowled);
  // On one game's row, a figure that equals the score is not the night's series.
  return isByGame && figure === "series" ? IGNORE : figure;
}

// Returns what a column of figures is, by what it has to do with the games beside it.
function figureMeaning(
  heading: string | undefined,
  column: number,
  all: readonly Bowled[],
): string | undefined {
  const rows = all
    .map((row) => ({ ...row, pins: figureIn(row.cells[column]) }))
    .filter(({ pins }) => pins >= 0);
  const share = (fits: (row: (typeof rows)[number]) => boolean): number =>
    rows.filter(fits).length / rows.length;
  if (rows.length === 0) return heading && IGNORE;
  const scratch = share(({ pins, games }) => pins === sumOf(games) || pins === 0);
  const proven = share((row) => row.handicaps.length > 0 && isWithHandicap(row.pins, row.games, row.handicaps));
  if (Math.max(scratch, proven) >= 0.5) return proven > scratch ? "total" : "series";
  if (share(({ pins, games, handicaps }) => isOtherFigure(pins, games, handicaps)) === 1) return IGNORE;
  if (!heading) return undefined;
  // Each row then gets a fault, which says that the games seem to include the handicap.
  if (heading !== "total" && share(({ pins, games }) => pins < sumOf(games)) >= 0.5) return "series";
  const possible = share(({ pins, games, handicaps }) => isWithHandicap(pins, games, handicaps));
  return heading !== "scratch" && possible > 0.75 ? "total" : undefined;
}

// True for the night's average, or the handicap for the whole series.
function isOtherFigure(pins: number, games: readonly number[], handicaps: readonly number[]): boolean {
  const isAverage = games.length > 1 && Math.abs(sumOf(games) / games.length - pins) < 1;
  return isAverage || handicaps.some((handicap) => handicap * games.length === pins);
}
