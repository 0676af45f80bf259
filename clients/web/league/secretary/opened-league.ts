// The league that the secretary's screen has open, and how the device finds a token that may change it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { isPinfallsRefusal, refusesToken } from "../../../client/errors.ts";
import type { AlleyTicket, League, LeagueTicket, PinfallClient } from "../../../client/index.ts";
import { type Query, type QueryKey, useCache } from "../../shared/cache.tsx";
import type { Device } from "../../shared/device.ts";
import { alleyLeaguesQuery, leagueKey, leagueQuery } from "../../shared/queries.ts";
import { adoptNextToken } from "../../shared/saved-request.ts";

export interface OpenedLeague {
  readonly client: PinfallClient;
  readonly league: League;
  readonly ticket: LeagueTicket;
  /** The alley whose desk is open on this device, if the league bowls there. */
  readonly alley?: AlleyTicket;
}

export const OpenedLeagueContext = createContext<OpenedLeague | undefined>(undefined);

export function useOpenedLeague(): OpenedLeague {
  const opened = useContext(OpenedLeagueContext);
  if (!opened) throw new Error("A part of the secretary's screens was drawn outside OpenedLeagueContext.");
  return opened;
}

/** Returns a function that reads the league from the server, shows it on every part of the screen, and returns it. */
export function useReread(): () => Promise<League> {
  const cache = useCache();
  const { id } = useOpenedLeague().league;
  return () => cache.read(leagueQuery(id));
}

interface Access {
  /** Absent if the device has no token for the league. */
  readonly ticket?: LeagueTicket;
  /**
   * The alley whose desk is open on this device, if the league bowls there. `ticket` then has the alley's
   * token.
   */
  readonly alley?: AlleyTicket;
  /** The user came by a secretary's link whose token the server refuses. */
  readonly staleLink: boolean;
}

export function accessKey(leagueId: string): QueryKey {
  return [...leagueKey(leagueId), "access"];
}

/** Finds the token with which this device may change the league: the open desk's, a saved one, or that of a link. */
export function accessQuery(device: Device, league: League): Query<Access> {
  return { key: accessKey(league.id), read: () => findAccess(device, league) };
}

async function findAccess(device: Device, league: League): Promise<Access> {
  const { store } = device;
  const { id } = league;
  const staleLink = !(await adoptLinkToken(device, league));
  await adoptReplacementIfStored(device, id);
  const saved = store.league(id).get();
  if (saved && saved.name !== league.name) store.league(id).set({ ...saved, name: league.name });
  const alley = league.atAlley && (await deskThatRuns(device, id));
  const token = alley?.token ?? saved?.token;
  return { alley, staleLink, ticket: token ? { id, token } : undefined };
}

/**
 * Saves the token of the link that the user came by. Returns false if the token is refused, and true if it
 * works or there was no link. The token is tried before it is saved, because an old link must not displace a
 * saved token that works.
 */
async function adoptLinkToken({ client, store }: Device, { id, name }: League): Promise<boolean> {
  const token = store.offeredLeague(id).get();
  if (token === undefined) return true;
  const works = /^[\w-]+$/.test(token) && (await isTokenAccepted(client, { id, token }));
  if (works && token !== store.league(id).get()?.token) store.league(id).set({ id, name, token });
  store.offeredLeague(id).set(undefined);
  return works;
}

// Suppose that a request to replace the token got no answer. If the new token works, the request did arrive,
// and the device switches to it. The request is never sent again from here.
async function adoptReplacementIfStored({ client, store }: Device, id: string): Promise<void> {
  const saved = store.league(id).get();
  if (saved?.nextToken && (await isTokenAccepted(client, { id, token: saved.nextToken })))
    adoptNextToken(store.league(id), saved.nextToken);
}

async function deskThatRuns({ client, store }: Device, id: string): Promise<AlleyTicket | undefined> {
  const alley = store.alley.get();
  if (!alley) return undefined;
  const leagues = await alleyLeaguesQuery(alley)
    .read(client)
    .catch((failure: unknown) => (isPinfallsRefusal(failure) ? [] : Promise.reject(failure)));
  return leagues.some((league) => league.id === id) ? alley : undefined;
}

// Reading a league needs no token, so the only way to try a token is to send an empty change.
function isTokenAccepted({ leagues }: PinfallClient, ticket: LeagueTicket): Promise<boolean> {
  return leagues.change(ticket, {}).then(
    () => true,
    (failure: unknown) =>
      isPinfallsRefusal(failure) && refusesToken(failure) ? false : Promise.reject(failure),
  );
}
