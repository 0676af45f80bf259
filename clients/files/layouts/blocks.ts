// Reads a sheet that has several small tables, called blocks, as one table. Blocks may stand side by side or one
// under another, and each may have its bowler's name or its date above its headings.

import { readDate } from "../dates.ts";
import { GAME, normalizeHeading } from "../headings.ts";
import type { Row, Rows } from "../rows.ts";
import { isLabel, repeatsHeader } from "./body.ts";
import { type Field, type Header, isAside, isKnownHeading, meaningOf, readHeader } from "./header.ts";

// A block that lacks one of these takes it from the block on its left, or else from the first that has it.
const SHARED: readonly (Field | undefined)[] = ["name", "firstName", "lastName", "date", "game", "scoring"];
const NAME_IN_HEADING = /^(.+?)[\s:_-]*(?:(?:g|gm|game|score) ?#?\d\d?|score)?$/i;
const PERIOD =
  /^(jan|febr)uary$|^(march|july|august|october|(septem|novem|decem)ber|spring|fall|winter)$|day$/i;

/** A table with its header, its top rows and all its rows. */
export interface Table {
  readonly header: Header;
  readonly top: readonly Row[];
  readonly rows: Rows;
}

/** The blocks of a sheet, as one table with a column for each meaning. */
export interface Joined extends Table {
  /** The columns of the sheet that a column of the joined table comes from. */
  readonly sourcesOf: (column: number) => number[];
  /** A sentence on the blocks, for the user, if there are several. */
  readonly summary?: string;
}

interface Block {
  /** The column of each meaning. */
  readonly columns: Map<string, number>;
  /** The block's own columns run from `start` up to `end`. */
  readonly start: number;
  end: number;
  /** The bowler's name or the date, if the block's headings have it. */
  label?: string;
}

/** Returns the columns that repeat the meaning of a column on their left, each with that first column. */
export function repeatsIn(header: Header): Map<number, number> {
  const firsts = new Map<string, number>();
  const repeats = new Map<number, number>();
  for (const column of header.headings.keys()) {
    const meaning = meaningOf(header, column);
    // In `1,1,2,2`, a frame's number stands over each of its balls.
    if (!meaning || (!header.kinds[column] && !GAME.test(meaning) && meaning === header.headings[column - 1]))
      continue;
    const first = firsts.get(meaning);
    if (first === undefined) firsts.set(meaning, column);
    else repeats.set(column, first);
  }
  return repeats;
}

/**
 * Returns the table's blocks as one table. Blocks side by side count only once the
 * user has given a second column of scores the same meaning as the first.
 */
export function joinBlocks(table: Table): Joined {
  const { header, top } = table;
  const sideBySide = [...repeatsIn(header).keys()].some(
    (column) => header.given[column] === "by position" && holdsScores(header, column),
  );
  const blocks = sideBySide ? blocksIn(header) : [wholeOf(header)];
  const label = labelMeaning(table, blocks);
  // Every row would pass for a copy of a header that has no headings.
  const isStacked =
    header.cells.length > 0 && top.some((row) => row.line > header.line && repeatsHeader(row, header));
  if (!sideBySide && !(label && isStacked)) return { ...table, sourcesOf: (column) => [column] };
  const meanings = [...new Set(blocks.flatMap(({ columns }) => [...columns.keys()]))];
  const sourcesOf = (column: number): number[] =>
    blocks.flatMap(({ columns }) => columns.get(meanings[column] ?? "") ?? []);
  const join = (rows: Iterable<Row>): Iterable<Row> =>
    joinedRows(rows, header, blocks, meanings, label !== undefined);
  return {
    header: joinedHeader(header, [...meanings, label ?? "ignore"], sourcesOf),
    top: [...join(top)],
    rows: () => join(table.rows()),
    sourcesOf,
    summary: `The file has several tables${sideBySide ? " side by side" : ""}${label ? `, each under its ${label}` : ""}.`,
  };
}

function holdsScores({ kinds, games }: Header, column: number): boolean {
  const kind = kinds[column];
  return kind === undefined || kind === "marks" || kind === "pins" || (kind === "total" && games.length === 0);
}

// Keeps every column, so that the unused ones are still checked.
function wholeOf({ headings }: Header): Block {
  const columns = new Map(
    headings.map((heading, column) => [
      headings.indexOf(heading) === column ? heading : `${heading}\n${column}`,
      column,
    ]),
  );
  return { columns, start: 0, end: headings.length };
}

function blocksIn(header: Header): Block[] {
  const blocks: Block[] = [];
  for (const column of header.headings.keys()) {
    const meaning = meaningOf(header, column);
    if (!meaning) continue;
    const last = blocks.at(-1);
    const block: Block =
      last && !last.columns.has(meaning) ? last : { columns: new Map(), start: last?.end ?? 0, end: 0 };
    if (block !== last) blocks.push(block);
    block.columns.set(meaning, column);
    block.end = column + 1;
    if (holdsScores(header, column)) block.label ??= labelInHeading(header.cells[column] ?? "");
  }
  shareColumns(blocks, header);
  // Beside a column headed Marta, those headed Max and Mark are bowlers too.
  if (blocks.some(({ label }) => asName(label)))
    for (const block of blocks.filter(({ end }) => !/^(score|total)$/.test(header.written[end - 1] ?? "")))
      block.label ??= header.cells[block.end - 1] || undefined;
  return blocks;
}

function labelInHeading(heading: string): string | undefined {
  return isDate(heading) ? heading : asName(NAME_IN_HEADING.exec(heading)?.[1]);
}

export function isDate(label: string): boolean {
  return readDate(label).ok || readDate(label, "dmy").ok;
}

// One bowler's blocks, such as a block for each week, share the handicap as well as the name.
function shareColumns(blocks: readonly Block[], { kinds }: Header): void {
  const isOneBowler = kinds.filter((kind) => kind === "name" || kind === "firstName").length === 1;
  const isShared = (column: number): boolean =>
    SHARED.includes(kinds[column]) || (isOneBowler && kinds[column] === "handicap");
  const latest = new Map(
    blocks.toReversed().flatMap(({ columns }) => [...columns].filter(([, column]) => isShared(column))),
  );
  for (const { columns } of blocks)
    for (const [meaning, column] of latest) {
      latest.set(meaning, columns.get(meaning) ?? column);
      columns.set(meaning, columns.get(meaning) ?? column);
    }
}

// Returns what the blocks' labels are, if every block has one and no column already holds that.
function labelMeaning({ header, top }: Table, blocks: readonly Block[]): "name" | "date" | undefined {
  const above = top.findLast(({ line }) => line < header.line);
  const labels = blocks.map((block) => labelOf(above, block) ?? "");
  if (header.fields.date === undefined && labels.every(isDate)) return "date";
  return header.fields.name === undefined && (labels.every(asName) || blocks.every(({ label }) => label))
    ? "name"
    : undefined;
}

function labelOf(row: Row | undefined, { start, end, label }: Block): string | undefined {
  const filled = row?.cells.slice(start, end).filter(Boolean) ?? [];
  return (
    label ?? (filled.length <= 2 ? filled.at(-1)?.replace(/^(bowler|player|name|date): */i, "") : undefined)
  );
}

/** Returns the text if it could be a bowler's name, and is not a heading or a label. */
export function asName(text = ""): string | undefined {
  const header = readHeader({ line: 0, cells: [text] });
  const isOther =
    /\d/.test(text) ||
    PERIOD.test(text) ||
    isLabel(text) ||
    isAside(header, 0) ||
    isKnownHeading(normalizeHeading(text));
  return /\p{L}/u.test(text) && !isOther ? text : undefined;
}

function joinedHeader(
  header: Header,
  meanings: readonly string[],
  sourcesOf: (column: number) => number[],
): Header {
  const firsts = meanings.map((_, column) => sourcesOf(column)[0] ?? -1);
  const joined = readHeader({
    line: header.line,
    cells: meanings.map((meaning) => meaning.replace(/\n.*/, "")),
  });
  const given = firsts.map((first) => (first < 0 ? "by position" : header.given[first]));
  return {
    ...joined,
    perfectGame: header.perfectGame,
    written: firsts.map((first) => header.written[first] ?? ""),
    cells: firsts.map((first) => header.cells[first] ?? ""),
    given,
  };
}

// Yields each block's rows in turn, so that a bowler's games stay together.
function* joinedRows(
  rows: Iterable<Row>,
  header: Header,
  blocks: readonly Block[],
  meanings: readonly string[],
  labelled: boolean,
): Generator<Row> {
  const all = [...rows];
  const isHeader = all.map(
    (row) => row.line === header.line || (row.line > header.line && repeatsHeader(row, header)),
  );
  for (const block of blocks) {
    const own = [...block.columns.values()].filter(
      (column) =>
        column >= block.start &&
        column < block.end &&
        (blocks.length === 1 || !SHARED.includes(header.kinds[column])),
    );
    let label = "";
    for (const [index, row] of all.entries()) {
      if (isHeader[index]) label = labelOf(all[index - 1], block) ?? label;
      const isLabelRow = labelled && isHeader[index + 1] && !block.label && labelOf(row, block);
      if (row.line <= header.line || isHeader[index] || isLabelRow || !own.some((column) => row.cells[column]))
        continue;
      yield {
        line: row.line,
        cells: [
          ...meanings.map((meaning) => row.cells[block.columns.get(meaning) ?? -1] ?? ""),
          labelled ? label : "",
        ],
      };
    }
  }
}
