// Reads a league's scores from a spreadsheet that has a row for each bowler, or for each bowler and game.

import type { League, LeagueRules } from "../../../domain/league/league.ts";
import { rulesIn } from "../../../domain/league/past.ts";
import type { LineScores } from "../../../domain/league/scores.ts";
import { asker } from "../league-columns.ts";
import { openLeagueFile } from "../league-rows.ts";
import { type Choices, Report } from "../messages.ts";
import type { Sheet } from "../rows.ts";
import { readSingleSheet } from "../spreadsheet.ts";
import { type Block, hasScores, headedBlocks, unheadedBlocks } from "./blocks.ts";
import { type BowlerNight, bowlersIn } from "./bowlers.ts";
import { type LeagueNames, leagueNames } from "./league-names.ts";
import { scoresVocabulary } from "./meanings.ts";
import { nightsOf } from "./nights.ts";
import { panelsIn } from "./table.ts";
import { teamsOf } from "./teams.ts";
import { weekNamedIn } from "./weeks.ts";

const NO_TABLE =
  "No row has the headings Name, Game 1, Game 2 and so on. Put them above the scores. " +
  "Standings cannot be imported, as they do not have each game.";

export interface LeagueScores {
  /** Ordered by week, and then as in the file. */
  readonly teams: readonly TeamTotals[];
  /** Warnings for the user, about rows that were skipped or may not say what their writer meant. */
  readonly notes: readonly string[];
}

/**
 * Returns each team's scores for each week in the file. `week` is used for rows that name no week. Throws a
 * ChoiceNeeded if the sheet or the columns are in doubt, and `choices` has the answers. Otherwise it throws, listing
 * the lines that are wrong, unless every row can be given to a team and a week.
 */
export async function readLeagueScores(
  file: Blob,
  league: League,
  week: number,
  choices: Pick<Choices, "sheet" | "columns"> = {},
): Promise<LeagueScores> {
  const sheets = await (await openLeagueFile(file)).readSheets();
  const names = leagueNames(league);
  const rules = rulesIn(league, week);
  const { name, blocks } = chosenSheet(sheets, rules, names, choices.sheet);
  await letPageRespond();
  const report = new Report();
  const vocabulary = scoresVocabulary(rules.games);
  const panels = panelsIn(blocks, { names, vocabulary, ask: asker(choices.columns, vocabulary), report });
  await letPageRespond();
  const rows = panels.flatMap((panel) =>
    bowlersIn(panel, { league, names, week: weekNamedIn(name) ?? week }, report),
  );
  warnOfAbsentMembers(rows, names, report);
  await letPageRespond();
  return scoresOf(rows, league, report);
}

// Each step takes about a tenth of a second for the largest league, and the page handles taps between them.
function letPageRespond(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

// Warns once for each member, because a season's file may have the same one in thirty weeks.
function warnOfAbsentMembers(rows: readonly BowlerNight[], names: LeagueNames, { warnings }: Report): void {
  const seen = new Set<number>();
  for (const { row, week, member } of rows) {
    if (!member || seen.has(member.number) || names.membersOfWeek(week).has(member.number)) continue;
    seen.add(member.number);
    warnings.add(
      row.line,
      `${member.name} was not in the league in week ${week}, and is read as a substitute.`,
    );
  }
}

function scoresOf(rows: readonly BowlerNight[], league: League, report: Report): LeagueScores {
  const bowlers = nightsOf(rows, league, report);
  requireNoFaults(report);
  const teams = teamsOf(bowlers, league, report);
  requireNoFaults(report);
  if (teams.length === 0) throw new Error("There are no scores under the headings.");
  return { teams, notes: report.warnings.list() };
}

function requireNoFaults({ faults }: Report): void {
  if (faults.list().length > 0) throw new Error(faults.list().join("\n"));
}

// A blank template has the headings and no scores, so it is taken only if no sheet has any.
function chosenSheet(
  sheets: readonly Sheet[],
  rules: LeagueRules,
  names: LeagueNames,
  wanted?: string,
): { name: string; blocks: readonly Block[] } {
  const candidates = sheets.filter(({ name }) => wanted === undefined || name === wanted);
  const headed = new Map(candidates.map((sheet) => [sheet, headedBlocks(sheet, rules.games)]));
  const single = (blocksOf: (sheet: Sheet) => readonly Block[] | undefined) => {
    const read = (sheet: Sheet) => {
      const blocks = blocksOf(sheet);
      return blocks?.some(hasScores) ? { name: sheet.name, blocks } : undefined;
    };
    return readSingleSheet(candidates, read, "Several sheets have scores. Which one?");
  };
  const found =
    single((sheet) => headed.get(sheet)) ??
    single((sheet) => (headed.get(sheet) ? undefined : unheadedBlocks(sheet, names)));
  if (!found && ![...headed.values()].some(Boolean)) throw new Error(NO_TABLE);
  return found ?? { name: "", blocks: [] };
}

/** `games` has an item for every game of the night, and each game that has a bowler names that member. */
export type ImportedLine = Pick<LineScores, "member" | "games">;

export interface TeamTotals {
  readonly week: number;
  readonly team: number;
  /** In the file's order. There may be fewer lines than the team has places. */
  readonly lines: readonly ImportedLine[];
}
