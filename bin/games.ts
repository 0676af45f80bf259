// The commands that play or follow a game, with their flags: `play`, `cslam` and `watch`.

import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { PinfallClient } from "../clients/client/index.ts";
import { type GameFormat, playBowling } from "../clients/terminal/bowling.ts";
import { cslam, practiseCslam } from "../clients/terminal/cslam.ts";
import { readBookmark, runSession, type Session } from "../clients/terminal/session.ts";
import { openTerminal, screenOn, UserQuit } from "../clients/terminal/terminal.ts";
import { watchGame } from "../clients/terminal/watching.ts";
import { ORDERS } from "../domain/bowling/game.ts";
import { SCORING_NAMES } from "../domain/bowling/scoring.ts";
import { MAX_PLAYERS } from "../domain/names.ts";
import { optionsFrom } from "../infra/local/serve.ts";
import { interruptSignal, urlFlag, withClient } from "./connection.ts";

// Matches a link to a game's page, or the game's URL in the API.
const GAME_LINK = /^(https?:\/\/.+?)\/(?:#|v1)\/games\/(\w+)/i;

type GameFlags = Session["choices"] &
  GameFormat & {
    readonly maxPlayers: number;
    readonly data?: string;
    readonly resume?: boolean;
    readonly practice?: boolean;
  };

export function addPlay(program: Command, proc: NodeJS.Process): void {
  gameCommand(program, "play", "bowl in the terminal")
    .option("--manual", "enter real pin counts or marks")
    .addOption(seedFlag())
    .addOption(scoringFlag())
    .addOption(
      new Option("--order <order>", "in free order anyone may bowl; a pair is two lanes").choices(ORDERS),
    )
    .option("--baker", "each player is a team, whose bowlers take frames in turn")
    .action((flags: GameFlags) =>
      startSession(proc, "play", flags, (client, session) => playBowling(client, session, flags)),
    );
}

export function addCslam(program: Command, proc: NodeJS.Process): void {
  gameCommand(program, "cslam", "play CSlam, a game of five dice")
    .option("--practice", "just roll and name hands, with no players")
    .action((flags: GameFlags) =>
      startSession(proc, "cslam", flags, (client, session) =>
        flags.practice ? practiseCslam(client, session.terminal) : runSession(cslam(client, session), session),
      ),
    );
}

export function addWatch(program: Command, proc: NodeJS.Process): void {
  program
    .command("watch")
    .description("show a game's scoresheet as it is bowled, until Ctrl-C")
    .argument("<game>", "its id, or its link")
    .addOption(urlFlag())
    .action((game: string, { url }: { url?: string }) => watch(proc, game.trim(), url));
}

function gameCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(urlFlag())
    .addOption(maxPlayersFlag())
    .option("--resume", "go on with the game that was left");
}

function maxPlayersFlag(): Option {
  return new Option("--max-players <n>", `allow up to ${MAX_PLAYERS} players`).default(5).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_PLAYERS) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_PLAYERS}.`);
  });
}

function seedFlag(): Option {
  return new Option("--seed <n>", "bowl the same balls as any other game with this seed")
    .conflicts("manual")
    .argParser((text) => {
      if (/^-?\d+$/.test(text)) return BigInt(text).toString();
      throw new InvalidArgumentError("It must be a whole number.");
    });
}

export function scoringFlag(): Option {
  return new Option("--scoring <system>", "the game, and how it is scored").choices(SCORING_NAMES);
}

async function startSession(
  proc: NodeJS.Process,
  command: string,
  { resume, maxPlayers, data, ...flags }: GameFlags,
  play: (client: PinfallClient, session: Session) => Promise<void>,
): Promise<void> {
  const bookmarkFile = join(optionsFrom(proc.env).dataFolder, `${command}.json`);
  const resumed = resume ? readBookmark(bookmarkFile) : undefined;
  const choices = { ...resumed, ...flags };
  const terminal = openTerminal(proc);
  const resumeCommand = `${launcher(proc.env)} ${command} --resume${data ? ` --data "${data}"` : ""}`;
  const session = { terminal, maxPlayers, bookmarkFile, resumeCommand, choices, resumed };
  await withClient(proc.env, { url: choices.url, signal: terminal.signal }, (client) => play(client, session))
    .catch((error: unknown) =>
      error instanceof UserQuit || terminal.signal.aborted ? undefined : Promise.reject(error),
    )
    .finally(terminal.close);
}

// Returns the words with which the user started this program, so that the advice on resuming can be typed as it
// is printed.
function launcher({ npm_lifecycle_event: script }: NodeJS.ProcessEnv): string {
  if (script === "pinfall") return "npm run pinfall --";
  return script === "npx" ? "npx pinfall" : "pinfall";
}

function watch(proc: NodeJS.Process, game: string, given?: string): Promise<void> {
  const [, url = given, id = game] = GAME_LINK.exec(game) ?? [];
  const signal = interruptSignal(proc);
  return withClient(proc.env, { url, signal }, (client) =>
    watchGame(client, screenOn(proc.stdout, proc.env), id, signal),
  );
}
