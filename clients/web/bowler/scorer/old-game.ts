// Keeps a stray tap from reopening an old game, which would take it out of everybody's average.

import { useMemo, useState } from "preact/hooks";
import { isOldGame } from "../../../../domain/bowling/past-series.ts";
import type { Game } from "../../../client/index.ts";
import type { Scorer } from "./scorer.ts";

/** True if the game was bowled on an earlier visit, or typed in afterwards. A league's game grows old like any other. */
export function isOld(game: Game): boolean {
  return isOldGame(game, Date.now() - Date.parse(game.playedAt));
}

/**
 * Returns `undo`, or undefined if it must not be offered. In a finished game that is old, Undo cancels only what was
 * entered since this screen first showed the game as old.
 */
export function useGuardedUndo(scorer: Scorer, undo?: () => void): (() => void) | undefined {
  const { outbox, game } = scorer;
  const [, setRefusedAt] = useState(0);
  const wasOld = isOld(game);
  const lastOldSerial = useMemo(() => outbox.queue.serial, [outbox, wasOld]);
  if (!undo || (wasOld && !mayUndoInOldGame(scorer, lastOldSerial))) return undefined;
  // The screen may have been left open overnight, so the game's age is judged again at the tap.
  return () => (isOld(game) === wasOld ? undo() : setRefusedAt(Date.now()));
}

function mayUndoInOldGame({ outbox, game }: Scorer, lastOldSerial: number): boolean {
  const { undoable } = outbox.state;
  // The teams of a league may finish a game that was ended early on another day.
  if (game.status === "playing" || (game.league && undoable?.type === "end")) return true;
  const newest = outbox.queue.deeds.at(-1);
  // Unless this entry is within Undo's reach, Undo would take back the game's last ball.
  const isInReach = newest?.game === game.series.number && !newest.before && !undoable?.overtaken;
  return isInReach && newest.action.serial > lastOldSerial;
}
