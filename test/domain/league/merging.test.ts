// Two people's changes to one team's scores, merged box by box.

import { expect, test } from "vitest";
import { mergeScores } from "../../../domain/league/merging.ts";

const NAMES = ["Ann", "Bo", "Zoë", "Yul"];
const LINEUP = [{ member: 1 }, { member: 2 }];
const GAMES = { "-": {}, b: { blind: true }, v: { vacant: true } };

/** Reads "Ann 150 - b, ?". A line named "?" names no bowler. */
function scores(text, rest = {}) {
  const lines = (text ? text.split(", ") : []).map((line) => {
    const [name, ...games] = line.split(" ");
    const member = NAMES.indexOf(name) + 1 || undefined;
    return { member, games: games.map((game) => GAMES[game] ?? { total: Number(game) }) };
  });
  return { lines, ...rest };
}

const versions = (base, mine, theirs) => ({ base: scores(base), mine: scores(mine), theirs: scores(theirs) });

test.each([
  ["different lines", "", "Ann 150, ?", "?, Bo 160", "Ann 150, Bo 160"],
  ["different games of a line", "", "Ann 150, ?", "Ann - 160, ?", "Ann 150 160, ?"],
  ["the same change", "Ann 150, ?", "Ann 151, ?", "Ann 151, Bo 9", "Ann 151, Bo 9"],
  ["a deletion and a correction", "Ann 1 2, Bo 3", "Ann 1, Bo 3", "Ann 1 2, Bo b", "Ann 1, Bo b"],
  ["a substitute and another line's score", "", "?, Bo 150", "Zoë 120, ?", "Zoë 120, Bo 150"],
  ["a score and a cleared card", "Ann 1, Bo 2", "Ann 1 3, Bo 2", "", "Ann - 3, ?"],
  ["a score and a new order", "", "Ann 150, ?", "Bo 160, Ann", "Bo 160, Ann 150"],
  ["a substitute and a new order", "", "Zoë 99, ?", "Bo 160, Ann", "Bo 160, Zoë 99"],
  ["two deletions", "Ann 1, Bo 2", "Ann, Bo 2", "Ann 1, Bo", ""],
])("%s merge without a question, whoever saved first", (_, base, one, other, merged) => {
  for (const each of [versions(base, one, other), versions(base, other, one)])
    expect(mergeScores(each, LINEUP)).toEqual({ scores: scores(merged), conflicts: [], base: each.theirs });
});

test.each([
  ["a vacancy", { vacant: true }, "Ann 1 2, ? v v", "?, Zoë 99", "Ann 1 2, Zoë 99"],
  ["a blind", { member: 2, blind: true }, "Ann 1 2, Bo b b", "?, Bo - 99", "Ann 1 2, Bo b 99"],
])("%s that came from the lineup gives way to a score", (_, place, one, other, merged) => {
  for (const each of [versions("", one, other), versions("", other, one)])
    expect(mergeScores(each, [{ member: 1 }, place])).toEqual({
      scores: scores(merged),
      conflicts: [],
      base: each.theirs,
    });
});

test.each([
  ["Ann 107 108 109", "Zoë 111", "Ann 107 108 109", "Zoë 111 108 109"],
  ["Zoë 111", "Ann 107 108 109", "Zoë 111 108 109", "Ann 107 108 109"],
  ["Ann - 150", "Zoë 120", "Ann 120 150", "Zoë 120 150"],
  ["Zoë", "Ann 107", "Zoë 107", "Ann 107"],
])(
  "%s against %s asks who bowled, until that is answered for the whole line",
  (own, other, ifMine, ifTheirs) => {
    const { base, mine, theirs } = versions("", `${own}, Bo 1`, `${other}, Bo 2`);
    const first = mergeScores({ base, mine, theirs }, LINEUP);
    const again = (merge, settled) =>
      mergeScores({ base: merge.base, mine: merge.scores, theirs }, LINEUP, settled);
    expect(first.conflicts[0]).toEqual({
      about: "member",
      place: 0,
      mine: mine.lines[0].member,
      theirs: theirs.lines[0].member,
    });
    expect(again(first)).toEqual(first);
    for (const [keep, line] of Object.entries({ mine: ifMine, theirs: ifTheirs }))
      expect(again(again(first, { about: "member", place: 0, keep }))).toMatchObject({
        scores: scores(`${line}, Bo 1`),
        conflicts: [{ about: "game", place: 1 }],
      });
  },
);

test("overrides, points and the day merge like boxes", () => {
  const withOverrides = (overrides, rest) => ({ lines: [{ member: 1, ...overrides, games: [] }], ...rest });
  const mine = withOverrides({ average: 170 }, { points: 2 });
  const theirs = withOverrides({ handicap: 0 }, { bowledOn: "2026-09-06" });
  expect(mergeScores({ base: scores(""), mine, theirs }, [{ member: 1 }]).scores).toEqual(
    withOverrides({ average: 170, handicap: 0 }, { points: 2, bowledOn: "2026-09-06" }),
  );
});

test("only what both changed differently is asked, and stays a question until it is settled", () => {
  const theirs = scores("Ann 110 2, Yul 3 5", { points: 1, bowledOn: "2026-09-07" });
  const mine = scores("Ann 120 7, Zoë 3", { points: 2, bowledOn: "2026-09-06" });
  const first = mergeScores({ base: scores("Ann 100 2, Bo 3"), mine, theirs }, LINEUP);
  expect(first.scores.lines).toEqual(scores("Ann 120 7, Zoë 3 5").lines);
  expect(first.conflicts).toEqual([
    { about: "game", place: 0, game: 0, mine: { total: 120 }, theirs: { total: 110 } },
    { about: "member", place: 1, mine: 3, theirs: 4 },
    { about: "points", mine: 2, theirs: 1 },
    { about: "bowledOn", mine: "2026-09-06", theirs: "2026-09-07" },
  ]);
  const again = (merge, settled) =>
    mergeScores({ base: merge.base, mine: merge.scores, theirs }, LINEUP, settled);
  expect(again(first)).toEqual(first);
  const last = ["theirs", "mine", "mine", "theirs"].reduce(
    (merge, keep) => again(merge, { ...merge.conflicts[0], keep }),
    first,
  );
  expect(last).toEqual({
    scores: scores("Ann 110 7, Zoë 3 5", { points: 2, bowledOn: "2026-09-07" }),
    conflicts: [],
    base: theirs,
  });
});
