// Accounts on the page: on two devices, with an invited friend, and with double taps and lost replies.

import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startService } from "../../infra/local/service.ts";
import {
  button,
  expectAccessible,
  expectSheet,
  expectTexts,
  goToNewGame,
  goToTab,
  loseReplies,
  PERFECT,
  PHONE,
  tap,
  tapFrame,
  tapLink,
  typeCode,
  useBrowser,
} from "./browser.ts";
import { playAgain } from "./scoring-steps.ts";

const site = useBrowser();
const CLIENT_ATTEMPTS = 3;
const setOnline = (page, on) => page.context().setOffline(!on);
const savedOn = (page) => page.evaluate("JSON.parse(localStorage.getItem('pinfall.account'))");
const clientOf = ({ token }) => new PinfallClient({ url: site.url, account: token });
const gamesOf = async (account) => (await clientOf(account).me.listGames()).items;
const expectGames = (page) => expectTexts(page, "[aria-label='All games'] .scores");
const expectAlert = (page, words) =>
  expectTexts(page, "[role=alert]").toEqual([expect.stringContaining(words)]);

async function signedIn(account, device = PHONE) {
  const page = await site.open(`#/account/${account.token}`, device);
  await tap(page, "Sign in");
  await expectTexts(page, "h1").toEqual([account.name]);
  return page;
}

async function openMyGames(page) {
  await site.service.settled();
  await goToTab(page, "My games");
}

async function linkOn(page) {
  await tap(page, "Add a device");
  const link = await page.getByLabel("Account link").inputValue();
  await tap(page, "Close");
  return link;
}

async function joinWith(page, code) {
  await typeCode(page, code);
  return page;
}

test("sign in, start offline, invite a friend, bowl a series, see it on a second device, and delete it", async () => {
  const phone = await site.open("");
  await goToTab(phone, "My games");
  await phone.getByLabel("Your name").fill("Jennifer");
  await expectAccessible(phone);
  await tap(phone, "Keep my games", "I have saved it");
  const link = await linkOn(phone);
  const jennifer = await savedOn(phone);

  await goToNewGame(phone);
  await setOnline(phone, false);
  await phone.getByLabel("Player 2").fill("Austin");
  await tap(phone, "Start game", "Strike");
  await setOnline(phone, true);
  const first = await site.gameOn(phone);

  await tap(phone, "Share");
  await expectTexts(phone, ".invitation-code").toEqual([expect.stringMatching(/\w/)]);
  const friend = await joinWith(await site.open(""), await phone.locator(".invitation-code").textContent());
  await tap(phone, "Close");
  await friend.getByLabel("Austin").check();
  await expectAccessible(friend);
  await tap(friend, "Count it for me", 9, "Miss");
  await expectSheet(phone).toEqual(["X", "9-"]);

  await phone.keyboard.type(`${"x9-".repeat(8)}xxx9-`);
  for (const _ of [2, 3]) {
    await playAgain(phone);
    await expectSheet(phone).toEqual(["", ""]);
    await phone.keyboard.type("7281".repeat(10));
  }
  await expect
    .poll(async () => (await site.client.getSeries(first.id)).players)
    .toMatchObject([{ total: 480 }, { total: 270 }]);
  await site.service.settled();

  const requested = [];
  const tablet = await site.open(link, PHONE, (page) =>
    page.on("request", (sent) => requested.push(sent.url())),
  );
  await expectTexts(tablet, "h1").toEqual(["Sign in as Jennifer?"]);
  expect([tablet.url(), await savedOn(tablet)]).toEqual([`${site.url}/#/account`, null]);
  await tap(tablet, "Sign in");
  await expectTexts(tablet, ".evenings b").toEqual(["480", "300", "90", "90"]);
  await tap(tablet, "All games");
  await expectGames(tablet).toEqual(["Jennifer 90Austin 90", "Jennifer 90Austin 90", "Jennifer 300Austin 90"]);
  await tap(tablet, "Statistics");
  await expectTexts(tablet, ".figures > :nth-child(-n+3) .figure").toEqual(["160", "300", "480"]);
  await expectAccessible(tablet);
  expect(requested.join()).not.toContain(jennifer.token);

  await tap(tablet, "Settings");
  const [download] = await Promise.all([tablet.waitForEvent("download"), tap(tablet, "Download my games")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({
    of: "Jennifer",
    games: [{}, {}, {}],
  });
  await tap(tablet, "Close", "All games");
  await tablet.getByRole("button", { name: /Game 1$/ }).tap();
  await tap(tablet, "Correct a score");
  await tapFrame(tablet, "Austin", 1);
  await tap(tablet, 8, "Miss", "Save frame");
  await expect.poll(async () => (await site.client.getGame(first.id)).players[1].total).toBe(89);

  await openMyGames(tablet);
  await tap(tablet, "Settings", "Delete account");
  await expectTexts(tablet, ".losses").toEqual([expect.stringContaining("unless a friend's account plays")]);
  await tap(tablet, "Yes, delete my account");
  await expectTexts(tablet, "h1").toEqual(["Keep my games"]);
  expect(await tablet.evaluate("JSON.stringify(localStorage)")).not.toContain("Jennifer");
  await openMyGames(phone);
  await expectTexts(phone, "h1").toEqual(["This device was signed out"]);
  await openMyGames(friend);
  await tap(friend, "I have saved it", "All games");
  await expectGames(friend).toEqual(["Player 1 90Austin 90", "Player 1 90Austin 90", "Player 1 300Austin 89"]);
  await tap(friend, "Statistics");
  await expectTexts(friend, ".figures > :nth-child(3) .figure").toEqual(["269"]);
}, 300_000);

test("games from before the account are added when asked, once, though taps are doubled and replies lost", async () => {
  const first = await site.start([{ name: "ann", notation: PERFECT }]);
  await site.client.next(first);
  const page = await site.score(first);
  await expectSheet(page).toEqual([""]);
  await goToNewGame(page);
  await site.startOn(page, "Bob", "Mei");
  await site.gameOn(page);
  await goToTab(page, "My games");
  await page.getByLabel("Your name").fill("Ann");
  const keys = new Set();
  page.on("request", (sent) => sent.url().endsWith("/accounts") && keys.add(sent.headers()["idempotency-key"]));
  await loseReplies(page, "**/v1/accounts", CLIENT_ATTEMPTS);
  await button(page, "Keep my games").dblclick();
  await expectAlert(page, "No answer came");
  await tap(page, "Keep my games", "I have saved it", "All games");
  await expectTexts(page, ".notice h2").toEqual(["No games yet"]);
  expect(keys.size).toBe(1);

  await loseReplies(page, "**/v1/joins", CLIENT_ATTEMPTS);
  await button(page, "Add to my games").dblclick();
  await expectAlert(page, "No answer came");
  await tap(page, "Add to my games");
  await expectTexts(page, ".earlier label > span").toEqual([expect.stringContaining("Bob, Mei")]);
  await expectGames(page).toEqual(["ann 0", "ann 300"]);
});

test("renaming, replacing the link and deleting each survive a double tap and a lost reply", async () => {
  const account = await site.client.me.create({ name: "Ann" });
  const page = await signedIn(account);
  const doubleTapAndLoseReplies = async (path, action) => {
    await loseReplies(page, path, CLIENT_ATTEMPTS);
    await button(page, action).dblclick();
    await expectAlert(page, "No answer came");
  };
  await tap(page, "Settings", "Rename");
  await page.getByLabel("Your name").fill("Annie");
  await doubleTapAndLoseReplies("**/v1/me", "Save name");
  await tap(page, "Save name");
  await expectTexts(page, "h1").toEqual(["Annie"]);

  await tap(page, "Replace link");
  await doubleTapAndLoseReplies("**/v1/me/token", "Yes, replace link");
  await page.reload();
  const token = (await page.getByLabel("Account link").inputValue()).split("/").at(-1);
  await tap(page, "I have saved it");
  await expect(clientOf(account).me.get()).rejects.toMatchObject({ code: "wrong-token" });
  expect(await clientOf({ token }).me.get()).toMatchObject({ name: "Annie" });

  await tap(page, "Settings", "Delete account");
  await doubleTapAndLoseReplies("**/v1/me", "Yes, delete my account");
  await tap(page, "Yes, delete my account");
  await expectTexts(page, "h1").toEqual(["Keep my games"]);
  await expect(clientOf({ token }).me.get()).rejects.toMatchObject({ code: "wrong-token" });
});

test("a new account is asked to save its link, and reminded until the link is copied", async () => {
  const page = await site.open("#/account", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Your name").fill("Ann");
  await tap(page, "Keep my games");
  await page.getByRole("img", { name: "QR code: Account" }).waitFor();
  await expectAccessible(page);
  await tap(page, "Close", "Settings", "Sign out");
  await expectTexts(page, "dialog dialog p").toEqual([expect.stringContaining("not saved your link")]);
  await page.reload();
  await tap(page, "Save your link", "Copy");
  await page.getByText("Copied.").waitFor();
  const link = `${site.url}/#/account/${(await savedOn(page)).token}`;
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe(link);
  await tap(page, "Close");
  await expectTexts(page, ".link-reminder").toEqual([]);
});

test("a replacement of the link that never arrived is not carried out later", async () => {
  const account = await site.client.me.create({ name: "Ann" });
  const page = await signedIn(account);
  await page.route("**/v1/me/token", (route) => route.abort());
  await tap(page, "Settings", "Replace link", "Yes, replace link");
  await expectAlert(page, "No answer came");
  await page.unroute("**/v1/me/token");
  await page.reload();
  expect((await linkOn(page)).split("/").at(-1)).toBe(account.token);
  expect(await clientOf(account).me.get()).toMatchObject({ name: "Ann" });
});

test("another account's link asks first, and a game that waits is sent only as its own account's", async () => {
  const ann = await site.client.me.create({ name: "Ann" });
  const bob = await site.client.me.create({ name: "Bob" });
  const page = await signedIn(ann);
  await page.route("**/v1/me/games", (route) => route.abort());
  await goToNewGame(page);
  await tap(page, "Start game", "Strike");
  await page.goto(`${site.url}/#/account/${bob.token.slice(0, -1)}`);
  await expectTexts(page, "h1").toEqual(["That link opens no account"]);
  await page.goto(`${site.url}/#/account/${bob.token}`);
  await expectTexts(page, ".banner").toEqual([expect.stringContaining("signed out of another account, Ann")]);
  await expectAccessible(page);
  expect(await savedOn(page)).toMatchObject({ name: "Ann" });
  await tap(page, "Switch accounts");
  await expectTexts(page, "h1").toEqual(["Bob"]);
  await page.unroute("**/v1/me/games");
  await page.goto(site.url);
  await expectTexts(page, ".unsent").toEqual(["Not sent: open it to see why"]);
  expect(await gamesOf(bob)).toEqual([]);

  await tapLink(page, "My games");
  await tap(page, "Settings", "Sign out", "Yes, sign out", "I have an account");
  await page.getByLabel("Account's link").fill(` ${site.url}/#/account/${ann.token} `);
  const steps = await page.evaluate("history.length");
  await tap(page, "Open", "Sign in");
  expect(await page.evaluate("history.length")).toBe(steps);
  await expect.poll(() => gamesOf(ann)).toMatchObject([{ me: 1, players: [{ total: 10 }] }]);
});

test("a game whose account was deleted elsewhere can still be stored", async () => {
  const account = await site.client.me.create({ name: "Ann" });
  const page = await signedIn(account);
  await clientOf(account).me.delete();
  await goToNewGame(page);
  await tap(page, "Start game", "Strike", "Other ways to send it", "Send without the account");
  expect(await site.stored(await site.gameOn(page))).toEqual(["X"]);
});

test("a code for one player counts for an account, whose other device scores only that player", async () => {
  const game = await site.start(["Ann", "Bob"], { order: "free" });
  const bob = await site.client.me.create({ name: "Robert" });
  const phone = await signedIn(bob);
  await goToTab(phone);
  await joinWith(phone, (await site.client.invite(game, { player: 2 })).code);
  await tap(phone, "Count it for me", 7);
  await expect.poll(() => site.stored(game)).toEqual(["", "7"]);
  const tablet = await signedIn(bob);
  await tablet.getByRole("button", { name: /Playing$/ }).tap();
  await tap(tablet, "Spare");
  await expect.poll(() => site.stored(game)).toEqual(["", "7/"]);
  expect(await button(tablet, "Players").count()).toBe(0);
});

test("a friend whose first pick has just been taken gets an account under their own, through a lost reply", async () => {
  const host = clientOf(await site.client.me.create({ name: "Ann" }));
  const game = await site.start(["Ann", "Bob"]);
  const page = await joinWith(
    await site.open("", { ...PHONE, guardsTaps: true }),
    (await site.client.invite(game, { pick: true })).code,
  );
  await page.getByLabel("Ann").check();
  // The list of names is live, so the name has to be taken after the tap for the server to refuse it.
  const { code } = await site.client.invite(game, { player: 1 });
  await page.route("**/v1/accounts", (route) => host.me.join(code).then(() => route.continue()), { times: 1 });
  await tap(page, "Count it for me");
  await expectAlert(page, "That name is taken");
  expect(await savedOn(page)).toBe(null);
  await page.getByLabel("Bob").check();
  await loseReplies(page, "**/v1/joins", CLIENT_ATTEMPTS);
  await button(page, "Count it for me").dblclick();
  await expectAlert(page, "No answer came");
  await tap(page, "Count it for me");
  await expectSheet(page).toEqual(["", ""]);
  const bob = await savedOn(page);
  expect([bob.name, await gamesOf(bob)]).toMatchObject(["Bob", [{ id: game.id, me: 2 }]]);
});

test("today's statistics are those of the device's own day", async () => {
  const account = await site.client.me.create({ name: "Ann" });
  const timezoneId = "Pacific/Kiritimati";
  for (const [playedAt, total] of [
    ["2026-03-09T09:00:00Z", 100],
    ["2026-03-09T11:00:00Z", 200],
  ])
    await clientOf(account).me.createGame({ playedAt, players: [{ me: true, total }] });
  await site.service.settled();
  const page = await signedIn(account, { ...PHONE, timezoneId });
  await tap(page, "Statistics");
  await expectTexts(page, ".figures > :first-child .figure").toEqual(["150"]);
  await page.clock.setFixedTime("2026-03-09T20:00:00Z");
  await page.getByLabel("Period").selectOption("Today");
  await expectTexts(page, ".figures > :first-child .figure").toEqual(["200"]);
});

test("a guarded deployment asks for its secret to make the account, and not for the account's games", async () => {
  const secret = "open-sesame";
  const guarded = await startService({
    services: { log: () => {}, operatorSecretHash: hash("sha256", secret) },
  });
  onTestFinished(() => guarded.stop());
  const page = await site.open(`${guarded.url}/#/account`);
  await page.getByLabel("Your name").fill("Ann");
  await tap(page, "Keep my games");
  await page.getByLabel("Operator's secret").fill(`“${secret}”`);
  await tap(page, "Keep my games", "I have saved it");
  const other = await site.open(await linkOn(page));
  await tap(other, "Sign in");
  await expectTexts(other, "h1").toEqual(["Ann"]);
  await goToNewGame(other);
  await tap(other, "Start game", "Strike");
  await expectTexts(other, ".connection").toEqual(["Live"]);
});

test("an open screen follows a sign-in and a sign-out in another tab", async () => {
  const page = await signedIn(await site.client.me.create({ name: "Jennifer" }));
  const tab = await page.context().newPage();
  await tab.goto(`${site.url}/#/account`);
  await expectTexts(tab, "h1").toEqual(["Jennifer"]);
  await tap(page, "Settings", "Sign out", "Yes, sign out");
  await expectTexts(tab, "h1").toEqual(["Keep my games"]);
  await page.getByLabel("Your name").fill("Mei");
  await tap(page, "Keep my games");
  await expectTexts(tab, "h1").toEqual(["Mei"]);
});
