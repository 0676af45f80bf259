// Statistics from tallies are those of a plain reckoning over all of a bowler's results, whatever befell the stream.

import fc from "fast-check";
import { expect, test } from "vitest";
import { statisticsOf } from "../../domain/bowling/statistics.ts";
import { saveResult } from "../../functions/bowlers/result-items.ts";
import { RESULTS_A_SPAN } from "../../functions/bowlers/tallying.ts";
import { followUpLambda } from "../../functions/follow-up.ts";
import { inParallel } from "../../functions/in-parallel.ts";
import { deleteItem, putItem } from "../../functions/table/dynamo.ts";
import { keyOfItem } from "../../functions/table/keys.ts";
import { TABLE_NAME } from "../../infra/local/database.ts";
import { rebuildResults } from "../../infra/rebuild.ts";
import { expectProblem } from "../harness/caller.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { naiveFinish } from "../harness/naive-scorer.ts";

const held = useHeldService();
const { api } = held;
const MAX_BATCHES = 1000;

// Each side of a year, a month, an hour and a second, and of clocks that go back over midnight in St John's and Havana.
const MOMENTS = [
  "2009-11-01T02:30:30Z",
  "2009-11-01T03:00:00Z",
  "2025-12-31T23:59:59.999Z",
  "2026-01-01T00:00:00Z",
  "2026-01-01T05:59:00Z",
  "2026-01-01T06:00:00Z",
  "2026-01-15T12:00:00Z",
  "2026-10-31T23:30:00Z",
  "2026-11-01T04:30:00Z",
  "2026-11-01T05:30:00Z",
];
const DAYS = ["2009-10-31", "2009-11-01", "2025-12-31", "2026-01-01", "2026-01-15", "2026-10-31", "2026-11-01"];
const ZONES = ["America/Chicago", "America/St_Johns", "America/Havana", "Pacific/Kiritimati", "UTC"];

const isTally = ({ sk }) => sk.S.startsWith("tally#");
const writesTally = (call) => isWrite(call) && sortKeyOf(call).startsWith("tally#");
const tallies = async () => (await held.items()).filter(isTally);
const deliver = (...Records) => followUpLambda(held.services)({ Records });

function chanceFrom(seed) {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 50_000 });
  const random = (outcomes) => draws.pop() % outcomes;
  return { random, pick: (choices) => choices[random(choices.length)] };
}

async function regular(alley) {
  const { id } = await alley.addBowler();
  const stats = (period = {}) => api.send("GET", `/v1/bowlers/${id}/stats?${new URLSearchParams(period)}`);
  const play = (score, more, options) =>
    alley.start({ players: [{ bowlerId: id, ...score }], ...more }, options);
  return { id, stats, play };
}

/** Results without tallies, as 0.1.0 leaves them. */
function inherit(bowler, count, momentOf, total = () => 100) {
  return inParallel([...Array(count).keys()], (game) =>
    saveResult(
      held.services,
      { bowler, gameId: `old ${game}`, playedAt: Date.parse(momentOf(game)) },
      { created: 0, version: 0 },
      { line: [], total: total(game), scoring: "traditional", counted: true },
    ),
  );
}

async function historyOf(bowler, cursor) {
  const { body } = await api.send("GET", `/v1/bowlers/${bowler}/games${cursor ? `?cursor=${cursor}` : ""}`);
  return [...body.items, ...(body.next ? await historyOf(bowler, body.next) : [])];
}

function reckon(history, { from, to, timeZone = "UTC" }) {
  const calendar = new Intl.DateTimeFormat("en-CA", { timeZone });
  const compare = (at, end) =>
    end.length === 10 ? calendar.format(new Date(at)).localeCompare(end) : new Date(at) - new Date(end);
  const cards = history.filter(
    ({ playedAt, counted }) =>
      counted && (!from || compare(playedAt, from) >= 0) && (!to || compare(playedAt, to) <= 0),
  );
  const totalAfter = ({ series }, step) =>
    cards.find((card) => card.series.key === series.key && card.series.number === series.number + step)?.total;
  const threes = cards
    .map((card) => card.total + totalAfter(card, 1) + totalAfter(card, 2))
    .filter(Number.isFinite);
  const results = cards.map(({ frames, totalOnly, total, scoring }) => ({
    scoring,
    counted: true,
    ...(totalOnly ? { line: [], total } : { line: frames.map(({ balls }) => balls) }),
  }));
  return { ...statisticsOf(results), highSeries: threes.length > 0 ? Math.max(...threes) : undefined };
}

async function expectReckoning({ id, stats }, { pick }) {
  const history = await historyOf(id);
  const anyEnd = () => pick([undefined, pick(DAYS), pick(DAYS), pick(MOMENTS)]);
  const periods = Array.from({ length: 25 }, () => ({
    from: anyEnd(),
    to: anyEnd(),
    timeZone: pick([undefined, ...ZONES]),
  }));
  for (const period of [{}, ...JSON.parse(JSON.stringify(periods))])
    expect((await stats(period)).body, JSON.stringify(period)).toEqual({
      name: "Jennifer",
      ...reckon(history, period),
    });
}

function anyScore({ random }) {
  if (random(5) === 0) return { total: random(280) };
  let standing = [];
  const bowls = [];
  naiveFinish([], (pinsUp) => {
    const rack = pinsUp === 10 ? [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] : standing;
    standing = rack.filter(() => random(6) === 0);
    bowls.push({ standing });
    return pinsUp - standing.length;
  });
  return { bowls };
}

/** Late, out of order, twice, side by side and cut off. As Lambda does, it sends again whatever failed. */
async function flowBadly({ random }, delivered) {
  held.proxy.fault = (call) => (isWrite(call) ? ["deny", "drop-reply"][random(12)] : undefined);
  for (let batches = 0; held.records.length > 0; batches++) {
    expect(batches, "batches without an end to the failures").toBeLessThan(MAX_BATCHES);
    const batch = Array.from({ length: 8 }, () =>
      held.records.splice(random(held.records.length || 1), 1),
    ).flat();
    delivered.push(...batch);
    await inParallel([...batch, delivered[random(delivered.length)]], async (record) => {
      if ((await deliver(record)).batchItemFailures.length > 0) held.records.push(record);
    });
  }
  held.proxy.reset();
}

test.each([1, 2, 3])("any period's figures are a plain reckoning's, with seed %i", async (seed) => {
  const chance = chanceFrom(seed);
  const { random, pick } = chance;
  const alley = await api.openAlley();
  const bowlers = [await regular(alley), await regular(alley)];
  // One is about to outgrow a single tally. The other has so many games at one moment that every level is divided.
  await inherit(
    bowlers[0].id,
    RESULTS_A_SPAN - 8,
    () => pick(MOMENTS),
    () => random(200),
  );
  const crowded = pick(MOMENTS);
  await inherit(
    bowlers[1].id,
    2 * RESULTS_A_SPAN,
    (game) => (game % 3 ? crowded : pick(MOMENTS)),
    () => random(200),
  );
  await expectReckoning(bowlers[1], chance);
  const [games, delivered] = [[], []];
  const change = (...request) => api.change({ ...pick(games), token: alley.token }, ...request);
  const series = async () => {
    let game = await pick(bowlers).play(anyScore(chance), { playedAt: pick(MOMENTS) });
    games.push(game);
    for (let more = random(5); more > 0; more--) {
      const next = { players: [{ player: 1, ...anyScore(chance) }], playedAt: pick(MOMENTS) };
      game = (await api.change({ ...game, token: alley.token }, "POST", "/next", next)).body;
      games.push(game);
    }
  };
  const changes = [
    () => change("PUT", `/players/1/frames/${1 + random(9)}`, { notation: pick(["X", "9/", "--"]) }),
    () => change("PUT", "/players/1/frames/10", { notation: pick(["XX", "XXX"]) }),
    () => change("POST", "/undo"),
    () => change("DELETE", ""),
    () => alley.at("PUT", `/games/${pick(games).id}/players/1`, { bowlerId: pick([...bowlers, {}]).id }),
  ];
  for (let round = 0; round < 3; round++) {
    for (let count = 0; count < 4; count++) await series();
    for (let count = 0; count < 10; count++) await pick(changes)();
    await flowBadly(chance, delivered);
    for (const bowler of bowlers) await expectReckoning(bowler, chance);
  }
  expect((await tallies()).map(({ sk }) => sk.S.split("#")[1])).toContain("7");
  held.proxy.reset();
  for (const record of delivered) await deliver(record);
  expect(held.proxy.calls.filter(isWrite)).toEqual([]);
});

async function veteran() {
  const alley = await api.openAlley();
  const bowler = await regular(alley);
  await inherit(bowler.id, 60, (game) => `${2024 + (game % 3)}-06-01T19:00Z`);
  return { alley, ...bowler };
}

test("tallies are made at the next game, however often that is cut off, and then figures take one read", async () => {
  const { stats, play } = await veteran();
  expect((await stats()).body).toMatchObject({ games: 60, average: 100 });
  await play({ total: 161 }, { playedAt: "2026-07-01T19:00Z" });
  const record = held.records.at(-1);
  let tries = 1;
  for (; await held.cutOff(1, () => deliver(record)); tries++)
    expect((await stats()).body).toMatchObject({ games: 61, average: 101 });
  expect(tries).toBe(5);
  held.proxy.reset();
  expect((await stats()).body).toMatchObject({ games: 61, average: 101 });
  expect(held.proxy.calls.map(sortKeyOf)).toEqual(["bowler", "tally#0#"]);
  held.proxy.reset();
  expect((await play({}, { handicap: { basis: 200, percent: 100 } })).players[0].handicap).toBe(99);
  expect(held.proxy.calls.map(({ operation }) => operation)).not.toContain("Query");
});

test("a crowded day's results are not read again at each level, which would outlast a function", async () => {
  const { id, stats, play } = await regular(await api.openAlley());
  const playedAt = "2026-03-08T12:00Z";
  await inherit(id, 200, () => playedAt);
  await play({ total: 100 }, { playedAt });
  held.proxy.reset();
  await held.flow();
  const starts = held.proxy.calls.flatMap(({ input }) => input.ExpressionAttributeValues?.[":from"]?.S ?? []);
  expect(starts.filter((start) => /^result#[^#]*$/.test(start))).toEqual(["result#"]);
  expect((await stats({ from: "2026-03-08", to: "2026-03-08" })).body.games).toBe(201);
});

test("a slow writer cannot store a correction that has been undone", async () => {
  const { stats, play } = await regular(await api.openAlley());
  const game = await play({ notation: "X".repeat(12) });
  await held.flow();
  await api.change(game, "PUT", "/players/1/frames/10", { notation: "--" });
  const undo = () => api.change(game, "POST", "/undo").then(() => deliver(held.records.pop()));
  await held.overtake(writesTally, undo, () => deliver(held.records.pop()));
  expect((await stats()).body.pinfall).toBe(300);
});

test.each([0, 60])(
  "a writer who loses to one that had not seen its game tries again, after %i games",
  async (old) => {
    const { id, stats, play } = await regular(await api.openAlley());
    await inherit(
      id,
      old,
      (game) => `${2024 + (game % 3)}-06-01T19:00Z`,
      () => 0,
    );
    await play({ total: 1 });
    await held.flow();
    const records = [];
    for (const total of [2, 4]) records.push(await play({ total }).then(() => held.records.at(-1)));
    const waiting = [];
    const arrivals = records.map(() => new Promise((arrive) => waiting.push(arrive)));
    held.proxy.fault = (call) =>
      isWrite(call) && sortKeyOf(call) === "tally#0#" && waiting.length > 0
        ? new Promise(waiting.shift())
        : undefined;
    const early = deliver(records[0]);
    const goEarly = await arrivals[0];
    const late = deliver(records[1]);
    const goLate = await arrivals[1];
    await Promise.all([goEarly(), early]);
    await Promise.all([goLate(), late]);
    expect((await stats()).body.pinfall).toBe(7);
  },
);

test("a series over three years is found, even once its first game has been deleted and stored again", async () => {
  const { alley, stats, play } = await veteran();
  const start = () =>
    play({ total: 200 }, { playedAt: "2024-12-31T19:00Z" }, { key: "the-first-game-of-three" });
  const first = await start();
  let game = first;
  for (const playedAt of ["2025-12-31T19:00Z", "2026-01-01T19:00Z"]) {
    const next = { players: [{ player: 1, total: 150 }], playedAt };
    game = (await api.change({ ...game, token: alley.token }, "POST", "/next", next)).body;
  }
  const highSeries = (period) => held.flow().then(async () => (await stats(period)).body.highSeries);
  expect([await highSeries(), await highSeries({ from: "2025-01-01" })]).toEqual([500, undefined]);
  await api.remove(first);
  expect(await highSeries()).toBeUndefined();
  held.skewMs = 31 * 24 * 60 * 60 * 1000;
  expect((await start()).id).toBe(first.id);
  expect(await highSeries()).toBe(500);
});

test("a bowler who is deleted just before any write of their tallies leaves none", async () => {
  for (let made = 0; made < 4; made++) {
    const { alley, id, play } = await veteran();
    await play({ total: 100 });
    let seen = 0;
    await held.overtake(
      (call) => writesTally(call) && seen++ === made,
      () => alley.at("DELETE", `/v1/bowlers/${id}`),
      held.flow,
    );
    expect((await held.items()).filter(({ pk }) => pk.S === id).map(({ sk }) => sk.S)).toEqual(["bowler"]);
  }
});

test("a rebuild mends tallies that are wrong, damaged or missing, from results whose games have gone", async () => {
  const { stats } = await veteran();
  const rebuild = () => rebuildResults(held.database.dynamo, TABLE_NAME);
  await rebuild();
  const [all, first, second, third] = await tallies();
  await putItem(held.services, { ...first, tally: all.tally }, {});
  await putItem(held.services, { ...second, tally: { B: Buffer.from([200]) } }, {});
  await putItem(held.services, { ...third, sk: { S: "tally#1#1999" } }, {});
  for (const item of [all, third]) await deleteItem(held.services, keyOfItem(item));
  expect(await rebuild()).toEqual({ games: 0, failures: [] });
  expect([(await stats()).body.games, (await stats({ to: "2025-12-31" })).body.games]).toEqual([60, 40]);
  expect(await tallies()).toHaveLength(5);
});

test("a damaged result fails the periods that hold it, and no later game", async () => {
  const { stats, play } = await veteran();
  const result = (await held.items()).find(({ sk }) => sk.S.startsWith("result#2024"));
  await putItem(held.services, { ...result, scoring: { S: "?" } }, {});
  await play({ total: 100 }, { playedAt: "2026-07-01T19:00Z" });
  expect(await held.flow()).toBe(true);
  expectProblem(await stats(), 409, "unreadable-game");
  expect((await stats({ from: "2025-01-01" })).body.games).toBe(41);
});
