// A league's public pages, and its printed sheet for the wall.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  expectAccessible,
  expectSheet,
  expectTexts,
  goToTab,
  LAPTOP,
  PERFECT,
  PHONE,
  tap,
  tapLink,
  useBrowser,
} from "./browser.ts";
import { inventLeague } from "./invented-league.ts";

const site = useBrowser();
const NARROW = { ...PHONE, viewport: { width: 320, height: 640 }, timezoneId: "America/Los_Angeles" };
const line = (member, ...games) => ({
  member,
  games: games.map((game) => (typeof game === "number" ? { total: game } : game)),
});

/** Week 1 has a blind, a substitute, a vacancy and a bye. The season then splits, and week 2 has a forfeit. */
async function doubles() {
  const { leagues } = site.client;
  const league = await leagues.create({
    name: "Friday <b>Doubles</b>",
    rules: { teamSize: 2, games: 2, handicap: { basis: 200, percent: 100 } },
    teams: [{ name: "Owls" }, { name: "Larks" }, { name: "Wrens" }],
    members: [
      ...["Ann", "Bob"].map((name) => ({ name, team: 1, enteringAverage: 150 })),
      { name: "Cy", team: 2, enteringAverage: 180 },
      ...["Di", "Ed"].map((name) => ({ name, team: 3, enteringAverage: 100 })),
      { name: "Flo", enteringAverage: 190 },
    ],
  });
  await leagues.setSchedule(league, {
    firstDate: "2025-09-05",
    weeks: 3,
    splitAfter: [1],
    positionRounds: [3],
  });
  const matches = [
    { lanes: [1, 2], teams: [3, 2] },
    { lanes: [3, 4], teams: [1] },
  ];
  await leagues.setWeek(league, 2, { date: "2025-09-12", matches });
  const [blind, vacant] = [{ blind: true }, { vacant: true }];
  const enter = (week, team, ...lines) => leagues.setScores(league, { week, team }, { lines });
  await enter(1, 1, line(1, 160, 171), line(2, blind, { total: 200, member: 6 }));
  await enter(1, 2, line(3, 190, 170), line(undefined, vacant, vacant));
  await enter(2, 2, line(3, blind, blind), line(undefined, vacant, vacant));
  await enter(2, 3, line(4, 110, 120), line(5, 90, 95));
  return league;
}

function expectRows(page, within) {
  const cells = (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.textContent.replaceAll("\u00a0", " ")).join("|"));
  return expect.poll(() => page.locator(`${within} tbody tr`).evaluateAll(cells));
}

async function pagesOf(page) {
  await page.locator(".wall-sheet").waitFor();
  const count = async (format) =>
    (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length;
  return [await count("Letter"), await count("A4")];
}

/** Counts the printed pages that have text in the sheet's largest type, which is the league's name. */
async function pagesWithHeading(page) {
  const pdf = (await page.pdf({ format: "Letter" })).toString("latin1");
  const sizes = [...pdf.matchAll(/FlateDecode[^>]*>> stream\n(.*?)\nendstream/gs)].map(([, packed]) => {
    const drawing = inflateSync(Buffer.from(packed, "latin1")).toString("latin1");
    return Math.max(...[...drawing.matchAll(/\/F\d+ ([\d.]+) Tf/g)].map(([, size]) => Number(size)));
  });
  return sizes.filter((size) => size === Math.max(...sizes)).length;
}

const typeSizeOf = (page) =>
  page.locator(".wall-sheet").evaluate((sheet) => Number.parseFloat(getComputedStyle(sheet).fontSize) * 0.75);

test("a member reads the standings, a recap, their schedule, their record and the highs on a small phone", async () => {
  const league = await doubles();
  const page = await site.open(`#/leagues/${league.id}`, NARROW);
  await expectRows(page, "main").toEqual(["1|Wrens|3|0|415|815", "2|Owls|2|1|671|831", "3|Larks|1|5|600|800"]);
  await expectTexts(page, "h1").toEqual(["Friday <b>Doubles</b>"]);
  await expectAccessible(page);
  await tapLink(page, "Week 1");
  await expectRows(page, "main").toEqual(["1|Owls|2|1|671|831", "2|Larks|1|2|600|800", "3|Wrens|0|0|0|0"]);
  const [csv] = await Promise.all([page.waitForEvent("download"), page.getByText("as CSV").tap()]);
  expect(readFileSync(await csv.path(), "utf8")).toContain("team,2,Larks,,2,1,2,600,800,");

  await tapLink(page, "Results");
  await expectRows(page, "main").toContain("Team|forfeit|forfeit|0");
  await page.getByLabel("Week").selectOption("Week 1 · Sep 5, 2025");
  await expectRows(page, "main").toEqual([
    "Ann entering avg 150 · hcp 50|160|171|331",
    "Bob entering avg 150 · hcp 50|140 blind||140",
    "Flo sub · entering avg 190 · hcp 10||200|200",
    "Scratch|300|371|671",
    "Handicap|100|60|160",
    "Team|400|431|831",
    "Team's points|0|1|1",
    "Cy entering avg 180 · hcp 20|190|170|360",
    "Vacancy avg 120 · hcp 80|120 vacant|120 vacant|240",
    "Scratch|310|290|600",
    "Handicap|100|100|200",
    "Team|410|390|800",
    "Team's points|1|0|0",
  ]);
  await expectTexts(page, "h2").toEqual(["Match on lanes 1 and 2", "Bye on lanes 3 and 4"]);
  await expectAccessible(page);

  await page.clock.setFixedTime("2025-09-12T20:00:00-07:00");
  await tapLink(page, "Larks");
  await expectTexts(page, ".banner").toEqual(["Next, on Sep 12, 2025: Wrens, lanes 1–2"]);
  await expectRows(page, "main").toEqual([
    "1|Sep 5, 2025|Owls|1–2",
    "2|Sep 12, 2025|Wrens|1–2",
    "3|Sep 19, 2025|Position round|",
  ]);
  await expectAccessible(page);

  await tapLink(page, "Bowlers");
  await page.getByLabel("Find a bowler").fill("ANN");
  await expectRows(page, "main").toEqual(["Ann|331|2|165|35"]);
  await tapLink(page, "Ann");
  await expectTexts(page, ".figure").toEqual(["165", "35", "171", "331"]);
  await expectRows(page, "main").toEqual(["Week 1 Sep 5, 2025|150e|50|160|171|331"]);
  await expectAccessible(page);

  await tapLink(page, "Highs");
  await expectRows(page, `table:has(b:text-is("Bowler series"))`).toEqual([
    "Cy|360",
    "Ann|331",
    "Di|230",
    "Ed|185",
  ]);
  await expectAccessible(page);
});

test("scores that were bowled ahead are not in the standings yet, and a member who will leave is still on their team", async () => {
  const { leagues } = site.client;
  const league = await inventLeague(site.client, { teams: 2, teamSize: 1, weeks: 0 });
  const firstDate = new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10);
  await leagues.setSchedule(league, { firstDate, weeks: 4 });
  for (const [week, team, total] of [
    [1, 1, 111],
    [1, 2, 122],
    [2, 1, 200],
  ])
    await leagues.setScores(league, { week, team }, { lines: [line(team, total)] });
  await leagues.changeMember(league, 2, { left: true, fromWeek: 4 });
  const { teams } = await leagues.get(league.id);
  const page = await site.open(`#/leagues/${league.id}`, PHONE);
  await expectTexts(page, "main h2").toEqual(["Standings after week 1"]);
  await expectRows(page, "main").toContainEqual(expect.stringContaining("|111|"));
  expect(await page.getByText("as CSV").getAttribute("href")).toContain("to=1");
  await tapLink(page, "Bowlers");
  await expectTexts(page, ".league-rosters thead b").toEqual(teams.map(({ name }) => name));
  await page.goto(`${site.url}/#/leagues/${league.id}/members/2`);
  await expectTexts(page, "main h2 + a").toEqual([teams[1].name]);
});

test("the tabs share a read, a failed read can be tried again, and Refresh reads afresh", async () => {
  const league = await doubles();
  const page = await site.open(`#/leagues/${league.id}`, PHONE, (tab) =>
    tab.route("**/standings", (route) => route.abort()),
  );
  await expectTexts(page, "[role=alert]").toHaveLength(1);
  await page.unrouteAll();
  const asked = [];
  page.on(
    "request",
    (request) => request.url().includes("/v1/") && asked.push(request.url().split("/").at(-1)),
  );
  await tap(page, "Try again");
  for (const tab of ["Highs", "Bowlers", "Standings"]) {
    await tapLink(page, tab);
    await expectTexts(page, "main [aria-current=page]").toEqual([tab]);
    await expectRows(page, "main").not.toEqual([]);
  }
  expect(asked).toEqual(["standings", "standings?to=2"]);
  await site.client.leagues.changeTeam(league, 3, { name: "Rooks" });
  await tap(page, "Refresh");
  await expectRows(page, "main").toContain("1|Rooks|3|0|415|815");
  await page.goto(`${site.url}/#/leagues/unknown`);
  await expectTexts(page, "h1").toEqual(["No such league"]);
});

test("the wall sheet, and a return to the league, read afresh", async () => {
  const league = await doubles();
  const page = await site.open(`#/leagues/${league.id}`, PHONE);
  await expectRows(page, "main").toContain("1|Wrens|3|0|415|815");
  await site.client.leagues.changeTeam(league, 3, { name: "Rooks" });
  await tapLink(page, "Sheet");
  await expectRows(page, ".wall-places").toContain("1|Rooks|3|0|415|815|3–0");
  await site.client.leagues.changeTeam(league, 3, { name: "Swifts" });
  await goToTab(page);
  await expectTexts(page, "h1").toEqual(["Who is bowling?"]);
  await page.goto(`${site.url}/#/leagues/${league.id}`);
  await expectRows(page, "main").toContain("1|Swifts|3|0|415|815");
});

test("a total that was bowled ball by ball opens its scoresheet", async () => {
  const league = await inventLeague(site.client, { teams: 2, teamSize: 1, weeks: 0 });
  const game = await site.client.leagues.startMatch(league, { week: 1, match: 1 });
  await site.client.bowlBatch(game, Array(12).fill({ player: 1, pins: 10 }));
  await site.service.settled();
  const page = await site.open(`#/leagues/${league.id}/weeks/1`);
  await tapLink(page, "300, open the scoresheet");
  await expectSheet(page).toEqual([PERFECT, ""]);
});

test("the sheet has the league as it stood after its week, in large type and black on white", async () => {
  const league = await doubles();
  const page = await site.open(`#/leagues/${league.id}/sheet/1`, { ...LAPTOP, colorScheme: "dark" });
  await expectTexts(page, ".wall-title > *").toEqual(["Friday <b>Doubles</b>", "Week 1 · Sep 5, 2025"]);
  await expectRows(page, ".wall-places").toEqual([
    "1|Owls|2|1|671|831",
    "2|Larks|1|2|600|800",
    "3|Wrens|0|0|0|0",
  ]);
  await expectRows(page, ".wall-results").toEqual([
    "1–2|Owls|400|431|831|2",
    "|Larks|410|390|800|1",
    "3–4|Bye: Wrens||||",
  ]);
  await expectTexts(page, ".league-lanes li > *").toEqual(["1–2", "Wrens", "Larks", "3–4", "Owls", "Bye"]);
  await expectRows(page, ".league-rosters").toEqual([
    "Ann|160|171|331|331|2|165|35",
    "Bob|140b|–|–|0|0|150e|50",
    "Cy|190|170|360|360|2|180|20",
    "Di||||0|0|100e|100",
    "Ed||||0|0|100e|100",
    "Flo|–|200|200|200|1|200|0",
  ]);
  await expectTexts(page, ".wall-results td b").toEqual(["431", "831", "410"]);
  await expectAccessible(page);
  expect(await pagesOf(page)).toEqual([1, 1]);
  expect(await typeSizeOf(page)).toBeGreaterThan(10);

  await page.getByLabel("Week").selectOption("2");
  await expectRows(page, ".wall-places").toEqual([
    "1|Wrens|3|0|415|815|3–0",
    "2|Owls|0|0|0|0|2–1",
    "3|Larks|0|3|0|0|1–5",
  ]);
  await expectTexts(page, ".league-lanes li > *").toEqual(["1–2", "Wrens", "Owls", "3–4", "Larks", "Bye"]);
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  const colours = await page.evaluate(() => [
    getComputedStyle(document.body).backgroundColor,
    ...new Set([...document.querySelectorAll(".wall-sheet *")].map((part) => getComputedStyle(part).color)),
  ]);
  expect(colours).toEqual(["rgb(255, 255, 255)", "rgb(0, 0, 0)"]);
});

test("an earlier week's sheet and results stay as they were after a trade, a leaver, a new team, a draw and a rule", async () => {
  const { leagues } = site.client;
  const league = await doubles();
  await leagues.changeTeam(league, 1, { order: [2, 1], fromWeek: 1 });
  const page = await site.open(`#/leagues/${league.id}/sheet/1`, LAPTOP);
  const textOf = async (address, parts) => {
    await page.goto(`${site.url}/#/leagues/${league.id}/${address}`);
    await page.reload();
    await page.locator(parts).first().waitFor();
    return page.locator(parts).allInnerTexts();
  };
  const weekOne = async () => [
    await textOf("sheet/1", ".wall-sheet section:not(.wall-next) table, .wall-sheet h3"),
    await textOf("weeks/1", ".league-sides"),
  ];
  await expectTexts(page, ".league-rosters tbody th").toEqual(["Bob", "Ann", "Cy", "Di", "Ed", "Flo"]);
  const before = await weekOne();

  await leagues.changeSchedule(league, {
    skipDates: ["2025-09-19"],
    positionRounds: [],
    time: "18:30",
    minutes: 120,
  });
  await leagues.changeMember(league, 1, { team: 2, fromWeek: 3 });
  await leagues.changeMember(league, 6, { team: 1, fromWeek: 3 });
  await leagues.changeMember(league, 5, { left: true, fromWeek: 3 });
  await leagues.addTeam(league, { name: "Rooks", fromWeek: 3 });
  await leagues.addMember(league, { name: "Gus", team: 4, fromWeek: 3 });
  await page.goto(`${site.url}/#/leagues/${league.id}/schedule/4`);
  await page.reload();
  await expectTexts(page, "main .banner").toEqual(["The schedule has no matches for Rooks."]);
  await expectTexts(page, "main > .quiet").toEqual([expect.stringMatching(/^Bowling starts at 6:30\sPM\.$/)]);
  await expectRows(page, "main").toEqual([
    "1|Sep 5, 2025|Not in the league|",
    "2|Sep 12, 2025|Not in the league|",
    "|Sep 19, 2025|Night off|",
    "3|Sep 26, 2025|No match|",
  ]);
  await leagues.setSchedule(league, { fromWeek: 3 });
  const newcomer = { games: 1, score: 150, handicap: 71 };
  await leagues.change(league, { rules: { teamSize: 2, games: 3, newcomer }, fromWeek: 3 });
  const lines = [line(7, 99, 101), line(undefined, { vacant: true })];
  await leagues.setScores(league, { week: 3, team: 4 }, { lines, bowledOn: "2025-09-24" });
  expect(await weekOne()).toEqual(before);

  expect((await textOf("weeks/3", ".league-wide")).find((side) => side.startsWith("Rooks"))).toMatch(
    /Bowled on Sep 24, 2025\..*Gus.*provisional avg\s100.*99\scounts 150\s+101/s,
  );
  expect(await textOf("sheet/3", ".league-rosters thead b")).toEqual([
    "Owls",
    "Larks",
    "Wrens",
    "Rooks",
    "Left the league",
  ]);
});

test("Print opens the dialog once, with the figures loaded, and the pages lead back on a device that runs the league", async () => {
  const league = await doubles();
  const page = await site.open(`#/leagues/${league.id}`, LAPTOP);
  await expectTexts(page, ".top-bar .back").toEqual(["Leagues"]);
  await page.goto(`${site.url}/#/secretary/${league.id}/link/${league.token}`);
  await page.getByRole("link", { name: "Lanes", exact: true }).waitFor();
  await page.evaluate(() => {
    window.printed = [];
    window.print = () => window.printed.push(document.querySelector(".wall-results tbody tr").textContent);
  });
  await page.goto(`${site.url}/#/leagues/${league.id}/print/1`);
  await expect.poll(() => page.evaluate("printed")).toEqual(["1–2Owls4004318312"]);
  expect(page.url()).toMatch(/sheet\/1$/);
  await site.client.leagues.changeTeam(league, 1, { name: "Rooks" });
  await page.getByRole("button", { name: "Refresh" }).click();
  await expectRows(page, ".wall-results").toContain("1–2|Rooks|400|431|831|2");
  expect(await page.evaluate("printed.length")).toBe(1);
  await page.getByRole("link", { name: "Back to Scores" }).click();
  await page.waitForURL(`**/secretary/${league.id}/scores/1`);
});

test("24 teams of five, with substitutes, print on one page even from a phone", async () => {
  const league = await inventLeague(site.client, { teams: 24, teamSize: 5, substitutes: 20 });
  const page = await site.open(`#/leagues/${league.id}/sheet`, NARROW);
  expect(await pagesOf(page)).toEqual([1, 1]);
  expect(await typeSizeOf(page)).toBeGreaterThanOrEqual(6);
  const { members } = await site.client.leagues.getStandings(league.id);
  const { matches } = await site.client.leagues.getWeek(league.id, 1);
  const games = matches.flatMap(({ teams }) =>
    teams.flatMap(({ lines }) => lines.flatMap((each) => each.games)),
  );
  const rowOf = ({ member, name, pins, average, handicap }) => {
    const own = games.filter((game) => game.member === member).map(({ total }) => total);
    const figures = own.length > 0 ? [...own, pins, pins, 3, average] : ["", "", "", "", 0, 0, `${average}e`];
    return [name, ...figures, handicap].join("|");
  };
  await expectRows(page, ".league-rosters").toEqual(members.map(rowOf));
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
});

test("a much larger league with the longest names runs on to more pages, each with the heading, and no name is cut", async () => {
  const nameOf = (name) => `${name} Wolfeschlegelstein-Montgomery the Third`.slice(0, 40);
  const league = await inventLeague(site.client, { teams: 60, teamSize: 5, weeks: 0, nameOf });
  const page = await site.open(`#/leagues/${league.id}/sheet`, LAPTOP);
  expect(await pagesOf(page)).toEqual([4, 4]);
  expect(await typeSizeOf(page)).toBeCloseTo(8);
  expect(await pagesWithHeading(page)).toBe(4);
  const isCut = (link) => {
    const cell = link.closest("th, li");
    const right = Math.min(
      ...[cell, link.closest(".wall-sheet")].map((box) => box.getBoundingClientRect().right),
    );
    return link.getBoundingClientRect().right > right + 1 || cell.scrollWidth > cell.clientWidth + 1;
  };
  expect(await page.evaluate(`[...document.querySelectorAll(".wall-sheet a")].filter(${isCut}).length`)).toBe(
    0,
  );
});
