// Decides where a ball belongs, from how its lane stood when it was read and how the lane stands now.

import { gameBehind } from "../../domain/bowling/preview.ts";
import { whoIsUpOn, whoseTurn } from "../../domain/bowling/turn.ts";
import { allow, type Ruling, refuse } from "../../domain/ruling.ts";
import type { Lane, LaneBowl } from "../client/index.ts";
import { outcomeOf } from "./input.ts";
import { lastPlace, type Sighting, sightingOf } from "./sighting.ts";

/** The one refusal that the other lane of a pair can end, by sending the balls that it has waiting. */
export const NOBODY_DUE = refuse("wrong-turn", "Nobody is due on this lane of the pair.");

/**
 * Needs the lane as it was `seen` before the ball was read, and as it is after. Guarantees a bowl that names its
 * game, player, frame and ball, so that it can land nowhere else however late it arrives.
 */
export function placeBall(text: string, seen: Sighting | undefined, lane: Lane): Ruling<LaneBowl> {
  const now = sightingOf(lane);
  const doubt = doubtAbout(seen, now, lane);
  if (doubt) return refuse("no-game", doubt);
  if (!lane.game) return refuse("no-game", "The lane had no game.");
  if (now.finished) return refuse("no-game", "The game was over.");
  const game = gameBehind(lane.game);
  const turn = now.side ? whoIsUpOn(game, now.side) : whoseTurn(game);
  if (!turn) return NOBODY_DUE;
  const outcome = outcomeOf(text, turn);
  const { player, frame, ball } = turn;
  return outcome.ok ? allow({ ...outcome.value, gameId: lane.game.id, player, frame, ball }) : outcome;
}

// No clock is asked. The lane's version counts its changes, and another party's coming and going takes two.
function doubtAbout(seen: Sighting | undefined, now: Sighting, { game }: Lane): string | undefined {
  if (!seen) return "It was read before the lane had ever been reached.";
  const hasChangedOnceAtMost = [0, 1].includes(now.version - seen.version);
  const isSameGame = now.gameId === seen.gameId;
  const isPartysNext = seen.finished && game?.series.previous === seen.gameId;
  if (!hasChangedOnceAtMost || !(isSameGame || isPartysNext)) return "The lane changed games while it waited.";
  const isUntouched = isSameGame
    ? now.progress === seen.progress
    : game?.players.every((player) => lastPlace(player, now.side) === "");
  return isUntouched ? undefined : "Somebody else changed the game while it waited, and may have entered it.";
}
