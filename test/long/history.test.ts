// An account's history: dates, order, evenings, tags, grouped statistics, opponents, changes and privacy.

import { beforeAll, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import {
  codeFor,
  expectTotals,
  join,
  listOf,
  resultsOf,
  SOON,
  seriesOf,
  statsOf,
  totalsOf,
} from "../harness/history.ts";
import { useApi } from "../harness/service.ts";
import { STREAM_START_MS, untilResultsFlow } from "../harness/stream-start.ts";

const api = useApi();
const alone = (...totals) => totals.map((total) => [total]);
const groupsOf = async (account, query) =>
  (await statsOf(account, query)).groups.map(({ key, pinfall }) => [key, pinfall]);

async function everyPage(read, limit) {
  const items = [];
  for (let page = { next: "" }; page.next !== undefined; items.push(...page.items))
    page = (await read(`?limit=${limit}&cursor=${page.next}`)).body;
  return items;
}

beforeAll(() => untilResultsFlow(api), STREAM_START_MS);

test("a game with only a day falls on that day in every time zone, and its series stays on it", async () => {
  const ann = await api.openAccount("Ann");
  const [game] = await seriesOf(api, ann, alone(150), { playedOn: "2026-11-30" });
  const { body: next } = await api.change(game, "POST", "/next", { players: [{ player: 1, total: 160 }] });
  expect([game.playedOn, next.playedOn]).toEqual(["2026-11-30", "2026-11-30"]);
  await expect
    .poll(() => resultsOf(ann), SOON)
    .toMatchObject([{ playedOn: "2026-11-30" }, { playedOn: "2026-11-30" }]);
  for (const zone of ["Pacific/Auckland", "Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"]) {
    const gamesOn = async (day) => (await statsOf(ann, `?from=${day}&to=${day}&timeZone=${zone}`)).games;
    expect(
      [await gamesOn("2026-11-29"), await gamesOn("2026-11-30"), await gamesOn("2026-12-01")],
      zone,
    ).toEqual([0, 2, 0]);
    expect(await groupsOf(ann, `?groupBy=month&timeZone=${zone}`), zone).toEqual([["2026-11", 310]]);
  }
  for (const date of [
    { playedOn: "2026-02-30" },
    { playedOn: "1 May" },
    { playedOn: "2026-11-30", playedAt: game.playedAt },
  ])
    expectProblem(await api.create({ players: ["A"], ...date }), 400, "invalid-request", /playedOn/);
});

test("the owner or the alley mends a date, and lists and statistics follow, there and back", async () => {
  const [alley, ann, bob] = [await api.openAlley(), await api.openAccount("Ann"), await api.openAccount("Bob")];
  const { id: bowlerId } = await alley.addBowler();
  const start = (total, playedAt) => alley.start({ players: [{ bowlerId, total }], playedAt });
  const [wrong, other] = [await start(100, "2026-06-01T19:00:00Z"), await start(200, "2026-03-01T19:00:00Z")];
  for (const game of [wrong, other]) {
    await ann.claim(game, 1);
    await join(api, await codeFor(api, game), undefined, bob);
  }
  const mend = (date, token) => api.change(wrong, "PATCH", "", date, { token });
  expectProblem(await mend({ playedOn: "2026-01-06" }, wrong.scorerToken), 403, "wrong-token");
  for (const [date, shown, order, inJanuary] of [
    [{ playedOn: "2026-01-06" }, { playedOn: "2026-01-06" }, [other, wrong], 1],
    [{ playedAt: "2026-06-01T14:00-05:00" }, { playedAt: "2026-06-01T19:00:00.000Z" }, [wrong, other], 0],
  ]) {
    const { body } = await mend(date, alley.token);
    expect([body, body.playedOn]).toMatchObject([shown, date.playedOn]);
    const ids = order.map(({ id }) => id);
    for (const list of [alley.at("GET", "/games"), ann.at("GET", "/games"), bob.at("GET", "/games")])
      expect((await list).body.items.map(({ id }) => id)).toEqual(ids);
    await expect.poll(async () => (await resultsOf(ann)).map(({ gameId }) => gameId), SOON).toEqual(ids);
    for (const id of [bowlerId, ann.bowlerId]) {
      const gamesIn = async (query) => (await api.send("GET", `/v1/bowlers/${id}/stats${query}`)).body.games;
      await expect
        .poll(async () => [await gamesIn("?to=2026-01-31"), await gamesIn("")], SOON)
        .toEqual([inJanuary, 2]);
    }
  }
});

test("series with the same time are listed by number, whatever the size of a page", async () => {
  const ann = await api.openAccount("Ann");
  const date = { playedOn: "2026-03-14" };
  const [one, other] = [
    await seriesOf(api, ann, alone(11, 12, 13, 14, 15), date),
    await seriesOf(api, ann, alone(21, 22, 23), date),
  ];
  await seriesOf(api, ann, alone(31), { playedOn: "2026-03-13" });
  await api.change(one[2], "PATCH", "", { playedOn: "2026-03-15" });
  await api.remove(other[1]);
  const orders = [
    [13, 15, 14, 12, 11, 23, 21, 31],
    [13, 23, 21, 15, 14, 12, 11, 31],
  ];
  await expect.poll(async () => (await totalsOf(ann)).sort(), SOON).toEqual(orders[0].toSorted());
  const { games: moved } = (await ann.at("GET", "/series")).body.items.find(({ total }) => total === 65);
  expect(moved.map(({ playedOn }) => playedOn)).toEqual([
    undefined,
    undefined,
    "2026-03-15",
    undefined,
    undefined,
  ]);
  for (const limit of [1, 2, 3, 100]) {
    const results = await everyPage((query) => ann.at("GET", `/results${query}`), limit);
    expect(orders).toContainEqual(results.map(({ total }) => total));
    const games = await everyPage((query) => ann.at("GET", `/games${query}`), limit);
    expect(orders).toContainEqual(games.map(({ players }) => players[0].total));
  }
});

test("a page that ended at a game goes on rightly after that game is deleted", async () => {
  const ann = await api.openAccount("Ann");
  const games = await seriesOf(api, ann, alone(101, 102, 103, 104), { playedOn: "2026-03-14" });
  await expectTotals(ann, [104, 103, 102, 101]);
  const { next } = (await ann.at("GET", "/results?limit=2")).body;
  await api.remove(games[2]);
  await expectTotals(ann, [104, 102, 101]);
  expect((await ann.at("GET", `/results?cursor=${next}`)).body.items.map(({ total }) => total)).toEqual([
    102, 101,
  ]);
});

test("evenings, tags and groups slice the same results", async () => {
  const [ann, bob] = [await api.openAccount("Ann"), await api.openAccount("Bob")];
  const old = await seriesOf(
    api,
    ann,
    [
      [100, 1],
      [110, 1],
      [120, 1],
    ],
    { playedAt: "2026-01-01T03:00:00Z" },
  );
  const [recent] = await seriesOf(api, ann, alone(200), { playedOn: "2026-02-02" });
  const tag = (game, tags) => ann.at("PATCH", `/games/${game.id}`, { tags });
  await bob.claim(old[0], 2);
  await tag(old[1], { ball: "Idol: Pearl" });
  expect((await tag(old[0], { ball: "Zen", oil: "house" })).body.tags).toEqual({ ball: "Zen", oil: "house" });
  await tag(old[2], { oil: "" });
  await tag(recent, { ball: "Zen" });
  await expectTotals(ann, [200, 120, 110, 100]);
  const tags = [
    { ball: "Zen" },
    { ball: "Idol: Pearl" },
    { ball: "Idol: Pearl", oil: "house" },
    { ball: "Zen", oil: "house" },
  ];
  expect((await resultsOf(ann)).map((result) => result.tags)).toEqual(tags);
  expect((await ann.at("GET", "/games")).body.items.map((game) => game.tags)).toEqual(tags);
  expect(await everyPage((query) => ann.at("GET", `/series${query}`), 1)).toMatchObject([
    { playedOn: "2026-02-02", total: 200, games: [{ id: recent.id, number: 1, total: 200 }] },
    {
      playedAt: "2026-01-01T03:00:00.000Z",
      total: 330,
      games: old.map(({ id }, index) => ({ id, number: index + 1 })),
    },
  ]);
  expect((await ann.at("GET", "/series?tag=oil:house")).body.items).toMatchObject([{ total: 210 }]);
  expect(await statsOf(ann, "?tag=ball:Idol:%20Pearl")).toMatchObject({ games: 2, average: 115 });
  expect(await groupsOf(ann, "?groupBy=tag:ball")).toEqual([
    ["Idol: Pearl", 230],
    ["Zen", 300],
  ]);
  expect(await groupsOf(ann, "?groupBy=tag:constructor")).toEqual([]);
  expect(await groupsOf(ann, "?groupBy=week")).toEqual([
    ["2026-W01", 330],
    ["2026-W06", 200],
  ]);
  expect(await groupsOf(ann, "?groupBy=month&timeZone=America/Chicago&tag=ball:Zen")).toEqual([
    ["2025-12", 100],
    ["2026-02", 200],
  ]);
  for (const path of [
    `/v1/games/${recent.id}`,
    `/v1/bowlers/${ann.bowlerId}/games`,
    "/v1/me/results",
    "/v1/me/games",
  ])
    expect((await api.send("GET", path, { token: bob.token })).text).not.toContain("Zen");
  expect((await api.send("GET", `/v1/bowlers/${ann.bowlerId}/games`)).text).not.toContain(recent.id);
  expectProblem(await bob.at("PATCH", `/games/${recent.id}`, { tags: { a: "b" } }), 404, "not-found");
  expectProblem(await tag(old[0], { note: "x".repeat(1000) }), 400, "invalid-request", /tags takes 1 KB/);
  for (const query of ["tag=Zen", "tag=ball:Zen&tag=oil:house", "groupBy=year", "groupBy=tag:"])
    expectProblem(await ann.at("GET", `/stats?${query}`), 400, "invalid-request", /^\?(tag|groupBy):/);
});

test("head-to-head is by scratch score, against accounts only, under their present names", async () => {
  const [ann, bob, cy] = await Promise.all(["Ann", "Bob", "Cy"].map((name) => api.openAccount(name)));
  const games = await seriesOf(api, ann, [
    [150, 140, 1, 9],
    [150, 150, 1, 9],
    [150, 160, 1, 9],
    [150, 100, 1, 9],
  ]);
  await api.change(games[0], "PATCH", "/players/2", { handicap: 100 });
  await bob.claim(games[0], 2);
  await cy.claim((await seriesOf(api, ann, [[90, 91]]))[0], 2);
  await bob.at("PUT", "", { name: "Robert" });
  const opponentsOf = (account) => everyPage((query) => account.at("GET", `/opponents${query}`), 1);
  await expect
    .poll(() => opponentsOf(ann), SOON)
    .toEqual([
      { name: "Robert", games: 4, won: 2, lost: 1, tied: 1 },
      { name: "Cy", games: 1, won: 0, lost: 1, tied: 0 },
    ]);
  await expect
    .poll(() => opponentsOf(bob), SOON)
    .toEqual([{ name: "Ann", games: 4, won: 1, lost: 2, tied: 1 }]);
});

test("changes name each game that was added, finished, changed or removed, and nothing else", async () => {
  const [ann, bob, cy] = await Promise.all(["Ann", "Bob", "Cy"].map((name) => api.openAccount(name)));
  const cursors = new Map();
  const changesOf = async (account) =>
    (await account.at("GET", `/changes?cursor=${cursors.get(account) ?? ""}`)).body;
  const expectChanges = async (expected) => {
    for (const [index, account] of [ann, bob, cy].entries()) {
      const items = expected[index] === undefined ? [] : [{ gameId: game.id, deleted: expected[index] }];
      await expect.poll(async () => (await changesOf(account)).items, SOON).toEqual(items);
      cursors.set(account, (await changesOf(account)).cursor);
    }
  };
  await expectChanges([]);
  const game = await ann.start({
    players: [
      { me: true, total: 100 },
      { name: "B", notation: "X".repeat(10) },
    ],
  });
  await bob.claim(game, 2);
  await join(api, await codeFor(api, game), undefined, cy);
  await expectChanges([false, false, false]);
  await api.change(game, "DELETE", "/players/2/claim");
  await expectChanges([false, false, false]);
  await bob.claim(game, 2);
  await expectChanges([false, false, false]);
  await api.bowlAll(game, [10]);
  await expectChanges([]);
  await api.bowlAll(game, [10]);
  await expectChanges([false, false, false]);
  await bob.at("PATCH", `/games/${game.id}`, { tags: { ball: "Zen" } });
  await expectChanges([undefined, false]);
  await api.change(game, "PATCH", "/players/1", { total: 101 });
  await expectChanges([false, false, false]);
  await api.remove(game);
  await expectChanges([true, false, true]);
  await bob.at("DELETE", `/games/${game.id}`);
  await expectChanges([undefined, true]);
  expect(await listOf(bob)).toEqual([]);
  for (const cursor of ["nonsense", cursors.get(bob)])
    expectProblem(await ann.at("GET", `/changes?cursor=${cursor}`), 400, "invalid-request", /cursor/);
});

test("a private account is hidden from the open routes, and not from itself", async () => {
  const ann = await api.openAccount("Ann");
  await seriesOf(api, ann, alone(150));
  const statuses = () =>
    Promise.all(
      ["", "/games", "/stats"].map(
        async (rest) => (await api.send("GET", `/v1/bowlers/${ann.bowlerId}${rest}`)).status,
      ),
    );
  expect((await ann.at("PATCH", "", { private: true })).body).toMatchObject({ name: "Ann", private: true });
  await ann.at("PUT", "", { name: "Anne" });
  expect(await statuses()).toEqual([404, 404, 404]);
  await expect.poll(() => statsOf(ann), SOON).toMatchObject({ name: "Anne", games: 1 });
  await ann.at("PATCH", "", { private: false });
  expect(await statuses()).toEqual([200, 200, 200]);
});
