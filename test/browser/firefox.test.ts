// The scorer's main flows in Firefox. Every other file runs in Chromium.

import { expect, test } from "vitest";
import { LAPTOP } from "./browser.ts";
import { expectSheet, expectTexts, tap, useFirefox } from "./firefox.ts";

const site = useFirefox();

// On a busy machine, the first tap in a new window may not focus its field.
async function typeInto(page, label, text) {
  const focus = () => tap(page, label).then(() => page.evaluate("document.activeElement.ariaLabel"));
  await expect.poll(focus, { interval: 500 }).toBe(label);
  await page.keyboard.type(text);
}

test("a game is started, bowled by keys and by pins, undone and corrected, and a watcher follows to the next", async () => {
  const page = await site.open("");
  await typeInto(page, "Player 1", "Jennifer");
  await typeInto(page, "Player 2", "Austin");
  await tap(page, "Start game");
  const first = await site.gameOn(page);
  const watcher = await site.open(first.links.page, LAPTOP);
  await expectTexts(watcher, ".connection").toEqual(["Live"]);

  await tap(page, "Strike", "Pins", "Pin 7", "Pin 10", "Enter 8, split");
  await expectSheet(page).toEqual(["X", "8"]);
  await tap(page, "Pin 10", "Enter 1");
  await expectSheet(page).toEqual(["X", "81"]);
  await tap(page, "Counts", "6");
  for (const each of [page, watcher]) await expectSheet(each).toEqual(["X 6", "81"]);
  await expectTexts(watcher, ".line .split").toEqual(["8"]);
  await tap(page, "Undo");
  await expectSheet(watcher).toEqual(["X", "81"]);

  await page.keyboard.type("7/f/");
  await expectSheet(page).toEqual(["X 7/", "81 F/"]);
  await tap(page, "Correct Jennifer, frame 2: 7, spare", "9", "Miss", "Save frame");
  await expectSheet(page).toEqual(["X 9-", "81 F/"]);
  await expectTexts(page, "dialog").toEqual([]);
  await page.keyboard.type(`${"x9-".repeat(7)}xxx9-`);
  const marks = ["X 9- X X X X X X X XXX", "81 F/ 9- 9- 9- 9- 9- 9- 9- 9-"];
  await expectTexts(page, ".result h2").toEqual(["Jennifer wins with 268"]);
  await expectSheet(watcher).toEqual(marks);
  expect(await site.stored(first)).toEqual(marks);

  await tap(page, "Play again", "Start game 2", "Strike");
  await expectSheet(watcher).toEqual(["X", ""]);
  await expectTexts(watcher, ".connection").toEqual(["Live"]);
  expect((await site.gameOn(page)).series).toEqual({ number: 2, previous: first.id });
});

test('a "/" that can be no spare does not give the keyboard to Quick Find', async () => {
  const game = await site.client.createGame({ players: [{ name: "Jennifer" }] });
  const page = await site.score(game, LAPTOP);
  await page.keyboard.type("/72", { delay: 300 });
  await expect.poll(() => site.stored(game)).toEqual(["72"]);
  // Puppeteer's key presses reach the page even when it lacks the focus. A person's do not, so the focus is
  // checked.
  expect(await page.evaluate("document.hasFocus()")).toBe(true);
});

test("balls entered offline survive a reload, and arrive once", async () => {
  const game = await site.client.createGame({ players: [{ name: "Jennifer", notation: "X" }] });
  const page = await site.score(game);
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");

  site.signalOf(page).turn(false);
  await page.keyboard.type("7/4u9");
  await expectTexts(page, ".backlog").toEqual(["Offline. 3 balls saved on this device."]);
  await page.reload();
  await expectSheet(page).toEqual(["X 7/ 9"]);
  await expectTexts(page, ".connection").toEqual(["Offline"]);
  await tap(page, "Miss");
  await expectSheet(page).toEqual(["X 7/ 9-"]);
  expect(await site.stored(game)).toEqual(["X"]);

  site.signalOf(page).turn(true);
  expect(await site.stored(await site.gameOn(page))).toEqual(["X 7/ 9-"]);
  await expectSheet(page).toEqual(["X 7/ 9-"]);
  await expectTexts(page, ".backlog").toEqual([""]);
});

test("a ball whose reply is lost is sent again, and counts once", async () => {
  const game = await site.client.createGame({ players: [{ name: "Jennifer" }] });
  const page = await site.score(game);
  const keys = [];
  site.signalOf(page).losesReplyTo = ({ method, headers }) =>
    method === "POST" && keys.push(headers["idempotency-key"]) <= 2;

  await tap(page, "Strike");
  await expect.poll(() => keys).toHaveLength(3);
  expect(keys).toEqual([expect.any(String), keys[0], keys[0]]);
  await tap(page, "7");
  await expect.poll(() => site.stored(game)).toEqual(["X 7"]);
  expect((await site.gameOn(page)).version).toBe(2);
  await expectSheet(page).toEqual(["X 7"]);
});

// Firefox remembers a failed import until the page is reloaded, and also that of a chunk which a module imports.
test("a screen and the QR code that failed to load come by themselves, with no reload", async () => {
  const game = await site.client.createGame({ players: [{ name: "Jennifer" }] });
  const page = await site.score(game);
  await expectTexts(page, ".top-bar button").toContain("Share");
  await page.evaluate("window.witness = true");
  site.signalOf(page).losesRequest = ({ url }) => url.includes("/assets/");
  await tap(page, "Share");
  await expectTexts(page, "dialog button").toContain("Try again");
  site.signalOf(page).losesRequest = () => false;
  await expectTexts(page, "dialog .qr path").toHaveLength(1);

  site.signalOf(page).losesRequest = ({ url }) => url.includes("/assets/chunk-");
  await page.evaluate("location.hash = '#/desk'");
  await expectTexts(page, "h1").toEqual(["This screen could not be loaded"]);
  site.signalOf(page).losesRequest = () => false;
  await expectTexts(page, "button").toContain("Create alley");
  expect(await page.evaluate("window.witness")).toBe(true);
});
