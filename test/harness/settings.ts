// The Vitest settings that every test command shares.

/** For each worker and each process that a test starts, so that a runaway test fails and does not take the machine down. */
export const HEAP_CAP = "--max-old-space-size=1024";

// Each request through the SDK leaves much garbage, and with more room for it the collector runs less often.
const ROOMY_NURSERY = "--max-semi-space-size=64";

export const SHARED_SETTINGS = {
  execArgv: [HEAP_CAP, ROOMY_NURSERY],
  // A worker loads the service and the SDK once, and not for each file. So a test must undo what it changes in a module.
  isolate: false,
  setupFiles: ["test/harness/seed.ts"],
  globalSetup: ["test/harness/build.ts"],
  testTimeout: 60_000,
  hookTimeout: 120_000,
  env: { AWS_EC2_METADATA_DISABLED: "true" },
};
