// A secretary sets up a league, changes its roster and schedule, shares its link, and deletes it.

import { expect, test } from "vitest";
import {
  button,
  click,
  expectAccessible,
  expectTexts,
  fromMenu,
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

/** Bowls the first `weeks`: Ann and Cy have 150 in each, and Bo and Di 160. */
async function bowl(league, weeks) {
  for (let week = 1; week <= weeks; week++)
    for (const team of [1, 2, 3, 4]) {
      const lines = [{ member: team, games: [{ total: team % 2 ? 150 : 160 }] }];
      await site.client.leagues.setScores(league, { week, team }, { lines });
    }
}

const datesOf = ({ schedule }) => schedule.map(({ date }) => date.slice(5));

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
  for (const fold of ["All the rules", "Rarer by-laws", "Dues"])
    await page.getByText(fold, { exact: true }).tap();
  await choose(page, "A blind scores", "Average less a percent");
  await page.getByLabel("Percent off a blind's average").fill("10");
  await choose(page, "Averages and handicaps round", "To the nearest pin");
  await page.getByLabel("Games as a newcomer").fill("6");
  await page.getByLabel("A newcomer's score").fill("150");
  await page.getByLabel("Dues a night").fill("19.99");
  await page.getByLabel("Of which lineage").fill("9");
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
  expect(league.rules).toMatchObject({
    blindPercent: 10,
    rounding: "nearest",
    newcomer: { games: 6, score: 150 },
    dues: { perNight: 1999, lineage: 900 },
  });
  expect(league.members.map(({ team }) => team)).toEqual([1, 1, 2, 2, undefined]);
  await tap(page, "Change the season");
  await button(page, "Remove Sep 15, 2026").waitFor();
  await tap(page, "Close");
  await expectTexts(page, ".night-off h2").toEqual(["Night off · Sep 15, 2026"]);
  const tabs = await page.locator(".office-tabs a").evaluateAll((links) => links.map((link) => link.offsetTop));
  expect([tabs.length, new Set(tabs).size]).toEqual([6, 1]);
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
  await click(desk, "Start next season");
  await desk.getByLabel("Next season's name").fill("Winter");
  await click(desk, "Start it");
  await button(desk, "Make schedule").waitFor();
  expect(await savedBy(desk)).toBe(saved);
  await goBack(desk);
  await click(desk, "Leagues");
  await expectTexts(desk, "dialog .rows div > a").toEqual(["Trios", "Winter"]);
  await follow(desk, "Lanes of Trios");
  expect(desk.url()).toContain(`${id}/lanes/1`);
});

test("a lost reply adds one member, a change undoes nobody else's, and a paste adds only the new", async () => {
  const league = await newLeague();
  const page = await openTab(league, "Roster");
  await click(page, "Add a bowler to Bees");
  await page.getByLabel("Name").fill("Edd");
  // Enter after the name must not add a bowler who has no average.
  await page.keyboard.press("Enter");
  expect(await page.getByLabel("Entering average").and(page.locator(":focus")).count()).toBe(1);
  await loseReplies(page, "**/members", ATTEMPTS);
  await button(page, "Add").dblclick();
  await expectAlert(page).toEqual(["No answer came, and this needs the network. Try again."]);
  await page.getByLabel("Name").fill("ann");
  await click(page, "Add");
  await expectAlert(page).toEqual(["The league already has Ann on Aces. Is this somebody else?"]);
  await page.getByLabel("Name").fill("Ed");
  await click(page, "Add");
  await fromMenu(page, "Move to another team", "Ann");
  await site.client.leagues.changeMember(league, 1, { enteringAverage: 160 });
  await choose(page, "Team", "None: a substitute");
  expect(await page.getByLabel("From week").count()).toBe(0);
  await click(page, "Move");
  await fromMenu(page, "Edit team", "team Aces");
  await page.getByText("Carried in from earlier weeks").click();
  await page.getByLabel("Points lost").fill("3");
  await site.client.leagues.changeTeam(league, 1, { name: "Axes", carriedIn: { won: 5 } });
  await click(page, "Save", "Add a substitute");
  await page.getByLabel("Name").fill("Di");
  await click(page, "Add");
  await page.getByLabel("Yes, this is another Di").check();
  await expectAccessible(page);
  await click(page, "Add");
  await expect.poll(() => button(page, "More for Di").count()).toBe(2);
  expect((await leagueOn(page)).teams[0]).toEqual({ number: 1, name: "Axes", carriedIn: { won: 5, lost: 3 } });
  await button(page, "More for Di").last().click();
  await click(page, "Remove", "Yes, remove", "Paste or import a roster");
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
    { number: 7, name: "Flo", team: 2, enteringAverage: 120 },
    { number: 8, name: "Gus", team: 5 },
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
    "Aces has scores in week 1, so its match cannot change. Its date can, and so can the matches of later weeks.",
  ]);
  await expectAccessible(page);
  await click(page, "Close");
  await site.client.leagues.setScores(league, { week: 1, team: 1 }, { lines: [] });
  await click(page, "Change week 1");
  await choose(page, "Match 1", "Cats");
  await page.getByLabel("Date").fill("2025-09-09");
  await expectTexts(page, "dialog output").toEqual([
    "That is 53 weeks from any other night of the season. Check the month and the year.",
  ]);
  await page.getByLabel("Date").fill("2026-09-19");
  await expectTexts(page, "dialog output").toEqual([expect.stringMatching(/^That puts week 1 after week 2\./)]);
  // This form touches only the matches, so it must not put back the date that another device has changed.
  await page.getByLabel("Date").fill("2026-09-08");
  await site.client.leagues.setWeek(league, 1, {
    date: "2026-09-09",
    matches: (await leagueOn(page)).schedule[0].matches,
  });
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
  await expectAlert(page).toEqual([
    "Somebody else has just changed this. Date: Sep 10, 2026. Yours is not saved yet: save again to replace theirs.",
  ]);
  expect(await valueIn(page, "Date")).toBe("2026-09-09");
  expect((await leagueOn(page)).schedule[0]).toMatchObject(theirs);
  await loseReplies(page, "**/weeks/1", ATTEMPTS);
  await click(page, "Save week");
  await expectAlert(page).toEqual([expect.stringMatching(/^No answer came/)]);
  await click(page, "Save week");
  await expectNoDialog(page);
  expect((await leagueOn(page)).schedule[0]).toMatchObject({ ...theirs, date: "2026-09-09" });

  // A name that this form once saved is somebody else's change, if they put it back later.
  await follow(page, "Settings");
  for (const name of ["Early", "Late"]) {
    await page.getByLabel("League's name").fill(name);
    await click(page, "Rename");
    await expectTexts(page, "h1").toEqual([name]);
  }
  await page.getByLabel("League's name").fill("Mine");
  await site.client.leagues.change(league, { name: "Early" });
  await click(page, "Rename");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringContaining("League's name: Early.")]);
});

test("nights off, position rounds and splits from two devices add up, and a snow day can be taken back", async () => {
  const league = await newLeague();
  await bowl(league, 1);
  const page = await openTab(league, "Schedule", { ...LAPTOP, guardsTaps: false });
  await click(page, "Change the season");
  await page.getByLabel("Weeks").fill("5");
  await choose(page, "Nights off", "Sep 29, 2026");
  await choose(page, "Position rounds", "Week 5 · Oct 13, 2026");
  await page.getByLabel("Starts at").fill("18:30");
  await site.client.leagues.changeSchedule(league, {
    skipDates: ["2026-09-15"],
    positionRounds: [3],
    splitAfter: [2],
  });
  await expectAccessible(page);
  await click(page, "Save season");
  await expectNoDialog(page);
  const merged = await leagueOn(page);
  expect(merged).toMatchObject({
    skipDates: ["2026-09-15", "2026-09-29"],
    splitAfter: [2],
    time: "18:30",
    minutes: 150,
  });
  expect(merged.schedule.filter((week) => week.positionRound).map(({ number }) => number)).toEqual([3, 5]);
  expect(datesOf(merged)).toEqual(["09-08", "09-22", "10-06", "10-13", "10-20"]);

  await click(page, "Snow day in week 2");
  await button(page, "Bowl after all on Sep 22, 2026").waitFor();
  expect(datesOf(await leagueOn(page))).toEqual(["09-08", "10-06", "10-13", "10-20", "10-27"]);
  await click(page, "Bowl after all on Sep 22, 2026");
  await expect.poll(async () => (await leagueOn(page)).schedule).toEqual(merged.schedule);

  await bowl(league, 2);
  await page.reload();
  await button(page, "Bowl after all on Sep 29, 2026").waitFor();
  expect(await button(page, "Bowl after all on Sep 15, 2026").count()).toBe(0);
});

test("another device's schedule is not replaced unseen, a draw from week 1 keeps its shape, and a booking stops a hold", async () => {
  const alley = await newAlley(2);
  const league = await site.client.leagues.createAt(alley, {
    name: "Trios",
    rules: { teamSize: 3, games: 3 },
    teams: [{ name: "Aces" }, { name: "Bees" }],
  });
  const day = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  const [first, earlier, off] = [day(14), day(7), day(21)];
  const page = await site.open(`#/secretary/${league.id}/link/${league.token}`, {
    ...LAPTOP,
    guardsTaps: false,
  });
  await page.getByLabel("Weeks").fill("9");
  await site.client.leagues.setSchedule(league, {
    firstDate: first,
    weeks: 3,
    skipDates: [off],
    positionRounds: [3],
    splitAfter: [1],
  });
  await click(page, "Make schedule");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringContaining("There is a schedule of 3 weeks")]);
  expect(await page.getByLabel("Weeks").inputValue()).toBe("9");
  await click(page, "Keep the schedule that is there", "Draw again");
  await page.getByLabel("First night").fill(day(14 + 364));
  await expectTexts(page, "dialog .banner").toContainEqual(expect.stringContaining("It drops the nights off"));
  await page.getByLabel("First night").fill(earlier);
  await click(page, "Draw again from week 1");
  await expectNoDialog(page);
  expect(await leagueOn(page)).toMatchObject({
    skipDates: [off],
    splitAfter: [1],
    schedule: [{ date: earlier }, { date: first }, { positionRound: true }],
  });

  await site.client.bookings.create(alley, {
    name: "Scouts",
    lanes: [2],
    from: `${first}T18:00:00Z`,
    until: `${first}T20:00:00Z`,
  });
  await click(page, "Change the season");
  await page.getByLabel("Starts at").fill("18:30");
  await click(page, "Save season");
  await expectAlert(page).toEqual([expect.stringMatching(/^Lane 2 is booked for Scouts/)]);
  expect((await leagueOn(page)).time).toBeUndefined();
});

test("in mid-season, the roster and the rules change from the next week, or say what they would undo", async () => {
  const league = await newLeague();
  await bowl(league, 1);
  const page = await openTab(league, "Roster", { ...LAPTOP, guardsTaps: false });
  const rostersIn = async (week) =>
    (await site.client.leagues.getWeek(league.id, week)).rosters.map(({ members }) => members);
  await expectTexts(page, ".average").toEqual(["150 average", "160 average", "150 average", "160 average"]);
  const heading = await page.locator("h1").elementHandle();
  await fromMenu(page, "Trade", "Ann");
  await choose(page, "Changes places with", "Bo · Bees");
  await click(page, "Trade");
  await fromMenu(page, "Leaves the league", "Cy");
  await click(page, "Yes, they leave");
  await expectTexts(page, ".leavers small").toEqual(["Left after week 1"]);
  await click(page, "Bring back Cy");
  await choose(page, "Team", "Dogs");
  await click(page, "Bring back");
  await fromMenu(page, "Bowling order", "team Dogs");
  await click(page, "Move Cy up", "Save order");
  await fromMenu(page, "Leaves the league", "team Cats");
  await click(page, "Yes, the team leaves", "Add a team");
  await page.getByLabel("Team's name").fill("Elks");
  await click(page, "Add team");
  await expectTexts(page, ".offer p").toEqual(["Elks has no matches yet."]);
  await expectAccessible(page);
  await click(page, "Make a new draw", "Draw again from week 2");
  await expectTexts(page, ".offer, dialog").toEqual([]);
  expect(await rostersIn(1)).toEqual([[1], [2], [3], [4]]);
  expect(await rostersIn(2)).toEqual([[2], [1], [3, 4], []]);
  const { schedule } = await leagueOn(page);
  expect(
    schedule.map(({ matches }) =>
      matches
        .flatMap(({ teams }) => teams)
        .sort()
        .join(""),
    ),
  ).toEqual(["1234", "1245", "1245"]);

  await follow(page, "Settings");
  await click(page, "Change the rules");
  expect(await heading.evaluate((shown) => shown.isConnected)).toBe(true);
  await page.getByLabel("two points a game").check();
  await choose(page, "From week", "The whole season");
  await expectTexts(page, ".rule-effects li").toEqual([
    "Week 1, Bees: 2 → 3 points",
    "Week 1, Dogs: 2 → 3 points",
  ]);
  await expectAccessible(page);
  await choose(page, "From week", "Week 2 · Sep 15, 2026");
  await click(page, "Save rules");
  await expectTexts(page, ".earlier-rules").toEqual([
    expect.stringMatching(/^Other rules in week 1\. .*Team's game: 1\.$/),
  ]);
  expect((await site.client.leagues.getStandings(league.id)).teams[0]).toMatchObject({ name: "Bees", won: 2 });
});

test("a change says whose scores it reaches, and bringing back undoes a leaving", async () => {
  const league = await newLeague();
  const { leagues } = site.client;
  const day = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  await leagues.setSchedule(league, { firstDate: day(-3), weeks: 3 });
  await leagues.change(league, { rules: { teamSize: 1, games: 1, dues: { perNight: 1500, lineage: 900 } } });
  await bowl(league, 1);
  await leagues.changeMember(league, 3, { left: true, fromWeek: 1 });
  await leagues.changeTeam(league, 4, { left: true, fromWeek: 3 });
  const ahead = { lines: [{ member: 1, games: [{ total: 170 }] }], bowledOn: day(-1) };
  await leagues.setScores(league, { week: 2, team: 1 }, ahead);
  const page = await openTab(league, "Roster", { ...LAPTOP, guardsTaps: false });
  const expectWeek = () => expect.poll(() => page.getByRole("combobox", { name: "From week" }).inputValue());
  await fromMenu(page, "Trade", "Bo");
  await expectWeek().toBe("2");
  await choose(page, "Changes places with", "Ann · Aces");
  await expectWeek().toBe("3");
  await page.getByRole("combobox", { name: "From week" }).selectOption("2");
  await expectTexts(page, "dialog .banner").toEqual([
    expect.stringMatching(/^Ann has scores in week 2\. .* Dues follow the change, from week 2 on\.$/),
  ]);
  await click(page, "Close", "Bring back Cy");
  await expectWeek().toBe("1");
  await expectTexts(page, "dialog .banner").toEqual([expect.stringMatching(/^This reaches back into week 1,/)]);
  await click(page, "Close", "More for Di");
  await button(page, "Move to another team").waitFor();
  expect(await button(page, "Leaves the league").count()).toBe(0);
  await page.keyboard.press("Escape");
  await follow(page, "Schedule");
  await click(page, "Draw again");
  await expectTexts(page, "dialog .banner").toContainEqual(
    expect.stringMatching(/^Aces has bowled week 2 ahead\. .* draw from week 3\.$/),
  );
});

test("next season is made once through a lost reply, and its link follows the old season's unless kept", async () => {
  const league = await newLeague();
  await bowl(league, 1);
  const page = await openTab(league, "Settings", { ...LAPTOP, guardsTaps: false });
  const saved = async () =>
    Object.fromEntries(JSON.parse(await leaguesOn(page)).map((each) => [each.name, each]));
  await click(page, "Start next season");
  await page.getByLabel("Next season's name").fill("Winter");
  await loseReplies(page, "**/next-season", ATTEMPTS);
  await click(page, "Start it");
  await button(page, "Finish starting it").waitFor();
  await page.reload();
  await click(page, "Start next season", "Finish starting it", "I have saved it");
  await button(page, "Make schedule").waitFor();
  expect((await leagueOn(page)).members.map(({ enteringAverage }) => enteringAverage)).toEqual([
    150, 160, 150, 160,
  ]);
  expect((await site.client.leagues.get(league.id)).nextSeasons).toBe(1);
  const { Winter: first } = await saved();

  await page.goBack();
  await click(page, "Replace link");
  await page.getByText("The secretary's link of the next season that it made stops too.").waitFor();
  await click(page, "Yes, replace link", "I have saved it");
  await expect.poll(async () => opens((await saved()).Winter)).toBe(true);
  const { Winter: second } = await saved();
  expect([await opens(first), second.linkToSave]).toEqual([false, "due"]);
  await click(page, "Replace link");
  await page.getByLabel("Keep the link of the next season working").check();
  await click(page, "Yes, replace link", "I have saved it");
  expect([await opens(second), await opens({ id: league.id, token: second.token })]).toEqual([true, false]);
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
