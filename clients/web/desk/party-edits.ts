// Changes a party's game while its balls are being bowled, and while other desks may be changing it too.

import type { AlleyGame, Game, Ticket } from "../../client/index.ts";
import { failureInWords, hasStatus } from "../shared/controls/attempt.tsx";
import type { Desk } from "./desk.ts";

const MOST_TRIES = 6;

/** Reads the latest game of the series that `gameId` is in. A next game that has been deleted does not count. */
export async function readLatest(desk: Desk, gameId: string): Promise<AlleyGame> {
  const read = await desk.client.alleys.getGame(desk.ticket, gameId);
  const { next } = read.game.series;
  if (!next) return read;
  return readLatest(desk, next).catch((failure) => (hasStatus(failure, 404) ? read : Promise.reject(failure)));
}

/**
 * Gives `edit` the party's latest game, and a ticket that names its version. A ball raises the version too, so a
 * stale edit is made again on the newer game. `edit` must throw if what it changes is no longer as the clerk saw it.
 */
export async function editLatest<Edited>(
  desk: Desk,
  gameId: string,
  edit: (game: Game, ticket: Ticket) => Promise<Edited> | Edited,
): Promise<Edited> {
  for (let tries = 1; ; tries++) {
    const { game } = await readLatest(desk, gameId);
    try {
      return await edit(game, { id: game.id, token: desk.ticket.token, version: game.version });
    } catch (failure) {
      if (!hasStatus(failure, 412) || tries === MOST_TRIES) throw failure;
    }
  }
}

/**
 * Reads the game, and throws if it has left the lane. While a dialog is open, another desk may move the game, or the
 * party may press Play again.
 */
export async function requireGameOnLane({ client, ticket }: Desk, gameId: string, lane: number) {
  const read = await client.alleys.getGame(ticket, gameId);
  if (read.lanes.includes(lane)) return read;
  throw new Error(`That game has already left lane ${lane}. Close this, and look at the lane again.`);
}

/** Returns a `catch` for a later step of an action. Its error begins with what the earlier steps have done. */
export function afterDoing(done: string): (failure: Error) => never {
  return (failure) => {
    throw new Error(`${done} ${failureInWords(failure)}`, { cause: failure });
  };
}
