// Every feature's routes in one table, which the stack, the local gateway, the OpenAPI document and the
// client's types read. The package publishes its declarations, so it must import no type from AWS, even indirectly.

import * as accounts from "../../accounts/contract.ts";
import * as alleys from "../../alleys/contract.ts";
import * as bookings from "../../bookings/contract.ts";
import * as bowlers from "../../bowlers/contract.ts";
import * as cslam from "../../cslam/contract.ts";
import * as games from "../../games/contract.ts";
import type { Route } from "../../http/route.ts";
import * as imports from "../../imports/contract.ts";
import * as leagues from "../../leagues/contract.ts";
import * as members from "../../leagues/member-contract.ts";
import * as lineage from "../../lineage/contract.ts";
import * as pinsetters from "../../pinsetters/contract.ts";
import * as staff from "../../staff/contract.ts";
import * as about from "./about.ts";

/**
 * All that the contracts export: their routes, and the schemas of request bodies that are declared beside them.
 */
export const CONTRACTS = {
  ...games,
  ...accounts,
  ...pinsetters,
  ...alleys,
  ...lineage,
  ...bookings,
  ...staff,
  ...bowlers,
  ...leagues,
  ...members,
  ...imports,
  ...cslam,
  ...about,
};

type Contracts = typeof CONTRACTS;
export type Routes = {
  [Name in keyof Contracts as Contracts[Name] extends Route ? Name : never]: Contracts[Name];
};

export const ROUTES = Object.fromEntries(
  Object.entries(CONTRACTS).filter(([, declared]) => "method" in declared),
) as Routes;

/**
 * The descriptions of the routes' tags, in the OpenAPI document's order. A generated client has a class for
 * each.
 */
export const TAGS: Readonly<Record<Routes[keyof Routes]["tag"], string>> = {
  Games: "One game of bowling.",
  Series: "The same people's games, one after another.",
  Invitations: "Codes that let others score.",
  Accounts: "A person and their games.",
  Alleys: "An alley, its lanes and its games.",
  Bookings: "An alley's bookings and its waiting list.",
  Staff: "Those who work at an alley, and the tokens that end with theirs.",
  Pinsetters: "Balls that a lane reports.",
  Bowlers: "Regular bowlers, and anyone's statistics.",
  Leagues: "A league, its schedule, its scores and its standings.",
  Imports: "Files of games that were stored in an account or an alley.",
  Cslam: "A game of five dice.",
  About: "The service itself.",
};
