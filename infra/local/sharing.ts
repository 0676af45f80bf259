// Lets programs that use the same data folder share one service.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isFolderInUse } from "./embedded-dynamo.ts";
import type { Running } from "./listen.ts";
import { type ServiceOptions, startService } from "./service.ts";

const URL_FILE = "url";

export async function startAndAnnounce(options: ServiceOptions): Promise<Running> {
  const service = await startService(options);
  const folder = options.dynamoEndpoint ? undefined : options.dataFolder;
  try {
    if (folder) await writeFile(join(folder, URL_FILE), service.url);
    await service.recover();
    return service;
  } catch (error) {
    await service.stop();
    throw error;
  }
}

export function startOrJoin(options: ServiceOptions): Promise<Running> {
  return startAndAnnounce(options).catch(async (error: unknown) => {
    if (!isFolderInUse(error) || !options.dataFolder) throw error;
    const url = await readFile(join(options.dataFolder, URL_FILE), "utf8").catch(() => Promise.reject(error));
    return { url, stop: () => Promise.resolve() };
  });
}
