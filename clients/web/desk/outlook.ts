// The bookings, leagues and parties that take the lanes in the hours to come, as one list. The timeline draws it, and the forms
// choose lanes by it.

import { expectedFinish, holdsLane } from "../../../domain/alley/party.ts";
import { clashesWith, type Hold, type Outlook } from "../../../domain/alley/seating.ts";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import type { BoardLane, Booking } from "../../client/index.ts";
import { type BookingState, lanesKept, spanOf, stateOf } from "./bookings.ts";
import { keyOf, type LeagueNight } from "./league-nights.ts";
import { partyName } from "./party.tsx";

export interface NamedHold extends Hold {
  readonly id: string;
  readonly name: string;
  /** `bowling` is a party that is on its lanes now, until it is expected to finish. */
  readonly state: BookingState | "bowling" | "league";
  readonly booking?: Booking;
  readonly night?: LeagueNight;
  /** Only for a party that is a league's match. */
  readonly teams?: readonly string[];
}

export interface DeskOutlook extends Outlook {
  readonly holds: readonly NamedHold[];
  /** The nights of leagues that have no time. They are not among the `holds`, as their lanes are free for most of the day. */
  readonly untimed: readonly NamedHold[];
}

export function outlookOf(
  lanes: readonly BoardLane[],
  bookings: readonly Booking[],
  nights: readonly LeagueNight[],
  now: number,
): DeskOutlook {
  const numbersOf = (some: readonly BoardLane[]) => some.map(({ number }) => number);
  const timed = nights.filter(({ isTimed }) => isTimed).map(nightHold);
  const untimed = nights.filter(({ isTimed }) => !isTimed).map(nightHold);
  return {
    open: numbersOf(lanes.filter(({ closed }) => !closed)),
    finished: numbersOf(lanes.filter(({ status }) => status === "finished")),
    wanted: untimed.flatMap((hold) => hold.lanes),
    untimed,
    holds: [...bookings.map((booking) => bookingHold(booking, now)), ...timed, ...partyHolds(lanes, now)],
  };
}

export function bookingHold(booking: Booking, now: number): NamedHold {
  const { id, name, lanes } = booking;
  return { id, name, lanes, ...spanOf(booking), state: stateOf(booking, now), booking };
}

export function nightHold(night: LeagueNight): NamedHold {
  const { name, lanes, from, until } = night;
  return { id: keyOf(night), name, lanes, from, until, state: "league", night };
}

/** Returns what takes any of the wanted lanes during the wanted time, and then the leagues that may do so. */
export function inTheWayOf({ holds, untimed }: DeskOutlook, wanted: Hold): NamedHold[] {
  return [...clashesWith(holds, wanted), ...clashesWith(untimed, wanted)];
}

/** Returns the outlook without the booking, so that it does not block its own party. */
export function without(outlook: DeskOutlook, booking?: Booking): DeskOutlook {
  return { ...outlook, holds: outlook.holds.filter(({ id }) => id !== booking?.id) };
}

/** Returns the booking that a party on `lanes` was seated from. A party with no lane is known by its `name`. */
export function bookingOfParty(
  bookings: readonly Booking[],
  { lanes, name }: { readonly lanes: readonly number[]; readonly name?: string },
  now: number,
): Booking | undefined {
  const running = bookings.filter((booking) => booking.seated && spanOf(booking).until > now);
  return running.find((booking) =>
    lanes.length > 0 ? lanes.some((lane) => lanesKept(booking).includes(lane)) : booking.name === name,
  );
}

/** Returns the first lane of each party that holds one of `lanes`. */
export function partiesOn(lanes: readonly BoardLane[], now: number): BoardLane[] {
  const held = lanes.filter((lane) => holdsLane(lane, now));
  return held.filter((lane) => held.find(({ gameId }) => gameId === lane.gameId) === lane);
}

function partyHolds(lanes: readonly BoardLane[], now: number): NamedHold[] {
  return partiesOn(lanes, now).map((party) => {
    const numbers = lanes.filter(({ gameId }) => gameId === party.gameId).map(({ number }) => number);
    return {
      id: `party ${party.number}`,
      name: partyName(party),
      state: "bowling",
      teams: party.teams,
      lanes: numbers,
      // This device's clock may be behind the service's, and the party is there now whatever its times say.
      from: Math.min(party.startedAt ? Date.parse(party.startedAt) : now, now),
      until: Math.max(expectedFinish(party, numbers.length, now), now + MINUTE_MS),
    };
  });
}
