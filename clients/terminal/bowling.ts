// Bowling in the terminal, with balls that are simulated, seeded or typed in.

import { hash } from "node:crypto";
import { dirname, join } from "node:path";
import { simulatePins } from "../../domain/bowling/ball.ts";
import { gameBehind, previewNext } from "../../domain/bowling/preview.ts";
import { judgeLineup } from "../../domain/bowling/profile.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import type { Random } from "../../domain/chance.ts";
import type { Game, Held, NewGame, NewPlayer, PinfallClient } from "../client/index.ts";
import { announceBall, announceFinish, showSheet } from "./announcements.ts";
import { ManualMode } from "./manual.ts";
import { folderStorage } from "./private-files.ts";
import { askEnter, askUntil } from "./questions.ts";
import { type Dialogue, type Sitting, sitAt } from "./sitting.ts";
import type { Terminal } from "./terminal.ts";

export interface Format extends Pick<NewGame, "scoring" | "order"> {
  /** Each name that is entered is a Baker team, whose bowlers are asked for. */
  readonly baker?: boolean;
}

export async function playBowling(client: PinfallClient, sitting: Sitting, format: Format): Promise<void> {
  const { terminal, choices } = sitting;
  const storage = folderStorage(join(dirname(sitting.bookmarkFile), "outbox"));
  const manual = choices.manual ? new ManualMode(client, terminal, storage) : undefined;
  const show = <Shown extends Game>(game: Shown): Shown => showSheet(terminal, game);
  const dialogue: Dialogue<Game> = {
    start: (players) => start(client, terminal, players, format),
    read: (ticket) => manual?.resume(ticket) ?? latestGame(client, ticket.id),
    show,
    move: (game, round) => (manual?.move(game) ?? randomMove(client, sitting, game, round)).then(show),
    announceWinners: (game) => announceFinish(client, terminal, game),
    next: (game) =>
      previewNext(game).ok ? () => client.next({ id: game.id, token: game.token }).then(show) : undefined,
  };
  await sitAt(dialogue, sitting).finally(() => manual?.close());
}

async function start(
  client: PinfallClient,
  terminal: Terminal,
  named: readonly NewPlayer[],
  { baker, scoring, order }: Format,
): Promise<Held<Game>> {
  const players = [];
  for (const { name } of named) {
    const prompt = `Who bowls for ${name}, in order, with commas between? `;
    players.push({
      name,
      lineup: baker ? await askUntil(terminal, prompt, (typed) => judgeLineup(typed.split(","))) : undefined,
    });
  }
  return client.createGame({ players, scoring, order });
}

async function randomMove(
  client: PinfallClient,
  sitting: Sitting,
  game: Held<Game>,
  round: number,
): Promise<Held<Game>> {
  const { seed } = sitting.choices;
  const { player, rack, lane } = whoseTurn(gameBehind(game)) ?? {};
  await askEnter(
    sitting.terminal,
    `Player ${player}, press enter to bowl${lane ? ` on the ${lane} lane` : ""}.`,
  );
  const pins = seed && simulatePins(rack?.pinsUp ?? 0, seeded(`${seed} ${round} ${game.version}`));
  const after = await client.bowl(
    game,
    typeof pins === "number" ? { pins, player } : { simulate: true, player },
  );
  announceBall(sitting.terminal, after);
  return after;
}

// Each ball has a seed of its own, so a game repeats on any deployment, and across a --resume.
function seeded(seed: string): Random {
  return (outcomes) => hash("sha256", seed, "buffer").readUIntBE(0, 6) % outcomes;
}

// Someone else may have begun the next game of the series.
async function latestGame(client: PinfallClient, id: string): Promise<Game> {
  const game = await client.getGame(id);
  return game.series.next ? latestGame(client, game.series.next).catch(() => game) : game;
}
