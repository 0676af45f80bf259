// The front desk's lists: its games and its regulars.

import { expect, test } from "vitest";
import { DOUBLES } from "../harness/league.ts";
import {
  click,
  expectAccessible,
  expectTexts,
  goBack,
  LAPTOP,
  loseReplies,
  PERFECT,
  PHONE,
  tapFrame,
} from "./browser.ts";
import { enterNames, expectAlert, expectStates, goToDeskTab, NINETY, onLane, useDesks } from "./desk.ts";

const { site, newAlley, newRegular, book, idsOn, openDesk, scoresOf } = useDesks();
const expectGames = (desk) => expectTexts(desk, ".alley-games .scores");

const expectLinks = (desk) => expectTexts(desk, ".players small");

async function openGames(alley, device = LAPTOP) {
  const desk = await openDesk(alley, device);
  await goToDeskTab(desk, "Games");
  return desk;
}

/** Bob bowls 100, 150 and 200. Returns the three games. */
async function threeGames(alley, options = {}) {
  const games = [await book(alley, [], [{ name: "Bob", total: 100 }], options)];
  for (const total of [150, 200])
    games.push(await site.client.next(games.at(-1), { players: [{ player: 1, total }] }));
  return games;
}

test("Games has the alley's days, each party once, and the lanes that its games were bowled on", async () => {
  const { client } = site;
  const alley = await newAlley();
  await client.alleys.update(alley, { timeZone: "America/Chicago" });
  await book(alley, [], [{ name: "Zoë", total: 99 }], { playedOn: "2025-03-02" });
  const first = await book(alley, [1], [{ name: "Mia" }], {
    party: "Birthday",
    playedAt: "2025-03-04T01:00:00Z",
  });
  await book(alley, [], [{ name: "Al", total: 50 }], { playedAt: "2025-03-04T01:10:00Z" });
  await client.end(await client.bowl(first, { pins: 9 }));
  const second = await client.next({ id: first.id, token: first.token }, { playedAt: "2025-03-04T01:20:00Z" });
  await client.alleys.setLanes(alley, second.id, { lanes: [3, 4] });
  const desk = await openGames(alley, { ...LAPTOP, timezoneId: "Pacific/Auckland" });
  await expectTexts(desk, ".alley-games h2").toEqual(["Monday, March 3, 2025", "Sunday, March 2, 2025"]);
  await expectTexts(desk, ".party-games h3").toEqual(["Birthday", "Al", "Zoë"]);
  await expectTexts(desk, ".party-games time").toEqual(
    [/^7:00\sPM$/, /^7:10\sPM$/].map((time) => expect.stringMatching(time)),
  );
  await client.bowl({ id: second.id, token: second.token }, { pins: 7 });
  await expectGames(desk).toEqual(["Mia 9", "Mia 7", "Al 50", "Zoë 99"]);
  await expectTexts(desk, ".party-games .chip").toEqual(["lane 1", "lanes 3 and 4", "playing"]);
  await expectAccessible(desk);
  await client.alleys.setLanes(alley, second.id, { lanes: [] });
  await expectTexts(desk, ".party-games .chip").toEqual(["lane 1", "lanes 3 and 4"]);
  await desk.getByLabel("Search").fill("birthday");
  await expectGames(desk).toEqual(["Mia 9", "Mia 7"]);
});

test("the date picker goes straight to an old day, and a search reads beyond the first page", async () => {
  const alley = await newAlley();
  await book(alley, [], [{ name: "Zoë", notation: PERFECT }], { playedAt: "2019-03-01T19:30:00Z" });
  for (let game = 0; game < 50; game++) await book(alley, [], ["Mei"], { playedAt: "2025-03-02T19:30:00Z" });
  const desk = await openGames(alley);
  await expectGames(desk).toHaveLength(50);
  const reads = [];
  desk.on("request", (request) => request.url().includes("/games?") && reads.push(request.url()));
  await desk.getByLabel("Go to a day").fill("2019-03-01");
  await expectGames(desk).toEqual(["Zoë 300"]);
  expect(reads).toHaveLength(1);
  await click(desk, "The day after");
  await expectTexts(desk, ".alley-games .notice p").toEqual(["No games on Saturday, March 2, 2019."]);
  await click(desk, "All days");
  await desk.getByLabel("Search").fill("zoe");
  await expectTexts(desk, ".alley-games [role=status]").toEqual(["Found 1 in 51 games."]);
  await expectGames(desk).toEqual(["Zoë 300"]);
});

test("linking, changing and unlinking cover the series, and the dialog says when they could not", async () => {
  const alley = await newAlley();
  const [rob, bert] = [await newRegular(alley, "Rob"), await newRegular(alley, "Bert")];
  await threeGames(alley);
  const desk = await openGames(alley);
  await click(desk, "Edit game 2 of Bob", "Link Bob to a regular", "Link to Rob");
  await expectLinks(desk).toEqual(["Counts for Rob"]);
  expect(await scoresOf(rob)).toEqual([200, 150, 100]);

  // The request changes its own game, and dies before it reaches the others.
  const cutOff = (route) => route.fetch({ postData: { bowlerId: bert } }).then(() => route.abort());
  await desk.route("**/players/1", cutOff, { times: 3 });
  await click(desk, "Change who Bob is", "Link to Bert");
  await expectAlert(desk).toEqual([expect.stringContaining("may not have reached all of their games")]);
  await click(desk, "Close");
  await expectTexts(desk, ".unlike-games span").toEqual(["Not counted for Bert in games 1 and 3."]);
  await expectAccessible(desk);
  await click(desk, "Link all their games");
  await expectTexts(desk, ".unlike-games").toEqual([]);
  expect([await scoresOf(rob), await scoresOf(bert)]).toEqual([[], [200, 150, 100]]);

  await click(desk, "Unlink Bob", "Yes, unlink");
  await expectLinks(desk).toEqual(["Guest"]);
  expect(await scoresOf(bert)).toEqual([]);
});

test("a second regular of one name is asked about, and the two are told apart with no read for the others", async () => {
  const alley = await newAlley();
  const [old] = [await newRegular(alley, "Jo Lee"), await newRegular(alley, "Al")];
  await book(alley, [], [{ bowlerId: old, total: 150 }], { playedOn: "2024-12-01" });
  await book(alley, [], [{ name: "Guest", total: 80 }]);
  await site.service.settled();
  const desk = await openGames(alley);
  const statsRead = new Set();
  desk.on("request", (request) => request.url().endsWith("/stats") && statsRead.add(request.url()));
  const oldHint = "average 150 in 1 game · last bowled Dec 1, 2024";
  await click(desk, "Bowlers");
  for (const answer of ["No, it is the same person", "Yes, add another"]) {
    await desk.getByLabel("New bowler").fill("jo lee");
    await click(desk, "Add bowler");
    await expectTexts(desk, "dialog dialog .regular-hint").toEqual([oldHint]);
    await desk.getByLabel("A note").fill("Junior");
    await click(desk, answer);
  }
  const newHint = expect.stringMatching(/^Junior · no games yet · added /);
  await expectTexts(desk, ".regulars .regular-hint").toEqual([newHint, oldHint]);
  await expectAccessible(desk);
  await click(desk, "Close", "Edit the game of Guest", "Link Guest to a regular");
  await expectTexts(desk, ".namesake small").toEqual([newHint, oldHint]);
  await desk.getByRole("button", { name: "Link to jo lee, Junior" }).click();
  await expectLinks(desk).toEqual(["Counts for jo lee", expect.stringMatching(/^Junior/)]);
  expect(await scoresOf(old)).toEqual([150]);
  expect(statsRead.size).toBe(2);
});

test("editing a regular whom another desk has changed says so, keeps what was typed, and leaves the rest", async () => {
  const alley = await newAlley();
  const id = await newRegular(alley, "Jen");
  const desk = await openDesk(alley);
  await click(desk, "Bowlers", "Edit Jen");
  await desk.getByLabel("Note").fill("Tall");
  await site.client.alleys.renameBowler(alley, id, "Jennifer");
  await click(desk, "Save");
  await expectAlert(desk).toEqual([expect.stringContaining("changed this bowler to Jennifer, with no note")]);
  await click(desk, "Save");
  await expectTexts(desk, ".regulars li > div").toEqual(["JenniferTall"]);
});

test("a game that is on no lane is corrected from Games, and the scorer leads back to the desk", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const game = await book(alley, [], [{ bowlerId, notation: NINETY }]);
  const desk = await openGames(alley, PHONE);
  await click(desk, "Edit the game of Jennifer", "Correct scores");
  await tapFrame(desk, "Jennifer", 1);
  await click(desk, "Strike", "Save frame");
  await expect.poll(() => scoresOf(bowlerId)).toEqual([100]);
  expect(await idsOn(alley)).not.toContain(game.id);
  await goBack(desk);
  await expectTexts(desk, "h1").toEqual(["Maple Lanes"]);
});

test("from Games a guest is linked to a regular and unlinked, and the game is put back and deleted", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const { id } = await book(alley, [], [{ name: "Jen", notation: PERFECT }]);
  const desk = await openGames(alley);
  await click(desk, "Edit the game of Jen", "Link Jen to a regular");
  await expectAccessible(desk);
  await click(desk, "Link to Jennifer");
  await expectTexts(desk, ".players small").toEqual(["Counts for Jennifer"]);
  await expectAccessible(desk);
  expect(await scoresOf(bowlerId)).toEqual([300]);
  await click(desk, "Unlink Jen", "Yes, unlink");
  await expectTexts(desk, ".players small").toEqual(["Guest"]);
  expect(await scoresOf(bowlerId)).toEqual([]);

  await click(desk, "Put on a lane", "Put on the lane");
  await expect.poll(() => idsOn(alley)).toContain(id);
  await click(desk, "Delete game", "Yes, delete game");
  await expectGames(desk).toEqual([]);
  await goToDeskTab(desk, "Lanes");
  await expectStates(desk).toEqual(Array(4).fill("free"));
  await expect(site.client.getGame(id)).rejects.toMatchObject({ status: 404 });
});

test("bowlers are added, found, renamed and deleted", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Bowlers");
  for (const name of ["Jen", "Zoë"]) {
    await desk.getByLabel("New bowler").fill(name);
    await click(desk, "Add bowler");
    await desk.getByRole("link", { name }).waitFor();
  }
  await expectAccessible(desk);
  await desk.getByLabel("Find a bowler").fill("ZOE");
  await expectTexts(desk, ".rows a").toEqual(["Zoë"]);
  await desk.getByLabel("Find a bowler").fill("");
  await click(desk, "Edit Jen");
  await desk.getByLabel("Name", { exact: true }).fill("Jennifer");
  await click(desk, "Save", "Edit Zoë", "Delete bowler", "Yes, delete bowler");
  await expectTexts(desk, ".rows a").toEqual(["Jennifer"]);
  expect((await site.client.alleys.listBowlers(alley)).items).toMatchObject([{ name: "Jennifer" }]);
  await desk.getByRole("link", { name: "Jennifer" }).click();
  await expectTexts(desk, "h1").toEqual(["Jennifer"]);
});

test("Add bowler, tried again after lost replies, makes one bowler", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Bowlers");
  await desk.getByLabel("New bowler").fill("Jennifer");
  await loseReplies(desk, "**/bowlers", 3);
  await click(desk, "Add bowler");
  await expectAlert(desk).toEqual([expect.stringContaining("No answer came")]);
  await click(desk, "Add bowler");
  await expectTexts(desk, ".rows a").toEqual(["Jennifer"]);
  expect((await site.client.alleys.listBowlers(alley)).items).toHaveLength(1);
});

test("a game with a day and no time shows as that day in Auckland, and the desk can mend it", async () => {
  const alley = await newAlley();
  const game = await site.client.alleys.createGame(alley, {
    playedOn: "2024-12-01",
    players: [{ name: "Ann", total: 150 }],
  });
  await site.client.alleys.update(alley, { timeZone: "Pacific/Auckland" });
  const desk = await openGames(alley);
  await expectTexts(desk, ".alley-games h2").toEqual(["Sunday, December 1, 2024"]);
  await click(desk, "Edit the game of Ann", "Change date");
  await desk.getByLabel("Day", { exact: true }).fill("2024-11-24");
  await click(desk, "Save date");
  await expectTexts(desk, ".alley-games h2").toEqual(["Sunday, November 24, 2024"]);
  expect((await site.client.getGame(game.id)).playedOn).toBe("2024-11-24");
  await click(desk, "Change date");
  await desk.getByLabel("Time, if known").fill("09:30");
  await click(desk, "Save date");
  await expectTexts(desk, ".party-games time").toEqual([expect.stringMatching(/^9:30\sAM$/)]);
  expect((await site.client.getGame(game.id)).playedAt).toBe("2024-11-23T20:30:00.000Z");
});

test("Play again on a game that was left on its lane overnight starts a new series", async () => {
  const alley = await newAlley();
  const playedAt = new Date(Date.now() - 12 * 3_600_000).toISOString();
  const old = await book(alley, [1], [{ name: "Ann", notation: PERFECT }], { playedAt });
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Play again");
  await expectTexts(desk, "dialog p.banner").toContainEqual(expect.stringContaining("starts a new series"));
  await enterNames(desk, "Ann");
  await click(desk, "Start game");
  await expect.poll(async () => (await idsOn(alley))[0]).not.toBe(old.id);
  expect((await site.client.getGame((await idsOn(alley))[0])).series.number).toBe(1);
});

test("what was sold is changed on the series' latest game, from any of its games", async () => {
  const alley = await newAlley();
  const [, , last] = await threeGames(alley, { maxGames: 3 });
  const desk = await openGames(alley);
  await click(desk, "Edit game 1 of Bob", "Games and time sold");
  await desk.getByLabel("Minutes sold").fill("90");
  await site.client.changeGame({ id: last.id, token: alley.token }, { maxGames: 5 });
  await click(desk, "Save");
  await expectAlert(desk).toEqual([expect.stringContaining("5 games")]);
  await click(desk, "Save");
  await expect.poll(() => site.client.getGame(last.id)).toMatchObject({ maxGames: 5, minutes: 90 });
});

test("a league's roster tells the alley's namesakes apart", async () => {
  const alley = await newAlley();
  for (const note of ["Junior", "Senior"])
    await site.client.alleys.setBowlerNote(alley, await newRegular(alley, "Ann"), note);
  const league = await site.client.leagues.createAt(alley, DOUBLES);
  const desk = await openDesk(alley);
  await desk.goto(`${site.url}/#/secretary/${league.id}`);
  await desk.getByRole("link", { name: "Roster", exact: true }).click();
  await click(desk, "Edit Ann");
  await expectTexts(desk, "[name=bowlerId] option").toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^Ann \(Junior · /),
      expect.stringMatching(/^Ann \(Senior · /),
    ]),
  );
});
