// Lists what `discard` would drop, for a confirmation. It is apart from the outbox, so that a page can load it later.

import type { MarkedBall } from "../../../domain/bowling/notation.ts";
import { unsendableIn } from "./discard.ts";
import { markFrame } from "./frames.ts";
import { currentPlan } from "./merge.ts";
import type { Outbox } from "./outbox.ts";
import { isFrameEdit, lastEditOfEachFrame } from "./queue.ts";
import { changeInWords } from "./undo.ts";

/** What `discard` would drop from one game. */
export interface Loss {
  /** The game's number in its series. */
  readonly game: number;
  /** True if the game itself would go, because only this device has it. */
  readonly whole: boolean;
  /** Each frame that would lose an edit, with its balls as they were entered here. */
  readonly frames: readonly {
    readonly name: string;
    readonly frame: number;
    readonly balls: readonly MarkedBall[];
  }[];
  /** How many of those balls were entered one by one and are not sent. */
  readonly balls: number;
  /** Everything else, each in words such as "adding Mei". */
  readonly changes: readonly string[];
}

/** Returns exactly what `outbox.discard()` would drop now, for each game that would lose something. */
export function lossesOf(outbox: Outbox): Loss[] {
  const { queue, actions, games, keepsNext } = unsendableIn(outbox.queue);
  const rules = currentPlan(queue).end.game;
  return queue.games.flatMap((queued) => {
    const whole = games.includes(queued);
    const lost = queued.actions.filter((action) => whole || actions.includes(action));
    const frames = lastEditOfEachFrame(lost).map(({ name, frame, now }) => ({
      name,
      frame,
      balls: markFrame(rules, now),
    }));
    const changes = [
      ...(queued.number === keepsNext ? [`undoing the start of game ${keepsNext + 1}`] : []),
      ...(whole && queued.players ? ["the scores that it began with"] : []),
      ...lost.flatMap((action) => (isFrameEdit(action) ? [] : changeInWords(action))),
    ];
    const balls = lost.filter(({ type }) => type === "ball").length;
    return whole || frames.length + changes.length > 0
      ? { game: queued.number, whole, frames, balls, changes }
      : [];
  });
}
