// Reads the standings that Pinfall writes as CSV, so that last season's can be this season's roster.

import { nameInCell } from "../../../domain/csv.ts";
import { nameKey } from "../names.ts";
import type { Row } from "../rows.ts";
import { faultAt, type RosterLine, readRosterLine } from "./lines.ts";

const HEADINGS = /^row,number,name,team,/i;
const NO_GAMES =
  "A bowler who had no average has the one that the league gave new bowlers. Check those who bowled no games.";

/** Returns a line for each team and each member, or undefined if the rows are not Pinfall's standings. */
export function standingsIn(all: readonly Row[]): { lines: RosterLine[]; notes: string[] } | undefined {
  const start = all.findIndex(({ cells }) => HEADINGS.test(cells.join()));
  if (start < 0) return undefined;
  const headings = all[start]?.cells.map((cell) => cell.toLowerCase()) ?? [];
  const rows = all.slice(start + 1);
  const [teams = [], members = []] = ["team", "member"].map((kind) =>
    rows.filter(({ cells }) => cells[0]?.toLowerCase() === kind),
  );
  if (teams.length === 0 || teams.length + members.length < rows.length) return undefined;
  requireDistinct(teams);
  const averages = headings.map((heading) =>
    heading === "average" || heading === "name" ? heading : undefined,
  );
  const hasNew = members.some(({ cells }) => cells[headings.indexOf("games")] === "0");
  return {
    lines: [...teams.map(teamOn), ...members.map((row) => memberOn(row, averages))],
    notes: hasNew ? [NO_GAMES] : [],
  };
}

// The teams are listed by place, and get their old numbers back.
function teamOn(row: Row): RosterLine {
  const [, number, name = ""] = row.cells;
  const team = nameInCell(name);
  return { row, name: "", team, teamNumber: Number(number), isOnSubstitutesTeam: false, substitute: false };
}

// A team's name is taken as it is, even if it is "Reserves" or "300".
function memberOn(row: Row, meanings: readonly (string | undefined)[]): RosterLine {
  const team = nameInCell(row.cells[3] ?? "");
  return { ...readRosterLine(row, meanings), team, substitute: !team };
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
