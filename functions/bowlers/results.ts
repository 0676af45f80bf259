// A bowler's results: one item for each finished game, in the order played. docs/contributor/storage.md has the
// layout.

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import type { Result } from "../../domain/bowling/statistics.ts";
import { packLine, unpackLine } from "../games/packing.ts";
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
import { type Item, putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { type KeyRange, queryAll } from "../table/query.ts";
import type { Bounds } from "./period.ts";

const PREFIX = "result#";

export interface ResultAddress {
  readonly bowler: string;
  readonly gameId: string;
  readonly playedAt: number;
}

export interface DatedResult extends Result {
  readonly playedAt: string;
}

/**
 * The state of a game that a result came from. The version alone would not do: a game that is deleted and later
 * created again has the same id, and starts again at version 0.
 */
export interface ResultSource {
  /** When the game was created, in epoch milliseconds. */
  readonly created: number;
  readonly version: number;
}

/**
 * Returns the item for a result. Without a result it is a marker, which records that the game has none at this
 * version, so that a late stream record of an older version cannot bring the result back.
 */
export function resultItem(address: ResultAddress, source: ResultSource, result?: Result): Item {
  return {
    ...resultKey(address),
    ...formatted(result?.total === undefined ? 1 : 2),
    created: numeric(source.created),
    version: numeric(source.version),
    ...(result && attributesOf(result)),
  };
}

export function resultKey({ bowler, gameId, playedAt }: ResultAddress): ItemKey {
  return itemKey(bowler, `${PREFIX}${new Date(playedAt).toISOString()}#${hashOf(gameId)}`);
}

/**
 * Whether `item` should replace `stored`: it must differ, and must not come from an older state of the game.
 */
export function replaces(item: Item, stored?: Item): boolean {
  if (!stored) return true;
  const lead = (name: string): number => Number(stored[name]?.N) - Number(item[name]?.N);
  const isStoredLater = lead("created") > 0 || (lead("created") === 0 && lead("version") > 0);
  return !isStoredLater && !hasSame(Object.keys({ ...stored, ...item }), stored, item);
}

/** Never replaces a result from a later state of the game. */
export async function saveResult(services: Store, item: Item): Promise<void> {
  await putItem(services, item, {
    ConditionExpression:
      "attribute_not_exists(created) OR created < :created OR (created = :created AND version <= :version)",
    ExpressionAttributeValues: {
      ":created": numeric(numberIn(item, "created")),
      ":version": numeric(numberIn(item, "version")),
    },
  });
}

/** Whether the item is a result that is in its bowler's statistics. */
export function isCounted(item?: Item): item is Item {
  return item?.counted?.BOOL === true;
}

/** Whether two items of one game add the same to their bowler's statistics. */
export function countsTheSame(one: Item, other: Item): boolean {
  return hasSame(["balls", "total", "scoring", "counted", "series", "game"], one, other);
}

export function resultsOf(bowler: string): KeyRange {
  return { partition: bowler, prefix: PREFIX };
}

/** Loads the markers too. */
export function loadResultItems(services: Store, bowler: string, bounds?: Bounds): Promise<Item[]> {
  return queryAll(services, { ...resultsOf(bowler), ...bounds });
}

export function resultsIn(items: readonly Item[]): DatedResult[] {
  return items.flatMap((item) => resultIn(item) ?? []);
}

/** Returns undefined for a marker. */
export function resultIn(item: Item): DatedResult | undefined {
  requireKnownFormat(item);
  if (!item.balls && !item.total) return undefined;
  const scoring = SCORING_NAMES.find((name) => name === item.scoring?.S);
  if (!scoring) throw damaged("its scoring is unknown");
  const [playedAt = "", game = ""] = textIn(item, "sk").slice(PREFIX.length).split("#");
  return {
    playedAt,
    scoring,
    handicap: item.handicap && numberIn(item, "handicap"),
    counted: item.counted?.BOOL === true,
    series: item.series
      ? { key: textIn(item, "series"), number: numberIn(item, "game") }
      : { key: game, number: 1 },

    line: item.total ? [] : unpackLine(bytesIn(item, "balls")),
    total: item.total && numberIn(item, "total"),
  };
}

/**
 * The SDK reads binary as a Uint8Array, which is not strictly equal to a Buffer. Cloning makes both
 * Uint8Arrays.
 */
function hasSame(attributes: readonly string[], one: Item, other: Item): boolean {
  return attributes.every((name) =>
    isDeepStrictEqual(structuredClone(one[name]), structuredClone(other[name])),
  );
}

// A series' first game stores no `series`, because the hash in its own key is also the hash of its series.
function attributesOf({ line, total, scoring, handicap, counted, series }: Result): Item {
  return {
    ...(total === undefined ? { balls: { B: packLine(line) } } : { total: numeric(total) }),
    scoring: { S: scoring },
    counted: { BOOL: counted },
    ...(handicap !== undefined && { handicap: numeric(handicap) }),
    ...(series && { series: { S: hashOf(series.key) }, game: numeric(series.number) }),
  };
}

// Anyone with a bowler's id sees this value in cursors and series keys. The game's real id would let them read
// the game.
function hashOf(gameId: string): string {
  return hash("sha256", gameId).slice(0, 24);
}
