// A bowler's results: one item for each finished game, in the order played. docs/contributor/storage.md has the
// layout.

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { AccountResult, Opponent } from "../../domain/bowling/account-result.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { scorecardOf } from "../../domain/bowling/total-only.ts";
import { hasScoringOfFormat3, packLine, unpackLine } from "../games/packing.ts";
import type { StoredList } from "../http/paging.ts";
import type { Store } from "../services.ts";
import {
  bytesIn,
  damaged,
  type Format,
  formatted,
  numberIn,
  numeric,
  requireKnownFormat,
  textIn,
} from "../table/attributes.ts";
import { type Item, putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey, keyOfItem } from "../table/keys.ts";
import { queryAll } from "../table/query.ts";
import type { BowlerResult } from "./answers.ts";
import { type Bounds, boundsOf, type Period, playedIn } from "./period.ts";

const PREFIX = "result#";

// It has no brackets, because the embedded database takes several times as long to parse each level of them.
const IS_NOT_LATER = [
  "attribute_not_exists(created)",
  "created < :created",
  "created = :created AND version < :version",
  "created = :created AND version = :version AND attribute_not_exists(revision)",
  "created = :created AND version = :version AND revision <= :revision",
].join(" OR ");

export interface ResultAddress {
  readonly bowler: string;
  readonly gameId: string;
  readonly playedAt: number;
}

/**
 * A result to be stored. Its `series.key` is the real id of the series' first game, which `resultItem` hashes.
 * Only an account's result has `gameId`, and one that version 0.2.0 stored does not.
 */
export interface StoredResult extends AccountResult {
  readonly playedOn?: string;
  readonly gameId?: string;
  readonly gameDeleted?: true;
}

export interface DatedResult extends StoredResult {
  readonly playedAt: string;
  /** The hash of its game's id. */
  readonly key: string;
  /**
   * Once a result has been read back, `key` is the hash of the id of the series' first game, which is safe to
   * show.
   */
  readonly series: { readonly key: string; readonly number: number };
  /** The id of the series' first game, if the result has `gameId` and is of a later game. */
  readonly first?: string;
  /** Set if a league gave the result, and not a game in which the bowler was a player. */
  readonly leagueWeek?: LeagueWeek;
}

export interface LeagueWeek {
  readonly leagueId: string;
  readonly week: number;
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
export function resultItem(address: ResultAddress, source: ResultSource, result?: StoredResult): Item {
  return {
    ...resultKey(address),
    ...formatted(formatOf(result)),
    created: numeric(source.created),
    version: numeric(source.version),
    ...(result && attributesOf(result)),
    ...(result?.gameId && accountAttributesOf(result)),
  };
}

export function resultKey({ bowler, gameId, playedAt }: ResultAddress): ItemKey {
  return itemKey(bowler, `${PREFIX}${new Date(playedAt).toISOString()}#${hashOf(gameId)}`);
}

/**
 * Whether the item is from the game with this id. For an old result whose game has expired, the API gives out
 * the hash in place of the id, so `gameId` may be a hash already.
 */
export function isOfGame({ sk }: Item, gameId: string): boolean {
  return [hashOf(gameId), gameId].some((key) => sk?.S?.endsWith(`#${key}`));
}

/** Returns the marker that takes the place of a result that its account removes. */
export function asMarker(item: Item): Item {
  const source = { created: numeric(numberIn(item, "created")), version: numeric(numberIn(item, "version")) };
  return { ...keyOfItem(item), ...formatted(1), ...source, ...placeAttributesOf(item) };
}

/** Returns a result as disputed, unless it is already. */
export function asDisputed({ opponents: _, ...item }: Item): Item | undefined {
  return item.disputed ? undefined : { ...item, ...formatted(3), ...disputeAttributes(isCounted(item)) };
}

/**
 * Needs a result of an account that has claimed `seat`. Returns a marker if the result is from another seat,
 * the result without its dispute if it is from this one, and undefined if nothing changes.
 */
export function underClaim(item: Item, seat: number): Item | undefined {
  if (item.seat && numberIn(item, "seat") !== seat) return asMarker(item);
  const { disputed, countable, ...rest } = item;
  return disputed && countable && { ...rest, counted: countable };
}

/** Returns the item to store for a state of a game, or undefined if `stored` is as new as that. */
export function updated(item: Item, stored?: Item): Item | undefined {
  // A game has no result for an account that gave its player up. That must not remove the copy that a league gave it.
  if (stored?.league && !item.balls && !item.total) return undefined;
  const placed = { ...placeAttributesOf(stored), ...overrulingOf(stored), ...item };
  if (replaces(placed, stored)) return placed;
  // A result that its account has edited is not replaced, and must still learn that its game has gone.
  if (!item.gameDeleted || !stored?.gameId || stored.gameDeleted) return undefined;
  return revised({ ...stored, gameDeleted: item.gameDeleted }, stored);
}

export function revised(item: Item, stored: Item): Item {
  return { ...item, revision: numeric(Number(stored.revision?.N ?? 0) + 1) };
}

/** Returns a disputed result as counted or not, if that changes it. A no-tap game, say, is not counted either way. */
export function withCounted(item: Item, counted: boolean): Item | undefined {
  const changes = item.disputed && item.countable?.BOOL && item.counted?.BOOL !== counted;
  return changes ? { ...item, counted: { BOOL: counted } } : undefined;
}

/**
 * Whether `item` should replace `stored`: it must differ, and must not come from an older state of the game. Within one
 * state of the game, `revision` counts the account's own edits, which a repeated stream record must not undo.
 */
export function replaces(item: Item, stored?: Item): boolean {
  if (!stored) return true;
  const lead = (name: string): number => Number(stored[name]?.N ?? 0) - Number(item[name]?.N ?? 0);
  const isStoredLater = (lead("created") || lead("version") || lead("revision")) > 0;
  return !isStoredLater && !hasSame(Object.keys({ ...stored, ...item }), stored, item);
}

/** Never replaces a result from a later state of the game, or a later revision. */
export async function saveResult(services: Store, item: Item): Promise<void> {
  await putItem(services, item, {
    ConditionExpression: IS_NOT_LATER,
    ExpressionAttributeValues: {
      ":created": numeric(numberIn(item, "created")),
      ":version": numeric(numberIn(item, "version")),
      ":revision": item.revision ?? numeric(0),
    },
  });
}

/** Whether the item is a result that is in its bowler's statistics. */
export function isCounted(item?: Item): item is Item {
  return item?.counted?.BOOL === true && !item.overruled;
}

/** Whether two items of one game add the same to their bowler's statistics. */
export function countsTheSame(one: Item, other: Item): boolean {
  return hasSame(["balls", "total", "scoring", "counted", "series", "game", "overruled"], one, other);
}

export function resultsOf(bowler: string): StoredList {
  return { partition: bowler, prefix: PREFIX, breakTie: inSeriesOrder };
}

/** Returns the results of a period, newest first. */
export async function loadResults(
  services: Store,
  bowler: string,
  period: Period = {},
): Promise<DatedResult[]> {
  const { from, to } = boundsOf(period);
  if (from && to && from > to) return [];
  return playedIn(period, resultsIn(await loadResultItems(services, bowler, { from, to })));
}

/** Returns what anybody who has the bowler's id may see of a result. A game's id would let them read the game. */
export function shownResult(result: DatedResult): BowlerResult {
  const { playedAt, playedOn, scoring, counted, disputed, handicap, series } = result;
  const card = scorecardOf(result, scoring);
  const totalWithHandicap = card.total + (handicap ?? 0);
  return { playedAt, playedOn, scoring, handicap, counted, disputed, series, totalWithHandicap, ...card };
}

/** Loads the markers too. */
export function loadResultItems(services: Store, bowler: string, bounds?: Bounds): Promise<Item[]> {
  return queryAll(services, { ...resultsOf(bowler), ...bounds });
}

export function resultsIn(items: readonly Item[]): DatedResult[] {
  return items.flatMap((item) => resultIn(item) ?? []);
}

/** Returns undefined for a marker, and for a game's result that its league has overruled. */
export function resultIn(item: Item): DatedResult | undefined {
  requireKnownFormat(item);
  if ((!item.balls && !item.total) || item.overruled) return undefined;
  const scoring = SCORING_NAMES.find((name) => name === item.scoring?.S);
  if (!scoring) throw damaged("its scoring is unknown");
  const [playedAt = "", key = ""] = textIn(item, "sk").slice(PREFIX.length).split("#");
  return {
    playedAt,
    playedOn: item.playedOn?.S,
    key,
    scoring,
    handicap: item.handicap && numberIn(item, "handicap"),
    counted: item.counted?.BOOL === true,
    series: seriesIn(item),
    line: item.total ? [] : unpackLine(bytesIn(item, "balls")),
    total: item.total && numberIn(item, "total"),
    gameId: item.gameId?.S,
    first: item.first?.S,
    seat: item.seat && numberIn(item, "seat"),
    opponents: item.opponents?.S?.split(",").map(opponentIn),
    disputed: item.disputed && true,
    gameDeleted: item.gameDeleted && true,
    leagueWeek: leagueWeekIn(item),
  };
}

export function leagueWeekIn(item: Item): LeagueWeek | undefined {
  return item.league && { leagueId: textIn(item, "league"), week: numberIn(item, "week") };
}

/** Returns the week of a result that has no game, because a league's secretary entered it. */
export function paperWeekOf({
  gameId,
  leagueWeek,
}: Pick<DatedResult, "gameId" | "leagueWeek">): LeagueWeek | undefined {
  return gameId ? undefined : leagueWeek;
}

// A later version of the game must not bring back a result that its league has overruled.
function overrulingOf({ overruled, posted }: Item = {}): Item {
  return overruled && posted ? { overruled, posted } : {};
}

// A marker keeps its result's place in the series, so that a page which ended at that result goes on from the same place.
function placeAttributesOf({ series, game }: Item = {}): Item {
  return series && game ? { series, game } : {};
}

function disputeAttributes(countable: boolean): Item {
  return { disputed: { BOOL: true }, counted: { BOOL: false }, countable: { BOOL: countable } };
}

export function seriesIn(item: Item): DatedResult["series"] {
  return item.series
    ? { key: textIn(item, "series"), number: numberIn(item, "game") }
    : { key: textIn(item, "sk").split("#").at(-1) ?? "", number: 1 };
}

function opponentIn(text: string): Opponent {
  const [account = "", total] = text.split(":");
  return { account, total: Number(total) };
}

/** Sorts results of one time so that each series' games are together, with the last game first. */
function inSeriesOrder(tied: readonly Item[]): Item[] {
  return tied.toSorted((oneItem, otherItem) => {
    const [one, other] = [seriesIn(oneItem), seriesIn(otherItem)];
    return one.key === other.key ? other.number - one.number : one.key < other.key ? 1 : -1;
  });
}

function formatOf(result?: StoredResult): Format {
  if (result && (result.playedOn || result.disputed || hasScoringOfFormat3(result))) return 3;
  return result?.total === undefined ? 1 : 2;
}

/**
 * The SDK reads binary as a Uint8Array, which is not strictly equal to a Buffer. Cloning makes both
 * Uint8Arrays.
 */
export function hasSame(attributes: readonly string[], one: Item, other: Item): boolean {
  return attributes.every((name) =>
    isDeepStrictEqual(structuredClone(one[name]), structuredClone(other[name])),
  );
}

// A series' first game stores no `series`, because the hash in its own key is also the hash of its series.
function attributesOf({ line, total, scoring, handicap, counted, series, playedOn }: StoredResult): Item {
  return {
    ...(total === undefined ? { balls: { B: packLine(line) } } : { total: numeric(total) }),
    scoring: { S: scoring },
    counted: { BOOL: counted },
    ...(handicap !== undefined && { handicap: numeric(handicap) }),
    ...(series && { series: { S: hashOf(series.key) }, game: numeric(series.number) }),
    ...(playedOn && { playedOn: { S: playedOn } }),
  };
}

function accountAttributesOf(result: StoredResult): Item {
  const { gameId = "", seat = 0, series, opponents = [], disputed, counted, gameDeleted } = result;
  const scores = opponents.map(({ account, total }) => `${account}:${total}`).join();
  return {
    gameId: { S: gameId },
    seat: numeric(seat),
    ...(series && { first: { S: series.key } }),
    ...(scores && { opponents: { S: scores } }),
    ...(disputed && disputeAttributes(counted)),
    ...(gameDeleted && { gameDeleted: { BOOL: true } }),
  };
}

// Anyone with a bowler's id sees this value in cursors and series keys. The game's real id would let them read
// the game.
export function hashOf(gameId: string): string {
  return hash("sha256", gameId).slice(0, 24);
}
