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
async function newLeague() {
  const teamMembers = NAMES.map((name, at) => ({ name, team: Math.floor(at / 2) + 1, enteringAverage: 150 }));
  const league = await site.client.leagues.create({
    name: "Tuesday Doubles",
    rules: { teamSize: 2, games: 2, handicap: { basis: 200, percent: 100 } },
    teams: ["Splitters", "Turkeys", "Hams", "Sleepers"].map((name) => ({ name })),
    members: [...teamMembers, { name: "Zoë", enteringAverage: 100 }],
  });
  await site.client.leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 3 });
  return league;
}

async function openGrid({ id, token }, device = LAPTOP) {
  const saved = JSON.stringify([{ id, token, name: "Tuesday Doubles" }]);
  const page = await site.open(`#/secretary/${id}/scores/1`, device, (blank) =>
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
  await tap(page, 1, 7, 8, "Delete", 7, "Next", "Blind", "Next");
  await expectAccessible(page);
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

test("two people on different teams both save, and on one team the second chooses", async () => {
  const league = await newLeague();
  const page = await openGrid(league);
  await enter(league, 1, 2, lineOf(3, 200, 201), lineOf(4, 202, 203));
  await typeFrom(page, "Ann", "100\n101\n102\n103\n");
  await expectStates(page).toEqual(["Saved", "Saved", "No scores", "No scores"]);

  await enter(league, 1, 1, lineOf(1, 110, 101), lineOf(2, 102, 103));
  await enter(league, 1, 2, lineOf(3, 210, 201), lineOf(4, 202, 203));
  await typeFrom(page, "Ann", "120");
  await typeFrom(page, "Cy", "220");
  await click(page, "Save all");
  await expectTexts(page, "mark").toEqual(["Ann: 120 101", "Ann: 110 101", "Cy: 220 201", "Cy: 210 201"]);
  await expectAccessible(page);
  await page.getByRole("region", { name: "Turkeys" }).getByText("Keep theirs").click();
  await click(page, "Save mine");
  await expectTexts(page, ".save-bar > p").toEqual(["All saved"]);
  expect((await entered(league, 1)).lines[0]).toEqual(lineOf(1, 120, 101));
  expect(await box(page, "Cy", 1).inputValue()).toBe("210");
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
