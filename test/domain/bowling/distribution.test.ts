// Counts every possible game with the domain's rules, and compares the counts with the published figures.

import { expect, test } from "vitest";
import { nextRack } from "../../../domain/bowling/frame.ts";
import { TRADITIONAL } from "../../../domain/bowling/scoring.ts";

function everyFrame(number, balls = []) {
  const rack = nextRack(balls, number, TRADITIONAL);
  if (!rack) return [balls.map(({ pins }) => pins)];
  return Array.from({ length: rack.pinsUp + 1 }, (_, pins) => everyFrame(number, [...balls, { pins }])).flat();
}

// Counts the games for each score, working back from the tenth frame. A frame's value depends on at most the
// next two balls, so the counts for the later frames are grouped by their first two balls.
function gamesByScore() {
  let tails = new Map([["", [1n]]]);
  for (let number = 10; number >= 1; number--) {
    const longer = new Map();
    for (const frame of everyFrame(number)) {
      for (const [start, counts] of tails) {
        const balls = [...frame, ...(start ? start.split(",").map(Number) : [])];
        const { points } = TRADITIONAL.frameValue(...balls);
        const key = balls.slice(0, 2).join();
        const sums = longer.get(key) ?? longer.set(key, []).get(key);
        counts.forEach((count, score) => {
          sums[score + points] = (sums[score + points] ?? 0n) + count;
        });
      }
    }
    tails = longer;
  }
  return Array.from({ length: 301 }, (_, score) =>
    [...tails.values()].reduce((sum, counts) => sum + (counts[score] ?? 0n), 0n),
  );
}

test("there are 66 ways to bowl a frame, and 241 to bowl the tenth", () => {
  expect([everyFrame(1).length, everyFrame(10).length]).toEqual([66, 241]);
});

test("there are 5,726,805,883,325,784,576 games, and more score 77 than anything else", () => {
  const counts = gamesByScore();
  expect(counts.reduce((sum, count) => sum + count)).toBe(5_726_805_883_325_784_576n);
  expect(counts.findIndex((count) => counts.every((other) => other <= count))).toBe(77);
  expect([counts[0], counts[1], counts[300]]).toEqual([1n, 20n, 1n]);
});
