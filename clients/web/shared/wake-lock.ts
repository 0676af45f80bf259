// Keeps the display from sleeping, where the browser allows it.

import { useEffect } from "preact/hooks";

// A browser releases the lock whenever the page is hidden, and Safari grants one only during a tap or a key press.
const CHANCES = ["visibilitychange", "click", "touchend", "keydown"];

/** Holds the lock while the component is mounted and `wanted` is true. */
export function useWakeLock(wanted = true): void {
  useEffect(() => (wanted ? holdWakeLock() : undefined), [wanted]);
}

// Returns a function that releases the lock.
function holdWakeLock(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const forget = () => {
    lock = undefined;
    return undefined;
  };
  const request = () => {
    if (lock || document.hidden) return;
    lock = navigator.wakeLock?.request().then((held) => Object.assign(held, { onrelease: forget }), forget);
  };
  request();
  for (const event of CHANCES) addEventListener(event, request, true);
  return () => {
    for (const event of CHANCES) removeEventListener(event, request, true);
    lock?.then((held) => held?.release());
  };
}
