// Splits each row of league scores into its fields, once it is known what the columns hold.

import { nameInCell } from "../../../domain/csv.ts";
import type { GameScore } from "../../../domain/league/scores.ts";
import { columnsWith, type Meanings, type Panel, panelsOf } from "../league-columns.ts";
import { filledCells } from "../league-rows.ts";
import { type Row, valueIn } from "../rows.ts";
import type { Block } from "./blocks.ts";
import { absenceIn } from "./cells.ts";
import { type Reading, settledMeanings } from "./doubts.ts";
import { gameColumns, hasOnlyTotals } from "./meanings.ts";
import { type Figures, figuresReader, lessHandicap } from "./sums.ts";

const YES = /^(y|yes|x|true|1|✓)$/i;

export interface ScoreRow extends Record<"name" | "team" | "week" | "date", string> {
  readonly line: number;
  readonly games: readonly string[];
  /** Set only in a table that has a row for each game: the game's number as written, or "" if it has none. */
  readonly game?: string;
  /** Set if a column of its own marks the row as a blind or a vacancy. */
  readonly absence?: GameScore;
  readonly figures?: Figures;
  /** Set only for a row with no scores, which may be a title: the text of all its cells. */
  readonly title?: string;
  /** The same, with the cells of any tables beside this one. */
  readonly wholeTitle?: string;
}

/** Returns the rows of each of the tables that stand side by side. Most sheets have one. */
export function panelsIn(blocks: readonly Block[], reading: Reading): (readonly ScoreRow[])[] {
  const readers = readersByHeadings(blocks, reading);
  const panels: ScoreRow[][] = [];
  for (const { header, above, rows, known } of blocks)
    for (const [place, { panel, read }] of (readers.get(known.join()) ?? []).entries()) {
      const titles = above.map((row) => titleRow(row, filledCells(panel.cut(row)).join(" ")));
      const inHeader = header ? [titleRow(header, titleInHeader(panel.cut(header), panel.meanings))] : [];
      panels[place] ??= [];
      panels[place].push(...titles, ...inHeader, ...rows.map(read));
    }
  return panels.map(filledDown);
}

// Blocks with the same headings are judged together, so that the user is asked once for all of them.
function readersByHeadings(blocks: readonly Block[], reading: Reading) {
  const groups = new Map<string, [Block, ...Block[]]>();
  for (const block of blocks)
    if (!groups.get(block.known.join())?.push(block)) groups.set(block.known.join(), [block]);
  return new Map(
    [...groups].map(([key, group]) => {
      const meanings = settledMeanings({ ...group[0], rows: group.flatMap(({ rows }) => rows) }, reading);
      const panels = panelsOf(meanings, reading.vocabulary);
      return [key, panels.map((panel) => ({ panel, read: rowReader(panel, group[0].header) }))];
    }),
  );
}

function titleRow(whole: Row, title: string): ScoreRow {
  const wholeTitle = filledCells(whole).join(" ");
  return { line: whole.line, name: "", team: "", week: "", date: "", games: [], title, wholeTitle };
}

// The team's name may stand over its bowlers' names, or to the left of them.
function titleInHeader({ cells }: Row, meanings: Meanings): string {
  const names = meanings.findIndex((meaning) => meaning?.endsWith("name"));
  return cells.slice(0, names + 1).find((cell) => /\p{L}/u.test(cell)) ?? "";
}

function rowReader({ meanings, cut }: Panel, header?: Row): (row: Row) => ScoreRow {
  const places = new Map(meanings.map((meaning, column) => [meaning, column]));
  const scores = gameColumns(meanings);
  const isFromTotal = hasOnlyTotals(meanings);
  const absences = columnsWith(meanings, "absence");
  const figuresOn = figuresReader(meanings, header?.cells ?? []);
  return (whole) => {
    const { line, cells } = cut(whole);
    const cell = (meaning: string): string => cells[places.get(meaning) ?? -1] ?? "";
    const games = isFromTotal
      ? [lessHandicap(valueIn(cell("total")), valueIn(cell("handicap")))]
      : scores.map((column) => valueIn(cells[column]));
    const isTitle = !games.some(Boolean);
    return {
      line,
      name: nameInCell(cell("name")) || `${cell("first name")} ${cell("last name")}`.trim(),
      team: valueIn(cell("team") || cell("team number")),
      week: valueIn(cell("week")),
      date: valueIn(cell("date")),
      games,
      game: places.has("score") || isFromTotal ? valueIn(cell("game number")) : undefined,
      absence: absences.map((column) => absenceUnder(header?.cells[column], cells[column])).find(Boolean),
      figures: figuresOn(cells),
      title: isTitle ? cells.filter(Boolean).join(" ") : undefined,
      wholeTitle: isTitle ? filledCells(whole).join(" ") : undefined,
    };
  };
}

// Under "Blind" a yes marks a blind. Under "Status" the word does, but not an A, which may stand for "active".
function absenceUnder(heading = "", cell = ""): GameScore | undefined {
  if (YES.test(cell)) return absenceIn(heading.replace(/^is ?/i, ""));
  return !cell || /^a$/i.test(cell) ? undefined : absenceIn(cell);
}

// A spreadsheet saves a cell that is merged over several rows in the first row only, so an empty team, week or
// date takes the value above it. A column with values in two consecutive rows was not merged, and is left as it
// is.
function filledDown(table: readonly ScoreRow[]): readonly ScoreRow[] {
  return (["team", "week", "date"] as const).reduce((rows, field) => {
    const isMerged = !rows.some((row, index) => row[field] && rows[index - 1]?.[field]);
    if (!isMerged || !rows.some((row) => row[field])) return rows;
    let above = "";
    return rows.map((row) => {
      above = row[field] || above;
      return { ...row, [field]: above };
    });
  }, table);
}
