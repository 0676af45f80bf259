// Which accounts have claimed a league's members. The claims are in an item of their own, so that making one leaves the
// league and its version as they are.

import { type League, memberOf } from "../../domain/league/league.ts";
import { claimsCarriedTo, type MemberClaim } from "../../domain/league/member-games.ts";
import { loadAccount } from "../accounts/account.ts";
import { type Change, type ChangeResult, internalChange } from "../keeper/changes.ts";
import { changeLedger, deflated, type LedgerItem, loadLedger, unsavedLedger } from "../keeper/ledger.ts";
import { type Listing, removeListing, saveListing } from "../owners/listings.ts";
import { addChild } from "../owners/owner.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { deleteItem, inParallel } from "../table/dynamo.ts";
import { itemKey, PENDING } from "../table/keys.ts";
import type { KeyRange } from "../table/query.ts";
import { type ActiveLeague, loadActiveLeague } from "./league.ts";

export const CLAIMS = "claims";

// Enough for every member of the largest league to be freed once.
const MAX_FREED = 1000;

export interface Claims {
  readonly claims: readonly MemberClaim[];
  /** The accounts whose claim the secretary freed. Their results are disputed. */
  readonly freed: readonly string[];
  /** A digest of the recipients and dates that all the nights' results have been brought in line with. */
  readonly caughtUpWith?: string;
}

const PACKING = /* @__PURE__ */ deflated<Claims>();

export function claimsItem(services: Store, league: string): LedgerItem<Claims> {
  const key = itemKey(league, CLAIMS);
  const load = async () =>
    (await loadLedger(services, key, PACKING)) ?? unsavedLedger({ claims: [], freed: [] });
  return { key, load, packing: PACKING, attributesOf: () => PENDING };
}

export function claimsOf(league: string): KeyRange {
  return { partition: league, prefix: CLAIMS };
}

export async function loadClaims(services: Store, league: string): Promise<Claims> {
  return (await claimsItem(services, league).load()).state;
}

/** Returns undefined if the league is deleted. The stream brings the accounts' results in line afterwards. */
export async function changeClaims(
  services: Store,
  league: string,
  change: Change,
  decide: (claims: Claims) => Claims,
): Promise<ChangeResult<Claims> | undefined> {
  const item = claimsItem(services, league);
  const write = changeLedger(services, item, change, decide);
  const record = await addChild({
    write: () => write,
    loadOwner: () => loadActiveLeague(services, league),
    undo: () => deleteItem(services, item.key),
  });
  return record && write;
}

/**
 * Adds the league to each account's list of leagues, and then calls `write`, which stores the accounts' claims. The order
 * matters: deleting an account finds its claims through that list, and would leave behind a claim that was not listed.
 * If an account is deleted while this runs, its claim and its listing are removed again.
 */
export async function listingAccounts<Result>(
  services: Store,
  { id, created }: Pick<ActiveLeague, "id" | "created">,
  accounts: readonly string[],
  write: () => Promise<Result>,
): Promise<Result> {
  const listings = accounts.map((owner): Listing => ({ owner, list: "league", at: created, id }));
  const written = inParallel(listings, (listing) => saveListing(services, listing)).then(write);
  await inParallel(listings, (listing) =>
    addChild({
      // A refused claim leaves a listing too.
      write: () => written.catch(() => undefined),
      loadOwner: async () => (await loadAccount(services, listing.owner))?.state.name,
      undo: () => forgetAccount(services, listing),
    }),
  );
  return written;
}

/** Gives the next season's members the accounts that they had in the `last`. It is safe to repeat. */
export async function carryClaims(services: Store, last: ActiveLeague, id: string): Promise<void> {
  const [{ claims }, next] = await Promise.all([loadClaims(services, last.id), loadActiveLeague(services, id)]);
  const carried = next ? claimsCarriedTo(next.league, last.league, claims) : [];
  if (!next || carried.length === 0) return;
  const accounts = carried.map(({ account }) => account);
  await listingAccounts(services, next, accounts, () =>
    changeClaims(services, id, internalChange("carry", last.id), (before) =>
      before.claims.length + before.freed.length > 0 ? before : { claims: carried, freed: [] },
    ),
  );
}

/** Takes a deleted account out of a league. Its listing goes last, so that a retry finds the league again. */
export async function forgetAccount(services: Store, listing: Listing): Promise<void> {
  const { id, owner: account } = listing;
  const { state, version } = await claimsItem(services, id).load();
  if (state.freed.includes(account) || state.claims.some((each) => each.account === account))
    await changeClaims(services, id, internalChange("leave", `${account} ${version}`), (claims) =>
      withoutAccount(claims, account),
    );
  await removeListing(services, listing);
}

/** The claim of a member who has been removed from the league is in nobody's way. */
export function withClaim(before: Claims, claim: MemberClaim, league: League): Claims {
  const { member, account } = claim;
  const { claims } = before;
  if (claims.some((each) => each.member === member && each.account !== account))
    throw new Problem(
      "already-claimed",
      "Another account has claimed this member. If that is a mistake, ask the league's secretary to free them.",
    );
  if (
    claims.some((each) => each.account === account && each.member !== member && memberOf(league, each.member))
  )
    throw new Problem(
      "already-claimed",
      "This account is already another member of this league. Give that place up first.",
    );
  const others = withoutAccount(before, account);
  return { ...others, claims: [...others.claims, claim] };
}

export function withoutAccount({ claims, freed }: Claims, account: string): Claims {
  return {
    claims: claims.filter((claim) => claim.account !== account),
    freed: freed.filter((each) => each !== account),
  };
}

export function withMemberFreed(before: Claims, member: number): Claims {
  const account = before.claims.find((claim) => claim.member === member)?.account;
  if (!account) return before;
  const { claims, freed } = withoutAccount(before, account);
  return { claims, freed: [...freed, account].slice(-MAX_FREED) };
}
