// The league that the secretary's screen has open, and how the device finds a token that may change it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { may } from "../../../../domain/alley/staff.ts";
import { isPinfallsRefusal, refusesToken } from "../../../client/errors.ts";
import type { League, LeagueTicket, PinfallClient, PinfallError } from "../../../client/index.ts";
import { type Query, type QueryKey, useCache } from "../../shared/cache.tsx";
import { whyShutOut } from "../../shared/desk-access.tsx";
import type { Device } from "../../shared/device.ts";
import { alleyLeaguesQuery, leagueKey, leagueQuery } from "../../shared/queries.ts";
import type { DeviceStore, SavedAlley, SavedLeague } from "../../shared/store.ts";
import { adoptNextToken } from "../../shared/store.ts";

export interface OpenedLeague {
  readonly client: PinfallClient;
  readonly league: League;
  readonly ticket: LeagueTicket;
  /** The alley whose desk is open on this device, if the league bowls there. */
  readonly alley?: SavedAlley;
  /** True if the desk knows that the secretary's link ended with the link that it was made with. */
  readonly tokenEnded?: boolean;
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
  /** The id of the alley whose desk is open on this device, if the league bowls there. */
  readonly desk?: string;
  /** Why the server no longer lets this device's desk in, if the league bowls at an alley. */
  readonly deskShutOut?: string;
  /** The desk's list of leagues says that the league's own token ended with the link that it was made with. */
  readonly tokenEnded?: boolean;
  /** The league's own token as this device has saved it, and the server's reason, if that token is refused. */
  readonly dead?: { readonly token: string; readonly why: string };
  /** The user came by a secretary's link whose token the server refuses. */
  readonly staleLink: boolean;
}

export function accessKey(leagueId: string): QueryKey {
  return [...leagueKey(leagueId), "access"];
}

/** Finds out how this device may change the league: by the open desk, a saved token, or that of a link. */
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
  const refusal = saved && (await tryAndMend(device, saved, store.leagues()));
  const desk = league.atAlley && (await deskThatRuns(device, id));
  return { ...desk, staleLink, dead: refusal && { token: saved.token, why: refusal.message } };
}

/**
 * Returns the tickets that `access` allows, with the tokens that are saved now. Another tab may have closed the desk,
 * replaced a link or forgotten the league since `access` was found.
 */
export function ticketsFor(
  store: DeviceStore,
  id: string,
  { desk, dead }: Access,
): Partial<Pick<OpenedLeague, "ticket" | "alley">> {
  const saved = store.alley.get();
  const alley = saved?.id === desk ? saved : undefined;
  const own = store.league(id).get()?.token;
  // A clerk who is also the league's secretary can do more with the league's own token.
  const deskDoesAll = alley && may(alley.role ?? "owner", "editLeague");
  const token = own && own !== dead?.token && !deskDoesAll ? own : alley?.token;
  return { alley, ticket: token ? { id, token } : undefined };
}

/**
 * Saves the token of the link that the user came by. Returns false if the token is refused, and true if it
 * works or there was no link. The token is tried before it is saved, because an old link must not displace a
 * saved token that works.
 */
async function adoptLinkToken({ client, store }: Device, { id, name }: League): Promise<boolean> {
  const token = store.offeredLeague(id).get();
  if (token === undefined) return true;
  const works = /^[\w-]+$/.test(token) && !(await refusalOf(client, { id, token }));
  if (works && token !== store.league(id).get()?.token) store.league(id).set({ id, name, token });
  store.offeredLeague(id).set(undefined);
  return works;
}

// Suppose that a request to replace the token got no answer. If the new token works, the request did arrive,
// and the device switches to it. The request is never sent again from here.
async function adoptReplacementIfStored({ client, store }: Device, id: string): Promise<void> {
  const saved = store.league(id).get();
  if (saved?.nextToken && !(await refusalOf(client, { id, token: saved.nextToken })))
    adoptNextToken(store.league(id), saved.nextToken);
}

/**
 * Replacing a league's token gives the same new token to the next seasons that were made with the old one. This gives
 * it to those that are saved on this device, which must happen before the device forgets the league.
 */
export async function passTokenToNextSeasons(device: Device, { id, nextSeasons }: League): Promise<void> {
  const own = device.store.league(id).get();
  if (!own || !nextSeasons) return;
  for (const other of device.store.leagues()) if (other.id !== id) await tryAndMend(device, other, [own]);
}

// Returns why a saved token is refused. But if the league now has the token of one of `earlierSeasons`, the device
// switches to that. The server does not say which leagues follow from which, so the only way to tell is to try.
async function tryAndMend(
  { client, store }: Device,
  { id, name, token: saved }: SavedLeague,
  earlierSeasons: readonly SavedLeague[],
): Promise<PinfallError | undefined> {
  const refusal = await refusalOf(client, { id, token: saved }).catch(unlessDeleted);
  const tokens = new Set(
    refusal && earlierSeasons.flatMap(({ token, nextToken = token }) => [token, nextToken]),
  );
  for (const token of tokens)
    if (token !== saved && !(await refusalOf(client, { id, token })))
      return void store.league(id).set({ id, name, token, linkToSave: "due" });
  return refusal;
}

function unlessDeleted(failure: unknown): undefined {
  if (!isPinfallsRefusal(failure) || failure.status !== 404) throw failure;
}

async function deskThatRuns(
  { client, store }: Device,
  id: string,
): Promise<Pick<Access, "desk" | "deskShutOut" | "tokenEnded">> {
  const alley = store.alley.get();
  if (!alley) return {};
  try {
    const leagues = await alleyLeaguesQuery(alley).read(client);
    const listed = leagues.find((league) => league.id === id);
    return listed ? { desk: alley.id, tokenEnded: listed.tokenEnded } : {};
  } catch (failure) {
    if (!isPinfallsRefusal(failure)) throw failure;
    return { deskShutOut: whyShutOut(alley, failure) };
  }
}

// Returns undefined if the server accepts the token. Reading a league needs no token, so the only way to try one is to
// send an empty change. Its idempotency key is always the same, so that a repeat writes nothing.
function refusalOf({ leagues }: PinfallClient, { id, token }: LeagueTicket): Promise<PinfallError | undefined> {
  return leagues.change({ id, token }, {}, { key: "trying-a-token" }).then(
    () => undefined,
    (failure: unknown) =>
      isPinfallsRefusal(failure) && refusesToken(failure) ? failure : Promise.reject(failure),
  );
}
