// The client's calls for alleys, leagues and imports. Only on-demand screens make them, so they are not in the first load.

import { type ClientOptions, PinfallClient } from "../../client/index.ts";
import { clientOptions, type Device, deviceOptions } from "./device.ts";

/** Adds those calls to the device's client. */
export function completeClient({ client, store }: Device): void {
  const { alleys, cslam, imports, leagues } = new PinfallClient(deviceOptions(store));
  Object.assign(client, { alleys, cslam, imports, leagues });
}

/** A client that can create an account, an alley or a league with the operator's secret. */
export function creatorWith(creatorToken: ClientOptions["creatorToken"]): PinfallClient {
  return new PinfallClient(clientOptions(creatorToken));
}
