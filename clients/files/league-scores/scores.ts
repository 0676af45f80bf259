// Reads a league's scores from a spreadsheet that has a row for each bowler and a column for each game's total.

import type { League } from "../../../domain/league/league.ts";
import type { LineScores } from "../../../domain/league/scores.ts";
import { Report } from "../messages.ts";
import type { Sheet } from "../rows.ts";
import { openSpreadsheet, readSingleSheet, requireSpreadsheetSize } from "../spreadsheet.ts";
import { bowlersIn } from "./bowlers.ts";
import { type ScoreTable, tableIn, weekNamedIn } from "./table.ts";
import { teamsOf } from "./teams.ts";

const NO_TABLE = "No row has the headings Name, Game 1, Game 2 and so on. Put them above the scores.";

export interface LeagueScores {
  /** Ordered by week, and then as in the file. */
  readonly teams: readonly TeamTotals[];
  /** Warnings for the user, about rows that were skipped or may not say what their writer meant. */
  readonly notes: readonly string[];
}

/**
 * Returns each team's scores for each week in the file. `week` is used for rows that name no week. Throws,
 * listing the lines that are wrong, unless every row can be given to a team and a week.
 */
export async function readLeagueScores(
  file: Blob,
  league: League,
  week: number,
  sheet?: string,
): Promise<LeagueScores> {
  requireSpreadsheetSize(file.size);
  const sheets = await openSpreadsheet(new Uint8Array(await file.arrayBuffer())).readSheets();
  const { name, table } = chosenTable(sheets, league, sheet);
  const report = new Report();
  const bowlers = bowlersIn(table, league, weekNamedIn(name) ?? week, report);
  const teams = report.faults.list().length > 0 ? [] : teamsOf(bowlers, league, report);
  const faults = report.faults.list();
  if (faults.length > 0) throw new Error(faults.join("\n"));
  if (teams.length === 0) throw new Error("There are no scores under the headings.");
  return { teams, notes: report.warnings.list() };
}

function chosenTable(
  sheets: readonly Sheet[],
  { rules }: League,
  wanted?: string,
): { name: string; table: ScoreTable } {
  const read = (sheet: Sheet) => {
    const table = tableIn(sheet, rules.games);
    return table && { name: sheet.name, table };
  };
  const candidates = sheets.filter(({ name }) => wanted === undefined || name === wanted);
  const found = readSingleSheet(candidates, read, "Several sheets have scores. Which one?");
  if (!found) throw new Error(NO_TABLE);
  return found;
}

/** `games` has an item for every game of the night, and each game that has a bowler names that member. */
export type ImportedLine = Pick<LineScores, "member" | "games">;

export interface TeamTotals {
  readonly week: number;
  readonly team: number;
  /** In the file's order. There may be fewer lines than the team has places. */
  readonly lines: readonly ImportedLine[];
}
