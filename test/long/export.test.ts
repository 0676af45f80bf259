// Importing into an account or an alley, and exporting from one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { IN_MEMORY, textOf } from "../../clients/client/export-draft.ts";
import { PinfallClient } from "../../clients/client/index.ts";
import { streamExport } from "../../clients/files/games/export.ts";
import { pinfall, scratchFolder } from "../harness/child.ts";
import { newAccount as accountAt, importOwnerless, importText, planOf } from "../harness/importing.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const PERFECT = "X".repeat(12);
const CLUB = "Date,Bowler,Game 1,Game 2,Game 3\n2026-01-20,Zoë Li,172,156,157\n2026-01-20,Al,134,,\n";
const open = () => new PinfallClient({ url: api.url() });
const exportGames = (client, owner) => textOf(streamExport(client, owner, IN_MEMORY));
const newAlley = () => open().alleys.create({ name: "Star Lanes", laneCount: 2 });

const newAccount = (name, options = {}) => accountAt(api.url(), name, options);

/** Returns how many games were new, and how many were already there. */
async function imported(client, text, target) {
  const { added, there, changed } = await importText(client, text, target);
  expect(changed).toBe(0);
  return [added, there];
}

/** Returns the fields of each listed game that an export and an import must preserve. Ids, for example, change. */
function preservedFields({ items }) {
  return items
    .map(({ playedAt, status, scoring, order, maxGames, metadata, winners, me, series, players }) => ({
      playedAt,
      status,
      scoring,
      order,
      maxGames,
      metadata,
      winners,
      me,
      players,
      number: series.number,
    }))
    .sort((one, other) => one.playedAt.localeCompare(other.playedAt));
}

const on = (day) => `2026-03-${day}T19:00:00.000Z`;

test("an account's games come back with nothing lost, and a second import doubles nothing", async () => {
  const ann = await newAccount("Ann");
  const players = [{ name: "Bob", handicap: 12 }, { me: true }, { name: "Cy", total: 99 }, { name: "Di" }];
  const first = await ann.me.createGame({ players, playedAt: on(10), maxGames: 5, metadata: { ball: "red" } });
  await ann.bowlBatch({ ...first, version: undefined }, [
    { standing: [7, 10] },
    { foul: true },
    { simulate: true },
  ]);
  const ticket = ({ id }) => ({ id, token: first.token });
  await ann.changePlayer(ticket(first), 1, { withdrawn: true });
  await ann.changePlayer(ticket(first), 3, { withdrawn: true });
  await ann.end(ticket(first));
  const second = await ann.next(ticket(first), {
    playedAt: on(11),
    players: [{ player: 2, notation: PERFECT }],
  });
  await ann.addPlayer(ticket(second), { name: "Ed", total: 120 });
  await ann.changePlayer(ticket(second), 2, { name: "Diana", handicap: 30, withdrawn: true });
  await ann.changeGame(ticket(second), { metadata: { lane: "7" } });
  await ann.next(ticket(second), { playedAt: on(12), players: [{ player: 1, notation: "S8" }] });
  const team = { name: "Team", lineup: ["A", "B"], startsOn: "right", notation: "9 S81" };
  await ann.me.createGame({ players: [team], scoring: "no-tap", order: "pair", playedAt: on(13) });
  const friends = await open().createGame({
    players: ["Flo", { name: "Annie", total: 150 }],
    playedAt: on(14),
  });
  await ann.me.join((await open().invite(friends, { player: 2 })).code);

  const text = await exportGames(ann, { account: true });
  const copy = await newAccount("Somebody");
  expect(await imported(copy, text, { account: true })).toEqual([5, 0]);
  expect(await imported(copy, text, { account: true })).toEqual([0, 5]);
  expect(preservedFields(await copy.me.listGames())).toEqual(preservedFields(await ann.me.listGames()));
  expect(await imported(ann, text, { account: true })).toEqual([0, 5]);
  expect(text).not.toContain(first.token);

  const ownerless = await importOwnerless(open(), text);
  const items = await Promise.all(ownerless.map(({ ticket }) => open().getGame(ticket.id)));
  const withoutMe = (games) => games.map((game) => ({ ...game, me: undefined }));
  expect(preservedFields({ items })).toEqual(withoutMe(preservedFields(await ann.me.listGames())));
});

test("somebody who sat out and came back stays one row, and bumpers stay up, wherever the export goes", async () => {
  const ann = await newAccount("Ann");
  const totals = (...scores) => scores.map(([player, total]) => ({ player, total }));
  const players = [
    { me: true, total: 100 },
    { name: "Bo", bumpers: true, total: 90 },
    { name: "Cy", total: 80 },
  ];
  const first = await ann.me.createGame({ players, playedOn: "2026-03-01" });
  const second = await ann.next(first, { sitOut: [2], players: totals([1, 101], [3, 81]) });
  const third = await ann.next(second, {
    players: totals([1, 102], [2, 82]),
    latecomers: [{ seat: 2, total: 92 }],
  });
  await ann.changePlayer(third, 2, { bumpers: true });
  const shown = async (id) => ({
    rows: (await open().getSeries(id)).players,
    bumpers: (await open().getGame(id)).players.map(({ bumpers }) => bumpers),
  });
  const original = await shown(third.id);
  expect(original).toMatchObject({
    rows: [{ total: 303 }, { total: 182 }, { total: 243 }],
    bumpers: [undefined, true, true],
  });

  const text = await ann.me.export();
  const copy = await newAccount("Ann");
  await imported(copy, text, { account: true });
  expect(await shown((await copy.me.listGames()).items[0].id)).toEqual(original);
  expect(await shown((await importOwnerless(open(), text))[2].ticket.id)).toEqual(original);
  expect((await importOwnerless(open(), text)).map(({ status }) => status)).toEqual(
    Array(3).fill("stored before"),
  );
  const [fromCsv] = await importOwnerless(open(), await ann.getScoresheet(third.id, "csv"));
  expect((await shown(fromCsv.ticket.id)).bumpers).toEqual(original.bumpers);
});

test("an alley's export brings its regulars, and one of them can take their games to an account", async () => {
  const client = open();
  const alley = await newAlley();
  const [jo, otherJo, al] = await Promise.all(
    ["Jo", "Jo", "Al"].map((name) => client.alleys.createBowler(alley, { name })),
  );
  await client.alleys.setBowlerNote(alley, otherJo.id, "Junior");
  const players = [
    { bowlerId: jo.id, total: 100 },
    { bowlerId: otherJo.id, name: "Joey", total: 110 },
  ];
  const first = await client.alleys.createGame(alley, { players, playedAt: on(10) });
  const scores = [
    { player: 1, total: 120 },
    { player: 2, total: 130 },
  ];
  const second = await client.next(first, {
    playedAt: on(11),
    players: scores,
    latecomers: [{ name: "Al", total: 140 }],
  });
  await client.alleys.setRegular(alley, second.id, 3, al.id);
  await client.alleys.setRegular(alley, second.id, 2, undefined);

  const text = await exportGames(client, { alley });
  const copy = await newAlley();
  await imported(client, text, { alley: copy });
  expect(await imported(client, text, { alley: copy })).toEqual([0, 2]);
  expect(preservedFields(await client.alleys.listGames(copy))).toEqual(
    preservedFields(await client.alleys.listGames(alley)),
  );
  const pinfalls = async () => {
    const { items } = await client.alleys.listBowlers(copy);
    const each = items.map(async ({ id, name }) => `${name} ${(await client.alleys.getStats(id)).pinfall}`);
    return (await Promise.all(each)).sort();
  };
  await expect.poll(pinfalls, { timeout: 30_000 }).toEqual(["Al 140", "Jo 110", "Jo 220"]);
  const noted = (await client.alleys.listBowlers(copy)).items.filter(({ note }) => note);
  expect(noted).toMatchObject([{ name: "Jo", note: "Junior" }]);
  expect((await client.alleys.getStats(noted[0].id)).pinfall).toBe(110);

  const account = await newAccount("Al");
  await expect(imported(account, text, { account: true })).rejects.toMatchObject({ choice: "player" });
  await imported(account, text, { account: true, player: "al" });
  expect((await account.me.listGames()).items).toMatchObject([{ me: 3, players: [{}, {}, { total: 140 }] }]);
});

test("a timed party that was moved and cleared comes back as its games, on no lane", async () => {
  const client = open();
  const [alley, copy] = [await newAlley(), await newAlley()];
  const sale = { lanes: [1], party: "Birthday", minutes: 60, maxGames: 3 };
  const first = await client.alleys.createGame(alley, {
    ...sale,
    players: [{ name: "Jo", notation: PERFECT }],
  });
  const second = await client.next({ id: first.id, token: alley.token }, { lanes: [2] });
  await client.alleys.setLane(alley, 2);
  await client.alleys.dismissParty(alley, second.id);
  const text = await exportGames(client, { alley });
  expect(await imported(client, text, { alley: copy })).toEqual([2, 0]);
  expect(await imported(client, text, { alley })).toEqual([0, 2]);
  expect(preservedFields(await client.alleys.listGames(copy))).toEqual(
    preservedFields(await client.alleys.listGames(alley)),
  );
  expect((await client.alleys.listLaneless(copy)).items).toEqual([]);
});

test("a club's file is matched to the alley's regulars, and nothing is doubled as more are added", async () => {
  const client = open();
  const alley = await newAlley();
  const zoe = await client.alleys.createBowler(alley, { name: "ZOË  LI".normalize("NFD") });
  expect(await imported(client, CLUB, { alley, bowlerId: zoe.id, player: "Zoë Li" })).toEqual([3, 0]);
  expect((await planOf(client, CLUB, { alley })).preview).toMatchObject({
    warnings: ["Left out 1 game of players who are not regulars: Al."],
  });
  const all = { alley, addRegulars: true };
  expect(await imported(client, CLUB, all)).toEqual([1, 3]);
  expect(await imported(client, CLUB, all)).toEqual([0, 4]);
  await expect
    .poll(() => client.alleys.getStats(zoe.id), { timeout: 30_000 })
    .toMatchObject({ games: 3, highSeries: 485 });
});

test("several games are sent at once, and a 429 loses none", async () => {
  let sending = 0;
  let most = 0;
  let throttled = 2;
  const throttling = async (url, init) => {
    if (init.method === "PUT" && throttled-- > 0)
      return Response.json({ message: "Too Many Requests" }, { status: 429 });
    if (init.method !== "PUT") return fetch(url, init);
    most = Math.max(most, ++sending);
    return fetch(url, init).finally(() => sending--);
  };
  const account = await newAccount("Jo", { fetch: throttling });
  expect(await imported(account, `Score\n${"150\n".repeat(6)}`, { account: true })).toEqual([6, 0]);
  expect((await account.me.listGames()).items).toMatchObject(
    Array(6).fill({ me: 1, players: [{ name: "Jo" }] }),
  );
  expect(most).toBeGreaterThan(1);
});

test("a damaged export stores nothing", async () => {
  const account = await newAccount("Jo");
  await imported(account, CLUB, { account: true, player: "Zoë Li" });
  const text = await exportGames(account, { account: true });
  await expect(imported(account, text.slice(0, -9))).rejects.toThrow(/cut short/);
  await expect(imported(account, text.replace(":156", ":356"))).rejects.toThrow(/Game 2: .*300.*\nNothing/);
  await expect(imported(account, text.replace('t":1', 't":2'))).rejects.toThrow(/newer Pinfall/);
});

test("the commands take their credential from the environment", async () => {
  const [from, to] = await Promise.all([newAccount("Jo"), newAccount("Jo")]);
  await from.me.createGame({ players: [{ me: true, notation: PERFECT }] });
  const path = join(scratchFolder(), "mine.json");
  const run = (words, { token }) =>
    pinfall([...words, "--account", "--url", api.url()], [], { PINFALL_ACCOUNT_TOKEN: token });
  expect((await run(["export", path], { token: "" })).stderr).toMatch(/PINFALL_ACCOUNT_TOKEN/);
  expect((await run(["export", path], from)).code).toBe(0);
  expect((await run(["export", path], to)).stderr).toMatch(/exists already/);
  expect((await run(["export"], from)).stdout).toBe(readFileSync(path, "utf8"));
  expect(await from.me.export()).toBe(readFileSync(path, "utf8"));
  expect((await run(["import", path], to)).stdout).toMatch(/^Game 1: Jo 300: stored as /m);
  expect(preservedFields(await to.me.listGames())).toEqual(preservedFields(await from.me.listGames()));
});
