// How the run under faults is set up.

import { defineConfig } from "vitest/config";
import { SHARED_SETTINGS } from "../harness/settings.ts";

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    include: ["test/faults/*.test.ts"],
    // The runs share the file of the server's bundle, and each needs the whole machine.
    fileParallelism: false,
    testTimeout: 0,
  },
});
