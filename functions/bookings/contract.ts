// The routes of an alley's bookings and its waiting list, and the schemas of their requests.

import * as v from "valibot";
import { judgeNote, MAX_BOOKED_PLAYERS, MAX_NOTE_LENGTH } from "../../domain/alley/bookings.ts";
import { MAX_LANES } from "../../domain/alley/floor.ts";
import { MAX_WAIT_HOURS } from "../../domain/alley/waiting-list.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import { PERIOD_QUERY } from "../bowlers/period.ts";
import type { Infer } from "../http/answers.ts";
import {
  BY_ID,
  DATE_TIME,
  FLAG,
  fields,
  listOf,
  NAME,
  optional,
  PAGE_QUERY,
  PATH_ID,
  textAllowedBy,
  wholeNumber,
} from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

const NOTE = textAllowedBy(judgeNote);

export const NewBooking = fields({
  name: NAME,
  lanes: listOf(wholeNumber(1, MAX_LANES), 1, MAX_LANES),
  from: DATE_TIME,
  until: DATE_TIME,
  players: optional(wholeNumber(1, MAX_BOOKED_PLAYERS), "How many will bowl."),
  note: optional(NOTE, `Up to ${MAX_NOTE_LENGTH} characters, which only the alley's staff see.`),
});

export const BookingChanges = v.pipe(
  fields({
    ...v.partial(NewBooking).entries,
    players: optional(wholeNumber(0, MAX_BOOKED_PLAYERS), "0 removes the number."),
    note: optional(NOTE, "An empty text removes the note."),
    seated: optional(
      v.pipe(
        FLAG,
        v.check((seated) => !seated, "Must be false. To seat a booking, start a game with its id."),
      ),
      "Send false to take back a mistaken seating. Its games stay as they are. True is refused.",
    ),
  }),
  v.check((changes) => Object.keys(changes).length > 0, "Give at least one field to change."),
);

export const NewWaitingEntry = fields({
  name: NAME,
  players: wholeNumber(1, MAX_PLAYERS),
  since: optional(
    DATE_TIME,
    `When they came, within ${MAX_WAIT_HOURS} hours. It gives a party its place back. The default is now.`,
  ),
});

const BOOKINGS_QUERY = v.object({
  from: optional(PERIOD_QUERY.entries.from.wrapped, "The first day in the alley's time zone, or a moment."),
  to: optional(PERIOD_QUERY.entries.to.wrapped, "The last day in the alley's time zone, or a moment."),
  ...PAGE_QUERY.entries,
});

export type NewBooking = Infer<typeof NewBooking>;
export type BookingChanges = Infer<typeof BookingChanges>;
export type NewWaitingEntry = Infer<typeof NewWaitingEntry>;
export type BookingsQuery = Infer<typeof BOOKINGS_QUERY>;

const BY_BOOKING = v.object({ id: PATH_ID, bookingId: PATH_ID });
const BY_ENTRY = v.object({ id: PATH_ID, entryId: PATH_ID });

export const createBooking = {
  summary: "Book lanes",
  tag: "Bookings",
  method: "POST",
  path: "/v1/alleys/{id}/bookings",
  lambda: "desk",
  access: "desk",
  effect: "creates",
  params: BY_ID,
  body: NewBooking,
  answer: "Booking",
  refusals: ["lane-busy", "too-many-changes"],
} as const satisfies Route;

export const listBookings = {
  summary: "List the bookings that overlap a period, earliest first",
  tag: "Bookings",
  method: "GET",
  path: "/v1/alleys/{id}/bookings",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  query: BOOKINGS_QUERY,
  answer: "BookingPage",
} as const satisfies Route;

export const getBooking = {
  summary: "Read a booking",
  tag: "Bookings",
  method: "GET",
  path: "/v1/alleys/{id}/bookings/{bookingId}",
  lambda: "read",
  access: "desk",
  effect: "reads-editable",
  params: BY_BOOKING,
  answer: "Booking",
} as const satisfies Route;

export const changeBooking = {
  summary: "Change a booking",
  tag: "Bookings",
  method: "PATCH",
  path: "/v1/alleys/{id}/bookings/{bookingId}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  stale: "StaleBooking",
  params: BY_BOOKING,
  body: BookingChanges,
  answer: "Booking",
  refusals: ["lane-busy", "too-many-changes"],
} as const satisfies Route;

export const deleteBooking = {
  summary: "Cancel a booking",
  tag: "Bookings",
  method: "DELETE",
  path: "/v1/alleys/{id}/bookings/{bookingId}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  stale: "StaleBooking",
  params: BY_BOOKING,
} as const satisfies Route;

export const addWaiting = {
  summary: "Put a party on the waiting list",
  tag: "Bookings",
  method: "POST",
  path: "/v1/alleys/{id}/waiting",
  lambda: "desk",
  access: "desk",
  effect: "creates",
  params: BY_ID,
  body: NewWaitingEntry,
  answer: "WaitingEntry",
  refusals: ["too-many-changes"],
} as const satisfies Route;

export const listWaiting = {
  summary: "List the parties that wait for a lane, oldest first",
  tag: "Bookings",
  method: "GET",
  path: "/v1/alleys/{id}/waiting",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "WaitingPage",
} as const satisfies Route;

export const removeWaiting = {
  summary: "Take a party off the waiting list",
  tag: "Bookings",
  method: "DELETE",
  path: "/v1/alleys/{id}/waiting/{entryId}",
  lambda: "desk",
  access: "desk",
  effect: "sets-once",
  params: BY_ENTRY,
} as const satisfies Route;
