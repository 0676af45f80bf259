// `pinfall score`.

import { expect, test } from "vitest";
import { pinfall } from "../../harness/child.ts";

test.each([
  [["X 7/ 9-"], "| X | 7/| 9-|", "48 so far"],
  [["X", "7/", "9-"], "| 20| 39| 48|", "48 so far"],
  [["-7 X"], "| -7| X |", "17 so far"],
  [["--", "X"], "| --| X |", "10 so far"],
  [["-- X"], "| --| X |", "10 so far"],
  [["XXXXXXXXXXXX"], "| XXX|", "Final score: 300"],
])("%j is scored", async (marks, cells, verdict) => {
  const { code, stdout } = await pinfall(["score", ...marks]);
  expect([code, stdout, stdout]).toEqual([0, expect.stringContaining(cells), expect.stringContaining(verdict)]);
});

test("marks that make no game name their frame", async () => {
  expect(await pinfall(["score", "X 78"])).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/frame 2.*\n$/),
  });
});
