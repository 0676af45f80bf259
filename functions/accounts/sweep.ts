// The sweep of a deleted account: it removes the account's history, and takes the account out of its games.

import {
  withoutAccount,
  withoutMetadata,
  withoutNameInSeat,
  withoutStrandedPlayers,
} from "../../domain/bowling/forgetting.ts";
import { BOWLER } from "../bowlers/bowler.ts";
import { removeSomeHistory } from "../bowlers/history.ts";
import { announce } from "../events/raising.ts";
import { changeGuests, type Guests, loadGuests, withoutGuest } from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { deleteOrphanedGame, games } from "../games/keeper.ts";
import { firstGamesOf, positionInSeries } from "../games/series.ts";
import { internalChange } from "../keeper/changes.ts";
import { type GameRecord, revokeTokens } from "../keeper/record.ts";
import { type Listing, listingsOf, removeListing } from "../owners/listings.ts";
import { removeSome, removeSomeListed, type SweepTask, sweepStep } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { daysFromNow, TOMBSTONE_DAYS } from "../time.ts";
import { accounts, accountsIn, isActiveAccount, loadAccount, owningAccountOf, retireLogin } from "./account.ts";
import { logPlayersChange } from "./listers.ts";
import { tagsRangeOf } from "./tags.ts";

const ITEMS_A_STEP = 200;
const GAMES_A_STEP = 50;

const SWEEP_TASKS: readonly SweepTask<GameServices>[] = [
  (services, id) => removeSomeHistory(services, id, ITEMS_A_STEP),
  (services, id) => removeSome(services, tagsRangeOf(id), ITEMS_A_STEP),
  (services, id) =>
    removeSomeListed(services, listingsOf(id, "game"), GAMES_A_STEP, (listing) =>
      removeAccountFromGame(services, listing),
    ),
];

/**
 * `otherTasks` are for what other features keep for an account. An alley's regular has the same sort key as an account,
 * but never has a stream flag, so only accounts arrive here.
 */
export function accountSweep(otherTasks: readonly SweepTask[]): Consumer<GameServices> {
  const tasks = [...otherTasks, ...SWEEP_TASKS, retireLogins, announceDeletion];
  return {
    handles: ({ sk }) => sk?.S === BOWLER,
    consume: (item, services) => sweepStep(services, accounts, item, tasks),
  };
}

/**
 * Takes a deleted account out of a listed game, and deletes the game if no account is left in it. The listing
 * is removed last, so that a retry finds the game again.
 */
export async function removeAccountFromGame(services: GameServices, listing: Listing): Promise<void> {
  const record = await games.loadIfReadable(services, listing.id);
  if (record) await leaveGuests(services, record, listing.owner);
  if (record && (await hasNoAccountLeft(services, record))) await deleteOrphanedGame(services, record.id);
  else if (record) await forget(services, record, listing.owner);
  await removeListing(services, listing);
}

/** Removes the account's name from a game that stays and, if the account made the game, its tokens and metadata. */
async function forget(services: GameServices, record: GameRecord, account: string): Promise<void> {
  if (owningAccountOf(record) === account) {
    await revokeTokens(services, record);
    await games.rewrite(services, record.id, internalChange("forget metadata", account), withoutMetadata);
    await games.rewrite(services, record.id, internalChange("strand", account), (past) =>
      withoutStrandedPlayers(past, account),
    );
  }
  await games.rewrite(services, record.id, internalChange("forget", account), (past) =>
    withoutAccount(past, account),
  );
  await logPlayersChange(services, record, `forgot ${account}`, account);
}

// Whether an account created the game, and both that account and every account that plays in it are deleted.
async function hasNoAccountLeft(services: Store, record: GameRecord): Promise<boolean> {
  if (owningAccountOf(record) === undefined) return false;
  return !(await inParallel(accountsIn(record), (id) => loadAccount(services, id))).some(isActiveAccount);
}

/** The invitations to a series that the account made came from its tokens, so they end with it. */
async function leaveGuests(services: GameServices, record: GameRecord, account: string): Promise<void> {
  const { first } = positionInSeries(record);
  const without = (guests: Guests): Guests => ({
    ...withoutGuest(guests, account),
    ...(owningAccountOf(record) === account && { passes: [], joined: undefined }),
  });
  const guests = await loadGuests(services, first);
  await forgetInEarlierGames(services, first, guests, account);
  if (JSON.stringify(without(guests)) !== JSON.stringify(guests))
    await changeGuests(services, first, internalChange("leave", account), without);
}

// Release 0.2.0 linked an account only from the game in which it joined, so the games before that are not on its list.
async function forgetInEarlierGames(
  services: GameServices,
  first: string,
  guests: Guests,
  account: string,
): Promise<void> {
  const claim = guests.claims.find((each) => each.account === account);
  if (!claim) return;
  await inParallel(await firstGamesOf(services, first, claim.from - 1), ({ id }) =>
    games.rewrite(services, id, internalChange("forget", account), (past) =>
      withoutNameInSeat(past, claim.seat),
    ),
  );
}

async function retireLogins(services: Store, id: string, item: Item): Promise<boolean> {
  const { tokenLogin, jwtLogin } = accounts.read(item).state;
  for (const login of [tokenLogin, jwtLogin])
    if (login) await retireLogin(services, login, id, daysFromNow(services, TOMBSTONE_DAYS));
  return true;
}

// An id can be used again once its tombstone has expired, so the time of creation tells one deletion from another.
async function announceDeletion(services: Store, bowlerId: string, item: Item): Promise<boolean> {
  const { created } = accounts.read(item).state;
  const event = {
    type: "account.deleted" as const,
    timestamp: new Date(services.now()).toISOString(),
    data: { bowlerId },
  };
  await announce<number>(services, ["account", bowlerId], (announced) =>
    announced === created ? undefined : { announced: created, events: [{ key: created, event }] },
  );
  return true;
}
