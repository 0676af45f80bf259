// Importing again, correcting, removing and undoing, in an account and at an alley.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { planUndo, storePlan } from "../../clients/files/games/import.ts";
import { EXAMPLES } from "../../functions/entry/api/schemas.ts";
import { connectLocally } from "../../infra/local/database.ts";
import { everyItem } from "../harness/every-item.ts";
import { importText, newAccount, planOf, seriesListed, undo } from "../harness/importing.ts";
import { useWatchedService } from "../harness/service.ts";
import { workbookOf } from "../harness/workbook.ts";

const watched = useWatchedService();
const account = (name = "Ann") => newAccount(watched.service.url, name);
const nights = (...rows) => ["Date,Game 1,Game 2,Game 3", ...rows].join("\n");
const [FIRST, SECOND] = ["2026-03-03,150,160,170", "2026-03-10,140,141,"];
const BOTH = ["2026-03-03 Ann 150 160 170", "2026-03-10 Ann 140 141"];

async function newAlley() {
  const client = new PinfallClient({ url: watched.service.url });
  return { client, alley: await client.alleys.create({ name: "Star Lanes", laneCount: 2 }) };
}

async function statsOf(client) {
  await watched.service.settled();
  return client.me.getStats();
}

async function typeIn(client, date, totals) {
  let game = await client.me.createGame({ ...date, players: [{ me: true, total: totals[0] }] });
  for (const total of totals.slice(1))
    game = await client.next(game, { ...date, players: [{ player: 1, total }] });
}

describe("a dated night", () => {
  test("is already there with a new link, under another name, and with its rows in another form", async () => {
    const ann = await account();
    expect(await importText(ann, nights(FIRST, SECOND))).toMatchObject({
      added: 5,
      preview: { from: "2026-03-03", to: "2026-03-10", average: 152, warnings: [] },
    });
    await ann.me.replaceToken(randomUUID());
    const tall = "Date,Game,Score\n2026-03-10,2,141\n2026-03-10,1,140\n";
    expect(await importText(ann, nights(SECOND, FIRST))).toMatchObject({
      added: 0,
      there: 5,
      importId: undefined,
    });
    expect(await importText(ann, tall, { fileName: "copy.csv" })).toMatchObject({ added: 0, there: 2 });
    expect(await seriesListed(ann)).toEqual(BOTH);
    expect((await ann.imports.list()).items).toMatchObject([
      { name: "scores.csv", status: "finished", games: 5 },
    ]);
  });

  test("is already there if it was typed in, or bowled late on that day in the importer's zone", async () => {
    const ann = await account();
    await typeIn(ann, { playedOn: "2026-03-03" }, [150, 160, 170]);
    await ann.me.createGame({
      playedAt: "2026-03-11T03:00:00Z",
      players: [{ me: true, notation: "9-".repeat(10) }],
    });
    const text = nights(FIRST, "2026-03-10,90");
    expect((await planOf(ann, text, { timeZone: "America/Chicago" })).preview.counts).toMatchObject({
      added: 0,
      there: 4,
    });
    expect((await planOf(ann, text)).preview.counts).toMatchObject({ added: 1, there: 3 });
  });

  test("is new if those totals are there in another game of pins, and changed if the same file now names one", async () => {
    const ann = await account();
    const as = (scoring) => importText(ann, nights(FIRST), { choices: { scoring } });
    await typeIn(ann, { playedOn: "2026-03-03" }, [150, 160, 170]);
    expect(await as("duckpin")).toMatchObject({ added: 3, there: 0 });
    const warnings = [expect.stringMatching(/stored these games as duckpin\. They would now be five-pin/)];
    expect(await as("five-pin")).toMatchObject({
      added: 0,
      changed: 3,
      preview: { storedAs: "duckpin", warnings },
    });
    expect(await statsOf(ann)).toMatchObject({ games: 3, otherScorings: ["five-pin"] });
  });

  test("is already there in Auckland if an earlier release stored its rows apart, at noon UTC", async () => {
    const ann = await account();
    for (const total of [170, 150, 160]) await typeIn(ann, { playedAt: "2026-03-03T12:00:00Z" }, [total]);
    expect(await importText(ann, nights(FIRST), { timeZone: "Pacific/Auckland" })).toMatchObject({
      added: 0,
      there: 3,
    });
  });

  test("is already there if only its result is, because a friend deleted the game", async () => {
    const [ann, bob] = [await account(), new PinfallClient({ url: watched.service.url })];
    const game = await bob.createGame({ playedOn: "2026-03-03", players: [{ name: "Annie", total: 150 }] });
    await ann.me.join((await bob.invite(game, { player: 1 })).code);
    await bob.deleteGame({ id: game.id, token: game.token });
    await watched.service.settled();
    expect(await importText(ann, nights("2026-03-03,150"))).toMatchObject({ added: 0, there: 1 });
  });

  test("is corrected by a file with the same name, keeps its tags, and comes back with an undo", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST, SECOND));
    await ann.me.changeGame((await ann.me.listGames()).items[1].id, { tags: { ball: "Zen" } });
    const corrected = await importText(ann, nights("2026-03-03,150,165", "2026-03-10,140,141,142"), {
      fileName: "SCORES.csv",
    });
    expect(corrected).toMatchObject({ added: 1, there: 3, changed: 1, removed: 1 });
    expect(corrected.preview.nights[0]).toEqual({
      status: "changed",
      name: "Ann",
      day: "2026-03-03",
      scores: [150, 165],
      before: [150, 160, 170],
    });
    expect(await seriesListed(ann)).toEqual(["2026-03-03 Ann 150 165", "2026-03-10 Ann 140 141 142"]);
    expect(await statsOf(ann)).toMatchObject({ games: 5, pinfall: 738, highSeries: 423 });
    expect(await ann.me.getStats({ tag: "ball:Zen" })).toMatchObject({ games: 3 });

    expect(await undo(ann, corrected.importId)).toMatchObject({ removed: 5, restored: 5 });
    expect(await seriesListed(ann)).toEqual(BOTH);
    expect(await statsOf(ann)).toMatchObject({ games: 5, pinfall: 761, highSeries: 480 });
    expect(await ann.me.getStats({ tag: "ball:Zen" })).toMatchObject({ games: 2 });
  });

  test("of an evening's file leaves the morning's alone, and so does another sheet of one workbook", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST), { fileName: "morning.csv" });
    const evening = await importText(ann, nights("2026-03-03,150,160,99"), { fileName: "evening.csv" });
    expect(evening.preview.similar).toMatchObject([{ scores: [150, 160, 99], before: [150, 160, 170] }]);
    const third = await importText(ann, nights("2026-03-03,150,160,98"), { skipSimilar: true });
    expect(third).toMatchObject({ added: 0, there: 0, preview: { similar: [{ scores: [150, 160, 98] }] } });
    const sheet = (total) => [
      ["Date", "Score"],
      ["2026-03-10", total],
    ];
    const book = workbookOf({ Morning: sheet(101), Evening: sheet(102) });
    for (const name of ["Morning", "Evening"])
      await importText(ann, book, { fileName: "a.xlsx", choices: { sheet: name } });
    expect(await seriesListed(ann)).toEqual([
      BOTH[0],
      "2026-03-03 Ann 150 160 99",
      "2026-03-10 Ann 101",
      "2026-03-10 Ann 102",
    ]);
  });

  test("that the file now lacks is listed, removed only when asked, and brought back by an undo", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST, SECOND));
    expect((await importText(ann, nights(SECOND))).preview.missing).toMatchObject([
      { day: "2026-03-03", scores: [150, 160, 170] },
    ]);
    expect(await seriesListed(ann)).toEqual(BOTH);
    const removal = await importText(ann, nights(SECOND), { removeMissing: true });
    expect([removal.removed, await seriesListed(ann)]).toEqual([3, [BOTH[1]]]);
    await undo(ann, removal.importId);
    expect(await seriesListed(ann)).toEqual(BOTH);
  });

  test("comes back after one of its games, or all, were deleted", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST, SECOND));
    const { items } = await ann.me.listGames();
    for (const game of [items[0], items[1], items[3]]) await ann.deleteGame({ id: game.id, token: game.token });
    expect(await importText(ann, nights(FIRST, SECOND))).toMatchObject({ added: 3, there: 2, changed: 0 });
    expect(await seriesListed(ann)).toEqual(BOTH);
    expect(await statsOf(ann)).toMatchObject({ games: 5 });
  });

  test("keeps a score or a date that was mended on Pinfall, while the file has not changed", async () => {
    const ann = await account();
    const text = nights("2026-03-03,150", "2026-03-10,140");
    await importText(ann, text);
    const [later, earlier] = (await ann.me.listGames()).items;
    await ann.changePlayer(earlier, 1, { total: 155 });
    await ann.changeGame(later, { playedOn: "2025-01-01" });
    const again = await importText(ann, text, { removeMissing: true });
    expect(again).toMatchObject({
      there: 2,
      preview: { warnings: [expect.stringMatching(/has 155, and the file has 150/)] },
    });
    expect(
      await importText(ann, nights("2026-03-03,155", "2025-01-01,140"), { removeMissing: true }),
    ).toMatchObject({ there: 2, removed: 0 });
    expect(await seriesListed(ann)).toEqual(["2025-01-01 Ann 140", "2026-03-03 Ann 155"]);
  });

  test("keeps a score that was mended on Pinfall when the file adds a game to that night", async () => {
    const ann = await account();
    await importText(ann, nights("2026-03-03,150,160"));
    await ann.changePlayer((await ann.me.listGames()).items[1], 1, { total: 155 });
    const { preview } = await importText(ann, nights(FIRST));
    expect(preview).toMatchObject({
      counts: { added: 1, there: 2, changed: 0 },
      nights: [{ scores: [155, 160, 170] }],
    });
    expect(await seriesListed(ann)).toEqual(["2026-03-03 Ann 155 160 170"]);
  });

  test("that was moved to another day on Pinfall is corrected there, whichever day the file has", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST));
    for (const { id, token } of (await ann.me.listGames()).items)
      await ann.changeGame({ id, token }, { playedOn: "2026-03-04" });
    await importText(ann, nights("2026-03-03,150,160,177"));
    expect(await ann.me.listGames()).toMatchObject({ items: Array(3).fill({ playedOn: "2026-03-04" }) });
    expect(await importText(ann, nights("2026-03-04,150,160,178"))).toMatchObject({ added: 0, changed: 1 });
    expect(await seriesListed(ann)).toEqual(["2026-03-04 Ann 150 160 178"]);
  });

  test("whose date was corrected in the file gets a warning that it would be there twice", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST));
    expect((await planOf(ann, nights("2026-04-03,150,160,170"))).preview.warnings).toEqual([
      expect.stringMatching(/another date .* 1 night/),
    ]);
  });

  test("is in the statistics as soon as it is imported, and comes back after the account removed its evening", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST));
    expect(await ann.me.getStats()).toMatchObject({ games: 3 });
    await ann.me.leave((await ann.me.listGames()).items[0].id);
    expect(await importText(ann, nights(FIRST))).toMatchObject({ added: 3 });
    expect([await seriesListed(ann), (await statsOf(ann)).games]).toEqual([[BOTH[0]], 3]);
  });

  test("takes a last game that was added on Pinfall for the file's, but not one game of the morning's series", async () => {
    const ann = await account();
    await importText(ann, nights("2026-03-03,150,160", "2026-03-10,140,141"));
    await ann.next((await ann.me.listGames()).items[2], { players: [{ player: 1, total: 170 }] });
    await typeIn(ann, { playedOn: "2026-03-10" }, [100, 142]);
    expect(await importText(ann, nights(FIRST, "2026-03-10,140,141,142"))).toMatchObject({
      added: 1,
      there: 5,
    });
    expect(await seriesListed(ann)).toEqual([BOTH[0], "2026-03-10 Ann 100 142", "2026-03-10 Ann 140 141 142"]);
  });

  test("keeps each game's own tags when one is taken out, and when that is undone", async () => {
    const ann = await account();
    const balls = async () => (await ann.me.listGames()).items.map(({ tags }) => tags.ball).reverse();
    await importText(ann, nights(FIRST));
    for (const [index, { id }] of (await ann.me.listGames()).items.entries())
      await ann.me.changeGame(id, { tags: { ball: "CBA"[index] } });
    const { importId } = await importText(ann, nights("2026-03-03,160,170"));
    expect(await balls()).toEqual(["B", "C"]);
    await undo(ann, importId);
    expect(await balls()).toEqual(["A", "B", "C"]);
  });

  test("whose date has been filled in lists its undated game for removal, which can be undone", async () => {
    const ann = await account();
    const text = (day) => `Date,Bowler,Score\n2026-03-03,Ann,140\n${day},Ann,150\n`;
    await importText(ann, text(""));
    const filled = await importText(ann, text("2026-03-10"), { removeMissing: true });
    expect(filled).toMatchObject({
      added: 1,
      removed: 1,
      preview: { missing: [{ day: undefined, scores: [150] }] },
    });
    expect(await seriesListed(ann)).toEqual(["2026-03-03 Ann 140", "2026-03-10 Ann 150"]);
    expect(await undo(ann, filled.importId)).toMatchObject({ removed: 1, restored: 1 });
    expect(await importText(ann, text(""))).toMatchObject({ added: 0, there: 2 });
  });

  test("is neither corrected nor undone once somebody has bowled in it on Pinfall", async () => {
    const ann = await account();
    const { importId } = await importText(ann, "Date,Marks\n2026-03-03,X X\n");
    await ann.bowl((await ann.me.listGames()).items[0], { pins: 7 });
    expect(await importText(ann, "Date,Marks\n2026-03-03,X 9/\n")).toMatchObject({ there: 1, changed: 0 });
    expect((await planOf(ann, "Date,Marks\n2026-03-10,X\n")).preview.missing).toEqual([]);
    const longer = "Date,Marks\n2026-03-03,X X\n2026-03-03,9-\n";
    const second = await importText(ann, longer);
    expect([second, await importText(ann, longer)]).toMatchObject([
      { added: 1, there: 1 },
      { added: 0, there: 2 },
    ]);
    await undo(ann, second.importId);
    expect(await undo(ann, importId)).toMatchObject({ removed: 0, kept: 1 });
    expect((await ann.me.listGames()).items).toMatchObject([{ version: 1 }]);
  });

  test.each([
    ["its Game column", "Game", ["2,160", "3,170", "1,150"], ["150 160 170"]],
    ["a Game column that starts again", "Game", ["1,150", "2,160", "1,101", "2,102"], ["101 102", "150 160"]],
    ["the file", "Lane", ["7,170", "3,150"], ["170 150"]],
  ])("of separate rows is a series, in the order of %s", async (_, heading, rows, series) => {
    const ann = await account();
    await importText(ann, [`Date,${heading},Score`, ...rows.map((row) => `2026-03-03,${row}`)].join("\n"));
    expect(await seriesListed(ann)).toEqual(series.map((totals) => `2026-03-03 Ann ${totals}`));
  });

  test("of more than 24 games is stored whole, and corrected whole", async () => {
    const ann = await account();
    const marathon = (count) =>
      `Date,Score\n${Array.from({ length: count }, (_, game) => `2026-03-03,${100 + game}\n`).join("")}`;
    expect(await importText(ann, marathon(26))).toMatchObject({ added: 26 });
    expect(await importText(ann, marathon(26))).toMatchObject({ added: 0, there: 26 });
    expect(await importText(ann, marathon(2))).toMatchObject({ there: 2, removed: 24 });
    expect(await seriesListed(ann)).toEqual(["2026-03-03 Ann 100 101"]);
  });

  test("that is pasted twice, or shares no score with the night that it replaces, gets a warning", async () => {
    const ann = await account();
    await importText(ann, nights(FIRST));
    expect((await planOf(ann, nights("2026-03-03,101,102", SECOND, SECOND))).preview.warnings).toEqual([
      expect.stringMatching(/On 2026-03-03.*another name/),
      expect.stringMatching(/Lines 3 and 4 .* pasted twice/),
    ]);
  });

  test("in the future gets a warning", async () => {
    const { preview } = await planOf(await account(), nights(FIRST, "2126-03-03,150"));
    expect(preview.warnings).toEqual([expect.stringMatching(/in the future. Line 3 has 2126-03-03/)]);
  });
});

describe("rows without dates", () => {
  const rows = (...scores) => ["Bowler,Score", ...scores.map((score) => `Ann,${score}`)].join("\n");

  test("are all new in each week's file, however many scores repeat", async () => {
    const ann = await account();
    for (const week of [[150, 160], [150, 161], [160, 150], [150]])
      expect(await importText(ann, rows(...week))).toMatchObject({ added: week.length });
    expect(await statsOf(ann)).toMatchObject({ games: 7 });
  });

  test("are already there if an earlier file had the rows that this one begins with, unless they were deleted", async () => {
    const ann = await account();
    const first = await importText(ann, rows(150, 160));
    expect(await importText(ann, rows(150, 160, 150), { fileName: "later.csv" })).toMatchObject({
      added: 1,
      there: 2,
    });
    expect(await importText(ann, `\ufeff${rows(150, 160, 150).replaceAll(",", ";")}\r\n`)).toMatchObject({
      added: 0,
      there: 3,
    });
    await undo(ann, first.importId);
    expect(await importText(ann, rows(150, 160, 150))).toMatchObject({ added: 2, there: 1 });
    expect(await statsOf(ann)).toMatchObject({ games: 3, pinfall: 460 });
  });
});

describe("undoing", () => {
  test("takes back only its own part, in whichever order a night's imports are undone", async () => {
    const ann = await account();
    const ids = [];
    for (const total of [101, 102, 103])
      ids.push((await importText(ann, nights(`2026-03-03,${total}`))).importId);
    await undo(ann, ids[1]);
    expect(await seriesListed(ann)).toEqual(["2026-03-03 Ann 103"]);
    await undo(ann, ids[2]);
    expect(await seriesListed(ann)).toEqual(["2026-03-03 Ann 101"]);
    await undo(ann, ids[0]);
    expect([await seriesListed(ann), (await statsOf(ann)).games]).toEqual([[], 0]);
    expect(await importText(ann, nights("2026-03-03,101"))).toMatchObject({ added: 1 });
  });

  test("reaches every night of a long import, which then takes no more", async () => {
    const ann = await account();
    const days = Array.from({ length: 10 }, (_, day) => `2026-02-${String(day + 1).padStart(2, "0")}`);
    const { importId: id } = await importText(ann, nights(...days.map((day) => `${day},150`)));
    expect(await undo(ann, id)).toMatchObject({ removed: 10 });
    expect(await ann.me.listGames({ limit: 1 })).toEqual({ items: [] });
    await expect(ann.imports.setNight({}, { id, key: "2026-02-01.a" }, { games: [] })).rejects.toMatchObject({
      code: "import-undone",
    });
  });

  test("removes the regulars whom it added, unless they have other games or are in a league", async () => {
    const { client, alley } = await newAlley();
    const { importId } = await importText(
      client,
      "Date,Bowler,Score\n2026-03-03,Ann,150\n2026-03-03,Bob,140\n2026-03-03,Cy,130\n",
      { alley, addRegulars: true },
    );
    const regulars = async () =>
      (await client.alleys.listBowlers(alley)).items.sort((one, other) => one.name.localeCompare(other.name));
    const [, bob, cy] = await regulars();
    const league = { ...EXAMPLES.NewLeague, members: [{ name: "Cy", team: 1, bowlerId: cy.id }] };
    await watched.api.send("POST", `/v1/alleys/${alley.id}/leagues`, { token: alley.token, body: league });
    await client.alleys.createGame(alley, { players: [{ bowlerId: bob.id }] });
    expect((await undo(client, importId, { alley })).regulars).toMatchObject([{ name: "Ann" }]);
    expect(await regulars()).toEqual([bob, cy]);
  });
});

describe("at an alley", () => {
  const CLUB = "Date,Bowler,Game 1,Game 2\n2026-03-03,Ann,150,160\n2026-03-03,Bob,150,160\n";
  const SERIES = ["2026-03-03 Ann 150 160", "2026-03-03 Bob 150 160"];

  test("one player's rows leave the others' nights alone, and a new token doubles nothing", async () => {
    const { client, alley } = await newAlley();
    await importText(client, CLUB, { alley, addRegulars: true, player: "Ann" });
    expect(
      await importText(client, CLUB, { alley, addRegulars: true, player: "Bob", removeMissing: true }),
    ).toMatchObject({ added: 2, removed: 0 });
    const renewed = await client.alleys.replaceToken(alley, randomUUID());
    expect(await importText(client, CLUB, { alley: renewed, addRegulars: true })).toMatchObject({
      added: 0,
      there: 4,
    });
    expect(await seriesListed(client, renewed)).toEqual(SERIES);
  });

  test.each(["club.csv", "club (1).csv"])(
    "two desks that import club.csv and %s at once store each game once",
    async (fileName) => {
      const { client, alley } = await newAlley();
      const both = await Promise.all(
        ["club.csv", fileName].map((name) =>
          importText(client, CLUB, { alley, addRegulars: true, fileName: name }),
        ),
      );
      expect(both.map(({ added, there }) => added + there)).toEqual([4, 4]);
      expect([both[0].added + both[1].added, await seriesListed(client, alley)]).toEqual([4, SERIES]);
    },
  );

  test("a regular who has been renamed still gets the file's games, and a guest's are not a new regular's", async () => {
    const { client, alley } = await newAlley();
    const { id } = await client.alleys.createBowler(alley, { name: "Ann" });
    await client.alleys.createGame(alley, { playedOn: "2026-03-10", players: [{ name: "Bob", total: 99 }] });
    await importText(client, CLUB, { alley });
    await client.alleys.renameBowler(alley, id, "Ann Lee");
    const again = await importText(client, `${CLUB}2026-03-10,Bob,99\n`, { alley, addRegulars: true });
    expect(again).toMatchObject({
      added: 3,
      there: 2,
      preview: { counts: { added: 3, there: 2 }, missing: [], newRegulars: ["Bob"] },
    });
  });

  test("an account that claimed a player does not get the game twice when a correction is undone", async () => {
    const [{ client, alley }, ann] = [await newAlley(), await account()];
    await importText(client, nights("2026-03-03,150"), { alley, addRegulars: true });
    const [{ id }] = (await client.alleys.listGames(alley)).items;
    await ann.me.join((await client.invite({ id, token: alley.token }, { player: 1 })).code);
    await undo(client, (await importText(client, nights("2026-03-03,155"), { alley })).importId, { alley });
    expect(await statsOf(ann)).toMatchObject({ games: 1 });
  });

  test("a preview that was left open does not store what has arrived since", async () => {
    const { client, alley } = await newAlley();
    const stale = await planOf(client, CLUB, { alley, addRegulars: true });
    await importText(client, CLUB, { alley, addRegulars: true, fileName: "other.csv" });
    for await (const { total } of storePlan(client, stale)) expect(total).toBe(0);
    expect((await client.alleys.listBowlers(alley)).items).toHaveLength(2);
  });

  test("nobody else reads, undoes or adds to an import, and a night names only the owner's bowlers", async () => {
    const [{ client, alley }, other, ann] = [await newAlley(), await newAlley(), await account()];
    const { importId: id } = await importText(client, CLUB, { alley, addRegulars: true });
    for (const [who, owner] of [
      [client, { alley: other.alley }],
      [ann, {}],
    ])
      await expect(planUndo(who, owner, id)).rejects.toMatchObject({ code: "wrong-token" });
    const night = { games: [{ players: [{ name: "Ann", total: 1, bowlerId: ann.bowlerId }] }] };
    await expect(client.imports.setNight({ alley }, { id, key: "2026-03-03.a" }, night)).rejects.toMatchObject({
      code: "not-found",
    });
    await expect(
      client.imports.setNight({ alley }, { id, key: "2026-03-04.a" }, { games: [] }),
    ).rejects.toMatchObject({ code: "invalid-request" });
  });
});

test("deleting an account or an alley leaves no import and no night of theirs", async () => {
  const [{ client, alley }, ann] = [await newAlley(), await account()];
  const ids = [ann.bowlerId, alley.id];
  for (const total of [150, 151]) {
    ids.push((await importText(ann, nights(`2026-03-03,${total}`))).importId);
    ids.push((await importText(client, nights(`2026-03-03,${total}`), { alley, addRegulars: true })).importId);
  }
  const left = async () =>
    (await everyItem(connectLocally(watched.database.url))).filter(
      ({ pk, sk }) => ids.includes(pk.S) && /^(import|night)/.test(sk.S),
    );
  expect(await left()).toHaveLength(10);
  await Promise.all([ann.me.delete(), client.alleys.delete(alley)]);
  await watched.service.settled();
  expect(await left()).toEqual([]);
});

test("a night's game that names no scoring has its alley's", async () => {
  const { client, alley } = await newAlley();
  await client.alleys.update(alley, { scoring: "five-pin" });
  const { id } = await client.imports.create(
    { alley },
    { name: "a.csv", from: "2026-03-03", to: "2026-03-03" },
  );
  const night = { games: [{ playedOn: "2026-03-03", players: [{ name: "Ann", total: 350 }] }] };
  await client.imports.setNight({ alley }, { id, key: "2026-03-03.a" }, night);
  expect((await client.alleys.listGames(alley)).items).toMatchObject([{ scoring: "five-pin" }]);
});
