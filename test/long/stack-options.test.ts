// Checks what the options for events and for CloudFront add to the stack.

import { describe, expect, onTestFinished, test } from "vitest";
import { isPinfallsRefusal } from "../../clients/client/errors.ts";
import { PinfallClient } from "../../clients/client/index.ts";
import { secondsUntilRetry } from "../../functions/webhooks/webhook.ts";
import { checkOptions } from "../../infra/cdk/options.ts";
import { deploy } from "../harness/deployment.ts";
import { synthesize } from "../harness/synth.ts";

const WEBHOOK = { webhookUrl: "https://app.example/hook", webhookSecretParameter: "/pinfall/secret" };
const ACL = "arn:aws:wafv2:us-east-1:111111111111:global/webacl/pinfall/abc";
const certificateIn = (region) => `arn:aws:acm:${region}:111111111111:certificate/abc`;
const violations = ({ report }) => report.pluginReports.flatMap((plugin) => plugin.violations);
const functionsWith = (stack, variable) =>
  stack
    .all("Lambda::Function")
    .filter(({ Environment }) => Environment.Variables[variable])
    .map(({ id }) => /Pinfall(\w+)Function/.exec(id)[1])
    .sort();

// Synthesized once each, when this file loads, because several tests share them.
const PLAIN_CDN = synthesize({ cdn: "true" });
const EVERYTHING = synthesize({
  ...{ ...WEBHOOK, eventBusName: "scores", alarms: "true", cdn: "true", webAclArn: ACL },
  ...{ domainName: "scores.example.com", certificateArn: certificateIn("us-east-1"), hostedZoneId: "Z123" },
});

test("cdk-nag finds nothing", () => expect([PLAIN_CDN, EVERYTHING].flatMap(violations)).toEqual([]));

describe("events", () => {
  const stack = EVERYTHING;
  const queue = stack.all("SQS::Queue").find(({ RedrivePolicy }) => RedrivePolicy);
  const deliver = stack.all("Lambda::Function").find(({ id }) => id.includes("Deliver"));

  test("without a destination, the stack has nothing for them", () => {
    expect(JSON.stringify(PLAIN_CDN.template)).not.toMatch(/PinfallEvent|Deliver|RAISES_EVENTS/);
  });

  test("every function that can change a game, a result or a league raises them, and only one queues them", () => {
    expect(functionsWith(stack, "RAISES_EVENTS")).toEqual(["Change", "Create", "Desk", "Results"]);
    expect(functionsWith(stack, "EVENT_DESTINATIONS")).toEqual(["Results"]);
    const results = stack.all("Lambda::Function").find(({ id }) => id.includes("Results"));
    expect(stack.statementsOf(results)).toContainEqual({
      Action: "sqs:SendMessage",
      Effect: "Allow",
      Resource: { "Fn::GetAtt": [queue.id, "Arn"] },
    });
  });

  test("they are retried for about three days, and then wait in a dead-letter queue with an alarm", () => {
    const { maxReceiveCount, deadLetterTargetArn } = queue.RedrivePolicy;
    const waits = Array.from({ length: maxReceiveCount }, (_, index) =>
      secondsUntilRetry({ random: (most) => most / 2 }, index + 1),
    );
    expect(waits.reduce((sum, wait) => sum + wait) / 86_400).toBeCloseTo(3, 0);
    expect(stack.template.Outputs.EventFailures.Value).toEqual(deadLetterTargetArn);
    const alarm = stack.all("CloudWatch::Alarm").find(({ id }) => id.includes("EventsGaveUp"));
    expect(alarm.Dimensions[0].Value["Fn::GetAtt"][0]).toBe(deadLetterTargetArn["Fn::GetAtt"][0]);
  });

  test("the function that delivers them runs at most twice at once, and cannot reach the table", () => {
    expect(
      stack.all("Lambda::EventSourceMapping").find(({ FunctionName }) => FunctionName.Ref === deliver.id),
    ).toMatchObject({
      ScalingConfig: { MaximumConcurrency: 2 },
      FunctionResponseTypes: ["ReportBatchItemFailures"],
    });
    const policy = JSON.stringify(stack.statementsOf(deliver));
    expect(policy).toMatch(/sqs:ChangeMessageVisibility.*:parameter\/pinfall\/secret".*:event-bus\/scores"/);
    expect(policy).not.toMatch(/dynamodb|"\*"/);
  });
});

describe("cdn", () => {
  const configOf = (stack) => stack.all("CloudFront::Distribution")[0].DistributionConfig;
  const config = configOf(PLAIN_CDN);

  test("its address is the one that callers and links get", () => {
    const url = PLAIN_CDN.template.Outputs.ApiUrl.Value;
    expect(JSON.stringify(url)).toMatch(/https:.*PinfallCdn.*DomainName/);
    for (const { Environment } of PLAIN_CDN.all("Lambda::Function"))
      expect(Environment.Variables.PUBLIC_URL).toEqual(url);
  });

  test("it caches the page's files, and no API response or error", () => {
    const [policy] = PLAIN_CDN.all("CloudFront::CachePolicy");
    expect(
      config.CacheBehaviors.map(({ PathPattern, CachePolicyId }) => [PathPattern, CachePolicyId.Ref]),
    ).toEqual(
      ["/assets/*", "/", "/sw.js", "/icon.svg", "/icon.png", "/app.webmanifest"].map((path) => [
        path,
        policy.id,
      ]),
    );
    // These are the ids of AWS's policies CachingDisabled and AllViewerExceptHostHeader.
    expect(config.DefaultCacheBehavior).toMatchObject({
      CachePolicyId: "4135ea2d-6df8-44a3-9df3-4b5a84be39ad",
      OriginRequestPolicyId: "b689b0a8-53d0-40ab-baf2-68738e2966ac",
      AllowedMethods: expect.arrayContaining(["POST", "PUT", "PATCH", "DELETE", "OPTIONS"]),
    });
    expect(config.CustomErrorResponses).toContainEqual({ ErrorCode: 404, ErrorCachingMinTTL: 0 });
  });

  test("the API's own stage is closed, and CloudFront's has the throttles", () => {
    const [own, cdn] = ["PinfallApiStage", "PinfallApiCdnStage"].map((name) =>
      PLAIN_CDN.all("ApiGatewayV2::Stage").find(({ id }) => id.startsWith(name)),
    );
    for (const settings of [own.DefaultRouteSettings, ...Object.values(own.RouteSettings)])
      expect(settings).toEqual({ ThrottlingRateLimit: 0, ThrottlingBurstLimit: 0 });
    expect(cdn.RouteSettings["POST /v1/games/{id}/next"].ThrottlingBurstLimit).toBe(1200);
    expect(config.Origins[0].OriginPath).toEqual({ "Fn::Join": ["", ["/", cdn.StageName]] });
  });

  test("a web ACL and a custom domain go on the distribution", () => {
    expect(configOf(EVERYTHING)).toMatchObject({ WebACLId: ACL, Aliases: ["scores.example.com"] });
    expect(EVERYTHING.all("ApiGatewayV2::DomainName")).toEqual([]);
    expect(JSON.stringify(EVERYTHING.all("Route53::RecordSet")[0].AliasTarget.DNSName)).toContain("PinfallCdn");
  });

  test("every route's function refuses a request without CloudFront's header, and a client keeps its ball", async () => {
    const [{ HeaderName, HeaderValue }] = config.Origins[0].OriginCustomHeaders;
    const routes = PLAIN_CDN.all("ApiGatewayV2::Route").filter(({ RouteKey }) => RouteKey.includes(" /"));
    for (const route of routes)
      expect(
        PLAIN_CDN.template.Resources[PLAIN_CDN.functionBehind(route)].Properties.Environment.Variables
          .CDN_SECRET,
      ).toEqual(HeaderValue);
    const { url, stop } = await deploy(PLAIN_CDN, { CDN_SECRET: "the secret" });
    onTestFinished(stop);
    for (const { RouteKey } of routes) {
      const [method, path] = RouteKey.replace(/{\w+}/g, "1").split(" ");
      const response = await fetch(url + path, { method, headers: { [HeaderName]: "a guess" } });
      expect([response.status, await response.json()], RouteKey).toEqual([403, { message: `Use ${url}` }]);
    }
    const throughCdn = (address, init) =>
      fetch(address, { ...init, headers: { ...init.headers, [HeaderName]: "the secret" } });
    const game = await new PinfallClient({ url, fetch: throughCdn }).createGame({ players: [{ name: "Ann" }] });
    const error = await new PinfallClient({ url }).bowl(game, { pins: 7 }).catch((failure) => failure);
    expect([error.status, isPinfallsRefusal(error)]).toEqual([403, false]);
  });
});

test.each([
  [{ webhookUrl: WEBHOOK.webhookUrl }, /needs webhookSecretParameter/],
  [{ webhookSecretParameter: "secret" }, /needs webhookUrl/],
  [{ ...WEBHOOK, webhookUrl: "http://app.example" }, /must be an https URL/],
  [{ ...WEBHOOK, webhookSecretParameter: "whsec_c2VjcmV0" }, /not the secret/],
  [{ eventBusName: "arn:aws:events:us-east-1:111111111111:event-bus/scores" }, /not its ARN/],
  [{ webAclArn: ACL }, /needs cdn/],
  [
    { cdn: true, webAclArn: ACL.replace("us-east-1", "eu-west-1").replace("global", "regional") },
    /scope CLOUDFRONT/,
  ],
  [{ cdn: true, domainName: "a.example", certificateArn: certificateIn("eu-west-1") }, /us-east-1/],
])("the options %j are refused", (options, message) => expect(() => checkOptions(options)).toThrow(message));
