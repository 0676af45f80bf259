// The `export` command, which writes an account's or an alley's games to a file.

import { existsSync } from "node:fs";
import type { Command } from "commander";
import { exportGames } from "../clients/files/games/export.ts";
import { savePrivately } from "../clients/terminal/private-files.ts";
import { screenOn } from "../clients/terminal/terminal.ts";
import { urlFlag, withClient } from "./connection.ts";
import { type OwnerFlags, ownerIn, pathTo, withOwnerFlags } from "./file-arguments.ts";

export function addExport(program: Command, proc: NodeJS.Process): void {
  withOwnerFlags(program.command("export [file]"))
    .description("write an account's or an alley's games as JSON, to a new file or the standard output")
    .addOption(urlFlag())
    .action((file: string | undefined, flags: OwnerFlags) => exportTo(proc, file, flags));
}

async function exportTo(
  { env, stdout, stderr }: NodeJS.Process,
  file: string | undefined,
  flags: OwnerFlags,
): Promise<void> {
  if (!flags.account && !flags.alley) throw new Error("Say whose games to export, with --account or --alley.");
  const owner = ownerIn(flags, env);
  const path = file && pathTo(file, env);
  // Never overwrite a file: an earlier export may be the only copy of games that have since been deleted.
  if (path && existsSync(path)) throw new Error(`${file} exists already. Give another name, or delete it.`);
  await withClient(env, { url: flags.url }, async (client) => {
    const text = await exportGames(client, owner);
    if (!path) return void stdout.write(text);
    savePrivately(path, text);
    screenOn(stderr, env).say(`Wrote ${file}.`);
  });
}
