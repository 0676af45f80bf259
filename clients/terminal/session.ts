// A session of bowling or CSlam in the terminal: ask for the players or resume a game, play it to the end, and
// offer another. A bookmark file records the game in play, so that `--resume` can find it.

import { existsSync, readFileSync, rmSync } from "node:fs";
import * as v from "valibot";
import { type Held, PinfallError } from "../client/index.ts";
import { savePrivately } from "./private-files.ts";
import { askPlayers, askPlayersAgain, askYesNo, type Terminal, UserQuit } from "./terminal.ts";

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

/** Another game for the same players. */
export interface Rematch<State> {
  /** Tells the user what typing "s" will do. */
  readonly offer: string;
  readonly start: () => Promise<Held<State>>;
}

/** The steps of a session that differ between bowling and CSlam. */
export interface Dialogue<State extends Playable> {
  readonly start: (players: readonly { name: string }[]) => Promise<Held<State>>;
  readonly read: (game: Pick<Bookmark, "id" | "token">) => Promise<State>;
  readonly show: (game: State) => void;
  readonly move: (game: Held<State>, round: number) => Promise<Held<State>>;
  readonly announceWinners: (game: State) => void | Promise<void>;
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
  const { terminal, bookmarkFile, choices, resumed } = session;
  let game = resumed ? await reread(dialogue, resumed) : await begin(dialogue, session);
  for (let round = resumed?.round ?? 0; ; round++) {
    saveBookmark(bookmarkFile, { ...choices, id: game.id, token: game.token, round });
    while (game.status === "playing") game = await moveOrCatchUp(dialogue, game, round, terminal);
    await dialogue.announceWinners(game);
    removeBookmark(bookmarkFile);
    if (!(await askYesNo(terminal, "Play again"))) return terminal.say("Thanks for playing!");
    game = await begin(dialogue, session, dialogue.next?.(game));
  }
}

async function begin<State extends Playable>(
  { start }: Dialogue<State>,
  { terminal, maxPlayers }: Session,
  next?: Rematch<State>,
): Promise<Held<State>> {
  if (!next) return start(await askPlayers(terminal, maxPlayers));
  terminal.say(next.offer);
  const players = await askPlayersAgain(terminal, maxPlayers);
  return players ? start(players) : next.start();
}

async function moveOrCatchUp<State extends Playable>(
  dialogue: Dialogue<State>,
  game: Held<State>,
  round: number,
  terminal: Terminal,
): Promise<Held<State>> {
  try {
    return await dialogue.move(game, round);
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
