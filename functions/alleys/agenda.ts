// Where an alley's bookings are stored. The agenda is one item with all that are present or to come, and with the nights
// that its leagues hold, so one conditional write decides whether a lane is free.
//
// A booking that is over or cancelled is archived: a later change copies it to an item of its own, and drops it from
// the agenda. Changing an archived booking brings it back into the agenda. If both have a copy, the agenda's is used.

import {
  type Booking,
  judgeRoomForBookings,
  MAX_BOOKING_DAYS,
  overlaps,
  type Span,
} from "../../domain/alley/bookings.ts";
import type { LeagueHold } from "../../domain/alley/league-holds.ts";
import { DAY_MS } from "../../domain/calendar.ts";
import { isId } from "../ids.ts";
import { type Change, type ChangeResult, internalChange } from "../keeper/changes.ts";
import {
  changeLedger,
  deflated,
  type Ledger,
  loadLedger,
  type Packing,
  unsavedLedger,
} from "../keeper/ledger.ts";
import { removeSome } from "../owners/owner.ts";
import { allowed } from "../problem.ts";
import type { Store } from "../services.ts";
import { formatted, getKnownItem, numeric, textIn, unlessDamaged } from "../table/attributes.ts";
import { deleteItem, type Item, inParallel, putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey, WATCHED } from "../table/keys.ts";
import { queryFirst } from "../table/query.ts";
import { daysFromNow, TOMBSTONE_DAYS } from "../time.ts";
import { loadAlley } from "./alley.ts";

export const AGENDA = "bookings";

const BY_ID = `${AGENDA}#id#`;

const BY_TIME = `${AGENDA}#at#`;

// A booking is archived no sooner than two days after its end. A search reads the archive only if it starts over one
// day ago, so today's bookings take one read. The day in between allows for a reader's and a writer's clocks to differ.
const ARCHIVED_AFTER_MS = 2 * DAY_MS;

const ARCHIVED_AT_ONCE = 25;

const KEYS_AT_ONCE = 125;

const SWEPT_AT_ONCE = 100;

const DEFLATED = deflated<Agenda | StoredBooking[]>();

// Until an alley has a league, its agenda is stored as only the list of its bookings.
const PACKING: Packing<Agenda> = {
  pack: (agenda) => DEFLATED.pack(agenda.leagues || agenda.claims ? agenda : [...agenda.bookings]),
  unpack: (bytes) => {
    const stored = DEFLATED.unpack(bytes);
    return Array.isArray(stored) ? { bookings: stored } : stored;
  },
};

export interface StoredBooking extends Booking {
  /** The digest of the request that created it, by which a retry is recognised. */
  readonly request: number;
  /** A cancelled booking keeps its id and its times, so that a late retry of its creation cannot bring it back. */
  readonly cancelled?: true;
}

/** What the agenda knows of a league that has nights to come. */
export interface AgendaLeague {
  readonly id: string;
  /** The digest of all that a desk shows of the league's nights. */
  readonly digest: number;
  readonly lastDate: string;
  /** Absent if the league has no time. */
  readonly hold?: LeagueHold;
}

export interface Agenda {
  readonly bookings: readonly StoredBooking[];
  readonly leagues?: readonly AgendaLeague[];
  /** Holds that leagues are about to have. `version` is that of the league's item before its change. */
  readonly claims?: readonly {
    readonly hold: LeagueHold;
    readonly version: number;
    readonly lapsesAt: number;
  }[];
  /** Counts the writes to `leagues`. */
  readonly leaguesVersion?: number;
}

export async function loadAgenda(services: Store, alley: string): Promise<Agenda> {
  return (await loadAgendaLedger(services, alley)).state;
}

async function loadAgendaLedger(services: Store, alley: string): Promise<Ledger<Agenda>> {
  return (await loadLedger(services, itemKey(alley, AGENDA), PACKING)) ?? unsavedLedger({ bookings: [] });
}

/** Finds a cancelled booking too. `agenda` must have been read first, or a booking that is being archived is missed. */
export async function bookingWithId(
  services: Store,
  alley: string,
  agenda: Agenda,
  id: string,
): Promise<StoredBooking | undefined> {
  return agenda.bookings.find((booking) => booking.id === id) ?? loadArchived(services, alley, id);
}

/** Returns the booking as it is stored once it is cancelled: on no lane, and without its name or its note. */
export function cancelled({ id, version, from, until, request }: StoredBooking): StoredBooking {
  return { id, version: version + 1, name: "", lanes: [], from, until, request, cancelled: true };
}

/** Applies a change to one booking. `decide` returns that booking as it is to be, or undefined to change none. */
export function changeAgenda(
  services: Store,
  alley: string,
  change: Pick<Change, "stamp" | "keyed">,
  decide: (agenda: Agenda) => Promise<StoredBooking | undefined>,
): Promise<ChangeResult<Agenda>> {
  return rewriteAgenda(services, alley, change, async (agenda) => {
    const booking = await decide(agenda);
    return booking ? { ...agenda, bookings: await withBooking(services, alley, agenda, booking) } : agenda;
  });
}

/** Applies any change. The alley's desks are told, unless `decide` returns the agenda that it was given. */
export async function rewriteAgenda(
  services: Store,
  alley: string,
  change: Pick<Change, "stamp" | "keyed">,
  decide: (agenda: Agenda) => Promise<Agenda>,
): Promise<ChangeResult<Agenda>> {
  const ledgerItem = {
    key: itemKey(alley, AGENDA),
    packing: PACKING,
    load: () => loadAgendaLedger(services, alley),
    attributesOf: (before: Agenda, after: Agenda) => ({ ...formatted(3), ...(after !== before && WATCHED) }),
  };
  const result = await changeLedger(services, ledgerItem, change, decide);
  await undoIfAlleyIsDeleted(services, alley);
  return result;
}

/**
 * Writes the agenda unchanged, and returns it. A request that read the agenda earlier then loses its write and tries
 * again. It may have checked its lanes against the alley as it was before `alleyVersion`.
 */
export async function fenceAgenda(services: Store, alley: string, alleyVersion: number): Promise<Agenda> {
  const fence = internalChange("fence", String(alleyVersion));
  return (await changeAgenda(services, alley, fence, async () => undefined)).value;
}

async function withBooking(
  services: Store,
  alley: string,
  agenda: Agenda,
  booking: StoredBooking,
): Promise<StoredBooking[]> {
  const others = agenda.bookings.filter(({ id }) => id !== booking.id);
  const done = others
    .filter((other) => other.cancelled || other.until < services.now() - ARCHIVED_AFTER_MS)
    .slice(0, ARCHIVED_AT_ONCE);
  const after = [...others.filter((other) => !done.includes(other)), booking];
  if (!booking.cancelled) allowed(judgeRoomForBookings(after));
  await archive(services, alley, done);
  return after;
}

/** Copies bookings to the archive. A slow request cannot replace a copy with an older one. */
export async function archive(
  services: Store,
  alley: string,
  bookings: readonly StoredBooking[],
): Promise<void> {
  if (bookings.length === 0) return;
  await inParallel(bookings, async (booking) => {
    await putItem(services, archiveItem(services, alley, booking), {
      ConditionExpression: "attribute_not_exists(pk) OR revision < :revision",
      ExpressionAttributeValues: { ":revision": numeric(booking.version) },
    });
    if (booking.cancelled) await deleteItem(services, timeKey(alley, booking));
    else await putItem(services, timeKey(alley, booking), {});
  });
  await undoIfAlleyIsDeleted(services, alley);
}

function archiveItem(services: Store, alley: string, booking: StoredBooking): Item {
  return {
    ...itemKey(alley, BY_ID + booking.id),
    ...formatted(3),
    revision: numeric(booking.version),
    state: { S: JSON.stringify(booking) },
    ...(booking.cancelled && { expires: numeric(daysFromNow(services, TOMBSTONE_DAYS)) }),
  };
}

async function loadArchived(services: Store, alley: string, id: string): Promise<StoredBooking | undefined> {
  const item = isId(id) ? await getKnownItem(services, itemKey(alley, BY_ID + id)) : undefined;
  return item && unlessDamaged(() => JSON.parse(textIn(item, "state")) as StoredBooking);
}

/** Returns a text that sorts bookings by their start. It has the end too, so a search can skip a booking unread. */
export function positionOf({ id, from, until }: Booking): string {
  return [new Date(from).toISOString(), id, until].join("#");
}

function timeKey(alley: string, booking: Booking): ItemKey {
  return itemKey(alley, BY_TIME + positionOf(booking));
}

interface Search extends Span {
  /** The position of the last booking that the caller has already. */
  readonly after?: string;
  readonly count?: number;
}

/** Returns the first `count` bookings that overlap the span, earliest first, from `agenda` and from the archive. */
export async function bookingsDuring(
  services: Store,
  alley: string,
  agenda: Agenda,
  search: Search,
): Promise<StoredBooking[]> {
  const { after = "", count } = search;
  const needsArchive = search.from < services.now() - ARCHIVED_AFTER_MS / 2;
  const archived = needsArchive ? await archivedDuring(services, alley, agenda, search) : [];
  return [...agenda.bookings, ...archived]
    .filter((booking) => !booking.cancelled && overlaps(booking, search))
    .map((booking) => ({ booking, position: positionOf(booking) }))
    .filter(({ position }) => position > after)
    .sort((one, other) => (one.position < other.position ? -1 : 1))
    .slice(0, count)
    .map(({ booking }) => booking);
}

async function archivedDuring(
  services: Store,
  alley: string,
  agenda: Agenda,
  search: Search,
): Promise<StoredBooking[]> {
  const [from, to] = [search.from - MAX_BOOKING_DAYS * DAY_MS, search.until].map((time) =>
    new Date(Math.min(time, services.now())).toISOString(),
  );
  const range = { partition: alley, prefix: BY_TIME, from, to, ascending: true };
  const wanted = search.count ?? Number.POSITIVE_INFINITY;
  const found: StoredBooking[] = [];
  for (let { after } = search; found.length < wanted; ) {
    const keys = await queryFirst(services, { ...range, after }, KEYS_AT_ONCE);
    if (keys.length === 0) break;
    const positions = keys.map((key) => textIn(key, "sk").slice(BY_TIME.length));
    const bookings = await inParallel(positions, (at) => archivedAt(services, alley, agenda, at, search));
    found.push(...bookings.filter((booking) => booking !== undefined));
    after = positions.at(-1);
  }
  return found;
}

// A booking whose time was changed after it had been archived leaves its old position behind, which is skipped here.
async function archivedAt(
  services: Store,
  alley: string,
  agenda: Agenda,
  position: string,
  { from }: Span,
): Promise<StoredBooking | undefined> {
  const [, id = "", until] = position.split("#");
  if (Number(until) <= from || agenda.bookings.some((booking) => booking.id === id)) return undefined;
  const booking = await loadArchived(services, alley, id);
  return booking && !booking.cancelled && positionOf(booking) === position ? booking : undefined;
}

// It follows every write, because the sweep of an alley that was deleted meanwhile may have passed already.
async function undoIfAlleyIsDeleted(services: Store, alley: string): Promise<void> {
  if (!(await loadAlley(services, alley))) await sweepBookings(services, alley);
}

export function sweepBookings(services: Store, alley: string): Promise<boolean> {
  return removeSome(services, { partition: alley, prefix: AGENDA }, SWEPT_AT_ONCE);
}
