// Alleys, lanes and bowlers, and what an alley's token permits.

import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { expectProblem } from "../harness/caller.ts";
import { openLeague } from "../harness/league.ts";
import { useApi } from "../harness/service.ts";
import { openSocket } from "../harness/socket.ts";
import { STREAM_START_MS, untilResultsFlow } from "../harness/stream-start.ts";

const api = useApi();
const shown = async (alley) =>
  (await alley.at("GET", "")).body.lanes.map(({ game }) => game?.players[0].name ?? "-").join("");

beforeAll(() => untilResultsFlow(api), STREAM_START_MS);

test("a game starts on a pair, moves, spreads, is replaced and is cleared", async () => {
  const alley = await api.openAlley();
  const screen = async (number) => (await api.send("GET", `/v1/lanes/${alley.lanes[number - 1].laneId}`)).body;
  expect(await screen(3)).toEqual({
    number: 3,
    laneId: alley.lanes[2].laneId,
    version: 0,
    closed: false,
    live: expect.stringMatching(/^ws/),
  });
  const key = randomUUID();
  const game = await alley.start({ players: ["A"], lanes: [1, 2] }, { key });
  expect(await shown(alley)).toBe("AA--");
  await alley.at("PUT", "/lanes/3", { gameId: game.id });
  expect(await shown(alley)).toBe("--A-");
  await alley.at("PUT", "/lanes/4", { gameId: game.id, spread: true });
  const next = await alley.start({ players: ["B"], lanes: [1, 3] });
  expect(await shown(alley)).toBe("B-BA");
  expect(await alley.start({ players: ["A"], lanes: [1, 2] }, { key })).toEqual(game);
  await alley.at("PUT", "/lanes/1", {});
  await api.remove(game, { token: alley.token });
  expect([await shown(alley), (await screen(3)).game.id]).toEqual(["--B-", next.id]);
  expectProblem(await alley.at("PUT", "/lanes/5", {}), 404, "not-found", /1 to 4/);
  expectProblem(
    await alley.at("POST", "/games", { players: ["C"], lanes: [2, 5] }),
    404,
    "not-found",
    /1 to 4/,
  );
  expectProblem(await api.send("GET", `/v1/lanes/${alley.id}`), 404, "not-found");
  expect((await alley.at("GET", "/games")).body.items.map(({ id }) => id)).toEqual([next.id]);
});

test("one alley's token opens nothing of another's, on any route", async () => {
  const [mine, theirs] = [await api.openAlley(), await api.openAlley()];
  const bowler = await mine.addBowler();
  const game = await mine.start({ players: [{ bowlerId: bowler.id, notation: "X" }], lanes: [1] });
  const { body: dice } = await api.create({ players: ["A"] }, {}, "/v1/cslam/games");
  const { body: document } = await api.send("GET", "/v1/openapi.json");
  const before = (await mine.at("GET", "")).body;
  const ids = {
    alleys: mine.id,
    bowlers: bowler.id,
    games: game.id,
    cslam: dice.id,
    imports: (await mine.at("POST", `/v1/imports?alley=${mine.id}`, { name: "a.csv" })).body.id,
    lanes: mine.lanes[0].laneId,
    leagues: (await openLeague(api, { alley: mine })).id,
  };
  const guarded = Object.values(ROUTES).filter(({ access }) => !["anyone", "create", "join"].includes(access));
  expect(guarded.length).toBeGreaterThan(20);
  for (const { method, path, access } of guarded) {
    const body = document.paths[path][method.toLowerCase()].requestBody?.content["application/json"].example;
    const url = path.replace(/\{(id|laneId)\}/, ids[path.split("/")[2]]).replace(/\{\w+\}/g, "1");
    for (const token of access === "desk" ? [theirs.token, game.token] : [theirs.token]) {
      expectProblem(await api.send(method, url, { body, token }), 403, "wrong-token");
    }
    expectProblem(await api.send(method, url, { body }), 401, "missing-token");
  }
  expectProblem(await theirs.at("PUT", "/lanes/1", { gameId: game.id }), 404, "not-found");
  expectProblem(await theirs.at("POST", "/games", { players: [{ bowlerId: bowler.id }] }), 404, "not-found");
  expect((await mine.at("GET", "")).body).toEqual(before);
});

test("a replaced token is cut off from the alley and its games, and the replacement can be repeated", async () => {
  const alley = await api.openAlley();
  const game = await alley.start({ players: ["A"] });
  const token = randomUUID();
  expect((await api.bowl(game, { pins: 1 }, { token: alley.token })).status).toBe(200);
  expectProblem(await alley.at("PUT", "/token", { token: "short" }), 400, "invalid-request");
  for (const _ of [1, 2]) expect((await alley.at("PUT", "/token", { token })).status).toBe(200);
  for (const answer of [
    await alley.at("GET", ""),
    await alley.at("PUT", "/token", { token: randomUUID() }),
    await api.bowl(game, { pins: 1 }, { token: alley.token }),
  ]) {
    expectProblem(answer, 403, "wrong-token");
  }
  expect([
    (await api.bowl(game, { pins: 1 }, { token })).status,
    (await api.bowl(game, { pins: 1 })).status,
  ]).toEqual([200, 200]);
});

test("no alley id or bowler id is in a game, an event, a lane or a push, and no game id in a history", async () => {
  const alley = await api.openAlley();
  const { id: bowlerId } = await alley.addBowler();
  const games = [];
  for (const notation of ["X".repeat(12), "X".repeat(11)])
    games.push(await alley.start({ players: [{ bowlerId, notation }], lanes: [1] }));
  const game = games[1];
  const paths = [
    `/v1/games/${game.id}/events`,
    `/v1/games/${game.id}/scoresheet?format=csv`,
    `/v1/lanes/${alley.lanes[0].laneId}`,
  ];
  const seen = [game, await api.bowlAll(game, [10]), await (await openSocket(game)).watch(game)];
  for (const path of paths) seen.push((await api.send("GET", path)).text);
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`${alley.id}|${bowlerId}`));
  const page = async () => (await api.send("GET", `/v1/bowlers/${bowlerId}/games?limit=1`)).body;
  await expect
    .poll(page, { timeout: 20_000 })
    .toMatchObject({ items: [{ total: 300 }], next: expect.any(String) });
  expect(JSON.stringify(await page()) + Buffer.from((await page()).next, "base64url")).not.toMatch(
    new RegExp(games.map(({ id }) => id).join("|")),
  );
});

test("bowlers are listed newest first, renamed, and deleted", async () => {
  const alley = await api.openAlley();
  const key = randomUUID();
  const add = (name) => alley.at("POST", "/bowlers", { name }, { key });
  const [{ body: first }, second, third] = [
    await add("A"),
    await alley.addBowler("B"),
    await alley.addBowler("C"),
  ];
  expect((await add("A")).body).toEqual(first);
  expectProblem(await add("Z"), 422, "key-reused");
  await alley.at("PATCH", `/v1/bowlers/${second.id}`, { name: "Bea" });
  const page = (await alley.at("GET", "/bowlers?limit=2")).body;
  const listed = (bowler) => ({ ...bowler, addedAt: expect.any(String) });
  expect([page.items, (await alley.at("GET", `/bowlers?cursor=${page.next}`)).body]).toEqual([
    [third, { ...second, name: "Bea", version: 1 }].map(listed),
    { items: [listed(first)] },
  ]);
  expect((await alley.start({ players: [{ bowlerId: second.id }] })).players[0].name).toBe("Bea");
  expectProblem(
    await alley.at("POST", "/games", { players: [{ bowlerId: first.id }, { bowlerId: first.id }] }),
    400,
    "invalid-request",
    /only once/,
  );
  expectProblem(await alley.at("GET", "/bowlers?cursor=nonsense"), 400, "invalid-request");
  for (const _ of [1, 2]) expect((await alley.at("DELETE", `/v1/bowlers/${first.id}`)).status).toBe(204);
  for (const rest of ["", "/games", "/stats"])
    expectProblem(await api.send("GET", `/v1/bowlers/${first.id}${rest}`), 404, "not-found");
  expectProblem(await add("A"), 422, "key-reused");
  expect((await alley.at("GET", "/bowlers")).body.items).toHaveLength(2);
});

test("an alley is made once for each key, and one key makes other games at other alleys", async () => {
  const key = randomUUID();
  const open = (laneCount) => api.create({ name: "Star Lanes", laneCount }, { key }, "/v1/alleys");
  expect((await open(2)).body).toEqual((await open(2)).body);
  expectProblem(await open(3), 422, "key-reused");
  expectProblem(await open(201), 400, "invalid-request");
  const [one, other] = [await api.openAlley(), await api.openAlley()];
  expect((await one.start({ players: ["A"] }, { key })).id).not.toBe(
    (await other.start({ players: ["A"] }, { key })).id,
  );
});
