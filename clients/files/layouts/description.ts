// Tells the user how a table is read: in a sentence, and as the top of the table with each column's meaning.

import { FRAMES } from "../../../domain/bowling/frame.ts";
import { MAX_GAMES } from "../../../domain/bowling/series.ts";
import { capitalised } from "../../../domain/capitalised.ts";
import { tableOf } from "../columns.ts";
import { type ColumnsInDoubt, shortList } from "../messages.ts";
import type { Row } from "../rows.ts";
import { scoreColumnsOf, titleOf } from "./entry.ts";
import { FEWEST_BALL_COLUMNS, type Header } from "./header.ts";

const MOST_BALLS = 21;
const USUAL_MOST_GAMES = 6;

const LABELS: Readonly<Record<string, string>> = {
  name: "Bowler's name",
  total: "Score of one game",
  series: "Series, without handicap",
  handicap: "Handicap for each game",
  "series handicap": "Handicap for the series",
  "included handicap": "Handicap, already added to each game",
  game: "Game number",
  marks: "Marks, such as X 7/ 9-",
  frame: "Frame number",
  ball: "Ball number",
  pins: "Pins of one ball",
  ignore: "Ignore this column",
};

/** What each column of a sheet is taken to hold. */
export type Meanings = ReadonlyMap<number, string>;

/** Returns a sentence such as "Scores come from Game 1 to Game 3, and names from Bowler. Not used: Lane." */
export function describeColumns(header: Header, meanings: Meanings): string {
  const columns = [...header.headings.keys()];
  const holding = (pattern: RegExp): number[] =>
    columns.filter((column) => pattern.test(meanings.get(column) ?? ""));
  const scores = scoreColumnsOf({ meanings }).sort((one, other) => one - other);
  const sums = holding(/^(total|series|total with handicap)$/).filter((column) => !scores.includes(column));
  const sources = Object.entries({
    "Scores come": scores,
    names: holding(/name$/),
    dates: holding(/^date$/),
    handicaps: holding(/^(included )?handicap$/),
    "handicaps for the whole series": holding(/^series handicap$/),
  }).flatMap(([what, from]) => (from.length > 0 ? `${what} from ${listOf(header, from)}` : []));
  const unused = columns.filter((column) => header.cells[column] && !meanings.has(column));
  return [
    `${new Intl.ListFormat("en").format(sources)}.`,
    sums.length > 0 && `The scores are checked against ${listOf(header, sums)}.`,
    unused.length > 0 && `Not used: ${listOf(header, unused)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Returns the top of the table. A column in `doubtful` has no meaning, and any other without one is ignored. */
export function columnsTable(
  header: Header,
  sample: readonly Row[],
  meanings: Meanings,
  doubtful: readonly number[] = [],
): ColumnsInDoubt {
  const meaningOf = (column: number): string | undefined =>
    doubtful.includes(column) ? undefined : (meanings.get(column) ?? "ignore");
  const table = tableOf(header.cells, sample, meaningOf, [], Math.max(...meanings.keys(), ...doubtful) + 1);
  const offered = new Set([...possibleMeanings(table), ...meanings.values(), "ignore"]);
  return { ...table, offered: [...offered].map((meaning) => [meaning, labelOf(meaning)]) };
}

// Offers the meanings of frames and balls only if the table has room for them, and something that could be one.
function possibleMeanings({ headings: { length: width }, rows }: ColumnsInDoubt): string[] {
  const numbered = (noun: string, count: number): string[] =>
    Array.from({ length: count }, (_, index) => `${noun} ${index + 1}`);
  const ballColumns = Math.max(
    0,
    ...rows.map((row) => row.filter((cell) => /^(10|[\dxfsg/ -]{1,2}|.*[x/].*)$/i.test(cell)).length),
  );
  return [
    ...["name", "first name", "last name", "date", "total"],
    ...numbered("game", Math.min(width, ballColumns >= FRAMES ? USUAL_MOST_GAMES : MAX_GAMES)),
    ...["series", "total with handicap", "handicap", "series handicap", "included handicap", "game"],
    ...(ballColumns > 0 ? ["marks", "frame", "ball", "pins"] : []),
    ...numbered("frame", ballColumns >= FRAMES / 2 ? FRAMES : 0),
    ...numbered("ball", ballColumns >= FEWEST_BALL_COLUMNS ? MOST_BALLS : Math.min(ballColumns, 3)),
  ];
}

function labelOf(meaning: string): string {
  return LABELS[meaning] ?? capitalised(meaning);
}

// Joins the headings with commas, and writes a run of numbered headings as its first and last: "1 to 10, Total".
function listOf(header: Header, columns: readonly number[]): string {
  const titles = [...new Set(columns.map((column) => titleOf(header, column)))];
  const isNumbered = (index: number): boolean => /\d/.test(titles[index] ?? "");
  const runs = titles.flatMap((title, index) => {
    if (isNumbered(index - 1) && isNumbered(index) && isNumbered(index + 1)) return [];
    return isNumbered(index - 2) && isNumbered(index - 1) && isNumbered(index) ? `…${title}` : title;
  });
  return runs.length === 2 && !runs[1]?.startsWith("…")
    ? runs.join(" and ")
    : shortList(runs).replace(/[,;] …/g, " to ");
}
