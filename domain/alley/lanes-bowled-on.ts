// The lanes that a game was bowled on, which its events remember after it has been moved or cleared.

import type { BowlingEvent, Setup } from "../bowling/game.ts";

/**
 * Returns the lanes that the game was on when its balls were bowled, in the order in which it came to them. A lane that
 * it left before a ball is not among them. If no ball was bowled on a lane, it returns the last lanes that the game had.
 */
export function lanesBowledOn(setup: Setup, events: readonly BowlingEvent[]): number[] {
  let present = setup.party?.lanes ?? [];
  let last = present;
  const bowledOn = new Set<number>();
  for (const event of events) {
    if (event.type === "game-changed") present = event.changes.party?.lanes ?? present;
    if (present.length > 0) last = present;
    if (event.type === "bowls") for (const lane of present) bowledOn.add(lane);
  }
  return [...(bowledOn.size > 0 ? bowledOn : last)];
}
