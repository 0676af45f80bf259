// The `feed` command, which delivers the balls that a pinsetter writes to its standard input.

import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import type { LaneTicket } from "../clients/client/index.ts";
import { clearAside, runFeed, showAside } from "../clients/terminal/feed.ts";
import { folderStorage } from "../clients/terminal/private-files.ts";
import { screenOn } from "../clients/terminal/terminal.ts";
import { isId } from "../functions/ids.ts";
import { isFolderInUse, lockFolder } from "../infra/local/folder.ts";
import { optionsFrom } from "../infra/local/serve.ts";
import { interruptSignal, urlFlag, withClient } from "./connection.ts";

// Matches a link to a lane's screen, or the lane's URL in the API.
const LINK = /^(https?:\/\/.+?)\/(?:#|v1)\/lanes\/(\w+)/i;

interface Flags {
  readonly url?: string;
  readonly aside?: boolean;
  readonly clearAside?: boolean;
}

export function addFeed(program: Command, proc: NodeJS.Process): void {
  program
    .command("feed")
    .description("deliver balls from standard input to a lane, whose token must be in PINFALL_LANE_TOKEN")
    .argument("<lane>", "its id, or its link")
    .addOption(urlFlag())
    .option("--aside", "only list the balls that are held or set aside")
    .addOption(new Option("--clear-aside", "list them, and forget them").conflicts("aside"))
    .action((lane: string, flags: Flags) => feedCommand(proc, lane.trim(), flags));
}

async function feedCommand(proc: NodeJS.Process, lane: string, flags: Flags): Promise<void> {
  const [, url = flags.url, id = lane] = LINK.exec(lane) ?? [];
  const laneId = id.toLowerCase();
  if (!isId(laneId)) throw new Error("That is no lane's id or link. Copy the link from the front desk.");
  const folder = join(optionsFrom(proc.env).dataFolder, "feeds", laneId);
  const screen = screenOn(proc.stdout, proc.env);
  if (flags.aside) return showAside(folderStorage(folder), laneId, screen);
  if (flags.clearAside) return withFolderLock(folder, () => clearAside(folderStorage(folder), laneId, screen));
  const ticket = { laneId, token: tokenIn(proc.env) };
  return withFolderLock(folder, () => feed(proc, ticket, folder, url));
}

function feed(proc: NodeJS.Process, lane: LaneTicket, folder: string, url?: string): Promise<void> {
  const signal = interruptSignal(proc);
  const screens = { out: screenOn(proc.stdout, proc.env), errors: screenOn(proc.stderr, proc.env) };
  return withClient(proc.env, { url, signal }, (client) => {
    const reader = createInterface({ input: proc.stdin, crlfDelay: Infinity, signal });
    // Readline drops lines that arrive before its iterator exists, so the iterator is created at once.
    const inputs = reader[Symbol.asyncIterator]();
    return runFeed({ client, storage: folderStorage(folder), lane }, { ...screens, inputs, signal }).finally(
      () => reader.close(),
    );
  });
}

// The token comes from the environment and not from a flag, because other users of a machine can read a
// command's arguments.
function tokenIn({ PINFALL_LANE_TOKEN = "" }: NodeJS.ProcessEnv): string {
  const token = /^[\s"'“”‘’]*([\w-]+)[\s"'“”‘’]*$/.exec(PINFALL_LANE_TOKEN)?.[1];
  if (!token)
    throw new Error("Set PINFALL_LANE_TOKEN to the lane's pinsetter token, which the front desk makes.");
  return token;
}

async function withFolderLock(folder: string, work: () => Promise<void>): Promise<void> {
  const lock = await lockFolder(folder).catch((error: unknown) => {
    throw isFolderInUse(error)
      ? new Error("Another feed is running for this lane. Stop that one first.")
      : error;
  });
  await work().finally(() => lock.close());
}
