// Each kind of pending work is cut off after its deciding write, and its item is then written again. The work must still
// be done: by a stream that sees only the newest state of each item, and by a rebuild with no stream at all.

import { describe, expect, onTestFinished, test } from "vitest";
import { successorOf } from "../../functions/games/series.ts";
import { putItem } from "../../functions/table/dynamo.ts";
import { NOTES_TABLE } from "../../infra/local/notes.ts";
import { startService } from "../../infra/local/service.ts";
import { recordOf } from "../../infra/local/stream.ts";
import { rebuildTable } from "../../infra/rebuild.ts";
import { pinfall } from "../harness/child.ts";
import { first } from "../harness/dynamo-proxy.ts";
import { listedAt, PERFECT, pinsetterOn, totalsOf } from "../harness/floor.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { newAccount, seriesListed } from "../harness/importing.ts";
import { both, bowlWholeGame, DOUBLES, openLeague } from "../harness/league.ts";

const held = useHeldService();
const { api } = held;
const DAY = "2026-03-03";
const DAY_MS = 86_400_000;

const itemsOf = async (sortKey) => (await held.items()).filter(({ sk }) => sk.S === sortKey);
const hiddenGames = async () => (await held.items()).filter(({ unshown }) => unshown);
const lanesAt = async (alley) => (await alley.at("GET", "")).body.lanes;
const statusOf = async (id) => (await api.read({ id })).status;

/** Lets the request write up to and including the item whose sort key starts with `deciding`. */
async function cutAfter(deciding, request) {
  let isDecided = false;
  held.proxy.fault = (call) => {
    if (!isWrite(call)) return undefined;
    if (isDecided) return "deny";
    isDecided = sortKeyOf(call).startsWith(deciding);
  };
  await request().catch(() => {});
  held.proxy.reset();
  expect(isDecided, `a write to ${deciding}`).toBe(true);
}

async function withAGame() {
  const alley = await api.openAlley(3);
  const ann = await alley.addBowler("A");
  const game = await alley.start({ players: [{ bowlerId: ann.id, notation: PERFECT }], lanes: [1] });
  await held.deliverStream();
  return { alley, ann, game };
}

async function cutOffStart(alley, lane = 1) {
  await cutAfter("floor", () => alley.at("POST", "/games", { players: ["A"], lanes: [lane] }));
  return (await lanesAt(alley))[lane - 1].gameId;
}

async function withAHeldBall() {
  const alley = await api.openAlley(2);
  const game = await alley.start({ players: ["A"], lanes: [1] });
  const { token } = (await alley.at("POST", "/lanes/1/token")).body;
  const balls = [{ key: "a", text: "8", readAt: game.playedAt, state: "held", reason: "It is in doubt." }];
  await api.send("PUT", `/v1/lanes/${alley.lanes[0].laneId}/held-balls`, { token, body: { balls } });
  await held.deliverStream();
  return { alley, game };
}

async function withAnImport() {
  const ann = await newAccount(held.gateway.url, "Ann", { attempts: 1 });
  const { id } = await ann.imports.create({}, { name: "a.csv", from: DAY, to: DAY });
  const store = (key, total) => {
    const games = [{ playedOn: DAY, players: [{ name: "Ann", bowlerId: ann.bowlerId, total }] }];
    return ann.imports.setNight({}, { id, key: `${DAY}.${key}` }, { games });
  };
  return { ann, id, store };
}

const untidy = async () => (await held.items()).filter(({ expires }) => !expires).map(({ sk }) => sk.S);

// Each arranges its pending work, and returns a function that looks at the result, and what that must be.
const WORK = {
  async "held balls that are being placed, then a closed lane"() {
    const { alley, game } = await withAHeldBall();
    const place = [{ key: "a", pins: 8, player: 1, frame: 1, ball: 1 }];
    await cutAfter("held", () =>
      alley.at("POST", "/lanes/1/held-balls", { gameId: game.id, gameVersion: 0, place }),
    );
    await alley.at("PATCH", "/lanes/2", { closed: true });
    const look = async () => [
      (await api.read(game)).body.players[0].total,
      (await lanesAt(alley))[0].heldBalls,
    ];
    return [look, [8, undefined]];
  },
  async "held balls, then the alley's deletion"() {
    const { alley } = await withAHeldBall();
    await alley.at("DELETE", "");
    return [untidy, []];
  },
  async "a start on lanes, then a closed lane"() {
    const alley = await api.openAlley(2);
    const id = await cutOffStart(alley);
    await alley.at("PATCH", "/lanes/2", { closed: true });
    return [async () => [await statusOf(id), await listedAt(alley)], [200, [id]]];
  },
  async "a start on lanes, then another that is cut off, and one that takes its lane"() {
    const alley = await api.openAlley(2);
    const ids = [await cutOffStart(alley, 1), await cutOffStart(alley, 2)];
    ids.push((await alley.start({ players: ["B"], lanes: [1] })).id);
    return [async () => (await listedAt(alley)).sort(), ids.sort()];
  },
  async "a start on lanes, then the alley's deletion"() {
    const alley = await api.openAlley(2);
    await cutOffStart(alley);
    await alley.at("DELETE", "");
    return [async () => [await untidy(), await hiddenGames()], [[], []]];
  },
  async "a start that seats a booking and a waiting party, then another desk that seats that party"() {
    const alley = await api.openAlley(2);
    const booking = { name: "A", lanes: [1], from: new Date(), until: new Date(Date.now() + DAY_MS) };
    const { id: bookingId } = (await alley.at("POST", "/bookings", booking)).body;
    const { id: waitingId } = (await alley.at("POST", "/waiting", { name: "A", players: 1 })).body;
    const seat = (lane) => alley.at("POST", "/games", { players: ["A"], lanes: [lane], bookingId, waitingId });
    await cutAfter("floor", () => seat(1));
    await alley.at("PATCH", "/lanes/2", { closed: false });
    expect((await seat(2)).status).toBe(404);
    const itemsAt = async (path) => (await alley.at("GET", path)).body.items;
    return [async () => [await itemsAt("/waiting"), (await itemsAt("/bookings"))[0].seatedLanes], [[], [1]]];
  },
  async "a match's start, then a closed lane"() {
    const alley = await api.openAlley(4);
    const league = await openLeague(api, { alley });
    await cutAfter("floor", league.start);
    await alley.at("PATCH", "/lanes/4", { closed: true });
    const [{ gameId }] = await lanesAt(alley);
    const look = async () => [await statusOf(gameId), (await league.read("/weeks/1")).matches[0].gameId];
    return [look, [200, gameId]];
  },
  async "a game's last ball, then its link to a next game, which is deleted in mid-play"() {
    const alley = await api.openAlley(1);
    const game = await alley.start({ players: ["A"], lanes: [1] });
    await bowlWholeGame(api, game, { 1: 9 });
    const next = { ...game, id: (await api.change(game, "POST", "/next")).body.id };
    await api.bowlAll(next, [10, 10]);
    await api.remove(next);
    // The lineage also counts the games that the floor remembers, so it is made to forget these.
    for (const name of "BCDE") await alley.start({ players: [name], lanes: [1] });
    const days = async () => (await alley.at("GET", "/lineage")).body.days;
    return [async () => (await days()).reduce((sum, { frames }) => sum + frames, 0), 12];
  },
  async "a next game, then a ball in it"() {
    const { alley, game } = await withAGame();
    await cutAfter("game", () => api.change(game, "POST", "/next"));
    const next = { ...game, id: successorOf(game.id) };
    await api.bowlAll(next, [7]);
    const look = async () => [(await lanesAt(alley))[0].gameId, (await api.read(game)).body.series.next];
    return [look, [next.id, next.id]];
  },
  async "a next game, then its own next game"() {
    const { alley, game } = await withAGame();
    await cutAfter("game", () => api.change(game, "POST", "/next"));
    const next = { ...game, id: successorOf(game.id) };
    await bowlWholeGame(api, next, { 1: 9 });
    const { body: third } = await api.change(next, "POST", "/next");
    return [async () => (await lanesAt(alley))[0].gameId, third.id];
  },
  async "the undoing of a next game"() {
    const { alley, game } = await withAGame();
    await api.change(game, "POST", "/next");
    await cutAfter("game", () => api.change(game, "DELETE", "/next"));
    return [async () => [(await lanesAt(alley))[0].gameId, await listedAt(alley)], [game.id, [game.id]]];
  },
  async "a player who comes back, then a ball"() {
    const opener = await api.start(["A", "B"].map((name) => ({ name, total: 100 })));
    const ann = await api.openAccount("A");
    await ann.claim(opener, 1);
    const second = {
      ...(await api.change(opener, "POST", "/next", { sitOut: [1] })).body,
      token: opener.token,
    };
    await held.deliverStream();
    await cutAfter("game", () => api.change(second, "POST", "/players", { seat: 1 }));
    await api.bowlAll(second, [7]);
    return [async () => (await ann.at("GET", "/games")).body.items.length, 2];
  },
  async "a claim, then an invitation"() {
    const game = await api.start([{ name: "A", total: 150 }]);
    const ann = await api.openAccount("A");
    const { code } = (await api.change(game, "POST", "/invites", { player: 1 })).body;
    await cutAfter("guests", () => api.send("POST", "/v1/joins", { body: { code }, token: ann.token }));
    await api.change(game, "POST", "/invites", {});
    return [async () => (await ann.at("GET", "/results")).body.items.map(({ total }) => total), [150]];
  },
  async "a mended date, then a new name"() {
    const { alley, game } = await withAGame();
    await cutAfter("game", () => api.change(game, "PATCH", "", { playedAt: `${DAY}T19:00:00Z` }));
    await api.change(game, "PATCH", "/players/1", { name: "B" });
    const dated = async () => (await held.items()).flatMap(({ sk }) => /^game#(.{10})/.exec(sk.S)?.[1] ?? []);
    return [async () => [await dated(), await listedAt(alley)], [[DAY], [game.id]]];
  },
  async "a game's end, then a new name"() {
    const alley = await api.openAlley();
    const ann = await alley.addBowler("A");
    const game = await alley.start({ players: [{ bowlerId: ann.id }] });
    await bowlWholeGame(api, game, { 1: 9 });
    await api.change(game, "PATCH", "/players/1", { name: "B" });
    return [() => totalsOf(alley, ann), [90]];
  },
  async "a game's deletion"() {
    const { alley, ann, game } = await withAGame();
    await api.remove(game);
    return [async () => [(await lanesAt(alley))[0].version, await totalsOf(alley, ann)], [2, []]];
  },
  async "an alley's new lanes, then a new token"() {
    const alley = await api.openAlley(2);
    await cutAfter("alley", () => alley.at("PATCH", "", { laneCount: 3 }));
    const token = "t".repeat(43);
    await cutAfter("alley", () => alley.at("PUT", "/token", { token }));
    return [async () => (await alley.at("GET", "", undefined, { token })).body.lanes.length, 3];
  },
  async "the deletion of an alley with a league, then its repeat"() {
    const { alley } = await withAGame();
    await (await openLeague(api, { alley })).enter(1, 1, both(1, 100));
    await held.deliverStream();
    for (const _ of [1, 2]) await alley.at("DELETE", "");
    return [untidy, []];
  },
  async "the deletion of an account"() {
    const ann = await api.openAccount("A");
    await ann.start({ players: [{ me: true, total: 150 }] });
    await held.deliverStream();
    await ann.at("DELETE", "");
    return [untidy, []];
  },
  async "a league's founding, then a new name"() {
    const alley = await api.openAlley();
    await cutAfter("league", () => alley.at("POST", "/leagues", DOUBLES));
    const [{ pk }] = await itemsOf("league");
    expect((await alley.at("PATCH", `/v1/leagues/${pk.S}`, { name: "Late" })).status).toBe(200);
    return [async () => (await alley.at("GET", "/leagues")).body.items.map(({ name }) => name), ["Late"]];
  },
  async "a position round's first scores"() {
    const league = await openLeague(api, { plan: { positionRounds: [1] } });
    await cutAfter("s#", () => league.enter(1, 1, both(1, 100)));
    return [async () => (await league.read()).schedule[0].matches.length, 2];
  },
  async "a last ball in a match, then a new name"() {
    const league = await openLeague(api);
    const { body: game } = await league.start();
    await bowlWholeGame(api, game, { 1: 9, 2: 8, 3: 7, 4: 6 });
    await api.change(game, "PATCH", "/players/1", { name: "B" });
    return [async () => (await league.side(1, 1)).lines.map(({ games }) => games[0].total), [90, 80]];
  },
  async "a match's lineups, then a second start that is refused"() {
    const league = await openLeague(api);
    const started = {};
    const startAndLineUp = async () => {
      started.game = (await league.start()).body;
      await cutAfter("match#", () => league.lineUp([{ team: 1, lines: [{ member: 9 }, { member: 2 }] }]));
    };
    expect((await held.overtake(isWrite, startAndLineUp, league.start)).status).toBe(409);
    return [async () => (await api.read(started.game)).body.players[0].name, "Ivy"];
  },
  async "an imported night"() {
    const { ann, store } = await withAnImport();
    await cutAfter("night#", () => store("a", 101));
    return [async () => [await seriesListed(ann), (await ann.me.getStats()).games], [[`${DAY} Ann 101`], 1]];
  },
  async "the undoing of an import, then its repeat"() {
    const { ann, id, store } = await withAnImport();
    for (const key of "ab") await store(key, 100);
    await held.deliverStream();
    for (const _ of [1, 2]) await ann.imports.undo({}, id);
    const look = async () => [await seriesListed(ann), (await ann.imports.get({}, id)).status];
    return [look, [[], "undone"]];
  },
};

async function deliverNewest() {
  const newest = (await held.items()).map((item, index) => recordOf(item, "MODIFY", index));
  held.records.splice(0, Infinity, ...newest);
  expect(await held.deliverStream()).toBe(true);
}

async function rebuild() {
  const rebuilt = await rebuildTable(held.services);
  expect(rebuilt.failures).toEqual([]);
  return rebuilt;
}

/** Leaves the table as 0.2.0 could: without the flags of these ledgers, and with hidden games about to expire. */
async function asEarlierReleasesLeftIt(sortKeys = ["floor"]) {
  for (const { pending, ...item } of await held.items()) {
    if (sortKeys.some((key) => item.sk.S.startsWith(key))) await putItem(held.services, item, {});
    const expires = { N: String(Math.floor((Date.now() + DAY_MS) / 1000)) };
    if (item.unshown) await putItem(held.services, { ...item, expires }, {});
  }
}

describe.each(Object.entries(WORK))("%s", (_, arrange) => {
  test.each([
    ["the newest states alone", deliverNewest],
    ["a rebuild alone", rebuild],
  ])("is finished by %s", async (_, finish) => {
    const [look, expected] = await arrange();
    await finish();
    expect(await look()).toEqual(expected);
  });
});

describe("what an earlier release left without its flag", () => {
  test.each([
    ["a start on lanes, then another that is cut off, and one that takes its lane", "floor"],
    ["a claim, then an invitation", "guests"],
    ["a league's founding, then a new name", "league"],
    ["a position round's first scores", "s#"],
    ["a match's lineups, then a second start that is refused", "match#"],
  ])("is finished by a rebuild: %s", async (name, sortKey) => {
    const [look, expected] = await WORK[name]();
    await asEarlierReleasesLeftIt([sortKey]);
    await rebuild();
    expect(await look()).toEqual(expected);
  });

  test("a hidden game on its lane is shown by the next start on one machine, with its balls", async () => {
    const alley = await api.openAlley(2);
    const bowl = await pinsetterOn(alley, 1);
    const id = await cutOffStart(alley);
    await bowl({ pins: 7 });
    await asEarlierReleasesLeftIt();
    await putItem(
      { ...held.services, tableName: NOTES_TABLE },
      { pk: { S: "table" }, sk: { S: "adopted" } },
      {},
    );
    const service = await startService({ dynamoEndpoint: held.database.url, services: { log: () => {} } });
    onTestFinished(service.stop);
    await service.recover();
    expect((await api.read({ id })).body).toMatchObject({ version: 1 });
    expect((await itemsOf("game"))[0]).not.toHaveProperty("expires");
  });
});

describe("a hidden game", () => {
  const expiries = async () => (await hiddenGames()).map(({ expires }) => expires !== undefined);

  test("does not expire while it holds a lane, even if its start was once refused", async () => {
    const alley = await api.openAlley(1);
    const start = () => alley.at("POST", "/games", { players: ["A"], lanes: [1] }, { key: "k".repeat(20) });
    const close = (closed) => alley.at("PATCH", "/lanes/1", { closed });
    await held.overtake(
      (call) => isWrite(call) && sortKeyOf(call) === "floor",
      () => close(true),
      start,
    );
    expect(await expiries()).toEqual([true]);
    await close(false);
    await cutAfter("floor", start);
    expect(await expiries()).toEqual([false]);
  });

  test("that never got a lane stays hidden, and a rebuild has it expire once its request must be over", async () => {
    const alley = await api.openAlley(1);
    const start = () => cutAfter("game", () => alley.at("POST", "/games", { players: ["A"], lanes: [1] }));
    await start();
    held.skewMs = -DAY_MS;
    await start();
    await rebuild();
    expect((await expiries()).sort()).toEqual([false, true]);
  });

  test("is named by the floor only until a later change finds it shown", async () => {
    const alley = await api.openAlley(2);
    await alley.start({ players: ["A"], lanes: [1] });
    const { id } = await alley.start({ players: ["B"], lanes: [2] });
    expect((await itemsOf("floor"))[0].pending).toEqual({ S: id });
    await alley.at("PATCH", "/lanes/2", { closed: true });
    expect((await itemsOf("floor"))[0]).not.toHaveProperty("pending");
  });
});

test("a match that was freed has its position round cleared, although the stream died between the two", async () => {
  const league = await openLeague(api, { plan: { positionRounds: [1] } });
  const { body: game } = await league.start();
  await held.deliverStream();
  await api.remove(game);
  await cutAfter("match#", held.deliverStream);
  await deliverNewest();
  expect((await league.read()).schedule[0].matches).toEqual([]);
});

describe("a rebuild", () => {
  test("changes nothing where nothing is pending, even after a league's nights have been shortened", async () => {
    const { alley, game } = await withAGame();
    await api.change(game, "POST", "/next");
    const league = await openLeague(api, { alley });
    await league.enter(1, 1, both(1, 100, ""));
    expect((await league.at("PATCH", "", { rules: { ...DOUBLES.rules, games: 1 } })).status).toBe(200);
    await held.deliverStream();
    const before = await held.items();
    expect(await rebuild()).toEqual({ games: 1, updated: {}, failures: [] });
    expect(await held.items()).toEqual(before);
    expect((await league.side(1, 1)).lines[0].games[0].total).toBe(100);
  });

  test("ends a sweep whose step the live stream has taken first", async () => {
    const [look, expected] = await WORK["the deletion of an account"]();
    const oneStep = () => Promise.all(held.records.splice(0).map(held.consumers.offer));
    await held.overtake(({ operation }) => operation === "Query", oneStep, rebuild);
    expect(await look()).toEqual(expected);
  });

  test.each(["Scan", "GetItem"])("waits while %s is throttled", async (operation) => {
    const [look, expected] = await WORK["a game's deletion"]();
    held.proxy.fault = first(3, operation, "throttle");
    await rebuild();
    expect(await look()).toEqual(expected);
  });

  test("says what it did, and names a damaged item after finishing the rest", async () => {
    const { game } = await withAGame();
    const [item] = await itemsOf("game");
    await putItem(held.services, { ...item, setup: { S: "?" } }, {});
    await (await api.openAlley()).at("DELETE", "");
    await api.remove(await (await api.openAlley()).start({ players: ["A"], lanes: [1] }));
    const env = { AWS_ENDPOINT_URL_DYNAMODB: held.database.url };
    const { code, stdout, stderr } = await pinfall(["rebuild"], [], env);
    expect([code, stdout]).toEqual([
      1,
      `Rebuilt the results of 1 game in the table pinfall at ${held.database.url}.\nBrought 1 alley and 1 game up to date.\n`,
    ]);
    expect(stderr).toBe(
      `These could not be rebuilt:\nThe game ${game.id}: A stored item cannot be read: its checksum is wrong.\n`,
    );
  });
});
