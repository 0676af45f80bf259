// An outbox that creates its own game, continues through a series, and is reopened from storage.

import { hash } from "node:crypto";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { Outbox } from "../../clients/client/index.ts";
import { counts, marksIn, phoneStorage } from "../harness/phone.ts";
import { useScorers } from "../harness/scorers.ts";

const PARTY = { players: [{ name: "Ann" }, { name: "Bob", handicap: 10 }] };
const strikes = (count) => counts(...Array(count).fill(10));
const saved = ({ items }) => [...items.values()].join();

describe("on an open deployment", () => {
  const { api, phone, twoPhones, stored } = useScorers();

  test("a deleted game is named in `gone`, and leaves the totals", async () => {
    const here = phone();
    const outbox = await here.create({ players: [{ name: "Ann" }] });
    await outbox.bowl(...strikes(12));
    await outbox.next();
    await outbox.bowl({ pins: 7 });
    const { games, tokens } = await here.connect();
    await here.client.deleteGame({ id: games[0].id, token: tokens.token });
    const { gone, deleted, series } = await here.connect();
    expect([gone, deleted, series.players[0].total]).toEqual([[games[0].id], false, 7]);
  });

  test("a whole evening with no signal arrives once, though every first reply is lost", async () => {
    const here = phone().go("offline");
    const outbox = await here.create(PARTY);
    const { playedAt } = outbox.state.game;
    await outbox.bowl(...strikes(24));
    await outbox.next();
    await outbox.addPlayer({ name: "Mei" });
    await outbox.bowl(...counts(7, 2, 10, 5, 4));
    await outbox.end();
    await outbox.next();
    await outbox.bowl({ pins: 3 });
    const { series, stored: isStored, tokens } = outbox.state;
    expect([isStored, tokens, series.players.map(({ total }) => total)]).toEqual([
      false,
      undefined,
      [312, 310, 9],
    ]);

    let state = outbox.state;
    for (let tries = 0; state.waiting > 0; tries++) {
      expect(tries).toBeLessThan(30);
      const script = ["online", "lost reply"].slice(tries ? 0 : 1);
      await here.go("offline").restart();
      here.network = () => script.shift() ?? "offline";
      state = await here.outbox.flush();
    }
    const { games, game } = await here.connect();
    expect(await here.client.getSeries(game.id)).toMatchObject({
      players: series.players.map(({ name, total }) => ({ name, total })),
    });
    expect([games.length, games[0].playedAt, await stored(game)]).toEqual([3, playedAt, ["3", "", ""]]);
  });

  test("the saved key gives the tokens again, and they are not saved themselves", async () => {
    const here = phone({ makeKey: () => `made-by-the-app-${crypto.randomUUID()}` });
    const outbox = await here.create(PARTY);
    const { tokens, game } = await outbox.flush();
    expect([game.token, saved(here.storage).includes(tokens.token)]).toEqual([tokens.token, false]);
    await outbox.close();
    await (await here.open({ id: game.id })).bowl({ pins: 4 });
    expect([(await here.connect()).tokens, await stored(game)]).toEqual([tokens, ["4", ""]]);
    const keys = here.requests.flatMap(({ headers }) => headers["idempotency-key"] ?? []);
    expect(keys).toEqual(Array(3).fill(expect.stringMatching(/^made-by-the-app/)));
  });

  test("a set-up that the rules refuse saves nothing", async () => {
    const here = phone();
    await expect(here.create({ players: [{ name: " " }] })).rejects.toMatchObject({ code: "invalid-request" });
    expect(here.storage.items.size).toBe(0);
  });

  test("with only React Native's globals, a creation has no key, and a lost reply costs no ball", async () => {
    const [{ text }] = buildSync({
      entryPoints: ["dist/client.js"],
      format: "iife",
      globalName: "loaded",
      bundle: true,
      write: false,
    }).outputFiles;
    const bare = runInContext(`${text}; loaded`, createContext({ AbortController, setTimeout, clearTimeout }));
    const keys = [];
    const lossy = async (url, request) => {
      const response = await fetch(url, request);
      return keys.push(request.headers["idempotency-key"]) % 2
        ? Promise.reject(new TypeError("Lost"))
        : response;
    };
    const client = new bare.PinfallClient({ url: api.url(), fetch: lossy });
    const storage = phoneStorage();
    let outbox = await bare.Outbox.create(client, storage, PARTY);
    await outbox.bowl(...counts(10, 7));
    for (let restarts = 0; outbox.state.waiting > 0; restarts++) {
      expect(restarts).toBeLessThan(10);
      await outbox.close();
      outbox = await bare.Outbox.open(client, storage, { id: outbox.id });
      await outbox.flush();
    }
    await outbox.close();
    expect([keys, await stored(outbox.state.game)]).toEqual([
      [undefined, undefined, expect.any(String), keys[2]],
      ["X", "7"],
    ]);
  });

  test("both phones' next is one game, in which balls follow the person to another number", async () => {
    const { game, here, there, mine, theirs } = await twoPhones(["Ann", "Bob", "Cy"], { order: "free" });
    await theirs.changePlayer(1, { withdrawn: true });
    for (const outbox of [mine, theirs]) {
      await outbox.end();
      await outbox.next();
    }
    await mine.bowl({ player: 3, pins: 10 });
    await theirs.bowl({ player: 1, pins: 7 });
    await there.connect();
    const { game: second, series, conflict } = await here.connect();
    expect([conflict, series.games.length, second.series.previous]).toEqual([undefined, 2, game.id]);
    expect([second.players.map(({ name }) => name), await stored(second)]).toEqual([
      ["Bob", "Cy"],
      ["7", "X"],
    ]);
  });

  test("follows a successor that someone else started, and a late tap on next starts no other", async () => {
    const { game, here, there, mine, theirs } = await twoPhones();
    await theirs.bowl(...strikes(24));
    await theirs.next();
    const { game: second } = await there.connect();
    here.go("online");
    await mine.update((await api.read(game)).body);
    await mine.flush();
    await mine.next();
    expect(await mine.flush()).toMatchObject({
      waiting: 0,
      game: { id: second.id },
      series: { games: [{}, {}] },
    });
  });

  test("a phone that joins at the second game gets the first for its totals, and can correct it", async () => {
    const { game, there, theirs } = await twoPhones(["Ann"]);
    await theirs.bowl(...strikes(12));
    await theirs.next();
    const late = await phone().open((await there.connect()).game);
    expect((await late.flush()).series.players).toMatchObject([{ total: 300 }]);
    await late.correct({ game: 1, player: 1, frame: 10 }, { notation: "XX9" });
    expect([
      (await late.flush()).series.players[0].total,
      (await api.read(game)).body.players[0].total,
    ]).toEqual([299, 299]);
  });

  test("the next game waits for a ball that someone else took back from the last", async () => {
    const { game, here, mine } = await twoPhones(["Ann"]);
    await mine.bowl(...strikes(12));
    await here.connect();
    await api.change(game, "POST", "/take-back");
    here.go("offline");
    await mine.next();
    await mine.bowl({ pins: 4 });
    expect(await here.connect()).toMatchObject({
      game: { id: game.id },
      held: { count: 2 },
      conflict: undefined,
    });
    await mine.bowl({ pins: 9 });
    expect(await stored((await mine.flush()).game)).toEqual(["4"]);
  });

  test("is listed, found by any of its ids, and removed, on a storage with only getItem and setItem", async () => {
    const here = phone();
    const { storage } = here;
    const series = await here.create(PARTY);
    await series.end();
    await series.next();
    const ids = [series.id, ...(await series.flush()).games.map(({ id }) => id)];
    await series.close();
    const other = await here.go("offline").create(PARTY);
    await other.bowl({ pins: 4 });
    expect((await Outbox.list(storage)).map(({ id, waiting, game }) => [id, waiting, marksIn(game)])).toEqual([
      [other.id, 2, ["4", ""]],
      [series.id, 0, ["", ""]],
    ]);
    for (const id of ids)
      expect(await Outbox.peek(storage, id)).toMatchObject({ id: series.id, game: { id: ids[2] } });
    await Outbox.remove(storage, ids[1]);
    expect((await Outbox.list(storage)).map(({ id }) => id)).toEqual([other.id]);
    expect(saved(storage)).not.toContain(series.id);
  });
});

describe("where creation is guarded", () => {
  const { phone, stored } = useScorers({ operatorSecretHash: hash("sha256", "open sesame") });

  test("the secret is asked for later, and the party bowls on meanwhile", async () => {
    const typed = {};
    const here = phone({ creatorToken: () => typed.secret }).go("offline");
    const outbox = await here.create(PARTY);
    await outbox.bowl({ pins: 10 });
    expect((await here.connect()).conflict).toMatchObject({ code: "missing-token", creating: true });
    await outbox.bowl({ pins: 7 });
    typed.secret = "open sesame";
    await outbox.retry();
    expect(await stored((await outbox.flush()).game)).toEqual(["X", "7"]);
  });

  test.each([
    ["API Gateway's 401 asks for a token", '{ "message": "Unauthorized" }', "missing-token"],
    ["a proxy's 401 is being offline", "<h1>Sign in to the Wi-Fi</h1>", undefined],
  ])("%s", async (_what, body, code) => {
    const outbox = await phone({ fetch: async () => new Response(body, { status: 401 }) }).create(PARTY);
    const { conflict, offline } = await outbox.flush();
    expect([conflict?.code, offline]).toEqual([code, !code]);
  });
});
