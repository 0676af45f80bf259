// `npm run docs`: writes the API reference from the OpenAPI document of a throwaway local service.

import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startService } from "../local/service.ts";
import { type OpenApiDocument, REFERENCE_FOLDER, referencePages } from "./reference.ts";

const service = await startService({ services: { log: () => {} } });
const response = await fetch(`${service.url}/v1/openapi.json`);
const pages = referencePages((await response.json()) as OpenApiDocument);
await service.stop();

// The folder is emptied first, so that the page of a tag that was removed goes too.
await rm(REFERENCE_FOLDER, { recursive: true, force: true });
await mkdir(REFERENCE_FOLDER, { recursive: true });
for (const [name, text] of Object.entries(pages)) await writeFile(join(REFERENCE_FOLDER, name), text);
