// Scoring a game on a phone.

import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { startService } from "../../infra/local/service.ts";
import {
  button,
  crowd,
  expectAccessible,
  expectSheet,
  expectTexts,
  fromMenu,
  LAPTOP,
  PERFECT,
  PHONE,
  tap,
  tapFrame,
  useBrowser,
} from "./browser.ts";
import { editPlayer, playAgain } from "./scoring-steps.ts";

const site = useBrowser();

test("a whole game is started, scored by touch, won and played again", async () => {
  const page = await site.open("");
  await page.getByLabel("Player 1").fill("Jennifer");
  await page.getByLabel("Player 2").fill("Austin");
  await tap(page, "Start game");
  await tap(page, "Strike", "Pins", "Pin 7", "Pin 10", "Enter 8, split", "Pin 10", "Enter 1");
  await tap(page, "Counts", 7, "Spare", "Foul", "Spare");
  for (let frame = 3; frame <= 9; frame++) await tap(page, "Strike", 9, "Miss");
  await tap(page, "Strike", "Strike", "Strike", "Miss", "Spare", 5);

  const marks = ["X 7/ X X X X X X X XXX", "81 F/ 9- 9- 9- 9- 9- 9- 9- -/5"];
  await expectSheet(page).toEqual(marks);
  await expectTexts(page, ".line .split").toEqual(["8"]);
  await expectTexts(page, ".total").toEqual(["280", "106"]);
  await expectTexts(page, ".result h2").toEqual(["Jennifer wins with 280"]);
  const { id } = await site.gameOn(page);
  await expect.poll(() => site.stored({ id })).toEqual(marks);

  await playAgain(page);
  await expectSheet(page).toEqual(["", ""]);
  await expectTexts(page, ".name").toEqual(["Jennifer", "Austin"]);
  expect((await site.gameOn(page)).series).toEqual({ number: 2, previous: id });
});

test("the options set the scoring, a free order and a handicap", async () => {
  const page = await site.open("");
  await tap(page, "Start game");
  await expectTexts(page, "[role=alert]").toEqual(["Give at least one player's name."]);
  for (const [index, name] of ["Ana", "Bo", "Cy"].entries())
    await page.getByLabel(`Player ${index + 1}`).fill(name);
  await page.getByText("Options").tap();
  await page.getByLabel("Scoring").selectOption("no-tap");
  await page.getByLabel("Order").selectOption("free");
  await page.getByLabel("Handicap for Cy").fill("25");
  await tap(page, "Start game");
  await page.getByLabel("Bowler").selectOption("Cy");
  await tap(page, 9);
  await expectSheet(page).toEqual(["", "", "X"]);
  await expectTexts(page, ".total").toEqual(["0", "0", "35"]);
  await expectTexts(page, "h1").toEqual(["Game 1 · Nine-pin no-tap · Free order"]);
});

test("a wrong handicap under closed Options is shown and named", async () => {
  const page = await site.open("");
  await page.getByLabel("Player 1").fill("Ann");
  await page.getByText("Options").tap();
  await page.getByLabel("Handicap for Ann").fill("-5");
  await page.getByText("Options").tap();
  await tap(page, "Start game");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringMatching(/^Handicap for Ann: .* 0/)]);
  expect(await page.getByLabel("Handicap for Ann").isVisible()).toBe(true);
});

test("on a pair the scorer picks a lane, or any player", async () => {
  const page = await site.open("");
  for (const [index, name] of ["Ann", "Bob", "Cy", "Di"].entries())
    await page.getByLabel(`Player ${index + 1}`).fill(name);
  await page.getByText("Options").tap();
  await page.getByLabel("Order").selectOption("pair");
  await page.getByLabel("Bob starts on").selectOption("right");
  await page.getByLabel("Cy starts on").selectOption("left");
  await tap(page, "Start game");
  await expectTexts(page, ".lane-keys button").toEqual(["Left lane Ann", "Right lane Bob"]);
  await tap(page, 7, "Right lane Bob", "Strike");
  await expectTexts(page, ".lane-keys button").toEqual(["Left lane Ann", "Right lane Di"]);
  await tap(page, 3);
  await page.getByLabel("Bowler").selectOption("Cy");
  await tap(page, 8, 1, "Spare");
  await expectAccessible(page);
  expect(await site.stored(await site.gameOn(page))).toEqual(["7/", "X", "81", "3"]);
});

test("the keys offer only what can happen", async () => {
  const page = await site.score(await site.start(["Jennifer"]));
  await tap(page, "Pins", "Pin 4", "Pin 7", "Pin 8", "Enter 7");
  await expectTexts(page, ".count:not([aria-disabled])").toEqual(["1", "2", "3"]);
  await expectTexts(page, ".pin:not([aria-disabled])").toEqual(["7", "8", "4"]);
  await expectTexts(page, ".pin[aria-pressed=true]").toEqual([]);
  await expectTexts(page, ".asides").toEqual(["max 290"]);
  expect(await button(page, "Strike").count()).toBe(0);
});

test("a frame is corrected by tapping it, and undo takes the correction back", async () => {
  const game = await site.start([{ name: "Jennifer", notation: "X 72 X" }]);
  const page = await site.score(game);
  await page.getByRole("button", { name: "Correct Jennifer, frame 2: 7, 2, score 28" }).tap();
  await expectTexts(page, "dialog .prompt, dialog form").toEqual(["Enter the frame's balls again."]);
  await tap(page, 7);
  await expectTexts(page, "dialog .prompt, dialog form").toEqual(["The second ball is still needed."]);
  await tap(page, "Back", 8, "Spare", "Save frame");
  await expectSheet(page).toEqual(["X 8/ X"]);
  await expect.poll(() => site.stored(game)).toEqual(["X 8/ X"]);
  await tap(page, "Undo");
  await expectSheet(page).toEqual(["X 72 X"]);
});

test("a simulated ball is drawn by the server, and looks different", async () => {
  const game = await site.start(["Jennifer"]);
  const page = await site.score(game);
  await tap(page, "Strike");
  expect(await button(page, "Simulate").count()).toBe(0);
  await fromMenu(page, "Simulate a ball");
  const balls = async () => (await site.client.listEvents(game.id)).items.flatMap(({ bowls }) => bowls);
  await expect.poll(balls).toMatchObject([{ pins: 10 }, { frame: 2, simulated: true }]);
  await expectTexts(page, ".line .simulated").toHaveLength(1);
  expect(await page.locator(".legend, .key.simulate").count()).toBe(0);
  await fromMenu(page, "What the marks mean");
  await expectTexts(page, ".legend li:has(.simulated)").toEqual([expect.stringContaining("simulated")]);
});

test("a keyboard scores, and a screen reader hears each ball", async () => {
  const game = await site.start(["Jennifer", "Austin"]);
  const page = await site.score(game, LAPTOP);
  await page.keyboard.type("x78x/f-9");
  await expectSheet(page).toEqual(["X F-", "7/ 9"]);
  await expectTexts(page, ".commentary").toEqual([
    "Austin: 9. Austin is up. Frame 2, second ball, 1 pin standing.",
  ]);

  await page.getByRole("button", { name: /^Correct Austin, frame 1/ }).press("Enter");
  await page.keyboard.type("x");
  await page.keyboard.press("Escape");
  await expectTexts(page, "dialog").toEqual([]);
  expect(await page.locator(":focus").textContent()).toMatch(/^Correct Austin, frame 1/);
  await expect.poll(() => site.stored(game)).toEqual(["X F-", "7/ 9"]);
});

test("a latecomer joins and a player withdraws", async () => {
  const page = await site.score(await site.start([{ name: "Jennifer", notation: "X" }]));
  await tap(page, "Players");
  await page.getByLabel("Latecomer").fill("Austin");
  await tap(page, "Add player");
  await expectTexts(page, ".who-is-up h2").toEqual(["Austin"]);
  await editPlayer(page, "Austin");
  await page.getByRole("checkbox", { name: "Withdrawn" }).check();
  await tap(page, "Save player");
  await expectTexts(page, ".badge").toEqual(["up", "withdrawn"]);
  await editPlayer(page, "Jennifer");
  await page.getByRole("checkbox", { name: "Bumpers", exact: true }).check();
  await tap(page, "Save player", "Players", "Bring back Austin");
  await expectTexts(page, ".who").toEqual(["Jenniferbumpers", "Austinup"]);
});

test("adding a player with a handicap keeps an edit that is not saved yet", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await editPlayer(page, "Ann");
  await page.getByRole("textbox", { name: "Name" }).fill("Anna");
  await page.getByLabel("Latecomer").fill("Mei");
  await page.getByLabel("Their handicap").fill("30");
  await tap(page, "Add player");
  await expectTexts(page, "summary bdi").toEqual(["Ann", "Mei"]);
  await tap(page, "Save player");
  await expectTexts(page, "dialog").toEqual([]);
  expect((await site.gameOn(page)).players).toMatchObject([{ name: "Anna" }, { name: "Mei", handicap: 30 }]);
});

test("a correction does not overwrite a ball that came while its dialog was open", async () => {
  const game = await site.start([{ name: "Ann", notation: "7" }]);
  const page = await site.score(game);
  await tapFrame(page, "Ann", 1);
  await site.client.bowl(game, { pins: 2 });
  await expectSheet(page).toEqual(["72"]);
  await tap(page, 6, "Save frame", "Compare frames");
  await expectTexts(page, ".version .marks").toEqual(["6", "72"]);
  expect(await site.stored(game)).toEqual(["72"]);
});

test("the owner shares links without the owner's token, and deletes the game", async () => {
  const page = await site.open("");
  await page.getByLabel("Player 1").fill("Jennifer");
  await tap(page, "Start game");
  const { id, links } = await site.gameOn(page);
  await tap(page, "Share", "Watching");
  const watching = await page.getByLabel("Watching link").inputValue();
  expect(watching).toBe(links.page);
  await tap(page, "Scoring");
  await page.getByLabel("Guests can score for").selectOption("Everybody");
  const scoring = await page.getByLabel("Scoring link").inputValue();
  const token = scoring.split("/").at(-1);
  await expect(site.client.deleteGame({ id, token })).rejects.toMatchObject({ status: 403 });

  const requested = [];
  const guest = await site.open(scoring, undefined, (tab) =>
    tab.on("request", (one) => requested.push(one.url())),
  );
  await tap(guest, "Strike");
  await expectSheet(page).toEqual(["X"]);
  expect(guest.url()).not.toContain(token);
  expect(requested.filter((url) => url.split("#")[0].includes(token) || !url.startsWith(site.url))).toEqual([]);

  await tap(page, "Close");
  await fromMenu(page, "Edit game");
  await tap(page, "Delete game 1");
  await page.getByRole("button", { name: "Yes, delete game 1" }).tap();
  await expectTexts(guest, "h1").toEqual(["No such game"]);
  await expectTexts(page, "h1, h2").toEqual(["Who is bowling?"]);
});

test("a guarded service asks for its operator's secret", async ({ onTestFinished }) => {
  const operatorSecretHash = hash("sha256", "open-sesame");
  const guarded = await startService({ services: { log: () => {}, operatorSecretHash } });
  onTestFinished(guarded.stop);
  const page = await site.startOn(await site.open(guarded.url), "Jennifer");
  await tap(page, "Strike", "Enter secret");
  await page.getByLabel("Operator's secret").fill("wrong");
  await tap(page, "Send game");
  await expectTexts(page, "[role=alert]").toEqual(["That secret was not accepted."]);
  await tap(page, "Enter secret");
  await page.getByLabel("Operator's secret").fill("open-sesame");
  await tap(page, "Send game");
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await expectSheet(page).toEqual(["X"]);
});

// Runs in the page. Reports what a scorer can see and reach without scrolling.
function measureScreen() {
  const boxesOf = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((each) => each.checkVisibility())
      .map((each) => each.getBoundingClientRect());
  const isIn = (outer) => (box) =>
    box.top >= outer.top - 1 &&
    box.bottom <= outer.bottom + 1 &&
    box.left >= outer.left &&
    box.right <= outer.right;
  const onScreen = isIn(new DOMRect(0, 0, innerWidth, innerHeight));
  const onPaper = isIn(boxesOf(".paper")[0]);
  const keys = boxesOf(".key, .pin, .top-bar > .button, .result .button");
  return {
    rows: boxesOf(".line").filter(onPaper).length,
    isMarkedRowInView: boxesOf(".line.up, .line.winner").every(onPaper),
    keysOutOfReach: keys.filter((key) => !onScreen(key)).length,
    smallKeys: keys.filter(({ width, height }) => Math.min(width, height) < 43.9).length,
    cut: [...document.querySelectorAll(".name, .total")].filter((each) => each.scrollWidth > each.clientWidth)
      .length,
  };
}

test("the keys fit every phone and text size, beside whole names and scores, and the winner stays in view", async () => {
  const players = crowd(8, "X X").map((player) => ({
    ...player,
    name: `Jennifer ${player.name}`,
    handicap: 100,
  }));
  const game = await site.start([...players.slice(0, -1), { name: "Last", notation: "X", handicap: 200 }]);
  const page = await site.score(game);
  const expectToFit = async (width, height, text, leastRows) => {
    await page.setViewportSize({ width, height });
    await page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), text);
    await expect
      .poll(
        async () => {
          const { rows, ...rest } = await page.evaluate(measureScreen);
          return { rows: Math.min(rows, leastRows), ...rest };
        },
        { message: `${width}x${height} at ${text}` },
      )
      .toEqual({ rows: leastRows, isMarkedRowInView: true, keysOutOfReach: 0, smallKeys: 0, cut: 0 });
  };
  for (const key of ["Pins", "Counts"]) {
    await tap(page, key);
    await expectToFit(320, 568, "16px", 3);
    await expectToFit(390, 844, "16px", 6);
    await expectToFit(320, 568, "32px", 2);
    await expectToFit(844, 390, "16px", 3);
    await expectToFit(568, 320, "32px", 2);
  }
  await site.client.bowlBatch(game, Array(8 * 16 + 2).fill({ pins: 1 }));
  await button(page, "Play again").waitFor();
  await expectToFit(320, 568, "16px", 2);
  await expectToFit(568, 320, "32px", 1);
});

test("the device remembers the pin deck, and a game that began with a simulated ball has a key for more", async () => {
  const page = await site.score(await site.start(["Ann"]));
  await tap(page, "Pins");
  await page.reload();
  await button(page, "Pin 7").waitFor();
  expect(await button(page, "7").count()).toBe(0);
  await fromMenu(page, "Simulate a ball");
  await tap(page, "Simulate");
  await expectTexts(page, ".line .simulated").toHaveLength(2);
});

test("half a tenth frame is not saved in an old game, and reopens today's only after saying so", async () => {
  const players = [{ name: "Ann", notation: PERFECT }];
  const old = await site.start(players, { playedAt: "2025-03-01T19:00Z" });
  const page = await site.score(old);
  await tapFrame(page, "Ann", 10);
  await expectTexts(page, "dialog .prompt, dialog form").toEqual(["Enter the frame's balls again."]);
  await tap(page, 9, "Spare");
  await expectTexts(page, "dialog .prompt, dialog form").toEqual(["The third ball is still needed."]);
  await tap(page, 8, "Save frame");
  await expect.poll(() => site.stored(old)).toEqual([PERFECT.replace("XXX", "9/8")]);

  const today = await site.start(players);
  await page.goto(`${today.links.page}/score/${today.scorerToken}`);
  await expectSheet(page).toEqual([PERFECT]);
  await tapFrame(page, "Ann", 10);
  await tap(page, 9, "Spare");
  await expectTexts(page, "dialog form p").toEqual(["This reopens the game for the third ball."]);
  await site.client.next(today);
  await expectTexts(page, "dialog .prompt, dialog form").toEqual(["The third ball is still needed."]);
});

test("in an old finished game, Undo cancels only what has just been entered", async () => {
  const game = await site.start([{ name: "Ann", notation: PERFECT.slice(0, -1) }], {
    playedAt: "2025-03-01T19:00Z",
  });
  const page = await site.score(game, PHONE, (tab) => tab.clock.setFixedTime("2025-03-01T20:00Z"));
  await tap(page, "Strike");
  await button(page, "Play again").waitFor();
  await page.clock.setFixedTime("2025-03-08T19:00Z");
  await tap(page, "Undo");
  await expectTexts(page, ".undoing").toEqual([]);
  await expect.poll(() => site.stored(game)).toEqual([PERFECT]);

  await page.reload();
  await tapFrame(page, "Ann", 1);
  await tap(page, 7, 2, "Save frame", "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid the correction of Ann's frame 1."]);
  await expectTexts(page, ".undoing").toEqual([]);
  await page.keyboard.press("u");
  expect(await site.gameOn(page)).toMatchObject({ status: "finished", players: [{ total: 300 }] });
});

test("a finished game shows strikes, spares and honours, and its result and links go to the share sheet", async () => {
  const game = await site.start([
    { name: "Ann", notation: PERFECT },
    { name: "Bob", notation: "5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ X 5/5" },
    { name: "Cy", notation: PERFECT.replace("XXX", "9-") },
  ]);
  // A desktop browser on Linux has no share sheet, so the page is given one that keeps what it is sent.
  const page = await site.score(game, PHONE, (tab) =>
    tab.addInitScript("navigator.share = async (data) => { window.sent = data }"),
  );
  await expectTexts(page, ".line-summary").toEqual([
    "12 strikesPerfect game",
    "1 strike · 9 sparesClean game",
    "9 strikes",
  ]);
  await tap(page, "Send result");
  expect(await page.evaluate("sent")).toEqual({
    text: "Ann wins with 300\nAnn 300, Cy 267, Bob 160",
    url: `${game.links.page}/review`,
  });
  await tap(page, "Share", "Send link");
  const code = await page.locator(".invitation-code").textContent();
  expect(await page.evaluate("sent")).toEqual({
    text: expect.stringContaining(code),
    url: await page.getByLabel("Invitation link").inputValue(),
  });
});
