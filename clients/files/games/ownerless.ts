// Stores a file's games with no account and no alley. Each series then has only its own token, and the service keeps no record of
// the import. So idempotency keys that come from the games' content are what keeps a second run from doubling them.

import { pMapIterable } from "p-map";
import { type PlayerChanges, startGame } from "../../../domain/bowling/game.ts";
import { judgeNext, seatOf } from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { ignoring } from "../../client/ignoring.ts";
import type { ChangeOptions, Game, Held, NextGame, PinfallClient, Ticket } from "../../client/index.ts";
import { beginningsOf, keyFrom, type UndatedRows } from "./digest.ts";
import { CONCURRENCY, failedAt, RateLimiter } from "./pace.ts";
import { type GameToImport, newPlayerOf, type PlayerToImport, positionInFile, seriesIn } from "./reading.ts";

export interface OwnerlessOutcome {
  readonly game: GameToImport;
  /** A game is `gone` if an earlier run stored its series, and that has since been changed or partly deleted. */
  readonly status: "stored" | "stored before" | "gone";
  /** Undefined for a game that is gone. */
  readonly ticket?: Ticket;
}

/** The seat that each `person` of a series was given when it was stored. */
type Seats = Map<number | undefined, number>;

/** What one machine remembers from run to run. */
export interface OwnerlessMemory {
  /** The keys derive from it, and the games' tokens from those keys, so it must be kept private. */
  readonly secret: string;
  /** The rows without dates of each file that has been imported, oldest first, this file's included. */
  readonly files: readonly UndatedRows[];
}

/** Yields each game's outcome, in order. `undated` is the file's own. */
export async function* storeWithoutOwner(
  client: PinfallClient,
  games: readonly GameToImport[],
  undated: readonly string[],
  { secret, files }: OwnerlessMemory,
): AsyncGenerator<OwnerlessOutcome> {
  const beginnings = new Set(beginningsOf(undated, files));
  const keys = new SeriesKeys(
    secret,
    files.filter((file) => beginnings.has(file)),
  );
  const limiter = new RateLimiter();
  const store = (series: readonly GameToImport[]): Promise<OwnerlessOutcome[]> =>
    storeSeries(client, limiter, series, keys.next(series));
  for await (const stored of pMapIterable(seriesIn(inStorableSeries(games)), store, {
    concurrency: CONCURRENCY,
  }))
    yield* stored;
}

// A series is stored with `next`, which carries over the players of a finished game. An export may have other players in
// its next game, if the game before was reopened or had its players changed later. That game then starts a new series.
function inStorableSeries(games: readonly GameToImport[]): GameToImport[] {
  let number = 0;
  return games.map((game, index) => {
    const before = games[index - 1];
    const follows = game.follows && before && (!game.id || isCarriedOver(before, number, game));
    number = follows ? number + 1 : 1;
    return follows === game.follows ? game : { ...game, follows };
  });
}

function isCarriedOver(before: GameToImport, number: number, game: GameToImport): boolean {
  const { players } = game;
  const setup = judgeSetup(before);
  if (!setup.ok) return false;
  const seated = setup.value.players.map((player, index) => {
    const { withdrawn, ended } = before.players[index] ?? {};
    return { ...player, withdrawn, ended, seat: index + 1 };
  });
  const next = judgeNext(
    startGame({ ...setup.value, players: seated, series: { number, first: "", previous: "" } }),
    { id: "" },
    [],
    { sitOut: sittersOf(before, game), latecomers: players.filter(({ was }) => !was) },
  );
  const carried = next.ok ? next.value.players : [];
  return (
    next.ok &&
    carried.length <= players.length &&
    players.every(({ was }, index) => was === carried[index]?.seat)
  );
}

/** An export from before release 0.3.0 has no `sitsOut`, and leaves out those who were cut off by the game's end. */
function sittersOf(before: GameToImport, { players }: GameToImport): number[] {
  return before.players.flatMap(({ sitsOut, ended }, index) =>
    (sitsOut || ended) && !players.some(({ was }) => was === index + 1) ? index + 1 : [],
  );
}

async function storeSeries(
  client: PinfallClient,
  limiter: RateLimiter,
  series: readonly GameToImport[],
  key: string,
): Promise<OwnerlessOutcome[]> {
  const stored: OwnerlessOutcome[] = [];
  const seats: Seats = new Map();
  for (const game of series)
    stored.push(
      await storeGame(client, limiter, game, key, seats, stored.at(-1)).catch(failedAt(positionInFile(game))),
    );
  return stored;
}

async function storeGame(
  client: PinfallClient,
  limiter: RateLimiter,
  game: GameToImport,
  key: string,
  seats: Seats,
  before?: OwnerlessOutcome,
): Promise<OwnerlessOutcome> {
  if (before && !before.ticket) return { game, status: "gone" };
  let status: OwnerlessOutcome["status"] = "stored";
  const onReplay = (): void => {
    status = "stored before";
  };
  const made = await limiter.send((attempts) =>
    before?.ticket
      ? createNextGame(client, before.ticket, nextRequest(before.game, game, seats), game, {
          attempts,
          onReplay,
        })
      : createFirstGame(client, game, { key, attempts, onReplay }),
  );
  // Suppose that somebody has started the next game of this series by hand. The server then returns their game,
  // whose scores differ from the file's, and the import must not change it.
  if (!made || (game.follows && game.players.some(({ score }, index) => score !== made.players[index]?.total)))
    return { game, status: "gone" };
  for (const card of made.players)
    seats.set(game.players[card.number - 1]?.person, seatOf(made.series.number, card));
  const ticket = { id: made.id, token: made.token };
  await applyRemainingChanges(client, ticket, game, before?.game);
  return { game, status, ticket };
}

/**
 * The body that this sends for a given game must never change, because the server treats a request as a retry only if
 * both its key and its body match. `key-reused` normally means that the game was deleted, so this tries again with a
 * derived key. For an export it may mean that the game has changed, so this returns undefined and does not double it.
 */
async function createFirstGame(
  client: PinfallClient,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game> | undefined> {
  const { scoring, order, maxGames, metadata } = game;
  const players = game.players.map(newPlayerOf);
  const made = await sendWithEitherDate(game, (date) =>
    client.createGame({ players, scoring, order, ...date, maxGames, metadata, imported: true }, options),
  );
  return made || game.id
    ? made
    : createFirstGame(client, game, { ...options, key: keyFrom(options.key ?? "", "again") });
}

/** Players who were not in `before` join as latecomers, in their own seat if they have had one. */
function nextRequest(before: GameToImport, game: GameToImport, seats: Seats): NextGame {
  const players = game.players.flatMap(({ was, notation, bowls, total }) =>
    was ? { player: was, notation, bowls, total } : [],
  );
  const latecomers = game.players
    .filter(({ was }) => !was)
    .map((player) => {
      const seat = player.person && seats.get(player.person);
      return { ...newPlayerOf(player), ...(seat && { seat, bumpers: player.bumpers ?? false }) };
    });
  const sitOut = sittersOf(before, game);
  return { players, latecomers, sitOut: sitOut.length > 0 ? sitOut : undefined };
}

/** Returns undefined if that game or the next has been deleted. */
async function createNextGame(
  client: PinfallClient,
  before: Ticket,
  request: NextGame,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game> | undefined> {
  const keyed = { ...options, key: `after ${before.id}` };
  const send = (body: NextGame): Promise<Held<Game> | undefined> =>
    sendWithEitherDate(game, (date) => client.next(before, { ...date, ...body, imported: true }, keyed)).catch(
      ignoring("not-found"),
    );
  // If the key is taken, an earlier release may have stored this game, and it sent no `sitOut`.
  return (await send(request)) ?? (request.sitOut && send({ ...request, sitOut: undefined }));
}

// Earlier releases sent a day as noon UTC in `playedAt`, under the same key. So if the key is taken, that request is
// repeated, and the server replays it if it made the game. Returns undefined if the key is taken by neither.
async function sendWithEitherDate(
  { playedAt, playedOn }: GameToImport,
  send: (date: Pick<GameToImport, "playedAt" | "playedOn">) => Promise<Held<Game>>,
): Promise<Held<Game> | undefined> {
  const onItsDay = playedOn ? await send({ playedOn }).catch(ignoring("key-reused")) : undefined;
  return onItsDay ?? send({ playedAt }).catch(ignoring("key-reused"));
}

/** Applies what a creation cannot say. Each change has an idempotency key, so a second run does not apply it twice. */
async function applyRemainingChanges(
  client: PinfallClient,
  ticket: Ticket,
  game: GameToImport,
  before?: GameToImport,
): Promise<void> {
  for (const [index, player] of game.players.entries()) {
    const changes = changesTo(player, before?.players[(player.was ?? 0) - 1]);
    if (changes) await client.changePlayer(ticket, index + 1, changes, { key: `withdraw ${index}` });
  }
  if (game.players.some(({ ended }) => ended)) await client.end(ticket, { key: "import end" });
  if (!before) return;
  const { metadata } = game;
  const maxGames = game.maxGames === before.maxGames ? undefined : game.maxGames;
  if (maxGames || metadata) await client.changeGame(ticket, { maxGames, metadata }, { key: "import details" });
}

function changesTo(
  { name, handicap, bumpers, withdrawn, ended }: PlayerToImport,
  carried?: PlayerToImport,
): PlayerChanges | undefined {
  const changes = {
    name: carried && carried.name !== name ? name : undefined,
    handicap: carried && carried.handicap !== handicap ? (handicap ?? 0) : undefined,
    bumpers: carried && carried.bumpers !== bumpers ? (bumpers ?? false) : undefined,
    withdrawn: (withdrawn && !ended) || undefined,
  };
  return Object.values(changes).some((change) => change !== undefined) ? changes : undefined;
}

// How the keys are derived must never change, or a file that an earlier version imported would be doubled.
class SeriesKeys {
  readonly #secret: string;
  readonly #beginnings: readonly UndatedRows[];
  readonly #seen = new Map<string, number>();

  /** `beginnings` are the imported files whose rows without dates this file begins with, oldest first. */
  constructor(secret: string, beginnings: readonly UndatedRows[]) {
    this.#secret = secret;
    this.#beginnings = beginnings;
  }

  /**
   * Call this for each series in the file's order. An export's key comes from the id of the series' first game. Any other
   * comes from the series' content and from how many identical series came before it, so adding or moving rows changes no key.
   * But a bare total with no date says too little, as this week's 150 is not last week's. Its key comes from its position, and from
   * the first file that had the same rows up to there.
   */
  next(series: readonly GameToImport[]): string {
    const [{ id, history, position = 0, players = [] } = {}] = series;
    if (id) return keyFrom(this.#secret, `game ${id} ${history?.resultApart ? " apart" : ""}`);
    const file =
      position > 0 &&
      players.every(({ total }) => total !== undefined) &&
      this.#beginnings.find(({ count }) => count >= position);
    if (file) return keyFrom(this.#secret, `row ${position} ${players.map(({ name }) => name)} ${file.digest}`);
    const content = series.map(contentOf).join("\n");
    const count = (this.#seen.get(content) ?? 0) + 1;
    this.#seen.set(content, count);
    return keyFrom(this.#secret, `${count} ${content}`);
  }
}

// `startsOn` and `total` are appended only when they are set, so that a game without them gets the same key as in the
// releases that lacked those fields.
function contentOf({ players, scoring, order, playedAt }: GameToImport): string {
  const lines = players.map(({ name, handicap, lineup, notation, startsOn, total }) =>
    [name, handicap, lineup, notation].concat(startsOn ?? [], total ?? []),
  );
  return JSON.stringify([lines, scoring, order, playedAt, null]);
}
