// Detects a sheet's layout, which is how it arranges games in rows and columns, from the rows at its top. If that is
// in doubt it asks the user, and if no layout fits it explains why.

import { SCORINGS, type ScoringName, scoringOf } from "../../../domain/bowling/scoring.ts";
import { ChoiceNeeded, type Choices, type ColumnsInDoubt, type Report, shortList } from "../messages.ts";
import type { Row, Sheet } from "../rows.ts";
import { joinBlocks, type Table } from "./blocks.ts";
import { carryDown } from "./carried.ts";
import { columnsTable, describeColumns, type Meanings } from "./description.ts";
import { columnsIn, doubtsAbout, evidentMeaning, titlesOf, unknownColumns } from "./doubts.ts";
import {
  COMMON_FIELDS,
  type Doubt,
  type Entry,
  type Layout,
  lookLikeScores,
  meaningsOf,
  scoreColumnsOf,
  valuesIn,
  whyNoBalls,
} from "./entry.ts";
import { figureListLayout, seemToBeTotals } from "./figures.ts";
import { GAMES_DOWN, gamesDownTable, hasGamesDown } from "./games-down.ts";
import { countKnown, type Header, isAside, meaningOf, readChoice, readHeader } from "./header.ts";
import { areWholeGames, firstMistake, gamePerLineLayout } from "./headerless.ts";
import { bareTable, findTable, isBlankForm, sampleOf, topRows } from "./table.ts";
import { tallLayout } from "./tall.ts";
import { dateInTitle, playedOn } from "./title.ts";
import { totalsLayout } from "./totals.ts";
import { wideLayout } from "./wide.ts";

const MOST_PROBLEMS = 3;
const NO_GAMES = "No games were found.";
const LOOKED_FOR =
  `${NO_GAMES} Pinfall looked for marks or scores on each line, and for headings such as Score, Game 1, Marks, ` +
  "Frame 1 to Frame 10, Ball 1, or Frame with Pins.";
const NO_BALLS =
  "The frames hold only pins or scores, so the balls cannot be known, and no column has a total.";
const SUMMARY = `${NO_GAMES} This seems to be a summary or standings, as a column counts games.`;
const BLANK_FORM = `${NO_GAMES} The file seems to be a form that has not been filled in.`;

export interface DetectedLayout {
  /** A few sentences for the user. */
  readonly description: string;
  readonly columns?: ColumnsInDoubt;
  readonly read: (report: Report) => Iterable<Entry>;
}

interface TableOfGames extends Table {
  readonly sample: readonly Row[];
  readonly layout: Layout;
  /** A sentence on what was carried down, for the user. */
  readonly summary?: string;
}

/** Throws a ChoiceNeeded if the user must say what some columns hold, or one short message if no layout fits. */
export function detectLayout(sheet: Sheet, choices: Choices): DetectedLayout {
  const { scoring = "traditional" } = choices;
  const choice = readChoice(choices.columns, SCORINGS[scoring]);
  const sideways = gamesDownTable(sheet, choice);
  if (sideways) return readTable(sideways, choices);
  const found = findTable(sheet, choice, scoring);
  const isUnheaded = !found || countKnown(found.header) === 0;
  if (isUnheaded && choice.byPosition.size === 0 && hasGamesDown(sheet, choice)) throw new Error(GAMES_DOWN);
  const layout = !found && choice.byPosition.size === 0 && headerlessLayout(sheet, scoring);
  if (layout) return { description: layout.summary, read: (report) => layout.read(sheet.loose(), report) };
  const { header, top, rows } = found ?? bareTable(sheet, scoring);
  return readTable({ header: readHeader(header, choice), top, rows }, choices);
}

/**
 * True if the sheet can be read, or has scores whose columns need a question. An answer by position is for one
 * sheet, so it is not applied here: it could turn a sheet of dues into games.
 */
export function seemsToHaveGames(sheet: Sheet, choices: Choices): boolean {
  const columns = [...readChoice(choices.columns).byHeading].map((pair) => pair.join("=")).join();
  try {
    return !!detectLayout(sheet, { ...choices, columns });
  } catch (error) {
    const { rows = [], meanings = [] } = (error instanceof ChoiceNeeded && error.table) || {};
    const cells = rows.flatMap((row) => row.filter((_, column) => meanings[column] !== "ignore"));
    return cells.some((cell) => lookLikeScores([cell], scoringOf(choices)) || /^(x|\d\/)$/i.test(cell));
  }
}

// Returns undefined for rows of totals whose columns the user must explain.
function headerlessLayout(sheet: Sheet, scoring: ScoringName): Layout | undefined {
  const top = sampleOf(topRows(sheet.loose));
  const hasGame = top.some((row) => areWholeGames([row], scoring));
  if (!hasGame && top[0]?.cells[0] === "1" && isBlankForm(top)) throw new Error(BLANK_FORM);
  const figures = hasGame ? undefined : figureListLayout(top, scoring);
  if (figures || (!hasGame && seemToBeTotals(top, scoring))) return figures;
  const refusal = whyNoBalls(scoring);
  if (refusal) throw new Error(`No totals were found. ${refusal}`);
  const layout = gamePerLineLayout(top, scoring);
  if (layout) return layout;
  throw new Error([firstMistake(top, scoring), LOOKED_FOR].filter(Boolean).join("\n"));
}

// The layout reads the joined table, but the user is shown the columns of the sheet itself.
function readTable(table: Table, { name, scoring = "traditional" }: Choices): DetectedLayout {
  const { sourcesOf, summary, ...joined } = joinBlocks(table);
  const shown = sampleOf(table.top, table.header);
  const games = gamesIn(joined, scoring);
  if (!games) throw whyNoLayout(table.header, shown);
  const { header, rows, sample, layout } = games;
  const meanings = new Map<number, string>();
  for (const [column, meaning] of layout.meanings ?? [])
    for (const source of sourcesOf(column)) meanings.set(source, meaning);
  const doubts = doubtsAbout(header, sample, layout, name !== undefined).map((doubt) => ({
    ...doubt,
    columns: doubt.columns.flatMap(sourcesOf),
  }));
  if (doubts.length > 0) throw questionOf(table.header, shown, meanings, doubts);
  const showing = (doubtful?: number[]): ColumnsInDoubt =>
    columnsTable(table.header, shown, meanings, doubtful);
  const date = dateInTitle(table.top, games, sample, layout);
  const dated = date && `The date, ${date}, comes from the title.`;
  const read: DetectedLayout["read"] = (report) =>
    layout.read(rows(), report, (column) => (report.table ??= showing(sourcesOf(column))));
  return {
    description: [summary, layout.summary, describeColumns(table.header, meanings), games.summary, dated]
      .filter(Boolean)
      .join(" "),
    columns: showing(),
    read: date ? (report) => playedOn(date, read(report)) : read,
  };
}

// The layout is found again once names are carried down, because a table's arithmetic goes bowler by bowler.
function gamesIn(table: Table, scoring: ScoringName): TableOfGames | undefined {
  const written = sampleOf(table.top, table.header);
  const first = layoutOf(table.header, written, scoring);
  const filled = first && carryDown(table, written, first);
  if (!filled) return first && { ...table, sample: written, layout: first };
  const sample = sampleOf(filled.top, filled.header);
  return { ...filled, sample, layout: layoutOf(filled.header, sample, scoring) ?? first };
}

// A form's zeros under frames and no names would otherwise be read as games of gutter balls.
function layoutOf(header: Header, sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  if (
    isBlankForm(sample) &&
    valuesIn(sample, header.fields.name).length === 0 &&
    header.fields.frame === undefined
  )
    return undefined;
  return (
    tallLayout(header, sample, scoring) ??
    wideLayout(header, sample, scoring) ??
    totalsLayout(header, sample, scoring)
  );
}

function questionOf(
  header: Header,
  sample: readonly Row[],
  meanings: Meanings,
  doubts: readonly Doubt[],
): ChoiceNeeded {
  const columns = [...new Set(doubts.flatMap((doubt) => doubt.columns))].sort((one, other) => one - other);
  const problems = doubts.slice(0, MOST_PROBLEMS).map(({ problem }) => problem.replace(/^column /, "Column "));
  const headings = columns.map((column) => header.cells[column] || `column ${column + 1}`);
  return new ChoiceNeeded(
    problems.join(" "),
    "columns",
    headings,
    columnsTable(header, sample, meanings, columns),
  );
}

function whyNoLayout(header: Header, sample: readonly Row[]): Error {
  const { frames, fields, given, cells } = header;
  if (sample.length === 0 || isBlankForm(sample)) return new Error(BLANK_FORM);
  if (frames) return new Error(NO_BALLS);
  if (fields.gameCount !== undefined) return new Error(SUMMARY);
  const known = knownMeanings(header, sample);
  const ask = (columns: number[], problem: string): Error =>
    questionOf(header, sample, known, [{ columns, problem }]);
  if (given.includes("by position")) return ask([], whyNoScores(header, sample, known));
  const open = columnsIn(header, sample).filter(
    (column) => !known.has(column) && !given[column] && !isAside(header, column),
  );
  if (cells.length === 0)
    return ask(open, "The file has no headings, and nothing shows which of its figures are games.");
  const unknown = unknownColumns(header);
  const doubtful = open.filter(
    (column) => unknown.includes(column) || lookLikeScores(valuesIn(sample, column), header),
  );
  if (doubtful.length + unknown.length === 0) return new Error(LOOKED_FOR);
  return ask(
    doubtful,
    `${NO_GAMES} These are not understood: ${titlesOf(header, doubtful.length > 0 ? doubtful : unknown)}.`,
  );
}

// Says what is wrong with this very answer, so that the user does not get the same question back.
function whyNoScores(header: Header, sample: readonly Row[], meanings: Meanings): string {
  const chosen = scoreColumnsOf({ meanings });
  const values = chosen.flatMap((column) => valuesIn(sample, column)[0] ?? []);
  const reason =
    chosen.length > 0
      ? `${titlesOf(header, chosen)} cannot be read as games, with ${shortList(values) || "nothing"} at the top`
      : `you chose only ${shortList([...new Set(meanings.values())]) || "to ignore columns"}`;
  return `With those meanings, no column holds scores: ${reason}. Choose the columns that do.`;
}

// Returns the meanings with which a question starts when no layout fits. With no headings, those are the first
// columns of dates and of names.
function knownMeanings(header: Header, sample: readonly Row[]): Meanings {
  const { cells, given, kinds } = header;
  const meanings = new Map(
    meaningsOf(header, [...COMMON_FIELDS, "total", "withHandicap", "frame", "ball", "pins"]),
  );
  for (const column of columnsIn(header, sample)) {
    const evident = cells.length === 0 && !given[column] && evidentMeaning(sample, column);
    const meaning = evident || ((given[column] || !kinds[column]) && meaningOf(header, column));
    if (meaning && !(evident && [...meanings.values()].includes(evident))) meanings.set(column, meaning);
  }
  return meanings;
}
