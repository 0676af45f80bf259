// A team's scores: which are refused, and how the secretary's are merged with those from the lanes.

import { describe, expect, test } from "vitest";
import {
  gamesIn,
  hasScores,
  judgeScores,
  standingScores,
  withGameScores,
} from "../../../domain/league/scores.ts";
import { reckonSeason } from "../../../domain/league/season.ts";
import { gamesOf, leagueOf, refusal, scoresOf } from "./leagues.ts";

const league = leagueOf({ teamSize: 2, games: 2 });
const secondLine = (line) => ({ lines: [{ member: 1, games: [] }, line] });
const secondGame = (game) => secondLine({ member: 2, games: [{}, game] });

describe("scores that are entered", () => {
  test.each([
    [scoresOf("100"), "A team has 2 lines, not 1. An empty place is vacant."],
    [scoresOf("1 | 1 2 3"), "Line 2 has 3 games, and the league bowls 2."],
    [scoresOf("1 | 1", 12), "Line 2 names member 13, who is not in the league."],
    [scoresOf("1 | 1@13"), "Line 2 names member 13, who is not in the league."],
    [
      secondGame({ total: 0, blind: true }),
      "Line 2, game 2 can have only one of a total, a blind and a vacancy.",
    ],
    [
      secondGame({ vacant: true, blind: true }),
      "Line 2, game 2 can have only one of a total, a blind and a vacancy.",
    ],
    [secondGame({ vacant: true, member: 2 }), "Line 2, game 2 is vacant, so it has no member."],
    [secondGame({ member: 5 }), "Line 2, game 2 has no total."],
    [secondGame({ counted: false }), "Line 2, game 2 has no total."],
    [
      secondLine({ games: gamesOf("b") }),
      "Line 2, game 1 needs a member. A place that nobody holds is vacant.",
    ],
    [scoresOf("1 1 | 1 1@1"), "Ann is on two lines of game 2."],
  ])("are refused: %$", (scores, detail) => {
    expect(judgeScores(league, scores)).toEqual(refusal("impossible-scores", detail));
  });

  test("cannot have a member who is bowling that game for the other team", () => {
    const opposite = { bowled: scoresOf("1 1@5 | 1 1", 3) };
    expect(judgeScores(league, scoresOf("1@5 1 | 1 1"), opposite).ok).toBe(true);
    expect(judgeScores(league, scoresOf("1 1@5 | 1 1"), opposite).detail).toBe("Ed is on two lines of game 2.");
  });

  test.each([
    ["no lines", { lines: [] }],
    ["members who change places", scoresOf("1 1@2 | 1 1@1")],
    ["a line with no member of its own", secondLine({ games: gamesOf("- 100@5") })],
    ["two vacancies", scoresOf("v | v")],
  ])("may have %s", (_, scores) => expect(judgeScores(league, scores)).toEqual({ ok: true, value: scores }));
});

describe("the scores that stand", () => {
  const bowled = scoresOf("100 110 | 120 130");
  const standing = (entered, fromLanes = bowled) =>
    standingScores({ entered, bowled: fromLanes }).lines.map(({ games }) =>
      games.map(({ member, total = "-", onLanes }) => `${member ?? ""}:${total}${onLanes ? " lanes" : ""}`),
    );

  test("are the lanes' where nothing was entered", () => {
    const all = [
      ["1:100 lanes", "1:110 lanes"],
      ["2:120 lanes", "2:130 lanes"],
    ];
    expect(standing(undefined)).toEqual(all);
    expect(standing({ lines: [], points: 2 })).toEqual(all);
  });

  test("are the secretary's, game by game, and still the lanes' where the two agree", () => {
    expect(standing(scoresOf("- 111 | 120 130@5"))).toEqual([
      ["1:100 lanes", "1:111"],
      ["2:120 lanes", "5:130"],
    ]);
  });

  test("leave out a game from the lanes whose bowler the secretary has put on another line", () => {
    expect(standing(scoresOf("120@2 | -"))).toEqual([
      ["2:120", "1:110 lanes"],
      [":-", "2:130 lanes"],
    ]);
  });

  test("keep a vacancy from the lanes beside gaps that were entered", () => {
    const { lines } = standingScores({ entered: scoresOf("- | -"), bowled: scoresOf("v | 100") });
    expect(lines[0].games).toEqual([{ vacant: true, onLanes: true }]);
  });

  test("give a line with no member to whoever first bowls on it, with its overrulings", () => {
    const entered = secondLine({ handicap: 7, games: gamesOf("- 100@5") });
    expect(standingScores({ entered }).lines[1]).toMatchObject({ member: 5, handicap: 7 });
  });

  test("are marked in the week if they were bowled on the lanes", () => {
    const [week] = reckonSeason(league, (_, team) =>
      team === 1 ? { bowled, entered: scoresOf("99 | -") } : undefined,
    );
    expect(week.matches[0].teams[0].lines[0].games.map(({ onLanes }) => onLanes)).toEqual([undefined, true]);
  });
});

describe("a game from the lanes", () => {
  const first = withGameScores(undefined, 1, gamesOf("100@1 v"));

  test("names each line's member once, and a substitute in their own game", () => {
    expect(withGameScores(first, 2, gamesOf("110@5 120@2"))).toEqual(scoresOf("100 110@5 | v 120"));
  });

  test("may come before an earlier one, or replace it", () => {
    const second = withGameScores(undefined, 2, gamesOf("110@1 120@2"));
    expect(second).toEqual(scoresOf("- 110 | - 120"));
    expect(withGameScores(withGameScores(second, 1, gamesOf("1@1 2@2")), 1, gamesOf("90@1 -"))).toEqual(
      scoresOf("90 110 | - 120"),
    );
  });

  test("leaves a gap when it is taken away, and no scores if it was the only one", () => {
    expect(withGameScores(scoresOf("1 2 | 3 4"), 2, [])).toEqual(scoresOf("1 | 3"));
    expect(withGameScores(first, 1, [])).toEqual({ lines: [] });
  });
});

test("scores reach as far as their last game that is not a gap", () => {
  expect([undefined, scoresOf("- | - -"), scoresOf("0 | - b -")].map(gamesIn)).toEqual([0, 0, 2]);
});

test("a team has scores if it has a game or overruled points", () => {
  const some = [
    { entered: scoresOf("0") },
    { bowled: scoresOf("0") },
    { entered: scoresOf("0"), bowled: scoresOf("0") },
  ];
  expect([...some, { entered: { lines: [], points: 0 } }].map(hasScores)).toEqual([true, true, true, true]);
  expect([{}, { entered: scoresOf("-") }].map(hasScores)).toEqual([false, false]);
});

test("empty places do not hide a member who is on two lines", () => {
  const opposite = { entered: scoresOf("v | v | 1@3", 4) };
  expect(judgeScores(leagueOf({ teamSize: 3 }), scoresOf("v | v | 1"), opposite).detail).toBe(
    "Cy is on two lines of game 1.",
  );
});

test("a line may have neither a member nor a game yet", () => {
  expect(standingScores({ entered: secondLine({ games: [] }) }).lines[1]).toEqual({ games: [] });
});
