// The account on this device: the actions that change it, and the cache keys of what is read about it.

import { seatOf } from "../../../../domain/index.ts";
import type { Account, ChangeOptions, MyGame, PinfallClient } from "../../../client/index.ts";
import type { Cache, Query, QueryKey } from "../../shared/cache.tsx";
import type { Device } from "../../shared/device.ts";
import { replaceToken } from "../../shared/saved-request.ts";
import type { DeviceStore, SavedAccount, SavedGame, Slot } from "../../shared/store.ts";
import { clientWith } from "../../shared/whole-client.ts";

const STATISTICS_LAG_MS = 4000;

export type AccountId = Pick<Account, "bowlerId">;

interface SavedHistory extends AccountId {
  readonly answers: Readonly<Record<string, { readonly at: string; readonly answer: unknown }>>;
}

/** What My games last read, to show when there is no signal. It leaves the device with its account. */
export function savedHistory(store: DeviceStore): Slot<SavedHistory> {
  return store.onDevice("pinfall.history");
}

/** The prefix of everything that is read about the account. */
export function accountKey({ bowlerId }: AccountId): QueryKey {
  return ["account", bowlerId];
}

/** The prefix of the account's lists of whole games. */
export function myGamesKey(account: AccountId): QueryKey {
  return [...accountKey(account), "games"];
}

/** The prefix of all that comes from the account's results: its evenings, its figures and its friends. */
export function myStatisticsKey(account: AccountId): QueryKey {
  return [...accountKey(account), "statistics"];
}

/**
 * The server adds a game to the statistics a moment after the game's last ball, or after a player in it is
 * claimed for the account. A read that comes straight after either may lack the game, so this reads the
 * statistics once more, a little later. Returns a function that cancels that read.
 */
export function refreshStatisticsLater(
  cache: Cache,
  account: AccountId,
  afterMs = STATISTICS_LAG_MS,
): () => void {
  const timer = setTimeout(() => cache.refresh(myStatisticsKey(account)), afterMs);
  return () => clearTimeout(timer);
}

/**
 * Returns what to save so that the device scores `game` with the account's token. The account may score for everyone
 * in a game that it created, and for its own player in a game that it joined. For any other, this returns undefined.
 */
export function accountAccess({ bowlerId }: AccountId, game: MyGame): Omit<SavedGame, "id"> | undefined {
  const player = game.players.find(({ number }) => number === game.me);
  const me = player && seatOf(game.series.number, player);
  return game.made || me ? { account: bowlerId, me, seat: game.made ? undefined : me } : undefined;
}

/**
 * Creates an account, saves it on the device and returns it. Returns undefined if the device has an account
 * already, or got one during the request: another tab may have signed in, and that account's token must not be
 * overwritten.
 */
export async function signUp(
  { store }: Device,
  creator: PinfallClient,
  name: string,
  options: ChangeOptions,
): Promise<SavedAccount | undefined> {
  const created = store.account.get() ? undefined : await creator.me.create({ name }, options);
  if (!created || store.account.get()) return undefined;
  const account: SavedAccount = { ...created, linkToSave: "due" };
  store.account.set(account);
  return account;
}

/** Signs out of any other account, saves this one, and retries the games that were waiting for its token. */
export async function signIn(device: Device, account: SavedAccount): Promise<void> {
  const { store, outboxes } = device;
  if (store.account.get()?.bowlerId !== account.bowlerId) await signOut(device);
  store.account.set(account);
  // My games opens without waiting for these, so that it sees them go and reads again. An outbox shows its own failure.
  for (const saved of store.games())
    if (saved.account === account.bowlerId)
      outboxes
        .holding(saved.id)
        ?.retry()
        .catch(() => undefined);
}

/** Reads the account from the server and saves its name, which another device may have changed. */
export function accountQuery({ store }: Device, id: AccountId): Query<Account> {
  const read = async ({ me }: PinfallClient) => {
    const account = await me.get();
    const saved = store.account.get();
    if (saved?.bowlerId === account.bowlerId) store.account.set({ ...saved, name: account.name });
    return account;
  };
  return { key: [...accountKey(id), "account"], read };
}

/** Gives the account another token, and so another link. That signs every other device out. */
export function replaceAccountToken({ store }: Device): Promise<string> {
  // The request must be signed with the token that it replaces, on a retry too. The device's own client will
  // not do: it first asks the server whether the new token works, and might then sign with the new token.
  const client = clientWith(undefined, store.account.get()?.token);
  return replaceToken(store.account, (nextToken) => client.me.replaceToken(nextToken));
}

/** Removes the account from the device, together with its games. A game with unsent changes stays. */
export async function signOut({ store, outboxes }: Device): Promise<void> {
  const leaving = store.account.get();
  if (!leaving) return;
  for (const { id, account, me, freed } of store.games()) {
    if (account === leaving.bowlerId && (await outboxes.isAllSent(id))) await outboxes.remove(id);
    else if (me || freed) store.saveGame({ id, me: undefined, freed: undefined });
  }
  savedHistory(store).set(undefined);
  store.account.set(undefined);
}

/**
 * Deletes the account on the server, and removes its games from the device so that no copy of the name stays
 * there. Unsent balls are sent first, because a game in which a friend's account plays outlives this account.
 * If a stored game still has unsent changes after that, it stays on the device.
 */
export async function deleteAccount(device: Device, { bowlerId }: AccountId): Promise<void> {
  const { client, store, outboxes } = device;
  if (store.account.get()?.bowlerId !== bowlerId)
    throw new Error("Another tab has signed out. Reload the page.");
  const played = store.games().filter(({ account, me }) => account === bowlerId || me);
  await Promise.all(played.map(({ id }) => outboxes.holding(id)?.flush()));
  await client.me.delete();
  for (const { id } of played) {
    const { waiting, stored } = outboxes.holding(id)?.state ?? {};
    if (!waiting || !stored) await outboxes.remove(id);
  }
  await signOut(device);
}
