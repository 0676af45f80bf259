// The sweep of a deleted alley.

import { saveBowlerTombstone } from "../bowlers/bowler.ts";
import { removeSomeHistory } from "../bowlers/history.ts";
import { removeGuests } from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { deleteOrphanedGame } from "../games/keeper.ts";
import { type Listing, listingsOf, removeListing } from "../owners/listings.ts";
import { removeSomeListed, type SweepTask, sweepStep } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import type { Item } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { sweepBookings } from "./agenda.ts";
import { ALLEY, ALLEY_ITEM, alleyIn } from "./alley.ts";
import { removeFloor } from "./floor.ts";
import { removeLaneless } from "./laneless.ts";
import { sweepLog } from "./log.ts";
import { sweepWaitingList } from "./waiting-list.ts";

const GAMES_A_STEP = 50;

const BOWLERS_A_STEP = 5;

const RESULTS_A_BOWLER = 50;

/**
 * The lanes go first, so that screens and pinsetters stop. Then come `otherTasks`, for what other features keep
 * at an alley. The bowlers go after their games, and the log last.
 */
export function alleySweep(otherTasks: readonly SweepTask[]): Consumer<GameServices> {
  const tasks = [
    sweepFloor,
    sweepBookings,
    sweepWaitingList,
    ...otherTasks,
    sweepGames,
    sweepBowlers,
    sweepLog,
  ];
  return {
    handles: ({ sk }) => sk?.S === ALLEY,
    consume: (item, services) => sweepStep(services, ALLEY_ITEM, item, tasks),
  };
}

export async function deleteListedGame(services: GameServices, listing: Listing): Promise<void> {
  await deleteOrphanedGame(services, listing.id);
  await removeGuests(services, listing.id);
  await removeListing(services, listing);
}

/**
 * Only the write that marks the alley has the `watched` flag, so the later steps do not remove the floor again.
 */
async function sweepFloor(services: Store, alley: string, item: Item): Promise<boolean> {
  if (item.watched) await Promise.all([removeFloor(services, alleyIn(item)), removeLaneless(services, alley)]);
  return true;
}

function sweepGames(services: GameServices, alley: string): Promise<boolean> {
  return removeSomeListed(services, listingsOf(alley, "game"), GAMES_A_STEP, (listing) =>
    deleteListedGame(services, listing),
  );
}

/** A bowler stays on the list until their last result has gone. */
function sweepBowlers(services: Store, alley: string): Promise<boolean> {
  return removeSomeListed(services, listingsOf(alley, "bowler"), BOWLERS_A_STEP, async (listing) => {
    await saveBowlerTombstone(services, listing.id);
    if (await removeSomeHistory(services, listing.id, RESULTS_A_BOWLER)) await removeListing(services, listing);
  });
}
