// The front desk's lists: its games and its regulars.

import { expect, test } from "vitest";
import {
  click,
  expectAccessible,
  expectTexts,
  goBack,
  LAPTOP,
  loseReplies,
  PERFECT,
  PHONE,
  tapFrame,
} from "./browser.ts";
import { enterNames, expectAlert, NINETY, useDesks } from "./desk.ts";

const { site, newAlley, newRegular, book, idsOn, openDesk, scoresOf } = useDesks();
const expectGames = (desk) => expectTexts(desk, ".alley-games .scores");

test("Games shows time, lanes and scores, and its search reads beyond the first page", async () => {
  const alley = await newAlley();
  await book(alley, [], [{ name: "Zoë", notation: PERFECT }], { playedAt: "2025-03-01T19:30:00Z" });
  for (let game = 0; game < 25; game++) await book(alley, [], ["Mei"], { playedAt: "2025-03-02T19:30:00Z" });
  const live = await book(alley, [3, 4], ["Austin"], { playedAt: "2025-03-03T20:15:00Z" });
  const desk = await openDesk(alley);
  await click(desk, "Games");
  await expectGames(desk).toHaveLength(25);
  await site.client.bowl(live, { pins: 7 });
  await expectGames(desk).toContain("Austin 7");
  expect(await desk.locator(".alley-games small").first().textContent()).toMatch(
    /^Mar 3, 2025, 8:15\sPM · lanes 3 and 4 · playing$/,
  );
  await expectAccessible(desk);
  await desk.getByLabel("Search").fill("zoe");
  await expectGames(desk).toEqual(["Zoë 300"]);
  await expectTexts(desk, "dialog [role=status]").toEqual(["Found 1 in 27 games."]);
  await desk.getByLabel("Search").fill("mar 2");
  await expectGames(desk).toEqual(Array(25).fill("Mei 0"));
});

test("a game that is on no lane is corrected from Games, and the scorer leads back to the desk", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const game = await book(alley, [], [{ bowlerId, notation: NINETY }]);
  const desk = await openDesk(alley, PHONE);
  await click(desk, "Games", "Edit the game of Jennifer", "Correct scores");
  await tapFrame(desk, "Jennifer", 1);
  await click(desk, "Strike", "Save frame");
  await expect.poll(() => scoresOf(bowlerId)).toEqual([100]);
  expect(await idsOn(alley)).not.toContain(game.id);
  await goBack(desk);
  await expectTexts(desk, "h1").toEqual(["Maple Lanes"]);
});

test("from Games a guest is linked to a regular and unlinked, and the game is put back and deleted", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const { id } = await book(alley, [], [{ name: "Jen", notation: PERFECT }]);
  const desk = await openDesk(alley);
  await click(desk, "Games", "Edit the game of Jen", "Link Jen to a regular");
  await expectAccessible(desk);
  await click(desk, "Link to Jennifer");
  await expectTexts(desk, ".players small").toEqual(["Counts for Jennifer"]);
  await expectAccessible(desk);
  expect(await scoresOf(bowlerId)).toEqual([300]);
  await click(desk, "Unlink Jen", "Yes, unlink");
  await expectTexts(desk, ".players small").toEqual(["Guest"]);
  expect(await scoresOf(bowlerId)).toEqual([]);

  await click(desk, "Put on a lane", "Move game");
  await expect.poll(() => idsOn(alley)).toContain(id);
  await click(desk, "Delete game", "Yes, delete game");
  await expectGames(desk).toEqual([]);
  await expectTexts(desk, ".state").toEqual(Array(4).fill("free"));
  await expect(site.client.getGame(id)).rejects.toMatchObject({ status: 404 });
});

test("bowlers are added, found, renamed and deleted", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Bowlers");
  for (const name of ["Jen", "Zoë"]) {
    await desk.getByLabel("New bowler").fill(name);
    await click(desk, "Add bowler");
    await desk.getByRole("link", { name }).waitFor();
  }
  await expectAccessible(desk);
  await desk.getByLabel("Find a bowler").fill("ZOE");
  await expectTexts(desk, ".rows a").toEqual(["Zoë"]);
  await desk.getByLabel("Find a bowler").fill("");
  await click(desk, "Edit Jen");
  await desk.getByLabel("Name", { exact: true }).fill("Jennifer");
  await click(desk, "Rename", "Edit Zoë", "Delete bowler", "Yes, delete bowler");
  await expectTexts(desk, ".rows a").toEqual(["Jennifer"]);
  expect((await site.client.alleys.listBowlers(alley)).items).toMatchObject([{ name: "Jennifer" }]);
  await desk.getByRole("link", { name: "Jennifer" }).click();
  await expectTexts(desk, "h1").toEqual(["Jennifer"]);
});

test("Add bowler, tried again after lost replies, makes one bowler", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Bowlers");
  await desk.getByLabel("New bowler").fill("Jennifer");
  await loseReplies(desk, "**/bowlers", 3);
  await click(desk, "Add bowler");
  await expectAlert(desk).toEqual([expect.stringContaining("No answer came")]);
  await click(desk, "Add bowler");
  await expectTexts(desk, ".rows a").toEqual(["Jennifer"]);
  expect((await site.client.alleys.listBowlers(alley)).items).toHaveLength(1);
});

test("a game with a day and no time shows as that day in Auckland, and the desk can mend it", async () => {
  const alley = await newAlley();
  const game = await site.client.alleys.createGame(alley, {
    playedOn: "2024-12-01",
    players: [{ name: "Ann", total: 150 }],
  });
  const desk = await openDesk(alley, { ...LAPTOP, timezoneId: "Pacific/Auckland" });
  await click(desk, "Games");
  await expectTexts(desk, ".alley-games small").toEqual(["Dec 1, 2024"]);
  await click(desk, "Edit the game of Ann", "Change date");
  await desk.getByLabel("Day", { exact: true }).fill("2024-11-24");
  await click(desk, "Save date");
  await expectTexts(desk, ".alley-games .scores + small").toEqual(["Nov 24, 2024"]);
  expect((await site.client.getGame(game.id)).playedOn).toBe("2024-11-24");
});

test("Play again on a game that was left on its lane overnight starts a new series", async () => {
  const alley = await newAlley();
  const playedAt = new Date(Date.now() - 12 * 3_600_000).toISOString();
  const old = await book(alley, [1], [{ name: "Ann", notation: PERFECT }], { playedAt });
  const desk = await openDesk(alley);
  await click(desk, "Play again on lane 1");
  await expectTexts(desk, "dialog p.banner").toContainEqual(expect.stringContaining("starts a new series"));
  await enterNames(desk, "Ann");
  await click(desk, "Start game");
  await expect.poll(async () => (await idsOn(alley))[0]).not.toBe(old.id);
  expect((await site.client.getGame((await idsOn(alley))[0])).series.number).toBe(1);
});
