// World Bowling, no-tap, free order, Baker lineups and handicaps.

import fc from "fast-check";
import { expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { possibleFalls } from "../../../domain/bowling/frame.ts";
import { nextBall, readRolls } from "../../../domain/bowling/line.ts";
import { readNotation } from "../../../domain/bowling/notation.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { scoreLine } from "../../../domain/bowling/scorecard.ts";
import { SCORING_NAMES, SCORINGS } from "../../../domain/bowling/scoring.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { gameOf, given, marksOf, misses } from "../../harness/rulings.ts";

const NINE = "-- ".repeat(9);

test.each([
  ["world", "X 7", "X 7", 37, 287, false],
  ["world", "7/ 81", "7/ 81", 26, 266, false],
  ["world", "X".repeat(10), "X X X X X X X X X X", 300, 300, true],
  ["world", `${NINE}9/`, `${NINE}9/`, 19, 19, true],
  ["no-tap", "9 9 9", "X X X", 60, 300, false],
  ["no-tap", "9".repeat(12), "X X X X X X X X X XXX", 300, 300, true],
  ["no-tap", "-9 F9 81", "-9 F9 81", 27, 237, false],
  ["no-tap", "8/ 9", "8/ X", 30, 290, false],
  ["no-tap", `${NINE}9 8 1`, `${NINE}X81`, 19, 19, true],
  ["no-tap", `${NINE}8/9`, `${NINE}8/X`, 20, 20, true],
])(
  "under %s, %j is marked %j, totals %i and can reach %i",
  (name, typed, marks, total, maxPossible, finished) => {
    const card = scoreLine(given(readNotation(typed, SCORINGS[name])), SCORINGS[name]);
    expect([marksOf(card), card]).toMatchObject([marks, { total, maxPossible, finished }]);
  },
);

test("a no-tap strike keeps its nine pins, and World Bowling has no fill ball", () => {
  expect(scoreboardOf(gameOf(["Jo"], [9], { scoring: "no-tap" })).last).toMatchObject({ pins: 9, mark: "X" });
  expect(readNotation(`${NINE}XX`, SCORINGS.world).ok).toBe(false);
});

test("under World Bowling a frame is scored as soon as it ends, and no sooner", () => {
  const { frames } = scoreLine(given(readNotation("X 7/ 81 5", SCORINGS.world)), SCORINGS.world);
  expect(frames.slice(0, 4).map(({ score }) => score)).toEqual([30, 47, 56, null]);
});

test.each(SCORING_NAMES)("under %s, maxPossible is the best that any next ball leaves possible", (name) => {
  const scoring = SCORINGS[name];
  const card = (rolls) => scoreLine(given(readRolls(rolls, scoring)), scoring);
  fc.assert(
    fc.property(fc.array(fc.nat(14), { minLength: 30, maxLength: 30 }), (counts) => {
      const rolls = [];
      for (const count of counts) {
        const rack = nextBall(given(readRolls(rolls, scoring)), scoring)?.rack;
        if (!rack) break;
        const falls = possibleFalls(rack);
        const possible = falls.map((pins) => card([...rolls, pins]).maxPossible);
        expect(card(rolls).maxPossible).toBe(Math.max(...possible));
        rolls.push(falls[count] ?? rack.pinsUp);
      }
      expect(card(rolls)).toMatchObject({ finished: true, maxPossible: card(rolls).total });
    }),
    { numRuns: 25 },
  );
});

test("in free order anyone with a ball left may bowl it, and must say who they are", () => {
  const game = gameOf(
    [{ name: "A", notation: "X".repeat(12) }, "B", "C"],
    [
      { player: 3, pins: 4 },
      { player: 2, pins: 10 },
    ],
    { order: "free" },
  );
  const { turn, players } = scoreboardOf(game);
  expect([turn, ...players.map(({ next }) => next)]).toEqual([
    undefined,
    undefined,
    { frame: 2, ball: 1, pinsUp: 10 },
    { frame: 1, ball: 2, pinsUp: 6 },
  ]);
  const codes = [{}, { player: 1 }, { player: 4 }, { player: 2, frame: 1 }].map(
    (bowl) => decideBowls(game, [{ ...bowl, pins: 1 }]).code,
  );
  expect(codes).toEqual(["invalid-request", "wrong-turn", "wrong-turn", "wrong-turn"]);
});

test("a Baker lineup takes frames in turn, and one bowler has all of the tenth", () => {
  const upAfter = (strikes) =>
    scoreboardOf(gameOf([{ name: "Team", lineup: ["A", "B", "C", "D"] }], Array(strikes).fill(10))).turn
      .bowlerName;
  expect(Array.from({ length: 12 }, (_, strikes) => upAfter(strikes)).join("")).toBe("ABCDABCDABBB");
});

test("the handicap decides the winner", () => {
  const board = scoreboardOf(gameOf(["A", { name: "B", handicap: 10 }], [...misses(18), 9, 0, 0, 0]));
  expect(board).toMatchObject({
    winners: [2],
    players: [
      { total: 9, totalWithHandicap: 9 },
      { total: 0, totalWithHandicap: 10 },
    ],
  });
});

test.each([
  [{ handicap: 301 }],
  [{ handicap: -1 }],
  [{ handicap: 1.5 }],
  [{ lineup: [] }],
  [{ lineup: Array(11).fill("A") }],
  [{ lineup: [""] }],
])("a player with %j is refused", (options) =>
  expect(judgeSetup({ players: [{ name: "A", ...options }] }).code).toBe("invalid-request"),
);

test("a player may be at every limit, but lineups count towards the 16 KB of names", () => {
  const team = { name: "A", handicap: 300, lineup: Array(10).fill("n".repeat(40)) };
  expect([
    judgeSetup({ players: Array(40).fill(team) }).ok,
    judgeSetup({ players: Array(41).fill(team) }).ok,
  ]).toEqual([true, false]);
});
