// A bowler's all-time tally: one item, with figures for each game that they bowl, from which their statistics and their
// handicap are read.
// docs/contributor/storage.md has the layout.
//
// Every change to a bowler's results goes through this item, so that each is counted exactly once:
//
// 1. The tally is written, on condition that its version is unchanged. It holds the new result as `latest`.
// 2. The result's own item is written.
//
// A writer can die between the two, so the next one first stores `latest` if it is missing. After that, the
// tally and the results agree, and stay so for as long as the tally's version does.
//
// An entry of an account's change log is stored in the same way, as `logged`, after the result that it reports. So is a
// result's event, as `news`. That is raised before the result is written, so a result that is there has been announced.

import { isDeepStrictEqual } from "node:util";
import { isPersonalBest } from "../../domain/bowling/highlights.ts";
import { SCORING_NAMES, type ScoringName } from "../../domain/bowling/scoring.ts";
import {
  addTallies,
  COUNTS,
  type Counts,
  type StatisticsTally,
  type Tallies,
  talliesOf,
  tallyIn,
  tallyOf,
} from "../../domain/bowling/tally.ts";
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
import { type ItemKey, itemKey, keyOfItem } from "../table/keys.ts";
import type { KeyRange } from "../table/query.ts";
import { hasExpired } from "../time.ts";
import { type GameChange, logEntry } from "./change-log.ts";
import type { Period } from "./period.ts";
import {
  announceResult,
  countedScoreIn,
  noteWithdrawal,
  type ResultNews,
  resultEvent,
} from "./result-events.ts";
import {
  asMarker,
  countsTheSame,
  isCounted,
  loadResultItems,
  loadResults,
  type ResultAddress,
  replaces,
  resultIn,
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
  readonly tally?: Tallies;
  readonly cause?: string;
}

/** What one write of the tally stores. */
interface Step {
  readonly tally?: Tallies;
  readonly result?: Item;
  readonly change?: GameChange;
  readonly news?: ResultNews;
  /** Says why a change that comes with no result was logged, so that a repeat of it is recognised. */
  readonly cause?: string;
}

/** One result's change. */
export interface ResultChange {
  readonly key: ItemKey;
  /** Returns the item to store in place of `stored`, or undefined to leave that as it is. */
  readonly replace: (stored?: Item) => Item | undefined;
  /** Without it, a result that becomes counted has all the results counted again. */
  readonly findNeighbours?: FindNeighbours;
  /** Returns the entry for an account's change log. */
  readonly describe?: (result: Item, stored?: Item) => Promise<GameChange | undefined>;
  /** The id of the result's game. Without it, the change raises no event. */
  readonly announceAs?: string;
}

/**
 * Returns the addresses of the bowler's results from the two games on each side of a game in its series,
 * whether or not those results exist. Returns undefined if one of the addresses cannot be known.
 */
export type FindNeighbours = () => Promise<ResultAddress[] | undefined>;

/**
 * Returns the tallies of a bowler's games in a period. All of time takes one read, and a period reads its
 * results.
 */
export async function loadTallies(services: Store, bowler: string, period: Period = {}): Promise<Tallies> {
  const { from, to } = period;
  const stored = from || to ? undefined : await figuresIn(services, await loadTallyItem(services, bowler));
  return stored ?? talliesOf(await loadResults(services, bowler, period));
}

/** Stores a result or a marker, and updates the tally. */
export function saveAndTally(services: Store, change: ResultChange): Promise<void> {
  const { key, replace, findNeighbours, describe } = change;
  const bowler = key.pk.S;
  return takeStep(services, bowler, async (last) => {
    const { tally } = last;
    const stored = await getItem(services, key);
    const result = replace(stored);
    if (!result) return undefined;
    const adjusted = tally && (await adjust(services, tally, stored, result, findNeighbours));
    // A withdrawal leaves the recount to the next counted result. Otherwise deleting an alley, which withdraws
    // each of a bowler's games in turn, would read their whole history once for each game.
    const next = adjusted ?? (isCounted(result) ? await recount(services, bowler, result) : undefined);
    const news = await newsOf(services, last, stored, result, change.announceAs);
    return { tally: next, result, news, change: await describe?.(result, stored) };
  });
}

/** Returns the event for a result that becomes counted, or whose counted total changes. */
async function newsOf(
  services: Store,
  { tally, version }: TallyRecord,
  stored: Item | undefined,
  result: Item,
  gameId?: string,
): Promise<ResultNews | undefined> {
  if (!gameId || !services.raisesEvents) return undefined;
  const total = countedScoreIn(result);
  const before = await unlessUnreadable(services, gameId, async () => countedScoreIn(stored));
  const bowler = textIn(result, "pk");
  if (total === undefined && before !== undefined)
    await noteWithdrawal(services, bowler, gameId, { version, total: before });
  if (total === undefined || total === before) return undefined;
  // A corrected result is compared with the bowler's other games, and not with its own earlier total.
  const others = tally && !isCounted(stored) ? tally : await recount(services, bowler, asMarker(result));
  const personalBest =
    others !== undefined && isPersonalBest(total, tallyIn(others, resultIn(result)?.scoring));
  return {
    gameId,
    version: version + 1,
    isCorrection: before !== undefined,
    event: resultEvent(services, result, gameId, { total, personalBest }),
  };
}

/** Logs a change that touches no result. Writes nothing if the tally's last write logged it for the same `cause`. */
export function saveChange(services: Store, account: string, change: GameChange, cause: string): Promise<void> {
  const whole = `${change.gameId ?? change.leagueId} ${cause}`;
  return takeStep(services, account, async (last) =>
    last.cause === whole ? undefined : { tally: last.tally, change, cause: whole },
  );
}

/** Counts the tally again from all the bowler's results, and stores it if that changes it. */
export function retally(services: Store, bowler: string): Promise<void> {
  return takeStep(services, bowler, async ({ version, tally: before = version === 0 ? {} : undefined }) => {
    const tally = await recount(services, bowler);
    return before && tally && isDeepStrictEqual(figureAttributes(before), figureAttributes(tally))
      ? undefined
      : { tally };
  });
}

/** Writes what `decide` returns, if anything, and decides again if another writer came first. */
function takeStep(
  services: Store,
  bowler: string,
  decide: (last: TallyRecord) => Promise<Step | undefined>,
): Promise<void> {
  const attempt: Attempt<void> = async (tryWrite) => {
    const last = await loadInStep(services, bowler);
    const step = await decide(last);
    if (!step) return;
    const logged = step.change && logEntry(services, bowler, last.version + 1, step.change);
    if (!(await tryWrite(() => saveTally(services, bowler, last.version, step, logged)))) return LOST_RACE;
    if (step.news) await announceResult(services, step.news);
    if (step.result) await saveResult(services, step.result);
    if (logged) await putItem(services, logged, {});
    return undefined;
  };
  return retryLostRaces(services, attempt, MAX_WRITES);
}

/** The range of the tally, and of any others that release 0.2.0 stored for the bowler. */
export function tallyItemsOf(bowler: string): KeyRange {
  return { partition: bowler, prefix: PREFIX };
}

/**
 * Returns the tally with `result` in place of `stored`, without reading the bowler's history. Returns undefined
 * where that is impossible: a counted game cannot be taken out, as the tally does not know the second-highest
 * game or series.
 */
async function adjust(
  services: Store,
  tally: Tallies,
  stored: Item | undefined,
  result: Item,
  findNeighbours?: FindNeighbours,
): Promise<Tallies | undefined> {
  // Suppose that a series is imported again after its games have expired. Its old results remain, but those of its
  // later games cannot be found until the games have been created again too.
  if (stored && stored.created?.N !== result.created?.N) return undefined;
  if (isCounted(stored)) return countsTheSame(stored, result) ? tally : undefined;
  if (!isCounted(result)) return tally;
  const addresses = await findNeighbours?.();
  if (!addresses) return undefined;
  const neighbours = await inParallel(addresses, (address) => getItem(services, resultKey(address)));
  return unlessUnreadable(services, textIn(result, "pk"), async () => {
    const { scoring = "traditional" } = resultIn(result) ?? {};
    const { series } = tallyIn(talliesOf(resultsIn([result, ...neighbours.filter(isCounted)])), scoring);
    return {
      ...tally,
      [scoring]: addTallies([tallyIn(tally, scoring), { ...tallyOf(resultsIn([result])), series }]),
    };
  });
}

/**
 * Tallies all the bowler's results, with `unsaved` in place of its stored item. Returns undefined if one is
 * damaged, which must not fail every later game of the bowler.
 */
async function recount(services: Store, bowler: string, unsaved?: Item): Promise<Tallies | undefined> {
  const others = (await loadResultItems(services, bowler)).filter(({ sk }) => sk?.S !== unsaved?.sk?.S);
  return unlessUnreadable(services, bowler, async () => talliesOf(resultsIn(others.concat(unsaved ?? []))));
}

/** Loads the tally, and stores its `latest` result and its `logged` entry if their writer has not. */
async function loadInStep(services: Store, bowler: string): Promise<TallyRecord> {
  const item = await loadTallyItem(services, bowler);
  const latest = item?.latest?.M;
  // Reading first is cheaper: a write is billed even if its condition fails, at five times the price of a read.
  if (latest && replaces(latest, await getItem(services, keyOfItem(latest)))) {
    if (item?.news)
      await announceResult(
        services,
        unlessDamaged(() => JSON.parse(textIn(item, "news"))),
      );
    await saveResult(services, latest);
  }
  const logged = item?.logged?.M;
  if (
    logged &&
    !hasExpired(services, numberIn(logged, "expires")) &&
    !(await getItem(services, keyOfItem(logged)))
  )
    await putItem(services, logged, {});
  const version = item ? numberIn(item, "version") : 0;
  return { version, tally: await figuresIn(services, item), cause: item?.cause?.S };
}

function loadTallyItem(services: Store, bowler: string): Promise<Item | undefined> {
  return getKnownItem(services, itemKey(bowler, SORT_KEY));
}

/** Returns undefined if the item has no figures, as one from release 0.2.0 does not, or if they are damaged. */
async function figuresIn(services: Store, item?: Item): Promise<Tallies | undefined> {
  if (!item?.figures) return undefined;
  return unlessUnreadable(services, textIn(item, "pk"), async () =>
    unlessDamaged(() => {
      const stored = SCORING_NAMES.filter((scoring) => item[attributeFor(scoring)]);
      return Object.fromEntries(
        stored.map((scoring) => [scoring, unpackTally(bytesIn(item, attributeFor(scoring)))]),
      );
    }),
  );
}

// Ten-pin's figures are stored even if it has no games, because their presence says that all the figures are known.
function figureAttributes(tallies: Tallies): Item {
  const stored = SCORING_NAMES.filter((scoring) => scoring === "traditional" || tallies[scoring]);
  return Object.fromEntries(
    stored.map((scoring) => [attributeFor(scoring), { B: packTally(tallyIn(tallies, scoring)) }]),
  );
}

function attributeFor(scoring: ScoringName): string {
  return scoring === "traditional" ? "figures" : `figures:${scoring}`;
}

/** Saves the version after `version`. Returns false if another writer has saved that already. */
function saveTally(
  services: Store,
  bowler: string,
  version: number,
  { tally, result, news, cause }: Step,
  logged?: Item,
): Promise<boolean> {
  const item = {
    ...itemKey(bowler, SORT_KEY),
    ...formatted(2),
    version: numeric(version + 1),
    // During an upgrade both releases run, and 0.2.0 would refuse to replace an item without this.
    digest: numeric(0),
    ...(tally && figureAttributes(tally)),
    ...(result && { latest: { M: result } }),
    ...(news && { news: { S: JSON.stringify(news) } }),
    ...(logged && { logged: { M: logged } }),
    ...(cause && { cause: { S: cause } }),
  };
  const ifUnchanged = {
    ConditionExpression: "version = :seen",
    ExpressionAttributeValues: { ":seen": numeric(version) },
  };
  return putItem(services, item, version === 0 ? IF_NEW : ifUnchanged);
}

function packTally({ counts, leaves, series: { high }, threeBall }: StatisticsTally): Buffer {
  const numbers = [
    ...COUNTS.map((name) => counts[name]),
    high === undefined ? 0 : high + 1,
    leaves.length,
    ...leaves.flatMap(({ standing, times, converted }) => [maskOf(standing), times, converted]),
  ];
  // The names are sorted, so that the same figures always give the same bytes.
  const rest = threeBall ? JSON.stringify(threeBall, Object.keys(threeBall).sort()) : "";
  return Buffer.concat([Buffer.from(numbers.flatMap(varint)), Buffer.from(rest)]);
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
  const threeBall = reader.done() ? undefined : JSON.parse(reader.rest().toString());
  return { counts, leaves, series: { high: high === 0 ? undefined : high - 1 }, threeBall };
}
