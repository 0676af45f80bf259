// A league remembers its rosters and rules week by week.

import { expect, test } from "vitest";
import { memberOf } from "../../../domain/league/league.ts";
import { nextSeasonOf } from "../../../domain/league/next-season.ts";
import { rosterOf, rulesIn, weekLeft } from "../../../domain/league/past.ts";
import {
  decideLeagueChange,
  decideMemberChange,
  decideMemberRemoval,
  decideNewMember,
  decideTeamChange,
  weekToChangeFrom,
  withMembersRestored,
} from "../../../domain/league/roster.ts";
import { standingsOf } from "../../../domain/league/standings.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf, seasonFrom } from "./leagues.ts";

const DOUBLES = leagueOf({ teamSize: 2 });
const changed = (league, ...changes) =>
  changes.reduce((before, [member, change]) => given(decideMemberChange(before, member, change)), league);
const rosters = (league, team) =>
  [1, 2, 3].map((week) =>
    rosterOf(league, team, week)
      .map(({ name }) => name)
      .join(),
  );

test("a trade swaps two bowlers' teams and places from its week", () => {
  const traded = changed(DOUBLES, [1, { tradeWith: 4, fromWeek: 2 }], [3, { tradeWith: 5, fromWeek: 3 }]);
  expect(rosters(traded, 1)).toEqual(["Ann,Bob", "Di,Bob", "Di,Bob"]);
  expect(rosters(traded, 2)).toEqual(["Cy,Di", "Cy,Ann", "Ed,Ann"]);
  const refusals = [{ tradeWith: 2 }, { tradeWith: 99 }, { tradeWith: 3, name: "A" }].map((change) =>
    decideMemberChange(DOUBLES, 1, change),
  );
  expect(refusals.map(({ code }) => code)).toEqual(Array(3).fill("invalid-request"));
});

test("a move applies from its week, and the bowler goes last in their new team", () => {
  const traded = changed(DOUBLES, [1, { team: 2, fromWeek: 2 }], [3, { team: 1, fromWeek: 2 }]);
  expect(rosters(traded, 1)).toEqual(["Ann,Bob", "Bob,Cy", "Bob,Cy"]);
  expect(rosters(traded, 2)).toEqual(["Cy,Di", "Di,Ann", "Di,Ann"]);
});

test("changes to different fields keep their own weeks, and one that is taken back leaves no trace", () => {
  const league = changed(DOUBLES, [1, { basis: 200, fromWeek: 3 }], [1, { team: 2, fromWeek: 2 }]);
  expect(memberOf(league, 1)).toMatchObject({
    team: 2,
    basis: 200,
    earlier: [
      { toWeek: 1, team: 1 },
      { toWeek: 2, team: 2 },
    ],
  });
  const left = changed(DOUBLES, [2, { left: true, fromWeek: 3 }]);
  expect([rosters(left, 1), weekLeft(memberOf(left, 2))]).toEqual([["Ann,Bob", "Ann,Bob", "Ann"], 3]);
  for (const back of [{ left: false }, { team: 1 }])
    expect(changed(left, [2, { ...back, fromWeek: 3 }])).toEqual(DOUBLES);
});

test("an order has the team's members of its week, which by default is the first in which it has just those", () => {
  const moved = changed(DOUBLES, [5, { team: 1, fromWeek: 3 }]);
  expect(rosters(given(decideTeamChange(moved, 1, { order: [5, 2, 1] })), 1)).toEqual([
    "Ann,Bob",
    "Ann,Bob",
    "Ed,Bob,Ann",
  ]);
  expect(decideTeamChange(moved, 1, { order: [5, 2, 1], fromWeek: 2 }).detail).toBe(
    "An order has each of the team's members once. In week 2 they are: 1, 2.",
  );
});

test("the opponents of a team that leaves get byes, until it comes back", () => {
  const left = given(decideTeamChange(DOUBLES, 2, { left: true, fromWeek: 2 }));
  expect(left.schedule.map(({ matches }) => matches[0].teams)).toEqual([[1, 2], [1], [1]]);
  expect(given(decideTeamChange(left, 2, { left: false, fromWeek: 2 }))).toEqual(DOUBLES);
  expect(decideNewMember(left, { name: "Max", team: 2, fromWeek: 2 }).detail).toMatch(/Bees has left/);
});

test("new rules with no week replace only the latest ones", () => {
  const withVacancy = (league, vacancy, fromWeek) =>
    given(decideLeagueChange(league, { rules: { ...league.rules, vacancy }, fromWeek }));
  const vacancies = (league) => [1, 2, 3].map((week) => rulesIn(league, week).vacancy);
  const later = withVacancy(DOUBLES, 130, 2);
  expect([later, withVacancy(later, 140), withVacancy(later, 150, 1)].map(vacancies)).toEqual([
    [120, 130, 130],
    [120, 140, 140],
    [150, 150, 150],
  ]);
});

test("a change is by default from the week after the latest that has come and has a score", () => {
  const ahead = { week: 2, bowledOn: "2026-08-30" };
  const cases = [[], [{ week: 1 }], [{ week: 1 }, { week: 3 }], [{ week: 1 }, ahead], [{ week: 2 }]];
  expect(cases.map((scored) => weekToChangeFrom(DOUBLES, scored, "2026-09-02"))).toEqual([1, 2, 2, 2, 3]);
});

test("a score that was bowled ahead does not move the standings' week", () => {
  const weeks = seasonFrom(leagueOf(), ["150", "140"], [], ["160"]);
  expect(
    ["2026-09-02", "2026-09-03"].map((today) => standingsOf(leagueOf(), weeks, 1, { today }).week),
  ).toEqual([1, 3]);
});

test("a removed member's number is not used again, and a score that names them brings them back", () => {
  const removed = given(decideMemberRemoval(given(decideMemberRemoval(DOUBLES, 12)), 2));
  expect([memberOf(removed, 2), memberOf(removed, 3).name]).toEqual([undefined, "Cy"]);
  expect(given(decideNewMember(removed, { name: "Max" })).members.at(-1).number).toBe(13);
  expect(rosters(withMembersRestored(removed, [2]), 1)[0]).toBe("Ann,Bob");
});

test("next season has the last teams in their order, with closing averages", () => {
  const three = leagueOf({}, { teams: 3, members: [150, 160, 170, 180], weeks: [[[2, 3]], []] });
  const moved = changed(
    three,
    [4, { team: 3, fromWeek: 2 }],
    [2, { team: 3, fromWeek: 2 }],
    [5, { left: true }],
  );
  const league = given(decideTeamChange(moved, 1, { left: true, fromWeek: 2 }));
  const next = nextSeasonOf(league, seasonFrom(league, [undefined, "201", "99"]), "Next");
  expect(next.teams).toEqual([{ name: "Bees" }, { name: "Cats" }]);
  expect(next.members.slice(0, 4)).toEqual([
    { name: "Cy", team: 2, enteringAverage: 99 },
    { name: "Di", team: 2, enteringAverage: 180 },
    { name: "Bob", team: 2, enteringAverage: 201 },
    { name: "Flo" },
  ]);
});
