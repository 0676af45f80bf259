// Games with only a total and no frames: how each scoresheet shows them, and the screen that adds past scores.

import { expect, test } from "vitest";
import {
  button,
  expectAccessible,
  expectTexts,
  LAPTOP,
  PHONE,
  ROAMING,
  tap,
  tapLink,
  useBrowser,
  WALL,
} from "./browser.ts";

const site = useBrowser();
const LONG = "Wolfeschlegelsteinhausen-Bergerdorff Jr.";
const PLAYERS = [
  { name: LONG, total: 173, handicap: 20 },
  { name: "Austin", notation: "X 7/ 9-" },
];
const IN_CHICAGO = { ...PHONE, timezoneId: "America/Chicago" };

async function typeScores(page, ...scores) {
  for (const [index, score] of scores.entries()) await page.getByLabel(`Game ${index + 1}`).fill(String(score));
}

async function storedSeries(page) {
  const { games, players } = await site.client.getSeries((await site.gameOn(page)).id);
  return { games, totals: players[0].scores.map(({ total }) => total) };
}

test.each([
  ["", PHONE],
  ["", LAPTOP],
  ["/overhead", WALL],
])("view %# shows a total in place of frames, and offers no correction", async (view, device) => {
  const page = await site.open((await site.start(PLAYERS)).links.page + view, device);
  await expectTexts(page, ".total").toEqual(["193", "48"]);
  await expectTexts(page, ".lone-total").toEqual(["Total only"]);
  await expectAccessible(page);
});

test("the scorer corrects a total, with no network too, and can undo that", async () => {
  const game = await site.start(PLAYERS);
  const storedTotal = async () => (await site.client.getGame(game.id)).players[0].total;
  const page = await site.score(game);
  await expectAccessible(page);
  await page.context().setOffline(true);
  await tap(page, `Correct ${LONG}'s total`);
  await page.getByLabel("Total, without handicap").fill("301");
  await tap(page, "Save total");
  await expectTexts(page, "dialog [role=alert]").toEqual([expect.stringContaining("300")]);
  await expectAccessible(page);
  await page.getByLabel("Total, without handicap").fill("137");
  await tap(page, "Save total");
  await expectTexts(page, ".total").toEqual(["157", "48"]);
  await page.context().setOffline(false);
  await expect.poll(storedTotal).toBe(137);
  await tap(page, "Undo");
  await expect.poll(storedTotal).toBe(173);
});

test("a past series is added from Home, on the day that was typed, and an earlier game of it corrected", async () => {
  const page = await site.open("", IN_CHICAGO);
  await page.getByRole("link", { name: "Add past scores" }).tap();
  await page.getByLabel("Name").fill(LONG);
  await page.getByLabel("Day").fill("2025-03-09");
  await typeScores(page, 150, "", 0, 201);
  await tap(page, "Add scores");
  await expectTexts(page, "[role=alert]").toEqual(["Game 2: Type a whole number from 0 to 300."]);
  await expectAccessible(page);
  await typeScores(page, 150, 160);
  await tap(page, "Add scores");
  await expectTexts(page, ".saved :is(h1, li, [role=status])").toEqual([
    "Saved",
    "Game 1 150",
    "Game 2 160",
    "Game 3 0",
    "Game 4 201",
    "Series 511",
    "Pinfall has every game.",
  ]);
  await expectAccessible(page);
  await tapLink(page, "Correct a score");
  const { games, totals } = await storedSeries(page);
  expect(totals).toEqual([150, 160, 0, 201]);
  expect((await site.client.getGame(games[3].id)).playedOn).toBe("2025-03-09");
  await expectTexts(page, ".series .sum").toContain("511");
  await expectAccessible(page);
  await page.locator(".series thead a").first().tap();
  await expectTexts(page, ".total").toEqual(["150"]);
  await tap(page, `Correct ${LONG}'s total`);
  await page.getByRole("spinbutton").fill("105");
  await tap(page, "Save total");
  await expect.poll(async () => (await site.client.getGame(games[0].id)).players[0].total).toBe(105);
});

test("on a device with an account, past scores are the account's", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const page = await site.open(`#/account/${account.token}`);
  await tap(page, "Sign in");
  await page.getByRole("link", { name: "Add past scores" }).tap();
  await typeScores(page, 100, 110, 120);
  await tap(page, "Add scores");
  await tapLink(page, "Correct a score");
  await expectTexts(page, ".series .sum").toContain("330");
  await tap(page, "Correct Mei's total");
  await page.getByRole("spinbutton").fill("130");
  await tap(page, "Save total");
  await expect.poll(async () => (await site.client.alleys.getStats(account.bowlerId)).highSeries).toBe(340);
});

test("a series that is cut off, reloaded, entered again and corrected is stored whole and once", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const page = await site.open(`#/account/${account.token}`, ROAMING);
  const signal = site.signalOf(page);
  const enter = async (...scores) => {
    await page.goto(`${site.url}/#/past`);
    await page.getByLabel("Day").fill("2025-03-09");
    await typeScores(page, ...scores);
    await tap(page, "Add scores");
  };
  await tap(page, "Sign in");
  await page.getByRole("link", { name: "Add past scores" }).waitFor();
  signal.losesReplyTo = ({ url }) => url.endsWith("/next");
  await enter(100, 110, 120);
  await expectTexts(page, ".saved [role=status]").toEqual([
    expect.stringMatching(/^Offline. [12] of 3 games not sent yet/),
  ]);
  await page.reload();
  await expectTexts(page, ".whole-series b").toEqual(["330"]);
  await enter(100, 110, 125);
  await expectTexts(page, "[role=alert]").toEqual([
    "You have already added 100, 110, and 120 for Mar 9, 2025. That series is saved on this device, and is still to be sent.",
  ]);
  await expectAccessible(page);
  await tapLink(page, "See or correct it");
  await tap(page, "Correct Mei's total");
  await page.getByRole("spinbutton").fill("125");
  await tap(page, "Save total");
  await expectTexts(page, ".series .sum").toEqual(["335"]);
  signal.losesReplyTo = () => false;
  await page.reload();
  expect((await storedSeries(page)).totals).toEqual([100, 110, 125]);
  const stats = () => site.client.alleys.getStats(account.bowlerId);
  await expect.poll(stats).toMatchObject({ games: 3, highSeries: 335 });

  await enter(90);
  await tap(page, "Add as another series");
  await expect.poll(stats).toMatchObject({ games: 4, highSeries: 335 });
});

test.each(["Pacific/Auckland", "Pacific/Honolulu"])(
  "in %s a past series shows its day with no time, and today's game starts a new series",
  async (timezoneId) => {
    const page = await site.open("#/past", { ...PHONE, timezoneId });
    await page.getByLabel("Name").fill("Mei");
    await page.getByLabel("Day").fill("2025-12-01");
    await typeScores(page, 100, 110);
    await tap(page, "Add scores");
    await tapLink(page, "Correct a score");
    await expectTexts(page, ".game-date p").toEqual(["Dec 1, 2025"]);
    const past = await site.gameOn(page);
    const watcher = await site.open(past.links.page, { ...PHONE, timezoneId });
    await expectTexts(watcher, ".hint").toEqual(["Dec 1, 2025"]);
    expect(await button(page, "Play again").count()).toBe(0);
    await tap(page, "Start a new series", 7);
    expect(await site.gameOn(page)).toMatchObject({
      series: { number: 1 },
      players: [{ name: "Mei", total: 7 }],
    });
    expect((await site.client.getSeries(past.id)).games).toHaveLength(2);
  },
);

test("a bowler's page has their totals and their high series, and counts days in the device's zone", async () => {
  const { alleys } = site.client;
  const alley = await alleys.create({ name: "Maple Lanes", laneCount: 1 });
  const { id: bowlerId } = await alleys.createBowler(alley, { name: LONG });
  // In Chicago the first game is on the last evening of February.
  let game = await alleys.createGame(alley, {
    players: [{ bowlerId, total: 100 }],
    playedAt: "2025-03-01T05:45Z",
  });
  for (const [playedAt, total] of Object.entries({ "2025-03-01T06:00Z": 150, "2025-03-01T06:15Z": 200 }))
    game = await site.client.next(game, { playedAt, players: [{ player: 1, total }] });
  await site.service.settled();
  const inMarch = (tab) => tab.clock.setFixedTime("2025-03-10T12:00Z");
  const page = await site.open(`#/bowlers/${bowlerId}`, IN_CHICAGO, inMarch);
  await expectTexts(page, ".figure").toEqual(["150", "200", "450"]);
  await expectTexts(page, ".results :is(b, code)").toEqual(["200", "150", "100"]);
  await expectAccessible(page);
  await page.getByLabel("Period").selectOption("month");
  await expectTexts(page, ".figure").toEqual(["175", "200"]);
  await expectTexts(page, ".results b").toEqual(["200", "150"]);
});
