// How the browser tests run.

import { defineConfig } from "vitest/config";
import { SHARED_SETTINGS } from "../harness/settings.ts";

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    include: ["test/browser/**/*.test.ts"],
    maxWorkers: "100%",
    testTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
