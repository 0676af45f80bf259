// Stands in for Lambda's runtime: a process that loads one bundle, and times the load and each call to its
// handler.

import { pathToFileURL } from "node:url";

export interface Invocation {
  readonly event?: object;
}

export interface Timing {
  readonly ms: number;
  readonly statusCode?: number;
  /** The memory in use after a garbage collection. Set only in the reply to an invocation that has no event. */
  readonly memory?: NodeJS.MemoryUsage;
}

type Bundle = { handler: (event: object, context: object) => Promise<{ statusCode: number }> };

async function serve(file: string): Promise<void> {
  const context = { getRemainingTimeInMillis: () => 10_000, awsRequestId: "bench" };
  const loading = performance.now();
  const { handler }: Bundle = await import(pathToFileURL(file).href);
  process.send?.({ ms: performance.now() - loading } satisfies Timing);
  process.on("message", async ({ event }: Invocation) => {
    if (!event) return process.send?.({ ms: 0, memory: gc?.() ?? process.memoryUsage() });
    const start = performance.now();
    const { statusCode } = await handler(event, context);
    return process.send?.({ ms: performance.now() - start, statusCode });
  });
}

await serve(process.argv[2] ?? "");
