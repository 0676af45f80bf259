// An account's tags, stored as one item for each series that has any. They are joined to results when those are read,
// so a game can be tagged before it has a result, and nothing has to be copied when a tag changes.

import { decideTags, type SeriesTags, type Tags, tagsOfGame } from "../../domain/bowling/tags.ts";
import type { Change } from "../keeper/changes.ts";
import { changeLedger, type Ledger, ledgerIn, loadLedger, unsavedLedger } from "../keeper/ledger.ts";
import { addChild } from "../owners/owner.ts";
import { allowed } from "../problem.ts";
import type { Store } from "../services.ts";
import { deleteItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { type KeyRange, queryAll } from "../table/query.ts";
import { loadAccount } from "./account.ts";

const PREFIX = "tags#";

/** A game's place in its series, as a result has it: the series' key, and the game's number. */
export interface SeriesPlace {
  readonly key: string;
  readonly number: number;
}

export function tagsRangeOf(account: string): KeyRange {
  return { partition: account, prefix: PREFIX };
}

/** Returns a function that gives the tags of any of the account's games, after one query. */
export async function loadAllTags(services: Store, account: string): Promise<(place: SeriesPlace) => Tags> {
  const items = await queryAll(services, tagsRangeOf(account));
  const bySeries = new Map(items.map((item) => [item.sk?.S, ledgerIn<SeriesTags>(item).state]));
  return ({ key, number }) => tagsOfGame(bySeries.get(PREFIX + key) ?? {}, number);
}

/** Returns a function that loads a game's tags. It reads each series once, for the games of one page of a list. */
export function tagLoader(services: Store, account: string): (place: SeriesPlace) => Promise<Tags> {
  const reads = new Map<string, Promise<Ledger<SeriesTags>>>();
  return async ({ key, number }) => {
    const read = reads.get(key) ?? ledgerOf(services, account, key);
    reads.set(key, read);
    return tagsOfGame((await read).state, number);
  };
}

/** `isLatest` is false for a retry of a change that another has followed. */
export async function changeTags(
  services: Store,
  account: string,
  { key, number }: SeriesPlace,
  change: Change,
  tags: Tags,
): Promise<{ readonly replayed: boolean; readonly isLatest: boolean }> {
  const item = { key: keyOf(account, key), load: () => ledgerOf(services, account, key) };
  const write = changeLedger(services, item, change, (before) => allowed(decideTags(before, number, tags)));
  await addChild({
    write: () => write,
    loadOwner: async () => (await loadAccount(services, account))?.state.name,
    undo: () => removeTags(services, account, key),
  });
  const { replayed } = await write;
  return { replayed, isLatest: !replayed || (await item.load()).stamps[0]?.key === change.stamp.key };
}

export function removeTags(services: Store, account: string, series: string): Promise<void> {
  return deleteItem(services, keyOf(account, series));
}

async function ledgerOf(services: Store, account: string, series: string): Promise<Ledger<SeriesTags>> {
  return (await loadLedger<SeriesTags>(services, keyOf(account, series))) ?? unsavedLedger({});
}

function keyOf(account: string, series: string): ItemKey {
  return itemKey(account, PREFIX + series);
}
