// Reads the standings that Pinfall writes as CSV, so that last season's can be this season's roster.

import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { nameInCell } from "../../../domain/csv.ts";
import { shortList } from "../messages.ts";
import { nameKey } from "../names.ts";
import type { Row } from "../rows.ts";
import { faultAt, type RosterLine, readRosterLine } from "./lines.ts";

const HEADINGS = /^row,number,name,team,/i;
const BEFORE_THE_SEASON =
  "Nobody had bowled yet. Check that no average here is just the one that the league gave new bowlers.";

/** Returns a line for each team and each member, or undefined if the rows are not Pinfall's standings. */
export function standingsIn(
  all: readonly Row[],
  scoring: ScoringName,
): { lines: RosterLine[]; notes: string[] } | undefined {
  const start = all.findIndex(({ cells }) => HEADINGS.test(cells.join()));
  if (start < 0) return undefined;
  const headings = all[start]?.cells.map((cell) => cell.toLowerCase()) ?? [];
  const rows = all.slice(start + 1);
  const [teams = [], members = []] = ["team", "member"].map((kind) =>
    rows.filter(({ cells }) => cells[0]?.toLowerCase() === kind),
  );
  if (teams.length === 0 || teams.length + members.length < rows.length) return undefined;
  requireDistinct(teams);
  const meanings = headings.map((heading) =>
    heading === "average" || heading === "name" ? heading : undefined,
  );
  const { lines, notes } = withoutStandIns(
    members.map((row) => memberOn(row, meanings)),
    headings.indexOf("games"),
    SCORINGS[scoring].league.vacancy,
  );
  return { lines: [...teams.map(teamOn), ...lines], notes };
}

/**
 * For a bowler with no games, the standings have either an entering average or the league's stand-in for a new bowler,
 * and do not say which. So that average is left empty. But before anybody has bowled, that would empty them all, and
 * only the usual stand-in is left out.
 */
function withoutStandIns(
  members: readonly RosterLine[],
  games: number,
  standIn: number,
): { lines: RosterLine[]; notes: string[] } {
  const idle = members.filter(({ row }) => row.cells[games] === "0");
  const hasBegun = idle.length < members.length;
  const emptied = new Set(idle.filter(({ average }) => hasBegun || average === standIn));
  const names = shortList([...emptied].map(({ name, average = 0 }) => `${name} (${average})`));
  const note = `These bowled no games, so their averages are left empty: ${names}. Enter any that is real on Roster.`;
  return {
    lines: members.map((line) => (emptied.has(line) ? { ...line, average: undefined } : line)),
    notes: [...(emptied.size > 0 ? [note] : []), ...(idle.length > 0 && !hasBegun ? [BEFORE_THE_SEASON] : [])],
  };
}

// The teams are listed by place, and get their old numbers back.
function teamOn(row: Row): RosterLine {
  const [, number, name = ""] = row.cells;
  const team = nameInCell(name);
  return { row, name: "", team, teamNumber: Number(number), isOnSubstitutesTeam: false, substitute: false };
}

// Names are taken as they are, even a team's "Reserves" or "300", or a bowler's "Ann Lee (C)".
function memberOn(row: Row, meanings: readonly (string | undefined)[]): RosterLine {
  const team = nameInCell(row.cells[3] ?? "");
  return { ...readRosterLine(row, meanings), name: nameInCell(row.cells[2] ?? ""), team, substitute: !team };
}

function requireDistinct(teams: readonly Row[]): void {
  const seen = new Set<string>();
  for (const row of teams) {
    const name = nameKey(row.cells[2] ?? "");
    if (seen.has(name))
      throw faultAt(row, "Two teams have this name. Rename one, here and beside its bowlers.");
    seen.add(name);
  }
}
