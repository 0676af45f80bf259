// A league's standings as plain text: the teams in their places, and then each team's bowlers.

import stringWidth from "string-width";
import { givesBowlersHandicap } from "../../domain/league/averages.ts";
import type { League, Standings } from "../client/index.ts";

type Row = readonly (string | number)[];

/** The columns line up whatever script the names are in. */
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

/** Only the columns that have a heading. `names` are set to the left, and figures to the right. */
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
