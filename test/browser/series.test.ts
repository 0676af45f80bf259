// A series on the page: playing again, people who come and go, watchers who move on, and correcting an earlier game.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import {
  button,
  expectAccessible,
  expectSeries,
  expectSheet,
  expectTexts,
  goToNewGame,
  LAPTOP,
  PERFECT,
  PHONE,
  ROAMING,
  tap,
  tapFrame,
  tapLink,
  useBrowser,
  WALL,
} from "./browser.ts";
import { editPlayer, playAgain, startNewSeries } from "./scoring-steps.ts";

const site = useBrowser();
const finishedGame = (options = {}) => site.start([{ name: "Ann", notation: PERFECT, handicap: 5 }], options);

test("a party starts offline and bowls three games on two phones with outages, and a watcher ends on the totals", {
  timeout: 300_000,
}, async () => {
  const ann = await site.open("", ROAMING);
  await ann.evaluate("navigator.serviceWorker.ready");
  await site.signal(ann, false);
  await site.startOn(ann, "Ann", "Bob");
  await ann.keyboard.type("x9-".repeat(5));
  await site.signal(ann, true);
  const first = await site.gameOn(ann);
  const watcher = await site.open(first.links.page, { ...LAPTOP, roams: true });
  const wall = await site.open(`${first.links.page}/overhead`, WALL);
  await tap(ann, "Share");
  await ann.getByLabel("Guests can score for").selectOption("Everybody");
  const bob = await site.open(await ann.getByLabel("Scoring link").inputValue(), ROAMING);
  await tap(ann, "Close");
  await expectSheet(bob).toEqual(["X X X X X", "9- 9- 9- 9- 9-"]);

  // Both phones lose the signal, enter the same end of the game, and start the next.
  for (const phone of [ann, bob]) {
    await site.signal(phone, false);
    await phone.keyboard.type(`${"x9-".repeat(4)}xxx9-`);
    await playAgain(phone);
    await expectTexts(phone, "h1").toEqual(["Game 2 · Ten-pin"]);
  }
  await bob.keyboard.type("7281".repeat(4));
  await site.signal(ann, true);
  await site.signal(bob, true);
  await expectSheet(ann).toEqual(["72 72 72 72", "81 81 81 81"]);

  // The watcher's table is loaded on demand, which needs a signal.
  await watcher.locator(".series").waitFor();

  // With no signal, one phone finishes game 2, starts game 3 and reloads. The watcher has no signal either.
  await site.signal(watcher, false);
  await site.signal(ann, false);
  await ann.keyboard.type("7281".repeat(6));
  await playAgain(ann);
  await expectSheet(ann).toEqual(["", ""]);
  await ann.keyboard.type("5/x".repeat(9));
  await ann.reload();
  await expectTexts(ann, "h1").toEqual(["Game 3 · Ten-pin"]);
  await site.signal(ann, true);
  await expectSheet(bob).toEqual(["5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/", "X X X X X X X X X"]);
  await site.signal(watcher, true);
  await tap(bob, 5, "Spare", 5, "Strike", "Strike", "Strike");

  for (const page of [watcher, ann, bob])
    await expectSeries(page).toEqual(["Ann 300 90 150 540", "Bob 90 90 300 480"]);
  await expectTexts(wall, ".series-total strong").toEqual(["540", "480"]);
  for (const page of [watcher, wall])
    await expectTexts(page, ".call p").toEqual(["Game 3 · Ten-pin · Final score"]);
  expect((await site.client.getSeries(first.id)).players).toMatchObject([{ total: 540 }, { total: 480 }]);
  await expectAccessible(watcher);
});

test("an earlier game can be looked at and corrected, and stays on screen while the next is bowled", async () => {
  const first = await finishedGame();
  const second = await site.client.next(first);
  const page = await site.score(first);
  const watcher = await site.open(first.links.page);
  for (const screen of [page, watcher]) {
    await expectSheet(screen).toEqual([""]);
    await tapLink(screen, "Game 1");
    await screen.reload();
  }
  await site.client.bowl(second, { pins: 7 });
  await tapFrame(page, "Ann", 1);
  await tap(page, 9, "Miss", "Save frame");
  for (const screen of [page, watcher]) {
    await expectSheet(screen).toEqual([`9-${PERFECT.slice(1)}`]);
    await expectAccessible(screen);
  }
  await tapLink(page, "Go to game 2");
  await tapLink(watcher, "Go to the latest");
  for (const screen of [page, watcher]) {
    await expectSheet(screen).toEqual(["7"]);
    await expectSeries(screen).toEqual(["Ann 279 7 +10 296"]);
  }
});

test("a game that an offline Undo left unfinished behind the next one says so, and can be finished", async () => {
  const game = await finishedGame();
  const page = await site.score(game, ROAMING);
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await site.signal(page, false);
  await tap(page, "Undo");
  await site.client.next(game);
  await site.signal(page, true);
  await tapLink(page, "Finish it");
  await tapFrame(page, "Ann", 10);
  await tap(page, "Strike", "Strike", 9, "Save frame");
  await expectTexts(page, ".earlier-game").toEqual([]);
  await expect.poll(() => site.stored(game)).toEqual([PERFECT.replace("XXX", "XX9")]);
});

test("in large text on a small phone, the series' table keeps whole names and totals in view", async () => {
  const game = await site.start([{ name: "Maximiliana", total: 200, handicap: 45 }]);
  const typedIn = { players: [{ player: 1, total: 200 }] };
  await site.client.next(await site.client.next(await site.client.next(game, typedIn), typedIn), typedIn);
  const page = await site.score(game, { ...PHONE, viewport: { width: 320, height: 568 } });
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "32px"));
  await expectTexts(page, ".series .sum").toEqual(["980"]);
  const [name, total] = await Promise.all(
    [".series bdi", ".series .sum"].map((part) => page.locator(part).boundingBox()),
  );
  expect(name.height).toBeLessThan(32);
  expect(total.x + total.width).toBeLessThan(320);
});

test("the last game that was booked says so, until more are added", async () => {
  const game = await finishedGame({ maxGames: 1 });
  const page = await site.score(game);
  await expectTexts(page, ".result form p").toEqual([expect.stringContaining("the front desk can add more")]);
  expect(await button(page, "Play again").count()).toBe(0);
  await site.client.changeGame(game, { maxGames: 2 });
  await tap(page, "Play again");
  await expectTexts(page, "h1").toEqual(["Game 2 of 2 · Ten-pin"]);
});

test("when the next game was deleted, a watcher stays and the scorer can start a new series", async () => {
  const first = await finishedGame();
  await site.client.deleteGame(await site.client.next(first));
  const watcher = await site.open(first.links.page);
  const page = await site.score(first);
  await expectTexts(page, ".result form p").toEqual(["The next game was deleted, so this series ends here."]);
  await tap(page, "Start a new series", 7);
  expect(await site.gameOn(page)).toMatchObject({
    series: { number: 1 },
    players: [{ name: "Ann", handicap: 5, total: 7 }],
  });
  expect((await site.gameOn(watcher)).id).toBe(first.id);
  await expectSheet(watcher).toEqual([PERFECT]);
});

test("a new series after a game that was ended early leaves out whoever had gone home", async () => {
  const first = await site.start([{ name: "Ann", bumpers: true }, "Bo", "Cy"]);
  const { id, token } = first;
  await site.client.changePlayer({ id, token }, 2, { withdrawn: true });
  await site.client.end({ id, token });
  await site.client.deleteGame(await site.client.next({ id, token }));
  const page = await site.score(first);
  await expectTexts(page, ".result h2").toEqual(["Ended early, with no winner"]);
  await startNewSeries(page, "Cy");
  await tap(page, 7);
  expect((await site.gameOn(page)).players).toMatchObject([{ name: "Ann", bumpers: true }]);
});

const NINETY = "9- 9- 9- 9- 9- 9- 9- 9- 9- 9-";

test("a winner who sits out keeps the win, gets no handicap meanwhile, and comes back to the same row", async () => {
  const first = await site.start([
    { name: "Ann", notation: PERFECT, handicap: 10 },
    { name: "Bob", notation: NINETY },
  ]);
  const page = await site.score(first);
  await editPlayer(page, "Ann");
  expect(await page.getByLabel("Withdrawn").count()).toBe(0);
  await tap(page, "Close");

  await playAgain(page);
  await page.getByText("Undo goes back to game 1.").waitFor();
  await tap(page, "Undo", "Play again");
  await page.getByRole("checkbox", { name: "Ann" }).uncheck();
  await page.getByLabel("Anybody new?").fill("ann");
  await tap(page, "Start game 2");
  await expectTexts(page, "dialog [role=alert]").toEqual([expect.stringMatching(/^Is that the Ann above/)]);
  await page.getByLabel("Anybody new?").fill("Bob");
  await tap(page, "Start game 2");
  await expectTexts(page, "dialog [role=alert]").toEqual([
    expect.stringMatching(/^Is that the Bob above\? Then clear/),
  ]);
  await page.getByLabel("Anybody new?").fill("Cy");
  await page.keyboard.type("\n5");
  await expectAccessible(page);
  await tap(page, "Start game 2");
  await expectTexts(page, ".name").toEqual(["Bob", "Cy"]);
  await page.keyboard.type("9-".repeat(20));
  await expectSeries(page).toEqual(["Ann 300 – +10 310", "Bob 90 90  180", "Cy – 90 +5 95"]);
  await expectTexts(page, ".series-leader").toEqual(["Ann leads the series by 130"]);

  await playAgain(page, "Ann", "Cy");
  await expectTexts(page, ".name").toEqual(["Bob", "Ann"]);
  await tap(page, "Players");
  await page.getByLabel("Latecomer").fill("cy");
  await tap(page, "Add player", "Yes, the same person");
  await expectTexts(page, ".name").toEqual(["Bob", "Ann", "Cy"]);
  await site.gameOn(page);
  expect((await site.client.getSeries(first.id)).players.map(({ name }) => name)).toEqual(["Ann", "Bob", "Cy"]);
  expect((await site.client.getGame(first.id)).winners).toEqual([1]);
});

test("a phone for one player has live keys in an outage, and says when its player sits out", async () => {
  const game = await site.start(["Ann", "Bob"]);
  const owner = { id: game.id, token: game.token };
  const phone = await site.open(`#/join/${(await site.client.invite(owner, { player: 2 })).code}`, ROAMING);
  await tap(phone, "Just keep score");
  await button(phone, "Bowl without waiting").waitFor();
  expect(await button(phone, "Strike").isDisabled()).toBe(true);
  await site.signal(phone, false);
  await tap(phone, "Strike", 7);
  await expectSheet(phone).toEqual(["", "X 7"]);
  await site.client.bowl(owner, { pins: 10 });
  await site.signal(phone, true);
  await expectTexts(phone, ".ahead").toEqual(["1 ball will go in after Ann's frame 2."]);
  await site.client.bowl(owner, { pins: 10 });
  await expect.poll(() => site.stored(game)).toEqual(["X X", "X 7"]);

  await site.client.end(owner);
  await site.client.next(owner, { sitOut: [2] });
  await expectTexts(phone, ".own-player p").toEqual([expect.stringMatching(/^Bob is sitting out this game/)]);

  const { series } = await site.client.getGame(game.id);
  await site.client.deleteGame({ id: series.next, token: game.token });
  await expectTexts(phone, ".why").toEqual(["The next game was deleted, so this series ends here."]);
});

test("the light says Offline as soon as the browser does, though the socket has not closed", async () => {
  const page = await site.score(await site.start(["Ann"]));
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await page.context().setOffline(true);
  await expectTexts(page, ".connection").toEqual(["Offline"]);
});

test("an Undo that was refused is not still blamed once the game has moved on", async () => {
  const game = await site.start(["Ann"]);
  const bowl = (pins) => site.client.bowl({ id: game.id, token: game.token }, { pins });
  const page = await site.score(game);
  await tap(page, 7);
  await expect.poll(() => site.stored(game)).toEqual(["7"]);
  await bowl(2);
  await expectSheet(page).toEqual(["72"]);
  await tap(page, "Undo");
  await expectTexts(page, ".console .failure").toHaveLength(1);
  await bowl(1);
  await expectTexts(page, ".console .failure").toEqual([]);
});

test("a personal best is marked, but not in a first game, nor when it only ties", async () => {
  const account = await site.client.me.create({ name: "Ann" });
  const { me } = new PinfallClient({ url: site.url, account: account.token });
  const localStorage = [{ name: "pinfall.account", value: JSON.stringify(account) }];
  const page = await site.open("", {
    ...PHONE,
    storageState: { cookies: [], origins: [{ origin: site.url, localStorage }] },
  });
  await site.startOn(page, "Ann");
  const finish = async (frame) => {
    const compared = page.waitForResponse(/\/me\/stats\?scoring=traditional&to=/);
    await page.keyboard.type(frame.repeat(10));
    await (await compared).finished();
    await tap(page, "More", "Close");
    return page.locator(".personal-best").allTextContents();
  };
  expect(await finish("8-")).toEqual([]);
  await playAgain(page);
  await expectSheet(page).toEqual([""]);
  expect(await finish("9-")).toEqual(["Personal best! 90 beats your 80."]);
  await expect.poll(async () => (await me.getStats()).highGame).toBe(90);
  await goToNewGame(page);
  await site.startOn(page, "Ann");
  expect(await finish("9-")).toEqual([]);
});
