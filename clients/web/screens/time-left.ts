// Counts down the time that a party was sold, by the screen's own clock.

import { useEffect, useState } from "preact/hooks";
import { minutesLeft } from "../../../domain/alley/party.ts";

const TICK_MS = 5000;

/** Returns the minutes until `endsAt`, rounded up and never below 0, and renders again as they pass. */
export function useMinutesLeft(endsAt?: string): number | undefined {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = endsAt ? setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [endsAt]);
  return minutesLeft({ endsAt }, Date.now());
}
