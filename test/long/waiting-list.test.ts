// The waiting list: its routes, seating from it, and what the board and its watchers see.

import { randomUUID } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { PinfallClient } from "../../clients/client/index.ts";
import { added, HOUR_MS, hoursFromNow, namesAt, waitingOnBoard } from "../harness/bookings.ts";
import { expectProblem } from "../harness/caller.ts";
import { listedAt, shownAt } from "../harness/floor.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";

const held = useHeldService();
const { api } = held;
const hour = hoursFromNow();

const wait = (alley, name, more, options) => added(alley, "/waiting", { name, players: 4, ...more }, options);
const remove = (alley, { id }, options) => alley.at("DELETE", `/waiting/${id}`, undefined, options);
const waiting = (alley) => namesAt(alley, "/waiting");
const seat = (alley, { id }, lanes, options) =>
  alley.at("POST", "/games", { players: ["P"], lanes, waitingId: id }, options);
const writeOf = (sortKey) => (call) => isWrite(call) && sortKeyOf(call) === sortKey;

test("parties wait oldest first, and one that was removed can have its place back", async () => {
  const alley = await api.openAlley();
  const [, second] = [await wait(alley, "A"), await wait(alley, "B"), await wait(alley, "C", { players: 2 })];
  expect((await remove(alley, second)).status).toBe(204);
  expectProblem(await remove(alley, second), 404, "not-found");
  expect(await waitingOnBoard(alley)).toEqual([
    { name: "A", players: 4 },
    { name: "C", players: 2 },
  ]);
  await wait(alley, "B", { since: second.since });
  const { next } = (await alley.at("GET", "/waiting?limit=1")).body;
  expect([await waiting(alley), await namesAt(alley, `/waiting?cursor=${next}`)]).toEqual(["ABC", "BC"]);
  for (const since of [hour(-7), hour(1)])
    expectProblem(await alley.at("POST", "/waiting", { name: "D", players: 1, since }), 400, "invalid-request");
});

test("a retry neither doubles an entry nor brings it back", async () => {
  const alley = await api.openAlley();
  const [key, removal] = [randomUUID(), randomUUID()];
  const entry = await wait(alley, "A", {}, { key });
  expect(await wait(alley, "A", {}, { key })).toEqual(entry);
  for (const _ of ["first", "retry"]) expect((await remove(alley, entry, { key: removal })).status).toBe(204);
  expectProblem(await alley.at("POST", "/waiting", { name: "A", players: 4 }, { key }), 422, "key-reused");
  expect(await waiting(alley)).toBe("");
});

test("an entry that nobody removed is gone by morning", async () => {
  const alley = await api.openAlley();
  const entry = await wait(alley, "A");
  held.skewMs = 7 * HOUR_MS;
  expect([await waiting(alley), await waitingOnBoard(alley)]).toEqual(["", []]);
  expectProblem(await seat(alley, entry, [1]), 404, "not-found");
});

describe("seating a waiting party", () => {
  test("names it and removes its entry, unless the start is refused", async () => {
    const alley = await api.openAlley();
    const entry = await wait(alley, "Okafor");
    await alley.at("PATCH", "/lanes/1", { closed: true });
    expectProblem(await seat(alley, entry, [1]), 409, "lane-busy");
    expectProblem(await seat(alley, entry, []), 400, "invalid-request", /lanes/);
    expect(await waiting(alley)).toBe("Okafor");
    const key = randomUUID();
    for (const _ of ["first", "retry"])
      expect((await seat(alley, entry, [2], { key })).body.party).toBe("Okafor");
    expectProblem(await seat(alley, entry, [3]), 404, "not-found", /no longer waiting/);
    expect([await waiting(alley), await shownAt(alley)]).toEqual(["", "-P--"]);
  });

  test.each(["game", "floor", "waiting"])(
    "happens once if another desk acts before the write of %s",
    async (item) => {
      const alley = await api.openAlley(2);
      const entry = await wait(alley, "A");
      let quick = {};
      const otherDesk = async () => (quick = await seat(alley, entry, [2]));
      const slow = await held.overtake(writeOf(item), otherDesk, () => seat(alley, entry, [1]));
      await held.deliverStream();
      expect([slow.status, quick.status].sort()).toEqual([201, 404]);
      expect([await shownAt(alley), await waiting(alley)]).toEqual([slow.status === 201 ? "P-" : "-P", ""]);
      expect(await listedAt(alley)).toHaveLength(1);
    },
  );

  test("succeeds for a request that its own retry overtakes", async () => {
    const alley = await api.openAlley();
    const entry = await wait(alley, "A");
    const key = randomUUID();
    const send = () => seat(alley, entry, [1], { key });
    const answer = await held.overtake((call) => sortKeyOf(call) === "waiting", send, send);
    expect([answer.status, answer.body.party]).toEqual([201, "A"]);
  });
});

describe("a board's watcher", () => {
  async function watching(settings, clientOptions) {
    const client = new PinfallClient({ url: api.url(), ...clientOptions });
    const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 2 });
    const seen = { alleyChanges: 0 };
    const stop = client.alleys.watchBoard(alley.boardId, {
      WebSocket,
      onBoard: (board) => Object.assign(seen, { names: board.waiting.map(({ name }) => name).join("") }),
      onStatus: (status) => Object.assign(seen, { status }),
      onAlleyChange: () => seen.alleyChanges++,
      ...settings,
    });
    onTestFinished(stop);
    const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 5 });
    await until(() => seen.status === "live");
    return { client, alley, seen, until };
  }

  test("is pushed each change to the list and to the bookings", async () => {
    const { client, alley, seen, until } = await watching();
    const { id } = await client.waiting.add(alley, { name: "A", players: 2 });
    await client.waiting.add(alley, { name: "B", players: 2 });
    await held.deliverStream();
    await until(() => seen.names === "AB");
    await client.alleys.createGame(alley, { players: [{ name: "P" }], lanes: [1], waitingId: id });
    await held.deliverStream();
    await until(() => seen.names === "B");
    const before = seen.alleyChanges;
    const booking = await client.bookings.create(alley, {
      name: "C",
      lanes: [1],
      from: hour(1),
      until: hour(2),
    });
    await held.deliverStream();
    await until(() => seen.alleyChanges > before);
    await expect(client.bookings.remove(alley, booking.id, { version: 7 })).rejects.toMatchObject({ booking });
  });

  test("drops an entry that has lapsed, of which nothing is pushed", async () => {
    const { client, alley, seen, until } = await watching({ pingMs: 50 });
    await client.waiting.add(alley, { name: "A", players: 2 });
    await held.deliverStream();
    await until(() => seen.names === "A");
    held.skewMs = 7 * HOUR_MS;
    await until(() => seen.names === "");
  });

  test("does not go back to an older list when a slow read arrives last", async () => {
    let release = null;
    const slowOnce = async (url, init) => {
      const response = await fetch(url, init);
      const body = await response.text();
      if (!release && /"waiting":\[\{"name":"A"/.test(body))
        await new Promise((resolve) => (release = resolve));
      return new Response(body, response);
    };
    const { client, alley, seen, until } = await watching({}, { fetch: slowOnce });
    await client.waiting.add(alley, { name: "A", players: 2 });
    await held.deliverStream();
    await until(() => release);
    await client.waiting.add(alley, { name: "B", players: 2 });
    await held.deliverStream();
    await until(() => seen.names === "AB");
    release();
    await client.waiting.list(alley);
    expect(seen.names).toBe("AB");
  });
});
