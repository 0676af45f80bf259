// The times at which a game has been said to be played. Listings and results have the time in their keys, so a game
// whose date is mended remembers its earlier times, under which those items may still be stored.

import type { GameState } from "../../domain/bowling/game.ts";
import type { GameHeading } from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import type { Item } from "../table/dynamo.ts";
import { HAS_RESULTS } from "../table/keys.ts";

const MAX_MENDED_DATES = 20;

/**
 * Returns every time that the game has had, in epoch milliseconds, with the current one last. The heading's
 * `playedAt` is the one that it was created with. It works for a deleted game too.
 */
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
 * Returns the attributes that record a newly mended date. The `results` flag brings the game to the stream,
 * which moves its listings and results if the request dies before it has done so.
 */
export function datesAttribute(state: GameState, game: GameHeading): Item {
  if (state.playedAt === undefined) return {};
  const playedAt = Date.parse(state.playedAt);
  if (playedAt === playedAtOf(game)) return {};
  const dates = [...datesOf(game).filter((date) => date !== playedAt), playedAt];
  if (dates.length > MAX_MENDED_DATES + 1)
    throw new Problem("too-many-changes", `A game can be moved to ${MAX_MENDED_DATES} other dates at most.`);
  return { dates: { S: dates.join() }, ...HAS_RESULTS };
}
