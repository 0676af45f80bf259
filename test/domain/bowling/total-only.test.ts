// Games of which only the score is known.

import { expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideCorrection } from "../../../domain/bowling/correction.ts";
import { previewBowls, previewChange, previewNext } from "../../../domain/bowling/preview.ts";
import { decideLatecomer, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { csvScoresheet, svgScoresheet, textScoresheet } from "../../../domain/bowling/scoresheet.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { resultOf, statisticsOf, statisticsOfGames } from "../../../domain/bowling/statistics.ts";
import { judgeTotal } from "../../../domain/bowling/total-only.ts";
import { after, gameOf, given, misses } from "../../harness/rulings.ts";

const MEI = { name: "Mei", total: 173 };
const NINETY = "9-".repeat(10);
const upTo = (most) => Array.from({ length: most + 1 }, (_, index) => index);

// Every possible rack, as the pins that each of its balls counts for. In no-tap, nine on the first ball is a
// strike.
const racks = (noTap) => [
  [10],
  ...upTo(noTap ? 8 : 9).flatMap((first) => upTo(10 - first).map((second) => [first, second])),
];

// Returns every reachable total. It works back from the fill balls, and groups the totals of the later frames
// by their first two balls, which are all that an earlier frame's bonus needs.
function totalsWithBonuses(noTap) {
  let tails = new Map(racks(noTap).map(([first, second]) => [`${first} ${second}`, new Set([0])]));
  for (const [second] of racks(noTap)) tails.set(`10 ${second}`, new Set([0]));
  tails.delete("10 undefined");
  for (let frame = 10; frame >= 1; frame--) {
    const longer = new Map();
    for (const [next, totals] of tails) {
      for (const rack of racks(noTap)) {
        const [one, two, three] = [...rack, ...next.split(" ").map(Number)];
        const sums = longer.get(`${one} ${two}`) ?? new Set();
        for (const total of totals) sums.add(total + one + two + (one + two >= 10 ? three : 0));
        longer.set(`${one} ${two}`, sums);
      }
    }
    tails = longer;
  }
  return new Set([...tails.values()].flatMap((totals) => [...totals]));
}

function worldTotals() {
  const values = racks(false).map(([one, two]) => (one === 10 ? 30 : one + (one + two === 10 ? 10 : two)));
  const withFrame = (totals) => new Set([...totals].flatMap((total) => values.map((value) => total + value)));
  return upTo(9).reduce(withFrame, new Set([0]));
}

test.each([
  ["traditional", () => totalsWithBonuses(false)],
  ["no-tap", () => totalsWithBonuses(true)],
  ["world", worldTotals],
])("a total is allowed exactly if some %s game comes to it", (scoring, reachable) => {
  const allowed = [-1, 0.5, ...upTo(301)].filter((total) => judgeTotal(total, scoring).ok);
  expect(new Set(allowed)).toEqual(reachable());
});

test.each([0, 173])("a player with a total of %i is finished, and the others play on", (total) => {
  const board = scoreboardOf(gameOf([{ name: "Mei", total, handicap: 5 }, "Al"]));
  expect(board.turn.player).toBe(2);
  expect(board.players[0]).toMatchObject({ total, maxPossible: total, totalWithHandicap: total + 5 });
  expect(board.players[0]).toMatchObject({ finished: true, totalOnly: true, next: undefined });
  expect(board.players[0].frames).toEqual(Array(10).fill({ balls: [], score: null }));
  expect(scoreboardOf(gameOf([{ name: "Mei", total, handicap: 5 }, "Al"], misses(10))).winners).toEqual([1]);
});

test("a total takes no balls and has no frames, and a line's total cannot be set", () => {
  for (const order of ["rotation", "free", "pair"]) {
    const game = gameOf([MEI, "Al"], [], { order });
    expect(decideBowls(game, [{ player: 1, pins: 3 }]).detail).toMatch(/^Only Mei's total is known/);
    expect(decideCorrection(game, { player: 1, frame: 1 }, { notation: "X" }).detail).toMatch(/no frames/);
    expect(decidePlayerChange(game, 2, { total: 100 }).detail).toMatch(/^Al's total comes from their balls/);
  }
  expect(judgeSetup({ players: [{ ...MEI, notation: "X" }] }).detail).toMatch(/either a total or notation/);
  expect(decidePlayerChange(gameOf([MEI], [], { scoring: "world" }), 1, { total: 295 }).ok).toBe(false);
});

test("a preview knows a total for what it is", () => {
  const game = after(gameOf(["Al"]), decideLatecomer, MEI);
  expect(given(previewBowls(scoreboardOf(game), [{ pins: 10 }])).turn).toMatchObject({ player: 1, frame: 2 });
  const corrected = previewChange(scoreboardOf(game), (now) => decidePlayerChange(now, 2, { total: 0 }));
  expect(given(corrected)).toEqual(scoreboardOf(after(game, decidePlayerChange, 2, { total: 0 })));
  const over = scoreboardOf(gameOf([MEI]));
  expect(given(previewNext(over)).players[0]).toMatchObject({ total: 0, finished: false });
  expect(given(previewNext(over, [{ player: 1, total: 99 }])).players[0].total).toBe(99);
});

test("every scoresheet shows the total, even of 0", () => {
  const board = { ...scoreboardOf(gameOf([{ name: "Mei", total: 0 }])), playedAt: "2026-12-25T19:00:00.000Z" };
  expect(textScoresheet(board.players)).toMatch(/^Mei +\|.*\| +0\n\(total only\)/m);
  expect(csvScoresheet(board)).toContain(`1,Mei,${",".repeat(21)}0,,0,`);
  expect(svgScoresheet(board)).toMatch(/>total only<.*>0</);
});

test("a total counts in the scores, and in no figure about balls", () => {
  const bowled = resultOf(gameOf([{ name: "Mei", notation: NINETY }]), 1);
  const uncounted = resultOf(gameOf([MEI], [], { scoring: "no-tap" }), 1);
  expect(statisticsOf([bowled, resultOf(gameOf([MEI]), 1), uncounted])).toEqual({
    ...statisticsOf([bowled]),
    games: 2,
    pinfall: 263,
    average: 131,
    highGame: 173,
  });
});

test.each([
  ["two games", [[100, 200]], undefined],
  ["the best three in a row", [[200, 100, 150, 160, 90]], 450],
  ["games of two series", [[200, 200], [200]], undefined],
  [
    "the better of two series",
    [
      [100, 100, 100],
      [120, 120, 120],
    ],
    360,
  ],
  ["a gap", [[200, 200, undefined, 200, 100, 100]], 400],
  ["three gutter games", [[0, 0, 0]], 0],
])("the high series of %s", (_, nights, highSeries) => {
  const boards = nights.flatMap((totals, night) =>
    totals.map((total, index) => ({
      ...scoreboardOf(gameOf([{ name: "Mei", total }])),
      id: `${night} ${index}`,
      series: { number: index + 1, previous: index > 0 ? `${night} ${index - 1}` : undefined },
    })),
  );
  expect(statisticsOfGames(boards.reverse(), () => 1).highSeries).toBe(highSeries);
});
