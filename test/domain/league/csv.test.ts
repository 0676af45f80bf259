// The standings as CSV.

import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { decideTeamChange } from "../../../domain/league/roster.ts";
import { csvStandings, standingsOf } from "../../../domain/league/standings.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf, seasonFrom } from "./leagues.ts";

const csvOf = (league) => csvStandings(standingsOf(league, seasonFrom(league, ["100 110", "150 160"])));

test("one table has the teams in their places, and then the members", () => {
  const league = leagueOf({ games: 2, handicap: { basis: 200, percent: 100 } }, { members: [190, 180] });
  expect(csvOf(league).split("\r\n").slice(0, 6)).toEqual([
    "\ufeffRow,Number,Name,Team,Place,Won,Lost,Scratch pins,Pins with handicap,Games,Average,Handicap," +
      "High game,High series,High game with handicap,High series with handicap",
    "team,2,Bees,,1,3,0,310,350,,,,160,310,180,350",
    "team,1,Ants,,2,0,3,210,230,,,,110,210,120,230",
    "member,1,Ann,Ants,,,,210,,2,105,95,110,210,120,230",
    "member,2,Bob,Bees,,,,310,,2,155,45,160,310,180,350",
    "member,3,Cy,,,,,0,,0,120,80,,,,",
  ]);
});

test("a name stays text wherever it stands", () => {
  const league = leagueOf({ games: 2 }, { members: [{ name: '@Ann, "Ace"' }] });
  const rows = parse(csvOf(given(decideTeamChange(league, 1, { name: "=1+1" }))), { bom: true, columns: true });
  expect(rows.slice(1, 3)).toMatchObject([{ Name: "'=1+1" }, { Name: `'@Ann, "Ace"`, Team: "'=1+1" }]);
});
