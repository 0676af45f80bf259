// The Lambda that creates things. Its routes have a tighter throttle, and only it has the settings for
// creating.

import { createAccount, putMe } from "../accounts/endpoints.ts";
import { createMyGame, join } from "../accounts/game-endpoints.ts";
import { createAlley, createAlleyGame } from "../alleys/endpoints.ts";
import { createBowler } from "../alleys/regulars.ts";
import { createCslamGame } from "../cslam/endpoints.ts";
import { createGame, nextGame } from "../games/endpoints.ts";
import type { HostServices } from "../games/hosts.ts";
import { httpLambda } from "../http/lambda.ts";
import { createImport, setNight } from "../imports/endpoints.ts";
import { createAlleyLeague, createLeague, createNextSeason } from "../leagues/endpoints.ts";
import { joinLeague } from "../leagues/member-endpoints.ts";
import { startMatch } from "../leagues/week-endpoints.ts";
import { deployedServices } from "./deployed.ts";
import type { EndpointsOf } from "./endpoints.ts";
import { withHosts } from "./features.ts";

const ENDPOINTS: EndpointsOf<"create", HostServices> = {
  createGame,
  nextGame,
  join,
  createCslamGame,
  createAlley,
  createAlleyGame,
  createBowler,
  createAccount,
  putMe,
  createMyGame,
  createLeague,
  createAlleyLeague,
  createNextSeason,
  startMatch,
  createImport,
  setNight,
  joinLeague,
};

export const handler = httpLambda(ENDPOINTS, withHosts(await deployedServices(process.env)));
