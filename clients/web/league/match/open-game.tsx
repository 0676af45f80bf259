// Opens a league's game on this device with the league's ticket, and takes that access away again.

import type { LeagueTicket } from "../../../client/index.ts";
import { type Device, useStore } from "../../shared/device.ts";
import { ScoreButton, type ScoreButtonProps } from "../../shared/game-actions.tsx";

/** Its `address` is `ADDRESSES.score` to follow the series, or `ADDRESSES.correct` to stay on that game. */
export function OpenGame({ ticket, ...button }: Omit<ScoreButtonProps, "league"> & { ticket: LeagueTicket }) {
  const isDesks = ticket.token === useStore().alley.get()?.token;
  return <ScoreButton {...button} league={isDesks ? undefined : ticket.id} />;
}

/** True if forgetting the league would lose something that was entered in one of its games. */
export function hasUnsentFor({ store, outboxes }: Device, leagueId: string): boolean {
  return store.games().some(({ id, league }) => league === leagueId && outboxes.waitingIn(id) > 0);
}

/** Forgets a league's token, and the games that it opened. Those that the desk's opened go when it closes. */
export async function leaveLeague({ store, outboxes }: Device, leagueId: string): Promise<void> {
  for (const { id, league } of store.games()) if (league === leagueId) await outboxes.remove(id);
  store.league(leagueId).set(undefined);
}
