// The overhead view: on a wall, on a small display and on an upright phone.

import { expect, test } from "vitest";
import { headline } from "../../clients/web/shared/words.ts";
import { crowd, expectAccessible, expectTexts, PHONE, useBrowser, WALL } from "./browser.ts";

const site = useBrowser();
const SMALL_WALL = { viewport: { width: 1280, height: 720 } };
const overheadOf = (game, device) => site.open(`${game.links.page}/overhead`, device);

/** Returns the texts matching `selector` that are cut off, off the display, or smaller than `size` pixels. */
const unreadable = (page, selector, size) =>
  page.locator(selector).evaluateAll(
    (texts, least) =>
      texts
        .filter((text) => {
          const { right, bottom } = text.getBoundingClientRect();
          const cut = text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 1;
          const small = Number.parseFloat(getComputedStyle(text).fontSize) < least;
          return cut || small || right > innerWidth || bottom > innerHeight;
        })
        .map((text) => text.textContent),
    size,
  );

test.each([2, 5, 8])(
  "two Christophers among %i are told apart at 1280 by 720, under a whole headline",
  async (count) => {
    const players = [{ name: "Christopher Anderson", notation: "X" }, { name: "Christopher Andrews" }];
    const game = await site.start([...players, ...crowd(count - 2)]);
    const page = await overheadOf(game, SMALL_WALL);
    await expectTexts(page, "h1").toEqual(["Christopher Andrews is up"]);
    expect(await unreadable(page, ".name, .last-ball strong", 20)).toEqual([]);
    expect(await unreadable(page, "h1", 36)).toEqual([]);
  },
);

test("the longest names, and a tie between them, stay whole", async () => {
  const names = [
    "W".repeat(40),
    "Bartholomew Featherstonehaugh-Cholmondel",
    "ボウリングが大好きな山田太郎さん",
  ];
  const game = await site.start(names.map((name) => ({ name, notation: "X X X X X X X X X XXX" })));
  const page = await overheadOf(game, SMALL_WALL);
  await expectTexts(page, "h1").toEqual([expect.stringMatching(/tie on 300$/)]);
  expect(await unreadable(page, ".name, h1", 12)).toEqual([]);
});

test.each([1, 4, 8])("a game of %i can be read on an upright phone", async (count) => {
  const page = await overheadOf(await site.start(crowd(count, "X X X X X X X")), PHONE);
  await expectTexts(page, ".name").toHaveLength(count);
  expect(await unreadable(page, ".name, h1", 20)).toEqual([]);
  expect(await unreadable(page, ".running", 15)).toEqual([]);
  await expectAccessible(page);
});

test("the overhead view has a Back link", async () => {
  const page = await overheadOf(await site.start(["Ann"]), PHONE);
  await page.getByRole("link", { name: "Back", exact: true }).tap();
  await page.locator(".top-bar .connection").waitFor();
});

test("on a pair it shows who is up on both lanes", async () => {
  const page = await overheadOf(await site.start(["Ann", "Bob", "Cy", "Di"], { order: "pair" }), WALL);
  await expectTexts(page, "h1").toEqual(["Ann and Cy are up"]);
  await expectTexts(page, ".up .name").toEqual(["Ann", "Cy"]);
});

test("over one lane of a pair, the headline is only about that lane", async () => {
  const game = await site.start(["Ann", "Bob"], { order: "pair" });
  const lanes = (board) => [headline(board, "left"), headline(board, "right")];
  expect(lanes(game)).toEqual(["Ann is up", "Bob is up"]);
  const later = await site.client.bowl(game, { lane: "left", pins: 10 });
  expect(lanes(later)).toEqual(["Nobody is due on this lane", "Bob is up"]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])("the overhead view fits a game of %i in large type", async (count) => {
  const players = crowd(count, "X X X X X X X X X XX").map((player) => ({ ...player, handicap: 120 }));
  const page = await site.open(`${(await site.start(players)).links.page}/overhead`, WALL);
  await expectTexts(page, ".name").toHaveLength(count);
  const boxes = await page.locator(".name, .total, .running, .line").evaluateAll((elements) =>
    elements.map((element) => ({
      size: element.matches(".line") ? 99 : Number.parseFloat(getComputedStyle(element).fontSize),
      spills: element.scrollWidth > element.clientWidth + 1 || element.getBoundingClientRect().bottom > 1080,
      cut: element.matches(".line") && element.scrollHeight > element.clientHeight + 1,
    })),
  );
  expect(boxes.filter(({ size, spills, cut }) => size < 44 || spills || cut)).toEqual([]);
});

test("beyond eight players it turns pages, and a ball brings back the page of whoever is up", async () => {
  const game = await site.start(crowd(10));
  const page = await site.open(`${game.links.page}/overhead`, WALL);
  const [first, second] = [
    ["P1", "P2", "P3", "P4", "P5"],
    ["P6", "P7", "P8", "P9", "P10"],
  ];
  await expectTexts(page, ".name").toEqual(first);
  await expectTexts(page, ".name").toEqual(second);
  await expectTexts(page, "footer strong").toEqual(["Page 2 of 2"]);
  await site.client.bowl(game, { pins: 10 });
  await expectTexts(page, "h1").toEqual(["P2 is up"]);
  expect(await page.locator(".name").allTextContents()).toEqual(first);
});

// Runs in the page. Like Safari, it grants the lock only during a tap.
function refuseWakeLockOutsideTaps() {
  window.locks = [];
  navigator.wakeLock.request = async () => {
    if (!["click", "touchend"].includes(window.event?.type)) throw new DOMException("", "NotAllowedError");
    const lock = { release: () => Object.assign(lock, { released: true }), released: false };
    window.locks.push(lock);
    return lock;
  };
}

test("a wake lock that was refused is asked for again at the first tap, and released on leaving", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.open(`${game.links.page}/overhead`, PHONE, (tab) =>
    tab.addInitScript(refuseWakeLockOutsideTaps),
  );
  const released = () => page.evaluate("locks.map((lock) => lock.released)");
  await expectTexts(page, ".connection").toEqual(["Live"]);
  expect(await released()).toEqual([]);
  await page.locator("h1").tap();
  await page.locator("h1").tap();
  expect(await released()).toEqual([false]);
  await page.locator(".way-back").tap();
  await expect.poll(released).toEqual([true]);
});
