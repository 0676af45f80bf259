// The Lambda on the table's stream that does all the work that follows a write, except pushes.

import { deployedServices } from "./deployed.ts";
import { followUpLambda } from "./features.ts";

export const handler = followUpLambda(await deployedServices(process.env));
