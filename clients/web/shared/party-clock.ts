// The time that a party has left. It goes by the service's clock, because a phone's may be wrong.

import { useEffect, useState } from "preact/hooks";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import type { Game } from "../../client/index.ts";
import { useStore } from "./device.ts";

const TICK_MS = 5000;

/** What the service's clock and the device's said at one moment, in epoch milliseconds. */
interface Reading {
  readonly service: number;
  readonly device: number;
}

export interface PartyClock {
  /** The best guess at the service's time. For a party that was not sold by time, it is the device's. */
  readonly now: number;
  /** Absent for a party that was not sold by time. At 0 it is only a guess, until `isTimeUp`. */
  readonly minutesLeft?: number;
  /** True only once the service has been heard to be past the party's end. */
  readonly isTimeUp: boolean;
}

export function usePartyClock({ endsAt }: Game): PartyClock {
  const slot = useStore().inTab<Reading>("pinfall.service-clock");
  const [ticks, setTicks] = useState(0);
  const { service = 0, device = 0 } = slot.get() ?? {};
  const end = Date.parse(endsAt ?? "");
  const now = Date.now() + (endsAt ? service - device : 0);
  const isTimeUp = service >= end;
  const isInDoubt = now >= end && !isTimeUp;
  useEffect(() => {
    const timer = endsAt && setInterval(() => setTicks((count) => count + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [endsAt]);
  useEffect(() => {
    if (endsAt) readClocks().then(slot.set, () => undefined);
  }, [endsAt, isInDoubt && ticks]);
  return { now, isTimeUp, minutesLeft: endsAt ? wholeMinutes(end - now) : undefined };
}

// The Date header drops the fraction of a second, which must not make a sale of 60 minutes begin at 61.
function wholeMinutes(ms: number): number {
  return ms > 0 ? Math.max(Math.ceil((ms - 1000) / MINUTE_MS), 1) : 0;
}

async function readClocks(): Promise<Reading> {
  const reply = await fetch("/v1/health", { cache: "no-store", signal: AbortSignal.timeout(TICK_MS) });
  const service = Date.parse(reply.headers.get("date") ?? "");
  // A Wi-Fi network's sign-in page answers too, with a clock of its own and no JSON.
  await reply.json();
  if (!service) throw new Error("The service did not say what time it is.");
  return { service, device: Date.now() };
}
