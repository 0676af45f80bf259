// A take-back removes one ball, and leaves the game as if it had not been bowled.

import fc from "fast-check";
import { expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideCorrection, decideTakeBack, decideUndo } from "../../../domain/bowling/correction.ts";
import { nextRack } from "../../../domain/bowling/frame.ts";
import { evolve, ORDERS } from "../../../domain/bowling/game.ts";
import { previewChange } from "../../../domain/bowling/preview.ts";
import { decideEnd, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { SCORING_NAMES, SCORINGS } from "../../../domain/bowling/scoring.ts";
import { whoseTurn } from "../../../domain/bowling/turn.ts";
import { after, gameOf, given, marksOf, sheetOf } from "../../harness/rulings.ts";

const PARTY = ["Ann", "Bob", "Cy"];
const gameFromMarks = (...lines) => gameOf(lines.map((notation, index) => ({ name: PARTY[index], notation })));
const corrected = (game, player, frame, notation) =>
  after(game, decideCorrection, { player, frame }, { notation });
const takenBack = (game, times) => (times > 0 ? takenBack(after(game, decideTakeBack), times - 1) : game);
const by = (player, pins) => ({ player, pins });

test.each([
  [1, ["X", "72", "5"], { player: 3, ball: 1, mark: "5" }],
  [2, ["X", "72", ""], { player: 2, ball: 2, mark: "2" }],
  [4, ["X", "", ""], { player: 1, ball: 1, mark: "X" }],
])("X, 72, 54 less %i is %j", (times, sheet, last) => {
  const game = takenBack(gameOf(PARTY, [10, 7, 2, 5, 4]), times);
  expect(sheetOf(game)).toEqual(sheet);
  expect(scoreboardOf(game).last).toMatchObject(last);
});

test("a named player loses their newest ball, and the last ball is still the last", () => {
  const game = after(gameOf(PARTY, [10, 7, 2, 5, 4]), decideTakeBack, 2);
  expect(sheetOf(game)).toEqual(["X", "7", "54"]);
  expect(scoreboardOf(game)).toMatchObject({ last: { player: 3, ball: 2 }, turn: { player: 2, ball: 2 } });
});

test("an undo brings the ball back", () => {
  const game = gameOf(PARTY, [{ standing: [7, 10] }, { foul: true }]);
  expect(scoreboardOf(after(takenBack(game, 1), decideUndo))).toEqual(scoreboardOf(game));
});

test("a simulated ball stays simulated when the one after it goes", () => {
  const game = after(gameOf(["Ann"]), decideBowls, [{ simulate: true }, { pins: 1 }], () => 4);
  expect(scoreboardOf(takenBack(game, 1)).players[0].frames[0].balls).toEqual([
    { pins: 4, mark: "4", simulated: true },
  ]);
});

test.each([
  ["two balls were made of one", [by(2, 3), by(1, 10)], "72", ["7", "3"], 1],
  ["one ball was made of two", [by(1, 7), by(2, 3), by(1, 2)], "X", ["", "3"], 2],
])("after %s, the last ball is the one before", (_, bowls, notation, sheet, player) => {
  const game = takenBack(corrected(gameOf(["Ann", "Bob"], bowls, { order: "free" }), 1, 1, notation), 1);
  expect(sheetOf(game)).toEqual(sheet);
  expect(scoreboardOf(game).last).toMatchObject({ player, frame: 1, ball: 1 });
});

test.each([
  ["X 72|81 9-|X X", "X 72|81 9-|X"],
  ["X 72|81 9-|X", "X 72|81 9|X"],
  ["X 72|81 9|X X", "X 72|81|X X"],
  ["X||", "||"],
])("balls that came as notation go by the order of turns: %s leaves %s", (before, left) =>
  expect(sheetOf(takenBack(gameFromMarks(...before.split("|")), 1))).toEqual(left.split("|")),
);

test("somebody who left in mid-frame long ago did not bowl last", () => {
  const game = after(gameFromMarks("7", "X X"), decidePlayerChange, 1, { withdrawn: true });
  expect(sheetOf(takenBack(game, 1))).toEqual(["7", "X"]);
});

test("taking back the tenth's last ball reopens the game", () =>
  expect(scoreboardOf(takenBack(gameOf(["Ann"], Array(12).fill(10)), 1))).toMatchObject({
    status: "playing",
    turn: { frame: 10, ball: 3 },
  }));

test.each([
  [undefined, "nothing-to-undo", "Nobody has a ball to take back."],
  [2, "nothing-to-undo", "Bob has no ball to take back."],
  [4, "not-found", "There is no such player. The last is number 3."],
])("before any ball, a take-back for %s is %s", (player, code, detail) =>
  expect(decideTakeBack(gameOf(PARTY), player)).toEqual({ ok: false, code, detail }),
);

test("a board alone previews take-backs to the first ball, as the game itself would go", () => {
  let game = gameOf(PARTY, [10, 7, 2, 5, 4, 3, 7, 10, 1]);
  let board = scoreboardOf(game);
  for (let taken = 0; board.last; taken++) {
    expect(taken).toBeLessThan(9);
    game = takenBack(game, 1);
    board = given(previewChange(board, decideTakeBack));
    expect(board).toEqual(scoreboardOf(game));
  }
  expect(board.players.map(marksOf)).toEqual(["", "", ""]);
});

const number = fc.integer({ min: 1, max: PARTY.length });
const outcome = fc.oneof(
  { weight: 4, arbitrary: fc.record({ pins: fc.nat(10) }) },
  fc.record({ standing: fc.subarray([2, 4, 7, 8, 10]) }),
  fc.constantFrom({ foul: true }, { simulate: true }, { pins: 7, split: true }, { pins: 5, foul: true }),
);
const notation = fc.constantFrom("", "", "7", "X S8", "8/ ".repeat(8));
const anyGame = fc
  .tuple(
    fc.tuple(notation, notation, notation),
    fc.record({ order: fc.constantFrom(...ORDERS), scoring: fc.constantFrom(...SCORING_NAMES) }),
  )
  .map(([lines, format]) =>
    gameOf(
      lines.map((marks, index) => ({
        name: PARTY[index],
        notation: SCORINGS[format.scoring].isSplit ? marks : marks.replace("S", ""),
      })),
      [],
      format,
    ),
  );
const random = (outcomes) => outcomes >> 1;
const bowlBy = (game, ball, player) =>
  decideBowls(
    game,
    [{ ...ball, player: game.order === "rotation" ? whoseTurn(game)?.player : player }],
    random,
  );

test("n balls in any batches, less k take-backs, are n - k balls", () => {
  const bowls = fc.array(fc.tuple(outcome, number, fc.boolean()), { maxLength: 90, size: "max" });
  fc.assert(
    fc.property(anyGame, bowls, (start, asked) => {
      const singly = [start];
      const batches = [[]];
      for (const [ball, player, newBatch] of asked) {
        const event = bowlBy(singly.at(-1), ball, player);
        if (!event.ok) continue;
        singly.push(evolve(singly.at(-1), event.value));
        if (newBatch) batches.push([]);
        batches.at(-1).push(...event.value.deliveries);
      }
      let game = batches.reduce((now, deliveries) => evolve(now, { type: "bowls", deliveries }), start);
      for (const earlier of singly.slice(0, -1).reverse()) {
        game = takenBack(game, 1);
        expect(JSON.stringify(scoreboardOf(game))).toBe(JSON.stringify(scoreboardOf(earlier)));
      }
    }),
  );
});

test("among corrections and undos, no line has a gap, and the last ball is the newest of its line", () => {
  const correct = (player, back, marks) => (game) =>
    decideCorrection(game, { player, frame: game.players[player - 1].line.length - back }, { notation: marks });
  const request = fc.oneof(
    { weight: 12, arbitrary: fc.tuple(outcome, number).map((bowl) => (game) => bowlBy(game, ...bowl)) },
    {
      weight: 4,
      arbitrary: fc
        .option(number, { nil: undefined, freq: 2 })
        .map((player) => (game) => decideTakeBack(game, player)),
    },
    {
      weight: 6,
      arbitrary: fc
        .tuple(number, fc.nat(1), fc.constantFrom("", "7", "72", "72-", "X"))
        .map((asked) => correct(...asked)),
    },
    {
      weight: 2,
      arbitrary: fc.constantFrom(decideUndo, decideUndo, decideUndo, decideUndo, decideUndo, decideEnd),
    },
  );
  const ballsIn = ({ players }) => players.flatMap(({ line }) => line.flat()).length;
  fc.assert(
    fc.property(anyGame, fc.array(request, { maxLength: 80, size: "max" }), (start, requests) => {
      let game = start;
      for (const decide of requests) {
        const event = decide(game);
        if (!event.ok) continue;
        const before = game;
        game = evolve(before, event.value);
        if (event.value.type === "take-back") expect(ballsIn(game)).toBe(ballsIn(before) - 1);
        const isGap = (balls, index, line) =>
          balls.length === 0 || (index + 1 < line.length && nextRack(balls, index + 1, SCORINGS[game.scoring]));
        expect(game.players.flatMap(({ line }) => line.filter(isGap))).toEqual([]);
        const { last } = scoreboardOf(game);
        const line = last && game.players[last.player - 1].line;
        if (last) expect([last.frame, last.ball]).toEqual([line.length, line.at(-1).length]);
        else
          expect(
            game.players.filter((one, index) => one.line.length > start.players[index].line.length),
          ).toEqual([]);
      }
    }),
  );
});
