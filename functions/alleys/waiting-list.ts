// Where an alley's waiting list is stored: one item, which the board reads too.

import { stillWaiting, type WaitingEntry } from "../../domain/alley/waiting-list.ts";
import type { Change, ChangeResult } from "../keeper/changes.ts";
import { changeLedger, deflated, type Ledger, loadLedger, unsavedLedger } from "../keeper/ledger.ts";
import type { Store } from "../services.ts";
import { formatted } from "../table/attributes.ts";
import { deleteItem } from "../table/dynamo.ts";
import { itemKey, WATCHED } from "../table/keys.ts";
import { loadAlley } from "./alley.ts";

export const WAITING_LIST = "waiting";

const PACKING = deflated<WaitingList>();

export interface StoredEntry extends WaitingEntry {
  /** The digest of the request that added it, by which a retry is recognised. */
  readonly request: number;
}

/** Oldest first. */
export type WaitingList = readonly StoredEntry[];

export async function loadWaitingList(services: Store, alley: string): Promise<WaitingList> {
  return (await loadWaitingLedger(services, alley)).state;
}

/** Lapsed entries are left out here, so no reader sees them, and the next change drops them from the item. */
export async function loadWaitingLedger(services: Store, alley: string): Promise<Ledger<WaitingList>> {
  const ledger = (await loadLedger(services, itemKey(alley, WAITING_LIST), PACKING)) ?? unsavedLedger([]);
  return { ...ledger, state: stillWaiting(ledger.state, services.now()) };
}

export async function changeWaitingList(
  services: Store,
  alley: string,
  change: Pick<Change, "stamp" | "keyed">,
  decide: (list: WaitingList) => WaitingList,
): Promise<ChangeResult<WaitingList>> {
  const ledgerItem = {
    key: itemKey(alley, WAITING_LIST),
    packing: PACKING,
    load: () => loadWaitingLedger(services, alley),
    attributesOf: () => ({ ...formatted(3), ...WATCHED }),
  };
  const result = await changeLedger(services, ledgerItem, change, decide);
  // The sweep of an alley that was deleted meanwhile may have passed already.
  if (!(await loadAlley(services, alley))) await sweepWaitingList(services, alley);
  return result;
}

export async function sweepWaitingList(services: Store, alley: string): Promise<boolean> {
  await deleteItem(services, itemKey(alley, WAITING_LIST));
  return true;
}
