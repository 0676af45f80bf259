// Where an import goes: this device's account, or the alley whose front desk is open on it.

import type { AlleyTicket } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { cacheOf, type QueryKey } from "../../shared/cache.tsx";
import { accountToken, type Device } from "../../shared/device.ts";
import { alleyKey } from "../../shared/queries.ts";
import { accountKey, savedHistory } from "../account/account.ts";
import type { Credentials } from "./orders.ts";

export interface Destination {
  /** Undefined for an account. */
  readonly alley?: AlleyTicket;
  /** The account's name. Undefined for an alley. */
  readonly ownName?: string;
  /** The prefix of everything that the page has read about the account or the alley. */
  readonly key: QueryKey;
  /** The link to the screen that shows the imported games. */
  readonly games: { readonly address: string; readonly text: string };
  readonly credentials: () => Promise<Credentials>;
  /** Drops what the device knows of the games. Call it before and after a change, as the user may leave in between. */
  readonly refresh: () => Promise<void>;
}

/** Returns undefined if the device has no account, or no open front desk, whichever `into` asks for. */
export function destinationOf(device: Device, into: "account" | "desk"): Destination | undefined {
  return into === "account" ? accountOn(device) : alleyOn(device);
}

function accountOn(device: Device): Destination | undefined {
  const { store } = device;
  const account = store.account.get();
  if (!account) return undefined;
  const key = accountKey(account);
  return {
    ownName: account.name,
    key,
    games: { address: ADDRESSES.account, text: "See my games" },
    credentials: async () => ({ account: await accountToken(store), creatorToken: store.secret.get() }),
    refresh: () => {
      savedHistory(store).set(undefined);
      return cacheOf(device).refresh(key);
    },
  };
}

function alleyOn(device: Device): Destination | undefined {
  const { store } = device;
  const alley = store.alley.get();
  if (!alley) return undefined;
  const key = alleyKey(alley.id);
  return {
    alley,
    key,
    games: { address: ADDRESSES.desk, text: "Go to the desk" },
    credentials: async () => ({ alley: store.alley.get() }),
    refresh: () => cacheOf(device).refresh(key),
  };
}
