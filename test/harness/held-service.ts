// Gives a test file a service whose stream delivers records only when the test asks, and whose requests can be
// cut off or overtaken.

import { DeleteItemCommand } from "@aws-sdk/client-dynamodb";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { TABLE_NAME } from "../../infra/local/database.ts";
import { createGateway, routeRequests } from "../../infra/local/gateway.ts";
import { listen } from "../../infra/local/listen.ts";
import { apiHandlers } from "../../infra/local/service.ts";
import { isFlagged } from "../../infra/local/subscriptions.ts";
import { caller } from "./caller.ts";
import { everyItem } from "./every-item.ts";
import { startBackend } from "./wiring.ts";

export const isWrite = ({ operation }) => /^(Put|Update|Delete)Item$/.test(operation);
export const sortKeyOf = ({ input }) => (input.Key ?? input.Item)?.sk.S;

/** Each test starts with an empty table. */
export function useHeldService(settings = {}) {
  const held = { api: caller(() => held.gateway.url), deliverStream, cutOff, overtake, items };

  beforeAll(async () => {
    Object.assign(held, await startBackend({ now: () => Date.now() + held.skewMs, ...settings }));
    held.gateway = await listen(routeRequests(createGateway(), apiHandlers(held.services)), 0, "127.0.0.1");
    held.proxy.onRecord = (record) => {
      if (isFlagged(record.dynamodb.NewImage, held.consumers.flags)) held.records.push(record);
    };
  });
  beforeEach(async () => {
    Object.assign(held, { skewMs: 0, records: [] }).proxy.reset();
    for (const { pk, sk } of await items())
      await held.database.dynamo.send(new DeleteItemCommand({ TableName: TABLE_NAME, Key: { pk, sk } }));
  });
  afterAll(async () => {
    await held.gateway.stop();
    await held.stop();
  });

  /**
   * Delivers the waiting stream records, and any that their handling causes. Returns false if any failed after
   * all its retries.
   */
  async function deliverStream() {
    const outcomes = [];
    while (held.records.length > 0)
      outcomes.push(...(await Promise.all(held.records.splice(0).map(held.consumers.offer))));
    return outcomes.every(Boolean);
  }

  /**
   * Runs `work`, and denies every write after the first `writes`. Returns the sort key of the first write that
   * was denied.
   */
  async function cutOff(writes, work) {
    const tried = [];
    held.proxy.fault = (call) => (isWrite(call) && tried.push(sortKeyOf(call)) > writes ? "deny" : undefined);
    await work();
    held.proxy.reset();
    return tried[writes];
  }

  /** Runs `work`, and pauses its first DynamoDB call that matches `isWanted` while `meanwhile` runs. */
  async function overtake(isWanted, meanwhile, work) {
    let overtaking = null;
    held.proxy.fault = (call) => {
      if (overtaking || !isWanted(call)) return undefined;
      overtaking = Promise.resolve().then(meanwhile);
      return overtaking.then(() => {});
    };
    const outcome = await work();
    expect(overtaking, "the call to overtake").not.toBeNull();
    await overtaking;
    return outcome;
  }

  function items() {
    return everyItem(held.database.dynamo);
  }

  return held;
}
