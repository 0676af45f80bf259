// The Vitest settings that every test command shares.

import { availableParallelism } from "node:os";

/**
 * The heap limit of each worker and of each process that a test starts, so that a runaway test fails before it
 * exhausts the machine.
 */
export const HEAP_CAP = "--max-old-space-size=1024";

// Each SDK call makes a lot of garbage. These flags make the collector run less often, and keep it off the
// other workers' cores.
const GC_FLAGS = ["--max-semi-space-size=64", "--single-threaded-gc"];

/**
 * One more worker than there are cores, because many tests spend their time waiting for a retry or a timeout.
 */
export const BUSY_WORKERS = availableParallelism() + 1;

export const SHARED_SETTINGS = {
  execArgv: [HEAP_CAP, ...GC_FLAGS],
  // Test files share their worker's modules, so that the service and the SDK load only once. A test must
  // therefore undo anything that it changes in a module.
  isolate: false,
  setupFiles: ["test/harness/seed.ts"],
  globalSetup: ["test/harness/build.ts"],
  testTimeout: 60_000,
  hookTimeout: 120_000,
  env: { AWS_EC2_METADATA_DISABLED: "true" },
};
