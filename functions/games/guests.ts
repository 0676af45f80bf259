// A series' guests: a pass for each invitation, and each account's claim to a player. They share one item, so
// that one write ends them all.

import { fingerprintOf } from "../access/tokens.ts";
import type { Change, ChangeResult } from "../keeper/changes.ts";
import { changeLedger, type Ledger, loadLedger, unsavedLedger } from "../keeper/ledger.ts";
import { Problem } from "../problem.ts";
import type { Runtime, Store } from "../services.ts";
import { deleteItem, type Item } from "../table/dynamo.ts";
import { itemKey, PENDING } from "../table/keys.ts";
import { hasExpired, SECONDS_A_DAY } from "../time.ts";

export const GUESTS = "guests";
export const NO_GUESTS: Guests = { passes: [], claims: [] };
export const MAX_PASSES = 500;

/** The permission that one invitation's token has. */
export interface Pass {
  /** The fingerprint of the token. */
  readonly hash: string;
  /** The number of the first game in the series that the token is valid for. */
  readonly from: number;
  /** The one seat that the token may score for. Without it, the token scores for everybody. */
  readonly seat?: number;
  /** When the invitation's code expires, in epoch seconds. */
  readonly until: number;
  /** Somebody has exchanged the code for the token, so the pass is kept after the code expires. */
  readonly joined?: true;
}

/** Says that an account is the person in `seat`, from the game numbered `from` onwards. */
export interface Claim {
  readonly account: string;
  readonly seat: number;
  readonly from: number;
}

export interface Guests {
  readonly passes: readonly Pass[];
  readonly claims: readonly Claim[];
}

/** `series` is the id of the series' first game. */
export async function loadGuests(services: Store, series: string): Promise<Guests> {
  return (await ledgerOf(services, series)).state;
}

export function changeGuests(
  services: Store,
  series: string,
  change: Pick<Change, "stamp" | "keyed">,
  decide: (guests: Guests) => Guests,
): Promise<ChangeResult<Guests>> {
  const load = (): Promise<Ledger<Guests>> => ledgerOf(services, series);
  return changeLedger(services, { key: itemKey(series, GUESTS), load, attributesOf }, change, decide);
}

export function removeGuests(services: Store, series: string): Promise<void> {
  return deleteItem(services, itemKey(series, GUESTS));
}

export function passOf({ passes }: Guests, token: string): Pass | undefined {
  const hash = fingerprintOf(token);
  return passes.find((pass) => pass.hash === hash);
}

/**
 * Adds a pass, and drops those whose codes expired unused, so that showing a code again and again never fills
 * the item. While there is room, an expired pass is kept for a day longer, for a late retry of the request that
 * made it, or a join that read its code just before it expired.
 */
export function withPass(runtime: Runtime, guests: Guests, pass: Pass): Guests {
  for (const grace of [SECONDS_A_DAY, 0]) {
    const kept = guests.passes.filter(({ joined, until }) => joined || !hasExpired(runtime, until + grace));
    if (kept.length < MAX_PASSES) return { ...guests, passes: [...kept, pass] };
  }
  throw new Problem(
    "too-many-changes",
    `A series takes ${MAX_PASSES} invitations. End them all, and invite again.`,
  );
}

async function ledgerOf(services: Store, series: string): Promise<Ledger<Guests>> {
  return (await loadLedger<Guests>(services, itemKey(series, GUESTS))) ?? unsavedLedger(NO_GUESTS);
}

// When the claims change, the flag has the stream update the series' games to match.
function attributesOf(before: Guests, after: Guests): Item {
  return JSON.stringify(before.claims) === JSON.stringify(after.claims) ? {} : PENDING;
}
