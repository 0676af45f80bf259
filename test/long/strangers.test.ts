// What callers without a token can cost: the write units of a watch, including the stream's work, and large
// responses.

import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Meter } from "../../bench/meter.ts";
import { rollsFor, startRig } from "../../bench/rig.ts";
import { caller } from "../harness/caller.ts";
import { openSocket } from "../harness/socket.ts";

let rig = null;
const api = caller(() => rig.service.url);
beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig.stop());

/**
 * Starts a game of five regulars on lane 1, and bowls it one ball at a time, so that its item is as large as a
 * real game's.
 */
async function regularsAfter(rolls) {
  const alley = await api.openAlley();
  const players = [];
  for (const name of ["Jennifer", "Austin", "Mei", "Omar", "Zoë"])
    players.push({ bowlerId: (await alley.addBowler(name)).id });
  const game = await alley.start({ players, lanes: [1] });
  for (const pins of rolls) await rig.client.bowl({ id: game.id, token: game.token }, { pins });
  return { game, ids: { game: game.id, lane: alley.lanes[0].laneId, board: alley.boardId } };
}

async function usageOfWatch(socket, topic) {
  socket.heard.length = 0;
  const { writes, invocations } = await new Meter(rig).measure(() =>
    socket.ask({ action: "watch", ...topic }, ({ type }) => type !== "lane"),
  );
  return { writes, wakes: invocations };
}

const versionIn = (push) => push.game?.version ?? push.lanes?.[0].gameVersion;

describe.each(["game", "lane", "board"])("watching a %s", (kind) => {
  test("that is unknown writes nothing", async () => {
    const deleted = await api.start();
    await api.remove(deleted);
    const socket = await openSocket(deleted);
    for (const id of [deleted.id, [...deleted.id].reverse().join("")]) {
      expect(await usageOfWatch(socket, { [kind]: id })).toEqual({ writes: 0, wakes: 0 });
      expect(socket.heard).toEqual([{ type: "gone", id }]);
    }
  });

  test("where five regulars have finished takes one unit at first and then none, and a change is still pushed", async () => {
    const { game, ids } = await regularsAfter(rollsFor(5));
    const socket = await openSocket(game);
    expect(await usageOfWatch(socket, { [kind]: ids[kind] })).toEqual({ writes: 1, wakes: 0 });
    expect(await usageOfWatch(socket, { [kind]: ids[kind] })).toEqual({ writes: 0, wakes: 0 });
    await api.change(game, "POST", "/undo");
    await socket.hears((push) => versionIn(push) === 96);
  });

  test("in play writes the game for the first watcher alone, however it has changed since", async () => {
    const { game, ids } = await regularsAfter([7]);
    const [one, other] = [await openSocket(game), await openSocket(game)];
    expect(await usageOfWatch(one, { [kind]: ids[kind] })).toEqual({ writes: 2, wakes: 1 });
    await api.bowlAll(game, [1]);
    await one.hears((push) => versionIn(push) === 2);
    expect(await usageOfWatch(one, { [kind]: ids[kind] })).toEqual({ writes: 0, wakes: 0 });
    expect(await usageOfWatch(other, { [kind]: ids[kind] })).toEqual({ writes: 1, wakes: 0 });
    await api.bowlAll(game, [1]);
    for (const socket of [one, other]) await socket.hears((push) => versionIn(push) === 3);
  });
});

describe("a board", () => {
  const crowd = (count) => Array.from({ length: count }, (_, index) => `${"山".repeat(36)}${index}`);
  const read = async ({ boardId }) => (await api.send("GET", `/v1/boards/${boardId}`)).body.lanes;

  test("reads a game once for all its lanes, and stops repeating its players at 128 KB", async () => {
    const alley = await api.openAlley(40);
    const game = await alley.start({ players: crowd(100), lanes: alley.lanes.map(({ number }) => number) });
    const { reads } = await new Meter(rig).measure(() => read(alley));
    // The board, the alley, the floor, the bookings and the waiting list take a read unit each, and the game takes four.
    expect(reads).toBe(5 + 4);
    const lanes = await read(alley);
    expect(lanes).toMatchObject(Array(40).fill({ gameId: game.id, gameVersion: 0, frame: 1 }));
    expect(lanes.map(({ players }) => players?.length)).toEqual([...Array(9).fill(100), ...Array(31)]);
  });

  test("stops reading at 640 KB, and still names every lane's game", async () => {
    const alley = await api.openAlley(60);
    const ids = [];
    for (const { number } of alley.lanes)
      ids.push((await alley.start({ players: crowd(100), lanes: [number] })).id);
    const lanes = await read(alley);
    expect(lanes.map(({ gameId }) => gameId)).toEqual(ids);
    expect(lanes.filter(({ status }) => status)).toHaveLength(54);
  });

  test("has every player of 200 lanes with eight on each", async () => {
    const alley = await api.openAlley(200);
    const players = Array.from({ length: 8 }, (_, index) => ({
      name: `Christopher Smith ${index}`,
      handicap: 100,
    }));
    await alley.start({ players, lanes: alley.lanes.map(({ number }) => number) });
    expect((await read(alley)).flatMap((lane) => lane.players)).toMatchObject(Array(200).fill(players).flat());
  });
});

test("a game's history comes in pages of at most 256 KB, with every event", async () => {
  const game = await api.start(Array.from({ length: 100 }, (_, index) => `Player ${index}`));
  const bowls = Array(300).fill({ standing: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] });
  for (let times = 0; times < 10; times++) {
    await api.change(game, "POST", "/bowls/batch", { bowls });
    await api.change(game, "POST", "/undo");
  }
  const first = await api.change(game, "GET", "/events");
  const second = await api.change(game, "GET", `/events?cursor=${first.body.next}`);
  expect(first.text.length).toBeLessThan(257 * 1024);
  expect(second.body.next).toBeUndefined();
  expect([...first.body.items, ...second.body.items].map(({ version }) => version)).toEqual(
    Array.from({ length: 20 }, (_, index) => index + 1),
  );
});
