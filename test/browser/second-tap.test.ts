// A second tap does nothing to what took the first one's place, and fast entry of real balls still works.

import { expect, test } from "vitest";
import { button, expectSheet, expectTexts, LAPTOP, tap, useBrowser } from "./browser.ts";

const site = useBrowser({ guardsTaps: true });
const ALL_BUT_ONE = "X X X X X X X X X XX";

/**
 * Taps a button, and lists the controls that a finger could hit 250 ms after `next` appears.
 * It winds the page's animations on by that much, so that a slow machine cannot miss the moment.
 */
async function exposedAfter(page, name, next) {
  await button(page, name).tap({ trial: true });
  const watch = await page.evaluateHandle((selector) => {
    const exposed = () =>
      [...document.querySelectorAll("button, a")]
        .filter((control) => {
          const { x, y, width, height } = control.getBoundingClientRect();
          return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        })
        .map((control) => control.textContent);
    const seen = new Promise((resolve) => {
      const changes = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        changes.disconnect();
        for (const animation of document.getAnimations())
          animation.currentTime = Number(animation.currentTime) + 250;
        resolve(exposed());
      });
      changes.observe(document.body, { subtree: true, childList: true });
    });
    return { seen };
  }, next);
  await tap(page, name);
  return watch.evaluate(({ seen }) => seen);
}

const BARE_PAD = "body:not(:has(dialog)) .pad";

test("Start game puts no key under the finger", async () => {
  const page = await site.open("");
  await page.getByLabel("Player 1").fill("Ann");
  expect(await exposedAfter(page, "Start game", BARE_PAD)).toEqual([]);
  await tap(page, 7);
  await expectSheet(page).toEqual(["7"]);
});

test("nor do Save frame, Add player and Save player", async () => {
  const page = await site.score(await site.start([{ name: "Ann", notation: "72" }]));
  await page.getByRole("button", { name: /^Correct Ann, frame 1/ }).tap();
  await tap(page, "Strike");
  expect(await exposedAfter(page, "Save frame", BARE_PAD)).toEqual([]);

  await tap(page, "Players");
  await page.getByLabel("Latecomer").fill("Bob");
  expect(await exposedAfter(page, "Add player", BARE_PAD)).toEqual([]);

  await tap(page, "Players");
  await page.locator("summary", { hasText: "Bob" }).tap();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Rob");
  expect(await exposedAfter(page, "Save player", BARE_PAD)).toEqual([]);
  await expectSheet(page).toEqual(["X", ""]);
});

test("a last ball does not expose Undo, nor Play again the keys", async () => {
  const page = await site.score(await site.start([{ name: "Ann", notation: ALL_BUT_ONE }]));
  expect(await exposedAfter(page, "Strike", ".result")).toEqual([]);
  expect(await exposedAfter(page, "Play again", BARE_PAD)).toEqual([]);
});

test("a key that stays takes every tap, the same one twice included", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await button(page, "Strike").tap({ trial: true });
  const boxes = await Promise.all(["Strike", "3", "4", "7"].map((name) => button(page, name).boundingBox()));
  const [clear, three, four, seven] = boxes;
  for (const { x, y } of [clear, clear, four, four, seven, clear, three])
    await page.touchscreen.tap(x + 20, y + 20);
  await expect.poll(() => site.stored(game)).toEqual(["X X 44 7/ 3"]);
});

/** Opens the game and waits until it takes taps. From then on no guard ends, so a slow machine cannot outlast one. */
async function scoreWithEndlessGuards(game, ...keys) {
  const page = await site.score(game);
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await tap(page, ...keys);
  await button(page, "Miss").tap({ trial: true });
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (keyframes) {
      return animate.call(this, keyframes, 600_000);
    };
  });
  return page;
}

async function touch(page, ...names) {
  const boxes = await Promise.all(names.map((name) => button(page, name).boundingBox()));
  for (const { x, y } of boxes) await page.touchscreen.tap(x + 20, y + 20);
}

test.each([
  ["Spare", "7", [], ["7/", "1"]],
  ["2", "7", [], ["72", "1"]],
  ["Miss", "7", [], ["7-", "1"]],
  ["Foul", "7", [], ["7F", "1"]],
  ["Enter 9", "", ["Pins", "Pin 10"], ["9-", ""], "Miss"],
])(
  "a double tap on %s after %j enters one ball, and the other keys go on working",
  async (key, notation, keys, marks, next = "1") => {
    const game = await site.start([{ name: "Ann", notation }, "Bob"]);
    const page = await scoreWithEndlessGuards(game, ...keys);
    await touch(page, key, key, next);
    await expect.poll(() => site.stored(game)).toEqual(marks);
  },
);

test.each([
  ["the tenth's bonus ball", "7", "X X X X X X X X X XX", "X X X X X X X X X", "traditional"],
  ["a no-tap strike", "9", "", "", "no-tap"],
])(
  "nor is the next bowler's ball entered by a double tap on a count for %s",
  async (_, key, ann, bob, scoring) => {
    const players = [
      { name: "Ann", notation: ann },
      { name: "Bob", notation: bob },
    ];
    const game = await site.start(players, { scoring });
    const page = await scoreWithEndlessGuards(game);
    await touch(page, key, key, "1");
    await expect.poll(async () => (await site.stored(game))[1]).toBe(`${bob} 1`.trim());
  },
);

test("nor does a double tap on Spare in the tenth enter the bonus ball, by finger or by Enter", async () => {
  const game = await site.start([{ name: "Ann", notation: "X X X X X X X X X 7" }]);
  const page = await scoreWithEndlessGuards(game);
  await touch(page, "Spare", "Spare", "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid Ann's spare in frame 10."]);
  await button(page, "Spare").focus();
  // Both presses carry one time, so that a slow machine cannot part them.
  await page.evaluate(() => Object.defineProperty(KeyboardEvent.prototype, "timeStamp", { value: 1 }));
  for (const key of ["Enter", "Enter", "4"]) await page.keyboard.press(key);
  await expect.poll(() => site.stored(game)).toEqual(["X X X X X X X X X 7/4"]);
});

test("two quick strikes are two bowlers' strikes, but a tap just after another phone's ball is nobody's", async () => {
  const game = await site.start(["Ann", "Bob", "Cy", "Di"]);
  const page = await scoreWithEndlessGuards(game);
  await touch(page, "Strike", "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X", "X", "", ""]);
  await site.client.bowl({ id: game.id, token: game.token }, { pins: 10 });
  await expectTexts(page, ".who-is-up h2").toEqual(["Di"]);
  await touch(page, "Strike");
  await page.keyboard.type("3");
  await expect.poll(() => site.stored(game)).toEqual(["X", "X", "X", "3"]);
});

test("Enter that is held down enters one ball", async () => {
  const page = await site.score(await site.start(["Ann"]), LAPTOP);
  await button(page, "Strike").focus();
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.type("3");
  await expectSheet(page).toEqual(["X 3"]);
  await expectTexts(page, "dialog").toEqual([]);
});
