// My games: evenings, tags, statistics, mending and removing a game, going offline, and the account's settings.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { readGamesFile } from "../../clients/files/games/import.ts";
import { both, DOUBLES } from "../harness/league.ts";
import {
  button,
  expectAccessible,
  expectSheet,
  expectTexts,
  fromMenu,
  goToTab,
  PERFECT,
  PHONE,
  ROAMING,
  tap,
  tapLink,
  useBrowser,
} from "./browser.ts";
import { installClock, skipTime } from "./clock.ts";

const site = useBrowser();
const NARROW = { ...PHONE, viewport: { width: 320, height: 640 } };
const savedText = (page) => page.evaluate("JSON.stringify(localStorage)");
const tapGame = (page, total) => page.getByRole("button", { name: new RegExp(`^Game \\d+ ${total},`) }).tap();
const expectScores = (page) => expectTexts(page, ".evenings b");

async function newAccount(name) {
  const account = await site.client.me.create({ name });
  const client = new PinfallClient({ url: site.url, account: account.token });
  return { ...account, client, me: client.me };
}

async function openAs({ token }, device = PHONE, prepare = undefined) {
  await site.service.settled();
  const page = await site.open(`#/account/${token}`, device, prepare);
  await tap(page, "Sign in");
  return page;
}

/** Adds a series of the account's own totals, and returns its games. */
async function addEvening({ client, me }, playedOn, [first, ...later], tags = undefined) {
  const games = [await me.createGame({ playedOn, players: [{ me: true, total: first }] })];
  if (tags) await me.changeGame(games[0].id, { tags });
  for (const total of later) games.push(await client.next(games.at(-1), { players: [{ player: 1, total }] }));
  return games;
}

/** A finished game that `host` made, in which `guest` has player 2 and a perfect game. */
async function addSharedGame(host, guest) {
  const players = [
    { me: true, total: 150 },
    { name: guest.name, notation: PERFECT },
    { name: "Cy", total: 99 },
  ];
  const game = await host.me.createGame({ playedOn: "2025-03-01", players });
  await guest.me.join({ code: (await host.client.invite(game, { pick: true })).code, player: 2 });
  return game;
}

async function mend(page, total, ...buttons) {
  await tapGame(page, total);
  await tap(page, "More", ...buttons);
}

function expectRows(page, section) {
  const cells = (rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join(" "));
  return expect.poll(() => page.locator(`${section} tbody tr`).evaluateAll(cells));
}

test("it opens on the newest evenings with three small reads, and a game in progress is at the top", async () => {
  const ann = await newAccount("Ann");
  for (let day = 10; day < 20; day++) await addEvening(ann, `2025-03-${day}`, [100 + day]);
  await addEvening(ann, "2025-03-20", [150, 170, 160]);
  await ann.me.createGame({ players: [{ me: true, notation: "X" }] });
  const page = await openAs(ann, { ...NARROW, timezoneId: "Pacific/Auckland" });
  await expectTexts(page, ".evenings h3").toHaveLength(10);

  const reads = new Map();
  page.on("response", (response) => response.url().includes("/v1/me") && reads.set(response.url(), response));
  await page.reload();
  await expect.poll(() => reads.size).toBe(3);
  for (const response of reads.values()) expect((await response.body()).length).toBeLessThan(10_000);
  await expectTexts(page, ".evenings:first-of-type :is(h3, b)").toEqual([
    "Mar 20, 2025",
    "480",
    "150",
    "170",
    "160",
  ]);
  await expectTexts(page, ".chart circle").toHaveLength(12);
  await expectTexts(page, ".chart circle:last-of-type").toEqual(["Mar 20, 2025: 160"]);
  await expectAccessible(page);
  await tap(page, "Show earlier evenings");
  await expectTexts(page, ".evenings h3").toHaveLength(11);
  await page.getByRole("button", { name: /Playing$/ }).tap();
  await expectSheet(page).toEqual(["X"]);
});

test("a tag carries to later games, is suggested again, and filters and compares them", async () => {
  const ann = await newAccount("Ann");
  await addEvening(ann, "2025-02-01", [100], { ball: "Zen", place: "Maple" });
  await addEvening(ann, "2025-03-01", [120, 200, 210]);
  const page = await openAs(ann, NARROW, (tab) => tab.clock.setFixedTime("2025-03-15T12:00:00Z"));
  await tapGame(page, 200);
  await tap(page, "Tags", "Maple");
  await page.getByLabel("Ball").fill("<b>Phaze: II");
  await expectAccessible(page);
  await tap(page, "Save tags");
  await expectTexts(page, "dialog .tags bdi").toEqual(["<b>Phaze: II", "Maple"]);
  await tap(page, "Close");
  await tapGame(page, 120);
  await tap(page, "Tags");
  await button(page, "Zen").waitFor();
  await page.getByLabel("Ball").fill("zen ");
  await tap(page, "Save tags");
  await expectTexts(page, "dialog .tags bdi").toEqual(["Zen"]);

  await tap(page, "Close", "Statistics");
  await expectRows(page, ".by-tag").toEqual(["<b>Phaze: II 205 2 210", "Zen 110 2 120"]);
  await expectRows(page, ".trend").toEqual(["Mar 2025 176 3 210", "Feb 2025 100 1 100"]);
  await expectTexts(page, ".figure").toEqual(["157", "210", "530"]);
  await expectAccessible(page);
  await tap(page, "Filter", "<b>Phaze: II");
  await expectTexts(page, ".figure").toEqual(["205", "210"]);
  await tap(page, "Evenings");
  await expectScores(page).toEqual(["410", "200", "210"]);
  await expectTexts(page, ".evening-total").toEqual(["Matching games 410"]);
  await expectTexts(page, ".filter-note").toEqual(["Only the games with this tag are shown and added up."]);
  await expectTexts(page, ".chart circle").toHaveLength(2);

  // The filter hides game 1, but removing the evening takes that too.
  await mend(page, 210, "Remove this evening from my games");
  await expectTexts(page, ".losses li").toEqual(
    [120, 200, 210].map((total, at) => `Game ${at + 1}, Mar 1, 2025: ${total}`),
  );
  await tap(page, "Yes, remove this evening");
  await expectTexts(page, ".no-evenings").toEqual(["No finished game has that tag."]);
  await tap(page, "Clear the filter, <b>Phaze: II");
  await expectScores(page).toEqual(["100"]);
});

test("any game of a series can be deleted, and the evening's date mended", async () => {
  const ann = await newAccount("Ann");
  await addEvening(ann, "2025-03-01", [120, 200, 210]);
  const page = await openAs(ann);
  await mend(page, 200, "Delete this game");
  await expectTexts(page, ".losses li").toEqual(["Ann 200"]);
  await expectAccessible(page);
  await tap(page, "Yes, delete this game");
  await expectScores(page).toEqual(["330", "120", "210"]);

  await mend(page, 210, "Change the date");
  await page.locator("input[type=date]").fill("2025-02-11");
  await page.locator("dialog dialog [type=submit]").tap();
  await expectTexts(page, ".evenings h3").toEqual(["Feb 11, 2025"]);
  await site.service.settled();
  expect((await ann.me.listResults()).items.map(({ playedOn }) => playedOn)).toEqual([
    "2025-02-11",
    "2025-02-11",
  ]);
});

test("a game that is moved alone shows its own date, and takes its place in the chart", async () => {
  const ann = await newAccount("Ann");
  await addEvening(ann, "2025-02-20", [99]);
  await addEvening(ann, "2025-03-01", [120, 200, 210]);
  const page = await openAs(ann);
  await mend(page, 200, "Change the date");
  await page.getByLabel("All 3 games").uncheck();
  await page.locator("input[type=date]").fill("2025-02-11");
  await page.locator("dialog dialog [type=submit]").tap();
  await expectTexts(page, ".game-tile:has(.own-day) > *").toEqual(["Game 2", "200", "Feb 11, 2025"]);
  await expectTexts(page, ".chart circle").toEqual([
    "Feb 11, 2025: 200",
    "Feb 20, 2025: 99",
    "Mar 1, 2025: 120",
    "Mar 1, 2025: 210",
  ]);
});

test("adding past scores first shows the evenings that the account has on that day", async () => {
  const ann = await newAccount("Ann");
  await addEvening(ann, "2025-03-01", [120, 200]);
  await addEvening(ann, "2025-03-02", [99]);
  // This is the morning of March 1 in Auckland.
  await ann.me.createGame({ playedAt: "2025-02-28T20:00:00Z", players: [{ me: true, total: 77 }] });
  const page = await openAs(ann, { ...NARROW, timezoneId: "Pacific/Auckland" });
  await page.getByRole("link", { name: "Add past scores" }).tap();
  await page.getByLabel("Day").fill("2025-03-01");
  await page.getByLabel("Game 1").fill("120");
  await tap(page, "Add scores");
  await expectTexts(page, "[role=alert]").toEqual([
    "Your account already has scores for Mar 1, 2025: 120 and 200; 77.",
  ]);
  expect((await ann.me.listGames()).items).toHaveLength(4);
  await tap(page, "Add as another series");
  await expect.poll(async () => (await ann.me.listGames()).items).toHaveLength(5);
});

test("an export has no friends in a deleted game, and its preview says that their records stay behind", async () => {
  const [ann, bob] = [await newAccount("Ann"), await newAccount("Bob")];
  const { id, token } = await addSharedGame(ann, bob);
  const players = [1, 2, 3].map((player) => ({ player, total: 100 + player }));
  const second = await ann.client.next({ id, token }, { players });
  await ann.client.deleteGame({ id: second.id, token });
  await site.service.settled();
  const buffer = Buffer.from(await bob.me.export());
  const { games } = await readGamesFile(buffer);
  expect(games.map(({ players }) => players.map(({ name }) => name))).toEqual([["Ann", "Bob", "Cy"], ["Bob"]]);
  const page = await openAs(await newAccount("Bob"));
  await page.getByRole("link", { name: "Import a file" }).tap();
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "bob.json", mimeType: "application/json", buffer });
  await expectTexts(page, ".filed b").toEqual(["300", "102"]);
  await page.getByText("Your records against friends do not come with a file.").waitFor();
});

test("a game that was scored under a nickname can be made to count", async () => {
  const ann = await newAccount("Ann");
  await ann.me.createGame({ players: [{ name: "Annie", total: 180 }] });
  const page = await openAs(ann);
  await page.getByRole("button", { name: /Not counted for you$/ }).tap();
  await tap(page, "Say which player I was");
  await page.getByLabel("Annie 180").check();
  await tap(page, "That is me");
  await expectScores(page).toEqual(["180"]);
});

test("a game with bumpers says why it does not count", async () => {
  const ann = await newAccount("Ann");
  await ann.me.createGame({ players: [{ me: true, total: 180, bumpers: true }] });
  const page = await openAs(ann);
  await expectTexts(page, ".game-tile").toEqual(["Game 1 180 not counted"]);
  await tapGame(page, 180);
  await expectTexts(page, "dialog .banner").toEqual(["Not in your average, as you bowled with bumpers."]);
});

test("a guest picks another player, sees their record, and keeps the frames of a deleted game", async () => {
  const [ann, bob] = [await newAccount("Ann"), await newAccount("Bob")];
  const game = await addSharedGame(ann, bob);
  await bob.me.setPlayer(game.id, 3);
  const page = await openAs(bob);
  await mend(page, 99, "I was another player");
  expect(await page.getByLabel("Ann 150").isDisabled()).toBe(true);
  await page.getByLabel("Bob 300").check();
  await expectAccessible(page);
  await tap(page, "That is me");
  await expectTexts(page, "dialog h2").toEqual(["Game 1"]);
  await expectTexts(page, "dialog .name").toEqual(["Ann", "You (Bob)", "Cy"]);
  await tap(page, "More");
  await expectTexts(page, "dialog dialog .row").toEqual(["I was another player", "Remove from my games"]);
  await tap(page, "Close", "Close");
  await expectScores(page).toEqual(["300"]);
  await tap(page, "Friends");
  await expectRows(page, ".friends").toEqual(["Ann 1 0 0"]);
  await expectAccessible(page);

  await ann.client.deleteGame({ id: game.id, token: game.token });
  await site.service.settled();
  await tap(page, "Evenings");
  await tapGame(page, 300);
  await expectSheet(page).toEqual([PERFECT]);
  await expectTexts(page, "dialog .name").toEqual(["Your score"]);
  await tap(page, "More", "Remove from my games");
  await expectTexts(page, ".losses li").toEqual(["Game 1, Mar 1, 2025: 300"]);
  await tap(page, "Yes, remove from my games");
  await expectScores(page).toEqual([]);
});

test("an account that a wrong pick named takes the name of the player that it changes to", async () => {
  const players = [
    { name: "Mei", total: 150 },
    { name: "Austin", total: 160 },
  ];
  const game = await site.client.createGame({ players });
  const page = await site.open(`#/join/${(await site.client.invite(game, { pick: true })).code}`);
  await page.getByRole("radio", { name: "Mei" }).check();
  await tap(page, "Count it for me");
  await page.waitForURL(/#\/games\//);
  await site.service.settled();
  await page.goto(`${site.url}/#/account`);
  await tap(page, "I have saved it");
  await mend(page, 150, "I was another player");
  await page.getByLabel("Austin 160").check();
  await tap(page, "That is me");
  await expectTexts(page, "h1").toEqual(["Austin"]);
});

test("changing player warns of the scores in deleted games, which it would lose", async () => {
  const [ann, bob] = [await newAccount("Ann"), await newAccount("Bob")];
  const game = await addSharedGame(ann, bob);
  await ann.client.next(
    { id: game.id, token: game.token },
    { players: [1, 2, 3].map((player) => ({ player, total: 100 + player })) },
  );
  await ann.client.deleteGame({ id: game.id, token: game.token });
  const page = await openAs(bob);
  await mend(page, 102, "I was another player");
  await expectTexts(page, "dialog .banner").toEqual([expect.stringContaining("Game 1, Mar 1, 2025: 300.")]);
});

test("a result that is disputed meanwhile is marked on coming back, and can be counted again", async () => {
  const [ann, bob] = [await newAccount("Ann"), await newAccount("Bob")];
  const game = await addSharedGame(ann, bob);
  const page = await openAs(bob, PHONE, installClock);
  await expectScores(page).toEqual(["300"]);
  // This lets the read that follows opening go by, so that only coming back can show the change.
  await Promise.all([page.waitForResponse("**/v1/me/series*"), skipTime(page, "01:00")]);
  await ann.client.freeClaim({ id: game.id, token: game.token }, 2);
  await site.service.settled();
  await page.evaluate(`document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))`);
  await expectTexts(page, ".game-tile").toEqual(["Game 1 300 disputed"]);
  await tapGame(page, 300);
  await expectTexts(page, ".dispute p").toEqual([expect.stringContaining("not in your statistics")]);
  await expectAccessible(page);
  await tap(page, "Count them again");
  await button(page, "Stop counting them").waitFor();
  await tap(page, "Close", "Statistics");
  await expectTexts(page, ".figures > :first-child .figure").toEqual(["300"]);
});

test("with no signal it shows what it last had, even after a reload, until its account signs out", async () => {
  const ann = await newAccount("Ann");
  await addEvening(ann, "2025-03-01", [120, 200], { ball: "Zen" });
  const page = await openAs(ann, ROAMING);
  await page.evaluate("navigator.serviceWorker.ready");
  await page.reload();
  await tap(page, "Statistics");
  await expectTexts(page, ".figure").toEqual(["160", "200"]);
  await site.signal(page, false);
  await page.reload();
  await expectTexts(page, ".out-of-date p").toEqual([
    expect.stringMatching(/^No connection. This is as it was on/),
  ]);
  await expectScores(page).toEqual(["320", "120", "200"]);
  await expectAccessible(page);
  await tapGame(page, 200);
  await expectTexts(page, "dialog :is(p, bdi)").toEqual([
    "Mar 1, 2025",
    "Your score 200",
    "Zen",
    "No connection. You need a signal to see the scoresheet, or to change this game.",
  ]);
  await tap(page, "Close", "Statistics");
  await expectTexts(page, ".figure").toEqual(["160", "200"]);

  await addEvening(ann, "2025-03-02", [190]);
  await site.service.settled();
  await site.signal(page, true);
  await expectTexts(page, ".figure").toEqual(["170", "200"]);
  await expectTexts(page, ".out-of-date").toEqual([]);
  expect(await savedText(page)).toContain(ann.bowlerId);
  await tap(page, "Settings", "Sign out", "Yes, sign out");
  await expectTexts(page, "h1").toEqual(["Keep my games"]);
  expect(await savedText(page)).not.toContain(ann.bowlerId);
});

test("unsent games are listed and counted, and join the evenings once they have been sent", async () => {
  const page = await openAs(await newAccount("Ann"), ROAMING, installClock);
  await expectTexts(page, ".notice h2").toEqual(["No finished game yet"]);
  await site.signal(page, false);
  await page.getByRole("link", { name: "Add past scores" }).tap();
  for (const game of [1, 2, 3]) await page.getByLabel(`Game ${game}`).fill(`14${game}`);
  await tap(page, "Add scores");
  await page.waitForURL(/past\/./);
  await page.evaluate("location.hash = '#/account'");
  await expectTexts(page, "main :is(h2, .row bdi)").toEqual(["Not sent yet: 3 games", "141, 142, 143"]);
  await expectTexts(page, ".out-of-date p").toEqual([expect.stringMatching(/^No connection/)]);
  await tap(page, "Settings", "Sign out");
  await expectTexts(page, "dialog form p").toEqual([expect.stringContaining("stays here: 3 games.")]);
  // This lets the read that follows opening go by, so that only the sending can bring on another.
  await skipTime(page, 5000);
  await site.signal(page, true);
  await expectScores(page).toEqual(["426", "141", "142", "143"]);
  await expectTexts(page, ".my-unsent").toEqual([]);
});

test("saved games are never another account's, and go when the account is deleted elsewhere", async () => {
  const [ann, bob] = [await newAccount("Ann"), await newAccount("Bob")];
  await addEvening(ann, "2025-03-01", [123]);
  await addEvening(bob, "2025-04-01", [234]);
  const page = await openAs(ann);
  await expectScores(page).toEqual(["123"]);
  await page.route("**/v1/me/series*", (route) => route.abort());
  // A tab of an earlier release would switch accounts like this, and leave the saved games.
  const { bowlerId, name, token } = bob;
  await page.evaluate(
    (saved) => localStorage.setItem("pinfall.account", saved),
    JSON.stringify({ bowlerId, name, token }),
  );
  await page.evaluate(`dispatchEvent(new Event("storage"))`);
  await expectTexts(page, "[role=alert]").toEqual([expect.stringContaining("No answer came")]);
  await expectScores(page).toEqual([]);
  await page.unrouteAll();
  await tap(page, "Try again");
  await expectScores(page).toEqual(["234"]);

  await bob.me.delete();
  await page.reload();
  await expectTexts(page, "h1").toEqual(["This device was signed out"]);
  await expect.poll(() => savedText(page)).not.toContain("2025-04-01");
});

test("a private account keeps its own figures, a stale rename keeps its text, and a new link is shown", async () => {
  const ann = await newAccount("Ann");
  await addEvening(ann, "2025-03-01", [120]);
  const page = await openAs(ann);
  await tap(page, "Settings");
  await page.getByLabel("Private").check();
  await expectTexts(page, ".setting p").toEqual([expect.stringContaining("is closed")]);
  await expectAccessible(page);
  await expect(site.client.alleys.getStats(ann.bowlerId)).rejects.toMatchObject({ status: 404 });

  await tap(page, "Rename");
  await page.getByLabel("Your name").fill("Annie");
  await ann.me.put({ name: "Anne" });
  await tap(page, "Save name");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringContaining("its name is Anne.")]);
  expect([await page.getByLabel("Your name").inputValue(), (await ann.me.get()).name]).toEqual([
    "Annie",
    "Anne",
  ]);
  await tap(page, "Save name");
  await expectTexts(page, "dialog h2").toEqual(["Settings"]);

  await tap(page, "Replace link", "Yes, replace link");
  const account = (await page.getByLabel("Account link").inputValue()).split("/").at(-1);
  expect(account).not.toBe(ann.token);
  expect(await new PinfallClient({ url: site.url, account }).me.get()).toMatchObject({
    name: "Annie",
    private: true,
  });
  await tap(page, "I have saved it", "Statistics");
  await expectTexts(page, ".figure").toEqual(["120", "120"]);
});

test("a league's member claims their place by its link, finds the league and its games, and gives it up", async () => {
  const { leagues } = site.client;
  const league = await leagues.create(DOUBLES);
  await leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 3 });
  await leagues.setScores(league, { week: 1, team: 1 }, both(1, 170, 173));
  const office = await site.open(`#/secretary/${league.id}/link/${league.token}`);
  await tapLink(office, "Roster");
  await fromMenu(office, "Invite to their phone", "Ann");
  const page = await site.open(await office.getByLabel("Member's link").inputValue());
  await expectAccessible(office);
  await expectTexts(page, "h1").toEqual(["Are you Ann?"]);
  await expectAccessible(page);
  await tap(page, "That is me");
  await expectTexts(page, ".my-leagues .row").toEqual(["Tuesday Doubles Ann · average 171"]);
  await expectAccessible(page);

  const { token } = JSON.parse(await page.evaluate('localStorage.getItem("pinfall.account")'));
  const other = await openAs({ token }, NARROW);
  await expectScores(other).toEqual(["343", "170", "173"]);
  await tap(other, "All games");
  await expectTexts(other, ".notice h2").toEqual(["Your league games are under Evenings"]);
  await tap(other, "See league games");
  await tapGame(other, 173);
  await other.getByText("This score is from week 1 of your league.").waitFor();
  await tapLink(other, "See that week");
  await other.getByRole("heading", { name: "Tuesday Doubles" }).waitFor();
  await goToTab(other, "Leagues");
  await expectTexts(other, ".my-leagues .row").toEqual(["Tuesday Doubles Ann · average 171"]);
  expect(await other.getByRole("link", { name: "Tuesday Doubles" }).count()).toBe(1);
  await tap(other, "More for Tuesday Doubles", "Give up my place", "Yes, give up my place");
  await expectTexts(other, ".my-leagues .row").toEqual([]);

  await tapLink(other, "Enter a member's code");
  await other.getByLabel("Code from your secretary").fill("K7MT-4XPA");
  await tap(other, "Join");
  await expectTexts(other, "[role=alert]").toEqual([expect.stringContaining("That code does not work.")]);
  await other.getByLabel("Code from your secretary").fill((await leagues.inviteMember(league, 3)).code);
  await tap(other, "Join");
  await expectTexts(other, ".my-leagues .row").toEqual(["Tuesday Doubles Cy · average 170"]);

  // Of two matches that the phone scores, only that of a league which is not Cy's is offered.
  const strangers = await leagues.create(DOUBLES);
  await leagues.setSchedule(strangers, { firstDate: "2026-09-08", weeks: 3 });
  const own = await leagues.startMatch(league, { week: 2, match: 1 });
  for (const game of [own, await leagues.startMatch(strangers, { week: 1, match: 2 })]) {
    await other.goto(`${site.url}/#/games/${game.id}/score/${game.scorerToken}`);
    await other.waitForURL(/\/score$/);
    await other.getByRole("region", { name: "Enter a ball" }).waitFor();
  }
  await other.goto(`${site.url}/#/account`);
  await expectTexts(other, ".earlier label > span").toEqual([expect.stringContaining("Ed, Flo")]);

  await office.reload();
  await fromMenu(office, "Account", "Cy");
  await tap(office, "Free this place", "Yes, free this place");
  await office.getByLabel("Member's link").waitFor();
  expect(await leagues.getClaims(league)).toEqual({ members: [] });
});
