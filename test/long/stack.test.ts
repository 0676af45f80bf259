// Checks the synthesized CloudFormation template.

import { App, Stack } from "aws-cdk-lib";
import { Template } from "aws-cdk-lib/assertions";
import { describe, expect, onTestFinished, test } from "vitest";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { routeKey } from "../../functions/http/route.ts";
import { LIVE_ROUTES } from "../../functions/live/socket.ts";
import { PAGE_ROUTES } from "../../functions/page/contract.ts";
import { Pinfall } from "../../infra/cdk/index.ts";
import { httpThrottlesOf, liveThrottlesOf, tableLimitsOf } from "../../infra/cdk/throttles.ts";
import { STREAM_FLAGS } from "../../infra/lambdas.ts";
import { synthesize } from "../harness/synth.ts";

const HASH = "ab".repeat(32);
const CERTIFICATE = "arn:aws:acm:us-east-1:111111111111:certificate/abc";
const CREATING = Object.values(ROUTES)
  .filter(({ access }) => access === "create")
  .map(routeKey);
// With WIDE_READS, these are the routes that had settings of their own before the defaults were lowered.
const THROTTLED = [
  ...CREATING,
  "POST /v1/alleys/{id}/games",
  "POST /v1/alleys/{id}/bowlers",
  "POST /v1/games/{id}/next",
  "POST /v1/joins",
  "PUT /v1/me",
  "POST /v1/me/games",
  "POST /v1/imports",
  "PUT /v1/imports/{id}/nights/{key}",
  "POST /v1/alleys/{id}/leagues",
  "POST /v1/leagues/{id}/weeks/{number}/matches/{match}/start",
];
const WIDE_READS = [
  "GET /v1/boards/{boardId}",
  "GET /v1/games/{id}/series",
  "GET /v1/leagues/{id}/standings",
  "GET /v1/leagues/{id}/weeks/{number}",
  "GET /v1/leagues/{id}/members/{number}",
];
const violations = ({ report }) => report.pluginReports.flatMap((plugin) => plugin.violations);
const httpOnly = (resources) => resources.filter(({ id }) => id.startsWith("PinfallApi"));
const limits = (rate, burst) => ({ ThrottlingRateLimit: rate, ThrottlingBurstLimit: burst });
const stagesOf = (stack) =>
  ["PinfallApi", "PinfallLive"].map((api) =>
    stack.all("ApiGatewayV2::Stage").find(({ id }) => id.startsWith(api)),
  );
const limitsAt = (stage, key) => stage.RouteSettings[key] ?? stage.DefaultRouteSettings;
const maximumOf = (stack) => Object.values(stack.all("DynamoDB::Table")[0].OnDemandThroughput);
const permissionsOf = (stack, id) =>
  stack.all("Lambda::Permission").filter(({ FunctionName }) => FunctionName["Fn::GetAtt"][0] === id);

// Synthesized once, when this file loads, because several tests share it.
const DEFAULT_STACK = synthesize();

describe("by default", () => {
  const stack = DEFAULT_STACK;

  test("cdk-nag finds nothing", () => expect(violations(stack)).toEqual([]));

  test("nothing bills by the hour or by the month", () => {
    const types = new Set(Object.values(stack.template.Resources).map(({ Type }) => Type.replace("AWS::", "")));
    expect([...types].sort()).toEqual([
      "ApiGatewayV2::Api",
      "ApiGatewayV2::Integration",
      "ApiGatewayV2::Route",
      "ApiGatewayV2::Stage",
      "DynamoDB::Table",
      "IAM::Policy",
      "IAM::Role",
      "Lambda::EventSourceMapping",
      "Lambda::Function",
      "Lambda::Permission",
      "Logs::LogGroup",
      "SQS::Queue",
      "SQS::QueuePolicy",
    ]);
  });

  test("the table is on demand, recoverable and retained, under an id that no release may change", () => {
    expect(stack.all("DynamoDB::Table")).toMatchObject([
      {
        id: "PinfallTable107C2D69",
        BillingMode: "PAY_PER_REQUEST",
        OnDemandThroughput: { MaxReadRequestUnits: 3000, MaxWriteRequestUnits: 500 },
        PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
        TimeToLiveSpecification: { AttributeName: "expires", Enabled: true },
        DeletionPolicy: "RetainExceptOnCreate",
        UpdateReplacePolicy: "Retain",
      },
    ]);
  });

  test("every route is there, open, and permitted to invoke its function", () => {
    const routes = httpOnly(stack.all("ApiGatewayV2::Route"));
    expect(routes.map(({ RouteKey }) => RouteKey).sort()).toEqual(
      [...Object.values(ROUTES), ...PAGE_ROUTES].map(routeKey).sort(),
    );
    for (const route of routes) {
      const permitted = permissionsOf(stack, stack.functionBehind(route));
      expect(permitted.map(({ SourceArn }) => SourceArn["Fn::Join"][1].slice(-2))).toEqual([
        [route.ApiId, "/*/*/*"],
      ]);
      expect(route.AuthorizationType).toBe("NONE");
    }
  });

  test.each([
    ["GET /v1/games/{id}", 12, 5000],
    ["GET /assets/{file}", 6, 5000],
    ["GET /v1/boards/{boardId}", 3, 5000],
    ["POST /v1/lanes/{laneId}/bowls", 2, 1200],
    ["GET /v1/leagues/{id}/standings", 0.5, 2500],
    ["POST /v1/games", 0.05, 1200],
    ["DELETE /v1/alleys/{id}", 0.015, 1000],
  ])("%s takes %d a second, after a burst of %d", (key, rate, burst) => {
    expect(limitsAt(stagesOf(stack)[0], key)).toEqual(limits(rate, burst));
  });

  test("a route that had settings in a release still has them, as CloudFormation would leave the old ones", () => {
    expect(Object.keys(stagesOf(stack)[0].RouteSettings)).toEqual(
      expect.arrayContaining([...THROTTLED, ...WIDE_READS]),
    );
  });

  test("the stage logs, and waits for the routes that it names", () => {
    const [stage] = stagesOf(stack);
    expect(stage.StageName).toBe("$default");
    expect(JSON.parse(stage.AccessLogSettings.Format).requestId).toBe("$context.requestId");
    expect(stage.DependsOn).toEqual(
      expect.arrayContaining(httpOnly(stack.all("ApiGatewayV2::Route")).map(({ id }) => id)),
    );
  });

  test("the WebSocket is throttled, each route may invoke its function, and two functions may push", () => {
    const live = (type) => stack.all(type).filter(({ id }) => id.startsWith("PinfallLive"));
    expect(live("ApiGatewayV2::Api")).toMatchObject([
      { ProtocolType: "WEBSOCKET", RouteSelectionExpression: "$request.body.action" },
    ]);
    const [, stage] = stagesOf(stack);
    expect(stage.DefaultRouteSettings).toEqual(limits(500, 1200));
    expect(stage.RouteSettings).toEqual(Object.fromEntries(LIVE_ROUTES.map((key) => [key, limits(2, 1200)])));
    expect(stage.DependsOn).toEqual(expect.arrayContaining(live("ApiGatewayV2::Route").map(({ id }) => id)));
    expect(live("ApiGatewayV2::Route").map(({ RouteKey }) => RouteKey)).toEqual(LIVE_ROUTES);
    expect(live("Lambda::Permission").map(({ SourceArn }) => SourceArn["Fn::Join"][1].at(-1))).toEqual(
      LIVE_ROUTES.map((key) => `/*${key}`),
    );
    const pushers = stack
      .all("Lambda::Function")
      .filter((lambda) =>
        /ManageConnections.*\/live\/POST\/@connections\/\*"/.test(JSON.stringify(stack.statementsOf(lambda))),
      );
    expect(pushers.map(({ id }) => /Watch|Push/.exec(id)[0])).toEqual(["Watch", "Push"]);
    for (const method of ["GET", "DELETE"])
      for (const lambda of pushers)
        expect(JSON.stringify(stack.statementsOf(lambda))).toContain(`/live/${method}/@connections/*"`);
    for (const { Environment } of pushers) {
      expect(JSON.stringify(Environment.Variables.PUSH_ENDPOINT)).toMatch(
        /"https:\/\/".*PinfallLive.*"\/live"/,
      );
      expect(JSON.stringify(Environment.Variables.LIVE_URL)).toMatch(/"wss:\/\/".*PinfallLive.*"\/live"/);
    }
  });

  test("a function on the stream sees only flagged items, gives up on poison, and says so in a queue", () => {
    const [queue] = stack.all("SQS::Queue");
    expect(stack.all("DynamoDB::Table")[0].StreamSpecification).toEqual({ StreamViewType: "NEW_IMAGE" });
    const mappings = stack.all("Lambda::EventSourceMapping");
    expect(mappings.map(({ FilterCriteria }) => FilterCriteria.Filters)).toEqual(
      Object.values(STREAM_FLAGS).map((flags) =>
        flags.map((flag) => ({ Pattern: `{"dynamodb":{"NewImage":{"${flag}":{"S":[{"exists":true}]}}}}` })),
      ),
    );
    for (const mapping of mappings) {
      expect(mapping.FilterCriteria.Filters.length).toBeLessThanOrEqual(5);
      expect(mapping).toMatchObject({
        MaximumRetryAttempts: 5,
        BisectBatchOnFunctionError: true,
        FunctionResponseTypes: ["ReportBatchItemFailures"],
        DestinationConfig: { OnFailure: { Destination: { "Fn::GetAtt": [queue.id, "Arn"] } } },
      });
      const lambda = stack.all("Lambda::Function").find(({ id }) => id === mapping.FunctionName.Ref);
      expect(stack.statementsOf(lambda).flatMap(({ Action }) => Action)).toEqual(
        expect.arrayContaining(["dynamodb:GetRecords", "sqs:SendMessage"]),
      );
    }
  });

  test("browsers may call from anywhere", () => {
    expect(httpOnly(stack.all("ApiGatewayV2::Api"))[0].CorsConfiguration).toMatchObject({
      AllowOrigins: ["*"],
      AllowHeaders: expect.arrayContaining(["authorization", "idempotency-key", "if-match"]),
      ExposeHeaders: ["etag", "location", "retry-after", "idempotent-replayed"],
    });
  });

  test("functions run Node 24 on arm64, with no managed policy and no wildcard, and logs expire", () => {
    const onStream = stack.all("Lambda::EventSourceMapping").map(({ FunctionName }) => FunctionName.Ref);
    for (const lambda of stack.all("Lambda::Function")) {
      expect(lambda).toMatchObject({
        Runtime: "nodejs24.x",
        Architectures: ["arm64"],
        Timeout: onStream.includes(lambda.id) ? 150 : 10,
        LoggingConfig: {
          LogGroup: {},
          LogFormat: "JSON",
          SystemLogLevel: onStream.includes(lambda.id) || lambda.id.includes("Change") ? "WARN" : "INFO",
        },
      });
      expect(JSON.stringify(stack.statementsOf(lambda))).not.toMatch(/"\*"|:\*|Scan/);
    }
    for (const role of stack.all("IAM::Role")) expect(role.ManagedPolicyArns).toBeUndefined();
    for (const logs of stack.all("Logs::LogGroup")) expect(logs.RetentionInDays).toBe(30);
  });

  test("the access log is a vended log, and the group that it replaces keeps its lines", () => {
    const [logs] = httpOnly(stack.all("Logs::LogGroup"));
    const [stage] = httpOnly(stack.all("ApiGatewayV2::Stage"));
    expect(stage.AccessLogSettings.DestinationArn).toEqual({ "Fn::GetAtt": [logs.id, "Arn"] });
    expect(logs).toMatchObject({
      LogGroupName: { "Fn::Join": ["", ["/aws/vendedlogs/pinfall/", stage.ApiId]] },
      UpdateReplacePolicy: "Retain",
      DeletionPolicy: "Delete",
    });
  });

  test("the API's URL is an output", () => {
    expect(stack.template.Outputs.ApiUrl.Value["Fn::GetAtt"][1]).toBe("ApiEndpoint");
  });

  test("no resource has a fixed name, so stages can share an account", () => {
    expect(stack.stackName).toBe("Pinfall-prod");
    expect(JSON.stringify(stack.template.Resources)).not.toMatch(
      /"(Table|Function|Role|LogGroup|Queue)Name":"/,
    );
  });
});

test("two constructs in one stack have access logs and permissions of their own", () => {
  const stack = new Stack(new App(), "Alley");
  for (const id of ["North", "South"]) new Pinfall(stack, id);
  const resources = Object.entries(Template.fromStack(stack).toJSON().Resources);
  const names = resources.flatMap(([, { Properties }]) => Properties.LogGroupName ?? []);
  expect(names.map((name) => name["Fn::Join"][1][1].Ref)).toEqual([
    expect.stringMatching(/^NorthApi/),
    expect.stringMatching(/^SouthApi/),
  ]);
  const permissions = (id) =>
    resources.filter(([name, { Type }]) => name.startsWith(`${id}Api`) && Type === "AWS::Lambda::Permission");
  expect(permissions("South").length).toBeGreaterThan(0);
  expect(permissions("South")).toHaveLength(permissions("North").length);
});

test("150 routes fit, even with every new one on the same function, and move none that is there", () => {
  const spare = 150 - Object.keys(ROUTES).length;
  const model = Object.values(ROUTES).find(({ lambda }) => lambda === "read");
  for (let number = 0; number < spare; number++) {
    ROUTES[`spare${number}`] = { ...model, path: `/v1/leagues/{id}/teams/{teamId}/spare${number}` };
    onTestFinished(() => delete ROUTES[`spare${number}`]);
  }
  const stack = synthesize();
  const ids = (from) =>
    ["Route", "Stage"].flatMap((type) => from.all(`ApiGatewayV2::${type}`).map(({ id }) => id));
  expect(httpOnly(stack.all("ApiGatewayV2::Route")).length).toBeGreaterThanOrEqual(150 + PAGE_ROUTES.length);
  expect(ids(stack)).toEqual(expect.arrayContaining(ids(DEFAULT_STACK)));
  // CloudFormation allows 500 resources and a template of 1 MB. Some resources are left for the rest of an
  // operator's stack.
  expect(Object.keys(stack.template.Resources).length).toBeLessThanOrEqual(300);
  expect(JSON.stringify(stack.template, null, 1).length).toBeLessThan(1_000_000);
  // A function's resource policy may be 20 KB, and each permission adds under 1 KB to it.
  for (const { id } of stack.all("Lambda::Function")) expect(permissionsOf(stack, id).length).toBeLessThan(20);
  expect(violations(stack)).toEqual([]);
});

test("every option reaches the template, and cdk-nag still finds nothing", () => {
  const stack = synthesize({
    stage: "dev",
    rateLimit: "10",
    burstLimit: 15,
    "create-rate-limit": "0.5",
    createBurstLimit: "3",
    allowedOrigins: "https://a.example, https://b.example",
    retentionDays: "7",
    operatorSecretHash: HASH,
    domainName: "scores.example.com",
    certificateArn: CERTIFICATE,
    hostedZoneId: "Z123",
    tableReadLimit: "9000",
    tableWriteLimit: "300",
    alarms: "True",
    monthlyBudget: "7.5",
    alarmEmail: "owner@example.com",
  });
  const [stage] = httpOnly(stack.all("ApiGatewayV2::Stage"));
  expect(stack.stackName).toBe("Pinfall-dev");
  expect(stage.DefaultRouteSettings).toEqual({ ThrottlingRateLimit: 10, ThrottlingBurstLimit: 15 });
  expect(stage.RouteSettings["POST /v1/games"]).toEqual({ ThrottlingRateLimit: 0.5, ThrottlingBurstLimit: 3 });
  expect(httpOnly(stack.all("ApiGatewayV2::Api"))[0].CorsConfiguration.AllowOrigins).toEqual([
    "https://a.example",
    "https://b.example",
  ]);
  const create = stack.all("Lambda::Function").find(({ id }) => id.includes("Create"));
  expect(create.Environment.Variables).toMatchObject({ RETENTION_DAYS: "7", OPERATOR_SECRET_HASH: HASH });
  expect(stack.template.Outputs.ApiUrl.Value).toBe("https://scores.example.com");
  expect(stack.all("ApiGatewayV2::ApiMapping")).toHaveLength(1);
  expect(stack.all("Route53::RecordSet")).toMatchObject([{ HostedZoneId: "Z123", Name: "scores.example.com" }]);
  expect(stack.all("CloudWatch::Alarm").map(({ MetricName }) => MetricName)).toContain("5xx");
  expect(maximumOf(stack)).toEqual([9000, 300]);
  expect(stack.all("Budgets::Budget")[0].Budget.BudgetLimit.Amount).toBe(7.5);
  expect(stack.all("SNS::Subscription")).toMatchObject([{ Endpoint: "owner@example.com" }]);
  expect(JSON.stringify(stack.all("SNS::TopicPolicy"))).toContain("cloudwatch.amazonaws.com");
  expect(violations(stack)).toEqual([]);
});

test("rateLimit=100 gives every route the limits of 0.2.0, and the table all that its quota allows", () => {
  const stack = synthesize({ rateLimit: "100" });
  const [http, live] = stagesOf(stack);
  for (const route of [...Object.values(ROUTES), ...PAGE_ROUTES]) {
    const general = limits(WIDE_READS.includes(routeKey(route)) ? 10 : 100, 200);
    expect(limitsAt(http, routeKey(route))).toEqual(route.lambda === "create" ? limits(5, 20) : general);
  }
  for (const key of LIVE_ROUTES) expect(limitsAt(live, key)).toEqual(limits(100, 200));
  expect(maximumOf(stack)).toEqual([39_999, 39_999]);
  expect(Object.keys(http.RouteSettings)).toEqual(Object.keys(stagesOf(DEFAULT_STACK)[0].RouteSettings));
});

test.each([
  [{ scale: 3 }, 6, [9000, 1500]],
  [{ scale: 0.5 }, 1, [3000, 500]],
  [{ closed: true, scale: 3 }, 0, [9000, 1500]],
])("%j allows %d balls a second, and the table %j", (options, rate, table) => {
  expect(httpThrottlesOf(options).routes["POST /v1/games/{id}/bowls"].rateLimit).toBe(rate);
  expect(Object.values(tableLimitsOf(options))).toEqual(table);
});

test("a closed deployment lets nothing in, whatever its other limits", () => {
  const options = { closed: true, rateLimit: 100, createRateLimit: 5, createBurstLimit: 20 };
  const [http, live] = [httpThrottlesOf(options), liveThrottlesOf(options)];
  for (const throttle of [http.others, ...Object.values(http.routes), ...Object.values(live.routes)])
    expect(throttle).toEqual({ rateLimit: 0, burstLimit: 0 });
});

test("alarmEmail alone brings the budget, and alarms on throttling and on both of the stream's readers", () => {
  const stack = synthesize({ alarmEmail: "owner@example.com" });
  const [{ id: topic }] = stack.all("SNS::Topic");
  const alarms = stack.all("CloudWatch::Alarm");
  const named = (name) => alarms.filter(({ MetricName }) => MetricName === name);
  for (const alarm of alarms) expect(alarm.AlarmActions).toEqual([{ Ref: topic }]);
  expect(named("IteratorAge")).toMatchObject(
    stack.all("Lambda::EventSourceMapping").map(({ FunctionName }) => ({
      Dimensions: [{ Name: "FunctionName", Value: FunctionName }],
      Statistic: "Maximum",
      Threshold: 60_000,
    })),
  );
  const [filter] = stack.all("Logs::MetricFilter");
  const [{ MetricName, MetricNamespace }] = filter.MetricTransformations;
  expect(filter.FilterPattern).toBe('{ $.status = "429" }');
  expect(filter.LogGroupName.Ref).toBe(httpOnly(stack.all("Logs::LogGroup"))[0].id);
  expect(alarms).toEqual(
    expect.arrayContaining(
      [
        [MetricNamespace, MetricName],
        ["AWS/ApiGateway", "ClientError"],
        ["AWS/Lambda", "Throttles"],
        ["AWS/DynamoDB", "ReadThrottleEvents"],
        ["AWS/DynamoDB", "WriteThrottleEvents"],
      ].map(([Namespace, name]) => expect.objectContaining({ Namespace, MetricName: name, Statistic: "Sum" })),
    ),
  );
  expect(stack.all("Budgets::Budget")).toMatchObject([
    {
      Budget: { BudgetType: "COST", TimeUnit: "MONTHLY", BudgetLimit: { Amount: 20, Unit: "USD" } },
      NotificationsWithSubscribers: ["ACTUAL", "FORECASTED"].map((NotificationType) => ({
        Notification: { NotificationType, Threshold: 100 },
        Subscribers: [{ SubscriptionType: "EMAIL", Address: "owner@example.com" }],
      })),
    },
  ]);
  expect(violations(stack)).toEqual([]);
});

test("a JWT guards creation and nothing else", () => {
  const stack = synthesize({ jwtIssuer: "https://id.example", jwtAudience: "ios,android", alarms: "false" });
  const guarded = stack
    .all("ApiGatewayV2::Route")
    .filter(({ AuthorizationType }) => AuthorizationType === "JWT");
  expect(guarded.map(({ RouteKey }) => RouteKey).sort()).toEqual(CREATING.toSorted());
  expect(stack.all("ApiGatewayV2::Authorizer")).toMatchObject([
    { JwtConfiguration: { Issuer: "https://id.example", Audience: ["ios", "android"] } },
  ]);
  expect(stack.all("CloudWatch::Alarm")).toEqual([]);
  const change = stack.all("Lambda::Function").find(({ id }) => id.includes("Change"));
  expect(change.Environment.Variables).toMatchObject({
    SIGN_IN_ISSUER: "https://id.example",
    SIGN_IN_AUDIENCE: "ios,android",
  });
  expect(violations(stack)).toEqual([]);
});

test.each([
  [{ stage: "my stage" }, /stage must be/],
  [{ rateLimit: "fast" }, /rateLimit must be a number/],
  [{ createRateLimit: "0" }, /createRateLimit must be a number above 0/],
  [{ retentionDays: "1.5" }, /retentionDays must be a whole number/],
  [{ allowedOrigins: "example.com" }, /allowedOrigins must be origins/],
  [{ allowedOrigins: "https://a.example,capacitor://localhost" }, /no scheme but http and https/],
  [{ allowedOrigins: "https://a.example/scores" }, /allowedOrigins must be origins/],
  [{ scale: "2", rateLimit: "5" }, /Choose scale or rateLimit/],
  [{ scale: "21" }, /scale must be at most 20/],
  [{ tableReadLimit: "40000" }, /tableReadLimit must be at most 39999/],
  [{ monthlyBudget: "5" }, /needs alarmEmail/],
  [{ alarms: "maybe" }, /alarms must be true or false/],
  [{ domainName: "scores.example.com" }, /needs certificateArn/],
  [{ jwtIssuer: "https://id.example" }, /needs jwtAudience/],
  [{ signInIssuer: "https://id.example" }, /each need the other/],
  [{ operatorSecretHash: "hunter2" }, /not the secret/],
  [{ operatorSecretHash: "" }, /SHA-256/],
  [{ operatorSecret: "hunter2" }, /no option operatorSecret/],
  [{ jwtIssuer: "https://id.example", jwtAudience: "a", operatorSecretHash: HASH }, /Choose/],
])("the context %j is refused", (context, message) => expect(() => synthesize(context)).toThrow(message));
