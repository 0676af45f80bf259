// A line: the frames that one player has begun, and where their next ball goes.

import type { Random } from "../chance.ts";
import { allow, foldRulings, type Ruling, refuse } from "../ruling.ts";
import { type Ball, judgeBall, type Outcome, type PastBowl } from "./ball.ts";
import { clearsRack, FRAMES, type Frame, freshRack, nextRack, type Rack, shotsOf } from "./frame.ts";
import { type Scoring, TRADITIONAL } from "./scoring.ts";

/** One player's frames so far. No frame is empty, and only the last can be incomplete. */
export type Line = readonly Frame[];

export interface NextBall {
  readonly frame: number;
  readonly ball: number;
  readonly rack: Rack;
}

/** Returns the frame, ball number and rack of the line's next ball, or undefined if the line is finished. */
export function nextBall(line: Line, scoring: Scoring): NextBall | undefined {
  const latest = line[line.length - 1];
  const rack = latest && nextRack(latest, line.length, scoring);
  if (latest && rack) return { frame: line.length, ball: latest.length + 1, rack };
  return line.length < FRAMES ? { frame: line.length + 1, ball: 1, rack: freshRack(scoring) } : undefined;
}

/** Needs a ball that is legal in that frame. Returns the line with the ball added to the frame. */
export function withBall(line: Line, frame: number, ball: Ball): Line {
  return withFrame(line, frame, [...(line[frame - 1] ?? []), ball]);
}

/**
 * Needs balls that are legal in that frame. Returns the line with those balls in place of the frame's. Only the
 * last frame may be given no balls, and it is then removed.
 */
export function withFrame(line: Line, frame: number, balls: Frame): Line {
  if (balls.length === 0) return line.slice(0, frame - 1);
  const frames = line.slice();
  frames[frame - 1] = balls;
  return frames;
}

/** Needs a legal line. Returns it with one more ball, or a refusal if the outcome is impossible there. */
export function extendLine(line: Line, outcome: Outcome, scoring: Scoring, random?: Random): Ruling<Line> {
  const next = nextBall(line, scoring);
  if (!next)
    return refuse(
      "impossible-bowl",
      `The tenth ${scoring.words.frame} is over, so no more balls can follow it.`,
    );
  const ball = judgeBall(outcome, next.rack, `in ${scoring.words.frame} ${next.frame}`, random);
  return ball.ok ? allow(withBall(line, next.frame, ball.value)) : ball;
}

/** Needs pin counts in the order bowled. Returns a legal line, which may be unfinished, or a refusal. */
export function readRolls(rolls: readonly number[], scoring: Scoring = TRADITIONAL): Ruling<Line> {
  return foldRulings<number, Line>(rolls, [], (line, pins) => extendLine(line, { pins }, scoring));
}

/**
 * Needs bowls in the order bowled. Returns a legal line, which may be unfinished, or a refusal. The line keeps
 * each ball's standing pins and its split, foul and simulated flags.
 */
export function readBowls(bowls: readonly PastBowl[], scoring: Scoring): Ruling<Line> {
  return foldRulings<PastBowl, Line>(bowls, [], (line, { simulated, ...outcome }) => {
    const longer = extendLine(line, outcome, scoring);
    if (!longer.ok || !simulated) return longer;
    if (outcome.pins === undefined || outcome.split || outcome.foul)
      return refuse("invalid-request", "A simulated ball has only its pins.");
    return allow(withBall(line, longer.value.length, { pins: outcome.pins, simulated }));
  });
}

/** Needs a finished line, or the empty one of a total. True if every frame starts with a strike or a spare. */
export function isClean(line: Line, scoring: Scoring): boolean {
  return line.length > 0 && line.every((frame) => shotsOf(frame, scoring).slice(0, 2).some(clearsRack));
}
