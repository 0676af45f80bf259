// A session of bowling or CSlam in the terminal: ask for the players or resume a game, play it to the end, and
// offer another. A bookmark file records the game in play, so that `--resume` can find it.

import { existsSync, readFileSync, rmSync } from "node:fs";
import * as v from "valibot";
import { type Held, PinfallError } from "../client/index.ts";
import { savePrivately } from "./private-files.ts";
import {
  askPlayers,
  askPlayersAgain,
  askUntil,
  orUndo,
  readYesNo,
  type Terminal,
  UserQuit,
} from "./terminal.ts";

// These errors end the session. After any other refusal, the user is told why and the game goes on.
const FATAL = ["missing-token", "wrong-token", "unreadable-game", "gateway"];

const BOOKMARK = v.object({
  id: v.string(),
  token: v.string(),
  /** Absent for the embedded service, whose port changes from run to run. */
  url: v.optional(v.string()),
  manual: v.optional(v.boolean()),
  seed: v.optional(v.string()),
  /** How many games came before this one in the session. */
  round: v.number(),
});

export type Bookmark = v.InferOutput<typeof BOOKMARK>;

interface Playable {
  readonly id: string;
  readonly status: "playing" | "finished";
}

/** Another game for the players of the last one. */
export interface Rematch<State> {
  /** Tells the user what typing "s" or "c" will do. */
  readonly offer: string;
  readonly start: () => Promise<Held<State>>;
  /** Asks who is staying, and starts their game. */
  readonly choose: () => Promise<Held<State>>;
}

/** The steps of a session that differ between bowling and CSlam. */
export interface Dialogue<State extends Playable> {
  readonly start: (players: readonly { name: string }[]) => Promise<Held<State>>;
  readonly read: (game: Pick<Bookmark, "id" | "token">) => Promise<State>;
  readonly show: (game: State) => void;
  readonly move: (game: Held<State>, round: number) => Promise<Held<State>>;
  readonly announceWinners: (game: State) => void | Promise<void>;
  /** Takes back whatever finished the game, and returns the game. */
  readonly reopen?: (game: Held<State>) => Promise<Held<State>>;
  /** Returns undefined if the same players cannot have another game. */
  readonly next?: (game: Held<State>) => Rematch<State> | undefined;
}

export interface Session {
  readonly terminal: Terminal;
  readonly maxPlayers: number;
  readonly bookmarkFile: string;
  readonly resumeCommand: string;
  /** The flags that are saved in the bookmark, so that `--resume` plays on in the same way. */
  readonly choices: Pick<Bookmark, "url" | "manual" | "seed">;
  readonly resumed?: Bookmark;
}

export async function runSession<State extends Playable>(
  dialogue: Dialogue<State>,
  session: Session,
): Promise<void> {
  try {
    await playRounds(dialogue, session);
  } catch (error) {
    const hasQuit = error instanceof UserQuit || session.terminal.signal.aborted;
    const saved =
      existsSync(session.bookmarkFile) && (hasQuit || (error instanceof PinfallError && error.retriable));
    if (saved) session.terminal.say(`Your game is saved. To resume it, run: ${session.resumeCommand}`);
    if (!hasQuit) throw error;
    if (!saved) session.terminal.say("Goodbye. There is no game under way to resume.");
  }
}

async function playRounds<State extends Playable>(dialogue: Dialogue<State>, session: Session): Promise<void> {
  const { terminal, resumed } = session;
  const { reopen } = dialogue;
  let game = resumed ? await reread(dialogue, resumed) : await begin(dialogue, session);
  for (let round = resumed?.round ?? 0; ; round++) {
    game = await playToTheEnd(dialogue, session, game, round);
    const again = await askUntil(terminal, "Play again (y/n)? ", orUndo(readYesNo, reopen !== undefined));
    if (!again) return terminal.say("Thanks for playing!");
    if (again === "undo" && reopen) game = await moveOrCatchUp(dialogue, game, terminal, reopen(game));
    else game = await begin(dialogue, session, dialogue.next?.(game));
  }
}

async function playToTheEnd<State extends Playable>(
  dialogue: Dialogue<State>,
  { terminal, bookmarkFile, choices }: Session,
  start: Held<State>,
  round: number,
): Promise<Held<State>> {
  const bookmark = ({ id, token }: Held<State>) => saveBookmark(bookmarkFile, { ...choices, id, token, round });
  let game = start;
  bookmark(game);
  while (game.status === "playing") {
    const { id } = game;
    game = await moveOrCatchUp(dialogue, game, terminal, dialogue.move(game, round));
    // Undoing Play again leads to another game, and the one in the bookmark no longer exists.
    if (game.id !== id) bookmark(game);
  }
  await dialogue.announceWinners(game);
  removeBookmark(bookmarkFile);
  return game;
}

async function begin<State extends Playable>(
  { start }: Dialogue<State>,
  { terminal, maxPlayers }: Session,
  next?: Rematch<State>,
): Promise<Held<State>> {
  if (!next) return start(await askPlayers(terminal, maxPlayers));
  terminal.say(next.offer);
  const players = await askPlayersAgain(terminal, maxPlayers);
  if (players === "same") return next.start();
  return players === "choose" ? next.choose() : start(players);
}

async function moveOrCatchUp<State extends Playable>(
  dialogue: Dialogue<State>,
  game: Held<State>,
  terminal: Terminal,
  move: Promise<Held<State>>,
): Promise<Held<State>> {
  try {
    return await move;
  } catch (error) {
    if (!(error instanceof PinfallError) || error.retriable || FATAL.includes(error.code)) throw error;
    const overtaken = error.code === "stale-version";
    terminal.say(
      overtaken ? "Someone else changed the game first, so that did not count." : error.message,
      "bad",
    );
    // Both an unknown player and a deleted game are `not-found`. Reading the game again fails only if it is
    // deleted.
    return overtaken || error.code === "not-found" ? reread(dialogue, game) : game;
  }
}

async function reread<State extends Playable>(
  dialogue: Dialogue<State>,
  { id, token }: { id: string; token: string },
): Promise<Held<State>> {
  const game = await dialogue.read({ id, token });
  dialogue.show(game);
  return { ...game, token };
}

export function readBookmark(file: string): Bookmark {
  try {
    return v.parse(BOOKMARK, JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new Error(
      `${missing ? "There is no game to resume" : `${file} cannot be read`}. Start one without --resume.`,
    );
  }
}

export function saveBookmark(file: string, bookmark: Bookmark): void {
  savePrivately(file, JSON.stringify(bookmark));
}

function removeBookmark(file: string): void {
  rmSync(file, { force: true });
}
