// Detects a sheet's layout, which is how it arranges games in rows and columns, from the rows at its top. If no
// layout fits, it explains why.

import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import type { ColumnChoice } from "../columns.ts";
import { normalizeHeading } from "../headings.ts";
import { ChoiceNeeded, type Choices, Report, shortList } from "../messages.ts";
import type { Row, Rows, Sheet } from "../rows.ts";
import { bodyOf, type Layout } from "./entry.ts";
import { type Header, isKnownHeading, missingFrame, readAliases, readHeader } from "./header.ts";
import { areWholeGames, figureListLayout, firstMistake, gamePerLineLayout, isTitle } from "./headerless.ts";
import { tallLayout } from "./tall.ts";
import { totalsLayout } from "./totals.ts";
import { wideLayout } from "./wide.ts";

const MAX_TITLE_ROWS = 30;
const SAMPLE_ROWS = 200;
const SAMPLE_LENGTH = 100_000;

const NO_GAMES_MESSAGE =
  "No games were found. Looked for marks or counts on each line, and for headings such as Score, Game 1, Marks, " +
  "Frame 1 to Frame 10, Ball 1, or Frame with Pins.";

export interface DetectedLayout {
  readonly layout: Layout;
  readonly header?: Header;
  readonly rows: Rows;
}

/** A row that may be the header, with a sample of the rows below it. */
interface Candidate {
  readonly header: Header;
  readonly sample: readonly Row[];
  readonly rows: Rows;
}

type Fit = (header: Header, sample: readonly Row[], scoring: ScoringName) => Layout | undefined;

/**
 * Returns the first layout that fits, trying them in this order: a header with columns of balls; whole games
 * with no header; a header with columns of totals; any other layout with no header. Throws one short message if
 * none fits.
 */
export function detectLayout(
  sheet: Sheet,
  { columns, name, scoring = "traditional" }: Choices,
): DetectedLayout {
  const candidates = candidatesIn(sheet, readAliases(columns));
  const top = [...bodyOf(topRows(sheet.loose), undefined, new Report())];
  const firstToFit = (fit: Fit): DetectedLayout | undefined =>
    candidates.flatMap(({ header, sample, rows }) => {
      const layout = fit(header, sample, scoring);
      return layout ? { layout, header, rows } : [];
    })[0];
  const withBalls = firstToFit((...table) => tallLayout(...table) ?? wideLayout(...table));
  const hasFrames = candidates.some(({ header }) => header.frames);
  // Rows that are whole games can be read with no header. Suppose that the header is `Name,Line,Score`, with
  // marks under the unknown heading Line. Reading by the header would keep only the scores, and lose the balls.
  const needsNoHeader =
    !hasFrames &&
    !columns &&
    areWholeGames(
      top.filter((row) => !isTitle(row, scoring)),
      scoring,
    );
  if (!withBalls && !needsNoHeader) requireEveryFrame(candidates);
  const headed = withBalls ?? (needsNoHeader ? undefined : firstToFit(totalsLayout));
  if (headed?.header && name === undefined) requireKnownHeadings(headed.header, headed.layout);
  if (!headed && !needsNoHeader) refuseAnyHeader(candidates, top, scoring);
  return headed ?? { layout: headerlessLayout(top, scoring), rows: sheet.loose };
}

/** Returns a description for the user: the layout's name, and the columns that are used and ignored. */
export function describeLayout({ layout, header }: DetectedLayout): string {
  if (!header) return `Layout: ${layout.name}, with no header.`;
  const among = (used: boolean): string[] =>
    header.cells.filter((cell, column) => cell && layout.columns?.includes(column) === used);
  const used = among(true);
  const ignored = among(false).length > 0 ? ` Ignored: ${shortList(among(false))}.` : "";
  const nameless = header.fields.name === undefined ? " No column is known to hold names." : "";
  return `Layout: ${layout.name}, under the header on line ${header.line}. Used: ${abbreviateRuns(used)}.${ignored}${nameless}`;
}

function topRows(rows: Rows): Row[] {
  const top: Row[] = [];
  let length = 0;
  for (const row of rows()) {
    length += row.cells.join().length;
    if (top.push(row) === MAX_TITLE_ROWS + SAMPLE_ROWS || length > SAMPLE_LENGTH) break;
  }
  return top;
}

function candidatesIn({ tables }: Sheet, aliases: ColumnChoice): Candidate[] {
  const tops = tables.map((rows) => ({ rows, top: topRows(rows) }));
  const titles = tops.flatMap(({ rows, top }) =>
    top.slice(0, MAX_TITLE_ROWS).map((row) => ({ rows, top, row })),
  );
  const written = new Set(
    titles.flatMap(({ row }) => (aliases.byHeading.size > 0 ? row.cells.map(normalizeHeading) : [])),
  );
  const absent = [...aliases.byHeading.keys()].filter((heading) => !written.has(heading));
  if (absent.length > 0)
    throw new Error(`The file has no heading ${shortList(absent)}, which --columns names.`);
  return titles.flatMap(({ rows, top, row }) => {
    const header = readHeader(row, aliases);
    return isHeaderLike(header) ? { header, sample: [...bodyOf(top, header, new Report())], rows } : [];
  });
}

// True if the row could be a header. That is so if it numbers the frames or the balls, or has a heading for
// marks. Any other row must have a word and no number above 10, so that a footer such as `Total,294` is not
// taken for a header.
function isHeaderLike({ headings, frames, balls, fields }: Header): boolean {
  if (frames || balls.length > 3 || fields.marks !== undefined) return true;
  const figures = headings.filter((heading) => /^[\d ]+$/.test(heading));
  return headings.some((heading) => /\p{L}/u.test(heading)) && figures.every((figure) => Number(figure) <= 10);
}

function requireEveryFrame(candidates: readonly Candidate[]): void {
  for (const { header } of candidates) {
    const frame = Object.keys(header.fields).length > 0 && missingFrame(header);
    if (frame) throw new Error(`The header on line ${header.line} has no column for frame ${frame}.`);
  }
}

// Throws a ChoiceNeeded if the header has unknown headings, and no column is known to hold names or dates. The
// names and dates may be under headings in another language, such as Spieler and Datum, and would otherwise be
// dropped. It does not throw if the layout reads several columns and the header has a column of totals.
function requireKnownHeadings(header: Header, { columns = [] }: Layout): void {
  const { name, date, total } = header.fields;
  const checked = total !== undefined && columns.length > 1;
  if (name !== undefined || date !== undefined || checked || unknownHeadings(header).length === 0) return;
  const problem = `No column is known to hold names or dates, and these are not understood: ${shortList(unknownHeadings(header))}.`;
  throw new ChoiceNeeded(problem, "columns", unknownHeadings(header));
}

// Throws if the sheet has a header that fits no layout. Under `name,strikes,spares,splits`, the row `Jo,6,3,2`
// is not a game, but the layouts with no header would read it as one.
function refuseAnyHeader(candidates: readonly Candidate[], top: readonly Row[], scoring: ScoringName): void {
  const first = top.find((row) => !isTitle(row, scoring));
  const found = candidates.findLast(({ header, sample }) => {
    const width = header.cells.filter(Boolean).length;
    const isAbove = header.line < (first?.line ?? Number.POSITIVE_INFINITY) || header.frames;
    const hasYear = header.cells.some((cell) => /\d{4}/.test(cell));
    return (
      isAbove && !hasYear && width > 1 && sample.some(({ cells }) => cells.filter(Boolean).length === width)
    );
  });
  if (!found || areMarks(found.sample, scoring)) return;
  const { header } = found;
  if (header.frames)
    throw new Error(
      "The frames hold only pins or scores, so the balls cannot be known, and no column has a total.",
    );
  if (header.fields.gameCount !== undefined)
    throw new Error(`${NO_GAMES_MESSAGE} This seems to be a summary, as a column counts games.`);
  const unknown = unknownHeadings(header);
  if (unknown.length === 0) throw new Error(NO_GAMES_MESSAGE);
  throw new ChoiceNeeded(
    `${NO_GAMES_MESSAGE} These are not understood: ${shortList(unknown)}.`,
    "columns",
    unknown,
  );
}

// True if the rows can be read as games and have a strike or a spare in them, which a table of other numbers
// never has.
function areMarks(rows: readonly Row[], scoring: ScoringName): boolean {
  const marked = rows.some(({ cells }) => /(^|\s)(x|[\d-]\/)(\s|$)/i.test(cells.join(" ")));
  return marked && gamePerLineLayout(rows, scoring) !== undefined;
}

function headerlessLayout(top: readonly Row[], scoring: ScoringName): Layout {
  const hasGame = top.some((row) => areWholeGames([row], scoring));
  const layout = (hasGame ? undefined : figureListLayout(top, scoring)) ?? gamePerLineLayout(top, scoring);
  if (layout) return layout;
  throw new Error([firstMistake(top, scoring), NO_GAMES_MESSAGE].filter(Boolean).join("\n"));
}

function unknownHeadings({ cells, headings }: Header): string[] {
  return cells.filter((cell, column) => /\p{L}/u.test(cell) && !isKnownHeading(headings[column] ?? ""));
}

// Joins the headings with commas, and writes a run of numbered headings as its first and last: "Name, 1 to 10,
// Total".
function abbreviateRuns(headings: readonly string[]): string {
  const isNumbered = (index: number): boolean => /\d/.test(headings[index] ?? "");
  const ends = headings.map((heading, index) =>
    isNumbered(index - 1) && isNumbered(index) && isNumbered(index + 1) ? "…" : shortList([heading]),
  );
  return ends.join(", ").replace(/(, …)+, /g, " to ");
}
