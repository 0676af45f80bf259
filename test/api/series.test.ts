// Taking a ball back, ending a game, and the series that follows.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { marksOf } from "../harness/rulings.ts";
import { useApi } from "../harness/service.ts";
import { openSocket } from "../harness/socket.ts";

const api = useApi();
const PERFECT = "X".repeat(12);
const NINETY = "9-".repeat(10);
const post = (game, rest, body, options) => api.change(game, "POST", rest, body, options);
const next = async (game) => ({ ...(await post(game, "/next")).body, token: game.token });
const sheet = ({ body }) => body.players.map(marksOf);
const seriesOf = async ({ id }) => (await api.send("GET", `/v1/games/${id}/series`)).body;

test("a take-back removes one ball of a batch, the others keep every detail, and an undo brings it back", async () => {
  const game = await api.start(["Ann", "Bob"]);
  expectProblem(await post(game, "/take-back"), 409, "nothing-to-undo");
  await post(game, "/bowls/batch", { bowls: [{ standing: [7, 10] }, { simulate: true }, { foul: true }] });
  const key = randomUUID();
  const { body } = await post(game, "/take-back", undefined, { key });
  expect(body.players.map(({ frames }) => frames[0].balls)).toMatchObject([
    [{ standing: [7, 10], split: true }, { simulated: true }],
    [],
  ]);
  expect((await post(game, "/take-back", undefined, { key })).body).toEqual(body);
  expect(sheet(await post(game, "/undo"))[1]).toBe("F");
  expect(sheet(await post(game, "/take-back", { player: 1 }))).toEqual(["S8", "F"]);
  const { items } = (await api.send("GET", `/v1/games/${game.id}/events`)).body;
  expect(items.map(({ type }) => type)).toEqual(["bowls", "take-back", "undo", "take-back"]);
});

test.each(["null", "undefined", '"null"'])("a key of %s is no key, so two equal balls are two", async (key) => {
  const game = await api.start(["Ann"]);
  await api.bowl(game, { pins: 4 }, { key });
  expect(sheet(await api.bowl(game, { pins: 4 }, { key }))).toEqual(["44"]);
});

test("so is an If-Match of null, and a body of null where none is needed", async () => {
  const game = await api.start(["Ann"]);
  expect(sheet(await api.bowl(game, { pins: 4 }, { ifMatch: "null" }))).toEqual(["4"]);
  expect(sheet(await post(game, "/take-back", null))).toEqual([""]);
});

test("ending withdraws those who have not finished, as one version", async () => {
  const game = await api.start([{ name: "Ann", notation: NINETY }, { name: "Bob", notation: "X" }, "Cy"]);
  expectProblem(await post(game, "/next"), 409, "game-not-over");
  const { body } = await post(game, "/end");
  expect(body).toMatchObject({ version: 1, status: "finished", winners: [] });
  expect(body.players.map(({ withdrawn }) => withdrawn)).toEqual([undefined, true, true]);
  expectProblem(await post(game, "/end"), 409, "game-over");
  expect((await next(game)).players.map(({ name }) => name)).toEqual(["Ann", "Bob", "Cy"]);
});

test("a game has one successor, whoever asks and however many at once, and the same tokens open it", async () => {
  const game = await api.start([{ name: "Ann", handicap: 10, notation: "9".repeat(12) }], {
    scoring: "no-tap",
  });
  const asks = [game.token, game.scorerToken, game.token].map((token) => ({ token, key: randomUUID() }));
  const answers = await Promise.all(asks.map((options) => post(game, "/next", {}, options)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
  const [{ body: second }] = answers;
  expect(second).toMatchObject({
    scoring: "no-tap",
    series: { number: 2, previous: game.id },
    players: [{ handicap: 10, total: 0 }],
  });
  expect(JSON.stringify(second)).not.toMatch(/token/i);
  expect((await api.read(game)).body).toMatchObject({ version: 1, series: { number: 1, next: second.id } });
  expect((await api.bowl(second, { pins: 3 }, { token: game.scorerToken })).status).toBe(200);
  expect((await post(game, "/next")).body.version).toBe(1);
  const repeat = await post(game, "/next", {}, asks[answers.findIndex(({ status }) => status === 201)]);
  expect([repeat.status, repeat.body.version, repeat.headers.get("idempotent-replayed")]).toEqual([
    201,
    0,
    "true",
  ]);
  expectProblem(await api.remove(second, { token: game.scorerToken }), 403, "wrong-token");
  await api.remove(second, { token: game.token });
  expectProblem(await post(game, "/next"), 404, "not-found", /next game has been deleted/);
});

test("a watcher hears of the next game, and an undo passes over it", async () => {
  const game = await api.start([{ name: "Ann", notation: "X".repeat(11) }]);
  await api.bowlAll(game, [10]);
  const socket = await openSocket(game);
  await socket.watch(game);
  expectProblem(await post(game, "/next", {}, { ifMatch: "0" }), 412, "stale-version");
  const { id } = await next(game);
  await socket.hears((push) => push.game?.series.next === id);
  expect((await post(game, "/undo")).body).toMatchObject({ status: "playing", series: { next: id } });
  expect((await next(game)).id).toBe(id);
});

test("a series adds up each person, through a rename, a withdrawal, a latecomer and a deleted game", async () => {
  const first = await api.start([
    { name: "Al", notation: "X" },
    { name: "Bo", handicap: 5, notation: NINETY },
  ]);
  await api.change(first, "PATCH", "/players/1", { withdrawn: true });
  const second = await next(first);
  await api.change(second, "PATCH", "/players/1", { name: "Bob" });
  await post(second, "/players", { name: "Cy", notation: PERFECT });
  await post(second, "/bowls/batch", { bowls: Array(20).fill({ pins: 1 }) });
  const third = await next(second);
  for (const game of [first, second, third]) {
    expect(await seriesOf(game)).toMatchObject({
      games: [first, second, third].map(({ id }, index) => ({ id, number: index + 1 })),
      players: [
        { name: "Al", scores: [{ game: 1, total: 10 }] },
        {
          name: "Bob",
          scores: [{ total: 90 }, { total: 20 }, { total: 0 }],
          total: 110,
          totalWithHandicap: 120,
        },
        { name: "Cy", scores: [{ game: 2, total: 300 }, { game: 3 }] },
      ],
    });
  }
  await api.remove(second);
  for (const game of [first, third])
    expect((await seriesOf(game)).games.map(({ number }) => number)).toEqual([1, 3]);
});

test("maxGames ends a series, until its owner raises it on any of its games", async () => {
  const first = await api.start([{ name: "Ann", notation: PERFECT }], { maxGames: 2 });
  const second = await next(first);
  await post(second, "/end");
  expectProblem(await post(second, "/next"), 409, "series-over");
  const raise = (token) => api.change(first, "PATCH", "", { maxGames: 3 }, { token });
  expectProblem(await raise(first.scorerToken), 403, "wrong-token");
  expect((await raise(first.token)).body.maxGames).toBe(3);
  expect(await next(second)).toMatchObject({ maxGames: 3, series: { number: 3 } });
});

test("the watchers of both games hear that the next one was undone", async () => {
  const first = await api.start([{ name: "Ann", notation: PERFECT }]);
  const second = await next(first);
  const socket = await openSocket(first);
  await socket.watch(first);
  await socket.watch(second);
  expect((await api.change(first, "DELETE", "/next")).status).toBe(204);
  await socket.hears((push) => push.type === "gone" && push.id === second.id);
  await socket.hears(({ game }) => game?.id === first.id && game.version === 2 && !game.series.next);
});
