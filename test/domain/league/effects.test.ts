// Which points, places and averages change when a score is corrected.

import { expect, test } from "vitest";
import { decideSchedule, judgeLeague } from "../../../domain/index.ts";
import { effectsOf, judgePointsStay } from "../../../domain/league/effects.ts";
import { allowed } from "../../../functions/problem.ts";

const FOUNDED = judgeLeague({
  name: "Singles",
  rules: { teamSize: 1, games: 1, handicap: { basis: 200, percent: 100 }, points: { teamSeries: 0 } },
  teams: [{ name: "Splitters" }, { name: "Turkeys", carriedIn: { won: 0.5 } }],
  members: [
    { name: "Ann", team: 1, enteringAverage: 150 },
    { name: "Bo", team: 2, carriedIn: { pins: 150, games: 1 } },
  ],
});
const LEAGUE = allowed(decideSchedule(allowed(FOUNDED), { firstDate: "2026-09-08", weeks: 3 }));

/**
 * Returns a season's scores. Each argument is Ann's total in one week, and Bo bowls 150 in each of those weeks.
 */
const annBowls =
  (...games) =>
  (week, team) =>
    games[week - 1] && {
      entered: { lines: [{ member: team, games: [{ total: team === 1 ? games[week - 1] : 150 }] }] },
    };

const rated = (average) => ({ average, handicap: 200 - average });

test("a correction moves its week's points, and through the handicap a later week's", () => {
  expect(effectsOf(LEAGUE, annBowls(140, 160), annBowls(180, 160))).toEqual({
    points: [
      { week: 1, team: 1, before: 0, after: 1 },
      { week: 1, team: 2, before: 1, after: 0 },
      { week: 2, team: 1, before: 1, after: 0 },
      { week: 2, team: 2, before: 0, after: 1 },
    ],
    places: [],
    ratings: [
      { member: 1, week: 2, before: rated(140), after: rated(180) },
      { member: 1, before: rated(150), after: rated(170) },
    ],
  });
});

test("teams that change places are given in their new order", () => {
  expect(effectsOf(LEAGUE, annBowls(140), annBowls(180)).places).toEqual([
    { team: 1, before: { place: 2, won: 0 }, after: { place: 1, won: 1 } },
    { team: 2, before: { place: 1, won: 1.5 }, after: { place: 2, won: 0.5 } },
  ]);
});

test("a pin that tips nothing has no effect", () => {
  const none = { points: [], places: [], ratings: [] };
  expect(effectsOf(LEAGUE, annBowls(140, 160), annBowls(140, 161))).toEqual(none);
});

test("new rules are refused without a week only if they move points that have been won", () => {
  const scores = annBowls(170, 140, 165);
  const withRules = (rules) => ({ ...LEAGUE, rules: { ...LEAGUE.rules, ...rules } });
  expect(judgePointsStay(LEAGUE, withRules({ blindPenalty: 0 }), scores).ok).toBe(true);
  expect(
    judgePointsStay(LEAGUE, withRules({ points: { ...LEAGUE.rules.points, teamGame: 5 } }), scores),
  ).toMatchObject({
    code: "has-scores",
    detail: expect.stringContaining("in week 1, not"),
  });
});
