// Checks an outcome, which is a caller's unchecked report of one ball, and turns it into a legal ball.

import type { Random } from "../chance.ts";
import { allow, type Refusal, type Ruling, refuse } from "../ruling.ts";
import { possibleFalls, possibleLeaves, type Rack } from "./frame.ts";
import type { Scoring } from "./scoring.ts";
import { hasPinValues, valueOfPins } from "./variant.ts";

export interface Ball {
  /** What the pins that fell are worth. That is their count, except in five-pin. */
  readonly pins: number;
  readonly standing?: readonly number[];
  readonly split?: true;
  readonly foul?: true;
  readonly simulated?: true;
}

/**
 * A report of one ball, not yet checked. It must have exactly one of `pins`, `standing`, `foul` and `simulate`.
 * But where a foul's pins count, as in five-pin, `foul` goes beside `pins` or `standing`.
 */
export interface Outcome {
  readonly pins?: number;
  /** The pins left standing, numbered from 1. */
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
 * True if some game takes an outcome with these fields: one of `pins`, `standing`, `foul` and `simulate`, or `foul`
 * beside one of the first two. A false flag counts as absent.
 */
export function hasOneOutcome({ pins, standing, foul, simulate }: Outcome): boolean {
  const falls = [pins !== undefined, standing].filter(Boolean).length;
  return [falls === 1 || foul, simulate].filter(Boolean).length === 1 && falls < 2;
}

/**
 * Returns the ball, or a refusal if the outcome is impossible at `rack`. Needs `where`, the words that locate
 * the ball in a refusal ("for Austin in frame 4"), and `random` if the outcome asks for a simulated ball.
 */
export function judgeBall(outcome: Outcome, rack: Rack, where: string, random?: Random): Ruling<Ball> {
  const form = judgeForm(outcome, rack.scoring);
  const fall = form.ok ? judgePinfall(outcome, rack, where, random) : form;
  const ball = fall.ok && outcome.foul ? allow<Ball>({ ...fall.value, foul: true }) : fall;
  return ball.ok && outcome.split ? flagSplit(ball.value, rack, where) : ball;
}

/** The inverse of `judgeBall`, except that a simulated ball becomes a plain count. */
export function outcomeOf({ pins, standing, split, foul }: Ball, { foulPenalty }: Scoring): Outcome {
  if (foul && !foulPenalty) return { foul };
  return { ...(standing ? { standing } : { pins, ...(split && { split }) }), ...(foul && { foul }) };
}

/** Returns one of the scores that a ball at `rack` can have, each equally likely. */
export function simulatePins(rack: Rack, random: Random): number {
  const falls = possibleFalls(rack);
  return falls[random(falls.length)] ?? 0;
}

function judgeForm(outcome: Outcome, { foulPenalty, title }: Scoring): Ruling<Outcome> {
  const hasFall = outcome.pins !== undefined || outcome.standing !== undefined;
  if (!hasOneOutcome(outcome) || (outcome.foul && hasFall && !foulPenalty))
    return refuse("invalid-request", ONE_OUTCOME);
  if (!outcome.foul || hasFall || !foulPenalty) return allow(outcome);
  return refuse("invalid-request", `${title} counts a foul's pins, so say what fell too, as in 10F.`);
}

function judgePinfall(
  { pins, standing, foul }: Outcome,
  rack: Rack,
  where: string,
  random?: Random,
): Ruling<Ball> {
  if (pins !== undefined) return judgePins(pins, rack, where);
  if (standing) return judgeLeave(standing, rack, where);
  if (foul) return allow({ pins: 0 });
  if (!random) return refuse("invalid-request", "A ball cannot be simulated here. Give its pins.");
  return allow({ pins: simulatePins(rack, random), simulated: true });
}

function judgePins(pins: number, rack: Rack, where: string): Ruling<Ball> {
  if (!Number.isInteger(pins) || pins < 0)
    return impossible(
      `Pins are a whole number from 0 to ${rack.scoring.fullRack}, so ${pins} cannot fall ${where}.`,
    );
  if (!hasPinValues(rack.scoring))
    return pins > rack.pinsUp
      ? impossible(`${onlyStanding(rack)} ${where}, so ${pins} cannot fall.`)
      : allow({ pins });
  const falls = possibleFalls(rack);
  return falls.includes(pins)
    ? allow({ pins })
    : impossible(`A ball cannot be worth ${pins} ${where}. Possible: ${falls.join(", ")}.`);
}

function judgeLeave(named: readonly number[], rack: Rack, where: string): Ruling<Ball> {
  const { scoring, pinsUp } = rack;
  const standing = [...named].sort((one, other) => one - other);
  if (!arePins(standing, scoring))
    return impossible(`Name each standing pin once, from 1 to ${scoring.pins.length}.`);
  const fault = faultInLeave(standing, rack, where);
  if (fault) return impossible(fault);
  const ball = { pins: pinsUp - valueOfPins(standing, scoring), standing };
  return allow(rack.fresh && scoring.isSplit?.(standing) ? { ...ball, split: true } : ball);
}

function faultInLeave(standing: readonly number[], rack: Rack, where: string): string | undefined {
  const leaves = possibleLeaves(rack);
  if (!leaves)
    return standing.length > rack.pinsUp
      ? `${onlyStanding(rack)} ${where}, so ${standing.length} cannot be left.`
      : undefined;
  if (leaves.some((leave) => standing.every((pin) => leave.includes(pin)))) return undefined;
  const fallen = standing.find((pin) => !leaves.some((leave) => leave.includes(pin)));
  if (!fallen) return `Those pins cannot all be standing ${where}.`;
  // In five-pin "the 2 pin" is a pin that is worth 2, and not the second from the left.
  return `${hasPinValues(rack.scoring) ? `Pin ${fallen} from the left` : `The ${fallen} pin`} is already down ${where}, so it cannot stand.`;
}

function flagSplit(ball: Ball, { scoring, fresh, pinsUp }: Rack, where: string): Ruling<Ball> {
  if (!scoring.isSplit)
    return impossible(`${scoring.title} has no split to flag. Name the pins left standing instead.`);
  const couldBeSplit = fresh && ball.pins >= 1 && ball.pins <= pinsUp - 2 && !ball.simulated;
  if (ball.standing ? ball.split : couldBeSplit) return allow({ ...ball, split: true });
  const rule = "a split is two or more pins standing apart after a rack's first ball, with the head pin down";
  return impossible(`That ball ${where} cannot be a split: ${rule}.`);
}

function arePins(numbers: readonly number[], { pins }: Scoring): boolean {
  return (
    numbers.every((pin) => Number.isInteger(pin) && pins[pin - 1]) && new Set(numbers).size === numbers.length
  );
}

function onlyStanding({ pinsUp }: Rack): string {
  return pinsUp === 1 ? "Only 1 pin is standing" : `Only ${pinsUp} pins are standing`;
}

function impossible(detail: string): Refusal {
  return refuse("impossible-bowl", detail);
}
