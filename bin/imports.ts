// The `import` command, and `imports`, which lists and undoes an account's or an alley's imports.

import { basename } from "node:path";
import { type Command, Option } from "commander";
import { PinfallError } from "../clients/client/index.ts";
import {
  type Choices,
  DATE_ORDERS,
  FileFaults,
  type Owner,
  readGamesFile,
} from "../clients/files/games/import.ts";
import { readFileBytes } from "../clients/terminal/game-files.ts";
import { importWithoutOwner, listImports, runImport, runUndo } from "../clients/terminal/imports.ts";
import { confirm, screenOn } from "../clients/terminal/terminal.ts";
import { optionsFrom } from "../infra/local/serve.ts";
import { urlFlag, withClient } from "./connection.ts";
import { type OwnerFlags, ownerIn, pathTo, withFileFlags, withOwnerFlags } from "./file-arguments.ts";

interface ImportFlags extends Choices, OwnerFlags {
  readonly bowler?: string;
  readonly addRegulars?: boolean;
  readonly removeMissing?: boolean;
  readonly skipSimilar?: boolean;
  readonly dryRun?: boolean;
}

interface ImportsFlags extends OwnerFlags {
  readonly undo?: string;
  readonly yes?: boolean;
}

const NO_OWNER = "Without --account or --alley, these games belong to nobody, and the import cannot be undone.";

export function addImport(program: Command, proc: NodeJS.Process): void {
  const dates = new Option("--dates <order>", "day or month first, where the file does not show it");
  withOwnerFlags(withFileFlags(program.command("import <file>")))
    .description("store the games in a text file, a CSV file, a workbook or an export")
    .addOption(dates.choices(DATE_ORDERS))
    .option("--year <year>", "the year of the first date, where dates such as 15-Sep have none")
    .option("--player <name>", "take only this player's games")
    .option("--bowler <id>", "with --alley, store them as this regular's, and match no names")
    .option("--add-regulars", "with --alley, make a regular of each name that is not one")
    .option("--remove-missing", "remove the nights that an earlier import of this file had, and it now lacks")
    .option("--skip-similar", "leave out a night that is like scores which its bowler has on that day")
    .option("--dry-run", "say what would be stored, and store nothing")
    .action((file: string, flags: ImportFlags) => importFile(proc, file, flags));
}

export function addImports(program: Command, proc: NodeJS.Process): void {
  withOwnerFlags(program.command("imports"))
    .description("list an account's or an alley's imports, or undo one")
    .addOption(urlFlag())
    .option("--undo <id>", "remove that import's games, and bring back those that it corrected or removed")
    .option("--yes", "with --undo, do not ask first")
    .action((flags: ImportsFlags) => listOrUndo(proc, flags));
}

async function importFile(
  { env, stdout, stderr }: NodeJS.Process,
  path: string,
  flags: ImportFlags,
): Promise<void> {
  const { url, bowler, player, addRegulars, removeMissing, skipSimilar, dryRun } = flags;
  const owner = ownerIn(flags, env);
  if ((bowler || addRegulars) && !owner.alley) throw new Error("--bowler and --add-regulars need --alley.");
  if (removeMissing || skipSimilar || dryRun)
    requireOwner(owner, "--remove-missing, --skip-similar and --dry-run need --account or --alley.");
  const screens = { screen: screenOn(stdout, env), notes: screenOn(stderr, env) };
  const bytes = readFileBytes(pathTo(path, env));
  const read = (scoring: Choices["scoring"]) => readGamesFile(bytes, { ...flags, scoring }).catch(withAdvice);
  const reading = await read(flags.scoring ?? (await alleysScoring(env, url, owner)));
  for (const note of [reading.layout, ...reading.warnings]) screens.notes.say(note);
  if (!owner.account && !owner.alley && (env.PINFALL_ACCOUNT_TOKEN || env.PINFALL_ALLEY_TOKEN))
    screens.notes.say(NO_OWNER);
  const who = { bowlerId: bowler?.toLowerCase(), player, addRegulars };
  const target = { ...owner, ...who, fileName: basename(path), skipSimilar };
  await withClient(env, { url }, (client) =>
    owner.account || owner.alley
      ? runImport(client, screens, reading, target, {
          removeMissing,
          dryRun,
          readAs: flags.scoring ? undefined : read,
        })
      : importWithoutOwner(client, screens, reading, player, optionsFrom(env).dataFolder),
  ).catch(namingToken(owner));
}

// A five-pin alley's file of totals is of five-pin, unless the file or the user says otherwise.
async function alleysScoring(
  env: NodeJS.ProcessEnv,
  url: string | undefined,
  owner: Owner,
): Promise<Choices["scoring"]> {
  const { alley } = owner;
  const read =
    alley && withClient(env, { url }, (client) => client.alleys.get(alley)).catch(namingToken(owner));
  return (await read)?.scoring;
}

function withAdvice(error: unknown): never {
  throw error instanceof FileFaults && error.advice ? new Error(`${error.message}\n${error.advice}`) : error;
}

async function listOrUndo(proc: NodeJS.Process, flags: ImportsFlags): Promise<void> {
  const { env, stdout } = proc;
  const owner = ownerIn(flags, env);
  requireOwner(owner, "Say whose imports, with --account or --alley.");
  const screen = screenOn(stdout, env);
  const { url, undo, yes } = flags;
  await withClient(env, { url }, (client) =>
    undo === undefined
      ? listImports(client, screen, owner)
      : runUndo(client, screen, owner, undo.trim(), async (question) => yes || confirm(proc, question)),
  ).catch(namingToken(owner));
}

// The API's own message cannot know where the token came from.
function namingToken({ account, alley }: Owner): (error: unknown) => never {
  const wrong = alley
    ? `PINFALL_ALLEY_TOKEN is not the token of an alley with the id ${alley.id}. The token may have been replaced.`
    : "PINFALL_ACCOUNT_TOKEN opens no account. The token may have been replaced.";
  return (error) => {
    throw (account || alley) && error instanceof PinfallError && error.code === "wrong-token"
      ? new Error(wrong)
      : error;
  };
}

function requireOwner({ account, alley }: Owner, otherwise: string): void {
  if (!account && !alley) throw new Error(otherwise);
}
