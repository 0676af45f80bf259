// The Vitest settings that every test command shares.

import { availableParallelism } from "node:os";

/** For each worker and each process that a test starts, so that a runaway test fails and does not take the machine down. */
export const HEAP_CAP = "--max-old-space-size=1024";

// Each call of the SDK leaves much garbage. These make the collector run less often, and keep it off the other workers' cores.
const CHEAP_COLLECTION = ["--max-semi-space-size=64", "--single-threaded-gc"];

/** One more than there are cores, as many tests spend their time waiting for a retry or a timeout. */
export const BUSY_WORKERS = availableParallelism() + 1;

export const SHARED_SETTINGS = {
  execArgv: [HEAP_CAP, ...CHEAP_COLLECTION],
  // A worker loads the service and the SDK once, and not for each file. So a test must undo what it changes in a module.
  isolate: false,
  setupFiles: ["test/harness/seed.ts"],
  globalSetup: ["test/harness/build.ts"],
  testTimeout: 60_000,
  hookTimeout: 120_000,
  env: { AWS_EC2_METADATA_DISABLED: "true" },
};
