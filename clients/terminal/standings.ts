// A league's standings as plain text: a table of the teams by place, and then a table of each team's bowlers.

import stringWidth from "string-width";
import { givesBowlersHandicap } from "../../domain/league/averages.ts";
import type { LeagueRules } from "../../domain/league/league.ts";
import { rulesIn } from "../../domain/league/past.ts";
import type { League, Standings, Weeks } from "../client/index.ts";

type Row = readonly (string | number)[];

/** Columns are padded by display width, so they line up even if names have wide characters or accents. */
export function textStandings(league: League, standings: Standings, { from, to }: Weeks = {}): string {
  const { teams, members } = standings;
  const rules = rulesIn(league, to);
  const title = `${league.name}: ${periodInWords(standings, { from, to })}`;
  return [title, teamTable(rules, teams), memberTable(league, rules, members)].join("\n\n");
}

// Before the first night a team may have bowled ahead, or have carried points in.
function periodInWords({ week, teams }: Standings, { from, to = week }: Weeks): string {
  if (week && from) return `weeks ${from} to ${to}`;
  if (week) return to === week ? `after week ${week}` : `up to week ${to}`;
  return teams.some(({ scratchPins, won }) => scratchPins + won > 0) ? "so far" : "no scores";
}

function teamTable(rules: LeagueRules, teams: Standings["teams"]): string {
  const headings = ["Place", "Team", "Won", "Lost", "Pins", ...(rules.handicap ? ["With handicap"] : [])];
  const rows = teams.map((team) => [
    team.place,
    team.left ? `${team.name} (left)` : team.name,
    team.won,
    team.lost,
    team.scratchPins,
    team.handicapPins,
  ]);
  return tableOf(headings, rows, ["Team"]);
}

// Substitutes, and then those who have left, come last.
function memberTable({ teams }: League, rules: LeagueRules, members: Standings["members"]): string {
  const headings = [
    "Team",
    "Bowler",
    "Pins",
    "Games",
    "Average",
    ...(givesBowlersHandicap(rules) ? ["Handicap"] : []),
  ];
  const teamless = members.filter(({ team }) => team === undefined);
  const groups = [
    ...teams.map(({ number, name }) => [name, members.filter(({ team }) => team === number)] as const),
    ["(substitute)", teamless.filter(({ left }) => !left)] as const,
    ["(left)", teamless.filter(({ left }) => left)] as const,
  ];
  const rows = groups.flatMap(([title, bowlers]) =>
    bowlers.map(({ name, pins, games, average, handicap, unrated }) => [
      ...[title, name, pins, games],
      ...(unrated ? ["-", "-"] : [average, handicap]),
    ]),
  );
  return tableOf(headings, rows, ["Team", "Bowler"]);
}

/**
 * Cells beyond the last heading are left out. The columns listed in `names` are aligned left, and the others
 * right.
 */
function tableOf(headings: readonly string[], rows: readonly Row[], names: readonly string[]): string {
  const columns = headings.map((heading, column) => {
    const cells = [heading, ...rows.map((row) => String(row[column]))];
    const width = Math.max(...cells.map((cell) => stringWidth(cell)));
    return cells.map((cell) => {
      const padding = " ".repeat(width - stringWidth(cell));
      return names.includes(heading) ? cell + padding : padding + cell;
    });
  });
  return [headings, ...rows].map((_, line) => columns.map((cells) => cells[line]).join("  ")).join("\n");
}
