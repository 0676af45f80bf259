// Games reach their hosts, and the stream its consumers, only through what entry/ passes in.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { followUpLambda, pushLambda, withHosts } from "../../functions/entry/features.ts";
import { bowl, deleteGame, nextGame } from "../../functions/games/endpoints.ts";
import { GAME_FOLLOW_UP } from "../../functions/games/settling.ts";
import { httpLambda } from "../../functions/http/lambda.ts";
import { routeKey } from "../../functions/http/route.ts";
import { putItem } from "../../functions/table/dynamo.ts";
import { HAS_TOTALS, PENDING } from "../../functions/table/keys.ts";
import { streamLambda } from "../../functions/table/stream.ts";
import { useHeldService } from "../harness/held-service.ts";

const held = useHeldService();

async function itemOf({ id }) {
  return (await held.items()).find(({ pk, sk }) => pk.S === id && sk.S === "game");
}

test.each(["tournament", "game#2026", "cslam"])(
  "the stream does not take an item under %s for a game",
  async (sortKey) => {
    const game = await itemOf(await held.api.start());
    const flags = { ...PENDING, ...HAS_TOTALS, results: { S: "1" }, watched: { S: "1" } };
    await putItem(held.services, { ...game, ...flags, sk: { S: sortKey } }, {});
    await putItem(
      held.services,
      { pk: { S: "unreadable" }, sk: { S: sortKey }, version: { N: "1" }, ...flags },
      {},
    );
    expect(held.records).toHaveLength(2);
    held.proxy.reset();
    for (const lambda of [followUpLambda, pushLambda])
      expect(await lambda(held.services)({ Records: held.records })).toEqual({ batchItemFailures: [] });
    expect(held.proxy.calls).toEqual([]);
  },
);

test("a fourth host says who may score, sets up the next game, and hears of creation, change and deletion", async () => {
  const heard = [];
  const isOurs = ({ attributes }) => attributes.tournament !== undefined;
  const note = (what) => async (_, game) => !isOurs(game) || heard.push(`${what} ${game.id}`) > 0;
  const { hostRules, hostSteps } = withHosts(held.services);
  const rules = {
    identify: async (_, game, token) => (isOurs(game) && token === "director" ? { role: "owner" } : undefined),
    attributesOnChange: (_, game) => (isOurs(game) ? HAS_TOTALS : {}),
    attributesOnDeletion: (game) => (isOurs(game) ? PENDING : {}),
  };
  const steps = {
    setUpNext: async (_, previous, setup) =>
      isOurs(previous) ? { ...setup, metadata: { round: "final" } } : setup,
    attributesOfNext: (_, { attributes: { tournament } }) => (tournament ? { tournament } : {}),
    accept: note("created"),
    afterChange: note("changed"),
    afterDeletion: note("deleted"),
  };
  const services = { ...held.services, hostRules: [...hostRules, rules], hostSteps: [...hostSteps, steps] };
  const send = async (endpoint, { id }, body) => {
    const headers = { authorization: "Bearer director", "idempotency-key": randomUUID() };
    const event = {
      routeKey: routeKey(endpoint.route),
      pathParameters: { id },
      headers,
      requestContext: {},
      body,
    };
    const reply = await httpLambda({ endpoint }, services)(event, {});
    await streamLambda([GAME_FOLLOW_UP], services)({ Records: held.records.splice(0) });
    return { ...JSON.parse(reply.body ?? "{}"), statusCode: reply.statusCode };
  };

  const first = await held.api.start([{ name: "Mei", notation: "X".repeat(11) }]);
  expect((await send(bowl, first, '{"pins":10}')).statusCode).toBe(403);
  await putItem(held.services, { ...(await itemOf(first)), tournament: { S: "open" } }, {});
  expect((await send(bowl, first, '{"pins":10}')).statusCode).toBe(200);
  expect(heard).toEqual([`changed ${first.id}`]);
  const second = await send(nextGame, first);
  expect(second).toMatchObject({ statusCode: 201, metadata: { round: "final" } });
  expect((await send(deleteGame, second)).statusCode).toBe(204);
  expect(heard).toEqual(expect.arrayContaining([`created ${second.id}`, `deleted ${second.id}`]));
});
