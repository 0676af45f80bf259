// The keeper: it creates, reads, changes and deletes a stored game, whether of bowling or CSlam. A change loads
// the game, has the rules decide, and saves the result with a conditional write.

import type { Ruling } from "../../domain/ruling.ts";
import { type Credentials, hashToken } from "../access/tokens.ts";
import { isId } from "../ids.ts";
import { allowed, Problem } from "../problem.ts";
import type { Addresses, Services, Store } from "../services.ts";
import { type Format, formatted, raisedTo, unlessDamaged, unlessUnreadable } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { hasExpired, isoTime, nowInSeconds, parseMoment } from "../time.ts";
import { type GameCache, NeedsRead } from "./cache.ts";
import {
  type Change,
  type ChangeResult,
  createOnce,
  indexOfRepeat,
  LOST_RACE,
  retryLostRaces,
} from "./changes.ts";
import type { PackedEvent } from "./journal.ts";
import {
  asHidden,
  firstVersionOf,
  type GameHeading,
  type GameRecord,
  isFull,
  loadGame,
  newRecord,
  saveNewGame,
  saveNextVersion,
  saveSettled,
  saveTombstone,
  type Tombstone,
  versionOf,
  withEntry,
  withSetupAndEvents,
} from "./record.ts";

/**
 * What one kind of game must supply for a keeper to store it. `Needs` is the type of the services that its
 * writes use.
 */
export interface KeeperRules<Setup, Event, State, View, Needs> {
  /** The sort key of this kind of game's items. */
  readonly kind: string;
  readonly packSetup: (setup: Setup) => string;
  readonly unpackSetup: (record: GameRecord) => Setup;
  readonly packEvent: (event: Event) => PackedEvent;
  readonly unpackEvent: (packed: PackedEvent) => Event;
  /** Each returns the oldest storage format that can hold the set-up or the event. @default 1 */
  readonly formatOfSetup?: (setup: Setup) => Format;
  readonly formatOfEvent?: (event: Event) => Format;
  readonly replay: (setup: Setup, events: readonly Event[]) => State;
  readonly evolve: (state: State, event: Event) => State;
  /**
   * Whether the event brings the game nearer its end. A game whose item has grown too large accepts only such
   * events.
   */
  readonly advances: (event: Event) => boolean;
  /** Whether the event is one that no caller's change can depend on, so that it makes no If-Match stale. */
  readonly isIncidental?: (event: Event) => boolean;
  readonly view: (state: State, id: string, addresses: Addresses) => View;
  /** Returns attributes to write together with the change that led to `state`, such as flags for the stream. */
  readonly attributesOf?: (state: State, record: GameRecord, services: Needs) => Item;
  /** Like `attributesOf`, for the write that deletes the game. */
  readonly attributesOfDeleted?: (record: GameRecord, services: Needs) => Item;
  /**
   * Returns the names of the attributes that the change which led to `view` depends on, and that can be written without
   * a new version.
   */
  readonly unversioned?: (view: View, services: Needs) => readonly string[];
}

/** A game as callers see it. */
export type PublicGame<View> = View & {
  readonly id: string;
  readonly version: number;
  readonly firstVersion?: number;
  readonly playedAt: string;
  readonly expiresAt?: string;
};

/** What a new game is created from. */
export interface GameStart<Setup> {
  readonly setup: Setup;
  /** @default now */
  readonly playedAt?: string;
  /** A hidden game cannot be found by its id until `settle` has been called. */
  readonly hidden?: boolean;
  /** Extra attributes for the game's item. The keeper stores them and does not read them. */
  readonly attributes?: Item;
}

export interface KeeperServices extends Services {
  /** Without it, every change reads its game. */
  readonly cache?: GameCache;
}

/** A change that has been decided, and is yet to be saved. */
interface NextVersion<State, View> {
  readonly record: GameRecord;
  readonly state: State;
  readonly game: PublicGame<View>;
  /** What to write beside the journal. */
  readonly attributes: Item;
}

interface SetupAndEvents<Setup, Event> {
  readonly setup: Setup;
  readonly events: readonly Event[];
}

export class Keeper<Setup, Event, State, View, Needs extends KeeperServices = KeeperServices> {
  readonly #rules: KeeperRules<Setup, Event, State, View, Needs>;

  constructor(rules: KeeperRules<Setup, Event, State, View, Needs>) {
    this.#rules = rules;
  }

  async load(services: Store, id: string): Promise<GameRecord | Tombstone | undefined> {
    return isId(id) ? loadGame(services, { kind: this.#rules.kind, id }) : undefined;
  }

  /** Returns undefined for a game that is missing, deleted, expired or unreadable. */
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

  /** Calls `derive` with the game's set-up and its events up to `version`, and returns the result. */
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
  ): PublicGame<View> {
    return {
      id: record.id,
      version,
      firstVersion: firstVersionOf(record) || undefined,
      playedAt: new Date(record.playedAt).toISOString(),
      expiresAt: record.expires === undefined ? undefined : isoTime(record.expires),
      ...unlessDamaged(() => this.#rules.view(state, record.id, addresses)),
    };
  }

  /** Returns the game at version 0 with its tokens, even for a retry, and also the game's current record. */
  async create(
    services: Needs,
    creation: Change & { readonly credentials: Credentials },
    decide: () => GameStart<Setup> | Promise<GameStart<Setup>>,
  ): Promise<ChangeResult<PublicGame<View> & Credentials> & { readonly record: GameRecord }> {
    const { id, token, scorerToken } = creation.credentials;
    const holders = { id, ownerHash: hashToken(token), scorerHash: hashToken(scorerToken) };
    const { value: record, replayed } = await createOnce<GameRecord>(creation, {
      load: () =>
        this.load(services, id).then((stored) => (stored?.deleted === undefined ? stored : "deleted")),
      make: async () => this.buildRecord(services, holders, creation, await decide()),
      save: (fresh) => saveNewGame(services, fresh),
      requestOf: ({ entries }) => entries[0]?.request,
    });
    return { record, value: { ...this.show(record, services, 0), ...creation.credentials }, replayed };
  }

  /** Builds the record of a new game, without saving it. */
  buildRecord(
    services: Needs,
    holders: Pick<GameRecord, "id" | "ownerHash" | "scorerHash">,
    { stamp }: Change,
    { setup, playedAt, hidden, attributes = {} }: GameStart<Setup>,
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
      ...formatted(1),
      ...attributesOf?.(replay(setup, []), record, services),
      ...attributes,
    };
    const whole = { ...record, attributes: { ...own, ...raisedTo(formatOfSetup?.(setup) ?? 1, own) } };
    return hidden ? asHidden(whole) : whole;
  }

  /** Records that all the work that follows the game's creation is done. A hidden game becomes visible. */
  settle(services: Store, record: GameRecord): Promise<void> {
    return saveSettled(services, record, this.#rules.formatOfSetup?.(this.#rules.unpackSetup(record)) ?? 1);
  }

  /** Returns the game from the cache, if it is there at a version that `isWanted` accepts. */
  takeCached(services: Needs, id: string, isWanted: (version: number) => boolean): GameRecord | undefined {
    return services.cache?.take(
      { kind: this.#rules.kind, id },
      (record) => isWanted(versionOf(record)) && !hasExpired(services, record.expires),
    );
  }

  /**
   * Applies one change. It checks for a retry first, then If-Match, and then the rules. It starts from
   * `loaded`, and reads the game again only if its write loses a race. `flags` are written with the change.
   *
   * For a cached game it either makes the change or throws. The caller must then read the game and check its token again.
   */
  change(
    services: Needs,
    loaded: GameRecord,
    change: Change,
    decide: (state: State) => Ruling<Event>,
    flags?: Item,
  ): Promise<ChangeResult<PublicGame<View>>> {
    return retryLostRaces(services, async (tryWrite, isFirst) => {
      const record = isFirst ? loaded : unlessDeleted(sameGameAs(loaded, await this.load(services, loaded.id)));
      const repeated = versionMadeBy(change, record);
      if (repeated !== undefined && record.cached) throw new NeedsRead();
      if (repeated !== undefined)
        return { value: this.show(record, services, repeated), replayed: change.keyed };
      this.requireVersion(services, record, change);
      const next = this.#decide(services, record, change, decide);
      if (await tryWrite(() => this.#save(services, record, next, flags)))
        return { value: next.game, replayed: false };
      if (record.cached) throw new NeedsRead();
      return LOST_RACE;
    });
  }

  #decide(
    services: Needs,
    record: GameRecord,
    { stamp }: Change,
    decide: (state: State) => Ruling<Event>,
  ): NextVersion<State, View> {
    const { advances, packEvent, unpackEvent, evolve, attributesOf, formatOfEvent } = this.#rules;
    const before = record.cached ? (record.cached.state as State) : this.stateOf(record);
    const event = allowed(decide(before));
    if (!advances(event) && isFull(record)) throw tooManyChanges();
    const packed = packEvent(event);
    // The event is applied as it will be read back, so that a cached state is exactly what replaying the journal would give.
    const state = evolve(before, unpackEvent(packed));
    const longer = withEntry(record, { ...stamp, ...packed, at: nowInSeconds(services) });
    const attributes = {
      ...attributesOf?.(state, record, services),
      ...raisedTo(formatOfEvent?.(event) ?? 1, record.attributes),
    };
    return { record: longer, state, game: this.show(longer, services, versionOf(longer), state), attributes };
  }

  async #save(
    services: Needs,
    before: GameRecord,
    next: NextVersion<State, View>,
    flags?: Item,
  ): Promise<boolean> {
    const unversioned = before.cached && (this.#rules.unversioned?.(next.game, services) ?? []);
    const saved = await saveNextVersion(services, next.record, { ...next.attributes, ...flags }, unversioned);
    // A game that this request has just created was never read, so its `attributes` are not its whole item.
    if (saved?.attributes.owner && !saved.hidden)
      services.cache?.add({ ...saved, cached: { state: next.state } });
    return saved !== undefined;
  }

  /**
   * Replaces a game's set-up and events with those that `edit` returns, or does nothing if that returns
   * undefined. `edit` must add exactly one event at the end. The earlier entries keep their stamps, so retries
   * are still recognised.
   */
  rewrite(
    services: Needs,
    id: string,
    { stamp }: Change,
    edit: (past: SetupAndEvents<Setup, Event>) => SetupAndEvents<Setup, Event> | undefined,
  ): Promise<void> {
    const { packSetup, packEvent, replay, attributesOf } = this.#rules;
    return retryLostRaces(services, async (tryWrite) => {
      const record = await this.loadIfReadable(services, id);
      const past = record && this.fromEvents(record, (setup, events) => edit({ setup, events }));
      if (!record || !past) return undefined;
      const rewritten = withSetupAndEvents(record, packSetup(past.setup), past.events.map(packEvent), {
        ...stamp,
        at: nowInSeconds(services),
      });
      const attributes = {
        ...attributesOf?.(replay(past.setup, past.events), record, services),
        setup: { S: rewritten.setup },
        ...raisedTo(2, record.attributes),
      };
      return (await tryWrite(() => saveNextVersion(services, rewritten, attributes).then(Boolean)))
        ? undefined
        : LOST_RACE;
    });
  }

  /**
   * Deletes a game. It leaves a tombstone, so that a late retry of the game's creation cannot bring the game
   * back.
   */
  remove(services: Needs, loaded: GameRecord | Tombstone, change: Change): Promise<ChangeResult<undefined>> {
    const { stamp, keyed } = change;
    return retryLostRaces(services, async (tryWrite, isFirst) => {
      const stored = isFirst ? loaded : sameGameAs(loaded, await this.findEvenDeleted(services, loaded.id));
      if (stored.deleted !== undefined)
        return { value: undefined, replayed: keyed && stored.deleted === stamp.key };
      // The game is not deleted, so this is not a retry. The call throws if another request has used the
      // idempotency key.
      indexOfRepeat(stamp, stored.entries);
      this.requireVersion(services, stored, change);
      const saved = await tryWrite(() =>
        saveTombstone(services, stored, stamp.key, this.#rules.attributesOfDeleted?.(stored, services)),
      );
      return saved ? { value: undefined, replayed: false } : LOST_RACE;
    });
  }

  requireVersion(addresses: Addresses, record: GameRecord, { isMeantFor }: Change): void {
    const { isIncidental, unpackEvent } = this.#rules;
    for (let version = versionOf(record); ; version--) {
      if (isMeantFor(version)) return;
      const entry = version > firstVersionOf(record) ? record.entries[version] : undefined;
      if (!entry || !unlessDamaged(() => isIncidental?.(unpackEvent(entry)))) break;
    }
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

/** A change that was meant for a game that has been undone must not fall on the game that took its place. */
function sameGameAs(loaded: GameHeading, stored?: GameRecord | Tombstone): GameRecord | Tombstone {
  if (!stored || firstVersionOf(stored) !== firstVersionOf(loaded)) throw noSuchGame();
  return stored;
}

/** Returns the version that the change made, if it is a retry. Throws for a caller's retry of a change to an undone game. */
function versionMadeBy({ stamp, keyed }: Change, record: GameRecord): number | undefined {
  const version = indexOfRepeat(stamp, record.entries);
  if (keyed && version !== undefined && version < firstVersionOf(record)) throw noSuchGame();
  return version;
}

function tooManyChanges(): Problem {
  return new Problem(
    "too-many-changes",
    "This game has been changed so often that it can now only be bowled or ended.",
  );
}
