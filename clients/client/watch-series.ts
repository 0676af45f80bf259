// Watching a series: its latest game, and everybody's totals. These are functions and not methods of the client, so
// that an app which only keeps score does not bundle them.

import { type Series, withGame } from "../../domain/bowling/series.ts";
import type { PinfallClient } from "./client.ts";
import { ignoring } from "./ignoring.ts";
import { backoff } from "./transport.ts";
import type { Game, Lane } from "./types.ts";
import type { WatchSettings } from "./watch.ts";

export interface WatchedSeries {
  /** The latest game that has not been deleted. */
  readonly game: Game;
  /** With the scores of `game` in it. Absent while there is only one game, and until the series has been read. */
  readonly series?: Series;
}

export interface SeriesWatchOptions extends WatchSettings {
  /** Called at once, and after each change to the latest game or to the totals. */
  readonly onChange: (watched: WatchedSeries) => void;
  /** The ids of games that the series had when it was last watched. They are tried if the given game is deleted. */
  readonly knownGames?: readonly string[];
}

/**
 * Follows the series that game `id` is in. It moves on when the next game starts, and back when the latest is
 * deleted. `onGone` is called only when no game is left. Returns a function that stops the watch.
 */
export function watchSeries(client: PinfallClient, id: string, options: SeriesWatchOptions): () => void {
  return new SeriesWatch(client, id, options).stop;
}

export interface WatchedLane {
  readonly lane: Lane;
  /** The series of the lane's game, as in `WatchedSeries`. */
  readonly series?: Series;
}

/** Follows a lane, and the series of whichever game is on it. Returns a function that stops the watch. */
export function watchLaneSeries(
  client: PinfallClient,
  laneId: string,
  { onChange, ...settings }: WatchSettings & { readonly onChange: (watched: WatchedLane) => void },
): () => void {
  let lane: Lane | undefined;
  const publish = () => lane && onChange({ lane, series: lane.game && reader.totalsWith(lane.game) });
  const reader = new SeriesReader(client, publish);
  const read = () => lane?.game && reader.read([lane.game.id]);
  const onLane = (received: Lane): void => {
    const before = lane?.gameId;
    const previous = received.game?.series.previous;
    lane = received;
    // Unless the party has moved on to its next game, the totals may hold a game that has been taken away.
    if (lane.gameId !== before && previous !== before) reader.forget();
    if (lane.gameId !== before && previous) read();
    publish();
  };
  const stop = client.alleys.watchLane(laneId, { ...settings, onLane, onSeriesChange: read });
  return () => {
    stop();
    reader.cancel();
  };
}

class SeriesWatch {
  readonly #client: PinfallClient;
  readonly #options: SeriesWatchOptions;
  readonly #reader: SeriesReader;
  #knownGames: readonly string[];
  #game?: Game;
  /** The game that is being watched. Absent once that game has gone. */
  #watch?: { readonly id: string; readonly stop: () => void };
  #misses = 0;
  #nextLook?: ReturnType<typeof setTimeout>;
  #isStopped = false;

  constructor(client: PinfallClient, id: string, options: SeriesWatchOptions) {
    this.#client = client;
    this.#options = options;
    this.#knownGames = options.knownGames ?? [];
    this.#reader = new SeriesReader(client, (series) => this.#onSeries(series));
    this.#moveTo(id);
  }

  readonly stop = (): void => {
    this.#isStopped = true;
    this.#watch?.stop();
    this.#reader.cancel();
    clearTimeout(this.#nextLook);
  };

  #moveTo(id: string): void {
    this.#watch?.stop();
    const stop = this.#client.watch(id, {
      ...this.#options,
      onGame: (game) => this.#onGame(game),
      onGone: () => this.#onGameGone(),
      onSeriesChange: () => this.#read(),
    });
    this.#watch = { id, stop };
  }

  // A game goes on linking to a next game that was deleted, so only the series can tell which is the latest.
  #onGame(game: Game): void {
    const { previous, next } = game.series;
    const lacksTotals = previous && game.id !== this.#game?.id && !this.#reader.totalsWith(game);
    this.#game = game;
    this.#misses = 0;
    this.#knownGames = [...new Set([game.id, previous ?? [], next ?? [], this.#knownGames].flat())];
    if (next || lacksTotals) this.#read();
    this.#publish();
  }

  // The series may name the same game again, if Play again was undone and then redone. The backoff keeps that from
  // becoming a tight loop.
  #onGameGone(): void {
    this.#watch = undefined;
    this.#reader.cancel();
    this.#nextLook = setTimeout(() => this.#read(), this.#misses && backoff(this.#misses));
    this.#misses++;
  }

  #read(): void {
    this.#reader.read([...new Set([this.#watch?.id ?? [], this.#knownGames].flat())]);
  }

  #onSeries(series?: Series): void {
    this.#knownGames = series?.games.map(({ id }) => id).reverse() ?? [];
    const [latest] = this.#knownGames;
    if (!latest) this.#endAsGone();
    else if (latest === this.#watch?.id) this.#publish();
    else this.#moveTo(latest);
  }

  #publish(): void {
    const game = this.#game;
    if (this.#isStopped || !game || game.id !== this.#watch?.id) return;
    this.#options.onChange({ game, series: this.#reader.totalsWith(game) });
  }

  #endAsGone(): void {
    this.stop();
    this.#options.onGone?.();
  }
}

/** Reads a series until it gets an answer, and keeps the last one. */
class SeriesReader {
  readonly #client: PinfallClient;
  readonly #onRead: (series?: Series) => void;
  #series?: Series;
  /** Counts the reads that were asked for. Only the last one's answer is taken, as a series has no version. */
  #reads = 0;
  #retry?: ReturnType<typeof setTimeout>;

  constructor(client: PinfallClient, onRead: (series?: Series) => void) {
    this.#client = client;
    this.#onRead = onRead;
  }

  /** Reads the series through the first of `ids` that still exists. `onRead` gets undefined if none does. */
  read(ids: readonly string[], attempt = 1): void {
    this.cancel();
    const read = this.#reads;
    const onAnswer = (series?: Series): void => {
      if (read !== this.#reads) return;
      this.#series = series;
      this.#onRead(series);
    };
    const onFailure = ({ code }: { readonly code: string }): void => {
      if (read !== this.#reads || code === "aborted") return;
      this.#retry = setTimeout(() => this.read(ids, attempt + 1), backoff(attempt));
    };
    seriesThrough(this.#client, ids).then(onAnswer, onFailure);
  }

  cancel(): void {
    this.#reads++;
    clearTimeout(this.#retry);
  }

  forget(): void {
    this.cancel();
    this.#series = undefined;
  }

  /**
   * Adds `game`'s scores to the totals and returns them, unless they are unknown or `game` is alone. Totals from
   * before the game started will do, so that they do not blink between games.
   */
  totalsWith(game: Game): Series | undefined {
    this.#series &&= withGame(this.#series, game);
    return this.#series && this.#series.games.length > 1 ? this.#series : undefined;
  }
}

async function seriesThrough(client: PinfallClient, ids: readonly string[]): Promise<Series | undefined> {
  for (const id of ids) {
    const series = await client.getSeries(id).catch(ignoring("not-found"));
    if (series) return series;
  }
  return undefined;
}
