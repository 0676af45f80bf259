// The HTTP API: its routes, its CORS, its throttles, its access log and its custom domain.

import { Duration, Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import * as gateway from "aws-cdk-lib/aws-apigatewayv2";
import { ApiMapping, DomainName, type HttpStage } from "aws-cdk-lib/aws-apigatewayv2";
import { HttpJwtAuthorizer } from "aws-cdk-lib/aws-apigatewayv2-authorizers";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { ILogGroup } from "aws-cdk-lib/aws-logs";
import { CfnRecordSet } from "aws-cdk-lib/aws-route53";
import type { Construct } from "constructs";
import { groupBy } from "../../domain/group-by.ts";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { CORS } from "../../functions/http/gateway.ts";
import type { Route } from "../../functions/http/route.ts";
import { PAGE_ROUTES } from "../../functions/page/contract.ts";
import type { Functions } from "./functions.ts";
import type { PinfallOptions } from "./options.ts";
import { httpThrottlesOf, routeSettingsOf } from "./throttles.ts";

// The log has the route and not the path, because a game's id in the path is enough to read the game. The
// Lambda's own log line has the same requestId.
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
  for (const [name, routes] of groupBy(Object.values<Route>(ROUTES), ({ lambda }) => lambda)) {
    const integration = integrationWith(functions[name]);
    for (const route of routes)
      addRoute(api, route, integration, route.access === "create" ? guard : undefined);
  }
  const page = integrationWith(functions.page);
  for (const route of PAGE_ROUTES) addRoute(api, { ...route, access: "anyone" }, page);
}

/** Without `cdnStageName`, it creates the `$default` stage, whose name is not added to the API's paths. */
export function createStage(
  api: gateway.HttpApi,
  logs: ILogGroup,
  options: PinfallOptions,
  cdnStageName?: string,
): gateway.HttpStage {
  const routes = api.node.findAll().filter((child) => child instanceof gateway.CfnRoute);
  const destination = new gateway.LogGroupLogDestination(logs);
  const throttles = httpThrottlesOf(options);
  const stage = new gateway.HttpStage(api, cdnStageName ? "CdnStage" : "Stage", {
    httpApi: api,
    stageName: cdnStageName,
    autoDeploy: true,
    throttle: throttles.others,
    accessLogSettings: { destination, format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)) },
  });
  (stage.node.defaultChild as gateway.CfnStage).routeSettings = routeSettingsOf(throttles);
  // The routes must be created first, because the deployment fails if the stage has settings for a missing
  // route.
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

// A Lambda's routes share one integration, because CloudFormation allows a stack 500 resources. They share one invoke
// permission too, because with one for each route, its policy would reach the size limit at about 46 routes.
function integrationWith(lambda: IFunction): HttpLambdaIntegration {
  return new HttpLambdaIntegration("Integration", lambda, { scopePermissionToRoute: false });
}

function addRoute(
  api: gateway.HttpApi,
  route: Pick<Route, "method" | "path" | "access">,
  integration: HttpLambdaIntegration,
  authorizer?: HttpJwtAuthorizer,
): void {
  const methods = [gateway.HttpMethod[route.method]];
  for (const added of api.addRoutes({ path: route.path, methods, integration, authorizer })) {
    if (!authorizer)
      Validations.of(added).acknowledge({ id: "AwsSolutions-APIG4", reason: whyNoAuthorizer(route.access) });
  }
}

export function createCustomDomain(
  scope: Construct,
  stage: HttpStage,
  options: PinfallOptions,
): DomainName | undefined {
  const { domainName, certificateArn } = options;
  if (!domainName || !certificateArn) return undefined;
  const certificate = Certificate.fromCertificateArn(scope, "Certificate", certificateArn);
  const domain = new DomainName(scope, "Domain", { domainName, certificate });
  new ApiMapping(scope, "Mapping", { api: stage.api, domainName: domain, stage }).node.addDependency(stage);
  createRecord(scope, options, {
    dnsName: domain.regionalDomainName,
    hostedZoneId: domain.regionalHostedZoneId,
  });
  return domain;
}

/** Points the custom domain at the API or at CloudFront, if the operator has named its zone. */
export function createRecord(
  scope: Construct,
  { domainName, hostedZoneId }: PinfallOptions,
  aliasTarget: CfnRecordSet.AliasTargetProperty,
): void {
  if (domainName && hostedZoneId)
    new CfnRecordSet(scope, "Record", { hostedZoneId, name: domainName, type: "A", aliasTarget });
}
