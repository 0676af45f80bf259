// Counts one game's frames for its alley's lineage, and builds the attributes that the game's item needs for that.

import { hash } from "node:crypto";
import { bowledFramesOf, lastStayOf, type PartyLog, type Stay } from "../../domain/alley/bowled-frames.ts";
import { countsOf, type LaneCount, quarterOf } from "../../domain/alley/lineage.ts";
import { alleyOf } from "../alleys/alley.ts";
import { games, isImported } from "../games/keeper.ts";
import { type GameHeading, type GameRecord, isLive, type Tombstone, versionOf } from "../keeper/record.ts";
import { entriesOf, isUndone } from "../keeper/undone.ts";
import { Problem } from "../problem.ts";
import { bytesIn, numberIn, unlessDamaged } from "../table/attributes.ts";
import { byteReader, readVarint, varint } from "../table/bytes.ts";
import type { Item } from "../table/dynamo.ts";

const NAME_BYTES = 6;

export interface GameCount {
  /** Stands for the game. It depends on the creation time, as an id can be used again once its game has gone. */
  readonly name: string;
  /** The version of the game that was counted. Of two counts with one name, the higher version's is right. */
  readonly version: number;
  readonly counts: readonly LaneCount[];
}

/** Needs one of an alley's games. Throws if it is damaged. */
export function gameCountOf(game: GameRecord | Tombstone): GameCount {
  const digest = hash("sha256", `${game.id} ${alleyOf(game)?.created}`, "buffer");
  return {
    name: digest.toString("base64url", 0, NAME_BYTES),
    version: isLive(game) ? versionOf(game) : numberIn(game.attributes, "version"),
    counts: isLive(game) ? countsInJournal(game) : countsInTombstone(game),
  };
}

/** Deleting a game removes its journal, which the stream may never have seen. So that write stores the counts. */
export function countsAttribute(game: GameRecord): Item {
  try {
    const counts = countsInJournal(game);
    return counts.length > 0 ? { lineage: { B: packCounts(counts) } } : {};
  } catch (error) {
    // A game that is too damaged to replay can still be deleted.
    if (error instanceof Problem && error.code === "unreadable-game") return {};
    throw error;
  }
}

/** Returns the attribute that tells a next game, which has no lane, where its party last bowled. */
export function lastLanesAttribute(previous: GameRecord, now: number): Item {
  const stay = fromJournal(previous, lastStayOf);
  return stay ? { lastLanes: { S: [stay.until ?? now, ...stay.lanes].join() } } : {};
}

/** Each count's quarter is stored less `start`, which keeps it to one byte if `start` is near. */
export function packCounts(counts: readonly LaneCount[], start = 0): Buffer {
  return Buffer.from(
    counts.flatMap(({ quarter, lane, frames }) => [quarter - start, lane, frames].flatMap(varint)),
  );
}

export function unpackCounts(bytes: Buffer, start = 0): LaneCount[] {
  const reader = byteReader(bytes);
  const counts: LaneCount[] = [];
  while (!reader.done())
    counts.push({ quarter: start + readVarint(reader), lane: readVarint(reader), frames: readVarint(reader) });
  return counts;
}

function countsInJournal(game: GameRecord): LaneCount[] {
  return isImported(game) ? [] : countsOf(fromJournal(game, bowledFramesOf));
}

function countsInTombstone(game: Tombstone): LaneCount[] {
  const { attributes } = game;
  if (isUndone(game)) return attributes.totals ? cancellingCounts(game) : [];
  return attributes.lineage ? unlessDamaged(() => unpackCounts(bytesIn(attributes, "lineage"))) : [];
}

// Returns counts of 0 that replace an undone game's stored ones. Suppose that a next game was finished and counted, and
// then had all its balls taken back and was undone. Its tombstone has no lanes, but it has the time of every event.
// That is enough, as a game's new counts in a shift replace all its old ones there.
function cancellingCounts(undone: Tombstone): LaneCount[] {
  const times = [entriesOf(undone).map(({ at }) => at * 1000), earlierStayOf(undone)?.until ?? []].flat();
  return [...new Set(times.map(quarterOf))].map((quarter) => ({ quarter, lane: 0, frames: 0 }));
}

function fromJournal<Derived>(game: GameRecord, derive: (log: PartyLog) => Derived): Derived {
  const times = game.entries.slice(1).map(({ at }) => at * 1000);
  return games.fromEvents(game, (setup, events) =>
    derive({ setup, events, times, earlier: earlierStayOf(game) }),
  );
}

function earlierStayOf({ attributes }: GameHeading): Stay | undefined {
  const [until, ...lanes] = attributes.lastLanes?.S?.split(",").map(Number) ?? [];
  return until === undefined ? undefined : { lanes, until };
}
