// A position round: a week whose pairings come from the standings.

import { expect, test } from "vitest";
import { decideSchedule, withWeek } from "../../../domain/league/schedule.ts";
import { pairingsOf } from "../../../domain/league/season.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf, seasonFrom } from "./leagues.ts";

const WEEK = [[1, 2], [3, 4], [5]];
const league = leagueOf({}, { teams: 5, weeks: [WEEK, WEEK, "position"] });
const SCORES = [
  ["100", "300", "100", "290", "280"],
  ["150", "100", "160", "100"],
];
const thirdWeek = (changed) => pairingsOf(seasonFrom(changed, ...SCORES)[2]);
const teamsIn = (changed) => thirdWeek(changed).map(({ teams }) => teams);

test("first meets second, third meets fourth, and an odd team at the bottom has the bye", () => {
  expect(thirdWeek(league)).toEqual([
    { lanes: [1, 2], teams: [2, 4] },
    { lanes: [3, 4], teams: [5, 3] },
    { lanes: [5, 6], teams: [1] },
  ]);
});

test("only the weeks since the last split before it count", () => {
  expect(teamsIn({ ...league, splitAfter: [1, 3] })).toEqual([[3, 1], [2, 4], [5]]);
  expect(teamsIn({ ...league, splitAfter: [1, 2] })).toEqual([[1, 2], [3, 4], [5]]);
});

test("once it is fixed, the standings no longer move it", () => {
  const matches = [{ lanes: [1, 2], teams: [1, 5] }];
  expect(thirdWeek(withWeek(league, { ...league.schedule[2], matches }))).toEqual(matches);
});

test("it starts on the schedule's first lane, or else on the lowest that the league uses", () => {
  const plan = { firstDate: "2026-09-08", weeks: 3, firstLane: 11, positionRounds: [1, 2, 3] };
  expect(thirdWeek(given(decideSchedule(league, plan)))[0].lanes).toEqual([11, 12]);
  const matches = [
    { lanes: [9, 10], teams: [1, 2] },
    { lanes: [7, 8], teams: [3, 4] },
  ];
  expect(thirdWeek(withWeek(league, { ...league.schedule[0], matches }))[0].lanes).toEqual([7, 8]);
});

test("what was carried in counts until the first split", () => {
  const teams = league.teams.map((team) => (team.number === 1 ? { ...team, carriedIn: { won: 9 } } : team));
  expect(teamsIn({ ...league, teams })[0]).toEqual([1, 2]);
  expect(teamsIn({ ...league, teams, splitAfter: [1] })[0]).toEqual([3, 1]);
});
