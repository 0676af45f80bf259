// Blinds, vacancies and forfeits, and the points that must be earned against a forfeit or a bye.

import { describe, expect, test } from "vitest";
import { standingsOf } from "../../../domain/league/standings.ts";
import { leagueOf, matchAfter, pointsOf, seasonFrom } from "./leagues.ts";

const DOUBLES = { teamSize: 2, handicap: { basis: 200, percent: 100 } };
const firstLineGame = (rules, average, mark) =>
  matchAfter(leagueOf({ ...DOUBLES, ...rules }, { members: [average] }), [`${mark} | 100`])[0].lines[0]
    .games[0];

test("a blind is the average less the penalty, with the handicap of the full average", () => {
  expect(firstLineGame({}, 150, "b")).toEqual({
    member: 1,
    blind: true,
    average: 150,
    entering: true,
    total: 140,
    handicap: 50,
  });
});

test("a blind is never below 0", () => {
  expect(firstLineGame({ blindPenalty: 30 }, 20, "b").total).toBe(0);
});

test("a vacancy's score is also its average, and it is nobody's", () => {
  expect(firstLineGame({ vacancy: 130 }, 150, "v")).toEqual({
    vacant: true,
    average: 130,
    total: 130,
    handicap: 70,
  });
});

test("a blind counts for the team, and never for the bowler", () => {
  const league = leagueOf({ teamSize: 2 }, { members: [150] });
  const { teams, members } = standingsOf(league, seasonFrom(league, ["b | 100"]));
  expect(teams[0].scratchPins).toBe(240);
  expect(members[0]).toMatchObject({ games: 0, pins: 0, average: 150, highGame: undefined });
});

const members = [150, 150, 150, 150];
const doubles = (rules, weeks) =>
  leagueOf({ teamSize: 2, games: 2, legalLineup: 2, ...rules }, { members, weeks });

describe("a team with too few real scores", () => {
  test("has no pins and no points for the game, but its bowlers keep theirs", () => {
    const league = doubles({ handicap: { basis: 200, percent: 100 } });
    const weeks = seasonFrom(league, ["300 | b", "10 | 10"]);
    expect(weeks[0].matches[0].teams[0].games).toEqual([
      { scratch: 0, withHandicap: 0, points: 0, forfeit: true },
    ]);
    expect(standingsOf(league, weeks).members[0]).toMatchObject({ games: 1, pins: 300 });
  });

  test("counts 0 on each line", () => {
    const league = doubles({ points: { bowlerGame: 1, bowlerSeries: 10 } });
    const [ants, bees] = matchAfter(league, ["300 100 | v 100", "60 60 | 10 10"]);
    expect([pointsOf(ants.lines), pointsOf(bees.lines)]).toEqual([
      [1, 11],
      [11, 1],
    ]);
  });

  test("may still win the series on its other games", () => {
    expect(pointsOf(matchAfter(doubles(), ["b 250 | b 250", "100 100 | 100 100"]))).toEqual([2, 1]);
  });

  test("does not tie with another that forfeits: both lose", () => {
    const sides = matchAfter(doubles(), ["b b | 100 100", "v v | 100 100"]);
    expect(sides).toMatchObject([
      { points: 0, lost: 3 },
      { points: 0, lost: 3 },
    ]);
  });

  test("forfeits nothing where the legal lineup is 0", () => {
    expect(pointsOf(matchAfter(doubles({ legalLineup: 0 }), ["b | b", "100 | 100"]))).toEqual([1, 0]);
  });
});

describe.each([
  ["a bye", [[[1]]], undefined],
  ["a team that forfeits every game", [[[1, 2]]], "b b | b b"],
])("against %s", (_, weeks, bees) => {
  const antsWith = (rules, ants) => matchAfter(doubles(rules, weeks), [ants, bees])[0];

  test("the points are simply won", () => {
    expect(antsWith({}, "0 0 | 0 0")).toMatchObject({ points: 3, lost: 0 });
  });

  test("with earnWithin, scratch pins must reach the averages less that for each line", () => {
    const rules = { earnWithin: 10, handicap: { basis: 200, percent: 100 } };
    const ants = antsWith(rules, "130 130 | 150 149");
    expect(ants).toMatchObject({ games: [{ points: 1 }, { points: 0 }], seriesPoints: 0, lost: 2 });
  });

  test("a line earns its own points", () => {
    const ants = antsWith({ earnWithin: 10, points: { bowlerGame: 1, bowlerSeries: 10 } }, "139 141 | 300 b");
    expect(pointsOf(ants.lines)).toEqual([0, 11]);
  });

  test("the series is earned over the games that were not forfeited", () => {
    expect(antsWith({ earnWithin: 10 }, "140 0 | 140 b")).toMatchObject({ points: 2, seriesPoints: 1 });
  });
});

test("a line that falls short on a bye earns nothing, whatever the others bowl", () => {
  const league = doubles({ earnWithin: 10, points: { bowlerGame: 1 } }, [[[1]]]);
  expect(pointsOf(matchAfter(league, ["140 | 139"])[0].lines)).toEqual([1, 0]);
});
