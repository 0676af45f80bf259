// A secretary sets up a league, changes its roster and schedule, shares its link, and deletes it.

import { expect, test } from "vitest";
import {
  button,
  click,
  expectAccessible,
  expectTexts,
  goBack,
  goToTab,
  LAPTOP,
  loseReplies,
  PHONE,
  tap,
  tapLink,
} from "./browser.ts";
import { expectAlert, expectNoDialog, savedBy, useDesks, valueIn } from "./desk.ts";

const { site, newAlley, newRegular, openDesk } = useDesks({ guardsTaps: true });
const ROSTER = "Pin Pals\nAnn Lee 152\nBo Ray 98\n\nSplits\nCy Orr 201\nDi Fox\n\nSubs\nEd Poe 140";
const ATTEMPTS = 3;

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const leagueOn = (page) => site.client.leagues.get(page.url().split("/")[5]);
const leaguesOn = (page) => page.evaluate("localStorage['pinfall.leagues']");
const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label });
const opens = (ticket) =>
  site.client.leagues.change(ticket, {}).then(
    () => true,
    () => false,
  );

async function newLeague() {
  const league = await site.client.leagues.create({
    name: "Monday Mixed",
    rules: { teamSize: 1, games: 1 },
    teams: ["Aces", "Bees", "Cats", "Dogs"].map((name) => ({ name })),
    members: ["Ann", "Bo", "Cy", "Di"].map((name, at) => ({ name, team: at + 1, enteringAverage: 150 })),
  });
  await site.client.leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 3 });
  return league;
}

async function openTab({ id, token }, view, device = LAPTOP) {
  const page = await site.open(`#/secretary/${id}/link/${token}`, device);
  await follow(page, view);
  return page;
}

test("a phone sets up one league through a reload and a lost reply, and makes its schedule", async () => {
  const page = await site.open("");
  await goToTab(page, "Leagues");
  await tapLink(page, "Run a league");
  await page.getByLabel("League's name").fill("Monday Mixed");
  // Enter after the name must not make a league with no bowlers and the default rules.
  await page.keyboard.press("Enter");
  await page.getByLabel("Bowlers on a team").fill("2");
  await page.getByLabel("two points a game").check();
  await page.getByLabel("Paste the roster").fill("Ann Lee 152");
  await expect.poll(() => page.locator("output").textContent()).toContain("No team is named above this");
  await page.getByLabel("Paste the roster").fill(ROSTER);
  await page.reload();
  await expectTexts(page, "output").toEqual(["Read as 2 teams, 4 bowlers and 1 substitute."]);
  await page.getByText("All the rules").tap();
  await expectAccessible(page);

  const made = new Set();
  const lose = async (route) => {
    made.add((await (await route.fetch()).json()).id);
    await route.abort();
  };
  await page.route("**/v1/leagues", lose, { times: ATTEMPTS });
  await button(page, "Create league").dblclick();
  await button(page, "Finish setting it up").waitFor();
  await page.reload();
  await tap(page, "Finish setting it up");
  expect(await valueIn(page, "Secretary link")).toContain("/link/");
  await tap(page, "I have saved it");

  await page.getByLabel("First night").fill("2026-09-08");
  await page.getByLabel("Weeks").fill("4");
  await choose(page, "Nights off", "Sep 15, 2026");
  await choose(page, "Position rounds", "Week 4 · Oct 6, 2026");
  await choose(page, "Split the season", "Week 2 · Sep 22, 2026");
  await expectAccessible(page);
  await tap(page, "Make schedule");
  await button(page, "Change week 4").waitFor();
  const league = await leagueOn(page);
  expect([...made]).toEqual([league.id]);
  expect(league).toMatchObject({
    rules: { teamSize: 2, handicap: { basis: 220, percent: 90 }, points: { teamGame: 2, teamSeries: 1 } },
    splitAfter: [2],
    schedule: [{ date: "2026-09-08" }, { date: "2026-09-22" }, {}, { date: "2026-10-06", positionRound: true }],
  });
  expect(league.members.map(({ team }) => team)).toEqual([1, 1, 2, 2, undefined]);
  await tap(page, "Make the schedule again");
  await button(page, "Remove Sep 15, 2026").waitFor();
  await tap(page, "Close");
  await goToTab(page, "Leagues");
  await expectTexts(page, "h2:text('Leagues that you run') + .list a").toEqual(["Monday Mixed"]);
});

test("a desk creates a league from a file, is warned of lanes, links a regular, and saves nothing", async () => {
  const alley = await newAlley(2);
  await newRegular(alley, "Ann Lee");
  const desk = await openDesk(alley);
  const saved = await savedBy(desk);
  await click(desk, "Leagues");
  await follow(desk, "New league");
  await desk.getByLabel("League's name").fill("Trios");
  const buffer = Buffer.from("Name;Team\r\nAnn Lee;Pals\r\nZo\xeb;Splits\r\nCy;Owls\r\n", "latin1");
  await desk.getByLabel("choose a file").setInputFiles({ name: "roster.csv", mimeType: "text/csv", buffer });
  await expectTexts(desk, ".roster-preview bdi").toEqual(["Ann Lee", "Zoë", "Cy"]);
  await click(desk, "Create league");
  await desk.getByText("Maple Lanes has no lanes 3 and 4").waitFor();
  await click(desk, "Make schedule");
  await button(desk, "Change week 1").waitFor();

  await follow(desk, "Roster");
  await click(desk, "Edit Ann Lee");
  await choose(desk, "regular", "Ann Lee");
  await click(desk, "Save");
  await expectNoDialog(desk);
  const { id, members } = await leagueOn(desk);
  expect(members[0].regular).toBe(true);

  await follow(desk, "Settings");
  await click(desk, "Secretary", "Make a new link", "Yes, make a new link");
  const token = (await valueIn(desk, "Secretary link")).split("/").at(-1);
  expect([token === alley.token, await opens({ id, token }), await savedBy(desk)]).toEqual([
    false,
    true,
    saved,
  ]);
  await goBack(desk);
  await click(desk, "Leagues");
  await follow(desk, "Lanes of Trios");
  expect(desk.url()).toContain(`${id}/lanes/1`);
});

test("a lost reply adds one member, a change undoes nobody else's, and a paste adds only the new", async () => {
  const league = await newLeague();
  const page = await openTab(league, "Roster");
  await click(page, "Add a bowler to Bees");
  await page.getByLabel("Name").fill("Edd");
  await loseReplies(page, "**/members", ATTEMPTS);
  await button(page, "Add").dblclick();
  await expectAlert(page).toEqual(["No answer came, and this needs the network. Try again."]);
  await page.getByLabel("Name").fill("ann");
  await click(page, "Add");
  await expectAlert(page).toEqual(["The league already has Ann. Use a name that tells them apart."]);
  await page.getByLabel("Name").fill("Ed");
  await click(page, "Add", "Edit Ann");
  await site.client.leagues.changeMember(league, 1, { enteringAverage: 160 });
  await choose(page, "Team", "None: a substitute");
  await expectAccessible(page);
  await click(page, "Save", "Paste or import a roster");
  await page
    .getByLabel("Paste the roster")
    .fill("Team,Name,Avg,Avg\nbees,Bo,99,90\nbees,Flo,120,110\nElks,Gus");
  await page.getByLabel("Column 3: Avg").waitFor();
  expect(await page.locator("textarea:focus").count()).toBe(1);
  await page.getByLabel("Column 3: Avg").selectOption("average");
  await page.getByLabel("Column 4: Avg").selectOption("ignore");
  await click(page, "Add them");
  await expectAlert(page).toEqual([expect.stringContaining("First choose what each")]);
  await click(page, "Continue");
  await expectTexts(page, ".roster-preview bdi").toEqual(["Bo", "Flo", "Gus"]);
  await click(page, "Add them");
  await expectNoDialog(page);
  await expectAccessible(page);
  expect((await leagueOn(page)).members).toEqual([
    { number: 1, name: "Ann", enteringAverage: 160 },
    ...league.members.slice(1),
    { number: 5, name: "Ed", team: 2 },
    { number: 6, name: "Flo", team: 2, enteringAverage: 120 },
    { number: 7, name: "Gus", team: 5 },
  ]);
});

test("a week's opponents swap, unless their match has scores", async () => {
  const league = await newLeague();
  const scores = { lines: [{ member: 1, games: [{ total: 180 }] }] };
  await site.client.leagues.setScores(league, { week: 1, team: 1 }, scores);
  const page = await openTab(league, "Schedule");
  await click(page, "Change week 1");
  await choose(page, "Match 1", "Cats");
  await click(page, "Save week");
  await expectAlert(page).toEqual([
    "Aces has scores in week 1, so its match cannot change. Clear those scores first.",
  ]);
  await expectAccessible(page);
  await click(page, "Close");
  await site.client.leagues.setScores(league, { week: 1, team: 1 }, { lines: [] });
  await click(page, "Change week 1");
  await choose(page, "Match 1", "Cats");
  await page.getByLabel("Date").fill("2026-09-09");
  await click(page, "Save week");
  await expectNoDialog(page);
  expect((await leagueOn(page)).schedule[0]).toMatchObject({
    date: "2026-09-09",
    matches: [{ teams: [3, 2], lanes: [1, 2] }, { teams: [1, 4] }],
  });
});

test("the second of two people on one week is told, and a lost reply is nobody else's change", async () => {
  const league = await newLeague();
  const page = await openTab(league, "Schedule");
  await click(page, "Change week 1");
  await page.getByLabel("Date").fill("2026-09-09");
  const theirs = { date: "2026-09-10", matches: [{ teams: [1, 3], lanes: [1, 2] }] };
  await site.client.leagues.setWeek(league, 1, theirs);
  await click(page, "Save week");
  await expectAlert(page).toEqual([expect.stringMatching(/^Somebody else has changed week 1\./)]);
  expect((await leagueOn(page)).schedule[0]).toMatchObject(theirs);
  await loseReplies(page, "**/weeks/1", ATTEMPTS);
  await click(page, "Save week");
  await expectAlert(page).toEqual([expect.stringMatching(/^No answer came/)]);
  await click(page, "Save week");
  await expectNoDialog(page);
  expect((await leagueOn(page)).schedule[0]).toMatchObject({ date: "2026-09-09", matches: [{}, {}] });
});

test("the secretary's link reaches a second device, outlasts a lost replacement, and deletes", async () => {
  const league = await newLeague();
  const page = await openTab(league, "Settings");
  expect(await valueIn(page, "Members link")).toBe(`${site.url}/#/leagues/${league.id}`);
  await click(page, "Change the rules");
  await page.getByLabel("head to head").check();
  await site.client.leagues.change(league, { rules: { ...league.rules, vacancy: 135 } });
  await click(page, "Save rules");
  await expectNoDialog(page);
  expect((await leagueOn(page)).rules).toMatchObject({ vacancy: 135, points: { bowlerGame: 1 } });

  await loseReplies(page, "**/token", ATTEMPTS);
  await click(page, "Replace link", "Yes, replace link");
  await expectAlert(page).toHaveLength(1);
  await click(page, "I have saved it", "Close", "Secretary");
  await expect.poll(() => valueIn(page, "Secretary link")).not.toContain(league.token);
  await expectAccessible(page);
  const phone = await site.open(await valueIn(page, "Secretary link"), PHONE);
  await expectTexts(phone, "h1").toEqual(["Monday Mixed"]);
  expect(phone.url()).toBe(`${site.url}/#/secretary/${league.id}`);
  await phone.goto(`${site.url}/#/secretary/${league.id}/link/${league.token}`);
  await phone.getByText("This device keeps the link that it had.").waitFor();

  await tapLink(phone, "Settings");
  await tap(phone, "Delete the league");
  await phone.getByLabel("Type the league's name").fill("monday mixed");
  await tap(phone, "Delete it for good");
  await expectTexts(phone, "h1").toEqual(["Leagues"]);
  expect(await leaguesOn(phone)).toBe("[]");
  await page.reload();
  await click(page, "Forget it on this device");
  expect(await leaguesOn(page)).toBe("[]");
});

test("closing the desk takes its league away from another tab, even with no network", async () => {
  const alley = await newAlley(2);
  const { id } = await site.client.leagues.createAt(alley, { name: "Trios", rules: { teamSize: 3, games: 3 } });
  const desk = await openDesk(alley);
  const tab = await desk.context().newPage();
  await tab.goto(`${site.url}/#/secretary/${id}/roster`);
  await tab.getByRole("link", { name: "Settings", exact: true }).waitFor();
  await tab.route("**/v1/**", (route) => route.abort());
  await click(desk, "More", "Close the desk");
  await click(desk, "Yes, close the desk");
  await expectTexts(tab, ".notice p").toEqual([
    expect.stringContaining("This device cannot change the league."),
  ]);
});
