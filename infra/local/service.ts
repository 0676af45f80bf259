// The whole service on one machine: the same handlers as on AWS, with local gateways, a local database and its
// stream.

import { setMaxListeners } from "node:events";
import type { Server } from "node:http";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { wholeApi } from "../../functions/entry/endpoints.ts";
import { followUpLambda, pushLambda, watchLambda } from "../../functions/entry/features.ts";
import type { HttpHandler } from "../../functions/http/gateway.ts";
import { forGateway, json } from "../../functions/http/replies.ts";
import { routeKey } from "../../functions/http/route.ts";
import { GameCache } from "../../functions/keeper/cache.ts";
import { connectPushes, type LiveServices } from "../../functions/live/watchers.ts";
import { ADDRESS_PATH, PAGE_ROUTES } from "../../functions/page/contract.ts";
import { pageLambda } from "../../functions/page/lambda.ts";
import { type Addresses, RUNTIME, type Services } from "../../functions/services.ts";
import type { StreamHandler } from "../../functions/table/stream.ts";
import { STREAM_FLAGS } from "../lambdas.ts";
import { PAGE_FOLDER } from "../paths.ts";
import { addressesFor, byAddresses, type Listening, sharedAddress } from "./addresses.ts";
import { type Database, type DatabaseOptions, openDatabase, TABLE_NAME, UNSIGNED } from "./database.ts";
import { type EventOptions, type LocalEvents, startEvents } from "./events.ts";
import { createGateway, routeRequests } from "./gateway.ts";
import { listen, type Running } from "./listen.ts";
import { startOperatorServer } from "./operator.ts";
import { type SocketGateway, startSocketGateway } from "./socket-gateway.ts";
import { interceptWrites, LocalStream, recover } from "./stream.ts";
import { combineSubscriptions, subscribe } from "./subscriptions.ts";

/** Without a port, it takes any free one. */
export interface ServiceOptions extends DatabaseOptions, EventOptions, Partial<Listening> {
  readonly services?: Partial<Services>;
}

export interface Service extends Running, Pick<Database, "dynamo" | "snapshot"> {
  readonly listening: Listening;
  /** The secret URL at which an operator's command reaches the table. */
  readonly operatorUrl: string;
  /**
   * Resolves once the stream's consumers have seen every write so far, including the writes that they made
   * themselves.
   */
  readonly settled: () => Promise<void>;
  /** Delivers to the stream's consumers whatever they may have missed before this start. */
  readonly recover: () => Promise<void>;
}

export async function startService(options: ServiceOptions = {}): Promise<Service> {
  const database = await openDatabase(options);
  const sockets = await startSocketGateway();
  const operator = await startOperatorServer(database);
  const server = createGateway();
  const stopping = new AbortController();
  try {
    const { gateway, listening } = await listenAs(server, options);
    const ownAddresses = addressesFor(listening, new URL(gateway.url).host);
    const given = { ...servicesOf(database, sockets), ...ownAddresses, ...options.services };
    const events = await startEvents(given, database, options);
    const services = { ...given, raisesEvents: events.areOn };
    const stream = startStream(services, listening, database, events, stopping.signal);
    serveHandlers(server, sockets, services, listening);
    return {
      url: gateway.url,
      listening,
      operatorUrl: operator.url,
      dynamo: database.dynamo,
      snapshot: database.snapshot,
      settled: () => stream.settled(),
      recover: () => recover(database.streamDynamo, services.tableName, stream).then(events.afterRecovery),
      stop: () => stopInOrder(stopping, [gateway, operator, events.deliveries], sockets, stream, database),
    };
  } catch (error) {
    server.close();
    await Promise.all([sockets.stop(), operator.stop(), database.stop()]);
    throw error;
  }
}

async function listenAs(
  server: Server,
  { host = "127.0.0.1", port = 0, publicUrl, networkAddress }: Partial<Listening>,
): Promise<{ gateway: Running; listening: Listening }> {
  const gateway = await listen(server, port, host);
  return { gateway, listening: { host, port: gateway.port, publicUrl, networkAddress } };
}

function servicesOf({ dynamo }: Database, sockets: Running): Omit<LiveServices, keyof Addresses> {
  const connections = connectPushes({ endpoint: sockets.url, ...UNSIGNED });
  return { ...RUNTIME, dynamo, connections, tableName: TABLE_NAME };
}

function startStream(
  services: LiveServices,
  listening: Listening,
  { streamDynamo }: Database,
  events: LocalEvents,
  stopping: AbortSignal,
): LocalStream {
  setMaxListeners(0, stopping);
  const pushAt = byAddresses(listening, (addresses) => pushLambda({ ...services, ...addresses, stopping }));
  const followUp: StreamHandler = (...call) =>
    followUpLambda(
      { ...services, stopping, raisesEvents: events.areOnForTheStream() },
      events.deliveries.enqueue,
    )(...call);
  const consumers = combineSubscriptions([
    subscribe(STREAM_FLAGS.push, (...call) => pushAt()(...call), services),
    subscribe(STREAM_FLAGS.results, followUp, services),
  ]);
  const stream = new LocalStream(streamDynamo, services.tableName, consumers);
  interceptWrites(services.dynamo, stream.intercept);
  return stream;
}

function serveHandlers(
  server: Server,
  sockets: SocketGateway,
  services: LiveServices,
  listening: Listening,
): void {
  const cache = new GameCache();
  const apiAt = byAddresses(listening, (addresses) => wholeApi({ ...services, ...addresses, cache }));
  const watchAt = byAddresses(listening, (addresses) => watchLambda({ ...services, ...addresses }));
  const api: HttpHandler = (event, context) => apiAt(event.headers.host)(event, context);
  routeRequests(server, new Map([...forEveryRoute(api), ...pageHandlers(services, listening)]), services.now);
  sockets.serve(server, (...call) => watchAt()(...call));
}

// The gateway refuses new requests at once, but finishes stopping only when its WebSockets have closed. Those
// are closed after the stream has settled, so that the last pushes are sent.
async function stopInOrder(
  stopping: AbortController,
  entrances: readonly Pick<Running, "stop">[],
  sockets: Running,
  stream: LocalStream,
  database: Running,
): Promise<void> {
  stopping.abort();
  await Promise.all([...entrances.map((entrance) => entrance.stop()), stream.settled().then(sockets.stop)]);
  await stream.stop();
  await database.stop();
}

/** Returns the handler for each of the API's routes, by its route key. */
export function apiHandlers(services: Services): Map<string, HttpHandler> {
  return forEveryRoute(wholeApi(services));
}

function forEveryRoute(api: HttpHandler): Map<string, HttpHandler> {
  return new Map(Object.values(ROUTES).map((route) => [routeKey(route), api]));
}

function pageHandlers(services: Services, listening: Listening): Map<string, HttpHandler> {
  const page = pageLambda(PAGE_FOLDER, services);
  const address: HttpHandler = async () =>
    forGateway(json(sharedAddress(listening), { "cache-control": "no-store" }));
  return new Map(PAGE_ROUTES.map((route) => [routeKey(route), page])).set(`GET ${ADDRESS_PATH}`, address);
}
