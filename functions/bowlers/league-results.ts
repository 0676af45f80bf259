// The changes that a league makes to its members' results: giving one, overruling one that a game gave, and taking
// either back.

import type { Store } from "../services.ts";
import { numberIn, numeric, textIn } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { keyOfItem } from "../table/keys.ts";
import { editResult, writeHistory } from "./history.ts";
import {
  asDisputed,
  asMarker,
  hasSame,
  type LeagueWeek,
  leagueWeekIn,
  loadResultItems,
  type ResultAddress,
  type ResultSource,
  resultIn,
  resultItem,
  resultKey,
  revised,
  type StoredResult,
  seriesIn,
} from "./results.ts";
import { type ResultChange, saveAndTally } from "./tally.ts";

/** Older than every state of any game, so a game's own result replaces whatever has it. */
const NO_GAME: ResultSource = { created: 0, version: 0 };

/** Returns the item to store at an address in place of `stored`, or undefined to leave that as it is. */
export type LeagueEdit = (stored: Item | undefined, address: ResultAddress) => Item | undefined;

export interface LeagueWrite {
  readonly address: ResultAddress;
  readonly edit: LeagueEdit;
  /** Counts the league's decisions about this address, so that a slow writer cannot undo a later one. */
  readonly posted: number;
  /** The addresses of the bowler's other results of that night. */
  readonly neighbours: readonly ResultAddress[];
}

export function writeLeagueResult(services: Store, write: LeagueWrite): Promise<void> {
  const { address, edit, posted, neighbours } = write;
  const replace = (stored?: Item): Item | undefined => {
    const edited = Number(stored?.posted?.N ?? 0) > posted ? undefined : edit(stored, address);
    const item = edited && { ...edited, posted: numeric(posted) };
    if (!item || !stored) return item;
    const names = Object.keys({ ...stored, ...item }).filter((name) => !["posted", "revision"].includes(name));
    return stored.posted && hasSame(names, stored, item) ? undefined : revised(item, stored);
  };
  const change = {
    key: resultKey(address),
    announceAs: address.gameId,
    replace,
    findNeighbours: async () => [...neighbours],
  };
  return writeHistory(services, address.bowler, ({ alley }) =>
    saveAndTally(services, { ...change, describe: alley ? undefined : describer(services, address.gameId) }),
  );
}

export function giving(result: StoredResult, { leagueId, week }: LeagueWeek): LeagueEdit {
  return (stored, address) => {
    if (stored && wasRemovedByAccount(stored)) return undefined;
    // The table refuses a result from an older state of its game than the one that it has.
    const source = stored && { created: numberIn(stored, "created"), version: numberIn(stored, "version") };
    return { ...resultItem(address, source ?? NO_GAME, result), league: { S: leagueId }, week: numeric(week) };
  };
}

/** Hides a game's result, even one that is yet to be stored, because the league counts another score in its place. */
export const overruling: LeagueEdit = (stored, address) => ({
  ...(stored ?? resultItem(address, NO_GAME)),
  overruled: { BOOL: true },
});

/** Removes a result that the league gave, and shows again one that a game gave. */
export const withdrawing: LeagueEdit = (stored) => {
  if (!stored) return undefined;
  const { overruled, ...shown } = stored;
  if (stored.league || wasRemovedByAccount(stored)) return asMarker(stored);
  return overruled && shown;
};

/** Leaves a result as it is after its game has gone, except that it is no longer hidden. */
export function keeping(isGameDeleted: boolean): LeagueEdit {
  return (stored) => {
    if (!stored?.overruled && !stored?.league) return undefined;
    const { overruled: _, ...shown } = stored;
    return isGameDeleted && stored.gameId ? { ...shown, gameDeleted: { BOOL: true } } : shown;
  };
}

export const disputing: LeagueEdit = (stored) => stored?.league && asDisputed(stored);

/**
 * Removes the results that a league has given to an account, and shows again the account's own results that they had
 * replaced. It is for a league that can no longer do so itself.
 */
export async function removeLeagueResults(services: Store, account: string, league: string): Promise<void> {
  const items = await loadResultItems(services, account);
  const given = items.filter((item) => leagueWeekIn(item)?.leagueId === league);
  const series = new Set(given.map((item) => seriesIn(item).key));
  const hidden = items.filter((item) => item.overruled && !item.league && series.has(seriesIn(item).key));
  // The hidden ones go first, because a retry can find them only through the league's results.
  for (const item of hidden)
    await editResult(services, keyOfItem(item), ({ overruled: _, ...shown }) => shown, describer(services));
  for (const item of given) await editResult(services, keyOfItem(item), asMarker, describer(services));
}

/** Returns the function that makes an account's log entry for a change to a result that a league gave or overruled. */
export function describer(services: Store, gameId?: string): ResultChange["describe"] {
  return async (item, stored) => {
    const result = resultIn(item) ?? (stored && resultIn(stored));
    if (!result) return undefined;
    const isGone = !resultIn(item);
    // The account is a player in that game, so the game is still on its list.
    if (!result.leagueWeek)
      return { gameId: result.gameId ?? gameId, deleted: result.gameDeleted === true && isGone };
    if (result.gameId) return { gameId: result.gameId, deleted: isGone };
    const isLast = isGone && !(await hasOthersOfWeek(services, item, result.playedAt, result.leagueWeek));
    return { ...result.leagueWeek, deleted: isLast };
  };
}

async function hasOthersOfWeek(services: Store, item: Item, at: string, own: LeagueWeek): Promise<boolean> {
  const sameDay = await loadResultItems(services, textIn(item, "pk"), { from: at, to: at });
  return sameDay.some(
    (other) =>
      other.sk?.S !== item.sk?.S &&
      !other.gameId &&
      leagueWeekIn(other)?.leagueId === own.leagueId &&
      leagueWeekIn(other)?.week === own.week,
  );
}

// The secretary's correction of a score must not bring back a result that its account has removed. A marker from a
// game has no revision, and one from a league has `posted`.
function wasRemovedByAccount(stored: Item): boolean {
  return !stored.balls && !stored.total && stored.revision !== undefined && !stored.posted;
}
