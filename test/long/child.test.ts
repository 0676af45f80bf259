// The harness's child processes: they cannot fill the memory, and none outlives the test that started it.

import { expect, test, vi } from "vitest";
import { runNode } from "../harness/child.ts";

const WAITS_FOR_EVER = "console.log('ready'); setInterval(() => {}, 1000);";

test("one that prints without end is killed, and its test is told", async () => {
  const flood = "const line = 'x'.repeat(1e5); (function again() { process.stdout.write(line, again); })();";
  const run = runNode(["--eval", flood]);
  await expect(run.exit).rejects.toThrow(/printed over/);
  expect(run.stdout.length).toBeLessThan(11_000_000);
});

test("one ends by itself when the pipe from its parent closes, as it does when a worker is killed", async () => {
  const run = runNode(["--eval", WAITS_FOR_EVER]);
  await run.prints(/ready/);
  run.child.stdio[3].destroy();
  await vi.waitUntil(() => run.child.signalCode, { timeout: 30_000 });
  expect(run.child.signalCode).toBe("SIGKILL");
});

test("one that is still running is killed when its test ends", async ({ onTestFinished }) => {
  // `onTestFinished` hooks run in reverse order, so this one runs after the one that `runNode` adds.
  onTestFinished(() => expect(run.child.signalCode).toBe("SIGKILL"));
  const run = runNode(["--eval", WAITS_FOR_EVER]);
  await run.prints(/ready/);
  expect(run.child.signalCode).toBeNull();
});
