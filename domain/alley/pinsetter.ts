// Decides which player gets a ball that a lane's pinsetter reports.

import { type Bowl, decideBowls } from "../bowling/bowl.ts";
import type { BowlingEvent, GameState } from "../bowling/game.ts";
import type { Side } from "../bowling/sides.ts";
import { whoseTurn } from "../bowling/turn.ts";
import type { Random } from "../chance.ts";
import { type Refusal, type Ruling, refuse } from "../ruling.ts";

/**
 * Needs the lane's `side` if the game is on a pair of lanes. Returns an event that gives the ball to the player
 * who is up on that lane, or a refusal.
 */
export function decideLaneBowl(
  game: GameState,
  side: Side | undefined,
  bowl: Bowl,
  random?: Random,
): Ruling<BowlingEvent> {
  const up = whoseTurn(game);
  if (!up) return noGame();
  // A game in pair order may have been moved to a single lane, which has no side. Its players then take turns
  // there.
  const placed =
    game.order === "pair" && side ? { ...bowl, lane: side } : { ...bowl, player: bowl.player ?? up.player };
  return decideBowls(game, [placed], random);
}

/**
 * Returns the refusal for a ball whose lane has no game in play, or has a different game from the one meant.
 */
export function noGame(): Refusal {
  return refuse(
    "no-game",
    "No game is being played on this lane, or not the one that this ball was meant for.",
  );
}
