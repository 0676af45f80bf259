// Load, decide, save: the one way in which a game of any kind is made, read, changed and deleted.

import type { Ruling } from "../../domain/ruling.ts";
import { type Credentials, hashToken } from "../access/tokens.ts";
import { isId } from "../ids.ts";
import { allowed, Problem } from "../problem.ts";
import type { Addresses, Services, Store } from "../services.ts";
import { type Format, formatted, unlessDamaged, unlessUnreadable } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { isoTime, nowInSeconds, parseMoment } from "../time.ts";
import { type Change, createOnce, type Done, indexOfRepeat, LOST_RACE, untilWon } from "./changes.ts";
import type { PackedEvent } from "./journal.ts";
import {
  type GameRecord,
  hiding,
  isFull,
  loadGame,
  newRecord,
  saveLongerGame,
  saveNewGame,
  saveSettled,
  saveTombstone,
  type Tombstone,
  versionOf,
  withEntry,
  withPast,
} from "./record.ts";

/** What a game supplies in order to be kept. `Needs` are the services that writing it takes. */
export interface Rules<Setup, Event, State, View, Needs> {
  /** Tells this game's items from another's. */
  readonly kind: string;
  readonly packSetup: (setup: Setup) => string;
  readonly unpackSetup: (record: GameRecord) => Setup;
  readonly packEvent: (event: Event) => PackedEvent;
  readonly unpackEvent: (packed: PackedEvent) => Event;
  /** The oldest format that can hold each. @default 1 */
  readonly formatOfSetup?: (setup: Setup) => Format;
  readonly formatOfEvent?: (event: Event) => Format;
  readonly replay: (setup: Setup, events: readonly Event[]) => State;
  readonly evolve: (state: State, event: Event) => State;
  /** True for an event that brings the end nearer. A game that has grown too large takes only those. */
  readonly advances: (event: Event) => boolean;
  readonly view: (state: State, id: string, addresses: Addresses) => View;
  /** Attributes to write together with the change that led to `state`, such as flags for the stream. */
  readonly attributesOf?: (state: State, record: GameRecord, services: Needs) => Item;
  /** The same, for the write that deletes the game. */
  readonly attributesOfDeleted?: (record: GameRecord, services: Needs) => Item;
}

/** A game as callers see it. */
export type Shown<View> = View & {
  readonly id: string;
  readonly version: number;
  readonly playedAt: string;
  readonly expiresAt?: string;
};

/** What a game starts from. */
export interface Opening<Setup> {
  readonly setup: Setup;
  /** @default now */
  readonly playedAt?: string;
  /** Nobody finds it by its id until it is settled. */
  readonly hidden?: boolean;
  /** More for its item to hold, which the keeper does not look at. */
  readonly attributes?: Item;
}

interface Past<Setup, Event> {
  readonly setup: Setup;
  readonly events: readonly Event[];
}

export class Keeper<Setup, Event, State, View, Needs extends Services = Services> {
  readonly #rules: Rules<Setup, Event, State, View, Needs>;

  constructor(rules: Rules<Setup, Event, State, View, Needs>) {
    this.#rules = rules;
  }

  async load(services: Store, id: string): Promise<GameRecord | Tombstone | undefined> {
    return isId(id) ? loadGame(services, { kind: this.#rules.kind, id }) : undefined;
  }

  /** Nothing for a game that is deleted, expired or unreadable. */
  async loadIfReadable(services: Store, id: string): Promise<GameRecord | undefined> {
    const stored = await unlessUnreadable(services, id, () => this.load(services, id));
    return stored?.deleted === undefined ? stored : undefined;
  }

  async find(services: Store, id: string): Promise<GameRecord> {
    return unlessDeleted(await this.findEvenDeleted(services, id));
  }

  async findEvenDeleted(services: Store, id: string): Promise<GameRecord | Tombstone> {
    const stored = await this.load(services, id);
    if (!stored || stored.hidden) throw noSuchGame();
    return stored;
  }

  /** What `derive` makes of the set-up and the events up to `version`. */
  fromEvents<Derived>(
    record: GameRecord,
    derive: (setup: Setup, events: readonly Event[]) => Derived,
    version = versionOf(record),
  ): Derived {
    const { unpackSetup, unpackEvent } = this.#rules;
    return unlessDamaged(() =>
      derive(unpackSetup(record), record.entries.slice(1, version + 1).map(unpackEvent)),
    );
  }

  stateOf(record: GameRecord, version?: number): State {
    return this.fromEvents(record, this.#rules.replay, version);
  }

  show(
    record: GameRecord,
    addresses: Addresses,
    version = versionOf(record),
    state: State = this.stateOf(record, version),
  ): Shown<View> {
    return {
      id: record.id,
      version,
      playedAt: new Date(record.playedAt).toISOString(),
      expiresAt: record.expires === undefined ? undefined : isoTime(record.expires),
      ...unlessDamaged(() => this.#rules.view(state, record.id, addresses)),
    };
  }

  /** Gives the game as it was at its creation, with its tokens, and its record as it is now. */
  async create(
    services: Needs,
    creation: Change & { readonly credentials: Credentials },
    decide: () => Opening<Setup> | Promise<Opening<Setup>>,
  ): Promise<Done<Shown<View> & Credentials> & { readonly record: GameRecord }> {
    const { id, token, scorerToken } = creation.credentials;
    const holders = { id, ownerHash: hashToken(token), scorerHash: hashToken(scorerToken) };
    const { value: record, replayed } = await createOnce<GameRecord>(creation, {
      load: () =>
        this.load(services, id).then((stored) => (stored?.deleted === undefined ? stored : "deleted")),
      make: async () => this.draft(services, holders, creation, await decide()),
      save: (fresh) => saveNewGame(services, fresh),
      requestOf: ({ entries }) => entries[0]?.request,
    });
    return { record, value: { ...this.show(record, services, 0), ...creation.credentials }, replayed };
  }

  /** The record of a new game, not yet saved. */
  draft(
    services: Needs,
    holders: Pick<GameRecord, "id" | "ownerHash" | "scorerHash">,
    { stamp }: Change,
    { setup, playedAt, hidden, attributes = {} }: Opening<Setup>,
  ): GameRecord {
    const { kind, packSetup, replay, attributesOf, formatOfSetup } = this.#rules;
    const record = newRecord(services, stamp, {
      ...holders,
      kind,
      setup: packSetup(setup),
      playedAt: playedAt ? parseMoment(playedAt) : services.now(),
      attributes,
    });
    const own = {
      ...formatted(formatOfSetup?.(setup) ?? 1),
      ...attributesOf?.(replay(setup, []), record, services),
    };
    const whole = { ...record, attributes: { ...own, ...attributes } };
    return hidden ? hiding(services, whole) : whole;
  }

  /** Notes that all has been done that had to follow the game's creation, and shows it if it was hidden. */
  settle(services: Store, record: GameRecord): Promise<void> {
    return saveSettled(services, record, this.#rules.formatOfSetup?.(this.#rules.unpackSetup(record)) ?? 1);
  }

  /** Starts from `loaded`, and reads again only if it loses a race. It checks the key, If-Match, then the rules. */
  change(
    services: Needs,
    loaded: GameRecord,
    change: Change,
    decide: (state: State) => Ruling<Event>,
  ): Promise<Done<Shown<View>>> {
    const { advances, packEvent, evolve, attributesOf, formatOfEvent } = this.#rules;
    return untilWon(services, async (tryWrite, isFirst) => {
      const record = isFirst ? loaded : unlessDeleted(await this.load(services, loaded.id));
      const repeated = indexOfRepeat(change.stamp, record.entries);
      if (repeated !== undefined)
        return { value: this.show(record, services, repeated), replayed: change.keyed };
      this.requireVersion(services, record, change);
      const before = this.stateOf(record);
      const event = allowed(decide(before));
      if (!advances(event) && isFull(record)) throw tooManyChanges();
      const after = evolve(before, event);
      const longer = withEntry(record, { ...change.stamp, ...packEvent(event), at: nowInSeconds(services) });
      const value = this.show(longer, services, versionOf(longer), after);
      const attributes = {
        ...attributesOf?.(after, record, services),
        ...(formatOfEvent?.(event) === 2 && formatted(2)),
      };
      const saved = await tryWrite(() => saveLongerGame(services, longer, attributes));
      return saved ? { value, replayed: false } : LOST_RACE;
    });
  }

  /** Replaces a game's past with what `edit` makes of it, which must end in one more event. Every key stays known. */
  rewrite(
    services: Store,
    id: string,
    { stamp }: Change,
    edit: (past: Past<Setup, Event>) => Past<Setup, Event> | undefined,
  ): Promise<void> {
    const { packSetup, packEvent } = this.#rules;
    return untilWon(services, async (tryWrite) => {
      const record = await this.loadIfReadable(services, id);
      const past = record && this.fromEvents(record, (setup, events) => edit({ setup, events }));
      if (!record || !past) return undefined;
      const rewritten = withPast(record, packSetup(past.setup), past.events.map(packEvent), {
        ...stamp,
        at: nowInSeconds(services),
      });
      const attributes = { setup: { S: rewritten.setup }, ...formatted(2) };
      return (await tryWrite(() => saveLongerGame(services, rewritten, attributes))) ? undefined : LOST_RACE;
    });
  }

  /** Leaves a tombstone, so that a late request cannot bring the game back. */
  remove(services: Needs, loaded: GameRecord | Tombstone, change: Change): Promise<Done<undefined>> {
    const { stamp, keyed } = change;
    return untilWon(services, async (tryWrite, isFirst) => {
      const stored = isFirst ? loaded : await this.findEvenDeleted(services, loaded.id);
      if (stored.deleted !== undefined)
        return { value: undefined, replayed: keyed && stored.deleted === stamp.key };
      // The game is still here, so this can only find the key on another request, and refuse it.
      indexOfRepeat(stamp, stored.entries);
      this.requireVersion(services, stored, change);
      const saved = await tryWrite(() =>
        saveTombstone(services, stored, stamp.key, this.#rules.attributesOfDeleted?.(stored, services)),
      );
      return saved ? { value: undefined, replayed: false } : LOST_RACE;
    });
  }

  requireVersion(addresses: Addresses, record: GameRecord, { isMeantFor }: Change): void {
    if (isMeantFor(versionOf(record))) return;
    const detail = `The game is at version ${versionOf(record)}. Look at it, in "game", and send again if you still mean to.`;
    throw new Problem("stale-version", detail, { game: this.show(record, addresses) });
  }
}

export function noSuchGame(): Problem {
  return new Problem(
    "not-found",
    "No game has this id. Check the id; the game may have been deleted or expired.",
  );
}

function unlessDeleted(stored?: GameRecord | Tombstone): GameRecord {
  if (!stored || stored.deleted !== undefined) throw noSuchGame();
  return stored;
}

function tooManyChanges(): Problem {
  return new Problem(
    "too-many-changes",
    "This game has been changed so often that it can now only be bowled or ended.",
  );
}
