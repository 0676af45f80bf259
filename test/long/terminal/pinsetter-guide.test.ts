// Runs the commands in docs/alley/pinsetters.md, as a builder of lane hardware would.

import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratchFolder } from "../../harness/child.ts";
import { useWatchedService } from "../../harness/service.ts";

const { api } = useWatchedService();
const lacksTools = spawnSync("bash", ["-c", "curl --version"]).status !== 0;

test.skipIf(lacksTools)(
  "the pinsetter's guide prints what its comments say",
  { timeout: 180_000 },
  async () => {
    const blocks = readFileSync("docs/alley/pinsetters.md", "utf8").match(/(?<=```sh\n)[\s\S]*?(?=```)/g);
    const commands = blocks.join("").replace("http://127.0.0.1:3000", api.url());
    const script = `pinfall() { node dist/pinfall.js "$@"; }\n${commands}`;
    const env = { ...process.env, PINFALL_DATA: scratchFolder() };
    const { stdout, stderr } = await promisify(execFile)("bash", ["-e", "-c", script], { env });
    const printed = stdout.replace(/\d{4}-\S+Z/g, "…").trim();
    expect(printed.split("\n")).toEqual(commands.match(/(?<=^# ).*/gm));
    expect(stderr).toMatch(/^Held for the desk: 8\. Only 3 pins.*\nHeld for the desk: 3\. It came after.*\n$/);
  },
);
