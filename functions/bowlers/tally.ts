// A bowler's all-time tally: one item from which their statistics and their handicap are read.
// docs/contributor/storage.md has the layout.
//
// Every change to a bowler's results goes through this item, so that each is counted exactly once:
//
// 1. The tally is written, on condition that its version is unchanged. It holds the new result as `latest`.
// 2. The result's own item is written.
//
// A writer can die between the two, so the next one first stores `latest` if it is missing. After that, the
// tally and the results agree, and stay so for as long as the tally's version does.

import { addTallies, COUNTS, type Counts, type StatisticsTally, tallyOf } from "../../domain/bowling/tally.ts";
import { maskOf, pinsIn } from "../games/packing.ts";
import { type Attempt, LOST_RACE, retryLostRaces } from "../keeper/changes.ts";
import type { Store } from "../services.ts";
import {
  bytesIn,
  formatted,
  getKnownItem,
  numberIn,
  numeric,
  textIn,
  unlessDamaged,
  unlessUnreadable,
} from "../table/attributes.ts";
import { byteReader, readVarint, varint } from "../table/bytes.ts";
import { getItem, IF_NEW, type Item, inParallel, putItem } from "../table/dynamo.ts";
import { itemKey, keyOfItem } from "../table/keys.ts";
import type { KeyRange } from "../table/query.ts";
import { boundsOf, type Period, playedIn } from "./period.ts";
import {
  countsTheSame,
  isCounted,
  loadResultItems,
  type ResultAddress,
  replaces,
  resultKey,
  resultsIn,
  saveResult,
} from "./results.ts";

const PREFIX = "tally#";

// Release 0.2.0 stored a tree of tallies with its root under this key. Both releases use the key so that each
// overwrites the other's item, and so after an upgrade or a rollback neither reads an outdated tally of its
// own. The rest of that tree is never read here.
const SORT_KEY = `${PREFIX}0#`;

// An import can finish many of one bowler's games at once, and they all race for this item.
const MAX_WRITES = 24;

interface TallyRecord {
  /** 0 if there is no item yet. */
  readonly version: number;
  /** Absent if the figures are not known, and must be counted from all the results. */
  readonly tally?: StatisticsTally;
}

/**
 * Returns the addresses of the bowler's results from the two games on each side of a game in its series,
 * whether or not those results exist. Returns undefined if one of the addresses cannot be known.
 */
export type FindNeighbours = () => Promise<ResultAddress[] | undefined>;

/**
 * Returns the tally of a bowler's games in a period. All of time takes one read, and a period reads its
 * results.
 */
export async function loadTally(
  services: Store,
  bowler: string,
  period: Period = {},
): Promise<StatisticsTally> {
  const { from, to } = boundsOf(period);
  if (from && to && from > to) return tallyOf([]);
  const stored = from || to ? undefined : await tallyIn(services, await loadTallyItem(services, bowler));
  return stored ?? tallyOf(playedIn(period, resultsIn(await loadResultItems(services, bowler, { from, to }))));
}

/**
 * Stores a result or a marker, and updates the tally. Writes nothing for a repeat, or for an older state of the
 * game.
 */
export function saveAndTally(services: Store, result: Item, findNeighbours: FindNeighbours): Promise<void> {
  const bowler = textIn(result, "pk");
  const attempt: Attempt<void> = async (tryWrite) => {
    const { version, tally } = await loadInStep(services, bowler);
    const stored = await getItem(services, keyOfItem(result));
    if (!replaces(result, stored)) return;
    const adjusted = tally && (await adjust(services, tally, stored, result, findNeighbours));
    // A withdrawal leaves the recount to the next counted result. Otherwise deleting an alley, which withdraws
    // each of a bowler's games in turn, would read their whole history once for each game.
    const next = adjusted ?? (isCounted(result) ? await recount(services, bowler, result) : undefined);
    if (!(await tryWrite(() => saveTally(services, bowler, { version, tally: next }, result))))
      return LOST_RACE;
    return saveResult(services, result);
  };
  return retryLostRaces(services, attempt, MAX_WRITES);
}

/** Counts the tally again from all the bowler's results, and stores it if that changes it. */
export function retally(services: Store, bowler: string): Promise<void> {
  return retryLostRaces(services, async (tryWrite) => {
    const { version, tally: before = version === 0 ? tallyOf([]) : undefined } = await loadInStep(
      services,
      bowler,
    );
    const tally = await recount(services, bowler);
    const isUnchanged = before && tally && packTally(before).equals(packTally(tally));
    return isUnchanged || (await tryWrite(() => saveTally(services, bowler, { version, tally })))
      ? undefined
      : LOST_RACE;
  });
}

/** The range of the tally, and of any others that release 0.2.0 stored for the bowler. */
export function talliesOf(bowler: string): KeyRange {
  return { partition: bowler, prefix: PREFIX };
}

/**
 * Returns the tally with `result` in place of `stored`, without reading the bowler's history. Returns undefined
 * where that is impossible: a counted game cannot be taken out, as the tally does not know the second-highest
 * game or series.
 */
async function adjust(
  services: Store,
  tally: StatisticsTally,
  stored: Item | undefined,
  result: Item,
  findNeighbours: FindNeighbours,
): Promise<StatisticsTally | undefined> {
  // Suppose that a series is imported again after its games have expired. Its old results remain, but those of its
  // later games cannot be found until the games have been created again too.
  if (stored && stored.created?.N !== result.created?.N) return undefined;
  if (isCounted(stored)) return countsTheSame(stored, result) ? tally : undefined;
  if (!isCounted(result)) return tally;
  const addresses = await findNeighbours();
  if (!addresses) return undefined;
  const neighbours = await inParallel(addresses, (address) => getItem(services, resultKey(address)));
  return unlessUnreadable(services, textIn(result, "pk"), async () => {
    const { series } = tallyOf(resultsIn([result, ...neighbours.filter(isCounted)]));
    return addTallies([tally, { ...tallyOf(resultsIn([result])), series }]);
  });
}

/**
 * Tallies all the bowler's results, with `unsaved` in place of its stored item. Returns undefined if one is
 * damaged, which must not fail every later game of the bowler.
 */
async function recount(services: Store, bowler: string, unsaved?: Item): Promise<StatisticsTally | undefined> {
  const others = (await loadResultItems(services, bowler)).filter(({ sk }) => sk?.S !== unsaved?.sk?.S);
  return unlessUnreadable(services, bowler, async () => tallyOf(resultsIn(others.concat(unsaved ?? []))));
}

/** Loads the tally, and stores its `latest` result if the writer of that has not. */
async function loadInStep(services: Store, bowler: string): Promise<TallyRecord> {
  const item = await loadTallyItem(services, bowler);
  const latest = item?.latest?.M;
  // Reading first is cheaper: a write is billed even if its condition fails, at five times the price of a read.
  if (latest && replaces(latest, await getItem(services, keyOfItem(latest))))
    await saveResult(services, latest);
  return { version: item ? numberIn(item, "version") : 0, tally: await tallyIn(services, item) };
}

function loadTallyItem(services: Store, bowler: string): Promise<Item | undefined> {
  return getKnownItem(services, itemKey(bowler, SORT_KEY));
}

/** Returns undefined if the item has no figures, as one from release 0.2.0 does not, or if they are damaged. */
async function tallyIn(services: Store, item?: Item): Promise<StatisticsTally | undefined> {
  if (!item?.figures) return undefined;
  return unlessUnreadable(services, textIn(item, "pk"), async () =>
    unlessDamaged(() => unpackTally(bytesIn(item, "figures"))),
  );
}

/** Saves the version after `version`. Returns false if another writer has saved that already. */
function saveTally(
  services: Store,
  bowler: string,
  { version, tally }: TallyRecord,
  latest?: Item,
): Promise<boolean> {
  const item = {
    ...itemKey(bowler, SORT_KEY),
    ...formatted(2),
    version: numeric(version + 1),
    // During an upgrade both releases run, and 0.2.0 would refuse to replace an item without this.
    digest: numeric(0),
    ...(tally && { figures: { B: packTally(tally) } }),
    ...(latest && { latest: { M: latest } }),
  };
  const ifUnchanged = {
    ConditionExpression: "version = :seen",
    ExpressionAttributeValues: { ":seen": numeric(version) },
  };
  return putItem(services, item, version === 0 ? IF_NEW : ifUnchanged);
}

function packTally({ counts, leaves, series: { high } }: StatisticsTally): Buffer {
  const numbers = [
    ...COUNTS.map((name) => counts[name]),
    high === undefined ? 0 : high + 1,
    leaves.length,
    ...leaves.flatMap(({ standing, times, converted }) => [maskOf(standing), times, converted]),
  ];
  return Buffer.from(numbers.flatMap(varint));
}

function unpackTally(bytes: Buffer): StatisticsTally {
  const reader = byteReader(bytes);
  const counts = Object.fromEntries(COUNTS.map((name) => [name, readVarint(reader)])) as Counts;
  const high = readVarint(reader);
  const leaves = Array.from({ length: readVarint(reader) }, () => ({
    standing: pinsIn(readVarint(reader)),
    times: readVarint(reader),
    converted: readVarint(reader),
  }));
  return { counts, leaves, series: { high: high === 0 ? undefined : high - 1 } };
}
