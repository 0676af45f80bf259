// The requests that put a new party on its lanes, whether it walked in, waited or had booked.

import { unseatedShares } from "../../../domain/alley/seating.ts";
import { MAX_MINUTES, MINUTE_MS } from "../../../domain/bowling/party.ts";
import { isPinfallsRefusal } from "../../client/errors.ts";
import {
  type Booking,
  type ChangeOptions,
  type Game,
  type NewAlleyGame,
  PinfallError,
} from "../../client/index.ts";
import { laneRunsInWords, spanOf } from "./bookings.ts";
import type { Desk } from "./desk.ts";

export type Sale = NewAlleyGame & { readonly lanes: readonly number[] };

/** Starts the game, and never takes a lane from another party. A game on two lanes is in pair order by default. */
export async function sell({ client, ticket }: Desk, sale: Sale, options?: ChangeOptions): Promise<Game> {
  const order = sale.lanes.length > 1 ? "pair" : undefined;
  try {
    return await client.alleys.createGame(ticket, { order, ...sale, replace: false }, options);
  } catch (failure) {
    const pointer = failure instanceof PinfallError && failure.errors?.[0]?.pointer;
    if (pointer === "/waitingId")
      throw new Error("They are no longer on the waiting list. Another desk may have seated them.");
    throw pointer === "/bookingId" ? cancelled() : failure;
  }
}

export function isLaneBusy(failure: unknown): boolean {
  return failure instanceof PinfallError && failure.code === "lane-busy";
}

/** Returns players whose names the desk or their own phones can fill in later, numbered from `before` + 1. */
export function unnamedPlayers(count: number, before = 0): { name: string }[] {
  return Array.from({ length: count }, (_, index) => ({ name: `Bowler ${before + index + 1}` }));
}

/** Rounds down, so that the party's time does not run into a booking that follows at once. */
export function minutesUntilEnd(booking: Booking, now: number): number {
  return Math.min(Math.max(Math.floor((spanOf(booking).until - now) / MINUTE_MS), 1), MAX_MINUTES);
}

/** Returns the booking as it is now. Throws if it is gone, or if any more of it has been seated since it was `seen`. */
export async function stillToSeat(desk: Desk, seen: Booking): Promise<Booking> {
  const booking = await readBooking(desk, seen);
  const { name, seatedLanes } = booking;
  if (seatedLanes.length > seen.seatedLanes.length || unseatedShares(booking).length === 0)
    throw new Error(`${name} has been seated already, on ${laneRunsInWords(seatedLanes)}.`);
  return booking;
}

export function readBooking({ client, ticket }: Desk, { id }: Booking): Promise<Booking> {
  return client.bookings.get(ticket, id).catch((failure: PinfallError) => {
    throw failure.code === "not-found" ? cancelled() : failure;
  });
}

/** Returns the lanes that the booking gives up if the first game that it has yet to seat starts on `lanes`. */
export function lanesGivenUp(booking: Booking, lanes: readonly number[]): readonly number[] {
  if (lanes.every((lane) => booking.lanes.includes(lane))) return [];
  return unseatedShares(booking)[0]?.lanes.filter((lane) => !lanes.includes(lane)) ?? [];
}

/**
 * Like `sell`, for a booked party. If the sale has lanes that were not booked, the booking moves there first, so that
 * of two desks that each move it only one succeeds. The booking moves back if the sale is refused.
 */
export async function sellBooked(desk: Desk, seen: Booking, sale: Sale, options: ChangeOptions): Promise<Game> {
  const booking = await stillToSeat(desk, seen);
  if (String(booking.lanes) !== String(seen.lanes)) throw changedElsewhere();
  if (sale.lanes.every((lane) => booking.lanes.includes(lane))) return sell(desk, sale, options);
  const { id, version } = await moveBooking(desk, booking, sale.lanes);
  return sell(desk, sale, options).catch(async (failure: unknown) => {
    const { lanes, from } = booking;
    if (isPinfallsRefusal(failure))
      await desk.client.bookings.update(desk.ticket, id, { lanes, from }, { version });
    throw failure;
  });
}

export function changedElsewhere(): Error {
  return new Error("Another desk has just changed the booking. Check, and try again.");
}

function moveBooking({ client, ticket }: Desk, booking: Booking, to: readonly number[]): Promise<Booking> {
  const givenUp = lanesGivenUp(booking, to);
  const lanes = [...new Set([...booking.lanes.filter((lane) => !givenUp.includes(lane)), ...to])];
  // The booking starts now at the earliest. Otherwise a late party would clash with one that has just ended there.
  const from = new Date(Math.max(spanOf(booking).from, Date.now())).toISOString();
  return client.bookings
    .update(ticket, booking.id, { lanes, from }, { version: booking.version })
    .catch((failure: PinfallError) => {
      // Another booking is in the way. The form must not take that for a party which the clerk may replace.
      if (isLaneBusy(failure)) throw new Error(failure.message);
      throw failure.booking ? changedElsewhere() : failure;
    });
}

function cancelled(): Error {
  return new Error("Another desk has cancelled that booking.");
}
