// An account's history survives an export and an import, whatever other people have done to its games.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { importText, planOf } from "../harness/importing.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const DAY = "2026-12-01";
const NINES = "9-".repeat(10);
const LINES = ["X".repeat(12), `${"9/".repeat(10)}9`, NINES];
const BOWLS = Array(10)
  .fill([{ standing: [7, 10] }, { standing: [10] }])
  .flat();

const connect = (account = undefined) => new PinfallClient({ url: watched.service.url, account });
const newAccount = async (name) => connect((await connect().me.create({ name })).token);

async function imported(client, text) {
  const { added, there, changed } = await importText(client, text);
  await watched.service.settled();
  return { added, there, changed };
}

/** Bob makes a series in which Ann, the second player, bowls these scores. Returns Bob's tickets. */
async function bobsSeries(ann, scores = LINES.map((notation) => ({ notation })), profile = {}) {
  const bob = connect();
  const players = [
    { name: "Bob", total: 100 },
    { name: "Ann", handicap: 7, ...profile, ...scores[0] },
  ];
  const games = [await bob.createGame({ players, playedOn: DAY })];
  await ann.me.join((await bob.invite(games[0], { player: 2 })).code);
  for (const score of scores.slice(1))
    games.push(
      await bob.next(
        { ...games.at(-1), version: undefined },
        {
          players: [
            { player: 1, total: 100 },
            { player: 2, ...score },
          ],
        },
      ),
    );
  await watched.service.settled();
  return games.map(({ id, token }) => ({ id, token }));
}

/** Returns an account's results, evenings and statistics, without what names a game. */
async function historyOf({ me }) {
  await watched.service.settled();
  const withoutIds = (key, value) => (["id", "gameId", "gameDeleted"].includes(key) ? undefined : value);
  const results = (await me.listResults()).items.map((each) => ({ ...each, series: each.series?.number }));
  const all = { results, evenings: await me.listSeries(), stats: await me.getStats({ groupBy: "tag:ball" }) };
  return JSON.parse(JSON.stringify(all, withoutIds));
}

/** Checks that a copy has the same history, and that no further import adds anything. */
async function expectRestored(ann) {
  const history = await historyOf(ann);
  const text = await ann.me.export();
  const copy = await newAccount("Ann");
  const { games } = JSON.parse(text);
  expect(await imported(copy, text)).toEqual({ added: games.length, there: 0, changed: 0 });
  expect(await historyOf(copy)).toEqual(history);
  expect(await imported(copy, text)).toEqual({ added: 0, there: games.length, changed: 0 });
  expect(await historyOf(copy)).toEqual(history);
  expect(await imported(ann, text)).toEqual({ added: 0, there: games.length, changed: 0 });
  return { ...history, games, text, copy };
}

test.each([[[0]], [[1]], [[2]], [[0, 1, 2]]])("a series whose host deleted games %j", async (deleted) => {
  const ann = await newAccount("Ann");
  const tickets = await bobsSeries(ann, [{ notation: LINES[0] }, { bowls: BOWLS }, { total: 150 }]);
  await ann.me.changeGame(tickets[0].id, { tags: { ball: "Zen", oil: "House" } });
  await ann.me.changeGame(tickets[1].id, { tags: { ball: "Phaze", oil: "" } });
  for (const index of deleted) await connect().deleteGame(tickets[index]);
  const { stats, games, evenings } = await expectRestored(ann);
  expect(stats).toMatchObject({ games: 3, highSeries: 540, groups: [{ key: "Phaze" }, { key: "Zen" }] });
  expect(evenings.items).toMatchObject([{ playedOn: DAY, total: 540 }]);
  for (const index of deleted)
    expect(games[index]).toMatchObject({ result: { gameDeleted: true }, players: [{ name: "Ann" }] });
});

test("a game that its own maker deleted stays a gap in the evening", async () => {
  const ann = await newAccount("Ann");
  const games = [
    await ann.me.createGame({
      players: [
        { name: "Bob", total: 9 },
        { me: true, total: 200 },
      ],
      playedOn: DAY,
    }),
  ];
  for (const total of [201, 202, 203])
    games.push(
      await ann.next(games.at(-1), {
        players: [
          { player: 1, total: 9 },
          { player: 2, total },
        ],
      }),
    );
  await ann.deleteGame({ id: games[1].id, token: games[1].token });
  const { stats, evenings, copy } = await expectRestored(ann);
  expect(stats.highSeries).toBeUndefined();
  expect(evenings.items).toMatchObject([{ games: [{ number: 1 }, { number: 3 }, { number: 4 }] }]);
  expect((await copy.me.listGames()).items).toHaveLength(3);
});

test.each([
  ["reopened", (ticket) => connect().takeBack(ticket, { player: 2 })],
  ["withdrew the account from", (ticket) => connect().changePlayer(ticket, 2, { withdrawn: true })],
])("the result of a game that its host %s is kept once", async (_, change) => {
  const ann = await newAccount("Ann");
  await change((await bobsSeries(ann))[1]);
  const { stats, games } = await expectRestored(ann);
  expect(stats).toMatchObject({ games: 3, highSeries: 580 });
  expect(games[1]).toMatchObject({ result: { counted: true } });
  expect(games[3]).toMatchObject({ id: games[1].id, resultApart: true, players: [{ name: "Bob" }, {}] });
});

test.each([false, true])("disputed results come back as disputed, with counted %s", async (counted) => {
  const ann = await newAccount("Ann");
  const [first] = await bobsSeries(ann);
  await connect().freeClaim(first, 2);
  await watched.service.settled();
  if (counted) await ann.me.changeGame(first.id, { counted });
  const { results, stats, text } = await expectRestored(ann);
  expect(results).toMatchObject(Array(3).fill({ disputed: true, counted }));
  expect(stats.games).toBe(counted ? 3 : 0);
  const alley = await connect().alleys.create({ name: "Star Lanes", laneCount: 2 });
  const { warnings } = (await planOf(connect(), text, { alley })).preview;
  expect(warnings).toEqual(counted ? [] : ["Left out 3 disputed results, which only an account can keep."]);
});

test("a Baker team's result of a deleted game still does not count", async () => {
  const ann = await newAccount("Ann");
  const [first] = await bobsSeries(ann, [{ notation: NINES }], { lineup: ["Ann", "Cy"] });
  await connect().deleteGame(first);
  const { results, text } = await expectRestored(ann);
  expect(results).toMatchObject([{ total: 90, counted: false }]);
  expect(text).not.toMatch(/Bob|Cy/);
});

test("importing again leaves a tag that has been changed since, and bad tags store nothing", async () => {
  const ann = await newAccount("Ann");
  const [first] = await bobsSeries(ann, [{ total: 150 }]);
  await ann.me.changeGame(first.id, { tags: { ball: "Zen" } });
  const { copy, text } = await expectRestored(ann);
  const [{ id }] = (await copy.me.listGames()).items;
  await copy.me.changeGame(id, { tags: { ball: "Phaze" } });
  await imported(copy, text);
  expect((await copy.me.getGame(id)).tags).toEqual({ ball: "Phaze" });
  await expect(imported(copy, text.replace("Zen", "Z".repeat(2000)))).rejects.toThrow(/Game 1: .*tags/);
  await expect(imported(copy, text.replace(DAY, "2026-02-30"))).rejects.toThrow(/Game 1: .*not a date/);
});

test("an imported night falls on its day in every time zone, and lists in order", async () => {
  const ann = await newAccount("Ann");
  await imported(ann, `Date,G1,G2,G3,G4,G5\n${DAY},101,102,103,104,105\n`);
  const { items } = await ann.me.listGames();
  expect(items.map(({ playedOn, players }) => [playedOn, players[0].total])).toEqual(
    [105, 104, 103, 102, 101].map((total) => [DAY, total]),
  );
  for (const timeZone of ["Pacific/Auckland", "Pacific/Pago_Pago"])
    expect(await ann.me.getStats({ from: DAY, to: DAY, timeZone })).toMatchObject({ games: 5 });
});

test("a score that the account gave up does not come back with its export", async () => {
  const [ann, copy] = [await newAccount("Ann"), await newAccount("Ann")];
  const { id } = await ann.me.createGame({ players: [{ me: true, total: 150 }] });
  await ann.me.leave(id);
  await imported(copy, await ann.me.export());
  expect([(await copy.me.listGames()).items.length, (await copy.me.listResults()).items]).toEqual([1, []]);
});

test("an older download and a newer one double nothing, although a game between them was deleted", async () => {
  const [ann, copy] = [await newAccount("Ann"), await newAccount("Ann")];
  const games = [await ann.me.createGame({ players: [{ me: true, total: 200 }], playedOn: DAY })];
  for (const total of [201, 202]) games.push(await ann.next(games.at(-1), { players: [{ player: 1, total }] }));
  await watched.service.settled();
  const older = await ann.me.export();
  await ann.deleteGame({ id: games[0].id, token: games[0].token });
  await watched.service.settled();
  await imported(copy, await ann.me.export());
  expect((await copy.me.listSeries()).items).toMatchObject([{ games: [{ number: 2 }, { number: 3 }] }]);
  expect(await importText(copy, older, { fileName: "older.json" })).toMatchObject({ added: 1, there: 2 });
});

test("a game that was restored from a download is not restored again from the next", async () => {
  const ann = await newAccount("Ann");
  const games = [await ann.me.createGame({ players: [{ me: true, total: 200 }], playedOn: DAY })];
  for (const total of [201, 202]) games.push(await ann.next(games.at(-1), { players: [{ player: 1, total }] }));
  const download = () => watched.service.settled().then(() => ann.me.export());
  const before = await download();
  await ann.deleteGame({ id: games[1].id, token: games[1].token });
  expect(await imported(ann, before)).toMatchObject({ added: 1, there: 2 });
  expect(await importText(ann, await download())).toMatchObject({
    added: 0,
    there: 3,
    preview: { missing: [] },
  });
});

test("five-pin and candlepin come back with their fouls, their named pins and their own statistics", async () => {
  const ann = await newAccount("Ann");
  const play = (day, scoring, score) =>
    ann.me.createGame({ scoring, playedOn: `2026-12-0${day}`, players: [{ me: true, ...score }] });
  const fouled = [{ standing: [4, 5], foul: true }, { standing: [] }];
  await play(1, "five-pin", { bowls: [...fouled, ...Array(11).fill({ pins: 15 })] });
  await play(2, "five-pin", { total: 350 });
  await play(3, "candlepin", { notation: `F/ --10 ${"721 ".repeat(8)}` });
  const { copy, results } = await expectRestored(ann);
  expect(results.map(({ total }) => total)).toEqual([100, 350, 420]);
  for (const scoring of ["five-pin", "candlepin"])
    expect(await copy.me.getStats({ scoring })).toEqual(await ann.me.getStats({ scoring }));
  expect((await copy.me.getStats({ scoring: "five-pin" })).namedLeaves[2]).toMatchObject({
    mark: "C",
    converted: 1,
  });
});
