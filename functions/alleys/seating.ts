// Seats a booking or a party from the waiting list, which means starting its game. The write to the floor decides the
// start, and the game stores the id of the booking or the list's entry. Settling the game then marks the booking as
// seated or removes the entry, so the stream does that if the request dies.

import { judgeLanes, judgeNotBookedNow, movedWithGame, seatedOn } from "../../domain/alley/bookings.ts";
import { games } from "../games/keeper.ts";
import { type Change, internalChange } from "../keeper/changes.ts";
import { type GameHeading, type GameRecord, versionOf } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import { bookingWithId, changeAgenda, loadAgenda } from "./agenda.ts";
import { type AlleyRecord, alleyOf, findAlley } from "./alley.ts";
import { gamesToFollow, loadFloor } from "./floor.ts";
import { heldDuring } from "./league-holds.ts";
import { changeWaitingList, loadWaitingLedger, loadWaitingList } from "./waiting-list.ts";

/** Whom a start seats. */
export interface Seating {
  readonly bookingId?: string;
  readonly waitingId?: string;
}

/** Returns the name of the party that a start seats. Throws if the alley has no such booking. */
export async function nameOfSeated(
  services: Store,
  alley: string,
  { bookingId, waitingId }: Seating,
): Promise<string | undefined> {
  if (bookingId === undefined)
    return waitingId && (await loadWaitingList(services, alley)).find(({ id }) => id === waitingId)?.name;
  const booking = await bookingWithId(services, alley, await loadAgenda(services, alley), bookingId);
  if (booking && !booking.cancelled) return booking.name;
  throw notFoundAt("/bookingId", "This alley has no booking with this id. It may have been cancelled.");
}

export function seatingAttributes({ bookingId, waitingId }: Seating): Item {
  return { ...(bookingId && { booking: { S: bookingId } }), ...(waitingId && { waiting: { S: waitingId } }) };
}

/** Returns the id of the booking from which a game's series was seated. */
export function bookingOf({ attributes }: GameHeading): string | undefined {
  return attributes.booking?.S;
}

/** Throws `lane-busy` if one of the lanes is booked or held now. The bookings and leagues in `ignored` do not count. */
export async function requireNotBooked(
  services: Store,
  alley: AlleyRecord,
  lanes: readonly number[],
  ignored: readonly (string | undefined)[],
): Promise<void> {
  if (lanes.length === 0) return;
  const [agenda, now] = [await loadAgenda(services, alley.id), services.now()];
  const reservations = [...agenda.bookings, ...heldDuring(agenda, { from: now, until: now + 1 }, alley, now)];
  const others = reservations.filter(({ id }) => !ignored.includes(id));
  allowed(judgeNotBookedNow(lanes, others, { now, timeZone: alley.timeZone }));
}

/**
 * Throws if the start names an entry that is no longer waiting. Call it after reading the floor for the start's write.
 *
 * Suppose that another desk's start has got its lanes. Its game stays in the floor's `pending` until it is settled, and
 * settling removes the entry. So this looks in `pending` first and at the list second, and cannot miss both.
 */
export async function requireWaiting(
  services: Store,
  alley: string,
  gameId: string,
  entry?: string,
): Promise<void> {
  if (entry === undefined) return;
  const moved = gamesToFollow((await loadFloor(services, alley))?.pending).filter((id) => id !== gameId);
  const others = await inParallel(moved, (id) => games.loadIfReadable(services, id));
  const { state, stamps } = await loadWaitingLedger(services, alley);
  // A retry of this same start has removed the entry already. The floor's write will recognise this one as a repeat.
  if (stamps.some(({ key }) => key === seatingChange(gameId).stamp.key)) return;
  const isSeated = others.some((game) => game?.attributes.waiting?.S === entry);
  if (!isSeated && state.some(({ id }) => id === entry)) return;
  throw notFoundAt("/waitingId", "That party is no longer waiting. It may have been seated or removed.");
}

/** Needs the first game of a series, whose start is decided. It is safe to repeat. */
export async function finishSeating(services: Store, game: GameRecord): Promise<void> {
  const [alley, booking, entry] = [alleyOf(game)?.alley, bookingOf(game), game.attributes.waiting?.S];
  if (alley && entry)
    await changeWaitingList(services, alley, seatingChange(game.id), (list) =>
      list.filter(({ id }) => id !== entry),
    );
  if (alley && booking)
    await changeAgenda(services, alley, seatingChange(game.id), async (agenda) => {
      const before = agenda.bookings.find(({ id, cancelled }) => id === booking && !cancelled);
      return before && seatedOn(before, games.stateOf(game, 0).party?.lanes ?? []);
    });
}

/**
 * Needs a game as it was before it moved to the lanes `to`. Moves its booking with it, so that the old lanes can be sold.
 * The booking stays as it is if another booking or a league has one of the new lanes during its time.
 */
export async function moveBookingWith(
  services: Store,
  alley: string,
  game: GameRecord,
  to: readonly number[],
): Promise<void> {
  const move = { from: games.stateOf(game).party?.lanes ?? [], to };
  const id = bookingOf(game);
  if (!id || to.every((lane) => move.from.includes(lane))) return;
  await changeAgenda(
    services,
    alley,
    internalChange("move", `${game.id} ${versionOf(game)}`),
    async (agenda) => {
      const before = agenda.bookings.find((booking) => booking.id === id);
      const moved = before && movedWithGame(before, move, services.now());
      if (!moved) return undefined;
      const record = await findAlley(services, alley);
      const others = [...agenda.bookings, ...heldDuring(agenda, moved, record, services.now())];
      return judgeLanes(moved, others, record).ok ? moved : undefined;
    },
  );
}

/** Only a write to the floor can decide between two desks that seat one party, and a start without lanes makes none. */
export function seatedNowhere(): Problem {
  const detail = "Give the lanes on which to seat the party.";
  return new Problem("invalid-request", detail, { errors: [{ pointer: "/lanes", detail }] });
}

function seatingChange(gameId: string): Change {
  return internalChange("seat", gameId);
}

function notFoundAt(pointer: string, detail: string): Problem {
  return new Problem("not-found", detail, { errors: [{ pointer, detail }] });
}
