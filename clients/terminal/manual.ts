// Manual mode: real balls, and the commands that mend a game. All of them go through the outbox.

import { setTimeout as pause } from "node:timers/promises";
import { gameBehind } from "../../domain/bowling/preview.ts";
import { textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import {
  type Game,
  type Held,
  Outbox,
  type OutboxState,
  type OutboxStorage,
  type PinfallClient,
  PinfallError,
  type Ticket,
} from "../client/index.ts";
import { counted } from "../words.ts";
import { announceBall } from "./announcements.ts";
import { settleConflict } from "./conflicts.ts";
import { HELP, readTyped, type Typed } from "./entries.ts";
import { showHistory } from "./history.ts";
import { askEnter, askUntil } from "./questions.ts";
import type { Terminal } from "./terminal.ts";

/** How long the next prompt waits for the server. After that, the sending goes on behind it. */
const PATIENCE_MS = 1000;

export class ManualMode {
  readonly #client: PinfallClient;
  readonly #terminal: Terminal;
  readonly #storage: OutboxStorage;
  #outbox?: Outbox;

  constructor(client: PinfallClient, terminal: Terminal, storage: OutboxStorage) {
    this.#client = client;
    this.#terminal = terminal;
    this.#storage = storage;
  }

  /** Takes entries until one of them changes the game. */
  async move(shown: Held<Game>): Promise<Held<Game>> {
    const outbox = await this.#open(shown);
    const typed = await this.#ask(outbox, shown);
    // Sending may have brought in someone else's balls while the prompt was up.
    if (textScoresheet(outbox.state.game.players) !== textScoresheet(shown.players))
      throw new PinfallError("stale-version", "Someone else changed the game.");
    await enter(this.#terminal, outbox, typed);
    return this.#settle(outbox);
  }

  /** The series' latest game, with whatever was still waiting when it was left. It needs no network. */
  async resume(ticket: Ticket): Promise<Held<Game>> {
    const outbox = await this.#open(ticket);
    await outbox.retry();
    await outbox.refresh();
    await outbox.flush();
    return this.#settle(outbox);
  }

  /** Has a last try at sending. What still waits is kept for a --resume. */
  async close(): Promise<void> {
    await this.#outbox?.flush().finally(() => this.#outbox?.close());
    this.#outbox = undefined;
  }

  async #open(game: Held<Game> | Ticket): Promise<Outbox> {
    this.#outbox ??= await Outbox.open(this.#client, this.#storage, game);
    return this.#outbox;
  }

  async #ask(outbox: Outbox, game: Game): Promise<Exclude<Typed, "help" | "history">> {
    for (;;) {
      const typed = await askUntil(this.#terminal, promptFor(game), (text) => readTyped(text, game));
      if (typed === "help") this.#terminal.say(HELP);
      else if (typed !== "history") return typed;
      else if ((await outbox.flush()).offline) this.#terminal.say("The history needs the network.", "bad");
      else await showHistory(this.#client, this.#terminal, game.id);
    }
  }

  // A game is not left for finished until all of it is stored.
  async #settle(outbox: Outbox): Promise<Held<Game>> {
    for (;;) {
      const state = await sendAwhile(outbox);
      const { conflict, game, waiting } = state;
      if (conflict) await settleConflict(this.#terminal, outbox, conflict);
      else if (game.status === "playing") return reportUnsent(this.#terminal, state);
      else if (waiting > 0)
        await askEnter(this.#terminal, `Offline: ${unsentIn(state)} still to send. Press enter to try again.`);
      else {
        await this.close();
        await Outbox.remove(this.#storage, outbox.id);
        return game;
      }
    }
  }
}

function promptFor(game: Game): string {
  const turn = whoseTurn(gameBehind(game));
  const who = `Player ${turn?.player}${turn?.bowlerName ? ` (${turn.bowlerName})` : ""}`;
  const where = turn?.lane ? ` on the ${turn.lane} lane` : "";
  return `${who}${where}, how many pins fell (0-${turn?.rack.pinsUp}, a mark, or help)? `;
}

async function enter(
  terminal: Terminal,
  outbox: Outbox,
  typed: Exclude<Typed, "help" | "history">,
): Promise<void> {
  if (typeof typed === "function") return typed(outbox);
  if (typed !== "undo") return outbox.bowl(...typed).then(() => announceBall(terminal, outbox.state.game));
  if (await outbox.undo()) terminal.say(`Undid ${outbox.state.undone?.words}.`);
  else terminal.say("There is nothing to undo.", "bad");
}

async function sendAwhile(outbox: Outbox): Promise<OutboxState> {
  await Promise.race([outbox.flush(), pause(PATIENCE_MS, undefined, { ref: false })]);
  return outbox.state.game.status === "finished" ? outbox.flush() : outbox.state;
}

function reportUnsent(terminal: Terminal, state: OutboxState): Held<Game> {
  if (state.held) terminal.say(state.held.detail);
  if (state.offline) terminal.say(`Offline: ${unsentIn(state)} saved, to be sent later.`);
  return state.game;
}

function unsentIn({ waiting, waitingBalls }: OutboxState): string {
  const changes = waiting - waitingBalls;
  const parts = [waitingBalls > 0 && counted(waitingBalls, "ball"), changes > 0 && counted(changes, "change")];
  return parts.filter(Boolean).join(" and ");
}
