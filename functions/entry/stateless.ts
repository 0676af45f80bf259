// The Lambda that has no access to the table.

import { nameHand } from "../cslam/endpoints.ts";
import { score } from "../games/endpoints.ts";
import { httpLambda } from "../http/lambda.ts";
import { type Addresses, addressesIn, RUNTIME, type Runtime } from "../services.ts";
import { getHealth, getOpenApi } from "./api/document.ts";
import type { EndpointsOf } from "./endpoints.ts";

const ENDPOINTS: EndpointsOf<"stateless", Runtime & Addresses> = { score, nameHand, getHealth, getOpenApi };

export const handler = httpLambda(ENDPOINTS, { ...RUNTIME, ...addressesIn(process.env) });
