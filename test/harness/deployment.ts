// Runs a synthesized stack on this machine: its table, its routes, and its bundles with their environments and
// IAM roles.

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { connectLocally, ensureTable, startEmbeddedDynamo } from "../../infra/local/database.ts";
import { createGateway, routeRequests } from "../../infra/local/gateway.ts";
import { listen } from "../../infra/local/listen.ts";
import { startSocketGateway } from "../../infra/local/socket-gateway.ts";
import { combineSubscriptions, subscribe } from "../../infra/local/subscriptions.ts";
import { startDynamoProxy } from "./dynamo-proxy.ts";

const RUNTIME = `
  const { parentPort, workerData: { file, name } } = require("node:worker_threads");
  const loaded = import(require("node:url").pathToFileURL(file));
  parentPort.on("message", async ({ event, timeoutMs, port }) => {
    const deadline = Date.now() + timeoutMs;
    const handler = (await loaded)[name];
    port.postMessage(await handler(event, { getRemainingTimeInMillis: () => deadline - Date.now() }));
  });`;

/** `overrides` are environment variables for every function, in place of those that only AWS can fill in. */
export async function deploy(stack, overrides = {}) {
  // The bundles run far from node_modules, so that one that imports anything outside itself fails.
  const folder = mkdtempSync(join(tmpdir(), "pinfall-bundles-"));
  const database = await startEmbeddedDynamo();
  const proxy = await startDynamoProxy(database.url);
  const [table] = stack.all("DynamoDB::Table");
  const { KeySchema, AttributeDefinitions, BillingMode, GlobalSecondaryIndexes } = table;
  const definition = {
    TableName: table.id,
    KeySchema,
    AttributeDefinitions,
    BillingMode,
    GlobalSecondaryIndexes,
  };
  await ensureTable(connectLocally(database.url), definition);

  const server = createGateway();
  const gateway = await listen(server, 0, "127.0.0.1");
  const sockets = await startSocketGateway();
  const addresses = {
    PUBLIC_URL: gateway.url,
    LIVE_URL: `${gateway.url.replace("http", "ws")}/live`,
    PUSH_ENDPOINT: `${sockets.url}/live`,
  };
  const log = [];
  const lambdas = new Map(stack.all("Lambda::Function").map((lambda) => [lambda.id, startLambda(lambda)]));
  proxy.fault = (call) => (allowedTo(call.accessKey).includes(actionOf(call)) ? undefined : "deny");
  const routes = stack.all("ApiGatewayV2::Route").filter(({ RouteKey }) => RouteKey.includes(" /"));
  const handlers = new Map(
    routes.map((route) => [route.RouteKey, (event) => lambdas.get(stack.functionBehind(route)).invoke(event)]),
  );
  routeRequests(server, handlers);
  const socketRoute = (key) => stack.all("ApiGatewayV2::Route").find(({ RouteKey }) => RouteKey === key);
  sockets.serve(server, (event) =>
    lambdas.get(stack.functionBehind(socketRoute(event.requestContext.routeKey))).invoke(event),
  );
  const onTheStream = stack.all("Lambda::EventSourceMapping").filter(({ FilterCriteria }) => FilterCriteria);
  const subscriptions = onTheStream.map(({ FunctionName, FilterCriteria }) => {
    const flags = FilterCriteria.Filters.flatMap(({ Pattern }) =>
      Object.keys(JSON.parse(Pattern).dynamodb.NewImage),
    );
    return subscribe(flags, lambdas.get(FunctionName.Ref).invoke, {
      log: (entry) => log.push(JSON.stringify(entry)),
    });
  });
  const { offer, drained: settled } = combineSubscriptions(subscriptions);
  proxy.onRecord = offer;

  function startLambda(lambda) {
    cpSync(join(stack.directory, `asset.${lambda.Code.S3Key.replace(".zip", "")}`), join(folder, lambda.id), {
      recursive: true,
    });
    const variables = Object.entries(lambda.Environment?.Variables ?? {}).map(([name, value]) => [
      name,
      addresses[name] ?? value.Ref ?? value,
    ]);
    // The access key is the function's id, which tells the proxy whose IAM role to check each call against.
    const aws = {
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: lambda.id,
      AWS_SECRET_ACCESS_KEY: "dummy",
      AWS_ENDPOINT_URL: proxy.url,
    };
    const env = {
      ...Object.fromEntries(variables),
      ...aws,
      ...overrides,
      AWS_EC2_METADATA_DISABLED: "true",
      NODE_NO_WARNINGS: "1",
    };
    const [module, name] = lambda.Handler.split(".");
    const workerData = { file: join(folder, lambda.id, `${module}.mjs`), name };
    const worker = new Worker(RUNTIME, { eval: true, execArgv: [], env, workerData, stdout: true });
    createInterface(worker.stdout).on("line", (line) => log.push(line));
    const invoke = (event, timeoutMs = lambda.Timeout * 1000) =>
      new Promise((resolve) => {
        const { port1, port2: port } = new MessageChannel();
        port1.once("message", resolve);
        worker.postMessage({ event, timeoutMs, port }, [port]);
      });
    return { ...lambda, worker, invoke };
  }

  function allowedTo(id) {
    return stack
      .statementsOf(lambdas.get(id))
      .filter(({ Effect }) => Effect === "Allow")
      .flatMap(({ Action, Resource }) =>
        [Action].flat().flatMap((action) => [Resource].flat().map((arn) => `${action} ${nameIn(arn)}`)),
      )
      .filter((grant) => grant.startsWith("dynamodb:") && !grant.endsWith(".StreamArn"));
  }

  async function stop() {
    await sockets.stop();
    await gateway.stop();
    await Promise.all([...lambdas.values()].map(({ worker }) => worker.terminate()));
    await proxy.stop();
    await database.stop();
    rmSync(folder, { recursive: true });
  }

  return { url: gateway.url, lambdas, proxy, log, allowedTo, settled, stop };
}

export function actionOf({ operation, input: { TableName, IndexName } }) {
  return `dynamodb:${operation} ${TableName}${IndexName ? `/index/${IndexName}` : ""}`;
}

function nameIn(arn) {
  if (typeof arn === "string") return arn;
  if (arn["Fn::Join"]) return arn["Fn::Join"][1].map(nameIn).join("");
  return arn.Ref ?? (arn["Fn::GetAtt"][1] === "Arn" ? arn["Fn::GetAtt"][0] : arn["Fn::GetAtt"].join("."));
}
