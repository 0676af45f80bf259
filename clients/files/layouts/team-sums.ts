// Finds the rows that hold a team's sums under the team's own name, which only arithmetic tells from a bowler's.

import { type Report, shortened } from "../messages.ts";
import { isHandicapLabel, isLabel } from "./body.ts";

// The most rows that a team's sums may be away from its furthest bowler, rows of labelled figures included.
const REACH = 10;

/** What a row adds to its team's sums. */
export interface TeamRow {
  readonly line: number;
  readonly name: string;
  readonly date?: string;
  /** The pins in each game's column, a blind's included. */
  readonly pins: readonly number[];
  readonly handicap: number;
  /** The most that one bowler can score. */
  readonly perfectGame: number;
}

interface Neighbour extends TeamRow {
  role: "bowler" | "handicap" | "sums";
}

/**
 * Yields the items that are not the sums of the bowlers just above or below them. With one game on a row, 90 and
 * 110 come before a 200 by chance too. Such a row is left out only if no game could be so high, or if the top of
 * the file has several `teams`. If it has just one, that row is kept with a warning.
 */
export function* withoutTeamSums<Item>(
  items: Iterable<Item>,
  rowOf: (item: Item) => TeamRow,
  teams: readonly TeamRow[],
  report: Report,
): Generator<Item> {
  for (const { item, row, bowlers } of judged(items, rowOf)) {
    const what =
      bowlers > 0 &&
      `${row.name ? `"${shortened(row.name)}"` : "it"} has the sum of the ${bowlers} rows next to it`;
    if (what && (teams.length > 1 || isBeyondChance(row))) {
      row.role = "sums";
      report.warnings.add(row.line, `skipped, as ${what}.`);
      continue;
    }
    if (what && row.name && row.line === teams[0]?.line)
      report.warnings.add(row.line, `${what}. If it is a team, delete the line.`);
    yield item;
  }
}

/** Returns the rows that are sums, if they and their bowlers make up nearly all of `rows`. */
export function teamsIn(rows: readonly TeamRow[]): TeamRow[] {
  const sums: TeamRow[] = [];
  let covered = 0;
  for (const { row, bowlers } of judged(rows, (each) => each)) {
    if (bowlers === 0) continue;
    row.role = "sums";
    sums.push(row);
    covered += bowlers + 1;
  }
  return covered >= 0.8 * rows.filter(({ name }) => !isLabel(name)).length ? sums : [];
}

function isBeyondChance({ pins, perfectGame }: TeamRow): boolean {
  return pins.filter(Boolean).length > 1 || Math.max(...pins) > perfectGame;
}

// Yields each item with the number of bowlers whose sums it has, or 0. It reads a few rows ahead, because a team's
// row may stand above its bowlers.
function* judged<Item>(
  items: Iterable<Item>,
  rowOf: (item: Item) => TeamRow,
): Generator<{ item: Item; row: Neighbour; bowlers: number }> {
  const waiting: Item[] = [];
  const above: Neighbour[] = [];
  const below: Neighbour[] = [];
  const next = (): { item: Item; row: Neighbour; bowlers: number } => {
    const row = below.shift() as Neighbour;
    const bowlers = row.role === "bowler" ? bowlersSummed(row, above) || bowlersSummed(row, below) : 0;
    if (above.unshift(row) > REACH) above.pop();
    return { item: waiting.shift() as Item, row, bowlers };
  };
  for (const item of items) {
    below.push(neighbourOf(rowOf(item)));
    if (waiting.push(item) > REACH) yield next();
  }
  while (waiting.length > 0) yield next();
}

function neighbourOf({ line, name, date, pins, handicap, perfectGame }: TeamRow): Neighbour {
  const labelled = isLabel(name) && (isHandicapLabel(name) ? "handicap" : "sums");
  return { line, name, date, pins, handicap, perfectGame, role: labelled || "bowler" };
}

// Returns how many of the nearest bowlers have `row` as their sums, with or without handicap, or 0. Nearly every
// row is ruled out by its first game alone, which keeps a long file quick. A team has one date and no name twice.
function bowlersSummed(row: Neighbour, nearest: readonly Neighbour[]): number {
  let scratch = 0;
  for (const [index, other] of nearest.entries()) {
    if (other.role !== "bowler" || !other.pins.some(Boolean)) continue;
    scratch += other.pins[0] ?? 0;
    const isApart =
      (row.name && other.name === row.name) || (row.date && other.date && other.date !== row.date);
    if (isApart || scratch > (row.pins[0] ?? 0)) return 0;
    const bowlers = index > 0 ? countIfSums(row, nearest.slice(0, index + 1)) : 0;
    if (bowlers > 1) return bowlers;
  }
  return 0;
}

function countIfSums({ pins }: Neighbour, team: readonly Neighbour[]): number {
  const bowlers = team.filter(({ role, pins }) => role === "bowler" && pins.some(Boolean));
  const handicaps = team.filter(({ role }) => role === "handicap");
  const sumOf = (rows: readonly Neighbour[], game: number): number =>
    rows.reduce((sum, row) => sum + (row.pins[game] ?? 0), 0);
  const own = bowlers.reduce((sum, { handicap }) => sum + handicap, 0);
  const comesOut = (extra: (game: number) => number): boolean =>
    pins.every((sum, game) => sum === sumOf(bowlers, game) + (sum && extra(game)));
  const isSum = comesOut(() => 0) || comesOut(() => own) || comesOut((game) => sumOf(handicaps, game));
  const names = bowlers.flatMap(({ name }) => name || []);
  return isSum && new Set(names).size === names.length ? bowlers.length : 0;
}
