// Laying one device's unsaved lineup over the one that another device has saved meanwhile.

import { expect, test } from "vitest";
import { withUnsaved } from "../../clients/web/league/match-night/unsaved-lineups.ts";

/** "1 2b v" is member 1, a blind for member 2, and a vacancy. */
const linesOf = (text) =>
  text
    .split(" ")
    .map((word) => (word === "v" ? { vacant: true } : { member: Number(word[0]), blind: word[1] && true }));

test.each([
  ["1 2 3", "1 2b 3", "2 1 3", "2b 1 3"],
  ["1 2 3", "2 1 3", "1 2b 3", "2b 1 3"],
  ["1 2b 3", "1 2 3", "2b 1 3", "2 1 3"],
  ["1 2 3", "1 9 3", "2 1 3", "9 1 3"],
  ["1 2 3", "3b 1 2", "2 1 3", "2 1 3b"],
  ["1 v v", "1 v 9", "v 1 v", "v 1 9"],
  ["1 2 3", "1 2b 3", "1 9 3", "1 9 3"],
  ["1 2 3", "9 2 3", "1 2 9", "1 2 9"],
])("%s, saved there as %s and changed here to %s, is %s", (base, saved, edited, both) => {
  const unsaved = { edited: { 1: linesOf(edited) }, bases: { 1: linesOf(base) } };
  expect(withUnsaved([{ team: 1, lines: linesOf(saved) }], unsaved)[0].lines).toEqual(linesOf(both));
});
