// The commands that read files of games: `score`, which also takes marks, and `import`.

import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import {
  type Choices,
  DATE_ORDERS,
  type ImportTarget,
  openGamesFile,
  planImport,
  readGamesFile,
} from "../clients/files/games/import.ts";
import { showScorecard } from "../clients/terminal/display.ts";
import { readFileBytes, runImport, showGamesFile } from "../clients/terminal/game-files.ts";
import { saveOnce } from "../clients/terminal/private-files.ts";
import { screenOn } from "../clients/terminal/terminal.ts";
import { isJwt } from "../functions/access/sign-in.ts";
import { optionsFrom } from "../infra/local/serve.ts";
import { urlFlag, withClient } from "./connection.ts";
import { type OwnerFlags, ownerIn, pathTo, withOwnerFlags } from "./file-arguments.ts";
import { scoringFlag } from "./games.ts";

interface ImportFlags extends Choices, OwnerFlags {
  readonly bowler?: string;
  readonly player?: string;
  readonly addRegulars?: boolean;
}

export function addScore(program: Command, proc: NodeJS.Process): void {
  withFileFlags(program.command("score"))
    .description("score marks, or a file of games")
    .argument("<marks-or-file...>", 'such as "X 7/ 9-", or games.csv')
    // Marks may start with a miss, as in `-7`, which Commander would take for an unknown flag.
    .allowUnknownOption()
    .action((words: string[], flags: Choices & OwnerFlags) => score(proc, words.join(" "), flags));
}

export function addImport(program: Command, proc: NodeJS.Process): void {
  const dates = new Option("--dates <order>", "day or month first, where the file does not show it");
  withOwnerFlags(withFileFlags(program.command("import <file>")))
    .description("store the games in a text file, a CSV file, a workbook or an export")
    .addOption(dates.choices(DATE_ORDERS))
    .option("--player <name>", "take only this player's games")
    .option("--bowler <id>", "with --alley, store them as this regular's, and match no names")
    .option("--add-regulars", "with --alley, make a regular of each name that is not one")
    .action((file: string, flags: ImportFlags) => importFile(proc, file, flags));
}

function withFileFlags(command: Command): Command {
  return command
    .addOption(urlFlag())
    .addOption(scoringFlag())
    .option("--name <name>", "the player, where the file names none")
    .option("--columns <meanings>", 'what headings mean, such as "Spieler=name,Datum=date"')
    .option("--sheet <name>", "the sheet of a workbook, by name or number");
}

async function score(
  { env, stdout, stderr }: NodeJS.Process,
  typed: string,
  flags: Choices & OwnerFlags,
): Promise<void> {
  const screen = screenOn(stdout, env);
  const path = pathTo(typed, env);
  const isFile = /\.\p{L}+$/u.test(typed) || (/[a-eh-rt-wyz]/i.test(typed) && existsSync(path));
  if (isFile)
    return showGamesFile(
      screen,
      screenOn(stderr, env),
      await openGamesFile(readFileBytes(path), flags),
      flags.name,
    );
  await withClient(env, { url: flags.url, throwaway: true }, async (client) =>
    showScorecard(screen, await client.score({ notation: typed, scoring: flags.scoring })),
  );
}

async function importFile(
  { env, stdout, stderr }: NodeJS.Process,
  path: string,
  flags: ImportFlags,
): Promise<void> {
  const { url, bowler, player, addRegulars } = flags;
  if ((bowler || addRegulars) && !flags.alley) throw new Error("--bowler and --add-regulars need --alley.");
  const target = { ...ownerIn(flags, env), bowlerId: bowler?.toLowerCase(), player, addRegulars };
  const notes = screenOn(stderr, env);
  const reading = await readGamesFile(readFileBytes(pathTo(path, env)), flags);
  for (const note of [reading.layout, ...reading.warnings]) notes.say(note);
  await withClient(env, { url }, async (client) => {
    const plan = await planImport(client, reading, target);
    for (const warning of plan.warnings) notes.say(warning);
    if (plan.warnings.length > 0 && !reading.regulars)
      notes.say("With --add-regulars, they would become regulars.");
    await runImport(client, screenOn(stdout, env), notes, plan, importSecret(target, env));
  });
}

/**
 * Returns the secret from which an import's idempotency keys are derived. Importing a file again with the same
 * secret stores nothing twice.
 *
 * The secret is normally the account's or the alley's token, which the web page's import uses too. A random
 * secret, saved in the data folder, is used instead in three cases: there is no token; the token is a JWT,
 * which expires; or `--bowler` is given, in which case the keys must stay as they were in release 0.1.0.
 */
function importSecret({ account, alley, bowlerId }: ImportTarget, env: NodeJS.ProcessEnv): string {
  const token = account ? env.PINFALL_ACCOUNT_TOKEN : alley?.token;
  if (token && !isJwt(token) && !bowlerId) return token;
  const file = join(optionsFrom(env).dataFolder, "import-secret");
  const secret = saveOnce(file, randomBytes(32).toString("hex"));
  if (/^[\da-f]{64}$/.test(secret)) return secret;
  throw new Error(`${file} is damaged. Restore it, or earlier imports will be doubled.`);
}
