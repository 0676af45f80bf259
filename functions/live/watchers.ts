// The watchers of a topic: which WebSocket connections they are, and sending them pushes through API Gateway.

import {
  ApiGatewayManagementApiClient,
  type ApiGatewayManagementApiClientConfig,
  PostToConnectionCommand,
} from "@aws-sdk/client-apigatewaymanagementapi";
import type { Services, Store } from "../services.ts";
import { numeric } from "../table/attributes.ts";
import { abortOptions, CLIENT_TIMEOUTS, deleteItem, inParallel, putItem } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";
import { queryAll } from "../table/query.ts";
import { hasExpired, nowInSeconds } from "../time.ts";

/** The largest WebSocket frame that API Gateway sends. */
export const MAX_FRAME_BYTES = 32 * 1024;

const PREFIX = "watcher#";

// API Gateway closes every connection after two hours.
const LIFETIME_SECONDS = 2 * 60 * 60 + 60;

export interface LiveServices extends Services {
  readonly connections: ApiGatewayManagementApiClient;
}

/** A message to a watcher. Its other fields depend on its `type`. */
export type Push = { readonly type: string; readonly [field: string]: unknown };

/**
 * Needs the endpoint that the stack configures. The domain name in an event is wrong behind a custom domain.
 */
export function connectPushes(config: ApiGatewayManagementApiClientConfig): ApiGatewayManagementApiClient {
  return new ApiGatewayManagementApiClient({ ...CLIENT_TIMEOUTS, ...config });
}

/** `topic` is the id of what is watched, such as a game, a lane or a board. */
export async function addWatcher(services: Store, topic: string, connection: string): Promise<void> {
  const expires = numeric(nowInSeconds(services) + LIFETIME_SECONDS);
  await putItem(services, { ...itemKey(topic, PREFIX + connection), expires }, {});
}

export function removeWatcher(services: Store, topic: string, connection: string): Promise<void> {
  return deleteItem(services, itemKey(topic, PREFIX + connection));
}

export async function watchersOf(services: Store, topic: string): Promise<string[]> {
  const items = await queryAll(services, { partition: topic, prefix: PREFIX });
  const current = items.filter(({ expires }) => !hasExpired(services, Number(expires?.N)));
  return current.map(({ sk }) => sk?.S?.slice(PREFIX.length) ?? "");
}

/**
 * Sends `pushes` to a topic's watchers, and returns whether any remain. It removes watchers whose connection
 * has closed, and all watchers once the topic itself is gone. Pass `known` if the watchers are already loaded.
 */
export async function pushToWatchers(
  services: LiveServices,
  topic: string,
  pushes: readonly Push[],
  known?: readonly string[],
): Promise<boolean> {
  const isOver = pushes.some((each) => each.type === "gone" && each.id === topic);
  const stillThere = await inParallel(known ?? (await watchersOf(services, topic)), async (connection) => {
    const stays = (await push(services, connection, pushes)) && !isOver;
    if (!stays) await removeWatcher(services, topic, connection);
    return stays;
  });
  return stillThere.includes(true);
}

/** Sends `pushes` in order. Returns false if the connection has closed. */
export async function push(
  services: LiveServices,
  connection: string,
  pushes: readonly Push[],
): Promise<boolean> {
  try {
    for (const each of pushes) {
      const command = new PostToConnectionCommand({ ConnectionId: connection, Data: JSON.stringify(each) });
      await services.connections.send(command, abortOptions(services));
    }
    return true;
  } catch (error) {
    if (error instanceof Error && error.name === "GoneException") return false;
    throw error;
  }
}

export function fitsFrame(push: Push): boolean {
  return Buffer.byteLength(JSON.stringify(push)) <= MAX_FRAME_BYTES;
}
