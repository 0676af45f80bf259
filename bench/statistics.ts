// Measures the cost of reading and updating a bowler's statistics, with more and more games in the same three
// years.

import { BatchWriteItemCommand } from "@aws-sdk/client-dynamodb";
import type { Alley, Game, Held, Period } from "../clients/client/index.ts";
import { readBowls } from "../domain/bowling/line.ts";
import { TRADITIONAL } from "../domain/bowling/scoring.ts";
import { resultItem } from "../functions/bowlers/results.ts";
import { allowed } from "../functions/problem.ts";
import { connectLocally, TABLE_NAME } from "../infra/local/database.ts";
import { gameOfBalls, seeded } from "./balls.ts";
import { type Figures, percentile, type Rig, unitsOf } from "./rig.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const FIRST_NIGHT = Date.parse("2024-01-01T19:00Z");
const DAYS = 1095;
const GAMES_A_NIGHT = 3;
const ITEMS_A_BATCH = 25;
const PERIODS = 40;
const WRITES = /Put|Update|Delete/;

interface Regular {
  readonly alley: Held<Alley>;
  readonly id: string;
}

export async function statistics(rig: Rig): Promise<Figures> {
  const figures: Figures = {};
  for (const [games, store] of [
    [100, bowlNights],
    [1000, bowlNights],
    [10_000, storeOldResults],
  ] as const) {
    const alley = await rig.client.alleys.create({ name: "Star Lanes", laneCount: 1 });
    const { id } = await rig.client.alleys.createBowler(alley, { name: "Jennifer" });
    await store(rig, { alley, id }, games);
    figures[`Statistics of ${games} games`] = await measureAll(rig, id, games);
    figures[`  ${games}, in a period`] = await measurePeriods(rig, id);
    Object.assign(figures, await measureWrites(rig, { alley, id }, games));
  }
  return figures;
}

/** Creates three-game series through the API, and waits for the stream to make their results and the tally. */
async function bowlNights({ client, service }: Rig, { alley, id }: Regular, games: number): Promise<void> {
  const random = seeded("balls");
  for (let bowled = 0; bowled < games; bowled += GAMES_A_NIGHT) {
    const playedAt = new Date(nightOf(bowled / games)).toISOString();
    const players = [{ bowlerId: id, bowls: gameOfBalls(random) }];
    let last: Held<Game> = await client.alleys.createGame(alley, { players, playedAt });
    for (let game = 1; game < Math.min(GAMES_A_NIGHT, games - bowled); game++)
      last = await client.next(last, { players: [{ player: 1, bowls: gameOfBalls(random) }], playedAt });
  }
  await service.settled();
}

/** Writes results with no tally, as release 0.1.0 stored them, and then creates one game through the API. */
async function storeOldResults(rig: Rig, regular: Regular, games: number): Promise<void> {
  const dynamo = connectLocally(rig.dynamoUrl);
  const random = seeded("balls");
  const puts = Array.from({ length: games - 1 }, (_, game) => {
    const address = { bowler: regular.id, gameId: String(game), playedAt: nightOf(game / games) };
    const line = allowed(readBowls(gameOfBalls(random), TRADITIONAL));
    const result = { line, scoring: "traditional", counted: true } as const;
    return { PutRequest: { Item: resultItem(address, { created: 0, version: 0 }, result) } };
  });
  while (puts.length > 0)
    await dynamo.send(
      new BatchWriteItemCommand({ RequestItems: { [TABLE_NAME]: puts.splice(0, ITEMS_A_BATCH) } }),
    );
  dynamo.destroy();
  await bowlNights(rig, regular, 1);
}

async function measureAll(rig: Rig, bowler: string, games: number): Promise<string> {
  const readings = await readEach(rig, bowler, Array(5).fill({}));
  if (readings.some((reading) => reading.games !== games)) throw new Error("Some games were not counted.");
  return `${percentile(readings.map(({ ms }) => ms)).toFixed(0)} ms, ${readings[0]?.units} read units`;
}

async function measurePeriods(rig: Rig, bowler: string): Promise<string> {
  const random = seeded("periods");
  const periods = Array.from({ length: PERIODS }, () => {
    const [from, to] = [random(), random()]
      .map((share) => new Date(nightOf(share)).toISOString().slice(0, 10))
      .sort();
    return { from, to, timeZone: "America/Chicago" };
  });
  const readings = await readEach(rig, bowler, periods);
  const units = readings.map((reading) => reading.units);
  const ms = percentile(readings.map((reading) => reading.ms));
  return `${ms.toFixed(0)} ms, ${percentile(units)} read units, and ${Math.max(...units)} at most`;
}

async function readEach(
  { client, calls }: Rig,
  bowler: string,
  periods: readonly Period[],
): Promise<{ games: number; ms: number; units: number }[]> {
  const readings = [];
  for (const period of periods) {
    calls.length = 0;
    const start = performance.now();
    const { games } = await client.alleys.getStats(bowler, period);
    readings.push({ games, ms: performance.now() - start, units: unitsOf(calls, /./) });
  }
  return readings;
}

/**
 * Measures the stream's work after three changes: the last ball of a single game, the last ball of a series'
 * third game, and a correction to a finished game.
 */
async function measureWrites(rig: Rig, { alley, id }: Regular, games: number): Promise<Figures> {
  const { client } = rig;
  const notation = "X".repeat(11);
  const playedAt = new Date(nightOf(0.99)).toISOString();
  let game: Held<Game> = await client.alleys.createGame(alley, {
    players: [{ bowlerId: id, notation }],
    playedAt,
  });
  const finish = async (): Promise<void> => {
    game = await client.bowl(game, { pins: 9 });
  };
  const alone = await measureFollowUp(rig, finish);
  game = await client.next(game, { players: [{ player: 1, total: 150 }], playedAt });
  game = await client.next(game, { players: [{ player: 1, notation }], playedAt });
  const third = await measureFollowUp(rig, finish);
  const corrected = await measureFollowUp(rig, () =>
    client.correctFrame(game, { player: 1, frame: 1 }, { notation: "9/" }),
  );
  return {
    [`  ${games}, one more game`]: alone,
    [`  ${games}, a series' third`]: third,
    [`  ${games}, a correction`]: corrected,
  };
}

/** Returns the units used after a change to a game, leaving out the change's own read and write. */
async function measureFollowUp({ service, calls }: Rig, change: () => Promise<unknown>): Promise<string> {
  await service.settled();
  calls.length = 0;
  await change();
  await service.settled();
  const following = calls.slice(calls.findIndex(({ command }) => WRITES.test(command)) + 1);
  return `${unitsOf(following, WRITES)} write units, ${unitsOf(following, /Get|Query/)} read units`;
}

function nightOf(share: number): number {
  return FIRST_NIGHT + Math.floor(share * DAYS) * DAY_MS;
}
