// A member's average for a week, and the handicaps of bowlers and teams.

import { expect, test } from "vitest";
import { bowlerHandicap } from "../../../domain/league/averages.ts";
import { leagueOf, matchAfter, scoresOf } from "./leagues.ts";

/** Needs Ann's member fields and her scores for each week. Returns her average in the last of those weeks. */
function averageAfter(rules, ann, ...nights) {
  const league = leagueOf({ games: 3, ...rules }, { members: [ann] });
  return matchAfter(league, ...nights.map((night) => [night]))[0].lines[0].games[0].average;
}

test("an average comes from earlier weeks only, and drops its fraction", () => {
  expect(averageAfter({}, 200, "150 151 151", "300 300 300")).toBe(150);
});

test("the entering average stands until there are enough games", () => {
  expect(averageAfter({ enteringAverageGames: 4 }, 200, "150 150 150", "100")).toBe(200);
  expect(averageAfter({ enteringAverageGames: 3 }, 200, "150 150 150", "100")).toBe(150);
});

test("the entering average stands for the first week even if it is to stand for no games", () => {
  expect(averageAfter({ enteringAverageGames: 0 }, 200, "100")).toBe(200);
});

test("without an entering average, however few games there are set it", () => {
  expect(averageAfter({ enteringAverageGames: 12 }, {}, "140", "100")).toBe(140);
});

test("games that were carried in count like any others", () => {
  const ann = { enteringAverage: 200, carriedIn: { pins: 300, games: 2 } };
  expect(averageAfter({ enteringAverageGames: 3 }, ann, "100")).toBe(200);
  expect(averageAfter({ enteringAverageGames: 3 }, ann, "180", "100")).toBe(160);
});

test("a newcomer's first night sets its own average", () => {
  expect(averageAfter({}, {}, "100 121 300x")).toBe(110);
});

test("somebody who has never bowled has the league's unknown average", () => {
  expect(averageAfter({}, {}, "b")).toBe(120);
  expect(averageAfter({ unknownAverage: 135 }, {}, "200x")).toBe(135);
});

test("blinds, substitutes' games and games that are not counted stay out of an average", () => {
  expect(averageAfter({}, 200, "150 b 20x", "v 300@9 130", "100")).toBe(140);
});

test("the secretary's average holds for the line's own member, and for that week alone", () => {
  const league = leagueOf({ games: 2 }, { members: [150, 150, 170] });
  const overruled = scoresOf("100 100@3", 1, [{ average: 99 }]);
  expect(matchAfter(league, [overruled])[0].lines[0].games).toMatchObject([{ average: 99 }, { average: 170 }]);
  expect(matchAfter(league, [overruled], ["1"])[0].lines[0].games[0].average).toBe(100);
});

const handicapsOf = (side) => side.lines[0].games.map(({ handicap }) => handicap);
const pinsOf = (sides) => sides.map(({ games }) => games.map(({ withHandicap }) => withHandicap));

test.each([
  ["the fraction is dropped", { basis: 220, percent: 90 }, 149, 63],
  ["70% of 90 is 63, whatever floating point says", { basis: 220, percent: 70 }, 130, 63],
  ["a percent may have two decimals", { basis: 200, percent: 66.67 }, 50, 100],
  ["it is never below 0", { basis: 200, percent: 90 }, 230, 0],
  ["it is never above the cap", { basis: 220, percent: 100, max: 40 }, 100, 40],
  ["a scratch league has none", undefined, 100, 0],
  ["bowlers have none where teams get it", { by: "difference", percent: 100 }, 100, 0],
])("%s", (_, handicap, average, expected) => {
  expect(bowlerHandicap(leagueOf({ handicap }).rules, average)).toBe(expected);
});

test("a handicap is the same all night, and a member's own basis stands over the league's", () => {
  const members = [150, { enteringAverage: 150, basis: 180 }];
  const league = leagueOf({ games: 2, handicap: { basis: 200, percent: 100 } }, { members });
  expect(matchAfter(league, ["300 100", "0 100"]).map(handicapsOf)).toEqual([
    [50, 50],
    [30, 30],
  ]);
});

test("the secretary's handicap may be negative, and is not a substitute's", () => {
  const league = leagueOf({ games: 2, handicap: { basis: 200, percent: 100 } }, { members: [150, 150, 170] });
  expect(pinsOf(matchAfter(league, [scoresOf("100 100@3", 1, [{ handicap: -5 }])]))).toEqual([[95, 130], []]);
});

test("by difference, the team with the lower averages in each game gets a percent of it, up to the cap", () => {
  const handicap = { by: "difference", percent: 50, max: 20 };
  const league = leagueOf({ games: 3, handicap }, { members: [150, 171, 180, 100] });
  expect(pinsOf(matchAfter(league, ["100 100@3 100@4", "100 100 100"]))).toEqual([
    [110, 100, 120],
    [100, 104, 100],
  ]);
});

test("by difference, a team with nobody opposite gets nothing", () => {
  const league = leagueOf({ handicap: { by: "difference", percent: 100 } }, { members: [100, 200] });
  expect(pinsOf(matchAfter(league, ["100"]))).toEqual([[100], []]);
});
