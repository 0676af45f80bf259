// Gives back the lanes of a booked party that has left before its booking ends.

import { LockOpen } from "lucide-preact";
import { holdsLane } from "../../../domain/alley/party.ts";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import type { BoardLane, Booking, PinfallError } from "../../client/index.ts";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { useNow } from "./alley-time.ts";
import { laneRunsInWords, spanOf } from "./bookings.ts";
import { type Desk, useDesk } from "./desk.ts";
import { changedElsewhere } from "./sale.ts";

/** Returns the lanes that a booking still has, on which its party was seated and nobody is bowling now. */
export function lanesLeftEarly(booking: Booking, lanes: readonly BoardLane[], now: number): number[] {
  const { seatedLanes, lanes: booked } = booking;
  if (spanOf(booking).until <= now) return [];
  // A party that an app seated on other lanes has no use for any of the booked ones.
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
  // A party that came early may leave before its time. Its booking is still kept, for the sake of its note.
  const from = Math.min(spanOf(booking).from, until - MINUTE_MS);
  const span = { from: new Date(from).toISOString(), until: new Date(until).toISOString() };
  return client.bookings.update(ticket, id, span, { version });
}
