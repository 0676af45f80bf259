// Checks a bowler's games against the file's own series, handicap and total.

import { HIGHEST_SCORE } from "../../../domain/bowling/scoring.ts";
import { type GameScore, isGap } from "../../../domain/league/scores.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import { sumOf } from "../../../domain/sum.ts";
import { columnsInWords, columnsWith, type Meanings } from "../league-columns.ts";
import { valueIn } from "../rows.ts";

interface Figure {
  /** The column's heading, for a message. */
  readonly title: string;
  readonly pins: number;
}

/** What a row records about its games. */
export interface Figures {
  /** Without handicap. */
  readonly series: readonly Figure[];
  /** With handicap. */
  readonly totals: readonly Figure[];
  /** A file may give it for a game, for each game, or for the whole series. Empty if the file has none. */
  readonly handicaps: readonly number[];
}

/** Returns the number in a cell such as "512" or "1,024", or NaN. */
export function figureIn(cell?: string): number {
  const text = valueIn(cell).replace(/^(\d)[,.](\d{3})$/, "$1$2");
  return /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
}

export function figuresReader(
  meanings: Meanings,
  headings: readonly string[],
): (cells: readonly string[]) => Figures {
  const [series = [], totals = [], handicaps = []] = ["series", "total", "handicap"].map((meaning) =>
    columnsWith(meanings, meaning).map((column) => ({ column, title: columnsInWords(headings, [column]) })),
  );
  return (cells) => {
    const read = (columns: typeof series): Figure[] =>
      columns
        .map(({ column, title }) => ({ title, pins: figureIn(cells[column]) }))
        .filter(({ pins }) => !Number.isNaN(pins));
    return { series: read(series), totals: read(totals), handicaps: read(handicaps).map(({ pins }) => pins) };
  };
}

/**
 * Returns the scratch score as a cell would have it. A total such as "B" is returned as it is. If the subtraction gives
 * no score, it is returned written out, so that the row's fault shows both figures.
 */
export function lessHandicap(total: string, handicap: string): string {
  if (!/^\d+$/.test(total) || /^[-–—]?$/.test(handicap)) return total;
  const scratch = Number(total) - figureIn(handicap);
  return scratch >= 0 && scratch <= HIGHEST_SCORE ? String(scratch) : `${total} less ${handicap}`;
}

/** True if `total` is the games plus the handicap. An unknown handicap need only be the same in every game. */
export function isWithHandicap(total: number, games: readonly number[], handicaps: readonly number[]): boolean {
  const added = total - sumOf(games);
  if (handicaps.length === 0) return added >= 0 && added % games.length === 0;
  return (
    added === sumOf(handicaps) || handicaps.some((each) => added === each || added === each * games.length)
  );
}

/**
 * Returns the games if they come to the row's figures, and otherwise a refusal. League programs fill an absent
 * bowler's games with the blind score, and show that only by a scratch series of 0. Such games are returned as blinds.
 */
export function judgeSums(games: readonly GameScore[], figures?: Figures): Ruling<readonly GameScore[]> {
  const totals = games.flatMap(({ total }) => total ?? []);
  // A file may count a blind's pins in the series or not, and may not say how many they were.
  if (!figures || totals.length === 0 || games.some(({ blind, vacant }) => blind || vacant))
    return allow(games);
  if (figures.series.some(({ pins }) => pins === 0) && new Set(totals).size === 1)
    return allow(games.map((game) => (isGap(game) ? game : { blind: true })));
  const series = figures.series.find(({ pins }) => pins !== sumOf(totals));
  if (series) return wrongSum(totals, series, adviceOn(series.pins, totals, figures));
  const total = figures.totals.find(({ pins }) => !isWithHandicap(pins, totals, figures.handicaps));
  return total
    ? wrongSum(totals, total, "The handicap does not explain that. Mend whichever is wrong.")
    : allow(games);
}

function adviceOn(series: number, totals: readonly number[], { handicaps, totals: recorded }: Figures): string {
  const sum = sumOf(totals);
  if (series === 0 || totals.includes(sum - series) || totals.includes(series))
    return "If a game was a blind, write B for it.";
  const hasHandicap = handicaps.some((each) => [each, each * totals.length].includes(sum - series));
  if (hasHandicap || recorded.some(({ pins }) => pins === sum))
    return "The games seem to include the handicap. Import the scratch scores.";
  return "Mend whichever is wrong.";
}

function wrongSum(totals: readonly number[], { title, pins }: Figure, advice: string): Ruling<never> {
  return refuse("invalid-request", `The games come to ${sumOf(totals)}, but ${title} has ${pins}. ${advice}`);
}
