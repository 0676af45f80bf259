// How `npm test` runs.

import { defineConfig } from "vitest/config";
import { BUSY_WORKERS, SHARED_SETTINGS } from "./test/harness/settings.ts";

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    include: ["test/**/*.test.ts"],
    // These have commands of their own: they take long, or need a program beside Node.
    exclude: ["test/{long,browser,faults}/**", ...(process.env.MOTO_URL ? [] : ["test/moto/**"])],
    maxWorkers: BUSY_WORKERS,
  },
});
