// Bowling in the terminal, with balls that are simulated, seeded or typed in.

import { hash } from "node:crypto";
import { dirname, join } from "node:path";
import { simulatePins } from "../../domain/bowling/ball.ts";
import { gameFromScoreboard } from "../../domain/bowling/preview.ts";
import { judgeLineup } from "../../domain/bowling/profile.ts";
import { hasBowled, wasEndedEarly } from "../../domain/bowling/scoreboard.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import type { Random } from "../../domain/chance.ts";
import { ignoring } from "../client/ignoring.ts";
import {
  type Bowl,
  type Game,
  type Held,
  type NewGame,
  type NewPlayer,
  type PinfallClient,
  PinfallError,
} from "../client/index.ts";
import { sameState } from "../client/same-state.ts";
import { announceBall, announceFinish, showSheet } from "./display.ts";
import { ManualMode } from "./manual.ts";
import { rematchOf } from "./play-again.ts";
import { folderStorage } from "./private-files.ts";
import { type Dialogue, runSession, type Session } from "./session.ts";
import { askUntil, orUndo, readEnter, type Terminal } from "./terminal.ts";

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
    announceWinners: async (game) => {
      await announceFinish(client, terminal, game);
      if (manual?.mayReopen(game) && wasEndedEarly(game)) terminal.say("Type undo to reopen the game.");
    },
    reopen: manual && ((game) => manual.reopen(game).then(show)),
    next: (game) => rematchOf(client, session, game),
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

// Somebody else may have undone Play again, or deleted this game. The series then goes on from the game before.
async function randomMove(
  client: PinfallClient,
  session: Session,
  game: Held<Game>,
  round: number,
): Promise<Held<Game>> {
  const { previous, number } = game.series;
  const after = await bowlOrUndo(client, session, game, round).catch(ignoring("not-found"));
  if (after) return after;
  session.terminal.say(`Game ${number} was removed.`);
  return { ...(await latestGame(client, previous ?? game.id)), token: game.token };
}

/** Returns undefined if the user has undone Play again. */
async function bowlOrUndo(
  client: PinfallClient,
  { terminal, choices: { seed } }: Session,
  game: Held<Game>,
  round: number,
): Promise<Held<Game> | undefined> {
  const { player, rack, lane } = whoseTurn(gameFromScoreboard(game)) ?? {};
  const previous = game.players.some(hasBowled) ? undefined : game.series.previous;
  const prompt = `Player ${player}, press enter to bowl${lane ? ` on the ${lane} lane` : ""}.`;
  if (previous) terminal.say("Until the first ball, undo takes back Play again.");
  const typed = await askUntil(terminal, prompt, orUndo(readEnter, previous !== undefined));
  if (previous && typed === "undo")
    return client.undoNext({ id: previous, token: game.token }).then(() => undefined);
  const pins =
    seed && rack && simulatePins(rack, seeded(`${seed} ${round} ${game.version - (game.firstVersion ?? 0)}`));
  const after = await bowlOnSheet(
    client,
    game,
    typeof pins === "number" ? { pins, player } : { simulate: true, player },
  );
  announceBall(terminal, after);
  return after;
}

// A desk that sells the party more raises the game's version, but leaves its sheet as the user saw it.
async function bowlOnSheet(client: PinfallClient, game: Held<Game>, bowl: Bowl): Promise<Held<Game>> {
  try {
    return await client.bowl(game, bowl);
  } catch (error) {
    const now = error instanceof PinfallError && error.code === "stale-version" && (error.game as Game);
    if (!now || now.version <= game.version || !sameState(now.players, game.players)) throw error;
    return bowlOnSheet(client, { ...now, token: game.token }, bowl);
  }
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
