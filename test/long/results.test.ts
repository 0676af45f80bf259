// Bowlers' histories: how they follow their games, and how they are rebuilt.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { removeHistory } from "../../functions/bowlers/history.ts";
import { resultsOf } from "../../functions/bowlers/results.ts";
import { tallyItemsOf } from "../../functions/bowlers/tally.ts";
import { followUpLambda } from "../../functions/entry/features.ts";
import { removeSome } from "../../functions/owners/owner.ts";
import { RUNTIME } from "../../functions/services.ts";
import { inParallel, putItem } from "../../functions/table/dynamo.ts";
import { queryAll } from "../../functions/table/query.ts";
import { connectLocally, TABLE_NAME } from "../../infra/local/database.ts";
import { startService } from "../../infra/local/service.ts";
import { caller } from "../harness/caller.ts";
import { pinfall, runNode, scratchFolder } from "../harness/child.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const store = () => ({ ...RUNTIME, dynamo: connectLocally(watched.database.url), tableName: TABLE_NAME });
const G150 = "5/".repeat(10).concat("5");
const G170 = "X X X X X X --".concat(" --".repeat(2), " X9/");

async function regular() {
  const alley = await api.openAlley();
  const { id: bowlerId } = await alley.addBowler();
  const read = async (rest) => {
    await watched.service.settled();
    return (await api.send("GET", `/v1/bowlers/${bowlerId}/${rest}`)).body;
  };
  const play = (notation, options) => alley.start({ players: [{ bowlerId, notation }], ...options });
  return {
    alley,
    bowlerId,
    read,
    play,
    totals: async () => (await read("games")).items.map(({ total }) => total),
  };
}

test("a correction, an undo that reopens the game and a deletion all leave the history right, however late their records", async () => {
  const { bowlerId, play, totals } = await regular();
  const records = [];
  watched.proxy.onRecord = (record) => record.dynamodb.NewImage.results && records.push(record);
  const game = await play("X".repeat(11));
  const steps = [
    [() => api.bowl(game, { pins: 10 }), [300]],
    [() => api.change(game, "PUT", "/players/1/frames/10", { notation: "XX5" }), [295]],
    [() => api.change(game, "POST", "/undo"), [300]],
    [() => api.change(game, "POST", "/undo"), []],
    [() => api.bowl(game, { pins: 1 }), [291]],
    [() => api.remove(game), []],
  ];
  expect([await totals(), records]).toEqual([[], []]);
  for (const [step, expected] of steps) {
    await step();
    expect(await totals()).toEqual(expected);
    for (const record of records.toReversed()) await followUpLambda(store())({ Records: [record] });
    expect(await totals()).toEqual(expected);
  }
  expect(await queryAll(store(), resultsOf(bowlerId))).toHaveLength(1);
});

test("a deleted bowler's results are gone, and a late record does not bring them back", async () => {
  const { alley, bowlerId, play, totals } = await regular();
  const game = await play(G150);
  expect(await totals()).toEqual([150]);
  await alley.at("DELETE", `/v1/bowlers/${bowlerId}`);
  expect(await queryAll(store(), resultsOf(bowlerId))).toEqual([]);
  await api.change(game, "PUT", "/players/1/frames/1", { notation: "X" });
  await watched.service.settled();
  expect(await queryAll(store(), resultsOf(bowlerId))).toEqual([]);
});

test("a record that has been dealt with writes nothing, nor does an older one, nor one of a deleted bowler", async () => {
  const { alley, bowlerId, play, totals } = await regular();
  const records = [];
  watched.proxy.onRecord = (record) => record.dynamodb.NewImage.results && records.push(record);
  await api.change(await play(G150), "PUT", "/players/1/frames/1", { notation: "X" });
  const callsOfRepeats = async () => {
    await watched.service.settled();
    watched.proxy.reset();
    const followUp = followUpLambda({ ...store(), dynamo: connectLocally(watched.proxy.url) });
    for (const record of records) await followUp({ Records: [record] });
    return [...new Set(watched.proxy.calls.map(({ operation }) => operation.replace("Query", "GetItem")))];
  };
  expect([await totals(), await callsOfRepeats()]).toEqual([[155], ["GetItem"]]);
  await alley.at("DELETE", `/v1/bowlers/${bowlerId}`);
  expect(await callsOfRepeats()).toEqual(["GetItem"]);
});

test("an unplayed game does not dilute the average, a period narrows it, and a handicap does not drift", async () => {
  const { alley, bowlerId, read, play } = await regular();
  const handicap = { basis: 200, percent: 90 };
  expect((await play("", { handicap })).players[0].handicap).toBeUndefined();
  await play(G150, { playedAt: "2024-02-06T23:59:59Z" });
  await play(G170, { playedAt: "2024-02-07T00:00:00Z" });
  await play("9".repeat(12), { scoring: "no-tap" });
  expect(await read("stats")).toMatchObject({
    name: "Jennifer",
    games: 2,
    pinfall: 320,
    average: 160,
    highGame: 170,
  });
  const averages = [];
  for (const period of [
    "to=2024-02-06",
    "from=2024-02-07",
    "from=2024-02-06&to=2024-02-07T00:00:00Z",
    "from=2025-01-01&to=2024-01-01",
  ]) {
    averages.push((await read(`stats?${period}`)).average);
  }
  expect(averages).toEqual([150, 170, 160, undefined]);
  const game = await alley.start({
    players: [
      { bowlerId, notation: G150 },
      { name: "Guest", notation: G170 },
    ],
    handicap,
  });
  await play("X".repeat(12));
  expect((await read("stats")).average).toBe(192);
  expect((await api.read(game)).body).toMatchObject({
    winners: [1],
    players: [{ handicap: 36, totalWithHandicap: 186 }, { totalWithHandicap: 170 }],
  });
  expect((await read("games")).items.map(({ total, counted }) => [total, counted])).toEqual([
    [300, true],
    [150, true],
    [300, false],
    [170, true],
    [150, true],
  ]);
});

test("statistics and lists are right beyond DynamoDB's 1 MB page", async () => {
  const { bowlerId, read, play } = await regular();
  await play(G150);
  await watched.service.settled();
  const [[item], table] = [await queryAll(store(), resultsOf(bowlerId)), store()];
  const sorts = Array.from(
    { length: 129 },
    (_, index) => item.sk.S.slice(0, -3) + String(index).padStart(3, "0"),
  );
  await inParallel(sorts, (S) =>
    putItem(table, { ...item, sk: { S }, padding: { S: "x".repeat(20_000) } }, {}),
  );
  const games = new Set([item.sk.S, ...sorts]).size;
  await removeSome(table, tallyItemsOf(bowlerId), 10);
  watched.proxy.reset();
  expect(await read("stats")).toMatchObject({ games, pinfall: games * 150 });
  expect(watched.proxy.calls.filter(({ operation }) => operation === "Query").length).toBeGreaterThan(2);
  const first = await read("games");
  const second = await read(`games?cursor=${first.next}`);
  expect([first.items.length, second.items.length, second.next]).toEqual([100, games - 100, undefined]);
});

test("a bowl at an alley is one read and one write, and one more read with the alley's token", async () => {
  const { alley, play } = await regular();
  const game = await play("", { lanes: [1] });
  for (const [token, reads] of [
    [game.scorerToken, ["GetItem"]],
    [alley.token, ["GetItem", "GetItem"]],
  ]) {
    watched.proxy.reset();
    await api.bowl(game, { pins: 1 }, { token });
    await watched.service.settled();
    expect(watched.proxy.calls.map(({ operation }) => operation)).toEqual([...reads, "UpdateItem"]);
  }
});

test("pinfall rebuild restores results in a named table, with the operator's own credentials", async () => {
  const { bowlerId, play, totals } = await regular();
  await play(G150);
  await totals();
  await removeHistory(store(), bowlerId);
  expect(await totals()).toEqual([]);
  const operator = {
    AWS_ENDPOINT_URL_DYNAMODB: watched.proxy.url,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "operator",
    AWS_SECRET_ACCESS_KEY: "dummy",
  };
  expect(await pinfall(["rebuild", "--table", TABLE_NAME], [], operator)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Rebuilt/),
  });
  expect(await totals()).toEqual([150]);
  const scans = watched.proxy.calls.filter(({ operation }) => operation === "Scan");
  expect(new Set(scans.map(({ accessKey }) => accessKey))).toEqual(new Set(["operator"]));
});

test.each([["rebuild"], ["serve"]])(
  "results that a crash dropped are made good by pinfall %s",
  async (command) => {
    const env = { PINFALL_DATA: scratchFolder(), PORT: "0" };
    const start = () => startService({ dataFolder: env.PINFALL_DATA, services: { log: () => {} } });
    let service = await start();
    const local = caller(() => service.url);
    const alley = await local.openAlley();
    const { id: bowlerId } = await alley.addBowler();
    await alley.start({ players: [{ bowlerId, notation: G150 }] });
    await service.settled();
    await removeHistory({ dynamo: service.dynamo, tableName: TABLE_NAME }, bowlerId);
    await service.stop();
    const run = runNode(["dist/pinfall.js", command], env);
    await run.prints(/Pinfall is at|Rebuilt the results of 1 game/);
    if (command === "serve") run.child.kill("SIGINT");
    expect(await run.exit).toBe(0);
    service = await start();
    const { body } = await local.send("GET", `/v1/bowlers/${bowlerId}/stats`);
    await service.stop();
    expect(body.average).toBe(150);
  },
);

test("pinfall import loads one bowler's past games, with their dates", async () => {
  const { alley, bowlerId, read } = await regular();
  const file = join(scratchFolder(), "club.csv");
  writeFileSync(file, `bowler,date,marks\nJen,2-6-2024,${G150}\nAl,1-24-2024,X\njen,3-1-2024,${G170}\n`);
  const flags = ["import", file, "--url", api.url(), "--alley", alley.id, "--bowler", bowlerId];
  const env = { PINFALL_ALLEY_TOKEN: alley.token };
  expect((await pinfall(flags, [], env)).stderr).toMatch(/--player. The file has: Jen, Al\./);
  expect((await pinfall([...flags, "--player", "Jen"], [], env)).code).toBe(0);
  expect((await read("games")).items).toMatchObject([
    { playedAt: "2024-03-01T12:00:00.000Z", total: 170 },
    { playedAt: "2024-02-06T12:00:00.000Z", total: 150 },
  ]);
});
