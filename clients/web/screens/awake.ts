// Keeps the display on, where the browser allows it.

import { useEffect } from "preact/hooks";

export function useAwake(): void {
  useEffect(() => {
    const ask = () => navigator.wakeLock?.request().catch(() => undefined);
    let lock = ask();
    // A browser drops the lock whenever the page is hidden.
    const askAgain = () => {
      if (!document.hidden) lock = ask();
    };
    document.addEventListener("visibilitychange", askAgain);
    return () => {
      document.removeEventListener("visibilitychange", askAgain);
      lock?.then((held) => held?.release());
    };
  }, []);
}
