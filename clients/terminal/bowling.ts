// Bowling in the terminal, with balls that are simulated, seeded or typed in.

import { hash } from "node:crypto";
import { dirname, join } from "node:path";
import { simulatePins } from "../../domain/bowling/ball.ts";
import { isPastSeries } from "../../domain/bowling/past-series.ts";
import { gameFromScoreboard, previewNext } from "../../domain/bowling/preview.ts";
import { judgeLineup, profileOf } from "../../domain/bowling/profile.ts";
import { whoPlaysOn } from "../../domain/bowling/series.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import type { Random } from "../../domain/chance.ts";
import type { Game, Held, NewGame, NewPlayer, PinfallClient } from "../client/index.ts";
import { announceBall, announceFinish, showSheet } from "./display.ts";
import { ManualMode } from "./manual.ts";
import { folderStorage } from "./private-files.ts";
import { type Dialogue, type Rematch, runSession, type Session } from "./session.ts";
import { askEnter, askUntil, type Terminal } from "./terminal.ts";

export interface GameFormat extends Pick<NewGame, "scoring" | "order"> {
  /** If true, each name that is entered is a Baker team, and the user is asked for the team's bowlers. */
  readonly baker?: boolean;
}

export async function playBowling(client: PinfallClient, session: Session, format: GameFormat): Promise<void> {
  const { terminal, choices } = session;
  const storage = folderStorage(join(dirname(session.bookmarkFile), "outbox"));
  const manual = choices.manual ? new ManualMode(client, terminal, storage) : undefined;
  const show = <Shown extends Game>(game: Shown): Shown => showSheet(terminal, game);
  const dialogue: Dialogue<Game> = {
    start: (players) => start(client, terminal, players, format),
    read: (ticket) => manual?.resume(ticket) ?? latestGame(client, ticket.id),
    show,
    move: (game, round) => (manual?.move(game) ?? randomMove(client, session, game, round)).then(show),
    announceWinners: (game) => announceFinish(client, terminal, game),
    next: (game) => nextGame(client, terminal, game),
  };
  await runSession(dialogue, session).finally(() => manual?.close());
}

async function start(
  client: PinfallClient,
  terminal: Terminal,
  named: readonly NewPlayer[],
  { baker, scoring, order }: GameFormat,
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

// A game cannot join a series that is past, or whose next game was deleted, so the same players begin a new one.
function nextGame(client: PinfallClient, terminal: Terminal, game: Held<Game>): Rematch<Game> | undefined {
  const { id, token, scoring, order, series } = game;
  if (!previewNext(game).ok) return undefined;
  const isPast = isPastSeries(game, Date.now() - Date.parse(game.playedAt));
  if (!isPast && !series.next)
    return {
      offer: "Type s for the same players, to bowl the next game of a series.",
      start: () => client.next({ id, token }).then((next) => showSheet(terminal, next)),
    };
  const why = isPast ? "That series was bowled earlier." : "The next game of that series was deleted.";
  return {
    offer: `${why} Type s to start a new series with the same players.`,
    start: () => client.createGame({ players: whoPlaysOn(game.players).map(profileOf), scoring, order }),
  };
}

async function randomMove(
  client: PinfallClient,
  session: Session,
  game: Held<Game>,
  round: number,
): Promise<Held<Game>> {
  const { seed } = session.choices;
  const { player, rack, lane } = whoseTurn(gameFromScoreboard(game)) ?? {};
  await askEnter(
    session.terminal,
    `Player ${player}, press enter to bowl${lane ? ` on the ${lane} lane` : ""}.`,
  );
  const pins = seed && simulatePins(rack?.pinsUp ?? 0, seeded(`${seed} ${round} ${game.version}`));
  const after = await client.bowl(
    game,
    typeof pins === "number" ? { pins, player } : { simulate: true, player },
  );
  announceBall(session.terminal, after);
  return after;
}

// Each ball has a seed of its own, so the same `--seed` gives the same game on any deployment, and across a
// `--resume`.
function seeded(seed: string): Random {
  return (outcomes) => hash("sha256", seed, "buffer").readUIntBE(0, 6) % outcomes;
}

// Follows the series to its last game, because someone else may have begun the next one.
async function latestGame(client: PinfallClient, id: string): Promise<Game> {
  const game = await client.getGame(id);
  const latest = game.series.next && (await client.getSeries(id)).games.at(-1)?.id;
  return latest && latest !== id ? client.getGame(latest) : game;
}
