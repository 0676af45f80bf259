// An alley's records: its games by day and by lane, the links between players and regulars, and its notes on regulars.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { move, PERFECT, totalsOf } from "../harness/floor.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";

const held = useHeldService();
const { api } = held;
const next = async (game, body) => ({
  ...(await api.change(game, "POST", "/next", body)).body,
  token: game.token,
});
const writeTo = (game) => (call) =>
  isWrite(call) && sortKeyOf(call) === "game" && (call.input.Key ?? call.input.Item).pk.S === game.id;
const newGame = (call) => call.operation === "PutItem" && sortKeyOf(call) === "game";

describe("the list of games", () => {
  async function namesIn(alley, query) {
    const names = [];
    for (let cursor = ""; cursor !== undefined; ) {
      const { body } = await alley.at("GET", `/games?limit=2&cursor=${cursor}&${query}`);
      expect(body.details.map(({ gameId }) => gameId)).toEqual(body.items.map(({ id }) => id));
      names.push(...body.items.map(({ players }) => players[0].name));
      cursor = body.next;
    }
    return names.sort().join("");
  }

  test("takes days in the alley's time zone, and a game that has only a day is on that day", async () => {
    const alley = await api.openAlley();
    await alley.at("PATCH", "", { timeZone: "Pacific/Auckland" });
    const dates = {
      A: { playedAt: "2024-11-30T23:59:59+13:00" },
      B: { playedAt: "2024-12-01T00:00:00+13:00" },
      C: { playedAt: "2024-12-01T23:59:59+13:00" },
      D: { playedOn: "2024-12-01" },
      E: { playedAt: "2024-12-02T00:30:00+13:00" },
      F: { playedOn: "2024-11-30" },
    };
    for (const [name, date] of Object.entries(dates)) await alley.start({ players: [name], ...date });
    for (const [query, names] of [
      ["from=2024-12-01&to=2024-12-01", "BCD"],
      ["from=2024-12-02", "E"],
      ["to=2024-11-30", "AF"],
      ["from=2024-12-01&to=2024-12-01&timeZone=UTC", "CDE"],
      ["from=2024-12-01T10:00:00Z&to=2024-12-01T11:00:00Z", "C"],
      ["from=2024-12-02&to=2024-11-01", ""],
    ])
      expect([query, await namesIn(alley, query)]).toEqual([query, names]);
    expectProblem(await alley.at("GET", "/games?from=2024-02-30"), 400, "invalid-request");
  });

  test("says where each game was bowled after it has been moved and cleared, and whose series it is", async () => {
    const alley = await api.openAlley(4);
    const first = await alley.start({ players: ["A"], lanes: [4] });
    for (const lanes of [[3], [1]]) {
      await move(alley, first, lanes);
      await api.change(first, "POST", "/bowls", { pins: 10 });
    }
    await api.change(first, "POST", "/end");
    const second = await next(first);
    await move(alley, second, [2]);
    await move(alley, second, []);
    const never = await alley.start({ players: ["B"] });
    expect((await alley.at("GET", "/games")).body.details).toEqual([
      { gameId: never.id, firstGameId: never.id, bowledOn: [] },
      { gameId: second.id, firstGameId: first.id, bowledOn: [2] },
      { gameId: first.id, firstGameId: first.id, bowledOn: [3, 1] },
    ]);
  });
});

describe("linking throughout a series", () => {
  /** Bob bowls three games. Ann sits out the second, so he is player 2 and then player 1. */
  async function party() {
    const alley = await api.openAlley();
    const [rob, bert] = [await alley.addBowler("Rob"), await alley.addBowler("Bert")];
    const first = await alley.start({ players: ["Ann", "Bob"].map((name) => ({ name, notation: PERFECT })) });
    const second = await next(first, { sitOut: [1], players: [{ player: 2, total: 200 }] });
    const third = await next(second, {
      latecomers: [{ seat: 1, total: 90 }],
      players: [{ player: 1, total: 100 }],
    });
    const link = (game, player, bowler, { series = true, ...options } = {}) =>
      alley.at("PUT", `/games/${game.id}/players/${player}`, { bowlerId: bowler?.id, series }, options);
    const linksIn = async (game) =>
      (await alley.at("GET", `/games/${game.id}`)).body.regulars
        .map(({ player, bowlerId }) => `${player} ${bowlerId === rob.id ? "Rob" : "Bert"}`)
        .join();
    const links = (...more) => Promise.all([first, second, third, ...more].map(linksIn));
    return { alley, rob, bert, first, second, third, link, links };
  }

  test("covers the person's earlier, later and coming games, and so do changing and unlinking", async () => {
    const { alley, rob, bert, first, second, third, link, links } = await party();
    expect((await link(second, 1, rob)).body.regulars).toEqual([{ player: 1, bowlerId: rob.id }]);
    const fourth = await next(third);
    expect(await links(fourth)).toEqual(["2 Rob", "1 Rob", "1 Rob", "1 Rob"]);
    await held.deliverStream();
    expect((await totalsOf(alley, rob)).sort()).toEqual([100, 200, 300]);
    await link(first, 2, bert);
    expect(await links(fourth)).toEqual(["2 Bert", "1 Bert", "1 Bert", "1 Bert"]);
    await link(fourth, 1, undefined);
    await held.deliverStream();
    expect(await links(fourth)).toEqual(["", "", "", ""]);
    expect([await totalsOf(alley, rob), await totalsOf(alley, bert)]).toEqual([[], []]);
  });

  test("is only done when it is asked for", async () => {
    const { alley, rob, second, third, links } = await party();
    await alley.at("PUT", `/games/${second.id}/players/1`, { bowlerId: rob.id });
    expect(await links(await next(third))).toEqual(["", "1 Rob", "", ""]);
  });

  test("changes nothing if the regular would be in a game twice, or the version is stale", async () => {
    const { rob, bert, second, third, link, links } = await party();
    await link(third, 2, rob, { series: false });
    const refused = await link(second, 1, rob);
    expectProblem(refused, 400, "invalid-request");
    expect(refused.body.detail).toContain("already Ann in game 3");
    expectProblem(await link(second, 1, bert, { headers: { "if-match": '"99"' } }), 412, "stale-version");
    expect(await links()).toEqual(["", "", "2 Rob"]);
  });

  test("is finished by a retry, wherever it was cut off", async () => {
    const { rob, second, link, links } = await party();
    for (let writes = 0, denied = true; denied; writes++) {
      const key = randomUUID();
      denied = await held.cutOff(writes, () => link(second, 1, rob, { key }));
      expect((await link(second, 1, rob, { key })).status).toBe(200);
      expect(await links()).toEqual(["2 Rob", "1 Rob", "1 Rob"]);
      await link(second, 1, undefined);
    }
  });

  test("is not done again by a late retry", async () => {
    const { rob, bert, first, second, link, links } = await party();
    const key = randomUUID();
    await link(second, 1, rob, { key });
    await link(first, 2, bert, { series: false });
    await link(second, 1, rob, { key });
    expect(await links()).toEqual(["2 Bert", "1 Rob", "1 Rob"]);
  });

  test("reaches a next game that was being written", async () => {
    const { rob, first, third, link, links } = await party();
    const fourth = await held.overtake(
      newGame,
      () => link(first, 2, rob),
      () => next(third),
    );
    expect(await links(fourth)).toEqual(["2 Rob", "1 Rob", "1 Rob", "1 Rob"]);
  });

  test("reaches a next game that started before the last write", async () => {
    const { rob, first, third, link, links } = await party();
    let fourth = {};
    const playOn = async () => (fourth = await next(third));
    await held.overtake(writeTo(third), playOn, () => link(first, 2, rob));
    expect(await links(fourth)).toEqual(["2 Rob", "1 Rob", "1 Rob", "1 Rob"]);
  });

  test("reaches somebody who is coming back at that moment", async () => {
    const { rob, first, third, link, links } = await party();
    const fourth = await next(third, { sitOut: [2] });
    const comeBack = () => api.change(fourth, "POST", "/players", { seat: 1 });
    await held.overtake(writeTo(fourth), () => link(first, 1, rob), comeBack);
    expect(await links(fourth)).toEqual(["1 Rob", "", "2 Rob", "2 Rob"]);
  });

  test("by two desks at once leaves every game with the same regular", async () => {
    const { rob, bert, first, second, third, link, links } = await party();
    await held.overtake(
      writeTo(second),
      () => link(third, 1, bert),
      () => link(first, 2, rob),
    );
    expect(await links()).toEqual(["2 Bert", "1 Bert", "1 Bert"]);
  });
});

describe("a note on a regular", () => {
  const setNote = (alley, { id }, note, options) =>
    alley.at("PUT", `/v1/bowlers/${id}/note`, { note }, options);
  const listedBy = async (alley) => (await alley.at("GET", "/bowlers")).body.items;

  test("is the alley's alone, outlasts a new name, and goes with the regular", async () => {
    const alley = await api.openAlley();
    const jo = await alley.addBowler("Jo");
    expect((await setNote(alley, jo, " Left-handed ")).body).toEqual({
      ...jo,
      note: "Left-handed",
      version: 1,
    });
    await alley.at("PATCH", `/v1/bowlers/${jo.id}`, { name: "Joe" });
    expect(await listedBy(alley)).toEqual([
      { id: jo.id, name: "Joe", note: "Left-handed", version: 2, addedAt: expect.stringMatching(/^20.*Z$/) },
    ]);
    for (const path of ["", "/stats", "/games"])
      expect(JSON.stringify((await alley.at("GET", `/v1/bowlers/${jo.id}${path}`)).body)).not.toContain("Left");
    await alley.at("DELETE", `/v1/bowlers/${jo.id}`);
    expect(JSON.stringify(await held.items())).not.toContain("Left-handed");
  });

  test("is refused if it is stale, too long or has control characters, and an empty one removes it", async () => {
    const alley = await api.openAlley();
    const jo = await alley.addBowler("Jo");
    const fromFirst = { headers: { "if-match": '"0"' } };
    for (const attempt of ["first", "retry"])
      expect([attempt, (await setNote(alley, jo, "Tall", fromFirst)).body.version]).toEqual([attempt, 1]);
    expect((await setNote(alley, jo, "Short", fromFirst)).body).toMatchObject({
      code: "stale-version",
      bowler: { note: "Tall" },
    });
    expect((await setNote(alley, jo, "x".repeat(41))).body.detail).toBe("A note has at most 40 characters.");
    expectProblem(await setNote(alley, jo, "a\u0007b"), 400, "invalid-request");
    await setNote(alley, jo, "");
    expect((await listedBy(alley))[0]).not.toHaveProperty("note");
  });
});
