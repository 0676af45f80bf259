// The whole service on one machine: the same handlers as on AWS, with local gateways, a local database and its
// stream.

import { setMaxListeners } from "node:events";
import type { Server } from "node:http";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { wholeApi } from "../../functions/entry/endpoints.ts";
import { followUpLambda, pushLambda, watchLambda } from "../../functions/entry/features.ts";
import {
  areEventsOn,
  type Enqueue,
  noteEventsAreOff,
  noteEventsAreOn,
} from "../../functions/events/raising.ts";
import type { HttpHandler } from "../../functions/http/gateway.ts";
import { forGateway, json } from "../../functions/http/replies.ts";
import { routeKey } from "../../functions/http/route.ts";
import { GameCache } from "../../functions/keeper/cache.ts";
import { connectPushes, type LiveServices } from "../../functions/live/watchers.ts";
import { ADDRESS_PATH, PAGE_ROUTES } from "../../functions/page/contract.ts";
import { pageLambda } from "../../functions/page/lambda.ts";
import { type Addresses, RUNTIME, type Services, type Store } from "../../functions/services.ts";
import type { Webhook } from "../../functions/webhooks/webhook.ts";
import { STREAM_FLAGS } from "../lambdas.ts";
import { PAGE_FOLDER } from "../paths.ts";
import { addressesFor, byAddresses, type Listening, sharedAddress } from "./addresses.ts";
import { type Database, type DatabaseOptions, openDatabase, TABLE_NAME, UNSIGNED } from "./database.ts";
import { Deliveries } from "./deliveries.ts";
import { createGateway, routeRequests } from "./gateway.ts";
import { listen, type Running } from "./listen.ts";
import { NOTES_TABLE } from "./notes.ts";
import { startOperatorServer } from "./operator.ts";
import { type SocketGateway, startSocketGateway } from "./socket-gateway.ts";
import { interceptWrites, LocalStream, recover } from "./stream.ts";
import { combineSubscriptions, subscribe } from "./subscriptions.ts";

/** Without a port, it takes any free one. */
export interface ServiceOptions extends DatabaseOptions, Partial<Listening> {
  readonly services?: Partial<Services>;
  /** Where events are sent. Without it, none is raised. */
  readonly webhook?: Webhook;
  /** Set if it runs only for as long as one command does. It then raises events if the last `pinfall serve` did. */
  readonly isForCommand?: boolean;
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
    const { services, deliveries } = await startEvents(given, database, options);
    const stream = startStream(services, listening, database, deliveries.enqueue, stopping.signal);
    serveHandlers(server, sockets, services, listening);
    return {
      url: gateway.url,
      listening,
      operatorUrl: operator.url,
      dynamo: database.dynamo,
      snapshot: database.snapshot,
      settled: () => stream.settled(),
      recover: () => recover(database.streamDynamo, services.tableName, stream),
      stop: () => stopInOrder(stopping, [gateway, operator, deliveries], sockets, stream, database),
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

async function startEvents(
  services: LiveServices,
  { streamDynamo: dynamo }: Database,
  options: ServiceOptions,
): Promise<{ services: LiveServices; deliveries: Deliveries }> {
  const raisesEvents = await shouldRaiseEvents({ ...services, dynamo }, options);
  const deliveries = new Deliveries({ ...services, dynamo, tableName: NOTES_TABLE }, options.webhook);
  return { services: { ...services, raisesEvents }, deliveries };
}

// Suppose that `pinfall serve` is killed, and a command such as `pinfall import` then opens its folder. That command finishes
// the work that was cut off, so it must raise that work's events, although it has no webhook. They wait for the next `serve`.
async function shouldRaiseEvents(store: Store, { webhook, isForCommand }: ServiceOptions): Promise<boolean> {
  const wereOn = await areEventsOn(store);
  if (isForCommand) return wereOn || webhook !== undefined;
  if (webhook && !wereOn) await noteEventsAreOn(store);
  if (!webhook && wereOn) await noteEventsAreOff(store);
  return webhook !== undefined;
}

function startStream(
  services: LiveServices,
  listening: Listening,
  { streamDynamo }: Database,
  enqueue: Enqueue,
  stopping: AbortSignal,
): LocalStream {
  setMaxListeners(0, stopping);
  const pushAt = byAddresses(listening, (addresses) => pushLambda({ ...services, ...addresses, stopping }));
  const consumers = combineSubscriptions([
    subscribe(STREAM_FLAGS.push, (...call) => pushAt()(...call), services),
    subscribe(STREAM_FLAGS.results, followUpLambda({ ...services, stopping }, enqueue), services),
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
