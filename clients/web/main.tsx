// Starts the page.

import { render } from "preact";
import { App } from "./routes.tsx";
import { awaitsBackup } from "./shared/awaited-backup.tsx";
import type { CredentialBackup } from "./shared/backup.offline.ts";
import { CodeLoader, keepTrying } from "./shared/code.ts";
import { guardSecondPresses, guardSecondTaps } from "./shared/controls/second-tap.ts";
import { DeviceContext, thisDevice } from "./shared/device.ts";
import type * as WholeClient from "./shared/whole-client.ts";

const LONGEST_WAIT_FOR_BACKUP_MS = 3000;

const code = new CodeLoader();
const device = thisDevice();
let backup: CredentialBackup | undefined;

/** Fetches the second load, and restores any credentials that the browser has deleted. It can be called again. */
async function finishStarting(): Promise<void> {
  const { CredentialBackup } = await import("./shared/backup.offline.ts");
  backup ??= new CredentialBackup(device.store);
  await backup.restore();
}

// The build turns each `import()` into a call of this. On-demand code waits for the backup, because its screens would
// otherwise say that the user is signed out, and offer to make a second account. It brings the rest of the client with it.
async function importAsset(address: string): Promise<unknown> {
  const [module] = await Promise.all([code.import(address), code.isSecondLoad(address) || finishStarting()]);
  (module as Partial<typeof WholeClient>).completeClient?.(device);
  return module;
}

function draw(): void {
  render(
    <DeviceContext.Provider value={device}>
      <App />
    </DeviceContext.Provider>,
    document.getElementById("pinfall") ?? document.body,
  );
  keepTrying(finishStarting);
}

Object.assign(globalThis, { importAsset });

const resume = () => device.outboxes.resume();
// "storage" fires when another tab has saved something. "visibilitychange" is needed because a phone stops a hidden
// page's timers, and with them the outboxes' retries.
for (const event of ["storage", "online", "visibilitychange"]) addEventListener(event, resume);
addEventListener("storage", () => device.store.notify());
resume().then(() => device.outboxes.forgetOldest());

guardSecondTaps(document.body);
guardSecondPresses(document.body);

// Only a device whose store was deleted waits, so that a game started on its first screen belongs to its account.
if (awaitsBackup(device.store)) {
  const waited = new Promise((over) => setTimeout(over, LONGEST_WAIT_FOR_BACKUP_MS));
  Promise.race([finishStarting(), waited]).then(draw, draw);
} else draw();

// Browsers allow a service worker only on HTTPS and localhost. Without it, the page still scores offline once it is open.
navigator.serviceWorker?.register("sw.js").catch(() => undefined);
