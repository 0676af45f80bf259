// An account's change log: which of its games have changed, in order, so that an app can ask what is new.
//
// Each entry is stored by way of the account's tally, the item in tally.ts that holds its statistics, and takes
// that item's new version as its sequence number. So the entries have one order whatever the servers' clocks say,
// and none is stored after one with a higher number.

import { cursorAt, readCursor } from "../http/paging.ts";
import { Problem } from "../problem.ts";
import type { Runtime, Store } from "../services.ts";
import { formatted, numeric, textIn } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";
import { type KeyRange, queryFirst } from "../table/query.ts";
import { daysFromNow, nowInSeconds } from "../time.ts";
import { leagueWeekIn } from "./results.ts";

const PREFIX = "change#";
const DIGITS = 12;
const CURSOR_DAYS = 30;
// An entry outlives every cursor that is older than it, with room for clocks that disagree.
const ENTRY_DAYS = CURSOR_DAYS + 2;
// An answer with this many games is under 20 KB.
const MAX_ENTRIES = 300;
// The number of the last entry that the caller has seen, and the time by which they had seen them all.
const POSITION = /^\d{12}\/\d{1,11}$/;

/** It names a game or, for results from paper, a league's week. */
export interface GameChange {
  readonly gameId?: string;
  readonly leagueId?: string;
  readonly week?: number;
  /** The account has no result from the game or the week, and the game is not on its list. */
  readonly deleted: boolean;
}

export interface ChangesSince {
  readonly items: readonly GameChange[];
  readonly cursor: string;
  readonly more?: true;
}

export function changeLogOf(account: string): KeyRange {
  return { partition: account, prefix: PREFIX };
}

export function logEntry(
  runtime: Runtime,
  account: string,
  number: number,
  { gameId, leagueId = "", week = 0, deleted }: GameChange,
): Item {
  return {
    ...itemKey(account, PREFIX + padded(number)),
    ...formatted(2),
    ...(gameId ? { game: { S: gameId } } : { league: { S: leagueId }, week: numeric(week) }),
    deleted: { BOOL: deleted },
    expires: numeric(daysFromNow(runtime, ENTRY_DAYS)),
  };
}

/** Returns each game that has changed since `cursor` once, as it last changed. Without a cursor there are none. */
export async function changesSince(services: Store, account: string, cursor?: string): Promise<ChangesSince> {
  const log = changeLogOf(account);
  const now = nowInSeconds(services);
  if (!cursor) {
    const [newest] = await queryFirst(services, log, 1);
    return { items: [], cursor: cursorAt(`${numberOf(newest) ?? padded(0)}/${now}`, log) };
  }
  const [after, since] = readCursor(cursor, log, POSITION).split("/");
  if (Number(since) < daysFromNow(services, -CURSOR_DAYS)) throw cursorExpired();
  const found = await queryFirst(services, { ...log, after, ascending: true }, MAX_ENTRIES + 1);
  const entries = found.slice(0, MAX_ENTRIES);
  const more = found.length > MAX_ENTRIES || undefined;
  const position = `${numberOf(entries.at(-1)) ?? after}/${more ? since : now}`;
  return { items: latestOfEachGame(entries), cursor: cursorAt(position, log), more };
}

function latestOfEachGame(entries: readonly Item[]): GameChange[] {
  const changes = entries.map((entry) => {
    const subject = leagueWeekIn(entry) ?? { gameId: textIn(entry, "game") };
    return [JSON.stringify(subject), { ...subject, deleted: entry.deleted?.BOOL === true }] as const;
  });
  return [...new Map(changes).values()];
}

function numberOf(entry?: Item): string | undefined {
  return entry?.sk?.S?.slice(PREFIX.length);
}

function padded(number: number): string {
  return String(number).padStart(DIGITS, "0");
}

function cursorExpired(): Problem {
  return new Problem(
    "cursor-expired",
    `This cursor is over ${CURSOR_DAYS} days old. Ask for a new one, without a cursor, and then read your lists again.`,
  );
}
