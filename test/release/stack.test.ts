// A stack that an earlier release deployed can be updated in place, with the same options.

import { beforeAll, describe, expect, test } from "vitest";
import { synthesize } from "../harness/synth.ts";
import { intended } from "./breaks.ts";
import { RELEASES, recordOf } from "./records.ts";
import { describeStack } from "./surface/stack.ts";

const STACKS = RELEASES.flatMap((release) =>
  recordOf(release, "surface").stacks.map((stack) => [release, Object.keys(stack.context).join(", "), stack]),
);

// A cache of stacks by their options, because two releases may have been recorded with the same ones.
const synthesized = new Map();
function synthesizeOnce(context) {
  const key = JSON.stringify(context);
  if (!synthesized.has(key)) synthesized.set(key, synthesize(context));
  return synthesized.get(key);
}

describe.each(STACKS)("a stack of %s with %s", (release, _options, { context, lines }) => {
  let today = {};
  const lostFrom = (stack) => {
    const kept = describeStack(stack);
    return lines.filter((line) => !kept.includes(line)).sort();
  };

  beforeAll(() => {
    const { stackName, template } = synthesizeOnce(context);
    today = { stackName, template };
  });

  test("keeps its name, its table, APIs, stages and routes, and its outputs", () => {
    expect(lostFrom(today)).toEqual(intended(release, "stack"));
  });

  test.each([
    [/PinfallTable\w+/g, "Games", "Table"],
    ["NEW_IMAGE", "NEW_AND_OLD_IMAGES", "NEW_IMAGE"],
    [/PinfallApiStage\w+/g, "Stage", "Stage"],
    ["POST /v1/games/{id}/undo", "PUT /v1/games/{id}/undo", "POST /v1/games/{id}/undo"],
    ['"ApiUrl"', '"Url"', "Output ApiUrl"],
  ])("would be found to lose %s", (before, after, lost) => {
    const edited = JSON.parse(JSON.stringify(today).replaceAll(before, after));
    const unintended = lostFrom(edited).filter((line) => !intended(release, "stack").includes(line));
    expect(unintended).toEqual([expect.stringContaining(lost)]);
  });
});
