// Finds the columns that the user must explain: a repeated heading, or an unused column that looks like scores or
// names. Reading on without them could drop games, or give them to the wrong bowler.

import { shortList } from "../messages.ts";
import type { Row } from "../rows.ts";
import { isAbsence } from "./absences.ts";
import { repeatsIn } from "./blocks.ts";
import { type Doubt, type Layout, lookLikeScores, titleOf, valuesIn } from "./entry.ts";
import { type Field, type Header, isAside, isKnownHeading, MAX_COLUMNS } from "./header.ts";

const NAME = /^\p{L}[\p{L}\p{M}.'’-]+(,? [\p{L}\p{M}.'’-]+){0,3}$/u;
const NOT_A_NAME =
  /^(yes|no|true|false|win|won|loss|lost|tie|draw|home|away|male|female|left|right|league|practice|casual|[x-]+|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)$/i;
const DATE = /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2})\b/;
const NAME_FIELDS: readonly (Field | undefined)[] = ["name", "firstName", "lastName", undefined];
const SCORE_FIELDS: readonly (Field | undefined)[] = ["game", "total", "firstName", "lastName", undefined];

/** `hasName` is true if the user has said whose games these are. */
export function doubtsAbout(header: Header, sample: readonly Row[], layout: Layout, hasName: boolean): Doubt[] {
  const unused = columnsIn(header, sample).filter((column) => isUnexplained(header, layout, column));
  const looking = (what: string, test: (column: number) => boolean): Doubt[] => {
    const columns = unused.filter(test);
    const verb = columns.length > 1 ? "look" : "looks";
    return [{ columns, problem: `${titlesOf(header, columns)} ${verb} like ${what}, and would be left out.` }];
  };
  return distinct([
    ...repeatedHeadings(header, layout),
    ...repeatedMeanings(header, layout),
    ...(layout.doubts ?? []),
    ...(hasName ? [] : unknownLabels(header, layout)),
    ...teamOrBowler(
      header,
      unused.filter((column) => holdsNames(header, sample, column)),
    ),
    ...looking("scores", (column) => !!layout.totalsOnly && holdsScores(header, sample, column)),
    ...looking(
      "names",
      (column) => !(hasName && header.names.length === 0) && holdsNames(header, sample, column),
    ),
    ...looking(
      "dates",
      (column) => !hasName && header.fields.date === undefined && isMostly(valuesIn(sample, column), DATE),
    ),
  ]);
}

/** Returns the columns whose headings are words that Pinfall does not know. */
export function unknownColumns({ cells, headings }: Header): number[] {
  return [...headings.keys()].filter(
    (column) => /\p{L}/u.test(cells[column] ?? "") && !isKnownHeading(headings[column] ?? ""),
  );
}

/** Returns the header's columns, and any further ones that most rows fill. */
export function columnsIn({ headings }: Header, sample: readonly Row[]): number[] {
  const widths = sample.map(({ cells }) => cells.findLastIndex(Boolean) + 1).sort((one, other) => one - other);
  const usual = widths[Math.floor((widths.length - 1) / 2)] ?? 0;
  return Array.from({ length: Math.max(headings.length, Math.min(usual, MAX_COLUMNS)) }, (_, column) => column);
}

export function titlesOf(header: Header, columns: readonly number[]): string {
  return shortList([...new Set(columns.map((column) => titleOf(header, column)))]);
}

function isUnexplained(header: Header, { meanings, explained }: Layout, column: number): boolean {
  return (
    !meanings?.has(column) && !explained?.includes(column) && !header.given[column] && !isAside(header, column)
  );
}

// Only the repeats of a column that is read matter. If the names or dates do not repeat, the first of the columns
// is in doubt too, because the scratch games may be either set.
function repeatedHeadings(header: Header, { meanings, explained = [], totalsOnly }: Layout): Doubt[] {
  const isSettled = (column: number): boolean => header.given[column] === "by position";
  const repeats = [...repeatsIn(header)].filter(([column, first]) => {
    const isSum =
      /^(series|total with handicap)$/.test(meanings?.get(first) ?? "") ||
      (!totalsOnly && header.kinds[first] === "total");
    const isNumbered = header.balls.includes(column) || header.frames?.flat().includes(column);
    const isRead = meanings?.has(first) && (isNumbered || !meanings.has(column)) && !explained.includes(column);
    return isRead && !isSum && !isSettled(column);
  });
  const hasBlocks = repeats.some(([column]) => /^(name|date|firstName)$/.test(header.kinds[column] ?? ""));
  const columns = repeats.flatMap(([column, first]) =>
    hasBlocks || isSettled(first) ? [column] : [first, column],
  );
  const problem =
    `The file has ${titlesOf(header, columns)} more than once. If the repeats are more games, such as another ` +
    "bowler's, give them the same meanings. Otherwise have them ignored.";
  return [{ columns, problem }];
}

// Of two columns that the user calls the name, only one could be read.
function repeatedMeanings(header: Header, { meanings, explained = [] }: Layout): Doubt[] {
  const columns = [...repeatsIn(header)].flatMap(([column, first]) => {
    const isSingle = /name$|^date$|^(series |included )?handicap$/.test(meanings?.get(first) ?? "");
    return isSingle && header.given[column] && !explained.includes(column) ? column : [];
  });
  const problem =
    `Another column already has the meaning that you gave ${titlesOf(header, columns)}. Each game has one date, ` +
    "one handicap and one name, which may be split into a first name and a last name.";
  return [{ columns, problem }];
}

// The names and dates may be under headings in another language, such as Spieler and Datum, and would otherwise be
// dropped. A table whose scores agree with its own totals is taken to be understood.
function unknownLabels(header: Header, { meanings }: Layout): Doubt[] {
  const { name, date, total } = header.fields;
  const isChecked = total !== undefined && (meanings?.size ?? 0) > 1;
  if (name !== undefined || date !== undefined || isChecked) return [];
  const columns = unknownColumns(header).filter((column) => !isAside(header, column) && !meanings?.has(column));
  return [
    {
      columns,
      problem: `No column is known to hold names or dates, and these are not understood: ${titlesOf(header, columns)}.`,
    },
  ];
}

// Team stands in for the name only if no other column could be the bowler.
function teamOrBowler(header: Header, named: readonly number[]): Doubt[] {
  const { name = -1 } = header.fields;
  if (named.length === 0 || header.headings[name] !== "team") return [];
  const columns = [name, ...named];
  return [{ columns, problem: `The bowlers' names could be in any of ${titlesOf(header, columns)}.` }];
}

// Beside frames that hold only pins or running scores, the numbered columns are understood and not games.
function holdsScores(header: Header, sample: readonly Row[], column: number): boolean {
  const { kinds, frames } = header;
  return (
    SCORE_FIELDS.includes(kinds[column]) &&
    !frames?.flat().includes(column) &&
    lookLikeScores(valuesIn(sample, column), header)
  );
}

// Beside a column of names, a word that never changes, or that is in lower case, is a remark and not a name.
function holdsNames({ kinds, names, headings }: Header, sample: readonly Row[], column: number): boolean {
  const values = valuesIn(sample, column);
  const words = values.filter((value) => !NOT_A_NAME.test(value) && !isAbsence(value));
  if (!NAME_FIELDS.includes(kinds[column]) || 2 * words.length <= sample.length || !isMostly(words, NAME))
    return false;
  if (names.length === 0 || headings[names[0] ?? -1] === "team") return true;
  if (kinds[column] === "name" && names.length > 1) return false;
  return (words.length === 1 || new Set(words).size > 1) && isMostly(words, /^\P{Ll}/u);
}

/** Returns "date" or "name" for a column with no heading, if its values show that it is one. */
export function evidentMeaning(sample: readonly Row[], column: number): string | undefined {
  const values = valuesIn(sample, column);
  if (isMostly(values, DATE)) return "date";
  return isMostly(values, NAME) ? "name" : undefined;
}

function isMostly(values: readonly string[], pattern: RegExp): boolean {
  return 2 * values.filter((value) => pattern.test(value)).length > values.length;
}

// Keeps the doubts that add a column to those before them.
function distinct(doubts: readonly Doubt[]): Doubt[] {
  const seen = new Set<number>();
  return doubts.filter(({ columns }) => {
    const isNew = columns.some((column) => !seen.has(column));
    for (const column of columns) seen.add(column);
    return isNew;
  });
}
