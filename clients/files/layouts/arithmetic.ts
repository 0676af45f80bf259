// Works out from a table's own arithmetic which columns hold scratch games, what its handicap is for, and which
// columns are sums of the games. What the arithmetic leaves open becomes a doubt for the user.

import { sumOf } from "../../../domain/sum.ts";
import { type Row, valueIn } from "../rows.ts";
import { isAbsence } from "./absences.ts";
import { type Doubt, figureIn, titleOf } from "./entry.ts";
import { type Field, type Header, isAside } from "./header.ts";

const SUM_FIELDS: readonly (Field | undefined)[] = ["total", "series", "withHandicap", "pins"];
const SCORE_FIELDS: readonly (Field | undefined)[] = [...SUM_FIELDS, "game", undefined];
// A Total no higher than this counts points or games, and not pins.
const MOST_POINTS = 40;
// A handicap brings a bowler up towards a base, and leagues seldom set that any higher.
const HIGHEST_BASE = 250;
const LONGEST_RUN = 12;

export interface Handicap {
  readonly column: number;
  readonly perSeries: boolean;
  /** True if each game's cell already includes it. */
  readonly isIncluded?: boolean;
}

export interface Sum {
  readonly column: number;
  readonly withHandicap: boolean;
}

/** How a table of totals is read and checked. */
export interface Arithmetic {
  readonly games: readonly number[];
  readonly handicap?: Handicap;
  readonly sums: readonly Sum[];
  readonly explained: readonly number[];
  readonly doubts: readonly Doubt[];
}

/** A sample row with at least one game, no blind, and no typing mistake such as 1800. */
interface Night {
  readonly name: string;
  /** Each cell's whole number, or NaN. */
  readonly figures: readonly number[];
  readonly totals: readonly number[];
  readonly pins: number;
}

/** A table's sample, as the arithmetic sees it. */
interface Evidence {
  readonly header: Header;
  readonly games: readonly number[];
  readonly nights: readonly Night[];
  /** The columns that have figures, and that are not the games or the handicap. */
  readonly others: readonly number[];
}

type Relation = (figure: number, night: Night, index: number) => boolean;

/** `headed` are the columns that the headings alone would give as games. */
export function arithmeticOf(header: Header, sample: readonly Row[], headed: readonly number[]): Arithmetic {
  const first = evidenceOf(header, sample, headed);
  const column = handicapColumn(first);
  const games = headed.map((game) => scratchColumn(first, game, column));
  const written = evidenceOf(header, sample, games, column);
  const included = column === undefined ? undefined : includedHandicap(written, column);
  const evidence = included ? withoutHandicap(written, included) : written;
  const proved = included ?? (column === undefined ? undefined : provenHandicap(evidence, column));
  const handicap =
    proved ?? (column === undefined ? undefined : { column, perSeries: isForSeries(header, column) });
  const sums = evidence.others.flatMap((other) => sumIn(evidence, other, handicap) ?? []);
  const rest = evidence.others.filter((other) => !sums.some((sum) => sum.column === other));
  const explained = rest.filter((other) => followsFromGames(evidence, other, handicap));
  const doubts = [
    ...rest.flatMap((other) =>
      explained.includes(other) ? [] : (doubtAboutSum(evidence, other, handicap) ?? []),
    ),
    ...((handicap && !proved && doubtAboutHandicap(evidence, handicap)) || []),
    ...sums.flatMap((sum) => doubtAboutGames(evidence, sum, handicap) ?? []),
  ];
  return { games, handicap, sums, explained, doubts };
}

function evidenceOf(
  header: Header,
  sample: readonly Row[],
  games: readonly number[],
  handicap?: number,
): Evidence {
  const nights = sample.flatMap(({ cells }): Night | [] => {
    const figures = header.headings.map((_, column) => figureIn(cells[column]));
    const totals = games.map((column) => figures[column] ?? 0).filter((total) => total > 0);
    const name = cells[header.fields.name ?? -1] ?? "";
    const hasBlind = games.some(
      (column) => /\d/.test(cells[column] ?? "") && isAbsence(valueIn(cells[column])),
    );
    const isMistyped = totals.some((total) => total > header.perfectGame + (figures[handicap ?? -1] || 0));
    return totals.length > 0 && !hasBlind && !isMistyped ? { name, figures, totals, pins: sumOf(totals) } : [];
  });
  const others = [...header.headings.keys()].filter(
    (column) =>
      !games.includes(column) &&
      column !== handicap &&
      nights.some(({ figures }) => !Number.isNaN(figures[column])),
  );
  return { header, games, nights, others };
}

// "Total handicap" may head the handicap for the series or the total with it. Lower than the pins, it is the first.
function handicapColumn({ header: { fields, given }, nights }: Evidence): number | undefined {
  const { includedHandicap, handicap, seriesHandicap, withHandicap = -1 } = fields;
  const isLow =
    !given[withHandicap] && shareOf(nights, withHandicap, (figure, { pins }) => figure < pins) > 0.5;
  return includedHandicap ?? handicap ?? seriesHandicap ?? (isLow ? withHandicap : undefined);
}

// Returns the column that comes to `game` when the handicap is added to it, or else `game` itself.
function scratchColumn({ header, nights, others }: Evidence, game: number, handicap?: number): number {
  if (handicap === undefined || header.given[game]) return game;
  const aided = nights.filter(({ figures }) => figures[handicap]);
  const isScratch = (column: number): boolean =>
    SCORE_FIELDS.includes(header.kinds[column]) &&
    !isAside(header, column) &&
    shareOf(aided, column, (figure, { figures }) => figure + (figures[handicap] ?? 0) === figures[game]) > 0.5;
  return others.find(isScratch) ?? game;
}

function isForSeries({ kinds }: Header, column: number): boolean {
  return kinds[column] !== "handicap";
}

// The games include the handicap if a series is short of their sum by just that, or if their plain sum is headed as
// a total with handicap. That heading alone does not settle a handicap so high that it may be the whole series'.
function includedHandicap({ header, nights, others, games }: Evidence, column: number): Handicap | undefined {
  const { kinds, given, headings } = header;
  const included = { column, perSeries: false, isIncluded: true };
  if (kinds[column] === "includedHandicap") return included;
  if (given[column] || kinds[column] !== "handicap" || kinds[games[0] ?? -1] === "withHandicap")
    return undefined;
  const aided = nights.filter(({ figures }) => figures[column]);
  const sums = others.filter((other) => SCORE_FIELDS.includes(kinds[other]) && !isAside(header, other));
  const holding = (relation: Relation): number[] => sums.filter((sum) => shareOf(aided, sum, relation) > 0.5);
  const aidOf = ({ figures, totals }: Night): number => (figures[column] ?? 0) * totals.length;
  const plain = holding((figure, { pins }) => figure === pins);
  const isScratch =
    plain.some((sum) => /scr|^ss$/.test(headings[sum] ?? "")) ||
    [true, false].some((perSeries) => holding(isTotalWith({ column, perSeries })).length > 0);
  const isShort = holding((figure, night) => figure === night.pins - aidOf(night)).length > 0;
  const isHeaded =
    plain.some((sum) => kinds[sum] === "withHandicap") && aided.every((night) => 2 * aidOf(night) < night.pins);
  return !isScratch && (isShort || isHeaded) ? included : undefined;
}

function withoutHandicap(evidence: Evidence, { column }: Handicap): Evidence {
  const nights = evidence.nights.map(({ name, figures, totals }): Night => {
    const less = (total: number): number => total && total - (figures[column] || 0);
    return {
      name,
      figures: figures.map((figure, index) => (evidence.games.includes(index) ? less(figure) : figure)),
      totals: totals.map(less),
      pins: sumOf(totals.map(less)),
    };
  });
  return { ...evidence, nights };
}

// Returns the reading of the handicap under which some other column comes out best, if any does.
function provenHandicap({ header, nights, others }: Evidence, column: number): Handicap | undefined {
  if (header.given[column] === "by position") return { column, perSeries: isForSeries(header, column) };
  const aided = nights.filter(({ figures }) => figures[column]);
  const best = (relation: Relation): number =>
    Math.max(0, ...others.map((other) => shareOf(aided, other, relation)));
  const perGame = Math.max(
    best(isTotalWith({ column, perSeries: false })),
    best(
      (figure, night) =>
        night.totals.length > 1 && figure === night.totals.length * (night.figures[column] ?? 0),
    ),
    best((figure, { figures, totals }) => totals.includes(figure - (figures[column] ?? 0))),
  );
  const perSeries = best(isTotalWith({ column, perSeries: true }));
  return Math.max(perGame, perSeries) >= 0.5 ? { column, perSeries: perSeries > perGame } : undefined;
}

function isTotalWith({ column, perSeries }: Handicap): Relation {
  return (figure, { figures, totals, pins }) =>
    figure === pins + (figures[column] || 0) * (perSeries ? 1 : totals.length);
}

// A column that the user calls a sum is one even if it does not come out, so that its rows are reported.
function sumIn({ header, nights, games }: Evidence, column: number, handicap?: Handicap): Sum | undefined {
  const kind = header.kinds[column];
  const isHeaded = SUM_FIELDS.includes(kind);
  if (!isHeaded && (kind || isAside(header, column))) return undefined;
  const scratch = shareOf(
    nights,
    column,
    games.length > 1 ? (figure, { pins }) => figure === pins : isRunOf(nights),
  );
  const aided = handicap ? shareOf(nights, column, isTotalWith(handicap)) : 0;
  // In each bowler's first row, the pins so far are the series too.
  const isRunning = shareOf(nights, column, isPinsSoFar(nights, column)) > Math.max(scratch, aided);
  if (Math.max(scratch, aided) >= 0.5 && !isRunning)
    return { column, withHandicap: aided > scratch || (aided === scratch && kind === "withHandicap") };
  return isHeaded && header.given[column] ? { column, withHandicap: kind === "withHandicap" } : undefined;
}

// With a row for each game, a series is the sum of a run of the bowler's rows.
function isRunOf(nights: readonly Night[]): Relation {
  return (figure, night) => {
    const own = nights.filter(({ name }) => name === night.name);
    return isSumOfRun(
      figure,
      own.map(({ pins }) => pins),
      own.indexOf(night),
    );
  };
}

/** True if `series` is the sum of some consecutive `totals` that include the one at `index`. */
export function isSumOfRun(series: number, totals: readonly number[], index: number): boolean {
  const reach = (run: readonly number[]): number[] => run.map((_, end) => sumOf(run.slice(0, end + 1)));
  const before = [0, ...reach(totals.slice(Math.max(0, index - LONGEST_RUN), index).reverse())];
  const after = reach(totals.slice(index, index + LONGEST_RUN));
  return before.some((pins) => after.includes(series - pins));
}

// True for a column such as the night's average, its high game, the pins so far, or a game with its handicap.
function followsFromGames(
  { header, nights, games, others }: Evidence,
  column: number,
  handicap?: Handicap,
): boolean {
  const aid = ({ figures }: Night): number => figures[handicap?.column ?? -1] ?? Number.NaN;
  const bases = others.filter((other) => /(^| )(av|bas)/.test(header.headings[other] ?? "")).slice(0, 3);
  const relations: Relation[] = [
    (figure, { pins, totals }) => totals.length > 1 && Math.abs(figure - pins / totals.length) < 1,
    (figure, night) => figure === aid(night) * night.totals.length || figure === aid(night),
    isPinsSoFar(nights, column),
    ...games.flatMap((game): Relation[] => [
      (figure, night) => figure === (night.figures[game] ?? 0) + aid(night),
      ...bases.map(
        (base): Relation =>
          (figure, { figures }) =>
            figure === (figures[game] ?? 0) - (figures[base] ?? 0),
      ),
    ]),
  ];
  return relations.some((relation) => shareOf(nights, column, relation) > 0.75);
}

function isPinsSoFar(nights: readonly Night[], column: number): Relation {
  return (figure, night, index) => {
    const previous = nights.slice(0, index).findLast(({ name }) => name === night.name);
    return figure === night.pins + (previous?.figures[column] ?? 0);
  };
}

function doubtAboutSum({ header, nights }: Evidence, column: number, handicap?: Handicap): Doubt | undefined {
  const kind = header.kinds[column];
  const night = nights.find(({ figures }) => (figures[column] ?? 0) > MOST_POINTS);
  const isAllZero = kind === "series" && nights.every(({ figures }) => !figures[column]);
  if (!SUM_FIELDS.includes(kind) || !(night || isAllZero) || (kind === "withHandicap" && !handicap))
    return undefined;
  const { figures, pins } = night ?? (nights[0] as Night);
  const example = `it has ${figures[column] || 0} where they come to ${pins}`;
  return {
    columns: [column],
    problem: `${titleOf(header, column)} does not agree with the scores: ${example}.`,
  };
}

// A total with handicap that is just the games' sum suggests that they are not scratch.
function doubtAboutGames({ header, games }: Evidence, sum: Sum, handicap?: Handicap): Doubt | undefined {
  const { column, withHandicap } = sum;
  if (withHandicap || header.kinds[column] !== "withHandicap" || header.given[column] || games.length === 1)
    return undefined;
  return {
    columns: handicap ? [handicap.column, column] : [column],
    problem: `${titleOf(header, column)} is just the sum of the games, so they may already include a handicap.`,
  };
}

// Needs a handicap whose meaning no other column proves.
function doubtAboutHandicap({ header, nights, games }: Evidence, { column, perSeries }: Handicap): Doubt[] {
  const aided = nights.filter(({ figures }) => figures[column]);
  const [game = -1] = games;
  const title = titleOf(header, column);
  if (aided.length === 0) return [];
  if (games.length === 1 && !header.given[game] && /^(total|final)( score)?$/.test(header.headings[game] ?? ""))
    return [
      { columns: [game], problem: `Nothing shows whether ${titleOf(header, game)} includes the handicap.` },
    ];
  if (header.given[column] || perSeries) return [];
  if (aided.every(({ figures, pins }) => (figures[column] ?? 0) > Math.max(pins, HIGHEST_BASE - pins)))
    return [{ columns: [column], problem: `${title} could be the handicap, or the total with handicap.` }];
  const problem = `Nothing shows whether ${title} is for each game or for the whole series.`;
  return couldBeForSeries(aided, column) ? [{ columns: [column], problem }] : [];
}

// A series' handicap is a game's times the number of games. So handicaps that do not divide by that number are
// for each game, unless they are too high for one.
function couldBeForSeries(nights: readonly Night[], column: number): boolean {
  const series = nights.filter(({ totals }) => totals.length > 1);
  const dividing = shareOf(series, column, (figure, { totals }) => figure % totals.length === 0);
  const tooHigh = shareOf(
    series,
    column,
    (figure, { pins, totals }) => figure + pins / totals.length > HIGHEST_BASE,
  );
  return dividing > 0.9 || tooHigh >= 0.5;
}

// Returns the share of the column's figures, apart from zeros, for which the relation holds.
function shareOf(nights: readonly Night[], column: number, relation: Relation): number {
  const filled = nights.filter(({ figures }) => figures[column]).length;
  const right = nights.filter(
    (night, index) => night.figures[column] && relation(night.figures[column], night, index),
  );
  return filled && right.length / filled;
}
