// What must follow the write that decides a new game. Each step is safe to repeat, and the stream repeats them all.

import { handOver } from "../../domain/alley/floor.ts";
import { decideGameChanges } from "../../domain/bowling/setup.ts";
import { allow } from "../../domain/ruling.ts";
import { applyClaims } from "../accounts/claims.ts";
import { accountsIn, listFor } from "../accounts/membership.ts";
import { changeFloor } from "../alleys/floor.ts";
import { loadAlley } from "../alleys/items.ts";
import { sweepGame } from "../alleys/sweep.ts";
import { inParallel } from "../in-parallel.ts";
import { loadGuests } from "../invites/guests.ts";
import { type GameRecord, isSettled } from "../keeper/record.ts";
import { ownChange } from "../keeper/stamp.ts";
import { applyLineups } from "../leagues/lineups.ts";
import { claimMatch } from "../leagues/starting.ts";
import type { Services } from "../services.ts";
import { games } from "./keeper.ts";
import { saveListing } from "./listings.ts";
import { floorStep, makerOf, matchOf, venueOf } from "./venue.ts";

/** Needs a game that is decided: one that is hidden must have been given its lanes. */
export async function settleGame(services: Services, record: GameRecord): Promise<void> {
  if (isSettled(record)) return;
  const { series } = games.stateOf(record);
  if (!series && !(await claimMatch(services, record))) return;
  const venue = venueOf(record);
  if (venue && !(await joinAlley(services, venue.alley, record, series?.previous))) return;
  await inParallel(accountsIn(record), (account) => listFor(services, account, record));
  if (series) await linkSuccessor(services, series.previous, record);
  // A claim that was made or ended while this game was being written has not reached it.
  if (series && (await mayHaveClaims(services, series.first, record)))
    await applyClaims(services, series.first);
  // The same goes for a league's lineups.
  await applyLineups(services, matchOf(record));
  await games.settle(services, record);
}

/** False if the alley has been deleted, and the game with it. */
async function joinAlley(
  services: Services,
  id: string,
  record: GameRecord,
  previous?: string,
): Promise<boolean> {
  const listing = { holder: id, list: "game", at: record.playedAt, id: record.id } as const;
  await saveListing(services, listing, record.expires);
  // Deleting an alley marks it and then sweeps its list. Writing first and looking second lets no game slip by.
  const alley = await loadAlley(services, id);
  if (!alley) await sweepGame(services, listing);
  else if (previous)
    await changeFloor(services, alley, floorStep("take over", record), (floor) =>
      handOver(floor, previous, record.id),
    );
  return alley !== undefined;
}

async function mayHaveClaims(services: Services, series: string, record: GameRecord): Promise<boolean> {
  const hasGuest = accountsIn(record).some((account) => account !== makerOf(record));
  return hasGuest || (await loadGuests(services, series)).claims.length > 0;
}

// This raises the old game's version, which is how its watchers come to follow.
async function linkSuccessor(services: Services, previous: string, successor: GameRecord): Promise<void> {
  const record = await games.load(services, previous);
  if (!record || record.deleted !== undefined) return;
  const { id } = successor;
  const linked = await games.change(services, record, ownChange("link", id), () => allow({ type: "next", id }));
  await carryLimit(services, successor, linked.value.maxGames);
}

// A limit that was set on the old game between the successor's draft and the link had no successor to go on to.
async function carryLimit(services: Services, successor: GameRecord, limit?: number): Promise<void> {
  const drafted = games.stateOf(successor, 0).maxGames;
  if (limit === undefined || limit === drafted) return;
  await games.change(services, successor, ownChange("limit", successor.id), (game) =>
    decideGameChanges(game, { maxGames: game.maxGames === drafted ? limit : game.maxGames }),
  );
}
