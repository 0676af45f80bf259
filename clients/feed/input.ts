// Reads what a pinsetter writes: one ball on each line of text. The terminal's manual mode also uses
// `readLeave`, so that standing pins are typed in the same way there.

import { judgeBall, type Outcome } from "../../domain/bowling/ball.ts";
import { FRESH_RACK } from "../../domain/bowling/frame.ts";
import type { NextBall } from "../../domain/bowling/line.ts";
import { readBall, unreadable } from "../../domain/bowling/notation.ts";
import { allow, type Ruling } from "../../domain/ruling.ts";

const MAX_LENGTH = 200;
const FIRST_BALL: NextBall = { frame: 1, ball: 1, rack: FRESH_RACK };
const NO_BALL = unreadable("Write one ball to a line: 0 to 10, left 7 10, left none, foul, X or /.");

/**
 * Returns the ball's text in normal form, or undefined if `input` is blank or a comment. Refuses a ball that no
 * rack allows.
 */
export function readInput(input: string): Ruling<string | undefined> {
  const written = input.split("#", 1)[0] ?? "";
  if (written.length > MAX_LENGTH) return unreadable(`A ball takes at most ${MAX_LENGTH} characters.`);
  const text = written.normalize("NFKC").trim().replace(/\s+/g, " ");
  if (text === "") return allow(undefined);
  if (text === "/") return allow(text);
  const outcome = readOutcome(text, FIRST_BALL);
  if (!outcome.ok) return NO_BALL;
  const ball = judgeBall(outcome.value, FRESH_RACK, "at a full rack");
  return ball.ok ? allow(text) : ball;
}

/**
 * Returns the outcome that `text` means for the ball `next`. This needs the rack, because a `/` does not say
 * how many pins fell.
 */
export function readOutcome(text: string, next: NextBall): Ruling<Outcome> {
  return /^foul$/i.test(text) ? allow({ foul: true }) : (readLeave(text) ?? readBall(text, next));
}

/**
 * Reads the pins left standing, as in `left 7 10`. Returns undefined unless `text` starts with "left" or
 * "standing". It does not check that those pins could be standing.
 */
export function readLeave(text: string): Ruling<Outcome> | undefined {
  const named = /^(?:left|standing)(?![a-z])[\s:=]*(.*)$/is.exec(text)?.[1];
  if (named === undefined) return undefined;
  if (/^none$/i.test(named)) return allow({ standing: [] });
  const pins = named.split(/[\s,;\p{Pd}]+/u).filter(Boolean);
  return pins.length > 0 && pins.every((pin) => /^\d+$/.test(pin))
    ? allow({ standing: pins.map(Number) })
    : unreadable("Name the pins left standing, as in: left 7 10");
}
