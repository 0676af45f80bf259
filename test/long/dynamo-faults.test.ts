// What happens when calls to DynamoDB fail, hang or lose their response.

import { expect, test } from "vitest";
import { ballsIn, expectProblem } from "../harness/caller.ts";
import { first } from "../harness/dynamo-proxy.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const callsOf = (name) => watched.proxy.calls.filter(({ operation }) => operation === name);
const storedBalls = async (game) => ballsIn((await api.read(game)).body).map(({ pins }) => pins);

test("a bowl is one consistent read and one conditional write", async () => {
  const game = await api.start();
  watched.proxy.reset();
  await api.bowl(game, { pins: 3 }, { key: "k", ifMatch: "0" });
  expect(watched.proxy.calls).toMatchObject([
    { operation: "GetItem", input: { ConsistentRead: true } },
    { operation: "UpdateItem", input: { ConditionExpression: "version = :seen" } },
  ]);
});

test.each([[{}], [{ key: "k" }], [{ ifMatch: '"0"' }]])(
  "a write whose reply is lost is recorded once (%j)",
  async (options) => {
    const game = await api.start();
    watched.proxy.fault = first(1, "UpdateItem", "drop-reply");
    const { status, body } = await api.bowl(game, { pins: 3 }, options);
    expect(callsOf("UpdateItem").map((call) => call.status)).toEqual([200, 400]);
    expect([status, body.version, await storedBalls(game)]).toEqual([200, 1, [3]]);
  },
);

test("so is one that another ball overtakes before the handler looks again", async () => {
  const game = await api.start();
  watched.proxy.fault = async ({ operation }) => {
    if (operation !== "UpdateItem") return undefined;
    if (callsOf(operation).length === 1) return "drop-reply";
    watched.proxy.fault = () => {};
    await api.bowlAll(game, [4]);
  };
  expect((await api.bowl(game, { pins: 3 })).body).toMatchObject({ version: 1, last: { pins: 3 } });
  expect(await storedBalls(game)).toEqual([3, 4]);
});

test("so are a creation and a deletion", async () => {
  watched.proxy.fault = first(1, "PutItem", "drop-reply");
  const made = await api.create({ players: ["A"] });
  expect([made.status, made.headers.get("idempotent-replayed")]).toEqual([201, null]);
  expect(callsOf("PutItem").map(({ status }) => status)).toEqual([200, 400]);
  watched.proxy.fault = first(1, "UpdateItem", "drop-reply");
  expect((await api.remove(made.body, { ifMatch: "0" })).status).toBe(204);
});

test.each(["drop-reply", "drop-request", "throttle", "fail"])(
  "when every write meets %s, the answer is 503, and the same key then records one ball",
  async (fault) => {
    const game = await api.start();
    watched.proxy.fault = first(Infinity, "UpdateItem", fault);
    const answer = await api.bowl(game, { pins: 3 }, { key: "k" });
    expectProblem(answer, 503, "busy");
    expect(answer.headers.get("retry-after")).toBe("1");
    watched.proxy.reset();
    expect((await api.bowl(game, { pins: 3 }, { key: "k" })).status).toBe(200);
    expect(await storedBalls(game)).toEqual([3]);
  },
);

test("a bowl that keeps losing races gives up after eight, and is not recorded", async () => {
  const game = await api.start();
  const overtake = async ({ operation }) => {
    if (operation !== "UpdateItem") return;
    watched.proxy.fault = () => {};
    await api.bowlAll(game, [0]);
    watched.proxy.fault = overtake;
  };
  watched.proxy.fault = overtake;
  expectProblem(await api.bowl(game, { pins: 3 }), 503, "busy");
  expect(await storedBalls(game)).toEqual(Array(8).fill(0));
});

test("an unexpected error is a 500 that leaks nothing, and the log has its cause", async () => {
  const game = await api.start();
  watched.proxy.fault = () => "deny";
  const answer = await api.bowl(game, { pins: 3 });
  expectProblem(answer, 500, "internal");
  expect(answer.text).not.toMatch(/arn:|AccessDenied|\.ts/);
  expect(answer.headers.get("cache-control")).toBe("no-store");
  expect(watched.log.at(-1)).toMatchObject({
    level: "ERROR",
    status: 500,
    error: expect.stringContaining("AccessDenied"),
  });
});

test("a reply that stalls after its headers is given up and asked for again", async () => {
  const game = await api.start();
  watched.proxy.fault = first(1, "GetItem", "stall");
  expect((await api.bowl(game, { pins: 3 })).status).toBe(200);
  expect(callsOf("GetItem")).toHaveLength(2);
});
