// A bowl on a cached game: one write and no read, and never an answer that a read would not have given.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { GameCache, MAX_CACHED_BYTES } from "../../functions/keeper/cache.ts";
import { putItem } from "../../functions/table/dynamo.ts";
import { ballsIn, expectProblem } from "../harness/caller.ts";
import { first } from "../harness/dynamo-proxy.ts";
import { sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { openLeague } from "../harness/league.ts";

const held = useHeldService({ cache: new GameCache(), retentionDays: 30 });
const { api } = held;
const DAY_MS = 86_400_000;

const bowlAt = (game, version, pins, options) =>
  api.bowl(game, { pins }, { ifMatch: `"${version}"`, ...options });
const itemOf = async ({ id }) => (await held.items()).find(({ pk, sk }) => pk.S === id && sk.S === "game");
const pinsIn = async (game) => ballsIn((await api.read(game)).body).map(({ pins }) => pins);

/** Returns the answer to `request`, with the calls that it made about the game's own item. */
async function watching(request) {
  held.proxy.calls.length = 0;
  const answer = await request();
  const calls = held.proxy.calls.filter((call) => sortKeyOf(call) === "game");
  return { ...answer, calls: calls.map(({ operation, status }) => `${operation} ${status}`) };
}

async function cachedAtVersion1(game, options) {
  expect((await bowlAt(game, game.version, 1, options)).status).toBe(200);
  return game;
}

/** Changes the stored game as another process would, behind this one's cache. */
async function elsewhere(game, change) {
  const { cache } = held.services;
  const record = cache.take({ kind: "game", id: game.id }, () => true);
  expect(record, "the cached game").toBeDefined();
  await change();
  cache.add(record);
}

test("every ball after the first is one write, and answers as a read of the game does", async () => {
  const game = await cachedAtVersion1(await api.start(["Ann"]));
  for (const [index, pins] of [9, ...Array(8).fill(10), 7, 3, 10].entries()) {
    const { calls, body } = await watching(() => bowlAt(game, index + 1, pins));
    expect(calls).toEqual(["UpdateItem 200"]);
    expect(body).toEqual((await api.read(game)).body);
  }
  expect((await api.read(game)).body.status).toBe("finished");
});

test.each([
  ["no If-Match", undefined],
  ["any version", "*"],
])("a bowl with %s reads the game", async (_, ifMatch) => {
  const game = await cachedAtVersion1(await api.start());
  expect((await watching(() => api.bowl(game, { pins: 1 }, { ifMatch }))).calls).toEqual([
    "GetItem 200",
    "UpdateItem 200",
  ]);
});

test("a bowl for a later version than the cached one wastes no write", async () => {
  const game = await cachedAtVersion1(await api.start());
  await elsewhere(game, () => bowlAt(game, 1, 2));
  expect((await watching(() => bowlAt(game, 2, 3))).calls).toEqual(["GetItem 200", "UpdateItem 200"]);
});

test.each([
  ["that the cached game allows", 2, ["UpdateItem 400", "GetItem 200"]],
  ["that the cached game refuses", 10, ["GetItem 200"]],
])("a stale ball %s is shown the stored game", async (_, pins, calls) => {
  const game = await cachedAtVersion1(await api.start());
  await elsewhere(game, () => bowlAt(game, 1, 5));
  const answer = await watching(() => bowlAt(game, 1, pins));
  expectProblem(answer, 412, "stale-version");
  expect([answer.body.game.version, answer.calls, await pinsIn(game)]).toEqual([2, calls, [1, 5]]);
});

test("a retry of a ball that another process stored is a replay", async () => {
  const [game, key] = [await cachedAtVersion1(await api.start()), randomUUID()];
  await elsewhere(game, () => bowlAt(game, 1, 5, { key }));
  expect((await bowlAt(game, 1, 5, { key })).headers.get("idempotent-replayed")).toBe("true");
  expect(await pinsIn(game)).toEqual([1, 5]);
});

test("a ball with no key, whose write's reply is lost, is answered 200 and stored once", async () => {
  const game = await cachedAtVersion1(await api.start());
  held.proxy.fault = first(1, "UpdateItem", "drop-reply");
  expect((await bowlAt(game, 1, 5)).status).toBe(200);
  expect(await pinsIn(game)).toEqual([1, 5]);
});

test("a deletion takes effect at once, even for a retry that names the cached version", async () => {
  const key = randomUUID();
  const game = await cachedAtVersion1(await api.start(), { key });
  await elsewhere(game, () => api.remove(game));
  expectProblem(await bowlAt(game, 1, 1, { key }), 404, "not-found");
  const other = await cachedAtVersion1(await api.start());
  await elsewhere(other, () => api.remove(other));
  expectProblem(await bowlAt(other, 1, 1), 404, "not-found");
});

test("an expired game takes no ball", async () => {
  const game = await cachedAtVersion1(await api.start());
  held.skewMs = 31 * DAY_MS;
  expectProblem(await bowlAt(game, 1, 1), 404, "not-found");
});

test("an ended invitation stops at once", async () => {
  const game = await api.start();
  const token = await api.invited(game);
  await cachedAtVersion1(game, { token });
  expect((await watching(() => bowlAt(game, 1, 1, { token }))).calls).toEqual(["UpdateItem 200"]);
  await api.change(game, "DELETE", "/invites");
  expectProblem(await bowlAt(game, 2, 1, { token }), 403, "wrong-token");
});

test("a game's own token stops at once when it is revoked, although the version stays", async () => {
  const [host, friend] = [await api.openAccount("Host"), await api.openAccount("Friend")];
  const game = await host.start({ players: [{ me: true }, { name: "Friend" }] });
  const { version } = (await friend.claim(game, 2)).body;
  await cachedAtVersion1({ ...game, version });
  await host.at("DELETE", "");
  // The sweep is held just after it has revoked the tokens, before its next write raises the game's version.
  const raisesVersion = (call) =>
    sortKeyOf(call) === "game" && call.input.ExpressionAttributeValues?.[":version"];
  let answer = {};
  await held.overtake(
    raisesVersion,
    async () => {
      answer = await bowlAt(game, version + 1, 1);
    },
    held.deliverStream,
  );
  expectProblem(answer, 403, "wrong-token");
});

test("a match that has closed takes no ball", async () => {
  const { body: game } = await (await openLeague(api)).start();
  const bowl = (version) =>
    api.bowl(game, { player: 1, pins: 1 }, { token: game.scorerToken, ifMatch: `"${version}"` });
  const { body } = await bowl(game.version);
  held.skewMs = 2 * DAY_MS;
  expectProblem(await bowl(body.version), 403, "wrong-token", /ended more than a day ago/);
});

test("after a restore, a game that is at the cached version with other balls keeps those", async () => {
  const game = await api.start();
  const backup = await itemOf(game);
  await cachedAtVersion1(game);
  await elsewhere(game, () => putItem(held.services, backup, {}).then(() => bowlAt(game, 0, 7)));
  expect((await bowlAt(game, 1, 2)).status).toBe(200);
  expect(await pinsIn(game)).toEqual([7, 2]);
});

test("an account that joined to watch is told of the end of a cached game", async () => {
  const [game, fan] = [
    await api.start([{ name: "Ann", notation: "X".repeat(10) }]),
    await api.openAccount("Fan"),
  ];
  await bowlAt(game, 0, 10);
  const { code } = (await api.change(game, "POST", "/invites", {})).body;
  await api.send("POST", "/v1/joins", { body: { code }, token: fan.token });
  await held.deliverStream();
  const { cursor } = (await fan.at("GET", "/changes")).body;
  expect((await bowlAt(game, 1, 10)).body.status).toBe("finished");
  await held.deliverStream();
  expect((await fan.at("GET", `/changes?cursor=${cursor}`)).body.items).toMatchObject([{ gameId: game.id }]);
});

test("a full cache drops the games that were changed longest ago", () => {
  const cache = new GameCache();
  const gameOf = (id) => ({ kind: "game", id, setup: "", journal: Buffer.alloc(MAX_CACHED_BYTES / 4) });
  for (const id of ["a", "b", "c", "d", "a", "e", "f"]) cache.add(gameOf(id));
  expect([..."abcdef"].filter((id) => cache.take(gameOf(id), () => true))).toEqual([..."adef"]);
});
