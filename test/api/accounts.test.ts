// Accounts: their games, the players that they claim, and what remains after one is deleted.

import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { useApi } from "../harness/service.ts";
import { STREAM_START_MS, untilResultsFlow } from "../harness/stream-start.ts";

const api = useApi();
const SOON = { timeout: 30_000 };
const PERFECT = "X".repeat(12);
const NINETY = "9-".repeat(10);
const post = (game, rest, body, options) => api.change(game, "POST", rest, body, options);
const totalsOf = async ({ bowlerId }) =>
  (await api.send("GET", `/v1/bowlers/${bowlerId}/games`)).body.items.map(({ total }) => total);
const listOf = async (account) => (await account.at("GET", "/games")).body.items.map(({ id, me }) => [id, me]);

beforeAll(() => untilResultsFlow(api), STREAM_START_MS);

test("an account is made once for each key, renamed, and has its token replaced", async () => {
  const key = randomUUID();
  const ann = await api.openAccount("Ann", { key });
  expect((await api.openAccount("Ann", { key })).token).toBe(ann.token);
  for (const name of ["Anne", "Annie", "Anne"]) await ann.at("PUT", "", { name }, { key: name });
  expect((await api.send("GET", `/v1/bowlers/${ann.bowlerId}`)).body.name).toBe("Annie");
  expectProblem(
    await ann.at("PUT", "/token", { token: (await api.openAccount("Bob")).token }),
    400,
    "invalid-request",
  );
  const token = randomUUID();
  for (const _ of [1, 2]) expect((await ann.at("PUT", "/token", { token })).status).toBe(200);
  expectProblem(await ann.at("GET", ""), 403, "wrong-token");
  expect((await ann.at("GET", "", undefined, { token })).body).toEqual({
    bowlerId: ann.bowlerId,
    name: "Annie",
    version: 4,
  });
  expectProblem(
    await api.send("PATCH", `/v1/bowlers/${ann.bowlerId}`, { body: { name: "X" }, token }),
    403,
    "wrong-token",
  );
});

test("an account owns the games that it makes, through the series, and they count for its player", async () => {
  const [ann, bob] = [await api.openAccount("Ann"), await api.openAccount("Bob")];
  const key = randomUUID();
  const players = [
    { name: "Guest", notation: NINETY },
    { me: true, notation: PERFECT },
  ];
  const game = await ann.start({ players }, { key });
  expect((await bob.start({ players }, { key })).id).not.toBe(game.id);
  expect(JSON.stringify(game)).not.toContain(ann.bowlerId);
  const { body: second } = await post({ id: game.id, token: ann.token }, "/next");
  expect([second.players[1].name, await listOf(ann)]).toEqual([
    "Ann",
    [
      [second.id, 2],
      [game.id, 2],
    ],
  ]);
  await expect.poll(() => totalsOf(ann), SOON).toEqual([300]);
  expectProblem(await api.bowl(second, { pins: 1 }, { token: bob.token }), 403, "wrong-token");
  for (const _ of [1, 2]) expect((await api.remove(game, { token: ann.token })).status).toBe(204);
  await expect.poll(() => totalsOf(ann), SOON).toEqual([]);
  expectProblem(
    await ann.at("POST", "/games", { players: [{ me: true }, { me: true }] }),
    400,
    "invalid-request",
  );
});

test("a claim opens one player's line, and its results outlast the invitations", async () => {
  const [ann, bob, cy] = [
    await api.openAccount("Ann"),
    await api.openAccount("Bob"),
    await api.openAccount("Cy"),
  ];
  const game = await ann.start({
    players: [
      { me: true, notation: PERFECT },
      { name: "B", notation: NINETY },
      { name: "C", notation: NINETY },
    ],
  });
  const second = { ...(await post(game, "/next")).body, token: game.token };
  expect((await bob.claim(game, 2)).body).toMatchObject({ id: game.id, player: 2 });
  expect((await bob.claim(game, 2)).status).toBe(200);
  for (const answer of [
    await cy.claim(second, 2),
    await cy.claim(game, 1),
    await bob.claim(second, 3),
    await ann.claim(game, 3),
  ])
    expectProblem(answer, 409, "already-claimed");
  expect(await listOf(bob)).toEqual([
    [second.id, 2],
    [game.id, 2],
  ]);
  await expect.poll(() => totalsOf(bob), SOON).toEqual([90]);
  const asBob = { id: second.id, token: bob.token };
  expectProblem(await api.bowl(asBob, { pins: 10 }), 403, "wrong-token");
  await api.bowlAll(second, [10]);
  await api.bowlAll(asBob, [10]);
  await api.change(game, "DELETE", "/invites");
  expectProblem(await post(asBob, "/take-back"), 403, "wrong-token");
  expect([await listOf(bob), await listOf(ann)]).toEqual([
    [
      [second.id, 2],
      [game.id, 2],
    ],
    [
      [second.id, 1],
      [game.id, 1],
    ],
  ]);
  expect(await totalsOf(bob)).toEqual([90]);
});

test("deleting an account takes its games, except where another plays, and there no route gives its name", async () => {
  const [ann, bob] = [await api.openAccount("Annabel"), await api.openAccount("Bob")];
  const own = await ann.start({ players: [{ me: true, notation: PERFECT }] });
  const shared = await ann.start({ players: [{ me: true }, "B"] });
  await bob.claim(shared, 2);
  const joined = await api.start(["Jo"]);
  await post(joined, "/players", { name: "Annabel B" });
  const rename = () => api.change(joined, "PATCH", "/players/2", { name: "Annabel C" }, { key: "rename" });
  await rename();
  await ann.claim(joined, 2);
  for (const _ of [1, 2]) expect((await ann.at("DELETE", "")).status).toBe(204);
  for (const answer of [await ann.at("GET", ""), await api.bowl(shared, { pins: 1 }, { token: ann.token })])
    expectProblem(answer, 403, "wrong-token");
  const namesIn = async (game) => (await api.read(game)).body.players?.map(({ name }) => name);
  await expect
    .poll(() => Promise.all([own, shared, joined].map(namesIn)), SOON)
    .toEqual([undefined, ["Player 1", "B"], ["Jo", "Player 2"]]);
  const seen = [
    await api.send("GET", `/v1/games/${joined.id}/events`),
    await rename(),
    await post(joined, "/undo"),
  ];
  expect(seen.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect(seen.map(({ text }) => text).join()).not.toContain("Annabel");
  expectProblem(await api.send("GET", `/v1/bowlers/${ann.bowlerId}/stats`), 404, "not-found");
  await bob.at("DELETE", "");
  await expect.poll(() => namesIn(shared), SOON).toBeUndefined();
});

test("a latecomer who was claimed and then undone leaves no name in the history", async () => {
  const ann = await api.openAccount("Annabel");
  const game = await api.start(["Jo"]);
  await post(game, "/players", { name: "Annabel B" });
  await ann.claim(game, 2);
  await post(game, "/undo");
  const history = async () => (await api.send("GET", `/v1/games/${game.id}/events`)).text;
  expect(await history()).toContain("Annabel");
  await ann.at("DELETE", "");
  await expect.poll(history, SOON).toContain("Player 2");
  expect(await history()).not.toContain("Annabel");
});

test("a player who is also an alley's regular counts for both, and is only unlinked", async () => {
  const [alley, ann] = [await api.openAlley(), await api.openAccount("Ann")];
  const { id: bowlerId } = await alley.addBowler("Ann at the alley");
  const game = await alley.start({ players: [{ bowlerId, notation: PERFECT }] });
  const { version } = (await ann.claim(game, 1)).body;
  await expect.poll(() => Promise.all([ann, { bowlerId }].map(totalsOf)), SOON).toEqual([[300], [300]]);
  await ann.at("DELETE", "");
  await expect
    .poll(async () => (await api.read(game)).body, SOON)
    .toMatchObject({ version: version + 1, players: [{ name: "Ann at the alley" }] });
  expect(await totalsOf({ bowlerId })).toEqual([300]);
});

test("metadata is laid over what is there, within its limits, and an undo leaves it", async () => {
  const game = await api.start(["A"], { metadata: { ball: "red", constructor: "kept", none: "" } });
  expect(game.metadata).toEqual({ ball: "red", constructor: "kept" });
  const patch = (metadata) => api.change(game, "PATCH", "", { metadata }, { token: game.scorerToken });
  await api.bowlAll(game, [1]);
  await patch({ ball: "", oil: "house" });
  expect((await post(game, "/undo")).body.metadata).toEqual({ constructor: "kept", oil: "house" });
  const nineteen = Object.fromEntries(Array.from({ length: 19 }, (_, index) => [`k${index}`, "v"]));
  for (const [metadata, detail] of [
    [nineteen, /20 keys/],
    [{ a: "é".repeat(510) }, /1 KB/],
    [{ a: 1 }, /text/],
    [{ "": "x" }, /empty/],
  ])
    expectProblem(await patch(metadata), 400, "invalid-request", detail);
});
