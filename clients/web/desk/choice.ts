// Which lane the clerk has chosen, and which games were started at this desk. Both outlast a change of tab.

import { useState } from "preact/hooks";
import type { Game } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";

/** A code lasts for an hour. The panel stops showing one a little sooner, so that it never shows a dead one. */
export const CODE_SHOWN_MS = 55 * 60_000;

export interface Sale {
  readonly gameId: string;
  readonly at: number;
}

/** A press of Play again. `before` is the finished game, as it was before that press sold anything. */
export interface Replay {
  readonly before: Game;
  readonly next: Game;
}

export interface LaneChoice {
  readonly lane?: number;
  /** Without a lane, it closes the panel. */
  readonly choose: (lane?: number) => void;
  /** The starts whose codes the panel shows. */
  readonly sales: readonly Sale[];
  /** Goes to the lane of a party that has just been started, and shows its code. */
  readonly showSale: (games: readonly Game[]) => void;
  readonly hideCode: (gameId: string) => void;
  /** This desk's last Play again, which the panel offers to undo. */
  readonly replay?: Replay;
  readonly setReplay: (replay?: Replay) => void;
}

export function useLaneChoice(): LaneChoice {
  const [lane, choose] = useState<number>();
  const [sales, setSales] = useState<readonly Sale[]>([]);
  const [replay, setReplay] = useState<Replay>();
  const showSale = (games: readonly Game[]) => {
    const now = Date.now();
    const added = games.map(({ id }) => ({ gameId: id, at: now }));
    setSales((earlier) => [...earlier.filter(({ at }) => now - at < CODE_SHOWN_MS), ...added]);
    choose(games[0]?.lanes?.[0]);
    location.hash = ADDRESSES.desk;
  };
  const hideCode = (ended: string) => setSales((all) => all.filter(({ gameId }) => gameId !== ended));
  return { lane, choose, sales, showSale, hideCode, replay, setReplay };
}
