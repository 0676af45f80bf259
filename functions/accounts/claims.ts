// An account's claim to a player in a series: making it, giving it up, and having it taken away. Each takes
// effect with one write to the series' `guests` item, and the games are then updated to match.

import type { GameState } from "../../domain/bowling/game.ts";
import { seatOf, wasUndone } from "../../domain/bowling/series.ts";
import { allow } from "../../domain/ruling.ts";
import {
  GUESTS,
  type Guests,
  loadGuests,
  withClaim,
  withRelease,
  withSeatsTokensStopped,
} from "../games/guests.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { listingOf } from "../games/lists.ts";
import { everyGameOf, positionInSeries } from "../games/series.ts";
import { internalChange } from "../keeper/changes.ts";
import { type GameRecord, versionOf } from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import { textIn } from "../table/attributes.ts";
import { inParallel } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { isActiveAccount, loadAccount, owningAccountOf } from "./account.ts";
import { addToAccount, dropFromAccount } from "./games.ts";
import { logPlayersChange } from "./listers.ts";
import { removeAccountFromGame } from "./sweep.ts";

/** A player of one game, and the account that the game links them to, if any. */
interface PlayerLink {
  readonly player: number;
  readonly seat: number;
  readonly account?: string;
}

type Holder = { readonly account: string; readonly seat: number };

export const CLAIMS_FOLLOW_UP: Consumer<GameServices> = {
  handles: ({ sk }) => sk?.S === GUESTS,
  consume: (item, services) => applyClaims(services, textIn(item, "pk")),
};

/**
 * Returns the accounts that have a player in the series. The account that made a game is its player without a claim,
 * until it claims another or is released.
 */
export function holdersOf(guests: Guests, series: readonly GameRecord[]): Holder[] {
  const decided = new Set([...guests.claims, ...(guests.released ?? [])].map(({ account }) => account));
  const linked = series.flatMap((record) => playerLinksIn(games.stateOf(record)));
  return [
    ...guests.claims,
    ...linked.flatMap(({ account, seat }) => (account && !decided.has(account) ? { account, seat } : [])),
  ];
}

/** Throws if an account other than `account` has the player in `seat`. */
export function requireUnclaimed(holders: readonly Holder[], seat: number, account?: string): void {
  if (holders.some((holder) => holder.seat === seat && holder.account !== account))
    throw new Problem(
      "already-claimed",
      "Another account has claimed this player. Pick your own name, or ask the game's owner to free this one.",
    );
}

/** Returns the guests with a first claim by this account, or with its claim renewed. */
export function withFirstClaim(
  guests: Guests,
  series: readonly GameRecord[],
  { account, seat }: Holder,
): Guests {
  const holders = holdersOf(guests, series);
  requireUnclaimed(holders, seat, account);
  const other = holders.find((holder) => holder.account === account && holder.seat !== seat);
  if (other && !series.some((record) => wasUndone(games.stateOf(record), other.seat)))
    throw new Problem(
      "already-claimed",
      "This account already has another player in this series. To change, use PUT /v1/me/games/{id}/player.",
    );
  return withClaim(guests, account, seat);
}

/** Returns the guests with the player in `seat` freed from whichever account or guest has them. */
export function withSeatFreed(guests: Guests, series: readonly GameRecord[], seat: number): Guests {
  const holder = holdersOf(guests, series).find((each) => each.seat === seat);
  const stopped = withSeatsTokensStopped(guests, seat);
  return holder ? withRelease(stopped, { account: holder.account, freedFrom: seat }) : stopped;
}

/**
 * Updates each game of a series to match its guests. After changing anything it starts again, because the claims may
 * have changed meanwhile.
 */
export async function applyClaims(services: GameServices, series: string): Promise<void> {
  for (let changed = true; changed; ) {
    // The games are read first, so that every link in them was made from these guests or from older ones.
    const records = await everyGameOf(services, series);
    const guests = await loadGuests(services, series);
    const deleted = await deletedAccountsAmong(services, guests, records);
    const outcomes = await inParallel(records, (record) => applyToGame(services, record, guests, deleted));
    changed = outcomes.includes(true);
  }
}

/** Unlinks one player or, if none must be unlinked, links one. So an account that moves is never two players at once. */
async function applyToGame(
  services: GameServices,
  record: GameRecord,
  guests: Guests,
  deleted: ReadonlySet<string>,
): Promise<boolean> {
  const links = playerLinksIn(games.stateOf(record));
  const claimant = ({ seat }: PlayerLink): string | undefined =>
    guests.claims.find((claim) => claim.seat === seat && !deleted.has(claim.account))?.account;
  const leaving = links.find((each) => deleted.has(each.account ?? "") || hasLeft(guests, each));
  const arriving = links.find((each) => !each.account && claimant(each));
  // An account that is being deleted must take its name out of the game. Only unlinking it would leave the name behind.
  if (leaving?.account && deleted.has(leaving.account))
    await removeAccountFromGame(services, listingOf(leaving.account, record));
  else if (leaving) await unlink(services, record, guests, leaving);
  else if (arriving) await link(services, record, { ...arriving, account: claimant(arriving) });
  return (leaving ?? arriving) !== undefined;
}

// An account has left a seat only if it was released, or has claimed another. A missing claim proves nothing,
// because deleting an alley removes the `guests` item while some of the series' games still exist.
function hasLeft({ claims, released = [] }: Guests, { account, seat }: PlayerLink): boolean {
  return (
    claims.some((claim) => claim.account === account && claim.seat !== seat) ||
    released.some((release) => release.account === account)
  );
}

async function link(
  services: GameServices,
  record: GameRecord,
  { player, account = "" }: PlayerLink,
): Promise<void> {
  await addToAccount(services, account, record);
  await setAccount(services, record, { player, account });
}

async function unlink(
  services: GameServices,
  record: GameRecord,
  { released = [] }: Guests,
  { player, account = "" }: PlayerLink,
): Promise<void> {
  const release = released.find((each) => each.account === account);
  if (release && !release.freedFrom && account !== owningAccountOf(record)) {
    await dropFromAccount(services, account, record);
    // Suppose that the account claimed a player again after these guests were read. Its new listing has just been
    // removed, and without one, deleting the account would leave its name in the game.
    const { claims } = await loadGuests(services, positionInSeries(record).first);
    if (claims.some((claim) => claim.account === account)) await addToAccount(services, account, record);
  }
  await setAccount(services, record, { player, disputed: release?.freedFrom ? true : undefined });
}

async function setAccount(
  services: GameServices,
  seen: GameRecord,
  link: { readonly player: number; readonly account?: string; readonly disputed?: true },
): Promise<void> {
  const change = internalChange("claim", `${versionOf(seen)} ${link.player} ${link.account}`);
  const record = await games.loadIfReadable(services, seen.id);
  if (!record) return;
  await games.change(services, record, change, () => allow({ type: "account-changed", ...link }));
  await logPlayersChange(services, record, change.key);
}

async function deletedAccountsAmong(
  services: GameServices,
  { claims }: Guests,
  records: readonly GameRecord[],
): Promise<Set<string>> {
  const linked = records.flatMap((record) => games.stateOf(record).players);
  const ids = [...new Set([...claims, ...linked].flatMap(({ account }) => account ?? []))];
  const accounts = await inParallel(ids, (id) => loadAccount(services, id));
  return new Set(ids.filter((_, index) => !isActiveAccount(accounts[index])));
}

function playerLinksIn({ players, series }: GameState): PlayerLink[] {
  return players.map(({ seat, account }, index) => ({
    player: index + 1,
    seat: seatOf(series?.number ?? 1, { number: index + 1, seat }),
    account,
  }));
}
