// What the page and the terminal tell a party at an alley about its lanes and what it was sold.

import type { Game } from "./client/index.ts";
import { counted, hasLostLane } from "./words.ts";

export const TIME_IS_UP = "Your time is up. Ask the desk for more time.";
/** For a device that has only its own clock to go by. */
export const TIME_SEEMS_UP = "Your time seems to be up. Ask the desk for more time.";
export const NEW_SERIES_LEAVES = "A new series is on no lane, and counts in nobody's average at the alley.";

/** Says why the party has no lane and what to do, or returns undefined if it has not lost one. */
export function lostLaneInWords(game: Game): string | undefined {
  if (!hasLostLane(game)) return undefined;
  return game.partyLeft
    ? "The desk has checked you out. Still here? Ask the desk for a lane."
    : "You no longer have a lane. To bowl on, ask the desk for one.";
}

/**
 * Needs a series' latest game, which is over. Says why another game needs the desk, or returns undefined if it does
 * not. Only the service's clock can say that `isTimeUp`.
 */
export function whyAskTheDesk(game: Game, isTimeUp = false): string | undefined {
  const { maxGames = 0, startedAt, league } = game;
  if (!startedAt || game.series.number !== maxGames) return isTimeUp ? TIME_IS_UP : lostLaneInWords(game);
  const which = maxGames === 1 ? "your one game" : `the last of your ${counted(maxGames, "game")}`;
  return league ? undefined : `That was ${which}. Ask the desk for another.`;
}
