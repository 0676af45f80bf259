// Reads what a pinsetter writes: one ball on each line of text. The terminal's manual mode also uses
// `readOutcome`, so that standing pins are typed in the same way there.

import { judgeBall, type Outcome } from "../../domain/bowling/ball.ts";
import { freshRack } from "../../domain/bowling/frame.ts";
import type { NextBall } from "../../domain/bowling/line.ts";
import { readBall, unreadable } from "../../domain/bowling/notation.ts";
import { SCORING_NAMES, SCORINGS, type Scoring, type ScoringName } from "../../domain/bowling/scoring.ts";
import { allow, type Ruling } from "../../domain/ruling.ts";

const MAX_LENGTH = 200;
const FOUL_AFTER = /^(.+?)[\s,]+(?:foul|f)$/i;

/**
 * Returns the ball's text in normal form, or undefined if `input` is blank or a comment. Refuses a ball that no
 * rack of the lane's `scoring` allows or, if that is not known yet, no rack of any game.
 */
export function readInput(input: string, scoring?: ScoringName): Ruling<string | undefined> {
  const written = input.split("#", 1)[0] ?? "";
  if (written.length > MAX_LENGTH) return unreadable(`A ball takes at most ${MAX_LENGTH} characters.`);
  const text = written.normalize("NFKC").trim().replace(/\s+/g, " ");
  if (text === "") return allow(undefined);
  if (text === "/") return allow(text);
  const rulings = (scoring ? [scoring] : SCORING_NAMES).map((name) => judgeAtFullRack(text, SCORINGS[name]));
  return rulings.find(({ ok }) => ok) ?? rulings[0] ?? allow(text);
}

function judgeAtFullRack(text: string, scoring: Scoring): Ruling<string> {
  const rack = freshRack(scoring);
  // A full rack refuses "/", but this may be a second ball. So "/ foul" is checked as "X foul".
  const outcome = readOutcome(text.replace(/^\//, "X"), { frame: 1, ball: 1, rack });
  const examples = scoring.foulPenalty ? "left 1 5, left none, 10 foul" : "left 7 10, left none, foul";
  if (!outcome.ok)
    return unreadable(`Write one ball to a line: 0 to ${scoring.fullRack}, ${examples}, X or /.`);
  const ball = judgeBall(outcome.value, rack, "at a full rack");
  return ball.ok ? allow(text) : ball;
}

/**
 * Returns the outcome that `text` means for the ball `next`. This needs the rack, because a `/` does not say
 * how many pins fell. Where a foul's pins count, "foul" follows them, as in `10 foul`.
 */
export function readOutcome(text: string, next: NextBall): Ruling<Outcome> {
  if (/^foul$/i.test(text)) return allow({ foul: true });
  const fouled = next.rack.scoring.foulPenalty && FOUL_AFTER.exec(text)?.[1];
  const fall = readLeave(fouled || text) ?? readBall(fouled || text, next);
  return fall.ok && fouled ? allow({ ...fall.value, foul: true }) : fall;
}

/**
 * Reads the pins left standing, as in `left 7 10`. Returns undefined unless `text` starts with "left" or
 * "standing". It does not check that those pins could be standing.
 */
function readLeave(text: string): Ruling<Outcome> | undefined {
  const named = /^(?:left|standing)(?![a-z])[\s:=]*(.*)$/is.exec(text)?.[1];
  if (named === undefined) return undefined;
  if (/^none$/i.test(named)) return allow({ standing: [] });
  const pins = named.split(/[\s,;\p{Pd}]+/u).filter(Boolean);
  return pins.length > 0 && pins.every((pin) => /^\d+$/.test(pin))
    ? allow({ standing: pins.map(Number) })
    : unreadable("Name the pins left standing, as in: left 4 5");
}
