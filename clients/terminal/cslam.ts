// CSlam, the game of five dice, in the terminal.

import { arePositions, ROLLS_A_TURN } from "../../domain/cslam/game.ts";
import { type Combination, DICE } from "../../domain/cslam/hand.ts";
import { allow, type Ruling } from "../../domain/ruling.ts";
import type { CslamGame, Hand, Held, PinfallClient } from "../client/index.ts";
import { announceWinners } from "./display.ts";
import type { Dialogue, Session } from "./session.ts";
import { askEnter, askUntil, askYesNo, invalidInput, type Terminal } from "./terminal.ts";

const NAMES: Readonly<Record<Combination, string>> = {
  cslam: "CSlam",
  "four-of-a-kind": "Four of a Kind",
  "large-straight": "Large Straight",
  "full-house": "Full House",
  "small-straight": "Small Straight",
  "three-of-a-kind": "Three of a Kind",
  "two-pair": "Two Pair",
  nothing: "You have nothing",
};

export function cslam(client: PinfallClient, { terminal }: Session): Dialogue<CslamGame> {
  return {
    start: (players) => client.cslam.createGame({ players }),
    read: ({ id }) => client.cslam.getGame(id),
    show: (game) => showHands(terminal, game),
    move: (game) => playRoll(client, terminal, game),
    announceWinners: (game) => {
      const hand = game.players.find(({ number }) => game.winners.includes(number))?.hand;
      showHands(terminal, game);
      announceWinners(terminal, game, hand ? describe(hand) : "");
    },
  };
}

/** CSlam without players: roll, see what the hand is called, and roll again for as long as you like. */
export async function practiseCslam(client: PinfallClient, terminal: Terminal): Promise<void> {
  do showRoll(terminal, "You rolled", await client.cslam.hand());
  while (await askYesNo(terminal, "Roll again"));
}

async function playRoll(
  client: PinfallClient,
  terminal: Terminal,
  game: Held<CslamGame>,
): Promise<Held<CslamGame>> {
  const first = game.turn?.roll === 1;
  if (first) await askEnter(terminal, `Player ${game.turn?.player}, press enter to roll.`);
  else if (!(await askYesNo(terminal, "Roll again"))) return client.cslam.stand(game);
  const keep = first
    ? []
    : await askUntil(terminal, `Keep which dice (positions 1-${DICE}, or enter for none)? `, readKeep);
  const after = await client.cslam.roll(game, { keep });
  if (after.last) showRoll(terminal, `Roll ${after.last.roll} of ${ROLLS_A_TURN}`, after.last);
  return after;
}

// Each digit is one position, with or without separators, so `14` and `1, 4` are the same.
function readKeep(typed: string): Ruling<number[]> {
  const positions = [...typed.replace(/[\s,;]/g, "")].map(Number);
  return arePositions(positions)
    ? allow(positions)
    : invalidInput(`Name each die once, by its position from 1 to ${DICE}. For example: 1 4`);
}

function showRoll(terminal: Terminal, label: string, { dice, combination }: Hand): void {
  terminal.say(`${label}: ${dice.join(" ")}`);
  terminal.say(NAMES[combination], combination === "nothing" ? "plain" : "good");
}

function showHands(terminal: Terminal, { players }: CslamGame): void {
  for (const { name, hand } of players) if (hand) terminal.say(`${name} has ${describe(hand)}.`);
}

function describe({ dice, combination }: Hand): string {
  return `${combination === "nothing" ? combination : NAMES[combination]} (${dice.join(" ")})`;
}
