// A change to a league cannot leave scores without their match, and scores need a match in the schedule.

import { expect, test } from "vitest";
import { decideTeamChange } from "../../../domain/league/roster.ts";
import { judgeMatchFor, judgeScoresStillFit } from "../../../domain/league/stranding.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf, refusal } from "./leagues.ts";

const leagueWith = (rules, ...weeks) => leagueOf({ games: 3, ...rules }, { teams: 4, weeks });
const WEEK = [
  [1, 2],
  [3, 4],
];
const before = leagueWith({}, WEEK);
const ANTS = { week: 1, team: 1, games: 2 };
const MATCH_STAYS = "its match cannot change. Its date can, and so can the matches of later weeks.";
const LATER = "Make the change from a later week.";

test.each([
  ["another opponent", leagueWith({}, [[1, 3]]), MATCH_STAYS],
  ["a bye", leagueWith({}, [[1]]), MATCH_STAYS],
  ["no match", leagueWith({}, [[3, 4]]), MATCH_STAYS],
  ["no such week", leagueWith({}), MATCH_STAYS],
  ["a position round", leagueWith({}, "position"), MATCH_STAYS],
  [
    "fewer games than it has",
    leagueWith({ games: 1 }, WEEK),
    `that night cannot have fewer than 2 games. ${LATER}`,
  ],
  [
    "another size",
    leagueWith({ teamSize: 2 }, WEEK),
    `the size of a team cannot change in that week. ${LATER}`,
  ],
])("a team with scores cannot be given %s", (_, after, loss) => {
  expect(judgeScoresStillFit(before, after, [ANTS])).toEqual(
    refusal("has-scores", `Ants has scores in week 1, so ${loss}`),
  );
  expect(judgeScoresStillFit(before, after, []).ok).toBe(true);
});

test.each([
  ["other matches", leagueWith({}, [[3], [1, 2]])],
  ["which team is first", leagueWith({}, [[2, 1]])],
  ["the games that it has not bowled", leagueWith({ games: 2 }, WEEK)],
  ["the other rules", leagueWith({ games: 4, blindPenalty: 0 }, WEEK)],
])("a team's scores leave %s free to change", (_, after) => {
  expect(judgeScoresStillFit(before, after, [ANTS])).toEqual({ ok: true, value: after });
});

test("a match that is on the lanes keeps its first team first", () => {
  expect(judgeScoresStillFit(before, leagueWith({}, [[2, 1]]), [{ ...ANTS, started: true }]).detail).toBe(
    `Ants has been started on the lanes in week 1, so ${MATCH_STAYS}`,
  );
});

test("scores for a position round that is not fixed yet keep its week in the schedule", () => {
  const open = leagueWith({}, "position");
  expect(judgeScoresStillFit(open, open, [ANTS]).ok).toBe(true);
  expect(judgeScoresStillFit(open, leagueWith({}), [ANTS]).code).toBe("has-scores");
});

test("scores that are stranded already hold nothing up", () => {
  const stranded = leagueWith({ games: 1 }, [[3, 4]]);
  expect(judgeScoresStillFit(stranded, stranded, [ANTS]).ok).toBe(true);
});

test("scores are for a team that has a match that week, as all do in a position round until it is fixed", () => {
  const league = leagueWith({}, [[1, 2]], "position", []);
  expect([judgeMatchFor(league, 1, 2).ok, judgeMatchFor(league, 2, 3).ok]).toEqual([true, true]);
  expect(judgeMatchFor(league, 1, 3)).toEqual(refusal("impossible-scores", "Cats has no match in week 1."));
  expect(judgeMatchFor(league, 3, 3).code).toBe("impossible-scores");
  expect(judgeMatchFor(league, 4, 1)).toEqual(
    refusal("not-found", "The schedule has no week 4. Schedule it first."),
  );
  expect(judgeMatchFor(league, 2, 5).detail).toBe("There is no team 5. The league has 4.");
  const fixed = { ...league, schedule: [{ ...league.schedule[0], positionRound: true }] };
  expect(judgeMatchFor(fixed, 1, 3).code).toBe("impossible-scores");
});

test("each week's scores hold that week's match alone", () => {
  const after = leagueWith({}, WEEK, [[1, 3]]);
  const kept = (week) => judgeScoresStillFit(leagueWith({}, WEEK, WEEK), after, [{ ...ANTS, week }]).ok;
  expect([kept(1), kept(2)]).toEqual([true, false]);
});

test("a team that bowled ahead can get another opponent, until that opponent has bowled too", () => {
  const ahead = { ...ANTS, bowledOn: "2026-08-25" };
  const fits = (matches, ...others) =>
    judgeScoresStillFit(before, leagueWith({}, matches), [ahead, ...others]).ok;
  expect([
    fits([[1, 3]]),
    fits([[3, 4]]),
    fits(
      [
        [1, 3],
        [2, 4],
      ],
      { ...ahead, team: 2 },
    ),
  ]).toEqual([true, false, false]);
});

test("a team with scores gets a bye when its opponent leaves, and its opponent again when that is undone", () => {
  const left = given(decideTeamChange(before, 2, { left: true }));
  const back = given(decideTeamChange(left, 2, { left: false }));
  expect([judgeScoresStillFit(before, left, [ANTS]).ok, judgeScoresStillFit(left, back, [ANTS]).ok]).toEqual([
    true,
    true,
  ]);
});
