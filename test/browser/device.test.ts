// What a device saves: its tokens and its recent games, and how two tabs share them.

import { expect, test } from "vitest";
import {
  button,
  expectAccessible,
  expectSheet,
  expectTexts,
  fromMenu,
  goToTab,
  PERFECT,
  ROAMING,
  tap,
  typeCode,
  useBrowser,
} from "./browser.ts";

const site = useBrowser();

async function openScoringLink(page, { id }, token) {
  await page.goto(`${site.url}/#/games/${id}/score/${token}`);
  await page.waitForURL(/score$/);
}

test.each([
  ["cut off", (token) => token.slice(0, -3)],
  ["mistyped", (token) => `${token.slice(0, -3)}xyz`],
])("a scoring link that is %s never replaces a good one, and a good one fixes it", async (_how, spoil) => {
  const game = await site.start(["Ann"]);
  const page = await site.score({ ...game, scorerToken: spoil(game.scorerToken) });
  await tap(page, "Strike");
  await expectTexts(page, ".conflict > p").toEqual([expect.stringContaining("can no longer score")]);
  await openScoringLink(page, game, game.scorerToken);
  await expect.poll(() => site.stored(game)).toEqual(["X"]);

  await openScoringLink(page, game, spoil(game.scorerToken));
  await page.reload();
  await tap(page, 7, "Share");
  await page.getByLabel("Guests can score for").selectOption("Everybody");
  await expect.poll(() => site.stored(game)).toEqual(["X 7"]);
  expect(await page.getByLabel("Scoring link").inputValue()).toContain(game.scorerToken);
});

test("a second tab keeps up, with no network too", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expectSheet(tab).toEqual([""]);
  await page.context().setOffline(true);
  await tap(page, "Strike");
  await expectSheet(tab).toEqual(["X"]);
  await tap(tab, 7);
  await expectSheet(page).toEqual(["X 7"]);
  await page.context().setOffline(false);
  await expect.poll(() => site.stored(game)).toEqual(["X 7"]);
});

test("full storage is reported in plain words, and a ball that was not saved is not shown", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await page.evaluate(() => {
    for (let size = 2 ** 22, filler = 0; size >= 1; filler++) {
      try {
        localStorage.setItem(`filler${filler}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  const full = ["That was not saved, as this device's storage is full. Remove some recent games on Home."];
  await tap(page, "Strike");
  await expectTexts(page, "[role=alert]").toEqual(full);
  await expectSheet(page).toEqual([""]);
  const other = await site.start(["Bob"]);
  await openScoringLink(page, other, other.scorerToken);
  await expectTexts(page, ".notice p").toEqual(full);
});

test("recent games show the time, scores and status, drop a deleted game, and can be removed", async () => {
  const playedAt = "2025-03-01T19:30:00Z";
  const finished = await site.start([{ name: "Ann", notation: PERFECT }], { playedAt });
  const playing = await site.start(
    [
      { name: "Bob", notation: "72" },
      { name: "Cy", notation: "9-" },
    ],
    { playedAt },
  );
  const deleted = await site.start(["Di"]);
  const page = await site.score(finished);
  for (const game of [playing, deleted]) {
    await openScoringLink(page, game, game.scorerToken);
    await expectTexts(page, ".name").toEqual(game.players.map(({ name }) => name));
  }
  await goToTab(page);
  await site.client.deleteGame(deleted);
  await page.reload();
  await expectTexts(page, ".recent .scores > span").toEqual(["Bob 9", "Cy 9", "Ann 300"]);
  await expectTexts(page, ".recent .quiet").toEqual([
    expect.stringMatching(/^Mar 1, 2025, 7:30\sPM · Frame 2$/),
    expect.stringMatching(/^Mar 1, 2025, 7:30\sPM · Finished$/),
  ]);
  await expectAccessible(page);

  await fromMenu(page, "Remove from this device", "Bob, Cy");
  await tap(page, "Yes, remove from this device");
  await expectTexts(page, ".recent bdi").toEqual(["Ann"]);
  const saved = await page.evaluate("JSON.stringify(localStorage)");
  for (const trace of [playing.id, playing.scorerToken, deleted.id]) expect(saved).not.toContain(trace);
});

test("beyond 30 games the oldest are forgotten, but never one with a ball to send", async () => {
  const [waiting, sent] = await Promise.all([site.start(["Ann"]), site.start(["Bob"])]);
  const page = await site.score(sent, ROAMING);
  await openScoringLink(page, waiting, waiting.scorerToken);
  await expectTexts(page, ".name").toEqual(["Ann"]);
  site.signalOf(page).losesRequest = ({ url }) => url.includes("/v1/");
  await tap(page, "Strike");
  await goToTab(page);
  await page.evaluate(() => {
    const newer = Array.from({ length: 30 }, (_, index) => ({ id: `newer${index}`, scorerToken: "token" }));
    localStorage["pinfall.games"] = JSON.stringify([...newer, ...JSON.parse(localStorage["pinfall.games"])]);
  });
  await page.reload();
  await expectTexts(page, ".recent li").toHaveLength(30);
  await expectTexts(page, ".in-progress bdi, .recent bdi").toEqual(["Ann"]);
});

async function joinWithCode(host, scope) {
  await tap(host, "Share");
  await host.getByLabel("Guests can score for").selectOption({ label: scope });
  await expectTexts(host, "output").toEqual([expect.stringMatching(/^\w{4}-\w{4}$/)]);
  await expectAccessible(host);
  const code = await host.locator("output").textContent();
  await tap(host, "Close");
  const guest = await site.open("");
  await typeCode(guest, ` ${code.toLowerCase()}`);
  await tap(guest, "Just keep score");
  return guest;
}

test("a code from Share lets another phone score, and a wrong one says so", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const guest = await joinWithCode(await site.score(game), "Everybody");
  await tap(guest, "Strike", 7);
  await expect.poll(() => site.stored(game)).toEqual(["X", "7"]);
  await goToTab(guest);
  await typeCode(guest, "2222-2222");
  await expectTexts(guest, "[role=alert]").toEqual([expect.stringContaining("No game has that code")]);
});

test("a code for one player offers only their balls and their frames", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const host = await site.score(game);
  const guest = await joinWithCode(host, "Only Bob");
  await tap(host, 7);
  await expectSheet(guest).toEqual(["7", ""]);
  await expectTexts(guest, "button:not([aria-disabled])").toEqual([
    "Share",
    "More",
    "Bowl without waiting",
    "Pins",
  ]);

  await tap(host, 2);
  await tap(guest, 5, 4, "Undo", 3);
  await expect.poll(() => site.stored(game)).toEqual(["72", "53"]);
  await guest.getByRole("button", { name: /^Correct/ }).tap();
  await tap(guest, "Strike", "Save frame");
  await expect.poll(() => site.stored(game)).toEqual(["72", "X"]);
  expect(await button(guest, "Undo").isDisabled()).toBe(true);
});
