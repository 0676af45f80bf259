// The changelog has every version, and an upgrade step for each break that breaks.ts lists.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BREAKS } from "./breaks.ts";
import { RELEASES } from "./records.ts";

const CHANGELOG = readFileSync("CHANGELOG.md", "utf8");

test("it has today's version and every release, the newest first", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(CHANGELOG.match(/(?<=^## ).*/gm)).toEqual([version, ...RELEASES.toReversed()]);
});

test("its breaks are the intended ones, and each has words under it", () => {
  expect(CHANGELOG.match(/(?<=^#### ).*(?=\n\n[^#\s])/gm)).toEqual(Object.keys(BREAKS));
  expect(CHANGELOG.match(/^#### /gm)).toHaveLength(Object.keys(BREAKS).length);
});

test.each(Object.entries(BREAKS))("a record or a test shows that %s", (_, { releases, testedBy }) => {
  if (releases) expect(RELEASES).toEqual(expect.arrayContaining(releases));
  else expect(readFileSync(testedBy[0], "utf8")).toContain(testedBy[1]);
});
