// Finds the date of a night in the title above its table, as in "Tuesday Mixed - Week 3 - 09/22/2026".

import { nameKey } from "../names.ts";
import type { Row } from "../rows.ts";
import { isDate, type Table } from "./blocks.ts";
import { type Entry, type Layout, nameIn, scoreColumnsOf, valuesIn } from "./entry.ts";
import { MONTH } from "./headerless.ts";

const MOST_GAMES_IN_A_NIGHT = 6;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const DATE = new RegExp(
  String.raw`\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}|` +
    String.raw`(?:${DAY}[ -]${MONTH}|${MONTH} ${DAY})(?:,? |-)\d{4})\b`,
  "gi",
);
// These words give the date of the report or of the season, which need not be a day on which anybody bowled.
const OTHER_DATE = /\b(print|export|updat|creat|generat|start|as of|since|from|thr(u|ough)|until|end(s|ing))/i;

/** Returns the title's date, if the sheet's `top` has no other date and the games could all be one night's. */
export function dateInTitle(
  top: readonly Row[],
  games: Table,
  sample: readonly Row[],
  layout: Layout,
): string | undefined {
  const { header } = games;
  if (header.fields.date !== undefined) return undefined;
  const textOf = (rows: readonly Row[]): string => rows.map(({ cells }) => cells.join(" ")).join("\n");
  const title = top.filter(({ line }) => line < header.line).map((row) => textOf([row]));
  const [date, ...others] = new Set(textOf(top).match(DATE));
  const isNights = date && title.some((text) => text.includes(date) && !OTHER_DATE.test(text));
  return isNights && others.length === 0 && isDate(date) && isOneNight(games, sample, layout)
    ? date
    : undefined;
}

function isOneNight({ header }: Table, sample: readonly Row[], layout: Layout): boolean {
  const week = header.headings.findIndex((heading) => /^(week|wk)\b/.test(heading));
  const names = sample.map(({ cells }) => nameKey(nameIn(cells, header) ?? ""));
  const mostRows = layout.totalsOnly && scoreColumnsOf(layout).length > 1 ? 1 : MOST_GAMES_IN_A_NIGHT;
  const counted = header.names.length > 0 ? names.filter(Boolean) : names;
  return (
    new Set(valuesIn(sample, week)).size <= 1 &&
    counted.every((name) => counted.filter((other) => other === name).length <= mostRows)
  );
}

export function* playedOn(date: string, entries: Iterable<Entry>): Generator<Entry> {
  for (const entry of entries) yield { ...entry, written: { ...entry.written, date } };
}
