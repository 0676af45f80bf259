// No account, invitation, series or league loses or doubles anything under faults. FAULT_ROUNDS and FAULT_SEED choose the run.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startCluster } from "./cluster.ts";
import { NEVER_GIVE_UP } from "./evening.ts";
import { checkDeliveries } from "./events.ts";
import { runSeason } from "./leagues.ts";
import { runParty } from "./parties.ts";
import { randomAndCounts } from "./random.ts";

const { FAULT_ROUNDS = "2" } = process.env;
const MAX_AT_ONCE = 16;

// Matches a call that comes between two writes of one request: each of these follows the write that decides an
// operation.
const isBetweenWrites = ({ operation, input: { Item, Key } }) =>
  /^(game|match)#/.test(Item?.sk.S) || (operation === "UpdateItem" && Key.sk.S === "league");

/** Runs each of `scenarios` `rounds` times. */
async function run(rounds, scenarios, sabotage) {
  const { random, countEvent, counts } = randomAndCounts();
  const cluster = await startCluster(random, countEvent, sabotage, {
    killsAt: sabotage ? undefined : isBetweenWrites,
    events: true,
  });
  try {
    const options = { url: "", fetch: cluster.flakyFetch, ...NEVER_GIVE_UP };
    const shared = { client: new PinfallClient(options), options, random, countEvent };
    const waiting = Array(rounds).fill(scenarios).flat().values();
    const checks = [];
    await Promise.all(
      Array.from({ length: MAX_AT_ONCE }, async () => {
        for (const scenario of waiting) checks.push(await scenario(shared));
      }),
    );
    await cluster.stopFaults();
    const url = cluster.anyUrl();
    const faults = checkDeliveries(cluster.receiver);
    for (const check of checks)
      faults.push(...(await check(new PinfallClient({ url }), url, cluster.receiver)));
    return { faults, counts };
  } finally {
    await cluster.stop();
  }
}

test("accounts' series and leagues' seasons end as their users were told", async () => {
  const { faults, counts } = await run(Number(FAULT_ROUNDS), [runParty, runParty, runSeason]);
  console.table(Object.fromEntries(Object.entries(counts).sort()));
  expect(faults).toEqual([]);
  for (const what of [
    "processes killed between two writes",
    "parties: changes acknowledged",
    "leagues: changes refused",
  ])
    expect(counts[what], what).toBeGreaterThan(0);
});

test.each([
  [
    "the version of a team's scores",
    ["leagues/entries.ts", "!change.isMeantFor(version)", "false"],
    /two secretaries/,
  ],
  [
    "the look for scores before a change of schedule",
    ["leagues/commitments.ts", "if (mayStrand)", "if (false)"],
    /stranded:/,
  ],
])("the checker catches %s removed", async (_, sabotage, symptom) => {
  const { faults } = await run(6, [(shared) => runSeason(shared, { onLanes: false })], sabotage);
  expect(faults).toContainEqual(expect.stringMatching(symptom));
});
