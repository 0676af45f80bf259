// Raises events so that none is lost, and hands them to the queue that delivers them.
//
// Events are about a *subject*, such as one game or one league. Each subject has an item that holds two things: what has
// been announced about it so far, and the events that are not in the queue yet. One conditional write changes both, so work
// that is repeated raises nothing twice. That write sets the `pending` flag, and the stream then moves the events to the queue.
//
// So only the stream's function needs the queue, and nothing that raises an event ever waits for a receiver.

import { deriveId } from "../ids.ts";
import { type Attempt, LOST_RACE, retryLostRaces } from "../keeper/changes.ts";
import { deflated, FINISHED, type Ledger, loadLedger, saveLedger, unsavedLedger } from "../keeper/ledger.ts";
import type { Store } from "../services.ts";
import { formatted, numeric, textIn } from "../table/attributes.ts";
import { deleteItem, getItem, type Item, inParallel, putItem } from "../table/dynamo.ts";
import { itemKey, PENDING } from "../table/keys.ts";
import type { Consumer } from "../table/stream.ts";
import { daysFromNow } from "../time.ts";
import type { PinfallEvent } from "./answers.ts";

const EVENTS = "events";

/** A subject's item expires this long after its last event. A caller must skip anything older, which would be raised a second time. */
export const REMEMBERED_DAYS = 400;

const EVENTS_ARE_ON = itemKey(EVENTS, "on");

// All of a league's matches may finish at once, and they share one subject.
const MAX_WRITES = 24;

const PACKING = /* @__PURE__ */ deflated<Subject<unknown>>();

/** An event with its `webhook-id`. */
export interface Delivery {
  readonly id: string;
  readonly event: PinfallEvent;
}

/** Puts an event in the queue. Once it resolves, the queue must not lose the event. */
export type Enqueue = (delivery: Delivery, services: Store) => Promise<void>;

/** What is new about a subject. */
export interface News<Announced> {
  /** What the next call of `decide` will be given. */
  readonly announced: Announced;
  /** Each `key` must differ from that of every other event that the subject ever has, as the event's id derives from it. */
  readonly events: readonly { readonly key: string | number; readonly event: PinfallEvent }[];
}

interface Subject<Announced> {
  readonly announced?: Announced;
  readonly unqueued: readonly Delivery[];
}

/**
 * Calls `decide` with what has been announced about the subject, and stores any news that it returns. Returns true if it may
 * have stored some. It does nothing if events are off. `name` identifies the subject, such as `["game", id]`.
 */
export async function announce<Announced>(
  services: Store,
  name: readonly string[],
  decide: (announced?: Announced) => News<Announced> | undefined | Promise<News<Announced> | undefined>,
): Promise<boolean> {
  if (!services.raisesEvents) return false;
  const id = deriveId(EVENTS, name);
  return changeSubject<Announced>(services, id, async ({ announced, unqueued }) => {
    const news = await decide(announced);
    if (!news) return undefined;
    // After a restore from a backup, a key such as a version can come round again. Its event then has other data, and must
    // not be taken for a repeat.
    const fresh = news.events.map(({ key, event }) => ({
      id: `evt_${deriveId(id, [String(key), JSON.stringify(event.data)])}`,
      event,
    }));
    return { announced: news.announced, unqueued: [...unqueued, ...fresh] };
  });
}

/** Moves a subject's events to the queue. If it dies before it has noted that, the queue gets them again, with the same ids. */
export function queueingEvents(enqueue: Enqueue): Consumer<Store> {
  return {
    handles: hasUnqueuedEvents,
    consume: async (item, services) => {
      const id = textIn(item, "pk");
      const { unqueued } = (await loadSubject(services, id)).state;
      await inParallel(unqueued, (delivery) => enqueue(delivery, services));
      const queued = new Set(unqueued.map((delivery) => delivery.id));
      if (queued.size === 0) return;
      await changeSubject(services, id, (subject) => {
        const left = subject.unqueued.filter((delivery) => !queued.has(delivery.id));
        return left.length < subject.unqueued.length ? { ...subject, unqueued: left } : undefined;
      });
    },
  };
}

export function hasUnqueuedEvents({ sk, pending }: Item): boolean {
  return sk?.S === EVENTS && pending !== undefined;
}

/** Writes a subject's item again, unchanged, so that the stream has another try at queueing its events. */
export function offerAgain(services: Store, item: Item): Promise<boolean> {
  return changeSubject(services, textIn(item, "pk"), (subject) =>
    subject.unqueued.length > 0 ? subject : undefined,
  );
}

/** Notes in the table that this deployment raises events. It is for commands such as `pinfall rebuild`, which cannot read the deployment's settings. */
export async function noteEventsAreOn(services: Store): Promise<void> {
  await putItem(services, { ...EVENTS_ARE_ON, ...formatted(3) }, {});
}

export function noteEventsAreOff(services: Store): Promise<void> {
  return deleteItem(services, EVENTS_ARE_ON);
}

export async function areEventsOn(services: Store): Promise<boolean> {
  return (await getItem(services, EVENTS_ARE_ON)) !== undefined;
}

function changeSubject<Announced>(
  services: Store,
  id: string,
  decide: (
    subject: Subject<Announced>,
  ) => Subject<Announced> | undefined | Promise<Subject<Announced> | undefined>,
): Promise<boolean> {
  const attempt: Attempt<boolean> = async (tryWrite, isFirst) => {
    const ledger = await loadSubject(services, id);
    const state = await decide(ledger.state as Subject<Announced>);
    // After a lost race, say that news may have been stored. Our write may have been made, with only its reply lost.
    if (!state) return !isFirst;
    const done = { ...FINISHED, expires: numeric(daysFromNow(services, REMEMBERED_DAYS)) };
    const attributes = { ...formatted(3), ...(state.unqueued.length > 0 ? PENDING : done) };
    const item = { key: itemKey(id, EVENTS), packing: PACKING };
    return (await tryWrite(() => saveLedger(services, item, { ...ledger, state }, attributes))) || LOST_RACE;
  };
  return retryLostRaces(services, attempt, MAX_WRITES);
}

async function loadSubject(services: Store, id: string): Promise<Ledger<Subject<unknown>>> {
  return (await loadLedger(services, itemKey(id, EVENTS), PACKING)) ?? unsavedLedger({ unqueued: [] });
}
