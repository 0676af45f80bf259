// An account's claim to a player in a series. The write to the series' guests decides the claim, and each game
// is then updated to match.

import type { GameState } from "../../domain/bowling/game.ts";
import { seatOf } from "../../domain/bowling/series.ts";
import { allow } from "../../domain/ruling.ts";
import { type Claim, changeGuests, GUESTS, type Guests, loadGuests } from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { everyGameOf } from "../games/series.ts";
import { type Change, internalChange, scoped } from "../keeper/changes.ts";
import { type GameRecord, versionOf } from "../keeper/record.ts";
import { removeListing, saveListing } from "../owners/listings.ts";
import { Problem } from "../problem.ts";
import { textIn } from "../table/attributes.ts";
import { inParallel } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { isActiveAccount, loadAccount } from "./account.ts";
import { listingFor, owningAccountOf, removeAccountFromGame } from "./games.ts";

/** A player whose account in the game differs from the one that the series' claims name. */
interface Mismatch {
  readonly player: number;
  readonly has?: string;
  readonly wanted?: string;
}

export const CLAIMS_FOLLOW_UP: Consumer<GameServices> = {
  handles: ({ sk }) => sk?.S === GUESTS,
  consume: (item, services) => applyClaims(services, textIn(item, "pk")),
};

/**
 * Stores the claim and applies it to the games. `requirePass` checks the same version of the guests that the
 * claim's conditional write replaces, so an invitation that is ended at the same moment cannot still be used.
 */
export async function claimPlayer(
  services: GameServices,
  series: string,
  claim: Claim,
  change: Change,
  requirePass: (guests: Guests) => void,
): Promise<void> {
  const owningSeats = (await everyGameOf(services, series)).flatMap(owningAccountSeat);
  await changeGuests(services, series, scoped(change, claim.account), (guests) => {
    requirePass(guests);
    requireUnclaimed([...owningSeats, ...guests.claims], claim);
    const own = guests.claims.find(({ account }) => account === claim.account);
    const from = Math.min(claim.from, own?.from ?? claim.from);
    return { ...guests, claims: [...guests.claims.filter((each) => each !== own), { ...claim, from }] };
  });
  await applyClaims(services, series);
}

/**
 * Updates each game of a series to match its claims. After changing anything it starts again, because the
 * claims may have changed meanwhile.
 */
export async function applyClaims(services: GameServices, series: string): Promise<void> {
  for (let changed = true; changed; ) {
    const { claims } = await loadGuests(services, series);
    const accounts = await inParallel(claims, ({ account }) => loadAccount(services, account));
    const active = claims.filter((_, index) => isActiveAccount(accounts[index]));
    const outcomes = await inParallel(await everyGameOf(services, series), (record) =>
      applyToGame(services, record, active),
    );
    changed = outcomes.includes(true);
  }
}

async function applyToGame(
  services: GameServices,
  loaded: GameRecord,
  claims: readonly Claim[],
): Promise<boolean> {
  const mismatches = mismatchesIn(games.stateOf(loaded), owningAccountOf(loaded), claims);
  for (const mismatch of mismatches) {
    const record = await games.loadIfReadable(services, loaded.id);
    if (record) await fixMismatch(services, record, mismatch, versionOf(loaded));
  }
  return mismatches.length > 0;
}

async function fixMismatch(
  services: GameServices,
  record: GameRecord,
  { player, has, wanted }: Mismatch,
  seen: number,
): Promise<void> {
  // An account that is being deleted must take its name out of the game. Only unlinking it would leave the name
  // behind.
  if (has && !isActiveAccount(await loadAccount(services, has)))
    return removeAccountFromGame(services, listingFor(has, record));
  if (wanted) await saveListing(services, listingFor(wanted, record), record.expires);
  await games.change(services, record, internalChange("claim", `${seen} ${player} ${wanted}`), () =>
    allow({ type: "account-changed", player, account: wanted }),
  );
  if (has) await removeListing(services, listingFor(has, record));
}

// The account that created the game keeps its own player without needing a claim.
function mismatchesIn(
  { players, series }: GameState,
  owningAccount: string | undefined,
  claims: readonly Claim[],
): Mismatch[] {
  const game = series?.number ?? 1;
  return players.flatMap(({ seat, account: has }, index) => {
    const player = index + 1;
    const wanted = claims.find(
      (claim) => claim.from <= game && claim.seat === seatOf(game, { number: player, seat }),
    )?.account;
    return has === wanted || (has !== undefined && has === owningAccount) ? [] : [{ player, has, wanted }];
  });
}

function owningAccountSeat(record: GameRecord): Pick<Claim, "account" | "seat">[] {
  const { players, series } = games.stateOf(record);
  return players.flatMap(({ account, seat }, index) =>
    account && account === owningAccountOf(record)
      ? [{ account, seat: seatOf(series?.number ?? 1, { number: index + 1, seat }) }]
      : [],
  );
}

function requireUnclaimed(taken: readonly Pick<Claim, "account" | "seat">[], { account, seat }: Claim): void {
  if (taken.some((other) => other.seat === seat && other.account !== account))
    throw new Problem("already-claimed", "Another account has claimed this player. Pick your own name.");
  if (taken.some((other) => other.seat !== seat && other.account === account))
    throw new Problem("already-claimed", "This account already has another player in this series.");
}
