// Brings an account to this device, and takes it off again.

import type { ChangeOptions, PinfallClient } from "../../../client/index.ts";
import type { Device } from "../../shared/device.ts";
import type { SavedAccount } from "../../shared/store.ts";

/** Gives nothing if the device has an account by now, as another tab's must not be overwritten. */
export async function signUp(
  { store }: Device,
  creator: PinfallClient,
  name: string,
  options: ChangeOptions,
): Promise<SavedAccount | undefined> {
  const account = store.account.get() ? undefined : await creator.me.create({ name }, options);
  if (store.account.get()) return undefined;
  store.account.set(account);
  return account;
}

/** What was left waiting for this account is sent. */
export async function signIn(device: Device, account: SavedAccount): Promise<void> {
  const { store, outboxes } = device;
  if (store.account.get()?.bowlerId !== account.bowlerId) await signOut(device);
  store.account.set(account);
  for (const saved of store.games())
    if (saved.account === account.bowlerId) await outboxes.holding(saved.id)?.retry();
}

/** The account's games leave the device with it, but never one that has something to send. */
export async function signOut({ store, outboxes }: Device): Promise<void> {
  const leaving = store.account.get();
  if (!leaving) return;
  for (const { id, account, me } of store.games()) {
    if (account === leaving.bowlerId && (await outboxes.isAllSent(id))) await outboxes.remove(id);
    else if (me) store.saveGame({ id, me: undefined });
  }
  store.account.set(undefined);
}

/** What waits is sent first, as a friend's account may keep that game. No copy of the name stays on the device. */
export async function deleteAccount(device: Device, { bowlerId }: SavedAccount): Promise<void> {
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
