// The context that every part of the front desk reads: the alley, its token and its lanes.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Ability } from "../../../domain/alley/staff.ts";
import type { Alley, BoardLane, Game, PinfallClient } from "../../client/index.ts";
import type { Connection } from "../shared/live.tsx";
import type { SavedAlley } from "../shared/store.ts";

export interface Desk {
  readonly client: PinfallClient;
  readonly ticket: SavedAlley;
  /**
   * The alley as last read. It has what `lanes` leaves out: the lanes' ids, and each game's number in its
   * series.
   */
  readonly alley: Alley;
  /**
   * The lanes as last reported by the alley's board, which is the server's live feed of every lane. Their
   * scores are up to date, unlike those in `alley`.
   */
  readonly lanes: readonly BoardLane[];
  readonly connection: Connection;
  /** Whether the role of whoever is signed in allows something. */
  readonly may: (ability: Ability) => boolean;
  /**
   * Waits for `request`, starts a refresh of the alley and its lanes, and returns the request's outcome. It
   * refreshes after a failure too, because a request that failed may still have taken effect.
   */
  readonly withRefresh: <Outcome>(request: Promise<Outcome>) => Promise<Outcome>;
}

/** A lane that has a game. A dialog keeps the lane as it was when the dialog opened. */
export type OccupiedLane = BoardLane & { readonly gameId: string };

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("A part of the desk was drawn outside DeskContext.");
  return desk;
}

/** Returns false for a lane that the alley never had, or that was removed while a dialog about it was open. */
export function hasLane({ alley, lanes }: Desk, number: number): boolean {
  return number <= (lanes.length || alley.laneCount);
}

/** Returns the numbers of the lanes that the game is on. */
export function lanesOfGame({ lanes }: Desk, gameId: string): number[] {
  return lanes.filter((lane) => lane.gameId === gameId).map(({ number }) => number);
}

/**
 * Returns the lane's game from the last read of the alley, so its balls may be out of date. Returns undefined for a
 * game that has just come to the lane, until the alley has been read again.
 */
export function lastReadGame({ lanes }: Alley, { gameId }: BoardLane): Game | undefined {
  return lanes.find(({ game }) => game && game.id === gameId)?.game;
}

/** Returns how many of the games sold have not started yet, or undefined for a series with no limit. */
export function gamesLeft(game?: Game): number | undefined {
  return game?.maxGames && Math.max(game.maxGames - game.series.number, 0);
}
