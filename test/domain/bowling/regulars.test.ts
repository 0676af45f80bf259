// A player's link to an alley's regular: the scoreboard never shows it, and an undo never changes it.

import { expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideUndo } from "../../../domain/bowling/correction.ts";
import { decideLatecomer, decideRegular } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { after, gameOf, sheetOf } from "../../harness/rulings.ts";

const regularsOf = ({ players }) => players.map(({ regular }) => regular);
const LINKED = after(gameOf(["Ann", "Bob"], [10]), decideRegular, 1, "bowler-a");

test("a scoreboard is the same with regulars as with guests", () =>
  expect(scoreboardOf(LINKED)).toEqual(scoreboardOf(gameOf(["Ann", "Bob"], [10]))));

test("an undo takes the ball before a link, and keeps the link", () => {
  const game = after(LINKED, decideUndo);
  expect([sheetOf(game), regularsOf(game)]).toEqual([
    ["", ""],
    ["bowler-a", undefined],
  ]);
  expect(decideUndo(game).code).toBe("nothing-to-undo");
});

test("an undo does not bring back a link that was removed", () => {
  const unlinked = after(after(LINKED, decideBowls, [{ pins: 3 }]), decideRegular, 1);
  expect(regularsOf(after(unlinked, decideUndo))).toEqual([undefined, undefined]);
});

test("a latecomer's link goes with their joining, and does not pass to the next", () => {
  const joined = after(after(LINKED, decideLatecomer, { name: "Cy" }), decideRegular, 3, "bowler-c");
  const game = after(after(joined, decideUndo), decideLatecomer, { name: "Di" });
  expect(regularsOf(game)).toEqual(["bowler-a", undefined, undefined]);
});

test.each([
  [1, "bowler-a", undefined],
  [2, undefined, undefined],
  [2, "bowler-a", "invalid-request"],
  [3, "bowler-c", "not-found"],
])("making player %i %s is refused as: %s", (player, bowler, code) =>
  expect(decideRegular(LINKED, player, bowler).code).toBe(code),
);
