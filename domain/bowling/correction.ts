// Decides the three ways to fix a mistake: correcting a frame, taking back a ball and undoing a request.

import type { Random } from "../chance.ts";
import { allow, foldRulings, type Ruling, refuse } from "../ruling.ts";
import { type Bowl, isMeantFor, NO_LANES } from "./bowl.ts";
import { FRAMES, nextRack } from "./frame.ts";
import type { BallPlace, BowlingEvent, FramePlace, GameState, Player } from "./game.ts";
import { extendLine, type Line } from "./line.ts";
import { readNotation } from "./notation.ts";
import { playerNumbered } from "./roster.ts";
import { SCORINGS, type Scoring } from "./scoring.ts";
import { laneOf } from "./sides.ts";
import { lastBowled, lastByTurns, newestBallOf } from "./turn.ts";

/** A frame's replacement balls. It must have exactly one of `notation` and `bowls`. */
export interface Correction {
  readonly notation?: string;
  readonly bowls?: readonly Bowl[];
}

export const ONE_FORM = "Give either bowls or notation.";

/** Needs an unchecked correction. True if it has exactly one of `notation` and `bowls`. */
export function hasOneForm({ notation, bowls }: Correction): boolean {
  return !bowls !== (notation === undefined);
}

/**
 * Needs a frame that the player has begun. Returns an event that replaces that frame's balls and moves no other
 * ball. Refuses more balls than the frame holds, and an incomplete frame if the player has bowled a later one.
 */
export function decideCorrection(
  game: GameState,
  place: FramePlace,
  asked: Correction,
  random?: Random,
): Ruling<BowlingEvent> {
  const player = playerNumbered(game, place.player);
  if (!player.ok) return player;
  const { name, line, total } = player.value;
  const scoring = SCORINGS[game.scoring];
  if (!(place.frame >= 1 && place.frame <= FRAMES))
    return refuse("not-found", `Frames are numbered 1 to ${FRAMES}.`);
  if (total !== undefined)
    return refuse(
      "impossible-bowl",
      `Only ${name}'s total is known, so they have no frames. Correct the total instead.`,
    );
  if (place.frame > line.length)
    return refuse(
      "impossible-bowl",
      `${name} has not begun ${scoring.words.frame} ${place.frame}. Bowl it first.`,
    );
  const lane = laneOf(player.value, place.frame, scoring);
  if (!lane && asked.bowls?.some((bowl) => bowl.lane)) return NO_LANES;
  const rebowled = rebowl(line.slice(0, place.frame - 1), { ...place, lane }, asked, scoring, random);
  return rebowled.ok ? judgeReplacement(player.value, place, rebowled.value, scoring) : rebowled;
}

/**
 * Returns an event that removes the newest ball of `player` or, without a `player`, the ball that was bowled
 * last in the game. Either is at the end of its line, so no gap is left. Refuses if there is no such ball.
 */
export function decideTakeBack(game: GameState, player?: number): Ruling<BowlingEvent> {
  if (player === undefined)
    return takeBackOrRefusal(lastBowled(game) ?? lastByTurns(game), "Nobody has a ball");
  const named = playerNumbered(game, player);
  return named.ok ? takeBackOrRefusal(newestBallOf(game, player), `${named.value.name} has no ball`) : named;
}

/** Returns an undo event, or a refusal if no request is left to cancel. An undo cannot itself be undone. */
export function decideUndo({ before }: GameState): Ruling<BowlingEvent> {
  return before
    ? allow({ type: "undo" })
    : refuse("nothing-to-undo", "The game is as it was created. Nothing is left to undo.");
}

function rebowl(
  earlier: Line,
  place: FramePlace & Pick<Bowl, "lane">,
  asked: Correction,
  scoring: Scoring,
  random?: Random,
): Ruling<Line> {
  // Suppose that a JavaScript caller passes "72" in place of { notation: "72" }. Without this check, that would
  // be read as no marks and would empty the frame.
  if (!hasOneForm(asked)) return refuse("invalid-request", ONE_FORM);
  if (!asked.bowls) return readNotation(asked.notation ?? "", scoring, earlier);
  return foldRulings(asked.bowls, earlier, (line, bowl, index) => {
    if (isMeantFor(bowl, { ...place, ball: index + 1 })) return extendLine(line, bowl, scoring, random);
    return refuse(
      "wrong-turn",
      `This is ball ${index + 1} of player ${place.player}'s frame ${place.frame}, but it names another.`,
    );
  });
}

function judgeReplacement(
  { name, line }: Player,
  place: FramePlace,
  rebowled: Line,
  scoring: Scoring,
): Ruling<BowlingEvent> {
  const { player, frame } = place;
  const balls = rebowled[frame - 1] ?? [];
  if (rebowled.length > frame)
    return refuse("impossible-bowl", `Those are more balls than ${scoring.words.frame} ${frame} holds.`);
  if (frame < line.length && nextRack(balls, frame, scoring)) {
    return refuse(
      "impossible-bowl",
      `${name} has bowled since ${scoring.words.frame} ${frame}, so it cannot be left incomplete.`,
    );
  }
  return allow({ type: "correction", player, frame, balls });
}

function takeBackOrRefusal(ball: BallPlace | undefined, noBall: string): Ruling<BowlingEvent> {
  return ball
    ? allow({ type: "take-back", player: ball.player, frame: ball.frame })
    : refuse("nothing-to-undo", `${noBall} to take back.`);
}
