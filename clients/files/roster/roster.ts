// Reads a league's roster from typed or pasted text, and works out which team each bowler is on.

import { MAX_MEMBERS, MAX_TEAMS, type NewMember, type NewTeam } from "../../../domain/league/league.ts";
import { judgeName } from "../../../domain/names.ts";
import { nameKey } from "../names.ts";
import { sheetOfText } from "../rows.ts";
import { faultAt, quoted, type RosterLine, readRosterLine, tableOf } from "./table.ts";

const MAX_LENGTH = 1_000_000;
const VACANCY = /^(vacant|vacancy|bye)( \d+)?$/i;
const TEAM_TITLE = /:$|^team\b/i;
const ASK_FOR_COLONS = "Put a colon after each team's name, and “Subs:” above the substitutes.";

export interface Roster {
  readonly teams: readonly NewTeam[];
  /** A member's `team` is a position in `teams`, from 1. */
  readonly members: readonly NewMember[];
  /** Notes for the user, on what was assumed and what was left out. */
  readonly notes: readonly string[];
}

interface AssignedLines {
  readonly assigned: readonly RosterLine[];
  readonly notes: readonly string[];
}

/**
 * Returns the teams and members that `text` lists. Throws at anything that is wrong or ambiguous, with a
 * message that gives the line, where there is one, and says how to fix it.
 */
export function readRoster(text: string, teamSize: number): Roster {
  if (text.length > MAX_LENGTH) throw new Error("That is too long for a roster.");
  const table = tableOf(sheetOfText(text));
  const lines = table.rows.map((row) => readRosterLine(row, table.columns));
  const hasTeams = table.columns.team !== undefined || table.columns.teamNumber !== undefined;
  const { assigned, notes } = hasTeams ? teamsBeside(lines) : teamsAbove(lines, teamSize);
  const teams = teamsIn(assigned);
  const bowlers = assigned.filter(({ name }) => name && !VACANCY.test(name));
  if (teams.length > MAX_TEAMS || bowlers.length > MAX_MEMBERS)
    throw new Error(`A league has at most ${MAX_TEAMS} teams and ${MAX_MEMBERS} members.`);
  requireDistinct(bowlers);
  const members = bowlers.map((bowler) => memberOf(bowler, teams));
  return { teams, members, notes: [...table.notes, ...notes] };
}

// Returns the teams in the order in which they first appear or, if every team has a number, in the order of
// those numbers. The order matters because the league's schedule pairs teams by number.
function teamsIn(assigned: readonly RosterLine[]): NewTeam[] {
  const firsts = new Map<string, RosterLine>();
  for (const line of assigned)
    if (line.team && !firsts.has(nameKey(line.team))) firsts.set(nameKey(line.team), line);
  const teams = [...firsts.values()];
  if (teams.every(({ teamNumber }) => teamNumber))
    teams.sort((one, other) => (one.teamNumber ?? 0) - (other.teamNumber ?? 0));
  return teams.map((line) => ({ name: nameOn(line, line.team) }));
}

function memberOf(bowler: RosterLine, teams: readonly NewTeam[]): NewMember {
  const index = teams.findIndex(({ name }) => nameKey(name) === nameKey(bowler.team));
  const team = bowler.substitute || index < 0 ? undefined : index + 1;
  return { name: nameOn(bowler, bowler.name), team, enteringAverage: bowler.average };
}

function nameOn({ row }: RosterLine, written: string): string {
  const name = judgeName(written);
  if (!name.ok) throw faultAt(row, name.detail);
  return name.value;
}

function requireDistinct(bowlers: readonly RosterLine[]): void {
  const lines = new Map<string, number>();
  for (const { name, row } of bowlers) {
    const earlier = lines.get(nameKey(name));
    if (earlier)
      throw faultAt(
        row,
        `${name} is on line ${earlier} too. Take one out, or add an initial if they are two people.`,
      );
    lines.set(nameKey(name), row.line);
  }
}

// Assigns teams in a roster that has a team column.
function teamsBeside(lines: readonly RosterLine[]): AssignedLines {
  // Lines above the first bowler are the roster's title, and are left out. But if that bowler's line has no
  // team, the line just above the bowler is kept, since that line names the team.
  const first = lines.findIndex(({ name }) => name);
  const above = lines.slice(0, Math.max(0, lines[first]?.team ? first : first - 1));
  const { assigned, notes } = resolveEmptyTeams(lines.slice(above.length));
  return { assigned, notes: [...above.map(leftOut), ...notes] };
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

// Assigns teams in a roster that has no team column, where each team's name is on a line above its bowlers.
function teamsAbove(lines: readonly RosterLine[], teamSize: number): AssignedLines {
  const titles = titlesIn(lines, teamSize);
  if (teamSize === 1 && titles.every(({ substitute }) => substitute)) {
    const assigned = filledDown(lines, titles).map((line) => ({
      ...line,
      team: line.substitute ? "" : line.name,
    }));
    return { assigned, notes: ["Each bowler is a team of one."] };
  }
  const first = lines.findIndex((line) => titles.includes(line));
  const above = first < 0 ? lines : lines.slice(0, first);
  const stray = above.find((line) => first < 0 || !hasOneCell(line));
  if (stray) throw faultAt(stray.row, `No team is named above this. ${ASK_FOR_COLONS}`);
  const marked = lines.slice(above.length).map((line) => (titles.includes(line) ? asTitle(line) : line));
  const starts = marked.filter(({ name }) => !name);
  const notes = above.map(leftOut);
  return { assigned: filledDown(marked, starts), notes };
}

/**
 * Returns the titles, which are the lines that name a team or start the substitutes. Teams' titles are the
 * one-cell lines that end in a colon or start with "Team". If there are none, they are the one-cell lines after
 * an empty line, and failing that, all the one-cell lines.
 */
function titlesIn(lines: readonly RosterLine[], teamSize: number): RosterLine[] {
  const single = lines.filter(hasOneCell);
  const marked = single.filter(({ name }) => !name || TEAM_TITLE.test(name));
  if (teamSize === 1 || marked.some(({ name }) => name)) return marked;
  const end = marked[0] ? lines.indexOf(marked[0]) : lines.length;
  const teamed = lines.slice(0, end);
  const opening = teamed.filter(
    ({ row }, index) => index === 0 || row.line - (teamed[index - 1]?.row.line ?? 0) > 1,
  );
  // Drops each title at the top that has no bowlers under it, because such a line is the league's name and not
  // a team's.
  const withBowlers = (titles: readonly RosterLine[]) =>
    titles.slice(
      Math.max(
        0,
        titles.findIndex((title, index) => teamed[teamed.indexOf(title) + 1] !== titles[index + 1]),
      ),
    );
  const spaced = withBowlers(opening.filter(hasOneCell));
  const titles = spaced.length > 1 ? spaced : withBowlers(teamed.filter(hasOneCell));
  const ambiguous = firstAmbiguousLine(teamed, titles, opening, teamSize);
  if (ambiguous) throw faultAt(ambiguous.row, `This could be a team or a bowler. ${ASK_FOR_COLONS}`);
  return [...titles, ...marked];
}

/**
 * Returns the first line that could be either a team or a bowler. Titles with no colon are trusted only if they
 * divide the lines into teams of about the league's size.
 */
function firstAmbiguousLine(
  lines: readonly RosterLine[],
  titles: readonly RosterLine[],
  opening: readonly RosterLine[],
  teamSize: number,
): RosterLine | undefined {
  const hasAverages = lines.some(({ average }) => average);
  return titles.flatMap((title, index) => {
    const next = titles[index + 1];
    const bowlers = lines.slice(lines.indexOf(title) + 1, next && lines.indexOf(next));
    const isSetApart = hasAverages && opening.includes(title) && (!next || opening.includes(next));
    if (bowlers.length < (isSetApart ? 1 : teamSize)) return next && !opening.includes(next) ? next : title;
    const spare = bowlers.slice(teamSize);
    const room = spare.length - teamSize;
    return spare.filter((line, place) => opening.includes(line) || (hasOneCell(line) && place < room));
  })[0];
}

function leftOut({ row }: RosterLine): string {
  return `${quoted(row)} is above the first bowler's team, and is left out.`;
}

function hasOneCell({ row }: RosterLine): boolean {
  return row.cells.filter(Boolean).length === 1;
}

function asTitle(line: RosterLine): RosterLine {
  const team = line.name.replace(/\s*:$/, "").replace(/^team ?#?\d* ?[:–—-] ?(?=\S)/i, "");
  return { ...line, name: "", team, teamNumber: Number(/^team ?#?(\d+)/i.exec(line.name)?.[1]) || undefined };
}

function filledDown(lines: readonly RosterLine[], starts: readonly RosterLine[]): RosterLine[] {
  let start: RosterLine | undefined;
  return lines.map((line) => {
    if (starts.includes(line)) start = line;
    const isUnderSubstitutes = Boolean(start && !start.team);
    return { ...line, team: start?.team ?? "", substitute: line.substitute || isUnderSubstitutes };
  });
}
