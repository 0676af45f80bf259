// The changes that a secretary makes to a team's card, and the scores that are then sent to the API.

import { expect, test } from "vitest";
import {
  awaitsSubstitute,
  linesOf,
  looksSame,
  requestOf,
  withAbsence,
  withBowler,
  withOverrides,
  withScore,
} from "../../clients/web/league/score-entry/card.ts";
import { judgeLeague } from "../../domain/index.ts";
import { allowed } from "../../functions/problem.ts";

const league = allowed(
  judgeLeague({
    name: "Trios",
    rules: { teamSize: 3, games: 3 },
    teams: [{ name: "Splitters" }],
    members: [{ name: "Ann", team: 1 }, { name: "Bo", team: 1 }, { name: "Zoë" }],
  }),
);
const BOWLED = { lines: [{ member: 1, games: [{ total: 150 }] }, { games: [] }, { games: [] }] };

const score = (place, game, total) => (card) => withScore(card, { place, game }, { total });
const bowler = (place, game, member) => (card) => withBowler(card, { place, game }, member);
const after = (changes, bowled = undefined) =>
  changes.reduce((card, change) => ({ league, team: 1, bowled, entered: change(card) }), {
    league,
    team: 1,
    bowled,
  });
const sent = (changes, bowled = undefined) => requestOf(after(changes, bowled).entered).lines;

test("a place that nobody holds is vacant while others have that game", () => {
  expect(sent([score(0, 0, 150)])[2]).toEqual({ games: [{ vacant: true }] });
  expect(looksSame(after([score(0, 0, 150), score(0, 0, undefined)]), undefined)).toBe(true);
  expect(sent([score(0, 0, 150), bowler(2, 0, 3)])[2]).toEqual({ member: 3, games: [] });
});

test("a blind runs on to the games that have no total", () => {
  const blind = (card) => withAbsence(card, { place: 0, game: 0 }, "blind");
  expect(sent([score(0, 2, 150), blind])[0].games).toEqual([{ blind: true }, { blind: true }, { total: 150 }]);
});

test("a substitute in mid-series is sent only with a score, and the line's own bowler may come back", () => {
  const waiting = [score(0, 0, 150), bowler(0, 1, 3)];
  expect(sent(waiting)[0].games).toEqual([{ total: 150 }]);
  expect(awaitsSubstitute(after(waiting).entered)).toBe(true);
  expect(sent([...waiting, score(0, 1, 99), bowler(0, 2, 1), score(0, 2, 160)])[0].games).toEqual([
    { total: 150 },
    { total: 99, member: 3 },
    { total: 160 },
  ]);
});

test("two of a team change places, and the totals stay where they were typed", () => {
  const card = after([score(0, 0, 150), bowler(0, 0, 2)]);
  expect(linesOf(card).map(({ member }) => member)).toEqual([2, 1, undefined]);
  expect(requestOf(card.entered).lines[0]).toEqual({ member: 2, games: [{ total: 150 }] });
});

test("a total from the lanes is sent only if it is changed, or kept out of the average", () => {
  const override = (counted) => (card) => withOverrides(card, 0, { handicap: 5 }, [counted]);
  expect(sent([score(0, 0, 150), score(0, 1, 160)], BOWLED)[0].games).toEqual([{}, { total: 160 }]);
  expect(sent([score(0, 0, 151)], BOWLED)[0].games).toEqual([{ total: 151 }]);
  expect(sent([override(false)], BOWLED)[0].games).toEqual([{ total: 150, counted: false }]);
  expect(sent([override(false), override(true)], BOWLED)[0]).toEqual({ member: 1, handicap: 5, games: [] });
});
