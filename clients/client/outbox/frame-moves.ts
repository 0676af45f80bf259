// Tries a ball, a take-back or a correction on a draft, merging it if the frame is no longer as it was.

import type { Ball, Outcome } from "../../../domain/bowling/ball.ts";
import { type Bowl, decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideCorrection, decideTakeBack } from "../../../domain/bowling/correction.ts";
import { type Frame, nextRack } from "../../../domain/bowling/frame.ts";
import { evolve, type FramePlace, type GameState } from "../../../domain/bowling/game.ts";
import { SCORINGS } from "../../../domain/bowling/scoring.ts";
import { type Action, DERIVED, editsFrame, type FrameEdit } from "./actions.ts";
import {
  type Disagreement,
  type Draft,
  frameAt,
  isOnTop,
  type Move,
  numberOf,
  ruled,
  undoneByServer,
} from "./draft.ts";
import { ballsInCommon, mergeFrame, sameFrame, startsWith } from "./merge.ts";

/** Needs the actions that follow `edit`. */
export function frameMove(draft: Draft, edit: FrameEdit, later: readonly Action[]): Move {
  const { game } = draft;
  const place = { player: numberOf(draft, edit), frame: edit.frame };
  const untouched = sameFrame(frameAt(game, place), edit.was);
  if (untouched && edit.type === "correction" && isOnTop(draft, edit))
    return undoneByServer(draft, edit, evolve(game, { type: "correction", ...place, balls: edit.now }));
  if (!untouched || !canBecome(game, place, edit.now) || isAbsent(game, place, edit.type === "ball"))
    return merged(compared(game, place, runFrom(edit, later)));
  const move = plainMove(draft, edit, place);
  // Two leaves of the same count can make a later ball impossible, which is a disagreement after all.
  const impossible = "blocked" in move && move.refusal?.code === "impossible-bowl";
  return impossible ? { blocked: edit, disagreement: compared(game, place, runFrom(edit, later)) } : move;
}

/** One correction in place of a frame's edits. */
export function correctionOf({ seat, name, frame }: FrameEdit, was: Frame, now: Frame): FrameEdit {
  return { type: "correction", serial: DERIVED, seat, name, frame, was, now };
}

/** Needs an edit that adds a ball. A bowl that names its place can never be taken for another ball. */
export function bowlOf({ frame, now }: FrameEdit, player: number): Bowl {
  return { ...now.map(outcomeOf).pop(), player, frame, ball: now.length };
}

function plainMove(draft: Draft, edit: FrameEdit, place: FramePlace): Move {
  const { game } = draft;
  const { player } = place;
  if (edit.type === "take-back")
    return ruled(draft, edit, { type: "take-back", player }, decideTakeBack(game, player));
  if (edit.type === "ball") {
    const bowls = [bowlOf(edit, player)];
    return ruled(draft, edit, { type: "bowls", bowls }, decideBowls(game, bowls));
  }
  // The server corrects no frame that has not begun, and would make a simulated ball a real one.
  if (edit.was.length === 0 || edit.now.some(isSimulated)) return { replaces: [edit], by: ballByBall(edit) };
  const bowls = edit.now.map(outcomeOf);
  return ruled(draft, edit, { type: "correction", place, bowls }, decideCorrection(game, place, { bowls }));
}

// The edits of one frame that each follow on from the one before.
function runFrom(first: FrameEdit, later: readonly Action[]): Disagreement["edits"] {
  const run: [FrameEdit, ...FrameEdit[]] = [first];
  let { now } = first;
  for (const edit of later.filter((action) => editsFrame(action, first))) {
    if (!sameFrame(edit.was, now)) break;
    run.push(edit);
    now = edit.now;
  }
  return run;
}

function compared(game: GameState, place: FramePlace, edits: Disagreement["edits"]): Disagreement {
  const mine = edits[edits.length - 1]?.now ?? [];
  const theirs = frameAt(game, place);
  return {
    edits,
    base: edits[0].was,
    mine,
    theirs,
    mineFits: canBecome(game, place, mine),
    absent: isAbsent(game, place, startsWith(mine, theirs)),
  };
}

function merged(disagreement: Disagreement): Move {
  const { edits, mine, theirs, mineFits, absent } = disagreement;
  const winner = mergeFrame(disagreement);
  if (winner === "theirs") return { replaces: edits, by: [] };
  if (!winner || !mineFits || absent) return { blocked: edits[0], disagreement };
  const correction = correctionOf(edits[0], theirs, mine);
  return { replaces: edits, by: startsWith(mine, theirs) ? ballByBall(correction) : [correction] };
}

function ballByBall(correction: FrameEdit): FrameEdit[] {
  const { was, now } = correction;
  const kept = ballsInCommon(was, now);
  const edit = (type: FrameEdit["type"], balls: Frame, from: number, to: number): FrameEdit => ({
    ...correctionOf(correction, balls.slice(0, from), balls.slice(0, to)),
    type,
  });
  return [
    ...was.slice(kept).map((_, taken) => edit("take-back", was, was.length - taken, was.length - taken - 1)),
    ...now.slice(kept).map((_, added) => edit("ball", now, kept + added, kept + added + 1)),
  ];
}

// Beneath later frames only a whole frame can stand, and a simulated ball can be kept but never entered again.
function canBecome(game: GameState, place: FramePlace, balls: Frame): boolean {
  const isBeneath = place.frame < (game.players[place.player - 1]?.line.length ?? 0);
  if (!balls.some(isSimulated)) return !isBeneath || !nextRack(balls, place.frame, SCORINGS[game.scoring]);
  return !isBeneath && !balls.slice(ballsInCommon(balls, frameAt(game, place))).some(isSimulated);
}

// A withdrawn player's frames can be corrected, but they cannot bowl.
function isAbsent({ players }: GameState, { player }: FramePlace, bowls: boolean): boolean {
  const found = players[player - 1];
  return !found || (found.withdrawn === true && bowls);
}

function isSimulated({ simulated }: Ball): boolean {
  return simulated === true;
}

function outcomeOf({ pins, standing, split, foul }: Ball): Outcome {
  if (foul) return { foul };
  if (standing) return { standing };
  return split ? { pins, split } : { pins };
}
