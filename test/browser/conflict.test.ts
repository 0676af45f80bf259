// What the scorer sees when the server refuses what was entered, or another phone has entered something else.

import { expect, test } from "vitest";
import {
  button,
  expectAccessible,
  expectSheet,
  expectTexts,
  PHONE,
  ROAMING,
  tap,
  useBrowser,
} from "./browser.ts";

const site = useBrowser();
const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

async function expectOnScreen(page, ...names) {
  for (const name of names) {
    const { y, height } = await button(page, name).boundingBox();
    expect([y >= 0, y + height <= page.viewportSize().height], name).toEqual([true, true]);
  }
}

test("two phones that entered the same balls are not asked anything", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const page = await site.score(game);
  await page.context().setOffline(true);
  await tap(page, "Strike", 7, 2);
  await site.client.bowlBatch(game, [{ pins: 10 }, { pins: 7 }]);
  await page.context().setOffline(false);
  await expect.poll(() => site.stored(game)).toEqual(["X", "72"]);
  await expectTexts(page, ".conflict").toEqual([]);
});

test.each([
  ["Mine", ["3/", "72"]],
  ["Theirs", ["27", "72"]],
])(
  "a disputed frame shows both versions, through a reload, and later balls are kept: %s",
  async (choice, marks) => {
    const game = await site.start(["Ann", "Bob"]);
    const page = await site.score(game);
    await page.context().setOffline(true);
    await tap(page, 3, "Spare", 7);
    const keys = await page.locator(".pad").boundingBox();
    await site.client.bowlBatch(game, [{ pins: 2 }, { pins: 7 }]);
    await page.context().setOffline(false);
    await expectTexts(page, ".conflict > p").toEqual(["Someone else entered 1 frame differently."]);
    expect(await page.locator(".pad").boundingBox()).toEqual(keys);
    await tap(page, 2);
    await page.reload();
    await expectTexts(page, ".connection").toEqual(["Not sent"]);
    await expectAccessible(page);

    await tap(page, "Compare frames");
    await expectTexts(page, ".version .marks").toEqual(["3/", "27"]);
    await page.getByRole("button", { name: choice }).tap();
    await expectAccessible(page);
    expect(await site.stored(game)).toEqual(["27", ""]);
    await tap(page, "Save choices");
    await expectTexts(page, ".conflict").toEqual([]);
    await expectSheet(page).toEqual(marks);
    await expect.poll(() => site.stored(game)).toEqual(marks);
  },
);

test("a phone that scores for one player is told that the game was ended, and goes on in the next", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const { code } = await site.client.invite(game, { player: 1 });
  const page = await site.open(`#/join/${code}`, ROAMING);
  await tap(page, "Just keep score");
  await button(page, "Strike").waitFor();
  await site.signal(page, false);
  await tap(page, "Strike", 9, "Spare");
  await site.client.end(game);
  const next = await site.client.next({ id: game.id, token: game.token });
  await site.signal(page, true);
  await expectTexts(page, ".conflict > p").toEqual([
    "Game 1 was ended before 2 frames from this phone arrived.",
  ]);
  await tap(page, 7);
  await expect.poll(() => site.stored(next)).toEqual(["7", ""]);
  await tap(page, "Review what is not sent");
  await expectTexts(page, ".lost-frame").toEqual(["Ann, frame 1 X", "Ann, frame 2 9 /"]);
  await tap(page, "Discard 3 balls", "Yes, discard");
  await expectTexts(page, ".conflict").toEqual([]);
});

test("with 26 balls in dispute, the buttons stay on a small screen", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const page = await site.score(game, SMALL_PHONE);
  await page.context().setOffline(true);
  await page.keyboard.type("34".repeat(13));
  await site.client.bowlBatch(game, Array(26).fill({ pins: 1 }));
  await page.context().setOffline(false);
  await tap(page, "Compare frames");
  await expectTexts(page, ".disputes li").toHaveLength(13);
  await expectOnScreen(page, "Close", "All mine", "Save choices");
  await tap(page, "All mine", "Save choices");
  await expect.poll(() => site.stored(game)).toEqual(["34 34 34 34 34 34 34", "34 34 34 34 34 34"]);
});

test("26 balls for a deleted game are listed, cannot be sent, and go only after a confirmation", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const page = await site.score(game, SMALL_PHONE);
  await page.context().setOffline(true);
  await page.keyboard.type("34".repeat(13));
  await site.client.deleteGame({ id: game.id, token: game.token });
  await page.context().setOffline(false);
  await tap(page, "Review what is not sent");
  await expectTexts(page, ".lost-frame b").toEqual(Array(13).fill("3 4"));
  expect(await button(page, "Send again").count()).toBe(0);
  await expectOnScreen(page, "Close", "Discard 26 balls");
  await expectAccessible(page);
  await tap(page, "Discard 26 balls", "Close");
  await expectTexts(page, ".lost-frame").toHaveLength(13);
  await tap(page, "Discard 26 balls", "Yes, discard");
  await expectTexts(page, "h1").toEqual(["No such game"]);
});

test("a game that is deleted while a frame is in dispute offers nothing to send", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await page.context().setOffline(true);
  await tap(page, 3);
  const bowled = await site.client.bowl(game, { pins: 2 });
  await page.context().setOffline(false);
  await expectTexts(page, ".conflict button").toEqual(["Compare"]);
  await site.client.deleteGame(bowled);
  await tap(page, "Review what is not sent", "Discard 1 ball", "Yes, discard");
  await expectTexts(page, "h1").toEqual(["No such game"]);
});

test("balls that must come after another player's frame are held, and sent once that frame is entered", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await page.context().setOffline(true);
  await tap(page, "Strike", "Strike");
  await site.client.addPlayer(game, { name: "Mei" });
  await page.context().setOffline(false);
  await expectTexts(page, ".conflict > p").toEqual([expect.stringContaining("Mei's frame 1")]);
  await tap(page, "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X X", "X"]);
  await expectTexts(page, ".conflict").toEqual([]);
});

test("discarding a next game that cannot start names that game and each of its frames", async () => {
  const game = await site.start([{ name: "Ann", notation: "X X X X X X X X X XXX" }]);
  const page = await site.score(game, SMALL_PHONE);
  await page.context().setOffline(true);
  await tap(page, "Play again", 7, 2, "Strike");
  await site.client.takeBack(game);
  await page.context().setOffline(false);
  await tap(page, "Review what is not sent", "Discard game 2 and 3 balls");
  await expectTexts(page, "dialog dialog .unsent-list li").toEqual([
    "All of game 2",
    "Ann, frame 1 7 2",
    "Ann, frame 2 X",
  ]);
  await expectAccessible(page);
  await tap(page, "Yes, discard");
  await expectTexts(page, ".conflict").toEqual([]);
});

test("a phone is told when another changes a frame that it entered", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await tap(page, 7, "Spare");
  await expect.poll(() => site.stored(game)).toEqual(["7/"]);
  await site.client.correctFrame({ ...game, version: undefined }, { player: 1, frame: 1 }, { notation: "72" });
  await expectTexts(page, ".conflict > p").toEqual([
    "Another phone changed Ann's frame 1 from 7 and a spare to 7 and 2.",
  ]);
  await expectAccessible(page);
  await tap(page, "Dismiss");
  await expectTexts(page, ".conflict").toEqual([]);
});
