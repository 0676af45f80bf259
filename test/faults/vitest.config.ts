// How the run under faults is set up.

import { defineConfig } from "vitest/config";
import { SHARED_SETTINGS } from "../harness/settings.ts";

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    include: ["test/faults/*.test.ts"],
    // These runs bundle a server of their own, and need none of the package's bundles.
    globalSetup: [],
    // The runs share the file of the server's bundle, and each needs the whole machine.
    fileParallelism: false,
    testTimeout: 0,
  },
});
