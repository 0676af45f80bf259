// Gives back the lanes of a booked party that has left before its booking ends, and books them again if it comes back.

import { LockOpen } from "lucide-preact";
import { holdsLane } from "../../../domain/alley/party.ts";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import type { BoardLane, Booking, PinfallError } from "../../client/index.ts";
import { Failure, hasStatus, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { useNow } from "./alley-time.ts";
import { laneRunsInWords, spanOf } from "./bookings.ts";
import { type Desk, useDesk } from "./desk.ts";
import { changedElsewhere } from "./sale.ts";

/** Returns the lanes that are still booked, although the booking's party was seated and no party holds them now. */
export function lanesLeftEarly(booking: Booking, lanes: readonly BoardLane[], now: number): number[] {
  const { seatedLanes, lanes: booked } = booking;
  if (spanOf(booking).until <= now) return [];
  // A party that booked three lanes and is seated on two still needs the third. Once it has been seated on as many
  // lanes as it booked, even other lanes, it is waiting for none.
  const isDone = (number: number) => seatedLanes.includes(number) || seatedLanes.length >= booked.length;
  const idle = lanes.filter((lane) => !holdsLane(lane, now)).map(({ number }) => number);
  return booked.filter((number) => isDone(number) && idle.includes(number));
}

/** Shows nothing unless the booking's party has left some of its lanes. */
export function FreeTheRest({ booking }: { booking: Booking }) {
  const desk = useDesk();
  const { busy, failure, run } = useAttempt();
  const left = lanesLeftEarly(booking, desk.lanes, useNow());
  if (left.length === 0) return null;
  const free = () =>
    freeLanes(desk, booking, left).catch((refusal: PinfallError) => {
      throw refusal.booking ? changedElsewhere() : refusal;
    });
  return (
    <>
      <Button icon={LockOpen} off={busy} onPress={() => run(() => desk.withRefresh(free()))}>
        Free {laneRunsInWords(left)}
      </Button>
      <Failure of={failure} />
    </>
  );
}

function freeLanes({ client, ticket }: Desk, booking: Booking, left: readonly number[]): Promise<unknown> {
  const { id, version } = booking;
  const lanes = booking.lanes.filter((lane) => !left.includes(lane));
  if (lanes.length > 0) return client.bookings.update(ticket, id, { lanes }, { version });
  // It ends a minute ago, so that the lanes are free at once even if this device's clock is a little ahead.
  const until = Date.now() - MINUTE_MS;
  // A party that came early may leave before its booking starts. The start is then moved back too, as a booking must
  // start before it ends. Deleting the booking instead would lose its note.
  const from = Math.min(spanOf(booking).from, until - MINUTE_MS);
  const span = { from: new Date(from).toISOString(), until: new Date(until).toISOString() };
  return client.bookings.update(ticket, id, span, { version });
}

/**
 * Undoes Free lane: gives `lanes` back to the booking, and restores its times if it has ended. `before` is the booking
 * before they were freed.
 */
export async function rebookFreed(desk: Desk, before: Booking, lanes: readonly number[]): Promise<void> {
  const { client, ticket } = desk;
  const booking = await client.bookings
    .get(ticket, before.id)
    .catch((failure) => (hasStatus(failure, 404) ? undefined : Promise.reject(failure)));
  if (!booking) return;
  const freed = lanes.filter((lane) => before.lanes.includes(lane) && !booking.lanes.includes(lane));
  const span = spanOf(booking).until <= Date.now() && { from: before.from, until: before.until };
  if (freed.length === 0 && !span) return;
  const { id, version } = booking;
  await client.bookings.update(ticket, id, { lanes: [...booking.lanes, ...freed], ...span }, { version });
}
