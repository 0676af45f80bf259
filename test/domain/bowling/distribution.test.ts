// Counts every possible game with the domain's rules, and compares the counts with figures that were computed apart.

import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { judgeBall } from "../../../domain/bowling/ball.ts";
import { nextRack } from "../../../domain/bowling/frame.ts";
import { SCORINGS, TRADITIONAL } from "../../../domain/bowling/scoring.ts";
import { judgeTotal } from "../../../domain/bowling/total-only.ts";
import { groupBy } from "../../../domain/group-by.ts";
import { times } from "../../../domain/times.ts";

function everyFrame(number, scoring = TRADITIONAL, balls = []) {
  const rack = nextRack(balls, number, scoring);
  if (!rack) return [balls.map(({ pins }) => pins)];
  const legal = times(20, (pins) => ({ pins })).filter((ball) => judgeBall(ball, rack, "").ok);
  return legal.flatMap((ball) => everyFrame(number, scoring, [...balls, ball]));
}

function addInto(sums, counts, points = 0) {
  for (const [score, count] of counts.entries())
    if (count) sums[score + points] = (sums[score + points] ?? 0n) + count;
  return sums;
}

// Adds up the tails that begin with the same `length` balls.
function byFirstBalls(tails, length) {
  const groups = groupBy(tails, ({ start }) => start.slice(0, length).join());
  return [...groups.values()].map((group) => ({
    start: group[0].start.slice(0, length),
    counts: group.reduce((sums, { counts }) => addInto(sums, counts), []),
  }));
}

// Counts the games for each score, working back from the tenth frame. A tail is all the ways to bowl the later frames
// that start with the same balls. A frame's value depends on three balls, so a frame of two needs only a tail's first.
function gamesByScore(scoring = TRADITIONAL) {
  let tails = [{ start: [], counts: [1n] }];
  for (let number = 10; number >= 1; number--) {
    const following = times(3, (length) => byFirstBalls(tails, length));
    const longer = everyFrame(number, scoring).flatMap((frame) =>
      following[3 - frame.length].map(({ start, counts }) => ({
        start: [...frame, ...start],
        counts: addInto([], counts, scoring.frameValue(...frame, ...start).points),
      })),
    );
    tails = byFirstBalls(longer, 2);
  }
  return Array.from(byFirstBalls(tails, 0)[0].counts, (count) => count ?? 0n);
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

// Each digest is the SHA-256 of another program's counts for every score from 0 up, with commas between them.
const TEN_SMALL_PINS = "c47e8cac01e66b4bdddd101ec527461c043dc5fd40dde4129b5769c6d4637782";
const FIVE_PINS = "57134c7aae4fcc358d4ec8f2e8d3f379365d3a6732df1de7f166e1917575096b";

test.each([
  ["candlepin", 286n ** 9n * 461n, 300, [], TEN_SMALL_PINS],
  ["duckpin", 286n ** 9n * 461n, 300, [], TEN_SMALL_PINS],
  ["five-pin", 308n ** 9n * 571n, 450, [1, 434, 436, 449], FIVE_PINS],
])("without fouls, %s has %s games, up to %s, and never comes to %j", (name, games, highest, never, digest) => {
  const counts = gamesByScore(SCORINGS[name]);
  expect(counts.reduce((sum, count) => sum + count)).toBe(games);
  expect([counts.length - 1, SCORINGS[name].perfectGame]).toEqual([highest, highest]);
  expect(counts.flatMap((count, score) => (count ? [] : score))).toEqual(never);
  expect(hash("sha256", counts.join())).toBe(digest);
});

test("a five-pin total is taken exactly if some game comes to it, with or without a foul", () => {
  const counts = gamesByScore(SCORINGS["five-pin"]);
  const isReached = (total) => Boolean(counts[total] || counts[total + 15]);
  expect(times(452, (total) => judgeTotal(total, "five-pin").ok)).toEqual(times(452, isReached));
});
