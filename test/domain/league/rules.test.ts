// A league's rules: their defaults, and the combinations that are refused.

import { expect, test } from "vitest";
import { judgeRules } from "../../../domain/league/league.ts";
import { given } from "../../harness/rulings.ts";
import { refusal } from "./leagues.ts";

const judged = (rules) => judgeRules({ teamSize: 4, games: 3, ...rules });

test("only the size of a team and the games of a night are needed", () => {
  expect(given(judged())).toEqual({
    teamSize: 4,
    games: 3,
    enteringAverageGames: 1,
    blindPenalty: 10,
    unknownAverage: 120,
    vacancy: 120,
    legalLineup: 1,
    points: { teamGame: 1, teamSeries: 1, bowlerGame: 0, bowlerSeries: 0 },
    tieBreak: "handicap-pins",
  });
});

test("a rule of 0 is kept", () => {
  const zeros = { blindPenalty: 0, unknownAverage: 0, vacancy: 0, legalLineup: 0, points: { teamGame: 0 } };
  expect(given(judged(zeros))).toMatchObject(zeros);
});

test("a legal lineup is no larger than a team", () => {
  expect(judged({ legalLineup: 4 }).ok).toBe(true);
  expect(judged({ legalLineup: 5 })).toEqual(
    refusal("invalid-request", "A team of 4 can never have a legal lineup of 5."),
  );
});

test.each([{}, { by: "bowler" }, { by: "difference", basis: 200 }])("a handicap cannot be %j", (handicap) => {
  expect(judged({ handicap: { percent: 90, ...handicap } })).toEqual(
    refusal("invalid-request", 'A handicap has either a basis, or "by": "difference".'),
  );
});
