// The outbox, on a network that comes and goes.

import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Outbox, PinfallClient } from "../../clients/client/index.ts";
import { startBadWifi } from "../harness/bad-wifi.ts";
import { counts, phoneStorage } from "../harness/phone.ts";
import { marksOf } from "../harness/rulings.ts";
import { useWatchedService } from "../harness/service.ts";

const { api } = useWatchedService();
let wifi = {};
const client = () => new PinfallClient({ url: wifi.url });
const goOffline = (fault = "drop-request") => Object.assign(wifi, { fault: () => fault });
const stored = async (game) => (await api.read(game)).body.players.map(marksOf);

async function open(game, storage = phoneStorage()) {
  const outbox = await Outbox.open(client(), storage, game);
  onTestFinished(() => outbox.close());
  return outbox;
}

beforeAll(async () => {
  wifi = await startBadWifi(api.url);
});
beforeEach(() => void wifi.reset());
afterAll(() => wifi.stop());

test("a game with a foul, a split, a latecomer, a correction, an undo and a spell offline comes out right", async () => {
  const pinfall = client();
  const storage = phoneStorage();
  let game = await pinfall.createGame({ players: [{ name: "Jennifer" }] });
  game = await pinfall.bowlBatch(game, counts(10, 10, 10));
  game = await pinfall.addPlayer(game, { name: "Austin", handicap: 36 });
  game = await pinfall.bowlBatch(game, counts(9, 0, 9, 0, 9, 0, 10));
  game = await pinfall.correctFrame(game, { player: 1, frame: 4 }, { notation: "7 2" });
  game = await pinfall.undo(await pinfall.bowl(game, { pins: 1 }));

  goOffline();
  const before = await open(game, storage);
  await before.bowl(...counts(9, 0), { standing: [7, 10] }, { standing: [] }, ...counts(9, 0));
  await before.bowl({ foul: true }, ...counts(9, 9, 0));
  expect(await before.flush()).toMatchObject({ offline: true, waiting: 10 });
  await before.close();

  const restarted = await open({ id: game.id, token: game.token }, storage);
  expect(marksOf(restarted.state.game.players[0])).toBe("X X X 72 S8/ F9");
  await restarted.bowl(...counts(10, 9, 0, 7, 3, 9, 0, 9, 0, 9, 0, 10, 10, 8, 9, 0));
  const shown = restarted.state.game;
  wifi.reset();
  await vi.waitUntil(() => restarted.state.waiting === 0, 30_000);

  const { body: final } = await api.read(game);
  expect(final.players[0].frames.map(({ score }) => score)).toEqual([
    30, 57, 76, 85, 95, 104, 124, 143, 152, 180,
  ]);
  expect(final).toMatchObject({ winners: [1], players: [{}, { total: 90, totalWithHandicap: 126 }] });
  expect(shown.players).toEqual(final.players);
  expect((await pinfall.listEvents(game.id, { limit: 6 })).items.map(({ type }) => type)).toEqual([
    "bowls",
    "player-added",
    "bowls",
    "correction",
    "bowls",
    "undo",
  ]);
  expect([...storage.items.values()].join()).not.toContain(game.token);
});

test("a batch is saved with its key before it is sent, so a lost reply and a restart double nothing", async () => {
  const [game, storage] = [await api.start(["Jo"]), phoneStorage()];
  const savedFirst = [];
  wifi.fault = ({ headers }) =>
    savedFirst.push([...storage.items.values()].join().includes(headers["idempotency-key"])) && "drop-reply";
  const first = await open(game, storage);
  await first.bowl({ pins: 3 });
  await first.flush();
  await first.bowl({ pins: 4 });
  await first.close();
  expect([new Set(savedFirst), await stored(game)]).toEqual([new Set([true]), ["3"]]);
  wifi.reset();
  const second = await open({ ...(await api.read(game)).body, token: game.token }, storage);
  expect(await second.flush()).toMatchObject({
    waiting: 0,
    offline: false,
    conflict: undefined,
    game: { version: 2 },
  });
  expect(await stored(game)).toEqual(["34"]);
});

test.each([
  ["theirs", ["X", "72"]],
  ["mine", ["9/", "72"]],
])(
  "when someone else got there first, the app is told, even after a restart, and chooses %s",
  async (choice, marks) => {
    const [game, storage] = [await api.start(), phoneStorage()];
    const outbox = await open(game, storage);
    const told = [];
    outbox.subscribe(({ conflict }) => told.push(conflict?.code));
    await api.bowlAll(game, [10]);
    await outbox.bowl(...counts(9, 1, 7, 2));
    await outbox.flush();
    await outbox.close();
    expect(told).toContain("stale-version");

    const restarted = await open(game, storage);
    const { conflict } = await restarted.flush();
    expect(conflict).toMatchObject({ game: { version: 1 }, bowls: counts(9, 1, 7, 2) });
    await restarted.choose(conflict.disputes[0], choice);
    expect([(await restarted.flush()).conflict, await stored(game)]).toEqual([undefined, marks]);
  },
);

test("balls for a deleted game are not dropped silently", async () => {
  const game = await api.start();
  const outbox = await open(game);
  await api.remove(game);
  await outbox.bowl({ pins: 1 });
  expect((await outbox.flush()).conflict).toMatchObject({
    code: "not-found",
    bowls: [{ pins: 1 }],
  });
  expect(outbox.state.deleted).toBe(true);
  await outbox.discard();
  expect(await outbox.flush()).toMatchObject({ waiting: 0, conflict: undefined, deleted: true });
});

test("a ball that the rules or the storage refuse is not shown, and not sent", async () => {
  const storage = phoneStorage();
  const outbox = await open(await api.start(), storage);
  await expect(outbox.bowl(...counts(7, 7))).rejects.toMatchObject({
    code: "impossible-bowl",
    retriable: false,
  });
  storage.setItem = () => Promise.reject(new Error("The disk is full."));
  await expect(outbox.bowl({ pins: 1 })).rejects.toMatchObject({
    code: "storage",
    message: expect.stringContaining("full"),
  });
  expect([outbox.state.waiting, wifi.requests]).toEqual([0, []]);
});

test("two tabs on one storage add to one queue, which goes in batches of at most 300", async () => {
  const [game, storage] = [await api.start(Array(20).fill("A")), phoneStorage()];
  const [one, other] = [await open(game, storage), await open(game, storage)];
  goOffline();
  await one.bowl(...counts(...Array(350).fill(0)));
  await one.flush();
  await other.bowl({ pins: 5 });
  wifi.reset();
  expect((await other.flush()).game).toMatchObject({ version: 2, last: { pins: 5, frame: 9, player: 16 } });
});

test("an outbox that 0.2.0 saved from a server of 0.1.0, whose games had no series, is delivered", async () => {
  const [game, storage] = [await api.start(["Jo"]), phoneStorage()];
  goOffline();
  const before = await open(game, storage);
  await before.bowl({ pins: 7 });
  await before.close();
  const key = `pinfall.outbox.${game.id}`;
  const saved = JSON.parse(storage.items.get(key));
  delete saved.queue.games[0].confirmed.series;
  storage.items.set(key, JSON.stringify(saved));
  wifi.reset();
  expect((await Outbox.peek(storage, game.id)).game.series).toMatchObject({ number: 1 });
  expect((await (await open({ id: game.id, token: game.token }, storage)).flush()).waiting).toBe(0);
  expect(await stored(game)).toEqual(["7"]);
});

test("a saved outbox that cannot be read is reported and left alone", async () => {
  const [game, storage] = [await api.start(), phoneStorage()];
  storage.items.set(`pinfall.outbox.${game.id}`, "{broken");
  await expect(open(game, storage)).rejects.toThrow(/damaged/);
  expect([...storage.items.values()]).toEqual(["{broken"]);
});

test("two outboxes on one asynchronous storage lose nothing when they save at once", async () => {
  const [game, storage] = [await api.start(["A", "B"], { order: "free" }), phoneStorage()];
  const [one, other] = [await open(game, storage), await open(game, storage)];
  goOffline();
  await Promise.all([one.bowl({ player: 1, pins: 1 }), other.bowl({ player: 2, pins: 2 })]);
  await one.reload();
  expect(one.state.game.players.map(marksOf)).toEqual(["1", "2"]);
});

test.each([
  ["a Wi-Fi filter's 403", { status: 403, headers: { "content-type": "text/html" }, body: "<h1>Blocked</h1>" }],
  ["a proxy's 404", { status: 404, body: '{ "message": "Not Found" }' }],
  ["a sign-in page's JSON", { status: 200, body: '{ "signIn": true }' }],
])("%s is being offline", async (_what, answer) => {
  const game = await api.start();
  const outbox = await open(game);
  goOffline(answer);
  await outbox.bowl({ pins: 4 });
  expect(await outbox.flush()).toMatchObject({ offline: true, waiting: 1, conflict: undefined });
  wifi.reset();
  expect([(await outbox.flush()).waiting, await stored(game)]).toEqual([0, ["4", ""]]);
});

test("a refused token keeps the request, which goes again as it was with a new one", async () => {
  const game = await api.start();
  const outbox = await open({ ...game, token: "cut-off" });
  await outbox.bowl({ pins: 4 });
  expect((await outbox.flush()).conflict).toMatchObject({ code: "wrong-token", creating: false, disputes: [] });
  await outbox.retry(game.scorerToken);
  expect([(await outbox.flush()).conflict, await stored(game)]).toEqual([undefined, ["4", ""]]);
  expect(new Set(wifi.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(1);
});

test("the state is the same object until it changes, and listeners are called only after a change", async () => {
  const game = await api.start();
  const outbox = await open(game);
  const told = [];
  outbox.subscribe((state) => told.push(state));
  const { state } = outbox;
  await outbox.update(game);
  await outbox.update(await api.start(["Somebody else"]));
  expect(await outbox.flush()).toBe(state);
  expect(told).toEqual([]);
  await outbox.update(await api.bowlAll(game, [3]));
  expect(outbox.state).not.toBe(state);
  expect(told[0]).toBe(outbox.state);
});

test("undo does not wait for a request that hangs", async () => {
  const game = await api.start();
  const outbox = await open(game);
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  wifi.fault = () => released;
  await outbox.bowl({ pins: 4 });
  await vi.waitUntil(() => wifi.requests.length > 0);
  expect(await outbox.undo()).toBe(true);
  await outbox.bowl({ pins: 5 });
  expect(marksOf(outbox.state.game.players[0])).toBe("5");
  release();
  expect([(await outbox.flush()).waiting, await stored(game)]).toEqual([0, ["5", ""]]);
});
