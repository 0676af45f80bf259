// Keeps the scoring screen's outbox up to date with what other devices do.

import { useEffect } from "preact/hooks";
import type { Game, Outbox } from "../../../client/index.ts";
import { useDevice } from "../../shared/device.ts";
import { type Connection, useFollowed } from "../../shared/live.tsx";
import { isStored, type Scorer } from "./scorer.ts";

/**
 * Passes other devices' changes to the outbox, and returns the state of the connection. Failures are ignored:
 * they come from the device's storage, and the user is told of that when the next ball cannot be saved.
 */
export function useLiveUpdates(scorer: Scorer): Connection {
  const { outbox, game } = scorer;
  // Only the latest game's watcher hears of every other game, so an earlier game's screen watches the latest too. So does
  // the screen of a game that is not stored yet, which may be waiting for the desk to sell it.
  const latest = outbox.state.games.findLast((each) => isStored(each) && !outbox.state.gone.includes(each.id));
  const shown = isStored(game) ? game : latest;
  useUpdatesOf(outbox, latest?.id === shown?.id ? undefined : latest);
  return useUpdatesOf(outbox, shown);
}

function useUpdatesOf(outbox: Outbox, game?: Game): Connection {
  const { client } = useDevice();
  const refresh = () => void outbox.refresh().catch(() => undefined);
  const onGame = (pushed: Game) => void outbox.update(pushed).catch(() => undefined);
  const id = game?.id;
  // A watch ends when its game is removed. If Play again is redone at once, the game is back under the same id.
  const { gone, connection } = useFollowed(
    (_, settings) => (id ? client.watch(id, { ...settings, onGame, onSeriesChange: refresh }) : undefined),
    [outbox],
    `${id} ${game?.firstVersion}`,
  );
  const reachable = connection === "live" || connection === "polling";
  // Refreshing also sends what is waiting, so the outbox does not sit out its backoff after an outage.
  useEffect(() => {
    if (reachable || gone) refresh();
  }, [outbox, reachable, gone]);
  return connection;
}
