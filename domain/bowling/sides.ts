// The two sides of a pair of lanes: where each player starts, and where each of their frames is bowled.

import { allow, type Ruling, refuse } from "../ruling.ts";
import type { Order, Player } from "./game.ts";
import { turnOfFrame, type Variant } from "./variant.ts";

export const SIDES = ["left", "right"] as const;

export type Side = (typeof SIDES)[number];

/**
 * Returns the lane on which the player bowls `frame`, including any fill balls. A player changes lanes after each
 * turn. Returns undefined outside pair order.
 */
export function laneOf(
  { startsOn }: Pick<Player, "startsOn">,
  frame: number,
  variant: Variant,
): Side | undefined {
  return turnOfFrame(frame, variant) % 2 === 1 ? startsOn : otherSide(startsOn);
}

/** Returns the opposite side, or undefined if `side` is undefined. */
export function otherSide(side?: Side): Side | undefined {
  return side && (side === "left" ? "right" : "left");
}

/** Returns the side if it is absent, "left" or "right", and otherwise a refusal. */
export function judgeSide(asked?: string): Ruling<Side | undefined> {
  const side = SIDES.find((each) => each === asked);
  return side === asked ? allow(side) : refuse("invalid-request", "A player starts on the left or the right.");
}

/**
 * In pair order, returns the player with a starting side: their own, or else `usual`. In any other order,
 * returns the player unchanged, or a refusal if they have a side.
 */
export function judgeStart(player: Player, order: Order | undefined, usual: Side): Ruling<Player> {
  if (order === "pair") return allow({ ...player, startsOn: player.startsOn ?? usual });
  if (!player.startsOn) return allow(player);
  return refuse("invalid-request", `${player.name} has a startsOn, which only a game in pair order takes.`);
}

/**
 * Returns the default side of player `number` out of `players`: left for the first half, rounded up, and else
 * right.
 */
export function usualSide(number: number, players: number): Side {
  return number <= Math.ceil(players / 2) ? "left" : "right";
}

/** Returns the side on which fewer players started, not counting those who withdrew. A tie gives the left. */
export function emptierSide(players: readonly Player[]): Side {
  const count = (side: Side): number => players.filter((one) => !one.withdrawn && one.startsOn === side).length;
  return count("right") < count("left") ? "right" : "left";
}
