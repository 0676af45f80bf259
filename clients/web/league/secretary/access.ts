// Finds the token with which this device may run a league: the open desk's, its own, or that of a link.

import { isPinfallsRefusal, refusesToken } from "../../../client/errors.ts";
import type { AlleyTicket, League, LeagueTicket, PinfallClient } from "../../../client/index.ts";
import type { Device } from "../../shared/device.ts";
import { alleyLeaguesQuery } from "../../shared/queries.ts";

export interface Access {
  readonly league: League;
  /** Without one, the device may only read. */
  readonly ticket?: LeagueTicket;
  /** The desk that is open on this device, if the league bowls there. The ticket then has its token. */
  readonly alley?: AlleyTicket;
  /** The link that led here has a token that the league refuses. */
  readonly staleLink: boolean;
}

export async function openLeague(device: Device, id: string): Promise<Access> {
  const { client, store } = device;
  const league = await client.leagues.get(id);
  const staleLink = !(await takeOffer(device, league));
  await settleReplacement(device, id);
  const saved = store.league(id).get();
  if (saved && saved.name !== league.name) store.league(id).set({ ...saved, name: league.name });
  const alley = league.atAlley && (await deskOf(device, id));
  const token = alley?.token ?? saved?.token;
  return { league, alley, staleLink, ticket: token ? { id, token } : undefined };
}

/** False if there was a link's token, and it was refused. An old link must not displace a token that works. */
async function takeOffer({ client, store }: Device, { id, name }: League): Promise<boolean> {
  const token = store.offeredLeague(id).get();
  if (token === undefined) return true;
  const works = /^[\w-]+$/.test(token) && (await opens(client, { id, token }));
  if (works && token !== store.league(id).get()?.token) store.league(id).set({ id, name, token });
  store.offeredLeague(id).set(undefined);
  return works;
}

// A replacement that got no answer is never sent again from here. It is only adopted, if it did arrive.
async function settleReplacement({ client, store }: Device, id: string): Promise<void> {
  const saved = store.league(id).get();
  if (saved?.nextToken && (await opens(client, { id, token: saved.nextToken })))
    store.league(id).set({ id, name: saved.name, token: saved.nextToken });
}

async function deskOf({ client, store }: Device, id: string): Promise<AlleyTicket | undefined> {
  const alley = store.alley.get();
  if (!alley) return undefined;
  const leagues = await alleyLeaguesQuery(alley)
    .read(client)
    .catch((failure: unknown) => (isPinfallsRefusal(failure) ? [] : Promise.reject(failure)));
  return leagues.some((league) => league.id === id) ? alley : undefined;
}

// Reading a league takes no token, so the only way to try one is a change of nothing.
function opens({ leagues }: PinfallClient, ticket: LeagueTicket): Promise<boolean> {
  return leagues.change(ticket, {}).then(
    () => true,
    (failure: unknown) =>
      isPinfallsRefusal(failure) && refusesToken(failure) ? false : Promise.reject(failure),
  );
}
