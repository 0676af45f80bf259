// Reads a roster that is typed with a whole team on each line, such as "Pin Pals: Ann Lee 150, Bob Ray 180".

import { boundedRows, isFootnote } from "../league-rows.ts";
import { type Row, rowOf } from "../rows.ts";
import { isBlank, isNumber, isWords } from "./lines.ts";
import { meansCaptain, withoutRemarks } from "./remarks.ts";
import { SUFFIX, splitOffAverage } from "./typed.ts";

// The last colon before a name ends the team's name, as in "Team 1: Pin Pals: Ann: 150, Bob: 180".
const AFTER_COLON = /^(.+): ?(?=["\p{L}])(.+)$/u;
const AFTER_DASH = /^(.+?) [–—-] (?=["\p{L}])(.+)$/u;
const ABOUT_THE_LEAGUE = /^(league|season|night|day|cent(re|er)|secretary|president|treasurer) ?:/i;
const BETWEEN_BOWLERS = / (?:and|&|\+|\/) /;

interface TeamLine {
  /** Empty if the team is named on the line above. */
  readonly team: string;
  readonly bowlers: readonly Row[];
}

/**
 * Returns a row for each team's name and each bowler, as if they were on lines of their own. Returns undefined if the
 * roster is not typed this way.
 */
export function teamLineRows(text: string, teamSize: number): Row[] | undefined {
  const written = text.split(/\r\n?|\n/).flatMap((line, index) => rowOf(index + 1, [line]) ?? []);
  const rows = [...boundedRows(() => written)].filter((row) => !isFootnote(row));
  const lines = rows.map((row, index) => teamLineOn(row, rows[index - 1], teamSize));
  if (!areTeamLines(lines)) return undefined;
  return rows.flatMap((row, index) => {
    const line = lines[index];
    const isTitle = line?.bowlers.length === 1 && !hasAverage(line.bowlers[0]) && /^team\b/i.test(line.team);
    if (!line || (isTitle && rows[index + 1] && !lines[index + 1])) return ordinaryRow(row);
    return line.team ? [{ line: row.line, cells: [`${line.team}:`] }, ...line.bowlers] : line.bowlers;
  });
}

// "Team 1: Split, Happens" may be just a title. So a list without averages counts only if no line below it is a
// bowler's own.
function areTeamLines(lines: readonly (TeamLine | undefined)[]): boolean {
  const lists = lines.flatMap((line) => (line && line.bowlers.length > 1 ? line : []));
  if (lists.some(({ bowlers }) => bowlers.filter(hasAverage).length > 1)) return true;
  const fromFirst = lines.slice(lines.findIndex(Boolean));
  return fromFirst.every((line) => line?.team) && (lists.length > 0 || fromFirst.some(isLoneBowler));
}

function isLoneBowler(line?: TeamLine): boolean {
  return hasAverage(line?.bowlers[0]);
}

function teamLineOn(row: Row, above: Row | undefined, teamSize: number): TeamLine | undefined {
  const [written = ""] = row.cells;
  if (ABOUT_THE_LEAGUE.test(written)) return undefined;
  const text = withoutRemarks(
    written
      .replace(/(?<![:\t])\t+/g, ", ")
      .replace(/\s+/g, " ")
      .replace(/\b(avg|average):? ?(?=\d)/gi, ""),
  );
  const [, team = "", list = ""] = AFTER_COLON.exec(text) ?? [];
  // A spreadsheet's row may have a colon in a cell, as in "Ann Lee,150,Note: pays cash".
  if (/\t|[,;|]\S/.test(written.slice(0, team.length))) return undefined;
  if (team) return { team: team.trim(), bowlers: bowlersIn(list, row.line, teamSize) };
  const [, dashed = "", rest = text] = AFTER_DASH.exec(text) ?? [];
  const isList = (dashed || above?.cells[0]?.endsWith(":")) && !/\t|\d[,;]\S/.test(written);
  const bowlers = isList ? bowlersIn(rest, row.line, teamSize) : [];
  return bowlers.filter(hasAverage).length > 1 ? { team: dashed, bowlers } : undefined;
}

function bowlersIn(list: string, line: number, teamSize: number): Row[] {
  const entries: string[] = [];
  // With semicolons between the bowlers, a comma is part of a name.
  const parts =
    list.replace(/(?<=\d)\.$/, "").match(list.includes(";") ? /[^;]+/g : /(?:"[^"]*"|[^,])+/g) ?? [];
  for (const part of parts.flatMap((each) => each.split(BETWEEN_BOWLERS)).map((each) => each.trim())) {
    const isTail = isNumber(part) || SUFFIX.test(part.split(" ")[0] ?? "");
    if (isTail && entries.length > 0) entries.push(`${entries.pop()}${isNumber(part) ? "" : ","} ${part}`);
    else if (!isBlank(part) && !meansCaptain(part)) entries.push(part.replace(/, ?(?=\d+$)/, " "));
  }
  const bowlers = entries.map((entry) => splitOffAverage({ line, cells: [entry] }));
  return areSurnamesFirst(bowlers, teamSize) ? withSurnamesJoined(bowlers) : bowlers;
}

// "Lee, Ann 150, Ray, Bob 180" is two bowlers, unless the team has room for four.
function areSurnamesFirst(parts: readonly Row[], teamSize: number): boolean {
  const fits = (part: Row, index: number): boolean =>
    index % 2 === 1 ? hasAverage(part) : !hasAverage(part) && !part.cells[0]?.includes(" ");
  return parts.length > teamSize && parts.length % 2 === 0 && parts.every(fits);
}

function withSurnamesJoined(parts: readonly Row[]): Row[] {
  return parts.flatMap(({ line, cells: [first, ...rest] }, index) =>
    index % 2 === 1 ? { line, cells: [`${parts[index - 1]?.cells[0]}, ${first}`, ...rest] } : [],
  );
}

// A line among the teams' may be a title, or one bowler.
function ordinaryRow({ line, cells: [text = ""] }: Row): Row {
  const bare = withoutRemarks(text).replace(/[,;]\s?(?=\d+$)/, " ");
  return splitOffAverage({ line, cells: [isWords(bare) ? bare : text] });
}

function hasAverage(bowler?: Row): boolean {
  return Boolean(bowler?.cells[1]);
}
