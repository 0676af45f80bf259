// The Vitest settings for `npm run test:faults`.

import { defineConfig } from "vitest/config";
import { SHARED_SETTINGS } from "../harness/settings.ts";

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    include: ["test/faults/*.test.ts"],
    // These runs bundle a server of their own, and need none of the package's bundles.
    globalSetup: [],
    // Every run writes the server's bundle to the same file, and each needs the whole machine.
    fileParallelism: false,
    testTimeout: 0,
  },
});
