// What is stored: how much, for how long, and what happens if it is damaged.

import { randomUUID } from "node:crypto";
import { GetItemCommand, PutItemCommand } from "@aws-sdk/client-dynamodb";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packBowlingEvent, unpackBowlingEvent } from "../../functions/games/packing.ts";
import { packEntry, readJournal } from "../../functions/keeper/journal.ts";
import { gameKey } from "../../functions/keeper/record.ts";
import { connectLocally, TABLE_NAME as TableName } from "../../infra/local/database.ts";
import { expectProblem } from "../harness/caller.ts";
import { useWatchedService } from "../harness/service.ts";

const DAY = 86_400_000;
const watched = useWatchedService({ retentionDays: 90 });
const { api } = watched;
const send = (command) => connectLocally(watched.database.url).send(command);
const itemOf = async ({ id }) =>
  (await send(new GetItemCommand({ TableName, Key: gameKey({ kind: "game", id }) }))).Item;

test("with a retention, a game says when it expires and is gone from then, though its item lingers", async () => {
  const game = await api.start();
  expect((Date.parse(game.expiresAt) - Date.parse(game.playedAt)) / DAY).toBeCloseTo(90);
  watched.skewMs = 89 * DAY;
  expect((await api.bowlAll(game, [1])).expiresAt).toBe(game.expiresAt);
  watched.skewMs = 90 * DAY;
  expectProblem(await api.read(game), 404, "not-found");
  expectProblem(await api.bowl(game, { pins: 1 }), 404, "not-found");
  expect((await itemOf(game)).expires.N).toBe(String(Date.parse(game.expiresAt) / 1000));
});

test("a deleted game leaves a marker without names, for 30 days", async () => {
  const create = () => api.create({ players: ["Jennifer"] }, { key });
  const key = randomUUID();
  const { body: game } = await create();
  await api.remove(game);
  expect(Object.keys(await itemOf(game)).sort()).toEqual([
    "deleted",
    "expires",
    "format",
    "owner",
    "pk",
    "played",
    "sk",
    "version",
  ]);
  watched.skewMs = 29 * DAY;
  expect([(await api.remove(game)).status, (await create()).status]).toEqual([204, 422]);
  watched.skewMs = 30 * DAY;
  expect([(await api.remove(game)).status, (await create()).status]).toEqual([404, 201]);
});

test("a bowl leaves alone the attributes that it does not know", async () => {
  const game = await api.start();
  await send(new PutItemCommand({ TableName, Item: { ...(await itemOf(game)), note: { S: "kept" } } }));
  await api.bowlAll(game, [1]);
  expect((await itemOf(game)).note).toEqual({ S: "kept" });
});

test.each([
  ["a newer format", () => ({ format: { N: "99" } }), /newer release/],
  ["a changed ball", ({ journal: { B } }) => ({ journal: { B: B.with(-5, B.at(-5) ^ 1) } }), /damaged/],
  ["a journal cut short", ({ journal: { B } }) => ({ journal: { B: B.slice(0, 20) } }), /damaged/],
  ["another set-up", () => ({ setup: { S: '{"players":[]}' } }), /damaged/],
  ["another version", () => ({ version: { N: "7" } }), /damaged/],
  ["a hash of the wrong type", () => ({ owner: { S: "x" } }), /damaged/],
])("an item with %s gives a clear error and is not overwritten", async (_, damage, detail) => {
  const game = await api.start();
  await api.bowlAll(game, [6]);
  const Item = { ...(await itemOf(game)), ...damage(await itemOf(game)) };
  await send(new PutItemCommand({ TableName, Item }));
  for (const answer of [await api.read(game), await api.bowl(game, { pins: 1 }), await api.remove(game)]) {
    expectProblem(answer, 409, "unreadable-game", detail);
  }
  expect(await itemOf(game)).toEqual(Item);
});

test("any deliveries come back from the journal as they went in", () => {
  const yes = fc.constant(true);
  const standing = fc.subarray([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  const ball = fc.record(
    { pins: fc.nat(10), standing, split: yes, foul: yes, simulated: yes },
    { requiredKeys: ["pins"] },
  );
  const delivery = fc.record({
    player: fc.integer({ min: 1, max: 100 }),
    frame: fc.integer({ min: 1, max: 10 }),
    ball,
  });
  const stamp = fc.record({
    key: fc.integer({ min: 0, max: 2 ** 48 - 1 }),
    request: fc.nat(2 ** 24 - 1),
    at: fc.integer({ min: 0, max: 2 ** 34 }),
  });
  fc.assert(
    fc.property(fc.array(delivery, { maxLength: 300, size: "max" }), stamp, (deliveries, stamped) => {
      const [entry, ...others] = readJournal(
        packEntry({ ...stamped, ...packBowlingEvent({ type: "bowls", deliveries }) }),
      );
      expect([entry, others]).toMatchObject([stamped, []]);
      expect(unpackBowlingEvent(entry)).toEqual({ type: "bowls", deliveries });
    }),
    { numRuns: 50 },
  );
});

test.each([
  ["no-tap", "1"],
  ["five-pin", "3"],
  ["candlepin", "3"],
  ["duckpin", "3"],
])("a game of %s is stored in format %s, the first that knows it", async (scoring, format) => {
  const { body: game } = await api.create({ scoring, players: ["Jo"] });
  await api.bowlAll(game, [5]);
  expect((await itemOf(game)).format.N).toBe(format);
});
