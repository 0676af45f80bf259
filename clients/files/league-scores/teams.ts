// Groups the bowlers of a file into each team's lines for each week. A line is one place in a team's lineup, so
// a substitute who comes in during the night shares a line with the bowler who left.

import type { League } from "../../../domain/league/league.ts";
import { rulesIn } from "../../../domain/league/past.ts";
import { type GameScore, isGap } from "../../../domain/league/scores.ts";
import type { Report } from "../messages.ts";
import type { BowlerNight } from "./bowlers.ts";
import type { ImportedLine, TeamTotals } from "./scores.ts";

export function teamsOf(bowlers: readonly BowlerNight[], league: League, report: Report): TeamTotals[] {
  const nights = new Map<string, { week: number; team: number; rows: BowlerNight[] }>();
  const teams = teamsOfRows(bowlers, league);
  for (const [index, bowler] of bowlers.entries()) {
    const { week, row, member } = bowler;
    const team = teams[index];
    const who = member?.name ?? "the vacancy";
    if (!team) report.faults.add(row.line, `It is not clear which team ${who} is on. Add a Team column.`);
    else if (!nights.get(`${week} ${team}`)?.rows.push(bowler))
      nights.set(`${week} ${team}`, { week, team, rows: [bowler] });
  }
  return [...nights.values()]
    .map(({ week, team, rows }) => ({ week, team, lines: linesOf(rows, week, team, league, report) }))
    .sort((one, other) => one.week - other.week);
}

/**
 * Returns each row's team. For a substitute or a vacancy with none, the candidates are the teams of the nearest rows
 * above and below that have a team in the same week. The answer is the candidate that has too few games for a full
 * night, or undefined if neither or both have too few.
 */
function teamsOfRows(bowlers: readonly BowlerNight[], league: League): (number | undefined)[] {
  const played = new Map<string, number>();
  for (const bowler of bowlers) {
    const night = `${bowler.week} ${ownTeam(bowler)}`;
    played.set(night, (played.get(night) ?? 0) + bowler.games.filter((game) => !isGap(game)).length);
  }
  const above = lastTeams(bowlers);
  const below = lastTeams(bowlers.toReversed()).reverse();
  return bowlers.map((bowler, index) => {
    const { teamSize, games } = rulesIn(league, bowler.week);
    const isShort = (team?: number) => team && (played.get(`${bowler.week} ${team}`) ?? 0) < teamSize * games;
    const [team, another] = [...new Set([above[index], below[index]])].filter(isShort);
    return ownTeam(bowler) ?? (another ? undefined : team);
  });
}

// Returns, for each row, the last team that was seen in its week.
function lastTeams(bowlers: readonly BowlerNight[]): (number | undefined)[] {
  const last = new Map<number, number | undefined>();
  return bowlers.map((bowler) =>
    last.set(bowler.week, ownTeam(bowler) ?? last.get(bowler.week)).get(bowler.week),
  );
}

function ownTeam({ team, member }: BowlerNight): number | undefined {
  return team ?? member?.team;
}

function linesOf(
  rows: readonly BowlerNight[],
  week: number,
  team: number,
  league: League,
  report: Report,
): ImportedLine[] {
  const { teamSize, games } = rulesIn(league, week);
  const whose = `${league.teams[team - 1]?.name} in week ${week}`;
  const first = rows[0]?.row.line ?? 0;
  // Each row has a game, so more rows than this cannot fit, however they are merged.
  const lines = mergeSubstitutes(rows.slice(0, teamSize * games + 1).map(gamesOfRow), teamSize);
  if (!hasMatch(league, week, team)) report.faults.add(first, `There is no match for ${whose}.`);
  else if (lines.length > teamSize)
    report.faults.add(
      first,
      `There are ${rows.length} rows for ${whose}, and ${teamSize} places. Put a substitute right under whoever they replaced.`,
    );
  else if (lines.length < teamSize)
    report.warnings.add(first, `The file has ${lines.length} of the ${teamSize} lines for ${whose}.`);
  const missing = firstUnevenGame(lines);
  if (missing) report.warnings.add(first, `A score is missing in game ${missing} for ${whose}.`);
  return lines.map((games) => ({ member: games.find((game) => game.member)?.member, games }));
}

// Returns the number of the first game that some lines have and others lack, or 0 if there is none.
function firstUnevenGame(lines: readonly GameScore[][]): number {
  const isUneven = (game: number) => new Set(lines.map((line) => isGap(line[game] ?? {}))).size > 1;
  return (lines[0] ?? []).findIndex((_, game) => isUneven(game)) + 1;
}

function gamesOfRow({ member, games }: BowlerNight): GameScore[] {
  return games.map((game) => (isGap(game) || game.vacant ? game : { ...game, member: member?.number }));
}

/**
 * While there are more rows than places, merges a row into an earlier line that has no score in any game that
 * the row has. It prefers the line just above, and otherwise merges only if exactly one line fits.
 */
function mergeSubstitutes(rows: readonly GameScore[][], places: number): GameScore[][] {
  const lines: GameScore[][] = [];
  for (const [index, row] of rows.entries()) {
    const fitting = lines.filter((line) => !overlap(line, row));
    const [only, another] = fitting.includes(lines.at(-1) ?? []) ? lines.slice(-1) : fitting;
    const isCrowded = lines.length + rows.length - index > places;
    if (only && !another && isCrowded)
      lines[lines.indexOf(only)] = only.map((game, index) => (isGap(game) ? (row[index] ?? game) : game));
    else lines.push(row);
  }
  return lines;
}

function overlap(one: readonly GameScore[], other: readonly GameScore[]): boolean {
  return one.some((game, index) => !isGap(game) && !isGap(other[index] ?? {}));
}

// True if the team has a match in that week. A position round has no pairings until its first score is entered,
// and then every team is in it. So until then, any team counts as having a match.
function hasMatch({ schedule }: League, week: number, team: number): boolean {
  const { matches = [], positionRound } = schedule.find(({ number }) => number === week) ?? {};
  return (positionRound && matches.length === 0) || matches.some(({ teams }) => teams.includes(team));
}
