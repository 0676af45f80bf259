// What holds for the page as a whole: its accessibility, and that names stay text.

import { expect, test } from "vitest";
import {
  crowd,
  expectAccessible,
  expectTexts,
  goToNewGame,
  LAPTOP,
  PHONE,
  tap,
  useBrowser,
  WALL,
} from "./browser.ts";

const site = useBrowser();
const PLAYERS = [
  { name: "Jennifer", notation: "X S8/ F9 X", handicap: 20 },
  { name: "W".repeat(40), notation: "9- X 7/ 8" },
];

test("a name that is HTML stays text", async () => {
  const name = "<img src=x onerror=alert(1)><b>&amp;";
  const game = await site.start([name]);
  const page = await site.score(game);
  for (const view of ["/score", "", "/overhead"]) {
    await page.goto(game.links.page + view);
    await page.reload();
    await expectTexts(page, ".name").toEqual([name]);
    expect(await page.title()).toBe(`${name} is up · Pinfall`);
    expect(await page.locator("main img").count()).toBe(0);
  }
  await page.goto(site.url);
  await expectTexts(page, ".in-progress bdi").toEqual([name]);
});

test("the scorer and its dialogs pass axe, light and dark", async () => {
  const page = await site.score(await site.start(PLAYERS));
  await tap(page, "Pins", "Pin 7");
  await expectAccessible(page);
  for (const name of ["Share", "Players", /^Correct Jennifer, frame 2/]) {
    await page.getByRole("button", { name }).tap();
    await expectAccessible(page);
    await tap(page, "Close");
  }
  await goToNewGame(page);
  await page.getByText("Options").tap();
  await expectAccessible(page);
});

test("the keys fit a small phone, however many play", async () => {
  const page = await site.score(await site.start(crowd(12)), {
    ...PHONE,
    viewport: { width: 320, height: 568 },
  });
  const { y, height } = await page.locator(".pad").boundingBox();
  expect(y + height).toBeLessThanOrEqual(568);
  await expectAccessible(page);
});

test.each([
  ["", PHONE],
  ["", LAPTOP],
  ["/overhead", WALL],
  ["/score", LAPTOP],
])("view %# of a game passes axe, in play and finished", async (view, device) => {
  const game = await site.start(PLAYERS);
  const page = await site.score(game, device);
  await page.goto(game.links.page + view);
  await page.reload();
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await expectAccessible(page);
  await site.client.bowlBatch(game, Array(25).fill({ pins: 1 }));
  await expectTexts(page, ".badge").toEqual(["winner"]);
  await expectAccessible(page);
});

test.each([
  ["#/games/AAAAAAAAAAAAAAAAAAAAAA", "No such game"],
  ["#/games/AAAAAAAAAAAAAAAAAAAAAA/score/token", "No such game"],
  ["#/games/AAAAAAAAAAAAAAAAAAAAAA/score", "This device cannot score that game"],
  ["#/nowhere", "No such page"],
])("%s says %j", async (address, title) => {
  await expectTexts(await site.open(address), "h1").toEqual([title]);
});
