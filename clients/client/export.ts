// Writes the JSON file that holds an account's or an alley's games. It is part of the client, so that
// `me.export()`, the page and the command all write the same file. files/games/archive.ts reads it back.

import type { Order } from "../../domain/bowling/game.ts";
import type { Metadata } from "../../domain/bowling/metadata.ts";
import { profileOf } from "../../domain/bowling/profile.ts";
import type { ScoringName } from "../../domain/bowling/scoring.ts";
import { seatOf } from "../../domain/bowling/series.ts";
import type { NewPlayer } from "../../domain/bowling/setup.ts";
import { lineOrTotalOf, pastScoreOf } from "../../domain/bowling/total-only.ts";
import { allItems } from "./pages.ts";
import type { Account, Game, MyGame, MyResult, Page, PageQuery } from "./types.ts";

export interface ExportedPlayer extends NewPlayer {
  readonly withdrawn?: true;
  /** It was the game's end that withdrew the player, so they play on. */
  readonly ended?: true;
  /** The player's number on the line that `previous` names. */
  readonly was?: number;
  readonly me?: true;
  readonly regular?: string;
}

/** One line of the file. It has `playedAt` or `playedOn`. */
export interface ExportedGame {
  readonly id: string;
  readonly previous?: string;
  /** The game's number in its series. Only an account's export has it. */
  readonly number?: number;
  readonly playedAt?: string;
  readonly playedOn?: string;
  readonly scoring: ScoringName;
  readonly order: Order;
  readonly maxGames?: number;
  readonly metadata?: Metadata;
  readonly tags?: Metadata;
  /** Set if the line is only the account's result, which no game shows any longer. It has one player. */
  readonly result?: { readonly counted: boolean; readonly disputed?: true; readonly gameDeleted?: true };
  /** The account's result of this game is on another line, with the same id. */
  readonly resultApart?: true;
  readonly players: readonly ExportedPlayer[];
}

/** A game, with the number of the player who is the account (`me`), or the players who are an alley's regulars. */
export interface OwnedGame extends Game {
  readonly me?: number;
  readonly tags?: Metadata;
  readonly regulars?: readonly { readonly player: number; readonly bowlerId: string }[];
}

/** The calls of `client.me` that an export makes. */
interface AccountReads {
  get(): Promise<Account>;
  listGames(page: PageQuery): Promise<Page<MyGame>>;
  listResults(page: PageQuery): Promise<Page<MyResult>>;
}

/** A game's place in its series. */
interface Place {
  readonly id: string;
  readonly number: number;
  readonly playedAt: string;
  readonly previous?: string;
  readonly result?: MyResult;
}

type GameEntry = Place & { readonly game: OwnedGame };

/** A game of a series, or only the account's result if the game is gone or does not show that result. */
type Entry = GameEntry | (Place & { readonly game?: undefined; readonly result: MyResult });

/** A line that is not yet linked to its neighbours, with the seat of each of its players. */
interface Line {
  readonly written: ExportedGame;
  readonly seats: readonly number[];
}

/** Returns JSON with a game on each line, the oldest series first. It contains no tokens. */
export async function exportAccount(me: AccountReads): Promise<string> {
  const [{ name }, games, results] = await Promise.all([
    me.get(),
    allItems((cursor) => me.listGames({ cursor })),
    allItems((cursor) => me.listResults({ cursor })),
  ]);
  const entries = entriesOf(games, results);
  const inSeries = groupIntoSeries(entries).flatMap((series) =>
    linked(series.map((entry) => numberedLineOf(entry, series, name))),
  );
  const resultsAlone = new Set(entries.flatMap(({ id, game }) => (game ? [] : id)));
  const apart = games.filter(({ id }) => resultsAlone.has(id)).flatMap(apartFromResult);
  return fileOf({ of: name }, [...inSeries, ...apart]);
}

/** Needs an alley's games, newest first. Returns the same kind of file as `exportAccount`. */
export function writeAlleyExport(
  name: string,
  regulars: readonly { readonly id: string; readonly name: string }[],
  games: readonly OwnedGame[],
): string {
  const series = groupIntoSeries(games.map(entryOfGame));
  const lines = series.flatMap((entries) => linked(entries.map(({ game }) => lineOfGame(game))));
  return fileOf({ of: name, regulars }, lines);
}

function fileOf(head: object, games: readonly ExportedGame[]): string {
  const lines = games.map((game) => JSON.stringify(game));
  return `${JSON.stringify({ pinfallExport: 1, ...head }).slice(0, -1)},"games":[\n${lines.join(",\n")}\n]}\n`;
}

function entriesOf(games: readonly OwnedGame[], results: readonly MyResult[]): Entry[] {
  const entries = new Map<string, Entry>(games.map((game) => [game.id, entryOfGame(game)]));
  for (const result of results) {
    const { gameId: id, playedAt, series, disputed } = result;
    const { game, previous } = entries.get(id) ?? {};
    const alone = { id, number: series?.number ?? 1, playedAt, previous, result };
    entries.set(id, game && !disputed && showsResult(game, result, results) ? { ...alone, game } : alone);
  }
  return [...entries.values()];
}

function entryOfGame(game: OwnedGame): GameEntry {
  const { id, playedAt, series } = game;
  return { id, number: series.number, playedAt, previous: series.previous, game };
}

// An account keeps its result when somebody reopens the game. It also keeps it when its player is withdrawn, but
// an import could not carry a withdrawn player into the later games. The scores are not compared, because a
// correction reaches the result a moment after the game.
function showsResult(
  { status, players, me }: OwnedGame,
  { series }: MyResult,
  all: readonly MyResult[],
): boolean {
  const card = players.find(({ number }) => number === me);
  const isLater = ({ series: other }: MyResult): boolean =>
    other?.key === series?.key && (other?.number ?? 1) > (series?.number ?? 1);
  return status === "finished" && card?.finished === true && !(card.withdrawn && all.some(isLater));
}

// Needs entries newest first. A game joins the series of the game before it. Results also share their series'
// key, which joins them across a game that is gone. Disputed results are a series by themselves, because an
// import can dispute only a whole series.
function groupIntoSeries<Each extends Place>(entries: readonly Each[]): Each[][] {
  const byIdOrKey = new Map<string | undefined, Each[]>();
  const all: Each[][] = [];
  for (const entry of [...entries].reverse().sort((one, other) => one.number - other.number)) {
    const { id, previous, result } = entry;
    const key = result?.series && `${result.series.key} ${result.disputed}`;
    const series = byIdOrKey.get(key) ?? (result?.disputed ? undefined : byIdOrKey.get(previous)) ?? [];
    if (series.length === 0) all.push(series);
    series.push(entry);
    if (key) byIdOrKey.set(key, series);
    if (!result?.disputed) byIdOrKey.set(id, series);
  }
  const startOf = ([first]: readonly Each[]): number => Date.parse(first?.playedAt ?? "");
  return all.sort((one, other) => startOf(one) - startOf(other));
}

function numberedLineOf(entry: Entry, series: readonly Entry[], name: string): Line {
  const sibling = series.find(({ game }) => game?.me)?.game;
  const { written, seats } = entry.game ? lineOfGame(entry.game) : lineOfResult(entry.result, name, sibling);
  return { written: { number: entry.number, ...written }, seats };
}

function lineOfGame(game: OwnedGame): Line {
  const { id, scoring, order, maxGames, metadata } = game;
  const players = game.players.map((card) => ({
    ...profileOf(card),
    ...pastScoreOf(lineOrTotalOf(card), scoring),
    withdrawn: card.withdrawn,
    ended: (card.withdrawn && !card.finished) || undefined,
    me: card.number === game.me || undefined,
    regular: game.regulars?.find(({ player }) => player === card.number)?.bowlerId,
  }));
  return {
    written: { id, ...dateOf(game), scoring, order, maxGames, metadata, tags: tagsOf(game), players },
    seats: game.players.map((card) => seatOf(game.series.number, card)),
  };
}

// A result does not record its game's order or its player's seat. They are the same throughout a series, so
// they come from `sibling`, another game of the series in which the account played.
function lineOfResult(result: MyResult, name: string, sibling?: OwnedGame): Line {
  const { gameId: id, scoring, handicap, counted, disputed, gameDeleted } = result;
  const card = sibling?.players.find(({ number }) => number === sibling.me);
  return {
    written: {
      id,
      ...dateOf(result),
      scoring,
      order: sibling?.order ?? "rotation",
      tags: tagsOf(result),
      result: { counted, disputed, gameDeleted },
      players: [{ name, handicap, ...pastScoreOf(lineOrTotalOf(result), scoring), me: true }],
    },
    seats: [sibling && card ? seatOf(sibling.series.number, card) : 0],
  };
}

// No player is `me` here, or an import could give the account two results for one game.
function apartFromResult(game: OwnedGame): ExportedGame[] {
  const { written, seats } = lineOfGame({ ...game, me: undefined, tags: undefined });
  return linked([{ written: { resultApart: true, ...written }, seats }]);
}

// `ended` is kept only for a player who was withdrawn because the game was ended early. Such a player is
// recognised by being unfinished in this game and yet in the next one, which a player who withdrew individually
// is not.
function linked(series: readonly Line[]): ExportedGame[] {
  return series.map(({ written: { id, ...game }, seats }, index) => {
    const [before, after] = [series[index - 1], series[index + 1]];
    const players = game.players.map((player, at) => {
      const seat = seats[at] ?? 0;
      const was = (before?.seats.indexOf(seat) ?? -1) + 1 || undefined;
      return { ...player, ended: after?.seats.includes(seat) ? player.ended : undefined, was };
    });
    return { id, previous: before?.written.id, ...game, players };
  });
}

function dateOf({ playedAt, playedOn }: Game | MyResult): Pick<ExportedGame, "playedAt" | "playedOn"> {
  return playedOn ? { playedOn } : { playedAt };
}

function tagsOf({ tags = {} }: { readonly tags?: Metadata }): Metadata | undefined {
  return Object.keys(tags).length > 0 ? tags : undefined;
}
