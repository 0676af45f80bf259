// Loads and saves the tallies of a bowler's spans.

import { closeTally, type StatisticsTally } from "../../domain/bowling/tally.ts";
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
import { IF_NEW, type Item, putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { queryAll, type Range } from "../table/query.ts";
import { ALL_TIME, type Bounds, lengthOfParts, levelOf, overlapOf } from "./spans.ts";
import { packTally, unpackTally } from "./tally-packing.ts";

const PREFIX = "tally#";
// Only series that break off by the thousand make a tally this large.
const MAX_BYTES = 32 * 1024;

export interface SpanAddress {
  readonly bowler: string;
  readonly span: string;
}

export interface Summary {
  /** Its parts have tallies of their own, and this is their sum. A span that is divided stays so. */
  readonly divided: boolean;
  /** The sum of its results' digests, so that it changes with any of their versions. */
  readonly digest: number;
  /** None if it would be too large, or a result cannot be read. A reader then looks inside the span. */
  readonly packed?: Buffer;
}

export interface StoredSummary extends Summary, SpanAddress {
  readonly version: number;
}

export function talliesOf(bowler: string): Range {
  return { partition: bowler, prefix: PREFIX };
}

export async function loadSummary(services: Store, address: SpanAddress): Promise<StoredSummary | undefined> {
  const item = await getKnownItem(services, keyOf(address));
  return item && summaryIn(item);
}

/** Those of the span's parts, or of the parts that meet `bounds`. */
export async function loadParts(
  services: Store,
  { bowler, span }: SpanAddress,
  bounds?: Bounds,
): Promise<StoredSummary[]> {
  const [{ from, to }, length] = [overlapOf(span, bounds), lengthOfParts(span)];
  const prefix = `${PREFIX}${levelOf(span) + 1}#`;
  const range = { partition: bowler, prefix, from: from.slice(0, length), to: to.slice(0, length) };
  return (await queryAll(services, range)).map(summaryIn);
}

/** Writes nothing if `seen` says the same. False if another write has replaced `seen`. */
export async function saveSummary(
  services: Store,
  address: SpanAddress,
  { divided, digest, packed }: Summary,
  seen?: StoredSummary,
): Promise<boolean> {
  const isSameTally = seen?.packed?.toString("hex") === packed?.toString("hex");
  if (seen?.digest === digest && seen.divided === divided && isSameTally) return true;
  const item = {
    ...keyOf(address),
    ...formatted(2),
    version: numeric((seen?.version ?? 0) + 1),
    digest: numeric(digest),
    ...(divided && { divided: { BOOL: true } }),
    ...(packed && { tally: { B: packed } }),
  };
  const ifUnchanged = seen && {
    ConditionExpression: "version = :seen",
    ExpressionAttributeValues: { ":seen": numeric(seen.version) },
  };
  return putItem(services, item, ifUnchanged ?? IF_NEW);
}

export function packedFor(span: string, tally: StatisticsTally): Buffer | undefined {
  const packed = packTally(span === ALL_TIME ? closeTally(tally) : tally);
  return packed.length <= MAX_BYTES ? packed : undefined;
}

export function tallyIn(packed: Buffer): StatisticsTally {
  return unlessDamaged(() => unpackTally(packed));
}

export function spanOf(item: Item): string {
  return textIn(item, "sk").replace(/^tally#\d#/, "");
}

function summaryIn(item: Item): StoredSummary {
  requireKnownFormat(item);
  return {
    bowler: textIn(item, "pk"),
    span: spanOf(item),
    version: numberIn(item, "version"),
    divided: item.divided?.BOOL === true,
    digest: numberIn(item, "digest"),
    packed: item.tally && bytesIn(item, "tally"),
  };
}

function keyOf({ bowler, span }: SpanAddress): ItemKey {
  return itemKey(bowler, `${PREFIX}${levelOf(span)}#${span}`);
}
