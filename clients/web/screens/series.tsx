// The totals of the series that a watched game belongs to. This file uses the query cache, which must stay out
// of the bundle that is loaded at start-up, so screens in that bundle import this file on demand.

import { withGame } from "../../../domain/bowling/series.ts";
import type { Series } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { type Query, useQuery } from "../shared/cache.tsx";
import { SeriesTable } from "../shared/sheet/totals.tsx";
import { namesIn } from "../shared/words.ts";

const RETRY_MS = 5000;

/** Only the watched game's changes are pushed. A correction to another game of the series is found by polling. */
export const SERIES_POLL_MS = 60_000;

/** The watching screen's table of the series, with links to its other games. */
export function SeriesTotals({ game }: { game: Game }) {
  const series = useSeries(game, SERIES_POLL_MS);
  if (!series || series.games.length < 2) return null;
  const latest = series.games.at(-1)?.id;
  return (
    <SeriesTable
      series={series}
      shown={game.series.number}
      addressOf={({ id }) => (id === latest ? ADDRESSES.watch(id) : ADDRESSES.review(id))}
    />
  );
}

/** A game goes on linking to a next game that was deleted, so only the series can tell whether there is a later one. */
export function LaterGame({ game }: { game: Game }) {
  const latest = useSeries(game)?.games.at(-1)?.id;
  if (!latest || latest === game.id) return null;
  return (
    <p class="banner">
      This is an earlier game. <a href={ADDRESSES.watch(latest)}>Go to the latest</a>
    </p>
  );
}

/**
 * Returns the game's series with the game's live scores in it, or undefined for a game that is in no series. It reads
 * when a game starts or ends and when a name changes, and also every `everyMs` if that is given.
 */
export function useSeries(game: Game, everyMs?: number): Series | undefined {
  const { previous, next } = game.series;
  const query = previous || next ? seriesQuery(game.id) : undefined;
  const { answer } = useQuery(query, {
    everyMs,
    retryMs: RETRY_MS,
    refreshOn: [game.status, namesIn(game)],
    keepPrevious: true,
  });
  // The last answer is kept so that the totals do not blink when the next game starts. It must not be shown if the
  // screen has moved on to another party's game.
  const isOfThisSeries = answer?.games.some(({ id }) => id === game.id || id === previous);
  return query && answer && isOfThisSeries ? withGame(answer, game) : undefined;
}

function seriesQuery(gameId: string): Query<Series> {
  return { key: ["game", gameId, "series"], read: (client) => client.getSeries(gameId) };
}
