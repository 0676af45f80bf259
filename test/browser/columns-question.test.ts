// The question about a file's columns, in the dialogs of the league screens.

import { expect, test } from "vitest";
import { click, expectAccessible, expectTexts, LAPTOP, PHONE, useBrowser } from "./browser.ts";

const site = useBrowser();
const SCORES = "Date,Lane,Team,Player,Game,Hdcp,Total\n2026-09-08,1,Pals,Ann,Game 1,63,204";
const ROSTER = "Team,First,Last,Phone,Email,Sub,Snitt\nOwls,Cy,Orr,555-1234,cy@example.com,no,201";

async function openTab(view, device) {
  const league = await site.client.leagues.create({
    name: "Tuesday",
    rules: { teamSize: 1, games: 1 },
    teams: [{ name: "Pals" }, { name: "Hams" }],
    members: ["Ann", "Bo"].map((name, at) => ({ name, team: at + 1 })),
  });
  await site.client.leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 1 });
  const saved = JSON.stringify([{ id: league.id, token: league.token, name: "Tuesday" }]);
  return site.open(`#/secretary/${league.id}/${view}`, device, (blank) =>
    blank.addInitScript((leagues) => localStorage.setItem("pinfall.leagues", leagues), saved),
  );
}

async function askAboutScores(device) {
  const page = await openTab("scores/1", device);
  await click(page, "Import scores");
  await page.getByLabel("Paste from a spreadsheet").fill(SCORES);
  await click(page, "Preview");
  await page.getByLabel("Column 7").waitFor();
  return page;
}

const isInView = (page, label) =>
  page.getByLabel(label).evaluate((choice) => {
    const { left, right, top, height } = choice.getBoundingClientRect();
    return [left + 2, right - 2].every((x) => document.elementFromPoint(x, top + height / 2) === choice);
  });
const expectScrollButtons = (page) => expectTexts(page, ".columns-count button");

test("a laptop shows all of a centre's columns", async () => {
  const page = await askAboutScores(LAPTOP);
  expect([await isInView(page, "Column 1"), await isInView(page, "Column 7")]).toEqual([true, true]);
  await expectScrollButtons(page).toEqual([]);
});

test("a phone starts at the column in doubt, and says that there are more", async () => {
  const page = await askAboutScores(PHONE);
  expect(await isInView(page, "Column 7")).toBe(true);
  await expectScrollButtons(page).toEqual([expect.stringMatching(/^← \d more$/)]);
  await page.locator(".columns-count button").tap();
  await expectScrollButtons(page).toContainEqual(expect.stringMatching(/^\d more →$/));
  await expectAccessible(page);
});

test("a pasted roster's column in doubt is in view", async () => {
  const page = await openTab("roster", LAPTOP);
  await click(page, "Paste or import a roster");
  await page.getByLabel("Paste the roster").fill(ROSTER);
  await page.getByLabel("Column 7").waitFor();
  expect(await isInView(page, "Column 7")).toBe(true);
});

test("a laptop shows all eight columns of a file of games", async () => {
  const account = await site.client.me.create({ name: "Ann" });
  const page = await site.open("#/import/account", LAPTOP, (blank) =>
    blank.addInitScript((saved) => localStorage.setItem("pinfall.account", saved), JSON.stringify(account)),
  );
  const buffer = Buffer.from("Date,Bowler,Hdcp,G1,G2,G3,Base,Other\n2026-09-15,Ann,45,186,207,200,210,199");
  await page.locator("[type=file]").setInputFiles({ name: "games.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Column 8").waitFor();
  expect([await isInView(page, "Column 1"), await isInView(page, "Column 8")]).toEqual([true, true]);
});
