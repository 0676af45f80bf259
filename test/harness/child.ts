// Runs one of the project's programs as a real process.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { HEAP_CAP } from "./settings.ts";

const MAX_OUTPUT_CHARACTERS = 10_000_000;

// A worker that is killed runs none of its tests' clean-up. Its pipes do close, so the child watches one of those.
const END_WITH_PARENT = `
  import { Socket } from "node:net";
  new Socket({ fd: 3 }).on("close", () => process.kill(process.pid, "SIGKILL")).resume().unref();`;

const NODE_FLAGS = [HEAP_CAP, "--import", `data:text/javascript,${encodeURIComponent(END_WITH_PARENT)}`];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pinfall-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The process is killed when the test ends. `exit` rejects if it printed without end, and had to be killed for that. */
export function runNode(args, env = {}) {
  // This throws if the test is already over, as in a late callback. It comes before the spawn, so that no child is orphaned.
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  const child = spawn(process.execPath, [...NODE_FLAGS, ...args], {
    env: { ...process.env, AWS_ENDPOINT_URL_DYNAMODB: "", HOST: "", ...env },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  const run = { child, stdout: "", stderr: "" };
  const isFlooded = () => run.stdout.length + run.stderr.length > MAX_OUTPUT_CHARACTERS;
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      if (!isFlooded()) run[stream] += text;
      if (isFlooded()) child.kill("SIGKILL");
    });
  }
  run.exit = closed.then(([code]) => {
    if (isFlooded()) throw new Error(`${args.join(" ")} printed over ${MAX_OUTPUT_CHARACTERS} characters.`);
    return code;
  });
  run.prints = (pattern) =>
    vi
      .waitUntil(() => pattern.exec(run.stdout), { timeout: 30_000, interval: 10 })
      .catch(() => {
        throw new Error(`It never printed ${pattern}:\n${run.stdout}${run.stderr}`);
      });
  return run;
}

/** Runs the `pinfall` command with `typed` on a pipe, to its end. */
export async function pinfall(args, typed = [], env = {}) {
  const run = runNode(["dist/pinfall.js", ...args], { PINFALL_DATA: scratchFolder(), ...env });
  run.child.stdin.on("error", () => {}).end(typed.map((line) => `${line}\n`).join(""));
  return { code: await run.exit, stdout: run.stdout, stderr: run.stderr };
}
