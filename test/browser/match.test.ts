// A league's matches bowled ball by ball, as seen at the desk, on the overhead screen and on the scorer's phone.

import { expect, test } from "vitest";
import { DOUBLES } from "../harness/league.ts";
import {
  button,
  click,
  expectAccessible,
  expectTexts,
  LAPTOP,
  loseReplies,
  PERFECT,
  PHONE,
  tap,
  WALL,
} from "./browser.ts";
import { expectTile, fromLaneMenu, savedBy, useDesks } from "./desk.ts";

const { site, newAlley, book, gamesOn, openDesk } = useDesks({ guardsTaps: true });
const MATCH = { week: 1, match: 1 };
const names = ({ players }) => players.map(({ name }) => name);
const card = (page, name) => page.getByRole("listitem", { name });
const wholeGames = (...counts) =>
  counts.flatMap((count, at) =>
    Array.from({ length: 20 }, (_, ball) => ({ player: at + 1, pins: ball % 2 ? 0 : count })),
  );

async function newLeague(alley, asked = DOUBLES) {
  const { leagues } = site.client;
  const league = await (alley ? leagues.createAt(alley, asked) : leagues.create(asked));
  const lastWeek = new Date(Date.now() - 7 * 86_400_000).toISOString().slice(0, 10);
  await leagues.setSchedule(league, { firstDate: lastWeek, weeks: 1, firstLane: 1 });
  return league;
}

function recordWeekReads(page) {
  const weeks = [];
  page.on("request", (request) => request.url().endsWith("/weeks/1") && weeks.push(request));
  return weeks;
}

test("the desk starts the night through a busy lane, a throttle and lost replies, and puts in a latecomer", async () => {
  const alley = await newAlley();
  const league = await newLeague(alley);
  await book(alley, [4], [{ name: "Walk-in" }]);
  const desk = await openDesk(alley);
  await desk.goto(`${site.url}/#/secretary/${league.id}/lanes/1`);
  const first = card(desk, "Splitters v Turkeys");
  await first.getByRole("button", { name: "Change lineups" }).click();
  await click(desk, "Splitters, line 1: blind", "Turkeys, line 2: move up");
  await desk.getByLabel("Turkeys, line 2", { exact: true }).selectOption("New substitute…");
  await desk.getByLabel("Name").fill("Zed");
  await click(desk, "Add substitute");
  await expectTexts(desk, "dialog").toEqual([]);
  await desk.reload();
  await desk.locator(".lineup-places").first().waitFor();
  await expectAccessible(desk);

  await loseReplies(desk, "**/matches/1/start", 3);
  await click(desk, "Start the night", "Start 2 matches");
  await expectTexts(desk, "main > [role=alert] li").toEqual([
    expect.stringMatching(/^Gutters v Spares: .* lane 4/),
  ]);
  await expectTexts(first, ".lineup li").toEqual(["Ann (blind)", "Bob", "Di", "Zed (substitute)"]);
  await site.client.alleys.setLane(alley, 4);
  const throttled = (route) => route.fulfill({ status: 429, json: { message: "Too Many Requests" } });
  await desk.route("**/matches/2/start", throttled, { times: 3 });
  await click(desk, "Start on lanes 3 and 4");
  await desk.getByRole("alert").getByText("Gutters v Spares: Too many games").waitFor();
  await button(desk, "Start on lanes 3 and 4").dblclick();
  await expectTexts(desk, ".masthead [role=status]").toEqual(["2 of 2 started"]);
  await expectTexts(desk, "[role=alert]").toEqual([]);
  expect((await site.client.alleys.listGames(alley)).items).toHaveLength(3);

  const [game] = await gamesOn(alley);
  await site.client.bowlBatch({ id: game.id, token: league.token }, wholeGames(9, 5, 5));
  await first.getByText("Lineups from game 2").waitFor();
  await first.getByRole("button", { name: "Change lineups" }).click();
  await click(desk, "Splitters, line 1: blind", "Save for game 2");
  await expectTexts(first, ".lineup li").toEqual(["Ann", "Bob", "Di", "Zed (substitute)"]);
  await click(desk, "Next game");
  await expectTexts(first, ".points").toEqual(["1 point, provisionally", "0 points, provisionally"]);
  await expect.poll(async () => names((await gamesOn(alley))[0])).toEqual(["Ann", "Bob", "Di", "Zed"]);
  await desk.goto(`${site.url}/#/desk`);
  await expectTile(desk, 3).toMatch(/^Lanes 3 and 4, Gutters v Spares, Game 1 of/);
  await fromLaneMenu(desk, 3, "Open the match");
  await first.waitFor();
});

test("a desk that another has beaten to the start keeps its lineups, and can still give them", async () => {
  const league = await newLeague();
  const saved = [{ team: 3, lines: [{ member: 6 }, { member: 5 }] }];
  await site.client.leagues.setLineups(league, { week: 1, match: 2 }, saved);
  await site.client.leagues.changeMember(league, 5, { left: true });
  const desk = await site.open(`#/secretary/${league.id}/link/${league.token}`, LAPTOP);
  await desk.getByRole("link", { name: "Lanes" }).click();
  await expectTexts(desk, ".night-match .banner").toEqual([
    "Ed is not in the league this week, but is still in the lineup of Gutters.",
  ]);
  const first = card(desk, "Splitters v Turkeys");
  await first.getByRole("button", { name: "Change lineups" }).click();
  await click(desk, "Splitters, line 1: blind");
  const { id } = await site.client.leagues.startMatch(league, MATCH);
  await first.getByRole("button", { name: "Start, to score on a phone" }).click();
  await expectTexts(first, ".banner").toEqual([expect.stringMatching(/goes on without these changes/)]);
  await click(desk, "Save for game 1");
  await expect.poll(async () => names(await site.client.getGame(id))).toEqual(["Bob", "Cy", "Di"]);
});

test("a desk cannot wipe the blind that another has saved, and a start on another day records that day", async () => {
  const { leagues } = site.client;
  const league = await newLeague();
  const desk = await site.open(`#/secretary/${league.id}/link/${league.token}`, LAPTOP);
  await desk.getByRole("link", { name: "Lanes" }).click();
  const first = card(desk, "Splitters v Turkeys");
  const start = first.getByRole("button", { name: "Start, to score on a phone" });
  const blindOf = (team, member) =>
    leagues.setLineups(league, MATCH, [{ team, lines: [{ member, blind: true }, { member: member + 1 }] }]);
  await first.getByRole("button", { name: "Change lineups" }).click();
  await desk.getByLabel("Splitters, line 2", { exact: true }).selectOption("Ivy");
  await blindOf(1, 1);
  await start.click();
  await expectTexts(first, ".failure").toEqual([expect.stringMatching(/^Another device has just changed/)]);
  await expectTexts(first, ".banner").toEqual([
    "Splitters changed on another device: line 1 is now Ann (blind). Your changes are kept below.",
  ]);
  await blindOf(2, 3);
  await start.click();
  await expectTexts(first, ".lineup li").toEqual(["Ann (blind)", "Ivy (substitute)", "Cy (blind)", "Di"]);
  await first.getByText("Lineups from game 1").waitFor();
  const days = async () =>
    (await leagues.getWeek(league.id, 1)).matches[0].teams.map(({ entered }) => entered?.bowledOn);
  const today = await desk.evaluate(() => new Date().toLocaleDateString("sv-SE"));
  expect(await days()).toEqual([today, today]);
  await click(desk, "Cancel the start", "Yes, cancel the start");
  await expect.poll(days).toEqual([undefined, undefined]);
});

test("a bowler with no average has a provisional handicap, and every screen announces what the league records", async () => {
  const members = DOUBLES.members.with(1, { name: "Bob", team: 1 });
  const league = await newLeague(undefined, { ...DOUBLES, members });
  const game = await site.client.leagues.startMatch(league, MATCH);
  const phone = await site.score(game);
  const wall = await site.open(`#/games/${game.id}/overhead`, WALL);
  await expectTexts(phone, ".team").toEqual(["Splitters900 + 90 provisional hcp", "Turkeys700 + 70 hcp"]);
  await expectTexts(wall, ".who:has(.handicap-note)").toEqual(["Bobprovisional hcp"]);
  // With the handicap of 80 that Bob began with, the Splitters would have 190 to the Turkeys' 210.
  await site.client.bowlBatch(game, wholeGames(9, 1, 7, 7));
  await expectTexts(wall, "h1").toEqual(["Splitters lead provisionally with 300"]);
  await expectTexts(phone, ".result h2").toEqual(["Splitters lead provisionally with 300"]);
  await expectTexts(wall, ".points").toEqual(["1 point, provisionally", "0 points, provisionally"]);
  await expectTexts(wall, ".line .total").toEqual(["100", "200", "100", "110"]);
  await expectTexts(wall, ".winner").toEqual([]);

  const second = await site.client.next({ id: game.id, token: game.token });
  expect(second.players[1].handicap).toBe(190);
  const overruled = { lines: [{ member: 3, handicap: 200, games: [] }, { games: [] }] };
  await site.client.leagues.setScores(league, { week: 1, team: 2 }, overruled);
  await site.client.bowlBatch({ id: second.id, token: game.token }, wholeGames(9, 9, 7, 7));
  await expectTexts(wall, "h1").toEqual(["Turkeys win game 2 with 380"]);
  await expectTexts(phone, ".result h2").toEqual(["Turkeys win game 2 with 380"]);
  await expectTexts(wall, ".team strong").toEqual(["340", "380"]);
  await expectTexts(wall, ".points").toEqual(["0 points after game 2", "3 points after game 2"]);
  await phone.goto(`${site.url}/#/`);
  await expectTexts(phone, ".recent .scores b").toEqual(["180", "100", "140", "140"]);
});

test("a league with no alley is scored with its token, which the device gives up with the league", async () => {
  const league = await newLeague();
  const ahead = { lines: [3, 4].map((member) => ({ member, games: [{ total: 100 }, { total: 100 }] })) };
  await site.client.leagues.setScores(league, { week: 1, team: 2 }, ahead);
  const phone = await site.open(`#/secretary/${league.id}/link/${league.token}`, PHONE);
  await phone.getByRole("link", { name: "Lanes" }).tap();
  const start = card(phone, "Splitters v Turkeys").getByRole("button", { name: "Start, to score on a phone" });
  await start.tap();
  await tap(phone, "Cancel the start", "Yes, cancel the start");
  await start.tap();
  await tap(phone, "Score", 7);
  await expectTexts(phone, ".team").toEqual(["Splitters377 + 30 hcp", "Turkeys270bowled ahead"]);
  await expectTexts(phone, ".connection").toEqual(["Live"]);
  const scoring = phone.url();
  expect((await savedBy(phone)).split(league.token)).toHaveLength(2);
  await phone.getByRole("link", { name: "Back to League" }).tap();
  await phone.getByRole("link", { name: "Settings" }).tap();
  await tap(phone, "Forget on this device", "Yes, forget on this device");
  await expect.poll(() => savedBy(phone)).not.toContain(league.id);
  await phone.goto(scoring);
  await expectTexts(phone, "h1").toEqual(["This device cannot score that game"]);
});

test("the phone keeps the teams' totals with no signal, and asks who bowled for somebody who was replaced", async () => {
  const league = await newLeague();
  const game = await site.client.leagues.startMatch(league, MATCH);
  await site.client.bowlBatch(game, wholeGames(9, 9, 5, 5));
  const phone = await site.score(game);
  await expectTexts(phone, ".result h2").toEqual(["Splitters win game 1 with 210"]);
  await expectTexts(phone, ".points").toEqual(["1 point after game 1", "0 points after game 1"]);
  await phone.context().setOffline(true);
  await site.client.leagues.setLineups(league, MATCH, [{ team: 2, lines: [{ member: 4 }, { member: 9 }] }]);
  await tap(phone, "Next game", 7, 2);
  await expectTexts(phone, ".team strong").toEqual(["30", "79"]);
  await expectAccessible(phone);
  await phone.context().setOffline(false);
  await expectTexts(phone, ".conflict p").toEqual(["Cy is not in the desk's lineup for game 2."]);
  await tap(phone, "Who bowled?");
  await phone.getByLabel("Who bowled the balls").selectOption("Ivy");
  await tap(phone, "Save");
  await expectTexts(phone, ".team strong").toEqual(["30", "139"]);
  expect(await site.stored(await site.gameOn(phone))).toEqual(["", "", "", "72"]);
});

test("ten bowlers fit the overhead by team, a lane shows its own, and no ball reads the week", async () => {
  const alley = await newAlley();
  const members = Array.from({ length: 10 }, (_, at) => ({ name: `Bowler ${at + 1}`, team: at < 5 ? 1 : 2 }));
  const fives = { ...DOUBLES, rules: { teamSize: 5, games: 3 }, teams: DOUBLES.teams.slice(0, 2), members };
  const { id, token } = await site.client.leagues.startMatch(await newLeague(alley, fives), MATCH);
  const wall = await site.open(`#/games/${id}/overhead`, WALL);
  const lane = await site.open(`#/lanes/${alley.lanes[1].laneId}`, LAPTOP);
  const weeks = recordWeekReads(wall);
  await expectTexts(lane, ".team-name").toEqual(["Turkeys"]);
  await expectTexts(wall, ".team-name").toEqual(["Splitters", "Turkeys"]);
  expect(await wall.locator(".line").count()).toBe(10);
  await expectAccessible(wall);
  await site.client.bowlBatch({ id, token }, wholeGames(1, 1, 1, 1, 1, 2, 2, 2, 2));
  await expectTexts(wall, ".team strong").toEqual(["50", "80"]);
  expect(weeks).toHaveLength(0);
  await site.client.bowlBatch({ id, token }, wholeGames(...Array(10).fill(2)).slice(180));
  await expectTexts(wall, "h1").toEqual(["Turkeys win game 1 with 100"]);
  await expectTexts(wall, ".winner .name").toEqual(["Turkeys"]);
  await expectTexts(wall, ".points").toEqual(["0 points after game 1", "1 point after game 1"]);
  await site.client.next({ id, token });
  await expectTexts(wall, ".team strong").toEqual(["0", "0"]);
  expect(weeks.length).toBeLessThanOrEqual(5);
});

test("only the desk can take a match's lanes, and only from the party and the booking that it was shown", async () => {
  const alley = await newAlley();
  const league = await newLeague(alley);
  const between = [{ name: "Zoë", notation: PERFECT }];
  await book(alley, [1], between, { party: "Birthday", maxGames: 3 });
  const [from, until] = [-1, 1].map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString());
  await site.client.bookings.create(alley, { name: "Scouts", lanes: [2], from, until });
  const lanesTab = `${site.url}/#/secretary/${league.id}/lanes/1`;

  const secretary = await site.open(`#/secretary/${league.id}/link/${league.token}`, LAPTOP);
  await secretary.getByRole("link", { name: "Lanes", exact: true }).click();
  await click(secretary, "Start on lanes 1 and 2");
  await secretary.getByText("Only the front desk can take a lane").waitFor();

  const desk = await openDesk(alley);
  await desk.goto(lanesTab);
  const first = card(desk, "Splitters v Turkeys");
  await click(desk, "Start on lanes 1 and 2", "Take lanes 1 and 2");
  await expectTexts(desk, "dialog p").toEqual([
    expect.stringContaining("Birthday, on lane 1. They will have no lane for 2 more games."),
    expect.stringContaining("Scouts, booked on lane 2 until"),
  ]);
  const later = await book(alley, [1], [{ name: "Walk-in" }]);
  await click(desk, "Yes, start the match");
  await first.getByText("Walk-in").waitFor();
  expect((await gamesOn(alley))[0].id).toBe(later.id);
  await click(desk, "Take lanes 1 and 2", "Yes, start the match");
  await expectTexts(desk, ".masthead [role=status]").toEqual(["1 of 2 started"]);
  expect((await site.client.getGame(later.id)).lanes).toEqual([]);

  const [game] = await gamesOn(alley);
  await site.client.end({ id: game.id, token: league.token });
  for (const lane of [1, 2]) await site.client.alleys.changeLane(alley, lane, { closed: true });
  await click(desk, "Next game");
  await expectTexts(first, ".banner").toEqual([expect.stringMatching(/^Game 2 has no lane/)]);
});
