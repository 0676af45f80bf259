// Measures storing and reading the lineage of a busy alley of 24 lanes, with a year of about 50,000 games.

import { hash } from "node:crypto";
import type { Alley, Held } from "../clients/client/index.ts";
import { countsOf, totalOf } from "../domain/alley/lineage.ts";
import { FRAMES } from "../domain/bowling/frame.ts";
import { addDays, DAY_MS } from "../domain/calendar.ts";
import { times } from "../domain/times.ts";
import { saveCount } from "../functions/lineage/shifts.ts";
import { inParallel, putItem } from "../functions/table/dynamo.ts";
import { queryAll } from "../functions/table/query.ts";
import { type Figures, formatCount, NAMES, percentile, type Rig, rollsFor, storeOf, unitsOf } from "./rig.ts";

const LANES = 24;
const GAMES_A_DAY = 137;
const DAYS = 365;
const FIRST_DAY = "2025-01-01";
const OPENING = Date.parse(`${FIRST_DAY}T10:00Z`);
const HOUR_MS = DAY_MS / 24;
const FRAMES_A_GAME = FRAMES * NAMES.length;
/** A lane remembers its game and the three before it, and a read of the lineage loads them all. */
const GAMES_A_LANE = 4;

export async function lineage(rig: Rig): Promise<Figures> {
  const alley = await rig.client.alleys.create({ name: "Star Lanes", laneCount: LANES });
  await storeFirstDay(rig, alley.id);
  const writes = unitsOf(rig.calls.splice(0), /Update/) / GAMES_A_DAY;
  await copyFirstDay(rig, alley.id);
  await fillFloor(rig, alley);
  return {
    "Storing a game's lineage": `${writes.toFixed(1)} write units`,
    "A day's lineage": await measure(rig, alley, 1),
    "A month's lineage": await measure(rig, alley, 31),
    "A year's lineage": await measure(rig, alley, DAYS),
  };
}

/** Each game has five players and lasts an hour, and the games start evenly over twelve hours. */
async function storeFirstDay(rig: Rig, alley: string): Promise<void> {
  for (let game = 0; game < GAMES_A_DAY; game++) {
    const start = OPENING + (12 * HOUR_MS * game) / GAMES_A_DAY;
    const frames = times(FRAMES_A_GAME, (frame) => ({
      at: start + (HOUR_MS * frame) / FRAMES_A_GAME,
      lane: 1 + (game % LANES),
    }));
    const name = hash("sha256", String(game), "base64url").slice(0, 8);
    await saveCount(storeOf(rig), alley, { name, version: 95, counts: countsOf({ frames, balls: [] }) });
  }
}

async function copyFirstDay(rig: Rig, alley: string): Promise<void> {
  const shifts = await queryAll(storeOf(rig), { partition: alley, prefix: "lineage#" });
  const copies = times(DAYS - 1, (day) => addDays(FIRST_DAY, day + 1)).flatMap((day) =>
    shifts.map((shift) => ({ ...shift, sk: { S: shift.sk?.S?.replace(FIRST_DAY, day) ?? "" } })),
  );
  await inParallel(copies, (copy) => putItem(storeOf(rig), copy, {}));
}

async function fillFloor({ client, service }: Rig, alley: Held<Alley>): Promise<void> {
  const bowls = rollsFor(NAMES.length).map((pins) => ({ pins }));
  const players = NAMES.map((name) => ({ name }));
  for (let game = 0; game < GAMES_A_LANE * LANES; game++)
    await client.bowlBatch(
      await client.alleys.createGame(alley, { players, lanes: [1 + (game % LANES)] }),
      bowls,
    );
  await service.settled();
}

async function measure({ client, calls }: Rig, alley: Held<Alley>, days: number): Promise<string> {
  const readings = [];
  for (let run = 0; run < 5; run++) {
    calls.length = 0;
    const start = performance.now();
    const answer = await client.alleys.getLineage(alley, { from: FIRST_DAY, to: addDays(FIRST_DAY, days - 1) });
    readings.push({ ms: performance.now() - start, bytes: JSON.stringify(answer).length });
    if (totalOf(answer.days).frames !== days * GAMES_A_DAY * FRAMES_A_GAME)
      throw new Error("The count is wrong.");
  }
  const ms = percentile(readings.map((reading) => reading.ms)).toFixed(0);
  const bytes = formatCount(readings[0]?.bytes ?? 0);
  return `${formatCount(days * GAMES_A_DAY)} games: ${ms} ms, ${unitsOf(calls, /./)} read units, ${bytes} bytes`;
}
