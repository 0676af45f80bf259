// The leagues whose public pages were opened on this device, which the Leagues tab lists.

import { useEffect } from "preact/hooks";
import { useDevice } from "./device.ts";
import type { DeviceStore } from "./store.ts";

const KEY = "pinfall.opened-leagues";
const REMEMBERED_LEAGUES = 20;

export interface OpenedLeague {
  readonly id: string;
  readonly name: string;
}

/** Returns the leagues, the last opened first. */
export function openedLeagues(store: DeviceStore): OpenedLeague[] {
  const leagues = store.onDevice<OpenedLeague[]>(KEY).get();
  return Array.isArray(leagues) ? leagues : [];
}

export function forgetLeague(store: DeviceStore, id: string): void {
  store.onDevice(KEY).set(openedLeagues(store).filter((league) => league.id !== id));
}

/** Lists the league once its `name` is known, and takes it off the list if it is `gone`. */
export function useLeagueListing(id: string, name: string | undefined, gone: boolean): void {
  const { store } = useDevice();
  useEffect(() => {
    const others = openedLeagues(store).filter((league) => league.id !== id);
    try {
      if (gone) forgetLeague(store, id);
      else if (name) store.onDevice(KEY).set([{ id, name }, ...others].slice(0, REMEMBERED_LEAGUES));
    } catch {
      // The device's storage is full. The league can still be read.
    }
  }, [store, id, name, gone]);
}
