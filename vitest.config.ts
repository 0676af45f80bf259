// How `npm test` runs.

import { defineConfig } from "vitest/config";
import { SHARED_SETTINGS } from "./test/harness/settings.ts";

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    include: ["test/**/*.test.ts"],
    // These have commands of their own: they take long, or need a program beside Node.
    exclude: ["test/{long,browser,faults}/**", ...(process.env.MOTO_URL ? [] : ["test/moto/**"])],
    // More workers than cores, as many tests spend their time waiting for a retry or a timeout.
    maxWorkers: "150%",
  },
});
