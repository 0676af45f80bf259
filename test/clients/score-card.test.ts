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
import { changesInWords } from "../../clients/web/league/score-entry/changes.ts";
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
function after(changes, bowled = undefined, rest = {}) {
  const card = (entered) => ({ league, week: 1, team: 1, bowled, entered, ...rest });
  return card(changes.reduce((entered, change) => change(card(entered)), undefined));
}
const sent = (...given) => requestOf(after(...given).entered).lines;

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

test("the card starts from the saved lineup, whose blinds and vacancies come and go with the others' scores", () => {
  const lineup = [{ member: 2, blind: true }, { vacant: true }, { member: 3 }];
  expect(sent([score(2, 0, 150)], undefined, { lineup })).toEqual([
    { member: 2, games: [{ blind: true }] },
    { games: [{ vacant: true }] },
    { member: 3, games: [{ total: 150 }] },
  ]);
  expect(looksSame(after([score(2, 0, 150), score(2, 0, undefined)], undefined, { lineup }))).toBe(true);
  const cameLate = sent([score(2, 0, 150), score(0, 1, 99), score(2, 1, 160)], undefined, { lineup });
  expect(cameLate[0].games).toEqual([{ blind: true }, { total: 99 }]);
});

test("a lineup that was saved after a game on the lanes has the later games", () => {
  const lineup = [{ member: 3 }, { member: 2 }, { vacant: true }];
  expect(sent([score(0, 1, 99)], BOWLED, { lineup })[0]).toEqual({
    member: 1,
    games: [{}, { total: 99, member: 3 }],
  });
});

test("without a lineup the card has that week's roster, order and rules", () => {
  const changed = {
    ...league,
    earlierRules: [{ toWeek: 1, rules: { ...league.rules, teamSize: 2, games: 1 } }],
    teams: [{ ...league.teams[0], order: [3, 2] }],
    members: league.members.with(2, { ...league.members[2], team: 1, joined: 2 }),
  };
  const inWeek = (week) =>
    linesOf({ league: changed, week, team: 1 }).map(({ boxes }) => boxes.map(({ member }) => member));
  expect(inWeek(1)).toEqual([[2], [1]]);
  expect(inWeek(2)).toEqual([3, 2, 1].map((member) => [member, member, member]));
});

test("a change is named by its bowler and game, and a night's new scores are only counted", () => {
  const first = [score(0, 0, 136), score(0, 1, 140), score(1, 0, 100)];
  const day = ({ entered }) => ({ ...entered, points: 2 });
  expect(changesInWords(after([]), after(first))).toEqual(["Splitters: 5 new scores"]);
  expect(
    changesInWords(after(first), after([...first, score(0, 0, 150), bowler(0, 1, 3), score(1, 1, 90), day])),
  ).toEqual([
    "Ann, game 1: 136 → 150",
    "Zoë, game 2: 140 → 140 for Zoë",
    "Bo, game 2: no score → 90",
    "Splitters, points: by the rules → 2",
  ]);
});
