// Wires up a DynamoDB server behind the proxy, a WebSocket gateway and the stream's consumers. The test passes
// records to the consumers itself.

import { createServer } from "node:http";
import { followUpLambda, pushLambda, watchLambda } from "../../functions/entry/features.ts";
import { connectPushes } from "../../functions/live/watchers.ts";
import { RUNTIME } from "../../functions/services.ts";
import { STREAM_FLAGS } from "../../infra/lambdas.ts";
import { connectLocally, openDatabase, TABLE_NAME, UNSIGNED } from "../../infra/local/database.ts";
import { listen } from "../../infra/local/listen.ts";
import { LIVE_PATH, startSocketGateway } from "../../infra/local/socket-gateway.ts";
import { combineSubscriptions, subscribe } from "../../infra/local/subscriptions.ts";
import { startDynamoProxy } from "./dynamo-proxy.ts";

export async function startBackend(settings = {}) {
  const database = await openDatabase({});
  const proxy = await startDynamoProxy(database.url);
  const sockets = await startSocketGateway();
  const socketServer = createServer();
  const live = await listen(socketServer, 0, "127.0.0.1");
  const services = {
    ...RUNTIME,
    log: () => {},
    dynamo: connectLocally(proxy.url),
    tableName: TABLE_NAME,
    connections: connectPushes({ endpoint: sockets.url, ...UNSIGNED }),
    publicUrl: "http://pinfall.invalid",
    liveUrl: live.url.replace("http", "ws") + LIVE_PATH,
    ...settings,
  };
  sockets.serve(socketServer, watchLambda(services));
  const queue = { enqueue: () => Promise.reject(new Error("The test has set no queue.")) };
  const consumers = combineSubscriptions([
    subscribe(STREAM_FLAGS.push, pushLambda(services), services),
    subscribe(
      STREAM_FLAGS.results,
      followUpLambda(services, (...call) => queue.enqueue(...call)),
      services,
    ),
  ]);
  async function stop() {
    for (const part of [sockets, live, proxy, database]) await part.stop();
  }
  return { database, proxy, services, consumers, queue, stop };
}
