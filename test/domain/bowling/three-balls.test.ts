// Five-pin, candlepin and duckpin: their frames, fouls, marks, turns, sheets and statistics.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { framesToCome } from "../../../domain/alley/lane-order.ts";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideCorrection, decideTakeBack } from "../../../domain/bowling/correction.ts";
import { evolve } from "../../../domain/bowling/game.ts";
import { readBowls, readRolls } from "../../../domain/bowling/line.ts";
import { readNotation } from "../../../domain/bowling/notation.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { scoreLine } from "../../../domain/bowling/scorecard.ts";
import { svgScoresheet, textScoresheet } from "../../../domain/bowling/scoresheet.ts";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import { statisticsOf } from "../../../domain/bowling/statistics.ts";
import { judgePastScore, pastScoreOf } from "../../../domain/bowling/total-only.ts";
import { whoseTurn } from "../../../domain/bowling/turn.ts";
import { packLine, unpackLine } from "../../../functions/games/packing.ts";
import { naiveGame } from "../../harness/naive-three-ball.ts";
import { after, bowlOn, gameOf, given, marksOf, scoresOf } from "../../harness/rulings.ts";

const GAMES = ["five-pin", "candlepin", "duckpin"];
const zeros = (frames) => Array(3 * frames).fill(0);
const Z = zeros(9);
const HEAD_PIN = { standing: [1, 2, 4, 5] };
const asBowls = (balls) => balls.map((ball) => (typeof ball === "number" ? { pins: ball } : ball));
const read = (name, balls) => readBowls(asBowls(balls), SCORINGS[name]);
const cardOf = (name, balls) => scoreLine(given(read(name, balls)), SCORINGS[name]);
const resultOf = (scoring, balls) => ({ scoring, counted: true, line: given(read(scoring, balls)) });

test.each([
  ["five-pin", "two strikes and a miss in the tenth", [...Z, 15, 15, 0], 30],
  ["five-pin", "a spare in the tenth, and its third ball", [...Z, 10, 5, 8], 23],
  ["five-pin", "a tenth that is cleared in three", [...Z, 5, 5, 5], 15],
  ["five-pin", "a foul that costs more than the game", [{ pins: 2, foul: true }, 0, 0, ...Z], 0],
  ["five-pin", "a fouled strike, which keeps its bonus", [{ pins: 15, foul: true }, 5, 5, 0, ...zeros(8)], 20],
  ["five-pin", "twelve strikes", Array(12).fill(15), 450],
  ["duckpin", "a strike, which takes two of the next three balls", [10, 3, 4, 2, ...zeros(8)], 26],
  ["candlepin", "a spare", [7, 3, 5, 2, 1, ...zeros(8)], 23],
  ["candlepin", "a miss and ten, which is a spare", [0, 10, 5, 0, 0, ...zeros(8)], 20],
  ["candlepin", "two misses and ten, which is not", [0, 0, 10, 5, 0, 0, ...zeros(8)], 15],
  ["candlepin", "a foul and ten, which is a spare", [{ foul: true }, 10, 5, 0, 0, ...zeros(8)], 20],
  ["duckpin", "a third ball after a foul", [4, { foul: true }, 6, ...Z], 10],
])("%s: %s", (name, _, balls, total) => {
  expect(cardOf(name, balls)).toMatchObject({ finished: true, total, maxPossible: total });
  expect(read(name, [...balls, 2]).code).toBe("impossible-bowl");
});

test("10 5, 13 0 2 runs 28 and 43, and an open frame has no score until its third ball", () => {
  expect(scoresOf(cardOf("five-pin", [10, 5, 13, 0, 2, 5, 5])).slice(0, 3)).toEqual([28, 43, null]);
});

test("a foul's penalty comes off the total and the highest possible, and not off the frames", () => {
  const card = cardOf("five-pin", [15, { pins: 10, foul: true }, 5]);
  expect(card).toMatchObject({ total: 30, penalty: 15, maxPossible: 405 });
  expect([scoresOf(card)[0], marksOf(card)]).toEqual([30, "X 10F/"]);
  expect(cardOf("candlepin", [{ foul: true }])).not.toHaveProperty("penalty");
});

test.each([
  ["five-pin", [1], /worth 1 in/],
  ["five-pin", [14], /worth 14/],
  ["five-pin", [12, 2], /Possible: 0, 3\./],
  ["five-pin", [2, 6, 3], /Possible: 0, 2, 5, 7\./],
  ["five-pin", [{ standing: [3] }, 2], /Possible: 0, 5\./],
  ["five-pin", [10, { standing: [1, 3] }], /cannot all be standing/],
  ["five-pin", [11, { standing: [2] }], /Pin 2 from the left is already down/],
  ["five-pin", [{ standing: [6] }], /from 1 to 5/],
  ["five-pin", [{ foul: true }], /say what fell/],
  ["five-pin", [{ pins: 8, split: true }], /no split/],
  ["candlepin", [{ pins: 8, foul: true }], /exactly one/],
  ["candlepin", [4, { foul: true }, 7], /Only 6 pins are standing in box 1/],
  ["duckpin", [{ standing: [4, 7, 10] }, 1, { standing: [1] }], /The 1 pin is already down/],
])("%s refuses %j", (name, balls, detail) => {
  expect(read(name, balls.slice(0, -1)).ok).toBe(true);
  expect(read(name, balls).detail).toMatch(detail);
});

test.each([
  [[1, 2, 4, 5], "H"],
  [[1, 4, 5], "S"],
  [[1, 2, 5], "S"],
  [[4, 5], "C"],
  [[1, 2], "C"],
  [[1, 5], "A"],
  [[1], "L"],
  [[5], "R"],
  [[3], "10"],
])("a five-pin first ball that leaves %j is %s, in the tenth too", (standing, mark) => {
  const { frames } = cardOf("five-pin", [{ standing }, 0, 0, ...zeros(8), 15, 15, { standing }]);
  expect([frames[0].balls[0].mark, frames[9].balls[2].mark]).toEqual([mark, mark]);
  expect(cardOf("five-pin", [0, { standing }]).frames[0].balls[1].mark).toMatch(/^\d+$/);
});

test("no leave of candlepin or duckpin is a split", () => {
  for (const name of ["candlepin", "duckpin"]) expect(marksOf(cardOf(name, [{ standing: [7, 10] }]))).toBe("8");
});

describe("notation", () => {
  const pinsIn = (name, text) =>
    given(readNotation(text, SCORINGS[name])).map((frame) => frame.map(({ pins }) => pins));

  test.each([
    [
      "five-pin",
      "10 5, 13 0 2",
      [
        [10, 5],
        [13, 0, 2],
      ],
    ],
    [
      "five-pin",
      "10/ 13-2",
      [
        [10, 5],
        [13, 0, 2],
      ],
    ],
    ["candlepin", "7 2 [1]", [[7, 2, 1]]],
    [
      "candlepin",
      "72[1] --[10]",
      [
        [7, 2, 1],
        [0, 0, 10],
      ],
    ],
    ["five-pin", "15 h 5 5 a / c", [[15], [5, 5, 5], [11, 4], [10]]],
    ["five-pin", "XF|10F5", [[15], [10, 5]]],
    ["candlepin", "721 --10 -/ X", [[7, 2, 1], [0, 0, 10], [0, 10], [10]]],
    [
      "candlepin",
      "810 100",
      [
        [8, 1, 0],
        [1, 0, 0],
      ],
    ],
    ["duckpin", "10 3 4 2", [[10], [3, 4, 2]]],
    ["duckpin", "1 0 9", [[1, 0, 9]]],
  ])("%s reads %j", (name, text, pins) => expect(pinsIn(name, text)).toEqual(pins));

  test.each([
    ["five-pin", "(5)2", /no mark/],
    ["five-pin", "⑤2", /no mark/],
    ["five-pin", "15 | 5 | 10 5", /Frame 2 has no second ball/],
    ["five-pin", "X 55 10/", /Frame 2 has no third ball/],
    ["five-pin", "5H", /H after a first ball/],
    ["five-pin", "F", /say what fell/],
    ["candlepin", "72X", /Box 1 has X on a third ball/],
    ["candlepin", "72/", /write its count/],
    ["candlepin", "S8", /no mark/],
  ])("%s refuses %j", (name, text, detail) =>
    expect(readNotation(text, SCORINGS[name]).detail).toMatch(detail),
  );
});

test("a correction cannot leave a frame without its later balls, once another frame follows", () => {
  const game = gameOf(["A"], [15, 5, 5, 5, 10], { scoring: "five-pin" });
  expect(decideCorrection(game, { player: 1, frame: 2 }, { bowls: [{ pins: 5 }] }).detail).toMatch(
    /incomplete/,
  );
  expect(decideBowls(gameOf(["A"], [15, 5], { scoring: "five-pin" }), [{ pins: 5, frame: 3 }]).code).toBe(
    "wrong-turn",
  );
});

describe.each(GAMES)("seeded games of %s", (name) => {
  const scoring = SCORINGS[name];
  const mask = fc.oneof(fc.nat(1023), fc.constantFrom(0, 1023));
  const draw = fc.record({ mask, foul: fc.nat(11).map((one) => one === 0), named: fc.boolean() });
  const games = fc.array(draw, { minLength: 30, maxLength: 30 }).map((draws) => naiveGame(name, draws));

  test("score as a naive scorer has them, and survive being stored and exported", () => {
    fc.assert(
      fc.property(games, ({ bowls, scores, total }) => {
        const line = given(readBowls(bowls, scoring));
        const card = scoreLine(line, scoring);
        expect([scoresOf(card), card.total, card.finished]).toEqual([scores, total, true]);
        expect(unpackLine(packLine(line))).toEqual(line);
        expect(given(judgePastScore("A", pastScoreOf({ line }, name), name)).line).toEqual(line);
        expect(scoresOf(scoreLine(given(readNotation(marksOf(card), scoring)), scoring))).toEqual(scores);
        expect(scoreLine(given(readNotation(marksOf(card), scoring)), scoring).total).toBe(total);
      }),
      { numRuns: 200 },
    );
  });

  test("can be simulated, and every simulated ball could have been bowled", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(), { minLength: 30, maxLength: 30 }), (draws) => {
        let game = gameOf(["A"], [], { scoring: name });
        for (const drawn of draws)
          if (whoseTurn(game))
            game = evolve(game, given(decideBowls(game, [{ simulate: true }], (outcomes) => drawn % outcomes)));
        const rolls = game.players[0].line.flat().map(({ pins }) => pins);
        expect(scoreLine(given(readRolls(rolls, scoring)), scoring).finished).toBe(true);
      }),
    );
  });
});

describe("turns", () => {
  const turnsIn = (game, count) =>
    Array.from({ length: count }, (_, balls) => whoseTurn(bowlOn(game, Array(balls).fill(10)))).map(
      ({ player, frame }) => `${player}.${frame}`,
    );

  test.each([
    ["candlepin", ["1.1", "1.2", "2.1", "2.2", "1.3", "1.4"]],
    ["duckpin", ["1.1", "2.1", "1.2", "2.2", "1.3", "2.3"]],
  ])("%s goes %j", (scoring, turns) => expect(turnsIn(gameOf(["A", "B"], [], { scoring }), 6)).toEqual(turns));

  test("on a pair, a candlepin bowler changes lanes after two boxes, and a Baker team changes bowlers", () => {
    const game = gameOf(["A", "B", "C", "D"], [], { scoring: "candlepin", order: "pair" });
    const order = framesToCome(game, "left").map(({ player, frame }) => `${player}.${frame}`);
    expect(order.slice(0, 8)).toEqual(["1.1", "1.2", "2.1", "2.2", "3.3", "3.4", "4.3", "4.4"]);
    const strike = { pins: 10, lane: "left" };
    expect(scoreboardOf(bowlOn(game, [strike])).turns[0]).toMatchObject({ lane: "left", player: 1, frame: 2 });
    const baker = (balls) =>
      whoseTurn(gameOf([{ name: "T", lineup: ["Jo", "Al"] }], balls, { scoring: "candlepin" }));
    expect([baker([10]).bowlerName, baker([10, 10]).bowlerName]).toEqual(["Jo", "Al"]);
  });

  test("with no record of the order, a take-back takes from whoever is between their two boxes", () => {
    const players = [
      { name: "A", notation: "X X X X" },
      { name: "B", notation: "X X X" },
    ];
    expect(after(gameOf(players, [], { scoring: "candlepin" }), decideTakeBack).players[1].line).toHaveLength(
      2,
    );
  });
});

describe("sheets", () => {
  const boardOf = (scoring, notation) => ({
    ...scoreboardOf(gameOf([{ name: "Jo", notation }], [], { scoring })),
    playedAt: "",
    playedOn: "2027-01-02",
  });

  test("a ten-box is no X, and the legend says what it is", () => {
    const board = boardOf("candlepin", "721 X 7/ 72-");
    const text = textScoresheet(board.players, SCORINGS.candlepin);
    expect(text).toContain("|7 2 [1]|X      |7 /    |7 2   -|");
    expect(text).toContain("X strike   / spare   [1] ten-box, with no bonus");
    expect(svgScoresheet(board).match(/fill="#dfe4ee"/g)).toHaveLength(1);
  });

  test("five-pin shows a foul beside its pins, and the penalty before the total", () => {
    const board = boardOf("five-pin", "X 10F/ H55");
    const [heading, marks, scores] = textScoresheet(board.players, SCORINGS["five-pin"]).split("\n");
    expect([heading, marks]).toEqual([
      expect.stringMatching(/Fouls\|Total$/),
      expect.stringMatching(/\|10F \/ {2}\| {2}H 5 5\|.*-15\| {3}50$/),
    ]);
    expect(scores).toMatch(/30\| +50\| +65\|/);
    expect(
      svgScoresheet(board)
        .match(/(?<=>)[^<]+/g)
        .join(" "),
    ).toContain("X 30 10F / 50 H 5 5 65 -15 50");
  });
});

describe("statistics", () => {
  test("a head pin after a strike in the tenth is a first ball of its own", () => {
    const before = statisticsOf([resultOf("five-pin", [...Z, 0, 0, 0])], "five-pin");
    const stats = statisticsOf([resultOf("five-pin", [...Z, 15, HEAD_PIN, 10])], "five-pin");
    expect([before.strikeChances, stats.strikeChances]).toEqual([9 + 1, 9 + 2]);
    expect(stats).toMatchObject({ middleHits: 2, middleChances: 11, pinsLeft: 135 });
    expect(stats.namedLeaves[0]).toEqual({ mark: "H", name: "head pin", times: 1, chances: 1, converted: 1 });
  });

  test("a value that may or may not have hit the head pin is no chance at a middle hit", () => {
    const stats = statisticsOf([resultOf("five-pin", [10, 0, 0, 13, 2, 3, 0, 0, ...zeros(7)])], "five-pin");
    expect(stats).toMatchObject({ middleChances: 9, middleHits: 1, singlePinChances: 1, singlePinSpares: 1 });
  });

  test("candlepin has marks, fills, ten-boxes and pins left", () => {
    const string = [10, 3, 4, 2, 7, 3, 5, 2, 3, ...zeros(5), 10, 10, 8];
    const stats = statisticsOf(
      [resultOf("candlepin", string), { scoring: "candlepin", counted: true, line: [], total: 100 }],
      "candlepin",
    );
    expect(stats).toMatchObject({ games: 2, marks: 4, marksPerGame: 4, tenBoxes: 1, pinsLeft: 51, splits: 0 });
    expect(stats).toMatchObject({ averageFill: 10, averageStrikeFill: 12.5, averageSpareFill: 5 });
    expect(stats).not.toHaveProperty("middleHits");
  });

  test("each game has its own, and says which others there are", () => {
    const totals = [
      ["traditional", 150],
      ["duckpin", 110],
      ["candlepin", 90],
      ["candlepin", 100],
    ];
    const results = totals.map(([scoring, total]) => ({ scoring, total, line: [], counted: true }));
    expect(statisticsOf(results)).toMatchObject({ average: 150, otherScorings: ["candlepin", "duckpin"] });
    expect(statisticsOf(results, "candlepin")).toMatchObject({
      average: 95,
      otherScorings: ["traditional", "duckpin"],
    });
    expect(statisticsOf(results, "five-pin").games).toBe(0);
  });
});
