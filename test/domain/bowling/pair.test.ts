// Play across a pair of lanes.

import { expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideCorrection } from "../../../domain/bowling/correction.ts";
import { previewBowls, previewNext } from "../../../domain/bowling/preview.ts";
import { decideEnd, decideLatecomer, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { whoIsUpOn } from "../../../domain/bowling/turn.ts";
import { after, bowlOn, gameOf, sheetOf } from "../../harness/rulings.ts";

const FOUR = ["Ann", "Bob", "Cy", "Di"];
const pairOf = (players, bowls) => gameOf(players, bowls, { order: "pair" });
const left = (pins) => ({ lane: "left", pins });
const right = (pins) => ({ lane: "right", pins });
const sidesOf = ({ players }) => players.map(({ startsOn }) => startsOn).join(" ");

test.each([
  [["Ann"], "left"],
  [["Ann", "Bob", "Cy"], "left left right"],
  [FOUR, "left left right right"],
  [[{ name: "Ann", startsOn: "right" }, "Bob", "Cy"], "right left right"],
])("%j start %s", (players, sides) => expect(sidesOf(scoreboardOf(pairOf(players)))).toBe(sides));

test.each([
  [["Ann", "Bob"], undefined, "left"],
  [["Ann", "Bob", "Cy"], undefined, "right"],
  [["Ann", "Bob", "Cy"], "left", "left"],
])("after %j, a latecomer who asks for %s starts %s", (players, startsOn, side) =>
  expect(decideLatecomer(pairOf(players), { name: "Ed", startsOn }).value.player.startsOn).toBe(side),
);

test("a latecomer takes the side of somebody who left", () => {
  const game = after(pairOf(FOUR), decidePlayerChange, 4, { withdrawn: true });
  expect(decideLatecomer(game, { name: "Ed" }).value.player.startsOn).toBe("right");
});

test("the game has a turn for each lane, and each player's next ball says its lane", () => {
  const board = scoreboardOf(pairOf(FOUR, [left(10), right(7)]));
  expect(board.turn).toBeUndefined();
  expect(board.turns).toEqual([
    { lane: "left", player: 2, frame: 1, ball: 1, pinsUp: 10 },
    { lane: "right", player: 3, frame: 1, ball: 2, pinsUp: 3 },
  ]);
  expect(board.players.map(({ next }) => next.lane)).toEqual(["right", "left", "right", "right"]);
});

test.each([
  ["the lowest number", [], ["Ann", "Cy"]],
  ["the lowest frame before that", [left(10), right(10)], ["Bob", "Di"]],
  ["one in mid-frame before all", [left(10), { player: 1, pins: 7 }], ["Bob", "Ann"]],
  ["nobody, once all have crossed", [left(10), left(10)], [undefined, "Cy"]],
])("up on a lane is %s", (_, bowls, names) => {
  const game = pairOf(FOUR, bowls);
  expect([whoIsUpOn(game, "left")?.name, whoIsUpOn(game, "right")?.name]).toEqual(names);
  expect(scoreboardOf(game).turns.map(({ player }) => FOUR[player - 1])).toEqual(names.filter(Boolean));
});

test("the lane changes with each frame, and the tenth is all on one", () => {
  const strikes = [..."LRLRLRLRLRRR"].map((side) => (side === "L" ? left(10) : right(10)));
  expect(scoreboardOf(pairOf(["Ann"], strikes))).toMatchObject({
    status: "finished",
    turns: [],
    players: [{ total: 300 }],
  });
});

test("a bowl may name both its lane and the player who is up there", () =>
  expect(sheetOf(pairOf(FOUR, [{ ...right(7), player: 3 }]))).toEqual(["", "", "7", ""]));

test.each([
  [{ pins: 1 }, "invalid-request", /must name its lane or its player/],
  [left(1), "wrong-turn", /^Nobody is due on the left lane/],
  [{ ...left(1), player: 3 }, "wrong-turn", /^Nobody is due on the left lane/],
  [{ ...right(1), player: 4 }, "wrong-turn", /^Cy \(player 3\) is up on the right lane/],
  [{ ...right(1), frame: 2 }, "wrong-turn", /ball 1 of frame 1/],
])("with everyone on the right, %j is %s", (bowl, code, detail) =>
  expect(decideBowls(pairOf(FOUR, [left(10), left(10)]), [bowl])).toEqual({
    ok: false,
    code,
    detail: expect.stringMatching(detail),
  }),
);

test("a correction's balls may name only the lane that the frame was on", () => {
  const correct = (bowl) =>
    decideCorrection(pairOf(FOUR, [left(10)]), { player: 1, frame: 1 }, { bowls: [bowl] });
  expect([correct(left(7)).ok, correct(right(7)).code]).toEqual([true, "wrong-turn"]);
});

test.each(["rotation", "free"])("in %s order, nothing has a side", (order) => {
  const game = gameOf(["Ann"], [{ player: 1, pins: 7 }], { order });
  const bob = { name: "Bob", startsOn: "left" };
  const refusal = (detail) => ({ ok: false, code: "invalid-request", detail: expect.stringMatching(detail) });
  expect(judgeSetup({ players: [bob], order })).toEqual(refusal(/^Bob has a startsOn/));
  expect(decideLatecomer(game, bob)).toEqual(refusal(/^Bob has a startsOn/));
  expect(decideBowls(game, [{ ...left(1), player: 1 }])).toEqual(refusal(/cannot name a lane/));
  expect(decideCorrection(game, { player: 1, frame: 1 }, { bowls: [left(1)] })).toEqual(refusal(/a lane/));
  expect(whoIsUpOn(game, "left")).toBeUndefined();
  expect(JSON.stringify(scoreboardOf(game))).not.toMatch(/turns|lane|startsOn/);
});

test("there is no third side", () =>
  expect(judgeSetup({ players: [{ name: "Ann", startsOn: "middle" }], order: "pair" }).detail).toBe(
    "A player starts on the left or the right.",
  ));

test("each starts the next game on the other lane", () => {
  const board = scoreboardOf(after(pairOf(["Ann", "Bob", "Cy"]), decideEnd));
  expect(sidesOf(previewNext(board).value)).toBe("right right left");
});

test("a board alone previews a lane's balls", () => {
  const game = pairOf([{ name: "Ann", startsOn: "right" }, "Bob"], [right(10)]);
  const bowls = [left(7), right(10), left(3)];
  expect(previewBowls(scoreboardOf(game), bowls).value).toEqual(scoreboardOf(bowlOn(game, bowls)));
});
