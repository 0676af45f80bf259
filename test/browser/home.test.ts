// The first screen, the form that starts a game, and the ways between screens.

import { expect, test } from "vitest";
import {
  expectAccessible,
  expectTexts,
  fromMenu,
  goBack,
  goToTab,
  PERFECT,
  PHONE,
  tap,
  tapLink,
  useBrowser,
} from "./browser.ts";

const site = useBrowser();
const playersOn = async (page) =>
  (await site.gameOn(page)).players.map(({ name, handicap }) => [name, handicap]);

test("a handicap and bumpers stay with their player when another name is cleared, or their own is typed again", async () => {
  const page = await site.open("");
  const name = (number) => page.getByLabel(`Player ${number}`);
  await page.getByText("Options").tap();
  for (const [index, [player, handicap]] of Object.entries({ Ann: "30", Bob: "50", Cy: "70" }).entries()) {
    await name(index + 1).fill(player);
    await page.getByLabel(`Handicap for ${player}`).fill(handicap);
  }
  await page.getByLabel("Bumpers for Cy").check();
  await name(2).fill("");
  await name(3).fill("");
  await name(1).fill("");
  await name(1).fill("Anne");
  await name(2).fill("x");
  await name(3).fill("Cyd");
  await name(2).fill("");
  await expectAccessible(page);
  await tap(page, "Start game");
  expect(await playersOn(page)).toEqual([
    ["Anne", 30],
    ["Cyd", 70],
  ]);
  expect((await site.gameOn(page)).players.map(({ bumpers }) => bumpers)).toEqual([undefined, true]);
});

test("Enter moves on to the next name or score, and submits from an empty one", async () => {
  const page = await site.open("");
  await page.getByLabel("Player 1").focus();
  await page.keyboard.type("Ann\nBob\n");
  await expectTexts(page, "h1").toEqual(["Who is bowling?"]);
  // Enter is ignored just after Enter moved the focus, unless another key came between.
  await page.keyboard.press("Shift");
  await page.keyboard.press("Enter");
  expect((await playersOn(page)).map(([name]) => name)).toEqual(["Ann", "Bob"]);

  await goToTab(page);
  await tapLink(page, "Add past scores");
  await page.getByLabel("Name").fill("Ann");
  await page.getByLabel("Game 1").focus();
  await page.keyboard.type("150\n160\n");
  await tap(page, "Add scores");
  await expectTexts(page, ".saved b").toEqual(["150", "160", "310"]);
});

test("the first screen leads with tonight's game, and Back skips a new game's form and closes a dialog", async () => {
  const lastWeek = { playedAt: new Date(Date.now() - 7 * 86_400_000).toISOString() };
  const games = [
    await site.start(["Bob"]),
    await site.start(["Cy"], lastWeek),
    await site.start([{ name: "Ann", notation: PERFECT }]),
  ];
  const page = await site.open("");
  for (const { id, scorerToken, players } of games) {
    await page.goto(`${site.url}/#/games/${id}/score/${scorerToken}`);
    await expectTexts(page, ".line .name").toEqual([players[0].name]);
  }
  await goBack(page);
  await expectTexts(page, ".in-progress li").toEqual(["Bob 0"]);
  await expectTexts(page, ".recent .scores").toEqual(["Ann 300", "Cy 0"]);
  await expectTexts(page, ".primary").toEqual(["Keep scoring"]);
  await expectAccessible(page);
  await tapLink(page, "New game");
  await site.startOn(page, "Di");
  await page.goBack();
  await expectTexts(page, ".in-progress li").toEqual(["Di 0"]);

  await tap(page, "Join with a code");
  await page.getByLabel("Invitation code").waitFor();
  await page.evaluate("history.back()");
  await expect.poll(() => page.locator("dialog").count()).toBe(0);
  await expectTexts(page, ".in-progress li").toEqual(["Di 0"]);
});

// Runs in the page. A browser reports a new address a moment after it changes, and this stretches that moment.
function goAndReportLater(address) {
  window.holdReport = (event) => {
    event.stopImmediatePropagation();
    window.holdReport = undefined;
    window.reportAddress = () => dispatchEvent(new HashChangeEvent("hashchange", event));
  };
  location.hash = address;
}

/** Opens a page on which `goAndReportLater` works: its listener must come before the page's own. */
function openSlowToReport(address) {
  const listenFirst = () => addEventListener("hashchange", (event) => window.holdReport?.(event));
  return site.open(address, PHONE, (page) => page.addInitScript(listenFirst));
}

test("a link is followed even if the scorer moves to the next game at that moment", async () => {
  const game = await site.start([{ name: "Ann", notation: PERFECT }]);
  const page = await openSlowToReport(`#/games/${game.id}/score/${game.scorerToken}`);
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await page.evaluate(goAndReportLater, "#/leagues");
  await site.client.next(game);
  await page.getByRole("region", { name: "Enter a ball" }).waitFor();
  await page.evaluate("reportAddress()");
  await expectTexts(page, ".notice h2").toEqual(["No leagues yet"]);
  expect(page.url()).toBe(`${site.url}/#/leagues`);
});

test("a link to a missing game does not show the series that was being watched at that moment", async () => {
  const game = await site.start([{ name: "Ann", notation: PERFECT }]);
  const page = await openSlowToReport(`#/games/${game.id}`);
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await page.evaluate(goAndReportLater, `#/games/${"A".repeat(22)}`);
  await site.client.next(game);
  await page.waitForFunction(() => history.state?.series.length >= 2);
  await page.evaluate("reportAddress()");
  await expectTexts(page, "h1").toEqual(["No such game"]);
});

test("the Leagues tab lists a league that was opened, until it is taken off", async () => {
  const league = await site.client.leagues.create({ name: "Monday Mixed", rules: { teamSize: 2, games: 3 } });
  const page = await site.open(`#/leagues/${league.id}`);
  await expectTexts(page, "h1").toEqual(["Monday Mixed"]);
  await goBack(page);
  await expectTexts(page, ".list a").toEqual(["Monday Mixed", "Enter a member's code", "Run a league"]);
  await expectTexts(page, ".tab-bar [aria-current]").toEqual(["Leagues"]);
  await expectAccessible(page);
  await fromMenu(page, "Take off this list", "Monday Mixed");
  await expectTexts(page, ".notice h2").toEqual(["No leagues yet"]);
});

test("every screen has a way back to a tab, even one that has nothing to show", async () => {
  const page = await site.open("");
  const nobody = "a".repeat(24);
  const missing = [
    "games/ID",
    "games/ID/score",
    "games/ID/name",
    "bowlers/ID",
    "leagues/ID",
    "secretary/ID",
    "past/ID",
  ];
  for (const address of [
    "new",
    "past",
    "desk",
    "secretary",
    "import/account",
    "join/22222222",
    "nowhere",
    ...missing,
  ]) {
    await page.goto(`${site.url}/#/${address.replace("ID", nobody)}`);
    await goBack(page);
    await expect.poll(() => page.locator(".brand, .tab-bar").count(), { message: address }).toBe(2);
  }
});
