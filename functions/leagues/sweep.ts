// What follows a league's founding and its deletion: its entry on its alley's list, and the sweep of all that
// it had.

import { loadAlley } from "../alleys/alley.ts";
import { isListed, type Listing, listingsOf, removeListing, saveListing } from "../owners/listings.ts";
import { addChild, removeSome, removeSomeListed, type SweepTask, sweepStep } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import type { Consumer } from "../table/stream.ts";
import { claimsOf, forgetAccount } from "./claims.ts";
import { LEAGUE, type LeagueState, leagueIn, leagues, loadActiveLeague, markLeagueDeleted } from "./league.ts";
import { matchesOf } from "./matches.ts";
import { postBeforeDeletion, postedOf } from "./member-results.ts";
import { paymentsOf } from "./payments.ts";
import { olderKeysOf, scoresOf } from "./scores.ts";
import { passTokenOn } from "./token.ts";

const ITEMS_A_STEP = 200;
const LEAGUES_A_STEP = 10;

// The matches go first, because a game's totals reach the scores only through its match.
const SWEEP_TASKS: readonly SweepTask[] = [
  (services, id) => removeSome(services, matchesOf(id), ITEMS_A_STEP),
  (services, id) => removeSome(services, scoresOf(id), ITEMS_A_STEP),
  (services, id) => removeSome(services, olderKeysOf(id), ITEMS_A_STEP),
  (services, id) => removeSome(services, postedOf(id), ITEMS_A_STEP),
  (services, id) => removeSome(services, claimsOf(id), ITEMS_A_STEP),
  (services, id) => removeSome(services, paymentsOf(id), ITEMS_A_STEP),
  async (services, id, item) => {
    const listing = listingFor(id, leagueIn(item));
    if (listing) await removeListing(services, listing);
    return true;
  },
];

export const LEAGUE_FOLLOW_UP: Consumer<Store> = {
  handles: ({ sk }) => sk?.S === LEAGUE,
  consume: async (item, services) => {
    const record = leagueIn(item);
    await passTokenOn(services, record);
    await (record.league
      ? listLeague(services, record.id, record)
      : sweepStep(services, leagues, item, SWEEP_TASKS));
  },
};

/**
 * Puts a league on its alley's list, if it has an alley. Either the alley or the league may be deleted
 * meanwhile.
 */
export async function listLeague(services: Store, id: string, state: LeagueState): Promise<void> {
  const listing = listingFor(id, state);
  if (!listing) return;
  const addToAlley = (): Promise<unknown> =>
    addChild({
      write: async () => (await isListed(services, listing)) || saveListing(services, listing),
      loadOwner: () => loadAlley(services, listing.owner),
      undo: () => markLeagueDeleted(services, id),
    });
  await addChild({
    write: addToAlley,
    loadOwner: () => loadActiveLeague(services, id),
    undo: () => removeListing(services, listing),
  });
}

/** A task of a deleted alley's sweep. Each league then has a sweep of its own. */
export function sweepLeaguesOfAlley(services: Store, alley: string): Promise<boolean> {
  return removeSomeListed(services, listingsOf(alley, "league"), LEAGUES_A_STEP, async (listing) => {
    await postBeforeDeletion(services, listing.id);
    await markLeagueDeleted(services, listing.id);
    await removeListing(services, listing);
  });
}

/** A task of a deleted account's sweep. It frees the account's members for others to claim. */
export function sweepLeaguesOfAccount(services: Store, account: string): Promise<boolean> {
  return removeSomeListed(services, listingsOf(account, "league"), LEAGUES_A_STEP, (listing) =>
    forgetAccount(services, listing),
  );
}

function listingFor(id: string, { alley, created }: LeagueState): Listing | undefined {
  return alley === undefined ? undefined : { owner: alley, list: "league", at: created, id };
}
