// What every part of the front desk works with.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Alley, AlleyTicket, BoardLane, Game, PinfallClient } from "../../client/index.ts";

export interface Desk {
  readonly client: PinfallClient;
  readonly ticket: AlleyTicket;
  /** As last read. It has what the board leaves out: the lanes' ids, and each game's place in its series. */
  readonly alley: Alley;
  /** As last pushed. */
  readonly lanes: readonly BoardLane[];
  /** Passes on a change's outcome, and looks at the alley again whatever that is. */
  readonly change: <Outcome>(made: Promise<Outcome>) => Promise<Outcome>;
}

/** A lane with a game, as it was when the user chose what to do with it. */
export type TakenLane = BoardLane & { readonly gameId: string };

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("A part of the desk was drawn outside DeskContext.");
  return desk;
}

export function stateOf({ closed, status }: BoardLane): string {
  return closed ? "closed" : (status ?? "free");
}

export function lanesShowing({ lanes }: Desk, gameId: string): number[] {
  return lanes.filter((lane) => lane.gameId === gameId).map(({ number }) => number);
}

/** Its balls may be out of date. Gives nothing for a moment after a game comes to the lane. */
export function gameAsRead({ lanes }: Alley, { gameId }: BoardLane): Game | undefined {
  return lanes.find(({ game }) => game && game.id === gameId)?.game;
}

/** How many of the games sold are still to start. Gives nothing for a series with no limit. */
export function gamesLeft(game?: Game): number | undefined {
  return game?.maxGames && Math.max(game.maxGames - game.series.number, 0);
}

/** Another desk, or the party's own Play again, may have got there while a dialog was open. */
export async function requireStillThere({ client, ticket }: Desk, lane: TakenLane): Promise<Game> {
  const { game, lanes } = await client.alleys.getGame(ticket, lane.gameId);
  if (lanes.includes(lane.number)) return game;
  throw new Error(`That game has already left lane ${lane.number}. Close this, and look at the lane again.`);
}
