// Finds the league scores in a sheet. Headings may be repeated, for example above each team, and with different
// columns, so the rows come in blocks.

import { IGNORE, looksLikeNames, looksLikeScores, type Meanings, valuesByColumn } from "../league-columns.ts";
import { boundedRows, filledCells, isFootnote, topRows } from "../league-rows.ts";
import { type Row, type Rows, type Sheet, valueIn } from "../rows.ts";
import { absenceIn, isScore } from "./cells.ts";
import { cached, isMemberName, type LeagueNames } from "./league-names.ts";
import { knownMeanings, meaningOfHeading } from "./meanings.ts";

// The largest league's night has 6,400 games.
const MAX_ROWS = 10_000;
const MAY_BE_A_GAME = /^(game \d+|game number|score|scratch|total)$/;

export interface Block {
  /** The titles above the first block's headings. */
  readonly above: readonly Row[];
  readonly header?: Row;
  /** What the headings say that each column holds. */
  readonly known: Meanings;
  readonly rows: Row[];
}

/**
 * Returns undefined if the sheet has no headings of scores. It needs none if every row is a name followed by a cell
 * for each of the night's `games`.
 */
export function headedBlocks({ tables }: Sheet, games: number): Block[] | undefined {
  const meaningOf = cached(meaningOfHeading);
  const headed = tables.find((rows) => topRows(rows).some(({ cells }) => knownMeanings(cells, meaningOf)));
  if (headed) return blocksIn(allRows(headed), meaningOf);
  const areBare = (rows: readonly Row[]) => rows.length > 0 && rows.every((row) => isNameAndScores(row, games));
  const bare = tables.find((rows) => areBare(topRows(rows)));
  const rows = bare ? allRows(bare) : [];
  const known = ["name", ...Array.from({ length: games }, (_, game) => `game ${game + 1}`)];
  return areBare(rows) ? [{ above: [], known, rows }] : undefined;
}

function allRows(table: Rows): Row[] {
  const rows: Row[] = [];
  for (const row of boundedRows(table))
    if (!isFootnote(row) && rows.push(row) > MAX_ROWS)
      throw new Error(`The file has over ${MAX_ROWS.toLocaleString("en")} rows. Import a few weeks at a time.`);
  return rows;
}

function blocksIn(rows: readonly Row[], meaningOf: typeof meaningOfHeading): Block[] {
  const blocks: Block[] = [];
  for (const [index, row] of rows.entries()) {
    const known = knownMeanings(row.cells, meaningOf);
    if (known)
      blocks.push({ above: blocks.length > 0 ? [] : rows.slice(0, index), header: row, known, rows: [] });
    else blocks.at(-1)?.rows.push(row);
  }
  return blocks;
}

function isNameAndScores({ cells }: Row, games: number): boolean {
  const scores = cells.slice(1, cells.findLastIndex(Boolean) + 1).map(valueIn);
  return cells.length > games && scores.length <= games && scores.every(isScore);
}

/**
 * Returns a block to ask the user about, if the sheet has members' names beside figures that may be games, under
 * headings that are not known or under none.
 */
export function unheadedBlocks({ tables }: Sheet, names: LeagueNames): Block[] | undefined {
  const isBowlers = ({ cells }: Row) =>
    cells.some((cell) => looksLikeScores([cell])) && namesMember(cells, names);
  const table = tables.find((rows) => topRows(rows).some(isBowlers));
  const all = table ? allRows(table) : [];
  const start = all.findIndex(isBowlers);
  const header = widestOf(all.slice(0, Math.max(0, start)));
  const top = header ? all.indexOf(header) : start;
  const rows = all.slice(header ? top + 1 : top);
  const known = (header?.cells ?? []).map(meaningOfHeading);
  const hasGames = valuesByColumn(rows).some((values, column) => !known[column] && looksLikeScores(values));
  const kept = known.map((meaning) => (/^(score|scratch)$/.test(meaning ?? "") ? undefined : meaning));
  return hasGames ? [{ above: all.slice(0, top), header, known: kept, rows }] : undefined;
}

// A name may be in two columns, in either order.
function namesMember(cells: readonly string[], names: LeagueNames): boolean {
  return cells.some((cell, column) => {
    const next = cells[column + 1] ?? "";
    const pairs =
      looksLikeNames([cell]) && looksLikeNames([next]) ? [`${cell} ${next}`, `${next} ${cell}`] : [];
    return [cell, ...pairs].some((name) => isMemberName(names, name));
  });
}

// A title above the headings may have several cells too, such as the league's name and the date.
function widestOf(rows: readonly Row[]): Row | undefined {
  const most = Math.max(2, ...rows.map((row) => filledCells(row).length));
  return rows.find((row) => filledCells(row).length === most);
}

/** False for a blank template, which may have names, row numbers and zeros. */
export function hasScores({ known, rows }: Block): boolean {
  const isNumbered = known.includes("game 1");
  const mayBeGame = (meaning = IGNORE) => MAY_BE_A_GAME.test(meaning) && (!isNumbered || /\d/.test(meaning));
  const isFilled = (cell: string, column: number): boolean => {
    if (!mayBeGame(known[column]) || known[column] === "game number")
      return (!known[column] || known[column] === "game number") && looksLikeScores([cell]);
    return /[1-9]/.test(cell) || Boolean(cell && absenceIn(cell));
  };
  return rows.some(({ cells }) => cells.some(isFilled));
}
