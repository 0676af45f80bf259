// How typed marks are read.

import fc from "fast-check";
import { expect, test } from "vitest";
import { nextRack } from "../../../domain/bowling/frame.ts";
import { readRolls } from "../../../domain/bowling/line.ts";
import { readBall, readNotation } from "../../../domain/bowling/notation.ts";
import { scoreLine } from "../../../domain/bowling/scorecard.ts";
import { TRADITIONAL } from "../../../domain/bowling/scoring.ts";
import { gamesInProgress } from "../../harness/naive-scorer.ts";
import { given, marksOf } from "../../harness/rulings.ts";

const read = (text) => marksOf(scoreLine(given(readNotation(text))));
const NINE = "-- ".repeat(9);

test.each([
  "X 7/ 9-",
  "x|7/|9-",
  "| X | 7 / | 9 - |",
  "X,7/,90",
  "X, 7/,9-,",
  "X;73;9g",
  "X7/9-",
  "X 7 / 9 -",
  "X,7,3,9,0",
  "\ufeff X\t7/\r\n9-\r\n",
  "X 7/ 9–",
  "X 7/ 9—",
  "X7/9—",
  "X 7/ 9−",
  "X 7/ 9‑",
  "×\u00a07／　９－",
])("%j is X 7/ 9-", (text) => expect(read(text)).toBe("X 7/ 9-"));

test.each([
  ["X — 7/", "X -- 7/"],
  ["X —", "X --"],
  ["7—5—", "7- -5 --"],
  ["——7/X5", "-- -- 7/ X 5"],
  ["X| |7| ", "X 7"],
  ["9—5X", "9- -5 X"],
  ["—5 —/", "-5 -/"],
  [`${NINE}X—`, `${NINE}X--`],
  [`${NINE}7/—`, `${NINE}7/-`],
])("a phone's long dash in %j reads as %j", (text, marks) => expect(read(text)).toBe(marks));

test.each([`${NINE}X 8 1`, `${NINE}X 81`, `${NINE.replaceAll(" ", "|")}X||81`])(
  "the tenth's balls may stand apart: %j",
  (text) => expect(read(text)).toBe(`${NINE}X81`),
);

test.each([
  ["X 78", /3 pins are standing in frame 2, so 8 cannot fall/],
  ["X 7X", /Frame 2 has X on a second ball/],
  ["-X", /Frame 1 has X on a second ball/],
  ["X /", /Frame 2 has \/ on a first ball/],
  ["X 7? 9-", /Frame 2 has "\?", which is no mark/],
  ["X \u001b[2J", /Frame 2 has a control character/],
  ["X 8 11", /Frame 2 has no second ball/],
  ["X|3|5", /Frame 2 has no second ball/],
  ["10 7 3", /Frame 2 has no second ball.*ten as X/],
  [`${NINE}72 5`, /Frame 10 is over/],
  ["X".repeat(13), /Frame 10 is over/],
  [" ".repeat(201), /at most 200/],
])("%j is refused, with the cause", (text, detail) => {
  expect(readNotation(text)).toEqual({
    ok: false,
    code: "unreadable-notation",
    detail: expect.stringMatching(detail),
  });
});

test("what is written reads back, however it is separated and whether or not a phone touched it", () => {
  fc.assert(
    fc.property(
      gamesInProgress,
      fc.constantFrom(" ", "|", ",", ", ", "\t", ""),
      fc.boolean(),
      (rolls, gap, phone) => {
        const line = given(readRolls(rolls));
        const text = marksOf(scoreLine(line)).replaceAll(" ", gap).toLowerCase();
        // With no separators, a phone's long dash makes a final `9--` look the same as a final `9-`, so skip
        // that case.
        fc.pre(!(phone && gap === "" && text.endsWith("--")));
        expect(given(readNotation(phone ? text.replaceAll("--", "—") : text))).toMatchObject(line);
      },
    ),
  );
});

test("any text is either refused or a line that can be scored", () => {
  const unit = fc.oneof(
    fc.constantFrom(..."Xx/-—0123456789FS |,"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      const ruling = readNotation(text);
      if (ruling.ok) expect(read(marksOf(scoreLine(ruling.value)))).toBe(read(text));
      else expect(ruling.code).toBe("unreadable-notation");
    }),
    { numRuns: 2000 },
  );
});

test.each([
  [" 10 ", 10],
  ["7", 7],
  ["—", 0],
  ["/", 6],
  ["7x", undefined],
  ["x7", undefined],
])("as one ball at six pins, %j is %s", (text, pins) => {
  expect(readBall(text, { frame: 1, ball: 2, rack: nextRack([{ pins: 4 }], 1, TRADITIONAL) }).value?.pins).toBe(
    pins,
  );
});

test("marks can go on from the middle of a frame", () => {
  expect(marksOf(scoreLine(given(readNotation("/ 81", undefined, [[{ pins: 7 }]]))))).toBe("7/ 81");
});

test.each([
  ["8S1 7S/ X", "S81 S7/ X"],
  ["8s1 (7)/", "S81 S7/"],
  ["8S17S272S81", "S81 S72 72 S81"],
  ["X 8S 1 7S /", "X S81 S7/"],
  ["X X X X X X X X X X8S1", "X X X X X X X X X XS81"],
  ["X X X X X X X X X XX8S", "X X X X X X X X X XXS8"],
])("a split may be marked after its count: %s is %s", (after, before) => {
  expect(readNotation(after)).toEqual(readNotation(before));
  expect(readNotation(after).ok).toBe(true);
});

test.each(["9S-", "72S", "8SS1"])("%s marks no split that could be left", (marks) =>
  expect(readNotation(marks).ok).toBe(false),
);
