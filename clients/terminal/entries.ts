// Reads what is typed in manual mode: balls, or a command.

import type { Bowl } from "../../domain/bowling/bowl.ts";
import type { GameState } from "../../domain/bowling/game.ts";
import { readBall, readNotation } from "../../domain/bowling/notation.ts";
import { gameBehind } from "../../domain/bowling/preview.ts";
import { SCORINGS } from "../../domain/bowling/scoring.ts";
import { type Turn, turnOf, whoseTurn } from "../../domain/bowling/turn.ts";
import { allow, type Ruling } from "../../domain/ruling.ts";
import type { Game, Outbox } from "../client/index.ts";
import { readLeave } from "../leave.ts";
import { wrong } from "./questions.ts";

export const HELP = `7, X, /, -, F, S8   a count or a mark; several marks, as in 7/, go in together
left 7 10           the pins left standing
2: X                a ball for player 2, in free or pair order
undo                cancel your last ball or change
fix 1 3 7/          replace player 1's frame 3
add Mei             add a latecomer
rename 2 Omar       handicap 2 36       withdraw 2       rejoin 2
end                 stop here, withdrawing whoever has not finished
history             list every change`;

export type Change = (outbox: Outbox) => Promise<void>;

const WORDS = ["undo", "history", "help"] as const;

export type Typed = readonly Bowl[] | Change | (typeof WORDS)[number];

const CHANGES: readonly (readonly [RegExp, (outbox: Outbox, ...found: string[]) => Promise<void>])[] = [
  [
    /^fix\s+(\d+)\s+(\d+)(?:\s+(.*))?$/i,
    (outbox, player, frame, notation = "") =>
      outbox.correct({ player: Number(player), frame: Number(frame) }, { notation }),
  ],
  [/^add\s+(.+)$/i, (outbox, name = "") => outbox.addPlayer({ name })],
  [/^rename\s+(\d+)\s+(.+)$/i, (outbox, player, name) => outbox.changePlayer(Number(player), { name })],
  [
    /^handicap\s+(\d+)\s+(\d+)$/i,
    (outbox, player, pins) => outbox.changePlayer(Number(player), { handicap: Number(pins) }),
  ],
  [/^withdraw\s+(\d+)$/i, (outbox, player) => outbox.changePlayer(Number(player), { withdrawn: true })],
  [/^rejoin\s+(\d+)$/i, (outbox, player) => outbox.changePlayer(Number(player), { withdrawn: false })],
  [/^end$/i, (outbox) => outbox.end()],
];

export function readTyped(text: string, game: Game): Ruling<Typed> {
  const word = WORDS.find((each) => each === text.toLowerCase());
  if (word) return allow(word);
  for (const [pattern, change] of CHANGES) {
    const found = pattern.exec(text);
    if (found) return allow((outbox) => change(outbox, ...found.slice(1)));
  }
  const isBall = text !== "" && !/[a-eh-rt-wyz]/i.test(text.replace(/\bleft\b/i, ""));
  return isBall
    ? readPlayersBowls(text, gameBehind(game))
    : wrong("That is no ball. Type help to see what you can enter.");
}

function readPlayersBowls(text: string, game: GameState): Ruling<readonly Bowl[]> {
  const [, player, balls = ""] = /^(?:(\d+)\s*:\s*(?=.))?(.*)$/.exec(text) ?? [];
  const turn = player ? turnOf(game, Number(player)) : whoseTurn(game);
  if (!turn) return wrong(`Player ${player} has no ball to bowl.`);
  const bowls = readBowls(balls, turn, game);
  return bowls.ok ? allow(bowls.value.map((bowl) => ({ ...bowl, player: turn.player }))) : bowls;
}

function readBowls(text: string, turn: Turn, { players, scoring }: GameState): Ruling<readonly Bowl[]> {
  const leave = readLeave(text);
  if (leave) return leave.ok ? allow([leave.value]) : leave;
  const one = readBall(text, turn);
  // Two digits are a frame, as in 72, unless they could be a count that was mistyped.
  if (one.ok && (one.value.pins ?? 0) < 20) return allow([one.value]);
  const before = players[turn.player - 1]?.line ?? [];
  const line = readNotation(text, SCORINGS[scoring], before);
  return line.ok ? allow(line.value.flat().slice(before.flat().length)) : line;
}
