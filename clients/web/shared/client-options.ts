// The settings of every API client that the page makes.

import type { ClientOptions } from "../../client/index.ts";

/** The page makes fewer attempts than the default, because a person is waiting for each answer. */
export function clientOptions(
  creatorToken: ClientOptions["creatorToken"],
  account?: ClientOptions["account"],
): ClientOptions {
  return { url: location.origin, attempts: 3, creatorToken, account };
}
