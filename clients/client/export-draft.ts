// Collects an export's games in whatever order they are read, and then writes the file a series at a time. It is part
// of the client, so that `me.export()`, the page and the command all write the same file.
//
// Nothing can be written until the last game has been read, because the file starts with the oldest series, and a
// series' games can have any dates. So each line waits in a spool, and only its place in its series is kept here.

import {
  apartFromResult,
  type ExportedGame,
  type GameLine,
  idOfResult,
  lineOfGame,
  lineOfResult,
  linked,
  type OwnedGame,
  seatedAmong,
  type UnlinkedLine,
} from "./export.ts";
import type { MyResult } from "./types.ts";

/** Puts text aside, and returns a function that gets it back. */
export type Spool = (text: string) => () => string;

export const IN_MEMORY: Spool = (text) => () => text;

/** What an export has of one game: the game, an account's result of it, or both. */
interface Entry {
  readonly id: string;
  readonly number: number;
  /** In epoch milliseconds. */
  readonly playedAt: number;
  readonly previous?: string;
  /** Only a result has its series' key. */
  readonly seriesKey?: string;
  readonly disputed?: true;
  /** The league's id and the week of a result from paper. */
  readonly leagueWeek?: string;
  /** Returns the JSON of a `GameLine`. */
  readonly game?: () => string;
  /** Returns the JSON of an `ExportedGame`. */
  readonly result?: () => string;
}

/** Adding a game or a result again replaces it, so one that is listed twice is written once. */
export class ExportDraft {
  readonly #entries = new Map<string, Entry>();
  readonly #spool: Spool;

  constructor(spool: Spool) {
    this.#spool = spool;
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  /** This drops any result of the game, so add that afterwards. */
  addGame(game: OwnedGame): void {
    const { id, series } = game;
    this.#entries.set(id, {
      id,
      number: series.number,
      playedAt: Date.parse(game.playedAt),
      previous: series.previous,
      game: this.#spool(JSON.stringify(lineOfGame(game))),
    });
  }

  addResult(result: MyResult, accountName: string): void {
    const id = idOfResult(result);
    const { previous, game } = this.#entries.get(id) ?? {};
    this.#entries.set(id, {
      id,
      number: result.series?.number ?? 1,
      playedAt: Date.parse(result.playedAt),
      previous,
      seriesKey: result.series?.key,
      disputed: result.disputed,
      leagueWeek: result.leagueId && `${result.leagueId} ${result.week}`,
      game,
      result: this.#spool(JSON.stringify(lineOfResult(result, accountName))),
    });
  }

  remove(id: string): void {
    this.#entries.delete(id);
  }

  removeLeagueWeek(leagueId: string, week?: number): void {
    for (const { id, leagueWeek } of this.#entries.values())
      if (leagueWeek === `${leagueId} ${week}`) this.remove(id);
  }

  /** Yields an alley's file in pieces. */
  alleyFile(
    name: string,
    regulars: readonly { readonly id: string; readonly name: string; readonly note?: string }[],
  ): Iterable<string> {
    const known = new Set(regulars.map(({ id }) => id));
    return fileOf({ of: name, regulars }, alleyLines([...this.#entries.values()], known));
  }

  /** Yields an account's file in pieces. */
  accountFile(name: string): Iterable<string> {
    return fileOf({ of: name }, accountLines([...this.#entries.values()]));
  }
}

export async function textOf(pieces: AsyncIterable<string>): Promise<string> {
  let text = "";
  for await (const piece of pieces) text += piece;
  return text;
}

function* fileOf(head: object, batches: Iterable<readonly ExportedGame[]>): Generator<string> {
  yield `${JSON.stringify({ pinfallExport: 1, ...head }).slice(0, -1)},"games":[\n`;
  let separator = "";
  for (const games of batches) {
    yield separator + games.map((game) => JSON.stringify(game)).join(",\n");
    separator = ",\n";
  }
  yield "\n]}\n";
}

// A game still has the id of a regular who has been deleted, but the file names only those that it lists.
function* alleyLines(entries: readonly Entry[], regulars: ReadonlySet<string>): Generator<ExportedGame[]> {
  for (const series of groupIntoSeries(entries))
    yield linked(series.flatMap((entry) => gameIn(entry) ?? [])).map((game) => ({
      ...game,
      players: game.players.map((player) =>
        regulars.has(player.regular ?? "") ? player : { ...player, regular: undefined },
      ),
    }));
}

// A game that does not show the account's result gives its place in the series to that result, and is written by
// itself at the end.
function* accountLines(entries: readonly Entry[]): Generator<ExportedGame[]> {
  const lastResults = lastResultNumbers(entries);
  const apart: Entry[] = [];
  for (const series of groupIntoSeries(entries)) {
    const games = series.map((entry) => gameShowingResult(entry, lastResults));
    apart.push(...series.filter((_, index) => !games[index]));
    yield linked(numberedLines(series, games));
  }
  for (const entry of apart) {
    const game = gameIn(entry);
    if (game) yield [apartFromResult(game.written)];
  }
}

/** Returns, for each series' key, the number of the last game that the account has a result of. */
function lastResultNumbers(entries: readonly Entry[]): Map<string | undefined, number> {
  const last = new Map<string | undefined, number>();
  for (const { seriesKey, number } of entries)
    if (seriesKey) last.set(seriesKey, Math.max(number, last.get(seriesKey) ?? 1));
  return last;
}

// An account keeps its result when somebody reopens the game. It also keeps it when its player is withdrawn, but
// an import could not carry a withdrawn player into the later games. The scores are not compared, because a
// correction reaches the result a moment after the game.
function gameShowingResult(
  entry: Entry,
  lastResults: ReadonlyMap<string | undefined, number>,
): GameLine | undefined {
  const game = gameIn(entry);
  if (!entry.result) return game;
  const isWithdrawn = game?.written.players.some(({ me, withdrawn }) => me && withdrawn);
  const playsOn = entry.number < (lastResults.get(entry.seriesKey) ?? 1);
  return game?.isMineFinished && !entry.disputed && !(isWithdrawn && playsOn) ? game : undefined;
}

/** An entry's line is its game in `games`, or its result if it has none there. */
function numberedLines(series: readonly Entry[], games: readonly (GameLine | undefined)[]): UnlinkedLine[] {
  const shown = games.filter((game) => game !== undefined);
  return series.flatMap(({ number, result }, index) => {
    const line = games[index] ?? (result && seatedAmong(shown, JSON.parse(result())));
    return line ? { ...line, written: { number, ...line.written } } : [];
  });
}

function gameIn({ game }: Entry): GameLine | undefined {
  return game && JSON.parse(game());
}

// Returns the oldest series first. If two began at one time, the one that was added later is taken to be the older.
//
// A game joins the series of the game before it. Results also share their series' key, which joins them across a
// game that is gone. Disputed results are a series by themselves, because an import can dispute only a whole series.
function groupIntoSeries(entries: readonly Entry[]): Entry[][] {
  const byIdOrKey = new Map<string | undefined, Entry[]>();
  const all: Entry[][] = [];
  for (const entry of [...entries].reverse().sort((one, other) => one.number - other.number)) {
    const { id, previous, seriesKey, disputed } = entry;
    const key = seriesKey && `${seriesKey} ${disputed}`;
    const series = byIdOrKey.get(key) ?? (disputed ? undefined : byIdOrKey.get(previous)) ?? [];
    if (series.length === 0) all.push(series);
    series.push(entry);
    if (key) byIdOrKey.set(key, series);
    if (!disputed) byIdOrKey.set(id, series);
  }
  return all.sort(([one], [other]) => (one?.playedAt ?? 0) - (other?.playedAt ?? 0));
}
