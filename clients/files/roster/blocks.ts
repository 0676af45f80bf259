// Reads a roster that has headings. They may be repeated above each team's block of bowlers, and blocks may stand
// side by side.

import { type Ask, IGNORE, type Meanings, type Panel, panelsOf, widthOf } from "../league-columns.ts";
import { filledCells } from "../league-rows.ts";
import { shortList } from "../messages.ts";
import type { Row } from "../rows.ts";
import {
  faultAt,
  isNumber,
  isWords,
  lineOfText,
  meansSubstitutes,
  type RosterLine,
  TEAM_TITLE,
} from "./lines.ts";
import {
  areTeamNames,
  hasNames,
  headedMeanings,
  headingIn,
  meaningOfHeading,
  ROSTER_VOCABULARY,
} from "./meanings.ts";
import { bowlerLines, hasTeamColumn, leftOut, type RosterTable } from "./table.ts";
import { labelledTitle } from "./typed.ts";

const HANDICAP = /^(handicap|hcp|hdcp|hcap)$/;
const NAME_PARTS = ["name", "first name", "last name"];

interface Block {
  readonly header: Row;
  readonly rows: Row[];
}

/** The part of a block that is in one panel. */
interface Piece {
  readonly meanings: Meanings;
  readonly header: Row;
  readonly rows: readonly Row[];
  /** The row just above the headings. */
  readonly above?: Row;
}

/**
 * True if the row has a heading for the names, the averages or the handicaps. A team may be called "Players", which
 * is also such a heading. So a row with a number in it is not a header, and neither is a row with just that cell,
 * unless it is the first row.
 */
export function isHeader(row: Row, index: number): boolean {
  const filled = filledCells(row);
  if (filled.some(isNumber) || (filled.length === 1 && row.cells[0] && index > 0)) return false;
  const meanings = row.cells.map(meaningOfHeading);
  return (hasNames(meanings) && (filled.length > 1 || index === 0)) || hasFigureHeading(row);
}

function hasFigureHeading({ cells }: Row): boolean {
  return cells
    .slice(1)
    .some((cell) => cell && (meaningOfHeading(cell) === "average" || HANDICAP.test(headingIn(cell))));
}

/** Needs rows of which one is a header. `isUnknown` picks out the headers, if they have no word that is known. */
export function headedTable(all: readonly Row[], ask: Ask, isUnknown?: (row: Row) => boolean): RosterTable {
  const start = all.findIndex(isUnknown ?? isHeader);
  const blocks = blocksIn(all.slice(start), isUnknown);
  const meaningsOf = meaningsByBlock(blocks, ask);
  const panels = piecesByPanel(blocks, meaningsOf, all[start - 1]);
  const hasTeams = panels.flat().some(({ meanings }) => hasTeamColumn(meanings));
  const titles = hasTeams ? new Map<Piece, RosterLine>() : titlesOf(panels.flat());
  const titled = new Set([...titles.values()].map(({ row }) => row.line));
  const linesOf = (piece: Piece): RosterLine[] => [
    ...[titles.get(piece) ?? []].flat(),
    ...bowlerLines(
      piece.rows.filter((row) => !titled.has(row.line) || isBowlerRow(row)),
      piece.meanings,
    ),
  ];
  const above = all.slice(0, start).filter(({ line }) => !titled.has(line));
  const notes = [...leftOut(above, "above the headings"), ...unreadColumns(meaningsOf, titled)];
  return { panels: panels.map((pieces) => pieces.flatMap(linesOf)), hasTeams, notes };
}

// Under "Team, Name", the row "Players, Ann" is a bowler's. So a later header needs more than a heading for names.
function blocksIn(rows: readonly Row[], isUnknown?: (row: Row) => boolean): Block[] {
  const blocks: Block[] = [];
  const first = rows[0]?.cells.join().toLowerCase();
  for (const row of rows) {
    const isRepeat = row.cells.join().toLowerCase() === first;
    const isOther = () =>
      isHeader(row, 1) && (hasFigureHeading(row) || filledCells(row).every(meaningOfHeading));
    if (isRepeat || isUnknown?.(row) || isOther()) blocks.push({ header: row, rows: [] });
    else blocks.at(-1)?.rows.push(row);
  }
  return blocks;
}

// Blocks whose headings agree are judged together, so that the user is asked once for all of them.
function meaningsByBlock(blocks: readonly Block[], ask: Ask): Map<Block, Meanings> {
  const groups = new Map<string, [Block, ...Block[]]>();
  const first = sharedMeanings(blocks[0]?.header);
  for (const block of blocks) {
    const own = sharedMeanings(block.header);
    const key = (own.every((meaning, column) => !meaning || meaning === first[column]) ? first : own).join();
    if (!groups.get(key)?.push(block)) groups.set(key, [block]);
  }
  return new Map(
    [...groups.values()].flatMap((group) => {
      const rows = group.flatMap((block) => block.rows);
      const headers = group.map(({ header }) => header);
      requireHeadedCells(headers, rows);
      const meanings = headedMeanings(group[0].header, headers, rows, ask);
      return group.map((block) => [block, meanings] as const);
    }),
  );
}

// Returns the meanings that blocks must share. A heading such as "Players" or "Subs" may be a team's name instead.
function sharedMeanings(header?: Row): Meanings {
  const meanings = (header?.cells ?? []).map((cell) =>
    meansSubstitutes(cell) ? undefined : meaningOfHeading(cell),
  );
  return meanings.map((meaning, column) =>
    meaning === IGNORE || (column === 0 && meaning === "name") ? undefined : meaning,
  );
}

function requireHeadedCells(headers: readonly Row[], rows: readonly Row[]): void {
  const width = Math.max(...headers.map(({ cells }) => cells.length));
  const wide = rows.find(({ cells }) => cells.slice(width).some((cell) => cell && !meansSubstitutes(cell)));
  if (wide)
    throw faultAt(wide, 'This has more columns than there are headings. Put a name with a comma in "quotes".');
}

function piecesByPanel(blocks: readonly Block[], meaningsOf: Map<Block, Meanings>, top?: Row): Piece[][] {
  const panelsFor = new Map(
    [...new Set(meaningsOf.values())].map((each) => [each, panelsOf(each, ROSTER_VOCABULARY)]),
  );
  const pieces: Piece[][] = [];
  for (const [index, block] of blocks.entries()) {
    const above = index === 0 ? top : blocks[index - 1]?.rows.at(-1);
    for (const [place, panel] of (panelsFor.get(meaningsOf.get(block) ?? []) ?? []).entries()) {
      pieces[place] ??= [];
      pieces[place].push(pieceOf(block, panel, above));
    }
  }
  return pieces.map((panel) => panel.filter(({ header }) => widthOf([header]) > 0));
}

function pieceOf({ header, rows }: Block, { meanings, cut }: Panel, above?: Row): Piece {
  return { meanings, header: cut(header), rows: rows.map(cut), above: above && cut(above) };
}

/**
 * Returns the line that names each piece's team. The names may be in the rows of headings. Or they are just above
 * them.
 */
function titlesOf(pieces: readonly Piece[]): Map<Piece, RosterLine> {
  const within = pieces.map(titleInHeader);
  const above = pieces.map(({ above }) => (above && !isBowlerRow(above) ? titleIn(above) : ""));
  const areAbove = areTitlesAbove(
    pieces,
    above.map((title, index) => title || (within[index] ?? "")),
  );
  const areWithin = areTeamNames(within);
  return new Map(
    pieces.flatMap((piece, index) => {
      const [inHeader = "", over = ""] = [within[index], above[index]];
      const isWithin = meansSubstitutes(inHeader) || (areWithin && !/^(name|bowler|player|)$/i.test(inHeader));
      if (isWithin) return [[piece, { ...lineOfText(piece.header, inHeader), isTitle: true }] as const];
      const isAbove = over && (areAbove || TEAM_TITLE.test(over));
      return isAbove && piece.above
        ? [[piece, { ...lineOfText(piece.above, over), isTitle: true }] as const]
        : [];
    }),
  );
}

// Headings are also repeated at the top of each printed page. Then the line above them is the league's name or a
// bowler's, and a team's name may come below them.
function areTitlesAbove(pieces: readonly Piece[], titles: readonly string[]): boolean {
  const teams = titles.filter((title) => !meansSubstitutes(title));
  const isHeading = (title: string): boolean => !title || meaningOfHeading(title) === "name";
  const opensWithTitle = ({ rows: [first, second] }: Piece) =>
    first && second && filledCells(first).length === 1 && isBowlerRow(second);
  const areDistinct = titles.length > 1 && new Set(teams).size > Math.min(1, teams.length - 1);
  return areDistinct && !teams.some(isHeading) && !pieces.every(opensWithTitle);
}

// Returns the first cell of a header, if it is over the names or to their left.
function titleInHeader({ header, meanings }: Piece): string {
  const names = meanings.findIndex((meaning) => NAME_PARTS.includes(meaning ?? ""));
  const cells = header.cells.slice(0, names + 1);
  const [text = ""] = cells.filter((cell, column) => cell && (column === names || !meaningOfHeading(cell)));
  return labelledTitle({ ...header, cells }) ?? text;
}

// A title may have more beside it, such as the team's number or "Lane 5".
function titleIn(row: Row): string {
  const [first = "", second = ""] = filledCells(row);
  const numbered = /^\d{1,3}$/.test(first) && isWords(second) ? `Team ${first}: ${second}` : undefined;
  return labelledTitle(row) ?? numbered ?? first;
}

function isBowlerRow(row: Row): boolean {
  return filledCells(row).slice(1).some(isNumber);
}

function unreadColumns(meaningsOf: Map<Block, Meanings>, titled: ReadonlySet<number>): string[] {
  const unread = [...meaningsOf].flatMap(([{ header }, meanings]) =>
    header.cells.filter(
      (cell, column) =>
        cell && meanings[column] === IGNORE && !(titled.has(header.line) && !meaningOfHeading(cell)),
    ),
  );
  return unread.length > 0 ? [`These columns are left out: ${shortList([...new Set(unread)])}.`] : [];
}
