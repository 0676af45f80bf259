// Checks an outcome, which is a caller's unchecked report of one ball, and turns it into a legal ball.

import type { Random } from "../chance.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { PINS, type Rack } from "./frame.ts";
import { isSplit } from "./split.ts";

export interface Ball {
  readonly pins: number;
  readonly standing?: readonly number[];
  readonly split?: true;
  readonly foul?: true;
  readonly simulated?: true;
}

/**
 * A report of one ball, not yet checked. It must have exactly one of `pins`, `standing`, `foul` and `simulate`.
 */
export interface Outcome {
  readonly pins?: number;
  /** The pins left standing, numbered 1 to 10. */
  readonly standing?: readonly number[];
  readonly foul?: boolean;
  readonly simulate?: boolean;
  /** Use with `pins` to mark a split without listing the standing pins. */
  readonly split?: boolean;
}

/** A report of a ball from a game that was bowled earlier. */
export interface PastBowl extends Omit<Outcome, "simulate"> {
  /** Use with `pins` to say that the count was chosen at random, and nobody bowled it. */
  readonly simulated?: boolean;
}

export const ONE_OUTCOME = "A bowl needs exactly one of pins, standing, foul and simulate.";

/**
 * True if the outcome has exactly one of `pins`, `standing`, `foul` and `simulate`. A false flag counts as
 * absent.
 */
export function hasOneOutcome({ pins, standing, foul, simulate }: Outcome): boolean {
  return [pins !== undefined, standing, foul, simulate].filter(Boolean).length === 1;
}

/**
 * Returns the ball, or a refusal if the outcome is impossible at `rack`. Needs `where`, the words that locate
 * the ball in a refusal ("for Austin in frame 4"), and `random` if the outcome asks for a simulated ball.
 */
export function judgeBall(outcome: Outcome, rack: Rack, where: string, random?: Random): Ruling<Ball> {
  if (!hasOneOutcome(outcome)) return refuse("invalid-request", ONE_OUTCOME);
  const ruling = judgePinfall(outcome, rack, where, random);
  return ruling.ok && outcome.split ? flagSplit(ruling.value, rack, where) : ruling;
}

/** Returns a random count from 0 to `pinsUp`, each equally likely. */
export function simulatePins(pinsUp: number, random: Random): number {
  return random(pinsUp + 1);
}

function judgePinfall(
  { pins, standing, foul }: Outcome,
  rack: Rack,
  where: string,
  random?: Random,
): Ruling<Ball> {
  if (pins !== undefined) return judgePins(pins, rack, where);
  if (standing) return judgeLeave(standing, rack, where);
  if (foul) return allow({ pins: 0, foul: true });
  if (!random) return refuse("invalid-request", "A ball cannot be simulated here. Give its pins.");
  return allow({ pins: simulatePins(rack.pinsUp, random), simulated: true });
}

function judgePins(pins: number, rack: Rack, where: string): Ruling<Ball> {
  if (!Number.isInteger(pins) || pins < 0) {
    return refuse(
      "impossible-bowl",
      `Pins are a whole number from 0 to ${PINS}, so ${pins} cannot fall ${where}.`,
    );
  }
  if (pins > rack.pinsUp)
    return refuse("impossible-bowl", `${onlyStanding(rack)} ${where}, so ${pins} cannot fall.`);
  return allow({ pins });
}

function judgeLeave(named: readonly number[], rack: Rack, where: string): Ruling<Ball> {
  const standing = [...named].sort((one, other) => one - other);
  if (!arePins(standing)) return refuse("impossible-bowl", `Name each standing pin once, from 1 to ${PINS}.`);
  const fallen = standing.find((pin) => rack.standing?.includes(pin) === false);
  if (fallen)
    return refuse("impossible-bowl", `The ${fallen} pin is already down ${where}, so it cannot stand.`);
  if (standing.length > rack.pinsUp) {
    return refuse("impossible-bowl", `${onlyStanding(rack)} ${where}, so ${standing.length} cannot be left.`);
  }
  const ball = { pins: rack.pinsUp - standing.length, standing };
  return allow(rack.fresh && isSplit(standing) ? { ...ball, split: true } : ball);
}

function flagSplit(ball: Ball, rack: Rack, where: string): Ruling<Ball> {
  const couldBeSplit = rack.fresh && ball.pins >= 1 && ball.pins <= PINS - 2 && !ball.simulated;
  if (ball.standing ? ball.split : couldBeSplit) return allow({ ...ball, split: true });
  const rule = "a split is two or more pins standing apart after a rack's first ball, with the head pin down";
  return refuse("impossible-bowl", `That ball ${where} cannot be a split: ${rule}.`);
}

function arePins(numbers: readonly number[]): boolean {
  const inRack = numbers.every((pin) => Number.isInteger(pin) && pin >= 1 && pin <= PINS);
  return inRack && new Set(numbers).size === numbers.length;
}

function onlyStanding({ pinsUp }: Rack): string {
  return pinsUp === 1 ? "Only 1 pin is standing" : `Only ${pinsUp} pins are standing`;
}
