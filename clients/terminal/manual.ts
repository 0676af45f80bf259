// Manual mode (`play --manual`): the user types real balls, and commands that correct the game. All of them go
// through an outbox, whose conflicts are put to the user as questions.

import { setTimeout as pause } from "node:timers/promises";
import { outcomeOf } from "../../domain/bowling/ball.ts";
import type { Bowl } from "../../domain/bowling/bowl.ts";
import { whoIsAway } from "../../domain/bowling/coming-back.ts";
import type { GameState } from "../../domain/bowling/game.ts";
import { readNotation, writeFrame } from "../../domain/bowling/notation.ts";
import { isPastSeries } from "../../domain/bowling/past-series.ts";
import { gameFromScoreboard } from "../../domain/bowling/preview.ts";
import { textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { SCORINGS, type Scoring, scoringOf } from "../../domain/bowling/scoring.ts";
import { type Turn, turnOf, whoseTurn } from "../../domain/bowling/turn.ts";
import { hasPinValues } from "../../domain/bowling/variant.ts";
import { allow, type Ruling } from "../../domain/ruling.ts";
import { refusesToken } from "../client/errors.ts";
import {
  type Choice,
  type Conflict,
  type Dispute,
  type Game,
  type Held,
  Outbox,
  type OutboxState,
  type OutboxStorage,
  type PinfallClient,
  PinfallError,
  type Ticket,
} from "../client/index.ts";
import { sameState } from "../client/same-state.ts";
import { readOutcome } from "../feed/input.ts";
import { counted } from "../words.ts";
import { announceBall, showHistory } from "./display.ts";
import { peopleNamed } from "./play-again.ts";
import { askEnter, askUntil, askYesNo, invalidInput, type Terminal } from "./terminal.ts";

/** How long the next prompt waits for the server. After that, sending continues in the background. */
const SEND_WAIT_MS = 1000;

const HELP = `2: X                a ball for player 2, in free or pair order
undo                cancel your last ball or change, or Play again before the first ball
fix 1 3 7/          replace player 1's frame 3
add Mei             add a latecomer, or bring back somebody from an earlier game
rename 2 Omar       handicap 2 36       withdraw 2       rejoin 2
bumpers 2           bumpers 2 off; a game with bumpers counts in no average
end                 stop here, withdrawing whoever has not finished
history             list every change`;

type OutboxCommand = (outbox: Outbox) => Promise<void>;

const WORDS = ["undo", "history", "help"] as const;

type ManualEntry = readonly Bowl[] | OutboxCommand | (typeof WORDS)[number];

const COMMANDS: readonly (readonly [RegExp, (outbox: Outbox, ...found: string[]) => Promise<void>])[] = [
  [
    /^fix\s+(\d+)\s+(\d+)(?:\s+(.*))?$/i,
    (outbox, player, frame, notation = "") =>
      outbox.correct({ player: Number(player), frame: Number(frame) }, { notation }),
  ],
  [/^add\s+(.+)$/i, (outbox, name = "") => addByName(outbox, name)],
  [/^rename\s+(\d+)\s+(.+)$/i, (outbox, player, name) => outbox.changePlayer(Number(player), { name })],
  [
    /^handicap\s+(\d+)\s+(\d+)$/i,
    (outbox, player, pins) => outbox.changePlayer(Number(player), { handicap: Number(pins) }),
  ],
  [
    /^bumpers\s+(\d+)(?:\s+on|\s+(off))?$/i,
    (outbox, player, off) => outbox.changePlayer(Number(player), { bumpers: !off }),
  ],
  [/^withdraw\s+(\d+)$/i, (outbox, player) => outbox.changePlayer(Number(player), { withdrawn: true })],
  [/^rejoin\s+(.+)$/i, (outbox, who = "") => rejoin(outbox, who)],
  [/^end$/i, (outbox) => outbox.end()],
];

export class ManualMode {
  readonly #client: PinfallClient;
  readonly #terminal: Terminal;
  readonly #storage: OutboxStorage;
  #outbox?: Outbox;
  /** The id of the game in which the user last entered something. */
  #lastScored?: string;

  constructor(client: PinfallClient, terminal: Terminal, storage: OutboxStorage) {
    this.#client = client;
    this.#terminal = terminal;
    this.#storage = storage;
  }

  /** Prompts until the user enters a ball or a change, and returns the game after it. */
  async move(shown: Held<Game>): Promise<Held<Game>> {
    const outbox = await this.#open(shown);
    const typed = await this.#ask(outbox, shown);
    // Background sending may have merged in someone else's balls during the prompt. The entry was meant for the
    // sheet that was shown, so it is refused.
    if (textScoresheet(outbox.state.game.players) !== textScoresheet(shown.players))
      throw new PinfallError("stale-version", "Someone else changed the game.");
    await enter(this.#terminal, outbox, typed);
    this.#lastScored = shown.id;
    return this.#sendAndResolve(outbox);
  }

  /** False for an old game that was already over when it was resumed. Reopening it would take it out of averages. */
  mayReopen(game: Game): boolean {
    return game.id === this.#lastScored || !isPastSeries(game, Date.now() - Date.parse(game.playedAt));
  }

  /** Takes back the end of a finished game, or else its last ball. */
  async reopen(game: Held<Game>): Promise<Held<Game>> {
    if (!this.mayReopen(game))
      throw new PinfallError("nothing-to-undo", "That game was bowled earlier, so it stays finished.");
    const outbox = await this.#open(game);
    // Someone may have started the next game during the prompt. This one could then not be finished again.
    await outbox.refresh();
    const { game: latest } = await outbox.flush();
    if (latest.id !== game.id || !sameState(latest.players, game.players))
      throw new PinfallError("stale-version", "Someone else changed the game.");
    await enter(this.#terminal, outbox, "undo");
    return this.#sendAndResolve(outbox);
  }

  /**
   * Returns the series' latest game, with whatever was still waiting when the user quit. This works offline.
   */
  async resume(ticket: Ticket): Promise<Held<Game>> {
    const outbox = await this.#open(ticket);
    await outbox.retry();
    await outbox.refresh();
    await outbox.flush();
    return this.#sendAndResolve(outbox);
  }

  /** Makes a last attempt to send. Whatever still waits is kept for `--resume`. */
  async close(): Promise<void> {
    await this.#outbox?.flush().finally(() => this.#outbox?.close());
    this.#outbox = undefined;
  }

  // Undoing Play again and bringing somebody back both need the earlier games, which the first flush reads.
  async #open(game: Held<Game> | Ticket): Promise<Outbox> {
    if (this.#outbox) return this.#outbox;
    this.#outbox = await Outbox.open(this.#client, this.#storage, game);
    await flushBriefly(this.#outbox);
    return this.#outbox;
  }

  async #ask(outbox: Outbox, game: Game): Promise<Exclude<ManualEntry, "help" | "history">> {
    for (;;) {
      const typed = await askUntil(this.#terminal, promptFor(game), (text) => readEntry(text, game));
      if (typed === "help") this.#terminal.say(`${ballsHelp(scoringOf(game))}\n${HELP}`);
      else if (typed !== "history") return typed;
      else if ((await outbox.flush()).offline) this.#terminal.say("The history needs the network.", "bad");
      else await showHistory(this.#client, this.#terminal, game.id);
    }
  }

  // Sends what is waiting, asks the user about any conflict, and returns the game. A finished game is returned
  // only once the server has all of its balls and changes, because the outbox is then deleted.
  async #sendAndResolve(outbox: Outbox): Promise<Held<Game>> {
    for (;;) {
      const state = await flushBriefly(outbox);
      const { conflict, game, waiting } = state;
      await sayNotices(this.#terminal, outbox);
      if (conflict) await resolveConflict(this.#terminal, outbox, conflict);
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

function ballsHelp(scoring: Scoring): string {
  const { isSplit, namedLeaves = [], foulPenalty } = scoring;
  const values = scoring.pins.map(({ value }) => value).join(" ");
  const lines = [
    hasPinValues(scoring)
      ? `10, X, /, -         what fell, or a mark; several balls, as in 10 /, go in together
left 1 5            the pins left standing, counted from the left, where they are worth ${values}`
      : `${`7, X, /, -, F${isSplit ? ", S8" : ""}`.padEnd(20)}a count or a mark; several marks, as in 7/, go in together
left 7 10           the pins left standing`,
    ...namedLeaves.map(({ mark, name }) => `${mark.padEnd(20)}${name}, with a first ball`),
    ...(foulPenalty
      ? [`10 foul             a foul, whose pins count; ${foulPenalty} comes off the total`]
      : []),
  ];
  return lines.join("\n");
}

function promptFor(game: Game): string {
  const turn = whoseTurn(gameFromScoreboard(game));
  const who = `Player ${turn?.player}${turn?.bowlerName ? ` (${turn.bowlerName})` : ""}`;
  const where = turn?.lane ? ` on the ${turn.lane} lane` : "";
  return `${who}${where}, how many ${scoringOf(game).words.pin}s fell (0-${turn?.rack.pinsUp}, a mark, or help)? `;
}

async function enter(
  terminal: Terminal,
  outbox: Outbox,
  typed: Exclude<ManualEntry, "help" | "history">,
): Promise<void> {
  if (typeof typed === "function") return typed(outbox);
  if (typed !== "undo") return outbox.bowl(...typed).then(() => announceBall(terminal, outbox.state.game));
  if (await outbox.undo()) terminal.say(outbox.state.undone?.sentence ?? "Undone.");
  else terminal.say("There is nothing to undo.", "bad");
}

// Somebody who has been in the series keeps their row in it.
function addByName(outbox: Outbox, name: string): Promise<void> {
  const { game, games } = outbox.state;
  const [withdrawn] = peopleNamed(name, game.players).filter((player) => player.withdrawn);
  const [away] = peopleNamed(name, whoIsAway(game, games));
  if (withdrawn) return outbox.changePlayer(withdrawn.number, { withdrawn: false });
  return outbox.addPlayer(away ? { seat: away.seat } : { name });
}

// Numbers change when somebody sits out, so the number that a person had in the last game may be another's now.
function rejoin(outbox: Outbox, who: string): Promise<void> {
  const { game, games } = outbox.state;
  const isNumber = /^\d+$/.test(who);
  const numbered = isNumber ? game.players[Number(who) - 1] : undefined;
  if (numbered?.withdrawn) return outbox.changePlayer(numbered.number, { withdrawn: false });
  const away = [...game.players.filter(({ withdrawn }) => withdrawn), ...whoIsAway(game, games)];
  if (!isNumber && peopleNamed(who, away).length > 0) return addByName(outbox, who);
  const why = numbered
    ? `Player ${who} is ${numbered.name}, who has not left.`
    : `"${who}" is nobody who has left.`;
  const choices = away.map(({ name }) => `rejoin ${name}`).join(", or ");
  throw new PinfallError("invalid-request", choices ? `${why} To bring somebody back, type ${choices}.` : why);
}

async function sayNotices(terminal: Terminal, outbox: Outbox): Promise<void> {
  const { notices } = outbox.state;
  for (const notice of notices) terminal.say(notice, "bad");
  if (notices.length > 0) await outbox.dismissNotices();
}

async function flushBriefly(outbox: Outbox): Promise<OutboxState> {
  await Promise.race([outbox.flush(), pause(SEND_WAIT_MS, undefined, { ref: false })]);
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

function readEntry(text: string, game: Game): Ruling<ManualEntry> {
  const word = WORDS.find((each) => each === text.toLowerCase());
  if (word) return allow(word);
  for (const [pattern, change] of COMMANDS) {
    const found = pattern.exec(text);
    if (found) return allow((outbox) => change(outbox, ...found.slice(1)));
  }
  const letters =
    scoringOf(game)
      .namedLeaves?.map(({ mark }) => mark)
      .join("") ?? "";
  const isBall =
    text !== "" &&
    !/[a-eh-rt-wyz]/i.test(text.replace(RegExp(`\\b(left|none|foul)\\b|[${letters}]`, "gi"), ""));
  return isBall
    ? readPlayersBowls(text, gameFromScoreboard(game))
    : invalidInput("That is no ball. Type help to see what you can enter.");
}

function readPlayersBowls(text: string, game: GameState): Ruling<readonly Bowl[]> {
  const [, player, balls = ""] = /^(?:(\d+)\s*:\s*(?=.))?(.*)$/.exec(text) ?? [];
  const turn = player ? turnOf(game, Number(player)) : whoseTurn(game);
  if (!turn) return invalidInput(`Player ${player} has no ball to bowl.`);
  const bowls = readBowls(balls, turn, game);
  return bowls.ok ? allow(bowls.value.map((bowl) => ({ ...bowl, player: turn.player }))) : bowls;
}

function readBowls(text: string, turn: Turn, { players, scoring }: GameState): Ruling<readonly Bowl[]> {
  const one = readOutcome(text, turn);
  // Two digits, as in 72, are read as two balls of a frame. But 11 to 19 are a five-pin ball or, more likely than two
  // balls, a mistyped count. So they are passed on as one ball, for the rules to judge.
  if (one.ok && (one.value.pins ?? 0) < 20) return allow([one.value]);
  if (!one.ok && /^left/i.test(text)) return one;
  const before = players[turn.player - 1]?.line ?? [];
  const line = readNotation(text, SCORINGS[scoring], before);
  return line.ok
    ? allow(
        line.value
          .flat()
          .slice(before.flat().length)
          .map((ball) => outcomeOf(ball, SCORINGS[scoring])),
      )
    : line;
}

/**
 * Asks the user about one dispute or refusal. Throws if the game cannot go on, and the waiting actions then
 * stay saved.
 */
async function resolveConflict(terminal: Terminal, outbox: Outbox, conflict: Conflict): Promise<void> {
  const [dispute] = conflict.disputes;
  if (dispute?.standIns && (await handOver(terminal, outbox, dispute))) return;
  if (dispute) return resolveDispute(terminal, outbox, dispute);
  if (conflict.code === "not-found")
    throw new Error("This game has been deleted, so nothing more can be recorded in it.");
  if (refusesToken(conflict)) throw new PinfallError(conflict.code, conflict.detail);
  terminal.say(`A change of yours was refused. ${conflict.detail}`, "bad");
  await ((await askYesNo(terminal, "Discard it")) ? outbox.discard() : outbox.retry());
}

/** Asks whether someone in the lineup bowled the disputed balls. Returns false if nobody did. */
async function handOver(terminal: Terminal, outbox: Outbox, dispute: Dispute): Promise<boolean> {
  terminal.say(`${dispute.name} is not in the league's lineup for game ${dispute.game}.`, "bad");
  for (const { number, name } of dispute.standIns ?? []) {
    if (!(await askYesNo(terminal, `Did ${name} bowl the balls that were entered for ${dispute.name}`)))
      continue;
    await outbox.handOver(dispute, number);
    return true;
  }
  return false;
}

async function resolveDispute(terminal: Terminal, outbox: Outbox, dispute: Dispute): Promise<void> {
  const { name, frame, mine, theirs, absent } = dispute;
  terminal.say(`Someone else has ${name}'s frame ${frame} differently.`, "bad");
  terminal.say(`  mine:   ${writeFrame(mine) || "empty"}`);
  terminal.say(`  theirs: ${writeFrame(theirs) || "empty"}${absent ? `, and ${name} has left the game` : ""}`);
  const choice = await askUntil(terminal, "Which is right (mine, theirs, or the frame's marks)? ", (typed) =>
    typed ? allow(choiceIn(typed)) : invalidInput("Please answer mine or theirs, or type the frame, as in 7/."),
  );
  await outbox.choose(dispute, choice).catch((error: unknown) => {
    if (!(error instanceof PinfallError)) throw error;
    terminal.say(error.message, "bad");
  });
}

function choiceIn(typed: string): Choice {
  if (/^m(ine)?$/i.test(typed)) return "mine";
  return /^t(heirs)?$/i.test(typed) ? "theirs" : { notation: typed };
}
