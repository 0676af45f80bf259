// The work that follows a write to a game. A new game is settled once its hosts have accepted it and it is
// linked into its series. The request settles it if it can, and the stream does if the request dies, so each
// step is safe to repeat. The undoing of a next game is settled in the same way.

import { changedSale, type Sale, saleOf } from "../../domain/bowling/party.ts";
import { allow } from "../../domain/ruling.ts";
import { type Change, internalChange } from "../keeper/changes.ts";
import {
  firstVersionOf,
  type GameHeading,
  type GameRecord,
  isLive,
  isSettled,
  readGameItem,
  type Tombstone,
} from "../keeper/record.ts";
import { isUndone } from "../keeper/undone.ts";
import { numberIn, numeric, textIn } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { PENDING } from "../table/keys.ts";
import type { Consumer } from "../table/stream.ts";
import { hasMendedDate } from "./dates.ts";
import { changeGuests, loadGuests, withoutNewcomersTo } from "./guests.ts";
import type { GameServices, HostServices } from "./hosts.ts";
import { games, isGameItem } from "./keeper.ts";
import { decideSale } from "./party.ts";
import { positionInSeries } from "./series.ts";

export const GAME_FOLLOW_UP: Consumer<HostServices> = { handles: isGameItem, consume: followGame };

/** Needs a game whose creation is decided: a hidden game must already have been given its lanes. */
export async function settleGame(services: HostServices, record: GameRecord): Promise<void> {
  if (isSettled(record)) return;
  if (!(await isAccepted(services, record))) return;
  const { series } = games.stateOf(record);
  if (series) await linkSuccessor(services, series.previous, record);
  // In reverse, so that the first host has the last word. A league's new lineup may replace a player, and the account
  // that had claimed that player must have caught up before then.
  for (const host of services.hostSteps.toReversed()) await host.catchUp?.(services, record);
  await games.settle(services, record);
}

/**
 * For the stream. The request has usually settled the game since the record was written, so the game is read
 * again.
 */
export async function settleIfNeeded(services: HostServices, id: string): Promise<void> {
  const record = await games.load(services, id);
  if (isUndone(record)) await settleUndoing(services, record);
  else if (isLive(record)) await settleGame(services, record);
}

/** Returns what the tombstone of `next` must hold for `settleUndoing`. */
export function undoingAttributes(previous: GameRecord, next: GameRecord): Item {
  const { first, number } = positionInSeries(next);
  // A desk sells a party more games or minutes on whichever game is on its lanes, and those stay sold.
  const { maxGames, minutes } = changedSale(saleOf(games.stateOf(previous)), saleOf(games.stateOf(next)));
  const sold = { ...(maxGames && { limit: numeric(maxGames) }), ...(minutes && { minutes: numeric(minutes) }) };
  return { ...PENDING, previous: { S: previous.id }, first: { S: first }, game: numeric(number), ...sold };
}

/** Reverses what `settleGame` did for a next game that has been undone. */
export async function settleUndoing(services: HostServices, undone: Tombstone): Promise<void> {
  const previous = textIn(undone.attributes, "previous");
  await unlinkSuccessor(services, previous, undone);
  await dismissNewcomers(services, undone);
  for (const host of services.hostSteps) await host.afterUndoing?.(services, undone, previous);
  // Suppose that another request finished all this first, and started the next game again at the same date. This call
  // has then taken the new game off its lists.
  const present = await games.load(services, undone.id);
  if (isLive(present)) await isAccepted(services, present);
}

/** The idempotency key for a step that happens once for a game, and again for a game that takes its place. */
export function stepFor(step: string, game: GameHeading, subject = game.id): Change {
  const first = firstVersionOf(game);
  return internalChange(step, first > 0 ? `${subject} ${first}` : subject);
}

/** Has the hosts move a game in their lists, if its date has ever been mended. */
export async function followDateChange(services: HostServices, record: GameRecord): Promise<void> {
  if (!hasMendedDate(record)) return;
  for (const host of services.hostSteps) await host.afterDateChange?.(services, record);
}

async function isAccepted(services: HostServices, record: GameRecord): Promise<boolean> {
  for (const { accept } of services.hostSteps) if (accept && !(await accept(services, record))) return false;
  return true;
}

async function followGame(item: Item, services: HostServices): Promise<void> {
  const stored = readGameItem(item);
  if (isUndone(stored)) {
    await settleIfNeeded(services, stored.id);
  } else if (stored.deleted !== undefined) {
    for (const host of services.hostSteps) await host.afterDeletion?.(services, stored);
  } else if (isSettled(stored)) {
    await followDateChange(services, stored);
    for (const host of services.hostSteps) await host.afterChange?.(services, stored);
  } else if (!stored.hidden) {
    // The hosts are not told of this write. Settling writes the game again, and they are told of that write
    // instead.
    await settleIfNeeded(services, stored.id);
  }
}

// Recording the link raises the previous game's version, so its watchers get a push and can follow to the new
// game.
async function linkSuccessor(services: GameServices, previous: string, successor: GameRecord): Promise<void> {
  const record = await games.load(services, previous);
  if (!record || record.deleted !== undefined) return;
  const { id } = successor;
  const linked = await games.change(services, record, stepFor("link", successor), () =>
    allow({ type: "next", id }),
  );
  const { party: name, maxGames, minutes } = linked.value;
  await carrySale(services, successor, { name, maxGames, minutes });
}

async function unlinkSuccessor(services: GameServices, previous: string, undone: Tombstone): Promise<void> {
  const record = await games.load(services, previous);
  if (!isLive(record)) return;
  const { attributes } = undone;
  const maxGames = attributes.limit && numberIn(attributes, "limit");
  if (attributes.minutes)
    await games.change(services, record, stepFor("minutes", undone), (game) =>
      decideSale(game, record, { minutes: numberIn(attributes, "minutes") }),
    );
  await games.change(services, record, stepFor("unlink", undone), () =>
    allow({ type: "next-undone", version: numberIn(attributes, "version"), maxGames }),
  );
}

async function dismissNewcomers(services: GameServices, undone: Tombstone): Promise<void> {
  const first = textIn(undone.attributes, "first");
  const number = numberIn(undone.attributes, "game");
  const guests = await loadGuests(services, first);
  if (withoutNewcomersTo(guests, number) === guests) return;
  // Guests that were read after the game was started again may be the new game's.
  const present = await games.load(services, undone.id);
  if (isUndone(present) && firstVersionOf(present) === firstVersionOf(undone))
    await changeGuests(services, first, stepFor("dismiss", undone), (now) => withoutNewcomersTo(now, number));
}

// Suppose that the sale was changed on the previous game after its successor was set up, but before the
// two were linked. That change found no successor to pass itself on to, so it is copied here. It does not replace
// a change that has been made on the successor itself.
async function carrySale(services: GameServices, successor: GameRecord, previous: Sale): Promise<void> {
  const initial = saleOf(games.stateOf(successor, 0));
  const missed = changedSale(initial, previous);
  if (!Object.values(missed).some(Boolean)) return;
  await games.change(services, successor, stepFor("limit", successor), (game) => {
    const own = changedSale(initial, saleOf(game));
    const { name = missed.name, maxGames = missed.maxGames, minutes = missed.minutes } = own;
    return decideSale(game, successor, { name, maxGames, minutes });
  });
}
