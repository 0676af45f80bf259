// Screens that show a series while somebody else changes its other games.

import { expect, test } from "vitest";
import { expectSeries, expectSheet, expectTexts, PERFECT, useBrowser, WALL } from "./browser.ts";

const site = useBrowser();

/** Ann has 300 in game 1 and 7 in game 2, on an alley's only lane. */
async function twoGames() {
  const { client } = site;
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 1 });
  const players = [{ name: "Ann", notation: PERFECT }];
  const { id, token, scorerToken } = await client.alleys.createGame(alley, { players, lanes: [1] });
  const first = { id, token };
  const second = await client.bowl(await client.next(first), { pins: 7 });
  return { first, second: { ...second, scorerToken }, lane: `#/lanes/${alley.lanes[0].laneId}` };
}

test("a correction to an earlier game, and its deletion, reach a second scorer, a watcher and both walls", async () => {
  const { first, second, lane } = await twoGames();
  const phones = [await site.score(second), await site.open(second.links.page)];
  const walls = [await site.open(`${second.links.page}/overhead`, WALL), await site.open(lane, WALL)];
  for (const page of [...phones, ...walls]) await expectTexts(page, ".connection").toEqual(["Live"]);
  for (const page of phones) await expectSeries(page).toEqual(["Ann 300 7 307"]);
  await site.client.correctFrame(first, { player: 1, frame: 1 }, { notation: "9-" });
  for (const page of phones) await expectSeries(page).toEqual(["Ann 279 7 286"]);
  for (const page of walls) await expectTexts(page, ".series-total strong").toEqual(["286"]);
  await site.client.deleteGame(first);
  for (const page of [...phones, ...walls]) await expectTexts(page, ".series, .series-total").toEqual([]);
});

test("a watcher of the latest game's own link goes back when it is deleted, and so does a reload", async () => {
  const { first, second } = await twoGames();
  const awake = await site.open(second.links.page);
  const asleep = await site.open(`${second.links.page}/overhead`, WALL);
  await expectSeries(awake).toEqual(["Ann 300 7 307"]);
  await expectTexts(asleep, ".series-total strong").toEqual(["307"]);
  await asleep.goto("about:blank");
  await site.client.deleteGame(second);
  await expect.poll(() => awake.url()).toContain(first.id);
  await Promise.all([awake.reload(), asleep.goBack()]);
  for (const page of [awake, asleep]) await expectTexts(page, "h1").toEqual(["Ann finishes with 300"]);
});

test("a second scorer and a watcher follow Play again being undone, and redone at once", async () => {
  const { client } = site;
  const started = await site.start([{ name: "Ann", notation: PERFECT }]);
  const first = { id: started.id, token: started.token };
  const second = await client.next(first);
  const pages = [await site.score(started), await site.open(second.links.page)];
  for (const page of pages) await expectSheet(page).toEqual([""]);
  await client.undoNext(first);
  for (const page of pages) await expectSheet(page).toEqual([PERFECT]);
  await client.next(first);
  for (const page of pages) await expectSheet(page).toEqual([""]);
  await client.undoNext(first);
  const third = await client.bowl(await client.next(first), { pins: 7 });
  for (const page of pages) await expectSheet(page).toEqual(["7"]);
  await client.bowl(third, { pins: 2 });
  for (const page of pages) await expectSheet(page).toEqual(["72"]);
});
