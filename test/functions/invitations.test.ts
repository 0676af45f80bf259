// What invitations store, and what becomes of them as their codes expire.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { MAX_PASSES } from "../../functions/games/guests.ts";
import { putItem } from "../../functions/table/dynamo.ts";
import { expectProblem } from "../harness/caller.ts";
import { isWrite, useHeldService } from "../harness/held-service.ts";

const held = useHeldService();
const { api } = held;
const MINUTE_MS = 60 * 1000;
const HOUR_MS = 60 * MINUTE_MS;
const join = (code) => api.send("POST", "/v1/joins", { body: { code } });
const ask = (game, key) => api.change(game, "POST", "/invites", {}, { key });
const invite = async (game) => (await ask(game)).body.code;
const passes = async () => JSON.parse((await held.items()).find(({ sk }) => sk.S === "guests").state.S).passes;

test("a code lasts an hour, the token that it gave goes on, and an unused one is forgotten a day later", async () => {
  const game = await api.start(["A"]);
  const [used, unused] = [await invite(game), await invite(game)];
  held.skewMs = 55 * MINUTE_MS;
  const { scorerToken } = (await join(used)).body;
  held.skewMs = HOUR_MS;
  for (const code of [used, unused]) expectProblem(await join(code), 404, "not-found");
  held.skewMs = 25 * HOUR_MS;
  await invite(game);
  expect((await api.bowl(game, { pins: 1 }, { token: scorerToken })).status).toBe(200);
  expect(await passes()).toHaveLength(2);
});

test("a late repeat gets the first answer, though its code has expired and another has been made", async () => {
  const game = await api.start(["A"]);
  const key = randomUUID();
  const first = await ask(game, key);
  held.skewMs = 2 * HOUR_MS;
  await invite(game);
  const again = await ask(game, key);
  expect([again.status, again.body]).toEqual([201, first.body]);
  expectProblem(await join(first.body.code), 404, "not-found");
});

test("a join in its code's last moment gives a token that works", async () => {
  const game = await api.start(["A"]);
  const code = await invite(game);
  const inviteAsItExpires = () => {
    held.skewMs = HOUR_MS;
    return invite(game);
  };
  const { scorerToken } = (await held.overtake(isWrite, inviteAsItExpires, () => join(code))).body;
  expect((await api.bowl(game, { pins: 1 }, { token: scorerToken })).status).toBe(200);
});

test("a repeat of an invitation that was ended says so, and does not bring it back", async () => {
  const game = await api.start(["A"]);
  const key = randomUUID();
  const { code } = (await ask(game, key)).body;
  await api.change(game, "DELETE", "/invites");
  const again = await ask(game, key);
  expectProblem(again, 422, "key-reused");
  expect(again.body.detail).toMatch(/has ended/);
  expectProblem(await join(code), 404, "not-found");
});

test("codes that expired unused make room in a full series", async () => {
  const game = await api.start(["A"]);
  await invite(game);
  // Fill all but one of the places with copies of the first invitation, which is far quicker than requesting
  // each.
  const guests = (await held.items()).find(({ sk }) => sk.S === "guests");
  const state = JSON.parse(guests.state.S);
  state.passes = Array(MAX_PASSES - 1).fill(state.passes[0]);
  await putItem(held.services, { ...guests, state: { S: JSON.stringify(state) } }, {});
  expect((await ask(game)).status).toBe(201);
  expect((await ask(game)).body.code).toBe("too-many-changes");
  held.skewMs = HOUR_MS;
  expect((await ask(game)).status).toBe(201);
  expect(await passes()).toHaveLength(1);
});

test("joining leaves the game's item alone, and joining again writes nothing", async () => {
  const game = await api.start(["A"]);
  const [before] = await held.items();
  const code = await invite(game);
  await join(code);
  held.proxy.reset();
  expect((await join(code)).status).toBe(200);
  expect(held.proxy.calls.filter(isWrite)).toEqual([]);
  expect(await held.items()).toContainEqual(before);
});
