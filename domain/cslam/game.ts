// A game of CSlam, the dice game: its players and events, the rules of a turn, and its scoreboard. In a turn a
// player rolls up to three times, and may keep any of the dice between rolls.

import type { Random } from "../chance.ts";
import { judgeHeadcount, judgeNames } from "../names.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { compareHands, DICE, type Dice, type Hand, handOf, rollDice } from "./hand.ts";

export const ROLLS_A_TURN = 3;

export interface CslamSetup {
  readonly players: readonly { readonly name: string }[];
}

export type CslamEvent =
  | { readonly type: "roll"; readonly player: number; readonly dice: Dice }
  | { readonly type: "stand"; readonly player: number };

export interface Roller {
  readonly number: number;
  readonly name: string;
  readonly rolls: readonly Dice[];
  readonly stood: boolean;
}

export type Rollers = readonly Roller[];

export interface Stand {
  /** The player who the sender believes is up. The request is refused if another player is. */
  readonly player?: number;
}

export interface Roll extends Stand {
  /** The positions, 1 to 5, of the dice to keep. */
  readonly keep?: readonly number[];
}

export interface CslamPlayer {
  readonly number: number;
  readonly name: string;
  readonly rollsUsed: number;
  readonly finished: boolean;
  readonly hand?: Hand;
}

export interface CslamScoreboard {
  readonly status: "playing" | "finished";
  readonly turn?: { readonly player: number; readonly roll: number };
  readonly last?: Hand & { readonly player: number; readonly roll: number };
  /** The winners' player numbers. Empty until the game is finished. */
  readonly winners: readonly number[];
  readonly players: readonly CslamPlayer[];
}

/** Returns a set-up of 1 to 100 players with legal, trimmed names, or a refusal. */
export function judgeCslamSetup(asked: CslamSetup): Ruling<CslamSetup> {
  const count = judgeHeadcount(asked.players.length);
  const names = count.ok ? judgeNames(asked.players.map(({ name }) => name)) : count;
  return names.ok ? allow({ players: names.value.map((name) => ({ name })) }) : names;
}

/**
 * Needs an event that was decided on `rollers`. Returns the players after it. Only the event's player changes.
 */
export function evolveCslam(rollers: Rollers, event: CslamEvent): Rollers {
  return rollers.map((roller) => {
    if (roller.number !== event.player) return roller;
    return event.type === "roll"
      ? { ...roller, rolls: [...roller.rolls, event.dice] }
      : { ...roller, stood: true };
  });
}

/** Needs the events in the order in which they were decided. Returns the players after all of them. */
export function replayCslam({ players }: CslamSetup, events: readonly CslamEvent[]): Rollers {
  const start = players.map(
    ({ name }, index): Roller => ({ number: index + 1, name, rolls: [], stood: false }),
  );
  return events.reduce<Rollers>(evolveCslam, start);
}

/** Returns an event in which the player who is up rolls every die that is not in `keep`, or a refusal. */
export function decideRoll(rollers: Rollers, { player, keep = [] }: Roll, random: Random): Ruling<CslamEvent> {
  const up = judgeTurn(rollers, player);
  if (!up.ok) return up;
  const { number, name, rolls } = up.value;
  const before = rolls[rolls.length - 1];
  if (!before && keep.length > 0)
    return refuse("impossible-roll", `${name} has no dice to keep yet. Roll all five.`);
  if (!arePositions(keep))
    return refuse("impossible-roll", `Name each die to keep once, by its position, 1 to ${DICE}.`);
  return allow({ type: "roll", player: number, dice: rollDice(random, before, keep) });
}

/** Returns an event that ends the turn of the player who is up. Refuses if they have not rolled yet. */
export function decideStand(rollers: Rollers, { player }: Stand): Ruling<CslamEvent> {
  const up = judgeTurn(rollers, player);
  if (!up.ok) return up;
  if (up.value.rolls.length > 0) return allow({ type: "stand", player: up.value.number });
  return refuse("impossible-roll", `${up.value.name} has no hand to stand on yet. Roll first.`);
}

/** True if every number in `keep` is a die's position, 1 to 5, and none is repeated. */
export function arePositions(keep: readonly number[]): boolean {
  const inRange = keep.every((position) => Number.isInteger(position) && position >= 1 && position <= DICE);
  return inRange && new Set(keep).size === keep.length;
}

/**
 * Returns what the game shows: the hands, the last roll, and either who is up or everyone who has the best
 * hand.
 */
export function cslamScoreboardOf(rollers: Rollers): CslamScoreboard {
  const players = rollers.map(playerOf);
  const up = whoRolls(rollers);
  const latest = players.filter(({ hand }) => hand).pop();
  return {
    status: up ? "playing" : "finished",
    turn: up && { player: up.number, roll: up.rolls.length + 1 },
    last: latest?.hand && { player: latest.number, roll: latest.rollsUsed, ...latest.hand },
    winners: up ? [] : players.filter((player) => isUnbeaten(player, players)).map(({ number }) => number),
    players,
  };
}

/** True once the player has stood or has used every roll. */
function isDone({ stood, rolls }: Roller): boolean {
  return stood || rolls.length >= ROLLS_A_TURN;
}

/** Returns the first player who has not finished their turn, or undefined once the game is over. */
function whoRolls(rollers: Rollers): Roller | undefined {
  return rollers.find((roller) => !isDone(roller));
}

function judgeTurn(rollers: Rollers, claimed?: number): Ruling<Roller> {
  const up = whoRolls(rollers);
  if (!up) return refuse("game-over", "The game is over, so it takes no more rolls. Start a new one.");
  if ((claimed ?? up.number) === up.number) return allow(up);
  return refuse("wrong-turn", `${up.name} (player ${up.number}) is up. Read the game again.`);
}

function playerOf(roller: Roller): CslamPlayer {
  const { number, name, rolls } = roller;
  const dice = rolls[rolls.length - 1];
  return { number, name, rollsUsed: rolls.length, finished: isDone(roller), hand: dice && handOf(dice) };
}

function isUnbeaten({ hand }: CslamPlayer, players: readonly CslamPlayer[]): boolean {
  return players.every((other) => hand && other.hand && compareHands(hand, other.hand) >= 0);
}
