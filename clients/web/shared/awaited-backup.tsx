// What a device says between the browser deleting its store and the backup of its credentials arriving.

import type { ComponentChildren } from "preact";
import { useStore } from "./device.ts";
import type { DeviceStore } from "./store.ts";

/** The start of each marker cookie's name. A credential's key follows it. */
export const MARKER = `pinfall${location.port}.`;

/** True while the cookies have a credential that a deleted store has not got back. With a `key`, only that one counts. */
export function awaitsBackup(store: DeviceStore, key: "account" | "" = ""): boolean {
  return document.cookie.includes(MARKER + key) && !store.everHeld.get();
}

/** Shows while the device would look signed out. `children` say what that means on this screen. */
export function AwaitedBackup({ of, children }: { of?: "account"; children?: ComponentChildren }) {
  if (!awaitsBackup(useStore(), of)) return null;
  return (
    <p class="banner" role="status">
      Your sign-in comes back with the network. {children}
    </p>
  );
}
