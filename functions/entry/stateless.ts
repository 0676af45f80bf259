// The Lambda that has no access to the table.

import { nameHand } from "../cslam/endpoints.ts";
import { score } from "../games/endpoints.ts";
import { httpLambda } from "../http/lambda.ts";
import { type Addresses, addressesIn, RUNTIME, type Runtime } from "../services.ts";
import { getHealth, getOpenApi } from "./openapi/document.ts";
import type { EndpointsOf } from "./routes.ts";

const ENDPOINTS: EndpointsOf<"stateless", Runtime & Addresses> = { score, nameHand, getHealth, getOpenApi };

export const handler = httpLambda(ENDPOINTS, { ...RUNTIME, ...addressesIn(process.env) });
