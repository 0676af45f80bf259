// Keeps queues in the app's storage. Each queue is saved under its local id, which identifies its outbox on
// this device. A pointer to the queue is saved under the id of each of its games, and an index lists the local
// ids.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import { type ErrorCode, PinfallError } from "../errors.ts";
import type { Game } from "../types.ts";
import { withBowls } from "./actions.ts";
import { cutOffIn, mergeQueue, planFor } from "./merge.ts";
import {
  type Action,
  changeGame,
  type InFlight,
  isFrameEdit,
  newQueue,
  type Queue,
  type QueuedGame,
  storedIds,
} from "./queue.ts";

const INDEX_KEY = "pinfall.outboxes";
const LOCK = Symbol("the last operation that was queued on this storage");

/** A key-value store. `localStorage` and React Native's `AsyncStorage` both fit this interface. */
export interface OutboxStorage {
  getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(key: string, value: string): unknown;
  /** If this is missing, an item is removed by setting it to the empty string. */
  removeItem?(key: string): unknown;
}

type SavedItem =
  | { readonly format: 1; readonly queue: Format1Queue }
  | { readonly format: 2 | 3; readonly queue: Queue }
  | { readonly format: 2; readonly outbox: string };

/** The queue that release 0.1.0 saved. It held the balls of one game. */
interface Format1Queue {
  readonly confirmed: Game;
  readonly bowls: readonly Bowl[];
  /** The request in flight. The first `size` bowls may have reached the server. */
  readonly batch?: { readonly key: string; readonly size: number };
  readonly refusal?: { readonly code: ErrorCode; readonly detail: string };
  readonly newer?: Game;
}

/**
 * Returns the saved queue, or undefined if there is none. `id` is a local id, or the id of any stored game of
 * the series. Throws if the saved queue is damaged.
 */
export async function loadQueue(storage: OutboxStorage, id: string): Promise<Queue | undefined> {
  const text = await storage.getItem(keyOf(id));
  const saved = text ? readSaved(text, id) : undefined;
  return typeof saved === "string" ? loadQueue(storage, saved) : saved;
}

/**
 * Applies `change` to the saved queue, which another tab may have added to, or to `known` if none is saved.
 * Returns the result once it is saved. If this throws, the saved queue has not changed.
 */
export function changeQueue(
  storage: OutboxStorage,
  known: Queue,
  change: (queue: Queue) => Queue,
): Promise<Queue> {
  return withLock(storage, async () => {
    const queue = change((await loadQueue(storage, known.id)) ?? known);
    const text = JSON.stringify({ format: formatOf(queue), queue });
    if (text === (await storage.getItem(keyOf(queue.id)))) return queue;
    // The queue is written last, so that even if the storage fills up part way, every saved queue can be found
    // from the index.
    await writeIndexAndPointers(storage, queue);
    await write(storage, keyOf(queue.id), text);
    return queue;
  });
}

export function removeQueue(storage: OutboxStorage, id: string): Promise<void> {
  const remove = (key: string): unknown =>
    storage.removeItem ? storage.removeItem(key) : write(storage, key, "");
  return withLock(storage, async () => {
    // A damaged queue cannot be loaded, but must still be removable.
    const queue = await loadQueue(storage, id).catch(() => undefined);
    const localId = queue?.id ?? id;
    await remove(keyOf(localId));
    for (const game of queue ? storedIds(queue) : [])
      if ((await storage.getItem(keyOf(game))) === pointerTo(localId)) await remove(keyOf(game));
    const others = (await localIds(storage)).filter((other) => other !== localId);
    await write(storage, INDEX_KEY, others.join(" "));
  });
}

/** Returns the local ids of the saved queues, newest first. */
export async function localIds(storage: OutboxStorage): Promise<string[]> {
  return (await storage.getItem(INDEX_KEY))?.split(" ").filter(Boolean) ?? [];
}

// A queue is saved in the oldest format that can express it. A tab that still runs an earlier release then goes on
// working with it where it can, and refuses a queue that it would send wrongly.
function formatOf({ games, deeds }: Queue): 2 | 3 {
  const isNew = (action: Action): boolean =>
    action.type === "player-added"
      ? Boolean(action.returns ?? action.opening)
      : isFrameEdit(action) && action.alone === true;
  const hasNewGame = games.some(
    (queued) => isUnsentNext(queued) || queued.undone || queued.undoesNext || queued.actions.some(isNew),
  );
  return hasNewGame || deeds.some(({ before }) => before) ? 3 : 2;
}

// Returns the queue or, if the item is a pointer, the local id that it points to.
function readSaved(text: string, id: string): Queue | string {
  try {
    const saved = JSON.parse(text) as SavedItem;
    if (saved.format === 1 && saved.queue.confirmed.id === id) return fromFormat1(saved.queue);
    if (saved.format === 2 && "outbox" in saved && saved.outbox !== id) return saved.outbox;
    if (
      (saved.format === 2 || saved.format === 3) &&
      "queue" in saved &&
      saved.queue.id === id &&
      saved.queue.games.length > 0
    )
      return saved.format === 2 ? fromFormat2(saved.queue) : saved.queue;
  } catch {
    // The error below covers this case too.
  }
  throw new Error(`The outbox saved as ${keyOf(id)} is damaged or from a newer release. It was left as it is.`);
}

/**
 * Converts a queue of release 0.1.0. A batch that was in flight will be sent again with the same key and body.
 * Throws if the rules refuse the saved bowls.
 */
function fromFormat1({ confirmed, bowls, batch, refusal, newer }: Format1Queue): Queue {
  const { id, version } = confirmed;
  const number = withSeriesField(confirmed).series.number;
  const queue = withBowls(newQueue(id, { number, confirmed: withSeriesField(confirmed) }), bowls);
  const flight: InFlight | undefined = batch && {
    ...batch,
    game: number,
    id,
    version,
    request: { type: "bowls", bowls: bowls.slice(0, batch.size) },
  };
  return mergeQueue({
    ...changeGame(queue, number, { newer: newer && withSeriesField(newer) }),
    flight,
    refusal:
      refusal && refusal.code !== "stale-version" && refusal.code !== "gateway"
        ? { ...refusal, game: number }
        : undefined,
    gone: refusal?.code === "not-found" ? [id] : [],
  });
}

/**
 * The releases that wrote an unsent next game in format 2 left out of it those whom an early end had cut off, if anybody
 * had finished. The balls that were entered for it did not wait for those players, so they sit it out.
 */
function fromFormat2(saved: Queue): Queue {
  return saved.games.filter(isUnsentNext).reduce((queue, { number }) => {
    const before = planFor(queue, number - 1)?.end;
    if (!before?.game.players.some(({ withdrawn }) => !withdrawn)) return queue;
    return changeGame(queue, number, { sitOut: cutOffIn(before).map(({ seat }) => seat) });
  }, withSeriesFields(saved));
}

function isUnsentNext({ number, confirmed }: QueuedGame): boolean {
  return number > 1 && !confirmed;
}

/**
 * Gives a `series` to each game that lacks one, as games from a 0.1.0 server do. A 0.2.0 outbox could be used
 * with such a server, so even a queue of format 2 may hold such games.
 */
function withSeriesFields(queue: Queue): Queue {
  const games = queue.games.map((queued) => ({
    ...queued,
    confirmed: queued.confirmed && withSeriesField(queued.confirmed),
    newer: queued.newer && withSeriesField(queued.newer),
  }));
  return { ...queue, games };
}

function withSeriesField(game: Game): Game {
  return { ...game, series: game.series ?? { number: 1 } };
}

// Adds the queue to the index, and saves a pointer to it under each of its games' ids. If a game's key already
// holds another outbox or a pointer to one, that key is left alone. The two outboxes then merge through the
// server, as two phones do.
async function writeIndexAndPointers(storage: OutboxStorage, queue: Queue): Promise<void> {
  const ids = await localIds(storage);
  if (!ids.includes(queue.id)) await write(storage, INDEX_KEY, [queue.id, ...ids].join(" "));
  for (const game of storedIds(queue))
    if (game !== queue.id && !(await storage.getItem(keyOf(game))))
      await write(storage, keyOf(game), pointerTo(queue.id));
}

async function write(storage: OutboxStorage, key: string, text: string): Promise<void> {
  try {
    await storage.setItem(key, text);
  } catch (cause) {
    const detail =
      "That was not saved, as this device's storage is full or not working. Free some space and try again.";
    throw new PinfallError("storage", detail, { cause });
  }
}

// Runs `work` after all earlier work on this storage. If two outboxes both read before either wrote, the first
// write would be lost. The lock is a property of the storage object, because that object is all that the
// outboxes share.
function withLock<Result>(storage: OutboxStorage, work: () => Promise<Result>): Promise<Result> {
  const done = Promise.resolve(Reflect.get(storage, LOCK)).then(work);
  Reflect.set(
    storage,
    LOCK,
    done.catch(() => undefined),
  );
  return done;
}

function pointerTo(localId: string): string {
  return JSON.stringify({ format: 2, outbox: localId });
}

function keyOf(id: string): string {
  return `pinfall.outbox.${id}`;
}
