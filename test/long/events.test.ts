// Which events are raised. The stream is held back, so that each case can show it only an item's newest state, or cut it off.

import { beforeEach, describe, expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { openApiDocument } from "../../functions/entry/api/document.ts";
import { followUpLambda } from "../../functions/entry/features.ts";
import { noteEventsAreOn } from "../../functions/events/raising.ts";
import { deleteItem, putItem } from "../../functions/table/dynamo.ts";
import { createGateway, routeRequests } from "../../infra/local/gateway.ts";
import { listen } from "../../infra/local/listen.ts";
import { apiHandlers } from "../../infra/local/service.ts";
import { rebuildTable } from "../../infra/rebuild.ts";
import { caller } from "../harness/caller.ts";
import { validatorFor } from "../harness/contract.ts";
import { isWrite, useHeldService } from "../harness/held-service.ts";
import { importOwnerless, importText, newAccount } from "../harness/importing.ts";
import { both, bowlWholeGame, DOUBLES, openLeague } from "../harness/league.ts";

const held = useHeldService({ raisesEvents: true });
const { api } = held;
const DOCUMENT = openApiDocument({ publicUrl: "" });
const validate = validatorFor(DOCUMENT);
const ALMOST_90 = `${"9- ".repeat(9)}9`;

let queued = [];
beforeEach(() => {
  queued = [];
  held.queue.enqueue = async (delivery) => queued.push(delivery);
});

/** Delivers only the newest waiting record of each item, until there are none. */
async function deliverNewest() {
  while (held.records.length > 0) {
    const byItem = held.records
      .splice(0)
      .map((record) => [JSON.stringify([record.dynamodb.NewImage.pk, record.dynamodb.NewImage.sk]), record]);
    await Promise.all([...new Map(byItem).values()].map(held.consumers.offer));
  }
}

/** Returns the data of the events of one type that have been queued since the last call for that type, each id once. */
async function news(type) {
  await deliverNewest();
  const fresh = new Map(queued.filter(({ event }) => event.type === type).map(({ id, event }) => [id, event]));
  queued = queued.filter(({ event }) => event.type !== type);
  const { schema } = DOCUMENT.webhooks[type].post.requestBody.content["application/json"];
  for (const event of fresh.values()) expect(validate(schema, event)).toBe("valid");
  return [...fresh.values()].map(({ data }) => data);
}

const finishes = async () =>
  (await news("game.finished")).map(({ version, totals }) => `${version}: ${totals}`);
const results = async () =>
  (await news("result.recorded")).map(({ total, personalBest }) => total + (personalBest ? " best" : ""));
const matches = async () =>
  (await news("league.match.finished")).map(({ week, teams, points }) => `week ${week}, ${teams}: ${points}`);
const correct = (game, notation) => api.change(game, "PUT", "/players/1/frames/1", { notation });

/** Runs `work` with a caller of the same table, in a deployment that has events off. */
async function withEventsOff(work) {
  const handlers = apiHandlers({ ...held.services, raisesEvents: false });
  const gateway = await listen(routeRequests(createGateway(), handlers), 0, "127.0.0.1");
  const { url } = held.gateway;
  held.gateway.url = gateway.url;
  return work(caller(() => held.gateway.url)).finally(() => {
    held.gateway.url = url;
    return gateway.stop();
  });
}

describe("game.finished", () => {
  test("has the scratch totals and the metadata, and no name or token", async () => {
    const players = [
      { name: "Ann", total: 150, handicap: 30 },
      { name: "Bob", notation: ALMOST_90 },
    ];
    const game = await api.start(players, { metadata: { order: "7" } });
    expect(await finishes()).toEqual([]);
    await api.bowlAll(game, [0]);
    expect(await news("game.finished")).toEqual([
      { gameId: game.id, version: 1, metadata: { order: "7" }, totals: [150, 90] },
    ]);
  });

  test("every finish is sent, though the stream shows only a game that has been reopened", async () => {
    const game = await api.start([{ name: "Ann", notation: ALMOST_90 }]);
    await api.bowlAll(game, [0]);
    await api.change(game, "POST", "/undo");
    await api.bowlAll(game, [0]);
    await correct(game, "8-");
    await api.change(game, "POST", "/take-back", {});
    expect(await finishes()).toEqual(["1: 90", "3: 90", "4: 89"]);
  });

  test("later changes that leave the totals alone send nothing", async () => {
    const game = await api.start([{ name: "Ann", total: 150 }]);
    expect(await finishes()).toEqual(["0: 150"]);
    await api.change(game, "PATCH", "/players/1", { name: "Anne", handicap: 9 });
    await api.change(game, "POST", "/next");
    expect(await finishes()).toEqual([]);
    await api.remove(game);
    expect(await finishes()).toEqual([]);
  });

  test("is sent for a game that was deleted at once, whose tombstone then loses the scores", async () => {
    const game = await api.start([{ name: "Ann", total: 150 }], { metadata: { order: "7" } });
    await api.remove(game);
    expect(await news("game.finished")).toMatchObject([{ totals: [150], metadata: { order: "7" } }]);
    expect((await held.items()).filter((item) => item.finishes)).toEqual([]);
  });

  test("is sent for a next game that was undone and started again before the stream saw it", async () => {
    const game = await api.start([{ name: "Ann", total: 150 }]);
    const next = { ...(await api.change(game, "POST", "/next")).body, token: game.token };
    await api.change(next, "POST", "/end");
    await api.change(next, "POST", "/undo");
    expect((await api.change(game, "DELETE", "/next")).status).toBe(204);
    await api.change(game, "POST", "/next");
    const { version } = (await api.change(next, "POST", "/end")).body;
    expect((await finishes()).sort()).toEqual(["0: 150", "1: 0", `${version}: 0`]);
  });

  test("an import with no owner raises none, but a game that is bowled after it does", async () => {
    const client = new PinfallClient({ url: held.gateway.url });
    await importOwnerless(client, "Date,Name,Game 1,Game 2\n2026-03-03,Ann,200,180");
    expect([await finishes(), (await held.items()).filter(({ imported }) => imported).length]).toEqual([[], 2]);
    const old = await api.start([{ name: "Ann", total: 150 }], { imported: true });
    await api.change(old, "POST", "/next", { players: [{ player: 1, total: 160 }] });
    expect(await finishes()).toEqual(["0: 160"]);
  });

  test("after a restore, another finish at the same version has another id", async () => {
    const game = await api.start([{ name: "Ann", notation: `${"9- ".repeat(9)}4` }]);
    const backup = await held.items();
    for (const pins of [0, 1]) {
      for (const { pk, sk } of await held.items()) await deleteItem(held.services, { pk, sk });
      for (const item of backup) await putItem(held.services, item, {});
      await api.bowlAll(game, [pins]);
      await deliverNewest();
    }
    expect(await finishes()).toEqual(["1: 85", "1: 86"]);
  });

  test("a finish from before events were on is not sent, and its correction is", async () => {
    const game = await withEventsOff((off) => off.start([{ name: "Ann", notation: `${ALMOST_90}-` }]));
    await api.change(game, "PATCH", "/players/1", { name: "Anne" });
    await correct(game, "8-");
    expect(await finishes()).toEqual(["2: 89"]);
  });
});

describe("result.recorded", () => {
  test("a personal best beats every other counted result", async () => {
    const ann = await api.openAccount("Ann");
    const seen = [];
    for (const total of [150, 140, 150, 151]) {
      await ann.start({ players: [{ me: true, total }] });
      seen.push(...(await results()));
    }
    await ann.start({ players: [{ me: true, total: 300 }], scoring: "no-tap" });
    expect([...seen, ...(await results())]).toEqual(["150 best", "140", "150", "151 best"]);
  });

  test("a personal best is the best in its own game of pins", async () => {
    const alley = await api.openAlley();
    const { id: bowlerId } = await alley.addBowler();
    const seen = [];
    for (const [scoring, total] of [
      ["five-pin", 310],
      ["traditional", 150],
      ["five-pin", 200],
    ]) {
      await alley.start({ scoring, players: [{ bowlerId, total }] });
      seen.push(...(await results()));
    }
    expect(seen).toEqual(["310 best", "150 best", "200"]);
  });

  test("a correction is compared with the other games, and a mended date is no news", async () => {
    const alley = await api.openAlley();
    const { id: bowlerId } = await alley.addBowler();
    await alley.start({ players: [{ bowlerId, total: 88 }] });
    await results();
    const game = await alley.start({ players: [{ bowlerId, notation: `${ALMOST_90}-` }] });
    expect(await news("result.recorded")).toEqual([
      { bowlerId, gameId: game.id, playedAt: game.playedAt, total: 90, personalBest: true },
    ]);
    const seen = [];
    for (const notation of ["8-", "7-", "9-"]) seen.push(await correct(game, notation).then(results));
    expect(seen).toEqual([["89 best"], ["88"], ["90 best"]]);
    await api.change(game, "PATCH", "", { playedOn: "2026-03-03" });
    expect(await results()).toEqual([]);
  });

  test("an import raises nothing, and its games count towards a personal best", async () => {
    const ann = await newAccount(held.gateway.url);
    await importText(ann, "Date,Name,Game 1,Game 2\n2026-03-03,Ann,200,180");
    await deliverNewest();
    expect(queued).toEqual([]);
    await ann.me.createGame({ players: [{ me: true, total: 190 }] });
    expect(await results()).toEqual(["190"]);
  });

  test("a result from before events were on is no news when its date is mended, and its correction is", async () => {
    const ann = await api.openAccount("Ann");
    const { body: game } = await withEventsOff(async (off) => {
      const made = await off.send("POST", "/v1/me/games", {
        token: ann.token,
        body: { players: [{ me: true, notation: `${ALMOST_90}-` }] },
      });
      await followUpLambda({ ...held.services, raisesEvents: false })({ Records: held.records.splice(0) });
      return made;
    });
    await api.change(game, "PATCH", "", { playedOn: "2026-03-03" });
    expect([await results(), (await ann.at("GET", "/stats")).body.games]).toEqual([[], 1]);
    await correct(game, "8-");
    expect(await results()).toEqual(["89 best"]);
  });

  test("a typed score names its league and week", async () => {
    const alley = await api.openAlley();
    const { id: bowlerId } = await alley.addBowler("Ann");
    const league = await openLeague(api, {
      alley,
      members: DOUBLES.members.with(0, { ...DOUBLES.members[0], bowlerId }),
    });
    await league.enter(1, 1, both(1, 170));
    expect(await news("result.recorded")).toEqual([
      {
        bowlerId,
        leagueId: league.id,
        week: 1,
        game: 1,
        playedAt: "2026-09-08T12:00:00.000Z",
        total: 170,
        personalBest: true,
      },
    ]);
  });
});

describe("league.match.finished", () => {
  const pointsIn = async (league, week) => {
    const { teams } = (await league.read(`/weeks/${week}`)).matches[0];
    return `week ${week}, ${teams.map(({ team }) => team)}: ${teams.map(({ points }) => points)}`;
  };

  test("is sent when both teams have all their games, and for each change of points", async () => {
    const league = await openLeague(api);
    await league.enter(1, 1, both(1, 200, 200));
    await league.enter(1, 2, both(2, 100, ""));
    expect(await matches()).toEqual([]);
    const expected = [];
    for (const total of [100, 300, 100]) {
      await league.enter(1, 2, both(2, total, total));
      expected.push(await pointsIn(league, 1));
    }
    await league.enter(1, 2, both(2, 101, 101));
    expect(new Set(expected).size).toBe(2);
    expect(await matches()).toEqual(expected);
  });

  test("a correction that changes a later week's handicaps, and so its points, sends that match again", async () => {
    const rules = { ...DOUBLES.rules, enteringAverageGames: 2 };
    const league = await openLeague(api, {
      rules,
      teams: DOUBLES.teams.slice(0, 2),
      members: DOUBLES.members.slice(0, 4),
    });
    for (const [week, team, total] of [
      [1, 1, 190],
      [1, 2, 100],
      [2, 1, 150],
      [2, 2, 140],
    ])
      await league.enter(week, team, both(team, total, total));
    const before = await pointsIn(league, 2);
    expect(await matches()).toHaveLength(2);
    await league.enter(1, 2, both(2, 200, 200));
    expect(await pointsIn(league, 2)).not.toBe(before);
    expect(await matches()).toContain(await pointsIn(league, 2));
  });

  test("is sent for a match on the lanes, but not for one from before events were on", async () => {
    const league = await withEventsOff(async (off) => {
      const made = await openLeague(off, { rules: { ...DOUBLES.rules, games: 1 } });
      for (const team of [3, 4]) await made.enter(1, team, both(team, 150));
      return made;
    });
    const { body: game } = await league.start();
    await bowlWholeGame(api, game, { 1: 9, 2: 8, 3: 2, 4: 1 }, { token: league.token });
    expect(await matches()).toEqual([await pointsIn(league, 1)]);
  });
});

test("account.deleted is sent once the sweep has ended", async () => {
  const ann = await api.openAccount("Ann");
  await ann.start({ players: [{ me: true, total: 150 }] });
  await deliverNewest();
  let left = [];
  held.queue.enqueue = async (delivery) => {
    queued.push(delivery);
    left = (await held.items()).filter(({ pk }) => pk.S === ann.bowlerId).map(({ sk }) => sk.S);
  };
  await ann.at("DELETE", "");
  expect(await news("account.deleted")).toEqual([{ bowlerId: ann.bowlerId }]);
  expect(left).toEqual(["bowler"]);
});

describe("no event is lost or doubled", () => {
  async function finishAGame() {
    const ann = await api.openAccount("Ann");
    const game = await ann.start({ players: [{ me: true, notation: ALMOST_90 }] });
    await deliverNewest();
    await api.bowlAll(game, [0]);
  }

  test("when the stream's work is cut off at any write, and its records come again", async () => {
    for (let writes = 0, denied = true; denied; writes++) {
      await finishAGame();
      const { onRecord } = held.proxy;
      const records = [...held.records];
      held.proxy.onRecord = (record) => records.push(record) && onRecord(record);
      denied = await held.cutOff(writes, deliverNewest);
      held.proxy.onRecord = onRecord;
      held.records.push(...records);
      expect([await finishes(), await results()], `after ${writes} writes`).toEqual([["1: 90"], ["90 best"]]);
    }
  });

  test.each([
    ["before its work", () => {}],
    [
      "at the queue",
      () => {
        held.queue.enqueue = () => Promise.reject(new Error("The queue is down."));
        return deliverNewest();
      },
    ],
  ])("when the stream gives up %s, and a rebuild is run twice", async (_, fail) => {
    await noteEventsAreOn(held.services);
    await finishAGame();
    const { enqueue } = held.queue;
    await fail();
    held.records.length = 0;
    held.queue.enqueue = enqueue;
    for (const expected of [
      [["1: 90"], ["90 best"]],
      [[], []],
    ]) {
      expect((await rebuildTable(held.services)).failures).toEqual([]);
      expect([await finishes(), await results()]).toEqual(expected);
    }
  });
});

test("with events off, a request writes nothing for them", async () => {
  await withEventsOff(async (off) => {
    await off.remove(await off.start([{ name: "Ann", total: 150 }]));
    const league = await openLeague(off);
    for (const team of [1, 2]) await league.enter(1, team, both(team, 150, 150));
  });
  expect(JSON.stringify(held.proxy.calls.filter(isWrite))).not.toMatch(/"events"|announceFrom|finishes/);
});
