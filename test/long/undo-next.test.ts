// Undoing a next game: what it gives back, and what races with it or is retried after it.

import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { listedAt, move } from "../harness/floor.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { listOf, NINETY, totalsOf } from "../harness/history.ts";
import { bowlWholeGame, openLeague, totalsIn } from "../harness/league.ts";

const held = useHeldService();
const { api } = held;
const DAY = { playedOn: "2026-03-14" };
const post = (game, rest, body, options) => api.change(game, "POST", rest, body, options);
const next = async (game, body, options) => ({
  ...(await post(game, "/next", body, options)).body,
  token: game.token,
});
const undo = (game, options) => api.change(game, "DELETE", "/next", undefined, options);
const now = async (game) => (await api.read(game)).body;
const lanesAt = async (alley) => (await alley.at("GET", "")).body.lanes.map(({ gameId }) => gameId);
const isListingWrite = (call) => isWrite(call) && sortKeyOf(call).startsWith("game#");

async function onLanes(options = {}) {
  const alley = await api.openAlley(3);
  const first = await alley.start({ players: [{ name: "Ann", notation: NINETY }], lanes: [1, 2], ...options });
  return { alley, first };
}

test("it can be undone and started again and again, and neither game's version goes back", async () => {
  const { alley, first } = await onLanes();
  const ann = await api.openAccount("Ann");
  await ann.claim(first, 1);
  const versions = [];
  for (let round = 0; round < 3; round++) {
    const { status, body: second } = await post(first, "/next");
    expect([status, second.firstVersion ?? 0]).toEqual([201, second.version]);
    expect([await lanesAt(alley), await listedAt(alley)]).toEqual([
      [second.id, second.id, undefined],
      [second.id, first.id],
    ]);
    versions.push([second.version, (await now(first)).version]);
    expect((await undo(first, { token: first.scorerToken })).status).toBe(204);
    expect([(await api.read(second)).status, (await now(first)).series]).toEqual([404, { number: 1 }]);
    expect([await lanesAt(alley), await listOf(ann)]).toEqual([
      [first.id, first.id, undefined],
      [[first.id, 1]],
    ]);
  }
  expect(versions).toEqual([
    [0, 2],
    [2, 4],
    [4, 6],
  ]);
  const last = await next(first);
  await bowlWholeGame(api, last, { 1: 8 });
  expect(await held.deliverStream()).toBe(true);
  expect([await totalsOf(ann), await lanesAt(alley)]).toEqual([
    [80, 90],
    [last.id, last.id, undefined],
  ]);
  const { items } = (await api.send("GET", `/v1/games/${last.id}/events`)).body;
  expect(items).toMatchObject([{ type: "bowls", version: 7 }]);
});

test("it is refused with no next game, a stale version, a ball, a total, a later game or a deleted one", async () => {
  const { first } = await onLanes();
  expectProblem(await undo(first), 404, "not-found");
  const second = await next(first);
  expectProblem(await undo(first, { ifMatch: "0" }), 412, "stale-version");
  for (const [rest, body] of [
    ["/bowls", { pins: 0 }],
    ["/players", { name: "Bob", total: 0 }],
  ]) {
    await post(second, rest, body);
    expectProblem(await undo(first), 409, "has-scores");
    await post(second, "/undo");
  }
  await post(second, "/end");
  const third = await next(second);
  expectProblem(await undo(first), 409, "has-scores", /Another game/);
  await api.remove(third);
  expectProblem(await undo(second), 404, "not-found");
  expect((await undo(first)).status).toBe(204);
});

test("late retries neither redo nor undo anything", async () => {
  const { first } = await onLanes();
  const second = await next(first, {}, { key: "next" });
  await api.bowl(second, { pins: 3 }, { key: "ball" });
  await post(second, "/take-back");
  await undo(first, { key: "undo" });
  expectProblem(await post(first, "/next", {}, { key: "next" }), 422, "key-reused");
  const again = await next(first, {}, { key: "again" });
  const answers = [
    await undo(first, { key: "undo" }),
    await post(first, "/next", {}, { key: "next" }),
    await post(first, "/next", {}, { key: "again" }),
    await api.bowl(second, { pins: 3 }, { key: "ball" }),
    await api.bowl(second, { pins: 3 }, { ifMatch: "0" }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([204, 200, 201, 404, 412]);
  expect((await now(second)).version).toBe(again.version);
});

test("a ball that gets in first is kept", async () => {
  const { first } = await onLanes();
  const second = await next(first);
  expectProblem(
    await held.overtake(
      isWrite,
      () => api.bowl(second, { pins: 3 }),
      () => undo(first),
    ),
    409,
    "has-scores",
  );
  expect((await now(second)).players[0].total).toBe(3);
});

test.each([false, true])("a ball that comes second is refused (started again: %s)", async (again) => {
  const { first } = await onLanes();
  const second = await next(first);
  const meanwhile = () => undo(first).then(() => again && next(first));
  expectProblem(await held.overtake(isWrite, meanwhile, () => api.bowl(second, { pins: 3 })), 404, "not-found");
});

test("a start that is still listing the game when that is undone and started again changes nothing", async () => {
  const { alley, first } = await onLanes();
  const meanwhile = () => undo(first).then(() => next(first));
  const { id } = await held.overtake(isListingWrite, meanwhile, () => next(first, DAY));
  expect(await held.deliverStream()).toBe(true);
  expect([await listedAt(alley), await now(first)]).toMatchObject([[id, first.id], { version: 3 }]);
});

test("an undoing that is still unlisting the game when that is started again leaves it listed and on its lanes", async () => {
  const { alley, first } = await onLanes(DAY);
  const { id } = await next(first, DAY);
  await held.overtake(
    isListingWrite,
    () => next(first, DAY),
    () => undo(first),
  );
  expect([await listedAt(alley), await lanesAt(alley)]).toEqual([
    [id, first.id],
    [id, id, undefined],
  ]);
});

test("a start finishes an undoing that was cut off, before the stream has seen it", async () => {
  const { alley, first } = await onLanes();
  const { id } = await next(first, DAY);
  await held.cutOff(1, () => undo(first));
  expect((await post(first, "/next")).status).toBe(201);
  expect(await held.deliverStream()).toBe(true);
  expect([await listedAt(alley), (await now(first)).series.next]).toEqual([[id, first.id], id]);
});

test("the version goes on even after the tombstone has expired", async () => {
  const { first } = await onLanes();
  await next(first);
  await undo(first);
  held.skewMs = 31 * 86_400_000;
  const second = await next(first);
  expect([second.version, (await now(first)).series.next]).toEqual([2, second.id]);
});

test("a lane that has gone to another party stays theirs", async () => {
  const { alley, first } = await onLanes();
  await next(first);
  const other = await alley.start({ players: ["Cy"], lanes: [2] });
  await undo(first);
  expect(await lanesAt(alley)).toEqual([first.id, other.id, undefined]);
  await next(first);
  await move(alley, first, [3]);
  await undo(first);
  expect(await lanesAt(alley)).toEqual([undefined, other.id, first.id]);
});

test("an undone game uses up no sold game, and games that were sold on it stay sold", async () => {
  const { first } = await onLanes({ maxGames: 2 });
  await api.change(await next(first), "PATCH", "", { maxGames: 3 });
  await undo(first);
  expect(await next(first)).toMatchObject({ maxGames: 3, series: { number: 2 } });
});

test("a latecomer's claim and token end with the game, and other people's go on", async () => {
  const { first } = await onLanes();
  const second = await next(first, { latecomers: [{ name: "Bob" }] });
  const bob = await api.openAccount("Bob");
  const tokens = [
    await api.invited(second, { player: 1 }),
    (await bob.claim(second, 2)).body.scorerToken,
    bob.token,
  ];
  await undo(first);
  await next(first, { latecomers: [{ name: "Cy" }] });
  expect(await held.deliverStream()).toBe(true);
  expect([(await now(second)).claimed, await listOf(bob)]).toEqual([undefined, []]);
  const statuses = [];
  for (const token of tokens) statuses.push((await api.bowl(second, { pins: 10 }, { token })).status);
  expect(statuses).toEqual([200, 403, 403]);
});

test("a game whose balls were all taken back leaves no result behind", async () => {
  const ann = await api.openAccount("Ann");
  const first = await ann.start({ players: [{ me: true, total: 100 }] });
  const second = await next(first);
  await bowlWholeGame(api, second, { 1: 8 });
  await held.deliverStream();
  await post(second, "/undo");
  await undo(first);
  await next(first, { players: [{ player: 1, total: 70 }] });
  expect(await held.deliverStream()).toBe(true);
  expect(await totalsOf(ann)).toEqual([70, 100]);
});

test("a match keeps its totals, and the lineups that were given for the undone game", async () => {
  const league = await openLeague(api, { alley: await api.openAlley() });
  const { body: first } = await league.start();
  await bowlWholeGame(api, first, { 1: 9, 2: 8, 3: 7, 4: 6 });
  await next(first);
  await league.lineUp([{ team: 1, lines: [{ member: 9 }, { member: 2 }] }]);
  await undo(first);
  const second = await next(first);
  expect(second.players.map(({ name }) => name)).toEqual(["Ivy", "Bob", "Cy", "Di"]);
  await bowlWholeGame(api, second, { 1: 5, 2: 4, 3: 3, 4: 2 });
  expect(await held.deliverStream()).toBe(true);
  expect(totalsIn(await league.side(1, 1))).toEqual([
    [90, 50],
    [80, 40],
  ]);
});
