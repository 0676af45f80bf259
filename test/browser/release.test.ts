// Opens the links that a released page gave out, and what it saved on a device, and checks that no ball or
// access is lost.

import { hash } from "node:crypto";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startService } from "../../infra/local/service.ts";
import { missingFrom } from "../release/devices.ts";
import { FIRST, LATER, putItems, RELEASES, recordOf } from "../release/records.ts";
import { click, expectTexts, LAPTOP, useBrowser } from "./browser.ts";
import { onLane, savedBy } from "./desk.ts";

const site = useBrowser();

/** Every key that the page of 0.2.0 writes, with `*` for an id or a week. */
const KEYS_OF_0_2_0 = {
  storage: "games outboxes outbox.* account alley leagues founding scores.*.*",
  tab: "secret offered-account offered-league.* founding.* lineups.*.* last-change.*.* draft.league draft.season.* draft.roster.*",
};
const FIELDS_OF_0_2_0 = {
  "pinfall.games": "id startedHere token scorerToken seat spare.scorerToken account league me code",
  "pinfall.account": "bowlerId name token nextToken",
  "pinfall.alley": "id token nextToken",
  "pinfall.leagues": "id name token nextToken",
};
const LINKS_OF_0_2_0 = `games/* games/*/overhead games/*/review games/*/score/* lanes/* boards/* bowlers/* account/*
  secretary/*/link/* leagues/* leagues/*/parts/* leagues/*/weeks/* leagues/*/schedule/* leagues/*/highs
  leagues/*/members/* leagues/*/sheet/*`;

const expectShown = (page, text) => expect.poll(() => page.locator("body").innerText()).toContain(text);
const bowlStrike = (page) => click(page, "Strike");
const savedAs = async (page, key) => JSON.parse(await page.evaluate((name) => localStorage.getItem(name), key));
const expectLeague = (id) => expect.poll(() => site.client.leagues.get(id));

/** Opens a device with the given localStorage and sessionStorage, and with its clock set to the service's. */
function openWith({ storage = {}, tab = {} }, link, origin = site.url) {
  const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
  const device = { ...LAPTOP, storageState: { cookies: [], origins: [{ origin, localStorage }] } };
  return site.open(`${origin}/${link}`, device, async (page) => {
    if (site.aheadMs) await page.clock.setSystemTime(Date.now() + site.aheadMs);
    await page.addInitScript((items) => location.host && Object.assign(sessionStorage, items), tab);
  });
}

/**
 * Loads a release's recorded table, and puts the clock back to when it was recorded, so that its codes have not
 * expired.
 */
function useRecord(release) {
  const record = recordOf(release, "page");
  beforeAll(() => {
    site.aheadMs = record.storedAt ? Date.parse(record.storedAt) - Date.now() : 0;
    return putItems(site.service.dynamo, record.items);
  });
  afterAll(() => {
    site.aheadMs = 0;
  });
  return record;
}

/** A game that the server had not seen has its id only once the page has sent it. */
async function idShownOn(page) {
  await expect.poll(() => page.url()).toMatch(/#\/\w+\/[0-9a-f]{24}\b/);
  return page.url().split("/")[5];
}

async function expectScorable(storage, { id, listedAs = id, link, token, delivered, afterStrike }) {
  const page = await openWith({ storage }, "");
  await page.locator(`a[href*="${listedAs}"]`).first().waitFor();
  await page.goto(`${site.url}/${link}`);
  const game = { id: id ?? (await idShownOn(page)) };
  await expect.poll(() => site.stored(game)).toEqual(delivered);
  await bowlStrike(page);
  await expect.poll(() => site.stored(game)).toEqual(afterStrike);
  if (token) expect(await savedBy(page)).toContain(token);
}

/** The scores that each team of the first match has had entered, and how often they were saved. */
async function enteredIn(id) {
  const [{ teams }] = (await site.client.leagues.getWeek(id, 1)).matches;
  return teams.map(({ entered, version }) => ({ lines: entered?.lines, version }));
}

async function finishFounding(page, { id }) {
  await click(page, "Finish setting it up");
  expect(await idShownOn(page)).toBe(id);
  await page.getByRole("button", { name: "Make schedule" }).waitFor();
}

/** How the user goes on with each thing that was left half done, and what must come of it. */
const FINISH = {
  async scores(page, { id, entered }) {
    await expectTexts(page, ".save-state").toEqual(["Saved", "Not saved"]);
    await click(page, "Save all");
    await expect.poll(() => enteredIn(id)).toEqual(entered.map((lines) => ({ lines, version: 1 })));
  },
  async lastChange(page, { shows }) {
    await click(page, "What changed");
    await expectShown(page, shows);
  },
  async lineups(page, { players }) {
    await click(page, "Start, to score on a phone", "Score");
    await expect.poll(() => page.url()).toContain("#/games/");
    expect((await site.gameOn(page)).players.map(({ name }) => name)).toEqual(players);
  },
  async leagueForm(page, { league }) {
    await click(page, "Create league", "I have saved it");
    await expectLeague(await idShownOn(page)).toMatchObject(league);
  },
  founding: finishFounding,
  foundingAtDesk: finishFounding,
  async seasonForm(page, { id, league }) {
    await click(page, "Make schedule");
    await expectLeague(id).toMatchObject(league);
  },
  async rosterForm(page, { id, member }) {
    await click(page, "Paste or import a roster", "Add them");
    await expectLeague(id).toHaveProperty("members", expect.arrayContaining([expect.objectContaining(member)]));
  },
  offeredAccount: signIn,
  offeredLeague: expectOffice,
};

async function signIn(page, { name, token }) {
  await click(page, "Sign in");
  await expectTexts(page, "h1").toEqual([name]);
  expect(await savedAs(page, "pinfall.account")).toMatchObject({ token });
}

/** A replacement that turns out to have arrived is a new link, which the user is asked to save. */
async function saveLinkIfNew(page, storage, token) {
  if (Object.values(storage).join().includes(`"nextToken":"${token}"`)) await click(page, "I have saved it");
}

async function expectOffice(page, { name, token }) {
  await expectTexts(page, "h1").toEqual([name]);
  await expect.poll(() => savedAs(page, "pinfall.leagues")).toMatchObject([{ token }]);
}

describe.each(RELEASES)("the page of %s", (release) => {
  const { links, invitation, invitations = [invitation], games, replacements } = useRecord(release);
  const savedOn = (device) => recordOf(release, "page", site.url).devices[device];

  test.each(links)("gave out $link", async ({ link, shows }) => {
    await expectShown(await openWith({}, link), shows);
  });

  test.each(invitations)("gave out $link, which scores", async ({ id, link, afterStrike }) => {
    await bowlStrike(await openWith({}, link));
    await expect.poll(() => site.stored({ id })).toEqual(afterStrike);
  });

  test.each(games)("saved a game $what", (game) => expectScorable(savedOn(game.device), game));

  test.each(replacements)("saved a desk whose new token $what", async ({ id, name, tokens, storage }) => {
    const working = () =>
      Promise.any(tokens.map((token) => site.client.alleys.get({ id, token }).then(() => token)));
    const before = await working();
    const page = await openWith({ storage }, "#/desk");
    await expectShown(page, name);
    expect((await savedAs(page, "pinfall.alley")).token).toBe(before);
    expect(await working()).toBe(before);
  });
});

// Only the first release kept a desk's bookings on the device.
describe(`the front desk of ${FIRST}`, () => {
  const { booking } = useRecord(FIRST);

  test("was saved, and a game that it booked keeps its regulars and its scoring links", async () => {
    const storage = recordOf(FIRST, "page", site.url).devices.desk;
    const page = await openWith({ storage }, "#/desk");
    await expectShown(page, booking.alley);
    await onLane(page, booking.lane, "Links");
    await page.getByLabel("Guests can score for").selectOption("Everybody");
    const [id, , offered] = (await page.getByLabel("Scoring link").inputValue()).split("/").slice(-3);
    for (const token of [booking.scorerToken, offered]) await site.client.bowl({ id, token }, { pins: 10 });
    const { regulars } = await site.client.alleys.getGame(JSON.parse(storage["pinfall.alley"]), id);
    expect(regulars).toMatchObject([{ bowlerId: booking.bowlerId }]);
    expect(await savedBy(page)).not.toContain(booking.scorerToken);
  });
});

describe.each(LATER)("the accounts and leagues on the page of %s", (release) => {
  const { signIns, accounts, leagues, unfinished } = useRecord(release);
  const { secret: guardedTab, ...halfDone } = unfinished;

  test.each(signIns)("gave out a link for the $kind", async (given) => {
    await (given.kind === "account" ? signIn : expectOffice)(await openWith({}, given.link), given);
  });

  test.each(accounts)("saved an account whose new token $what", async ({ name, token, storage }) => {
    const page = await openWith({ storage }, "#/account");
    await saveLinkIfNew(page, storage, token);
    await click(page, "Add a device");
    await expect.poll(() => page.getByLabel("Account link").inputValue()).toContain(token);
    expect(await new PinfallClient({ url: site.url, account: token }).me.get()).toMatchObject({ name });
  });

  test.each(leagues)("saved a league whose new token $what", async ({ id, token, storage }) => {
    const page = await openWith({ storage }, `#/secretary/${id}/settings`);
    await saveLinkIfNew(page, storage, token);
    await click(page, "Secretary");
    await expect.poll(() => page.getByLabel("Secretary link").inputValue()).toContain(token);
    await site.client.leagues.change({ id, token }, {});
  });

  test.each(Object.entries(halfDone))("left something half done: %s", async (kind, left) => {
    await FINISH[kind](await openWith(left, left.link), left);
  });

  test("kept the operator's secret for the tab", async () => {
    const operatorSecretHash = hash("sha256", guardedTab.secret);
    const guarded = await startService({ services: { log: () => {}, operatorSecretHash } });
    onTestFinished(() => guarded.stop());
    const page = await openWith(guardedTab, guardedTab.link, guarded.url);
    await page.getByLabel("Player 1").fill("Ann");
    await click(page, "Start game");
    await expectTexts(page, ".connection").toEqual(["Live"]);
  });
});

describe("the record of 0.2.0", () => {
  const { links, invitations, signIns, devices, replacements, accounts, leagues, unfinished } =
    useRecord("0.2.0");
  const phones = Object.values(devices).map((storage) => ({ storage }));
  const saved = [...phones, ...replacements, ...accounts, ...leagues, ...Object.values(unfinished)];
  const starred = (text) => text.replace(/\b(local-)?([0-9a-f]{24,}|\d+)\b/g, "*");
  const keysIn = (all, place) =>
    new Set(all.flatMap((device) => Object.keys(device[place] ?? {}).map(starred)));
  const keysMissingFrom = (all) =>
    Object.entries(KEYS_OF_0_2_0).flatMap(([place, names]) =>
      names.split(" ").filter((name) => !keysIn(all, place).has(`pinfall.${name}`)),
    );

  test("has every key, and the check for that notices a missing one", () => {
    expect(keysMissingFrom(saved)).toEqual([]);
    expect(keysMissingFrom(saved.filter((device) => device !== unfinished.lineups))).toEqual(["lineups.*.*"]);
  });

  test.each(Object.entries(FIELDS_OF_0_2_0))("has every field of %s", (key, fields) => {
    const values = saved.map(({ storage }) => JSON.parse(storage[key] ?? "null"));
    expect(missingFrom(values, { "": fields })).toEqual([]);
  });

  test("has every kind of link", () => {
    const kinds = [...links, ...invitations, ...signIns].map(({ link }) => starred(link.slice("#/".length)));
    expect(new Set(kinds)).toEqual(new Set(LINKS_OF_0_2_0.split(/\s+/)));
  });

  test("the check of a half-founded league notices a damaged key", async () => {
    const { founding } = unfinished;
    const storage = { "pinfall.founding": founding.storage["pinfall.founding"].replace('"key":"', '"key":"0') };
    const page = await openWith({ storage }, founding.link);
    await expect(FINISH.founding(page, founding)).rejects.toThrow(`to be '${founding.id}'`);
  });
});
