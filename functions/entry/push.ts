// The Lambda on the table's stream that pushes changes to watchers.

import { connectPushes } from "../live/watchers.ts";
import { required } from "../services.ts";
import { deployedServices } from "./deployed.ts";
import { pushLambda } from "./features.ts";

const connections = connectPushes({ endpoint: required(process.env, "PUSH_ENDPOINT") });

export const handler = pushLambda({ ...(await deployedServices(process.env)), connections });
