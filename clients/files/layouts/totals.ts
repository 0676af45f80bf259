// The layouts that have a header and no balls: a total on each row, or a column for each game, in which case a
// row is a series.

import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../../domain/ruling.ts";
import { type Report, shortened, shortList } from "../messages.ts";
import { nameKey } from "../names.ts";
import { type Row, valueIn } from "../rows.ts";
import { pinsIn } from "./absences.ts";
import { type Arithmetic, arithmeticOf, isSumOfRun, type Sum } from "./arithmetic.ts";
import { bodyOf } from "./body.ts";
import {
  COMMON_FIELDS,
  columnsOf,
  couldBeTotal,
  type Entry,
  type EntryDetails,
  figureIn,
  type Layout,
  lookLikeScores,
  meaningsOf,
  nameIn,
  readDetails,
  titleOf,
  valuesIn,
} from "./entry.ts";
import { type Field, type Header, ordinalColumns } from "./header.ts";
import { checkScratch, checkWithHandicap, entriesOf, type Night, readNight, wrongSum } from "./night.ts";
import { type TeamRow, teamsIn, withoutTeamSums } from "./team-sums.ts";

/** Everything that reading a table's rows needs. */
interface TotalsTable extends Arithmetic {
  readonly header: Header;
  readonly wanted: readonly Field[];
  readonly scoring: ScoringName;
  /** True if the scores include the handicap, which must be taken off. */
  readonly isGross: boolean;
  /** The rows of the sample that are teams' sums. */
  readonly teams: readonly TeamRow[];
}

/** Where a reader sends what it finds wrong. */
interface Checks {
  readonly report: Report;
  readonly onWrongSum?: (column: number) => void;
}

/**
 * Returns the layout with a column per game or with a total per row, or undefined if no column holds games'
 * totals.
 */
export function totalsLayout(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const headed = gameColumns(header, sample);
  if (headed.length === 0) return undefined;
  const arithmetic = arithmeticOf(header, sample, headed);
  const { games, explained, doubts } = arithmetic;
  const { game = -1 } = header.fields;
  const numbersGames =
    games.length === 1 && games[0] !== game && !lookLikeScores(valuesIn(sample, game), header);
  const wanted = COMMON_FIELDS.filter((field) => field !== "handicap" && (field !== "game" || numbersGames));
  const isGross = header.kinds[games[0] ?? -1] === "withHandicap" || !!arithmetic.handicap?.isIncluded;
  const teams = teamsIn(sample.map((row) => teamRowOf(row, header, arithmetic)));
  const table = { ...arithmetic, header, wanted, scoring, isGross, teams };
  return {
    summary: summaryOf(table),
    meanings: meaningsIn(table),
    totalsOnly: true,
    hasNamelessTeams: teams.some(({ name }) => !name),
    explained,
    doubts,
    read: (rows, report, onWrongSum) => entriesIn(rows, table, { report, onWrongSum }),
  };
}

/** Returns the columns that hold games' totals, going by their headings. */
export function gameColumns(header: Header, sample: readonly Row[]): readonly number[] {
  const { fields, frames, balls } = header;
  const holdsTotals = (column: number): boolean =>
    valuesIn(sample, column).some((value) => couldBeTotal(value, header));
  // Columns headed just 1, 2 and 3, or 1st, 2nd and 3rd, could be frames or balls. They are games only if one has a
  // value from 100 to 299.
  const numbered = balls.length > 0 ? balls : ordinalColumns(header);
  const bare =
    !frames && numbered.some((column) => valuesIn(sample, column).some((value) => /^[12]\d\d$/.test(value)));
  const games = header.games.length === 0 && bare ? numbered : header.games;
  if (games.some(holdsTotals)) return games;
  // The column of totals does not hold single games' totals if another column counts games, as in a season's
  // summary, or numbers the frames.
  if (fields.gameCount !== undefined || fields.frame !== undefined) return [];
  const total =
    columnsOf(header, ["total", "pins"]).find(holdsTotals) ??
    columnsOf(header, ["game"]).find(
      (column) => !header.given[column] && lookLikeScores(valuesIn(sample, column), header),
    ) ??
    columnsOf(header, fields.handicap === undefined ? [] : ["withHandicap"]).find(holdsTotals);
  return total === undefined ? [] : [total];
}

function summaryOf({ games, header, isGross }: TotalsTable): string {
  if (games.length > 1)
    return `Each row is one bowler's night${isGross ? ", and its handicap is taken off each game" : ""}.`;
  if (isGross) return "Each row is one game, and its handicap is taken off its total.";
  return header.frames
    ? "Each row is one game. Its frames do not show the balls, so only its score is kept."
    : "Each row is one game.";
}

function meaningsIn({ header, wanted, games, handicap, sums, isGross }: TotalsTable): Map<number, string> {
  const meanings = new Map(meaningsOf(header, wanted));
  const single = isGross && !handicap?.isIncluded ? "total with handicap" : "total";
  for (const [index, column] of games.entries())
    meanings.set(column, games.length > 1 ? `game ${index + 1}` : single);
  for (const { column, withHandicap } of sums)
    meanings.set(column, withHandicap ? "total with handicap" : "series");
  const perGame = handicap?.isIncluded ? "included handicap" : "handicap";
  if (handicap) meanings.set(handicap.column, handicap.perSeries ? "series handicap" : perGame);
  return meanings;
}

function teamRowOf({ line, cells }: Row, header: Header, { games, handicap }: Arithmetic): TeamRow {
  const aid = (handicap && figureIn(cells[handicap.column])) || 0;
  return {
    line,
    name: nameIn(cells, header) ?? "",
    date: cells[header.fields.date ?? -1],
    pins: games.map((column) => (line > header.line ? pinsIn(cells[column] ?? "") : 0)),
    handicap: handicap?.perSeries ? aid / games.length : aid,
    perfectGame: header.perfectGame,
  };
}

function* entriesIn(rows: Iterable<Row>, table: TotalsTable, checks: Checks): Generator<Entry> {
  const { header, teams, wanted, scoring } = table;
  const { report } = checks;
  const rowOf = (row: Row): TeamRow => teamRowOf(row, header, table);
  const bowlers =
    header.names.length > 0 || table.games.length > 1 ? withoutTeamSums(rows, rowOf, teams, report) : rows;
  const days: Days = new Map();
  for (const row of bodyOf(bowlers, header, report)) {
    const details = readDetails(row, header, wanted, scoring);
    if (!details.ok) report.faults.add(row.line, details.detail);
    const entries =
      details.ok && fitsHeader(row, header, report) ? seriesIn(row, details.value, table, checks) : [];
    if (entries[0] && table.games.length === 1 && table.sums.some((sum) => !sum.withHandicap))
      addToDay(days, entries[0], row, table);
    yield* entries;
  }
  checkDays(days, header, checks);
}

function seriesIn({ line, cells }: Row, details: EntryDetails, table: TotalsTable, checks: Checks): Entry[] {
  const { games, isGross, handicap } = table;
  const { report } = checks;
  const aid = handicap && figureIn(cells[handicap.column]);
  const scratchOf = (cell: string): string =>
    isGross && aid && figureIn(cell) ? String(figureIn(cell) - aid) : cell;
  const read = readNight(
    details,
    games.map((column) => scratchOf(valueIn(cells[column]))),
    report,
  );
  const night = read && checkedNight(read, { line, cells }, table, checks);
  if (!night) return [];
  const unbowled = night.blinds.slice(read.blinds.length);
  if (unbowled.length > 0)
    report.warnings.add(line, `skipped ${unbowled.join(", ")} as blind, since its series leaves that out.`);
  if (handicap && night.totals.length > 0)
    details.written.handicap = handicap.perSeries
      ? shareOfHandicap(aid, night, line, report)
      : cells[handicap.column];
  return entriesOf(details, night.totals);
}

// The scratch series go first, because they show which games the total with handicap must count.
function checkedNight(
  read: Night,
  { line, cells }: Row,
  table: TotalsTable,
  checks: Checks,
): Night | undefined {
  let night = read;
  for (const sum of table.sums.toSorted(
    (one, other) => Number(one.withHandicap) - Number(other.withHandicap),
  )) {
    const checked = checkSum(night, cells, sum, table);
    if (!checked.ok) {
      checks.report.faults.add(line, checked.detail);
      checks.onWrongSum?.(sum.column);
      return undefined;
    }
    night = checked.value;
  }
  return night;
}

function checkSum(
  night: Night,
  cells: readonly string[],
  { column, withHandicap }: Sum,
  table: TotalsTable,
): Ruling<Night> {
  const { header, handicap, games } = table;
  const recorded = { title: titleOf(header, column), figure: figureIn(cells[column]) };
  if (Number.isNaN(recorded.figure)) return allow(night);
  if (!withHandicap) return games.length > 1 ? checkScratch(night, recorded) : allow(night);
  if (!handicap || recorded.figure === 0 || night.totals.length === 0) return allow(night);
  return checkWithHandicap(night, recorded, figureIn(cells[handicap.column]) || 0, handicap.perSeries);
}

// A series' handicap that does not divide evenly is left out, because any game's share of it would be a guess.
function shareOfHandicap(
  aid: number | undefined,
  { totals, blinds }: Night,
  line: number,
  report: Report,
): string {
  if (aid === undefined || Number.isNaN(aid)) return "";
  if (aid % totals.length === 0 && blinds.length === 0) return String(aid / totals.length);
  report.warnings.add(
    line,
    `its handicap of ${aid} cannot be shared evenly among its games, so they have none.`,
  );
  return "";
}

// True if the row can be read as games. A total has no balls to check it against, so a wrong number would pass
// for a game. A row with a number beyond the last heading is therefore a fault, because its cells have probably
// shifted. A row with no name, date or game is skipped, because it is probably a footer.
function fitsHeader({ line, cells }: Row, header: Header, report: Report): boolean {
  const { names, fields, headings } = header;
  const stray = cells.slice(Math.max(header.cells.length, headings.length)).find((cell) => /^\d/.test(cell));
  const labels = [...names, fields.date, fields.game].filter((column) => column !== undefined);
  const unlabelled = labels.length > 0 && labels.every((column) => !cells[column]);
  if (stray) report.faults.add(line, `${shortened(stray)} is beyond the last heading.`);
  else if (unlabelled) report.warnings.add(line, "skipped, as it has no name, date or game.");
  return !stray && !unlabelled;
}

/** Each bowler's games by day, in a table with a row for each game and a column for the series. */
type Days = Map<
  string,
  { totals: number[]; series: { line: number; column: number; figure: number; index: number }[] }
>;

function addToDay(days: Days, { written, bowled }: Entry, { line, cells }: Row, { sums }: TotalsTable): void {
  const key = `${nameKey(written.name ?? "")}\n${written.date}`;
  const day = days.get(key) ?? { totals: [], series: [] };
  const index = day.totals.push(bowled.total ?? 0) - 1;
  for (const { column, withHandicap } of sums) {
    const figure = figureIn(cells[column]);
    if (!withHandicap && figure > 0 && figure !== bowled.total)
      day.series.push({ line, column, figure, index });
  }
  days.set(key, day);
}

function checkDays(days: Days, header: Header, { report, onWrongSum }: Checks): void {
  for (const { totals, series } of days.values())
    for (const { line, column, figure } of series.filter(
      (each) => !isSumOfRun(each.figure, totals, each.index),
    )) {
      const instead = `the bowler's games that day are ${shortList(totals.slice(0, 12).map(String))}`;
      report.faults.add(line, wrongSum({ title: titleOf(header, column), figure }, instead));
      onWrongSum?.(column);
    }
}
