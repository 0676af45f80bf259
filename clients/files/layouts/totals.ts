// The layouts with no balls: a total per row, or a column per game, whose row is a series.

import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import { MAX_GAMES } from "../../../domain/bowling/series.ts";
import { mapRulings } from "../../../domain/ruling.ts";
import { COMMON_FIELDS, columnsOf, particularsOf, valuesIn } from "../body.ts";
import { type Entry, isNoTotal, type Layout, type Particulars, readTotal } from "../entry.ts";
import type { Header } from "../header.ts";
import type { Field } from "../headings.ts";
import { type Report, shortened } from "../report.ts";
import { type Row, valueIn } from "../rows.ts";

export function totalsLayout(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const { fields, frames } = header;
  const holdsTotals = (column: number): boolean => valuesIn(sample, column).some(couldBeTotal);
  // Under 1, 2 and 3 alone, only a figure too long for a frame shows that they are games.
  const bare =
    !frames &&
    header.balls.some((column) => valuesIn(sample, column).some((value) => /^[12]\d\d$/.test(value)));
  const games = header.games.length === 0 && bare ? header.balls : header.games;
  if (games.some(holdsTotals)) return layoutOf("a column per game", header, games, scoring);
  // A summary's total is of many games, and a frame's is of less than one.
  if (fields.gameCount !== undefined || fields.frame !== undefined) return undefined;
  const total = columnsOf(header, ["total", "pins"]).find(holdsTotals);
  const name = frames ? "a total per row, as the frames do not show their balls" : "a total per row";
  return total === undefined ? undefined : layoutOf(name, header, [total], scoring);
}

/** True for a figure that is more than a ball, and no more than a game. */
export function couldBeTotal(value: string): boolean {
  return /^\d+$/.test(value) && Number(value) > 10 && Number(value) <= 300;
}

/** Gives a row's totals as one series. */
export function seriesOf(particulars: Particulars, cells: readonly string[], report: Report): Entry[] {
  const { at, scoring, written } = particulars;
  const totals = mapRulings(
    cells.filter((cell) => !isNoTotal(cell)),
    (cell) => readTotal(cell, scoring),
  );
  if (!totals.ok) report.faults.add(at, totals.detail);
  else if (totals.value.length === 0) report.warnings.add(at, "skipped, as it has no total.");
  return (totals.ok ? totals.value : []).map((total, index) => ({
    at,
    scoring,
    written,
    bowled: { line: [], total },
    follows: index % MAX_GAMES > 0,
  }));
}

function layoutOf(name: string, header: Header, games: readonly number[], scoring: ScoringName): Layout {
  const sum: Field = header.fields.series === undefined ? "total" : "series";
  const wanted = games.length > 1 ? [...COMMON_FIELDS, sum] : COMMON_FIELDS;
  function* read(rows: Iterable<Row>, report: Report): Generator<Entry> {
    for (const row of rows) {
      const particulars = particularsOf(row, header, wanted, scoring);
      if (!particulars.ok) report.faults.add(row.line, particulars.detail);
      else if (keepsToHeader(row, header, report)) {
        const series = seriesOf(
          particulars.value,
          games.map((column) => valueIn(row.cells[column])),
          report,
        );
        checkSum(series, valueIn(particulars.value.written[sum]), report);
        yield* series;
      }
    }
  }
  return { name, columns: [...games, ...columnsOf(header, wanted)], read };
}

// A total has no balls to check it by, so a row that has slipped, or an unlabelled footer, would pass for a game.
function keepsToHeader({ line, cells }: Row, header: Header, report: Report): boolean {
  const stray = cells.slice(header.cells.length).find((cell) => /^\d/.test(cell));
  const labels = columnsOf(header, ["name", "date", "game"]);
  const unlabelled = labels.length > 0 && labels.every((column) => !cells[column]);
  if (stray) report.faults.add(line, `${shortened(stray)} is beyond the header's last column.`);
  else if (unlabelled) report.warnings.add(line, "skipped, as it has no name, date or game.");
  return !stray && !unlabelled;
}

function checkSum(series: readonly Entry[], recorded: string, report: Report): void {
  const [first] = series;
  const sum = series.reduce((pins, { bowled }) => pins + (bowled.total ?? 0), 0);
  const handicaps = series.length * Number(first?.written.handicap ?? 0);
  if (first && recorded && Number(recorded) !== sum && Number(recorded) !== sum + handicaps)
    report.warnings.add(
      first.at,
      `the recorded series is ${shortened(recorded)}, but its games come to ${sum}.`,
    );
}
