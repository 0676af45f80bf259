// The calls that only on-demand code makes, such as those for alleys and leagues. The build adds this file to all such code.

import { type ClientOptions, PinfallClient } from "../../client/index.ts";
import { clientOptions } from "./client-options.ts";
import { type Device, deviceOptions } from "./device.ts";

/** Gives the device's client every group of calls that a `PinfallClient` has. */
export function completeClient({ client, store }: Device): void {
  Object.assign(client, new PinfallClient(deviceOptions(store)));
}

/** A client with other credentials than the device's, such as the operator's secret. */
export function clientWith(
  creatorToken: ClientOptions["creatorToken"],
  account?: ClientOptions["account"],
): PinfallClient {
  return new PinfallClient(clientOptions(creatorToken, account));
}
