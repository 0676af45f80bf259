// Reads a league's roster from typed or pasted text.

import { SCORINGS, type Scoring, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { MAX_MEMBERS, MAX_TEAMS, type NewMember, type NewTeam } from "../../../domain/league/league.ts";
import { judgeName } from "../../../domain/names.ts";
import { type Ask, asker, panelsOf } from "../league-columns.ts";
import { boundedRows, filledCells, isFootnote, topRows } from "../league-rows.ts";
import { nameKey } from "../names.ts";
import { type Row, type Sheet, sheetOfText } from "../rows.ts";
import { headedTable, isHeader } from "./blocks.ts";
import { faultAt, isNumber, type RosterLine } from "./lines.ts";
import { headerlessMeanings, meaningOfHeading, ROSTER_VOCABULARY, withoutNames } from "./meanings.ts";
import { standingsIn } from "./standings.ts";
import { bowlerLines, hasTeamColumn, isLabelledSum, isTeamsOwnRow, type RosterTable } from "./table.ts";
import { teamLineRows } from "./team-lines.ts";
import { type AssignedLines, teamsAbove, teamsBeside } from "./teams.ts";
import { typedRows } from "./typed.ts";
import { unknownHeadingsIn } from "./unknown-headings.ts";

// The page reads the roster again at each keystroke. These limits leave room for the largest league, with an
// address beside each name.
const MAX_LENGTH = 200_000;
const MAX_LINES = 3000;
const VACANCY = /^(vacant|vacancy|bye|blind)( \d+)?$/i;

export interface Roster {
  readonly teams: readonly NewTeam[];
  /** A member's `team` is a position in `teams`, from 1. */
  readonly members: readonly NewMember[];
  /** Notes for the user, on what was assumed and what was left out. */
  readonly notes: readonly string[];
}

/**
 * Returns the teams and members that `text` lists. Throws a ChoiceNeeded if it is not clear what the columns hold,
 * and `columns` is the answer to that. Throws at anything else that is wrong or ambiguous, with a message that
 * gives the line, where there is one, and says how to fix it.
 */
export function readRoster(
  text: string,
  teamSize: number,
  columns?: string,
  scoring: ScoringName = "traditional",
): Roster {
  requireRosterSize(text);
  const { assigned, notes } = linesIn(text.trimEnd(), teamSize, asker(columns, ROSTER_VOCABULARY), scoring);
  requirePossibleAverages(assigned, SCORINGS[scoring]);
  const teams = teamsIn(assigned);
  const bowlers = assigned
    .filter(({ name }) => name && !VACANCY.test(name))
    .filter((line, index, all) => !isTeamsOwnRow(line, all, index));
  if (teams.length > MAX_TEAMS || bowlers.length > MAX_MEMBERS)
    throw new Error(`A league has at most ${MAX_TEAMS} teams and ${MAX_MEMBERS} members.`);
  requireDistinct(bowlers);
  const teamNumbers = new Map(teams.map(({ name }, index) => [nameKey(name), index + 1]));
  return { teams, members: bowlers.map((bowler) => memberOf(bowler, teamNumbers)), notes };
}

export function requireRosterSize(text: string): void {
  if (text.length > MAX_LENGTH || text.trimEnd().split(/\r\n?|\n/, MAX_LINES + 1).length > MAX_LINES)
    throw new Error("That is too long for a roster. Keep just the teams, the names and the averages.");
}

function requirePossibleAverages(lines: AssignedLines["assigned"], { perfectGame, variant }: Scoring): void {
  const tooHigh = lines.find(({ average = 0 }) => average > perfectGame);
  if (tooHigh)
    throw faultAt(
      tooHigh.row,
      `An average is a number up to ${perfectGame} in ${variant.title.toLowerCase()}. Leave it empty for a new bowler.`,
    );
}

function linesIn(text: string, teamSize: number, ask: Ask, scoring: ScoringName): AssignedLines {
  const sheet = parsedOnce(sheetOfText(text));
  const rows = headedRows(sheet) ?? alignedRows(text);
  const standings = rows && standingsIn(rows, scoring);
  if (standings) return { assigned: standings.lines, notes: standings.notes };
  const kept = rows?.filter((row) => !isFootnote(row));
  const table = kept ? headedTable(kept, ask) : tableWithoutKnownHeadings(sheet, text, teamSize, ask);
  const panels = table.panels.map((lines) =>
    table.hasTeams ? teamsBeside(lines) : teamsAbove(lines, teamSize),
  );
  return {
    assigned: panels.flatMap(({ assigned }) => assigned).sort((one, other) => one.row.line - other.row.line),
    notes: [...new Set([table, ...panels].flatMap(({ notes }) => notes))],
  };
}

// Each table is searched for headings, and then read.
function parsedOnce(sheet: Sheet): Sheet {
  const tables = sheet.tables.map((parse) => {
    let rows: Row[] | undefined;
    return () => (rows ??= [...parse()]);
  });
  return { ...sheet, tables };
}

function headedRows({ tables }: Sheet): Row[] | undefined {
  const table = tables.find((rows) => topRows(rows).some(isHeader));
  return table && [...boundedRows(table)];
}

// Reads columns that are lined up with spaces, as `pinfall standings` prints them. An empty cell would shift
// those after it, so every row under the headings must be full.
function alignedRows(text: string): Row[] | undefined {
  if (!text.includes("  ") || text.includes("\t")) return undefined;
  const rows = headedRows(sheetOfText(text.replace(/^ +/gm, "").replace(/ {2,}/g, "\t")));
  const [header, ...body] = rows?.slice(rows.findIndex(isHeader)) ?? [];
  const short = body.find(
    (row) => ![1, header && filledCells(header).length].includes(filledCells(row).length),
  );
  if (short) throw faultAt(short, "This does not have one entry under each heading. Write - for an empty one.");
  return rows;
}

function tableWithoutKnownHeadings(sheet: Sheet, text: string, teamSize: number, ask: Ask): RosterTable {
  const listed = teamLineRows(text, teamSize);
  if (listed) return { panels: [bowlerLines(listed, ["name", "average"])], hasTeams: false, notes: [] };
  const unknown = unknownHeadingsIn(sheet, text);
  if (!unknown) return headerlessTable(sheet, text, teamSize, ask);
  return headedTable(unknown.rows, ask, unknown.isHeadings);
}

function headerlessTable(sheet: Sheet, text: string, teamSize: number, ask: Ask): RosterTable {
  const { rows, hasTitles } = typedRows(
    sheet,
    text,
    teamSize,
    (row) => !isLabelledSum(row) && !isFootnote(row),
  );
  const nameless = rows.find(
    ({ cells }) =>
      !cells.some(isNumber) && cells.some((cell) => /^(team|average)$/.test(meaningOfHeading(cell) ?? "")),
  );
  if (nameless) throw withoutNames(nameless);
  const meanings = headerlessMeanings(rows, hasTitles, ask);
  const panels = panelsOf(meanings, ROSTER_VOCABULARY).map((panel) =>
    bowlerLines(rows.map(panel.cut), panel.meanings),
  );
  return { panels, hasTeams: hasTeamColumn(meanings), notes: [] };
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

function memberOf(bowler: RosterLine, teamNumbers: ReadonlyMap<string, number>): NewMember {
  const team = bowler.substitute ? undefined : teamNumbers.get(nameKey(bowler.team));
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
