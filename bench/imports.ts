// Measures a club's season as it is imported into an alley, imported again with a week added and a score corrected, and undone.

import assert from "node:assert/strict";
import type { AlleyTicket, PinfallClient } from "../clients/client/index.ts";
import { allItems } from "../clients/client/pages.ts";
import {
  type ImportProgress,
  planImport,
  planUndo,
  readGamesFile,
  storePlan,
  undoImport,
} from "../clients/files/games/import.ts";
import { times } from "../domain/times.ts";
import { dollars, priceOf } from "./cost.ts";
import { Meter } from "./meter.ts";
import { type Figures, formatCount, type Rig } from "./rig.ts";

const BOWLERS = 12;
const WEEKS = 30;
const FIRST_NIGHT = Date.parse("2026-01-06");
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

export async function imports(rig: Rig): Promise<Figures> {
  const meter = new Meter(rig);
  const { client } = meter;
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 2 });
  const done: ImportProgress[] = [];
  const importing = (text: string) => async () => done.push(await importText(client, alley, text));
  const figures = {
    [`${BOWLERS * WEEKS * 3} new games`]: await measure(meter, importing(seasonOf(WEEKS))),
    "The same file again": await measure(meter, importing(seasonOf(WEEKS))),
    "A week more, a score changed": await measure(
      meter,
      importing(seasonOf(WEEKS + 1).replace(",100,", ",99,")),
    ),
    "Undoing the first": await measure(meter, async () =>
      undoImport(client, { alley }, await planUndo(client, { alley }, done[0]?.importId ?? "")),
    ),
  };
  await checkOutcome(client, alley, done);
  return figures;
}

async function checkOutcome(
  client: PinfallClient,
  alley: AlleyTicket,
  done: readonly ImportProgress[],
): Promise<void> {
  const counts = done.map(({ counts: { added, changed } }) => `${added} new, ${changed} changed`);
  assert.deepEqual(counts, [
    `${BOWLERS * WEEKS * 3} new, 0 changed`,
    "0 new, 0 changed",
    `${BOWLERS * 3} new, 1 changed`,
  ]);
  const left = await allItems((cursor) => client.alleys.listGames(alley, { cursor }));
  assert.equal(left.length, BOWLERS * 3 + 3);
}

function seasonOf(weeks: number): string {
  const rows = times(weeks * BOWLERS, (row) => {
    const day = new Date(FIRST_NIGHT + Math.floor(row / BOWLERS) * WEEK_MS).toISOString().slice(0, 10);
    return `${day},Bowler ${row % BOWLERS},${times(3, (game) => 100 + ((row * 7 + game * 31) % 150))}`;
  });
  return ["Date,Bowler,Game 1,Game 2,Game 3", ...rows].join("\n");
}

async function importText(client: PinfallClient, alley: AlleyTicket, text: string): Promise<ImportProgress> {
  const reading = await readGamesFile(Buffer.from(text));
  const plan = await planImport(client, reading, { alley, fileName: "club.csv", addRegulars: true });
  let last: ImportProgress | undefined;
  for await (const progress of storePlan(client, plan)) last = progress;
  assert.ok(last);
  return last;
}

async function measure(meter: Meter, work: () => Promise<unknown>): Promise<string> {
  const began = performance.now();
  const usage = await meter.measure(work);
  const units = `${formatCount(usage.reads)} read and ${formatCount(usage.writes)} write units`;
  return `${((performance.now() - began) / 1000).toFixed(1)} s, ${usage.requests} requests, ${units}, ${dollars(1000 * priceOf(usage))} for 1,000 such`;
}
