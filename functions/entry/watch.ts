// The Lambda behind the WebSocket's routes.

import { connectPushes } from "../live/watchers.ts";
import { required } from "../services.ts";
import { deployedServices } from "./deployed.ts";
import { watchLambda } from "./features.ts";

const connections = connectPushes({ endpoint: required(process.env, "PUSH_ENDPOINT") });

export const handler = watchLambda({ ...(await deployedServices(process.env)), connections });
