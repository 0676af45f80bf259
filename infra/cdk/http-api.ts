// The HTTP API: its routes, its CORS, its throttles and its access log.

import { Duration, Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import * as gateway from "aws-cdk-lib/aws-apigatewayv2";
import { HttpJwtAuthorizer } from "aws-cdk-lib/aws-apigatewayv2-authorizers";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { Construct } from "constructs";
import { ROUTES } from "../../functions/entry/routes.ts";
import { CORS } from "../../functions/http/gateway.ts";
import { type Route, routeKey } from "../../functions/http/route.ts";
import { PAGE_PATHS } from "../../functions/page/contract.ts";
import type { Functions } from "./functions.ts";
import { createAccessLogs } from "./logs.ts";
import { type PinfallOptions, throttleOf } from "./options.ts";
import { ownThrottleOf } from "./throttles.ts";

// The route and not the path, which holds an id that opens a game. The function's line has the same requestId.
export const ACCESS_LOG = {
  requestId: "$context.requestId",
  ip: "$context.identity.sourceIp",
  route: "$context.routeKey",
  status: "$context.status",
  ms: "$context.responseLatency",
};

function whyNoAuthorizer(access: Route["access"]): string {
  if (access === "anyone") return "Open by design: it stores nothing, or it takes an unguessable id.";
  if (access === "create")
    return "Throttled, and guarded by jwtIssuer or operatorSecretHash where the owner chooses.";
  return "The function checks the bearer token against a stored hash.";
}

export function createHttpApi(scope: Construct, options: PinfallOptions): gateway.HttpApi {
  return new gateway.HttpApi(scope, "Api", {
    apiName: scope.node.path.replaceAll("/", "-"),
    createDefaultStage: false,
    corsPreflight: corsFor(options.allowedOrigins),
  });
}

export function addHttpRoutes(api: gateway.HttpApi, functions: Functions, options: PinfallOptions): void {
  const { jwtIssuer, jwtAudience = [] } = options;
  const guard = jwtIssuer
    ? new HttpJwtAuthorizer("Creators", jwtIssuer, { jwtAudience: [...jwtAudience] })
    : undefined;
  for (const route of Object.values<Route>(ROUTES)) {
    addRoute(api, route, functions[route.lambda], route.access === "create" ? guard : undefined);
  }
  for (const path of PAGE_PATHS) addRoute(api, { method: "GET", path, access: "anyone" }, functions.page);
}

/** The `$default` stage, so that no path gains a prefix. */
export function createStage(api: gateway.HttpApi, options: PinfallOptions): gateway.HttpStage {
  const routes = api.node.findAll().filter((child) => child instanceof gateway.CfnRoute);
  const destination = new gateway.LogGroupLogDestination(createAccessLogs(api));
  const stage = new gateway.HttpStage(api, "Stage", {
    httpApi: api,
    autoDeploy: true,
    throttle: throttleOf(options),
    accessLogSettings: { destination, format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)) },
  });
  (stage.node.defaultChild as gateway.CfnStage).routeSettings = routeSettings(options);
  // A setting for a route that does not exist yet fails the deployment.
  stage.node.addDependency(...routes);
  return stage;
}

function corsFor(origins: readonly string[] = ["*"]): gateway.CorsPreflightOptions {
  return {
    allowOrigins: [...origins],
    allowMethods: CORS.methods.map((method) => gateway.CorsHttpMethod[method]),
    allowHeaders: [...CORS.allowHeaders],
    exposeHeaders: [...CORS.exposeHeaders],
    maxAge: Duration.seconds(CORS.maxAgeSeconds),
  };
}

function addRoute(
  api: gateway.HttpApi,
  route: Pick<Route, "method" | "path" | "access">,
  lambda: IFunction,
  authorizer?: HttpJwtAuthorizer,
): void {
  // One permission for the whole API: one for each route would fill a function's policy at about 46 routes.
  const integration = new HttpLambdaIntegration("Integration", lambda, { scopePermissionToRoute: false });
  const methods = [gateway.HttpMethod[route.method]];
  for (const added of api.addRoutes({ path: route.path, methods, integration, authorizer })) {
    if (!authorizer)
      Validations.of(added).acknowledge({ id: "AwsSolutions-APIG4", reason: whyNoAuthorizer(route.access) });
  }
}

// A route's settings need both numbers: one that is left out means 0.
function routeSettings(options: PinfallOptions): Record<string, unknown> {
  const settings = Object.values<Route>(ROUTES).flatMap((route) => {
    const own = ownThrottleOf(route, options);
    return own
      ? [[routeKey(route), { ThrottlingRateLimit: own.rateLimit, ThrottlingBurstLimit: own.burstLimit }]]
      : [];
  });
  return Object.fromEntries(settings);
}
