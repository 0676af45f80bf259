// Every refusal has its code, and names its cause.

import { expect, test } from "vitest";
import { decideBowls } from "../../domain/bowling/bowl.ts";
import { decideCorrection, decideUndo } from "../../domain/bowling/correction.ts";
import { readRolls } from "../../domain/bowling/line.ts";
import { decideLatecomer, decidePlayerChange } from "../../domain/bowling/roster.ts";
import { judgePlayer } from "../../domain/bowling/setup.ts";
import { decideRoll, decideStand, replayCslam } from "../../domain/cslam/game.ts";
import { judgeDice } from "../../domain/cslam/hand.ts";
import { judgeHeadcount, judgeName, judgeNames } from "../../domain/names.ts";
import { gameOf, misses } from "../harness/rulings.ts";

const over = () => gameOf(["Jo"], misses(10));
const free = () => gameOf(["Jo"], [], { order: "free" });
const dice = (...types) =>
  replayCslam(
    { players: [{ name: "Jo" }] },
    types.map((type) => ({ type, player: 1, dice: [1, 2, 3, 4, 5] })),
  );

test.each([
  ["impossible-bowl", /^Pins are a whole number.*-1 cannot fall in frame 1/, () => readRolls([-1])],
  ["impossible-bowl", /^The tenth frame is over/, () => readRolls([...misses(10), 0])],
  [
    "impossible-bowl",
    /^That ball.*head pin down/,
    () => decideBowls(gameOf(["Jo"]), [{ pins: 9, split: true }]),
  ],
  ["game-over", /^The game is over.*balls/, () => decideBowls(over(), [{ pins: 0 }])],
  ["game-over", /nobody can join/, () => decideLatecomer(over(), { name: "Al" })],
  ["invalid-request", /must name its player/, () => decideBowls(free(), [{ pins: 0 }])],
  ["wrong-turn", /^Player 2 has finished/, () => decideBowls(free(), [{ pins: 0, player: 2 }])],
  [
    "wrong-turn",
    /^This is ball 1 of player 1's frame 1/,
    () => decideCorrection(over(), { player: 1, frame: 1 }, { bowls: [{ pins: 1, ball: 2 }] }),
  ],
  ["nothing-to-undo", /as it was created/, () => decideUndo(free())],
  ["not-found", /The last is number 1/, () => decidePlayerChange(free(), 2, { name: "Al" })],
  ["unreadable-notation", /^Jo: Frame 1/, () => judgePlayer({ name: "Jo", notation: "?" })],
  ["invalid-request", /0 to 300/, () => judgePlayer({ name: "Jo", handicap: -1 })],
  ["invalid-request", /1 to 10 names/, () => judgePlayer({ name: "Jo", lineup: [] })],
  ["invalid-request", /control/, () => judgeName("a\nb")],
  ["invalid-request", /at most 40/, () => judgeName(`a${"\u0301".repeat(20_000)}`)],
  ["invalid-request", /not 0/, () => judgeHeadcount(0)],
  ["invalid-request", /16385 bytes/, () => judgeNames([...Array(512).fill("n".repeat(32)), "n"])],
  ["impossible-roll", /5 dice, each showing 1 to 6/, () => judgeDice([])],
  ["impossible-roll", /^Jo has no dice to keep/, () => decideRoll(dice(), { keep: [1] })],
  ["impossible-roll", /by its position/, () => decideRoll(dice("roll"), { keep: [6] })],
  ["impossible-roll", /^Jo has no hand/, () => decideStand(dice(), {})],
  ["wrong-turn", /^Jo \(player 1\) is up/, () => decideStand(dice(), { player: 2 })],
  ["game-over", /no more rolls/, () => decideStand(dice("roll", "stand"), {})],
])("%s: %s", (code, detail, ask) =>
  expect(ask()).toEqual({ ok: false, code, detail: expect.stringMatching(detail) }),
);

test("what is just inside a limit is allowed", () => {
  expect(judgeNames(Array(512).fill("n".repeat(32))).ok).toBe(true);
  expect(judgePlayer({ name: "Jo", handicap: 0, notation: "9".padEnd(200) }).value).toMatchObject({
    handicap: 0,
    line: [[{ pins: 9 }]],
  });
});
