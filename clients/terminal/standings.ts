// A league's standings as plain text: a table of the teams by place, and then a table of each team's bowlers.

import stringWidth from "string-width";
import { givesBowlersHandicap } from "../../domain/league/averages.ts";
import type { League, Standings } from "../client/index.ts";

type Row = readonly (string | number)[];

/** Columns are padded by display width, so they line up even if names have wide characters or accents. */
export function textStandings(league: League, { week, teams, members }: Standings, from?: number): string {
  const period = from ? `weeks ${from} to ${week}` : `after week ${week}`;
  const title = `${league.name}: ${week ? period : "no scores"}`;
  return [title, teamTable(league, teams), memberTable(league, members)].join("\n\n");
}

function teamTable({ rules }: League, teams: Standings["teams"]): string {
  const headings = ["Place", "Team", "Won", "Lost", "Pins", ...(rules.handicap ? ["With handicap"] : [])];
  const rows = teams.map((team) => [
    team.place,
    team.name,
    team.won,
    team.lost,
    team.scratchPins,
    team.handicapPins,
  ]);
  return tableOf(headings, rows, ["Team"]);
}

// Substitutes come last.
function memberTable({ rules, teams }: League, members: Standings["members"]): string {
  const headings = [
    "Team",
    "Bowler",
    "Pins",
    "Games",
    "Average",
    ...(givesBowlersHandicap(rules) ? ["Handicap"] : []),
  ];
  const rows = [...teams, { number: undefined, name: "(substitute)" }].flatMap((team) =>
    members
      .filter((member) => member.team === team.number)
      .map(({ name, pins, games, average, handicap, unrated }) => [
        ...[team.name, name, pins, games],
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
