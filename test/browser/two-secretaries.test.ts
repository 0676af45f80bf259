// Two secretaries run a season from their own devices, and keep its books. What they change leaves earlier sheets alone.

import { expect, test } from "vitest";
import {
  button,
  click,
  expectAccessible,
  expectTexts,
  fromMenu,
  LAPTOP,
  loseReplies,
  PHONE,
  tap,
} from "./browser.ts";
import { expectNoDialog, useDesks } from "./desk.ts";

const { site } = useDesks();
const ATTEMPTS = 3;

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label });
const open = ({ id, token }, device = LAPTOP) => site.open(`#/secretary/${id}/link/${token}`, device);

async function newLeague() {
  const league = await site.client.leagues.create({
    name: "Tuesday Doubles",
    rules: {
      teamSize: 2,
      games: 1,
      handicap: { basis: 200, percent: 100 },
      dues: { perNight: 1500, lineage: 900 },
    },
    teams: ["Aces", "Bees", "Cats", "Dogs"].map((name) => ({ name })),
    members: ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"].map((name, at) => ({
      name,
      team: Math.floor(at / 2) + 1,
      enteringAverage: 150,
    })),
  });
  await site.client.leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 5 });
  return league;
}

async function openWeek(page, week) {
  await follow(page, "Scores");
  await page.getByRole("combobox", { name: "Week" }).selectOption(String(week));
  await page.waitForURL(new RegExp(`/${week}$`));
}

/** Types each team's totals, from its first bowler's box on. */
async function type(page, totals) {
  for (const [first, scores] of Object.entries(totals)) {
    await page.getByRole("textbox", { name: `${first}, game 1`, exact: true }).click();
    await page.keyboard.type(`${scores.join("\n")}\n`);
  }
  await expectTexts(page, ".save-bar > p").toEqual(["All saved"]);
}

/** Returns the rows of a week's sheet as they print, without next week's lanes. */
async function sheetOf(wall, { id }, week) {
  await wall.goto(`${site.url}/#/leagues/${id}/sheet/${week}`);
  await wall.reload();
  await wall.locator(".wall-title p", { hasText: `Week ${week}` }).waitFor();
  const rowsIn = (selector) =>
    wall.locator(`${selector} tr`).evaluateAll((rows) =>
      rows.map((row) =>
        [...row.children]
          .map((cell) => cell.textContent)
          .join(" ")
          .trim(),
      ),
    );
  return {
    standings: await rowsIn(".wall-places tbody"),
    results: await rowsIn(".wall-results tbody"),
    rosters: await rowsIn(".wall-body > section:last-child"),
  };
}

test("a snow day, a postponed match, a trade, a leaver, a new team and a rule change leave the earlier sheets alone", async () => {
  const league = await newLeague();
  const [pat, sam, wall] = [await open(league), await open(league), await site.open("", LAPTOP)];
  await wall.emulateMedia({ media: "print" });
  const sheets = async (count) => {
    const all = [];
    while (all.length < count) all.push(await sheetOf(wall, league, all.length + 1));
    return all;
  };
  await Promise.all([openWeek(pat, 1), openWeek(sam, 1)]);
  await Promise.all([
    type(pat, { Ann: [160, 150], Cy: [140, 150] }),
    type(sam, { Ed: [170, 130], Gus: [180, 150] }),
  ]);

  await follow(sam, "Schedule");
  await click(sam, "Snow day in week 2");
  await button(sam, "Bowl after all on Sep 15, 2026").waitFor();
  const { schedule } = await site.client.leagues.get(league.id);
  const opponentsOfAces = schedule.map(({ matches }) => matches.find(({ teams }) => teams.includes(1)).teams);
  expect([schedule[1].date, schedule[2].date, opponentsOfAces[1].toSorted()]).toEqual([
    "2026-09-22",
    "2026-09-29",
    [1, 4],
  ]);

  // Aces and Dogs put off week 2 until after week 3.
  await openWeek(pat, 2);
  await type(pat, { Cy: [150, 160], Ed: [150, 140] });
  await openWeek(pat, 3);
  await type(pat, { Ann: [175, 150], Cy: [150, 150], Ed: [160, 140], Gus: [170, 170] });
  const beforeMakeUp = await sheets(3);
  await openWeek(sam, 2);
  await sam.getByRole("button", { name: /^Bowled on another day.*Aces/ }).click();
  await sam.getByLabel("Bowled on", { exact: true }).fill("2026-10-01");
  await click(sam, "Apply");
  await type(sam, { Ann: [280, 270], Gus: [100, 100] });
  const printed = await sheets(3);
  expect([printed[0], printed[2].results]).toEqual([beforeMakeUp[0], beforeMakeUp[2].results]);
  // Ann brings (160 + 175) / 2 = 167 to the make-up, and Bo 150: 550 pins, and 33 + 50 of handicap.
  expect(printed[1].results).toContainEqual(expect.stringContaining("Aces (bowled Oct 1, 2026) 633 633 2"));

  // Each keeps a tab open while the other saves, so every second edit is made from a version that has gone.
  await Promise.all([follow(pat, "Roster"), follow(sam, "Roster")]);
  await fromMenu(pat, "Trade", "Ann");
  await choose(pat, "Changes places with", "Cy · Bees");
  await fromMenu(sam, "Leaves the league", "Hal");
  await click(pat, "Trade");
  await expectNoDialog(pat);
  await click(sam, "Yes, they leave", "Add a team");
  await sam.getByLabel("Team's name").fill("Elks");
  await click(sam, "Add team", "Add a bowler to Elks");
  await sam.getByLabel("Name").fill("Ivy");
  await follow(pat, "Settings");
  await click(pat, "Change the rules");
  await pat.getByLabel("two points a game").check();
  await click(sam, "Add", "Make a new draw", "Draw again from week 4");
  await expectTexts(sam, ".offer, dialog").toEqual([]);
  await click(pat, "Save rules");
  await expectNoDialog(pat);
  await openWeek(pat, 4);
  await type(pat, { Ivy: [190, ""] });

  const [first, second, third, fourth] = await sheets(4);
  expect([first, second, third]).toEqual(printed);
  const names = ({ rosters }) => rosters.map((row) => row.match(/[A-Z][a-z]+/)[0]).join(" ");
  expect(names(third)).toBe("Aces Ann Bo Bees Cy Di Cats Ed Flo Dogs Gus Hal");
  expect(names(fourth)).toBe("Aces Cy Bo Bees Ann Di Cats Ed Flo Dogs Gus Elks Ivy Left Hal");
});

test("dues are taken in one press and once, can be taken back, and a member's statement shows nobody else", async () => {
  const league = await newLeague();
  const page = await open(league, PHONE);
  await page.getByRole("link", { name: "Dues" }).tap();
  await choose(page, "Charge the weeks with scores", "Week 1 · Sep 8, 2026");
  const figures = () => expectTexts(page, ".figures .figure");
  await figures().toEqual(["120.00", "0.00", "72.00", "48.00"]);
  await loseReplies(page, "**/payments", ATTEMPTS);
  await tap(page, "Take 15.00 from Ann");
  await page.getByText("No answer came").waitFor();
  await tap(page, "Take 15.00 from Ann", "Take 15.00 from Bo");
  await figures().toEqual(["90.00", "30.00", "72.00", "48.00"]);
  const elsewhere = await site.client.leagues.addPayment(league, { member: 4, cents: 1500 });
  await tap(page, "Take 15.00 from Di");
  await page.getByText("so this was not recorded").waitFor();
  await figures().toEqual(["75.00", "45.00", "72.00", "48.00"]);
  await expectAccessible(page);
  await site.client.leagues.deletePayment(league, elsewhere.id);
  await tap(page, "Undo 15.00 from Bo", "Dues of Cy");
  await page.getByLabel("Amount").fill("19.99");
  await tap(page, "Take payment");
  await page.getByText("4.99 ahead").first().waitFor();
  const printed = async () => {
    await page.emulateMedia({ media: "print" });
    const text = await page.evaluate("document.body.innerText");
    await page.emulateMedia({ media: "screen" });
    return text.replace(/\s+/g, " ");
  };
  await button(page, /^Delete 19.99/).waitFor();
  expect(await printed()).toMatch(
    /^Tuesday Doubles: Dues of Cy Charged: week 1\. Printed on [^.]+\. 4\.99 ahead · charged 15\.00, paid 19\.99 Paid on [^.]+19\.99$/,
  );
  await tap(page, "Close");
  expect(await printed()).toMatch(
    /prize fund 48\.00 .* Ann 15\.00 15\.00 Paid up Bo 15\.00 0\.00 Owes 15\.00 .* The whole league 120\.00 34\.99 Owes 85\.01$/,
  );
});
