// The API reference in the manual is what `npm run docs` would write from today's OpenAPI document.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REFERENCE_FOLDER, referencePages } from "../../infra/docs/reference.ts";
import { useWatchedService } from "../harness/service.ts";

const { api } = useWatchedService();

test("the API reference is current", async () => {
  const response = await fetch(`${api.url()}/v1/openapi.json`);
  const pages = referencePages(await response.json());
  expect(readdirSync(REFERENCE_FOLDER).sort(), "Run `npm run docs`").toEqual(Object.keys(pages).sort());
  for (const [name, text] of Object.entries(pages))
    expect(readFileSync(join(REFERENCE_FOLDER, name), "utf8"), `Run \`npm run docs\`: ${name}`).toBe(text);
});
