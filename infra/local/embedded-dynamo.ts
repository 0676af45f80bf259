// Runs dynalite, a DynamoDB server, inside this process.

import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import dynalite from "dynalite";
import { Level } from "level";
import { listen, type Running } from "./listen.ts";

const LOCKED = "LEVEL_LOCKED";

export function isFolderInUse(error: unknown): boolean {
  return error instanceof Error && error.cause === LOCKED;
}

/**
 * Starts dynalite inside this process, on the loopback address. Without a folder, the data is lost when it
 * stops.
 */
export async function startEmbeddedDynamo(folder?: string): Promise<Running> {
  const lock = folder === undefined ? undefined : await lockFolder(folder);
  const server = dynalite({ path: folder && join(folder, "table"), createTableMs: 0 });
  server.keepAliveTimeout = 0;
  // dynalite's own error listener throws, which would end the process whenever a caller disconnects during a
  // request.
  server.on("request", (request: IncomingMessage) => request.removeAllListeners("error"));
  const { url, stop } = await listen(server, 0, "127.0.0.1");
  const explain = (error: Error): void => exitIfDiskFailed(error, folder);
  process.on("uncaughtExceptionMonitor", explain);
  return {
    url,
    stop: async () => {
      await stop();
      await lock?.close();
      process.off("uncaughtExceptionMonitor", explain);
    },
  };
}

// When a write to the disk fails, dynalite throws where nothing can catch it, so this explains the error and
// exits. Continuing would be unsafe anyway: after a half-written record, LevelDB may be unable to read back
// later writes.
function exitIfDiskFailed({ code, message }: NodeJS.ErrnoException, folder?: string): void {
  if (code !== "LEVEL_IO_ERROR") return;
  console.error(
    `The data folder ${folder} has stopped taking writes (${message}). What was stored is kept: mend that, and start Pinfall again.`,
  );
  process.exit(1);
}

// Locks a data folder, or throws an error that says why it cannot. dynalite does not report a folder that it
// fails to open, so this opens a second, empty LevelDB there. The operating system releases that lock however
// the process ends.
export async function lockFolder(folder: string): Promise<Level> {
  const lock = new Level(join(folder, "lock"));
  await lock.open().catch((error: Error) => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    const reason =
      code === LOCKED
        ? "is in use by another Pinfall. Stop that one"
        : `cannot be opened (${message}). Mend it`;
    throw new Error(`The data folder ${folder} ${reason}, or set PINFALL_DATA to another.`, { cause: code });
  });
  return lock;
}
