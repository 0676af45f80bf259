// Groups the bowlers of a file into each team's lines for each week. A line is one place in a team's lineup, so
// a substitute who comes in during the night shares a line with the bowler who left.

import type { League } from "../../../domain/league/league.ts";
import { type GameScore, isGap } from "../../../domain/league/scores.ts";
import type { Report } from "../messages.ts";
import type { BowlerNight } from "./bowlers.ts";
import type { ImportedLine, TeamTotals } from "./scores.ts";

export function teamsOf(bowlers: readonly BowlerNight[], league: League, report: Report): TeamTotals[] {
  const nights = new Map<string, { week: number; team: number; rows: BowlerNight[] }>();
  for (const [index, bowler] of bowlers.entries()) {
    const { week, line, member } = bowler;
    const team = bowler.team ?? member?.team ?? teamAround(bowlers, index, league);
    const night = nights.get(`${week} ${team}`) ?? { week, team: team ?? 0, rows: [] };
    if (team) nights.set(`${week} ${team}`, { ...night, rows: [...night.rows, bowler] });
    else
      report.faults.add(
        line,
        `It is not clear which team ${member?.name ?? "the vacancy"} is on. Add a Team column.`,
      );
  }
  return [...nights.values()]
    .map(({ week, team, rows }) => ({ week, team, lines: linesOf(rows, week, team, league, report) }))
    .sort((one, other) => one.week - other.week);
}

/**
 * Infers the team of the substitute or vacancy in row `index`. The candidates are the teams of the nearest rows
 * above and below that have a team in the same week. Returns the candidate that has too few games for a full
 * night, or undefined if neither or both have too few.
 */
function teamAround(bowlers: readonly BowlerNight[], index: number, { rules }: League): number | undefined {
  const { week } = bowlers[index] ?? {};
  const teams = bowlers.map((each) => (each.week === week ? (each.team ?? each.member?.team) : undefined));
  const around = new Set(
    [teams.slice(0, index).findLast(Boolean), teams.slice(index).find(Boolean)].filter(Boolean),
  );
  const gamesOf = (team?: number): number =>
    bowlers.flatMap(({ games }, row) => (teams[row] === team ? games : [])).filter((game) => !isGap(game))
      .length;
  const [team, another] = [...around].filter((each) => gamesOf(each) < rules.teamSize * rules.games);
  return another ? undefined : team;
}

function linesOf(
  rows: readonly BowlerNight[],
  week: number,
  team: number,
  league: League,
  report: Report,
): ImportedLine[] {
  const { teamSize } = league.rules;
  const whose = `${league.teams[team - 1]?.name} in week ${week}`;
  const first = rows[0]?.line ?? 0;
  const twice = rows.find((row, index) => rows.slice(0, index).some((above) => isRepeat(row, above)));
  const lines = mergeSubstitutes(rows.map(gamesOfRow), teamSize);
  if (twice) report.faults.add(twice.line, `${twice.member?.name} has two rows for ${whose}.`);
  else if (!hasMatch(league, week, team)) report.faults.add(first, `There is no match for ${whose}.`);
  else if (lines.length > teamSize)
    report.faults.add(
      first,
      `There are ${rows.length} rows for ${whose}, and ${teamSize} places. Put a substitute right under whoever they replaced.`,
    );
  else if (lines.length < teamSize)
    report.warnings.add(first, `The file has ${lines.length} of the ${teamSize} lines for ${whose}.`);
  return lines.map((games) => ({ member: games.find((game) => game.member)?.member, games }));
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

function isRepeat(row: BowlerNight, above: BowlerNight): boolean {
  return row.member !== undefined && row.member === above.member;
}

// True if the team has a match in that week. A position round has no pairings until its first score is entered,
// and then every team is in it. So until then, any team counts as having a match.
function hasMatch({ schedule }: League, week: number, team: number): boolean {
  const { matches = [], positionRound } = schedule.find(({ number }) => number === week) ?? {};
  return (positionRound && matches.length === 0) || matches.some(({ teams }) => teams.includes(team));
}
