// A team's scores for one week. Each has a small item of its own, so that a night's matches do not race for one
// item. The standings read a whole season of them, so a game's score is packed into two bytes.

import { addDays, daysBetween } from "../../domain/calendar.ts";
import {
  type GameScore,
  hasScores,
  type LineScores,
  LOWEST_HANDICAP,
  type Scores,
  type TeamScores,
} from "../../domain/league/scores.ts";
import {
  changeLedger,
  type Ledger,
  type LedgerItem,
  ledgerIn,
  loadLedger,
  type Packing,
  unsavedLedger,
} from "../keeper/ledger.ts";
import type { Store } from "../services.ts";
import { formatted } from "../table/attributes.ts";
import { type ByteReader, byteReader, readVarint, varint } from "../table/bytes.ts";
import type { Item } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";
import { type KeyRange, queryAll } from "../table/query.ts";

// The prefix is short because the key is a tenth of the item's size.
const PREFIX = "s#";

const OLDER_KEYS_PREFIX = "keys#";

const KEYS_WITH_SCORES = 2;

const TOTAL = 1;

const BLIND = 2;

const VACANT = 4;

const UNCOUNTED = 8;

const OWN_MEMBER = 16;

const FLAGS = 32;

// `bowledOn` is stored as the number of days since this one.
const FIRST_DAY = "1900-01-01";

export const SCORES_PACKING: Packing<TeamScores> = {
  pack: ({ entered, bowled }) => {
    const day = entered?.bowledOn ? [daysBetween(FIRST_DAY, entered.bowledOn)] : [];
    return Buffer.from([...[entered, bowled].flatMap(numbersOfScores), ...day].flatMap(varint));
  },
  unpack: (bytes) => {
    const reader = byteReader(bytes);
    const entered = readScores(reader);
    const bowled = readScores(reader);
    if (reader.done()) return { entered, bowled };
    return { entered: { lines: [], ...entered, bowledOn: addDays(FIRST_DAY, readVarint(reader)) }, bowled };
  },
};

export interface TeamNight {
  readonly week: number;
  readonly team: number;
}

export interface StoredScores extends TeamNight {
  readonly version: number;
  readonly scores: TeamScores;
}

export function scoresItem(services: Store, league: string, { week, team }: TeamNight): LedgerItem<TeamScores> {
  const key = itemKey(league, `${PREFIX}${weekKey(week)}#${team}`);
  const load = async (): Promise<Ledger<TeamScores>> =>
    (await loadLedger(services, key, SCORES_PACKING)) ?? unsavedLedger({});
  return { key, packing: SCORES_PACKING, load };
}

/** Returns the attributes to save with these scores. An older release would take no notice of `bowledOn`. */
export function formatOfScores({ entered }: TeamScores): Item {
  return entered?.bowledOn ? formatted(3) : {};
}

/** Loads the whole season's scores. Even one week needs them all, as a later week may have been bowled before it. */
export async function loadScores(services: Store, league: string): Promise<StoredScores[]> {
  return (await queryAll(services, scoresOf(league))).map(scoresIn);
}

/** Returns the nights in which a team has a score, each with its own day if it has one. */
export function scoredNights(stored: readonly StoredScores[]): (TeamNight & Pick<Scores, "bowledOn">)[] {
  return stored
    .filter(({ scores }) => hasScores(scores))
    .map(({ week, team, scores }) => ({ week, team, bowledOn: scores.entered?.bowledOn }));
}

export function scoresIn(item: Item): StoredScores {
  const { version, state } = ledgerIn(item, SCORES_PACKING);
  return { ...nightIn(item), version, scores: state };
}

export function isScoresItem({ sk }: Item): boolean {
  return sk?.S?.startsWith(PREFIX) ?? false;
}

export function nightIn({ sk }: Item): TeamNight {
  const [, week, team] = sk?.S?.split("#") ?? [];
  return { week: Number(week), team: Number(team) };
}

export function scoresOf(league: string): KeyRange {
  return { partition: league, prefix: PREFIX };
}

export function weekKey(week: number): string {
  return String(week).padStart(2, "0");
}

/**
 * Like `scoresItem`, but loads the older idempotency keys too. Those are stored in a separate item, so that the
 * standings do not pay to read them. Call `archiveOldestKey` before each save.
 */
export function scoresItemWithAllKeys(
  services: Store,
  league: string,
  night: TeamNight,
): LedgerItem<TeamScores> {
  const item = scoresItem(services, league, night);
  const load = async (): Promise<Ledger<TeamScores>> => {
    const ledger = await item.load();
    if (ledger.version <= KEYS_WITH_SCORES) return ledger;
    const { stamps: older } = await olderKeysItem(services, league, night).load();
    return { ...ledger, stamps: [...ledger.stamps, ...older] };
  };
  return { ...item, load, recentKeys: KEYS_WITH_SCORES };
}

/**
 * Copies the key that the next save will drop to the item of older keys. Copying first keeps the key in at
 * least one item.
 */
export async function archiveOldestKey(
  services: Store,
  league: string,
  night: TeamNight,
  { stamps }: Ledger<TeamScores>,
): Promise<void> {
  const stamp = stamps[KEYS_WITH_SCORES - 1];
  if (stamp)
    await changeLedger(services, olderKeysItem(services, league, night), { stamp, keyed: false }, () => null);
}

export function olderKeysItem(services: Store, league: string, { week, team }: TeamNight): LedgerItem<null> {
  const key = itemKey(league, `${OLDER_KEYS_PREFIX}${week}#${team}`);
  return { key, load: async () => (await loadLedger<null>(services, key)) ?? unsavedLedger(null) };
}

export function olderKeysOf(league: string): KeyRange {
  return { partition: league, prefix: OLDER_KEYS_PREFIX };
}

function numbersOfScores({ lines, points }: Scores = { lines: [] }): number[] {
  return [encodeOptional(points && Math.round(points * 100)), lines.length, ...lines.flatMap(numbersOfLine)];
}

function numbersOfLine({ member = 0, average, handicap, games }: LineScores): number[] {
  const isOverruled = average !== undefined || handicap !== undefined;
  const overrulings = isOverruled ? [encodeOptional(average), encodeOptional(handicap, LOWEST_HANDICAP)] : [];
  return [member, games.length * 2 + Number(isOverruled), ...overrulings, ...games.flatMap(numbersOfGame)];
}

function numbersOfGame({ total, blind, vacant, counted, member }: GameScore): number[] {
  const flags =
    (total === undefined ? 0 : TOTAL) +
    (blind ? BLIND : 0) +
    (vacant ? VACANT : 0) +
    (counted === false ? UNCOUNTED : 0) +
    (member ? OWN_MEMBER : 0);
  return [(total ?? 0) * FLAGS + flags, ...(member ? [member] : [])];
}

function readScores(reader: ByteReader): Scores | undefined {
  const hundredths = readOptional(reader);
  const lines = readList(readVarint(reader), () => readLine(reader));
  return lines.length > 0 || hundredths !== undefined
    ? { lines, points: hundredths && hundredths / 100 }
    : undefined;
}

function readLine(reader: ByteReader): LineScores {
  const member = readVarint(reader) || undefined;
  const head = readVarint(reader);
  const average = head % 2 ? readOptional(reader) : undefined;
  const handicap = head % 2 ? readOptional(reader, LOWEST_HANDICAP) : undefined;
  return { member, average, handicap, games: readList(Math.floor(head / 2), () => readGame(reader)) };
}

function readGame(reader: ByteReader): GameScore {
  const packed = readVarint(reader);
  return {
    total: packed & TOTAL ? Math.floor(packed / FLAGS) : undefined,
    blind: packed & BLIND ? true : undefined,
    vacant: packed & VACANT ? true : undefined,
    counted: packed & UNCOUNTED ? false : undefined,
    member: packed & OWN_MEMBER ? readVarint(reader) : undefined,
  };
}

// Not `Array.from({ length })`: a damaged count must run into the end of the bytes before it can fill memory.
function readList<Item>(count: number, read: () => Item): Item[] {
  const items: Item[] = [];
  while (items.length < count) items.push(read());
  return items;
}

function encodeOptional(value: number | undefined, lowest = 0): number {
  return value === undefined ? 0 : value - lowest + 1;
}

function readOptional(reader: ByteReader, lowest = 0): number | undefined {
  const packed = readVarint(reader);
  return packed === 0 ? undefined : packed + lowest - 1;
}
