// Invitations: their codes, and what the tokens that they give permit.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const post = (game, rest, body, options) => api.change(game, "POST", rest, body, options);
const join = (code) => api.send("POST", "/v1/joins", { body: { code } });
const endAndGoOn = async (game) =>
  (await post(game, "/end")) && { ...(await post(game, "/next")).body, token: game.token };

test("a code is read however it is typed, gives one token, and is made once for each key", async () => {
  const game = await api.start();
  const key = randomUUID();
  const { status, body } = await post(game, "/invites", {}, { key, token: game.scorerToken });
  expect([status, body.code]).toEqual([201, expect.stringMatching(/^[^01258BGILOQSUVZ]{8}$/)]);
  expect((await post(game, "/invites", {}, { key, token: game.scorerToken })).body).toEqual(body);
  const { body: joined } = await join(body.code);
  expect(joined).toMatchObject({ id: game.id, version: 0 });
  expect((await join(` ${body.code.toLowerCase().replace(/.{4}/, "$& – ")} `)).body).toEqual(joined);
  expect((await api.bowl(game, { pins: 1 }, { token: joined.scorerToken })).status).toBe(200);
  for (const code of ["AAAAAAAA", "", "x".repeat(5000)]) expectProblem(await join(code), 404, "not-found");
  expectProblem(await post(game, "/invites", { player: 3 }), 404, "not-found");
});

test("a token opens the series from its game on, until the invitations are ended", async () => {
  const first = await api.start();
  const early = await api.invited(first);
  const second = await endAndGoOn(first);
  const late = await api.invited(second);
  const { code } = (await post(second, "/invites")).body;
  const rename = async (game, token) =>
    (await api.change(game, "PATCH", "/players/1", { name: "Jo" }, { token })).status;
  expect([await rename(second, early), await rename(second, late), await rename(first, late)]).toEqual([
    200, 200, 403,
  ]);
  const key = randomUUID();
  expect((await api.change(first, "DELETE", "/invites", undefined, { key })).status).toBe(204);
  expect([
    await rename(second, early),
    await rename(second, late),
    await rename(second, first.scorerToken),
  ]).toEqual([403, 403, 200]);
  expectProblem(await join(code), 404, "not-found");
  const fresh = await api.invited(second);
  await api.change(first, "DELETE", "/invites", undefined, { key });
  expect(await rename(second, fresh)).toBe(200);
});

test("one player's token bowls, corrects and takes back for that person alone, whatever their number becomes", async () => {
  const game = await api.start(["Ann", "Bob"]);
  const { body: joined } = await join((await post(game, "/invites", { player: 2 })).body.code);
  const bob = { id: game.id, token: joined.scorerToken };
  expect(joined.player).toBe(2);
  await api.bowlAll(game, [9]);
  for (const answer of [
    await api.bowl(bob, { pins: 5 }),
    await api.bowl(bob, { pins: 1, player: 1 }),
    await post(bob, "/take-back"),
    await api.change(bob, "PUT", "/players/1/frames/1", { notation: "X" }),
  ])
    expectProblem(answer, 403, "wrong-token");
  await api.bowlAll(game, [0]);
  expectProblem(await post(bob, "/bowls/batch", { bowls: [{ pins: 10 }, { pins: 10 }] }), 403, "wrong-token");
  expectProblem(await api.bowl(bob, { pins: 1, ball: 2 }), 409, "wrong-turn");
  await api.bowlAll(bob, [10]);
  expect((await api.change(bob, "PUT", "/players/2/frames/1", { notation: "72" })).status).toBe(200);
  expect((await post(bob, "/take-back")).body.players[1].total).toBe(7);
  await api.change(game, "PATCH", "/players/1", { withdrawn: true });
  const second = await endAndGoOn(game);
  expect((await api.bowlAll({ ...bob, id: second.id }, [4])).players).toMatchObject([
    { name: "Bob", total: 4 },
  ]);
});
