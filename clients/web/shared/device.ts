// What every screen gets from the browser that it runs in: an API client, the device's store and its outboxes.

import type { QueryClient } from "@tanstack/preact-query";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { isPinfallsRefusal } from "../../client/errors.ts";
import { GamesClient } from "../../client/games.ts";
import type { ClientOptions, PinfallClient, WatchOptions } from "../../client/index.ts";
import { clientOptions } from "./client-options.ts";
import { keepTrying } from "./code.ts";
import { Outboxes } from "./outboxes.ts";
import { adoptNextToken, DeviceStore, type KeyValueStorage } from "./store.ts";

export interface Device {
  /** Only on-demand code may make the calls that a `GamesClient` lacks, but for `watch`. `completeClient` adds them. */
  readonly client: PinfallClient;
  readonly store: DeviceStore;
  readonly outboxes: Outboxes;
  /** False if the browser refuses storage. Everything is then kept in memory, and lost with the tab. */
  readonly outlastsTab: boolean;
  /**
   * Set by cache.tsx when a screen first needs it, which keeps the query library out of the bundle that is
   * loaded at start-up.
   */
  queryClient?: QueryClient;
}

export const DeviceContext = createContext<Device | undefined>(undefined);

/** Does not subscribe to the store. A component that shows something saved must call `useStore`. */
export function useDevice(): Device {
  const device = useContext(DeviceContext);
  if (!device) throw new Error("A screen was drawn outside DeviceContext.");
  return device;
}

/** Returns the device's store, and renders the component again whenever anything saved changes. */
export function useStore(): DeviceStore {
  const { store } = useDevice();
  const [, setSeen] = useState(store.changes);
  useLayoutEffect(() => {
    const catchUp = () => setSeen(store.changes);
    catchUp();
    return store.subscribe(catchUp);
  }, [store]);
  return store;
}

/** Returns the outboxes, and renders the component again whenever one changes, which they report to the store. */
export function useOutboxes(): Outboxes {
  useStore();
  return useDevice().outboxes;
}

export function thisDevice(): Device {
  const local = ifAllowed(() => localStorage);
  const store = new DeviceStore(local ?? inMemory(), ifAllowed(() => sessionStorage) ?? inMemory());
  const watch: PinfallClient["watch"] = (id, options) => watchOnceLoaded(store, id, options);
  const client = Object.assign(new GamesClient(deviceOptions(store)), { watch }) as PinfallClient;
  return { client, store, outboxes: new Outboxes(client, store), outlastsTab: Boolean(local) };
}

// The code that watches a game is in the second load. Returns a function that stops the watch, or the wait for it.
function watchOnceLoaded(store: DeviceStore, id: string, options: WatchOptions): () => void {
  let isWaiting = true;
  let stop = keepTrying(async () => {
    const { watchGame } = await import("./watch-game.offline.ts");
    if (isWaiting) stop = watchGame(deviceOptions(store), id, options);
    isWaiting = false;
  });
  return () => {
    isWaiting = false;
    stop();
  };
}

export function deviceOptions(store: DeviceStore): ClientOptions {
  return clientOptions(
    () => store.secret.get() ?? "",
    () => accountToken(store),
  );
}

/**
 * The token of the device's account, or "" if it has none. If a replacement of the token got no answer, this asks the
 * server whether the new token works, and switches to it if so. It never sends the replacement again.
 */
export async function accountToken(store: DeviceStore): Promise<string> {
  const { token = "", nextToken } = store.account.get() ?? {};
  if (!nextToken) return token;
  try {
    await new GamesClient(clientOptions(undefined, nextToken)).me.get();
  } catch (failure) {
    if (isPinfallsRefusal(failure) && failure.status === 403) return token;
    throw failure;
  }
  adoptNextToken(store.account, nextToken);
  return nextToken;
}

// A browser that is set to block storage throws as soon as `localStorage` is read.
function ifAllowed(storage: () => KeyValueStorage | null): KeyValueStorage | undefined {
  try {
    return storage() ?? undefined;
  } catch {
    return undefined;
  }
}

function inMemory(): KeyValueStorage {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}
