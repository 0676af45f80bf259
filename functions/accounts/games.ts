// An account's list of games, and the sweep that takes a deleted account out of them.

import { withoutAccount } from "../../domain/bowling/forgetting.ts";
import { BOWLER } from "../bowlers/bowler.ts";
import { removeSomeHistory } from "../bowlers/history.ts";
import { changeGuests, loadGuests } from "../games/guests.ts";
import { games } from "../games/keeper.ts";
import { positionInSeries } from "../games/series.ts";
import { internalChange } from "../keeper/changes.ts";
import { type GameHeading, type GameRecord, saveTombstoneRegardless } from "../keeper/record.ts";
import { type Listing, listingsOf, removeListing, saveListing } from "../owners/listings.ts";
import { addChild, removeSomeListed, type SweepTask, sweepStep } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { formatted } from "../table/attributes.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { daysFromNow, TOMBSTONE_DAYS } from "../time.ts";
import { accounts, isActiveAccount, loadAccount, retireLogin } from "./account.ts";

const RESULTS_A_STEP = 200;
const GAMES_A_STEP = 50;

const SWEEP_TASKS: readonly SweepTask[] = [
  (services, id) => removeSomeHistory(services, id, RESULTS_A_STEP),
  (services, id) =>
    removeSomeListed(services, listingsOf(id, "game"), GAMES_A_STEP, (listing) =>
      removeAccountFromGame(services, listing),
    ),
  retireLogins,
];

/**
 * An alley's regular has the same sort key as an account, but never has a stream flag, so only accounts arrive
 * here.
 */
export const ACCOUNT_SWEEP: Consumer<Store> = {
  handles: ({ sk }) => sk?.S === BOWLER,
  consume: (item, services) => sweepStep(services, accounts, item, SWEEP_TASKS),
};

/** Returns the id of the account that created the game, or the first game of its series. */
export function owningAccountOf({ attributes }: GameHeading): string | undefined {
  return attributes.maker?.S;
}

// The item is raised to format 2, because a release that knows only format 1 would change the game without
// knowing that an account owns it.
export function owningAccountAttribute(account?: string): Item {
  return account ? { maker: { S: account }, ...formatted(2) } : {};
}

/** Returns the account that created the game, and those that play in it. */
export function accountsIn(record: GameRecord): string[] {
  const playing = games.stateOf(record).players.map(({ account }) => account);
  return [...new Set([owningAccountOf(record), ...playing])].filter((id) => id !== undefined);
}

export function listingFor(account: string, { id, playedAt }: GameRecord): Listing {
  return { owner: account, list: "game", at: playedAt, id };
}

export async function addToAccount(services: Store, account: string, record: GameRecord): Promise<void> {
  const listing = listingFor(account, record);
  await addChild({
    write: () => saveListing(services, listing, record.expires),
    loadOwner: async () => (await loadAccount(services, account))?.state.name,
    undo: () => removeAccountFromGame(services, listing),
  });
}

/**
 * Takes a deleted account out of a listed game, and deletes the game if no account is left in it. The listing
 * is removed last, so that a retry finds the game again.
 */
export async function removeAccountFromGame(services: Store, listing: Listing): Promise<void> {
  const record = await games.loadIfReadable(services, listing.id);
  if (record) await dropClaim(services, positionInSeries(record).first, listing.owner);
  if (record && (await hasNoAccountLeft(services, record))) {
    await saveTombstoneRegardless(services, record);
  } else if (record) {
    await games.rewrite(services, record.id, internalChange("forget", listing.owner), (past) =>
      withoutAccount(past, listing.owner),
    );
  }
  await removeListing(services, listing);
}

// Whether an account created the game, and both that account and every account that plays in it are deleted.
async function hasNoAccountLeft(services: Store, record: GameRecord): Promise<boolean> {
  if (owningAccountOf(record) === undefined) return false;
  return !(await inParallel(accountsIn(record), (id) => loadAccount(services, id))).some(isActiveAccount);
}

async function dropClaim(services: Store, series: string, account: string): Promise<void> {
  if (!(await loadGuests(services, series)).claims.some((claim) => claim.account === account)) return;
  await changeGuests(services, series, internalChange("leave", account), (guests) => ({
    ...guests,
    claims: guests.claims.filter((claim) => claim.account !== account),
  }));
}

async function retireLogins(services: Store, id: string, item: Item): Promise<boolean> {
  const { tokenLogin, jwtLogin } = accounts.read(item).state;
  for (const login of [tokenLogin, jwtLogin])
    if (login) await retireLogin(services, login, id, daysFromNow(services, TOMBSTONE_DAYS));
  return true;
}
