// The endpoints that make, list, change and cancel bookings.

import {
  type BookingEdit,
  changedBooking,
  judgeLanes,
  judgeSpan,
  newClashes,
  type Span,
  tidied,
} from "../../domain/alley/bookings.ts";
import { addDays, calendarIn, isDay } from "../../domain/calendar.ts";
import { allow, refuse } from "../../domain/ruling.ts";
import {
  AGENDA,
  type Agenda,
  archive,
  bookingsDuring,
  bookingWithId,
  cancelled,
  changeAgenda,
  loadAgenda,
  positionOf,
  type StoredBooking,
} from "../alleys/agenda.ts";
import { ALLEY_GATE, findAlley } from "../alleys/alley.ts";
import { heldDuring } from "../alleys/league-holds.ts";
import { guarded } from "../http/endpoint.ts";
import { MAX_PAGE } from "../http/fields.ts";
import { cursorAt, readCursor } from "../http/paging.ts";
import { changed, created, deleted, json, versioned } from "../http/replies.ts";
import { type ApiRequest, changeOf, creationOf, requireVersionOf } from "../http/request.ts";
import { keyReused, sinceDeleted } from "../keeper/changes.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { parseMoment } from "../time.ts";
import type { Booking } from "./answers.ts";
import type { BookingChanges, BookingsQuery } from "./contract.ts";
import * as routes from "./contract.ts";

const EARLIEST = Date.UTC(1900, 0);

const POSITION = /^\d{4}-[\d:.TZ-]{19}#[\da-f]{24}#-?\d{1,15}$/;

export const createBooking = /* @__PURE__ */ guarded(
  routes.createBooking,
  ALLEY_GATE,
  async (request, services) => {
    const { subject: alley, body } = request;
    const creation = creationOf(request);
    const { id } = creation.credentials;
    const times = { from: parseMoment(body.from), until: parseMoment(body.until) };
    const fresh = tidied({ ...body, ...times, id, version: 0, request: creation.stamp.request });
    // The agenda forgets an idempotency key after many changes, but a retry still finds its booking by the id.
    let isLateRetry = false;
    const { value, replayed } = await changeAgenda(services, alley.id, creation, async (agenda) => {
      const earlier = await bookingWithId(services, alley.id, agenda, id);
      isLateRetry = earlier !== undefined;
      if (earlier && earlier.request !== fresh.request) throw keyReused();
      return earlier ? undefined : placed(services, alley.id, agenda, fresh);
    });
    const stored = await bookingWithId(services, alley.id, value, id);
    if (!stored || stored.cancelled) throw sinceDeleted();
    return created(
      { value: shown(fresh), replayed: replayed || isLateRetry },
      `/v1/alleys/${alley.id}/bookings`,
    );
  },
);

export const listBookings = /* @__PURE__ */ guarded(
  routes.listBookings,
  ALLEY_GATE,
  async ({ subject: alley, query }, services) => {
    const { limit = MAX_PAGE, cursor } = query;
    const list = { partition: alley.id, prefix: AGENDA };
    const after = cursor && readCursor(cursor, list, POSITION);
    const search = { ...spanOf(query, alley.timeZone), after, count: limit + 1 };
    const found = await bookingsDuring(services, alley.id, await loadAgenda(services, alley.id), search);
    const last = found.length > limit ? found[limit - 1] : undefined;
    return json({ items: found.slice(0, limit).map(shown), next: last && cursorAt(positionOf(last), list) });
  },
);

export const getBooking = /* @__PURE__ */ guarded(
  routes.getBooking,
  ALLEY_GATE,
  async ({ subject: { id }, params }, services) =>
    versioned(shown(await findBooking(services, id, await loadAgenda(services, id), params.bookingId))),
);

export const changeBooking = /* @__PURE__ */ guarded(
  routes.changeBooking,
  ALLEY_GATE,
  async (request, services) => {
    const { subject: alley, params, body } = request;
    const { value, replayed } = await changeAgenda(services, alley.id, changeOf(request), async (agenda) => {
      const booking = await findBooking(services, alley.id, agenda, params.bookingId, request);
      const wanted = changedBooking(booking, detailsIn(body));
      // The note of a past booking can be changed even if its lane has since been removed.
      return (body.lanes ?? body.from ?? body.until)
        ? placed(services, alley.id, agenda, wanted, booking)
        : wanted;
    });
    return changed({ value: shown(await findBooking(services, alley.id, value, params.bookingId)), replayed });
  },
);

export const deleteBooking = /* @__PURE__ */ guarded(
  routes.deleteBooking,
  ALLEY_GATE,
  async (request, services) => {
    const { subject: alley, params } = request;
    const { value, replayed } = await changeAgenda(services, alley.id, changeOf(request), async (agenda) =>
      cancelled(await findBooking(services, alley.id, agenda, params.bookingId, request)),
    );
    // If the booking had been archived, that copy of its name and note goes now, and not at the next change.
    const gone = value.bookings.filter(({ id }) => id === params.bookingId);
    await archive(services, alley.id, gone);
    return deleted({ replayed });
  },
);

/** Returns `wanted` if its lanes are free at its time. `before` is the booking as it is, unless it is new. */
async function placed(
  services: Store,
  alleyId: string,
  agenda: Agenda,
  wanted: StoredBooking,
  before?: StoredBooking,
): Promise<StoredBooking> {
  const span = allowed(judgeSpan(wanted, services.now()));
  // The alley is read again, after the agenda. If it loses a lane after this read, `fenceAgenda` either sees
  // this booking or fails its write.
  const alley = await findAlley(services, alleyId);
  const now = services.now();
  const nights = newClashes(span, before ? [before] : [], heldDuring(agenda, span, alley, now), now);
  const bookings = await bookingsDuring(services, alleyId, agenda, span);
  return allowed(judgeLanes(wanted, [...bookings, ...nights], alley));
}

/** With an `edit`, it also throws unless that request's If-Match allows a change to the booking. */
async function findBooking(
  services: Store,
  alley: string,
  agenda: Agenda,
  id: string,
  edit?: ApiRequest,
): Promise<StoredBooking> {
  const booking = await bookingWithId(services, alley, agenda, id);
  if (!booking || booking.cancelled)
    throw new Problem("not-found", "This alley has no booking with this id. It may have been cancelled.");
  if (edit) requireVersionOf("booking", shown(booking), edit);
  return booking;
}

function detailsIn({ from, until, ...others }: BookingChanges): BookingEdit {
  return { ...others, ...(from && { from: parseMoment(from) }), ...(until && { until: parseMoment(until) }) };
}

function spanOf({ from, to }: BookingsQuery, timeZone: string): Span {
  const momentOf = (end: string, days: number): number =>
    isDay(end) ? calendarIn(timeZone).momentOf(addDays(end, days)) : parseMoment(end);
  // The day after 9999-12-31 cannot be written as a day.
  const isOpen = to === undefined || to.startsWith("9999");
  const start = from ? momentOf(from, 0) : EARLIEST;
  const until = isOpen ? Number.POSITIVE_INFINITY : momentOf(to, 1);
  // A last day ends as the next begins, so there an empty span means that the two days were swapped.
  const isSwapped = from && to && (isDay(to) ? until <= start : until < start);
  return allowed(
    isSwapped ? refuse("invalid-request", '"from" is after "to".') : allow({ from: start, until }),
  );
}

function shown({ id, version, name, lanes, from, until, players, note, seatedLanes }: StoredBooking): Booking {
  return {
    id,
    version,
    name,
    lanes,
    from: new Date(from).toISOString(),
    until: new Date(until).toISOString(),
    players,
    note,
    seated: seatedLanes !== undefined,
    seatedLanes: seatedLanes ?? [],
  };
}
