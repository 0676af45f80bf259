// One booking in a dialog: what was booked, and seating, changing or cancelling it.

import { CalendarX, Pencil, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { capitalised } from "../../../domain/capitalised.ts";
import type { Booking, PinfallError } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { useQuery } from "../shared/cache.tsx";
import { Failure, hasStatus, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { Form, type Submission } from "../shared/controls/form.tsx";
import { pushedKey } from "../shared/desk-access.tsx";
import { dayTitle, useAlleyTime, useNow } from "./alley-time.ts";
import { BookingForm, inClerksWords } from "./booking-form.tsx";
import {
  amongToday,
  type BookingState,
  laneRunsInWords,
  lanesInUse,
  spanInWords,
  spanOf,
  stateOf,
} from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { FreeTheRest } from "./free-the-rest.tsx";
import { type OnSeated, SeatBooking } from "./seating.tsx";

export const STATE_WORDS: Readonly<Record<BookingState, string>> = {
  coming: "",
  due: "Due",
  late: "Late",
  seated: "Seated",
  missed: "Did not come",
};

export function StateChip({ booking }: { booking: Booking }) {
  const state = stateOf(booking, useNow());
  const words = state === "due" && booking.seated ? "Partly seated" : STATE_WORDS[state];
  return words ? <span class={`chip is-${state}`}>{words}</span> : null;
}

interface BookingDetailsProps {
  /** As it was when the dialog opened. */
  readonly opened: Booking;
  readonly onSeated: OnSeated;
  /** Is given the booking if it was saved. */
  readonly onDone: (saved?: Booking) => void;
}

export function BookingDetails({ opened, onSeated, onDone }: BookingDetailsProps) {
  const { ticket } = useDesk();
  const time = useAlleyTime();
  const now = useNow();
  const [editing, setEditing] = useState(false);
  const { answer: booking = opened, failure } = useQuery({
    key: [...pushedKey(ticket.id), "booking", opened.id],
    read: ({ bookings }) => bookings.get(ticket, opened.id),
  });
  if (editing) return <BookingForm about={booking} onDone={onDone} />;
  if (hasStatus(failure, 404)) return <p class="banner">This booking has been cancelled.</p>;
  const seated: OnSeated = (games) => {
    onDone();
    onSeated(games);
  };
  return (
    <>
      <div class="booking-facts">
        <p>
          <b>{spanInWords(time, spanOf(booking))}</b> <StateChip booking={booking} />
        </p>
        <p>{dayTitle(time.dayOf(booking.from), time.dayOf(now))}</p>
        <p>{sizeInWords(booking)}</p>
        {booking.note && <bdi class="note">{booking.note}</bdi>}
      </div>
      <div class="buttons">
        {amongToday([booking], time, now).length > 0 && <SeatBooking booking={booking} onSeated={seated} />}
        <FreeTheRest booking={booking} />
        <Unseat booking={booking} />
        <Button icon={Pencil} onPress={() => setEditing(true)}>
          Change
        </Button>
        <DialogButton text="Cancel booking" icon={CalendarX} kind="button danger apart">
          {() => <Cancellation opened={booking} onDone={onDone} />}
        </DialogButton>
      </div>
    </>
  );
}

/** Takes back a mistaken seating. Shows until the booking ends, while nobody on its lanes has more to bowl. */
function Unseat({ booking }: { booking: Booking }) {
  const { client, ticket, lanes, withRefresh } = useDesk();
  const time = useAlleyTime();
  const now = useNow();
  const { busy, failure, run } = useAttempt();
  const { id, version, seated } = booking;
  if (!seated || spanOf(booking).until <= now || lanesInUse(booking, lanes, now).length > 0) return null;
  const unseat = () =>
    client.bookings.update(ticket, id, { seated: false }, { version }).catch((refusal: PinfallError) => {
      throw inClerksWords(refusal, booking, time);
    });
  return (
    <>
      <Button icon={Undo2} off={busy} onPress={() => run(() => withRefresh(unseat()))}>
        They have not come yet
      </Button>
      <Failure of={failure} />
    </>
  );
}

/** Such as "Lanes 5 and 6 · 10 bowlers". */
export function sizeInWords({ lanes, players }: Booking): string {
  return capitalised(laneRunsInWords(lanes)) + (players ? ` · ${counted(players, "bowler")}` : "");
}

function Cancellation({ opened, onDone }: { opened: Booking; onDone: () => void }) {
  const { client, ticket, withRefresh } = useDesk();
  const time = useAlleyTime();
  const [booking, setBooking] = useState(opened);
  const { id, version, name, lanes, from, note, seated } = booking;
  const cancel = async (_: FormData, { keyed }: Submission) => {
    await withRefresh(client.bookings.remove(ticket, id, { version, ...keyed(version) })).catch(
      (failure: PinfallError) => {
        if (failure.booking) setBooking(failure.booking);
        if (failure.code !== "not-found") throw inClerksWords(failure, booking, time);
      },
    );
    onDone();
  };
  return (
    <Form action="Yes, cancel booking" onSubmit={cancel}>
      <ul class="losses">
        <li>
          <bdi>{name}</bdi> loses {laneRunsInWords(lanes)} on{" "}
          {dayTitle(time.dayOf(from), time.dayOf(Date.now()))}, {spanInWords(time, spanOf(booking))}.
        </li>
        {note && (
          <li>
            The note is deleted: <bdi>{note}</bdi>
          </li>
        )}
      </ul>
      {seated && <p class="quiet">The games that they have started go on.</p>}
    </Form>
  );
}
