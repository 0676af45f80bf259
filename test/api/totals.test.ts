// Past games that have a total but no balls, and whole series of them.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const MEI = { name: "Mei", total: 173 };
const next = (game, players, options) => api.change(game, "POST", "/next", { players }, options);

test("a total is entered, corrected and undone, and its history says so", async () => {
  const game = await api.start([MEI, "Al"]);
  expect(game.players[0]).toMatchObject({ total: 173, totalOnly: true, finished: true });
  expect(game.players[1]).not.toHaveProperty("totalOnly");
  await api.change(game, "POST", "/players", { name: "Bo", total: 180 });
  expect((await api.change(game, "PATCH", "/players/2", { withdrawn: true })).body.winners).toEqual([3]);
  expect((await api.change(game, "PATCH", "/players/1", { total: 193 })).body.winners).toEqual([1]);
  expect((await api.change(game, "POST", "/undo")).body.players[0].total).toBe(173);
  expect((await api.send("GET", `/v1/games/${game.id}/events`)).body.items).toMatchObject([
    { type: "player-added", player: 3, total: 180 },
    { type: "player-changed", player: 2, withdrawn: true },
    { type: "player-changed", player: 1, total: 193, undone: true },
    { type: "undo" },
  ]);
});

test("what cannot be is refused, with the reason", async () => {
  const refused = async (answer, detail) => expectProblem(await answer, 400, "invalid-request", detail);
  await refused(api.create({ players: [{ ...MEI, total: 301 }] }), /total: .* 0 to 300/);
  await refused(api.create({ players: [{ ...MEI, total: 295 }], scoring: "world" }), /No game comes to 295/);
  await refused(api.create({ players: [{ ...MEI, notation: "X" }] }), /either/);
  const game = await api.start([MEI, "Al"]);
  await refused(api.change(game, "PATCH", "/players/2", { total: 100 }), /comes from their balls/);
  expectProblem(await api.bowl(game, { player: 1, pins: 3 }), 409, "wrong-turn", /Only Mei's total/);
  const corrected = await api.change(game, "PUT", "/players/1/frames/1", { notation: "X" });
  expect(corrected.body).toMatchObject({ code: "impossible-bowl", detail: expect.stringMatching(/no frames/) });
});

test("the next game takes scores by the players' numbers in this one, once", async () => {
  const game = await api.start(["Al", MEI, { name: "Bo", total: 90 }]);
  await api.change(game, "PATCH", "/players/1", { withdrawn: true });
  const scores = [
    { player: 3, notation: "9-".repeat(10) },
    { player: 2, total: 201 },
  ];
  for (const [players, detail] of [
    [[{ player: 1, total: 100 }], /Player 1 has withdrawn/],
    [[{ player: 4, total: 100 }], /not in this game/],
    [[{ player: 2 }], /Give a total or notation/],
    [[...scores, { player: 2, total: 1 }], /two scores/],
  ])
    expectProblem(await next(game, players), 400, "invalid-request", detail);
  const key = randomUUID();
  const { status, body } = await next(game, scores, { key });
  expect([status, body.status, body.winners]).toEqual([201, "finished", [1]]);
  expect(await next(game, scores, { key })).toMatchObject({ status: 201, body });
  expect((await next(game, [scores[1]], { key })).body.code).toBe("key-reused");
  expect(await next(game, [{ player: 2, total: 5 }])).toMatchObject({ status: 200, body });
  const { players } = (await api.send("GET", `/v1/games/${game.id}/series`)).body;
  expect(players.map(({ total }) => total)).toEqual([0, 374, 180]);
});

test.each([
  ["2026-02-03 10:00z", "2026-02-03T10:00:00.000Z"],
  ["2026-02-03 10:00:05.0000000001234+0530", "2026-02-03T04:30:05.000Z"],
  ["0001-02-03 10:00Z", undefined],
  ["0001-13-03 10:00Z", undefined],
  ["0099-02-03 10:00Z", undefined],
  ["2026-02-30 10:00Z", undefined],
  ["2026-02-03 10:00+99:99", undefined],
])("a game played at %s is dated %s", async (playedAt, read) => {
  const { status, body } = await api.create({ players: [MEI], playedAt });
  expect([status, body.playedAt]).toEqual([read ? 201 : 400, read]);
});
