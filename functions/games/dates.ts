// The times at which a game has been said to be played. Listings and results have the time in their keys, so a game
// whose date is mended remembers its earlier times, under which those items may still be stored.

import type { GameState } from "../../domain/bowling/game.ts";
import type { GameHeading } from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import type { Item } from "../table/dynamo.ts";
import { HAS_RESULTS } from "../table/keys.ts";

const MAX_MENDED_DATES = 20;

/** Returns them in epoch milliseconds, each once, with the present one last. It works for a deleted game too. */
export function datesOf({ playedAt, attributes }: GameHeading): number[] {
  const mended = attributes.dates?.S?.split(",").map(Number) ?? [];
  return mended.includes(playedAt) ? mended : [playedAt, ...mended];
}

export function playedAtOf(game: GameHeading): number {
  return datesOf(game).at(-1) ?? game.playedAt;
}

export function hasMendedDate({ attributes }: GameHeading): boolean {
  return attributes.dates !== undefined;
}

/**
 * Returns the attributes that record a newly mended date. The flag has the stream move the game's listings and results
 * if the request dies before it does so.
 */
export function datesAttribute(state: GameState, game: GameHeading): Item {
  const playedAt = state.playedAt === undefined ? playedAtOf(game) : Date.parse(state.playedAt);
  if (playedAt === playedAtOf(game)) return {};
  const dates = [...datesOf(game).filter((date) => date !== playedAt), playedAt];
  if (dates.length > MAX_MENDED_DATES + 1)
    throw new Problem("too-many-changes", `A game can be moved to ${MAX_MENDED_DATES} other dates at most.`);
  return { dates: { S: dates.join() }, ...HAS_RESULTS };
}
