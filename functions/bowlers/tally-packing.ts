// A tally as bytes, and back. docs/storage.md has the layout.

import {
  COUNTS,
  type Counts,
  type Leave,
  type SeriesGame,
  type StatisticsTally,
} from "../../domain/bowling/tally.ts";
import { maskOf, pinsIn } from "../games/deliveries.ts";
import { type ByteReader, byteReader, readVarint, varint } from "../table/bytes.ts";

const SERIES_KEY_BYTES = 12;
const LACKS_PREVIOUS = 1;
const LACKS_NEXT = 2;
const FLAG_BITS = 2;

export function packTally({ counts, leaves, series: { high, looseEnds } }: StatisticsTally): Buffer {
  const numbers = [
    ...COUNTS.map((name) => counts[name]),
    high === undefined ? 0 : high + 1,
    leaves.length,
    ...leaves.flatMap(({ standing, times, converted }) => [maskOf(standing), times, converted]),
  ];
  return Buffer.from([...numbers.flatMap(varint), ...looseEnds.flatMap(packLooseEnd)]);
}

export function unpackTally(bytes: Buffer): StatisticsTally {
  const reader = byteReader(bytes);
  const counts = Object.fromEntries(COUNTS.map((name) => [name, readVarint(reader)])) as Counts;
  const high = readVarint(reader);
  const leaves = Array.from({ length: readVarint(reader) }, () => readLeave(reader));
  const looseEnds: SeriesGame[] = [];
  while (!reader.done()) looseEnds.push(readLooseEnd(reader));
  return { counts, leaves, series: { high: high === 0 ? undefined : high - 1, looseEnds } };
}

function readLeave(reader: ByteReader): Leave {
  return { standing: pinsIn(readVarint(reader)), times: readVarint(reader), converted: readVarint(reader) };
}

function packLooseEnd({ key, number, score, lacksPrevious, lacksNext }: SeriesGame): number[] {
  const place = (number << FLAG_BITS) | (lacksPrevious ? LACKS_PREVIOUS : 0) | (lacksNext ? LACKS_NEXT : 0);
  return [...Buffer.from(key, "hex"), ...varint(place), ...varint(score)];
}

function readLooseEnd(reader: ByteReader): SeriesGame {
  const key = reader.take(SERIES_KEY_BYTES).toString("hex");
  const place = readVarint(reader);
  return {
    key,
    number: place >> FLAG_BITS,
    score: readVarint(reader),
    lacksPrevious: Boolean(place & LACKS_PREVIOUS),
    lacksNext: Boolean(place & LACKS_NEXT),
  };
}
