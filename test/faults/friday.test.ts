// No booking, waiting party, sale or held lane is lost or doubled under faults. FAULT_FRIDAYS and FAULT_SEED choose the run.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startCluster } from "./cluster.ts";
import { runFriday } from "./friday.ts";
import { checkFriday, ledgerWrite } from "./friday-checker.ts";
import { randomAndCounts } from "./random.ts";

const { FAULT_FRIDAYS = "1" } = process.env;

// A lane is promised to a next game for 30 seconds, so that needs clocks which differ by less.
const MAX_SKEW_MS = 5000;

// Starting a game, or the next game, lists it after the write that decides, and before it seats a party or takes lanes.
const isBetweenWrites = ({ input: { Item } }) => Item?.sk.S.startsWith("game#");

async function run({ fridays, ...size }, sabotage) {
  const { random, countEvent, counts } = randomAndCounts();
  const sent = [];
  const onCall = (call) => call.input.Item?.state?.B && sent.push({ call, began: performance.now() });
  const writesOf = ({ id }, sortKey) =>
    sent
      .filter(
        ({ call: { status, input } }) =>
          status === 200 && input.Item.pk.S === id && input.Item.sk.S === sortKey,
      )
      .map(({ call, began }) => ledgerWrite(call.input.Item, began))
      .sort((one, other) => one.version - other.version);
  const cluster = await startCluster(random, countEvent, sabotage, {
    onCall,
    killsAt: sabotage ? undefined : isBetweenWrites,
    losesOneIn: 10,
    maxSkewMs: MAX_SKEW_MS,
  });
  try {
    const nights = [];
    while (nights.length < fridays) nights.push(await runFriday(cluster, random, countEvent, size));
    await cluster.stopFaults();
    const client = new PinfallClient({ url: cluster.anyUrl() });
    const faults = [];
    for (const night of nights) {
      const writes = { floor: writesOf(night.alley, "floor"), bookings: writesOf(night.alley, "bookings") };
      faults.push(...(await checkFriday(client, night, writes)));
    }
    return { faults, counts };
  } finally {
    await cluster.stop();
  }
}

test("bookings, the waiting list, sales and lanes are as the desks were told", async () => {
  const { faults, counts } = await run({ fridays: Number(FAULT_FRIDAYS), desks: 5, turns: 25 });
  console.table(Object.fromEntries(Object.entries(counts).sort()));
  expect(faults).toEqual([]);
  for (const what of [
    "processes killed between two writes",
    "responses lost",
    "Friday: book refused",
    "Friday: start refused",
    "Friday: next on lanes acknowledged",
    "Friday: next on lanes refused",
  ]) {
    expect(counts[what], what).toBeGreaterThan(0);
  }
});

// The rush that opens every Friday meets each of these, so the runs need no turns and leave little to chance.
test.each([
  [
    "the bookings' version condition",
    ["keeper/ledger.ts", '"version = :seen"', '"version = :seen OR attribute_exists(pk)"'],
    /^overlap:/,
  ],
  [
    "the check that a party is still waiting",
    ["alleys/seating.ts", "if (entry === undefined) return;", "return;"],
    /^seated twice:/,
  ],
  [
    "the hold between two games",
    ["alleys/placing.ts", "hasMoreToBowl(game, services.now())", "false"],
    /^lane lost:/,
  ],
])("the checker catches %s removed", async (_, sabotage, fault) => {
  const { faults } = await run({ fridays: 1, desks: 5, turns: 0 }, sabotage);
  expect(faults).toContainEqual(expect.stringMatching(fault));
});
