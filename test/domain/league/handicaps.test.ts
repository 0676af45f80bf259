// The pins that a league gives to a bowler, or to the weaker team.

import { expect, test } from "vitest";
import { bowlerHandicap } from "../../../domain/league/averages.ts";
import { leagueOf, matchAfter, scoresOf } from "./leagues.ts";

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
