// Where an import goes: this device's account, or the alley whose desk it has open.

import type { PinfallClient } from "../../../client/index.ts";
import type { Target } from "../../../files/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import type { Device } from "../../shared/device.ts";

export interface Destination {
  readonly client: PinfallClient;
  readonly owner: Pick<Target, "account" | "alley">;
  /** The same on each of the owner's devices, so that importing a file again doubles nothing. */
  readonly secret: string;
  /** Where the games can be seen. */
  readonly address: string;
}

/** Gives nothing if the device has no such thing. */
export function destinationOf({ client, store }: Device, into: "account" | "desk"): Destination | undefined {
  const account = store.account.get();
  const alley = store.alley.get();
  if (into === "account")
    return account && { client, owner: { account: true }, secret: account.token, address: ADDRESSES.account };
  return alley && { client, owner: { alley }, secret: alley.token, address: ADDRESSES.desk };
}
