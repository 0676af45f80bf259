// Balls that are entered ahead of their turn. In rotation order the server takes a ball only when its player is up,
// so a phone that scores for one player keeps such balls until the other players' have arrived.

import { type ExpectedGame, replay, type SendPlan } from "./merge.ts";
import { type Action, editsSameFrame, type FrameEdit, isAhead } from "./queue.ts";

/** A plan's blocked actions, divided by whether the user sees them on the scoresheet. */
export interface ShownGame {
  /** The plan's `end`, with the `ahead` edits applied. It is `end` itself if there are none. */
  readonly shown: ExpectedGame;
  /** The edits that were entered ahead, and wait only for other players' balls. */
  readonly ahead: readonly Action[];
  /** The other blocked actions. */
  readonly held: readonly Action[];
}

export function shownIn({ queued, end, blocked }: SendPlan): ShownGame {
  const waiting = blocked.map(({ action }) => action);
  const entered = waiting.filter(isAhead);
  const free = replay(queued, inAnyOrder(end), entered);
  if (free.ready.length === 0) return { shown: end, ahead: [], held: waiting };
  const ahead = entered.filter((edit) => !free.blocked.some(({ action }) => action === edit));
  return {
    shown: { ...free.end, game: { ...free.end.game, order: end.game.order } },
    ahead,
    held: waiting.filter((action) => !ahead.includes(action)),
  };
}

/**
 * Returns the held edits that `edit` takes the place of. Suppose that Bob's strike is held back, so his frame looks
 * empty, and the user enters a 3 there. Keeping both would make the user's two entries a dispute with each other.
 */
export function replacedBy(edit: FrameEdit, plan: SendPlan): Action[] {
  const isDisputed = plan.blocked.some(
    ({ action, disagreement }) => disagreement && editsSameFrame(action, edit),
  );
  return isDisputed ? [] : shownIn(plan).held.filter((action) => editsSameFrame(action, edit));
}

/** Returns the game under rules that let any player bowl next. A pair of lanes allows that already. */
export function inAnyOrder(expected: ExpectedGame): ExpectedGame {
  const { game } = expected;
  return game.order === "rotation" ? { ...expected, game: { ...game, order: "free" } } : expected;
}
