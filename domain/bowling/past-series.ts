// When a series is past, so that a game bowled today begins a new series instead of joining it.

import type { Scoreboard } from "./scoreboard.ts";

/** Longer than any game and the break after it, and shorter than the gap from a morning's bowling to an evening's. */
const LONGEST_GAP_MS = 6 * 3_600_000;

export interface LatestGame extends Pick<Scoreboard, "players"> {
  /** Set if only the day is known. */
  readonly playedOn?: string;
  readonly league?: object;
}

/**
 * Needs a series' latest game, and how many milliseconds ago it began, when someone asks to play again. Returns true if
 * that game was typed in afterwards (it has a date alone, or only totals), or began more than six hours ago. Midnight
 * plays no part. A league's match is never past, because a team may finish its games on another day.
 */
export function isPastSeries(game: LatestGame, ageMs: number): boolean {
  return !game.league && isOldGame(game, ageMs);
}

/** Returns true if the game was typed in afterwards, or began more than six hours ago, even if it is a league's. */
export function isOldGame({ playedOn, players }: LatestGame, ageMs: number): boolean {
  const wasTypedIn = playedOn !== undefined || players.every(({ totalOnly }) => totalOnly);
  return wasTypedIn || ageMs > LONGEST_GAP_MS;
}
