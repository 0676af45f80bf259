// Keeps the scoring screen's outbox up to date with what other devices do.

import { useEffect, useRef } from "preact/hooks";
import { type Connection, useWatchedGame } from "../../shared/live.tsx";
import { namesIn } from "../../shared/words.ts";
import { isLatest, isStored, type Scorer } from "./scorer.ts";

/** Deleting an account renames its player in one game after another, so the rest of the series is read after a pause. */
const RENAMING_MS = 2000;

/**
 * Passes other devices' changes to the outbox, and returns the state of the connection. Failures are ignored:
 * they come from the device's storage, and the user is told of that when the next ball cannot be saved.
 */
export function useLiveUpdates(scorer: Scorer): Connection {
  const { outbox, game } = scorer;
  const latest = outbox.state.game;
  const { game: pushed, gone, connection } = useWatchedGame(isStored(game) ? game.id : undefined);
  // An earlier game's screen has a link to the latest game, which must go if that is deleted.
  const later = useWatchedGame(isLatest(scorer) || !isStored(latest) ? undefined : latest.id);
  const reachable = connection === "live" || connection === "polling";
  const refresh = () => void outbox.refresh().catch(() => undefined);
  useEffect(() => void (pushed && outbox.update(pushed).catch(() => undefined)), [outbox, pushed]);
  // The rest of the series is not pushed. It is read again after an outage, and whenever this game's status changes.
  useEffect(() => {
    if (reachable || gone) refresh();
  }, [outbox, reachable, gone, pushed?.status, later.gone, later.game?.series.next]);
  useSeriesRefresh(outbox.state.games.length > 1, namesIn(game), refresh);
  return connection;
}

// In a series of several games, calls `refresh` when the user comes back to the page, and soon after `names` change.
function useSeriesRefresh(isSeries: boolean, names: string, refresh: () => void): void {
  const known = useRef(names);
  useEffect(() => {
    const timer = isSeries && known.current !== names ? setTimeout(refresh, RENAMING_MS) : undefined;
    const onReturn = () => isSeries && !document.hidden && refresh();
    known.current = names;
    addEventListener("visibilitychange", onReturn);
    return () => {
      clearTimeout(timer);
      removeEventListener("visibilitychange", onReturn);
    };
  }, [isSeries, names]);
}
