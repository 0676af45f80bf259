// The handler for each HTTP route, by its route key.

import { ROUTES } from "../../functions/entry/api/routes.ts";
import { wholeApi } from "../../functions/entry/endpoints.ts";
import type { HttpHandler } from "../../functions/http/gateway.ts";
import { routeKey } from "../../functions/http/route.ts";
import { PAGE_PATHS } from "../../functions/page/contract.ts";
import { pageLambda } from "../../functions/page/lambda.ts";
import type { Services } from "../../functions/services.ts";
import { PAGE_FOLDER } from "../paths.ts";

export function apiHandlers(services: Services): Map<string, HttpHandler> {
  const api = wholeApi(services);
  return new Map(Object.values(ROUTES).map((route) => [routeKey(route), api]));
}

export function pageHandlers(services: Services): Map<string, HttpHandler> {
  const page = pageLambda(PAGE_FOLDER, services);
  return new Map(PAGE_PATHS.map((path) => [`GET ${path}`, page]));
}
