// Loads and saves bowlers' results.

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import type { LinkedResult } from "../../domain/bowling/tally.ts";
import { packLine, unpackLine } from "../games/deliveries.ts";
import type { Store } from "../services.ts";
import {
  bytesIn,
  damaged,
  formatted,
  numberIn,
  numeric,
  requireKnownFormat,
  textIn,
} from "../table/attributes.ts";
import { deleteItem, getItem, type Item, putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { queryAll, type Range } from "../table/query.ts";
import type { Bounds } from "./spans.ts";

const PREFIX = "result#";

export interface ResultAddress {
  readonly bowler: string;
  readonly gameId: string;
  readonly playedAt: number;
}

export interface DatedResult extends LinkedResult {
  readonly playedAt: string;
}

/** Which state of its game a result is of. A game that is deleted and stored again has the same id, from version 0. */
export interface ResultSource {
  /** Epoch milliseconds. */
  readonly created: number;
  readonly version: number;
}

/** Never replaces a later one. Without a result it leaves a marker, so that a late record cannot bring one back. */
export async function saveResult(
  services: Store,
  address: ResultAddress,
  source: ResultSource,
  result?: LinkedResult,
): Promise<void> {
  const item = resultItem(address, source, result);
  // A write is billed even if its condition fails, at five times the price of a read.
  const stored = await getItem(services, keyOf(address));
  if (stored && (isLater(stored, source) || isSameItem(stored, item))) return;
  await putItem(services, item, {
    ConditionExpression:
      "attribute_not_exists(created) OR created < :created OR (created = :created AND version <= :version)",
    ExpressionAttributeValues: { ":created": numeric(source.created), ":version": numeric(source.version) },
  });
}

export function resultItem(address: ResultAddress, source: ResultSource, result?: LinkedResult): Item {
  return {
    ...keyOf(address),
    ...formatted(result?.total === undefined ? 1 : 2),
    created: numeric(source.created),
    version: numeric(source.version),
    ...(result && attributesOf(result)),
  };
}

export async function removeResult(services: Store, address: ResultAddress): Promise<void> {
  if (await getItem(services, keyOf(address))) await deleteItem(services, keyOf(address));
}

export function resultsOf(bowler: string): Range {
  return { partition: bowler, prefix: PREFIX };
}

/** Markers too. */
export function loadResultItems(services: Store, bowler: string, bounds?: Bounds): Promise<Item[]> {
  return queryAll(services, { ...resultsOf(bowler), ...bounds });
}

/** Where a result stands in its bowler's history. */
export function placeFor({ gameId, playedAt }: ResultAddress): string {
  return `${new Date(playedAt).toISOString()}#${hashOf(gameId)}`;
}

export function placeOf(item: Item): string {
  return textIn(item, "sk").slice(PREFIX.length);
}

export function resultsIn(items: readonly Item[]): DatedResult[] {
  return items.flatMap((item) => resultIn(item) ?? []);
}

/** Nothing for a marker. */
export function resultIn(item: Item): DatedResult | undefined {
  requireKnownFormat(item);
  if (!item.balls && !item.total) return undefined;
  const scoring = SCORING_NAMES.find((name) => name === item.scoring?.S);
  if (!scoring) throw damaged("its scoring is unknown");
  const [playedAt = "", game = ""] = placeOf(item).split("#");
  return {
    playedAt,
    scoring,
    handicap: item.handicap && numberIn(item, "handicap"),
    counted: item.counted?.BOOL === true,
    series: item.series
      ? { key: textIn(item, "series"), number: numberIn(item, "game") }
      : { key: game, number: 1 },
    followed: item.followed?.BOOL,
    line: item.total ? [] : unpackLine(bytesIn(item, "balls")),
    total: item.total && numberIn(item, "total"),
  };
}

function isLater(stored: Item, { created, version }: ResultSource): boolean {
  const storedCreated = Number(stored.created?.N);
  return storedCreated > created || (storedCreated === created && Number(stored.version?.N) > version);
}

// The SDK reads binary as a Uint8Array, which is not strictly equal to a Buffer. A clone of either is one.
function isSameItem(one: Item, other: Item): boolean {
  return isDeepStrictEqual(structuredClone(one), structuredClone(other));
}

// A first game needs no `series`, as the hash in its key is that of its series.
function attributesOf({ line, total, scoring, handicap, counted, series, followed }: LinkedResult): Item {
  return {
    ...(total === undefined ? { balls: { B: packLine(line) } } : { total: numeric(total) }),
    scoring: { S: scoring },
    counted: { BOOL: counted },
    ...(handicap !== undefined && { handicap: numeric(handicap) }),
    ...(series && { series: { S: hashOf(series.key) }, game: numeric(series.number) }),
    ...(followed && { followed: { BOOL: true } }),
  };
}

// Anyone with a bowler's id sees keys and series, and a game's id would open the game.
function hashOf(gameId: string): string {
  return hash("sha256", gameId).slice(0, 24);
}

function keyOf(address: ResultAddress): ItemKey {
  return itemKey(address.bowler, PREFIX + placeFor(address));
}
