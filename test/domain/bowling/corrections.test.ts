// Correcting a frame, undoing a request, and changing a game's players.

import fc from "fast-check";
import { expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideCorrection, decideUndo } from "../../../domain/bowling/correction.ts";
import { evolve, replay } from "../../../domain/bowling/game.ts";
import { historyOf } from "../../../domain/bowling/history.ts";
import { extendLine } from "../../../domain/bowling/line.ts";
import { previewBowls } from "../../../domain/bowling/preview.ts";
import { decideLatecomer, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { scoreLine } from "../../../domain/bowling/scorecard.ts";
import { SCORING_NAMES, SCORINGS } from "../../../domain/bowling/scoring.ts";
import { packBowlingEvent, unpackBowlingEvent } from "../../../functions/games/packing.ts";
import { bowlOn, gameOf, given, marksOf, misses, scoresOf } from "../../harness/rulings.ts";

const after = (game, ruling) => evolve(game, given(ruling));
const correction = (game, frame, asked, player = 1) =>
  decideCorrection(game, { player, frame }, typeof asked === "string" ? { notation: asked } : asked);
const corrected = (game, ...asked) => after(game, correction(game, ...asked));
const undone = (game) => after(game, decideUndo(game));
const changed = (game, number, changes) => after(game, decidePlayerChange(game, number, changes));
const solo = (notation) => gameOf([{ name: "Jo", notation }]);
const card = (game) => scoreboardOf(game).players[0];

test("turning the third frame's strike into 7 2 rescores the game and moves no later ball", () => {
  const fixed = card(corrected(solo("X X X 8/ 5"), 3, "7 2"));
  expect([marksOf(fixed), scoresOf(fixed).slice(0, 5)]).toEqual(["X X 72 8/ 5", [27, 46, 55, 70, null]]);
});

test.each([
  ["7/", "72", "finished"],
  ["7/5", "72", "finished"],
  ["72", "7/", "playing"],
  ["72", "", "playing"],
  ["72", "XXX", "finished"],
])("correcting a tenth of %s to %j leaves the game %s", (was, now, status) => {
  expect(scoreboardOf(corrected(solo("X".repeat(9) + was), 10, now)).status).toBe(status);
});

test.each([
  [2, "8", "impossible-bowl", /cannot be left incomplete/],
  [2, "", "impossible-bowl", /cannot be left incomplete/],
  [4, "X", "impossible-bowl", /has not begun frame 4/],
  [1, "X X", "impossible-bowl", /more balls than frame 1 holds/],
  [1, { bowls: [{ pins: 7 }, { pins: 7 }] }, "impossible-bowl", /Only 3 pins/],
  [1, { bowls: [{ pins: 10, frame: 2 }] }, "wrong-turn", /names another/],
  [1, "?", "unreadable-notation", /Frame 1/],
  [11, "X", "not-found", /1 to 10/],
  [0, "X", "not-found", /1 to 10/],
])("in X 81 5, frame %i cannot become %j", (frame, asked, code, detail) => {
  expect(correction(solo("X 81 5"), frame, asked)).toMatchObject({
    code,
    detail: expect.stringMatching(detail),
  });
});

test("an emptied frame gives the turn back, and the last ball is the one before it", () => {
  const board = scoreboardOf(corrected(gameOf(["A", "B"], [7, 2, 10]), 1, "", 2));
  expect(board).toMatchObject({
    turn: { player: 2, frame: 1, ball: 1 },
    last: { player: 1, frame: 1, ball: 2, pins: 2 },
  });
});

test("a player in mid-frame goes before one who is further behind", () => {
  const game = gameOf([{ name: "A" }, { name: "B", notation: "X X 5" }, { name: "C", notation: "X 5" }]);
  expect(scoreboardOf(game).turn).toMatchObject({ player: 3, frame: 2, ball: 2 });
});

test("undo goes back one request at a time, never undoes an undo, and stops at the start", () => {
  const once = undone(corrected(gameOf(["Jo"], [10, 10]), 1, "9-"));
  expect(marksOf(card(once))).toBe("X X");
  const rebowled = bowlOn(undone(once), [3]);
  expect([marksOf(card(rebowled)), marksOf(card(undone(rebowled)))]).toEqual(["X 3", "X"]);
  expect(decideUndo(undone(undone(rebowled))).code).toBe("nothing-to-undo");
});

test("a latecomer waits for the frame in progress, and then catches up", () => {
  const game = gameOf(["A"], [10, 10, 4]);
  const joined = after(game, decideLatecomer(game, { name: " Late " }));
  const upAfter = (rolls) => scoreboardOf(bowlOn(joined, rolls)).turn.player;
  expect([[], [4], [4, 10], [4, 10, 10], [4, 10, 10, 10]].map(upAfter)).toEqual([1, 2, 2, 2, 1]);
  expect(joined.players[1].name).toBe("Late");
});

test("nobody joins a game that is over or full, and nobody who is not in it is changed", () => {
  expect(decideLatecomer(gameOf(["A"], misses(10)), { name: "B" }).code).toBe("game-over");
  expect(decideLatecomer(gameOf(Array(100).fill("A")), { name: "B" }).detail).toMatch(/1 to 100/);
  expect(decideLatecomer(gameOf(["A"]), { name: "" }).code).toBe("invalid-request");
  const codes = [
    [2, { name: "B" }],
    [1, { name: "" }],
    [1, { handicap: 301 }],
  ].map((asked) => decidePlayerChange(gameOf(["A"]), ...asked).code);
  expect([...codes, correction(solo("X"), 1, "X", 2).code]).toEqual([
    "not-found",
    "invalid-request",
    "invalid-request",
    "not-found",
  ]);
});

test("a withdrawn player keeps their frames, can neither bowl nor win, and can come back", () => {
  const gone = changed(gameOf(["A", "B"], [10, 0, 0, 5]), 1, { withdrawn: true });
  expect(decideBowls(gone, [{ player: 1, pins: 1 }]).code).toBe("wrong-turn");
  const over = bowlOn(gone, misses(9));
  expect(scoreboardOf(over)).toMatchObject({
    winners: [2],
    players: [{ name: "A", total: 20, withdrawn: true, next: undefined }, { total: 0 }],
  });
  expect(scoreboardOf(changed(over, 2, { withdrawn: true }))).toMatchObject({
    status: "finished",
    winners: [],
  });
  expect(scoreboardOf(changed(over, 1, { withdrawn: false })).turn).toMatchObject({
    player: 1,
    frame: 2,
    ball: 2,
  });
});

test("a batch is all or none, and names the bowl that it stopped at", () => {
  expect(decideBowls(gameOf(["A"]), [{ pins: 10 }, { pins: 7 }, { pins: 7 }]).detail).toMatch(
    /^Bowl 3: Only 3/,
  );
});

const outcome = fc.oneof(
  { weight: 4, arbitrary: fc.record({ pins: fc.nat(10) }) },
  fc.record({ standing: fc.subarray([2, 4, 7, 8, 10]) }),
  fc.constantFrom({ foul: true }, { standing: [] }, { pins: 7, split: true }),
);
const number = fc.integer({ min: 1, max: 3 });
const request = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.tuple(fc.constant("bowl"), fc.array(outcome, { minLength: 1, maxLength: 2 }), number),
  },
  {
    weight: 4,
    arbitrary: fc.tuple(
      fc.constant("correct"),
      fc.array(outcome, { maxLength: 3 }),
      number,
      fc.integer({ min: 1, max: 10 }),
    ),
  },
  { weight: 2, arbitrary: fc.constant(["undo"]) },
  fc.tuple(fc.constant("change"), fc.record({ withdrawn: fc.boolean(), handicap: fc.nat(300) }), number),
  fc.tuple(
    fc.constant("add"),
    fc.record({ name: fc.constant("Late"), notation: fc.constantFrom("", "X S8/ F") }),
  ),
);

function decide(game, [kind, asked, player, frame]) {
  if (kind === "bowl")
    return decideBowls(game, game.order === "free" ? asked.map((bowl) => ({ ...bowl, player })) : asked);
  if (kind === "correct") return decideCorrection(game, { player, frame }, { bowls: asked });
  if (kind === "change") return decidePlayerChange(game, player, asked);
  if (kind === "add") return decideLatecomer(game, game.players.length < 3 ? asked : { name: "" });
  return decideUndo(game);
}

test("after any mix of requests, each scorecard is that of its final frames bowled straight through", () => {
  const options = fc.record({
    scoring: fc.constantFrom(...SCORING_NAMES),
    order: fc.constantFrom("rotation", "free"),
  });
  const statuses = new Set();
  fc.assert(
    fc.property(options, fc.array(request, { maxLength: 200, size: "max" }), (format, requests) => {
      const start = gameOf(["A"], [], format);
      const scoring = SCORINGS[format.scoring];
      const events = [];
      const boards = [scoreboardOf(start)];
      let game = start;
      for (const asked of requests) {
        const ruling = decide(game, asked);
        if (!ruling.ok) continue;
        events.push(ruling.value);
        game = evolve(game, ruling.value);
        if (asked[0] === "bowl" && format.order === "rotation")
          expect(given(previewBowls(boards.at(-1), asked[1]))).toEqual(scoreboardOf(game));
        if (asked[0] === "undo") boards.pop();
        else boards.push(scoreboardOf(game));
      }
      const stored = scoreboardOf(replay(start, events.map(packBowlingEvent).map(unpackBowlingEvent)));
      expect(stored).toEqual(boards.at(-1));
      expect(historyOf(start, events).filter((event) => event.type !== "undo" && !event.undone)).toHaveLength(
        boards.length - 1,
      );
      for (const player of stored.players) {
        const outcomes = player.frames
          .flatMap(({ balls }) => balls)
          .map(({ pins, standing, foul, split }) => (standing || foul ? { standing, foul } : { pins, split }));
        expect(player).toMatchObject(
          scoreLine(
            outcomes.reduce((line, ball) => given(extendLine(line, ball, scoring)), []),
            scoring,
          ),
        );
      }
      statuses.add(stored.status);
    }),
    { numRuns: 100 },
  );
  expect(statuses.size).toBe(2);
});

test("an emptied frame has not begun, and a correction's bowls may say which they are", () => {
  expect(correction(corrected(solo("X 5"), 2, ""), 2, "X").detail).toMatch(/has not begun frame 2/);
  const bowls = [
    { pins: 7, player: 1, frame: 1, ball: 1 },
    { pins: 2, ball: 2 },
  ];
  expect(marksOf(card(corrected(solo("X 5"), 1, { bowls })))).toBe("72 5");
});

test("a preview of no bowls is the scoreboard as it is", () => {
  const board = scoreboardOf(gameOf(["A", "B"], [10, 7]));
  expect(given(previewBowls(board, []))).toEqual(board);
});
