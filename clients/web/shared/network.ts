// Notices that an outage has ended. The browser's "online" event is not enough: it never fires if the phone
// stayed on a Wi-Fi network that was only dropping packets.

import { useEffect, useRef } from "preact/hooks";
import { send } from "../../client/transport.ts";

const PROBE_MS = 3000;
const PROBE_TIMEOUT_MS = 5000;
const NETWORK_EVENTS = ["online", "offline", "visibilitychange"];

/** Calls `listener` when the browser goes online or offline, or the page is shown. Returns a function that unsubscribes. */
export function onNetworkChange(listener: () => void): () => void {
  const ifShown = () => document.hidden || listener();
  for (const event of NETWORK_EVENTS) addEventListener(event, ifShown);
  return () => {
    for (const event of NETWORK_EVENTS) removeEventListener(event, ifShown);
  };
}

/** Calls `onBack` once for each `failure`, as soon as Pinfall answers again. Without a failure, it sends nothing. */
export function useNetworkBack<Failure>(
  failure: Failure | undefined,
  onBack: (ended: Failure) => unknown,
): void {
  const latest = useRef(onBack);
  latest.current = onBack;
  useEffect(() => (failure ? probeUntilAnswered(() => latest.current(failure)) : undefined), [failure]);
}

// Returns a function that stops. A probe does not wait for the one before, which may hang until its timeout.
function probeUntilAnswered(onAnswer: () => void): () => void {
  const stopped = new AbortController();
  const options = { url: location.origin, attempts: 1, timeoutMs: PROBE_TIMEOUT_MS, signal: stopped.signal };
  const answered = () => {
    if (!stopped.signal.aborted) onAnswer();
    stop();
  };
  const probe = () => send(options, { method: "GET", path: "/v1/health" }).then(answered, () => undefined);
  const timer = setInterval(() => document.hidden || probe(), PROBE_MS);
  const unsubscribe = onNetworkChange(probe);
  const stop = () => {
    stopped.abort();
    clearInterval(timer);
    unsubscribe();
  };
  return stop;
}
