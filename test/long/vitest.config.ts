// The Vitest settings for `npm run test:long`.

import { defineConfig } from "vitest/config";
import { BUSY_WORKERS, SHARED_SETTINGS } from "../harness/settings.ts";

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    include: ["test/long/**/*.test.ts"],
    maxWorkers: BUSY_WORKERS,
    testTimeout: 180_000,
  },
});
