// The Lambda that changes games. Every ball loads it, so it imports as little as it can.

import { deleteCslamGame, roll, stand } from "../cslam/endpoints.ts";
import {
  bowl,
  bowlBatch,
  changePlayer,
  correctFrame,
  deleteGame,
  endGame,
  takeBack,
  undo,
} from "../games/endpoints.ts";
import type { GameServices } from "../games/hosts.ts";
import { httpLambda } from "../http/lambda.ts";
import { GameCache } from "../keeper/cache.ts";
import { bowlOnLane } from "../pinsetters/endpoints.ts";
import { deployedServices } from "./deployed.ts";
import type { EndpointsOf } from "./endpoints.ts";
import { hostRulesFor } from "./features.ts";

const ENDPOINTS: EndpointsOf<"change", GameServices> = {
  bowl,
  bowlBatch,
  correctFrame,
  takeBack,
  undo,
  changePlayer,
  endGame,
  deleteGame,
  bowlOnLane,
  roll,
  stand,
  deleteCslamGame,
};

const services = await deployedServices(process.env);

export const handler = httpLambda(ENDPOINTS, {
  ...services,
  hostRules: hostRulesFor(services),
  cache: new GameCache(),
});
