// Watches, outboxes and feeds when their service goes back to an earlier state, as it does when it is restored.

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BatchWriteItemCommand } from "@aws-sdk/client-dynamodb";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { PinfallClient } from "../../clients/client/index.ts";
import { watchSeries } from "../../clients/client/watch-series.ts";
import { Feed } from "../../clients/feed/feed.ts";
import { clearAside } from "../../clients/terminal/feed.ts";
import { SCORE_ONLY } from "../../domain/alley/ended-access.ts";
import { TABLE_NAME } from "../../infra/local/database.ts";
import { createGateway, routeRequests } from "../../infra/local/gateway.ts";
import { listen } from "../../infra/local/listen.ts";
import { apiHandlers } from "../../infra/local/service.ts";
import { useHeldService } from "../harness/held-service.ts";
import { counts, marksIn, newPhone, phoneStorage } from "../harness/phone.ts";
import { hire } from "../harness/staff.ts";

const held = useHeldService();
const { api } = held;
const NEVER = 6_000_000;
const DAY_MS = 86_400_000;
const WAIT = { timeout: 20_000, interval: 5 };
const client = () => new PinfallClient({ url: api.url() });
const named = (...names) => names.map((name) => ({ name }));
const stored = async ({ id }) => marksIn(await client().getGame(id));

async function bowl({ id, token }, ...rolls) {
  for (const pins of rolls) await client().bowl({ id, token }, { pins });
  await held.deliverStream();
}

/** Copies the table, and returns a function that puts the copy back. */
async function backUp() {
  const write = (request) =>
    held.database.dynamo.send(new BatchWriteItemCommand({ RequestItems: { [TABLE_NAME]: [request] } }));
  await held.deliverStream();
  const copy = (await held.items()).filter(({ sk }) => !sk.S.startsWith("watcher#"));
  return async () => {
    await held.deliverStream();
    for (const { pk, sk } of await held.items())
      if (!copy.some((item) => item.pk.S === pk.S && item.sk.S === sk.S))
        await write({ DeleteRequest: { Key: { pk, sk } } });
    for (const Item of copy) await write({ PutRequest: { Item } });
  };
}

/** Watches lane 1 or its game. `seen.total` is the first player's total. */
function watch(kind, alley, game, settings = {}) {
  const seen = { rewinds: 0, alleyChanges: 0, sockets: [] };
  class Tracked extends WebSocket {
    index = seen.sockets.push(this);
  }
  const learn = (shown) => Object.assign(seen, { total: shown?.players?.[0].total });
  const options = {
    WebSocket: Tracked,
    pollMs: NEVER,
    onGame: learn,
    onChange: (watched) => learn(watched.game),
    onLane: (lane) => learn(lane.game),
    onBoard: (board) => learn(Object.assign(seen, { board }).board.lanes[0]),
    onStatus: (status) => Object.assign(seen, { status }),
    onRewind: () => seen.rewinds++,
    onAlleyChange: () => seen.alleyChanges++,
    onGone: () => Object.assign(seen, { gone: true }),
    ...settings,
  };
  const start = {
    game: () => client().watch(game.id, options),
    series: () => watchSeries(client(), game.id, options),
    lane: () => client().alleys.watchLane(alley.lanes.at(settings.lane ?? 0).laneId, options),
    board: () => client().alleys.watchBoard(alley.boardId, options),
  };
  onTestFinished(start[kind]());
  return Object.assign(seen, {
    has: (wanted) => vi.waitFor(() => expect(seen).toMatchObject(wanted), WAIT),
    reconnect: () => seen.sockets.at(-1).terminate(),
  });
}

async function onLane(...names) {
  const alley = await client().alleys.create({ name: "Star Lanes", laneCount: 2 });
  const start = (...players) => client().alleys.createGame(alley, { players: named(...players), lanes: [1] });
  return { alley, start, game: await start(...names) };
}

describe.each(["game", "series", "lane", "board"])("the watch of a %s", (kind) => {
  test.each([
    ["an earlier version", []],
    ["other balls under its version", [2]],
  ])("follows the service to %s, and goes on from there", async (_, since) => {
    const { alley, game } = await onLane("Ann");
    await bowl(game, 1);
    const restore = await backUp();
    await bowl(game, 7);
    const seen = watch(kind, alley, game);
    await seen.has({ total: 8, status: "live" });
    await restore();
    await bowl(game, ...since);
    seen.reconnect();
    const total = 1 + (since[0] ?? 0);
    await seen.has({ total, rewinds: 1, status: "live" });
    await bowl(game, 3);
    await seen.has({ total: total + 3, rewinds: 1 });
  });
});

test("a watch that only polls is not kept on a reused version by 304s", async () => {
  const { alley, game } = await onLane("Ann");
  const restore = await backUp();
  await bowl(game, 7);
  const page = { hidden: true };
  const seen = watch("game", alley, game, { WebSocket: null, pollMs: 10, isHidden: () => page.hidden });
  await seen.has({ total: 7 });
  await restore();
  await bowl(game, 2);
  page.hidden = false;
  await seen.has({ total: 2 });
});

test.each(["series", "lane", "board"])(
  "the watch of a %s goes back from a next game that is lost",
  async (kind) => {
    const { alley, game } = await onLane("Ann");
    await bowl(game, 4);
    const restore = await backUp();
    await client().end({ id: game.id, token: game.token });
    await bowl(await client().next({ id: game.id, token: game.token }), 9);
    const seen = watch(kind, alley, game);
    await seen.has({ total: 9, status: "live" });
    await restore();
    seen.reconnect();
    await seen.has({ total: 4 });
  },
);

test("a board hears of its alley's name and lanes, and a removed lane's watch ends", async () => {
  const { alley } = await onLane("Ann");
  const [board, lane] = [watch("board", alley), watch("lane", alley, undefined, { lane: 1 })];
  for (const seen of [board, lane]) await seen.has({ status: "live" });
  for (const [name, laneCount] of [
    ["Moon Lanes", 2],
    ["Moon Lanes", 1],
    ["Sun Lanes", 3],
  ]) {
    const before = board.alleyChanges;
    await client().alleys.update({ id: alley.id, token: alley.token }, { name, laneCount });
    await held.deliverStream();
    await board.has({ board: { name, lanes: { length: laneCount } }, rewinds: 0, sockets: { length: 1 } });
    expect(board.alleyChanges).toBeGreaterThan(before);
  }
  await lane.has({ gone: true });
});

describe("an outbox", () => {
  async function phoneOn(game, how = "open", url = api.url()) {
    const phone = newPhone(url);
    await phone[how](game);
    onTestFinished(() => phone.outbox.close());
    await phone.connect();
    return phone;
  }
  const enter = async (phone, ...rolls) => {
    await phone.outbox.bowl(...counts(...rolls));
    return phone.outbox.flush();
  };

  test("keeps the balls of a game whose sale was lost, and puts them back once it is sold again", async () => {
    const { alley, game } = await onLane("Ann");
    const sell = (maxGames) => client().changeGame({ id: game.id, token: alley.token }, { maxGames });
    await sell(1);
    const phone = await phoneOn(game);
    await enter(phone, ...Array(12).fill(10));
    const restore = await backUp();
    await sell(2);
    await client().alleys.setLane(alley, 2, game.id);
    await phone.connect();
    await phone.outbox.next();
    await enter(phone, 7, 2);
    await restore();
    expect(await phone.connect()).toMatchObject({ waitingBalls: 2, conflict: { code: "series-over" } });
    await sell(2);
    const { game: second, waiting } = await phone.connect();
    expect([waiting, second.lanes, await stored(second)]).toEqual([0, [1], ["72"]]);
  });

  test.each([
    ["a read", (phone) => phone.connect(), ["X 72", "81 3"]],
    ["its next ball", (phone) => enter(phone, 4), ["X 72", "81 34"]],
    ["a push", async (phone, { id }) => phone.outbox.update(await client().getGame(id)), ["X 72", "81 3"]],
  ])("that learns of the loss from %s puts the balls back, and says so", async (_, learn, marks) => {
    const { game } = await onLane("Ann", "Bob");
    const phone = await phoneOn(game);
    await enter(phone, 10, 8);
    const restore = await backUp();
    await enter(phone, 1, 7, 2, 3);
    await restore();
    await learn(phone, game);
    expect(await phone.outbox.flush()).toMatchObject({
      waiting: 0,
      notices: [expect.stringMatching(/lost 4 balls/)],
    });
    expect(await stored(game)).toEqual(marks);
  });

  test("and another that knows the same balls store each once", async () => {
    const { game } = await onLane("Ann", "Bob");
    const restore = await backUp();
    await bowl(game, 10, 8, 1, 7);
    const phones = [await phoneOn(game), await phoneOn(game)];
    await restore();
    await Promise.all(phones.map((phone) => phone.connect()));
    for (const phone of phones) expect(marksIn((await phone.connect()).game)).toEqual(["X 7", "81"]);
    expect(await stored(game)).toEqual(["X 7", "81"]);
  });

  test("asks about a frame that has been bowled differently under the same version", async () => {
    const { game } = await onLane("Ann", "Bob");
    const phone = await phoneOn(game);
    const restore = await backUp();
    await enter(phone, 10, 8);
    await restore();
    await bowl(game, 3);
    const { conflict } = await enter(phone, 1);
    expect(conflict.disputes).toMatchObject([
      { name: "Ann", frame: 1, mine: [{ pins: 10 }], theirs: [{ pins: 3 }] },
    ]);
    await phone.outbox.choose(conflict.disputes[0], "mine");
    await phone.outbox.flush();
    expect(await stored(game)).toEqual(["X", "81"]);
  });

  test("gives a lost latecomer's balls to nobody who has taken their seat", async () => {
    const { game } = await onLane("Ann");
    const phone = await phoneOn(game);
    const restore = await backUp();
    await phone.outbox.addPlayer({ name: "Mei", handicap: 20 });
    await enter(phone, 10, 7, 2);
    await restore();
    await client().addPlayer({ id: game.id, token: game.token }, { name: "Raj" });
    const { held: heldBack } = await phone.connect();
    expect(heldBack.detail).toMatch(/2 balls will go in once ball 1 of Raj's frame 1/);
    await enter(phone, 1, 1);
    const { players } = await client().getGame(game.id);
    expect(players).toMatchObject([
      { total: 10 },
      { name: "Raj", total: 2 },
      { name: "Mei", handicap: 20, total: 9 },
    ]);
  });

  test.each(["open", "create"])(
    "from %s puts back an early end and two later games, or the whole series",
    async (how) => {
      const first = how === "open" && (await onLane("Ann", "Bob")).game;
      const restore = await backUp();
      const phone = await phoneOn(first || { players: named("Ann", "Bob") }, how);
      await enter(phone, 10, 8);
      await phone.outbox.end();
      await phone.outbox.next({ latecomers: named("Mei") });
      await enter(phone, 10, 10, 4);
      await phone.outbox.end();
      await phone.outbox.next({ sitOut: [2] });
      const { games } = await enter(phone, 5);
      await restore();
      expect(await phone.connect()).toMatchObject({ waiting: 0, gone: [] });
      expect(await Promise.all(games.map(stored))).toEqual([
        ["X", "8"],
        ["X", "X", "4"],
        ["5", ""],
      ]);
    },
  );

  test("does not bring back a game that was deleted, and finds it again if the service does", async () => {
    const phone = await phoneOn({ players: named("Ann") }, "create");
    const { game } = await enter(phone, 7);
    const restore = await backUp();
    await client().deleteGame(game);
    expect(await phone.connect()).toMatchObject({ deleted: true, waiting: 0 });
    await restore();
    expect(await phone.connect()).toMatchObject({ deleted: false, notices: [] });
  });

  test("does not put back a ball that was taken back before the game was deleted", async () => {
    const { game } = await onLane("Ann");
    const phone = await phoneOn(game);
    const ticket = { id: game.id, token: game.token };
    await enter(phone, 7);
    await client().takeBack(ticket, { player: 1 });
    const restore = await backUp();
    await client().deleteGame(ticket);
    await phone.connect();
    await restore();
    expect(await phone.connect()).toMatchObject({
      notices: ["Another phone emptied Ann's frame 1, which was 7."],
    });
    expect(await stored(game)).toEqual([""]);
  });

  test("does not bring back a game that was deleted long ago, and is dated in the future", async () => {
    const playedAt = new Date(Date.now() + 60 * DAY_MS).toISOString();
    const phone = await phoneOn({ players: named("Ann"), playedAt }, "create");
    await client().deleteGame((await enter(phone, 7)).game);
    held.skewMs = 31 * DAY_MS;
    expect(await phone.connect()).toMatchObject({ deleted: true });
  });

  test("does not bring back a game that has expired, and is dated today", async () => {
    const handlers = apiHandlers({ ...held.services, retentionDays: 1 });
    const gateway = await listen(routeRequests(createGateway(), handlers), 0, "127.0.0.1");
    onTestFinished(gateway.stop);
    held.skewMs = -2 * DAY_MS;
    const phone = await phoneOn(
      { players: named("Ann"), playedAt: new Date().toISOString() },
      "create",
      gateway.url,
    );
    await enter(phone, 7);
    held.skewMs = 0;
    expect(await phone.connect()).toMatchObject({ deleted: true });
  });

  test("does not add a player a second time because their new name was lost", async () => {
    const { game } = await onLane("Ann", "Bob");
    const restore = await backUp();
    await client().changePlayer(game, 2, { name: "Rob" });
    await bowl(game, 10, 8, 1);
    const phone = await phoneOn({ id: game.id, token: game.token });
    await restore();
    expect(await phone.connect()).toMatchObject({ waiting: 0 });
    expect(await stored(game)).toEqual(["X", "81"]);
  });

  test("that has forgotten a lost game's names adds nobody when another creates the game again", async () => {
    const restore = await backUp();
    const creator = await phoneOn({ players: named("Ann", "Bob") }, "create");
    await creator.outbox.addPlayer({ name: "Mei" });
    const { game } = await enter(creator, 10);
    const other = await phoneOn(game);
    await enter(other, 8, 1);
    await enter(other, 7);
    await restore();
    expect(await other.connect()).toMatchObject({ deleted: true });
    await creator.connect();
    expect(await other.connect()).toMatchObject({ deleted: false, waiting: 0 });
    expect(await stored(game)).toEqual(["X", "81", "7"]);
  });

  test("takes code that cannot be fetched for a lost network, and keeps its balls", async () => {
    const outdir = mkdtempSync(join(tmpdir(), "pinfall-chunks-"));
    onTestFinished(() => rmSync(outdir, { recursive: true }));
    const entryPoints = ["clients/client/index.ts"];
    await build({
      entryPoints,
      outdir,
      bundle: true,
      splitting: true,
      format: "esm",
      outExtension: { ".js": ".mjs" },
    });
    for (const file of readdirSync(outdir)) if (file.startsWith("gaps-")) rmSync(join(outdir, file));
    const bundled = await import(join(outdir, "index.mjs"));
    const { game } = await onLane("Ann");
    const outbox = await bundled.Outbox.open(
      new bundled.PinfallClient({ url: api.url() }),
      phoneStorage(),
      game,
    );
    onTestFinished(() => outbox.close());
    await client().deleteGame(game);
    await outbox.refresh();
    await outbox.bowl(...counts(7));
    expect(await outbox.flush()).toMatchObject({ offline: true, waitingBalls: 1 });
  });

  test("that scores for one player leaves the others' balls to their phones", async () => {
    const { game } = await onLane("Ann", "Bob");
    const { code } = await client().invite(game, { player: 2 });
    const joined = await client().join(code);
    const restore = await backUp();
    await bowl(game, 10);
    const phone = await phoneOn({ id: game.id, token: joined.scorerToken });
    await enter(phone, 8, 1);
    await restore();
    expect(await phone.connect()).toMatchObject({ conflict: undefined, held: { count: 2 } });
    await bowl(game, 10);
    await phone.connect();
    expect(await stored(game)).toEqual(["X", "81"]);
  });
});

test("an outbox whose token may not use the API's undo sends a correction in its place", async () => {
  const { game } = await onLane("Ann", "Bob");
  const { scorerToken } = await client().join((await client().invite(game, { player: 1 })).code);
  const phone = newPhone(api.url());
  const outbox = await phone.open({ id: game.id, token: scorerToken });
  onTestFinished(() => outbox.close());
  await outbox.bowl(...counts(7, 2));
  await outbox.correct({ player: 1, frame: 1 }, { notation: "81" });
  await outbox.flush();
  await outbox.undo();
  expect(await outbox.flush()).toMatchObject({ waiting: 0, conflict: undefined });
  expect(await stored(game)).toEqual(["72", ""]);
});

test("an outbox whose starter has lost access undoes balls and corrections, and scores on past what it cannot undo", async () => {
  const alley = await api.openAlley();
  const desk = await hire(api, alley, "desk");
  const game = await desk.start({ players: [{ name: "Ann", notation: "X X X X X X X X X" }], lanes: [1] });
  const outbox = await newPhone(api.url()).open(game);
  onTestFinished(() => outbox.close());
  const send = (change) => change.then(() => outbox.flush());
  await alley.at("DELETE", `/staff/${desk.staffId}`);
  await send(outbox.bowl(...counts(7)));
  await send(outbox.correct({ player: 1, frame: 1 }, { notation: "81" }));
  for (const _ of [1, 2]) expect(await send(outbox.undo())).toMatchObject({ waiting: 0, conflict: undefined });
  expect(await stored(game)).toEqual(["X X X X X X X X X"]);
  await send(outbox.bowl(...counts(7, 2)));
  const { game: second } = await send(outbox.next());
  expect((await send(outbox.undo())).conflict.detail).toBe(SCORE_ONLY);
  await send(outbox.discard());
  await send(outbox.bowl(...counts(4)));
  expect(await stored(second)).toEqual(["4"]);
});

describe("a feed", () => {
  /** Ann has a strike in the backup. Bob's 8 and 1 are then fed and lost, and Ann's 7 comes after the restore. */
  async function feedAfterLoss() {
    const party = await onLane("Ann", "Bob");
    const { token } = await client().alleys.createLaneToken(party.alley, 1);
    const lane = { laneId: party.alley.lanes[0].laneId, token };
    const [storage, troubles] = [phoneStorage(), []];
    const open = async () => {
      const onTrouble = (reason) => troubles.push(reason);
      const feed = await Feed.open({ client: client(), storage, lane, watch: { pollMs: NEVER }, onTrouble });
      onTestFinished(() => feed.close());
      return feed;
    };
    const feed = await open();
    const send = (text) => feed.enter(text).then(() => feed.drain());
    await send("10");
    const restore = await backUp();
    for (const text of ["8", "1"]) await send(text);
    await restore();
    await feed.enter("7");
    await vi.waitFor(() => expect(troubles).toEqual([expect.stringMatching(/has lost balls/)]), WAIT);
    await send("2");
    await feed.close();
    expect(await stored(party.game)).toEqual(["X", ""]);
    return { ...party, open, storage, lane };
  }

  test("holds its balls, even across a restart, and goes on once the lost balls are back", async () => {
    const { game, open } = await feedAfterLoss();
    await bowl(game, 8);
    const feed = await open();
    await bowl(game, 1);
    await expect.poll(() => stored(game), WAIT).toEqual(["X 72", "81"]);
    await feed.drain();
    expect(feed.aside).toEqual([]);
  });

  test("that was stopped during the restore reports the lost balls as soon as it starts", async () => {
    const { alley } = await onLane("Ann");
    const lane = { laneId: alley.lanes[0].laneId, ...(await client().alleys.createLaneToken(alley, 1)) };
    const options = { client: client(), storage: phoneStorage(), lane, watch: { pollMs: NEVER } };
    const [restore, before] = [await backUp(), await Feed.open(options)];
    await before.enter("8").then(() => before.drain());
    await before.close().then(restore);
    const feed = await Feed.open(options);
    onTestFinished(() => feed.close());
    await expect.poll(async () => (await client().alleys.getLane(lane.laneId)).heldBalls, WAIT).toBe(1);
  });

  test("shows the desk the lost balls with their places, ahead of the later ones", async () => {
    const { alley } = await feedAfterLoss();
    expect((await client().heldBalls.list(alley, 1)).balls).toMatchObject([
      { text: "8", state: "held", place: { player: 2, frame: 1, ball: 1 } },
      { text: "1", state: "held", place: { player: 2, frame: 1, ball: 2 } },
      { text: "7", state: "held" },
      { text: "2", state: "held" },
    ]);
  });

  test.each([
    [
      "they are entered by hand too",
      ({ game }) => bowl(game, 8, 1, 7, 2).then(() => game),
      ["X 72", "81"],
      "725",
    ],
    ["another game takes the lane", ({ start }) => start("Cy"), ["5"], "8172"],
  ])("leaves the balls that it held to the desk if %s", async (_, act, marks, aside) => {
    const party = await feedAfterLoss();
    const game = await act(party);
    const feed = await party.open();
    await feed.drain();
    await feed.enter("5").then(() => feed.drain());
    expect([await stored(game), feed.aside.map(({ text }) => text)]).toEqual([marks, [...aside]]);
  });

  test("goes on from where the game is after --clear-aside, which lists what it held", async () => {
    const { game, open, storage, lane } = await feedAfterLoss();
    const lines = [];
    await clearAside(storage, lane.laneId, { say: (line) => lines.push(line[0]) });
    const feed = await open();
    await feed.enter("5").then(() => feed.drain());
    expect([lines, await stored(game)]).toEqual([
      ["8", "1", "7", "2"],
      ["X", "5"],
    ]);
  });
});
