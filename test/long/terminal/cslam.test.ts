// `pinfall cslam`, on a pipe.

import { expect, test } from "vitest";
import { handOf } from "../../../domain/cslam/hand.ts";
import { pinfall, scratchFolder } from "../../harness/child.ts";

const rollsIn = (text) =>
  [...text.matchAll(/^(?:Roll \d of 3|You rolled): (.*)\n(.*)/gm)].map(([, faces, name]) => ({
    dice: faces.split(" ").map(Number),
    name,
  }));

test("a game is played to its winner, across a --resume", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const start = await pinfall(["cslam"], [2, "Jo", "Al", "", "y", "6", "1 1", "1, 4"], env);
  const [first, second] = rollsIn(start.stdout);
  expect([second.dice[0], second.dice[3]]).toEqual([first.dice[0], first.dice[3]]);
  expect(start.stdout.match(/Name each die once/g)).toHaveLength(2);
  const rest = await pinfall(["cslam", "--resume"], ["y", "", "", "n", "n"], env);
  expect(rest.stdout).toMatch(
    /Roll 3 of 3[\s\S]*Player 2, press enter to roll[\s\S]*Roll again \(y\/n\)\? n\nJo has .*\nAl has .*\n.* wins? with/,
  );
  expect(rest.code).toBe(0);
});

test("practice names each roll, for as long as the answer is yes", async () => {
  const rolls = rollsIn((await pinfall(["cslam", "--practice"], [...Array(49).fill("y"), "n"])).stdout);
  expect(rolls).toHaveLength(50);
  for (const { dice, name } of rolls) {
    expect(name.replace("You have ", "").toLowerCase().replaceAll(" ", "-")).toBe(handOf(dice).combination);
  }
});
