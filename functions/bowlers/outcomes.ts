// Where the accounts' outcomes of a stored game come from: its journal or, once it is deleted, its tombstone.

import { type AccountOutcome, accountOutcomesOf } from "../../domain/bowling/account-result.ts";
import { everyBowlerOf, games } from "../games/keeper.ts";
import { deflated } from "../keeper/ledger.ts";
import type { GameRecord, Tombstone } from "../keeper/record.ts";
import { isUndone } from "../keeper/undone.ts";
import { bytesIn, unlessDamaged } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";

const PACKING = /* @__PURE__ */ deflated<AccountOutcome[]>();

/** A tombstone has none if its game was unreadable, or if an earlier release deleted it. An undone game gives nobody a result. */
export function outcomesIn(stored: GameRecord | Tombstone): AccountOutcome[] {
  const { kept } = stored.attributes;
  if (stored.deleted === undefined) return outcomesOf(stored, false);
  if (isUndone(stored)) return everyBowlerOf(stored).map((account) => ({ account }));
  return kept ? unlessDamaged(() => PACKING.unpack(bytesIn(stored.attributes, "kept"))) : [];
}

/**
 * Returns the attributes that copy the accounts' results into a game's tombstone. Suppose that a game is
 * finished and deleted within a moment: the stream may never see its balls. The result of `maker`, the account
 * that created the game, is left out, because deleting your own game removes your result.
 */
export function keptAttributes(record: GameRecord, maker?: string): Item {
  const outcomes = outcomesOf(record, true).map((outcome) =>
    outcome.account === maker ? { account: maker } : outcome,
  );
  return outcomes.length > 0 ? { kept: { B: PACKING.pack(outcomes) } } : {};
}

function outcomesOf(record: GameRecord, isBeingDeleted: boolean): AccountOutcome[] {
  if (!record.attributes.linked) return [];
  return games.fromEvents(record, (setup, events) => accountOutcomesOf({ setup, events }, isBeingDeleted));
}
