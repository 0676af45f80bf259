// Stores the games of an import plan. Idempotency keys make sure that each is stored once, however often the
// import is run.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { pMapIterable } from "p-map";
import { type Game, type Held, type PinfallClient, PinfallError, type Ticket } from "../../client/index.ts";
import { pause } from "../../client/transport.ts";
import type { ImportPlan } from "./plan.ts";
import { type GameToImport, positionInFile } from "./reading.ts";
import {
  applyDispute,
  applyRemainingChanges,
  applyTags,
  createFirstGame,
  createNextGame,
  type StoreContext,
} from "./requests.ts";

const CONCURRENCY = 4;
// By default a deployment allows five creations a second. Once throttled, an import makes four a second, so
// that games can still be started on the lanes.
const THROTTLED_GAP_MS = 250;
const ATTEMPTS = 8;

export interface ImportOutcome {
  readonly game: GameToImport;
  /**
   * A game is `gone` if an earlier import stored it or its series, and that has since been deleted or changed.
   */
  readonly status: "stored" | "stored before" | "gone";
  /** Undefined for a game that is gone. */
  readonly ticket?: Ticket;
}

/**
 * Stores the plan's games, and yields each game's outcome in the plan's order. Pass the same `secret` on every
 * run, and keep it private: the idempotency keys are derived from the secret, and the games' tokens from those
 * keys.
 */
export async function* storePlan(
  client: PinfallClient,
  plan: ImportPlan,
  secret: string,
): AsyncGenerator<ImportOutcome> {
  const keys = new IdempotencyKeys(secret);
  const limiter = new RateLimiter();
  const regulars = await createRegulars(client, plan, keys, limiter);
  const context: StoreContext = {
    client,
    owner: plan,
    bowlerOf: ({ me, regular = "" }) => (me && plan.bowlerId) || regulars.get(regular),
  };
  const store = (series: readonly GameToImport[]): Promise<ImportOutcome[]> => {
    const bowlerId =
      plan.bowlerId ?? (series[0]?.id ? undefined : regulars.get(series[0]?.players[0]?.regular ?? ""));
    return storeSeries(context, limiter, series, keys.forSeries(series, bowlerId));
  };
  for await (const stored of pMapIterable(seriesIn(plan.games), store, { concurrency: CONCURRENCY }))
    yield* stored;
}

async function createRegulars(
  client: PinfallClient,
  plan: ImportPlan,
  keys: IdempotencyKeys,
  limiter: RateLimiter,
): Promise<Map<string, string>> {
  const { alley, newRegulars } = plan;
  const regulars = new Map(plan.regulars);
  if (!alley) return regulars;
  for (const { id, name } of newRegulars) {
    const make = (key?: string): Promise<{ readonly id: string }> =>
      limiter.send((attempts) => client.alleys.createBowler(alley, { name }, { key, attempts }));
    const made = (await make(keys.forRegular(id)).catch(ignoreIfGone)) ?? (await make(client.secretKey()));
    regulars.set(id, made.id);
  }
  return regulars;
}

function* seriesIn(games: readonly GameToImport[]): Generator<GameToImport[]> {
  let start = 0;
  for (let end = 1; end <= games.length; end++) {
    if (games[end]?.follows) continue;
    yield games.slice(start, end);
    start = end;
  }
}

async function storeSeries(
  context: StoreContext,
  limiter: RateLimiter,
  series: readonly GameToImport[],
  key: string,
): Promise<ImportOutcome[]> {
  const stored: ImportOutcome[] = [];
  for (const game of series)
    stored.push(await storeGame(context, limiter, game, key, stored.at(-1)).catch(failedAt(game)));
  const last = stored.at(-1);
  if (last?.ticket) await applyDispute(context, last.ticket, last.game).catch(failedAt(last.game));
  return stored;
}

function failedAt(game: GameToImport): (error: Error) => never {
  return (error) => {
    const advice = "Run the import again to go on; no game will be doubled.";
    throw new Error(`${positionInFile(game)}: ${error.message} ${advice}`, { cause: error });
  };
}

async function storeGame(
  context: StoreContext,
  limiter: RateLimiter,
  game: GameToImport,
  key: string,
  before?: ImportOutcome,
): Promise<ImportOutcome> {
  if (before && !before.ticket) return { game, status: "gone" };
  let status: ImportOutcome["status"] = "stored";
  const onReplay = (): void => {
    status = "stored before";
  };
  const request = (attempts: number): Promise<Held<Game>> =>
    before?.ticket
      ? createNextGame(context, before.ticket, game, { key: `after ${before.ticket.id}`, attempts, onReplay })
      : createFirstGame(context, game, { key, attempts, onReplay });
  const made = await limiter.send(request).catch((error) => ignoreIfGone(error, before !== undefined));
  // Suppose that somebody has started the next game of this series by hand. The server then returns their game,
  // whose scores differ from the file's, and the import must not change it.
  if (!made || !matchesFile(made, game)) return { game, status: "gone" };
  const ticket = { id: made.id, token: made.token };
  await applyRemainingChanges(context, ticket, game, before?.game);
  await applyTags(context, ticket, game, before?.game);
  return { game, status, ticket };
}

function matchesFile({ players }: Game, game: GameToImport): boolean {
  return !game.follows || game.players.every(({ score }, index) => score === players[index]?.total);
}

// Swallows an error which means that an earlier import's result has been deleted or changed, and rethrows any
// other. The server answers key-reused if what the key created has been deleted, or if the request's body has
// changed. For a next game, not-found means that the previous game has been deleted.
function ignoreIfGone(error: unknown, isSuccessor = false): undefined {
  const codes = isSuccessor ? ["key-reused", "not-found"] : ["key-reused"];
  if (error instanceof PinfallError && codes.includes(error.code)) return undefined;
  throw error;
}

// Derives an import's idempotency keys. How they are derived must never change, or a file that was imported
// with an earlier version would have its games doubled when it is imported again.
class IdempotencyKeys {
  readonly #secret: Uint8Array;
  readonly #seen = new Map<string, number>();

  constructor(secret: string) {
    this.#secret = utf8ToBytes(secret);
  }

  /**
   * Returns the key for a series. Call this for each series in the file's order. The key comes from the series'
   * content and from how many identical series came before it, so adding or moving rows changes no key. In an
   * export, the key comes from the id of the series' first game instead of from the content.
   */
  forSeries(series: readonly GameToImport[], bowlerId?: string): string {
    const id = series[0]?.id;
    // A game and the result that is apart from it have the same id.
    if (id) return this.#sign(`game ${id} ${bowlerId ?? ""}${series[0]?.history?.resultApart ? " apart" : ""}`);
    const content = series.map((game) => contentOf(game, bowlerId)).join("\n");
    const count = (this.#seen.get(content) ?? 0) + 1;
    this.#seen.set(content, count);
    return this.#sign(`${count} ${content}`);
  }

  forRegular(id: string): string {
    return this.#sign(`regular ${id}`);
  }

  #sign(text: string): string {
    return bytesToHex(hmac(sha256, this.#secret, utf8ToBytes(text)));
  }
}

// Returns the text that identifies a game within an idempotency key. `startsOn` and `total` are appended only
// when they are set, so that a game without them gets the same key as in the releases that lacked those fields.
function contentOf({ players, scoring, order, playedAt }: GameToImport, bowlerId?: string): string {
  const lines = players.map(({ name, handicap, lineup, notation, startsOn, total }) =>
    [name, handicap, lineup, notation].concat(startsOn ?? [], total ?? []),
  );
  return JSON.stringify([lines, scoring, order, playedAt, bowlerId]);
}

// Sends requests without delay until the server first answers 429, and spaces them out from then on.
class RateLimiter {
  #gapMs = 0;
  #nextTurn = 0;

  /**
   * `request` must carry an idempotency key, and is told how many attempts to make. The first call gets one
   * attempt, so that a 429 is seen here and not hidden by the client's own retries.
   */
  async send<Result>(request: (attempts: number) => Promise<Result>): Promise<Result> {
    await this.#waitForTurn();
    return request(1).catch(async (error: unknown) => {
      if (!(error instanceof PinfallError && error.retriable)) throw error;
      if (error.status === 429) this.#gapMs = THROTTLED_GAP_MS;
      await this.#waitForTurn();
      return request(ATTEMPTS);
    });
  }

  async #waitForTurn(): Promise<void> {
    if (this.#gapMs === 0) return;
    this.#nextTurn = Math.max(this.#nextTurn, Date.now()) + this.#gapMs;
    await pause(this.#nextTurn - Date.now());
  }
}
