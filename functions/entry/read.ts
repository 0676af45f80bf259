// The Lambda that reads. It has no permission to write.

import { getMe } from "../accounts/endpoints.ts";
import { getMyGame, listMyGames } from "../accounts/game-endpoints.ts";
import {
  getMyStats,
  listMyChanges,
  listMyOpponents,
  listMyResults,
  listMySeries,
} from "../accounts/history.ts";
import { getBoard, getLane, listLog } from "../alleys/endpoints.ts";
import { listAlleyGames } from "../alleys/game-list.ts";
import { listLaneless } from "../alleys/laneless.ts";
import { listBowlers } from "../alleys/regulars.ts";
import { getBooking, listBookings } from "../bookings/bookings.ts";
import { listWaiting } from "../bookings/waiting.ts";
import { getBowler, getStats, listResults } from "../bowlers/endpoints.ts";
import { getCslamGame } from "../cslam/endpoints.ts";
import { getGame, getScoresheet, getSeries, listEvents } from "../games/endpoints.ts";
import { httpLambda } from "../http/lambda.ts";
import { getImport, listImports } from "../imports/endpoints.ts";
import { listKnownGames, listKnownNights, listKnownResults } from "../imports/known.ts";
import { getLeague, getMember, getStandings, getWeek, listLeagues, listScores } from "../leagues/endpoints.ts";
import { leaguesAt } from "../leagues/league.ts";
import { getLeagueClaims, listMyLeagues } from "../leagues/member-endpoints.ts";
import { getTreasury, listPayments } from "../leagues/payments.ts";
import { getLineage } from "../lineage/endpoints.ts";
import { dependentsEndpoint } from "../staff/dependents.ts";
import { listStaff } from "../staff/endpoints.ts";
import { deployedServices } from "./deployed.ts";
import type { EndpointsOf } from "./endpoints.ts";

const ENDPOINTS: EndpointsOf<"read"> = {
  getGame,
  listEvents,
  getScoresheet,
  getSeries,
  getCslamGame,
  getLane,
  getBoard,
  listLaneless,
  listAlleyGames,
  listBowlers,
  listLog,
  getLineage,
  listBookings,
  getBooking,
  listWaiting,
  listStaff,
  getDependents: dependentsEndpoint(leaguesAt),
  getBowler,
  listResults,
  getStats,
  getMe,
  listMyGames,
  getMyGame,
  listMyResults,
  listMySeries,
  getMyStats,
  listMyOpponents,
  listMyChanges,
  getLeague,
  listLeagues,
  getWeek,
  getStandings,
  getMember,
  listScores,
  listPayments,
  getTreasury,
  listImports,
  getImport,
  listKnownNights,
  listKnownGames,
  listKnownResults,
  getLeagueClaims,
  listMyLeagues,
};

export const handler = httpLambda(ENDPOINTS, await deployedServices(process.env));
