// Brings a bowler's tallies up to date with their results. Each is worked out afresh from what lies below it, and
// never adjusted, so repeating any of this is safe and finishes what was cut off.
//
// A writer reads a tally, then what lies below it, and writes if the tally is unchanged. Two tries are enough:
// whoever beats the second began reading after the first began, and so has seen all that this writer came to add.

import { hash } from "node:crypto";
import { addTallies, type StatisticsTally, tallyOf } from "../../domain/bowling/tally.ts";
import { inParallel } from "../in-parallel.ts";
import type { Store } from "../services.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { queryAll } from "../table/query.ts";
import { loadResultItems, placeOf, resultsIn } from "./result-items.ts";
import { ALL_TIME, lengthOfParts, overlapOf, partOf } from "./spans.ts";
import {
  loadParts,
  loadSummary,
  packedFor,
  type SpanAddress,
  type Summary,
  saveSummary,
  spanOf,
  talliesOf,
  tallyIn,
} from "./tally-items.ts";

/** A span with more is divided. This many take about three read units. */
export const RESULTS_A_SPAN = 48;

const TRIES = 2;
const DIGEST_BYTES = 6;

/** Takes in the result at `place`. If the bowler has no tallies yet, it makes them all. */
export function retally(services: Store, bowler: string, place: string): Promise<void> {
  return refresh(services, { bowler, span: ALL_TIME }, place);
}

/** Works out every tally again, the smallest spans first, and then makes those that are missing. */
export async function retallyAll(services: Store, bowler: string): Promise<void> {
  const allTime = { bowler, span: ALL_TIME };
  for (const item of await queryAll(services, talliesOf(bowler)))
    await refresh(services, { bowler, span: spanOf(item) });
  const items = await loadResultItems(services, bowler);
  if (mustBeDivided(allTime, items, await loadSummary(services, allTime)))
    await divide(services, allTime, items);
  else if (items.length > 0) await refresh(services, allTime);
}

/** Of a divided span's parts, it refreshes only the one that holds `place`. */
async function refresh(services: Store, address: SpanAddress, place?: string): Promise<void> {
  const { bowler, span } = address;
  for (let tries = 0; tries < TRIES; tries++) {
    const seen = await loadSummary(services, address);
    if (seen?.divided) {
      if (place) await refresh(services, { bowler, span: partOf(span, place) }, place);
      return saveSumOfParts(services, address);
    }
    const items = await loadResultItems(services, bowler, overlapOf(span));
    if (mustBeDivided(address, items)) return divide(services, address, items);
    const packed = await packIfReadable(services, address, () => tallyOf(resultsIn(items)));
    if (await saveSummary(services, address, { divided: false, digest: digestOf(items), packed }, seen)) return;
  }
}

function mustBeDivided({ span }: SpanAddress, items: readonly Item[], stored?: Summary): boolean {
  return stored?.divided || (items.length > RESULTS_A_SPAN && lengthOfParts(span) !== undefined);
}

// A long history may take more than one invocation, so the parts that an earlier one finished are left alone.
// Large parts take turns, as each may have many parts of its own.
async function divide(services: Store, address: SpanAddress, items: readonly Item[]): Promise<void> {
  const stored = new Map((await loadParts(services, address)).map((part) => [part.span, part]));
  const small: SpanAddress[] = [];
  for (const [span, inside] of byPart(address.span, items)) {
    const part = { ...address, span };
    if (stored.get(span)?.digest === digestOf(inside)) continue;
    if (mustBeDivided(part, inside, stored.get(span))) await divide(services, part, inside);
    else small.push(part);
  }
  await inParallel(small, (part) => refresh(services, part));
  await saveSumOfParts(services, address);
}

function byPart(span: string, items: readonly Item[]): Map<string, Item[]> {
  const parts = new Map<string, Item[]>();
  for (const item of items) {
    const part = partOf(span, placeOf(item));
    const inside = parts.get(part) ?? [];
    inside.push(item);
    parts.set(part, inside);
  }
  return parts;
}

async function saveSumOfParts(services: Store, address: SpanAddress): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    const seen = await loadSummary(services, address);
    if (await saveSummary(services, address, await addParts(services, address), seen)) return;
  }
}

async function addParts(services: Store, address: SpanAddress): Promise<Summary> {
  const parts = await loadParts(services, address);
  const tallies = parts.flatMap(({ packed }) => packed ?? []);
  const packed =
    tallies.length === parts.length
      ? await packIfReadable(services, address, () => addTallies(tallies.map(tallyIn)))
      : undefined;
  return { divided: true, digest: addDigests(parts.map(({ digest }) => digest)), packed };
}

// One damaged item must not fail every later game of its bowler.
function packIfReadable(
  services: Store,
  { bowler, span }: SpanAddress,
  tally: () => StatisticsTally,
): Promise<Buffer | undefined> {
  return unlessUnreadable(services, bowler, async () => packedFor(span, tally()));
}

// A correction that is undone leaves the figures as they were. Were nothing written then, a slow writer that saw
// the correction could still store it.
function digestOf(results: readonly Item[]): number {
  const digests = results.map(({ sk, created, version }) =>
    hash("sha256", `${sk?.S} ${created?.N} ${version?.N}`, "buffer").readUIntBE(0, DIGEST_BYTES),
  );
  return addDigests(digests);
}

function addDigests(digests: readonly number[]): number {
  return digests.reduce((sum, digest) => (sum + digest) % 256 ** DIGEST_BYTES, 0);
}
