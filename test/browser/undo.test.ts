// Undo cancels the scorer's last action, one ball at a time, and says what it undid.

import { expect, test } from "vitest";
import {
  expectSheet,
  expectTexts,
  fromMenu,
  loseReplies,
  PERFECT,
  tap,
  tapFrame,
  useBrowser,
} from "./browser.ts";

const site = useBrowser();

test("after a frame is emptied, it brings that frame back and takes nobody's ball", async () => {
  const game = await site.start(["Ann", "Bob", "Cy"]);
  const page = await site.score(game);
  await tap(page, "Strike", 7, 2, 5, 4);
  await tapFrame(page, "Ann", 1);
  await tap(page, "Empty the frame");
  await expect.poll(() => site.stored(game)).toEqual(["", "72", "54"]);
  await tap(page, "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid the correction of Ann's frame 1."]);
  await expect.poll(() => site.stored(game)).toEqual(["X", "72", "54"]);
  await tap(page, "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid Cy's 4 in frame 1."]);
  await expect.poll(() => site.stored(game)).toEqual(["X", "72", "5"]);
});

test("it takes back one ball of a batch, and the others keep every detail", async () => {
  const game = await site.start(["Jennifer", "Austin"]);
  await site.client.bowlBatch(game, [
    { pins: 10 },
    { standing: [7, 10] },
    { pins: 1 },
    { foul: true },
    { pins: 4 },
  ]);
  const page = await site.score(game);
  for (const marks of [
    ["X F", "81"],
    ["X", "81"],
    ["X", "8"],
  ]) {
    await tap(page, "Undo");
    await expect.poll(() => site.stored(game)).toEqual(marks);
  }
  await expectTexts(page, ".line .split").toEqual(["8"]);
});

test("a simulated ball that stays is still simulated", async () => {
  const game = await site.start([{ name: "Ann", notation: "X X X X X X X X X X" }]);
  await site.client.bowlBatch(game, [{ simulate: true }, { pins: 0 }]);
  const page = await site.score(game);
  await tap(page, "Undo");
  const tenth = async () => (await site.client.getGame(game.id)).players[0].frames[9].balls;
  await expect.poll(tenth).toMatchObject([{ pins: 10 }, { simulated: true }]);
});

test("it takes back a ball whose reply was lost", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await loseReplies(page, "**/bowls/batch");
  await tap(page, "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X"]);
  await tap(page, "Undo", 3);
  await expectSheet(page).toEqual(["3"]);
  await page.unrouteAll({ behavior: "wait" });
  await expect.poll(() => site.stored(game)).toEqual(["3"]);
});

test("End game withdraws whoever has not finished, and Undo brings them back", async () => {
  const game = await site.start([{ name: "Ann", notation: "X" }, "Bob"]);
  const page = await site.score(game);
  await fromMenu(page, "End game");
  await tap(page, "Yes, end game");
  await expectTexts(page, ".result h2").toEqual(["Ended early, with no winner"]);
  expect((await site.gameOn(page)).status).toBe("finished");
  await tap(page, "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid ending the game."]);
  expect((await site.gameOn(page)).turn).toMatchObject({ player: 2, frame: 1 });
});

test("it reopens a game that another phone ended, and keeps every ball", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const page = await site.score(game);
  await tap(page, "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X", ""]);
  await site.client.end({ ...game, version: undefined });
  await page.locator(".result").waitFor();
  await page.reload();
  await tap(page, "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid ending the game."]);
  await expect.poll(async () => (await site.gameOn(page)).turn?.player).toBe(2);
  expect(await site.stored(game)).toEqual(["X", ""]);
});

test("it removes a next game that has no ball, and another phone goes back and can play again", async () => {
  const game = await site.start([{ name: "Ann", notation: PERFECT }]);
  const [page, other] = [await site.score(game), await site.score(game)];
  await tap(page, "Play again");
  await expectSheet(other).toEqual([""]);
  await tap(page, "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid starting game 2."]);
  await tap(other, "Play again", 7);
  await expectSheet(page).toEqual(["7"]);
});
