// The totals of the series that a watched game belongs to.

import { withGame } from "../../../domain/bowling/series.ts";
import type { Series } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { useDevice } from "../shared/device.ts";
import { usePolled } from "../shared/old-polling.ts";

const RETRY_MS = 5000;

/** Only the watched game is pushed, so a correction to another one is found by asking this often. */
export const OTHER_GAMES_MS = 60_000;

/** Gives nothing for a game that stands alone. It asks as each game starts and ends, and otherwise `everyMs`. */
export function useSeries(game: Game, everyMs?: number): Series | undefined {
  const { client } = useDevice();
  const inSeries = Boolean(game.series.previous ?? game.series.next);
  const ask = async () => (inSeries ? client.getSeries(game.id) : undefined);
  const { answer } = usePolled(ask, inSeries ? everyMs : undefined, {
    retryMs: RETRY_MS,
    on: [game.id, game.status, inSeries],
  });
  // A lane's screen goes from one party's series to another's.
  const isOfThisSeries = answer?.games.some(({ id }) => id === game.id || id === game.series.previous);
  return answer && isOfThisSeries ? withGame(answer, game) : undefined;
}
