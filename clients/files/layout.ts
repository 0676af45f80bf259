// Settles on one layout for a whole sheet, from the rows at its top, or says why none fits.

import type { ScoringName } from "../../domain/bowling/scoring.ts";
import { bodyOf } from "./body.ts";
import { ChoiceNeeded, type Choices } from "./choices.ts";
import type { Layout } from "./entry.ts";
import { type Header, missingFrame, readHeader } from "./header.ts";
import { isKnown, type Meanings, plainHeading, readMeanings } from "./headings.ts";
import { listLayout } from "./layouts/list.ts";
import { areWholeGames, firstMistake, isTitle, plainLayout } from "./layouts/plain.ts";
import { tallLayout } from "./layouts/tall.ts";
import { totalsLayout } from "./layouts/totals.ts";
import { wideLayout } from "./layouts/wide.ts";
import { listed, Report } from "./report.ts";
import type { Row, Rows, Sheet } from "./rows.ts";

const MAX_TITLE_ROWS = 30;
const SAMPLE_ROWS = 200;
const SAMPLE_LENGTH = 100_000;

const LOOKED_FOR =
  "No games were found. Looked for marks or counts on each line, and for headings such as Score, Game 1, Marks, " +
  "Frame 1 to Frame 10, Ball 1, or Frame with Pins.";

export interface Settled {
  readonly layout: Layout;
  readonly header?: Header;
  readonly rows: Rows;
}

/** A row that may be the header, with some of the rows below it. */
interface Candidate {
  readonly header: Header;
  readonly sample: readonly Row[];
  readonly rows: Rows;
}

type Fit = (header: Header, sample: readonly Row[], scoring: ScoringName) => Layout | undefined;

/** Throws one short message if no layout fits. */
export function settleLayout(sheet: Sheet, { columns, name, scoring = "traditional" }: Choices): Settled {
  const candidates = candidatesIn(sheet, readMeanings(columns));
  const top = [...bodyOf(topOf(sheet.loose), undefined, new Report())];
  const firstToFit = (fit: Fit): Settled | undefined =>
    candidates.flatMap(({ header, sample, rows }) => {
      const layout = fit(header, sample, scoring);
      return layout ? { layout, header, rows } : [];
    })[0];
  const withBalls = firstToFit((...table) => tallLayout(...table) ?? wideLayout(...table));
  const hasFrames = candidates.some(({ header }) => header.frames);
  // Whole games need no header, and the marks under an unknown heading are worth more than the total beside them.
  const selfEvident =
    !hasFrames &&
    !columns &&
    areWholeGames(
      top.filter((row) => !isTitle(row, scoring)),
      scoring,
    );
  if (!withBalls && !selfEvident) requireEveryFrame(candidates);
  const headed = withBalls ?? (selfEvident ? undefined : firstToFit(totalsLayout));
  if (headed?.header && name === undefined) requireKnownHeadings(headed.header, headed.layout);
  if (!headed && !selfEvident) refuseAnyHeader(candidates, top, scoring);
  return headed ?? { layout: headerlessLayout(top, scoring), rows: sheet.loose };
}

/** Says which layout it is, and which columns it uses and ignores. */
export function describeLayout({ layout, header }: Settled): string {
  if (!header) return `Layout: ${layout.name}, with no header.`;
  const among = (used: boolean): string[] =>
    header.cells.filter((cell, column) => cell && layout.columns?.includes(column) === used);
  const used = among(true);
  const ignored = among(false).length > 0 ? ` Ignored: ${listed(among(false))}.` : "";
  const nameless = header.fields.name === undefined ? " No column is known to hold names." : "";
  return `Layout: ${layout.name}, under the header on line ${header.line}. Used: ${withRuns(used)}.${ignored}${nameless}`;
}

function topOf(rows: Rows): Row[] {
  const top: Row[] = [];
  let length = 0;
  for (const row of rows()) {
    length += row.cells.join().length;
    if (top.push(row) === MAX_TITLE_ROWS + SAMPLE_ROWS || length > SAMPLE_LENGTH) break;
  }
  return top;
}

function candidatesIn({ tables }: Sheet, meanings: Meanings): Candidate[] {
  const tops = tables.map((rows) => ({ rows, top: topOf(rows) }));
  const titles = tops.flatMap(({ rows, top }) =>
    top.slice(0, MAX_TITLE_ROWS).map((row) => ({ rows, top, row })),
  );
  const written = new Set(titles.flatMap(({ row }) => (meanings.size > 0 ? row.cells.map(plainHeading) : [])));
  const absent = [...meanings.keys()].filter((heading) => !written.has(heading));
  if (absent.length > 0) throw new Error(`The file has no heading ${listed(absent)}, which --columns names.`);
  return titles.flatMap(({ rows, top, row }) => {
    const header = readHeader(row, meanings);
    return isHeaderLike(header) ? { header, sample: [...bodyOf(top, header, new Report())], rows } : [];
  });
}

// Unless it numbers the frames or the balls, a header has no figures: `Total,294` is a footer.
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

// Names and dates may be hiding under headings in another language.
function requireKnownHeadings(header: Header, { columns = [] }: Layout): void {
  const { name, date, total } = header.fields;
  const checked = total !== undefined && columns.length > 1;
  if (name !== undefined || date !== undefined || checked || unknownIn(header).length === 0) return;
  const problem = `No column is known to hold names or dates, and these are not understood: ${listed(unknownIn(header))}.`;
  throw new ChoiceNeeded(problem, "columns", unknownIn(header));
}

// Figures under a header that fits no layout are not games, though some might pass for them.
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
    throw new Error(`${LOOKED_FOR} This seems to be a summary, as a column counts games.`);
  const unknown = unknownIn(header);
  if (unknown.length === 0) throw new Error(LOOKED_FOR);
  throw new ChoiceNeeded(`${LOOKED_FOR} These are not understood: ${listed(unknown)}.`, "columns", unknown);
}

// Only a game has a strike or a spare in it.
function areMarks(rows: readonly Row[], scoring: ScoringName): boolean {
  const marked = rows.some(({ cells }) => /(^|\s)(x|[\d-]\/)(\s|$)/i.test(cells.join(" ")));
  return marked && plainLayout(rows, scoring) !== undefined;
}

function headerlessLayout(top: readonly Row[], scoring: ScoringName): Layout {
  const hasGame = top.some((row) => areWholeGames([row], scoring));
  const layout = (hasGame ? undefined : listLayout(top, scoring)) ?? plainLayout(top, scoring);
  if (layout) return layout;
  throw new Error([firstMistake(top, scoring), LOOKED_FOR].filter(Boolean).join("\n"));
}

function unknownIn({ cells, headings }: Header): string[] {
  return cells.filter((cell, column) => /\p{L}/u.test(cell) && !isKnown(headings[column] ?? ""));
}

// Numbered headings that stand together are given as their first and last.
function withRuns(headings: readonly string[]): string {
  const isNumbered = (index: number): boolean => /\d/.test(headings[index] ?? "");
  const ends = headings.map((heading, index) =>
    isNumbered(index - 1) && isNumbered(index) && isNumbered(index + 1) ? "…" : listed([heading]),
  );
  return ends.join(", ").replace(/(, …)+, /g, " to ");
}
