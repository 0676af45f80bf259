// Lets a call pass over the refusals that it expects. It is apart from errors.ts, which the page's first load has.

import { PinfallError } from "./errors.ts";

/** Returns a handler that swallows the API's errors with these codes, and rethrows any other. */
export function ignoring(...codes: readonly PinfallError["code"][]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof PinfallError && codes.includes(error.code)) return undefined;
    throw error;
  };
}
