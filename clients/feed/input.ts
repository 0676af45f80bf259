// Reads what a pinsetter writes: one ball to a line of text.

import { judgeBall, type Outcome } from "../../domain/bowling/ball.ts";
import { FRESH_RACK } from "../../domain/bowling/frame.ts";
import type { NextBall } from "../../domain/bowling/line.ts";
import { readBall, unreadable } from "../../domain/bowling/notation.ts";
import { allow, type Ruling } from "../../domain/ruling.ts";
import { readLeave } from "../leave.ts";

const MAX_LENGTH = 200;
const FIRST_BALL: NextBall = { frame: 1, ball: 1, rack: FRESH_RACK };
const NO_BALL = unreadable("Write one ball to a line: 0 to 10, left 7 10, left none, foul, X or /.");

/** Gives the ball that `input` holds, which is possible at some rack, or nothing if it is blank or a comment. */
export function readInput(input: string): Ruling<string | undefined> {
  const written = input.split("#", 1)[0] ?? "";
  if (written.length > MAX_LENGTH) return unreadable(`A ball takes at most ${MAX_LENGTH} characters.`);
  const text = written.normalize("NFKC").trim().replace(/\s+/g, " ");
  if (text === "") return allow(undefined);
  if (text === "/") return allow(text);
  const outcome = outcomeOf(text, FIRST_BALL);
  if (!outcome.ok) return NO_BALL;
  const ball = judgeBall(outcome.value, FRESH_RACK, "at a full rack");
  return ball.ok ? allow(text) : ball;
}

/** What `text` says happened at the ball `next`. A spare's count is known only then. */
export function outcomeOf(text: string, next: NextBall): Ruling<Outcome> {
  return /^foul$/i.test(text) ? allow({ foul: true }) : (readLeave(text) ?? readBall(text, next));
}
