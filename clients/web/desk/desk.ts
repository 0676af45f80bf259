// The context that every part of the front desk reads: the alley, its token and its lanes.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Ability } from "../../../domain/alley/staff.ts";
import type { Alley, BoardLane, League, PinfallClient } from "../../client/index.ts";
import type { QueryResult } from "../shared/cache.tsx";
import type { Connection } from "../shared/live.tsx";
import type { SavedAlley } from "../shared/store.ts";
import type { LaneChoice } from "./choice.ts";

export interface Desk {
  readonly client: PinfallClient;
  readonly ticket: SavedAlley;
  /** The alley as last read, for its settings and its lanes' ids. The games in it may be long out of date. */
  readonly alley: Alley;
  /** The lanes as last reported by the alley's board, which is the server's live feed of every lane. */
  readonly lanes: readonly BoardLane[];
  /** The alley's leagues. They are read again when the board says that their nights have changed. */
  readonly leagues: QueryResult<League[]>;
  readonly choice: LaneChoice;
  readonly connection: Connection;
  /** Whether the role of whoever is signed in allows something. */
  readonly may: (ability: Ability) => boolean;
  /**
   * Waits for `request`, starts a refresh of what it may have changed, and returns the request's outcome. It
   * refreshes after a failure too, because a request that failed may still have taken effect.
   */
  readonly withRefresh: <Outcome>(request: Promise<Outcome>) => Promise<Outcome>;
}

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
