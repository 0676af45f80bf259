// Five-pin, candlepin and duckpin on a phone, overhead, at the desk and in a league.

import { expect, test } from "vitest";
import { DOUBLES } from "../harness/league.ts";
import {
  button,
  click,
  crowd,
  expectAccessible,
  expectSeries,
  expectSheet,
  expectTexts,
  LAPTOP,
  PHONE,
  ROAMING,
  tap,
  WALL,
} from "./browser.ts";
import { enterNames, onLane, useDesks } from "./desk.ts";

const { site, gamesOn, newRegular, openDesk } = useDesks();
const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
const frameOf = (page, name, frame) =>
  page.getByRole("button", { name: new RegExp(`^Correct ${name}, ${frame}:`) });

// Runs in the page. Returns the text of each mark or running score that is wider than its box.
const cutOff = (boxes) =>
  boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent);
const expectToFit = async (page) =>
  expect(await page.locator(".mark, .running, .key").evaluateAll(cutOff)).toEqual([]);

test("a five-pin league's match is bowled on a pair, with a foul and a correction, and its sheet prints", async () => {
  const { alleys, leagues } = site.client;
  const alley = await alleys.create({ name: "Maple Lanes", laneCount: 4, scoring: "five-pin" });
  const rules = { teamSize: 1, games: 1, handicap: { basis: 260, percent: 100 } };
  const members = [
    { name: "Ann", team: 1, enteringAverage: 250 },
    { name: "Cy", team: 2, enteringAverage: 200 },
  ];
  const league = await leagues.createAt(alley, {
    name: "Monday Five",
    rules,
    teams: DOUBLES.teams.slice(0, 2),
    members,
  });
  await leagues.setSchedule(league, {
    firstDate: new Date().toISOString().slice(0, 10),
    weeks: 1,
    firstLane: 1,
  });
  const game = await leagues.startMatch(league, { week: 1, match: 1 });
  const phone = await site.score(game, NARROW);
  const wall = await site.open(`#/games/${game.id}/overhead`, WALL);
  const on = (lane) => phone.getByRole("button", { name: new RegExp(`^${lane} lane`) }).tap();

  await tap(phone, "Left 2", "Left 3", "Right 3", "Right 2", "Enter 5");
  await expect(button(phone, "Head pin, 5").getAttribute("aria-disabled")).resolves.toBe("true");
  await tap(phone, "Foul", "Right 2");
  await tap(phone, "Enter 8, foul");
  await tap(phone, "All down");
  await on("Right");
  await tap(phone, "Left 2", "Enter 13", "Miss", "Miss");
  await expectSheet(wall).toEqual(["H82", "L--"]);
  await expectTexts(phone, ".penalty").toEqual(["fouls −15"]);

  await frameOf(phone, "Cy", "frame 1").tap();
  await tap(phone, "Left 2", "Enter 13", "Spare");
  await tap(phone, "Save frame");
  for (let ball = 0; ball < 22; ball++) await tap(phone, "Strike");
  await expectTexts(phone, ".result h2").toEqual([expect.stringMatching(/Turkeys/)]);
  await expectTexts(wall, ".line .total").toEqual(["415", "495"]);
  for (const page of [phone, wall]) await expectToFit(page);
  await expectAccessible(phone);

  await site.service.settled();
  const { matches } = await leagues.getWeek(league.id, 1);
  expect(matches[0].teams.map(({ lines, points }) => [lines[0].games[0].total, points])).toEqual([
    [405, 0],
    [435, 2],
  ]);
  const paper = await site.open(`v1/games/${game.id}/scoresheet?format=svg`, LAPTOP);
  const printed = (await paper.locator("g text").allTextContents()).join(" ");
  expect(printed).toMatch(
    /Fouls Total Hdcp Final Ann H 8F 2 15 X 60 .* X X X 420 -15 405 10 415 ★ Cy L \/ 30 .* 435 435 60 495$/,
  );
  const sheet = await site.open(`#/leagues/${league.id}/sheet`, LAPTOP);
  await sheet.emulateMedia({ media: "print" });
  const results = sheet.getByRole("row", { name: /Turkeys/ });
  await expect.poll(() => results.allInnerTexts().then(String)).toMatch(/Turkeys\s+2\s+0\s+435\s+495/);
});

test("a candlepin series is scored with no signal, two boxes a turn, and goes in when the signal is back", async () => {
  const phone = await site.open("", { ...ROAMING, ...NARROW });
  await phone.evaluate("navigator.serviceWorker.ready");
  await site.signal(phone, false);
  await phone.reload();
  await phone.getByText("Options").tap();
  await phone.getByLabel("Game and scoring").selectOption("Candlepin");
  await site.startOn(phone, "Jo", "Al");
  await tap(phone, 7, 2);
  await tap(phone, "Ten-box");
  await expectTexts(phone, ".who-is-up > *").toEqual(["Jo", "Box 2"]);
  await tap(phone, "Foul", "Spare", "Miss", "Miss", "Ten-box", "Strike");
  await expectSheet(phone).toEqual(["721 F/", "--10 X"]);
  await expectTexts(phone, ".line .ten-box").toEqual(["1", "10"]);
  await expectToFit(phone);
  await expectAccessible(phone);
  await phone.emulateMedia({ colorScheme: "light" });
  await phone.keyboard.type("531".repeat(16));
  await expectTexts(phone, ".result h2").toEqual(["Al wins with 100"]);
  await tap(phone, "Play again", "Start string 2");
  await phone.reload();
  await expectTexts(phone, ".format h1").toEqual(["String 2 · Candlepin"]);
  await phone.keyboard.type("x".repeat(24));
  await expectSeries(phone).toEqual(["Jo 97 300 397", "Al 100 300 400"]);
  await site.signal(phone, true);
  const { id } = await site.gameOn(phone);
  expect((await site.client.getSeries(id)).players.map(({ total }) => total)).toEqual([397, 400]);
  await phone.goto(`${site.url}/#/new`);
  await phone.getByText("Options · Candlepin").waitFor();
});

test("the desk starts the alley's usual game with that game's average, and a bowler's page has each game's figures", async () => {
  const { alleys } = site.client;
  const alley = await alleys.create({ name: "Maple Lanes", laneCount: 2, scoring: "duckpin" });
  const bowlerId = await newRegular(alley, "Jo");
  const bowl = (scoring, notation) => alleys.createGame(alley, { scoring, players: [{ bowlerId, notation }] });
  for (const notation of ["721 ".repeat(10), `X ${"8/ 531 ".repeat(4)}72-`]) await bowl("duckpin", notation);
  await bowl("five-pin", `${"H55 A/ L-- ".repeat(3)}XX13`);
  await site.service.settled();
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  await enterNames(desk, "Jo");
  await desk.getByLabel("Handicap from averages").check();
  await desk.getByText("Regular, average 112").waitFor();
  await click(desk, "Start game");
  await expect
    .poll(async () => (await gamesOn(alley))[0])
    .toMatchObject({ scoring: "duckpin", players: [{ handicap: 34 }] });

  const page = await site.open(`#/bowlers/${bowlerId}`, NARROW);
  await page.getByText("Ten-boxes").waitFor();
  await page.getByRole("combobox", { name: "Game" }).selectOption("Five-pin");
  await page.getByText("Middle hits").waitFor();
  await expectAccessible(page);

  await desk.goto(`${site.url}/#/secretary/desk`);
  await expectTexts(desk, ".presets small").toContain(
    "90% of 150. A team wins 1 point a game and 1 for the series.",
  );
  await expect(desk.getByLabel("A vacancy's score").inputValue()).resolves.toBe("90");
});

test.each([
  [2, WALL],
  [5, WALL],
  [8, { viewport: { width: 1280, height: 720 } }],
  [4, { viewport: { width: 1080, height: 1920 } }],
])("overhead, %i lines of five-pin's widest marks fit %j", async (count, display) => {
  const notation = `13F/ 10-5 1122 ${"12/ ".repeat(5)}X`;
  const game = await site.start(crowd(count, notation), { scoring: "five-pin" });
  await site.client.bowl(game, { standing: [1, 5] });
  const wall = await site.open(`#/games/${game.id}/overhead`, display);
  await expectTexts(wall, ".last-ball strong").toEqual(["P1: aces"]);
  await expectToFit(wall);
});
