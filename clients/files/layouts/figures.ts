// The layouts that have no header and no whole games: a ball on each row, or totals. A row's "figures" are the words
// that follow its date and name.

import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { sumOf } from "../../../domain/sum.ts";
import type { Report } from "../messages.ts";
import type { Row } from "../rows.ts";
import { isAbsence, pinsIn } from "./absences.ts";
import { bodyOf } from "./body.ts";
import {
  couldBeTotal,
  type Entry,
  type EntryDetails,
  isNoTotal,
  type Layout,
  lookLikeScores,
} from "./entry.ts";
import { isTitle, labelsOf, withInitial } from "./headerless.ts";
import { entriesOf, readNight } from "./night.ts";
import { areBalls, ballStep, gamesOfSteps, type Step } from "./tall.ts";
import { type TeamRow, teamsIn, withoutTeamSums } from "./team-sums.ts";

// Columns whose best mean is further than this below a vacancy's score, so under 100 in ten-pin, may be handicaps.
const WELL_BELOW_A_VACANCY = 20;
const USUAL_GAMES = 3;
const MOST_FIGURES = 9;

interface FigureRow extends EntryDetails {
  readonly figures: readonly string[];
}

/** Returns the figures of a row that are games, or undefined if the row does not fit. */
type GamesAmong = (figures: readonly string[]) => readonly string[] | undefined;

/** Returns the layout in which each row has one ball, or totals. Returns undefined if the sample proves neither. */
export function figureListLayout(sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const items = itemsIn(sample, scoring);
  if (areBalls(items.map(({ figures }) => figures.join(" "))))
    return {
      summary: "Each line is one ball.",
      read: (rows, report) => gamesOfSteps(ballsIn(rows, scoring, report), report),
    };
  const bowled = items.filter(({ figures }) => figures.some((figure) => /\d/.test(figure)));
  const summed = bowled.filter(({ figures }) =>
    beforeTheirSum(figures)?.every((figure) => couldBeTotal(figure, SCORINGS[scoring])),
  );
  const gamesAmong =
    2 * summed.length > bowled.length
      ? beforeTheirSum
      : areAllGames(bowled, scoring) && ((all: readonly string[]) => all);
  if (!gamesAmong) return undefined;
  const teams = teamsIn(items.map(teamRowOf).filter(({ name }) => name));
  return {
    summary: bowled.some(({ figures }) => figures.length > 1)
      ? "Each line is one bowler's night."
      : "Each line is one game's score.",
    read: (rows, report) =>
      totalsIn(
        withoutTeamSums(figureRowsIn(rows, scoring, report), teamRowOf, teams, report),
        gamesAmong,
        report,
      ),
  };
}

/** True if most rows have a few figures, one of which is a usual score, and no strike or spare. */
export function seemToBeTotals(sample: readonly Row[], scoring: ScoringName): boolean {
  const items = itemsIn(sample, scoring).filter(({ figures }) => figures.length > 0);
  const totals = items.filter(
    ({ figures }) =>
      figures.length <= MOST_FIGURES &&
      figures.some((figure) => /^[12]\d\d$/.test(figure)) &&
      !figures.some((figure) => /^x+$|^[\dx-]*\/[\dx]?$/i.test(figure)),
  );
  return 2 * totals.length > items.length;
}

/** Returns the row with its date, its name and each figure in a cell of its own, even if only spaces part them. */
export function splitIntoCells(row: Row): Row {
  const { written, figures } = figureRowOf(row, "traditional");
  if (row.cells.filter(Boolean).length > 1 && !/[\s:]\d{1,3}$/.test(row.cells[0] ?? "")) return row;
  const text = row.cells.join();
  const labels = [written.date, written.name].flatMap((label) => label ?? []);
  return {
    line: row.line,
    cells: [...labels.sort((one, other) => text.indexOf(one) - text.indexOf(other)), ...figures],
  };
}

function itemsIn(sample: readonly Row[], scoring: ScoringName): FigureRow[] {
  return sample.filter((row) => !isTitle(row, scoring)).map((row) => figureRowOf(row, scoring));
}

function beforeTheirSum(figures: readonly string[]): readonly string[] | undefined {
  if (figures.length === 1 || figures.every(isAbsence)) return figures;
  const games = figures.slice(0, -1);
  const sums = [sumOf(games.map(pinsIn)), sumOf(games.map((game) => Number(game) || 0))];
  return games.length > 1 && sums.includes(Number(figures.at(-1))) ? games : undefined;
}

// With no headings and no sum, a figure could be a handicap or an average. The figures count as games only if a
// night has the usual three, or two after a date alone, and no column of them behaves like anything else.
function areAllGames(items: readonly FigureRow[], scoring: ScoringName): boolean {
  const usual = items.filter(
    ({ figures, written }) =>
      (figures.length === USUAL_GAMES || (figures.length === 2 && written.date && !written.name)) &&
      figures.every((figure) => /^\d+$/.test(figure) || isNoTotal(figure) || isAbsence(figure)),
  );
  const nights = usual.map(({ figures }) => figures.map(pinsIn)).filter((night) => night.every(Boolean));
  if (2 * usual.length <= items.length || nights.length === 0) return false;
  const summed = nights.filter((night) => 2 * (night.at(-1) ?? 0) === sumOf(night));
  const columns = (nights[0] ?? []).map((_, index) => nights.flatMap((night) => night[index] ?? []));
  const means = columns.map((column) => sumOf(column) / column.length);
  const isAverage = (index: number): boolean =>
    nights.length > 1 &&
    nights.every((night) => Math.abs((night[index] ?? 0) - sumOf(night) / night.length) < 1);
  return (
    4 * summed.length < nights.length &&
    Math.max(...means) >= SCORINGS[scoring].league.vacancy - WELL_BELOW_A_VACANCY &&
    Math.min(...means) > 0.65 * Math.max(...means) &&
    columns.every(
      (column, index) =>
        lookLikeScores(column.map(String), SCORINGS[scoring]) && !isAverage(index) && !isSteady(usual, index),
    )
  );
}

// True if each bowler's figure in a column hardly moves from night to night, as an average does.
function isSteady(items: readonly FigureRow[], index: number): boolean {
  const latest = new Map<string | undefined, number>();
  const steps: number[] = [];
  for (const { written, figures } of items) {
    const figure = Number(figures[index]);
    steps.push(Math.abs(figure - (latest.get(written.name) ?? Number.NaN)));
    latest.set(written.name, figure);
  }
  const known = steps.filter((step) => step >= 0);
  return known.length > 1 && known.every((step) => step <= 5);
}

function teamRowOf({ lineNumber, written, figures, scoring }: FigureRow): TeamRow {
  return {
    line: lineNumber,
    name: written.name ?? "",
    date: written.date,
    pins: figures.map(pinsIn),
    perfectGame: SCORINGS[scoring].perfectGame,
    handicap: 0,
  };
}

function* totalsIn(items: Iterable<FigureRow>, gamesAmong: GamesAmong, report: Report): Generator<Entry> {
  for (const item of items) {
    const cells = gamesAmong(item.figures);
    if (cells) yield* entriesOf(item, readNight(item, cells, report)?.totals ?? []);
    else report.faults.add(item.lineNumber, "It should have one total, or several and then their sum.");
  }
}

function* ballsIn(rows: Iterable<Row>, scoring: ScoringName, report: Report): Generator<Step> {
  for (const item of figureRowsIn(rows, scoring, report)) {
    if (item.figures.length === 1) yield ballStep(item, item.figures);
    else report.faults.add(item.lineNumber, "It should have one ball.");
  }
}

function* figureRowsIn(rows: Iterable<Row>, scoring: ScoringName, report: Report): Generator<FigureRow> {
  let begun = false;
  for (const row of bodyOf(rows, undefined, report)) {
    begun ||= !isTitle(row, scoring);
    const item = figureRowOf(row, scoring);
    if (!begun) report.warnings.add(row.line, "skipped as a title.");
    else if (item.figures.length === 0) report.warnings.add(row.line, "skipped, as it has no figure.");
    else yield item;
  }
}

function figureRowOf(row: Row, scoring: ScoringName): FigureRow {
  const labels = labelsOf(row) ?? { name: "", rest: row.cells.join("\n") };
  const { date, name, rest } = withInitial(labels) ?? labels;
  // In `2026-09-15,absent,150,160`, the word after the date is the first game and not a name.
  const isMissed = date !== undefined && /^(absent|dnb|blind|[abv]\d+)$/i.test(name);
  return {
    lineNumber: row.line,
    scoring,
    written: { date, name: isMissed ? undefined : name || undefined },
    figures: `${isMissed ? name : ""} ${rest}`.split(/[\s=]+/).filter(Boolean),
  };
}
