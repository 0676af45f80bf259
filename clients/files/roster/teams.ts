// Works out which team each line of a roster is on, from a column of teams or from the titles above the bowlers.

import { filledCells } from "../league-rows.ts";
import { nameKey } from "../names.ts";
import { faultAt, type RosterLine, TEAM_TITLE } from "./lines.ts";
import { leftOut } from "./table.ts";

const ASK_FOR_COLONS = "Put a colon after each team's name, and “Subs:” above the substitutes.";
// "3 - Pin Pals" is team 3, but "7-10 Split" is all name.
const TEAM_NUMBER = /^team ?#?(\d+)|^#?(\d+) [–—-] \p{L}/iu;
const BEFORE_TEAM_NAME = /^team(?: name| ?#?\d*) ?[:–—-] ?(?=\S)|^#?\d+ [–—-] (?=\p{L})/iu;

export interface AssignedLines {
  readonly assigned: readonly RosterLine[];
  readonly notes: readonly string[];
}

/** Assigns teams in a roster that has a team column. */
export function teamsBeside(lines: readonly RosterLine[]): AssignedLines {
  // Lines above the first bowler are the roster's title, and are left out. But if that bowler's line has no
  // team, the line just above the bowler is kept, since that line names the team.
  const first = lines.findIndex(({ name }) => name);
  const above = lines.slice(0, Math.max(0, lines[first]?.team ? first : first - 1));
  const { assigned, notes } = resolveEmptyTeams(lines.slice(above.length));
  return { assigned, notes: [...notesOn(above), ...notes] };
}

/**
 * Decides what a bowler's empty team cell means. Normally the bowler is a substitute. But if each team is named
 * only once, and there are at least as many empty team cells as named ones, the sheet is taken to have merged
 * cells, and the bowler is on the team above.
 */
function resolveEmptyTeams(lines: readonly RosterLine[]): AssignedLines {
  const named = lines.filter(({ team }) => team);
  const gaps = lines.filter(({ name, team, isOnSubstitutesTeam: teamless }) => name && !team && !teamless);
  if (gaps.length === 0) return { assigned: lines, notes: [] };
  const isNamedOnce = new Set(named.map(({ team }) => nameKey(team))).size === named.length;
  if (!isNamedOnce || gaps.length < named.length)
    return { assigned: lines, notes: ["Bowlers with no team are substitutes."] };
  const starts = lines.filter(({ team, isOnSubstitutesTeam: teamless }) => team || teamless);
  return { assigned: filledDown(lines, starts), notes: ["Bowlers with no team are on the team above them."] };
}

/** Assigns teams in a roster that has no team column, where each team's name is on a line above its bowlers. */
export function teamsAbove(lines: readonly RosterLine[], teamSize: number): AssignedLines {
  const titles = titlesIn(lines, teamSize);
  if (teamSize === 1 && titles.every(({ substitute }) => substitute)) {
    const assigned = filledDown(lines, titles).map((line) => ({
      ...line,
      team: line.substitute ? "" : line.name,
    }));
    return { assigned, notes: ["Each bowler is a team of one."] };
  }
  const titled = new Set(titles);
  const first = lines.findIndex((line) => titled.has(line));
  const above = first < 0 ? lines : lines.slice(0, first);
  const stray = above.find((line) => first < 0 || !hasOneCell(line));
  if (stray) throw faultAt(stray.row, `No team is named above this. ${ASK_FOR_COLONS}`);
  const marked = lines.slice(above.length).map((line) => (titled.has(line) ? asTitle(line) : line));
  const starts = marked.filter(({ name }) => !name);
  const notes = notesOn(above);
  return { assigned: filledDown(marked, starts), notes };
}

/**
 * Returns the titles, which are the lines that name a team or start the substitutes. Teams' titles are the
 * one-cell lines that end in a colon or start with "Team". If there are none, they are the one-cell lines after
 * an empty line, and failing that, all the one-cell lines.
 */
function titlesIn(lines: readonly RosterLine[], teamSize: number): RosterLine[] {
  const single = lines.filter(hasOneCell);
  const marked = single.filter(({ name, isTitle }) => !name || isTitle || TEAM_TITLE.test(name));
  if (marked.some(({ name }) => name)) requireMarked(lines, new Set(marked));
  if (teamSize === 1 || marked.some(({ name }) => name)) return marked;
  const end = marked[0] ? lines.indexOf(marked[0]) : lines.length;
  const teamed = lines.slice(0, end);
  const opening = new Set(teamed.filter((_, index) => index === 0 || isAfterGap(teamed, index)));
  const spaced = withBowlers([...opening].filter(hasOneCell), teamed);
  const titles = spaced.length > 1 ? spaced : withBowlers(teamed.filter(hasOneCell), teamed);
  const ambiguous = firstAmbiguousLine(teamed, titles, opening, teamSize);
  if (ambiguous) throw teamOrBowler(ambiguous);
  return [...titles, ...marked];
}

// Suppose that one team is called "Team Spirit", and the next "Pin Pals". Only the first looks like a title, but the
// second, which opens a block of bowlers with averages, must not become one of its bowlers. Nor must the first of two
// lines above a block's headings.
function requireMarked(lines: readonly RosterLine[], marked: ReadonlySet<RosterLine>): void {
  const first = lines.findIndex((line) => marked.has(line));
  const unmarked = lines.find((line, index) => {
    const next = lines[index + 1];
    const opensBlock =
      isAfterGap(lines, index) && !isAfterGap(lines, index + 1) && (next?.average || next?.isTitle);
    const isFirstBowler = marked.has(lines[index - 1] ?? line);
    return index > first && opensBlock && hasOneCell(line) && !marked.has(line) && !isFirstBowler;
  });
  if (unmarked) throw teamOrBowler(unmarked);
}

function isAfterGap(lines: readonly RosterLine[], index: number): boolean {
  return (lines[index]?.row.line ?? 0) - (lines[index - 1]?.row.line ?? 0) > 1;
}

// Drops each title at the top that has no bowlers under it, because such a line is the league's name and not a
// team's.
function withBowlers(titles: readonly RosterLine[], lines: readonly RosterLine[]): RosterLine[] {
  const below = new Map(lines.map((line, index) => [line, lines[index + 1]]));
  const first = titles.findIndex((title, index) => below.get(title) !== titles[index + 1]);
  return titles.slice(Math.max(0, first));
}

/**
 * Returns the first line that could be either a team or a bowler. Titles with no colon are trusted only if they
 * divide the lines into teams of about the league's size.
 */
function firstAmbiguousLine(
  lines: readonly RosterLine[],
  titles: readonly RosterLine[],
  opening: ReadonlySet<RosterLine>,
  teamSize: number,
): RosterLine | undefined {
  const hasAverages = lines.some(({ average }) => average);
  const places = new Map(lines.map((line, index) => [line, index]));
  return titles.flatMap((title, index) => {
    const next = titles[index + 1];
    const bowlers = lines.slice((places.get(title) ?? 0) + 1, next && places.get(next));
    const isSetApart = hasAverages && opening.has(title) && (!next || opening.has(next));
    if (bowlers.length < (isSetApart ? 1 : teamSize)) return next && !opening.has(next) ? next : title;
    const spare = bowlers.slice(teamSize);
    const room = spare.length - teamSize;
    return spare.filter((line, place) => opening.has(line) || (hasOneCell(line) && place < room));
  })[0];
}

function teamOrBowler({ row }: RosterLine): Error {
  return faultAt(row, `This could be a team or a bowler. ${ASK_FOR_COLONS}`);
}

function notesOn(above: readonly RosterLine[]): string[] {
  return leftOut(
    above.map(({ row }) => row),
    "above the first bowler's team",
  );
}

function hasOneCell({ row }: RosterLine): boolean {
  return filledCells(row).length === 1;
}

function asTitle(line: RosterLine): RosterLine {
  const team = line.name.replace(/ ?:$/, "").replace(BEFORE_TEAM_NAME, "");
  const [, number, bareNumber] = TEAM_NUMBER.exec(line.name) ?? [];
  return { ...line, name: "", team, teamNumber: Number(number ?? bareNumber) || undefined };
}

function filledDown(lines: readonly RosterLine[], starts: readonly RosterLine[]): RosterLine[] {
  const starting = new Set(starts);
  let start: RosterLine | undefined;
  return lines.map((line) => {
    if (starting.has(line)) start = line;
    const isUnderSubstitutes = Boolean(start && !start.team);
    return { ...line, team: start?.team ?? "", substitute: line.substitute || isUnderSubstitutes };
  });
}
