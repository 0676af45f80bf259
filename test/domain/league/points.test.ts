// Which team and which line wins each of a match's points.

import { expect, test } from "vitest";
import { leagueOf, matchAfter, pointsOf, scoresOf } from "./leagues.ts";

const recordsOf = (sides) => sides.map(({ points, lost }) => `${points}-${lost}`);

test.each([
  ["each game and the series has a point", "150 150 100", "140 140 130", ["2-2", "2-2"]],
  ["a tie splits the points", "150 140 100", "150 100 140", ["2-2", "2-2"]],
  ["a game counts once both teams have it", "150 150 150", "140", ["1-0", "0-1"]],
  ["the series counts once all games do", "150 150 150", "140 140", ["2-0", "0-2"]],
  ["a later game counts though an earlier one is missing", "150 - 150", "140 140 140", ["2-0", "0-2"]],
  ["a team that has bowled ahead has won nothing yet", "150 150 150", undefined, ["0-0", "0-0"]],
])("%s", (_, ants, bees, records) => {
  expect(recordsOf(matchAfter(leagueOf({ games: 3 }), [ants, bees]))).toEqual(records);
});

test("points go by pins with handicap", () => {
  const league = leagueOf({ handicap: { basis: 200, percent: 100 } }, { members: [100, 200] });
  expect(pointsOf(matchAfter(league, ["110", "209"]))).toEqual([2, 0]);
});

test("bowlers meet the opposite line, and a blind or a vacancy can win", () => {
  const points = { teamGame: 5, teamSeries: 7, bowlerGame: 1, bowlerSeries: 2 };
  const league = leagueOf({ teamSize: 3, points }, { members: [150] });
  const [ants, bees] = matchAfter(league, ["b | 100 | 130", "139 | v | 130"]);
  expect(pointsOf(ants.lines)).toEqual([3, 0, 1.5]);
  expect(bees).toMatchObject({ points: 16.5, lost: 4.5, seriesPoints: 7, games: [{ points: 5 }] });
});

test("points in tenths add up exactly", () => {
  const league = leagueOf({ games: 3, points: { teamGame: 0.1, teamSeries: 0 } });
  expect(recordsOf(matchAfter(league, ["2 2 2", "1 1 1"]))).toEqual(["0.3-0", "0-0.3"]);
});

test("the secretary's points stand for that team alone, which loses the rest of what was at stake", () => {
  const overruled = (points) => recordsOf(matchAfter(leagueOf(), [{ ...scoresOf("150"), points }, "100"]));
  expect(overruled(0)).toEqual(["0-2", "0-2"]);
  expect(overruled(5)).toEqual(["5-0", "0-2"]);
});

test("a team's game has no pins while a line lacks it", () => {
  const [ants] = matchAfter(leagueOf({ teamSize: 2, games: 3 }, { members: [150] }), ["- 100 100 | 90 90"]);
  expect(ants.games).toEqual([
    { scratch: 0, withHandicap: 0, unfinished: true },
    { scratch: 190, withHandicap: 190 },
  ]);
  expect(ants.lines[0].games[0]).toEqual({ member: 1, average: 150, entering: true, handicap: 0 });
});
