// The grid in which a secretary enters and corrects a league's scores.

import { expect, test } from "vitest";
import { workbookOf } from "../harness/workbook.ts";
import {
  click,
  expectAccessible,
  expectTexts,
  LAPTOP,
  loseReplies,
  PHONE,
  tap,
  useBrowser,
} from "./browser.ts";

const site = useBrowser();
const NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"];

/** Four teams of two, the last a bowler short. Their bowlers average 150, with a handicap of 50. Zoë is a substitute. */
async function newLeague(rules = {}) {
  const teamMembers = NAMES.map((name, at) => ({ name, team: Math.floor(at / 2) + 1, enteringAverage: 150 }));
  const league = await site.client.leagues.create({
    name: "Tuesday Doubles",
    rules: { teamSize: 2, games: 2, handicap: { basis: 200, percent: 100 }, ...rules },
    teams: ["Splitters", "Turkeys", "Hams", "Sleepers"].map((name) => ({ name })),
    members: [...teamMembers, { name: "Zoë", enteringAverage: 100 }],
  });
  await site.client.leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 3 });
  return league;
}

async function openGrid({ id, token }, device = LAPTOP, week = 1) {
  const saved = JSON.stringify([{ id, token, name: "Tuesday Doubles" }]);
  const page = await site.open(`#/secretary/${id}/scores/${week}`, device, (blank) =>
    blank.addInitScript((leagues) => localStorage.setItem("pinfall.leagues", leagues), saved),
  );
  await box(page, "Ann", 1).waitFor();
  return page;
}

const box = (page, name, game) => page.getByRole("textbox", { name: `${name}, game ${game}`, exact: true });
const expectStates = (page) => expectTexts(page, ".save-state");
const expectPoints = (page) => expectTexts(page, ".points-row th");
const expectEffects = (page) =>
  expect.poll(async () =>
    (await page.locator(".effects tbody tr").allInnerTexts()).map((row) => row.replaceAll("\t", " ")),
  );

async function typeFrom(page, name, text) {
  await box(page, name, 1).click();
  await page.keyboard.type(text);
}

async function entered({ id }, team, week = 1) {
  const { matches } = await site.client.leagues.getWeek(id, week);
  return matches.flatMap(({ teams }) => teams).find((side) => side.team === team).entered;
}

const lineOf = (member, ...totals) => ({ member, games: totals.map((total) => ({ total })) });
const enter = (league, week, team, ...lines) =>
  site.client.leagues.setScores(league, { week, team }, { lines });

test("a night goes in by keyboard, with a blind, a vacancy and two kinds of substitute", async () => {
  const league = await newLeague();
  const page = await openGrid(league);
  await typeFrom(page, "Ann", "1771\n");
  await expectTexts(page, ".team-card [role=alert]").toEqual([
    expect.stringContaining("Ann has 1771 in game 1"),
  ]);
  await page.keyboard.type("177\n130\n");
  await expectTexts(page, ".gap-note").toEqual(["Games 1 and 2 cannot count without Bo."]);
  await page.keyboard.type("b\n186\n100\nszoe\n");
  await expectTexts(page, "dialog").toEqual([]);
  await page.keyboard.type("120\n150\n150");
  await expectPoints(page).toEqual(["2 points", "1 point", "0 points", "0 points"]);
  await expectStates(page).toEqual(["Saved", "Not saved", "No scores", "No scores"]);
  await page.keyboard.type("\nsNew Face");
  await page.getByLabel("Entering average").fill("140");
  await page.keyboard.press("Enter");
  await box(page, "New Face", 1).waitFor();
  await page.keyboard.type("141\n142\nv");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("90");
  await expectAccessible(page);
  await click(page, "Save all");
  await expectStates(page).toEqual(Array(4).fill("Saved"));
  expect(await Promise.all([1, 2, 3, 4].map(async (team) => (await entered(league, team)).lines))).toEqual([
    [lineOf(1, 177, 130), { member: 2, games: [{ blind: true }, { total: 186 }] }],
    [{ member: 3, games: [{ total: 100 }, { total: 120, member: 8 }] }, lineOf(4, 150, 150)],
    [lineOf(9, 141, 142), { member: 6, games: [{ vacant: true }, { vacant: true }] }],
    [lineOf(7, 90), { games: [{ vacant: true }] }],
  ]);
});

test("on a phone the keys are buttons, and what is typed outlasts a reload, another week and lost replies", async () => {
  const league = await newLeague();
  const page = await openGrid(league, PHONE);
  await box(page, "Ann", 1).tap();
  await tap(page, 1, 3, 6);
  // A tap on a total starts a new one, also when that total is highlighted already.
  for (let taps = 0; taps < 2; taps++) await box(page, "Ann", 1).tap();
  await tap(page, 1, 7, 8, "Delete", 7, "Next", "Blind", "Next");
  await expectAccessible(page);
  await page.route("**/leagues/*", (route) => route.abort());
  await page.reload();
  await page.getByText("The scores that you typed are safe on this device.").waitFor();
  await page.unroute("**/leagues/*");
  await page.reload();
  await page.getByLabel("Week").selectOption("2");
  await page.getByRole("link", { name: "Week 1" }).tap();
  await loseReplies(page, "**/teams/1", 3);
  await tap(page, "Save Splitters");
  await expectStates(page).toContain("Not saved: no answer");
  await page.reload();
  await expectTexts(page, ".save-bar > p").toEqual(["All saved"]);
  const [side] = (await site.client.leagues.getWeek(league.id, 1)).matches[0].teams;
  expect(side).toMatchObject({ version: 1, lines: [{ games: [{ total: 177 }, { blind: true }] }, {}] });
});

test("two people's boxes of one team are merged, and only a box that both changed is asked about", async () => {
  const league = await newLeague();
  const page = await openGrid(league);
  await enter(league, 1, 1, { games: [] }, lineOf(2, 102, 103));
  await enter(league, 1, 2, lineOf(3, 200, 201), lineOf(4, 202, 203));
  await typeFrom(page, "Ann", "100\n101");
  await click(page, "Save Splitters");
  await expectStates(page).toEqual(["Saved", "Saved", "No scores", "No scores"]);
  expect((await entered(league, 1)).lines).toEqual([lineOf(1, 100, 101), lineOf(2, 102, 103)]);

  await enter(league, 1, 1, lineOf(1, 110, 111), lineOf(2, 102, 113));
  await typeFrom(page, "Ann", "120\n121\n122");
  await click(page, "Save all");
  await expectTexts(page, ".score-dispute :is(legend, button)").toEqual([
    ...["Ann, game 1", "Yours: 120", "Theirs: 110"],
    ...["Ann, game 2", "Yours: 121", "Theirs: 111"],
  ]);
  await expectAccessible(page);
  await click(page, "Print");
  await expectTexts(page, "dialog li").toEqual([
    expect.stringContaining("Splitters, week 1: Somebody else changed"),
  ]);
  await click(page, "Close", "Theirs: 111");
  await page.reload();
  await click(page, "Yours: 120");
  await expectTexts(page, ".save-bar > p").toEqual(["All saved"]);
  expect((await entered(league, 1)).lines).toEqual([lineOf(1, 120, 111), lineOf(2, 122, 113)]);

  await enter(league, 1, 3, lineOf(8, 111), { games: [] });
  await typeFrom(page, "Ed", "107\n108");
  await click(page, "Save all");
  await expectTexts(page, ".score-dispute :is(legend, button)").toEqual([
    "Hams, line 1: the bowler was changed. Whose scores are these?",
    ...["Yours (Ed: 107 108)", "Theirs (Zoë: 111 108)"],
  ]);
  await click(page, "Yours (Ed: 107 108)");
  await expect.poll(async () => (await entered(league, 3)).lines[0]).toEqual(lineOf(5, 107, 108));
});

test("a correction replaces the whole total, is named, and is saved before the sheet prints", async () => {
  const league = await newLeague();
  await enter(league, 1, 1, lineOf(1, 136, 136), lineOf(2, 136, 136));
  const page = await openGrid(league);
  // Enter highlights the next total. A click on a highlighted total made the browser put a caret among its digits.
  await typeFrom(page, "Ann", "x\n");
  await box(page, "Ann", 2).click();
  expect(await page.evaluate(() => getSelection().toString())).toBe("136");
  await page.keyboard.type("150\n");
  await page.keyboard.press("Home");
  await page.keyboard.type("15");
  await page.keyboard.press("Home");
  await page.keyboard.type("1");
  await click(page, "What changes");
  await expectTexts(page, ".changed-scores li").toEqual(["Ann, game 2: 136 → 150", "Bo, game 1: 136 → 151"]);
  await click(page, "Close");

  // Week 2 has a draft, in the form that the last release stored.
  const draft = { 1: { known: [{ lines: [] }], scores: { lines: [lineOf(1, 99), { games: [] }] } } };
  await page.evaluate(
    ([key, text]) => localStorage.setItem(key, text),
    [`pinfall.scores.${league.id}.2`, JSON.stringify(draft)],
  );
  await page.getByRole("link", { name: "Standings" }).click();
  await expectTexts(page, ".unsaved-scores").toEqual(
    [1, 2].map(
      (week) => `Week ${week} has scores that are not saved, for Splitters. The figures here leave them out.`,
    ),
  );
  await page.getByRole("link", { name: "Week 1", exact: true }).click();
  await box(page, "Ann", 1).waitFor();
  await click(page, "Print");
  await page.waitForURL(`**/#/leagues/${league.id}/print/1`);
  expect((await entered(league, 1)).lines).toEqual([lineOf(1, 136, 150), lineOf(2, 151, 136)]);
  expect((await entered(league, 1, 2)).lines[0]).toEqual(lineOf(1, 99));
});

test("the grid starts from the saved lineup, asks about a namesake, and takes averages by the day bowled", async () => {
  const league = await newLeague({ newcomer: { games: 1, score: 140, handicap: 60 } });
  const { leagues } = site.client;
  await leagues.changeMember(league, 7, { left: true, fromWeek: 2 });
  await enter(league, 1, 1, lineOf(1, 100, 100), lineOf(2, 100, 100));
  const { matches } = await leagues.getWeek(league.id, 2);
  const match = matches.findIndex(({ teams }) => teams.some(({ team }) => team === 1)) + 1;
  const other = matches[match - 1].teams.find(({ team }) => team !== 1).team;
  await leagues.setLineups(league, { week: 2, match }, [
    { team: 1, lines: [{ member: 2, blind: true }, { member: 1 }] },
  ]);
  const page = await openGrid(league, LAPTOP, 2);
  const ratings = () => expectTexts(page, "[aria-label=Splitters] :is(.rating, .rating-note)");
  await typeFrom(page, "Ann", "160\n170");
  await ratings().toEqual(["avg 100 · hcp 100", "blind", "avg 100 · hcp 100"]);
  await page.getByRole("button", { name: /^Bowled on another day.*Splitters/ }).click();
  await page.getByLabel("Bowled on", { exact: true }).fill("2025-09-06");
  await click(page, "Apply");
  await expectTexts(page, "dialog [role=alert]").toEqual([expect.stringContaining("Check its year")]);
  await page.getByLabel("Bowled on", { exact: true }).fill("2026-09-06");
  await click(page, "Apply");
  await ratings().toEqual([
    "avg 150 · hcp 50",
    "blind · entering average",
    "avg 150 · hcp 50",
    "entering average",
  ]);
  await expectTexts(page, ".team-card .bowled-on").toEqual(Array(2).fill("Bowled ahead on Sep 6, 2026"));

  await typeFrom(page, "Cy", "sgus\n");
  await expectTexts(page, ".same-bowler > button").toEqual(["Yes, put in Gus Left after week 1"]);
  await expectAccessible(page);
  await page.locator(".same-bowler > button").click();
  await page.keyboard.type("90\n91\nsNew Face");
  await leagues.addMember(league, { name: "New Face", enteringAverage: 180 });
  await page.keyboard.press("Enter");
  await click(page, "No, add another New Face");
  await typeFrom(page, "New Face", "200\n210");
  await expectTexts(page, "tr:has([aria-label^='New Face']) small").toEqual(["provisional", "team 140"]);
  await click(page, "Save all");
  await expectTexts(page, ".save-bar > p").toEqual(["All saved"]);
  expect(await entered(league, 1, 2)).toEqual({
    lines: [{ member: 2, games: [{ blind: true }, { blind: true }] }, lineOf(1, 160, 170)],
    bowledOn: "2026-09-06",
  });
  expect((await entered(league, other, 2)).bowledOn).toBe("2026-09-06");
  expect((await entered(league, 2, 2)).lines).toEqual([lineOf(7, 90, 91), lineOf(10, 200, 210)]);
  expect((await leagues.get(league.id)).members.slice(8)).toMatchObject([
    { number: 9 },
    { number: 10, joined: 2 },
  ]);

  await page.clock.setFixedTime("2026-09-20T12:00");
  await page.getByLabel("Week").selectOption("3");
  await expectStates(page).toEqual(Array(4).fill("No scores"));
  await typeFrom(page, "Ann", "100");
  await click(page, "Today, for Splitters");
  await expectTexts(page, ".team-card .bowled-on").toEqual(["Bowled ahead on Sep 20, 2026"]);
  await click(page, "More for Splitters", "Clear the scores");
  await expectTexts(page, ".team-card .bowled-on").toEqual([]);
});

test("a total from the lanes is no conflict, stays the lanes', and is corrected on its scoresheet", async () => {
  const league = await newLeague();
  const game = await site.client.leagues.startMatch(league, { week: 1, match: 1 });
  const page = await openGrid(league);
  await box(page, "Ann", 2).fill("160");
  while ((await site.client.getGame(game.id)).status !== "finished") {
    const [{ player }] = (await site.client.getGame(game.id)).turns;
    for (const pins of [9, 0]) await site.client.bowl({ id: game.id, token: league.token }, { player, pins });
  }
  await site.service.settled();
  await click(page, "Save Splitters");
  await expectTexts(page, ".save-bar > p").toEqual(["All saved"]);
  expect((await entered(league, 1)).lines[0].games).toEqual([{}, { total: 160 }]);

  await click(page, "Open the frames of Ann, game 1");
  await page.getByRole("button", { name: /^Correct Ann, frame 1:/ }).click();
  await click(page, "Strike", "Save frame");
  await expect.poll(async () => (await site.client.getGame(game.id)).players[0].total).toBe(100);
  await site.service.settled();
  await page.goBack();
  await expect.poll(() => box(page, "Ann", 1).getAttribute("placeholder")).toBe("100");
  await click(page, "What changed");
  await expectTexts(page, ".changed-scores li").toEqual(["Ann, game 1: 90 → 100"]);
  await expectEffects(page).toEqual(
    expect.arrayContaining(["Splitters 1 0.5 → 1", "Ann next 125 → 130 75 → 70"]),
  );
});

test("overrides show what they change in later weeks, and a team is cleared", async () => {
  const league = await newLeague();
  await enter(league, 1, 1, lineOf(1, 150, 100), lineOf(2, 150, 150));
  await enter(league, 1, 2, lineOf(3, 140, 140), lineOf(4, 140, 140));
  await enter(league, 2, 1, lineOf(1, 150, 150), lineOf(2, 150, 150));
  const page = await openGrid(league);
  await typeFrom(page, "Ann", "a");
  await page.getByLabel("Handicap this week").fill("0");
  await page.getByLabel("Keep game 2 (100) out of the average").check();
  await click(page, "Apply", "What changes");
  const effects = ["Splitters 1 1 → 0", "Turkeys 1 2 → 3", "Ann 1 150 50 → 0", "Ann 2 125 → 150 75 → 50"];
  await expectEffects(page).toEqual(expect.arrayContaining(effects));
  await expectAccessible(page);
  await click(page, "Close", "Save all", "What changed");
  await expectEffects(page).toEqual(expect.arrayContaining(effects));

  await click(page, "Close", "More for Turkeys");
  await page.getByLabel("Overrule the points").fill("1.5");
  await click(page, "Apply", "More for Splitters", "Clear the scores", "Save all");
  await expectStates(page).toEqual(["No scores", "Saved", "No scores", "No scores"]);
  expect([await entered(league, 1), (await entered(league, 2)).points]).toEqual([undefined, 1.5]);
});

test("an import names what it cannot place, and saves several weeks only after its preview", async () => {
  const league = await newLeague();
  const page = await openGrid(league);
  await click(page, "Import scores");
  await page.getByLabel("Paste").fill("Anne\t150\t160");
  await click(page, "Preview");
  await expectTexts(page, "dialog [role=alert]").toEqual([expect.stringContaining("called Anne")]);
  const rows = [
    ["Week", "Name", "G1", "G2", "Base"],
    [1, "bo", 150, 160, 200],
    [1, "ZOE", 99, 98],
    [2, "Cy", "blind", 170],
  ];
  const buffer = Buffer.from(workbookOf({ Scores: rows, Older: rows }));
  await page
    .getByLabel("choose a CSV")
    .setInputFiles({ name: "scores.xlsx", mimeType: "application/zip", buffer });
  await click(page, "Scores");
  await page.getByLabel("Column 5: Base").selectOption("ignore");
  await click(page, "Continue");
  await expectTexts(page, "dialog li").toEqual(["Bo: 150 160", "Zoë: 99 98", "Cy: b 170", "Di: – –"]);
  await expectAccessible(page);
  expect(await entered(league, 1)).toBeUndefined();
  await click(page, "Save 2 teams");
  await expectTexts(page, "dialog [role=status]").toEqual(["2 teams saved."]);
  expect((await entered(league, 1)).lines).toEqual([lineOf(2, 150, 160), lineOf(8, 99, 98)]);
  expect((await entered(league, 2, 2)).lines[0].games).toEqual([{ blind: true }, { total: 170 }]);
});
