// Runs the TypeScript in the guides, as an app would: through the package's own exports.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { runNode, scratchFolder } from "../harness/child.ts";
import { useWatchedService } from "../harness/service.ts";

const { api } = useWatchedService();
const GUIDES = ["tutorial", "offline", "leagues", "imports"].map((name) => `docs/developer/${name}.md`);

test.each(GUIDES)("%s prints what its comments say", async (guide) => {
  const blocks = readFileSync(guide, "utf8").match(/(?<=```ts\n)[\s\S]*?(?=```)/g);
  const contents = blocks.join("\n").replace("http://127.0.0.1:3000", api.url());
  const outfile = join(scratchFolder(), "guide.mjs");
  buildSync({ stdin: { contents, loader: "ts", resolveDir: "." }, bundle: true, format: "esm", outfile });
  const promised = contents.match(/(?<=console\.log\(.*\); \/\/ ).*/g);
  const run = runNode([outfile]);
  expect([await run.exit, run.stderr]).toEqual([0, ""]);
  expect(run.stdout.trim().split("\n")).toEqual(promised);
});
