// The `score` command, which scores marks or a file of games, and stores nothing.

import { existsSync } from "node:fs";
import type { Command } from "commander";
import { type Choices, openGamesFile } from "../clients/files/games/import.ts";
import { showScorecard } from "../clients/terminal/display.ts";
import { readFileBytes, showGamesFile } from "../clients/terminal/game-files.ts";
import { screenOn } from "../clients/terminal/terminal.ts";
import { scoringOf } from "../domain/bowling/scoring.ts";
import { withClient } from "./connection.ts";
import { type OwnerFlags, pathTo, withFileFlags } from "./file-arguments.ts";

export function addScore(program: Command, proc: NodeJS.Process): void {
  withFileFlags(program.command("score"))
    .description("score marks, or a file of games")
    .argument("<marks-or-file...>", 'such as "X 7/ 9-", or games.csv')
    // Marks may start with a miss, as in `-7`, which Commander would take for an unknown flag.
    .allowUnknownOption()
    .action((words: string[], flags: Choices & OwnerFlags) => score(proc, words.join(" "), flags));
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
    showScorecard(screen, await client.score({ notation: typed, scoring: flags.scoring }), scoringOf(flags)),
  );
}
