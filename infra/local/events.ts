// Decides whether a service on one machine raises events, and starts their delivery.
//
// A killed service leaves work undone, whose events were promised when its requests were answered. Whatever opens the folder
// next does that work, and may have no webhook. So the table notes that events are on, and they stay on for that work.

import { areEventsOn, noteEventsAreOff, noteEventsAreOn } from "../../functions/events/raising.ts";
import type { Store } from "../../functions/services.ts";
import type { Webhook } from "../../functions/webhooks/webhook.ts";
import type { Database } from "./database.ts";
import { Deliveries } from "./deliveries.ts";
import { NOTES_TABLE } from "./notes.ts";

export interface EventOptions {
  /** Where events are sent. Without it, `pinfall serve` turns events off. */
  readonly webhook?: Webhook;
  /** Set if the service runs only for as long as one command does. It then leaves events on or off, as they are. */
  readonly isForCommand?: boolean;
}

export interface LocalEvents {
  /** Whether requests raise events. */
  readonly areOn: boolean;
  /** Like `areOn`, except that events which are being turned off stay on until `afterRecovery`. */
  readonly areOnForTheStream: () => boolean;
  /** To be called once the work that the last service left undone has been done. */
  readonly afterRecovery: () => Promise<void>;
  readonly deliveries: Deliveries;
}

const TURNED_OFF =
  "Events are now off, as PINFALL_WEBHOOK_URL is not set. Any that were not delivered wait until it is set again.";

export async function startEvents(
  services: Store,
  { streamDynamo }: Database,
  { webhook, isForCommand = false }: EventOptions,
): Promise<LocalEvents> {
  const store = { ...services, dynamo: streamDynamo };
  const wereOn = await areEventsOn(store);
  const areOn = webhook !== undefined || (isForCommand && wereOn);
  if (areOn && !wereOn && !isForCommand) await noteEventsAreOn(store);
  let isTurningOff = wereOn && !areOn;
  const afterRecovery = async (): Promise<void> => {
    if (!isTurningOff) return;
    await noteEventsAreOff(store);
    isTurningOff = false;
    services.log({ level: "WARN", message: TURNED_OFF });
  };
  const deliveries = new Deliveries({ ...store, tableName: NOTES_TABLE }, webhook);
  return { areOn, areOnForTheStream: () => areOn || isTurningOff, afterRecovery, deliveries };
}
