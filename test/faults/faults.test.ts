// No ball is lost, doubled or misscored under faults. FAULT_CHANGES and FAULT_SEED choose the run.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { checkGame } from "./checker.ts";
import { playUnderFaults } from "./clients.ts";
import { startCluster } from "./cluster.ts";
import { endUnderFaults } from "./endings.ts";
import { checkDeliveries } from "./events.ts";
import { randomAndCounts } from "./random.ts";

const { FAULT_CHANGES = "2000" } = process.env;
const CHANGES_AN_ENDING = 1000;

async function run(changes, sabotage) {
  const { random, countEvent, counts } = randomAndCounts();
  const cachedWrites = [];
  const onCall = (call) => call.input.ExpressionAttributeValues?.[":journalSeen"] && cachedWrites.push(call);
  const cluster = await startCluster(random, countEvent, sabotage, { events: true, onCall });
  try {
    const flaky = new PinfallClient({ url: "", fetch: cluster.flakyFetch, attempts: 100 });
    const faults = [];
    const playing = playUnderFaults(cluster, random, countEvent, changes);
    for (let round = 0; round < changes / CHANGES_AN_ENDING; round++)
      faults.push(...(await endUnderFaults(cluster, flaky, countEvent)));
    const games = await playing;
    await cluster.stopFaults();
    const client = new PinfallClient({ url: cluster.anyUrl() });
    faults.push(...checkDeliveries(cluster.receiver));
    for (const { status } of cachedWrites)
      if (status) countEvent(`writes on a cached game, ${status === 200 ? "made" : "refused"}`);
    for (const game of games) {
      faults.push(...(await checkGame(client, game, cluster.receiver)));
      countEvent(`games left ${(await client.getGame(game.id)).status}`);
    }
    return { faults, counts };
  } finally {
    await cluster.stop();
  }
}

test("every acknowledged change is stored once and in order, and watchers, results and events agree", async () => {
  const { faults, counts } = await run(Number(FAULT_CHANGES));
  console.table(Object.fromEntries(Object.entries(counts).sort()));
  expect(faults).toEqual([]);
  for (const what of [
    "DynamoDB: drop-reply",
    "responses lost",
    "processes killed",
    "changes refused",
    "games left finished",
    "writes on a cached game, made",
    "writes on a cached game, refused",
    "events accepted",
    "events refused by the receiver",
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

test.each([
  ["refuses", ["http/endpoint.ts", "if (isBusy(error)) throw error", "throw error"], /refused from memory:/],
  [
    "replays",
    [
      "keeper/keeper.ts",
      "isWanted(versionOf(record)) &&",
      "",
      "repeated !== undefined && record.cached",
      "false",
    ],
    /replayed from memory:/,
  ],
])("the checker catches a cache that %s from memory", async (_, sabotage, symptom) => {
  expect((await run(1, sabotage)).faults).toContainEqual(expect.stringMatching(symptom));
});
