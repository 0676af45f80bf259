// A device whose browser deletes what scripts stored, as Safari does after seven days without a visit.

import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { listen } from "../../infra/local/listen.ts";
import { DOUBLES } from "../harness/league.ts";
import { expectTexts, PHONE, ROAMING, tap, useBrowser } from "./browser.ts";

const site = useBrowser();
const KEYS = ["pinfall.account", "pinfall.alley", "pinfall.leagues"];
const SIGNED_OUT = ["Keep my games"];
const savedOn = (page) =>
  page.evaluate((keys) => keys.map((key) => JSON.parse(localStorage.getItem(key))), KEYS);
const secretsOn = async (page) => (await page.context().cookies()).filter(({ httpOnly }) => httpOnly);
const inside = ({ value }) => JSON.parse(Buffer.from(value, "base64url"));
const expectBackedUp = (page) => expect.poll(async () => (await secretsOn(page)).map(inside));
const signOut = (page) => tap(page, "Settings", "Sign out", "Yes, sign out");

/** Changes the device's storage as another tab would. */
function save(page, key, value) {
  return page.evaluate(
    ([name, json]) => {
      localStorage.setItem(name, json);
      dispatchEvent(new Event("storage"));
    },
    [key, JSON.stringify(value)],
  );
}

async function signedIn(device = PHONE, prepare = undefined) {
  const account = await site.client.me.create({ name: "Ann" });
  const page = await site.open(`#/account/${account.token}`, { ...device, serviceWorkers: "block" }, prepare);
  await tap(page, "Sign in");
  await expectBackedUp(page).toMatchObject([{ token: account.token }]);
  return { page, account };
}

/** Leaves the page, and deletes its storage while it is closed. */
async function wipe(page) {
  await page.goto("about:blank");
  const session = await page.context().newCDPSession(page);
  const storageTypes = "local_storage,indexeddb,cache_storage,service_workers";
  await session.send("Storage.clearDataForOrigin", { origin: site.url, storageTypes });
}

test("a wiped browser is still signed in to its account, its league and its desk", async () => {
  const { page } = await signedIn();
  const alley = await site.client.alleys.create({ name: "Maple Lanes", laneCount: 2 });
  const league = await site.client.leagues.create({ name: "Monday Mixed", rules: { teamSize: 1, games: 3 } });
  await save(page, "pinfall.alley", { id: alley.id, token: alley.token });
  await page.goto(`${site.url}/#/secretary/${league.id}/link/${league.token}`);
  await expectBackedUp(page).toHaveLength(3);
  const before = await savedOn(page);
  await page.evaluate("localStorage.setItem('witness', 1)");
  await wipe(page);
  await page.goto(`${site.url}/#/account`);
  await expectTexts(page, "h1").toEqual(["Ann"]);
  expect([await savedOn(page), await page.evaluate("localStorage.witness")]).toEqual([before, undefined]);
  await page.goto(`${site.url}/#/desk`);
  await expectTexts(page, ".lane-tile").toHaveLength(2);
  expect(await page.evaluate("document.cookie")).toMatch(/^(pinfall\d+\.\w+=1(; |$)){3}$/);
});

test("a wiped browser opens a scoring address with its account, desk or league, and refuses a stranger's", async () => {
  const { page, account } = await signedIn();
  const { me } = new PinfallClient({ url: site.url, account: account.token });
  const alley = await site.client.alleys.create({ name: "Maple Lanes", laneCount: 1 });
  await save(page, "pinfall.alley", { id: alley.id, token: alley.token });
  const league = await site.client.leagues.create(DOUBLES);
  await site.client.leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 1, firstLane: 1 });
  const match = await site.client.leagues.startMatch(league, { week: 1, match: 1 });
  await save(page, "pinfall.leagues", [{ id: league.id, name: league.name, token: league.token }]);
  await expectBackedUp(page).toHaveLength(3);
  const joined = await site.start(["Ann", "Bob"]);
  await me.join({ code: (await site.client.invite(joined, { pick: true })).code, player: 1 });
  const started = await me.createGame({ players: [{ me: true }] });
  const booked = await site.client.alleys.createGame(alley, { lanes: [1], players: ["Cy"] });
  await site.service.settled();
  for (const game of [started, joined, booked, match]) {
    await wipe(page);
    await page.goto(`${site.url}/#/games/${game.id}/score`);
    await tap(page, "Strike");
    await expect.poll(() => site.stored(game)).toContain("X");
  }
  await page.goto(`${site.url}/#/games/${(await site.start(["Di"])).id}/score`);
  await expectTexts(page, "h1").toEqual(["This device cannot score that game"]);
});

test("while the backup gets no answer, the screens that open say that the sign-in comes back", async () => {
  const { page } = await signedIn();
  await wipe(page);
  await page.route("**/backup", (route) => route.abort());
  for (const [address, title] of [
    ["leagues", "Leagues"],
    ["past", "Add past scores"],
    ["", "Who is bowling?"],
  ]) {
    await page.goto(`${site.url}/#/${address}`);
    await expectTexts(page, "h1, .notice h2").toEqual([title]);
    await expectTexts(page, ".banner").toEqual([
      expect.stringContaining("sign-in comes back with the network"),
    ]);
  }
  await page.unroute("**/backup");
  await page.evaluate("dispatchEvent(new Event('online'))");
  await expect.poll(() => page.getByLabel("Player 1").inputValue()).toBe("Ann");
  await expectTexts(page, ".banner").toEqual([]);
});

test("a wipe under an open page is no sign-out", async () => {
  const { page } = await signedIn();
  const before = await savedOn(page);
  await page.evaluate("localStorage.clear(); dispatchEvent(new Event('storage'))");
  await expect.poll(() => savedOn(page)).toEqual(before);
});

test("while the backup gets no answer, nobody is offered a second account and the cookie stays", async () => {
  const { page } = await signedIn();
  await wipe(page);
  await page.route("**/backup", (route) => route.abort());
  await page.goto(`${site.url}/#/account`);
  await expectTexts(page, "h1").toEqual(["This screen could not be loaded"]);
  await page.unroute("**/backup");
  await expectTexts(page, "h1").toEqual(["Ann"]);
});

test("a new visitor's first screen does not wait for the backup", async () => {
  const page = await site.open("#/account", PHONE, (opening) => opening.route("**/backup", () => {}));
  await expectTexts(page, "h1").toEqual(SIGNED_OUT);
});

test("signing out clears the cookies", async () => {
  const { page } = await signedIn();
  await signOut(page);
  await expect.poll(() => page.context().cookies()).toEqual([]);
});

test("a sign-out with no signal holds, even if the browser is wiped before it has a signal again", async () => {
  const { page } = await signedIn(ROAMING);
  await site.signal(page, false);
  await signOut(page);
  await expectTexts(page, "h1").toEqual(SIGNED_OUT);
  await wipe(page);
  expect(await secretsOn(page)).toHaveLength(1);
  await site.signal(page, true);
  await page.goto(`${site.url}/#/account`);
  await expectTexts(page, "h1").toEqual(SIGNED_OUT);
  await expect.poll(() => page.context().cookies()).toEqual([]);
});

test("one tab's slow answer does not undo another tab's sign-out", async () => {
  const { page } = await signedIn();
  const tab = await page.context().newPage();
  const held = new Promise((hold) => tab.route("**/backup", hold, { times: 1 }));
  await tab.goto(site.url);
  const route = await held;
  await signOut(page);
  await expect.poll(() => page.context().cookies()).toEqual([]);
  const answered = tab.waitForResponse("**/backup");
  await route.continue();
  expect(await (await answered).headerValue("set-cookie")).toContain("HttpOnly");
  await expect.poll(() => page.context().cookies()).toEqual([]);
  expect(await savedOn(page)).toEqual([null, null, null]);
});

test("the cookies follow a replaced token and a forgotten league, and ask for a link where they have no room", async () => {
  const { page, account } = await signedIn();
  const leagues = Array.from({ length: 50 }, (_, at) => ({
    id: `${at}`.padEnd(24, "a"),
    name: "L",
    token: account.token,
  }));
  await save(page, "pinfall.account", { ...account, nextToken: "next" });
  await save(page, "pinfall.leagues", leagues);
  const due = async () => (await savedOn(page))[2].filter(({ linkToSave }) => linkToSave === "due").length;
  await expect.poll(due).toBeGreaterThan(0);
  expect((await due()) + (await secretsOn(page)).length).toBe(51);
  await save(page, "pinfall.leagues", []);
  await expectBackedUp(page).toMatchObject([{ token: account.token, nextToken: "next" }]);
});

test("a page on another port can neither read nor replace the credential", async () => {
  const { page, account } = await signedIn();
  const other = await listen(
    createServer((_, answer) => answer.end("Another site")),
    0,
    "127.0.0.1",
  );
  onTestFinished(other.stop);
  await page.goto(other.url);
  const outcomes = await page.evaluate((url) => {
    const body = JSON.stringify({ credentials: { account: { token: "planted" } } });
    const tries = [{ headers: { "pinfall-origin": url } }, {}, { mode: "no-cors" }];
    const send = (how) => fetch(`${url}/backup`, { method: "POST", credentials: "include", body, ...how });
    return Promise.all(
      tries.map((how) =>
        send(how).then(
          ({ type }) => type,
          () => "refused",
        ),
      ),
    );
  }, site.url);
  expect(outcomes.map((each) => each.replace("opaque", "refused"))).toEqual(["refused", "refused", "refused"]);
  await expectBackedUp(page).toMatchObject([{ token: account.token }]);
});

test("persistent storage is asked for when a credential arrives, and not on every visit", async () => {
  let asked = 0;
  const { page } = await signedIn(PHONE, async (opening) => {
    await opening.exposeFunction("count", () => asked++);
    await opening.addInitScript(() => {
      const { persist } = StorageManager.prototype;
      StorageManager.prototype.persist = () => window.count().then(() => persist.call(navigator.storage));
    });
  });
  await Promise.all([page.waitForResponse("**/backup"), page.reload()]);
  expect(asked).toBe(1);
});
