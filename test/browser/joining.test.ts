// Joining a game with a code: picking a name, picking again, freeing a player, and whom a game counts for.

import { hash } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startService } from "../../infra/local/service.ts";
import {
  button,
  click,
  expectAccessible,
  expectSheet,
  expectTexts,
  goBack,
  goToNewGame,
  goToTab,
  PERFECT,
  PHONE,
  tap,
  tapLink,
} from "./browser.ts";
import { onLane, useDesks, valueIn } from "./desk.ts";
import { startNewSeries } from "./scoring-steps.ts";

const { site, newAlley, book, openDesk } = useDesks();
const FREE = { order: "free" };
const meOf = ({ token }) => new PinfallClient({ url: site.url, account: token }).me;
const savedOn = (page, key) =>
  page.evaluate((name) => JSON.parse(localStorage[name] ?? "null"), `pinfall.${key}`);
const playersOf = async (account) => (await meOf(account).listGames()).items.map(({ me }) => me);
const pickLink = async (game) => `#/join/${(await site.client.invite(game, { pick: true })).code}`;
const expectNews = (page, words) => expectTexts(page, ".news").toEqual([expect.stringContaining(words)]);

/** Returns a new account, and a phone that is signed in to it. */
async function signedIn(name, address = "") {
  const account = await site.client.me.create({ name });
  const localStorage = [{ name: "pinfall.account", value: JSON.stringify(account) }];
  const storageState = { cookies: [], origins: [{ origin: site.url, localStorage }] };
  return [account, await site.open(address, { ...PHONE, storageState })];
}

async function pick(page, name, action = "Count it for me") {
  await page.getByRole("radio", { name, exact: true }).check();
  await tap(page, action);
  await page.getByRole("region", { name: "Enter a ball" }).waitFor();
}

test("Share opens on a link that holds a guest to the player whom they pick, and they can pick again", async () => {
  const game = await site.start(["Ann", "Bob", "Cy"], FREE);
  const host = await site.score(game);
  await tap(host, "Share");
  const link = await valueIn(host, "Invitation link");
  expect(await host.locator("dialog input").count()).toBe(1);
  await expectAccessible(host);

  const watcher = await site.open(link);
  await tapLink(watcher, "Just watch");
  await expectSheet(watcher).toEqual(["", "", ""]);
  expect(await savedOn(watcher, "games")).toBe(null);

  const guest = await site.open(link);
  await tap(guest, "Just keep score");
  await expectTexts(guest, "[role=alert]").toEqual(["Pick your name first."]);
  await pick(guest, "Bob", "Just keep score");
  const [{ scorerToken: token }] = await savedOn(guest, "games");
  const refused = { status: 403 };
  const ticket = { id: game.id, token };
  await expect(site.client.bowl(ticket, { player: 1, pins: 0 })).rejects.toMatchObject(refused);
  await expect(site.client.changePlayer(ticket, 1, { name: "Loser" })).rejects.toMatchObject(refused);

  for (const [name, marks] of [
    ["Cy", ["", "", "X"]],
    ["Bob", ["", "X", "X"]],
  ]) {
    await tapLink(guest, "Not you?");
    await pick(guest, name, "Just keep score");
    await tap(guest, "Strike");
    await expect.poll(() => site.stored(game)).toEqual(marks);
  }
  expect(await savedOn(guest, "account")).toBe(null);
});

test("Back never returns to the names, after picking, watching or going back to the game", async () => {
  const link = `${site.url}/${await pickLink(await site.start(["Ann", "Bob"], FREE))}`;
  const page = await site.open("#/leagues");
  await page.goto(link);
  await tapLink(page, "Just watch");
  await expectSheet(page).toEqual(["", ""]);
  await page.goBack();
  await expectTexts(page, "h1").toEqual(["Leagues"]);

  await page.goto(link);
  await pick(page, "Bob");
  await tapLink(page, "Not you?");
  await page.getByRole("radio", { name: "Ann" }).waitFor();
  await goBack(page);
  await tap(page, "Strike");
  while (!page.url().endsWith("#/leagues")) {
    await page.goBack();
    expect(page.url()).not.toMatch(/\/name$|\/join\//);
  }
  // Picking made an account, whose link has waited until the guest had time for it.
  await goToTab(page, "My games");
  await expectTexts(page, "dialog h2").toEqual(["Save your link"]);
});

test("an account changes its player after the code has run out, and its phone follows", async () => {
  const game = await site.start(["Ann", "Bob", "Cy"], FREE);
  const link = await pickLink(game);
  const [account, phone] = await signedIn("Robert", link);
  await pick(phone, "Cy");
  const late = await site.open(link);
  await expectTexts(late, ".picks label:has(:disabled)").toEqual(["CyTaken"]);
  await expectAccessible(late);

  site.aheadMs = 2 * 60 * 60 * 1000;
  onTestFinished(() => Object.assign(site, { aheadMs: 0 }));
  await late.reload();
  await expectTexts(late, "[role=alert]").toEqual([expect.stringContaining("has run out")]);
  await tapLink(phone, "Not you?");
  await pick(phone, "Bob");
  await expectNews(phone, "only for Bob");
  await tap(phone, "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["", "X", ""]);
  expect(await playersOf(account)).toEqual([2]);
});

test("the host frees a wrongly claimed player, whose phone says so and picks again", async () => {
  const [ann, host] = await signedIn("Ann");
  await site.startOn(host, "Ann", "Bob", "Cy");
  await site.gameOn(host);
  await tap(host, "Share");
  const link = await valueIn(host, "Invitation link");
  const [cy, wrong] = await signedIn("Cy", link);
  await pick(wrong, "Bob");

  const [bob, right] = await signedIn("Bob", link);
  await expectTexts(right, ".picks label:has(:disabled)").toEqual(["AnnTaken", "BobTaken"]);
  await tap(host, "Close", "Players", "Free Bob");
  await expectTexts(host, "dialog dialog form p").toEqual([expect.stringContaining("No score changes")]);
  await tap(host, "Yes, free");
  await expectNews(wrong, "You are no longer down as Bob");
  await expectTexts(wrong, ".who-is-up p").toEqual(["Pick your name to score"]);
  expect(await button(wrong, "Strike").isDisabled()).toBe(true);
  await expectAccessible(wrong);
  await pick(right, "Bob");
  await tapLink(wrong, "Pick your name");
  await pick(wrong, "Cy");
  await expectNews(wrong, "only for Cy");
  expect(await Promise.all([ann, bob, cy].map(playersOf))).toEqual([[1], [2], [3]]);
});

test("the host who is down as the wrong player changes that under Players", async () => {
  const [account, host] = await signedIn("Ann");
  await site.startOn(host, "Bob", "Annie");
  const game = await site.gameOn(host);
  await tap(host, "Players");
  await tapLink(host, "Not you?");
  await pick(host, "Annie");
  await tap(host, "Strike", 7);
  await expect.poll(() => site.stored(game)).toEqual(["X", "7"]);
  expect(await playersOf(account)).toEqual([2]);
});

test("the desk frees a player, and ending its codes keeps a finished 300", async () => {
  const alley = await newAlley();
  const game = await book(alley, [1], ["Ann", "Bob"], FREE);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Links");
  const link = await valueIn(desk, "Invitation link");
  const [ann, phone] = await signedIn("Ann", link);
  await pick(phone, "Ann");
  const stranger = await site.client.me.create({ name: "Cy" });
  await meOf(stranger).join({ code: link.split("/").at(-1), player: 2 });
  await click(desk, "Close", "More for lane 1", "Edit game", "Free Bob", "Yes, free");
  await expect.poll(async () => (await site.client.getGame(game.id)).claimed).toEqual([1]);
  await expect.poll(() => button(desk, "Free Bob").count()).toBe(0);

  await phone.keyboard.type("x".repeat(12));
  await expect.poll(() => site.stored(game)).toEqual([PERFECT, ""]);
  await site.client.end({ id: game.id, token: alley.token });
  await click(desk, "Close", "Links", "End codes and links");
  await expectTexts(desk, "dialog dialog form p").toEqual([
    expect.stringContaining("Everybody keeps their results"),
  ]);
  await click(desk, "Yes, end codes and links");
  await button(desk, "Make a new code and link").waitFor();
  await site.service.settled();
  expect((await meOf(ann).listResults()).items).toMatchObject([{ gameId: game.id, total: 300 }]);
  await phone.goto(`${site.url}/#/account`);
  await expect.poll(() => phone.locator("main").innerText()).toMatch(/\b300\b/);
});

test("where creating is guarded, a guest scores their own line with no account", async () => {
  const secret = "open-sesame";
  const guarded = await startService({
    services: { log: () => {}, operatorSecretHash: hash("sha256", secret) },
  });
  onTestFinished(() => guarded.stop());
  const client = new PinfallClient({ url: guarded.url, creatorToken: secret });
  const game = await client.createGame({ players: [{ name: "Ann" }, { name: "Bob" }], ...FREE });
  const guest = await site.open(`${guarded.url}/#/join/${(await client.invite(game, { pick: true })).code}`);
  await pick(guest, "Bob", "Just keep score");
  await tap(guest, "Strike");
  await expect.poll(async () => (await client.getGame(game.id)).players[1].total).toBe(10);
});

test("a nickname in my row counts for me, in a new series too", async () => {
  const [account, page] = await signedIn("Ann");
  await page.getByLabel("Player 1").fill("Striker");
  await page.getByLabel("Player 2").pressSequentially("Anna");
  await tap(page, "Start game");
  const first = await site.gameOn(page);
  expect((await meOf(account).listGames()).items).toMatchObject([
    { me: 1, players: [{ name: "Striker" }, { name: "Anna" }] },
  ]);

  const [{ token }] = await savedOn(page, "games");
  await page.keyboard.type("x".repeat(24));
  await expect.poll(() => site.stored(first)).toEqual([PERFECT, PERFECT]);
  await site.client.changeGame({ id: first.id, token }, { maxGames: 1 });
  await startNewSeries(page);
  await expect.poll(() => playersOf(account)).toEqual([1, 1]);
});

test("my row moves to where I type my name, and stays there under a nickname", async () => {
  const [account, page] = await signedIn("Ann");
  await site.startOn(page, "Bob", "Ann", "Cy");
  await goToNewGame(page);
  for (const [row, name] of [
    [1, "Bob"],
    [2, "Ann"],
    [3, "Cy"],
    [2, "Annie"],
  ])
    await page.getByLabel(`Player ${row}`).fill(name);
  await tap(page, "Start game");
  await expect.poll(() => playersOf(account)).toEqual([2, 2]);
});

test("after signing out and in, a series that the account has is not offered again", async () => {
  const [joined, other] = [await site.start(["Ann", "Bob"]), await site.start(["Ann", "Cy"])];
  const [account, page] = await signedIn("Ann", await pickLink(joined));
  await pick(page, "Ann");
  const cy = await site.client.me.create({ name: "Cy" });
  await meOf(cy).join((await site.client.invite(other, { player: 2 })).code);
  await page.goto(`${site.url}/#/games/${other.id}/score/${other.scorerToken}`);
  await site.gameOn(page);
  await page.goto(`${site.url}/#/account`);
  await tap(page, "Settings", "Sign out", "Yes, sign out");
  await expectTexts(page, "h1").toEqual(["Keep my games"]);
  await page.goto(`${site.url}/#/account/${account.token}`);
  await tap(page, "Sign in");
  await expectTexts(page, ".earlier label > span").toEqual([expect.stringContaining("Ann, Cy")]);
});

test("an account that opens the link on another phone finds its own name free, and can change it", async () => {
  const game = await site.start(["Ann", "Bob"], FREE);
  const link = await pickLink(game);
  const [account, phone] = await signedIn("Robert");
  await meOf(account).join({ code: link.split("/").at(-1), player: 1 });
  await phone.goto(`${site.url}/${link}`);
  await expect.poll(() => phone.getByRole("radio", { name: "Ann", exact: true }).isChecked()).toBe(true);
  await pick(phone, "Bob");
  await tap(phone, "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["", "X"]);
  expect(await playersOf(account)).toEqual([2]);
});

test("my row stays mine when it is retyped, whether or not its field was left, and Anna's is never mine", async () => {
  const [, page] = await signedIn("Ann");
  const row = (number) => page.getByLabel(`Player ${number}`);
  const expectMe = (name) => expectTexts(page, "[name=me] :checked").toEqual([name]);
  await row(1).fill("Oz");
  await row(2).fill("Ann");
  await row(2).fill("AJ");
  await expectMe("AJ");
  await row(3).pressSequentially("Anna");
  for (const key of ["Backspace", "Backspace", "d", "y"]) await page.keyboard.press(key);
  await expectMe("AJ");
  await row(2).clear();
  await row(2).pressSequentially("JJ");
  await expectMe("JJ");
});

test("an account that a wrong pick made takes the right name, until its holder chooses one", async () => {
  const game = await site.start(["Ann", "Mei", "Austin"]);
  const guest = await site.open(await pickLink(game));
  await pick(guest, "Mei");
  await expectTexts(guest, ".who-is-up p").toEqual(["Not your turn"]);
  const me = meOf(await savedOn(guest, "account"));
  await tapLink(guest, "Not you?");
  await guest.getByRole("radio", { name: "Austin" }).check();
  await expectTexts(guest, ".banner").toEqual(["Mei's results will leave your account."]);
  await pick(guest, "Austin");
  expect([(await me.get()).name, (await savedOn(guest, "account")).name]).toEqual(["Austin", "Austin"]);

  await me.change({ name: "Oz" });
  await tapLink(guest, "Not you?");
  await pick(guest, "Ann");
  expect((await me.get()).name).toBe("Oz");
});

test("picking again warns of lost results if a game of the series was deleted", async () => {
  const game = await site.start(["Ann", "Bob"].map((name) => ({ name, notation: PERFECT })));
  const [, phone] = await signedIn("Ann", await pickLink(game));
  await pick(phone, "Ann");
  await site.client.deleteGame({
    id: (await site.client.next({ id: game.id, token: game.token })).id,
    token: game.token,
  });
  await tapLink(phone, "Not you?");
  await phone.getByRole("radio", { name: "Bob" }).check();
  await expectTexts(phone, "form .banner").toEqual([expect.stringContaining("lost for good")]);
});

test("a phone's host ends the codes and the link for everybody, and goes on scoring", async () => {
  const host = await site.startOn(await site.open(""), "Ann", "Bob");
  const game = await site.gameOn(host);
  await tap(host, "Share");
  const code = (await valueIn(host, "Invitation link")).split("/").at(-1);
  await host.getByLabel("Guests can score for").selectOption("Everybody");
  const guest = await site.open(await valueIn(host, "Scoring link"));
  await tap(guest, "Share");
  await valueIn(guest, "Invitation link");
  expect(await button(guest, "End codes and links").count()).toBe(0);

  await tap(host, "End codes and links", "Yes, end codes and links");
  await button(host, "Make a new code and link").waitFor();
  await expect(site.client.join(code)).rejects.toMatchObject({ status: 404 });
  await tap(guest, "Close", 7);
  await expectTexts(guest, ".conflict > p").toEqual([expect.stringContaining("can no longer score")]);
  await tap(host, "Close", "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X", ""]);
});

test("a guest's phone carries on with its account when the host deletes theirs", async () => {
  const host = await site.client.me.create({ name: "Ann" });
  const game = await meOf(host).createGame({ players: [{ me: true }, { name: "Bob" }, { name: "Cy" }] });
  const guest = await site.open(await pickLink({ id: game.id, token: host.token }));
  await pick(guest, "Bob");
  await meOf(host).delete();
  await site.service.settled();
  await expectTexts(guest, ".who-is-up h2").toEqual(["Bob"]);
  await tap(guest, "Strike", 7, 2);
  await expect.poll(() => site.stored(game)).toEqual(["", "X 72", ""]);
  expect(await guest.locator(".conflict").count()).toBe(0);
});

test("Add games from this device leaves out taken names, and a series that was declined", async () => {
  const [, page] = await signedIn("Ann");
  for (const decline of ["Add to my games", "Do not add these"]) {
    const game = await site.start(["Ann", "Bob"]);
    await page.goto(`${site.url}/#/games/${game.id}/score/${game.scorerToken}`);
    await site.gameOn(page);
    const other = await site.client.me.create({ name: "Ann" });
    await meOf(other).join((await site.client.invite(game, { player: 1 })).code);
    await site.service.settled();
    await page.goto(`${site.url}/#/account`);
    await expectTexts(page, ".earlier option").toEqual(["None of them", "Bob"]);
    await page.locator(".earlier").evaluate((panel) => panel.setAttribute("open", ""));
    await tap(page, decline);
    await expectTexts(page, ".earlier").toEqual([]);
  }
});
