// The order in which frames come to one lane of a pair. The feed uses it to tell whose ball a pinsetter has reported.
//
// While the players keep in step, that order is fixed: by turn, and then by player. A turn is one frame, or two in
// candlepin. Once somebody is out of step, as a latecomer is while they catch up, it depends on how fast
// the other lane goes.

import { FRAMES } from "../bowling/frame.ts";
import type { FramePlace, GameState } from "../bowling/game.ts";
import { scoringOf } from "../bowling/scoring.ts";
import { laneOf, SIDES, type Side } from "../bowling/sides.ts";
import { turnsOf } from "../bowling/turn.ts";
import { turnOfFrame } from "../bowling/variant.ts";
import { times } from "../times.ts";

/** Returns the unfinished frames on `side`, or on any lane if no side is given, by turn and then by player. */
export function framesToCome(game: GameState, side?: Side): FramePlace[] {
  const turns = turnsOf(game);
  return framesOn(game, side).filter(({ player, frame }) => frame >= (turns[player - 1]?.frame ?? Infinity));
}

/** Needs a game in pair order. True unless, on either lane, a frame has been begun ahead of one that is unfinished. */
export function isInStep(game: GameState): boolean {
  return SIDES.every((side) => {
    const [next] = framesToCome(game, side);
    const isAhead = (place: FramePlace): boolean => next !== undefined && inTurnOrder(game)(place, next) > 0;
    const isBegun = ({ player, frame }: FramePlace): boolean =>
      frame <= (game.players[player - 1]?.line.length ?? 0);
    return !framesOn(game, side).some((place) => isAhead(place) && isBegun(place));
  });
}

function framesOn(game: GameState, side?: Side): FramePlace[] {
  const frames = times(FRAMES, (index) => index + 1).flatMap((frame) =>
    game.players.flatMap((player, index) =>
      !player.withdrawn && (!side || laneOf(player, frame, scoringOf(game)) === side)
        ? [{ player: index + 1, frame }]
        : [],
    ),
  );
  return frames.sort(inTurnOrder(game));
}

function inTurnOrder(game: GameState): (one: FramePlace, other: FramePlace) => number {
  const turnOf = ({ frame }: FramePlace): number => turnOfFrame(frame, scoringOf(game));
  return (one, other) => turnOf(one) - turnOf(other) || one.player - other.player || one.frame - other.frame;
}
