// Connects a command to the API: to the deployment at `--url`, or else to an embedded service, which runs on
// this machine. This file is in bin/ because clients/ may not import the service.

import { InvalidArgumentError, Option } from "commander";
import { PinfallClient } from "../clients/client/index.ts";
import { screenOn } from "../clients/terminal/terminal.ts";
import { optionsFrom, startOrJoin } from "../infra/local/serve.ts";

export interface Connection {
  readonly url?: string;
  readonly signal?: AbortSignal;
  /** If true, the embedded service keeps its data in memory, and does not touch the data folder. */
  readonly throwaway?: boolean;
}

export async function withClient<Result>(
  env: NodeJS.ProcessEnv,
  { url, signal, throwaway }: Connection,
  use: (client: PinfallClient) => Promise<Result>,
): Promise<Result> {
  const { dataFolder, dynamoEndpoint } = throwaway
    ? { dataFolder: undefined, dynamoEndpoint: undefined }
    : optionsFrom(env);
  const service = url
    ? undefined
    : await startOrJoin(
        { dataFolder, dynamoEndpoint, services: { log: () => {} } },
        { say: screenOn(process.stderr, env).say },
      );
  try {
    return await use(
      new PinfallClient({
        url: url ?? service?.url ?? "",
        creatorToken: env.PINFALL_CREATOR_TOKEN,
        account: env.PINFALL_ACCOUNT_TOKEN,
        signal,
      }),
    );
  } finally {
    await service?.stop();
  }
}

export function urlFlag(): Option {
  return new Option("--url <url>", "use this deployment, and not an embedded service").argParser((text) => {
    if (/^https?:\/\//i.test(text.trim()) && URL.canParse(text.trim()))
      return text.trim().replace(/(\/v1)?\/*$/, "");
    throw new InvalidArgumentError("It must start with http:// or https://.");
  });
}

/** Returns a signal that fires on Ctrl-C or SIGTERM. */
export function interruptSignal(proc: NodeJS.Process): AbortSignal {
  const interrupt = new AbortController();
  proc.on("SIGINT", () => interrupt.abort()).on("SIGTERM", () => interrupt.abort());
  return interrupt.signal;
}
