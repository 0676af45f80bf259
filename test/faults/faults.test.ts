// No ball is lost, doubled or misscored under faults. FAULT_CHANGES and FAULT_SEED choose the run.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { checkGame } from "./checker.ts";
import { playUnderFaults } from "./clients.ts";
import { startCluster } from "./cluster.ts";
import { randomAndCounts } from "./random.ts";

const { FAULT_CHANGES = "2000" } = process.env;

async function run(changes, sabotage) {
  const { random, countEvent, counts } = randomAndCounts();
  const cluster = await startCluster(random, countEvent, sabotage);
  try {
    const games = await playUnderFaults(cluster, random, countEvent, changes);
    await cluster.stopFaults();
    const client = new PinfallClient({ url: cluster.anyUrl() });
    const faults = [];
    for (const game of games) {
      faults.push(...(await checkGame(client, game)));
      countEvent(`games left ${(await client.getGame(game.id)).status}`);
    }
    return { faults, counts };
  } finally {
    await cluster.stop();
  }
}

test("every acknowledged change is stored once and in order, and watchers and results agree", async () => {
  const { faults, counts } = await run(Number(FAULT_CHANGES));
  console.table(Object.fromEntries(Object.entries(counts).sort()));
  expect(faults).toEqual([]);
  for (const what of [
    "DynamoDB: drop-reply",
    "responses lost",
    "processes killed",
    "changes refused",
    "games left finished",
  ]) {
    expect(counts[what], what).toBeGreaterThan(0);
  }
});

test.each([
  [
    "the version condition",
    ["keeper/record.ts", '"version = :seen"', '"version = :seen OR attribute_exists(pk)"'],
    /lost:/,
  ],
  [
    "the key look-up",
    ["keeper/keeper.ts", "indexOfRepeat(stamp, record.entries)", "undefined"],
    /doubled or refused:/,
  ],
])("the checker catches %s removed", async (_, sabotage, symptom) => {
  expect((await run(400, sabotage)).faults).toContainEqual(expect.stringMatching(symptom));
});
