// An alley's floor: putting games on lanes, clearing and closing lanes, and each lane's version.

import fc from "fast-check";
import { expect, test } from "vitest";
import {
  changedLanes,
  decideClearing,
  decideClosing,
  decideLanes,
  decidePinsetter,
  decidePromise,
  handOver,
  lanesOf,
  sideOf,
} from "../../../domain/alley/floor.ts";
import { given } from "../../harness/rulings.ts";

// A floor is written with one character per lane. A letter is the game on it, and a dash an empty lane. A
// capital is a closed lane with a game, and # a closed empty lane.
const floorOf = (lanes) =>
  [...lanes].map((lane) => ({
    version: 0,
    gameId: /[a-z]/i.test(lane) ? lane.toLowerCase() : undefined,
    closed: /[A-Z#]/.test(lane) || undefined,
  }));
const textOf = (floor) =>
  floor.map(({ gameId, closed }) => (closed ? (gameId?.toUpperCase() ?? "#") : (gameId ?? "-"))).join("");

test.each([
  ["----", [2], "-a--", [2]],
  ["aa--", [4, 3], "--aa", [1, 2, 3, 4]],
  ["aa--", [2, 3], "-aa-", [1, 2, 3]],
  ["aa-b", [], "---b", [1, 2]],
  ["bb--", [2], "ba--", [1, 2]],
  ["A---", [1, 2], "Aa--", [1, 2]],
  ["A---", [2], "#a--", [1, 2]],
  ["a---", [1, 1], "a---", []],
])("on %s, game a put on %j gives %s, and lanes %j get a new version", (before, lanes, after, changed) => {
  const floor = given(decideLanes(floorOf(before), "a", lanes));
  expect([textOf(floor), changedLanes(floorOf(before), floor)]).toEqual([after, changed]);
});

test.each([
  ["-#", [1, 2], "lane-busy", /Lane 2 is closed/],
  ["--", [3], "not-found", /1 to 2/],
  ["--", [0], "not-found", /1 to 2/],
])("on %s, lanes %j are refused", (before, lanes, code, detail) => {
  expect(decideLanes(floorOf(before), "a", lanes)).toMatchObject({
    code,
    detail: expect.stringMatching(detail),
  });
});

test("clearing and closing touch one lane, and closing leaves its game there", () => {
  expect(textOf(given(decideClearing(floorOf("aA"), 2)))).toBe("a#");
  expect(textOf(given(decideClosing(floorOf("aa"), 1, true)))).toBe("Aa");
  expect(given(decideClosing(floorOf("a"), 1, false))).toEqual(floorOf("a"));
});

test("the lowest lane of a game is left, and a game on one lane has no side", () => {
  expect([1, 2, 3, 4, 5].map((number) => sideOf(floorOf("-aba-"), number))).toEqual([
    undefined,
    "left",
    undefined,
    "right",
    undefined,
  ]);
});

test("the next game gets every open lane that shows the old one, which leaves a closed one", () => {
  expect(textOf(handOver(floorOf("aAb-"), "a", "c"))).toBe("c#b-");
});

test("the next game gets the lanes that were promised to it, unless they have changed hands since", () => {
  const promised = decidePromise(floorOf("a-b-"), [3, 4], { gameId: "c", until: 1 }).value;
  expect(textOf(handOver(promised, "a", "c", [3, 4]))).toBe("--cc");
  expect(textOf(handOver(decideLanes(promised, "d", [4]).value, "a", "c", [3, 4]))).toBe("--cd");
  expect(textOf(handOver(promised, "a", "c", [1]))).toBe("c-b-");
  expect(decidePromise(floorOf("A-"), [1], { gameId: "c", until: 1 }).code).toBe("lane-busy");
});

test("a lane remembers the three games before its own, each once", () => {
  const [lane] = [..."abcdce"].reduce((floor, game) => given(decideLanes(floor, game, [1])), floorOf("-"));
  expect(lane).toMatchObject({ gameId: "e", earlier: ["c", "d", "b"] });
});

test("a new pinsetter replaces the old one, and is no new version", () => {
  const floor = given(decidePinsetter(given(decidePinsetter(floorOf("a"), 1, "old")), 1, "new"));
  expect(floor).toEqual([{ version: 0, gameId: "a", pinsetter: "new" }]);
});

test("whatever is asked, a lane's version rises by one exactly when it looks different", () => {
  const [game, number] = [fc.constantFrom(..."abc"), fc.integer({ min: 1, max: 4 })];
  const step = fc.oneof(
    fc.tuple(fc.constant(decideLanes), game, fc.array(number, { maxLength: 3 })),
    fc.tuple(fc.constant(decideClearing), number),
    fc.tuple(fc.constant(decideClosing), number, fc.boolean()),
  );
  const displayOf = (floor, index) => textOf(floor)[index] + sideOf(floor, index + 1);
  const checkStep = (before, [decide, ...asked]) => {
    const { ok, value: after = before } = decide(before, ...asked);
    const rises = after.map(({ version }, index) => version - before[index].version);
    expect(rises).toEqual(
      after.map((_, index) => Number(displayOf(before, index) !== displayOf(after, index))),
    );
    if (ok && decide === decideLanes) expect(lanesOf(after, asked[0])).toEqual([...new Set(asked[1])].sort());
    return after;
  };
  fc.assert(fc.property(fc.array(step), (steps) => void steps.reduce(checkStep, floorOf("----"))));
});
