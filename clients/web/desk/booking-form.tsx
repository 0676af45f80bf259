// The form that books lanes, or changes a booking. Its days and times are the alley's, whatever the device's zone.

import { useState } from "preact/hooks";
import {
  MAX_BOOKED_PLAYERS,
  MAX_BOOKING_DAYS,
  MAX_NOTE_LENGTH,
  type Span,
} from "../../../domain/alley/bookings.ts";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import { addDays, isDay } from "../../../domain/calendar.ts";
import type { Booking, BookingChanges, NewBooking, PinfallError } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Field, Form, type Submission } from "../shared/controls/form.tsx";
import { listed } from "../shared/words.ts";
import { type AlleyTime, dayTitle, useAlleyTime } from "./alley-time.ts";
import { Amount, amountIn, Minutes } from "./amount.tsx";
import { BookedLanes } from "./booked-lanes.tsx";
import { laneRunsInWords, lanesInUse, nightOf, spanInWords, spanOf } from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { useSingleCreation } from "./single-creation.ts";

const MAX_LENGTH = MAX_BOOKING_DAYS * 24 * 60;
const USUAL_LENGTH = 60;
export const DAYS = { min: "2000-01-01", max: "2999-12-31" };

/** The form's fields, as typed. */
interface Typed {
  readonly name: string;
  readonly day: string;
  readonly clock: string;
  readonly minutes: string;
  readonly lanes: readonly number[];
  readonly players: string;
  readonly note: string;
}

/** Where a new booking starts from: the moment and the lane that were pressed on the timeline. */
export interface Spot {
  readonly from: number;
  readonly lane?: number;
}

interface BookingFormProps {
  readonly about: Booking | Spot;
  readonly onDone: (booking: Booking) => void;
}

export function BookingForm({ about, onDone }: BookingFormProps) {
  const { client, ticket, alley, lanes, withRefresh } = useDesk();
  const time = useAlleyTime();
  const create = useSingleCreation();
  const [base, setBase] = useState(about);
  const [touched, setTouched] = useState<Partial<Typed>>({});
  const type = (changes: Partial<Typed>) => setTouched((before) => ({ ...before, ...changes }));
  const untouched = fieldsOf(base, time);
  const typed = { ...untouched, day: dayMeant(untouched.day, touched.clock, time), ...touched };
  const span = spanTyped(typed, base, time);
  const isBowling = "id" in base && lanesInUse(base, lanes, Date.now()).length > 0;
  const update = async (booking: Booking, wanted: NewBooking, { keyed }: Submission): Promise<Booking> => {
    const edits = changesTo(booking, wanted);
    // A seated party that is off its lanes, and is given a start that is still to come, will need seating again.
    const isPostponed = booking.seated && !isBowling && Date.parse(edits.from ?? "") > Date.now();
    const changes: BookingChanges = isPostponed ? { ...edits, seated: false } : edits;
    const options = { version: booking.version, ...keyed([changes, booking.version]) };
    if (Object.keys(changes).length === 0) return booking;
    return client.bookings.update(ticket, booking.id, changes, options).catch((failure: PinfallError) => {
      if (failure.booking) setBase(failure.booking);
      throw inClerksWords(failure, booking, time);
    });
  };
  const save = async (_: FormData, submission: Submission) => {
    const wanted = bookingOf(typed, span, time, alley.laneCount);
    const saving =
      "id" in base
        ? update(base, wanted, submission)
        : create((options) => client.bookings.create(ticket, wanted, options));
    onDone(await withRefresh(saving));
  };
  return (
    <Form action={"id" in base ? "Save" : "Book"} kind="booking-form" onSubmit={save}>
      <BookingFields typed={typed} onType={type} />
      <BookedLanes
        lanes={typed.lanes}
        span={span}
        own={"id" in base ? base : undefined}
        onChange={(chosen) => type({ lanes: chosen })}
      />
      {isBowling && (
        <p class="banner">
          They are bowling already, and this changes only the booking. Change their time or their lanes in the
          lane's panel.
        </p>
      )}
    </Form>
  );
}

function BookingFields({ typed, onType: type }: { typed: Typed; onType: (changes: Partial<Typed>) => void }) {
  const text = (name: "name" | "day" | "clock" | "note") => ({
    value: typed[name],
    onInput: (event: { currentTarget: HTMLInputElement }) => type({ [name]: event.currentTarget.value }),
  });
  return (
    <div class="stack">
      <Field label="Name" autocapitalize="words" autofocus required {...text("name")} />
      <div class="fields">
        <Field label="Day" type="date" required {...DAYS} {...text("day")} />
        <Field label="Time" type="time" required {...text("clock")} />
      </div>
      <Minutes
        label="Minutes"
        value={typed.minutes}
        usual={[60, 90, 120, 180]}
        max={MAX_LENGTH}
        onChange={(minutes) => type({ minutes })}
      />
      <Amount
        label="Bowlers"
        value={typed.players}
        usual={[2, 4, 6, 8, 12]}
        inWords={(count) => counted(count, "bowler")}
        max={MAX_BOOKED_PLAYERS}
        onChange={(players) => type({ players })}
      />
      <label class="field">
        <span>Note, for the staff only</span>
        <textarea
          rows={2}
          maxLength={MAX_NOTE_LENGTH}
          value={typed.note}
          onInput={(event) => type({ note: event.currentTarget.value })}
        />
      </label>
    </div>
  );
}

function fieldsOf(base: Booking | Spot, { dayOf, clockOf }: AlleyTime): Typed {
  const start = { day: dayOf(base.from), clock: clockOf(base.from) };
  if (!("id" in base))
    return {
      ...start,
      name: "",
      minutes: String(USUAL_LENGTH),
      lanes: base.lane ? [base.lane] : [],
      players: "",
      note: "",
    };
  const { name, lanes, players = "", note = "" } = base;
  const { from, until } = spanOf(base);
  return {
    ...start,
    name,
    minutes: String(Math.ceil((until - from) / MINUTE_MS)),
    lanes,
    players: String(players),
    note,
  };
}

// On Friday evening, a clerk who types 12:30 AM and leaves the day alone means the one that is to come.
function dayMeant(day: string, clock: string | undefined, time: AlleyTime): string {
  if (!clock || day !== nightOf(time, Date.now())) return day;
  const next = addDays(day, 1);
  return nightOf(time, Date.parse(time.momentAt(next, clock))) === day ? next : day;
}

// Returns undefined while a field is unfinished. A start or a length that was left alone keeps its exact value: as the
// clocks go back, the fields cannot say which of two 1:30s is meant.
function spanTyped({ day, clock, minutes }: Typed, base: Booking | Spot, time: AlleyTime): Span | undefined {
  const before = fieldsOf(base, time);
  const length = amountIn(minutes, MAX_LENGTH) * MINUTE_MS;
  if (!isDay(day) || day < DAYS.min || day > DAYS.max || !clock || !length) return undefined;
  const from = new Date(
    day === before.day && clock === before.clock ? base.from : time.momentAt(day, clock),
  ).getTime();
  const kept = "id" in base && minutes === before.minutes && spanOf(base);
  return { from, until: from + (kept ? kept.until - kept.from : length) };
}

function bookingOf(typed: Typed, span: Span | undefined, time: AlleyTime, laneCount: number): NewBooking {
  if (!span) throw new Error("Choose a day, a time and a length.");
  if (time.clockOf(span.from) !== typed.clock)
    throw new Error("The clocks go forward that night and skip that time. Choose another.");
  if (typed.lanes.length === 0) throw new Error("Choose at least one lane.");
  const removed = typed.lanes.filter((lane) => lane > laneCount);
  if (removed.length > 0) throw new Error(`The alley no longer has ${laneRunsInWords(removed)}. Choose again.`);
  return {
    name: typed.name.trim(),
    lanes: typed.lanes,
    from: new Date(span.from).toISOString(),
    until: new Date(span.until).toISOString(),
    players: Number(typed.players) || undefined,
    note: typed.note.trim() || undefined,
  };
}

/** Returns only what differs. An empty note, and 0 players, remove those fields. */
function changesTo(booking: Booking, wanted: NewBooking): BookingChanges {
  const before: NewBooking = { ...booking, players: booking.players ?? 0, note: booking.note ?? "" };
  const after = Object.entries({ ...wanted, players: wanted.players ?? 0, note: wanted.note ?? "" });
  return Object.fromEntries(
    after.filter(([field, value]) => String(value) !== String(before[field as keyof NewBooking])),
  );
}

/** Needs the failure of an edit that was made from the booking `seen`. */
export function inClerksWords(failure: PinfallError, seen: Booking, time: AlleyTime): Error {
  const { booking: now } = failure;
  if (failure.code === "not-found") return new Error("Another desk has cancelled this booking.");
  if (!now) return failure;
  const span = `${dayTitle(time.dayOf(now.from), time.dayOf(seen.from))}, ${spanInWords(time, spanOf(now))}`;
  const changes = [
    now.name !== seen.name && `changed the name to “${now.name}”`,
    (now.from !== seen.from || now.until !== seen.until) && `changed the time to ${span}`,
    String(now.lanes) !== String(seen.lanes) && `moved it to ${laneRunsInWords(now.lanes)}`,
    now.players !== seen.players && `changed the bowlers to ${now.players ?? "none"}`,
    now.note !== seen.note && (now.note ? `changed the note to “${now.note}”` : "removed the note"),
    now.seatedLanes.length > seen.seatedLanes.length && "seated the party",
  ].filter((change) => change !== false);
  return new Error(`Another desk has ${listed(changes) || "saved this booking"}. Check, and try again.`);
}
