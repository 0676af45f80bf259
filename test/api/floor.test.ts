// An alley's floor: moves, closed lanes, pinsetters, the board, and their pushes.

import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { marksOf } from "../harness/rulings.ts";
import { useApi } from "../harness/service.ts";
import { openSocket } from "../harness/socket.ts";
import { STREAM_START_MS, untilResultsFlow } from "../harness/stream-start.ts";

const api = useApi();
const SOON = { timeout: 30_000 };
const PERFECT = "X".repeat(12);
const lanesAt = async (alley) => (await alley.at("GET", "")).body.lanes;
const shown = async (alley) => (await lanesAt(alley)).map(({ game }) => game?.players[0].name ?? "-").join("");
const move = (alley, game, lanes, more, options) =>
  alley.at("PUT", `/games/${game.id}/lanes`, { lanes, ...more }, options);
const post = (game, rest, body) => api.change(game, "POST", rest, body);
const endAndGoOn = async (game) =>
  (await post(game, "/end")) && { ...(await post(game, "/next")).body, token: game.token };

async function pinsetterOn(alley, number) {
  const { token } = (await alley.at("POST", `/lanes/${number}/token`)).body;
  return (body, key) =>
    api.send("POST", `/v1/lanes/${alley.lanes[number - 1].laneId}/bowls`, { body, token, key });
}

beforeAll(() => untilResultsFlow(api), STREAM_START_MS);

test("two moves at once leave the game on one of their lanes, and a start beside a move loses nothing", async () => {
  const alley = await api.openAlley();
  for (let round = 0; round < 5; round++) {
    const game = await alley.start({ players: ["A"], lanes: [1] });
    await Promise.all([2, 3].map((number) => alley.at("PUT", `/lanes/${number}`, { gameId: game.id })));
    expect(["-A--", "--A-"]).toContain(await shown(alley));
    await move(alley, game, [1]);
    const [other] = await Promise.all([
      alley.start({ players: ["B"], lanes: [1] }),
      alley.at("PUT", "/lanes/4", { gameId: game.id }),
    ]);
    expect(await shown(alley)).toBe("B--A");
    await Promise.all([game, other].map((each) => move(alley, each, [])));
  }
});

test("a pair moves in one step, and a late repeat takes no lane back", async () => {
  const alley = await api.openAlley();
  const game = await alley.start({ players: ["A"], lanes: [1, 2] });
  const [moving, clearing] = [{ key: randomUUID() }, { key: randomUUID() }];
  expect((await move(alley, game, [4, 3], {}, moving)).body).toMatchObject({
    game: { id: game.id },
    lanes: [3, 4],
    regulars: [],
  });
  expect((await lanesAt(alley)).map(({ version, side }) => [version, side])).toEqual([
    [2, undefined],
    [2, undefined],
    [1, "left"],
    [1, "right"],
  ]);
  await alley.at("PUT", "/lanes/1", {}, clearing);
  await alley.start({ players: ["B"], lanes: [1, 3] });
  await move(alley, game, [4, 3], {}, moving);
  await alley.at("PUT", "/lanes/1", {}, clearing);
  expect(await shown(alley)).toBe("B-BA");
  expectProblem(await move(alley, game, [2], {}, moving), 422, "key-reused");
});

test.each([
  ["PUT", {}, { spread: true }],
  ["PATCH", { closed: true }, { closed: false }],
])(
  "%s of a lane is refused for a used key, and for a version that the lane has left",
  async (method, body, other) => {
    const alley = await api.openAlley();
    const edit = (options, sent = body) => alley.at(method, "/lanes/1", sent, options);
    const game = await alley.start({ players: ["A"], lanes: [1] });
    const stale = await edit({ ifMatch: '"0"' });
    expectProblem(stale, 412, "stale-version", /Lane 1 is at version 1/);
    expect([stale.headers.get("etag"), stale.body.lane]).toMatchObject([
      '"1"',
      { version: 1, gameId: game.id },
    ]);
    expectProblem(await edit({ ifMatch: "nonsense" }), 400, "invalid-request", /If-Match/);
    expectProblem(await edit({ key: "k".repeat(300) }), 400, "invalid-request", /Idempotency-Key/);

    // Neither a ball nor another lane's game changes this lane's version.
    await api.bowlAll(game, [7]);
    await alley.start({ players: ["B"], lanes: [2] });
    const sent = { key: randomUUID(), ifMatch: '"1"' };
    const made = await edit(sent);
    expect([made.status, made.headers.get("etag"), made.body.version]).toEqual([200, '"2"', 2]);
    expect((await edit(sent)).headers.get("idempotent-replayed")).toBe("true");
    expectProblem(await edit({ key: sent.key }, other), 422, "key-reused");
    expectProblem(await alley.at(method, "/lanes/5", body, { ifMatch: '"7"' }), 404, "not-found");
  },
);

test("of two desks that saw a lane free, one gets it", async () => {
  const alley = await api.openAlley();
  const games = [await alley.start({ players: ["A"] }), await alley.start({ players: ["B"] })];
  const answers = await Promise.all(
    games.map(({ id }) => alley.at("PUT", "/lanes/1", { gameId: id }, { ifMatch: '"0"' })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
  expect(await shown(alley)).toBe(answers[0].status === 200 ? "A---" : "B---");
});

test("a closed lane takes no game, and with replace false a game in play keeps its lane", async () => {
  const alley = await api.openAlley();
  const game = await alley.start({ players: ["A"], lanes: [1] });
  expect((await alley.at("PATCH", "/lanes/2", { closed: true })).body).toMatchObject({
    closed: true,
    version: 1,
  });
  expectProblem(
    await alley.at("POST", "/games", { players: ["B"], lanes: [2, 3] }),
    409,
    "lane-busy",
    /Lane 2 is closed/,
  );
  expectProblem(await alley.at("PUT", "/lanes/2", { gameId: game.id }), 409, "lane-busy");
  const key = randomUUID();
  const start = () => alley.at("POST", "/games", { players: ["B"], lanes: [1], replace: false }, { key });
  expectProblem(await start(), 409, "lane-busy", /lane 1/);
  expect((await alley.at("GET", "/games")).body.items).toHaveLength(1);
  await post(game, "/end");
  expect([(await start()).status, await shown(alley)]).toEqual([201, "B---"]);
  expectProblem(await move(alley, game, [1], { replace: false }), 409, "lane-busy");
});

test("of two desks that start on one lane at once, one is refused and leaves no game", async () => {
  const alley = await api.openAlley();
  const answers = await Promise.all(
    ["A", "B"].map((name) => alley.at("POST", "/games", { players: [name], lanes: [1], replace: false })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  const { id } = answers.find(({ status }) => status === 201).body;
  expect([
    (await alley.at("GET", "/games")).body.items.map((game) => game.id),
    (await lanesAt(alley))[0].gameId,
  ]).toEqual([[id], id]);
});

test("the next game takes over the lanes that still show the old one, with its regulars, whose results follow a link", async () => {
  const alley = await api.openAlley();
  const [ann, bob] = [await alley.addBowler("Ann"), await alley.addBowler("Bob")];
  const totals = async ({ id }) =>
    (await api.send("GET", `/v1/bowlers/${id}/games`)).body.items.map(({ total }) => total);
  const game = await alley.start({ players: ["Late", { bowlerId: ann.id, notation: PERFECT }], lanes: [1, 2] });
  await alley.start({ players: ["B"], lanes: [2] });
  const { id } = await endAndGoOn(game);
  expect((await alley.at("GET", `/games/${id}`)).body).toMatchObject({
    lanes: [1],
    regulars: [{ player: 2, bowlerId: ann.id }],
  });
  expect((await alley.at("GET", "/games")).body.items.map((each) => each.id)).toContain(id);
  await expect.poll(() => totals(ann), SOON).toEqual([300]);
  const link = (body, number = 2) => alley.at("PUT", `/games/${game.id}/players/${number}`, body);
  expect((await link({ bowlerId: bob.id })).body.regulars).toEqual([{ player: 2, bowlerId: bob.id }]);
  await expect.poll(async () => [await totals(ann), await totals(bob)], SOON).toEqual([[], [300]]);
  expectProblem(await link({ bowlerId: bob.id }, 1), 400, "invalid-request");
  expect((await api.send("GET", `/v1/games/${game.id}/events`)).text).not.toContain(bob.id);
  await api.remove(game);
  await expect.poll(() => totals(bob), SOON).toEqual([]);
});

test("a pair's pinsetters each bowl for whoever is up on their lane, even with the same keys", async () => {
  const alley = await api.openAlley();
  const [left, right] = [await pinsetterOn(alley, 3), await pinsetterOn(alley, 4)];
  expectProblem(await left({ pins: 1 }), 409, "no-game");
  const game = await alley.start({ players: ["Ann", "Bob"], order: "pair", lanes: [4, 3] });
  await right({ pins: 7 }, "1");
  expect((await left({ pins: 10 }, "1")).body.players.map(marksOf)).toEqual(["X", "7"]);
  expectProblem(await left({ pins: 1 }), 409, "wrong-turn");
  expectProblem(await right({ pins: 1, gameId: "0".repeat(24) }), 409, "no-game");
  await move(alley, game, [3]);
  expect((await left({ pins: 3, gameId: game.id })).body.players.map(marksOf)).toEqual(["X", "7/"]);
  await pinsetterOn(alley, 3);
  expectProblem(await left({ pins: 1 }), 403, "wrong-token");
});

test("a pinsetter's repeat is not counted again when the lane is two games further on", async () => {
  const alley = await api.openAlley();
  const bowl = await pinsetterOn(alley, 1);
  const first = await alley.start({ players: ["A"], lanes: [1] });
  await bowl({ pins: 4 }, "ball");
  await post(first, "/end");
  expectProblem(await bowl({ pins: 4 }), 409, "no-game");
  const third = await endAndGoOn(await endAndGoOn(first));
  expect((await bowl({ pins: 4 }, "ball")).body).toMatchObject({ id: first.id, version: 1 });
  expect((await api.read(third)).body.version).toBe(0);
});

test("a lane's token is made once for each key, and a late repeat does not bring it back", async () => {
  const alley = await api.openAlley();
  const make = async (key) => (await alley.at("POST", "/lanes/1/token", undefined, { key })).body.token;
  const [old, current] = [await make("old"), await make("new")];
  expect(await make("old")).toBe(old);
  const bowl = async (token) =>
    (await api.send("POST", `/v1/lanes/${alley.lanes[0].laneId}/bowls`, { body: { pins: 1 }, token })).status;
  expect([await bowl(old), await bowl(current)]).toEqual([403, 409]);
});

test("a lane's watcher follows each game that comes onto it, and a board's hears of every lane and ball", async () => {
  const alley = await api.openAlley();
  const [{ laneId, live }] = alley.lanes;
  const [screen, lobby] = [await openSocket({ links: { live } }), await openSocket({ links: { live } })];
  screen.say({ action: "watch", lane: laneId });
  lobby.say({ action: "watch", board: alley.boardId });
  await screen.hears((push) => push.lane?.version === 0);
  await lobby.hears((push) => push.lanes?.length === 4);
  const game = await alley.start({ players: [{ name: "Ann", handicap: 9 }], lanes: [1] });
  await screen.hears((push) => push.lane?.gameId === game.id);
  await api.bowlAll(game, [10]);
  await screen.hears((push) => push.game?.version === 1);
  const lane = {
    number: 1,
    version: 1,
    closed: false,
    gameId: game.id,
    gameVersion: 1,
    status: "playing",
    frame: 2,
    framesLeft: 9,
    gameNumber: 1,
    startedAt: expect.any(String),
    players: [{ name: "Ann", total: 10, handicap: 9 }],
  };
  expect((await lobby.hears((push) => push.lanes?.[0].gameVersion === 1)).lanes).toEqual([lane]);
  expect((await api.send("GET", `/v1/boards/${alley.boardId}`)).body).toMatchObject({
    name: "Star Lanes",
    lanes: [lane, {}, {}, {}],
  });
  const second = await endAndGoOn(game);
  await api.bowlAll(second, [3]);
  await screen.hears((push) => push.game?.id === second.id && push.game.version === 1);
  await api.remove(second);
  await screen.hears((push) => push.lane?.version === 3 && !push.lane.gameId);
  await alley.at("DELETE", "");
  await screen.hears((push) => push.type === "gone" && push.id === laneId);
  await lobby.hears((push) => push.type === "gone" && push.id === alley.boardId);
});

test("a deleted alley's token stops at once, and its lanes, games and bowlers follow", async () => {
  const alley = await api.openAlley();
  const bowler = await alley.addBowler();
  const game = await alley.start({ players: [{ bowlerId: bowler.id, notation: PERFECT }], lanes: [1] });
  for (const _ of [1, 2]) expect((await alley.at("DELETE", "")).status).toBe(204);
  expectProblem(await alley.at("GET", ""), 404, "not-found");
  for (const path of [
    `lanes/${alley.lanes[0].laneId}`,
    `boards/${alley.boardId}`,
    `games/${game.id}`,
    `bowlers/${bowler.id}`,
  ])
    await expect.poll(async () => (await api.send("GET", `/v1/${path}`)).status, SOON).toBe(404);
});

test("a cursor from one list is refused by another", async () => {
  const [alley, other] = [await api.openAlley(), await api.openAlley()];
  for (const name of ["A", "B"]) await alley.addBowler(name);
  const { next } = (await alley.at("GET", "/bowlers?limit=1")).body;
  expect((await alley.at("GET", `/bowlers?cursor=${next}`)).body.items).toMatchObject([{ name: "A" }]);
  for (const answer of [
    await alley.at("GET", `/games?cursor=${next}`),
    await other.at("GET", `/bowlers?cursor=${next}`),
  ])
    expectProblem(answer, 400, "invalid-request", /cursor/);
});
