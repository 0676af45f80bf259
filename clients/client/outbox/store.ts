// Keeps queues in the app's storage: each under its local id, with a pointer to it under each of its games' ids.

import { PinfallError } from "../errors.ts";
import { type Format1Queue, fromFormat1, withGamesInSeries } from "./format-1.ts";
import { type Queue, storedIds } from "./queue.ts";

const FORMAT = 2;
const INDEX_KEY = "pinfall.outboxes";
const LAST_TURN = Symbol("the last turn that was asked for at this storage");

/** `localStorage` and React Native's `AsyncStorage` both fit. */
export interface OutboxStorage {
  getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(key: string, value: string): unknown;
  /** Without it, an item is removed by being emptied. */
  removeItem?(key: string): unknown;
}

type Saved =
  | { readonly format: 1; readonly queue: Format1Queue }
  | { readonly format: typeof FORMAT; readonly queue: Queue }
  | { readonly format: typeof FORMAT; readonly outbox: string };

/** Takes a local id, or the id of any stored game of the series. */
export async function loadQueue(storage: OutboxStorage, id: string): Promise<Queue | undefined> {
  const text = await storage.getItem(keyOf(id));
  const saved = text ? readSaved(text, id) : undefined;
  return typeof saved === "string" ? loadQueue(storage, saved) : saved;
}

/**
 * Changes what is in storage, which another tab may have added to, or else `known`. Guarantees that the answer has
 * been saved, and that nothing has changed if it throws.
 */
export function changeQueue(
  storage: OutboxStorage,
  known: Queue,
  change: (queue: Queue) => Queue,
): Promise<Queue> {
  return inTurn(storage, async () => {
    const queue = change((await loadQueue(storage, known.id)) ?? known);
    const text = JSON.stringify({ format: FORMAT, queue });
    if (text === (await storage.getItem(keyOf(queue.id)))) return queue;
    // The queue goes last, so that it is never saved without the means to find it.
    await makeFindable(storage, queue);
    await write(storage, keyOf(queue.id), text);
    return queue;
  });
}

export function removeQueue(storage: OutboxStorage, id: string): Promise<void> {
  const remove = (key: string): unknown =>
    storage.removeItem ? storage.removeItem(key) : write(storage, key, "");
  return inTurn(storage, async () => {
    // One that is damaged can be removed too.
    const queue = await loadQueue(storage, id).catch(() => undefined);
    const localId = queue?.id ?? id;
    await remove(keyOf(localId));
    for (const game of queue ? storedIds(queue) : [])
      if ((await storage.getItem(keyOf(game))) === pointerTo(localId)) await remove(keyOf(game));
    const others = (await localIds(storage)).filter((other) => other !== localId);
    await write(storage, INDEX_KEY, others.join(" "));
  });
}

/** Newest first. */
export async function localIds(storage: OutboxStorage): Promise<string[]> {
  return (await storage.getItem(INDEX_KEY))?.split(" ").filter(Boolean) ?? [];
}

// Gives the queue, or the local id that a pointer names.
function readSaved(text: string, id: string): Queue | string {
  try {
    const saved = JSON.parse(text) as Saved;
    if (saved.format === 1 && saved.queue.confirmed.id === id) return fromFormat1(saved.queue);
    if (saved.format === FORMAT && "outbox" in saved && saved.outbox !== id) return saved.outbox;
    if (saved.format === FORMAT && "queue" in saved && saved.queue.id === id && saved.queue.games.length > 0)
      return withGamesInSeries(saved.queue);
  } catch {
    // Reported below, as for any other content that is not a queue.
  }
  throw new Error(`The outbox saved as ${keyOf(id)} is damaged or from a newer release. It was left as it is.`);
}

// A game that has an outbox of its own keeps it. The two then merge as two phones do.
async function makeFindable(storage: OutboxStorage, queue: Queue): Promise<void> {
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

// Two outboxes on one storage must not both read before either writes. The line is kept on what they share.
function inTurn<Result>(storage: OutboxStorage, work: () => Promise<Result>): Promise<Result> {
  const done = Promise.resolve(Reflect.get(storage, LAST_TURN)).then(work);
  Reflect.set(
    storage,
    LAST_TURN,
    done.catch(() => undefined),
  );
  return done;
}

function pointerTo(localId: string): string {
  return JSON.stringify({ format: FORMAT, outbox: localId });
}

function keyOf(id: string): string {
  return `pinfall.outbox.${id}`;
}
