// The schemas of the responses about bookings and the waiting list, with examples.

import * as v from "valibot";
import { about, INTEGER, type Infer, MOMENT, PROBLEM, pageOf, shape, VERSION } from "../http/answers.ts";

export const Booking = shape("Lanes that are reserved for a party for a time.", {
  id: about("Send it as a start's `bookingId` to seat the party.", v.string()),
  version: VERSION,
  name: v.string(),
  lanes: about("Lowest first.", v.array(INTEGER)),
  from: MOMENT,
  until: about("The first moment at which the lanes are free again.", MOMENT),
  players: v.optional(INTEGER),
  note: v.optional(v.string()),
  seated: about("Whether a game has been started from it.", v.boolean()),
  seatedLanes: about("The lanes that those games were given, booked or not.", v.array(INTEGER)),
});

export const BookingPage = pageOf(Booking);

export const StaleBooking = shape("A problem, with the booking as it is now.", {
  ...PROBLEM,
  booking: Booking,
});

export const WaitingEntry = shape("A party that waits for a lane.", {
  id: about("Send it as a start's `waitingId` to seat the party.", v.string()),
  name: v.string(),
  players: INTEGER,
  since: about("When they came.", MOMENT),
});

export const WaitingPage = pageOf(WaitingEntry);

export type Booking = Infer<typeof Booking>;
export type WaitingEntry = Infer<typeof WaitingEntry>;

const BIRTHDAY = {
  name: "Maya's birthday",
  lanes: [3, 4],
  from: "2026-12-25T19:00:00.000Z",
  until: "2026-12-25T21:00:00.000Z",
  players: 10,
  note: "Cake at eight. 555-0142",
};

const BOOKED = { id: "3e8a6f0b215f0c2a9e7b1d4c", version: 0, ...BIRTHDAY, seated: false, seatedLanes: [] };

const WALK_IN = { name: "Okafor", players: 4 };

const WAITING = { id: "6f0b215f0c2a9e7b1d4c3e8a", ...WALK_IN, since: BIRTHDAY.from };

export const EXAMPLES = {
  NewBooking: BIRTHDAY,
  BookingChanges: { players: 12 },
  Booking: BOOKED,
  BookingPage: { items: [BOOKED] },
  NewWaitingEntry: WALK_IN,
  WaitingEntry: WAITING,
  WaitingPage: { items: [WAITING] },
};
