// The waiting list: parties that have come and wait for a lane, in the order in which they came.

import { utf8Length } from "../names.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";

export const MAX_WAITING = 100;

/** Nobody waits this long, so a party that the desk forgot to remove is gone before the alley opens again. */
export const MAX_WAIT_HOURS = 6;

const MAX_WAIT_MS = MAX_WAIT_HOURS * 60 * 60 * 1000;

// The board shows every name to anybody, so their size is limited as well as their number.
const MAX_NAME_BYTES_WAITING = 8 * 1024;

// How far a desk's clock may be ahead of the service's.
const CLOCK_ERROR_MS = 60_000;

export interface WaitingEntry {
  readonly id: string;
  readonly name: string;
  readonly players: number;
  /** When the party came, in epoch milliseconds. */
  readonly since: number;
}

/** Returns the entries that have not lapsed by `now`. */
export function stillWaiting<Entry extends WaitingEntry>(list: readonly Entry[], now: number): Entry[] {
  return list.filter(({ since }) => since > now - MAX_WAIT_MS);
}

/**
 * Needs a list that is oldest first. Returns the time of a newcomer's entry: the time `given`, or else one that puts
 * them last, even if another party came in the same millisecond.
 */
export function judgeArrival(list: readonly WaitingEntry[], now: number, given?: number): Ruling<number> {
  if (given === undefined) return allow(Math.max(now, (list.at(-1)?.since ?? 0) + 1));
  if (given > now - MAX_WAIT_MS && given <= now + CLOCK_ERROR_MS) return allow(given);
  return refuse("invalid-request", `"since" must be a time in the last ${MAX_WAIT_HOURS} hours.`);
}

/** Returns the list with the entry in its place, oldest first, or a refusal if the list is full. */
export function decideWaiting<Entry extends WaitingEntry>(
  list: readonly Entry[],
  entry: Entry,
): Ruling<Entry[]> {
  const longer = [...list, entry];
  if (longer.length > MAX_WAITING)
    return refuse(
      "too-many-changes",
      `The waiting list holds ${MAX_WAITING} parties. Seat or remove one first.`,
    );
  if (utf8Length(longer.map(({ name }) => name).join("")) > MAX_NAME_BYTES_WAITING)
    return refuse("too-many-changes", "The names on the waiting list may come to 8 KB. Use a shorter name.");
  return allow(longer.sort((one, other) => one.since - other.since || (one.id > other.id ? -1 : 1)));
}
