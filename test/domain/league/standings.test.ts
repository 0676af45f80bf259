// The standings: the teams' places, each member's record and highs, and the CSV of both.

import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { decideTeamChange } from "../../../domain/league/roster.ts";
import { reckonSeason } from "../../../domain/league/season.ts";
import { csvStandings, seasonOf, standingsOf } from "../../../domain/league/standings.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf, scoresOf, seasonFrom } from "./leagues.ts";

const handicap = { basis: 200, percent: 100 };
const standingsAfter = (league, ...weeks) => standingsOf(league, seasonFrom(league, ...weeks));

test.each([
  ["handicap-pins", ["Cats", "Ants", "Bees", "Dogs"]],
  ["scratch-pins", ["Ants", "Cats", "Bees", "Dogs"]],
])("places go by points, then by %s, then by number", (tieBreak, names) => {
  const roster = {
    teams: 4,
    members: [200, 200, 100, 200],
    weeks: [
      [
        [1, 2],
        [3, 4],
      ],
    ],
  };
  const { teams } = standingsAfter(leagueOf({ handicap, tieBreak }, roster), ["180", "170", "150", "170"]);
  expect(teams.map(({ place, name }) => [place, name])).toEqual(names.map((name, at) => [at + 1, name]));
});

test("what was carried in is in the totals, unless they start from a week; an average is always of the whole", () => {
  const carriedIn = { won: 10, lost: 4, scratchPins: 1000, handicapPins: 1200 };
  const founded = leagueOf({}, { members: [{ carriedIn: { pins: 400, games: 2 } }] });
  const league = given(decideTeamChange(founded, 1, { carriedIn }));
  const weeks = seasonFrom(league, ["100", "90"], ["140", "90"]);
  const ants = (from) => standingsOf(league, weeks, from).teams[0];
  const ann = (from) => standingsOf(league, weeks, from).members[0];
  expect(ants()).toMatchObject({ won: 14, lost: 4, scratchPins: 1240, handicapPins: 1440 });
  expect(ants(1)).toMatchObject({ won: 4, lost: 0, scratchPins: 240, handicapPins: 240 });
  expect(ann()).toMatchObject({ games: 4, pins: 640, average: 160 });
  expect(ann(2)).toMatchObject({ games: 1, pins: 140, average: 160 });
});

test("a member's average and handicap are next week's, and say if they are only the league's stand-in", () => {
  const [ann, bob] = standingsAfter(leagueOf({ handicap }, { members: [100] }), ["180"]).members;
  expect(ann).toMatchObject({ name: "Ann", team: 1, average: 180, handicap: 20, unrated: undefined });
  expect(bob).toMatchObject({ average: 120, handicap: 80, unrated: true });
});

test("only a whole night of counted games is a high series", () => {
  const league = leagueOf({ games: 2, handicap }, { members: [100] });
  const { teams, members } = standingsAfter(league, ["150 150"], ["220 230x"]);
  expect(members[0]).toMatchObject({
    highGame: 220,
    highSeries: 300,
    highGameWithHandicap: 270,
    highSeriesWithHandicap: 500,
  });
  expect(teams[0]).toMatchObject({ highGame: 230, highSeries: 450, highSeriesWithHandicap: 550 });
});

test("a night with a forfeit is no high series for the team", () => {
  const [ants] = standingsAfter(leagueOf({ games: 2 }), ["150 b"]).teams;
  expect(ants).toMatchObject({ highGame: 150, highSeries: undefined });
});

test("the standings are as of the last week in which anybody has a game or a point", () => {
  const weekAfter = (...weeks) => standingsAfter(leagueOf({ teamSize: 2 }), ...weeks).week;
  expect(weekAfter()).toBeUndefined();
  expect(weekAfter(["1 | 1"], [undefined, "1 | -"], ["- | -"])).toBe(2);
  expect(weekAfter(["1 | 1"], [], [{ lines: [], points: 2 }])).toBe(3);
  const league = leagueOf({}, { weeks: [[[1], [2]]] });
  expect(standingsAfter(league, ["1"]).week).toBe(1);
});

test("a member's nights have their games in the order bowled, on whichever line, with blinds and without gaps", () => {
  const league = leagueOf({ teamSize: 2, games: 3 }, { members: [150] });
  const weeks = seasonFrom(league, ["90@2 b 130 | 110@1 90 90"], [], ["- 140 | 90 90"]);
  const { nights, games, pins } = seasonOf(league, weeks, league.members[0]);
  expect({ games, pins }).toEqual({ games: 3, pins: 380 });
  expect(nights).toMatchObject([
    {
      week: 1,
      date: "2026-09-01",
      team: 1,
      games: [
        { game: 1, total: 110 },
        { game: 2, blind: true },
        { game: 3, total: 130 },
      ],
    },
    { week: 3, games: [{ game: 2, total: 140 }] },
  ]);
});

test("a substitute who bowls for two teams in one week has two nights", () => {
  const league = leagueOf({}, { weeks: [[[1], [2]]] });
  const weeks = seasonFrom(league, [scoresOf("100", 3), scoresOf("120", 3)]);
  expect(seasonOf(league, weeks, league.members[2])).toMatchObject({
    highSeries: 120,
    nights: [{ team: 1 }, { team: 2 }],
  });
});

test("scratch pins settle a tie against the order of the teams' numbers", () => {
  const league = leagueOf({ tieBreak: "scratch-pins" }, { weeks: [[[1], [2]]] });
  expect(standingsAfter(league, ["100", "101"]).teams.map(({ name }) => name)).toEqual(["Bees", "Ants"]);
});

test("a member's own season has the figures that the standings give them", () => {
  const league = leagueOf({ handicap }, { members: [100, 100] });
  const weeks = seasonFrom(league, ["150", "170"]);
  expect(seasonOf(league, weeks, league.members[1])).toMatchObject(standingsOf(league, weeks).members[1]);
});

test("a season can be reckoned up to a week, which is included", () => {
  expect(reckonSeason(leagueOf(), () => undefined, 2).map(({ number }) => number)).toEqual([1, 2]);
});

const csvAfterOneWeek = (league) =>
  csvStandings(standingsOf(league, seasonFrom(league, ["100 110", "150 160"])));

test("one table has the teams in their places, and then the members", () => {
  const league = leagueOf({ games: 2, handicap: { basis: 200, percent: 100 } }, { members: [190, 180] });
  expect(csvAfterOneWeek(league).split("\r\n").slice(0, 6)).toEqual([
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
  const rows = parse(csvAfterOneWeek(given(decideTeamChange(league, 1, { name: "=1+1" }))), {
    bom: true,
    columns: true,
  });
  expect(rows.slice(1, 3)).toMatchObject([{ Name: "'=1+1" }, { Name: `'@Ann, "Ace"`, Team: "'=1+1" }]);
});
