// Recognises a table that is turned on its side, with a row for each game and a column for each bowler or night.

import { GAME, normalizeHeading } from "../headings.ts";
import type { Row, Sheet } from "../rows.ts";
import { asName, isDate, type Table } from "./blocks.ts";
import { isLabel } from "./body.ts";
import { type Limit, lookLikeScores } from "./entry.ts";
import { type FileChoice, isAside, readHeader } from "./header.ts";
import { topRows } from "./table.ts";

export const GAMES_DOWN =
  "The games run down the side, and Pinfall cannot tell whose or which night's each column is. Give each bowler's " +
  "night a row of its own, under the headings Date, Bowler, Game 1, Game 2 and Game 3.";

/** True if several rows have a label such as "Game 1", and then several scores. */
export function hasGamesDown(sheet: Sheet, limit: Limit): boolean {
  return topRows(sheet.loose).filter((row) => isGameRow(row, limit)).length > 1;
}

/**
 * Returns the table, read as bowlers or nights side by side, if a row of names or of dates stands above its games
 * with nothing but Name or Date in its corner. The user's `choice` overrules the meanings that this gives the columns.
 */
export function gamesDownTable(sheet: Sheet, choice: FileChoice): Table | undefined {
  for (const rows of sheet.tables) {
    const top = topRows(rows);
    const games = top.filter((row) => isGameRow(row, choice)).map(({ cells }) => cells[0]);
    const across = top[top.findIndex((row) => isGameRow(row, choice)) - 1];
    // A second "Game 1" starts another night or team, whose own labels would be lost.
    const meanings =
      across && games.length > 1 && new Set(games).size === games.length && meaningsAcross(across);
    if (meanings) {
      const byPosition = new Map([...meanings.entries(), ...choice.byPosition]);
      return { header: readHeader(across, { ...choice, byPosition }), top, rows };
    }
  }
  return undefined;
}

function meaningsAcross(row: Row): string[] | undefined {
  const header = readHeader(row);
  const cells = row.cells.slice(0, header.headings.length);
  const isOther = (cell: string, column: number): boolean => isLabel(cell) || isAside(header, column);
  const labels = cells.filter((cell, column) => column > 0 && !isOther(cell, column));
  const isCorner = !cells[0] || header.kinds[0] === "name" || header.kinds[0] === "date";
  if (!isCorner || labels.length < 2 || !(labels.every(isDate) || labels.every(asName))) return undefined;
  return cells.map((cell, column) => (column === 0 ? "game" : isOther(cell, column) ? "ignore" : "total"));
}

function isGameRow({ cells: [label = "", ...cells] }: Row, limit: Limit): boolean {
  const scores = cells.filter((cell) => lookLikeScores([cell], limit));
  return (
    scores.length > 1 &&
    GAME.test(normalizeHeading(label)) &&
    lookLikeScores(cells, limit) &&
    cells.some((cell) => /^[1-4]\d\d$/.test(cell) && lookLikeScores([cell], limit))
  );
}
