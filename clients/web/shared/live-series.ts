// Follows a series as the server pushes changes. It is apart from live.tsx, which the page's first load has.

import { type WatchedSeries, watchSeries } from "../../client/watch-series.ts";
import { useDevice } from "./device.ts";
import { useFollowed, type Watched } from "./live.tsx";

/** Returns the latest game that is left in the series of game `id`, and the series' totals. */
export function useWatchedSeries(id: string, knownGames?: readonly string[]): Watched & Partial<WatchedSeries> {
  const { client } = useDevice();
  const { state, ...rest } = useFollowed<WatchedSeries>(
    (onChange, settings) => watchSeries(client, id, { ...settings, onChange, knownGames }),
    [],
    id,
  );
  return { ...state, ...rest };
}
