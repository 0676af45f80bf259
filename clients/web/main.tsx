// Starts the page.

import { render } from "preact";
import { App } from "./routes.tsx";
import { CodeLoader, keepTrying } from "./shared/code.ts";
import { guardSecondPresses, guardSecondTaps } from "./shared/controls/second-tap.ts";
import { DeviceContext, thisDevice } from "./shared/device.ts";

const code = new CodeLoader();
// The build turns each `import()` into a call of this.
Object.assign(globalThis, { importAsset: (address: string) => code.import(address) });

const device = thisDevice();
const resume = () => device.outboxes.resume();
// "storage" fires when another tab has saved something. "visibilitychange" is needed because a phone stops a hidden
// page's timers, and with them the outboxes' retries.
for (const event of ["storage", "online", "visibilitychange"]) addEventListener(event, resume);
addEventListener("storage", () => device.store.notify());
resume().then(() => device.outboxes.forgetOldest());

guardSecondTaps(document.body);
guardSecondPresses(document.body);
render(
  <DeviceContext.Provider value={device}>
    <App />
  </DeviceContext.Provider>,
  document.getElementById("pinfall") ?? document.body,
);

keepTrying(() => code.importSecondLoad());

// Browsers allow a service worker only on HTTPS and localhost. Without it, the page still scores offline once it is open.
navigator.serviceWorker?.register("sw.js").catch(() => undefined);
