// The layouts that have a header and no balls: a total on each row, or a column for each game, in which case a
// row is a series.

import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import { MAX_GAMES } from "../../../domain/bowling/series.ts";
import { mapRulings } from "../../../domain/ruling.ts";
import { type Report, shortened } from "../messages.ts";
import { type Row, valueIn } from "../rows.ts";
import {
  COMMON_FIELDS,
  columnsOf,
  type Entry,
  type EntryDetails,
  isNoTotal,
  type Layout,
  readDetails,
  readTotal,
  valuesIn,
} from "./entry.ts";
import type { Field, Header } from "./header.ts";

/**
 * Returns the layout with a column per game or with a total per row, or undefined if no column holds games'
 * totals.
 */
export function totalsLayout(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const { fields, frames } = header;
  const holdsTotals = (column: number): boolean => valuesIn(sample, column).some(couldBeTotal);
  // Columns headed just 1, 2 and 3 could be frames or balls. They are games only if one has a value from 100 to
  // 299.
  const bare =
    !frames &&
    header.balls.some((column) => valuesIn(sample, column).some((value) => /^[12]\d\d$/.test(value)));
  const games = header.games.length === 0 && bare ? header.balls : header.games;
  if (games.some(holdsTotals)) return layoutOf("a column per game", header, games, scoring);
  // The column of totals does not hold single games' totals if another column counts games, as in a season's
  // summary, or numbers the frames.
  if (fields.gameCount !== undefined || fields.frame !== undefined) return undefined;
  const total = columnsOf(header, ["total", "pins"]).find(holdsTotals);
  const name = frames ? "a total per row, as the frames do not show their balls" : "a total per row";
  return total === undefined ? undefined : layoutOf(name, header, [total], scoring);
}

/** True for a number from 11 to 300: too high for one ball, and not too high for a game. */
export function couldBeTotal(value: string): boolean {
  return /^\d+$/.test(value) && Number(value) > 10 && Number(value) <= 300;
}

/**
 * Returns an entry for each total in `cells`, as one series. If there are more games than a series can hold,
 * they are split into several series.
 */
export function seriesOf(details: EntryDetails, cells: readonly string[], report: Report): Entry[] {
  const { lineNumber, scoring, written } = details;
  const totals = mapRulings(
    cells.filter((cell) => !isNoTotal(cell)),
    (cell) => readTotal(cell, scoring),
  );
  if (!totals.ok) report.faults.add(lineNumber, totals.detail);
  else if (totals.value.length === 0) report.warnings.add(lineNumber, "skipped, as it has no total.");
  return (totals.ok ? totals.value : []).map((total, index) => ({
    lineNumber,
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
      const details = readDetails(row, header, wanted, scoring);
      if (!details.ok) report.faults.add(row.line, details.detail);
      else if (fitsHeader(row, header, report)) {
        const series = seriesOf(
          details.value,
          games.map((column) => valueIn(row.cells[column])),
          report,
        );
        checkSum(series, valueIn(details.value.written[sum]), report);
        yield* series;
      }
    }
  }
  return { name, columns: [...games, ...columnsOf(header, wanted)], read };
}

// True if the row can be read as games. A total has no balls to check it against, so a wrong number would pass
// for a game. A row with a number beyond the last heading is therefore a fault, because its cells have probably
// shifted. A row with no name, date or game is skipped, because it is probably a footer.
function fitsHeader({ line, cells }: Row, header: Header, report: Report): boolean {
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
      first.lineNumber,
      `the recorded series is ${shortened(recorded)}, but its games come to ${sum}.`,
    );
}
