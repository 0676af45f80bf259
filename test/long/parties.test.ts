// A party on an alley's lanes: between its games, against the clock, and when two desks want the same lane.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { successorOf } from "../../functions/games/series.ts";
import { expectProblem } from "../harness/caller.ts";
import { move, PERFECT, shownAt } from "../harness/floor.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { bowlWholeGame, openLeague } from "../harness/league.ts";

const held = useHeldService();
const { api } = held;
const MINUTE_MS = 60_000;
const writeOf = (kind) => (call) => isWrite(call) && sortKeyOf(call) === kind;
const read = async (game) => (await api.read(game)).body;

/** Opens an alley of four lanes, with A between games on lane 1. */
async function withParty(sold = {}, lanes = [1]) {
  const alley = await api.openAlley(4);
  const game = await alley.start({ players: [{ name: "A", notation: PERFECT }], lanes, ...sold });
  const onGame = (method, id, rest, body, options) => alley.at(method, `/v1/games/${id}${rest}`, body, options);
  return {
    alley,
    game,
    next: (body, options, id = game.id) => onGame("POST", id, "/next", body, options),
    sell: (body, id = game.id) => onGame("PATCH", id, "", body),
    startB: (lane = 1, replace = false) =>
      alley.at("POST", "/games", { players: ["B"], lanes: [lane], replace }),
    async laneless() {
      expect(await held.deliverStream()).toBe(true);
      return (await alley.at("GET", "/laneless")).body.items.map(({ id }) => id);
    },
  };
}

describe("between two games", () => {
  test.each([
    [{ maxGames: 2 }, 409],
    [{ minutes: 60 }, 409],
    [{ maxGames: 1 }, 201],
    [{}, 201],
  ])("a party that was sold %j makes a start with replace false answer %i", async (sold, status) => {
    const { alley, startB } = await withParty(sold);
    expect((await startB()).status).toBe(status);
    expect(await shownAt(alley)).toBe(status === 409 ? "A---" : "B---");
  });

  test("neither a move nor a league's match takes the lane", async () => {
    const { alley, startB } = await withParty({ maxGames: 2 });
    const { body: other } = await startB(4);
    const moved = await alley.at("PUT", `/games/${other.id}/lanes`, { lanes: [1], replace: false });
    expectProblem(moved, 409, "lane-busy", /lane 1 has games or time left/);
    expectProblem(await (await openLeague(api, { alley })).start(), 409, "lane-busy");
  });

  test("a move of the game that the party has just left behind is refused", async () => {
    const { alley, game, next } = await withParty({ maxGames: 2 });
    await next();
    const moved = await alley.at("PUT", `/games/${game.id}/lanes`, { lanes: [2], replace: false });
    expectProblem(moved, 409, "lane-busy", /gone on to a later game, on lane 1/);
    expect(await shownAt(alley)).toBe("A---");
  });

  test("a game's own token is told which field it may not send", async () => {
    const { game } = await withParty();
    expectProblem(await api.change(game, "POST", "/next", { lanes: [2] }), 403, "wrong-token", /"lanes"/);
    expectProblem(await api.change(game, "PATCH", "", { minutes: 60 }), 403, "wrong-token", /"minutes"/);
  });

  test("an earlier game that is put back on a lane does not hold it", async () => {
    const { alley, game, next, startB } = await withParty({ maxGames: 3, minutes: 60 });
    await next();
    await move(alley, game, [2]);
    expect((await startB(2)).status).toBe(201);
  });

  test("a league's match holds its pair", async () => {
    const alley = await api.openAlley(4);
    const { body: match } = await (await openLeague(api, { alley })).start();
    await bowlWholeGame(api, match, { 1: 9, 2: 9, 3: 9, 4: 9 });
    expectProblem(
      await alley.at("POST", "/games", { players: ["B"], lanes: [2], replace: false }),
      409,
      "lane-busy",
    );
    const [lane] = (await alley.at("GET", `/v1/boards/${alley.boardId}`)).body.lanes;
    expect(lane).toMatchObject({ status: "finished", gamesLeft: 1, teams: ["Splitters", "Turkeys"] });
  });

  test("a next game that has been written, and has yet to take its lane, keeps a start off it", async () => {
    const { alley, next, startB } = await withParty();
    const refused = async () => expectProblem(await startB(), 409, "lane-busy");
    expect((await held.overtake(writeOf("floor"), refused, next)).status).toBe(201);
    expect(await shownAt(alley)).toBe("A---");
  });

  test("the lane and the board say what is left", async () => {
    const { alley, game, next } = await withParty({ maxGames: 3, minutes: 90, party: " Maya's birthday " });
    await next();
    const endsAt = new Date(Date.parse(game.playedAt) + 90 * MINUTE_MS).toISOString();
    const left = { gamesLeft: 1, startedAt: game.playedAt, endsAt };
    expect((await alley.at("GET", "")).body.lanes[0]).toMatchObject(left);
    expect((await alley.at("GET", `/v1/boards/${alley.boardId}`)).body.lanes[0]).toMatchObject({
      ...left,
      party: "Maya's birthday",
      gameNumber: 2,
      framesLeft: 10,
    });
  });
});

describe("timed play", () => {
  test("when time is up the game goes on, no other starts, and the lane is free once it is over", async () => {
    const { game, next, startB } = await withParty({ minutes: 60 });
    held.skewMs = 59 * MINUTE_MS;
    const second = { ...(await next()).body, token: game.token };
    expect(second.endsAt).toBe(game.endsAt);
    held.skewMs = 61 * MINUTE_MS;
    expectProblem(await startB(), 409, "lane-busy");
    await bowlWholeGame(api, second, { 1: 9 });
    expectProblem(await next({}, {}, second.id), 409, "series-over", /time is up/);
    expect((await startB()).status).toBe(201);
  });

  test("more minutes count from the series' start, reach its later games, and outlast an undone game", async () => {
    const { game, next, sell } = await withParty({ minutes: 60 });
    const { body: second } = await next();
    held.skewMs = 61 * MINUTE_MS;
    await sell({ minutes: 90 });
    expect(Date.parse((await read(second)).endsAt) - Date.parse(game.startedAt)).toBe(90 * MINUTE_MS);
    await sell({ minutes: 120 }, second.id);
    await api.change(game, "DELETE", "/next");
    expect((await next()).body.minutes).toBe(120);
  });

  test("minutes that are sold while the next game is being written reach it", async () => {
    const { next, sell } = await withParty({ minutes: 60, maxGames: 2 });
    const { body: second } = await held.overtake(writeOf("game"), () => sell({ minutes: 90 }), next);
    expect(await read(second)).toMatchObject({ minutes: 90, maxGames: 2 });
  });

  test("a new name reaches the series' later games, even one that is being written, and leaves the sale alone", async () => {
    const { game, next, sell } = await withParty({ minutes: 60, party: "Mya" });
    const { body: second } = await held.overtake(writeOf("game"), () => sell({ party: "Maia" }), next);
    expect((await read(second)).party).toBe("Maia");
    await sell({ party: " Maya " });
    expect([await read(game), await read(second)]).toMatchObject(Array(2).fill({ party: "Maya", minutes: 60 }));
    expectProblem(await sell({ party: " " }), 400, "invalid-request");
  });

  test("only the alley sells minutes, renames the party or names lanes", async () => {
    const { game } = await withParty({ minutes: 60 });
    for (const token of [game.token, game.scorerToken]) {
      expectProblem(await api.change(game, "PATCH", "", { minutes: 90 }, { token }), 403, "wrong-token");
      expectProblem(await api.change(game, "PATCH", "", { party: "Us" }, { token }), 403, "wrong-token");
      expectProblem(await api.change(game, "POST", "/next", { lanes: [2] }, { token }), 403, "wrong-token");
    }
    expectProblem(await api.create({ players: ["A"], minutes: 60 }), 400, "invalid-request");
  });
});

describe("a next game on the lanes that a desk names", () => {
  test("is on exactly those, and a retry makes no other", async () => {
    const { alley, next } = await withParty({}, [1, 2]);
    const key = randomUUID();
    const { status, body } = await next({ lanes: [3, 2] }, { key });
    expect([status, body.lanes, await shownAt(alley)]).toEqual([201, [2, 3], "-AA-"]);
    expect((await next({ lanes: [3, 2] }, { key })).body).toEqual(body);
  });

  test.each([
    ["another party has taken the lane", ({ startB }) => startB(), "lane-busy"],
    ["the lane is closed", ({ alley }) => alley.at("PATCH", "/lanes/1", { closed: true }), "lane-busy"],
    ["the series is over", ({ sell }) => sell({ maxGames: 1 }), "series-over"],
  ])("is not made if %s", async (_, meanwhile, code) => {
    const party = await withParty();
    await meanwhile(party);
    expectProblem(await party.next({ lanes: [1, 2] }), 409, code);
    expect((await api.read({ id: successorOf(party.game.id) })).status).toBe(404);
    expect((await party.startB(2)).status).toBe(201);
  });

  test("gets back a lane that was only cleared", async () => {
    const { alley, next, laneless } = await withParty({ maxGames: 2 });
    await alley.at("PUT", "/lanes/1", {});
    await next({ lanes: [1] });
    expect([await shownAt(alley), await laneless()]).toEqual(["A---", []]);
  });

  test("races with a start for a lane, and exactly one of them wins", async () => {
    const early = await withParty();
    const late = () => early.next({ lanes: [2] });
    expectProblem(await held.overtake(writeOf("floor"), () => early.startB(2), late), 409, "lane-busy");
    const { alley, next, startB } = await withParty();
    const refused = async () => expectProblem(await startB(2), 409, "lane-busy");
    expect((await held.overtake(writeOf("game"), refused, () => next({ lanes: [2] }))).status).toBe(201);
    expect([await shownAt(early.alley), await shownAt(alley)]).toEqual(["AB--", "-A--"]);
  });

  test("keeps a lane for only half a minute if its request dies", async () => {
    const { next, startB } = await withParty();
    expect(await held.cutOff(1, () => next({ lanes: [2] }))).toBe("game");
    expectProblem(await startB(2), 409, "lane-busy");
    held.skewMs = MINUTE_MS;
    expect((await startB(2)).status).toBe(201);
  });

  test("moves a game that a phone has started already, unless the desk's screen is out of date", async () => {
    const { alley, game, next } = await withParty();
    await api.change(game, "POST", "/next");
    const ifMatch = `"${game.version}"`;
    expect((await next({ lanes: [1] }, { ifMatch })).status).toBe(200);
    expectProblem(await next({ lanes: [3] }, { ifMatch }), 412, "stale-version");
    const { status, body } = await next({ lanes: [3] });
    expect([status, body.lanes, await shownAt(alley)]).toEqual([200, [3], "--A-"]);
  });
});

describe("a party that loses its lane", () => {
  test.each([
    ["a start", ({ startB }) => startB(1, true)],
    ["a clear", ({ alley }) => alley.at("PUT", "/lanes/1", {})],
    ["a move", async ({ alley, startB }) => move(alley, (await startB(2)).body, [1])],
  ])("to %s is told, and listed until it has another", async (_, displace) => {
    const party = await withParty({ maxGames: 2 });
    await displace(party);
    expect(await read(party.game)).toMatchObject({ lanes: [], version: 1 });
    expect(await party.laneless()).toEqual([party.game.id]);
    expect((await move(party.alley, party.game, [4])).body.game.lanes).toEqual([4]);
    expect(await party.laneless()).toEqual([]);
  });

  test("is told by the stream if the request dies, even after a later change to the floor", async () => {
    const { alley, game, laneless } = await withParty({ maxGames: 2 });
    await held.deliverStream();
    expect(await held.cutOff(1, () => alley.at("PUT", "/lanes/1", {}))).toBe("game");
    held.records = [];
    await alley.at("POST", "/lanes/2/token");
    expect(await laneless()).toEqual([game.id]);
  });

  test("to a closed lane still gets its next game, and the other lane of a pair", async () => {
    const pair = await withParty({}, [1, 2]);
    const single = await withParty();
    for (const { alley } of [pair, single]) await alley.at("PATCH", "/lanes/1", { closed: true });
    const [{ body: onOne }, { body: onNone }] = [await pair.next(), await single.next()];
    expect([onOne.lanes, await shownAt(pair.alley), await pair.laneless()]).toEqual([[2], "-A--", []]);
    expect([onNone.lanes, await shownAt(single.alley), await single.laneless()]).toEqual([
      [],
      "----",
      [onNone.id],
    ]);
    await api.change(single.game, "DELETE", "/next");
    expect((await read(single.game)).lanes).toEqual([]);
  });

  test("while its next game is being written is told in that game", async () => {
    const { alley, next, laneless } = await withParty();
    const { body } = await held.overtake(writeOf("game"), () => alley.at("PUT", "/lanes/1", {}), next);
    expect([(await read(body)).lanes, await laneless()]).toEqual([[], [body.id]]);
  });

  test("is listed only with more to bowl, and for six hours", async () => {
    const { alley, game, sell, laneless } = await withParty({ maxGames: 1 });
    await alley.at("PUT", "/lanes/1", {});
    expect(await laneless()).toEqual([]);
    await sell({ maxGames: 2 });
    expect(await laneless()).toEqual([game.id]);
    held.skewMs = 361 * MINUTE_MS;
    expect(await laneless()).toEqual([]);
  });

  test("and goes home keeps its sale, and can be put back", async () => {
    const { alley, game, laneless } = await withParty({ maxGames: 3 });
    expectProblem(await alley.at("DELETE", `/laneless/${game.id}`), 409, "lane-busy");
    await alley.at("PUT", "/lanes/1", {});
    expect((await alley.at("DELETE", `/laneless/${game.id}`)).status).toBe(204);
    expect([await laneless(), await read(game)]).toMatchObject([[], { partyLeft: true, maxGames: 3 }]);
    expect((await move(alley, game, [2])).body.game.partyLeft).toBeUndefined();
  });

  test("can still bowl with the version that it had, since a move makes no If-Match stale", async () => {
    const { alley, startB, sell } = await withParty();
    const { body: game } = await startB(2);
    await move(alley, game, [3]);
    await move(alley, game, []);
    expect((await api.bowl(game, { pins: 7 }, { ifMatch: '"0"' })).body.version).toBe(3);
    await sell({ maxGames: 2 }, game.id);
    await move(alley, game, [3]);
    expectProblem(await api.bowl(game, { pins: 1 }, { ifMatch: '"3"' }), 412, "stale-version");
    const { items } = (await api.change(game, "GET", "/events")).body;
    expect(items.map(({ lanes }) => lanes)).toEqual([[3], [], undefined, undefined, [3]]);
  });
});
