// How `npm run test:long` runs.

import { defineConfig } from "vitest/config";
import { SHARED_SETTINGS } from "../harness/settings.ts";

export default defineConfig({
  test: { ...SHARED_SETTINGS, include: ["test/long/**/*.test.ts"], maxWorkers: "150%", testTimeout: 180_000 },
});
