// Every feature's endpoints in one handler, for a service that runs them all in one process.

import * as accounts from "../accounts/endpoints.ts";
import * as myGames from "../accounts/game-endpoints.ts";
import {
  getMyStats,
  listMyChanges,
  listMyOpponents,
  listMyResults,
  listMySeries,
} from "../accounts/history.ts";
import * as alleys from "../alleys/endpoints.ts";
import { listAlleyGames } from "../alleys/game-list.ts";
import { dismissParty, listLaneless } from "../alleys/laneless.ts";
import { setRegular } from "../alleys/regular-links.ts";
import { createBowler, deleteBowler, listBowlers, renameBowler, setBowlerNote } from "../alleys/regulars.ts";
import { changeAlley } from "../alleys/settings.ts";
import * as bookings from "../bookings/bookings.ts";
import * as waiting from "../bookings/waiting.ts";
import * as bowlers from "../bowlers/endpoints.ts";
import * as cslam from "../cslam/endpoints.ts";
import * as games from "../games/endpoints.ts";
import type { HostServices } from "../games/hosts.ts";
import { endInvites, invite } from "../games/invitations.ts";
import type { Endpoint } from "../http/endpoint.ts";
import type { HttpHandler } from "../http/gateway.ts";
import { httpLambda } from "../http/lambda.ts";
import type { LambdaName } from "../http/route.ts";
import * as imports from "../imports/endpoints.ts";
import { listKnownGames, listKnownNights, listKnownResults } from "../imports/known.ts";
import type { KeeperServices } from "../keeper/keeper.ts";
import {
  addMember,
  addTeam,
  changeLeague,
  changeMember,
  changeSchedule,
  changeTeam,
  removeMember,
  setSchedule,
} from "../leagues/edits.ts";
import * as leagues from "../leagues/endpoints.ts";
import { leaguesAt } from "../leagues/league.ts";
import * as members from "../leagues/member-endpoints.ts";
import { addPayment, deletePayment, getTreasury, listPayments } from "../leagues/payments.ts";
import * as weeks from "../leagues/week-endpoints.ts";
import { getLineage } from "../lineage/endpoints.ts";
import * as pinsetters from "../pinsetters/endpoints.ts";
import * as heldBalls from "../pinsetters/held-endpoints.ts";
import type { Services } from "../services.ts";
import { dependentsEndpoint } from "../staff/dependents.ts";
import * as staff from "../staff/endpoints.ts";
import { getHealth, getOpenApi } from "./api/document.ts";
import type { Routes } from "./api/routes.ts";
import { withHosts } from "./features.ts";

const ENDPOINTS: EndpointsOf<LambdaName, HostServices> = {
  ...games,
  ...accounts,
  ...myGames,
  listLaneless,
  dismissParty,
  ...pinsetters,
  ...heldBalls,
  ...alleys,
  ...bookings,
  ...waiting,
  ...staff,
  ...bowlers,
  ...leagues,
  ...weeks,
  ...members,
  changeLeague,
  addTeam,
  changeTeam,
  addMember,
  changeMember,
  removeMember,
  setSchedule,
  changeSchedule,
  addPayment,
  deletePayment,
  listPayments,
  getTreasury,
  ...cslam,
  ...imports,
  getDependents: dependentsEndpoint(leaguesAt),
  listKnownNights,
  listKnownGames,
  listKnownResults,
  listMyResults,
  listMySeries,
  getMyStats,
  listMyOpponents,
  listMyChanges,
  invite,
  endInvites,
  changeAlley,
  getLineage,
  createBowler,
  listBowlers,
  renameBowler,
  setBowlerNote,
  setRegular,
  listAlleyGames,
  deleteBowler,
  getHealth,
  getOpenApi,
};

export function wholeApi(services: KeeperServices): HttpHandler {
  return httpLambda(ENDPOINTS, withHosts(services));
}

/**
 * An endpoint for each route that names `Lambda`. A missing endpoint, or one of another Lambda, does not
 * compile.
 */
export type EndpointsOf<Lambda extends LambdaName, Needs = Services> = {
  [Name in keyof Routes as Routes[Name]["lambda"] extends Lambda ? Name : never]: Endpoint<Routes[Name], Needs>;
};
