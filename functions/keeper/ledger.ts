// Keeps something that changes without end: its state in one item, under a version, with only its recent keys.

import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Store } from "../services.ts";
import {
  bytesIn,
  formatted,
  getKnownItem,
  numberIn,
  numeric,
  requireKnownFormat,
  textIn,
  unlessDamaged,
} from "../table/attributes.ts";
import { byteReader, fixed } from "../table/bytes.ts";
import { IF_NEW, type Item, putItem } from "../table/dynamo.ts";
import type { ItemKey } from "../table/keys.ts";
import { type Attempt, type Change, type Done, indexOfRepeat, LOST_RACE, untilWon } from "./changes.ts";
import { KEY_DIGEST_BYTES, REQUEST_DIGEST_BYTES, type Stamp } from "./journal.ts";

export const RECENT_KEYS = 128;
// Many callers share one ledger, as every desk and every party shares an alley's floor.
const MAX_WRITES = 24;

export interface Ledger<State> {
  /** 0 before it is first saved. */
  readonly version: number;
  readonly state: State;
  /** Of the latest changes, newest first. */
  readonly stamps: readonly Stamp[];
}

/** For a state that is kept as bytes, and not as JSON. */
export interface Packing<State> {
  readonly pack: (state: State) => Buffer;
  readonly unpack: (bytes: Buffer) => State;
}

export interface LedgerItem<State> {
  readonly key: ItemKey;
  readonly packing?: Packing<State>;
  readonly load: () => Promise<Ledger<State>>;
  /** How many keys the item holds. @default 128 */
  readonly recentKeys?: number;
  /** Attributes to write together with a change, such as flags for the stream. They last until the next. */
  readonly attributesOf?: (before: State, after: State) => Item;
}

export function unsavedLedger<State>(state: State): Ledger<State> {
  return { version: 0, state, stamps: [] };
}

export async function loadLedger<State>(
  services: Store,
  key: ItemKey,
  packing?: Packing<State>,
): Promise<Ledger<State> | undefined> {
  const item = await getKnownItem(services, key);
  return item && ledgerIn(item, packing);
}

export function ledgerIn<State>(item: Item, packing?: Packing<State>): Ledger<State> {
  requireKnownFormat(item);
  return unlessDamaged(() => ({
    version: numberIn(item, "version"),
    state: packing ? packing.unpack(bytesIn(item, "state")) : (JSON.parse(textIn(item, "state")) as State),
    stamps: unpackStamps(bytesIn(item, "stamps")),
  }));
}

/** Saves `ledger` as the version after its own. False if that version has been written already. */
export function saveLedger<State>(
  services: Store,
  { key, packing }: Pick<LedgerItem<State>, "key" | "packing">,
  ledger: Ledger<State>,
  attributes?: Item,
): Promise<boolean> {
  const item = {
    ...key,
    ...formatted(2),
    version: numeric(ledger.version + 1),
    state: packing ? { B: packing.pack(ledger.state) } : { S: JSON.stringify(ledger.state) },
    stamps: { B: packStamps(ledger.stamps) },
    ...attributes,
  };
  const ifUnchanged = {
    ConditionExpression: "version = :seen",
    ExpressionAttributeValues: { ":seen": numeric(ledger.version) },
  };
  return putItem(services, item, ledger.version === 0 ? IF_NEW : ifUnchanged);
}

/** A change that alters nothing is saved too, for its key: a late repeat of it might alter something. */
export function changeLedger<State>(
  services: Store,
  ledgerItem: LedgerItem<State>,
  { stamp, keyed }: Pick<Change, "stamp" | "keyed">,
  decide: (state: State, ledger: Ledger<State>) => State | Promise<State>,
): Promise<Done<State>> {
  const attempt: Attempt<Done<State>> = async (tryWrite) => {
    const ledger = await ledgerItem.load();
    const { version, state: before, stamps } = ledger;
    if (indexOfRepeat(stamp, stamps) !== undefined) return { value: before, replayed: keyed };
    const state = await decide(before, ledger);
    const changed = {
      version,
      state,
      stamps: [stamp, ...stamps].slice(0, ledgerItem.recentKeys ?? RECENT_KEYS),
    };
    const saved = await tryWrite(() =>
      saveLedger(services, ledgerItem, changed, ledgerItem.attributesOf?.(before, state)),
    );
    return saved ? { value: state, replayed: false } : LOST_RACE;
  };
  return untilWon(services, attempt, MAX_WRITES);
}

/** Packs a state as deflated JSON. */
export function deflated<State>(): Packing<State> {
  return {
    pack: (state) => deflateRawSync(JSON.stringify(state)),
    unpack: (bytes) => JSON.parse(inflateRawSync(bytes).toString()),
  };
}

// The first byte is their count, as DynamoDB servers differ on whether binary may be empty.
function packStamps(stamps: readonly Stamp[]): Buffer {
  const digests = stamps.flatMap(({ key, request }) => [
    fixed(key, KEY_DIGEST_BYTES),
    fixed(request, REQUEST_DIGEST_BYTES),
  ]);
  return Buffer.concat([fixed(stamps.length, 1), ...digests]);
}

function unpackStamps(bytes: Buffer): Stamp[] {
  const reader = byteReader(bytes);
  return Array.from({ length: reader.fixed(1) }, () => ({
    key: reader.fixed(KEY_DIGEST_BYTES),
    request: reader.fixed(REQUEST_DIGEST_BYTES),
  }));
}
