// How many requests a second each HTTP route takes.

import { ROUTES } from "../../functions/entry/routes.ts";
import type { Route } from "../../functions/http/route.ts";
import { createThrottleOf, type PinfallOptions, type Throttle, throttleOf } from "./options.ts";

/** Each takes no token and reads a whole floor, series or season, so these are where a stranger costs most. */
const WIDE_READS: readonly Route[] = [
  ROUTES.getBoard,
  ROUTES.getSeries,
  ROUTES.getStandings,
  ROUTES.getWeek,
  ROUTES.getMember,
];

/** Nothing for a route that has the stage's throttle. */
export function ownThrottleOf(route: Route, options: PinfallOptions): Throttle | undefined {
  if (route.lambda === "create") return createThrottleOf(options);
  // The burst stays, as a league's screens all ask when its night begins.
  const { rateLimit, burstLimit } = throttleOf(options);
  return WIDE_READS.includes(route) ? { rateLimit: rateLimit / 10, burstLimit } : undefined;
}
