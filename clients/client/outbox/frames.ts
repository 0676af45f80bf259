// Compares and merges two versions of one frame, and turns the difference into edits and bowls.

import { type Ball, type Outcome, outcomeOf } from "../../../domain/bowling/ball.ts";
import type { Bowl } from "../../../domain/bowling/bowl.ts";
import { type Frame, nextRack, shotsOf } from "../../../domain/bowling/frame.ts";
import type { FramePlace, GameState } from "../../../domain/bowling/game.ts";
import { type MarkedBall, markBall } from "../../../domain/bowling/notation.ts";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import { type FrameEdit, NO_SERIAL } from "./queue.ts";

/**
 * The three-way merge of a frame. Returns the version that loses nothing of the other's, or undefined if
 * neither does.
 */
export function mergeFrame({
  base,
  mine,
  theirs,
}: Readonly<Record<"base" | "mine" | "theirs", Frame>>): "mine" | "theirs" | undefined {
  if (sameFrame(mine, theirs) || sameFrame(mine, base)) return "theirs";
  if (sameFrame(theirs, base)) return "mine";
  // If one version is the other plus more balls, the longer version wins. The exception is when the shorter
  // version has fewer balls than `base`: whoever entered it took balls back on purpose, and the longer version
  // would restore those balls.
  if (startsWith(theirs, mine) && mine.length >= base.length) return "theirs";
  if (startsWith(mine, theirs) && theirs.length >= base.length) return "mine";
  return undefined;
}

/** Returns a correction from `was` to `now`, for the player and frame of the given edit. */
export function derivedCorrection({ seat, name, frame, ahead }: FrameEdit, was: Frame, now: Frame): FrameEdit {
  return { type: "correction", serial: NO_SERIAL, seat, name, frame, was, now, ahead };
}

/** Returns take-backs and then balls that together have the effect of `correction`. */
export function ballByBall(correction: FrameEdit): FrameEdit[] {
  const { was, now } = correction;
  const kept = ballsInCommon(was, now);
  const edit = (type: FrameEdit["type"], balls: Frame, from: number, to: number): FrameEdit => ({
    ...derivedCorrection(correction, balls.slice(0, from), balls.slice(0, to)),
    type,
  });
  return [
    ...was.slice(kept).map((_, taken) => edit("take-back", was, was.length - taken, was.length - taken - 1)),
    ...now.slice(kept).map((_, added) => edit("ball", now, kept + added, kept + added + 1)),
  ];
}

/**
 * True if the frame can be changed to `balls`. If the player has later frames, `balls` must be a complete frame
 * with no simulated ball. If not, `balls` may keep simulated balls that the frame already starts with, but may
 * not add any, because only the server can simulate a ball.
 */
export function canBecome(game: GameState, place: FramePlace, balls: Frame): boolean {
  const hasLaterFrames = place.frame < (game.players[place.player - 1]?.line.length ?? 0);
  if (!balls.some(isSimulated)) return !hasLaterFrames || !nextRack(balls, place.frame, SCORINGS[game.scoring]);
  return !hasLaterFrames && !balls.slice(ballsInCommon(balls, frameAt(game, place))).some(isSimulated);
}

export function isSimulated({ simulated }: Ball): boolean {
  return simulated === true;
}

export function sameFrame(one: Frame, other: Frame): boolean {
  return one.length === other.length && startsWith(one, other);
}

export function startsWith(frame: Frame, start: Frame): boolean {
  return ballsInCommon(frame, start) === start.length;
}

/** Returns how many balls at the start of the two frames are the same. */
function ballsInCommon(one: Frame, other: Frame): number {
  const differs = one.findIndex((ball, index) => !sameBall(ball, other[index]));
  return differs < 0 ? one.length : differs;
}

// True if the balls are the same. A ball that gives only a count equals one that has that count and also names
// the standing pins, because one scorer may name the pins and another may not.
function sameBall(one: Ball, other: Ball | undefined): boolean {
  if (one.pins !== other?.pins || one.foul !== other.foul || one.simulated !== other.simulated) return false;
  return !one.standing || !other.standing || String(one.standing) === String(other.standing);
}

/**
 * Returns the bowl that sends an edit's last ball. The bowl names its player, frame and ball number, so the
 * server cannot record it anywhere else.
 */
export function bowlOf(game: GameState, { frame, now }: FrameEdit, player: number): Bowl {
  return { ...outcomesOf(game, now).pop(), player, frame, ball: now.length };
}

/** Returns the outcomes that would enter these balls in the game. */
export function outcomesOf(game: Pick<GameState, "scoring">, balls: Frame): Outcome[] {
  return balls.map((ball) => outcomeOf(ball, SCORINGS[game.scoring]));
}

export function frameAt({ players }: GameState, { player, frame }: FramePlace): Frame {
  return players[player - 1]?.line[frame - 1] ?? [];
}

export function markFrame({ scoring }: GameState, frame: Frame): MarkedBall[] {
  return shotsOf(frame, SCORINGS[scoring]).map(markBall);
}
