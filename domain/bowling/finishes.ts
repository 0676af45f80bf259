// The moments at which a game got its final totals, which an operator's app is told of.

import { type GameLog, type GameState, versionsOf } from "./game.ts";
import type { Metadata } from "./metadata.ts";
import { scoreOf } from "./total-only.ts";
import { whoseTurn } from "./turn.ts";

export interface Finish {
  readonly version: number;
  readonly metadata: Metadata;
  /** Scratch scores, in the players' order. */
  readonly totals: readonly number[];
}

/**
 * Returns each version from `from` on in which the game finished, finished again after being reopened, or had its final
 * totals changed. `first` is the version at which the game was created.
 */
export function finishesOf(log: GameLog, from: number, first = 0): Finish[] {
  const versions = versionsOf(log);
  const start = Math.max(from, first);
  let before = start > first ? finalTotalsOf(versions[start - 1]) : undefined;
  return versions.slice(start).flatMap((game, index) => {
    const totals = finalTotalsOf(game);
    const isNews = totals && String(totals) !== String(before);
    before = totals;
    return isNews ? { version: start + index, metadata: game.metadata ?? {}, totals } : [];
  });
}

function finalTotalsOf(game?: GameState): number[] | undefined {
  if (!game || whoseTurn(game)) return undefined;
  return game.players.map((player) => scoreOf(player, game.scoring));
}
